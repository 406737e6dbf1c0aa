"""Look for a small edit that reaches a goal, and choose the likeliest of those that do.

An edit to an innocent line may pass as well, as one that switches pruning off does. So an edit
that stops lines from running does not count. Of the others, the first to get the whole check is
the one that plays best, and that leaves least of the student's code with nothing to do.

A *site* is one change in one place, and an *edit* is one site or several (twins.py). Edits are
tried in *stages*, the likeliest first. Each that passes a goal's quick trial gets a *rank*.
"""

import ast
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from math import inf
from typing import NamedTuple

from .bench import Bench, SourceLine, lines_run
from .goals import Goal
from .parts import CodePart
from .repairs import COMMONEST, KINDS, Ingredients, Repairs
from .twins import Edit, Site, twin_edits

STEPS_A_CHARACTER = 12  # For compiling an edit.
MORE_WORK = 1.15  # Times the least, before it counts against an edit.
UNKNOWN = inf
EARLY = 2  # Of the stages. They have only the likeliest edits.
MOST_COMPARED = 30  # Edits that pass their trial equally well.

Linenos = dict[CodePart, set[int]]


class Mend(NamedTuple):
    edit: Edit  # Its likeliest site comes first.
    sources: dict[CodePart, str]  # Of the parts that it changes.
    outcome: str  # What the whole check showed.


class _Unused(NamedTuple):
    """What some runs made of the student's code."""

    never_run: int  # Statements.
    unused: int  # Names that are never read, and lines that an edit has dropped.
    steps: int


class _Rank(NamedTuple):
    """Of an edit that passed its trial. Less is likelier, in the order of these fields."""

    goal: int  # The place of the best one that it reached.
    flaws: int
    idle: float  # How many more lines never run, and names are never read, than without it.
    work: int  # Its steps. One that switches pruning off takes more.
    size: int  # Its sites.
    is_in_another_function: bool  # Than the suspects are.
    kind: int  # The place in KINDS of its least likely change.
    order: int  # Of passing.


class Mender:
    """Edits these `lines`. `suspects` are lines that other evidence points to, by function."""

    def __init__(
        self, bench: Bench, lines: Linenos, suspects: Collection[tuple[str, int]] = ()
    ) -> None:
        self._bench, self._suspects = bench, suspects
        ingredients = Ingredients.of([part.source for part in bench.parts], bench.namespace)
        self._hopeless: set[Edit] = set()  # They do new harm, which no twin would undo.
        self._use_unedited: dict[Goal, _Unused] = {}
        self._repairs = {part: Repairs(part.source, ingredients) for part in lines if lines[part]}
        self._sites = [
            site
            for part, repairs in self._repairs.items()
            for change in repairs.all()
            if (site := Site(part, change, repairs.text(change.start, change.end))).lineno
            in lines[part]
        ]

    def mend(self, goals: Sequence[Goal]) -> Mend | None:
        """The first of the goals is the best to reach."""
        passed: dict[Edit, _Rank] = {}
        tried: set[Edit] = set()
        for done, edits in enumerate(self._stages(goals[-1])):
            for edit in edits:
                if edit in tried or _needs_less(edit, passed):
                    continue
                if self._bench.trials_spent >= 1:
                    break
                self._bench.progress.step("small changes", self._bench.trials_spent, 1)
                tried.add(edit)
                if rank := self._trial(edit, goals, len(passed)):
                    passed[edit] = rank
            if mend := self._best(passed, goals, partial(self._is_ideal, goals, done < EARLY)):
                return mend
        return self._best(passed, goals, lambda rank: True)

    # The order of the edits.

    def _stages(self, goal: Goal) -> Iterator[Iterable[Edit]]:
        """A long program has more edits than the budget allows, so the likeliest come first."""
        if not goal.shows_a_slip:
            yield _alone(site for site in self._sites if site.change.kind in COMMONEST)
            return
        failing, only_failing = lines_of_the_failure(self._bench, goal)
        telling = only_failing | self._tests_above(only_failing)
        sites = sorted(self._sites, key=lambda s: (not self._is_suspect(s), s.line not in failing))
        first, second, third = ([s for s in sites if s.change.kind in kinds] for kinds in KINDS)
        yield _alone(site for site in first + second if site.line in telling)
        yield chain(_alone(first), self._twins(first))
        yield _alone(second)
        yield chain(_alone(third), self._twins(first), self._twins(second + third))

    def _tests_above(self, lines: Collection[SourceLine]) -> set[SourceLine]:
        """The lines of each `if` or `while` that let a run into one of these."""
        return {
            (part.file, lineno)
            for part in self._repairs
            for node in ast.walk(part.tree)
            if isinstance(node, ast.If | ast.While)
            if any((part.file, each.lineno) in lines for each in node.body[:1] + node.orelse[:1])
            for lineno in range(node.lineno, (node.test.end_lineno or 0) + 1)
        }

    def _twins(self, sites: list[Site]) -> Iterator[Edit]:
        """Nothing is worked out until the sites have been tried alone."""
        for edit in twin_edits([site for site in sites if (site,) not in self._hopeless]):
            if not self._reorders_rules(edit):
                yield edit

    def _is_suspect(self, site: Site) -> bool:
        return (site.function, site.lineno) in self._suspects

    def _reorders_rules(self, edit: Edit) -> bool:
        """Mirrored edits can turn two right rules into each other, where the order is the fault."""
        rules = self._bench.rules
        edited = {site.part for site in edit if any(f in rules for f in site.part.functions)}
        return len(edited) > 1 and len({site.change.text for site in edit}) > 1

    # Trying one.

    def _sources(self, edit: Edit) -> dict[CodePart, str]:
        return {
            part: self._repairs[part].with_changes(s.change for s in edit if s.part is part)
            for part in dict.fromkeys(site.part for site in edit)
        }

    @contextmanager
    def applied(self, edit: Edit) -> Iterator[bool]:
        """The copy starts afresh with this edit. The block is told whether that compiled."""
        sources = self._sources(edit)
        self._bench.pay(sum(STEPS_A_CHARACTER * len(each.strip()) for each in sources.values()))
        self._bench.reset()
        try:
            yield all(part.install(source) for part, source in sources.items())
        finally:
            for part in sources:
                part.remove_edit()

    def _trial(
        self, edit: Edit, goals: Sequence[Goal], order: int, first_goal: int = 0
    ) -> _Rank | None:
        with self.applied(edit) as compiles:
            for at, goal in list(enumerate(goals))[first_goal:]:
                if compiles and (flaws := goal.flaws()) is not None:
                    suspected = {name for name, _ in self._suspects}
                    is_apart = not any(site.function in suspected for site in edit)
                    kind = max([*chain(*KINDS)].index(site.change.kind) for site in edit)
                    return _Rank(at, flaws, UNKNOWN, 0, len(edit), is_apart, kind, order)
                if not compiles or goal.does_harm:
                    self._hopeless.add(edit)
                    break
        return None

    # Choosing among those that passed.

    def _best(
        self, passed: dict[Edit, _Rank], goals: Sequence[Goal], will_do: Callable[[_Rank], bool]
    ) -> Mend | None:
        """The likeliest gets the whole check, if it will do. One that fails leaves `passed`."""
        while edit := self._likeliest(passed, goals):
            rank = passed[edit]
            if not will_do(rank):
                return None
            del passed[edit]
            if rank.idle > 0 and self._suspects and rank.is_in_another_function:
                continue  # It only switches something off, far from where things went wrong.
            with self.applied(edit), self._bench.outside_trials():
                outcome = goals[rank.goal].whole_check()
            if outcome:
                sites = sorted(edit, key=lambda site: (not self._is_suspect(site), site.lineno))
                return Mend(tuple(sites), self._sources(edit), outcome)
            # That gave the trial new witnesses, which most of the others may fail too.
            for each, old in [(edit, rank), *passed.items()]:
                passed.pop(each, None)
                if new := self._trial(each, goals, old.order, old.goal + (each is edit)):
                    passed[each] = new._replace(idle=old.idle, work=old.work)
        return None

    def _is_ideal(self, goals: Sequence[Goal], is_early: bool, rank: _Rank) -> bool:
        """Whether no edit that is still to be tried could be better."""
        takes_more_work = rank.work > MORE_WORK * self._unedited(goals[rank.goal]).steps
        return not rank.flaws and rank.idle <= 0 and not (is_early and takes_more_work)

    def _likeliest(self, passed: dict[Edit, _Rank], goals: Sequence[Goal]) -> Edit | None:
        """Of those that play best, the one with the best rank once they have been watched."""
        tied: list[Edit] = []
        while passed and not tied:
            ranked, best = sorted(passed, key=passed.__getitem__), min(passed.values())
            tied = [each for each in ranked if passed[each][:2] == (best.goal, best.flaws)]
            for edit in tied[:MOST_COMPARED]:
                if passed[edit].idle is UNKNOWN:
                    self._watch(edit, goals[best.goal], passed)
            tied = [each for each in tied[:MOST_COMPARED] if each in passed]
        least = min((passed[each].work for each in tied), default=0)
        for edit in tied:
            if passed[edit].work < MORE_WORK * least:  # So small a difference does not count.
                passed[edit] = passed[edit]._replace(work=least)
        return min(tied, key=passed.__getitem__, default=None)

    def _watch(self, edit: Edit, goal: Goal, passed: dict[Edit, _Rank]) -> None:
        """Fill in its `idle` and `work`, or take it out if it stops lines from running."""
        before, now = self._unedited(goal), self._use(edit, goal)
        if (lost := now.never_run - before.never_run) > 0:
            del passed[edit]
        else:
            idle = lost + now.unused - before.unused
            passed[edit] = passed[edit]._replace(idle=idle, work=now.steps)

    def _unedited(self, goal: Goal) -> _Unused:
        if goal not in self._use_unedited:
            self._use_unedited[goal] = self._use((), goal)
        return self._use_unedited[goal]

    def _use(self, edit: Edit, goal: Goal) -> _Unused:
        with self.applied(edit):
            before = self._bench.steps_taken
            ran = lines_run(goal.run_some)
        sources = {part: part.source for part in self._bench.parts} | self._sources(edit)
        # A copied search may still call its original, which was never meant to run.
        originals = {site.old for site in edit if site.change.text == site.function}
        never_run = unused = 0
        for part, source in sources.items():
            if not any(function.__name__ in originals for function in part.functions):
                nodes = list(ast.walk(ast.parse(source)))
                never_run += sum((part.file, at) not in ran for at in _statements_in(part, nodes))
                unused += len(_never_read(nodes)) + sum(type(n) is ast.Pass for n in nodes)
        # In a player of rules, less work may only mean that a rule was skipped.
        steps = self._bench.steps_taken - before if self._bench.searches else 0
        return _Unused(never_run, unused, steps)


def lines_of_the_failure(bench: Bench, goal: Goal) -> tuple[list[SourceLine], set[SourceLine]]:
    """The lines of a failing run, the latest last, and those that passing runs did not reach."""
    bench.reset()
    failing = lines_run(goal.run_failing)
    bench.reset()
    return list(failing), failing.keys() - lines_run(goal.run_passing)


def _alone(sites: Iterable[Site]) -> Iterator[Edit]:
    return ((site,) for site in sites)


def _needs_less(edit: Edit, passed: Mapping[Edit, _Rank]) -> bool:
    """One of its changes does as well as can be by itself."""
    return any((rank := passed.get((site,))) and not rank.goal and not rank.flaws for site in edit)


def _statements_in(part: CodePart, nodes: list[ast.AST]) -> list[int]:
    """The first line of each that does something."""
    inert = ast.Pass, ast.Global, ast.Nonlocal, ast.FunctionDef, ast.ClassDef
    statements = [n for n in nodes if isinstance(n, ast.stmt) and not isinstance(n, inert)]
    return [each.lineno for each in statements if each.lineno >= part.first]


def _never_read(nodes: list[ast.AST]) -> set[str]:
    names = [node for node in nodes if isinstance(node, ast.Name)]
    given = {n.id for n in names} | {n.arg for n in nodes if isinstance(n, ast.arg)}
    return given - {node.id for node in names if isinstance(node.ctx, ast.Load)}
