"""The history of one game."""

from collections.abc import Iterable
from typing import SupportsIndex

from .board import Board, as_board
from .errors import IllegalMove

Move = tuple[Board, int]  # A square, with the board on which it was played.


class Game:
    """One game: where it started and the moves since."""

    def __init__(self, start: object = None) -> None:
        self._start = as_board(start)
        self._history: list[Move] = []

    @property
    def board(self) -> Board:
        """The position now."""
        if not self._history:
            return self._start
        board, square = self._history[-1]
        return board.after(square)

    @property
    def moves(self) -> list[int]:
        """The squares played, in order."""
        return [square for _, square in self._history]

    def play(self, square: SupportsIndex) -> None:
        """Take a square for the side to move. An illegal move changes nothing."""
        self._history.append((self.board, self.board._legal(square)))

    def undo(self) -> None:
        """Take back the last move."""
        if not self._history:
            raise IllegalMove("There is no move to undo: the game is at its start.")
        self._history.pop()

    def __repr__(self) -> str:
        return f"<Game with moves {self.moves}, now {self.board!r}>"

    def _repr_html_(self) -> str:
        return self.board._repr_html_()


def game_of(start: object, squares: Iterable[SupportsIndex]) -> Game:
    """The game in which these squares are played in turn."""
    game = Game(start)
    for square in squares:
        game.play(square)
    return game
