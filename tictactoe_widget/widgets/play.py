"""The game widget."""

from collections.abc import Callable

from .. import strategies
from ..checker.check import check_in_widget
from ..checker.report import Report
from ..checker.report_view import report_html, verdict
from ..drawing.html import banner, paragraph, prose
from ..drawing.words import brief
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.game import Game
from ..logic.mistakes import deciding_move
from ..logic.solver import solve
from ..strategy.answers import Strategy, require_function
from ..strategy.explain import DecisionMaker, unfinished
from ..strategy.live import LiveStrategy
from ..strategy.match import Match
from . import commentary
from .controls import set_class
from .log import LoggedView
from .verdicts import after_each_cell, out_of_date

Opponent = LiveStrategy | None  # None is a second person.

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
    live = None if isinstance(opponent, str) else LiveStrategy(opponent)
    maker = DecisionMaker(seed, time_limit)
    return GameView(live, first, unfinished(start), numbering, maker)


class GameView(LoggedView):
    """A match on screen, with `.grid`, `.move_log`, `.reasoning` and `.game`."""

    def __init__(
        self, opponent: Opponent, first: str, start: Board, numbering: int, maker: DecisionMaker
    ) -> None:
        super().__init__(numbering, self._take, "Reasoning")
        self._start, self._match, make = start, Match(maker), self.controls
        self._hinted: int | None = None
        self._checked: Report | None = None
        self.after_draw: Callable[[], None] = lambda: None  # For a view that this one is inside.
        options = _opponents(opponent)
        self._opponent = make.menu("Opponent", options, self._new_game, value=opponent or False)
        self._first = make.menu("Who starts", list(_FIRST.items()), self._new_game, value=first)
        marks = ["X", "O"] if len(start.free) == 9 else [start.turn]
        self._mark = make.menu("Player 1 is", marks, self._new_game, value=start.turn)
        self._results = make.switch("Show win, draw or loss")
        self._hint_button = make.button("Hint", self._hint_or_retry)
        self._score, self._copy = make.html("ttt-score"), make.html("ttt-copy")
        self._report = make.html("ttt-report")

        new, undo = make.button("New game", self._new_game), make.button("Undo", self._undo)
        settings = make.box("ttt-row", self._opponent, self._first, self._mark, self._results)
        body = self.body(new, undo, self._hint_button, make.button("Check", self._check))
        foot = make.box("ttt-row", self._score, self._copy)
        self.children = self.head, settings, self.status, body, foot, self._report
        self.act(self._new_game)
        after_each_cell(self.drop_old_report)

    @property
    def game(self) -> Game:
        """The game on the board. New game makes another, and leaves this one as it is."""
        return self._match.game

    def act(self, action: Callable[..., object], *arguments: object) -> None:
        self._hinted = None
        super().act(action, *arguments)

    def _take(self, square: int) -> None:
        self.note = self._match.play(square)
        if not self.note:
            self._reply()

    def _reply(self) -> None:
        if opponent := self._match.recording.strategy_to_move:
            # It may be slow, so show the person's move first.
            self.squares.show(self.game.board, last=self._last_square())
            self.say(f"{opponent.name} is thinking...")
            self._match.reply()

    def _new_game(self) -> None:
        opponent, start = self._opponent.value or None, self._start
        if opponent is None:
            start = Board(start, turn=self._mark.value)
        if opponent is not self._match.opponent:
            self._checked, self._report.value = None, ""
        self._match.new_game(opponent, self._first.value, start)
        self._reply()

    def _undo(self) -> None:
        self.note = "Move taken back." if self._match.undo() else "You have no move to take back."

    def _hint_or_retry(self) -> None:
        if self._match.computer_to_move:
            self._reply()
        elif self.game.board.is_over:
            self.note = self._match.why_not_your_move()
        else:
            self._hinted, self.note = commentary.hint(self.game.board)

    def _check(self) -> None:
        opponent, limit = self._match.opponent, self._match.maker.time_limit
        if opponent is None:
            self.note = "Check tries a strategy in every game. Choose a computer opponent first."
            return
        try:
            self._checked = report = check_in_widget(opponent, limit, self.say)
        except StrategyError as error:
            self.note = error.message
            return
        self._report.value = self.numbered(report_html(report))
        self.note = f"{verdict(report)} The report is below."

    def drop_old_report(self) -> None:
        """Take the Check button's report away, if the code has changed since."""
        if words := out_of_date(self._checked):
            assert self._checked is not None
            if self.note.startswith(verdict(self._checked)):
                self.note = ""
                self.say(*commentary.status(self._match))
            self._checked = None
            self._report.value = banner("plain", paragraph(prose(f"{words} Press Check again.")))

    def _last_square(self) -> int | None:
        return self.game.moves[-1] if self.game.moves else None

    def draw(self) -> None:
        match, board = self._match, self.game.board
        mistake = deciding_move(self.game)
        show_results = self._results.value and not match.computer_to_move
        self.squares.show(
            board,
            last=self._last_square(),
            hint=self._hinted,
            mistake=mistake.square if mistake else None,
            results=solve(board).results if show_results else None,
        )
        self.say(*commentary.status(match))
        self.reasons.retitle(commentary.reasoning_title(match))
        self.reasons.show(*commentary.reasoning(match, self.numbering == 1))
        self.moves.show(*commentary.moves(match))
        self._score.value = commentary.scoreboard(match)
        self._copy.value = commentary.copy_line(self.game)
        self._hint_button.description = "Retry" if match.computer_to_move else "Hint"
        set_class(self._hint_button, "ttt-urgent", match.computer_to_move)
        set_class(self._first, "ttt-hidden", match.opponent is None)
        set_class(self._mark, "ttt-hidden", match.opponent is not None)
        self.drop_old_report()
        self.after_draw()

    def preview(self) -> tuple[Board, str]:
        return self._start, "play on this board"


def _opponents(given: Opponent) -> list[tuple[str, LiveStrategy | bool]]:
    """The opponent menu. False stands for a second person, since None means no choice."""
    ours = [LiveStrategy(getattr(strategies, name)) for name in strategies.__all__]
    ours = [given if given and given.held is each.held else each for each in ours]
    yours = [(f"{given.name} (yours)", given)] if given and given not in ours else []
    return [*yours, *((each.name, each) for each in ours), ("a second person", False)]
