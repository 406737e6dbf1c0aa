"""Find out whether what was left in a student's memos would play differently from their code."""

from collections.abc import Sequence
from typing import Any

from ...drawing.words import series
from ...guard.errors import StrategyError
from ...logic.board import Board
from ...logic.tree import Squares
from ...strategy.priorities import answer_of
from ..budget import Meter
from ..context import CheckContext
from ..player import Player


def left_over_remarks(context: CheckContext, players: Sequence[Player]) -> list[str]:
    """A remark on the smallest board where it would, if there is one. The players are checked."""
    is_stopped = any(error.ran_out_of for player in players for error in player.errors.values())
    for player in players if context.left_over and not is_stopped else []:
        if difference := _difference(context, player):
            return [context.left_over.remark(difference)]
    return []


def _difference(context: CheckContext, player: Player) -> str:
    boards = sorted(player.first_answers, key=lambda board: len(board.free))

    def answers(context: CheckContext) -> list[Squares]:
        allowance = context.budget.allow(1 / 8, "the look at what its memo held")
        meter, found = Meter(context.budget), []
        strategy = _same_in(context.code, player)
        for at in allowance.steps(len(boards), context.progress, f"{player.name} with its memo"):
            try:
                found.append(meter.run(boards[at], answer_of, strategy, boards[at], "", False)[0])
            except StrategyError as error:
                if error.ran_out_of:
                    break
                found.append(())
        return found

    def as_left() -> list[Squares]:
        with context.with_left_over() as stale:
            return answers(stale)

    def afresh() -> list[Squares]:
        context.start_again()
        return answers(context)

    stale = as_left()
    if stale == [player.first_answers[board] for board in boards[: len(stale)]]:
        return ""
    fresh = afresh()
    # Chance that takes no seed could make the two differ, but it would not repeat.
    if player.varies and (stale != as_left() or fresh != afresh()):
        return ""
    for board, old, new in zip(boards, stale, fresh, strict=False):
        if old != new:
            return _words(player.name, board, old, new)
    return ""


def _same_in(code: Any, player: Player) -> Any:
    """The player's strategy, in a context that has other caches."""
    checked = player.context.code
    return code[checked.index(player.strategy)] if type(checked) is tuple else code


def _words(name: str, board: Board, old: Squares, new: Squares) -> str:
    plays = f"plays {series(old)}" if old else "gives no move"
    code_plays = f"plays {series(new)}" if new else "gives no move"
    return f"{name} {plays} on `{board!r}`, where the code alone {code_plays}"
