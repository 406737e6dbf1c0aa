"""Pictures of a board, in text and in HTML."""

from collections.abc import Callable, Collection, Iterable, Mapping

from .html import Html, faint, tag
from .words import label, table_text

INK = {"X": "#2878d8", "O": "#cc5a0a"}


def board_string(board: Iterable[str | None]) -> str:
    """A board as `Board` takes it: "XO. .X. ..."."""
    text = "".join(mark or "." for mark in board)
    return f"{text[:3]} {text[3:6]} {text[6:]}"


def board_text(board: Iterable[str | None]) -> str:
    """A board as a ruled grid, in which a free square shows its number."""
    cells = [mark or label(square) for square, mark in enumerate(board)]
    return "\n---------\n".join(" | ".join(cells[row : row + 3]) for row in (0, 3, 6))


def board_html(
    board: Iterable[str | None],
    *,
    last: int | None = None,
    line: Collection[int] = (),
    numbers: bool = True,
    size: int = 36,
) -> Html:
    """A board, with the last move underlined and a line shaded."""
    marks = list(board)

    def cell(square: int) -> Html:
        mark = marks[square]
        style = (
            f"width:{size}px;min-width:{size}px;height:{size}px;padding:0;line-height:1;"
            "text-align:center;vertical-align:middle;border:1px solid #999;"
        )
        if square in line or square == last:
            style += "background-color:rgba(255,200,0,0.2);"
        if mark is None:
            number = label(square) if numbers else ""
            return tag("td", faint(number), style=style + "font-size:11px")
        style += f"color:{INK[mark]};font-weight:bold;font-size:{max(19, size * 3 // 5)}px"
        return tag("td", tag("u", mark) if square == last else mark, style=style)

    spoken = "; ".join(", ".join(m or "free" for m in marks[row : row + 3]) for row in (0, 3, 6))
    return _grid(cell, f"Board, row by row: {spoken}")


def scores_text(board: Iterable[str | None], scores: Mapping[int, str], chosen: int) -> str:
    """A board with a score in its free squares, and brackets round the chosen one."""
    cells = [mark or scores.get(square, ".") for square, mark in enumerate(board)]
    cells[chosen] = f"[{cells[chosen]}]"
    return table_text([cells[row : row + 3] for row in (0, 3, 6)])


def scores_html(board: Iterable[str | None], scores: Mapping[int, str], chosen: int) -> Html:
    """The same, with the chosen one shaded and underlined."""
    marks = list(board)

    def cell(square: int) -> Html:
        mark, words = marks[square], scores.get(square, "")
        style = (
            "width:58px;height:36px;padding:0;line-height:1.2;text-align:center;"
            "vertical-align:middle;border:1px solid #999;"
        )
        if mark:
            style += f"color:{INK[mark]};font-weight:bold;font-size:19px"
            return tag("td", mark, style=style)
        if square == chosen:
            style += "background-color:rgba(255,200,0,0.2);font-weight:bold;"
            words = tag("u", words)
        return tag("td", words, style=style + "font-size:12px")

    spoken = "; ".join(
        f"square {label(square)}, {words}{', chosen' if square == chosen else ''}"
        for square, words in sorted(scores.items())
    )
    return _grid(cell, f"Scores: {spoken}")


def _grid(cell: Callable[[int], Html], spoken: str) -> Html:
    rows = [
        tag("tr", *map(cell, range(row, row + 3)), style="background-color:transparent")
        for row in (0, 3, 6)
    ]
    picture = tag("table", *rows, style="border-collapse:collapse;margin:0;width:auto")
    return tag("div", picture, role="img", aria_label=spoken)
