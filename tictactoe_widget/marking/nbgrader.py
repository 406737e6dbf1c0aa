"""Turn a lesson into an nbgrader source notebook. It needs no nbgrader to do so.

>>> print(_test("win", "exercises.win(win)"))
marked = exercises.win(win)
display(marked)
assert marked, marked
"""

import ast
import re
from textwrap import indent
from typing import Any

from ..exercises.course import EXERCISES

_BEGIN, _END = "### BEGIN SOLUTION", "### END SOLUTION"

JsonCell = dict[str, Any]


def as_source(cells: list[JsonCell]) -> list[JsonCell]:
    """Each starter becomes an answer cell that holds its solution, and each check a test cell."""
    texts = {cell["id"]: "".join(cell["source"]) for cell in cells}
    kept = []
    for cell in cells:
        name, _, role = cell["id"].rpartition("-")
        if role == "starter":
            (solution,) = re.findall(r"```python\n(.*)```", texts[f"{name}-solution"], re.DOTALL)
            _fill(cell, _answer(name, texts[cell["id"]], solution), f"{name}-answer", solution=True)
        elif role == "check":
            _fill(cell, _test(name, texts[cell["id"]]), name, grade=True, locked=True, points=1)
        elif cell["cell_type"] == "markdown":
            words = re.sub(r"(?<=eplace the\s)`\.\.\.`", "`raise` line", texts[cell["id"]])
            cell["source"] = words.splitlines(keepends=True)
        if role != "solution":
            kept.append(cell)
    return kept


def _fill(cell: JsonCell, source: str, grade_id: str, **roles: object) -> None:
    cell["source"] = source.splitlines(keepends=True)
    plain = {"grade": False, "locked": False, "solution": False, "task": False}
    cell["metadata"]["nbgrader"] = plain | roles | {"grade_id": grade_id, "schema_version": 3}


def _answer(name: str, starter: str, solution: str) -> str:
    """nbgrader puts a `raise` in place of the solution. Inside the function, it stops no cell."""
    if not starter.endswith("..."):
        note = "# Put your answer in the code above, and delete the two lines below."
        return f"{starter}\n\n\n{note}\n{_BEGIN}\n{solution}{_END}"
    *helpers, function = ast.parse(solution).body
    assert isinstance(function, ast.FunctionDef) and function.name == name
    text_rows = solution.splitlines()
    above = "\n".join(text_rows[: function.lineno - 1]).strip() + "\n\n" if helpers else ""
    body = "\n".join(text_rows[function.body[0].end_lineno :])  # All that follows the docstring.
    return f"{starter.removesuffix('...')}{_BEGIN}\n{indent(above, '    ')}{body}\n    {_END}"


def _test(name: str, check: str) -> str:
    """nbgrader gives full marks to a cell that raises nothing, or else the number that ends it."""
    *imports, call = check.splitlines()
    asserts = (
        ["assert marked.score, marked", "marked.score"]
        if EXERCISES[name].has_partial_credit
        else ["assert marked, marked"]
    )
    return "\n".join([*imports, f"marked = {call}", "display(marked)", *asserts])
