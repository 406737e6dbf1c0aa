"""A bar chart in plain HTML, which shows even in a notebook that Jupyter does not trust yet."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from .html import Html, join, tag

HEIGHT, WIDTH, AXIS_WIDTH, TEXT_HEIGHT = 168, 294, 58, 14  # In pixels.
MOST_LABELS = 6

_BLOCK = "display:inline-block;vertical-align:bottom;"


class Series(NamedTuple):
    """One bar for each column. A height of 1 reaches the first tick above the lowest."""

    name: str
    colour: str
    heights: Sequence[float]
    words: Sequence[str]  # What each bar stands for.


def bar_chart(
    title: str, ticks: Sequence[str], series: Sequence[Series], across: str, columns: Sequence[str]
) -> Html:
    """`ticks` go up the side, evenly spaced. `across` says what the columns count."""
    step, width = HEIGHT / (len(ticks) - 1), WIDTH // len(columns)
    bars = [_column(series, at, step, width, column) for at, column in enumerate(columns)]
    rules = (
        "background-image:linear-gradient(rgba(128,128,128,0.35) 1px,transparent 1px);"
        f"background-size:100% {step:g}px;border-left:1px solid #888;border-bottom:1px solid #888;"
    )
    strut = tag("div", style=f"{_BLOCK}height:{HEIGHT}px")
    plot = tag("div", strut, *bars, style=f"{_BLOCK}{rules}line-height:0;font-size:0")
    key = [
        join(tag("span", "■ ", style=f"color:{s.colour}"), s.name, " ") for s in series if s.name
    ]
    under = f"margin-left:{AXIS_WIDTH}px;width:{width * len(columns)}px;text-align:center"
    ends = (f"{each.name} from {each.words[0]} to {each.words[-1]}".strip() for each in series)
    return tag(
        "div",
        tag("div", tag("b", title), " ", *key, style="margin-bottom:4px"),
        tag("div", _side(ticks, step), plot),
        _foot(columns, width),
        tag("div", across, style=under),
        role="img",
        aria_label=f"Chart. {title}: {', '.join(ends)}. {across}: {columns[0]} to {columns[-1]}.",
        style=f"{_BLOCK}margin:8px 24px 4px 0;font-size:12px;line-height:{TEXT_HEIGHT}px;"
        "white-space:nowrap",
    )


def _column(series: Sequence[Series], at: int, step: float, width: int, column: str) -> Html:
    size = f"width:{(width - 2) // len(series)}px;"
    bars = [
        tag(
            "div",
            style=f"{_BLOCK}{size}height:{s.heights[at] * step:.0f}px;background-color:{s.colour}",
            title=f"{column}: {s.words[at]} {s.name}".strip(),
        )
        for s in series
    ]
    return tag("div", *bars, style=f"{_BLOCK}width:{width}px;text-align:center")


def _side(ticks: Sequence[str], step: float) -> Html:
    """The labels up the side. Each stands on the line that it names."""
    heights = [TEXT_HEIGHT, *[step] * (len(ticks) - 1)]
    labels = [
        tag(
            "div",
            tick,
            style=f"padding:{height - TEXT_HEIGHT:g}px 4px 0 0;height:{TEXT_HEIGHT - 1}px;"
            "box-sizing:content-box;border-bottom:1px solid #888",
        )
        for tick, height in zip(reversed(ticks), heights, strict=True)
    ]
    return tag("div", *labels, style=f"{_BLOCK}width:{AXIS_WIDTH}px;text-align:right")


def _foot(columns: Sequence[str], width: int) -> Html:
    """A few labels along the foot, each centred under its column."""
    every = ceil((len(columns) - 1) / (MOST_LABELS - 1)) or 1
    style = f"{_BLOCK}width:{every * width}px;text-align:center"
    labels = [tag("div", column, style=style) for column in columns[::every]]
    indent = AXIS_WIDTH + 1 + width // 2 - every * width // 2
    return tag("div", *labels, style=f"margin:2px -{every * width // 2}px 0 {indent}px")
