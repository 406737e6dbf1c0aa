"""A report as text and as HTML: the verdict, the seats, the findings, the errors, the loss."""

from collections.abc import Sequence

from .. import causes
from ..drawing import html
from ..drawing.boards import board_html, board_string
from ..drawing.display import as_html, as_text
from ..drawing.html import Html, heading, join, paragraph, prose, tag
from ..drawing.words import count, label, numbered, percent, series, table_text
from ..logic.board import Board
from ..logic.game import Game, game_of
from ..logic.mistakes import Mistake, deciding_move, harm_of, why_lost
from .finding_view import search_html, search_text
from .report import ErrorGroup, Finding, Report, Verdict

MOST_SHOWN = 3


def headline_of(report: Report) -> str:
    name = report.name
    seats = " or ".join(f"as {seat.mark}" for seat in report.seats)
    games = count(sum(s.wins + s.draws + s.losses for s in report.seats), "game")
    losses = [f"{count(s.losses, 'game')} as {s.mark}" for s in report.seats if s.losses]
    since = "" if report.start == Board() else f" from {report.start!r}"
    if any(finding.cause == causes.WRONG_ADAPT for finding in report.findings):
        return f"Not a fair check: the call of adapt does not fit {name}."
    if report.ran_out_of:
        return f"Stopped: {name} ran out of {report.ran_out_of}, so the check is not complete."
    if report.verdict == Verdict.ERROR:
        also = " It also loses." if losses else ""
        return f"Error: {name} does not always give a move.{also}"
    if report.verdict == Verdict.BEATEN:
        some = "" if report.exact else "at least "
        return f"Beaten: {name} loses {some}{series(losses, 'and')}{since}."
    if report.verdict == Verdict.PROVED:
        starter = "" if since else ", when X starts"
        return f"Proved: {name} never loses{since}, {seats}{starter}. All {games} checked."
    return f"No loss found for {name} in {games}{since}, {seats}."


@as_text.register
def report_text(report: Report) -> str:
    parts = [headline_of(report), *_caveats(report)]
    for finding in report.observations:
        if finding.tree:
            parts += ["", search_text(finding, _with_own_numbers(report, finding.words))]
    parts += ["", table_text(_seat_rows(report))]
    for finding in _others(report):
        parts += ["", _with_own_numbers(report, finding.words)]
    for error in report.error_groups[:MOST_SHOWN]:
        parts += ["", f"{_error_title(error)}, such as {error.board!r}:", error.message]
    parts += _more(report.error_groups, "errors")
    for loss in report.lost_games[:1]:
        game = game_of(report.start, loss.squares)
        title = f"Shortest loss, as {loss.mark}: {game.moves}"
        parts += ["", title, _strip_text(game), _with_own_numbers(report, why_lost(game))]
    if report.mistakes:
        parts += ["", f"{_mistakes_title(report)}:"]
        for m in report.mistakes[:MOST_SHOWN]:
            parts.append(f"- {m.board!r}, {m.cause}: {_with_own_numbers(report, harm_of(m))}")
        parts += _more(report.mistakes, "mistakes")
    if remarks := [f"Note: {_with_own_numbers(report, note)}" for note in report.notes]:
        parts += ["", *remarks]
    return "\n".join(parts)


@as_html.register
def report_html(report: Report, code: str = "check(...)") -> Html:
    """`code` is what would give this report in a cell, or "" if nothing would."""
    tone: html.Tone = "good" if report.proved else "plain" if report else "bad"
    parts = [
        html.banner(tone, paragraph(tag("b", headline_of(report)))),
        summary_html(report, code),
    ]
    if report.mistakes:
        parts.append(heading(_mistakes_title(report)))
        parts += (_mistake_html(report, mistake) for mistake in report.mistakes[:MOST_SHOWN])
        parts.append(_paragraphs(_more(report.mistakes, "mistakes", code)))
    if report.notes:
        parts += [
            heading("Notes"),
            _paragraphs([_with_own_numbers(report, n) for n in report.notes]),
        ]
    return tag("div", *parts, style="max-width:820px")


def summary_html(report: Report, code: str) -> Html:
    """A search's first wrong call, the seats, the findings, the errors and the shortest loss."""
    searches = [
        search_html(f, _with_own_numbers(report, f.words)) for f in report.observations if f.tree
    ]
    parts = [_paragraphs(_caveats(report)), *searches, html.table(_seat_rows(report))]
    if _others(report):
        parts.append(heading("Findings"))
        parts += (
            html.message(_with_own_numbers(report, finding.words)) for finding in _others(report)
        )
    for error in report.error_groups[:MOST_SHOWN]:
        words = html.message(error.message), html.printout(error.printed)
        picture = Html(numbered(board_html(error.board, size=28)))  # Code counts from 0.
        where = paragraph(prose(f"The position is `{error.board!r}`."))
        parts += [heading(_error_title(error)), html.beside(picture, *words, where)]
    parts.append(_paragraphs(_more(report.error_groups, "errors", code)))
    for loss in report.lost_games[:1]:
        game, title = game_of(report.start, loss.squares), f"The shortest loss, as {loss.mark}"
        why = paragraph(_with_own_numbers(report, why_lost(game)))
        parts += [heading(title), _strip_html(game), why]
    return join(*parts)


def _others(report: Report) -> list[Finding]:
    return [finding for finding in report.findings if not finding.tree]


def _paragraphs(texts: Sequence[str]) -> Html:
    return join(*(paragraph(prose(text)) for text in texts))


def _with_own_numbers(report: Report, words: str) -> str:
    """The words, and what an adapted program calls the squares that they name."""
    names = [
        f"{label(s)} is {own}" for s, own in enumerate(report.own_numbers) if label(s) in words
    ]
    return f"{words} (In the program, {series(names, 'and')}.)" if names else words


def _strip_html(game: Game) -> Html:
    """A game as a row of boards, with the move that lost it named."""
    mistake, figures = deciding_move(game), []
    for number, (board, square) in enumerate(game.history, 1):
        after = board.after(square)
        line = after.winning_line or ()
        picture = board_html(after, last=square, line=line, numbers=False, size=23)
        caption = f"{number}. {board.turn} at {label(square)}"
        if Mistake(board, square) == mistake:
            caption = tag("b", caption, tag("div", "the mistake"))
        figures.append(html.figure(picture, caption))
    return tag("div", *figures)


def _strip_text(game: Game) -> str:
    boards = [board_string(board.after(square)).split() for board, square in game.history]
    return table_text(list(zip(*boards, strict=True)))


def _mistake_html(report: Report, mistake: Mistake) -> Html:
    title = tag("b", mistake.cause.capitalize()), prose(f" on `{mistake.board!r}`")
    picture = board_html(mistake.board.after(mistake.square), last=mistake.square, size=28)
    return html.beside(
        picture, paragraph(*title), paragraph(_with_own_numbers(report, harm_of(mistake)))
    )


def _caveats(report: Report) -> list[str]:
    return [each for each in (*report.remarks, report.method) if each]


def _seat_rows(report: Report) -> list[list[str]]:
    rows = [["Playing", "Wins", "Draws", "Losses", "Chances against a random player"]]
    for seat in report.seats:
        chances = {"win": seat.win_chance, "draw": seat.draw_chance, "loss": seat.loss_chance}
        words = ", ".join(f"{name} {percent(c)}" for name, c in chances.items() if c is not None)
        if seat.why_no_chances == "sampled" and (size := sum(seat.sample)):
            shares = zip(chances, seat.sample, strict=True)
            words = ", ".join(f"{name} {percent(times / size)}" for name, times in shares)
            words = f"about: {words} (from {count(size, 'game')})"
        games = f"{seat.wins:,}", f"{seat.draws:,}", f"{seat.losses:,}"
        rows.append([f"As {seat.mark}", *games, words or f"not known ({seat.why_no_chances})"])
    return rows


def _error_title(error: ErrorGroup) -> str:
    return f"An error in {count(error.positions, 'position')}"


def _mistakes_title(report: Report) -> str:
    return f"{count(len(report.mistakes), 'mistake')} (turned or flipped boards count once)"


def _more(items: Sequence[object], name: str, code: str = "check(...)") -> list[str]:
    how = f": `{code}.{name}` lists all {len(items)}" if code else f", {len(items)} in all"
    return [f"There are more{how}."] if len(items) > MOST_SHOWN else []
