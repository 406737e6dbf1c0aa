"""Set the search debugger to work on the boards where a proof saw a strategy fail."""

from ...checker.finding import Finding
from ...checker.proof import Proof
from ...logic.game import game_of
from ...tracing.functions import may_recurse
from .debugger import debugging

# After a taken square or a 9, the squares in its other answers may be misread too.
_MISREAD = "taken", "nine"


def first_wrong_call(proof: Proof) -> tuple[Finding | None, bool]:
    """The finding, if the strategy searches, and whether it was seen to read its board rightly."""
    strategy, context, errors = proof.strategy, proof.context, proof.errors
    boards = [mistake.board for mistake in proof.mistakes] + list(errors)
    if not boards or not may_recurse(strategy):
        return None, False
    games = [
        [board for board, _ in game_of(proof.start, squares).history if board.turn == seat.mark]
        for seat in proof.seat_checks
        for squares in seat.some_losses()
    ]
    with debugging(strategy, context) as debugger:
        debugger.uses_chance = proof.uses_chance
        debugger.may_be_misread = any(error.kind in _MISREAD for error in errors.values())
        debugger.debug_mistakes(boards, games)
    is_in_doubt = debugger.may_be_misread or debugger.may_not_fit
    return debugger.finding, bool(debugger.finding) and not is_in_doubt
