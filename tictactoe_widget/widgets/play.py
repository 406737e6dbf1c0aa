"""The game widget."""

from collections.abc import Callable

from .. import strategies
from ..checker import report_view
from ..checker.check import check_in_widget
from ..drawing import brief
from ..logic.board import Board, refusal
from ..logic.game import Game
from ..logic.mistakes import deciding_move
from ..running.answers import Strategy, require_function
from ..running.decision import Chooser, unfinished
from ..running.errors import StrategyError
from ..running.live import Follower
from . import commentary
from .grid import Grid
from .match import Match, hint
from .view import Log, View, read_numbering, set_class

_BUILT_IN = [getattr(strategies, name) for name in strategies.__all__]
_FIRST = {"You": "you", "The computer": "computer", "At random": "random"}


def play(
    opponent: Strategy | str = strategies.classic,
    *,
    first: str = "you",
    start: object = None,
    numbering: int = 0,
    seed: int | None = None,
    time_limit: float | None = None,
) -> "GameView":
    """A board to play on, against a strategy or, with "human", a second person.

    `first` is who moves next from the board `start`: "you", "computer" or "random".
    Run the cell that defines your strategy again, and the board uses the new code.
    """
    if not isinstance(opponent, str) or opponent != "human":
        require_function(opponent, 'The opponent, unless it is "human",')
    if first not in _FIRST.values():
        raise ValueError(f'first is "you", "computer" or "random", not {brief(first)}.')
    follower = None if isinstance(opponent, str) else Follower(opponent)
    chooser = Chooser(seed, time_limit)
    return GameView(follower, first, unfinished(start), read_numbering(numbering), chooser)


class GameView(View):
    """A game, with `.grid`, `.move_log`, `.reasoning` and `.game`."""

    def __init__(
        self, opponent: Follower | None, first: str, start: Board, numbering: int, chooser: Chooser
    ) -> None:
        super().__init__()
        self._start, self._numbering, self._match = start, numbering, Match(chooser)
        self._hinted: int | None = None
        self._grid = Grid(self, numbering, self._take)
        self._moves = Log(self, "Moves, newest first", "ttt-moves")
        self._reasons = Log(self, "Reasoning", "ttt-reasons")
        self.grid, self.move_log = self._grid.box, self._moves.output
        self.reasoning = self._reasons.output

        options = _opponents(opponent)
        self._opponent = self._menu("Opponent", options, self._new_game, value=opponent or False)
        self._first = self._menu("Who starts", list(_FIRST.items()), self._new_game, value=first)
        marks = ["X", "O"] if len(start.free) == 9 else [start.turn]
        self._mark = self._menu("Player 1 is", marks, self._new_game, value=start.turn)
        self._results = self._switch("Show win, draw or loss")
        self._hint_button = self._button("Hint", self._hint_or_retry)
        self._score, self._copy = self._html("ttt-score"), self._html("ttt-copy")
        self._report = self._html("ttt-report")

        settings = self._opponent, self._first, self._mark, self._results
        new, undo = self._button("New game", self._new_game), self._button("Undo", self._undo)
        check = self._button("Check", self._check)
        buttons = self._box("ttt-buttons", new, undo, self._hint_button, check)
        board = self._box("ttt-board", self.grid, buttons)
        self.children = (
            self._head,
            self._box("ttt-row", *settings),
            self._status,
            self._box("ttt-body", board, self._reasons.box, self._moves.box),
            self._box("ttt-row", self._score, self._copy),
            self._report,
        )
        self._act(self._new_game)

    @property
    def game(self) -> Game:
        """The game on the board. New game makes another, and leaves this one as it is."""
        return self._match.game

    def _act(self, action: Callable[[], object]) -> None:
        self._hinted = None
        super()._act(action)

    def _new_game(self) -> None:
        opponent, start = self._opponent.value or None, self._start
        if opponent is None:
            start = Board(start, turn=self._mark.value)
        if opponent is not self._match.opponent:
            self._report.value = ""
        self._match.new_game(opponent, self._first.value, start)
        self._reply()

    def _take(self, square: int) -> None:
        self._note = self._why_not_your_move() or refusal(self.game.board, square, self._numbering)
        if not self._note:
            self.game.play(square)
            self._reply()

    def _why_not_your_move(self) -> str:
        if self._match.computer_to_move:
            return "It is still the computer's turn. Press Retry, or Undo."
        if self.game.board.is_over:
            return f"{refusal(self.game.board, 0)} Press New game, or Undo."
        return ""

    def _reply(self) -> None:
        opponent = self._match.opponent
        if opponent and self._match.computer_to_move:
            if not opponent.is_built_in:  # It may be slow, so show the person's move first.
                self._grid.show(self.game.board, last=self._last_square(), head_start=False)
                self._say(f"{opponent.name} is thinking...")
            self._match.recording.grow(self._match.chooser)

    def _undo(self) -> None:
        self._note = "Move taken back." if self._match.undo() else "You have no move to take back."

    def _hint_or_retry(self) -> None:
        if self._match.computer_to_move:
            self._reply()
        elif self.game.board.is_over:
            self._note = self._why_not_your_move()
        else:
            self._hinted, self._note = hint(self.game.board, self._numbering)

    def _check(self) -> None:
        opponent, limit = self._match.opponent, self._match.chooser.time_limit
        if opponent is None:
            self._note = "Check tries a strategy in every game. Choose a computer opponent first."
            return
        try:
            strategy = opponent.current()
        except StrategyError as error:
            self._note = error.message
            return
        report = check_in_widget(strategy, opponent.name, limit, self._say)
        self._report.value = report_view.as_html(report, self._numbering)
        self._note = f"{report._verdict} The report is below."

    def _last_square(self) -> int | None:
        return self.game.moves[-1] if self.game.moves else None

    def _draw(self) -> None:
        match, board = self._match, self.game.board
        mistake = deciding_move(self.game)
        self._grid.show(
            board,
            last=self._last_square(),
            hint=self._hinted,
            mistake=mistake.square if mistake else None,
            results=self._results.value and not match.computer_to_move,
        )
        self._say(*commentary.status(match, self._numbering))
        self._reasons.retitle(commentary.reasoning_title(match))
        self._reasons.show(*commentary.reasoning(match, self._numbering))
        self._moves.show(*commentary.moves(match, self._numbering))
        self._score.value = commentary.score(match)
        self._copy.value = commentary.copy_line(self.game)
        self._hint_button.description = "Retry" if match.computer_to_move else "Hint"
        set_class(self._hint_button, "ttt-urgent", match.computer_to_move)
        set_class(self._first, "ttt-hidden", match.opponent is None)
        set_class(self._mark, "ttt-hidden", match.opponent is not None)

    def _still(self) -> tuple[Board, str]:
        return self._start, "play on this board"


def _opponents(given: Follower | None) -> list[tuple[str, Follower | bool]]:
    """The opponent menu. False stands for a second person, since None means no choice."""
    followers = [Follower(strategy) for strategy in _BUILT_IN]
    options: list[tuple[str, Follower | bool]] = [
        (each.name, given if given and given.is_built_in and given.name == each.name else each)
        for each in followers
    ]
    if given and given not in [follower for _, follower in options]:
        options.insert(0, (f"{given.name} (yours)", given))
    return [*options, ("a second person", False)]
