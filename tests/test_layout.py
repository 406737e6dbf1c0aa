"""The shape of the package, as docs/contributing.md describes it."""

import ast
import importlib.util
import re
import subprocess
import sys
import tomllib
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import tictactoe_widget

PACKAGE = Path(tictactoe_widget.__file__).parent
ORDER = """drawing reading causes logic rules guard strategy strategies tracing checker diagnosis
    check_strategy announcements exercises confinement programs widgets marking command"""
FIRST_LAYER = "drawing reading causes logic rules guard strategy strategies widgets"
FILES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): ast.parse(path.read_bytes())
    for path in PACKAGE.rglob("*.py")
}


def imports(name):
    """Everything that a file imports, anywhere in it. Our own files lose the package's name."""
    home = ".".join(["tictactoe_widget", *name.split(".")[:-1]])
    found = set()
    for node in ast.walk(FILES[name]):
        if isinstance(node, ast.Import):
            found |= {each.name for each in node.names}
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), home)
            found |= {module, *(f"{module}.{each.name}" for each in node.names)}
    return {each.removeprefix("tictactoe_widget.") for each in found}


def room(name):
    return name.split(".")[0]


@pytest.mark.parametrize("name", sorted(set(FILES) - {"__init__", "__main__"}))
def test_imports_point_up_the_list(name):
    order = ORDER.split()
    rooms = set(map(room, imports(name)))
    assert not rooms & set(order[order.index(room(name)) + 1 :])
    assert "ipywidgets" not in rooms or room(name) == "widgets"


def test_no_files_import_each_other_in_a_circle():
    order = TopologicalSorter({name: imports(name) & set(FILES) for name in FILES}).static_order()
    assert set(order) == set(FILES)


def loaded_by(code):
    """Those of our files that this code loads, in a new process."""
    code += "\nimport sys; print(*sys.modules)"
    names = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    ours = [each.partition(".")[2] for each in names if room(each) == "tictactoe_widget"]
    return {name if name in FILES else f"{name}.__init__".lstrip(".") for name in ours}


def test_a_game_loads_only_the_first_layer():
    loaded = loaded_by(
        "from tictactoe_widget import play, priorities, rules\n"
        "for opponent in 'classic', priorities(rules.win, lambda board: board.free):\n"
        "    view = play(opponent)\n"
        "    view.grid.children[4].click()\n"
        "    assert len(view.game.moves) == 2 and view._repr_mimebundle_()"
    )
    assert set(map(room, loaded)) == {"__init__", *FIRST_LAYER.split()}
    assert sum(FILES[name].body[-1].end_lineno for name in loaded) < 8000


def test_every_public_name_is_the_same_however_and_whenever_it_is_loaded():
    assert "programs.check" in loaded_by(
        "import pickle, tictactoe_widget as package\n"
        "assert dir(package) == sorted(package.__all__)\n"
        "from tictactoe_widget import *\n"
        "for name in set(package.__all__) - {'exercises', 'rules', 'strategies', 'LINES'}:\n"
        "    held = getattr(package, name)\n"
        "    assert held.__name__ == name and callable(held)\n"
        "    assert held is globals()[name] is pickle.loads(pickle.dumps(held))"
    )


@pytest.mark.parametrize("name", FILES)
def test_an_underscore_means_private_to_the_file(name):
    other_libraries = {"_dom_classes", "_model_id", "_getframe", "_repr_html_", "_ipython_display_"}
    other_libraries |= {"_replace", "_click_handlers"}  # A named tuple's, and a Button's.
    defined, used = set(), {each.rpartition(".")[2] for each in imports(name)}
    for node in ast.walk(FILES[name]):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            defined.add(node.name)
        elif isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
            defined.add(node.target.id)
        elif isinstance(node, ast.Attribute):
            is_own = isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self"
            (defined if is_own else used).add(node.attr)
    private = {each for each in used if each.startswith("_") and not each.endswith("__")}
    assert private <= defined | other_libraries


def test_each_name_is_that_of_one_class():
    nodes = [node for tree in FILES.values() for node in ast.walk(tree)]
    names = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []


def test_the_grid_shows_its_wiring_on_its_first_screen_and_needs_no_view():
    screen = "".join((PACKAGE / "widgets/grid.py").read_text().splitlines()[:25])
    assert all(words in screen for words in ("Button(", "GridBox(", ".on_click("))
    assert imports("widgets.grid") & set(FILES) == {"logic.board"}


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"\w+", each)[0] for each in project["dependencies"]}
    imported = {room(each).lower() for name in FILES for each in imports(name)}
    ours = {*ORDER.split(), "tictactoe_widget", "__version__"}
    assert imported - ours - sys.stdlib_module_names == declared


@pytest.mark.parametrize("name", FILES)
def test_a_cause_is_given_by_its_constant(name):
    place_of_cause = {"Finding": 0, "Wrong": 0, "wrong": 0, "ExerciseResult": 1}
    for node in ast.walk(FILES[name]):
        if isinstance(node, ast.Call):
            at = place_of_cause.get(ast.unparse(node.func).rpartition(".")[2])
            assert at is None or not isinstance(getattr(node.args[at], "value", None), str)
