"""A report as text and as HTML: the verdict, the seats, the errors, the loss, the causes."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from .. import drawing
from ..drawing import Html, count, paragraph, prose
from ..logic.game import Game
from ..logic.mistakes import Mistake, deciding_move, why_lost
from ..running.decision import printed_html

if TYPE_CHECKING:
    from .report import Report

MOST_SHOWN = 3

_SAMPLED = (
    "This strategy uses chance or memory, so its moves were sampled and some may have been "
    "missed. For a proof, return a list of all the equally good squares instead of picking one "
    "(through `adapt`, a set)."
)


def percent(chance: Fraction | float) -> str:
    """A chance as a percentage, never rounded to 0% or 100% unless it is that."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    return f"{min(max(float(chance), 0.001), 0.999):.1%}"


def as_text(report: Report) -> str:
    lines = [report._verdict, *_caveats(report), "", drawing.table_text(_seat_rows(report))]
    for error, times in report._error_groups[:MOST_SHOWN]:
        lines += ["", f"{_error_title(times)}, such as {error.board!r}:", error.message]
    lines += _more(report.errors, "errors")
    if loss := report._shortest_loss():
        mark, game = loss
        lines += ["", f"Shortest loss, as {mark}: {game.moves}", _strip_text(game), why_lost(game)]
    if report.mistakes:
        lines += ["", f"{_mistakes_title(report)}:"]
        lines += [f"- {m.board!r}, {m.cause}: {m}" for m in report.mistakes[:MOST_SHOWN]]
        lines += _more(report.mistakes, "mistakes")
    if remarks := [*report._patterns(0), *(f"Note: {note}" for note in report._notes(0))]:
        lines += ["", *remarks]
    return "\n".join(lines)


def summary_html(report: Report, numbering: int = 0) -> Html:
    """The seats, the errors and the shortest loss."""
    parts = [*(paragraph(prose(each)) for each in _caveats(report))]
    parts.append(drawing.table(_seat_rows(report)))
    for error, times in report._error_groups[:MOST_SHOWN]:
        assert error.board is not None
        words = drawing.message(error.message), printed_html(error._printed)
        picture = drawing.board_html(list(error.board), size=28)
        where = paragraph(prose(f"The position is `{error.board!r}`."))
        parts.append(drawing.heading(_error_title(times)))
        parts.append(drawing.beside(picture, *words, where))
    parts += map(paragraph, map(prose, _more(report.errors, "errors")))
    return drawing.join(*parts, _loss_html(report, numbering))


def as_html(report: Report, numbering: int = 0) -> Html:
    tone: drawing.Tone = "good" if report.proved else "plain" if report else "bad"
    verdict = drawing.banner(tone, paragraph(drawing.tag("b", report._verdict)))
    parts = [verdict, summary_html(report, numbering)]
    parts.append(_remarks_html("Patterns", report._patterns(numbering)))
    if report.mistakes:
        parts.append(drawing.heading(_mistakes_title(report)))
        parts += (_mistake_html(mistake, numbering) for mistake in report.mistakes[:MOST_SHOWN])
        parts += map(paragraph, map(prose, _more(report.mistakes, "mistakes")))
    parts.append(_remarks_html("Notes", report._notes(numbering)))
    return drawing.tag("div", *parts, style="max-width:820px")


def _remarks_html(title: str, remarks: list[str]) -> Html:
    lines = [paragraph(prose(remark)) for remark in remarks]
    return drawing.join(drawing.heading(title), *lines) if lines else Html()


def _loss_html(report: Report, numbering: int) -> Html:
    loss = report._shortest_loss()
    if loss is None:
        return Html()
    mark, game = loss
    title = drawing.heading(f"The shortest loss, as {mark}")
    return drawing.join(title, _strip_html(game, numbering), paragraph(why_lost(game, numbering)))


def _strip_html(game: Game, numbering: int) -> Html:
    """A game as a row of boards, with the move that lost it named."""
    mistake, figures = deciding_move(game), []
    for number, (board, square) in enumerate(game._history, 1):
        after = board.after(square)
        line = after.winning_line or ()
        picture = drawing.board_html(list(after), last=square, line=line, numbering=None, size=23)
        caption = f"{number}. {board.turn} at {square + numbering}"
        if Mistake(board, square) == mistake:
            caption = drawing.tag("b", caption, drawing.tag("div", "the mistake"))
        figures.append(drawing.figure(picture, caption))
    return drawing.tag("div", *figures)


def _strip_text(game: Game) -> str:
    boards = [drawing.board_line(list(b.after(s))).split() for b, s in game._history]
    return drawing.table_text(list(zip(*boards, strict=True)))


def _mistake_html(mistake: Mistake, numbering: int) -> Html:
    after = mistake.board.after(mistake.square)
    title = drawing.tag("b", mistake.cause.capitalize()), prose(f" on `{mistake.board!r}`")
    picture = drawing.board_html(list(after), last=mistake.square, numbering=numbering, size=28)
    return drawing.beside(picture, paragraph(*title), paragraph(mistake._words(numbering)))


def _caveats(report: Report) -> list[str]:
    return [each for each in (report._stale, "" if report._exact else _SAMPLED) if each]


def _seat_rows(report: Report) -> list[list[str]]:
    rows = [["Playing", "Wins", "Draws", "Losses", "Chances against a random player"]]
    for mark, seat in report._seats.items():
        survey = report._surveys[mark]
        chances = {"win": seat.win_chance, "draw": seat.draw_chance, "loss": seat.loss_chance}
        words = ", ".join(f"{name} {percent(c)}" for name, c in chances.items() if c is not None)
        if seat.win_chance not in (None, 0, 1):
            words = words.replace(",", f" ({seat.win_chance}),", 1)
        if not words:
            why = "errors" if survey.player.errors else "sampled"
            words = f"not known ({why if survey.finished else 'not finished'})"
        rows.append([f"As {mark}", f"{seat.wins:,}", f"{seat.draws:,}", f"{seat.losses:,}", words])
    return rows


def _error_title(times: int) -> str:
    return f"An error in {count(times, 'position')}"


def _mistakes_title(report: Report) -> str:
    return f"{count(len(report.mistakes), 'mistake')} (turned or flipped boards count once)"


def _more(items: list[Any], name: str) -> list[str]:
    hidden = len(items) - MOST_SHOWN
    return [f"The report's `.{name}` has {hidden} more."] if hidden > 0 else []
