"""The names that learning systems give to the files in a download.

>>> claim = CANVAS.claim(PurePosixPath("lab/lada_LATE_12_3456_helper.py"))
>>> claim.name, claim.id, claim.is_late, str(claim.own_name), claim.prefix
('lada', '12', True, 'helper.py', 'lada_LATE_12_3456')
"""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from .download import is_zip


class Claim(NamedTuple):
    """Whose a file is, by one system's reading of its path."""

    name: str
    id: str
    is_late: bool
    own_name: PurePosixPath  # What the student called it, in a folder for its attempt if any.
    prefix: str  # Canvas's part of the name, which its bulk upload wants back.
    folder: PurePosixPath  # Where the system's names are.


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
