"""Test each helper on its own, and see what the true fact does in its place.

Say that `winner` gives up at a line of three free squares. Asked about every position, it says who
has won on most. It is blamed if the program then fails less with a `winner` that is right. A helper
whose answers are far from any fact may be for something else, so that must mend the whole program.

A helper is *put right* while a stand-in gives its true fact. It is *doubted* if it is near to a
fact but wrong on some boards. A *glance* is a test on a few positions, to save the test on all.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from types import CodeType, FunctionType
from typing import Any

from ...guard.counting import TooManyCalls
from ...guard.switch import code_diverted
from ...logic.board import Board
from ...logic.lines import LINES
from ...logic.tree import positions
from ...tracing.functions import name_each_other
from ..probes import spread
from .bench import Bench, lines_run
from .facts import (
    GAME_OVER,
    NO_FACT,
    SOMEBODY_HAS_WON,
    WHO_HAS_WON,
    Fact,
    HelperAnswer,
    Raised,
    facts_for,
)
from .goals import Goal
from .helper_calls import Arguments, HelperCalls, Question, calls_of

BATCH = 200  # Questions for one call of the guard.
STEPS_A_QUESTION = 120  # For our own work.
MOST_STEPS = 2000  # For one answer.
GLANCE = 19  # One position in so many.
MOST_FACTS = 3  # Of one helper, that are tried in its place.


@dataclass(frozen=True, eq=False)
class Fit:
    """How a helper's answers compare with one fact."""

    calls: HelperCalls
    fact: Fact
    answers: list[HelperAnswer]
    wrong: list[HelperAnswer]
    merit: float  # 1 if it is always right, and 0 if it does no better than one fixed answer.
    is_near: bool
    is_exactly: str = ""  # Another fact, if it gives that one on every board.

    @classmethod
    def of(cls, calls: HelperCalls, fact: Fact, answers: list[HelperAnswer]) -> "Fit":
        """It must be right on telling boards, such as won ones, and not by false alarms."""
        wrong = [each for each in answers if not fact.is_right(each)]
        telling, missed = (sum(fact.is_telling(a.question) for a in s) for s in (answers, wrong))
        found = 1 - missed / telling if telling else 0
        if telling == len(answers):
            # A move that is made on the very board that it was given is near to right, too.
            spoiled = [a._replace(marks_after=a.question.marks) for a in wrong]
            found += sum(map(fact.is_right, spoiled)) / len(answers)
            return cls(calls, fact, answers, wrong, 2 * found - 1, found > 0.5)
        false_alarms = (len(wrong) - missed) / (len(answers) - telling)
        merit = found - false_alarms
        is_near = merit > (0.3 if false_alarms else 0.05) and len(wrong) - missed <= 3 * telling
        return cls(calls, fact, answers, wrong, merit, is_near)

    @property
    def helper(self) -> Any:  # mypy would take a FunctionType here for a method.
        return self.calls.helper


class HelperTests:
    """After `run`, `faulty` are confirmed, and `left` is how many failures they leave."""

    def __init__(self, bench: Bench, goal: Goal) -> None:
        self._bench, self._goal = bench, goal
        self.faulty: list[Fit] = []
        self.unconfirmed: list[Fit] = []  # Very nearly right, but to mend them removes no failure.
        self.exact: list[FunctionType] = []  # Each gives some fact on every board.
        self.right: list[FunctionType] = []  # Those of them whose values leave no doubt.
        self.left = 0

    def run(self, samples: dict[CodeType, list[Arguments]]) -> None:
        """`samples` are calls that were seen, of the functions that may be helpers."""
        self._bench.reset()
        helpers = self._helpers(samples)
        glances = {calls: self._fits(calls, positions()[::GLANCE]) for calls in helpers}
        near = {calls: fits[0] for calls, fits in glances.items() if fits and fits[0].is_near}
        # A helper may test only the rows, say, where another tests the other lines.
        in_parts = len({fit.fact.lines for fit in near.values()} - {(), LINES}) > 1
        doubted: list[Fit] = []
        before = self.left = self._failures([])
        for calls in near:
            if doubt := self._doubt_about(calls, doubted, in_parts):
                doubted.append(doubt)
        self._confirm(doubted, before)
        if not self.faulty and self._goal.shows_a_slip:
            self._try_far_facts([each for each in helpers if each.helper not in self.exact])
        self.unconfirmed = [
            f for f in doubted if f not in self.faulty and f.merit > 0.5 and not f.is_exactly
        ]

    def _helpers(self, samples: dict[CodeType, list[Arguments]]) -> list[HelperCalls]:
        """One that others call comes first, so that they are tested with it put right."""
        bench = self._bench
        seen = [f for f in bench.functions if samples.get(f.__code__) and self._is_helper(f)]
        seen.sort(key=lambda helper: len(bench.used_by(helper)))
        every = [calls_of(helper, samples[helper.__code__], bench.spelling) for helper in seen]
        return [calls for calls in every if calls and calls.is_understood]

    def _is_helper(self, function: FunctionType) -> bool:
        has_source = any(function in part.functions for part in self._bench.parts)
        searches = name_each_other([each.__code__ for each in self._bench.used_by(function)])
        return has_source and not searches and function is not self._bench.code

    def _doubt_about(self, calls: HelperCalls, doubted: list[Fit], in_parts: bool) -> Fit | None:
        """Test it on every position. Of the facts that it misses, give the one that helps most."""
        with self.put_right(doubted):
            fits = [fit for fit in self._fits(calls, positions(), in_parts) if fit.is_near]
        if fits and not fits[0].wrong:
            if not calls.has_other_arguments:
                if not doubted:
                    self.exact.append(calls.helper)
                if fits[0].fact.is_certain and calls.helper.__name__ != self._bench.under_test:
                    self.right.append(calls.helper)
            # It may have been meant for a fact that is close. That must remove every failure.
            fits = [fit for fit in _meant_instead(fits) if not self._failures([*doubted, fit])]
        return min(fits[:MOST_FACTS], key=lambda fit: self._failures([*doubted, fit]), default=None)

    def _confirm(self, doubted: list[Fit], before: int) -> None:
        """Keep those that must be put right for it to fail less than it did `before`."""
        left = self._failures(doubted) if doubted else before
        for fit in doubted[::-1]:
            others = [each for each in doubted if each is not fit]
            without = self._failures(others) if others else before
            # One that is far from its fact may be for something else, and help only by luck.
            if left >= without * (1 if fit.merit > 0.5 else 0.5):
                doubted, left = others, without
        if left < before:
            self.faulty, self.left = doubted, left

    def _try_far_facts(self, helpers: list[HelperCalls]) -> None:
        for calls in helpers:
            for glance in self._fits(calls, positions()[::GLANCE], in_parts=False):
                values = [each.value for each in glance.answers]
                # One that stops, as to ask for a key, has some other job.
                gives_answers = not any(isinstance(each, Raised) for each in values)
                gives_answers &= any(each is not None for each in values)
                if gives_answers and glance.wrong and self._mends_everything(glance):
                    answers = _answers_of(self._bench, calls, _questions(positions(), calls.takes))
                    self.faulty, self.left = [Fit.of(calls, glance.fact, answers)], 0
                    return

    def _mends_everything(self, fit: Fit) -> bool:
        """A fact that only switches a rule off leaves fewer lines to run."""
        bench, goal = self._bench, self._goal
        bench.reset()
        with self.put_right([fit]):
            if not goal.passes():
                return False
            bench.reset()
            ran = lines_run(goal.run_some)
        bench.reset()
        if len(ran) < len(lines_run(goal.run_some)):
            return False
        bench.reset()
        with self.put_right([fit]):
            return bool(goal.whole_check())

    def _failures(self, fits: Sequence[Fit]) -> int:
        self._bench.reset()
        with self.put_right(fits):
            return self._goal.failures()

    def _fits(
        self, calls: HelperCalls, boards: Sequence[Board], in_parts: bool = True
    ) -> list[Fit]:
        """The nearest, in order. With `in_parts`, a fact may be about only some of the lines."""
        answers = _answers_of(self._bench, calls, _questions(boards, calls.takes))
        some = spread(answers, 400)
        wanted = [r for r in facts_for(calls, answers) if in_parts or r.lines in ((), LINES)]
        rough = sorted((Fit.of(calls, each, some) for each in wanted), key=lambda fit: -fit.merit)
        nearest = ([fit for fit in rough if fit.is_near] or rough)[: 2 * MOST_FACTS]
        fits = filter(self._is_steady, (Fit.of(calls, fit.fact, answers) for fit in nearest))
        return sorted(fits, key=lambda fit: (not fit.is_near, bool(fit.wrong), -fit.merit))

    def _is_steady(self, fit: Fit) -> bool:
        """One that is wrong only by chance, as a random game is, was not meant for this fact."""
        some = spread(fit.wrong, 40)
        again = _answers_of(self._bench, fit.calls, [each.question for each in some])
        return not any(map(fit.fact.is_right, again))

    @contextmanager
    def put_right(self, fits: Sequence[Fit]) -> Iterator[None]:
        """In this block each of these helpers gives its true fact."""
        with ExitStack() as stack:
            for fit in fits:
                stack.enter_context(code_diverted(fit.helper, partial(_put_right, fit)))
            yield


class Truth(Goal):
    """The goal of a helper: to give its fact on every board."""

    def __init__(self, bench: Bench, fit: Fit) -> None:
        self._bench, self._fit = bench, fit
        some = spread(fit.wrong, 20) + fit.answers[:: len(fit.answers) // 100]
        self._questions = [answer.question for answer in some]

    def run_some(self) -> None:
        self._wrong(self._questions)

    def run_failing(self) -> None:
        self._wrong([self._fit.wrong[0].question])

    def run_passing(self) -> None:
        wrong = {answer.question for answer in self._fit.wrong}
        self._wrong([question for question in self._questions if question not in wrong])

    def flaws(self) -> int | None:
        if wrong := self._wrong(self._questions[:3]) or self._wrong(self._questions):
            self._questions.insert(0, self._questions.pop(self._questions.index(wrong[0])))
        return None if wrong else 0

    def whole_check(self) -> str:
        wrong = self._wrong([answer.question for answer in self._fit.answers])
        self._questions[:0] = wrong[:3]
        return "" if wrong else f"`{self._fit.helper.__name__}` right about every board"

    def _wrong(self, questions: list[Question]) -> list[Question]:
        answers = _answers_of(self._bench, self._fit.calls, questions)
        return [each.question for each in answers if not self._fit.fact.is_right(each)]


def _answers_of(bench: Bench, calls: HelperCalls, questions: list[Question]) -> list[HelperAnswer]:
    def answer(question: Question) -> HelperAnswer:
        arguments = calls.arguments_for(question)
        given = calls.place.get(arguments)
        bench.steps.allow(MOST_STEPS)
        try:
            value = calls.helper(*arguments.values())
            return HelperAnswer(question, value, calls.marks_in(given))
        except (Exception, TooManyCalls) as error:
            return HelperAnswer(question, Raised(type(error).__name__), question.marks)

    def answer_all(batch: list[Question]) -> list[HelperAnswer]:
        return list(map(answer, batch))

    answers: list[HelperAnswer] = []
    for at in range(0, len(questions), BATCH):
        batch = questions[at : at + BATCH]
        bench.pay(STEPS_A_QUESTION * len(batch))
        given = bench.call(partial(answer_all, batch))
        answers += given or [HelperAnswer(each, Raised("an error"), each.marks) for each in batch]
    return answers


def _questions(boards: Sequence[Board], takes: set[str]) -> list[Question]:
    if "square" in takes:  # One move on each board is enough.
        open_boards = enumerate(board for board in boards if not board.is_over)
        return [
            Question(tuple(b), b.turn if "mark" in takes else None, b.free[at % len(b.free)])
            for at, b in open_boards
        ]
    marks = "XO" if takes else [None]
    return [Question(tuple(board), mark) for board in boards for mark in marks]


def _meant_instead(fits: list[Fit]) -> list[Fit]:
    """A test for the end that forgets draws is a test for a win. So is a score of 1 for both."""
    exact = fits[0].fact
    if not exact.lines or exact.subject == WHO_HAS_WON:
        return []
    meant = {WHO_HAS_WON, GAME_OVER} if exact.subject == SOMEBODY_HAS_WON else {WHO_HAS_WON}
    return [
        replace(f, is_exactly=exact.subject) for f in fits if f.wrong and f.fact.subject in meant
    ]


def _put_right(fit: Fit, own: Callable[..., Any], /, *given: Any, **named: Any) -> Any:
    """Stands in for the helper, which is `own`."""
    arguments = fit.calls.arguments_in(given, named)
    question, value = fit.calls.question_in(arguments), None
    if question.square is None:  # A move would be made on its board.
        try:
            value = own(*arguments.values())
        except Exception:
            if fit.fact.truth(question, None) is NO_FACT:
                raise
    right = fit.fact.truth(question, value)
    if right is NO_FACT:
        return value if question.square is None else own(*arguments.values())
    return value if fit.fact.is_right(HelperAnswer(question, value, question.marks)) else right
