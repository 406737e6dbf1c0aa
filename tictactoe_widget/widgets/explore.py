"""The game tree, to click through."""

from functools import partial

from .. import drawing
from ..drawing import Html, count, tag
from ..logic.board import Board, as_board, refusal
from ..logic.effects import ending
from ..logic.game import Game
from ..logic.solver import legal_squares, result
from ..logic.tree import count_games, shape
from .grid import Grid
from .view import View, read_numbering, set_class


def explore(board: object = None, *, numbering: int = 0) -> "TreeView":
    """Every move from a board, with its value and its number of games. Click to go deeper."""
    return TreeView(as_board(board), read_numbering(numbering))


class TreeView(View):
    """One position of the tree in `.grid`, and a card for each move from it."""

    def __init__(self, start: Board, numbering: int) -> None:
        super().__init__()
        self._path, self._numbering = Game(start), numbering
        self._grid = Grid(self, numbering, self._deeper)
        self.grid = self._grid.box
        self._fold = self._switch("Fold moves that are the same, turned or flipped")
        self._cards = [
            self._box(
                "ttt-card",
                self._html(""),
                self._button(f"Play {square + numbering}", partial(self._deeper, square)),
            )
            for square in range(9)
        ]
        buttons = self._button("Start", self._to_start), self._button("Back", self._back)
        board = self._box("ttt-board", self.grid, self._box("ttt-buttons", *buttons))
        self.children = (
            self._head,
            self._box("ttt-row", self._fold),
            self._status,
            self._box("ttt-body", board, self._box("ttt-cards", *self._cards)),
        )
        self._draw()

    def _deeper(self, square: int) -> None:
        self._note = refusal(self._path.board, square, self._numbering)
        if not self._note:
            self._path.play(square)
            if hasattr(self.grid, "focus"):  # The card that had the focus is about to go.
                self.grid.children[square].focus()

    def _back(self) -> None:
        if self._path.moves:
            self._path.undo()
        else:
            self._note = "This is the top of the tree."

    def _to_start(self) -> None:
        self._path = Game(self._path._start)

    def _draw(self) -> None:
        board, moves = self._path.board, self._path.moves
        self._grid.show(board, last=moves[-1] if moves else None, results=True)
        groups: dict[object, list[int]] = {}
        for square in legal_squares(board):
            key = shape(board.after(square)) if self._fold.value else square
            groups.setdefault(key, []).append(square)
        alike = {group[0]: group[1:] for group in groups.values()}
        for square, card in enumerate(self._cards):
            set_class(card, "ttt-hidden", square not in alike)
            if square in alike:
                card.children[0].value = self._card(board, square, alike[square])
        route = " → ".join(str(square + self._numbering) for square in moves)
        route = f"Moves so far: {route}. " if moves else ""
        if board.is_over:
            self._say("The game is over.", f"{route}{ending(board)}")
        else:
            games = count(count_games(board), "game")
            headline = f"{board.turn} to move. With best play, {_value(board)}."
            self._say(headline, f"{route}{games} can follow. Choose a move to go deeper.")

    def _card(self, board: Board, square: int, alike: list[int]) -> Html:
        after = board.after(square)
        line = after.winning_line or ()
        lines = [tag("b", _value(after)), count(count_games(after), "game")]
        if alike:
            lines.append(f"same as {', '.join(str(s + self._numbering) for s in alike)}")
        picture = drawing.board_html(list(after), last=square, line=line, numbering=None, size=24)
        return drawing.join(picture, *(tag("div", each) for each in lines))

    def _still(self) -> tuple[Board, str]:
        return self._path._start, "click through the game tree"


def _value(board: Board) -> str:
    values = {"win": f"{board.turn} wins", "draw": "a draw", "loss": f"{board.opponent} wins"}
    return values[result(board)]
