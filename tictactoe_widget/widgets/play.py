"""The game widget."""

from collections.abc import Callable
from typing import SupportsIndex

from .. import strategies
from ..drawing.html import banner, paragraph, prose
from ..drawing.words import brief
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.game import Game, Move
from ..logic.mistakes import deciding_move
from ..logic.solver import solve
from ..strategy.answers import Strategy
from ..strategy.decision import Decision
from ..strategy.explain import DecisionMaker, unfinished
from ..strategy.live import LiveStrategy, out_of_date
from ..strategy.match import Match, Recording
from ..strategy.names import is_built_in
from ..strategy.seen_replies import SeenReplies
from ..strategy.source import check_code
from . import play_text
from .after_cell import after_each_cell
from .controls import set_class
from .log import LoggedView
from .settings import FIRST, SECOND_PERSON, Opponent, Settings, strategy_from
from .view import Numbering

_SEE_BELOW = "The report is below."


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
    is_person = isinstance(opponent, str) and opponent.strip().lower() in ("human", SECOND_PERSON)
    live = None if is_person else strategy_from(opponent, "The opponent", "human")
    if first not in FIRST:
        raise ValueError(f'first is "you", "computer" or "random", not {brief(first)}.')
    maker = DecisionMaker(seed, time_limit)
    return GameView(live, first, unfinished(start), numbering, maker)


class GameView(LoggedView):
    """A match on screen, with `.grid`, `.move_log`, `.reasoning` and `.game`."""

    purpose = "play on this board"

    def __init__(
        self,
        opponent: Opponent,
        first: str,
        start: Board,
        numbering: Numbering,
        maker: DecisionMaker,
        before: Recording | None = None,
    ) -> None:
        super().__init__(numbering, self._take, "Reasoning")
        self._start, self._match, make = start, Match(maker, before), self.controls
        self._hinted: int | None = None
        self._checked: LiveStrategy | None = None  # As it was when its report was made.
        self._checked_opponent = opponent
        self.after_draw: Callable[[], None] = lambda: None  # For a view that this one is inside.
        self._settings = Settings(make, opponent, first, self._change_settings)
        self._results = make.switch("Show win, draw or loss")
        self._hint_button = make.button("Hint", self._hint_or_retry)
        self._score, self._copy = make.html("ttt-score"), make.html("ttt-copy")
        self._report = make.html("ttt-report")
        self._trace_button = make.button("", self._toggle_trace, once="trace")
        self._trace = make.box("ttt-inner")
        self._traced: Decision | None = None

        new, undo = make.button("New game", self._new_game), make.button("Undo", self._undo)
        top = make.box("ttt-row", *self._settings.menus, self._results, self._trace_button)
        body = self.body(new, undo, self._hint_button, make.button("Check", self._check))
        foot = make.box("ttt-row ttt-foot", self._score, self._copy)
        self.children = self.head, top, self.status, body, foot, self._trace, self._report
        self.act(self._begin, first, start)
        after_each_cell(self.drop_old_report)

    @property
    def game(self) -> Game:
        """The game on the board. New game makes another, and leaves this one as it is."""
        return self._match.game

    def _take(self, square: int) -> None:
        if self._match.computer_to_move and not self._match.recording.tries:
            self._reply()  # Code has made the person's move.
            return
        self.note = self._match.play(square)
        if not self.note:
            self._reply()

    def _reply(self) -> None:
        if opponent := self._match.recording.strategy_to_move:
            # It may be slow, so show the person's move first.
            self.squares.show(self.game.board, self.game.history)
            self.say_busy(f"{opponent.name} is thinking...")
            self._match.reply()

    def _begin(self, first: str, start: Board) -> None:
        self._match.new_game(self._settings.opponent, first, start)
        self.game.history = _WatchedHistory(
            self.game.history, lambda: self.act(self._match.recording.forget_tries)
        )
        self._reply()

    def _new_game(self) -> None:
        first, start = self._match.maker.starter(self._settings.first), self._start
        if self._settings.opponent is None and len(start.free) == 9:
            start = self._settings.empty_board(first)
        self._begin(first, start)
        if self._match.set_aside:
            self.note = "This is a new game. Undo brings back the one that you left."

    def _change_settings(self) -> None:
        self._new_game()
        self.note = self.note or "This is a new game, with the settings that you chose."

    def _undo(self) -> None:
        if self._match.undo():
            self.note = "Move taken back."
        elif self._match.resume():
            self.note = "This is the game that you left."
        else:
            self.note = "You have no move to take back."

    def _hint_or_retry(self) -> None:
        if self._match.computer_to_move:
            self._reply()
        elif self.game.board.is_over:
            self.note = self._match.why_not_your_move()
        else:
            self._hinted, self.note = play_text.hint(self.game.board)

    def _check(self) -> None:
        # A game is played without these, so they wait for the first Check.
        from ..check_strategy import check_in_widget
        from ..checker.report import headline_of, report_part

        opponent, limit = self._match.opponent, self._match.maker.time_limit
        if opponent is None:
            self.note = "Check tries a strategy in every game. Choose a computer opponent first."
            return
        if isinstance(opponent.held, SeenReplies):
            self.note = f"These are the replies from a check of {opponent.name}. See its report."
            return
        try:
            report = check_in_widget(opponent, limit, self.say_busy)
        except StrategyError as error:
            self.note = error.message
            return
        self._checked, self._checked_opponent = report.strategy, opponent
        self._report.value = self.numbered(report_part(report, check_code(opponent)).html)
        self.note = f"{headline_of(report)} {_SEE_BELOW}"

    def _toggle_trace(self) -> None:
        from .trace import trace_again

        match, decision = self._match, self._match.recording.last_decision
        checkpoint = decision and match.recording.checkpoints.get(decision.board)
        if self._traced:
            self._close_trace()
        elif decision and checkpoint and match.opponent:
            name, limit = match.opponent.name, match.maker.time_limit
            self.say_busy(f"Tracing {name}...")
            self._trace.children = (trace_again(checkpoint, decision, name, self.numbering, limit),)
            self._traced, self.note = decision, "The trace of the computer's last move is below."
        else:
            self.note = "The computer has made no move yet, so there is nothing to trace."

    def _close_trace(self) -> None:
        views, self._trace.children, self._traced = self._trace.children, (), None
        for view in views:
            view.close()

    def drop_old_report(self) -> None:
        """Take the Check button's report away, if the code has changed since."""
        if words := out_of_date(self._checked):
            if self.note.endswith(_SEE_BELOW):
                self.note = ""
                self.say(*play_text.status(self._match))
            self._checked = None
            self._report.value = banner("plain", paragraph(prose(f"{words} Press Check again.")))

    def draw(self) -> None:
        match, board = self._match, self.game.board
        mistake = deciding_move(self.game) or match.recording.mistake
        show_results = self._results.value and not match.computer_to_move
        self.squares.show(
            board,
            self.game.history,
            hint=self._hinted,
            mistake=mistake.square if mistake else None,
            results=solve(board).results if show_results else None,
        )
        set_class(self.grid, "ttt-has-replies", match.opponent is not None)  # For clicks.js.
        self._hinted = None  # A hint lasts until the next click.
        self.say(*play_text.status(match))
        self.reasons.retitle(play_text.reasoning_title(match))
        self.reasons.show(*play_text.reasoning(match, self.numbering == 1))
        self.moves.show(*play_text.moves(match))
        self._score.value = play_text.scoreboard(match)
        self._copy.value = play_text.replay_code(self.game)
        self._hint_button.description = play_text.hint_button(match)
        can_reply = match.computer_to_move and not match.recording.lacks_reply
        set_class(self._hint_button, "ttt-urgent", can_reply)
        self._settings.show(match)
        if self._traced is not match.recording.last_decision:
            self._close_trace()
        self._trace_button.description = "Hide the trace" if self._traced else "Trace its last move"
        code = match.opponent and match.opponent.held
        is_students = code is not None and not (is_built_in(code) or isinstance(code, SeenReplies))
        set_class(self._trace_button, "ttt-hidden", not is_students)
        if match.opponent is not self._checked_opponent:
            self._checked, self._report.value = None, ""
        self.drop_old_report()
        self.after_draw()

    def preview(self) -> Board:
        return self._start


class _WatchedHistory(list[Move]):
    """A game's moves, which tell the view when code such as `view.game.play(4)` changes them."""

    def __init__(self, moves: list[Move], changed: Callable[[], None]) -> None:
        super().__init__(moves)
        self._changed = changed

    def append(self, move: Move) -> None:
        super().append(move)
        self._changed()

    def pop(self, index: SupportsIndex = -1) -> Move:
        move = super().pop(index)
        self._changed()
        return move
