"""What marking found, as data. It comes back from each kernel as JSON."""

from dataclasses import dataclass, field

from ..checker.report import Verdict
from ..drawing.words import series


@dataclass
class Grade:
    """How one exercise went."""

    score: float
    cause: str  # "" if it is right.
    page: str  # What the student would have seen, as HTML.
    board: str = ""  # The one that it failed on.
    is_written: bool = True
    is_blocked: bool = False
    giveaways_used: list[str] = field(default_factory=list)  # What it takes from this package.
    stand_ins: list[str] = field(default_factory=list)  # The right answers that it was given.


@dataclass
class Standing:
    """How one strategy does against every game."""

    name: str
    verdict: Verdict
    losses: int
    is_exact: bool  # It always moves, and all of its games were seen.
    wins: dict[str, list[float]]  # Against each fixed opponent, as X and as O. Only if exact.
    ran_out_of_time: bool


@dataclass
class GradedWork:
    """The marked work of one file, or of one student."""

    grades: dict[str, Grade] = field(default_factory=dict)
    standings: list[Standing] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    lessons: list[str] = field(default_factory=list)
    is_complete: bool = True  # False if marking was stopped before all of it was seen.

    @property
    def total(self) -> float:
        return round(sum(grade.score for grade in self.grades.values()), 2)

    @property
    def flags(self) -> list[str]:
        """For the teacher to look at. They cost no points."""
        uses = {
            name: grade.giveaways_used
            for name, grade in self.grades.items()
            if grade.giveaways_used
        }
        return [f"`{name}` uses this package's {series(uses[name], 'and')}." for name in uses]

    def add(self, file: str, other: "GradedWork") -> None:
        """Take in one more file. Where an exercise is in two, the better answer counts."""
        self.problems += [f"{file}: {problem}" for problem in other.problems]
        if again := set(self.lessons) & set(other.lessons):
            words = f"another file is {min(again)} too. For each exercise, the better one counts."
            self.problems.append(f"{file}: {words}")
        for name, new in other.grades.items():
            old = self.grades.get(name, new)
            self.grades[name] = max(old, new, key=lambda grade: (grade.score, grade.is_written))
        self.lessons += other.lessons
        self.is_complete &= other.is_complete
        self.standings += [each for each in other.standings if each not in self.standings]
