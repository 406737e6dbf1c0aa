"""What the assignment asks of each function, and a right one to stand in for it.

A board is three lists of three, each holding "X", "O" or None. The course's own checks give a file
those, whatever it has made of its constants.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ...diagnosis.winners import winner_of
from ...drawing.words import brief, series
from ...logic.board import Board
from ...logic.lines import Marks, with_mark
from ...logic.solver import solve
from ...logic.tree import positions

Action = tuple[int, int]
Rows = list[list[Any]]

OFF_THE_BOARD = (3, 0), (0, 3), (-1, 0), (0, -1)


class TestCase(NamedTuple):
    board: Board
    action: Action | None = None

    @property
    def is_illegal(self) -> bool:
        if self.action is None:
            return False
        row, column = self.action
        return self.action in OFF_THE_BOARD or self.board[3 * row + column] is not None


def actions_on(board: Iterable[str | None]) -> list[Action]:
    return [divmod(square, 3) for square, mark in enumerate(board) if mark is None]


def cases_for(name: str) -> Iterator[TestCase]:
    """The simplest come first. It may give anything on a board that is left out."""
    boards = positions()[::-1] if name == "minimax" else positions()
    if name in ("player", "actions", "result", "utility"):
        boards = tuple(board for board in boards if board.is_over == (name == "utility"))
    for board in boards:
        if name != "result":
            yield TestCase(board)
            continue
        yield from (TestCase(board, divmod(square, 3)) for square in range(9))
        yield from (TestCase(board, action) for action in OFF_THE_BOARD if len(board.free) > 7)


def rows_of(board: Iterable[str | None]) -> Rows:
    cells = list(board)
    return [cells[:3], cells[3:6], cells[6:]]


def right_answer(name: str, marks: Marks, action: Action | None = None) -> Any:
    """A right one, even past the end of a game. For `minimax` there may be others."""
    turn = "X" if marks.count("X") <= marks.count("O") else "O"
    if action is not None:
        if action not in actions_on(marks):
            raise ValueError(f"{action} is not a free square.")
        return rows_of(with_mark(turn, 3 * action[0] + action[1], marks))
    if name in ("player", "actions"):
        return turn if name == "player" else set(actions_on(marks))
    outcome = winner_of(marks)
    is_over, winner = outcome is not None, None if outcome == "draw" else outcome
    if name == "minimax":
        return None if is_over else divmod(solve(marks).best[0], 3)
    if name == "winner":
        return winner
    return is_over if name == "terminal" else {"X": 1, "O": -1, None: 0}[winner]


def flaw_in(name: str, case: TestCase, given: Any) -> str:
    """What is wrong with this answer, as the end of a sentence, or ""."""
    board = case.board
    if case.is_illegal:
        why = "is off the board" if case.action in OFF_THE_BOARD else "is taken"
        return f"raised no exception, but that square {why}. It should raise one."
    if name == "minimax" and not board.is_over:
        return _flaw_of_move(board, given)
    right = right_answer(name, tuple(board), case.action)
    is_a_sequence = name == "actions" and isinstance(given, list | tuple)
    if is_a_sequence and sorted(map(repr, given)) == sorted(map(repr, right)):
        kind = type(given).__name__
        return f"gave the right squares, but as a {kind}. The assignment asks for a set."
    if _is_same(given, right):
        return ""
    shown = f"{{{', '.join(map(str, sorted(right)))}}}" if name == "actions" else repr(right)
    return f"gave `{brief(given)}`, but should give `{shown}`."


def _flaw_of_move(board: Board, given: Any) -> str:
    solution = solve(board)
    square = next((s for s in board.free if _is_same(given, divmod(s, 3))), None)
    if square in solution.best:
        return ""
    gave, best = f"gave `{brief(given)}`", series(f"`{divmod(s, 3)}`" for s in solution.best)
    if square is None:
        return f"{gave}, which is not a free square as `(row, column)`. It should give {best}."
    leads = f"With best play that is a {solution.results[square]} for {board.turn}"
    return f"{gave}. {leads}, but {best} would be a {solution.result}."


def stand_in(name: str, collection: type = set) -> Callable[..., Any]:
    """`collection` is what the file's own `actions` gives, which its callers may rely on."""

    def right(rows: Rows, action: Action | None = None) -> Any:
        cells = [each for row in rows for each in row]
        answer = right_answer(name, tuple(cells), action and (action[0], action[1]))
        return collection(sorted(answer)) if name == "actions" else answer

    return right


def _is_same(given: Any, right: Any) -> bool:
    try:
        return (given == right) is True or (isinstance(right, int) and bool(given == right))
    except ValueError:  # An array has no one truth.
        return False
