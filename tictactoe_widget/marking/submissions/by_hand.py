"""Share out a download that has no ids: a folder or a file each, or one person's own work.

Each entry at the top has an *owner*: a folder's name, or what names.py finds in a file's. A file
at the top is *loose*. A *wrapper* is a folder or a zip around the whole class, and is looked into.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath

from ..errors import CannotMark
from .download import File, is_zip
from .forms import NOTEBOOK
from .names import is_late_folder, owner_in, personal_words, without_task
from .submission import ClassWork, Submission
from .unclear import (
    one_or_two,
    own_words,
    quoted,
    require_no_numbered_twin,
    require_no_work,
    require_one_student,
)

_NBGRADERS_OWN = "source", "release", "autograded", "feedback"
_A_COURSE = 5  # With this many lessons under their own names, a folder is one person's.

_Owned = dict[str, list[File]]


def by_hand(files: list[File], name: str) -> ClassWork:
    nobodys = [each for each in files if each.clutter and len(each.name.parts) == 1]
    files = [each for each in files if each not in nobodys]
    while not _is_nbgraders(files) and (top := _wrapper(files)):
        nobodys += [each for each in files if each.name.parts[0] != top]
        files, name = _under(top.__eq__, files), top
    is_nbgrader, late = _is_nbgraders(files), _under(is_late_folder, files)
    rest = [f for f in files if not (f.is_in_folder and is_late_folder(f.name.parts[0]))]
    if is_nbgrader:
        beside = [each for each in rest if not _is_submitted(each.name.parts[0])]
        strays = [each for each in beside if each.name.parts[0] not in _NBGRADERS_OWN]
        require_no_work(strays, "the other work is in submitted/")
        nobodys, rest = nobodys + beside, _under(_is_submitted, rest)
    elif any(_is_unnamed(each) for each in rest):
        return _own_work(files, name, nobodys)
    students = _one_each(rest, nobodys, is_trusted=is_nbgrader)
    for key, student in _one_each(late, nobodys, is_trusted=False).items():
        if students.setdefault(key, student) is not student:
            raise CannotMark(
                f"{quoted(key)} is in late/ and also outside it. If that is one student, move "
                "their files into one folder. If it is two, rename one."
            )
        student.is_late = True
    kinds = {"folder" if each.is_in_folder else "file" for each in rest + late if each.is_work}
    layout = "nbgrader" if is_nbgrader else f"a {' or a '.join(sorted(kinds or {'file'}))} each"
    return ClassWork(layout, list(students.values()), nobodys)


def _is_submitted(folder: str) -> bool:
    return folder == "submitted"


def _is_nbgraders(files: list[File]) -> bool:
    return bool(_under(_is_submitted, files))


def _under(is_wanted: Callable[[str], bool], files: list[File]) -> list[File]:
    """The files in the wanted folders at the top, by their names in there."""
    return [
        replace(each, name=PurePosixPath(*each.name.parts[1:]))
        for each in files
        if len(each.name.parts) > 1 and is_wanted(each.name.parts[0])
    ]


def _wrapper(files: list[File]) -> str:
    """Its name, or "" if there is none."""
    tops = {each.name.parts[0] for each in files if _stands_for_a_student(each, has_loose=True)}
    if len(tops) != 1:
        return ""
    (top,) = tops
    inside = _under(top.__eq__, files)
    return top if _is_nbgraders(inside) or _holds_students(top, inside) else ""


def _holds_students(folder: str, inside: list[File]) -> bool:
    """Otherwise the folder is one student's own."""
    if not _has_loose_work(inside):
        return bool(_personal_names(inside))
    # Beside a notebook, other folders and modules are its own.
    handed_in = [f for f in inside if f.is_work or (f.is_export and not f.is_in_folder)]
    return len(_personal_names(handed_in) - {personal_words(folder)}) >= 2


def _personal_names(files: list[File]) -> set[tuple[str, ...]]:
    owners = [_owner(each) for each in files if _stands_for_a_student(each, has_loose=True)]
    return set(filter(None, map(personal_words, owners)))


def _own_work(files: list[File], name: str, nobodys: list[File]) -> ClassWork:
    """Some loose work has no owner. So it is all one person's, unless another file seems not."""
    work = [each for each in files if each.may_count and each.is_work]
    unnamed = [each for each in files if _is_unnamed(each)]
    is_course = len({each.subject for each in unnamed}) >= _A_COURSE
    what, rename = "program", "call it old.py"
    if unnamed[0].form is NOTEBOOK:
        what, rename = "lessons", "give it its lesson's name"
    for each in work:
        if own_words(each, name) and (each.is_in_folder or not is_course):
            raise CannotMark(
                f"{quoted(unnamed[0].name)} does not say whose it is, but {quoted(each.name)} "
                "seems to. For a class, put each student's name in front of their file's. For one "
                f"person's {what}, move the second file away, or {rename}."
            )
    require_no_numbered_twin(work)
    require_one_student(work, name)
    # Here a link may be the student's own.
    problem = "It is behind a link, which is not followed. Put a copy in its place."
    files = [File(f.name, problem=problem, form=f.form) if f.is_linked else f for f in files]
    name = name[:-4] if is_zip(name) else name
    return ClassWork(f"one person's own {what}", [Submission(name, files=files)], nobodys)


def _one_each(files: list[File], nobodys: list[File], is_trusted: bool) -> dict[str, Submission]:
    """A student for each folder, zip or file. The other files are added to `nobodys`.

    If it `is_trusted`, nbgrader made the folders, so each is one student's and is named by an id.
    """
    has_loose = _has_loose_work(files) or any(is_zip(each.name.parts[0]) for each in files)
    require_no_numbered_twin([each for each in files if each.is_work or each.is_opened_zip])
    owners = {_owner(each) for each in files if _stands_for_a_student(each, has_loose)}
    require_no_work([each for each in files if not _owner(each)], "the other work has names")
    owned = defaultdict(list)
    owner_of = {each.path: _owner(each) for each in files if each.is_program}
    for file in files:
        # A loose module goes with each program that imports it.
        users = () if file.is_in_folder else map(owner_of.get, file.imported_by)
        theirs = [each for each in dict.fromkeys([_owner(file), *users]) if each and each in owners]
        for owner in theirs:
            owned[owner].append(file)
        if not theirs:
            nobodys.append(file)
    students, named = {}, {frozenset(personal_words(each)): each for each in owned}
    for owner, own in _joined(owned).items():
        if not is_trusted:
            require_one_student(own, owner)
            _require_not_anothers(own, owner, named)
        renamed = [replace(each, name=_without_own_folder(each)) for each in own]
        students[owner] = Submission(owner, owner if is_trusted else "", files=renamed)
    return students


def _joined(owned: _Owned) -> _Owned:
    """Files such as "Ada - lab1" and "Ada - lab2" are one student's, if their lessons differ."""
    joined = {}
    for owners in _alike(owned):
        name = without_task(owners[0])
        work = {(owner, f.subject): f for owner in owners for f in owned[owner] if f.subject}
        subjects = [subject for _, subject in work]
        is_one_student = (
            len(owners) > 1
            and len(set(subjects)) == len(subjects)
            and all(without_task(each).casefold() == name.casefold() for each in owners)
            and (name in owners or name not in owned)  # Or it is the name of someone's folder.
        )
        a_file_of = {owner: file for (owner, _), file in work.items()}
        if is_one_student:
            joined[name] = [file for each in owners for file in owned[each]]
        elif len(a_file_of) > 1:
            raise one_or_two(*list(a_file_of.values())[:2])
        else:
            joined |= {each: owned[each] for each in owners}
    return joined


def _alike(owned: _Owned) -> list[list[str]]:
    """The owners in groups. Those of loose files go together if their personal words are equal."""
    groups: dict[object, list[str]] = defaultdict(list)
    for owner, files in owned.items():
        is_loose = not any(each.is_in_folder for each in files)
        words = personal_words(owner) if is_loose else ()
        groups[words or owner].append(owner)
    return list(groups.values())


def _require_not_anothers(files: list[File], owner: str, named: dict[frozenset[str], str]) -> None:
    """Such as resubmissions/ben/, beside ben/."""
    for file in files:
        other = named.get(own_words(file, owner), "") if file.subject else ""
        if other and personal_words(other) and not other.isdecimal():
            raise CannotMark(
                f"{quoted(file.name)} could be the work of {quoted(owner)} or of {quoted(other)}. "
                "Move it to its student's folder, and leave any other student's name out of it."
            )


def _owner(file: File) -> str:
    top = unicodedata.normalize("NFC", file.name.parts[0])
    if is_zip(top):
        return owner_in(top)
    return top if file.is_in_folder else owner_in(top, file.form)


def _without_own_folder(file: File) -> PurePosixPath:
    is_inside = file.is_in_folder and not is_zip(file.name.parts[0])
    return PurePosixPath(*file.name.parts[1:]) if is_inside else file.name


def _has_loose_work(files: list[File]) -> bool:
    return any(each.is_work and not each.is_in_folder for each in files)


def _is_unnamed(file: File) -> bool:
    return file.may_count and not file.is_in_folder and not _owner(file)


def _stands_for_a_student(file: File, has_loose: bool) -> bool:
    """Where students hand in single files, one in the wrong form still gets its row."""
    if file.clutter:  # So does a folder that has nothing but what the student was given.
        return file.is_ours and file.is_in_folder
    is_script = file.name.suffix == ".py" and not file.imported_by
    is_wrong_form = file.is_notebook or (has_loose and (file.is_export or is_script))
    return file.is_in_folder or file.may_hold_work or is_wrong_form
