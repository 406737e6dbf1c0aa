"""Put a mend into words: where it is, with the student's own lines, and the edit as a hint."""

from itertools import groupby, zip_longest
from textwrap import dedent

from ... import causes
from ...checker.finding import Finding
from ...drawing.words import clip, series
from .mending import Mend
from .repairs import NEW_LINE
from .twins import Site


def mend_finding(mend: Mend) -> Finding:
    first, places = mend.edit[0], dict[str, list[Site]]()
    for site in mend.edit:
        places.setdefault(site.part.name_at(site.lineno), []).append(site)
    where = series((_lines_text(name, sites) for name, sites in places.items()), "and")
    listings = tuple(
        sites[0].part.listing([site.lineno for site in sites]) for sites in places.values()
    )
    what, hints = "A small change to", [_hint(p.source, new) for p, new in mend.sources.items()]
    if first.change.kind == NEW_LINE:
        what = "One more line after"
        lines = {site.lineno: site.change.text.lstrip("; \t\n") for site in mend.edit}
        hints = [f"After line {lineno}, add:\n    {text}" for lineno, text in lines.items()]
    return Finding(
        causes.SMALL_CHANGE,
        f"{what} {where} makes {mend.outcome}.",
        function=first.function,
        line=first.lineno,
        listings=listings,
        hint="\n".join(hints),
    )


def _lines_text(name: str, sites: list[Site]) -> str:
    linenos = sorted({site.lineno for site in sites})
    owner = " of the lambda" if name == "<lambda>" else f" of `{name}`" if name else ""
    return f"line{'s' if len(linenos) > 1 else ''} {series(linenos, 'and')}{owner}"


def _hint(old: str, new: str) -> str:
    """Each stretch of lines that differs, as it would then be. An edit keeps their numbers."""
    pairs = enumerate(zip_longest(old.split("\n"), new.split("\n"), fillvalue=""), 1)
    hints = []
    for differs, same in groupby(pairs, lambda pair: pair[1][0] != pair[1][1]):
        linenos, texts = zip(*same, strict=True)
        before, after = ([each[at] for each in texts if each[at].strip()] for at in (0, 1))
        if differs:
            where = (
                f"Line {linenos[0]}" if len(linenos) == 1 else f"Lines {linenos[0]}-{linenos[-1]}"
            )
            rows = dedent("\n".join(before + after)).split("\n")  # A change of indentation shows.
            code = [f"    {clip(row, 200)}" for row in rows]
            hints += [f"{where}, as you have it:", *code[: len(before)]]
            hints += ["With the change:", *code[len(before) :]]
    return "\n".join(hints)
