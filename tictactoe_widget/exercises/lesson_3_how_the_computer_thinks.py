"""Lesson 3: predict the moves of a list of rules, and write one more rule."""

import re

from .. import causes
from ..drawing.words import brief, series
from ..guard.snapshot import preserved
from ..reading.numbers import whole_number
from ..strategy.answers import Strategy
from ..strategy.decision import Decision, decision_of
from ..strategy.explain import explain
from ..strategy.names import own_name
from .attempt import Attempt
from .common import check_rule
from .harness import exercise
from .result import ExerciseResult

_ALSO_CALLED = {"center": "centre", "any": "any square"}


@exercise()
def side(attempt: Attempt) -> str:
    """Check a rule that offers the free side squares."""
    return check_rule(attempt, lambda b: [s for s in b.free if s % 2], "a free side", every=True)


def predict(
    strategy: Strategy, board: object, *, square: object = None, rule: object = None
) -> ExerciseResult:
    """Say whether the strategy takes this square by this rule. Until both are given, hide it."""
    with preserved(strategy, ""):
        decision = explain(strategy, board, seed=0)
    board, rule_names = decision.board, decision.rule_names
    rules = series(f'`"{name}"`' for name in rule_names) if rule_names else ""
    if square is None or (rule_names and rule is None):
        advice = "Set `square` to a number" + (f", and `rule` to {rules}" if rule_names else "")
        headline = f"Not yet. {board.turn} is to move."
        advice += ". Then run this cell again."
        return ExerciseResult("not yet", causes.UNWRITTEN, headline, advice, board)
    number = _read_square(square)
    if number is None or number not in board.free:
        advice = f"`square` is {brief(square)}. Choose {series(board.free)}."
        return ExerciseResult(
            "wrong", causes.WRONG_KIND, "That is not a free square.", advice, board
        )
    named = _read_rule(rule, rule_names)
    if rule_names and named is None:
        advice = f"`rule` is {brief(rule)}. Choose {rules}."
        return ExerciseResult(
            "wrong", causes.WRONG_KIND, "That is none of its rules.", advice, board
        )
    return _judge(strategy, decision, number, named)


def _judge(strategy: Strategy, decision: Decision, square: int, rule: str | None) -> ExerciseResult:
    index = decision.answer.rule_index
    used = None if index is None else decision.rule_names[index]
    if square not in decision.squares:
        headline = f"It plays {series(decision.squares)}, not {square}."
        headline += " You had the right rule." if rule and rule == used else ""
        return ExerciseResult("wrong", causes.WRONG_SQUARE, headline, decision=decision)
    decision = decision_of(strategy, decision.board, decision.answer, square, decision.printed)
    if rule != used:
        headline = f'The square is right, but the rule is "{used}", not "{rule}".'
        return ExerciseResult("wrong", causes.WRONG_RULE, headline, decision=decision)
    return ExerciseResult("right", None, "Correct!", score=1.0, decision=decision)


def _read_square(square: object) -> int | None:
    is_digit = isinstance(square, str) and square.strip() in list("012345678")
    return int(str(square)) if is_digit else whole_number(square)


def _read_rule(rule: object, rule_names: tuple[str, ...]) -> str | None:
    """The rule's name as the decision has it, from the rule itself or its name in any case."""
    text = own_name(rule) if callable(rule) else rule if isinstance(rule, str) else ""
    name = " ".join(re.findall(r"[^\W_]+", text[:200].lower())).removeprefix("rules ")
    known = {each.lower(): each for each in rule_names}
    return known.get(name) or known.get(_ALSO_CALLED.get(name, ""))
