"""Lesson 3: say which square a strategy will take, and by which rule, before seeing it."""

import re

from ..drawing.words import brief, series
from ..logic.reading import whole_number
from ..strategy.answers import Strategy
from ..strategy.decision import Decision, decision_of
from ..strategy.explain import explain
from ..strategy.names import own_name
from .result import ExerciseResult

_ALSO_CALLED = {"center": "centre", "any": "any square"}


def predict(
    strategy: Strategy, board: object, *, square: object = None, rule: object = None
) -> ExerciseResult:
    """Say whether the strategy takes this square by this rule. Until both are given, hide it."""
    decision = explain(strategy, board, seed=0)
    board, ladder = decision.board, decision.ladder
    rules = series(f'`"{name}"`' for name in ladder) if ladder else ""
    if square is None or (ladder and rule is None):
        advice = "Set `square` to a number" + (f", and `rule` to {rules}" if ladder else "")
        headline = f"Not yet. {board.turn} is to move."
        advice += ". Then run this cell again."
        return ExerciseResult("not yet", "unwritten", headline, advice, board)
    number = _read_square(square)
    if number is None or number not in board.free:
        advice = f"`square` is {brief(square)}. Choose {series(board.free)}."
        return ExerciseResult("wrong", "wrong kind", "That is not a free square.", advice, board)
    named = _read_rule(rule, ladder)
    if ladder and named is None:
        advice = f"`rule` is {brief(rule)}. Choose {rules}."
        return ExerciseResult("wrong", "wrong kind", "That is none of its rules.", advice, board)
    return _judge(strategy, decision, number, named)


def _judge(strategy: Strategy, decision: Decision, square: int, rule: str | None) -> ExerciseResult:
    used = None if decision.answer.rung is None else decision.ladder[decision.answer.rung]
    if square not in decision.squares:
        headline = f"It plays {series(decision.squares)}, not {square}."
        headline += " You had the right rule." if rule and rule == used else ""
        return ExerciseResult("wrong", "wrong square", headline, decision=decision)
    decision = decision_of(strategy, decision.board, decision.answer, square, decision.printed)
    if rule != used:
        headline = f'The square is right, but the rule is "{used}", not "{rule}".'
        return ExerciseResult("wrong", "wrong rule", headline, decision=decision)
    return ExerciseResult("right", None, "Correct!", score=1.0, decision=decision)


def _read_square(square: object) -> int | None:
    is_digit = isinstance(square, str) and square.strip() in list("012345678")
    return int(str(square)) if is_digit else whole_number(square)


def _read_rule(rule: object, ladder: tuple[str, ...]) -> str | None:
    """The rule's name as the ladder has it, from the rule itself or its name in any case."""
    text = own_name(rule) if callable(rule) else rule if isinstance(rule, str) else ""
    name = " ".join(re.findall(r"[^\W_]+", text[:200].lower())).removeprefix("rules ")
    known = {each.lower(): each for each in ladder}
    return known.get(name) or known.get(_ALSO_CALLED.get(name, ""))
