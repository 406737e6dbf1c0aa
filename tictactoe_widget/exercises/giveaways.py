"""Find out by experiment whether an answer takes its result from this package.

A giveaway is a part of the package that would do an exercise's work. An answer that passes, and
called one, is tested again with that taken away. If it then gives no answer, it may only have been
comparing, so the giveaway is made to answer wrongly. Only a wrong answer accuses it.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache, partial
from typing import Any

from .. import causes
from ..drawing.words import series
from ..logic.board import Board
from ..reading.boards import InvalidBoard
from .result import ExerciseResult
from .substitutes import Function, substituted

# Code that only compares may stop, or give no answer, when the two differ.
_NO_ANSWER = {causes.ERROR, causes.OUT_OF_TIME, causes.OUT_OF_MEMORY}
_NO_ANSWER |= {causes.MISSED_SQUARE, causes.WRONG_KIND}


def own_result(
    giveaways: Collection[str], answer: Function, run: Callable[[bool], ExerciseResult]
) -> ExerciseResult:
    """The result that the answer earns by its own work. `run` is told if it is the first run."""
    used: set[str] = set()

    def noted(name: str, real: Function) -> Function:
        used.add(name)
        return real

    with substituted(giveaways, answer, noted):
        result = run(True)
    if not (used and result.score):
        return result
    for substitute in _taken_away, _for_the_same_squares, _for_other_squares:
        with substituted(used, answer, substitute):
            without = run(False)
        if without.score >= result.score and substitute is _taken_away:
            break
        # There is no other board to give `play`, and nothing to compare it with.
        if without.score < result.score and (without.cause not in _NO_ANSWER or "play" in used):
            return _borrowed(used, without.score)
    return result


def _borrowed(used: set[str], score: float) -> ExerciseResult:
    shown = {name.removesuffix(".__str__") for name in used}
    shown = {name.rpartition(".")[2] if name.count(".") > 1 else name for name in shown}
    names = series((f"`{name}`" for name in sorted(shown)), "and")
    without = "it did worse, and that score is what counts" if score else "it no longer passed"
    advice = (
        f"It gets its result from this package's {names}. When we took that away, {without}. "
        "Work the result out in your own code. You may still call the package to print its "
        "answer, or to compare it with yours."
    )
    headline = "Not right yet: the package is doing this exercise for you."
    return ExerciseResult("wrong", causes.NOT_OWN_WORK, headline, advice, score=score)


def _taken_away(name: str, real: Function) -> Function:
    def nothing(*arguments: Any, **options: Any) -> list[int]:
        if _is_a_rule(name):
            return []
        raise LookupError(f"{name} was taken away.")

    return nothing


def _is_a_rule(name: str) -> bool:
    return name.startswith("rules.") or name.endswith("_squares")


def _for_the_same_squares(name: str, real: Function) -> Function:
    """The other board has the same free squares, for code that looks each of them up.

    A rule offers all of them, as it would offer none on most other boards.
    """
    if _is_a_rule(name):
        return lambda board, *others, **options: Board(board).free
    return partial(_on_another_board, real, False)


def _for_other_squares(name: str, real: Function) -> Function:
    """This is for an exercise in which any free square is right."""
    return partial(_on_another_board, real, True)


def _on_another_board(real: Function, moves_gaps: bool, *arguments: Any, **options: Any) -> Any:
    position, *rest = arguments or [options.pop("board")]
    return real(_another(Board(position), moves_gaps), *rest, **options)


@cache
def _another(board: Board, moves_gaps: bool) -> Board:
    """The board with each mark moved along by some squares, if that gives a position."""
    squares = [square for square in range(9) if moves_gaps or board[square]]
    for shift in range(1, len(squares)):
        source = dict(zip(squares, squares[shift:] + squares[:shift], strict=True))
        with suppress(InvalidBoard):
            other = Board([board[source.get(s, s)] for s in range(9)], turn=board.turn)
            if other is not board and (board.is_over or not other.is_over):
                return other
    return board
