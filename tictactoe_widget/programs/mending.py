"""Small edits to a whole file, and the findings that say where a fault is."""

import ast
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from .. import causes
from ..checker.report import Finding, Listing
from ..diagnosis.experiments.edits import Change, end_of, start_of
from ..diagnosis.experiments.mending import hint_of
from ..diagnosis.experiments.outside import LIBRARIES
from ..diagnosis.experiments.parts import Part, innermost_function
from ..diagnosis.experiments.repairs import KINDS, NEW_LINE, Ingredients, Repairs
from ..diagnosis.experiments.twins import Site, twin_edits
from ..drawing.words import series
from .program import Program
from .terminal import Crash

MOST_TWINS = 300
OUT_OF_TIME = (
    "Time ran out in the search for the faulty lines, so one fault may fail several items."
)

# All that a game needs of `os` and its like. The runner carries out none of these.
_HARMLESS = {
    "os.system",
    "os.name",
    "platform.system",
    "subprocess.call",
    "subprocess.run",
    "IPython.display.clear_output",
}
_ONLY_PRINT = {"__future__", "colorama", "termcolor", "tabulate", "textwrap", "getpass", "secrets"}
_ENDLESS = {"itertools.cycle", "itertools.count", "itertools.repeat", "itertools.*"}
_NEAR = 4  # Lines that are shown on each side, outside a function.


class Edit(NamedTuple):
    sites: tuple[Site, ...]
    source: str


def edits_of(program: Program, linenos: Collection[int]) -> Iterator[Edit]:
    """Each touches a statement on these lines, and may make the same change elsewhere too.

    The likeliest come first. A fault is often written twice, once for each side.
    """
    wanted = set(linenos)
    for node in ast.walk(program.tree):
        if isinstance(node, ast.stmt) and not hasattr(node, "body"):
            own = range(node.lineno, (node.end_lineno or 0) + 1)
            wanted.update(() if wanted.isdisjoint(own) else own)

    def is_wanted(edit: tuple[Site, ...]) -> bool:
        return any(site.lineno in wanted for site in edit)

    namespace = dict.fromkeys(program.top_level_variables, 0)
    repairs = _FileRepairs(program.source, Ingredients.of([program.source], namespace))
    part = Part(str(program.path), program.tree.body[0])
    sites = [Site(part, each, repairs.text(each.start, each.end)) for each in repairs.all()]
    for kinds in KINDS:
        group = [site for kind in kinds for site in sites if site.change.kind == kind]
        twins = twin_edits(group) if kinds is KINDS[0] else []
        for edit in chain(
            filter(is_wanted, zip(group)), islice(filter(is_wanted, twins), MOST_TWINS)
        ):
            yield Edit(edit, repairs.with_changes(site.change for site in edit))


class _FileRepairs(Repairs):
    """Much of a console game is at its top level, and in loops that ask again."""

    def __init__(self, source: str, ingredients: Ingredients) -> None:
        super().__init__(source, ingredients)
        self._globals = [name for name in ingredients.alike if name.isidentifier()]

    def at(self, node: ast.AST, variables: list[str]) -> Iterator[Change]:
        yield from super().at(node, variables or self._globals)
        for block in (getattr(node, name, None) for name in ("body", "orelse")):
            if isinstance(node, ast.If | ast.ExceptHandler) and isinstance(block, list) and block:
                last = block[-1]
                margin = self.text((last.lineno, 0), start_of(last))
                for word in ("continue", "break", "return", *self._calls_again(node)):
                    if isinstance(last, ast.Pass):
                        yield Change("statement", start_of(last), end_of(last), word)
                    elif margin.isspace() and isinstance(last, ast.Expr | ast.Assign):
                        yield Change(NEW_LINE, end_of(last), end_of(last), f"; {word}")

    def _calls_again(self, node: ast.AST) -> list[str]:
        """Some ask again by calling the same function."""
        function = self.function_of(node)
        if not isinstance(function, ast.FunctionDef):
            return []
        call = f"{function.name}({', '.join(each.arg for each in function.args.args)})"
        return [call, f"return {call}"]


def way_out(program: Program) -> str:
    """Something by which an edited copy could reach files or processes, or "".

    An endless iterator counts too: nothing can stop `list` from filling memory with one.
    """
    for each in program.with_modules():
        for node in ast.walk(each.tree):
            used = []
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                used = [f"{node.value.id}.{node.attr}"] if node.value.id in each.imports else []
            elif isinstance(node, ast.ImportFrom) and not node.level:
                used = [f"{node.module}.{name.name}" for name in node.names]
            elif isinstance(node, ast.Import):
                used = [f"{name.name}.*" for name in node.names if name.asname]
            elif isinstance(node, ast.Name) and node.id in ("open", "exec", "__import__"):
                return node.id
            for name in used:
                library = name.partition(".")[0]
                is_known = (
                    library in LIBRARIES.split()
                    or library in _ONLY_PRINT
                    or library in program.own_names
                )
                if name in _ENDLESS or (not is_known and name not in _HARMLESS):
                    return name
    return ""


def edit_finding(program: Program, edit: Edit, outcome: str) -> Finding:
    linenos = sorted({site.lineno for site in edit.sites})
    listings: dict[int, Listing] = {}
    for lineno in linenos:
        listing = listing_of(program, lineno)
        old = listings.get(listing.first, replace(listing, marked=()))
        listings[listing.first] = replace(old, marked=(*old.marked, lineno))
    names = {listing.name for listing in listings.values()}
    function = listing_of(program, linenos[0]).name
    where = f"line{'s' * (len(linenos) > 1)} {series(linenos, 'and')}"
    where += f" of `{function}`" if function and len(names) == 1 else ""
    words, hint = f"A small change to {where}", hint_of(program.source, edit.source)
    if (change := edit.sites[0].change).kind == NEW_LINE:
        words = f"One more line after {where}"
        hint = f"After {where}, add:\n    {change.text.strip().lstrip('; ')}"
    return Finding(
        causes.SMALL_CHANGE,
        f"{words} makes {outcome}.",
        function=function or None,
        line=linenos[0],
        listings=tuple(listings.values()),
        hint=hint,
    )


def crash_finding(program: Program, crash: Crash) -> Finding:
    """It has no words, as the message quotes the line."""
    assert crash.location
    file, lineno = crash.location.code.co_filename, crash.location.lineno
    owner = next((each for each in program.with_modules() if str(each.path) == file), program)
    return Finding(causes.ERROR, "", function=listing_of(owner, lineno).name or None, line=lineno)


def listing_of(program: Program, lineno: int) -> Listing:
    """The innermost function that holds this line, or else the lines near it."""
    lines = program.source.split("\n")
    if node := innermost_function(program.tree, lineno):
        return Listing(
            node.name, node.lineno, tuple(lines[node.lineno - 1 : node.end_lineno]), (lineno,)
        )
    first = max(1, lineno - _NEAR)
    return Listing("", first, tuple(lines[first - 1 : lineno + _NEAR]), (lineno,))
