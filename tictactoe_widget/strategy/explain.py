"""Have a strategy decide on one move, under the guard."""

from contextlib import nullcontext
from dataclasses import replace

from ..guard import chance
from ..guard.guard import Guard, read_time_limit
from ..guard.snapshot import Checkpoint
from ..logic.board import Board, IllegalMove
from ..logic.effects import ending
from .answers import Strategy, require_function
from .decision import Decision, decision_of
from .live import stale_note
from .names import name_of
from .priorities import answer_of


def explain(
    strategy: Strategy, board: object, *, seed: int | None = None, time_limit: float | None = None
) -> Decision:
    """The move that a strategy makes on this board, and why.

    >>> explain(strategies.classic, Board("XX. .O. ...")).rule
    'block'
    """
    require_function(strategy, "The strategy")
    name = name_of(strategy)
    decision = DecisionMaker(seed, time_limit).decide(strategy, unfinished(board), name)
    return replace(decision, note=stale_note(strategy, name))


class DecisionMaker:
    """Makes a game's decisions, and all its other choices by chance, from one seed."""

    def __init__(self, seed: object = None, time_limit: float | None = None) -> None:
        self._random = chance.generator(seed)
        self._repeatable = seed is not None
        self.time_limit = read_time_limit(time_limit)

    def starter(self, first: str) -> str:
        """Who starts, you or the computer, drawing lots if `first` is "random"."""
        return self._random.choice(["you", "computer"]) if first == "random" else first

    def decide(
        self,
        strategy: Strategy,
        board: Board,
        name: str,
        checkpoints: dict[Board, Checkpoint] | None = None,
    ) -> Decision:
        """Call the strategy, and pick one of the squares that it offers.

        What is needed to make the same call again goes in `checkpoints`.
        """
        seed = self._random.getrandbits(32)
        seeded = chance.seeded(seed) if self._repeatable else nullcontext()
        with seeded:
            if checkpoints is not None:
                checkpoints[board] = Checkpoint(strategy, name)
            with Guard(strategy, self.time_limit) as guard:
                answer = guard.run(board, answer_of, strategy, board, name)
        square = self._random.choice(answer.squares)
        return decision_of(strategy, board, answer, square, guard.capture.printed)


def unfinished(position: object) -> Board:
    """The position as a Board that still has a move in it."""
    board = Board(position)
    if board.is_over:
        raise IllegalMove(f"That game is over. {ending(board)} Give an earlier position.")
    return board
