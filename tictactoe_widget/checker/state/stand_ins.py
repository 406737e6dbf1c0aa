"""Objects that take the place of a strategy's state, to find out how it is used.

If every game can be played with an `Unread` in a variable's place, then no game depends on its
value, however large that may grow.

>>> calls = Unread(0)
>>> calls += 1
>>> calls == 120
Traceback (most recent call last):
tictactoe_widget.checker.state.stand_ins.WasRead
"""

import copy
import math
import operator
import sys
from collections import deque
from collections.abc import Callable
from enum import Enum
from numbers import Number
from typing import Any

from ...guard.reach import StandIn
from ...guard.slots import MISSING
from ...guard.timer import Stop
from .messages_in_code import is_only_shown

_CONTAINERS = list, dict, set, deque
_ADDING = "append", "appendleft", "add", "extend", "update", "insert"
_BY_KEY = "get", "setdefault", "add", "update"


class WasRead(Stop):
    """Ends the call. The stand-in remembers too, as a bare `except:` may swallow this."""


class Untouched(StandIn):
    """Any use of it counts as reading `real`, unless that is only to print it or give a reason."""

    __slots__ = "real", "was_read", "is_overwritten", "whole"

    def __init__(self, real: Any) -> None:
        self.real, self.was_read, self.is_overwritten = real, False, False
        self.whole = self  # What it is an entry of, if it is one.

    def read(self) -> Any:
        if not self.is_overwritten and not is_only_shown(sys._getframe()):
            self.whole.was_read = True
            raise WasRead
        return self.real

    def __getattr__(self, name: str) -> Any:
        return getattr(self.read(), name)

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(type(self), name):
            object.__setattr__(self, name, value)
        else:
            setattr(self.read(), name, value)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.read()(*arguments, **named)

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # For `isinstance`.
        return type(self.real)


def _reading(operation: Callable[..., Any], is_reflected: bool = False) -> Callable[..., Any]:
    def method(self: Untouched, *others: Any) -> Any:
        real = self.read()
        return operation(*others, real) if is_reflected else operation(real, *others)

    return method


_OPERATORS = "eq", "ne", "lt", "le", "gt", "ge", "contains", "index", "neg", "abs"
_BITS = "and", "or", "xor", "lshift", "rshift"
_ARITHMETIC = "add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "matmul", *_BITS
_FUNCTIONS: list[Any] = [bool, len, iter, reversed, hash, int, float, round, str, repr, format]

# Python looks these up on the class, so `__getattr__` would not see them.
for _name in *_OPERATORS, *_ARITHMETIC, "pos", "invert", "getitem", "setitem", "delitem":
    setattr(Untouched, f"__{_name}__", _reading(getattr(operator, f"__{_name}__")))
for _name in _ARITHMETIC:
    setattr(Untouched, f"__r{_name}__", _reading(getattr(operator, f"__{_name}__"), True))
for _function in *_FUNCTIONS, divmod, math.floor, math.ceil, math.trunc, copy.copy, copy.deepcopy:
    setattr(Untouched, f"__{_function.__name__}__", _reading(_function))


class Unread(Untouched):
    """For a number or text that is only added to, or a container that is only filled."""

    __slots__ = "_is_indexed", "_holds_others"

    def __init__(self, real: Any) -> None:
        super().__init__(real)
        self._is_indexed = False
        self._holds_others = is_container(real) and not _are_numbers(real)

    def _arithmetic(self, *others: object) -> Any:
        return self

    def __add__(self, other: Any) -> Any:
        return self.real + other if self.is_overwritten else self

    def __radd__(self, other: Any) -> Any:
        return other + self.real if self.is_overwritten else self

    def __iadd__(self, other: Any) -> Any:
        if self.is_overwritten:
            self.real += other
        self._note_others(is_container(self.real))
        return self

    def __mul__(self, other: Any) -> Any:
        return self.real * other if self.is_overwritten else self

    def __sub__(self, other: Any) -> Any:
        return self.real - other if self.is_overwritten else self

    def __truediv__(self, other: Any) -> Any:
        return self if other else self.read() / other

    __rmul__ = __mul__
    __rsub__ = __neg__ = __abs__ = __round__ = _arithmetic

    def __getitem__(self, key: Any) -> Any:
        """An entry of a table of counts is as unknown as the table."""
        if self.is_overwritten or self._holds_others or not is_container(self.real):
            return self.read()[key]
        _read_any_stand_in(key)
        is_row = getattr(self.real, "ndim", 0) > 1 and type(key) is not tuple
        self._is_indexed, entry = True, Unread(self.real[0] if is_row else 1)
        entry.whole = self.whole
        return entry

    def __setitem__(self, key: Any, value: Any) -> None:
        if type(key) is slice and key == slice(None):
            self._clear()
        if self.is_overwritten:
            self.real[key] = value
        elif not isinstance(self.real, dict):
            _read_any_stand_in(key)
        self._note_others(not _is_number(type(value)))

    def __getattr__(self, name: str) -> Any:
        if self.is_overwritten or not is_container(self.real) or not hasattr(self.real, name):
            return super().__getattr__(name)
        if name in _ADDING:
            return lambda *items, **named: self._note_others(True)
        if name == "get":  # A default of None would be tested with `is`.
            return lambda key, default=None: self.read().get(key) if default is None else self[key]
        return self._clear if name == "clear" else super().__getattr__(name)

    def _clear(self) -> None:
        """What it held is gone, so for the rest of this answer it is a real container."""
        self.real, self.is_overwritten = copy.copy(self.real), True
        self.real.clear()

    def _note_others(self, has_others: bool) -> None:
        if has_others:
            self._holds_others = True
            if self._is_indexed:
                self.read()


class ByKey(Untouched):
    """For a table that is used one key at a time. Its length and its other keys are not read."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        return (self.read() if type(key) is slice else self.real)[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.real[key] = value

    def __contains__(self, key: Any) -> bool:
        return key in self.real

    def __bool__(self) -> bool:
        return bool(self.real)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name) if name in _BY_KEY else super().__getattr__(name)


def stand_in_kind(value: object, may_test_identity: bool) -> type[Untouched] | None:
    """What can take this value's place. No object can notice an `is`, so None never has one."""
    kind = type(value)
    if _is_number(kind) or kind in (str, tuple) or is_container(value):
        return Unread
    return None if value is None or value is MISSING or may_test_identity else Untouched


def is_container(value: object) -> bool:
    """One whose methods are Python's or NumPy's own."""
    kind = type(value)
    is_standard = kind.__module__ in ("builtins", "collections")
    return (is_standard and issubclass(kind, _CONTAINERS)) or kind.__name__ == "ndarray"


def _read_any_stand_in(index: Any) -> None:
    """A count that is used as an index is read, as one day it will be out of range."""
    for each in index if type(index) is tuple else [index]:
        if issubclass(type(each), Untouched):
            each.read()


def _is_number(kind: type) -> bool:
    return issubclass(kind, Number | Unread) and not issubclass(kind, bool | Enum)


def _are_numbers(container: Any) -> bool:
    if type(container).__name__ == "ndarray":
        return container.dtype.kind in "iuf"
    if getattr(container, "default_factory", None) not in (None, int, float):
        return False
    values = container.values() if isinstance(container, dict) else container
    return all(map(_is_number, set(map(type, values))))
