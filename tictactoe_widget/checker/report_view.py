"""A report as text and as HTML: the verdict, then the one thing to look at, then the rest."""

from collections.abc import Sequence

from .. import causes
from ..drawing import html
from ..drawing.boards import board_html, board_string
from ..drawing.display import as_html, as_text
from ..drawing.html import Html, heading, join, paragraph, prose, tag
from ..drawing.words import count, label, numbered, percent, series, table_text, with_names
from ..logic.board import Board
from ..logic.game import Game, game_of
from ..logic.mistakes import Mistake, deciding_move, harm_of, why_lost
from .finding_view import finding_html, finding_text, fit_a_square, hints_html
from .report import ErrorGroup, Finding, Loss, Report, Verdict

MOST_SHOWN = 3
SCREEN_ROWS, SCREEN_COLUMNS = 30, 100

_SYMPTOMS = causes.NO_CAUSE, causes.RULE, causes.ONE_SEAT, causes.FORKS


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
    """The most useful parts that fit one screen."""
    others = _findings(report)
    lead = others.pop(0) if others else None
    caveats = _caveats(report)
    parts, last = [headline_of(report), *caveats * bool(report)], caveats * (not report)
    rest = [_error_text(error) for error in report.error_groups[:MOST_SHOWN]]
    rest += [_loss_text(report, loss) for loss in report.lost_games[:1]]
    if lead and (_leads(lead) or not rest):
        rest.insert(0, finding_text(lead))
    elif lead:
        others.insert(0, lead)
    rest[1:1] = [finding_text(each) for each in others if not each.tree]
    rest.append(table_text(_seat_rows(report)))
    if report.mistakes:
        harms = [f"- {m.board!r}, {m.cause}: {harm_of(m)}" for m in report.mistakes[:MOST_SHOWN]]
        more = _more(report.mistakes, "mistakes")
        rest.append("\n".join([f"{_mistakes_title(report)}:", *harms, *more]))
    rest += ["\n".join(f"Note: {note}" for note in report.notes)] if report.notes else []
    is_all = len(report.error_groups) <= MOST_SHOWN and not any(f.tree for f in others)
    for at, part in enumerate(rest):
        if at == 0 or report or _height([*parts, "", part, *last]) <= SCREEN_ROWS - 2:
            parts += ["", part]
        else:
            is_all = False
    parts += ["", *last] if last else []
    ends = [] if is_all else ["There is more in `.findings`, `.mistakes` and `.errors`."]
    ends += ["The change is in `.findings[0].hint`."] if lead and lead.hint else []
    return with_names("\n".join(parts + ["", " ".join(ends)] * bool(ends)), report.own_numbers)


def _height(parts: list[str]) -> int:
    return sum(len(row) // SCREEN_COLUMNS + 1 for row in "\n".join(parts).split("\n"))


def _error_text(error: ErrorGroup) -> str:
    return f"{_error_title(error)}, such as {error.board!r}:\n{error.message}"


def _loss_text(report: Report, loss: Loss) -> str:
    game = game_of(report.start, loss.squares)
    title = f"Shortest loss, as {loss.mark}: [{', '.join(map(label, game.moves))}]"
    return "\n".join([title, _strip_text(game), why_lost(game)])


@as_html.register
def report_html(report: Report, code: str = "check(...)") -> Html:
    """`code` is what would give this report in a cell, or "" if nothing would."""
    tone: html.Tone = "good" if report.proved else "plain" if report else "bad"
    verdict = html.banner(tone, paragraph(tag("b", headline_of(report))))
    return tag("div", verdict, body_html(report, code), style="max-width:820px")


def body_html(report: Report, code: str) -> Html:
    """All but the verdict. Of a failure one thing is shown, and the rest is folded."""
    found = _findings(report)
    lead = found.pop(0) if found and _leads(found[0]) else None
    errors = [_error_html(report, error) for error in report.error_groups[:MOST_SHOWN]]
    losses = [_loss_html(report, loss) for loss in report.lost_games[:1]]
    first = []
    if lead:
        first.append(finding_html(lead))
    if (errors or losses) and not (lead and (lead.board is not None or lead.is_no_bug)):
        first.append((errors or losses).pop(0))
    if not lead:  # Such findings are a line or two each.
        first += [finding_html(each, has_picture=False) for each in found if not each.tree]
        found = [each for each in found if each.tree]
    games = [html.table(_seat_rows(report))]
    if report.notes:
        games += [heading("Notes"), _paragraphs(report.notes)]
    mistakes = [_mistake_html(report, mistake) for mistake in report.mistakes[:MOST_SHOWN]]
    folds = {
        count(len(found), "more finding"): [finding_html(each, bool(each.tree)) for each in found],
        "The errors": errors and [*errors, _paragraphs(_more(report.error_groups, "errors", code))],
        "How it loses": losses,
        _mistakes_title(report): mistakes
        and [*mistakes, _paragraphs(_more(report.mistakes, "mistakes", code))],
        "All its games": [] if report else games,
    }
    folded = [html.fold(title, *parts) for title, parts in folds.items() if parts]
    caveats = _paragraphs(_caveats(report))
    shown = [caveats, *first, *games] if report else [*first, caveats]
    page = join(*shown, *folded, hints_html(report.findings))
    return Html(with_names(page, [join(name) for name in report.own_numbers]))


def _findings(report: Report) -> list[Finding]:
    """A search's tree with no cause is not worth showing beside a fault that was placed."""
    is_placed = any(each.function or each.line for each in report.observations)
    return [each for each in report.observations if each.cause or not is_placed]


def _leads(finding: Finding) -> bool:
    """Whether it says more about the cause than the first error or the shortest loss does."""
    return bool(finding.tree) or finding.cause not in _SYMPTOMS


def _paragraphs(texts: Sequence[str]) -> Html:
    return join(*(paragraph(prose(text)) for text in texts))


def _error_html(report: Report, error: ErrorGroup) -> Html:
    words = html.message(error.message), html.printout(error.printed)
    picture = board_html(error.board, numbers=fit_a_square(report.own_numbers), size=28)
    picture = picture if report.own_numbers else Html(numbered(picture))  # Code counts from 0.
    where = paragraph(prose(f"The position is `{error.board!r}`."))
    return join(heading(_error_title(error)), html.beside(picture, *words, where))


def _loss_html(report: Report, loss: Loss) -> Html:
    game, title = game_of(report.start, loss.squares), f"The shortest loss, as {loss.mark}"
    return join(heading(title), _strip_html(game), paragraph(why_lost(game)))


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
    after, numbers = mistake.board.after(mistake.square), fit_a_square(report.own_numbers)
    picture = board_html(after, last=mistake.square, numbers=numbers, size=28)
    return html.beside(picture, paragraph(*title), paragraph(harm_of(mistake)))


def _caveats(report: Report) -> list[str]:
    """They qualify a pass, so there they come first. After a failure the fault does."""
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
