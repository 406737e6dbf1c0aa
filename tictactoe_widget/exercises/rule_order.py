"""Lesson 3: how the computer thinks."""

from .attempt import Attempt
from .marking import check_rule, exercise


@exercise
def side(attempt: Attempt) -> str:
    """Check a rule that offers the free side squares."""
    return check_rule(attempt, lambda b: [s for s in b.free if s % 2], "a free side", every=True)
