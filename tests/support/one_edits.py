"""Every slip of one edit to some code."""

import ast
import warnings
from typing import NamedTuple

from tictactoe_widget.diagnosis.experiments.edits import Slips


class Edit(NamedTuple):
    kind: str  # "operator", "constant", "name", "indentation" or "dropped line".
    lineno: int
    old: str  # That line before and after, without its indentation unless that is what changed.
    new: str
    source: str  # All the code, with the edit made.


def one_edits(source: str) -> list[Edit]:
    """Each differs from the source and from the others, and compiles. They are in order of line."""
    slips, tree = Slips(source), ast.parse(source)
    seen, edits = {ast.dump(tree)}, []
    for change in slips.within(tree, []):
        edited, lineno = slips.with_changes([change]), change.start[0]
        if (meaning := _meaning(edited)) and meaning not in seen:
            seen.add(meaning)
            old, new = (each.split("\n")[lineno - 1] for each in (source, edited))
            if change.kind != "indentation":
                old, new = old.strip(), new.strip()
            edits.append(Edit(change.kind, lineno, old, new, edited))
    return sorted(edits, key=lambda edit: edit.lineno)


def _meaning(source: str) -> str:
    """The same for code that differs only in layout, and "" if it does not compile."""
    try:
        with warnings.catch_warnings(action="error"):  # Python itself points out `x is 1`.
            compile(source, "<edit>", "exec")
    except (SyntaxError, SyntaxWarning):
        return ""
    return ast.dump(ast.parse(source))
