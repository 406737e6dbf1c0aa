"""What holds for the text of every lesson: the order of teaching, and what is kept back."""

import ast
import json
import re
import subprocess
import sys

import pytest

import tictactoe_widget
from tictactoe_widget import exercises
from tictactoe_widget.command.lessons import students_copy
from tictactoe_widget.exercises.course import EXERCISES, lesson_files

LESSONS = {n: json.loads(path.read_bytes())["cells"] for n, path in enumerate(lesson_files(), 1)}
VIEWS = {"play", "replay", "watch", "workbench", "explore", "trace"}

# A student brings variables, lists, loops and functions. These words teach each further construct.
TAUGHT_BY = {
    "keyword": "*keyword argument*",
    "Tuple": "*tuple*",
    "unpacking": "*unpacking*",
    "chain": "*chained*",
    "JoinedStr": "*f-string*",
    "IfExp": "*conditional expression*",
    "FloorDiv": "`//`",
    "Mod": "`%`",
    "ListComp": "*list comprehension*",
    "Assert": "`assert`",
    "AugAssign": "`total += n`",
    "Dict": "*dictionary*",
    "decorator": "*decorator*",
    "Break": "`break`",
    "default": "*default value*",
    "inner function": "function inside a function",
    "With": "`with log:`",
    "Try": "`try:`",
    "ClassDef": "*class*",
    "Raise": "`raise`",
    "Nonlocal": "`nonlocal`",
    "Slice": "*slice*",
}
# The books' terms, under the lesson that must name each.
TERMS = {
    1: ["agent"],
    2: ["state", "action", "terminal test"],
    3: ["heuristic", "reflex agent"],
    4: ["policy", "counterexample"],
    5: ["base case", "utility", "zero-sum", "expectimax", "ply"],
    6: ["pruning", "transposition table", "memoization", "branching factor", "horizon effect"],
    7: ["rollout", "exploration", "exploitation", "UCT"],
    8: ["reinforcement learning", "reward", "policy", "learning rate", "Q-learning", "afterstate"],
    9: ["closure", "callback", "late binding"],
    10: ["iterative deepening", "margin of error", "95% confidence interval"],
}
KNOWN = """Module Import ImportFrom alias FunctionDef arguments arg Return Assign For While If Expr
    Call Name Attribute Subscript List Constant Compare BoolOp BinOp UnaryOp Load Store And Or Not
    Add Sub Mult Div USub Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn
    comprehension FormattedValue withitem ExceptHandler"""


def text_of(cell):
    return "".join(cell["source"])


def code_of(cell):
    if cell["cell_type"] == "code":
        return text_of(cell)
    return "\n".join(re.findall(r"```python\n(.*?)```", text_of(cell), re.S))


def constructs(code):
    found = set()
    for node in ast.walk(ast.parse(code)):
        found.add(type(node).__name__)
        signs = {
            "unpacking": isinstance(node, ast.Tuple) and isinstance(node.ctx, ast.Store),
            "chain": isinstance(node, ast.Compare) and len(node.ops) > 1,
        }
        if isinstance(node, ast.FunctionDef):
            signs["inner function"] = any(isinstance(each, ast.FunctionDef) for each in node.body)
            signs |= {"decorator": node.decorator_list, "default": node.args.defaults}
        found |= {name for name, is_there in signs.items() if is_there}
    return found - set(KNOWN.split())


@pytest.mark.parametrize("route", [range(1, 11), [1, 2, 3, 9]], ids=str)
def test_no_construct_is_used_before_it_is_taught(route):
    read = ""
    cells = [cell for number in route for cell in LESSONS[number]]
    for cell, below in zip(cells, [*cells[1:], cells[-1]], strict=True):
        read += " ".join(text_of(cell).split())
        # The words just under a cell may explain it, as under lesson 1's boards.
        near = text_of(below) if cell in LESSONS[1] else ""
        for name in constructs(code_of(cell)):
            assert name in TAUGHT_BY and TAUGHT_BY[name] in read + near, (name, code_of(cell))


@pytest.mark.parametrize("number", LESSONS)
def test_a_views_cell_imports_what_it_needs_from_us(number):
    for tree in (ast.parse(text_of(c)) for c in LESSONS[number] if c["cell_type"] == "code"):
        used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        imported = {node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
        assert not used & VIEWS or used & set(tictactoe_widget.__all__) <= imported


@pytest.mark.parametrize("number", range(2, 11))
def test_a_lesson_says_how_to_come_back_and_folds_its_asserts(number):
    assert "Run All Above" in text_of(LESSONS[number][0])
    asserts = [cell for cell in LESSONS[number] if "Assert" in constructs(code_of(cell))]
    assert all(cell["metadata"]["jupyter"]["source_hidden"] for cell in asserts)
    assert asserts or number == 2


@pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
def test_a_copy_has_all_the_text_and_no_output_but_the_first_picture(path):
    cells, own = json.loads(students_copy(path))["cells"], LESSONS[int(path.name.split("-")[0])]
    assert list(map(text_of, cells)) == list(map(text_of, own))
    shown = [at for at, cell in enumerate(cells) if cell.get("outputs")]
    assert shown == ([0] if path.name == "1-play.ipynb" else [])


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_names_its_ideas_and_ends_with_reading_and_handing_in(number):
    *_, names, last = texts = [" ".join(text_of(cell).split()) for cell in LESSONS[number]]
    assert [term for term in TERMS[number] if f"*{term}*" not in " ".join(texts)] == []
    assert "What is it called?" in names and re.search(r"Read on.*\]\(https://", names)
    assert "Ctrl+S" in last and "File ▸ Download" in last


def lessons_loaded_by(code):
    """Their numbers, in a fresh process."""
    source = f"import sys\nfrom tictactoe_widget import exercises\n{code}\nprint(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True, check=True)
    return set(map(int, re.findall(r"tictactoe_widget\.exercises\.lesson_(\d+)", run.stdout)))


def test_no_lesson_is_loaded_before_one_of_its_checks_is_used():
    assert lessons_loaded_by("dir(exercises), str(exercises.checklist('win', 'update'))") == set()


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("number", LESSONS)
def test_a_check_loads_only_its_own_lesson_even_when_it_fails(number):
    name = next(n for n in EXERCISES if EXERCISES[n].lesson.startswith(f"{number}-"))
    assert lessons_loaded_by(f"assert not exercises.{name}(lambda *given: 1 / 0)") == {number}


def test_every_name_is_listed_and_can_be_imported(cell):
    cell("from tictactoe_widget.exercises import *")
    assert all(cell[name].__name__ == name and name in dir(exercises) for name in exercises.__all__)
    assert not hasattr(exercises, "wins")
