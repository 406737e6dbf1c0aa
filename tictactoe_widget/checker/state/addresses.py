"""How a student can name an object in a cell, so that a message can: `memo`, or `player.memo`."""

import sys
from types import FunctionType
from typing import Any

from ...guard.reach import Reach, is_opened, is_student_class

_NONE: dict[str, Any] = {}


def addresses_in(reach: Reach) -> dict[int, str]:
    """By the id of each object that a variable beside this code holds, or an attribute of one.

    The address of something in an imported file begins with that module's name and a colon.
    """
    addresses = {id(vars(each)): each.__code__.co_name for _, each in reach.functions}
    addresses |= {id(vars(each)): name for name, each in reach.caches}
    namespaces = {id(each.__globals__): each.__globals__ for _, each in reach.functions}
    for namespace in reversed(namespaces.values()):  # The nearest has the last word.
        module = str(namespace.get("__name__"))
        is_imported = module != "__main__" and _variables(sys.modules.get(module)) is namespace
        prefix = f"{module}:" if is_imported else ""
        # IPython keeps its results in variables that are only underscores and digits.
        own = {k: v for k, v in namespace.copy().items() if k.strip("_0123456789")}
        for name, held in own.items():
            is_class = issubclass(type(held), type) and is_student_class(held)
            for key, value in _variables(held).items() if is_class or is_opened(held) else []:
                addresses[id(value)] = f"{prefix}{name}.{key}"
            if is_opened(held) or type(held) is FunctionType:
                addresses[id(_variables(held))] = prefix + name
        addresses |= {id(held): prefix + name for name, held in own.items()}
    return addresses


def _variables(held: object) -> Any:
    return getattr(held, "__dict__", _NONE)
