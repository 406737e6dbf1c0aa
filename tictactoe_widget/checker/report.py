"""What `check` found, and how it is shown: the verdict, the one thing to look at, and the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from .. import causes
from ..drawing import html, parts
from ..drawing.boards import board_html, board_string
from ..drawing.html import Html, Tone, paragraph, prose, tag
from ..drawing.parts import Displayable, Part, stack
from ..drawing.words import brief, count, label, numbered, percent, series, table_text
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.game import Game, game_of
from ..logic.mistakes import Mistake, deciding_move, harm_of, why_lost
from ..logic.tree import Squares
from ..strategy.decision import Decision
from ..strategy.live import LiveStrategy
from .finding import Finding, finding_part, fit_a_square, hints_part, more_findings_part

MOST_SHOWN = 3
SCREEN_ROWS, SCREEN_COLUMNS = 30, 100

_SYMPTOMS = causes.NO_CAUSE, causes.RULE, causes.ONE_SEAT, causes.FORKS


class Verdict(IntEnum):
    """What a check concludes, best first. `Proof.verdict` decides it."""

    PROVED = 1
    NO_LOSS_FOUND = 2
    BEATEN = 3
    ERROR = 4


@dataclass(frozen=True)
class Seat:
    """The games of one seat. The chances are against a uniformly random opponent."""

    wins: int
    draws: int
    losses: int
    win_chance: Fraction | None
    draw_chance: Fraction | None
    loss_chance: Fraction | None
    shortest_loss: list[int] | None = field(hash=False)
    mark: str = field(repr=False, compare=False)
    why_no_chances: str = field(repr=False, compare=False)
    sample: tuple[int, ...] = field(repr=False)  # Wins, draws and losses in random games, if any.


@dataclass(frozen=True)
class Loss:
    """One lost game, with the decisions that the strategy made in it."""

    mark: str
    squares: Squares
    decisions: tuple[Decision, ...]


@dataclass(frozen=True)
class ErrorGroup:
    """The simplest error of one kind, and how many positions have that kind."""

    message: str
    board: Board
    printed: str
    positions: int


@dataclass(frozen=True, repr=False)
class Report(Displayable):
    """The result of `check`. It is true when there was no loss and no error."""

    name: str
    start: Board
    verdict: Verdict
    seats: tuple[Seat, ...]
    exact: bool  # Each board always has one answer.
    method: str  # Why it was sampled, or what a proof of one with state covers.
    ran_out_of: str  # "time" or "memory", if the check was cut short.
    error_groups: tuple[ErrorGroup, ...]
    distinct_mistakes: tuple[Mistake, ...]
    lost_games: tuple[Loss, ...]  # The shortest comes first.
    notes: tuple[str, ...]
    remarks: tuple[str, ...]  # On old code, on time, and on what was not put back.
    own_numbers: tuple[str, ...]  # What an adapted program calls each square, if not 0-8.
    time_limit: float | None
    observations: tuple[Finding, ...] = ()  # The findings, and any search's tree with no cause.
    strategy: LiveStrategy | None = field(default=None, compare=False)  # For a replay to play.

    def __bool__(self) -> bool:
        return self.verdict in (Verdict.PROVED, Verdict.NO_LOSS_FOUND)

    @property
    def proved(self) -> bool:
        """Whether it passed with no use of chance, and with a reason to trust any state it has."""
        return self.verdict == Verdict.PROVED

    @property
    def mistakes(self) -> list[Mistake]:
        """Moves from a safe position to a lost one. Turned or flipped boards count once."""
        return list(self.distinct_mistakes)

    @property
    def findings(self) -> list[Finding]:
        """What was observed about the code, most useful first."""
        return [each for each in self.observations if each.cause]

    @cached_property
    def errors(self) -> list[StrategyError]:
        """One error of each kind, on the simplest board that causes it."""
        return [StrategyError(e.message, e.board, printed=e.printed) for e in self.error_groups]

    def __getitem__(self, mark: str) -> Seat:
        for seat in self.seats:
            if seat.mark == mark:
                return seat
        seats = series(f'report["{seat.mark}"]' for seat in self.seats)
        raise KeyError(f"{brief(mark)} is not a seat that was checked. Use {seats}.")

    def _describe(self) -> Part:
        return report_part(self)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"strategy": None}  # A pickle holds no code.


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


def report_part(report: Report, code: str = "check(...)") -> Part:
    """`code` is what would give this report in a cell, or "" if nothing would."""
    tone: Tone = "good" if report.proved else "plain" if report else "bad"
    verdict = parts.verdict(tone, headline_of(report))
    gap = "\n" if report and any((*report.remarks, report.method)) else "\n\n"
    return parts.box(verdict, body_part(report, code), gap=gap, style="max-width:820px")


class _Sections(NamedTuple):
    """All that a report has to show under its verdict."""

    findings: list[Finding]
    errors: list[Part]
    losses: list[Part]
    games: Part
    mistakes: Part
    notes: Part
    caveats: Part  # They qualify a pass, so there they come first. After a failure the fault does.
    hints: Part


def body_part(report: Report, code: str) -> Part:
    """Of a failure one thing comes first. A page folds the rest, and text has what fits."""
    notes = (
        stack(parts.heading("Notes"), parts.sentences(*report.notes)) if report.notes else Part()
    )
    sections = _Sections(
        _findings(report),
        [_error_part(report, error) for error in report.error_groups[:MOST_SHOWN]],
        [_loss_part(report, loss) for loss in report.lost_games[:1]],
        parts.table(_seat_rows(report)),
        _mistakes_part(report, code),
        notes.in_text("\n".join(f"Note: {note}" for note in report.notes)),
        parts.sentences(*report.remarks, report.method),
        hints_part(report.findings),
    )
    body = _with_folds(report, sections, code).in_text(_on_one_screen(report, sections))
    return body.with_names(report.own_numbers)


def _with_folds(report: Report, sections: _Sections, code: str) -> Part:
    found, errors, losses = [*sections.findings], [*sections.errors], [*sections.losses]
    lead = found.pop(0) if found and _leads(found[0]) else None
    first = [finding_part(lead)] if lead else []
    if (errors or losses) and not (lead and (lead.board is not None or lead.is_no_bug)):
        first.append((errors or losses).pop(0))
    if not lead:  # Such findings are a line or two each.
        first += [finding_part(each, shows_board=False) for each in found if not each.tree]
        found = [each for each in found if each.tree]
    games = stack(sections.games, sections.notes)
    errors += [_more(report.error_groups, "errors", code)] if errors else []
    return stack(
        *([sections.caveats, *first, games] if report else [*first, sections.caveats]),
        more_findings_part(found),
        parts.fold("The errors", *errors),
        parts.fold("How it loses", *losses),
        sections.mistakes,
        Part() if report else parts.fold("All its games", games),
        sections.hints,
    )


def _on_one_screen(report: Report, sections: _Sections) -> str:
    found, failures = [*sections.findings], [*sections.errors, *sections.losses]
    first = failures[:1]
    if found and (_leads(found[0]) or not failures):
        first = [finding_part(found.pop(0))]
    else:
        failures = failures[1:]
    others = [finding_part(each) for each in found if not each.tree]
    wanted = [*first, *others, *failures, sections.games, sections.mistakes, sections.notes]
    if report:
        return stack(sections.caveats, *wanted, gap="\n\n").text
    top, *rest = filter(None, wanted)
    shown, is_all = [top], len(report.error_groups) <= MOST_SHOWN and len(others) == len(found)
    for part in rest:
        text = stack(Part(headline_of(report)), *shown, part, gap="\n\n").text
        if _height(stack(Part(text), sections.caveats).text) <= SCREEN_ROWS - 2:
            shown.append(part)
        else:
            is_all = False
    more = Part("" if is_all else "There is more in `.findings`, `.mistakes` and `.errors`.")
    return stack(*shown, sections.caveats, stack(more, sections.hints, gap=" "), gap="\n\n").text


def _height(text: str) -> int:
    return sum(len(row) // SCREEN_COLUMNS + 1 for row in text.split("\n"))


def _findings(report: Report) -> list[Finding]:
    """A search's tree with no cause is not worth showing beside a fault that was placed."""
    is_placed = any(each.function or each.line for each in report.observations)
    return [each for each in report.observations if each.cause or not is_placed]


def _leads(finding: Finding) -> bool:
    """Whether it says more about the cause than the first error or the shortest loss does."""
    return bool(finding.tree) or finding.cause not in _SYMPTOMS


def _error_part(report: Report, error: ErrorGroup) -> Part:
    title = f"An error in {count(error.positions, 'position')}"
    board = board_html(error.board, numbers=fit_a_square(report.own_numbers), size=28)
    board = board if report.own_numbers else Html(numbered(board))  # Code counts from 0.
    more = stack(
        parts.printout(error.printed), parts.sentences(f"The position is `{error.board!r}`.")
    )
    return stack(
        parts.heading(title, f", such as {error.board!r}:"),
        parts.beside(parts.picture(board), parts.message(error.message), more.in_text("")),
    )


def _loss_part(report: Report, loss: Loss) -> Part:
    game = game_of(report.start, loss.squares)
    title = parts.heading(f"The shortest loss, as {loss.mark}")
    title = title.in_text(f"Shortest loss, as {loss.mark}: [{', '.join(map(label, game.moves))}]")
    return stack(title, _strip(game), parts.sentences(why_lost(game)))


def _strip(game: Game) -> Part:
    """A game as a row of boards, with the move that lost it named."""
    mistake, figures, texts = deciding_move(game), [], []
    for number, (board, square) in enumerate(game.history, 1):
        after = board.after(square)
        line = after.winning_line or ()
        picture = board_html(after, last=square, line=line, numbers=False, size=23)
        caption = f"{number}. {board.turn} at {label(square)}"
        if Mistake(board, square) == mistake:
            caption = tag("b", caption, tag("div", "the mistake"))
        figures.append(html.figure(picture, caption))
        texts.append(board_string(after).split())
    return parts.picture(tag("div", *figures), table_text(list(zip(*texts, strict=True))))


def _mistakes_part(report: Report, code: str) -> Part:
    title = f"{count(len(report.mistakes), 'mistake')} (turned or flipped boards count once)"
    shown = [_mistake_part(report, mistake) for mistake in report.mistakes[:MOST_SHOWN]]
    more = _more(report.mistakes, "mistakes", code)
    return parts.fold(title, Part(f"{title}:"), *shown, more) if shown else Part()


def _mistake_part(report: Report, mistake: Mistake) -> Part:
    title = tag("b", mistake.cause.capitalize()), prose(f" on `{mistake.board!r}`")
    after, numbers = mistake.board.after(mistake.square), fit_a_square(report.own_numbers)
    board = board_html(after, last=mistake.square, numbers=numbers, size=28)
    return parts.picture(
        html.beside(board, paragraph(*title), paragraph(harm_of(mistake))),
        f"- {mistake.board!r}, {mistake.cause}: {harm_of(mistake)}",
    )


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


def _more(items: Sequence[object], name: str, code: str) -> Part:
    how = f": `{code}.{name}` lists all {len(items)}" if code else f", {len(items)} in all"
    return parts.sentences(f"There are more{how}.") if len(items) > MOST_SHOWN else Part()
