"""How a result gets on screen without knowing how it is drawn.

A `*_view.py` file registers a function for its kind of result with `as_text` and `as_html`.
"""

from functools import singledispatch
from typing import Any

from .words import numbered


@singledispatch
def as_text(result: object) -> str:
    raise NotImplementedError


@singledispatch
def as_html(result: object) -> str:
    raise NotImplementedError


class Displayable:
    """A result that reads well at a prompt, in a notebook and in a failed assert."""

    def __repr__(self) -> str:
        return numbered(as_text(self))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        return numbered(as_html(self))
