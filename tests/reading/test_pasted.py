"""Boards as people paste them are read rightly, or refused with the cause."""

import pytest

from tictactoe_widget import Board, InvalidBoard, adapt, rules
from tictactoe_widget.logic.tree import positions

# A row, the ruling between rows, and the ruling around them.
GRIDS = [
    ("{}{}{}", "---", None),
    ("{}|{}|{}", "-|-|-", None),
    ("{}|{}|{}", "-+-+-", None),
    (" {} | {} | {} ", "-----------", None),
    ("| {} | {} | {} |", None, None),
    ("| {} | {} | {} |", "- - - - - - -", "- - - - - - -"),
    ("| {} | {} | {} |", "+---+---+---+", "+---+---+---+"),
    ("| {} {} {} |", None, "---------"),
    ("│ {} │ {} │ {} │", "├───┼───┼───┤", "┌───┬───┬───┐"),
    ("[{}][{}][{}]", None, None),
    ("{}\t{}\t{}", None, None),
    ("{},{},{}", None, None),
    ("['{}', '{}', '{}']", None, None),
]


def grid(row, between, around):
    def write(cells):
        rows = [row.format(*cells[at : at + 3]) for at in (0, 3, 6)]
        text = f"\n{between}\n".join(rows) if between else "\n".join(rows)
        return f"{around}\n{text}\n{around}\n" if around else text

    return write


def markdown(cells):
    top, *rest = grid("| {} | {} | {} |", None, None)(cells).splitlines()
    return "\n".join([top, "|-|-|-|", *rest])


FORMS = {repr(each): grid(*each) for each in GRIDS} | {
    "markdown": markdown,
    "padded": grid("     |     |\n  {}  |  {}  |  {}  ", "_____|_____|_____", None),
    "underlined": grid("_{}_|_{}_|_{}_", None, None),
    "printed list": str,
    "printed rows": lambda cells: str([cells[:3], cells[3:6], cells[6:]]),
}


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("free", [" ", ".", "-", "_", 0, 1])
@pytest.mark.parametrize("form", FORMS)
def test_no_form_is_ever_misread(form, free):
    refused = 0
    for board in positions()[::37]:
        cells = [
            m or (free if isinstance(free, str) else str(s + free)) for s, m in enumerate(board)
        ]
        for text in (FORMS[form](cells), FORMS[form](cells).lower().replace("\n", "\r\n")):
            try:
                assert Board(text) == board, text
            except InvalidBoard:
                assert free == 0 and board.free == [0], text  # That 0 could be an O.
                refused += 1
    assert refused < 20


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("XO\n.X..\n..O", "'XO' has 2"),
        ("XO .X.. ..O", "from one row"),
        ("XO \n---\nX  ", "has 2"),
        ("X| |O|X\n.|.|.\n.|.|.", "has 4"),
        ("X O\n. . .\n. . .", "has 2"),
        ("0 | X | O\nX | O | X\nX | O | O", "could be an O"),
        ([1, 2, *[None] * 7], "numbers could be marks"),
        ("1 2 . . . . . . .", "numbers could be marks"),
        ("['X', 'O', 'X', 0, 'O', 'X', 'X', 'O', 'X']", "could mean O"),
        ("-\n" * 400, "rulings"),
    ],
    ids=range(10),
)
def test_what_is_in_doubt_is_refused_with_the_cause(position, cause):
    with pytest.raises(InvalidBoard, match=cause):
        Board(position)


def test_rules_and_adapted_programs_take_text():
    for name in rules.__all__:
        assert getattr(rules, name)("XX. OO. ...") == getattr(rules, name)(Board("XX. OO. ..."))
    assert adapt(lambda cells: cells.index(" "), [" "] * 9)("XX. OO. ...") == 2
