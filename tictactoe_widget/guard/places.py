"""Find the student's own lines in a traceback, and quote them."""

import linecache
import os
import traceback

from ..drawing.words import clip

PACKAGE_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep
_NOT_THEIRS = (PACKAGE_FOLDER, os.path.dirname(os.__file__), "<froz")

Place = tuple[str, int, str]  # A file, a line number and a function's name.


def their_line(error: BaseException) -> str:
    """The last line of the student's own code that ran, quoted."""
    places = their_places(error)
    return quote(places[-1]) if places else ""


def their_places(error: BaseException) -> list[Place]:
    return [
        (frame.f_code.co_filename, number, frame.f_code.co_qualname)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if number and _is_theirs(frame.f_code.co_filename)
    ]


def _is_theirs(file: str) -> bool:
    return not file.startswith(_NOT_THEIRS) and "site-packages" not in file


def quote(place: Place) -> str:
    file, number, function = place
    name = [part for part in function.split(".") if not part.startswith("<")] or ["a lambda"]
    source = clip(linecache.getline(file, number).strip(), 200)
    return f"In {name[-1]}, line {number}" + (f":\n    {source}" if source else ".")


def while_around(place: Place) -> Place | None:
    """The `while` line of the innermost loop around a line, found by indentation."""
    file, number, function = place
    depth = 10_000
    for above in range(number, 0, -1):
        line = linecache.getline(file, above)
        text, indent = line.strip(), len(line) - len(line.lstrip())
        if text and not text.startswith("#") and indent < depth:
            depth = indent
            if text.startswith(("while ", "while(")):
                return file, above, function
            if text.startswith("def "):
                break
    return None
