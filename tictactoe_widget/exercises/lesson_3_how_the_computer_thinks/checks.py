"""The check for the lesson's own rule."""

from ..attempt import Attempt
from ..harness import exercise
from ..rule_check import check_rule

LESSON = "3-how-the-computer-thinks"


@exercise(LESSON)
def side(attempt: Attempt) -> str:
    """Check a rule that offers the free side squares."""
    return check_rule(attempt, lambda b: [s for s in b.free if s % 2], "a free side", every=True)
