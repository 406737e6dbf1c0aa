"""A whole program's computer as an opponent, though the program itself is not running."""

from collections.abc import Mapping

from ..drawing.words import series
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.effects import PLACES
from ..logic.tree import Squares

NOT_SEEN = "no reply seen"  # A kind of StrategyError, which is no bug in anyone's code.


class SeenReplies:
    """A strategy that plays the first reply that a check saw on each board, and never guesses."""

    def __init__(self, program: str, replies: Mapping[Board, Squares]) -> None:
        self._program, self._replies = program, replies

    def __call__(self, board: Board) -> tuple[int, str]:
        if board not in self._replies:
            words = f"The check did not see what {self._program} plays as {board.turn} here."
            raise StrategyError(words, kind=NOT_SEEN)
        square, *others = self._replies[board]
        words = f"The check saw {self._program} make this move."
        if others:
            places = series((f"the {PLACES[each]}" for each in others), "and")
            words += f" In other games it played {places} here, so it may differ when you run it."
        return square, words
