"""Run a program from the top, with keys typed for it, and keep what it prints.

A run stops when the program ends, or asks for a key that is not there. Its chance is seeded, its
pauses are skipped, and its files go to a scratch folder. So the same keys give the same run.
"""

import builtins
import errno
import gc
import io
import sys
from collections import ChainMap
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from types import CodeType, ModuleType
from typing import Any, NamedTuple, TypeVar

from ..diagnosis.experiments.steps import Steps
from ..drawing.words import clip
from ..guard import advice, chance, speed
from ..guard.counting import TooManyCalls
from ..guard.errors import StrategyError
from ..guard.guard import Guard
from ..guard.locations import Location, student_frames
from ..guard.switch import Switch
from ..guard.timer import Stop
from ..logic.board import Board
from . import surroundings
from .modules import OwnModules
from .program import Program
from .scratch import Files, Scratch
from .searches import Searches
from .seeding import Seeding
from .terminal import ENDLESS, STEPS, Crash, Flood, Keys, Leave, Run, Terminal

T = TypeVar("T")

LEAST_STEPS = 20_000  # For a run, or twenty times the most that one has taken.
LEAST_STEPS_EDITED = 2000  # Many an edit runs away.
NO_LIMIT = sys.maxsize  # In a browser no count can be larger than two thousand million.
STEPS_A_RUN = 600  # For our own work.
SECONDS = 150  # For a whole check on an ordinary laptop, or ten times a longer `time_limit`.

# What the boundary answers. These may come from a library in C, which no hook can see.
_REFUSALS = errno.EACCES, errno.EPERM, errno.EXDEV, errno.ENOSYS, errno.EFBIG, errno.EMFILE
_REFUSALS_BY_SQLITE = "SQLITE_CANTOPEN", "SQLITE_READONLY"


class OutOfTime(Exception):
    """The whole check has taken too long. No count sees the time that a library takes."""


class Experiment(NamedTuple):
    """What a run is given in the place of the file's own code, a new module, and some builtins."""

    codes: Callable[[], list[CodeType]]
    module: ModuleType
    builtins: dict[str, Any]


def seconds_for_a_check(time_limit: float | None, slowness: float) -> float:
    return max(SECONDS * slowness * speed.UNSEEN_SLOWNESS, 10 * (time_limit or 0))


@contextmanager
def running(
    program: Program, time_limit: float | None, scratch_parent: str | None = None
) -> Iterator["Runner"]:
    with ExitStack() as stack:
        stack.enter_context(surroundings.kept(program))
        stack.enter_context(chance.seeded(0))
        runner = Runner(program, stack.enter_context(Guard(None, time_limit)))
        stack.enter_context(runner.installed(scratch_parent))
        yield runner


class Runner:
    """Get one from `running`."""

    _experiment: Experiment | None

    def __init__(self, program: Program, guard: Guard) -> None:
        self.program, self.chance, self.runs = program, Seeding(program.libraries), 0
        self.refused: list[str] = []  # What it crashed in doing, if that may be our refusal.
        self.guard, self._experiment = guard, None
        self._scratch, self._switch = Scratch(program.home), Switch()
        self._files = Files(self._scratch, self._switch)
        self._modules = OwnModules(program, self._scratch, self._execute)
        self._builtins = vars(builtins) | {"exit": sys.exit, "quit": sys.exit}
        self.steps, self._most_steps = Steps(self._builtins), 0
        self._endless: dict[Location | None, Crash] = {}  # By loop.
        self._explains = True
        self._terminal = terminal = Terminal(
            self.chance.seed, lambda: self.steps.allow(0), lambda: self._searches.is_in_play
        )
        self._searches: Searches = Searches(
            terminal.keys_taken, lambda: (terminal.size(), self.chance.state())
        )
        self._builtins.update(__import__=self._import, __search__=self._searches)
        self._builtins.update(input=terminal.input, open=_open)
        # Any run may hold a search from the empty board, for which the guard allows longer.
        has_searches = any(each.searches for each in program.with_modules())
        self._board = Board() if has_searches else Board().after(4)
        self._deadline = speed.work_time() + seconds_for_a_check(guard.time_limit, speed.slowness())

    @contextmanager
    def installed(self, scratch_parent: str | None) -> Iterator[None]:
        stand_ins = [
            *self._files.stand_ins(),
            *self.chance.stand_ins(),
            *surroundings.stand_ins(self._terminal.input, self.chance.random_bytes),
        ]
        with (
            self._scratch.made(scratch_parent),
            closing(self._files),
            self._switch.installed(stand_ins),
            self._modules.installed(),
        ):
            try:
                yield
            finally:
                gc.collect()

    @property
    def steps_taken(self) -> int:
        return self.steps.taken + STEPS_A_RUN * self.runs

    def run(self, keys: Keys) -> Run:
        """Run it as `python game.py` would."""
        _, crash = self.call(self._from_the_top, keys)
        return self._terminal.record(crash)

    def _from_the_top(self) -> None:
        self._searches.new_run()
        self.load("__main__")

    def load(self, name: str) -> ModuleType:
        """Inside a call: undo all that it has done, and run the file as a module of this name."""
        with self._switch.set_to(False):
            self._files.reset()
        self._modules.reset()
        surroundings.reset()
        module, real = ModuleType(name), sys.modules.get(name)
        if self._experiment:
            fresh, module = vars(module), self._experiment.module
            vars(module).clear()
            vars(module).update(fresh)
        module.__package__ = self.program.package or None
        sys.modules[name] = module  # Dataclasses and pickle look there.
        try:
            self._execute(self.program, module)
        finally:
            sys.modules.pop(name) if real is None else sys.modules.update({name: real})
        return module

    def _execute(self, program: Program, module: ModuleType) -> None:
        self._terminal.pauses_at |= program.pauses
        file = str(self._scratch.copy_of(program.path))
        vars(module).update(__builtins__=self._builtins, __file__=file)
        experiment = self._experiment if program is self.program else None
        with self._switch.set_to(True):
            for code in experiment.codes() if experiment else [program.code]:
                exec(code, vars(module))

    def call(
        self, function: Callable[[], T], keys: Keys = (0,), explains: bool = True
    ) -> tuple[T | None, Crash | None]:
        """Call into the program. The result is None if it crashed, exited or waits for a key.

        Unless it `explains`, a crash gets no words, which take time to write.
        """
        if speed.work_time() > self._deadline:
            raise OutOfTime
        is_edited = self._experiment is not None
        before, self._explains = self.steps.taken, explains and not is_edited
        least = LEAST_STEPS_EDITED if is_edited else LEAST_STEPS
        result, crash = self._call(function, keys, min(max(least, 20 * self._most_steps), NO_LIMIT))
        if crash and crash.kind == STEPS and not is_edited:
            # It may only be long. The clock settles that, but once is enough for each loop.
            if (loop := crash.location) in self._endless:
                return None, self._endless[loop]
            before = self.steps.taken
            result, crash = self._call(function, keys, NO_LIMIT)
            if crash and crash.kind == ENDLESS:
                self._endless[loop] = crash
        if not crash:
            self._most_steps = max(self._most_steps, self.steps.taken - before)
        return result, crash

    @contextmanager
    def experimenting(self, experiment: Experiment) -> Iterator[None]:
        self._experiment, builtins_before = experiment, self._builtins.copy()
        self._as_written = self._most_steps, self._searches.results
        self._builtins.update(experiment.builtins)
        try:
            yield
        finally:
            self._experiment = None
            self._most_steps, self._searches.results = self._as_written
            self._builtins.update({name: builtins_before.get(name) for name in experiment.builtins})

    def forget_trials(self) -> None:
        """An edit's searches give what the original's gave, which is quick, until it is checked."""
        self._most_steps, results = self._as_written
        self._searches.results = ChainMap({}, results)

    def forget_searches(self) -> None:
        self._searches.results = {}

    def _call(
        self, function: Callable[[], T], keys: Keys, steps: int
    ) -> tuple[T | None, Crash | None]:
        terminal, streams = self._terminal, (sys.stdin, sys.stdout, sys.stderr)
        self.runs += 1
        self.steps.allow(steps)
        terminal.begin(keys)
        try:
            sys.stdin, sys.stdout, sys.stderr = terminal.stdin, terminal.stdout, terminal.stdout
            return self.guard.run(self._board, self._caught, function)
        except StrategyError as error:
            return None, Crash(error.message, error.location, ENDLESS)
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams
            terminal.end()

    def _caught(self, function: Callable[[], T]) -> tuple[T | None, Crash | None]:
        try:
            with self._switch.set_to(True):
                return function(), None
        except (Stop, MemoryError):  # The guard has the words for these.
            raise
        except (Exception, SystemExit, Leave, TooManyCalls) as error:
            if self._terminal.prompt is not None:
                return None, None
            if isinstance(error, SystemExit) and not self._terminal.left:
                print(error.code) if isinstance(error.code, str) else None
                return None, None
            return None, self._crash(self._terminal.left or error)

    def _crash(self, error: BaseException) -> Crash:
        if isinstance(error, TooManyCalls):
            loop = advice.timed_out(error, 0).location if self._explains else None
            return Crash("", loop, STEPS)
        if isinstance(error, Flood):
            stopped = advice.flooded(error)
            return Crash(stopped.message, stopped.location, ENDLESS)
        if not self._experiment and _may_be_a_refusal(error):
            self.refused.append(f'do something that failed with "{clip(str(error), 200)}"')
        if not self._explains:
            return Crash("", None, type(error).__name__)
        location = next((each for _, each in student_frames(error)[::-1]), None)
        words = advice.crashed(error, is_in_a_cell=False).message
        return Crash(words, location, type(error).__name__)

    def _import(self, name: str, *args: Any, **options: Any) -> ModuleType:
        """A library is loaded only once, so it must get no stand-in."""
        with self._switch.set_to(False):
            return builtins.__import__(name, *args, **options)


def _open(*args: Any, **options: Any) -> Any:
    """Whichever `open` stands in when it is called."""
    return io.open(*args, **options)  # noqa: SIM115, UP020


def _may_be_a_refusal(error: BaseException) -> bool:
    by_sqlite = str(getattr(error, "sqlite_errorname", "")).startswith(_REFUSALS_BY_SQLITE)
    return by_sqlite or (isinstance(error, OSError) and error.errno in _REFUSALS)
