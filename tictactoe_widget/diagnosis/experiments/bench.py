"""Where experiments run: a copy of a program, which can be edited, and a budget of steps.

function_bench.py has the bench for functions, and programs/bench.py has the one for a whole file.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from inspect import CO_GENERATOR
from types import CodeType, FrameType, FunctionType
from typing import Any, TypeVar

from ...checker.budget import CALLS, Budget
from ...checker.progress import Progress
from ...guard import speed
from ...guard.hooks import call_with_hook
from ...guard.reach import Reach
from ...tracing.functions import names_in
from ..probes import WORK, OutOfBudget
from .helper_calls import Arguments, Spelling
from .parts import CodePart
from .steps import Steps

T = TypeVar("T")
SourceLine = tuple[str, int]  # A file, and a line's number in it.

STEPS_A_CALL = 12  # So many steps cost the budget as much as one counted call.
MOST_SAMPLES = 60  # Of the calls of one function.


class Bench(ABC):
    functions: list[FunctionType]  # Of the copy.
    parts: list[CodePart]
    namespace: dict[str, Any]  # Its globals.
    spelling: Spelling
    share_for_trials = 0.3  # Of a budget.
    share_in_all = 1.6  # With the tests of helpers, and the whole checks.
    code: Any = None  # What the goal calls, unless it runs a file.
    under_test = ""  # A function of which the goal asks more than a helper's test does.
    searches = False  # Its answers come from a search.
    rules: Sequence[object] = ()  # If it is a list of priorities.

    def __init__(self, steps: Steps, budget: Budget, progress: Progress) -> None:
        self.steps, self.progress, self._budget = steps, progress, budget
        self.allowance = budget.allow(self.share_in_all, WORK, share_of_time=3)
        self._steps_paid, self._seconds_paid = self.steps_taken, speed.work_time()
        self._steps_in_trials = 0
        self._is_outside_trials = False

    @abstractmethod
    def reset(self) -> None:
        """Undo all that running the copy has done."""

    @abstractmethod
    def call(self, function: Callable[[], T]) -> T | None:
        """The result of a function that calls the copy's helpers, or None if it was stopped."""

    def is_weak_on_purpose(self, parts: Collection[CodePart]) -> bool:
        return False

    def used_by(self, function: FunctionType) -> list[FunctionType]:
        """The function, and those that it names or holds, and so on. A method is known by name."""
        used = [each for _, each in Reach(function, "").functions]
        for each in used:  # The list grows.
            names = names_in(each.__code__)
            used += [f for f in self.functions if f.__name__ in names and f not in used]
        return used

    @property
    def steps_taken(self) -> int:
        return self.steps.taken

    @property
    def trials_spent(self) -> float:
        """From 0 to 1, of their share."""
        return self._steps_in_trials / (self.share_for_trials * CALLS * STEPS_A_CALL)

    def pay(self, more_steps: int = 0) -> None:
        """Charge the budget with the steps taken, and with so many more for work of our own."""
        steps, now = self.steps_taken - self._steps_paid + more_steps, speed.work_time()
        self._steps_in_trials += 0 if self._is_outside_trials else steps
        self._budget.calls += steps // STEPS_A_CALL
        self._budget.seconds += now - self._seconds_paid
        self._steps_paid, self._seconds_paid = self.steps_taken, now
        if self.allowance.is_spent():
            raise OutOfBudget

    @contextmanager
    def outside_trials(self) -> Iterator[None]:
        """What is done in this block leaves the trials their share."""
        was_outside, self._is_outside_trials = self._is_outside_trials, True
        before = self.steps_taken
        try:
            yield
        finally:
            self._is_outside_trials = was_outside
            if not was_outside:  # Its last steps are not paid for yet.
                self._steps_in_trials -= self.steps_taken - max(before, self._steps_paid)


def calls_seen(
    run: Callable[[], object], skipped: Collection[CodeType]
) -> dict[CodeType, list[Arguments]]:
    """The arguments of the first calls of each function, but for those inside the `skipped`."""
    seen: dict[CodeType, list[Arguments]] = {}

    def is_skipped(frame: FrameType | None) -> bool:
        while skipped and frame and frame.f_code not in skipped:
            frame = frame.f_back
        return bool(skipped and frame)

    def note(frame: FrameType, event: str, argument: object) -> None:
        is_wanted = len(seen.get(frame.f_code, ())) < MOST_SAMPLES
        if is_wanted and "__step__" in frame.f_builtins and not is_skipped(frame):
            calls = seen.setdefault(frame.f_code, [])
            # Reading a generator that has been closed crashes Python 3.13.0.
            if not frame.f_code.co_flags & CO_GENERATOR:
                calls.append(dict(frame.f_locals))

    call_with_hook("trace", note, run)
    return seen


def lines_run(run: Callable[[], object]) -> dict[SourceLine, None]:
    """Those of the copy, in the order in which each was last begun."""
    ran: dict[SourceLine, None] = {}

    def note_line(frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            ran.pop(line := (frame.f_code.co_filename, frame.f_lineno), None)
            ran[line] = None
        return note_line

    def note_call(frame: FrameType, event: str, argument: object) -> Any:
        return note_line if "__step__" in frame.f_builtins else None

    call_with_hook("trace", note_call, run)
    return ran
