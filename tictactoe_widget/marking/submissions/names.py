"""What a file's name says about whose it is, where no system has named it.

Take "Ada L lab4 final.ipynb" and "ben_4-your-own-strategy.ipynb".

- A *common word* is one that any student might put in a name: "lab4", "final", "strategy".
- A *personal word* is any other, so it may tell one student from another: "ada", "l", "ben".
- A *title* names the work itself. It is a lesson's whole name, or for a program a usual word such
  as "tictactoe".
- The *owner* is who the name says handed the file in: "ben". With no title to take away, it is the
  whole name, "Ada L lab4 final".
"""

import re
import unicodedata
from functools import cache

from ..which_lesson import lessons, name_pattern, named_in
from .forms import NOTEBOOK, Form

# Common words for what was set, and for which of their copies it is.
TASK_WORDS = (
    "lesson|lab|hw|homework|assignment|coursework|exercise|task|week|part|project|notebook|ps"
)
_COPY_WORDS = (
    "copy|of|my|old|new|final|draft|backup|attempt|try|first|second|latest|version|v|untitled|"
    "solution|solved|submission|work|src|code|tictactoe|ipynb|json|txt|zip"
)

BROWSERS_NUMBER = re.compile(r" ?\(\d+\)")  # It gives one to a second download of the same name.
_JUPYTERS_NUMBER = re.compile(r"-Copy\d+$")
_ENDING = re.compile(r"(?i)\.ipynb(\.json|\.txt)?$|\.py\.txt$|\.tar\.gz$|\.\w{1,4}$")
_WORD = re.compile(r"[^\W_]+")  # Letters and digits. An underscore parts words, as a space does.


def owner_in(file_name: str, form: Form = NOTEBOOK) -> str:
    """It is "" if there is nothing personal beside the title.

    >>> owner_in("ada_4-your-own-strategy-Copy1.ipynb"), owner_in("4-your-own-strategy (old).ipynb")
    ('ada', '')
    >>> from .forms import PROGRAM
    >>> [owner_in(each, PROGRAM) for each in ("ada_tic_tac_toe.py", "game (old).py", "game_07.py")]
    ['ada', '', '07']
    """
    stem = _JUPYTERS_NUMBER.sub("", _ENDING.sub("", file_name)) or file_name
    pieces = _pieces_beside_title(stem, form)
    if pieces is None:
        return stem
    personal = [piece.strip("-_ .()") for piece in pieces if personal_words(piece)]
    return " ".join(personal).removeprefix("Copy of ")


def _pieces_beside_title(stem: str, form: Form) -> list[str] | None:
    """What stands before and after the title, or None if there is no title."""
    unnumbered = BROWSERS_NUMBER.sub("", stem)
    if lesson := named_in(stem):
        return name_pattern(lesson).split(unnumbered, maxsplit=1)
    if form.usual_words and (title := _whole_word(form.usual_words)).search(stem):
        return title.split(unnumbered)
    return None


def personal_words(text: str, form: Form = NOTEBOOK) -> tuple[str, ...]:
    """Those of a name or a path, in lower case.

    >>> personal_words("week 2/Ada L lab4 final.ipynb"), personal_words("backup/my attempt.ipynb")
    (('ada', 'l'), ())
    """
    text = BROWSERS_NUMBER.sub(" ", unicodedata.normalize("NFC", text))
    for lesson in lessons():
        text = name_pattern(lesson).sub(" ", text)
    text = _common_word(form).sub(" ", text)
    return tuple(_WORD.findall(text.casefold()))


def without_task(name: str) -> str:
    """The name without its words for what was set, so that two of one student's can be matched.

    >>> without_task("Ada L - lab1"), without_task("HW 2_ada"), without_task("ada_final")
    ('Ada L', 'ada', 'ada_final')
    """
    return _perhaps_numbered(TASK_WORDS).sub("", name).strip("-_ .")


def is_late_folder(name: str) -> bool:
    """Such as "late" or "Late submissions"."""
    return personal_words(name) == ("late",)


def is_same_name(in_file_name: str, in_full: str) -> bool:
    """Canvas keeps only the letters, and its sheet may have the surname first or last."""
    return sorted(letters(in_file_name)) == sorted(letters(in_full))


def letters(text: str) -> str:
    """For comparing a name with what a system left of it in a file's name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


@cache
def _common_word(form: Form) -> re.Pattern[str]:
    of_lessons = {word for lesson in lessons() for word in lesson.name.split("-")[1:]}
    words = [form.usual_words, TASK_WORDS, _COPY_WORDS, *sorted(of_lessons)]
    return _perhaps_numbered("|".join(filter(None, words)))


def _perhaps_numbered(words: str) -> re.Pattern[str]:
    """Any of these words or its plural, and a small number after it: "labs", "lab 4", "Copy1"."""
    return _whole_word(rf"(?:{words})s?(?:[-_ ]?\d\d?)?")


def _whole_word(pattern: str) -> re.Pattern[str]:
    """It matches in any case, but only with no letter or digit on either side."""
    return re.compile(rf"(?i)(?<![^\W_])(?:{pattern})(?![^\W_])")
