"""Try one update of a table, and say how it went wrong."""

from numbers import Real
from typing import Any, cast

from ... import causes
from ...drawing.words import brief
from ...logic.board import Board
from ..attempt import Attempt, Wrong

STEP = 0.3
UNKNOWN = 0.5  # The value of a board that is not in the table yet.

# Neither is its own `.canonical`, so an `update` that stores under that is caught.
_BOARD, _OTHER = Board("... .X. ..O"), Board("... ... ..X")


def right_update(values: dict[Board, float], board: Board, target: float) -> None:
    old = values.get(board, UNKNOWN)
    values[board] = old + STEP * (target - old)


def check_update(attempt: Attempt, old: float | None, target: float) -> None:
    """`old` is the board's value in the table, if it is there."""
    values: dict[Any, Any] = {_OTHER: 0.25} | ({} if old is None else {_BOARD: old})
    attempt(_BOARD, values, _BOARD, target)
    start = UNKNOWN if old is None else old
    right, new = start + STEP * (target - start), values.get(_BOARD)
    others = {key: value for key, value in values.items() if key is not _BOARD}
    if others == {_OTHER: 0.25} and is_close(new, right):
        return
    held = "did not have this board" if old is None else f"had {old} for this board"
    story = f"`values` {held}, and the target was {target}."
    cause, yours = causes.WRONG_VALUE, "(nothing stored)" if new is None else short(new)
    if others != {_OTHER: 0.25}:
        cause, yours = causes.WRONG_BOARD, brief(values)
        why = "It changed another entry. Change only `values[board]`, for the board as it is given."
    elif new == old and is_close(attempt.answer, right):
        cause, why = causes.NOT_STORED, "It returned the right value. Store it in `values[board]`."
    elif new == old:
        cause, why = causes.NOT_STORED, "The table did not change."
    elif old is None:
        why = f"A board that is not in the table starts from {UNKNOWN}, and then takes its step."
    elif is_close(new, start - STEP * (target - start)):
        why = "The value moved away from the target. The gap is the target minus the old value."
    elif old == 0 and is_close(new, UNKNOWN + STEP * (target - UNKNOWN)):
        why = f"It started from {UNKNOWN}, as for a new board. But 0 is a value like any other."
    else:
        why = f"The gap is {target - start:g}, and the value should move by {STEP} times that."
    raise Wrong(cause, _BOARD, yours, f"{right:g}", f"{story}\n{why}")


def is_close(value: object, right: float) -> bool:
    return isinstance(value, Real) and right - 1e-6 <= cast(float, value) <= right + 1e-6


def short(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) else brief(value)
