"""All that differs between marking lessons and marking programs. The rest of marking is shared."""

from typing import Protocol

from ..drawing.html import Html
from ..drawing.parts import Part
from .grades import GradedWork
from .homework import Result
from .kernel import NewKernel
from .submissions.download import File
from .submissions.forms import Form
from .submissions.submission import Submission

Works = dict[str, GradedWork]  # By each student's name.


class Scheme(Protocol):
    """lesson_scheme.py has one, and whole_programs/scheme.py has the other."""

    form: Form
    total: float

    def files_to_mark(self, student: Submission) -> list[File]: ...

    async def grade(self, file: File, new_kernel: NewKernel, seconds: float) -> GradedWork: ...

    def combined(self, student: Submission, works: dict[File, GradedWork]) -> GradedWork:
        """A student's work, from that of each file that was finished."""

    def result(self, student: Submission, work: GradedWork) -> Result: ...

    def feedback(self, student: Submission, work: GradedWork, result: Result) -> list[Part]:
        """Their page, below the total."""

    def shrink(self, student: Submission, work: GradedWork) -> None:
        """Drop what only their own page needed, so that a large class takes little memory."""

    def columns(self, works: Works) -> list[str]:
        """The keys of `Result.points`, in the sheet's order."""

    def sheet_cells(self, work: GradedWork) -> dict[str, str]:
        """What ends their row of the sheet, by its header."""

    def teachers_cells(self, work: GradedWork) -> dict[str, str]:
        """What ends their row on the teacher's page."""

    def breakdown(self, work: GradedWork, result: Result) -> list[list[str]]:
        """Rows of three cells, for the terminal when there is one student."""

    def lists(self, works: Works, results: dict[str, Result]) -> dict[str, list[str]]:
        """Students for the teacher to look at, under titles."""

    def class_parts(self, works: Works) -> list[Html]:
        """The body of the page for the projector."""
