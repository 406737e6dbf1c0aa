"""Each student's files, and the copy of them that their work runs among."""

import os
import re
import shutil
import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ...drawing.words import clip, series
from .download import File, is_zip
from .forms import Form

MOST_COPIED, MOST_BYTES_COPIED = 2000, 200_000_000


@dataclass(eq=False)
class Submission:
    """What one student or group handed in. The files have the names that the student gave them."""

    given_name: str  # As the download has it.
    id: str = ""
    is_late: bool | None = None  # None where the download does not say.
    files: list[File] = field(default_factory=list)
    # In Canvas: each file's name, by the prefix that a bulk upload of feedback must have.
    attachments: dict[str, str] = field(default_factory=dict)
    name: str = ""  # To show. No two students have the same.

    @property
    def notebooks(self) -> list[File]:
        return [each for each in self.files if each.lesson]

    @property
    def has_work(self) -> bool:
        return any(each.may_hold_work for each in self.files)

    def lacking(self, form: Form) -> str:
        """Says what they handed in, if none of it has this form."""
        others = [clip(each.name.name, 80) for each in self.files if each.name.parts]
        found = f", only {series(others[:3], 'and')}" if others else ""
        return f"There is no {form.noun}{found}."

    def copies_for(self, work: File) -> dict[PurePosixPath, File]:
        """The files to put around this one, by where they go. Zips are unpacked in place."""
        usable = [each for each in self.files if each.path and not is_zip(each.name.name)]
        zips = [each for each in self.files if each.path and is_zip(each.name.name)]
        # Where two would go to one place, the nearer to the work does.
        usable.sort(key=lambda each: (each is not work, *_distance(each.name, work.name)))
        copies: dict[PurePosixPath, File] = {}
        size = 0
        for file in [*usable, *zips][:MOST_COPIED]:
            assert file.path
            if size + (more := file.path.stat().st_size) <= MOST_BYTES_COPIED:
                size += more
                copies.setdefault(_unzipped(file.name), file)
        for place, file in list(copies.items()):
            copies.setdefault(first_name(place), file)
        return copies

    def furnish(self, work: File, folder: Path) -> Path:
        """Copy the files into an empty folder, and give the work's folder in it."""
        for place, file in self.copies_for(work).items():
            target = _within(folder, place)
            with suppress(OSError, ValueError):  # Then their `import` fails, and says so.
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file.path or "", target)
        home = _within(folder, _unzipped(work.name)).parent
        return home if os.path.isdir(home) else folder


@dataclass(frozen=True)
class ClassWork:
    layout: str
    submissions: list[Submission]
    nobodys: list[File]  # The files that are no student's. None of them is work handed in.


def in_order(submissions: list[Submission]) -> list[Submission]:
    """In order of name, with each given a name of its own. Namesakes get their ids."""
    for each in submissions:
        text = " ".join(unicodedata.normalize("NFC", each.given_name).split())
        each.name = clip(text, 200) or "student"
    namesakes, taken = Counter(each.name for each in submissions), set()
    for each in submissions:
        name = f"{each.name} ({each.id})" if namesakes[each.name] > 1 and each.id else each.name
        each.name, number = name, 1
        while each.name in taken:
            number += 1
            each.name = f"{name} [{number}]"
        taken.add(each.name)
    return sorted(submissions, key=lambda each: (_alphabetical(each.name), each.name))


def first_name(name: PurePosixPath) -> PurePosixPath:
    """Canvas calls a file helper-1.py when it is handed in for the second time."""
    return name.with_name(re.sub(r"(?<=.)-\d+(?=\.\w+$)", "", name.name))


def name_of_copy(file: File) -> str:
    """What it is called in the folder that `furnish` gives."""
    return _within(Path(), file.name).name


def _alphabetical(name: str) -> str:
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))


def _unzipped(name: PurePosixPath) -> PurePosixPath:
    return PurePosixPath(*(part for part in name.parent.parts if not is_zip(part)), name.name)


def _within(folder: Path, place: PurePosixPath) -> Path:
    """On Windows, a colon or a backslash in a name could lead out of the folder."""
    return folder.joinpath(*(re.sub(r"[:\\]", "_", part) for part in place.parts))


def _distance(one: PurePosixPath, other: PurePosixPath) -> tuple[int, bool]:
    shared = os.path.commonprefix([one.parent.parts, other.parent.parts])
    return -len(shared), one.parent != other.parent
