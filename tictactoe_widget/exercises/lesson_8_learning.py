"""Lesson 8: learning a table of values from play."""

from numbers import Real
from typing import Any, cast

from .. import causes
from ..drawing.words import brief
from ..logic.board import Board
from .attempt import Attempt, Wrong
from .harness import exercise

LESSON = "8-learning"

STEP = 0.3
UNKNOWN = 0.5  # The value of a board that is not in the table yet.

# Neither is its own `.canonical`, so an `update` that stores under that is caught.
_BOARD, _OTHER = Board("... .X. ..O"), Board("... ... ..X")


@exercise(LESSON)
def update(attempt: Attempt) -> str:
    """Check `update(values, board, target)`: the value moves 0.3 of the way to the target."""
    for old in (0.8, 0.2, 0, 1, None):
        for target in (1, 0, 0.5, 0.65):
            values = {_OTHER: 0.25} | ({} if old is None else {_BOARD: old})
            attempt(_BOARD, values, _BOARD, target)
            _check_table(attempt, values, old, target)
    return "Each value moves 0.3 of the way to its target, and a new board starts from 0.5."


def _check_table(
    attempt: Attempt, values: dict[Any, Any], old: float | None, target: float
) -> None:
    start = UNKNOWN if old is None else old
    right, new = start + STEP * (target - start), values.get(_BOARD)
    others = {key: value for key, value in values.items() if key is not _BOARD}
    if others == {_OTHER: 0.25} and _is(new, right):
        return
    held = "did not have this board" if old is None else f"had {old} for this board"
    story = f"`values` {held}, and the target was {target}."
    cause, yours = causes.WRONG_VALUE, "(nothing stored)" if new is None else _short(new)
    if others != {_OTHER: 0.25}:
        cause, yours = causes.WRONG_BOARD, brief(values)
        why = "It changed another entry. Change only `values[board]`, for the board as it is given."
    elif new == old and _is(attempt.answer, right):
        cause, why = causes.NOT_STORED, "It returned the right value. Store it in `values[board]`."
    elif new == old:
        cause, why = causes.NOT_STORED, "The table did not change. Store the new value in it."
    elif old is None:
        why = f"A board that is not in the table starts from {UNKNOWN}, and then takes its step."
    elif _is(new, start - STEP * (target - start)):
        why = "The value moved away from the target. The gap is the target minus the old value."
    elif old == 0 and _is(new, UNKNOWN + STEP * (target - UNKNOWN)):
        why = f"It started from {UNKNOWN}, as for a new board. But 0 is a value like any other."
    else:
        why = f"The gap is {target - start:g}, and the value should move by {STEP} times that."
    raise Wrong(cause, _BOARD, yours, f"{right:g}", f"{story}\n{why}")


def _is(value: object, right: float) -> bool:
    return isinstance(value, Real) and right - 1e-6 <= cast(float, value) <= right + 1e-6


def _short(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else brief(value)
