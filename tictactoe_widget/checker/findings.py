"""What was observed about a strategy's code. Each finding needs its evidence, and gives it."""

from collections.abc import Iterator
from contextlib import suppress

from ..drawing.words import labels, series
from ..guard.comparisons import wrong_comparison
from ..guard.functions import may_recurse
from ..guard.reach import Reach
from ..guard.state import State
from ..logic.board import Board
from ..logic.game import game_of
from ..logic.lines import OTHER
from ..logic.mistakes import Mistake
from ..logic.tree import Squares, simplest_first
from ..strategy.adapt import Adapted
from ..strategy.answers import Strategy
from .fitting import better_fit
from .line_faults import faulty_lines
from .probes import Laboratory, OutOfTime, some_probes
from .report import Finding
from .search.inquiry import inquiry
from .survey import Survey

_NO_MOVE = "taken", "nine"  # Errors after which its other answers may be misread too.


def findings(surveys: list[Survey], mistakes: list[Mistake]) -> list[Finding]:
    """The most useful come first."""
    interview = surveys[0].interview
    found, (search, fits) = list(_memory(surveys)), _search(surveys, mistakes)
    failed = [s.seat for s in surveys if s.interview.errors or s.shortest_loss()]
    blunders = [mistake for mistake in mistakes if mistake.cause.startswith("missed")]
    is_unexplained = not found and (blunders or any(s.interview.errors for s in surveys))
    # A search that does not see a win may lack a line, and the experiments can say which.
    is_told = search and fits and search.cause not in ("", "past the end", "end score")
    if is_unexplained and not is_told and Reach(interview.strategy, "").functions:
        state = State(interview.strategy, "")
        with suppress(OutOfTime):
            found += _experiments(surveys, blunders, fits)
        state.restore()
    if search and not any(finding.cause == "adapt" for finding in found):
        lacks_line = any(finding.cause in ("missed lines", "invented line") for finding in found)
        found.insert(len(found) if lacks_line else 0, search)
    if not any(finding.cause in ("adapt", "board changed") for finding in found):
        found += _stray_marks(surveys)
    is_settled = all(s.finished and not s.interview.varies for s in surveys)
    if len(failed) == 1 and len(surveys) == 2 and is_settled:
        found.append(Finding("one seat", f"It fails in one seat only: as {failed[0]}."))
    if mistakes and not blunders and is_settled:
        words = "Every mistake lets in a fork: two threats at once, and only one block."
        found.append(Finding("forks", words, mistakes[0].board))
    return found


def _search(surveys: list[Survey], mistakes: list[Mistake]) -> tuple[Finding | None, bool]:
    """The first wrong call of a strategy that searches, and whether it fits its board."""
    strategy, guard = surveys[0].interview.strategy, surveys[0].interview.exam.guard
    errors = {board: e for survey in surveys for board, e in survey.interview.errors.items()}
    boards = [mistake.board for mistake in mistakes] + list(errors)
    if not boards or any(e.ran_out_of for e in errors.values()):
        return None, False
    unblocked = [mistake.board for mistake in mistakes if mistake.cause == "missed block"]
    if unblocked and Reach(strategy, "").functions:
        with inquiry(strategy, guard) as asking:
            asking.into_visits(unblocked)
        if asking.finding:
            return asking.finding, True
    if not may_recurse(strategy):
        return None, False
    games = [
        [board for board, _ in game_of(survey.start, squares).history if board.turn == survey.seat]
        for survey in surveys
        for squares in survey.some_losses()
    ]
    with inquiry(strategy, guard) as asking:
        asking.uses_chance = any(survey.interview.uses_chance for survey in surveys)
        asking.may_be_misread = any(error.kind in _NO_MOVE for error in errors.values())
        asking.into_mistakes(boards, games)
    return asking.finding, bool(asking.finding) and not (
        asking.may_be_misread or asking.may_not_fit
    )


def _experiments(surveys: list[Survey], blunders: list[Mistake], fits: bool) -> list[Finding]:
    """The first experiment that explains the failures, if one does."""
    strategy, guard = surveys[0].interview.strategy, surveys[0].interview.exam.guard
    seats = "".join(survey.seat for survey in surveys)
    errors = [error for survey in surveys for error in survey.interview.errors.values()]
    ran_out_of = {error.ran_out_of for error in errors}
    if "memory" in ran_out_of:
        return []
    lab, finding = Laboratory(guard, "time" in ran_out_of), None
    if isinstance(strategy, Adapted) and not fits:  # Another `adapt` can hide a bug by luck.
        finding = better_fit(strategy, seats, lab)
    if "time" not in ran_out_of:
        if not isinstance(strategy, Adapted):
            boards = [e.board for e in errors[:5] if e.board] + [m.board for m in blunders[-5:]]
            finding = _comparison(strategy, boards, lab)
            finding = finding or (None if fits else _own_mark(strategy, lab))
        if blunders:
            finding = finding or faulty_lines(strategy, lab)
    return [finding] if finding else []


def _memory(surveys: list[Survey]) -> Iterator[Finding]:
    interviews = [survey.interview for survey in surveys]
    boards = {board: each for each in interviews for board in each.second_thoughts}
    if boards and not any(each.uses_chance for each in interviews):
        board = min(boards, key=simplest_first)
        first, later = boards[board].first[board], boards[board].second_thoughts[board]
        names = sorted({f"`{name}`" for each in interviews for name in each.changes})
        words = f"On `{board!r}` it gave {_answer(first)}, and another time {_answer(later)}."
        if names:
            words = (
                f"Its memory changes its answers. {words} It changes {series(names, 'and')} as it "
                "plays. What it remembers must hold for every game that can follow, in either seat."
            )
        else:
            words = f"Its answers depend on more than the board. {words}"
        yield Finding("memory", words, board)


def _answer(squares: Squares) -> str:
    return labels(squares) if squares else "no move"


def _stray_marks(surveys: list[Survey]) -> Iterator[Finding]:
    strategy = surveys[0].interview.strategy
    if isinstance(strategy, Adapted):
        boards = [b for s in surveys for b in s.interview.offers if strategy.strays.get(b)]
        if boards:
            board = min(boards, key=simplest_first)
            strays = strategy.strays[board]
            words = (
                f"It changes squares other than the one that it returns. On `{board!r}` it left "
                f"square{'s' * (len(strays) > 1)} {labels(strays, 'and')} changed. It is given a "
                "copy here, but in its own game the change would stay. If those are trial moves, "
                "undo each one, or make them on a copy."
            )
            yield Finding("board changed", words, board)


def _comparison(strategy: Strategy, boards: list[Board], lab: Laboratory) -> Finding | None:
    for board in [*boards, some_probes("XO")[0].board]:
        if words := wrong_comparison(board, lambda spy: lab.ask(strategy, spy)):
            return Finding("wrong text", words, board)
    return None


def _own_mark(strategy: Strategy, lab: Laboratory) -> Finding | None:
    """Whether it can play one mark, and not the other until the marks are swapped."""
    able = [mark for mark in "XO" if lab.skills(strategy, mark).share == 1]
    if len(able) != 1:
        return None
    mark = OTHER[able[0]]
    if lab.skills(lambda board: strategy(_swapped(board)), mark).share < 1:
        return None
    for probe in some_probes(mark):
        squares = lab.ask(strategy, probe.board)
        if not probe.is_met_by(squares):
            return Finding(
                "own mark",
                f"It finds every win and block that was tried as {able[0]}, but not as {mark}. On "
                f"`{probe.board!r}` it gives {_answer(squares)}, and with X and O swapped it "
                f"rightly gives {_answer(lab.ask(strategy, _swapped(probe.board)))}. Treat both "
                "alike: `board.turn` is its own mark, and `board.opponent` is the other.",
                probe.board,
            )
    return None


def _swapped(board: Board) -> Board:
    return Board([mark and OTHER[mark] for mark in board], turn=board.opponent)
