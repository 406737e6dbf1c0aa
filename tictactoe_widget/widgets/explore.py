"""The game tree, to click through."""

from functools import partial

from ..drawing.boards import board_html
from ..drawing.html import Html, faint, join, tag
from ..drawing.words import count, label
from ..logic.board import Board, refusal
from ..logic.effects import ending, with_best_play
from ..logic.game import Game
from ..logic.solver import legal_squares, solve
from ..logic.tree import count_games
from .controls import set_class
from .lined_grid import LinedGrid
from .view import View


def explore(board: object = None, *, numbering: int = 0) -> "TreeView":
    """Every move from a board, with its value and its number of games. Click to go deeper."""
    return TreeView(Board(board), numbering)


class TreeView(View):
    """One position of the tree in `.grid`, and a card for each move from it."""

    purpose = "click through the game tree"

    def __init__(self, start: Board, numbering: int) -> None:
        super().__init__(numbering)
        self._path, make = Game(start), self.controls
        self._grid = LinedGrid(self, self._deeper)
        self.grid = self._grid.box
        self._fold = make.switch("Fold moves that are the same, turned or flipped")
        self._cards = []
        for square in range(9):
            words = f"Play {self.square_names[square]}"
            play = make.button(words, partial(self._deeper, square), once="card")
            self._cards.append(make.box("ttt-card", make.html(""), play))
        buttons = make.button("Start", self._to_start), make.button("Back", self._back)
        body = make.box("ttt-body", self._grid.above(*buttons), make.box("ttt-cards", *self._cards))
        self.children = self.head, make.box("ttt-row", self._fold), self.status, body
        self.act()

    def _deeper(self, square: int) -> None:
        self.note = refusal(self._path.board, square)
        if not self.note:
            self._path.play(square)
            if hasattr(self.grid, "focus"):  # The card that had the focus is about to go.
                self.grid.children[square].focus()

    def _back(self) -> None:
        if self._path.moves:
            self._path.undo()
        else:
            self.note = "This is the top of the tree."

    def _to_start(self) -> None:
        self._path = Game(self._path.start)

    def draw(self) -> None:
        board, moves = self._path.board, self._path.moves
        self._grid.show(board, self._path.history, results=solve(board).results)
        groups: dict[object, list[int]] = {}
        for square in legal_squares(board):
            key = board.after(square).canonical if self._fold.value else square
            groups.setdefault(key, []).append(square)
        alike = {group[0]: group[1:] for group in groups.values()}
        for square, card in enumerate(self._cards):
            set_class(card, "ttt-hidden", square not in alike)
            if square in alike:
                card.children[0].value = self.numbered(self._card(board, square, alike[square]))
        route = " → ".join(map(label, moves))
        route = f"Moves so far: {route}." if moves else "Choose a move to go deeper."
        if board.is_over:
            self.say("The game is over.", f"{ending(board)} {route}" if moves else ending(board))
        else:
            games = count(count_games(board), "game")
            headline = f"{board.turn} to move. With best play, {with_best_play(board)}."
            self.say(headline, f"With any play, good or bad, {games} can follow. {route}")

    def _card(self, board: Board, square: int, alike: list[int]) -> Html:
        after = board.after(square)
        line = after.winning_line or ()
        games = count(count_games(after), "game")
        parts = [
            faint("With best play"),
            tag("b", with_best_play(after)),
            faint("With any play"),
            games,
        ]
        if alike:
            parts[-1] += " each"
            parts.append(f"same as {', '.join(map(label, alike))}")
        picture = board_html(after, last=square, line=line, numbers=False, size=24)
        return join(picture, *(tag("div", each) for each in parts))

    def preview(self) -> Board:
        return self._path.start
