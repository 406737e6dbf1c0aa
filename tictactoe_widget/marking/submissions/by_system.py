"""The names that learning systems give to the files in a download, and sharing it out by them.

>>> claim = CANVAS.claim(PurePosixPath("lab/lada_LATE_12_3456_helper.py"))
>>> claim.name, claim.id, claim.is_late, str(claim.own_name), claim.prefix
('lada', '12', True, 'helper.py', 'lada_LATE_12_3456')
"""

import html
import os
import re
import unicodedata
from collections import Counter
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from ..errors import CannotMark
from .download import File, is_zip
from .names import TASK_WORDS, is_late_folder, is_same_name
from .submission import ClassWork, Submission
from .unclear import quoted, require_no_work, require_one_student


class Claim(NamedTuple):
    """Whose a file is, by one system's reading of its path."""

    name: str
    id: str
    is_late: bool
    own_name: PurePosixPath  # What the student called it, in a folder for its attempt if any.
    prefix: str  # Canvas's part of the name, which its bulk upload wants back.
    folder: PurePosixPath  # Where the system's names are.


_Claims = list[tuple[File, Claim]]


class System(NamedTuple):
    name: str
    patterns: tuple[str, ...]
    names_folders: bool = True

    def claim(self, path: PurePosixPath) -> Claim | None:
        """The outermost part that matches decides, since a student chooses the inner ones."""
        for at, part in enumerate(path.parts):
            if not (self.names_folders or is_zip(part) or at == len(path.parts) - 1):
                continue
            for match in filter(None, (re.fullmatch(each, part, re.S) for each in self.patterns)):
                found = {key: text or "" for key, text in match.groupdict().items()}.get
                own = found("attempt", ""), found("file", ""), *path.parts[at + 1 :]
                return Claim(
                    found("name", ""),
                    found("id", ""),
                    bool(found("late")),
                    PurePosixPath(*("_" if each == ".." else each for each in own)),
                    found("prefix", ""),
                    PurePosixPath(*path.parts[:at]),
                )
        return None


# Ada L_101_assignsubmission_file, a folder or the start of a file. The default group has no id.
MOODLE = System(
    "Moodle",
    (r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_(?P<file>.*))?",),
)

# lada_LATE_12_3456_lab.ipynb, anon_x7Bq2_3456_lab.ipynb and lada_12_link.html
_ANONYMOUS = r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z\d]+)"
_NAME = r"(?:(?!_\d+_).)*?"
_NAMED = rf"(?P<name>{_NAME}(_\d+(?=_LATE))?)(?P<late>_LATE|_late)?_(?P<id>\d+)"
CANVAS = System(
    "Canvas",
    (
        rf"(?P<prefix>{_ANONYMOUS}_\d+)_(?P<file>.+)",
        rf"(?P<prefix>{_NAMED}_\d+)_(?P<file>.+)",
        *(rf"{each}_(?P<file>(text|link)\.html)" for each in (_ANONYMOUS, _NAMED)),
    ),
    names_folders=False,
)

# In team_1_12_3456_lab.ipynb, the group may be "team_1". Only the gradebook's ids can tell.
CANVAS_NUMBERED = CANVAS._replace(
    patterns=(rf"(?P<prefix>(?P<name>{_NAME}_\d+)_(?P<id>\d+)_\d+)_(?P<file>.+)",)
)

# Lab 2_lada_attempt_2026-10-10-10-22-05_lab.ipynb. The name still has the assignment's before it.
BLACKBOARD = System(
    "Blackboard",
    (r"(?P<name>.+?_.+?)_attempt_(?P<attempt>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)",),
)

# 10001-500001 - Ada L - Oct 10, 2026 1022 AM, with the date in the teacher's language.
_NO_DASH = r"(?:(?! - ).)*"
BRIGHTSPACE = System(
    "Brightspace",
    (
        rf"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<attempt>{_NO_DASH} 20\d\d\b{_NO_DASH})"
        r"( - (?P<file>.+))?",
    ),
)

# ada+lab+2026-12-25 10:00:00.1 UTC+abc, in nbgrader's exchange.
NBGRADER = System("nbgrader", (r"(?P<name>(?P<id>[^+]+))\+(?P<attempt>[^+]+\+\d{4}-\d\d-\d\d.*)",))

# No other file has names like these. Canvas's are easily met by chance.
UNMISTAKABLE = MOODLE, BLACKBOARD, BRIGHTSPACE, NBGRADER


def by_system(files: list[File], in_canvas: dict[str, str]) -> ClassWork | None:
    """None if no system named them. `in_canvas` has each id's name, from Canvas's gradebook."""
    for system in UNMISTAKABLE:
        claims = [(each, claim) for each in files if (claim := system.claim(each.name))]
        if any(not claim.folder.parts for _, claim in claims) or _has_most_work(claims, files):
            return _from_claims(system, claims, files)
    return _by_canvas(files, in_canvas)


def _has_most_work(claims: _Claims, files: list[File]) -> bool:
    claimed = sum(file.may_hold_work for file, _ in claims)
    return claimed > sum(file.may_hold_work for file in files) / 2


def _by_canvas(files: list[File], enrolled: dict[str, str]) -> ClassWork | None:
    claims = [(each, claim) for each in files if (claim := _canvas_claim(each.name, enrolled))]
    claims = _without_tasks(claims, enrolled)
    people = {(claim.id, claim.name) for _, claim in claims}
    folders, names = {claim.folder for _, claim in claims}, {name for _, name in people}
    has_one_name_an_id = len(people) == len({id_ for id_, _ in people})
    if not (len(folders) == 1 and has_one_name_an_id and _has_most_work(claims, files)):
        return None
    if len(names) > 2 or names == {"anon"} or enrolled:
        return _from_claims(CANVAS, claims, files)
    # So few names could have Canvas's form by chance, as ttt_3_20261234_ada.ipynb does.
    (folder,), others = folders, _unclaimed(files, claims)
    if _repeats_a_file(claims) or any(f.is_export or not _is_above(f, folder) for f in others):
        return None
    found = _from_claims(CANVAS, claims, files)
    for each in found.submissions:
        require_one_student(each.files, f"{each.given_name}_{each.id}")
    return found


def _without_tasks(claims: _Claims, enrolled: dict[str, str]) -> _Claims:
    """In lab1_11_911_game.py, "lab1" is a group only if it has one id and is not alone."""
    ids = Counter(name for name, _ in {(claim.name, claim.id) for _, claim in claims})

    def is_a_name(claim: Claim) -> bool:
        is_a_task = re.match(rf"(?i)({TASK_WORDS})\d*(_|$)", claim.name)
        return not is_a_task or claim.id in enrolled or ids[claim.name] == 1 < len(ids)

    return [(file, claim) for file, claim in claims if is_a_name(claim)]


def _canvas_claim(path: PurePosixPath, enrolled: dict[str, str]) -> Claim | None:
    usual, numbered = CANVAS.claim(path), CANVAS_NUMBERED.claim(path)
    is_sure = usual and usual.id in enrolled and is_same_name(usual.name, enrolled[usual.id])
    return numbered if numbered and numbered.id in enrolled and not is_sure else usual


def _unclaimed(files: list[File], claims: _Claims) -> list[File]:
    claimed = {file for file, _ in claims}
    return [each for each in files if each not in claimed and not each.is_opened_zip]


def _is_above(file: File, folder: PurePosixPath) -> bool:
    """Whether it lies loose in that folder, or in one around it."""
    return not file.is_folder and folder.is_relative_to(file.name.parent)


def _repeats_a_file(claims: _Claims) -> bool:
    """Canvas gives each file of a student's its own number and its own name."""
    loose = [claim for file, claim in claims if file.is_work and len(claim.own_name.parts) == 1]
    numbers, own_names = {c.prefix for c in loose}, {(c.id, c.own_name) for c in loose}
    return not len(loose) == len(numbers) == len(own_names)


def _from_claims(system: System, claims: _Claims, files: list[File]) -> ClassWork:
    """A student's work is put first, so that their feedback is attached to that file."""
    students: dict[tuple[str, str], Submission] = {}
    for file, claim in sorted(claims, key=lambda each: not each[0].subject):
        name = unicodedata.normalize("NFC", claim.name)
        if system is MOODLE:  # It writes a group's "&" as "&amp;", and then drops the "&".
            name = re.sub(r"(amp|lt|gt);", lambda found: html.unescape(f"&{found[0]}"), name)
        student = students.setdefault((name, claim.id), Submission(name, claim.id))
        student.files.append(replace(file, name=claim.own_name))
        if claim.is_late or any(map(is_late_folder, claim.folder.parts)):
            student.is_late = True
        elif system is CANVAS:
            student.is_late = bool(student.is_late)
        if claim.prefix:
            student.attachments[claim.prefix] = claim.own_name.parts[0]
    names: dict[str, str] = {}
    for name, id_ in students:
        if id_ and names.setdefault(id_, name) != name:
            raise CannotMark(
                f"{quoted(names[id_])} and {quoted(name)} have the same {system.name} id, {id_}. "
                "If this is two downloads, mark each by itself."
            )
    if system is BLACKBOARD:
        _drop_assignment(list(students.values()))
    rest = _unclaimed(files, claims)
    require_no_work(rest, f"the other files have {system.name}'s names")
    return ClassWork(system.name, list(students.values()), rest)


def _drop_assignment(students: list[Submission]) -> None:
    """Its title starts every name. Both it and a username may have underscores."""
    titles = [each.given_name.split("_")[:-1] for each in students]
    for each in students:
        username = each.given_name.split("_")[len(os.path.commonprefix(titles)) :]
        each.given_name = each.id = "_".join(username)
