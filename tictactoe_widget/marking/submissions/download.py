"""List every file of a download, with its zips opened, and see which lesson each notebook is.

A zip counts as a folder. Its files are unpacked under numbers, so their names are never paths.
"""

import errno
import os
import re
import shutil
import zipfile
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from ...drawing.words import clip
from ...exercises.course import EXERCISES
from ..cells import MOST_CODE, BadNotebook, read_cells
from ..errors import CannotMark
from ..results_folder import CLASS_PAGE, RESULTS, SHEET
from ..which_lesson import Lesson, recognise
from .forms import NOTEBOOK, PROGRAM, Form
from .our_files import is_the_own_program_notebook, is_the_sample_game

MOST_FILES = 100_000
MOST_FOLDERS_DEEP = 40
MOST_ZIPS_DEEP = 4
# Zips may unpack to this many times their size, and some spare, but never to more than the most.
MOST_GROWTH, SPARE_BYTES, MOST_BYTES = 50, 200_000_000, 5_000_000_000

_JUNK = re.compile(
    r"__MACOSX|__pycache__|\.ipynb_checkpoints|\.git|\.DS_Store|Thumbs\.db|desktop\.ini|\._.*"
)
_ENVIRONMENT = {"pyvenv.cfg", "bin", "Scripts", "lib", "lib64", "Lib", "include", "Include"}
_ENVIRONMENT |= {"share", "etc", "CACHEDIR.TAG", ".gitignore", ".lock"}
# What was meant as work, in a form that cannot be marked.
_EXPORTS = ".html", ".htm", ".pdf", ".docx", ".zip", ".rar", ".7z", ".tar", ".gz", ".tgz"
_UTF_8_NAME = 0x800  # A flag of a zip's member.


@dataclass(frozen=True, eq=False)
class File:
    """A file, or else a folder that is empty or was not opened."""

    name: PurePosixPath
    path: Path | None = None  # Where its bytes are, if they may be used.
    is_folder: bool = False
    lesson: Lesson | None = None
    problem: str = ""  # Why it could not be opened or read.
    clutter: str = ""  # What it is, if it is known not to be work.
    is_ours: bool = False  # It is clutter that came with the lessons.
    is_linked: bool = False  # It was reached through a link.
    form: Form = NOTEBOOK  # What the class was to hand in.
    is_program: bool = False  # It is a whole one, and programs were set.
    imported_by: tuple[Path, ...] = ()  # If it is only a module: the `path` of each such program.

    @property
    def shown(self) -> str:
        """Its name, to start a sentence with."""
        return clip(str(self.name), 200) if self.name.parts else "The folder"

    @property
    def is_notebook(self) -> bool:
        return not (self.is_folder or self.is_ours) and NOTEBOOK.fits(self.name.name)

    @property
    def is_work(self) -> bool:
        """Whether it has the form that was asked for, whatever is in it."""
        is_no_attempt = self.is_folder or self.imported_by or self.is_ours
        return not is_no_attempt and self.form.fits(self.name.name)

    @property
    def subject(self) -> str:
        """What it was recognised as, if anything. Two attempts at one task have the same."""
        return self.lesson.name if self.lesson else "program" if self.is_program else ""

    @property
    def is_in_folder(self) -> bool:
        """Whether the entry at the top, which this is or is in, is a folder."""
        return self.is_folder or len(self.name.parts) > 1

    @property
    def is_opened_zip(self) -> bool:
        return is_zip(self.name.name) and not self.problem

    @property
    def is_export(self) -> bool:
        return not (self.is_folder or self.clutter) and self.name.suffix.lower() in _EXPORTS

    @property
    def may_count(self) -> bool:
        """Whether it is recognised work, or could not be opened to see."""
        can_hold_one = self.is_work or self.is_folder or is_zip(self.name.name)
        return bool(self.subject or (self.problem and can_hold_one))

    @property
    def may_hold_work(self) -> bool:
        return self.is_work or self.may_count

    def may_hide(self, exercises: Collection[str]) -> bool:
        """Whether answers to these may be in it unread, as in a script or a damaged file."""
        if self.path and self.name.suffix == ".py":
            with suppress(OSError), self.path.open(errors="replace") as script:
                defined = re.findall(r"(?m)^(?:def +)?(\w+) *[(=]", script.read(MOST_CODE))
                names = {EXERCISES[each].variable or each for each in exercises}
                return not names.isdisjoint(defined)
        return not self.lesson and (self.may_count or (self.is_export and not self.is_opened_zip))


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def files_of(download: Path, scratch: Path, out: Path | None = None) -> list[File]:
    """`scratch` is an empty folder to unpack into, and `out` is where the results will go."""
    lister, top = _Lister(download, scratch, out), PurePosixPath()
    try:
        if download.is_dir():
            return lister.folder(top, {each.name: each for each in download.iterdir()})
        if is_zip(download.name):
            return lister.zip(top, download, is_on_disk=True)
        return lister.entry(top / download.name, download)
    except _BadZip as error:
        raise CannotMark(f"{download} {error}.") from None
    except OSError as error:
        raise CannotMark(f"cannot read or unpack {download} ({error.strerror}).") from None


class _BadZip(Exception):
    """The message ends a sentence about the zip."""


@dataclass(frozen=True)
class _Member:
    archive: zipfile.ZipFile
    info: zipfile.ZipInfo


_Entry = Path | _Member | dict[str, Any]  # A dict is a folder in a zip.


class _Lister:
    def __init__(self, download: Path, scratch: Path, out: Path | None) -> None:
        self._download, self._scratch, self._numbers = download, scratch, count()
        self._out = out and os.path.realpath(out)
        self._entries = self._bytes_unpacked = 0
        self._bytes_allowed = SPARE_BYTES

    def folder(
        self, name: PurePosixPath, entries: dict[str, _Entry], is_linked: bool = False
    ) -> list[File]:
        files = []
        for own in sorted(own for own in entries if not _JUNK.fullmatch(own)):
            entry = entries[own]
            if clutter := self._clutter(own, entries):
                files.append(File(name / own, clutter=clutter))
            else:
                files += self.entry(name / own, entry, is_linked)
        return files or ([File(name, is_folder=True)] if name.parts else [])

    def entry(self, name: PurePosixPath, entry: _Entry, is_linked: bool = False) -> list[File]:
        self._entries += 1
        if self._entries > MOST_FILES:
            raise CannotMark(
                f"{self._download} has over {MOST_FILES:,} files, which is no class's work. "
                "Give only the download."
            )
        if isinstance(entry, dict):
            return self.folder(name, entry, is_linked)
        if isinstance(entry, _Member):
            return self._file(name, self._unpacked(entry), is_linked, is_on_disk=False)
        try:
            return self._on_disk(name, entry, is_linked or entry.is_symlink())
        except OSError as error:
            problem = f"It could not be opened ({error.strerror})."
        return [File(name, is_folder=os.path.isdir(entry), problem=problem)]

    def zip(
        self, name: PurePosixPath, path: Path, is_on_disk: bool, is_linked: bool = False
    ) -> list[File]:
        if sum(map(is_zip, name.parts)) > MOST_ZIPS_DEEP:
            raise _BadZip("is inside too many other zips")
        if is_on_disk:
            self._bytes_allowed += MOST_GROWTH * path.stat().st_size
        try:
            with zipfile.ZipFile(path) as archive:
                self._require_room(archive.infolist())
                return self.folder(name, _tree(archive), is_linked)
        except (_BadZip, CannotMark):
            raise
        except Exception as error:  # Each way of compressing has errors of its own.
            if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EACCES):
                raise
            raise _BadZip("is damaged, has a password, or is no zip") from None

    def _require_room(self, members: list[zipfile.ZipInfo]) -> None:
        """zipfile never gives more of a member than the size that it declares."""
        size = sum(each.file_size for each in members)
        is_large = self._bytes_unpacked + size > min(self._bytes_allowed, MOST_BYTES)
        if is_large or len(members) > MOST_FILES / 2:
            what = f"{size / 1e6:,.0f} MB" if is_large else f"{len(members):,} files"
            raise _BadZip(f"would unpack to {what}, far more than any class's work")
        self._bytes_unpacked += size

    def _unpacked(self, member: _Member) -> Path:
        path = self._scratch / str(next(self._numbers))
        with member.archive.open(member.info) as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)
        return path

    def _on_disk(self, name: PurePosixPath, path: Path, is_linked: bool) -> list[File]:
        # A teacher may link to a student's work. A student's own link may lead to anyone's files.
        is_teachers = name.parts[:-1] in ((), ("submitted",), ("late",))
        if path.is_symlink() and not (is_teachers and _leads_elsewhere(path)):
            problem = "It is a link, which is not followed. Put a copy in its place."
            return [File(name, is_folder=os.path.isdir(path), problem=problem)]
        if len(name.parts) > MOST_FOLDERS_DEEP or not (path.is_dir() or path.is_file()):
            return [File(name, problem="It is not a file that can be opened.")]
        if path.is_dir():
            return self.folder(name, {each.name: each for each in path.iterdir()}, is_linked)
        return self._file(name, path, is_linked, is_on_disk=True)

    def _file(
        self, name: PurePosixPath, path: Path, is_linked: bool, is_on_disk: bool
    ) -> list[File]:
        file = File(name, path, is_linked=is_linked)
        try:
            if is_zip(name.name):
                return [file, *self.zip(name, path, is_on_disk, is_linked)]
            if PROGRAM.fits(name.name) and is_the_sample_game(path):
                return [File(name, clutter="the lessons' sample game", is_ours=True)]
            if not file.is_notebook:
                return [file]
            cells, damage = read_cells(path)
            lesson = recognise(cells, name.name)
            if not lesson and is_the_own_program_notebook(cells):
                return [File(name, clutter="the notebook for checking a program", is_ours=True)]
            return [replace(file, lesson=lesson, problem="" if lesson else "".join(damage))]
        except _BadZip as error:
            return [File(name, problem=f"It {error}.")]
        except BadNotebook as error:
            return [File(name, problem=str(error))]

    def _clutter(self, own: str, entries: dict[str, _Entry]) -> str:
        entry = entries[own]
        if own == "site-packages" or ("pyvenv.cfg" in entries and own in _ENVIRONMENT):
            return "part of a Python environment"
        has_results = SHEET in entries and CLASS_PAGE in entries
        is_out = isinstance(entry, Path) and os.path.realpath(entry) == self._out
        if is_out or (has_results and RESULTS.fullmatch(own)):
            return "the results of marking"
        is_folder = isinstance(entry, dict) or (isinstance(entry, Path) and os.path.isdir(entry))
        return "a hidden folder" if is_folder and re.fullmatch(r"\.[\w.-]+", own) else ""


def _leads_elsewhere(link: Path) -> bool:
    return link.exists() and not link.parent.resolve().is_relative_to(link.resolve())


def _tree(archive: zipfile.ZipFile) -> dict[str, _Entry]:
    tree: dict[str, Any] = {}
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & _UTF_8_NAME:
            with suppress(UnicodeError):  # Canvas and macOS write UTF-8 without saying so.
                name = name.encode("cp437").decode()
        path = PureWindowsPath(name)  # Some zips are made with backslashes.
        if path.anchor or ".." in path.parts:
            raise _BadZip(f"has a file, {clip(name, 80)}, that would unpack outside its folder")
        if len(path.parts) > MOST_FOLDERS_DEEP:
            raise _BadZip(f"has folders over {MOST_FOLDERS_DEEP} deep")
        is_folder, here = name.endswith(("/", "\\")), tree
        for part in path.parts if is_folder else path.parts[:-1]:
            here = here.setdefault(part, {}) if isinstance(here, dict) else here
        if not isinstance(here, dict) or (not is_folder and path.name in here):
            raise _BadZip(f"has two files called {clip(name, 80)}")
        if not is_folder:
            here[path.name] = _Member(archive, info)
    return tree
