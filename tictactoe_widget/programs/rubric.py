"""The items that a program can be marked on, and a rubric, which gives each its points.

>>> read_rubric({"Taken_square": 2, "wins": 3})
{'wins': 3, 'taken square': 2}
"""

import os
import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from numbers import Real
from pathlib import Path

from ..drawing.words import brief, clip, series

Rubric = dict[str, float]

CONSOLE_GAME, CS50_FILE = "console game", "CS50 AI file"
MOST_POINTS = 10_000
MOST_BYTES = 100_000

# What each item asks. Users' code and marks depend on the names.
CONSOLE_ITEMS = {
    "squares": "A move lands on its square.",
    "turns": "Turns alternate.",
    "wins": "Every line wins, and nothing else does.",
    "draws": "A full board is a draw, but a ninth-move win is a win.",
    "result": "The right side is announced.",
    "final board": "The last board is shown.",
    "taken square": "A taken square is refused, without costing the turn.",
    "out of range": "A number out of range is refused, without costing the turn.",
    "not a number": "A word, a decimal or Enter is refused, without costing the turn.",
    "play again": '"Yes" starts a clean second game, and "no" starts none.',
}
CS50_ITEMS = {
    "player": "It says whose turn it is.",
    "actions": "It gives every free square.",
    "result": "It makes the move on a new board, and refuses an illegal one.",
    "winner": "It names the side with a line, or gives None.",
    "terminal": "It says whether the game is over.",
    "utility": "It scores a finished game as 1, -1 or 0.",
    "minimax": "It gives a best move, or None when the game is over.",
}
# These are judged only if a rubric names them.
_FURTHER_ITEMS = {
    "computer": "You can play against a computer.",
    "two people": "Two people can play.",
    "choose mark": "The first player can choose either mark.",
    "random start": "Chance decides who starts, and whoever starts is X.",
    "takes wins": "Its computer wins at once whenever it can.",
    "blocks": "If it cannot win, it blocks.",
    "centre": "With no win or block, it takes the centre.",
    "corner": "With no win, block or centre, it takes a corner.",
    "unbeatable": "Its computer cannot be beaten.",
    "messages": "It says something when it refuses an entry.",
}
FORM_ITEMS = {
    "functions": "It has two or more functions besides main.",
    "no classes": "It has no class.",
    "no globals": "No function uses a global variable that changes.",
    "top comment": "It starts with a comment.",
}
USUAL_ITEMS = {CONSOLE_GAME: CONSOLE_ITEMS, CS50_FILE: CS50_ITEMS}
ITEMS = {
    CONSOLE_GAME: CONSOLE_ITEMS | _FURTHER_ITEMS | FORM_ITEMS,
    CS50_FILE: CS50_ITEMS | FORM_ITEMS,
}
_NAMES = list(ITEMS[CONSOLE_GAME] | ITEMS[CS50_FILE])
_EXAMPLE = 'Write one item on each line, such as `wins = 3` or `"taken square" = 1.5`.'


def usual_rubric(kind: str) -> Rubric:
    """Many assignments do not ask for a second game, so that has no points."""
    return {item: 1 for item in USUAL_ITEMS[kind] if item != "play again"}


def items_for(kind: str, rubric: Rubric) -> list[str]:
    """Those that a report has."""
    return [item for item in ITEMS[kind] if item in USUAL_ITEMS[kind] or item in rubric]


def kinds_for(rubric: Rubric) -> list[str]:
    """The kinds of file that have all its items."""
    return [kind for kind in ITEMS if rubric.keys() <= ITEMS[kind].keys()]


def read_rubric(given: object) -> Rubric:
    """From a dict, or the path of a TOML file. Raises TypeError or ValueError."""
    if isinstance(given, Mapping):
        return _rubric_of(given, "The rubric")
    if not isinstance(given, str | os.PathLike):
        raise TypeError(
            f"{brief(given)} is no rubric. Give the name of a TOML file, or a dict from items to "
            'points, such as `{"wins": 3, "draws": 1}`.'
        )
    subject = f"The rubric {clip(str(given), 200)}"
    return _rubric_of(_table_in(Path(os.path.expanduser(given)), subject), subject)


def _table_in(path: Path, subject: str) -> dict[str, object]:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise ValueError(f"{subject} cannot be opened: {error.strerror}. Check its name.") from None
    if len(content) > MOST_BYTES:
        raise ValueError(f"{subject} is over {MOST_BYTES // 1000} kB. {_EXAMPLE}")
    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeError:
        raise ValueError(f"{subject} is not UTF-8 text. Save it as that.") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(
            f"{subject} is not TOML: {clip(str(error), 200)}. {_EXAMPLE} Name each once, and put "
            f"straight quotes around a name that has a space.{_choices()}"
        ) from None


def _rubric_of(table: Mapping[object, object] | dict[str, object], subject: str) -> Rubric:
    rubric: Rubric = {}
    for name, points in table.items():
        if isinstance(points, Mapping):
            raise ValueError(f"{subject} has the heading {brief(name)}. Leave it out. {_EXAMPLE}")
        if (item := _item_called(name, subject)) in rubric:
            raise ValueError(f'{subject} names "{item}" twice. Name it once.')
        is_a_number = isinstance(points, Real) and not isinstance(points, bool)
        if not (is_a_number and 0 <= points <= MOST_POINTS):  # type: ignore[operator]
            raise ValueError(
                f'{subject} gives "{item}" {brief(points)}. Give it a number from 0 to '
                f"{MOST_POINTS:,}, with no quotes."
            )
        rubric[item] = points if isinstance(points, int) else float(points)  # type: ignore[arg-type]
    if not any(rubric.values()):
        raise ValueError(f"{subject} gives no points. {_EXAMPLE}{_choices()}")
    if not kinds_for(rubric):
        own = [next(f'"{i}"' for i in rubric if i not in ITEMS[kind]) for kind in ITEMS]
        raise ValueError(
            f"{subject} has {own[0]}, for a {CS50_FILE}, and {own[1]}, for a {CONSOLE_GAME}. "
            f"Keep to one kind.{_choices()}"
        )
    return {item: rubric[item] for item in _NAMES if item in rubric}


def _item_called(name: object, subject: str) -> str:
    item = " ".join(re.sub("[-_]", " ", str(name)).casefold().split())
    if item not in _NAMES:
        near = "".join(f' Did you mean "{n}"?' for n in get_close_matches(item[:100], _NAMES, 1))
        raise ValueError(f"{subject} has {brief(name)}, which is no item.{near}{_choices()}")
    return item


def _choices() -> str:
    names = {kind: series((f'"{item}"' for item in ITEMS[kind]), "and") for kind in ITEMS}
    return "".join(f" For a {kind}, choose from {names[kind]}." for kind in ITEMS)
