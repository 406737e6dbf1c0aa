"""See whether an answer takes its result from this package. That is for the teacher to judge."""

import dis
import sys
from collections.abc import Iterator
from inspect import iscode
from types import CodeType, FunctionType, ModuleType

from ... import strategies
from ...guard.reach import Reach
from ...logic.board import Board

_PACKAGE = "tictactoe_widget"
_PLAYERS = {f"strategies.{name}" for name in strategies.__all__}
_SOLVERS = {"solve", "score", "result", "quickest", "value_of", *_PLAYERS}
_RULES = {f"rules.{name}" for name in ("win", "block", "fork", "block_fork")}

# What would do each exercise's work for it. The lessons themselves offer the rest.
_GIVEAWAYS = {
    "print_board": {"Board"},
    "check_winner": {"Board.winner", "Board.winning_line", "winner_of"},
    "check_winner_3x3": {"Board.winner", "Board.winning_line", "winner_of"},
    "computer_move": {"rules.any_square", *_SOLVERS},
    "win": {"rules.win", "Board.winning_squares", *_SOLVERS},
    "block": {"rules.block", "Board.winning_squares", *_SOLVERS},
    "fork": {"rules.fork", "Board.fork_squares", *_SOLVERS},
    "block_fork": {"rules.block_fork", *_SOLVERS},
    "champion": {"ceiling", *_PLAYERS},
    "tree_search": _RULES | _SOLVERS,
    "make_game": {"play"},
    "make_grid": {"play"},
}


def borrowed(exercise: str, answer: object) -> list[str]:
    """The giveaways that the answer is, or that it or its helpers name."""
    reach = Reach(answer, "")
    steps = [step for _, each in reach.functions for step in _steps(each.__code__)]
    attributes = {
        s.argval for s in steps if s.opname in ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")
    }
    held = reach.objects() + [sys.modules.get(s.argval) for s in steps if s.opname == "IMPORT_NAME"]
    for each in held:  # The list grows as our modules are opened.
        if isinstance(each, ModuleType) and each.__name__.startswith(_PACKAGE):
            found = [vars(each)[name] for name in attributes & vars(each).keys()]
            held += [new for new in found if not any(new is old for old in held)]
    used = set(map(_our_name, held))
    # Lesson 2's board is a list, so there `.winner` is ours only if a Board has been made.
    used |= {f"Board.{n}" for n in attributes if "Board" in used or "check_winner" not in exercise}
    found = sorted(used & _GIVEAWAYS.get(exercise, _SOLVERS))
    return [name for name in found if name in _PLAYERS] or found  # A player holds our rules.


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in filter(iscode, code.co_consts):
        yield from _steps(inner)


def _our_name(held: object) -> str:
    for name in strategies.__all__:
        if held is getattr(strategies, name):
            return f"strategies.{name}"
    if type(held) is FunctionType and str(held.__module__).startswith(_PACKAGE):
        return "rules." * held.__module__.endswith(".rules") + held.__name__
    return "Board" if held is Board else ""
