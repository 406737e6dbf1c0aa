"""A comparison as text and as HTML."""

from ..drawing.display import as_html, as_text
from ..drawing.html import Html, banner, join, prose, table
from ..drawing.words import table_text
from .comparison import Comparison


@as_text.register
def comparison_text(comparison: Comparison) -> str:
    return "\n".join([table_text(_rows(comparison)), *comparison.remarks])


@as_html.register
def comparison_html(comparison: Comparison) -> Html:
    return join(table(_rows(comparison)), *(banner("plain", prose(n)) for n in comparison.remarks))


def _rows(comparison: Comparison) -> list[list[str]]:
    rows = zip(comparison.names, comparison.rows, strict=True)
    top = ["X wins / draw / O wins", *(f"{name} as O" for name in comparison.names)]
    return [top, *([f"{name} as X", *map(str, row)] for name, row in rows)]
