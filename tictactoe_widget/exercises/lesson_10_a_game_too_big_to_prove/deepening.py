"""Check a deepening search: give it a budget, and see how deep it goes and what it spends."""

from functools import cache
from math import inf
from numbers import Real
from typing import Any, NamedTuple

from ... import causes
from ...drawing.words import brief, count, series
from ...guard.errors import StrategyError
from ...reading.numbers import whole_number
from ..attempt import Attempt, Wrong
from ..common import Calls, calls_to
from ..harness import exercise
from .page import Position, Scores, as_position, ask, page, shown

SPARE_CALLS = 7  # A search makes a call or two more before it finds that its budget has gone.
RUNAWAY = 5  # Times the budget, after which the code is stopped.
MOST_SHOWN = 5  # Of its calls of `search`.
ABOVE_ANY_GUESS = 1000  # Of `by_squares`, so a score so large stands for a win.

# A game that fills the board, and is drawn with best play from its 28th move.
_DRAWN = tuple(map(int, "223120300463243445001453554022356656661111"))


class _Budgeted(NamedTuple):
    """The budget is what the searches up to `depth` take, and so many `more` calls."""

    columns: tuple[int, ...]
    depth: int
    more: int


CASES = [
    # First with calls to spare. Then with not one to spare, and with one too few.
    *(_Budgeted(_DRAWN[:moves], depth, 20) for depth in (2, 3) for moves in (0, 1, 12, 21)),
    *(_Budgeted(_DRAWN[:moves], depth, 0) for depth in (1, 2, 3, 4) for moves in (0, 5, 26)),
    *(_Budgeted(_DRAWN[:moves], depth, -1) for depth in (2, 3, 4) for moves in (0, 5, 26)),
    # Near the end, where the budget outlasts the game.
    *(_Budgeted(_DRAWN[:moves], 42 - moves, 500) for moves in (41, 40, 37, 31)),
]


def by_squares(board: Position) -> int:
    """The check's own evaluation: a mark counts as many as the lines that it is on."""
    signs, lines = {"X": 1, "O": -1}, page().lines_through
    return sum(signs[mark] * len(lines[at]) for at, mark in enumerate(board.marks) if mark)


@cache
def _search(columns: tuple[int, ...], depth: int) -> tuple[Scores, int]:
    return page().search(page().position(columns), depth, by_squares, inf)


@exercise(board_as=as_position, more_arguments=(by_squares, 100))
def deepening(attempt: Attempt) -> str:
    """Check `deepening(board, evaluate, budget)`: the scores of the deepest search that fits."""
    for case in attempt.each(CASES):
        with calls_to("search", attempt) as searches:
            try:
                _check_case(attempt, case)
            except Wrong as wrong:
                wrong.advice += _what_it_asked(searches)
                raise
            except StrategyError as error:
                error.message += _what_it_asked(searches)
                raise
    return (
        f"In {count(len(CASES), 'trial')}, it went as deep as its budget allowed, and kept to it."
    )


def _what_it_asked(searches: Calls | None) -> str:
    """The calls that it made of the page's `search`, as a last paragraph."""
    if searches is None or any(len(each) != 4 for each in searches):
        return ""
    rows = [
        f"    search(board, {brief(depth)}, {'evaluate' if callable(guess) else brief(guess)}, "
        f"{brief(budget)})"
        for _, depth, guess, budget in searches
    ]
    if not rows:
        return "\nNo call of `search` was made on this board."
    if len(rows) > MOST_SHOWN:
        rows = [*rows[:MOST_SHOWN], "    ..."]
    return "\n".join(["", "These were its calls:", *rows])


def _check_case(attempt: Attempt, case: _Budgeted) -> None:
    board = page().position(case.columns)
    costs = [_search(case.columns, depth)[1] for depth in range(1, case.depth + 1)]
    budget, deepest = sum(costs) + case.more, case.depth - (case.more < 0)
    story = f"The budget was {count(budget, 'call')}, on this board:\n{shown(board)}"
    spending = (
        f"There, depth 1 takes {count(costs[0], 'call')}."
        if len(costs) == 1
        else f"There, depths 1 to {len(costs)} take {series(costs, 'and')} calls."
    )
    right = f"(scores, {deepest})"

    answer, calls, has_evaluated = _run(attempt, board, budget)
    if calls > budget + SPARE_CALLS:
        yours = count(calls, "call") + (", and still going" if page().has_run_away else "")
        advice = f"{story}\n{spending} The budget is for all the searches together."
        raise Wrong(causes.OVER_BUDGET, None, yours, f"about {budget:,} at most", advice)

    def wrong(cause: str, advice: str) -> Wrong:
        return attempt.wrong(cause, None, right, f"{story}\n{advice}")

    if not (isinstance(answer, tuple | list) and len(answer) == 2):
        advice = "The answer is two things: the scores, and then the depth that they are from."
        raise wrong(causes.WRONG_KIND, advice)
    scores, depth = answer[0], whole_number(answer[1])
    if scores is None and depth is not None and (depth < 1 or not calls):
        raise wrong(causes.WRONG_KIND, "It has no scores, though depth 1 always fits the budget.")
    if scores is None and depth is not None:
        advice = (
            "`search` gives None for its scores when it runs out of calls. The answer has the "
            "scores of the last search that finished."
        )
        raise wrong(causes.WRONG_KIND, f"{spending} {advice}")
    if not isinstance(scores, dict) or depth is None:
        advice = "Return the dictionary of scores first, and then the depth, as a whole number."
        raise wrong(causes.WRONG_KIND, advice)
    if depth > (empty := board.marks.count(None)):
        advice = f"With {count(empty, 'empty square')}, no search can go deeper than {empty}."
        raise wrong(causes.WRONG_VALUE, advice)
    # Code with a better search of its own may get further than the page's does.
    depths = range(1, min(deepest + 2, empty) + 1)
    if depth not in depths or not _are_alike(scores, _search(case.columns, depth)[0]):
        same = [each for each in depths if _are_alike(scores, _search(case.columns, each)[0])]
        advice = f"Those are not the scores of depth {brief(depth)}."
        if same:
            advice += f" They are the scores of depth {series(same)}."
        elif not has_evaluated:
            advice += " It never called the `evaluate` that it was given."
        raise wrong(causes.WRONG_VALUE, advice)
    if depth < deepest and not _is_settled(scores):
        advice = f"So the budget allows depth {deepest}, and it returned depth {depth}."
        raise wrong(causes.STOPPED_EARLY, f"{spending} {advice}")


def _run(attempt: Attempt, board: Position, budget: int) -> tuple[Any, int, bool]:
    """Its answer, the calls that it made, and whether it used our evaluation."""
    evaluated = []

    def evaluation(board: Position) -> int:
        evaluated.append(True)
        return by_squares(board)

    answer = None
    try:
        with page().counting(RUNAWAY * budget):  # Each move tried is one call of the search.
            answer = ask(attempt, board, evaluation, budget)
    except StrategyError:
        if not page().has_run_away:
            raise
    return answer, page().moves_tried, bool(evaluated)


def _are_alike(scores: dict[Any, Any], right: Scores) -> bool:
    """Any score far above every guess stands for a win, however its code counts one."""
    if scores.keys() != right.keys() or not all(isinstance(s, Real) for s in scores.values()):
        return False
    return all(_capped(scores[square]) == _capped(right[square]) for square in right)


def _capped(score: float) -> float:
    return max(-ABOVE_ANY_GUESS, min(score, ABOVE_ANY_GUESS))


def _is_settled(scores: Scores) -> bool:
    """Whether a deeper search could not change the move, so that it is fair to stop."""
    return len(scores) == 1 or abs(max(scores.values())) >= ABOVE_ANY_GUESS
