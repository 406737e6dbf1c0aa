"""Draw a tree of cards, each a small board, in text and in HTML.

The HTML is strips of inline blocks, whose borders are the tree's edges. It has no SVG, which a
notebook that Jupyter does not trust would lose.

>>> leaf = Card(tuple("XOXXOOOXX"), 8, "0")
>>> print(tree_text(Card((*"XOXXOOOX", None), None, "0", ("X chooses",), children=(leaf,))))
XOX XOO OX.  0, X chooses
  | XOX XOO OXX  0
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import Literal

from .boards import board_html, board_string
from .html import Html, join, tag

MOST_ACROSS = 9

_CARD_WIDTH = 100
_PLAIN, _BOLD = "1px solid #999", "4px solid #2e9e4b"
_FRAMES = {
    "": "2px solid transparent",
    "skipped": "2px dashed #999",
    "current": "2px solid #2878d8",
    "wrong": "2px solid #e5484d",
}


@dataclass(frozen=True)
class Card:
    """One call. In a tree of over MOST_ACROSS leaves, only one card a level may have children."""

    marks: tuple[str | None, ...]
    square: int | None  # The move that leads to it.
    title: str  # What it returned, or why it returned nothing.
    notes: tuple[str, ...] = ()
    look: Literal["", "skipped", "current", "wrong", "unseen"] = ""
    flag: str = ""  # The frame's meaning in words, such as "the first wrong call".
    is_principal: bool = False  # It is on the principal variation: the moves that gave the result.
    key: str = ""  # What a click on it should open.
    children: tuple["Card", ...] = ()

    @property
    def leaves(self) -> int:
        return sum(child.leaves for child in self.children) or 1


def tree_text(card: Card, indent: str = "") -> str:
    """An outline, with a call on each line."""
    words = ", ".join(filter(None, [card.title, *card.notes]))
    text = f"{indent}{board_string(card.marks)}  {words}"
    if card.flag:
        text += f"  <-- {card.flag}"
    shown = [child for child in card.children if child.look != "unseen"]
    return "\n".join([text, *(tree_text(child, indent + "  | ") for child in shown)])


def tree_html(top: Card) -> Html:
    """The tree in rows. An outline is hidden beside it, which style.css swaps in when narrow."""
    rows = _rows(top)
    across = round(max(x for row in rows for _, x, _ in row) + 1)
    strips = []
    for row in rows:
        strips += [*_edges(row, across), _cards(row, across)]
    style = f"max-width:{across * _CARD_WIDTH}px;min-width:{across * 76}px;margin:0 auto"
    page = tag("div", *strips, style=style + ";white-space:nowrap;font-size:0;line-height:0")
    names = {"tabindex": "0", "role": "group", "aria_label": "The tree of calls"}
    wide = tag("div", page, class_="ttt-rows", style="overflow:auto;margin:6px 0", **names)
    narrow = tag("div", _outline(top), class_="ttt-outline", style="display:none")
    return tag("div", wide, narrow, class_=f"ttt-tree ttt-across-{ceil(across / 3) * 3}")


# Each card of a row, with its place and its parent's. A place counts in cards from the left.
Row = list[tuple[Card, float, float | None]]


def _rows(top: Card) -> list[Row]:
    rows: list[Row] = []
    if top.leaves <= MOST_ACROSS:
        level: list[tuple[Card, int, float | None]] = [(top, 0, None)]
        while level:
            rows.append([(card, left + (card.leaves - 1) / 2, up) for card, left, up in level])
            level = [
                (child, left + sum(each.leaves for each in card.children[:at]), x)
                for (card, left, _), (_, x, _) in zip(level, rows[-1], strict=True)
                for at, child in enumerate(card.children)
            ]
        return rows
    path = [top]
    while opened := [child for child in path[-1].children if child.children]:
        path.append(opened[0])
    across = max(len(card.children) for card in path)
    rows.append([(top, (across - 1) / 2, None)])
    for card in path:
        x = next(x for each, x, _ in rows[-1] if each is card)
        left = max(0, min(x - (len(card.children) - 1) / 2, across - len(card.children)))
        rows.append([(child, int(2 * left) / 2 + at, x) for at, child in enumerate(card.children)])
    return rows


def _edges(row: Row, across: int) -> Iterator[Html]:
    """Two strips of half-card pieces, whose borders join a row to the one above."""
    if row[0][2] is None:  # The top card has nothing above it.
        return
    down, along, into = ([""] * 2 * across for _ in range(3))
    for card, x, up in sorted(row, key=lambda each: each[0].is_principal):
        if up is not None and card.look != "unseen":
            edge, here, there = (
                _BOLD if card.is_principal else _PLAIN,
                int(2 * x + 1),
                int(2 * up + 1),
            )
            down[there], into[here] = edge, "1px dashed #999" if card.look == "skipped" else edge
            for piece in range(min(here, there), max(here, there)):
                along[piece] = edge
    for lefts, tops in ((down, [""] * 2 * across), (into, along)):
        pieces = []
        for (left, top), same in groupby(zip(lefts, tops, strict=True)):
            style = f"height:9px;border-left:{left or 0};border-top:{top or 0};"
            widths = [0.5] * len(list(same))
            pieces += [_piece(each, across, style) for each in (widths if left else [sum(widths)])]
        yield tag("div", *pieces)


def _cards(row: Row, across: int) -> Html:
    pieces, reached = [], 0.0
    for card, x, _ in row:
        if card.look != "unseen":
            style = "white-space:normal;text-align:center;"
            pieces += [_piece(x - reached, across), _piece(1, across, style, _card(card))]
            reached = x + 1
    return tag("div", *pieces)


def _piece(width: float, across: int, style: str = "", *parts: str) -> Html:
    style += "display:inline-block;vertical-align:top;box-sizing:border-box;"
    return tag("div", *parts, style=f"{style}width:{100 * width / across:.3f}%")


def _outline(card: Card) -> Html:
    shown = [child for child in card.children if child.look != "unseen"]
    edge = _BOLD if card.is_principal else _PLAIN
    branches = [tag("div", _outline(child), class_="ttt-branch") for child in shown]
    return join(tag("div", _card(card), style=f"--line:{edge}", class_="ttt-twig"), *branches)


def _breaking_at_equals(note: str) -> Html:
    """An argument that is too long for its card goes on after the `=`, and not in mid-value."""
    name, equals, value = note.partition("=")
    return join(name, equals, value and tag("span", value, style="display:inline-block"))


def _card(card: Card) -> Html:
    picture = board_html(card.marks, last=card.square, numbers=False, size=21)
    grey = "filter:grayscale(1) opacity(0.7);" if card.look == "skipped" else ""
    words = [tag("div", tag("b", card.title), style="font-size:13px")]
    words += [tag("div", _breaking_at_equals(note)) for note in card.notes]
    if card.flag:
        words.append(tag("div", tag("b", tag("u", card.flag))))
    style = (
        f"border:{_FRAMES[card.look]};border-radius:6px;margin:0 1px;padding:2px 0;"
        "font-size:11px;line-height:1.35;overflow-wrap:anywhere"
    )
    parts = tag("div", picture, style=f"{grey}display:inline-block"), tag("div", *words)
    return tag("div", *parts, style=style, class_="ttt-call", data_call=card.key)
