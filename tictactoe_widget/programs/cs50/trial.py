"""Ask one function of a freshly loaded file, with right ones standing in for some others."""

import random
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ...checker.budget import Budget
from ...checker.context import CheckContext
from ...checker.finding import Finding
from ...checker.progress import Progress
from ...checker.state.left_over import LeftOver
from ...diagnosis.search.debugger import debugging
from ...drawing.words import brief, series
from ...guard.errors import StrategyError
from ...guard.snapshot import Snapshot
from ...logic.board import Board
from ...strategy.adapt import adapt
from ..facts import facts_of
from ..program import UnreadableProgram
from ..runner import NO_LIMIT, Runner
from ..searches import spared_by_arguments
from ..terminal import ENDLESS, STEPS, Crash
from .specification import Rows, TestCase, flaw_in, rows_of, stand_in

SEEDS = 5  # For an answer that uses chance.
_CONSTANTS = {"X": "X", "O": "O", "EMPTY": None}
_MIDGAME = Board("X.. .O. ..X")


class Flaw(NamedTuple):
    case: TestCase | None
    words: str
    crash: Crash | None = None


class Trial:
    def __init__(self, runner: Runner, name: str, put_right: Sequence[str] = ()) -> None:
        self.runner, self.name, self.put_right = runner, name, put_right
        module, crash = runner.call(lambda: runner.load("tictactoe"))
        if module is None:
            asked = 'called `input()` or `exit()`. Put that under `if __name__ == "__main__":`.'
            why = f"stopped.\n{crash.message}" if crash else asked
            raise UnreadableProgram(f"When it was imported, it {why}")
        self._namespace = vars(module)
        given, _ = self._call("actions", TestCase(_MIDGAME), [])
        collection = list if given and isinstance(given[0], list) else set
        self._namespace.update({each: stand_in(each, collection) for each in put_right})

    def first_flaw(self, cases: Iterable[TestCase]) -> Flaw | None:
        if not callable(self._namespace.get(self.name)):
            return Flaw(None, f"The file has no function `{self.name}`.")
        if self.name == "result" and (flaw := self._flaw_at_the_start()):
            return flaw
        for case in cases:
            for seed in range(SEEDS):
                if flaw := self._flaw(case, seed):
                    return flaw
                if self.name != "minimax" or not self.runner.chance.has_drawn():
                    break
        return None

    def speed_up(self) -> None:
        """Spare its searches, unless they may use chance or keep state."""
        program = self.runner.program
        functions = {name: self._namespace.get(name) for name in program.searches}

        def without_state() -> list[str]:
            states = {name: Snapshot(function, name) for name, function in functions.items()}
            self._namespace["minimax"](rows_of(_MIDGAME))
            return [name for name in states if functions[name] and not states[name].changed()]

        names, _ = self.runner.call(without_state)
        for name in names if names and not facts_of(program).global_variables else []:
            if not any(hasattr(random, each) for each in [name, *program.calls.get(name, ())]):
                self._namespace[name] = spared_by_arguments(self._namespace[name])

    def first_wrong_call(self, board: Board, progress: Progress) -> list[Finding]:
        """Of its search, on a board where `minimax` is wrong."""
        minimax, guard = self._namespace["minimax"], self.runner.guard
        self.runner.steps.allow(NO_LIMIT)
        try:
            strategy = adapt(minimax, rows_of(Board()))
        except (StrategyError, TypeError, ValueError):
            return []
        state, left_over = Snapshot(strategy, ""), LeftOver({}, [], {}, [])
        context = CheckContext(strategy, guard, progress, Budget(guard), state, [], left_over, {})
        with debugging(strategy, context) as debugger:
            debugger.debug_move(board)
        return [debugger.finding] if debugger.finding and debugger.finding.cause else []

    def _flaw_at_the_start(self) -> Flaw | None:
        """`initial_state` has no item of its own. Its board is the first to be moved on."""
        given, crash = self.runner.call(lambda: [self._namespace["initial_state"]()])
        if "initial_state" not in self._namespace:
            return Flaw(None, "The file has no function `initial_state`, to give the first board.")
        if not given:
            return Flaw(None, "`initial_state()` gave no board to make the first move on.", crash)
        start, empty = given[0], rows_of(Board())
        if not isinstance(start, list) or repr(start) != repr(empty):
            words = f"`initial_state()` gave `{brief(start)}` to make the first move on."
            return Flaw(None, f"{words} It should give `{empty}`.")
        if start[0] is not start[1]:
            return None
        # A deep copy keeps three rows that are one list so.
        column, _ = self.runner.call(
            lambda: [row[0] for row in self._namespace["result"](start, (0, 0))]
        )
        words = (
            "`result(initial_state(), (0, 0))` marked a whole column. The three rows that "
            "`initial_state` gives are one list. Make each row separately."
        )
        return Flaw(None, words) if column == ["X"] * 3 else None

    def constants(self) -> dict[str, str]:
        return {name: brief(self._namespace.get(name, value)) for name, value in _CONSTANTS.items()}

    def changed_constants(self) -> str:
        """Words on any of the three that is not as the assignment gives it."""
        changed = [
            f"`{name}` is `{own}` and not `{_CONSTANTS[name]!r}`"
            for name, own in self.constants().items()
            if own != repr(_CONSTANTS[name])
        ]
        if not changed:
            return ""
        return (
            f"In this file {series(changed, 'and')}. The course's own checks give it boards of "
            "`'X'`, `'O'` and `None`, and so does this one. Put those lines back as they were."
        )

    def _flaw(self, case: TestCase, seed: int) -> Flaw | None:
        name, rows = self.name, rows_of(case.board)
        given, crash = self._call(name, case, rows, seed)
        call = f"`{name}(board, {case.action})`" if case.action else f"`{name}(board)`"
        if crash and crash.kind == "NotImplementedError" and not case.is_illegal:
            return Flaw(None, f"{call} raises NotImplementedError: it has not been written yet.")
        if crash and not (case.is_illegal and crash.kind not in (ENDLESS, STEPS)):
            return Flaw(case, f"{call} gave no answer.", crash)
        if not crash and not given:
            return Flaw(case, f"{call} called `input()` or `exit()`. It should return an answer.")
        if given and case.is_illegal:
            return Flaw(case, f"{call} {flaw_in(name, case, given[0])}")
        if rows != rows_of(case.board):
            words = "changed the board that it was given. It should work on a deep copy."
            return Flaw(case, f"{call} {words}")
        words = flaw_in(name, case, given[0]) if given else ""
        return Flaw(case, f"{call} {words}") if words else None

    def _call(
        self, name: str, case: TestCase, rows: Rows, seed: int = 0
    ) -> tuple[tuple[Any] | None, Crash | None]:
        """`rows` is filled with the board. The answer comes in a tuple, as it may be None."""

        def call() -> tuple[Any]:
            rows[:] = rows_of(case.board)  # A call may be made twice, and must start afresh.
            actions = [] if case.action is None else [case.action]
            return (self._namespace[name](rows, *actions),)

        return self.runner.call(call, (seed,), explains=not case.is_illegal)
