"""Find each student's files in a folder, as Moodle, Canvas and nbgrader lay them out."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

from ..drawing.words import clip
from .which_lesson import name_pattern, named_in

SHEET, CLASS_PAGE, FEEDBACK = "marks.csv", "class.html", "feedback"

_DOWNLOADS = [
    # Moodle: Ada L_101_assignsubmission_file_
    re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_"),
    # Canvas: lada_LATE_123_4567_lab.ipynb
    re.compile(r"(?P<name>[^_]+)_(?:(?:LATE|late)_)?(?P<id>\d+)_\d{3,}_"),
    # nbgrader's exchange: ada+lab+2026-12-25 10:00:00
    re.compile(r"(?P<name>[^+]+)(?P<id>)\+[^+]+\+\d{4}-\d\d-\d\d"),
]
_COPY = re.compile(r"(?i)\(\d+\)|\bcopy of\b|(?<![^\W_])(copy ?\d*|old|final)(?![^\W_])")


def is_notebook(path: Path) -> bool:
    # Some browsers add a second ending to a download.
    return path.name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def submissions(folder: Path, out: Path | None) -> dict[str, list[Path]]:
    """Each student's files, in order of name. Someone who handed in no notebook is here too."""
    if (folder / "submitted").is_dir():  # The rest of an nbgrader course is not students' work.
        folder = folder / "submitted"
    files = [folder] if folder.is_file() else _files_under(folder, out)
    folder = folder.parent if folder.is_file() else folder
    loose = [path for path in files if path.parent == folder and is_notebook(path)]
    # In a student's own folder, most files still have the lessons' names.
    unrenamed = [path for path in loose if not _without_lesson(path)]
    is_one_student = len(unrenamed) > len(loose) / 2
    owner = folder.resolve().name or "student"
    found: dict[tuple[str, str], list[Path]] = defaultdict(list)
    for path in files:
        parts = path.relative_to(folder).parts
        match = next((m for part in parts for d in _DOWNLOADS if (m := d.match(part))), None)
        if match:
            name = match["name"]
        elif len(parts) > 1 and (is_notebook(path) or not is_one_student):
            name = parts[0]
        elif is_notebook(path):
            name = owner if is_one_student else _without_lesson(path) or owner
        else:
            continue
        name = clip(" ".join(unicodedata.normalize("NFC", name).split()), 200)
        found[name, match["id"] if match else ""].append(path)
    namesakes = Counter(name for name, _ in found)
    named = {f"{n} ({id_})" if namesakes[n] > 1 and id_ else n: p for (n, id_), p in found.items()}
    return dict(sorted(named.items(), key=lambda item: _alphabetical(item[0])))


def _files_under(folder: Path, out: Path | None) -> list[Path]:
    def is_work(path: Path) -> bool:
        home = path.parent if path.name == FEEDBACK else path
        has_results = all(os.path.exists(home / name) for name in (SHEET, CLASS_PAGE))
        is_ours = has_results or (out and home.resolve() == out.resolve())
        is_environment = os.path.exists(path / "pyvenv.cfg")
        return not (is_ours or is_environment or path.name.startswith((".", "__")))

    files = []
    for here, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if is_work(Path(here, name))]
        files += [Path(here, name) for name in names if not name.startswith(".")]
        # A folder that is empty, or cannot be read, still stands for a student.
        files += [Path(here, f, ".empty") for f in folders if not _has_files(Path(here, f))]
    return sorted(files)


def _has_files(folder: Path) -> bool:
    return os.access(folder, os.R_OK) and any(n[0] != "." for n in os.listdir(folder))


def _without_lesson(path: Path) -> str:
    """What is left of a file's name, such as "ada" of "ada_4-your-own-strategy (1).ipynb"."""
    name = path.name[: path.name.lower().rindex(".ipynb")]
    if lesson := named_in(name):
        name = _COPY.sub("", name_pattern(lesson).sub("", name)).strip("-_ .()")
        return "" if len(name) == 1 and name.isdecimal() else name
    return name


def _alphabetical(name: str) -> tuple[str, str]:
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each)), name
