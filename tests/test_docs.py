import doctest
import importlib
import pkgutil
from pathlib import Path

import tictactoe_widget

REFERENCE = (Path(__file__).parent.parent / "docs" / "reference.md").read_text(encoding="utf-8")


def test_the_examples_in_docstrings():
    public = {name: getattr(tictactoe_widget, name) for name in tictactoe_widget.__all__}
    found = pkgutil.walk_packages(tictactoe_widget.__path__, "tictactoe_widget.")
    modules = [importlib.import_module(each.name) for each in found if "__main__" not in each.name]
    results = [doctest.testmod(module, extraglobs=public) for module in modules]
    assert sum(each.attempted for each in results) and not any(each.failed for each in results)


def test_every_public_name_is_in_the_reference():
    package = tictactoe_widget
    for module in (package, package.rules, package.strategies, package.exercises):
        assert [name for name in module.__all__ if f"`{name}" not in REFERENCE] == []
