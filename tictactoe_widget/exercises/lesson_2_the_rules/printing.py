"""Find a board in what a student's code printed, whatever is drawn between its squares."""

import re
from functools import lru_cache

from ...logic.board import Board


def shows(printed: str, board: Board) -> bool:
    """Whether the board's three rows are in this text."""

    def rows(text: str) -> str:
        return f"/{'/'.join(filter(None, map(letters, text.splitlines())))}/"

    return rows(str(board)) in rows(printed)


def other_rows(printed: str, board: Board) -> list[str]:
    """The lines that look like a row of a board, apart from one printing of this one."""
    found = [row for row in map(letters, printed.splitlines()) if re.fullmatch("[XO0-8]{3}", row)]
    for row in filter(None, map(letters, str(board).splitlines())):
        if row in found:
            found.remove(row)
    return sorted(found)


def first_difference(printed: str, board: Board) -> str:
    """Words on the first square that is wrong, if three rows of three were printed."""
    text_rows = list(filter(None, map(letters, printed.splitlines())))
    if list(map(len, text_rows)) == [3, 3, 3]:
        for square, shown in enumerate("".join(text_rows)):
            if shown != (right := board[square] or str(square)):
                return f"Square {square} shows {shown}, and should show {right}."
    return ""


def words_in(printed: str, board: Board) -> list[str]:
    """The lines that are no part of this board."""
    rows = set(map(letters, str(board).splitlines())) - {""}
    text_rows = map(str.strip, printed.splitlines())
    return [each for each in text_rows if letters(each) not in rows and each.strip("-+=| ")]


def is_part_of_a_board(text: str) -> bool:
    """Whether this line has only squares, or only what is drawn between them."""
    is_a_rule = not text.strip("-+=|_ ─┼━╋")
    return is_a_rule or bool(re.fullmatch("([XO0-8]|None){3,}", letters(text)))


@lru_cache(1000)  # Each board of each game has the same few rows.
def letters(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "", text)
