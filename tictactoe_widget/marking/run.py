"""`tictactoe mark` from start to end. All that can stop it is found before any code is run."""

import tempfile
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from ..drawing.words import count, series
from ..programs.rubric import Rubric
from . import results_folder
from .errors import CannotMark
from .folder import Limits, grade_students
from .gradebook.filling import Filling, read_gradebook
from .homework import Homework, assumed_homework, differences
from .lesson_scheme import LessonScheme
from .output import ClassResults, printable
from .scheme import Scheme
from .submissions.by_system import CANVAS
from .submissions.download import files_of
from .submissions.forms import NOTEBOOK, PROGRAM
from .submissions.layout import share_out
from .submissions.submission import ClassWork
from .trial import require_confinement
from .whole_programs.scheme import ProgramScheme
from .whole_programs.script import as_programs


@dataclass(frozen=True)
class Request:
    download: Path
    out: Path | None
    may_overwrite: bool
    homework: Homework | None  # None if the teacher did not say.
    is_for_programs: bool
    rubric: Rubric | None
    gradebook: Path | None
    column: str | None
    limits: Limits


def mark(request: Request) -> None:
    """Raises `CannotMark`, an OSError from writing, or KeyboardInterrupt."""
    download, out = request.download, request.out
    has_earlier = out is not None and results_folder.has_results(out)
    if has_earlier and not request.may_overwrite:
        raise CannotMark(f"{out} has marks in it. Choose another, or add --overwrite.")
    book = read_gradebook(request.gradebook, request.column) if request.gradebook else None
    with tempfile.TemporaryDirectory(prefix="tictactoe-", ignore_cleanup_errors=True) as scratch:
        files, form = files_of(download, Path(scratch), out), NOTEBOOK
        if request.is_for_programs:
            files, form = as_programs(files), PROGRAM
        in_canvas = book.people if book and book.system == CANVAS.name else []
        class_work = share_out(files, _name_of(download), {p.id: p.name for p in in_canvas}, form)
        students = count(len(class_work.submissions), "student")
        print(f"Layout: {class_work.layout}. {students}.")
        scheme = _scheme(request, class_work)
        filling = Filling(book, class_work, scheme.total) if book else None
        if filling:
            print(printable(f"Gradebook: {filling}."))
        if request.limits.is_confined:
            require_confinement([each for each in (download, out, request.gradebook) if each])
        else:
            print("Unconfined: the students' code runs with all your rights.")
        with results_folder.drafting(out) if out else nullcontext() as draft:
            results = ClassResults(class_work, scheme, draft, filling)
            is_finished = grade_students(results, request.limits)
            try:
                results.write(is_finished)
                last_words = _keep(draft, out, has_earlier and not is_finished)
            finally:
                print(results.summary())
    if last_words:
        print(last_words)
    if not is_finished:
        raise KeyboardInterrupt
    if filling and filling.advice:
        print(filling.advice)


def _name_of(download: Path) -> str:
    """What to call one person's own work."""
    is_loose = download.is_file() and download.suffix.lower() != ".zip"
    return (download.parent if is_loose else download).resolve().name


def _scheme(request: Request, class_work: ClassWork) -> Scheme:
    if not request.is_for_programs:
        return LessonScheme(_homework(request, class_work))
    scheme, rubric = ProgramScheme(class_work.submissions, request.rubric), request.rubric
    points = 'a point for each item but "play again"'
    if rubric:
        points = f"the rubric's {sum(rubric.values()):g} points for {count(len(rubric), 'item')}"
    print(f"Marking each program by {points}. Totals are out of {scheme.total:g}.")
    return scheme


def _homework(request: Request, class_work: ClassWork) -> Homework:
    if request.homework:
        print(f"Marking {request.homework}.")
        return request.homework
    homework, differ = assumed_homework(class_work.submissions), differences(class_work.submissions)
    how = "with --lessons or --exercises"
    if differ and request.gradebook:
        raise CannotMark(
            f"{differ} The gradebook needs the right total, so say what was set {how}."
        )
    print(f"Assuming that all that was handed in was set: {homework}. Change that {how}.")
    if differ:
        print(f"{differ} A lesson that a student did not hand in earns them 0.")
    return homework


def _keep(draft: Path | None, out: Path | None, must_keep_earlier: bool) -> str:
    if not (draft and out):
        return ""
    if must_keep_earlier:
        apart = results_folder.set_apart(draft, out)
        return f"The earlier results are as they were. The marks so far are in {apart}."
    names = [each.name + ("/" if each.is_dir() else "") for each in sorted(draft.iterdir())]
    words = f"Wrote {series(names, 'and')} in {out}."
    kept, number = results_folder.publish(draft, out)
    if number:
        words += f"\nMoved {count(number, 'file')} that you may have edited to {kept}."
    return words
