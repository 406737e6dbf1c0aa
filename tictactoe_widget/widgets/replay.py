"""Step through a game: a loss from a report, a game that was played, or two strategies live."""

from .. import strategies
from ..checker.report import Report, headline_of
from ..drawing.html import Html, banner, paragraph, prose
from ..drawing.words import brief, label
from ..logic.board import Board, IllegalMove
from ..logic.effects import PLACES, ending
from ..logic.game import Game, game_of
from ..logic.lines import OTHER
from ..logic.mistakes import Mistake, deciding_move, harm_of
from ..programs.report import Computer, ProgramReport, keys_text
from ..strategy.answers import Strategy
from ..strategy.explain import DecisionMaker, unfinished
from ..strategy.live import LiveStrategy, out_of_date
from ..strategy.match import Recording
from ..strategy.seen_replies import SeenReplies
from . import log_entries
from .after_cell import after_each_cell
from .auto_play import AutoPlay
from .controls import set_class
from .log import LoggedView
from .play import GameView
from .settings import strategy_from
from .view import Numbering, OwnNumbers, square_names


def replay(
    source: Report | ProgramReport | Game | list[int],
    /,
    *,
    start: object = None,
    numbering: int = 0,
) -> "ReplayView":
    """Step through a report's losses, a game, or a list of squares played from `start`.

    A report on a program that has its own numbers for the squares is replayed in those.
    """
    square_names(numbering)  # A wrong one is refused, even if it would not be used.
    if start is not None and isinstance(source, Report | ProgramReport | Game):
        raise TypeError("A report or a game knows its own start. Leave out `start`.")
    if isinstance(source, Report):
        nothing = Recording(
            Game(source.start), f"There is no loss to replay. {headline_of(source)}"
        )
        maker = DecisionMaker(time_limit=source.time_limit)
        numbers = OwnNumbers(source.own_numbers) or numbering
        return ReplayView(_losses_in(source) or [nothing], numbers, maker, source.strategy)
    if isinstance(source, ProgramReport):
        numbers = OwnNumbers(source.own_numbers) or numbering
        return ReplayView(_games_against(source), numbers, DecisionMaker())
    if isinstance(source, Game):
        recordings = [Recording(game_of(source.start, source.moves))]
    elif isinstance(source, list | tuple) or getattr(source, "ndim", 0) == 1:
        if len(source) > 9:
            raise IllegalMove(f"A game has at most 9 moves, but this has {len(source):,}.")
        recordings = [Recording(game_of(start, source))]
    else:
        raise TypeError(
            f"{brief(source)} cannot be replayed. Give a report, as in `replay(check(mine))`, "
            "a game, as in `replay(board.game)`, or a list of squares."
        )
    return ReplayView(recordings, numbering, DecisionMaker())


def watch(
    a: Strategy | str,
    b: Strategy | str,
    *,
    start: object = None,
    numbering: int = 0,
    seed: int | None = None,
    time_limit: float | None = None,
) -> "ReplayView":
    """Watch two strategies play, by step or on a timer. `a` moves first."""
    first, second = strategy_from(a, "The first strategy"), strategy_from(b, "The second strategy")
    board = unfinished(start)
    sides = {board.turn: first, board.opponent: second}
    recording = Recording(Game(board), strategies=sides)
    return ReplayView([recording], numbering, DecisionMaker(seed, time_limit))


def _losses_in(report: Report) -> list[Recording]:
    """The report's losses, with the decisions that the strategy made when it was checked."""
    live, recordings = report.strategy, []
    for loss in report.lost_games:
        game = game_of(report.start, loss.squares)
        mistake = deciding_move(game)
        cause = mistake.cause if mistake else "lost from the start"
        title = f"As {loss.mark}, {cause}: {' '.join(map(label, game.moves))}"
        decisions = {(each.board, each.square): each for each in loss.decisions}
        recordings.append(Recording(game, title, {loss.mark: live} if live else {}, decisions))
    return recordings


def _games_against(report: ProgramReport) -> list[Recording]:
    """Each win against the program's computer. With none, its computer can still be played."""
    if not report.computers:
        words = f"There is no loss to replay. The check played no computer in {report.name}."
        return [Recording(Game(), words)]
    beaten = [each for each in report.computers if each.can_be_beaten]
    return [_game_against(each, report.name) for each in beaten or report.computers[:1]]


def _game_against(computer: Computer, name: str) -> Recording:
    sides = {computer.mark: LiveStrategy(SeenReplies(name, computer.replies), name)}
    title = f"There is no loss to replay. No game was won against the computer in {name}."
    caption = f"You are {OTHER[computer.mark]}, and the computer in {name} is {computer.mark}."
    if computer.can_be_beaten:
        title = f"Type {', '.join(key or 'Enter' for key in computer.keys)}"
        caption += f" In the win that was found, you type {keys_text(computer.keys)}."
    return Recording(game_of(computer.start, computer.loss), title, sides, caption=caption)


class ReplayView(LoggedView):
    """A game to step through, with `.grid`, `.move_log` and `.reasoning`."""

    purpose = "step through the game"

    def __init__(
        self,
        recordings: list[Recording],
        numbering: Numbering,
        maker: DecisionMaker,
        checked: LiveStrategy | None = None,
    ) -> None:
        super().__init__(numbering, self._refuse, "Why each move was made")
        self._recording, self._maker, make = recordings[0], maker, self.controls
        self._shown = 0  # How many moves are on the board.
        self._auto = AutoPlay(self, self._tick)
        body = self.body(
            make.button("Start", lambda: self._go_to(0)),
            make.button("Back", lambda: self._go_to(self._shown - 1), "ttt-ArrowLeft"),
            make.button("Next", lambda: self._go_to(self._shown + 1), "ttt-urgent ttt-ArrowRight"),
            make.button("End", lambda: self._go_to(9)),
            keys="left and right arrows",
        )
        self._swap = make.button("Play from here", self._take_over, once="swap")
        extras = [self._auto.box]
        if self._can_play_on:
            extras.append(make.button("New game", self._new_game))
        if len(recordings) > 1:
            options = [(self.numbered(each.title), each) for each in recordings]
            self._choice = make.menu("Loss", options, self._choose)
            extras.insert(0, self._choice)
        self._takeover = make.box("ttt-inner")
        self._checked, self._warning = checked, make.html("ttt-report")
        self._caption = make.html("ttt-report")
        self._replay_parts = *extras, self._warning, self.status, body
        top = make.box("ttt-row", self._swap, *extras)
        self.children = (
            self.head,
            top,
            self._warning,
            self._caption,
            self.status,
            body,
            self._takeover,
        )
        self.act()
        after_each_cell(self._warn_of_edits)

    def _warn_of_edits(self) -> None:
        words = out_of_date(self._checked)
        old = paragraph(prose(f"{words} What this replay shows is about the old code."))
        self._warning.value = banner("plain", old) if words else ""

    @property
    def _board(self) -> Board:
        game = self._recording.game
        return game.history[self._shown][0] if self._shown < len(game.moves) else game.board

    @property
    def _can_play_on(self) -> bool:
        """Whether two strategies are playing, and have not finished."""
        return len(self._recording.strategies) == 2 and not self._recording.game.board.is_over

    @property
    def _has_more(self) -> bool:
        return self._shown < len(self._recording.game.moves) or self._can_play_on

    def _go_to(self, shown: int) -> None:
        self._auto.stop()
        self._show_moves(shown)

    def _show_moves(self, shown: int) -> None:
        recording = self._recording
        while shown > len(recording.game.moves) and self._can_play_on:
            if self._shown < len(recording.game.moves):  # It may be slow, so show the moves so far.
                self._shown = len(recording.game.moves)
                self.draw()
            self.say_busy(f"{self._name(self._board.turn)} is thinking...")
            recording.play_strategy_move(self._maker)
            if recording.error:
                break
        self._shown = max(0, min(shown, len(recording.game.moves)))

    def _choose(self) -> None:
        self._recording = self._choice.value
        self._go_to(0)

    def _new_game(self) -> None:
        old = self._recording
        self._recording = Recording(Game(old.game.start), strategies=old.strategies)
        self._go_to(0)

    def _refuse(self, square: int) -> None:
        self.note = "This is a replay. To make your own moves, press Play from here."

    def _tick(self) -> None:
        """One step of Auto-play. Turned on at the end of a game, it starts again."""
        goes_on = False
        try:
            self._show_moves(self._shown + 1 if self._has_more else 1)
            goes_on = self._has_more and not self._is_stuck()
        finally:  # An interrupt stops it too.
            if not goes_on:
                self._auto.stop()

    def _is_stuck(self) -> bool:
        return bool(self._recording.error) and self._shown == len(self._recording.game.moves)

    def _take_over(self) -> None:
        """Swap the replay for a board to play on, or swap back."""
        self._auto.stop()
        board, games = self._board, self._takeover.children
        if games:
            self._takeover.children = ()
            games[0].close()
        elif board.is_over:
            self.note = "This game is over. Press Back, then Play from here."
        else:
            self._takeover.children = (self._game_from_here(),)
        playing = bool(self._takeover.children)
        self._swap.description = "Back to the replay" if playing else "Play from here"
        for part in self._replay_parts:
            set_class(part, "ttt-hidden", playing)

    def _game_from_here(self) -> GameView:
        """The person takes the side that is to move, unless that is a program's computer."""
        board, whole, sides = self._board, self._recording.game, self._recording.strategies
        first, opponent = "you", sides.get(board.opponent)
        if board.turn in sides and isinstance(sides[board.turn].held, SeenReplies):
            first, opponent = "computer", sides[board.turn]
        so_far = game_of(whole.start, whole.moves[: self._shown])
        decisions = self._recording.decisions
        made = {move: decisions[move] for move in so_far.history if move in decisions}
        mistake = deciding_move(whole)
        mistake = mistake if mistake in [Mistake(*move) for move in so_far.history] else None
        before = Recording(so_far, decisions=made, mistake=mistake) if so_far.moves else None
        live = opponent.branch() if opponent else LiveStrategy(strategies.perfect)
        game = GameView(live, first, board, self.numbering, self._maker, before)
        if not opponent:
            game.note = f"`perfect` plays {board.opponent}. Click a square."
            game.draw()
        return game

    def draw(self) -> None:
        recording, board = self._recording, self._board
        history, mistake = recording.game.history[: self._shown], deciding_move(recording.game)
        moves: list[Html] = []
        reasons: list[Html] = []
        news: list[Html] = []
        mistake_square = None
        for number, move in enumerate(history, 1):
            remark = why = ""
            if Mistake(*move) == mistake:
                mistake_square, remark = move[1], "The mistake."
                why = banner("bad", paragraph("This move lost the game. ", harm_of(Mistake(*move))))
            moves.append(log_entries.move_row(number, self._name(move[0].turn), *move, remark))
            reasons.append(log_entries.move_entry(recording, number, self.numbering == 1, why))
        if board.winner:
            news.append(log_entries.loss_entry(recording.game))
        if self._is_stuck():
            news.append(log_entries.error_entry(recording, "Next", self.numbering == 1))
        self.squares.show(board, history, mistake=mistake_square)
        self.say(*self._status_words(mistake_square))
        self.moves.show(*log_entries.move_log(board, moves))
        self.reasons.show(*log_entries.reasoning_log(reasons, news, "Each move is explained here."))
        self._caption.value = prose(recording.caption)
        self._warn_of_edits()

    def _name(self, mark: str) -> str:
        live = self._recording.strategies.get(mark)
        return live.name if live else ""

    def _status_words(self, mistake_square: int | None) -> tuple[str, str]:
        recording, board = self._recording, self._board
        if self._is_stuck():
            return log_entries.could_not_move(recording, self._name(board.turn), "Next")
        if not self._shown:
            cast = [f"{live.name} is {mark}. " for mark, live in recording.strategies.items()]
            if self._has_more:
                return "The start.", "".join(cast) + "Press Next to see the first move."
            return "No moves.", recording.title
        before, square = recording.game.history[self._shown - 1]
        total = "" if len(recording.strategies) == 2 else f" of {len(recording.game.moves)}"
        detail = f"{before.turn} played {label(square)}, {PLACES[square]}."
        if square == mistake_square:
            detail += " This is the move that loses the game."
        headline = f"Move {self._shown}{total}."
        if board.is_over:
            return f"{headline} {self._result(board.winner)}", f"{detail} {ending(board)}"
        return headline, detail

    def _result(self, winner: str | None) -> str:
        if winner is None:
            return "It's a draw."
        return (
            f"{self._name(winner)} wins, as {winner}." if self._name(winner) else f"{winner} wins."
        )

    def preview(self) -> Board:
        return self._recording.game.board
