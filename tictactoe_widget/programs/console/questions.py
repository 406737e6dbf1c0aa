"""Answer a program's questions, without reading them.

A name is typed first. It notes what the program compares it with, and those texts are the answers
that the program expects. If it compares the name with nothing and refuses it, numbers are tried.

>>> name = Name("Ann", compared := set())
>>> name.strip().lower() in ("y", "yes"), sorted(compared)
(False, ['y', 'yes'])
"""

import heapq
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, Self

from ..runner import Runner
from ..terminal import Keys, Run, typed

NAMES = "Ann", "Ben", "Cal", "Dee", "Eve", "Fay", "Guy", "Hal", "Ida"  # None has an X or an O.
LATE_NAME = "Kim"
MOST_QUESTIONS = len(NAMES)
NO_CHOICE = "17"  # A number that no menu offers.

_USUAL = "X", "O", "y", "n", "x", "o", "Y", "N", "yes", "no", ""
_PAIRS = [("y", "n"), ("Y", "N"), ("yes", "no"), ("YES", "NO"), ("X", "O"), ("x", "o"), ("1", "2")]
_OPPOSITES = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}


class Name(str):
    """A text that adds to `compared` each text that it is compared with."""

    compared: set[str]

    def __new__(cls, text: str, compared: set[str]) -> Self:
        name = super().__new__(cls, text)
        name.compared = compared
        return name

    def _note(self, *others: object) -> None:
        self.compared.update(each for each in others if type(each) is str and 0 < len(each) < 20)

    def __eq__(self, other: object) -> bool:
        self._note(other)
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)

    def startswith(self, start: Any, *places: Any) -> bool:
        self._note(*start if isinstance(start, tuple) else [start])
        return super().startswith(start, *places)


def _still_a_name(method: str) -> Callable[..., Name]:
    return lambda name, *args: Name(getattr(str, method)(name, *args), name.compared)


_METHODS = "lower upper casefold capitalize title strip lstrip rstrip __getitem__"
for _method in _METHODS.split():
    setattr(Name, _method, _still_a_name(_method))


class Questions:
    """Ways through a program's questions, as lists of answers.

    Each answer that it may not expect is a *doubt*, and ways with fewer doubts are tried first.
    """

    def __init__(self, runner: Runner, start: Keys, most: int) -> None:
        self._runner, self._start, self._most = runner, start, most
        self._waiting: list[tuple[int, int, int, Keys]] = []
        self._seen: set[tuple[str, ...]] = set()
        self._doubted: set[tuple[str, ...]] = set()
        self._order = count()
        self.doubts = 0  # About the answers of the run that was last given.
        self._add(start, 0)

    def runs(self) -> Iterator[Run]:
        """Call `answer` on each that is waiting at a question."""
        for _ in range(self._most):
            if not self._waiting:
                return
            self.doubts, _, _, keys = heapq.heappop(self._waiting)
            run = self._runner.run(keys)
            is_doubtful = self._add_expected(keys) and not _are_taken_as_names(run)
            if is_doubtful and _plain(keys) not in self._doubted:
                self._doubted.add(_plain(keys))
                self._queue(keys, self.doubts + 1)
            else:
                yield run

    def answer(self, question: Run) -> None:
        """Add the ways that go on from here: a name, and then what it expects or takes."""
        keys, doubts = question.keys, self.doubts
        if len(keys) - len(self._start) >= MOST_QUESTIONS or question.prompt is None:
            return
        name = Name(next(each for each in [*NAMES, LATE_NAME] if each not in map(str, keys)), set())
        named, unoffered = (self._runner.run((*keys, each)) for each in (name, NO_CHOICE))
        is_taken = _moves_on(question, named)
        self._add((*keys, name), doubts + 2 * (not is_taken))
        if self._add_expected((*keys, name)):
            return
        marks = [each for each in typed(keys[len(self._start) :]) if each.upper() in ("X", "O")]
        for each in ("1", "2", "3", "0", *_USUAL, *self._runner.program.short_texts[:20]):
            run = self._runner.run((*keys, each))
            is_offered = each in ("1", "2") or run.screens[-1] != unoffered.screens[-1]
            if not _moves_on(question, run) or (is_taken and each not in ("X", "O", "y")):
                continue
            if each not in marks:
                is_other_mark = _OPPOSITES.get(each) in marks
                self._add(run.keys, doubts + ((is_taken or not is_offered) and not is_other_mark))

    def _add_expected(self, keys: Keys) -> bool:
        """Add the answers that a name among these has been compared with. True if there are any."""
        has_any = False
        for at, name in enumerate(keys):
            if isinstance(name, Name) and at >= len(self._start):
                expected = sorted(each for each in name.compared if each[0].isalnum())
                expected = [each for each in expected if each.capitalize() not in NAMES]
                if len({each[0].lower() for each in expected}) == 1:  # It may have an `else`.
                    expected += [_OPPOSITES[each] for each in expected if each in _OPPOSITES]
                for each in expected:
                    self._add((*keys[:at], each), self.doubts)
                    has_any = True
        return has_any

    def _add(self, keys: Keys, doubts: int) -> None:
        if _plain(keys) not in self._seen:
            self._seen.add(_plain(keys))
            self._queue(keys, doubts)

    def _queue(self, keys: Keys, doubts: int) -> None:
        heapq.heappush(self._waiting, (doubts, len(keys), next(self._order), keys))


def _are_taken_as_names(run: Run) -> bool:
    """A game that knows its computer by name compares each name with that one, and prints it."""
    for name in (key for key in run.keys if isinstance(key, Name)):
        others = {each.lower() for each in name.compared if each.capitalize() not in NAMES}
        is_printed = run.transcript().lower().count(name.lower()) > 1  # Once as it is typed.
        if others and (len(others) > 1 or others & _OPPOSITES.keys() or not is_printed):
            return False
    return True


def _plain(keys: Keys) -> tuple[str, ...]:
    return tuple(map(str, keys))


def last_line(run: Run, screen: int = -1) -> str:
    return run.screen(screen).rstrip().rpartition("\n")[2]


def _moves_on(question: Run, answered: Run) -> bool:
    is_the_same = answered.prompt == question.prompt and last_line(answered) == last_line(question)
    return answered.prompt is not None and not is_the_same
