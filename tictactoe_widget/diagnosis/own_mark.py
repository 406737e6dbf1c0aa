"""Notice a strategy that has one mark written into it, where it should use `board.turn`."""

from .. import causes
from ..checker.finding import Finding
from ..logic.board import Board
from ..logic.lines import OTHER
from ..strategy.answers import Strategy
from .probes import ProbeRunner, some_probes
from .symptoms import answer_text


def knows_only_one_mark(strategy: Strategy, runner: ProbeRunner) -> Finding | None:
    """Whether it can play one mark, and not the other until the marks are swapped."""
    able = [mark for mark in "XO" if runner.skills(strategy, mark).share_met == 1]
    if len(able) != 1:
        return None
    mark = OTHER[able[0]]
    if runner.skills(lambda board: strategy(_swapped(board)), mark).share_met < 1:
        return None
    for probe in some_probes(mark):
        squares = runner.ask(strategy, probe.board)
        if not probe.is_met_by(squares):
            when_swapped = runner.ask(strategy, _swapped(probe.board))
            return Finding(
                causes.OWN_MARK,
                f"It finds every win and block that was tried as {able[0]}, but not as {mark}. On "
                f"`{probe.board!r}` it gives {answer_text(squares)}, and with X and O swapped it "
                f"rightly gives {answer_text(when_swapped)}. Treat both "
                "alike: `board.turn` is its own mark, and `board.opponent` is the other.",
                probe.board,
            )
    return None


def _swapped(board: Board) -> Board:
    return Board([mark and OTHER[mark] for mark in board], turn=board.opponent)
