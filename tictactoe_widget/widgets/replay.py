"""Step through a game: a loss from a report, a game that was played, or two strategies live."""

import asyncio

from .. import strategies
from ..checker.report import Report
from ..drawing import Html, banner, brief, faint, paragraph
from ..logic.board import Board
from ..logic.effects import PLACES, ending
from ..logic.errors import IllegalMove
from ..logic.game import Game, game_of
from ..logic.mistakes import Mistake, deciding_move, why_lost
from ..running.answers import Strategy, require_function
from ..running.decision import Chooser, unfinished
from ..running.live import Follower
from .entries import ending_line, error_entry, loss_entry, move_entry, move_line
from .grid import Grid
from .play import GameView
from .recording import Recording, losses_in
from .view import Log, View, read_numbering, set_class

SECONDS_A_STEP = 1.2


def replay(
    source: Report | Game | list[int], /, *, start: object = None, numbering: int = 0
) -> "ReplayView":
    """Step through a report's losses, a game, or a list of squares played from `start`."""
    if start is not None and isinstance(source, Report | Game):
        raise TypeError("A report or a game knows its own start. Leave out `start`.")
    if isinstance(source, Report):
        nothing = Recording(Game(source._start), f"There is no loss to replay. {source._verdict}")
        recordings = losses_in(source) or [nothing]
    elif isinstance(source, Game):
        recordings = [Recording(game_of(source._start, source.moves))]
    elif isinstance(source, list | tuple) or getattr(source, "ndim", 0) == 1:
        if len(source) > 9:
            raise IllegalMove(f"A game has at most 9 moves, but this has {len(source):,}.")
        recordings = [Recording(game_of(start, source))]
    else:
        raise TypeError(
            f"{brief(source)} cannot be replayed. Give a report, as in `replay(check(mine))`, "
            "a game, as in `replay(board.game)`, or a list of squares."
        )
    return ReplayView(recordings, read_numbering(numbering), Chooser())


def watch(
    a: Strategy,
    b: Strategy,
    *,
    start: object = None,
    numbering: int = 0,
    seed: int | None = None,
    time_limit: float | None = None,
) -> "ReplayView":
    """Watch two strategies play, by step or on a timer. `a` moves first."""
    require_function(a, "The first strategy")
    require_function(b, "The second strategy")
    board = unfinished(start)
    recording = Recording(
        Game(board), players={board.turn: Follower(a), board.opponent: Follower(b)}
    )
    return ReplayView([recording], read_numbering(numbering), Chooser(seed, time_limit))


class ReplayView(View):
    """A game to step through, with `.grid`, `.move_log` and `.reasoning`."""

    def __init__(self, recordings: list[Recording], numbering: int, chooser: Chooser) -> None:
        super().__init__()
        self._recording, self._numbering, self._chooser = recordings[0], numbering, chooser
        self._shown = 0  # How many moves are on the board.
        self._timer: asyncio.TimerHandle | None = None
        self._grid = Grid(self, numbering, self._refuse)
        self._moves = Log(self, "Moves, newest first", "ttt-moves")
        self._reasons = Log(self, "Why each move was made", "ttt-reasons")
        self.grid, self.move_log = self._grid.box, self._moves.output
        self.reasoning = self._reasons.output

        self._auto = self._button("Auto-play", self._toggle_timer)
        steps = [
            self._button("Start", lambda: self._go_to(0)),
            self._button("Back", lambda: self._go_to(self._shown - 1)),
            self._button("Next", lambda: self._go_to(self._shown + 1), "ttt-button ttt-urgent"),
            self._button("End", lambda: self._go_to(9)),
        ]
        self._swap = self._button("Play from here", self._take_over)
        extras = [self._auto]
        if self._recording.can_grow:
            extras.append(self._button("New game", self._new_game))
        if len(recordings) > 1:
            self._choice = self._menu("Loss", [(r.title, r) for r in recordings], self._choose)
            extras.insert(0, self._choice)
        board = self._box("ttt-board", self.grid, self._box("ttt-buttons", *steps))
        self._takeover = self._box("ttt-inner")
        body = self._box("ttt-body", board, self._reasons.box, self._moves.box)
        self._replay_parts = *extras, self._status, body
        top = self._box("ttt-row", self._swap, *extras)
        self.children = self._head, top, self._status, body, self._takeover
        self._draw()

    @property
    def _board(self) -> Board:
        game = self._recording.game
        return game._history[self._shown][0] if self._shown < len(game.moves) else game.board

    def _go_to(self, shown: int) -> None:
        self._stop_timer()
        recording = self._recording
        while shown > len(recording.game.moves) and recording.can_grow:
            recording.grow(self._chooser)
            if recording.error:
                break
        self._shown = max(0, min(shown, len(recording.game.moves)))

    def _choose(self) -> None:
        self._recording = self._choice.value
        self._go_to(0)

    def _new_game(self) -> None:
        old = self._recording
        self._recording = Recording(Game(old.game._start), players=old.players)
        self._go_to(0)

    def _refuse(self, square: int) -> None:
        self._note = "This is a replay. To make your own moves, press Play from here."

    def _toggle_timer(self) -> None:
        if self._timer:
            self._stop_timer()
            return
        if not self._has_more():
            self._shown = 0
        self._tick()

    def _has_more(self) -> bool:
        return self._shown < len(self._recording.game.moves) or self._recording.can_grow

    def _tick(self) -> None:
        self._go_to(self._shown + 1)
        if self._has_more() and not self._is_stuck():
            try:
                # `time.sleep` would freeze every widget in the notebook.
                loop = asyncio.get_running_loop()
            except RuntimeError:
                self._note = "Auto-play needs a running notebook. Press Next instead."
            else:
                self._timer = loop.call_later(SECONDS_A_STEP, self._act, self._tick)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _is_stuck(self) -> bool:
        return bool(self._recording.error) and self._shown == len(self._recording.game.moves)

    def _take_over(self) -> None:
        """Swap the replay for a board to play on, or swap back."""
        self._stop_timer()
        board, games = self._board, self._takeover.children
        if games:
            self._takeover.children = ()
            games[0].close()
        elif board.is_over:
            self._note = "This game is over. Press Back, then Play from here."
        else:
            opponent = self._recording.players.get(board.opponent) or Follower(strategies.perfect)
            game = GameView(opponent, "you", board, self._numbering, self._chooser)
            self._takeover.children = (game,)
        playing = bool(self._takeover.children)
        self._swap.description = "Back to the replay" if playing else "Play from here"
        for part in self._replay_parts:
            set_class(part, "ttt-hidden", playing)

    def _draw(self) -> None:
        recording, numbering, board = self._recording, self._numbering, self._board
        history, mistake = recording.game._history[: self._shown], deciding_move(recording.game)
        moves: list[Html] = []
        reasons: list[Html] = []
        marked = None
        for number, move in enumerate(history, 1):
            remark = why = ""
            if Mistake(*move) == mistake:
                marked, remark = move[1], "The mistake."
                why = banner("bad", paragraph(why_lost(recording.game, numbering)))
            moves.append(move_line(number, self._name(move[0].turn), *move, numbering, remark))
            reasons.append(move_entry(recording, number, numbering, why))
        if board.winner:
            reasons.append(loss_entry(recording.game, numbering))
        if self._is_stuck():
            reasons.append(error_entry(recording, "Next", numbering))
        self._grid.show(board, last=history[-1][1] if history else None, mistake=marked)
        self._say(*self._status_words(marked))
        self._moves.show(
            ending_line(board), *reversed(moves or [paragraph(faint("No moves yet."))])
        )
        self._reasons.show(*reversed(reasons or [paragraph(faint("Each move is explained here."))]))
        self._auto.description = "Pause" if self._timer else "Auto-play"

    def _name(self, mark: str) -> str:
        player = self._recording.players.get(mark)
        return player.name if player else ""

    def _status_words(self, marked: int | None) -> tuple[str, str]:
        recording, board = self._recording, self._board
        if self._is_stuck():
            return f"{self._name(board.turn)} could not move.", "Fix its code, then press Next."
        if not self._shown:
            cast = [f"{player.name} is {mark}. " for mark, player in recording.players.items()]
            if self._has_more():
                return "The start.", "".join(cast) + "Press Next to see the first move."
            return "No moves.", recording.title
        before, square = recording.game._history[self._shown - 1]
        total = "" if len(recording.players) == 2 else f" of {len(recording.game.moves)}"
        detail = f"{before.turn} played {square + self._numbering}, {PLACES[square]}."
        if square == marked:
            detail += " This is the move that loses the game."
        if board.is_over:
            detail += f" {ending(board)}"
        return f"Move {self._shown}{total}.", detail

    def _still(self) -> tuple[Board, str]:
        return self._recording.game.board, "step through the game"

    def close(self) -> None:
        self._stop_timer()
        super().close()
