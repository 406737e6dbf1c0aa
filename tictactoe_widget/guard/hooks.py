"""Make one call with a hook of Python's set, so as to see the calls inside it."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, Literal

Hook = Callable[[FrameType, str, Any], Any]


def call_with_hook(
    kind: Literal["trace", "profile"], hook: Hook, function: Callable[..., Any], *arguments: Any
) -> Any:
    """The result of `function(*arguments)`. The hook that was there before is then put back.

    This is no context manager, since the hook would see the call of its `__exit__`.
    """
    old: Any = sys.gettrace() if kind == "trace" else sys.getprofile()
    set_hook = sys.settrace if kind == "trace" else sys.setprofile
    try:
        set_hook(hook)
        return function(*arguments)
    finally:
        set_hook(old if callable(old) else None)  # cProfile's own hook cannot be set from Python.
