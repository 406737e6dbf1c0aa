"""Find the nine squares in a board that has been typed or pasted as text.

Each row of text is either three squares or a ruling, and some could be both: `---` may be three
free squares. So every way to read the text is tried, and it is a board if all that work agree.

>>> cells_of_text("X|O| \\n-+-+-\\n |X| \\n-+-+-\\n | | ")
(['X', 'O', '.', '.', 'X', '.', '.', '.', '.'], True)
"""

import re
from itertools import product

from ..drawing.words import brief

SYMBOLS = ("X", "O", "", ".", "_", "-", *"0123456789")

# R is a row and L is a ruling: between all rows, around them, or under the first (Markdown).
_LAYOUT = re.compile("L?RLRLRL?|LRRRL|RRR|RLRR")


class Unreadable(Exception):
    """The text is no board, for the reason given."""


def cells_of_text(text: str) -> tuple[list[str], bool]:
    """The text of each square, and whether there were rulings."""
    if re.search("['\"]|None", text) and re.search(r", *0 *[],]|, *\[0", text):
        raise Unreadable('The number 0 could mean O or a free square. Write "O" or None.')
    text_rows = _plain(text).splitlines()
    written = [text_row for text_row in text_rows if text_row.strip()]
    readings = _readings(text_rows) if len(written) <= 13 else {}
    if len(readings) > 1:
        raise Unreadable("A line of dashes or spaces here could be a row of free squares, or not.")
    for cells, ruled in readings.items():
        return list(cells), ruled
    return _in_one_run(written), False


def _plain(text: str) -> str:
    """The text with a frame drawn in `|` and `-`, and a printed list made into rows."""
    text = text.lstrip("\ufeff").upper().replace("NONE", ".")
    text = re.sub("[│┃║]", "|", text)
    text = re.sub("[\u2500-\u257f\u2013\u2014]", "-", text)
    # A square may be in quotes, or in brackets of its own.
    text = re.sub(r"""(['"])(.?)\1""", lambda square: square[2].strip() or ".", text)
    text = re.sub(r"\[ ?(.) ?]", lambda square: square[1].strip() or ".", text)
    return re.sub(r"[\[\]]", "", re.sub(r"] *,?\s*\[|/", "\n", text))


def _readings(text_rows: list[str]) -> dict[tuple[str, ...], bool]:
    """Each way to read the text as three rows of squares, with whether it has rulings."""
    readings = {}
    for split in (_between_bars, _by_symbol, _by_column):
        rows = [cells if len(cells := split(text_row)) == 3 else [] for text_row in text_rows]
        roles = [_roles(text_row, row) for text_row, row in zip(text_rows, rows, strict=True)]
        if sum(len(each) > 1 for each in roles) > 12:
            continue
        for chosen in product(*roles):
            cells = [c for role, row in zip(chosen, rows, strict=True) if role == "R" for c in row]
            # Where a free square is a blank, a row of dashes is no row.
            is_consistent = not ("" in cells and ["-"] * 3 in [cells[:3], cells[3:6], cells[6:]])
            if _LAYOUT.fullmatch("".join(chosen)) and is_consistent:
                readings[tuple(cell.strip("_-") or "." for cell in cells)] = "L" in chosen
    return readings


def _roles(text_row: str, row: list[str]) -> list[str]:
    """What a row of text could be: "R" for squares, "L" for a ruling, or "" for padding."""
    is_row = row and all(cell in SYMBOLS for cell in row)
    is_ruling = re.fullmatch(r"[-=_+:|\s]*", text_row) and re.search("[-=_]", text_row)
    roles = ["R"] if is_row else []
    if is_ruling:
        roles.append("L")
    if not text_row.replace("|", "").strip():
        roles.append("")
    return roles


def _between_bars(text_row: str) -> list[str]:
    """Between bars, commas or tabs, a blank is a free square."""
    cells = [
        cell.strip() for cell in re.split("[|,]" if re.search("[|,]", text_row) else "\t", text_row)
    ]
    cells = [re.sub("^_+(.)_+$", r"\1", cell).strip() for cell in cells]  # As in `_X_|___`.
    if re.fullmatch(r"\s*\|( \S {5}| {5}\S )\|\s*", text_row):
        return []  # This is a frame around a whole row, and not around its middle square.
    return cells[1:4] if len(cells) == 5 and cells[0] == cells[4] == "" else cells


def _by_symbol(text_row: str) -> list[str]:
    """Each character is a square, and what is between them only separates."""
    has_blank_square = re.search(r"[|,]\s*[|,]", text_row)
    return [] if has_blank_square else list(re.sub(r"[\s|,]", "", text_row))


def _by_column(text_row: str) -> list[str]:
    """Each character is a square, even a space. Then nothing else may stand for a free one."""
    if framed := re.fullmatch(r"\s*\| (.) (.) (.) \|\s*", text_row):
        text_row = "".join(framed.groups())
    return [] if re.search("[._]", text_row) else [character.strip() for character in text_row]


def _in_one_run(text_rows: list[str]) -> list[str]:
    """Squares that simply follow each other. No break may move one into another row."""
    text = "\n".join(text_rows)
    cells = [cell.strip() for cell in re.split(r"[|,\n]", text)]
    if len(text_rows) == 1 and len(cells) == 9 and all(len(cell) <= 1 for cell in cells):
        return cells
    cells = list(re.sub(r"[\s|,]", "", text))
    if len(text_rows) not in (1, 9):
        for text_row in text_rows:
            row = _between_bars(text_row) if re.search("[|,]", text_row) else _by_symbol(text_row)
            if len(row) % 3 and "L" not in _roles(text_row, []):
                raise Unreadable(
                    f"A row has 3 squares, but {brief(text_row.strip())} has {len(row)}."
                )
        if any("L" in _roles(text_row, []) for text_row in text_rows) and set(cells) <= {
            *SYMBOLS,
            *"=+:",
        }:
            raise Unreadable("It is not clear which lines are rows, and which are rulings.")
    if len(cells) == 9 and re.search(r"[|,][^\S\n]*[|,]", text):
        raise Unreadable("It has nine squares, and a blank one as well.")
    start = 0
    for group in re.findall(r"[^\s|,]+", text) if len(cells) == 9 else []:
        end = start + len(group)
        if start // 3 != (end - 1) // 3 and (start % 3 or end % 3):
            raise Unreadable(f"{brief(group)} runs from one row of 3 squares into the next.")
        start = end
    return cells
