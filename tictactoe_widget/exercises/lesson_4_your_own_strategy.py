"""Lesson 4: the rules of a strategy that never loses."""

from .. import causes, rules
from ..checker.proof import prove
from ..strategy.answers import Strategy
from ..strategy.priorities import priorities
from .attempt import Attempt
from .common import check_rule, first_mistake
from .course import SOLVERS
from .harness import exercise


@exercise(right_answer=rules.win, giveaways={"rules.win", "Board.winning_squares", *SOLVERS})
def win(attempt: Attempt) -> str:
    """Check a rule that offers the squares that win at once."""
    return check_rule(attempt, rules.win, "a square that completes a line of {me}")


@exercise(right_answer=rules.block, giveaways={"rules.block", "Board.winning_squares", *SOLVERS})
def block(attempt: Attempt) -> str:
    """Check a rule that offers the squares where the opponent would win."""
    return check_rule(attempt, rules.block, "a square that completes a line of {them}")


@exercise(right_answer=rules.fork, giveaways={"rules.fork", "Board.fork_squares", *SOLVERS})
def fork(attempt: Attempt) -> str:
    """Check a rule that offers the squares that make two threats, where none is there yet."""
    what = "a square after which {me} has two winning squares"
    return check_rule(attempt, rules.fork, what, lambda b: not rules.win(b) and not rules.block(b))


def _in_classic(block_fork: Strategy) -> Strategy:
    before, after = (rules.win, rules.block, rules.fork), (rules.centre, rules.corner)
    return priorities(*before, block_fork, *after, rules.any_square)


@exercise(
    right_answer=rules.block_fork,
    as_strategy=_in_classic,
    giveaways={"rules.block_fork", *SOLVERS},
    players=("my_player", "unbeatable"),  # Copies of format 1 have the second name.
)
def block_fork(attempt: Attempt) -> str:
    """Check a rule that, after win, block and fork, makes `classic` unbeatable."""
    strategy = _in_classic(attempt.function)
    if mistake := first_mistake(prove(strategy, attempt.name, attempt.context)):
        board, advice = mistake.board, str(mistake)
        if not attempt.squares(board):
            advice = f"Your rule offered nothing, so a later rule chose. {advice}"
        elif not board.fork_squares(board.opponent):
            advice = f"{board.opponent} has no fork square here, so leave it to the later rules."
            raise attempt.wrong(causes.WRONG_SQUARE, board, "[]", advice)
        raise attempt.wrong(causes.LOSES, board, f"any of {mistake.better}", advice)
    return "With this rule the strategy never loses, in either seat. That is a proof."
