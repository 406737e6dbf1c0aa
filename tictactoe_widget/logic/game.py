"""The history of one game."""

import operator
from collections.abc import Iterable
from typing import Any, SupportsIndex

from .board import Board, IllegalMove

Move = tuple[Board, int]  # A square, with the board on which it was played.


class Game:
    """One game: where it started and the moves since."""

    def __init__(self, start: object = None) -> None:
        self.start = Board(start)
        self.history: list[Move] = []

    @property
    def board(self) -> Board:
        """The position now."""
        if not self.history:
            return self.start
        board, square = self.history[-1]
        return board.after(square)

    @property
    def moves(self) -> list[int]:
        """The squares played, in order."""
        return [square for _, square in self.history]

    def play(self, square: SupportsIndex) -> None:
        """Take a square for the side to move. An illegal move changes nothing."""
        self.board.after(square)  # This raises IllegalMove if the square cannot be played.
        self.history.append((self.board, operator.index(square)))

    def undo(self) -> None:
        """Take back the last move."""
        if not self.history:
            raise IllegalMove("There is no move to undo: the game is at its start.")
        self.history.pop()

    def __repr__(self) -> str:
        return f"<Game with moves {self.moves}, now {self.board!r}>"

    def _repr_html_(self) -> str:
        return self.board._repr_html_()

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the start, the moves, and anything that a user has added."""
        added = {k: v for k, v in vars(self).items() if k not in ("start", "history")}
        return {"start": self.start, "moves": self.moves, **added}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        if "_history" in saved:  # Version 0.1.0 saved its private fields.
            saved["start"] = saved.pop("_start")
            saved["moves"] = [square for _, square in saved.pop("_history")]
        Game.__init__(self, saved.pop("start"))
        for square in saved.pop("moves"):
            Game.play(self, square)
        vars(self).update(saved)


def game_of(start: object, squares: Iterable[SupportsIndex]) -> Game:
    """The game in which these squares are played in turn."""
    game = Game(start)
    for square in squares:
        game.play(square)
    return game
