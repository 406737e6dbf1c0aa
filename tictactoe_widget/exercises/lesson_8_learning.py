"""Lesson 8: learning a table of values, by one update, by a whole game, and by exploring."""

from collections import Counter
from itertools import accumulate
from numbers import Real
from typing import Any, cast

from .. import causes
from ..drawing.words import brief, count, percent, series
from ..logic.board import Board
from ..reading.numbers import whole_number
from .attempt import Attempt, Wrong
from .common import MOST_CALLS, Calls, calls_to, margin
from .harness import exercise

STEP = 0.3
UNKNOWN = 0.5  # The value of a board that is not in the table yet.

# Neither is its own `.canonical`, so an `update` that stores under that is caught.
_BOARD, _OTHER = Board("... .X. ..O"), Board("... ... ..X")

# X wins, O wins, a draw, and X wins on the ninth move.
GAMES = [
    (0, 4, 1, 5, 2),
    (0, 4, 1, 2, 8, 6),
    (0, 4, 8, 1, 7, 6, 2, 5, 3),
    (0, 1, 2, 3, 4, 5, 7, 6, 8),
]

# No two are alike or add up to 1, so that a wrong value shows which target it moved towards.
_OLD_VALUES = 0.13, 0.81, 0.32, 0.74, 0.45, 0.92, 0.23, 0.61, 0.36
_ELSEWHERE = {Board(".X. ... ..."): 0.25}

TRIES = 4000  # Of `explore_or_best`.
TRIES_WITHOUT_EXPLORING = 60

Scores = dict[int, float]

# The best is in the middle, first, last and square 0. Then come low scores, ties and no choice.
_TABLES: list[Scores] = [
    {2: 0.4, 5: 0.9, 7: 0.6},
    {1: 0.8, 3: 0.2, 8: 0.7},
    {3: 0.1, 4: 0.3, 6: 0.35},
    {0: 0.7, 1: 0.65, 2: 0.1},
    {4: 0.0, 6: 0.0},
    {1: 0.2, 2: 1.0, 5: 0.5, 8: 1.0},
    {7: 0.5},
]
_TO_EXPLORE: Scores = {0: 0.4, 3: 0.9, 5: 0.6, 8: 0.1}


def right_update(values: dict[Board, float], board: Board, target: float) -> None:
    old = values.get(board, UNKNOWN)
    values[board] = old + STEP * (target - old)


@exercise(right_answer=right_update)
def update(attempt: Attempt) -> str:
    """Check `update(values, board, target)`: the value moves 0.3 of the way to the target."""
    for old in (0.8, 0.2, 0, 1, None):
        for target in (1, 0, 0.5, 0.65):
            _check_update(attempt, old, target)
    return "Each value moves 0.3 of the way to its target, and a new board starts from 0.5."


def _check_update(attempt: Attempt, old: float | None, target: float) -> None:
    """`old` is the board's value in the table, if it is there."""
    values: dict[Any, Any] = {_OTHER: 0.25} | ({} if old is None else {_BOARD: old})
    attempt(_BOARD, values, _BOARD, target)
    start = UNKNOWN if old is None else old
    right, new = start + STEP * (target - start), values.get(_BOARD)
    others = {key: value for key, value in values.items() if key is not _BOARD}
    if others == {_OTHER: 0.25} and _is_close(new, right):
        return
    held = "did not have this board" if old is None else f"had {old} for this board"
    story = f"`values` {held}, and the target was {target}."
    cause, yours = causes.WRONG_VALUE, "(nothing stored)" if new is None else _short(new)
    if others != {_OTHER: 0.25}:
        cause, yours = causes.WRONG_BOARD, brief(values)
        why = "It changed another entry. Change only `values[board]`, for the board as it is given."
    elif new == old and _is_close(attempt.answer, right):
        cause, why = causes.NOT_STORED, "It returned the right value. Store it in `values[board]`."
    elif new == old:
        cause, why = causes.NOT_STORED, "The table did not change."
    elif old is None:
        why = f"A board that is not in the table starts from {UNKNOWN}, and then takes its step."
    elif _is_close(new, start - STEP * (target - start)):
        why = "The value moved away from the target. The gap is the target minus the old value."
    elif old == 0 and _is_close(new, UNKNOWN + STEP * (target - UNKNOWN)):
        why = f"It started from {UNKNOWN}, as for a new board. But 0 is a value like any other."
    else:
        why = f"The gap is {target - start:g}, and the value should move by {STEP} times that."
    raise Wrong(cause, _BOARD, yours, f"{right:g}", f"{story}\n{why}")


@exercise()
def learn_from_game(attempt: Attempt) -> str:
    """Check `learn_from_game(values, boards)`: one update for each board, from the last back."""
    for is_new in (False, True):
        for moves in GAMES:
            _check_game(attempt, moves, is_new)
    return "The result passes back through the whole game, whether X wins, O wins or it is a draw."


def _check_game(attempt: Attempt, moves: tuple[int, ...], is_new: bool) -> None:
    """If it `is_new`, the table has none of this game's boards."""
    boards = [each.canonical for each in accumulate(moves, Board.after, initial=Board())][1:]
    before = _ELSEWHERE | ({} if is_new else dict(zip(boards, _OLD_VALUES, strict=False)))
    values: dict[Any, Any] = before.copy()
    with calls_to("update", attempt) as calls:
        attempt(None, values, boards.copy())
    winner = boards[-1].winner
    story = f"It was given the {len(boards)} boards of " + (
        f"a game that {winner} won." if winner else "a drawn game."
    )
    if values == before:
        advice = f"{story} The table did not change. Call `update` with `values` for each board."
        raise Wrong(causes.NOT_STORED, None, "(nothing stored)", "(a new value for each)", advice)

    right, target = before.copy(), 1 if winner else UNKNOWN
    for move, board in reversed(list(enumerate(boards, 1))):
        right_update(right, board, target)
        if not _is_close(values.get(board), right[board]):
            later = boards[move] if move < len(boards) else None
            parts = [
                f"{story} This is the one after move {move}, turned as the table keeps it.",
                _what_happened(before.get(board, UNKNOWN), values.get(board)),
                _what_was_due(board, later, right),
                _odd_calls(calls, boards, board) or _likely_slip(board, later, before, values),
            ]
            yours = _short(values[board]) if board in values else "(nothing stored)"
            words = "\n".join(filter(None, parts))
            raise Wrong(causes.WRONG_VALUE, board, yours, _short(right[board]), words)
        target = 1 - right[board]
    if values.keys() != right.keys() or any(values[key] != before[key] for key in _ELSEWHERE):
        advice = f"{story} Their values are right, but it also changed another entry of the table."
        others = {key: value for key, value in values.items() if key not in boards}
        raise Wrong(causes.WRONG_BOARD, None, brief(others), brief(_ELSEWHERE), advice)


def _what_happened(old: float, new: Any) -> str:
    if new is None or _is_close(new, old):
        return f"Its value was {_short(old)}, and it did not move."
    return f"Its value went from {_short(old)} to {_short(new)}."


def _what_was_due(board: Board, later: Board | None, right: dict[Board, float]) -> str:
    if later:
        new = right[later]
        return f"The next board's new value is {_short(new)}, so the target is {_short(1 - new)}."
    if board.winner:
        return f"{board.winner} moved to it and won, so its target is 1."
    return f"It is a draw, so its target is {UNKNOWN}."


def _odd_calls(calls: Calls | None, boards: list[Board], board: Board) -> str:
    """Words on its calls of `update`, unless this board had one call and the last came first."""
    if calls is None or len(calls) == MOST_CALLS or any(len(each) != 3 for each in calls):
        return ""
    updated = [each[1] for each in calls]
    times = sum(each is board for each in updated)
    if times != 1:
        return f"It called `update` for this board {count(times, 'time')}. Call it once."
    if updated[0] is boards[0]:
        return "Its first call of `update` was for the first board. Go from the last to the first."
    return ""


def _likely_slip(
    board: Board, later: Board | None, before: dict[Board, float], values: dict[Any, Any]
) -> str:
    """Words on the target that its step points to, if that is one of the usual wrong ones."""
    if board not in before or not isinstance(values.get(board), Real):
        return ""  # Among new boards, many a wrong target is 0.5.
    target = before[board] + (values[board] - before[board]) / STEP
    slips = {}
    if later:
        slips[values[later]] = "That is the next board's own value, which is for the other side."
        slips[1 - before[later]] = (
            "That is 1 minus the next board's old value. Go from the last board to the first, and "
            "read each value after its update."
        )
    for result in (0, UNKNOWN, 1):
        slips[result] = "Only the last board moves towards the result itself." if later else ""
    for guess, words in slips.items():
        if _is_close(target, guess):
            return f"It moved as if its target were {_short(guess)}. {words}".strip()
    return ""


def _is_close(value: object, right: float) -> bool:
    return isinstance(value, Real) and right - 1e-6 <= cast(float, value) <= right + 1e-6


def _short(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) else brief(value)


@exercise()
def explore_or_best(attempt: Attempt) -> str:
    """Check `explore_or_best(found, exploring)`: any square by that chance, or else a best one."""
    _check_it_exploits(attempt)
    _check_it_explores(attempt)
    return "It explores as often as it is told to, and otherwise takes a best square."


def _check_it_exploits(attempt: Attempt) -> None:
    for found in _TABLES:
        best = _best(found)
        chosen = _choices(attempt, found, 0, TRIES_WITHOUT_EXPLORING)
        if not chosen.keys() <= set(best):
            advice = f"{_story(found, 0)} So it must never explore, and always take a best square."
            if chosen.keys() == found.keys() and _always_best(attempt, found, 1):
                advice += " It does that when `exploring` is 1, so its test is the wrong way round."
            elif _always_takes_largest_number(attempt):
                advice += " It takes the square with the largest number. Compare their scores."
            yours = series(sorted(chosen))
            raise Wrong(causes.WRONG_SQUARE, None, yours, series(best), advice)


def _check_it_explores(attempt: Attempt) -> None:
    found, best = _TO_EXPLORE, _best(_TO_EXPLORE)[0]
    for exploring in (1, 0.2, 0.7):
        chosen = _choices(attempt, found, exploring, TRIES)
        yours = {square: chosen[square] / TRIES for square in found}
        right = dict.fromkeys(found, exploring / len(found))
        right[best] += 1 - exploring
        if any(abs(yours[square] - right[square]) > margin(TRIES) for square in found):
            advice = (
                f"{_story(found, exploring)} These are the shares of {TRIES:,} tries. It should "
                f"explore in {percent(exploring)} of them, and then every square is equally "
                "likely, the best one too."
            )
            raise Wrong(causes.NOT_RANDOM, None, _shares(yours), f"about {_shares(right)}", advice)


def _choices(attempt: Attempt, found: Scores, exploring: float, tries: int) -> Counter[int]:
    chosen: Counter[int] = Counter()
    for _ in range(tries):
        answer = attempt(None, found.copy(), exploring)
        square = whole_number(answer)
        if square is None or square not in found:
            advice = f"{_story(found, exploring)} Return one of the squares, which are its keys."
            if isinstance(answer, float) and answer in found.values():
                advice += " That answer is one of the scores."
            raise attempt.wrong(
                causes.WRONG_KIND, None, series(found if exploring else _best(found)), advice
            )
        chosen[square] += 1
    return chosen


def _always_best(attempt: Attempt, found: Scores, exploring: float) -> bool:
    chosen = _choices(attempt, found, exploring, TRIES_WITHOUT_EXPLORING)
    return chosen.keys() <= set(_best(found))


def _best(found: Scores) -> list[int]:
    return [square for square in found if found[square] == max(found.values())]


def _always_takes_largest_number(attempt: Attempt) -> bool:
    return all(_choices(attempt, found, 0, 5).keys() == {max(found)} for found in _TABLES)


def _story(found: Scores, exploring: float) -> str:
    return f"`found` was `{found}`, and `exploring` was {exploring}."


def _shares(shares: Scores) -> str:
    return ", ".join(f"square {square}: {share:.0%}" for square, share in shares.items())
