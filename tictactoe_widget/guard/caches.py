"""Give a student's code other `functools.cache`s for a while, so that its own are not touched.

>>> from functools import cache
>>> @cache
... def twice(number): return 2 * number
>>> twice(4), entries_of(twice)
(8, {4: 8})
>>> with caches_replaced(twice, Reach(twice, "twice"), empty_copy) as fresh:
...     fresh(5), entries_of(twice)
(10, {4: 8})
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial
from types import MethodType
from typing import Any

from .reach import Composite, Reach, is_cache
from .slots import LARGE, swapped


@contextmanager
def caches_replaced(root: Any, reach: Reach, stand_in_for: Callable[[Any], Any]) -> Iterator[Any]:
    """The callable `root`, while each cache in its reach has a stand-in."""
    stand_ins = {cached: stand_in_for(cached) for _, cached in reach.caches}

    def replaced(held: Any) -> Any:
        """A copy with the stand-ins in it, for what cannot be changed in place."""
        if is_cache(held):
            return stand_ins.get(held, held)
        if isinstance(held, Composite):
            return held.with_parts(replaced)
        if type(held) is tuple and len(held) <= LARGE:
            parts = tuple(map(replaced, held))
            return held if all(a is b for a, b in zip(parts, held, strict=True)) else parts
        if type(held) is partial:
            parts = held.func, *held.args
            new = replaced(parts)
            return held if new is parts else partial(*new, **held.keywords)
        if type(held) is MethodType and is_cache(held.__func__):
            return MethodType(replaced(held.__func__), held.__self__)
        if type(held) in (staticmethod, classmethod) and is_cache(held.__func__):
            return type(held)(replaced(held.__func__))
        return held

    with ExitStack() as swaps:
        for slot in reach.outside_tables if stand_ins else []:
            for held in slot.read() if slot.size() <= LARGE else []:
                if (new := replaced(held)) is not held:
                    swaps.enter_context(swapped(slot, held, new))
        yield replaced(root) if stand_ins else root


def empty_copy(cached: Any) -> Any:
    copy = lru_cache(**cached.cache_parameters())(cached.__wrapped__)
    copy.__dict__ = vars(cached)  # For a count that is kept in `value.calls`.
    return copy


def full_copy(cached: Any) -> Any:
    """A cache of the same function that starts with the same entries."""
    copy = lru_cache(None, cached.cache_parameters()["typed"])(cached.__wrapped__)
    copy.__dict__ = vars(cached)
    _dict_of(copy).update(entries_of(cached))
    return copy


def entries_of(cached: Any) -> dict[Any, Any]:
    """What a cache holds. Python shows that only to its garbage collector."""
    if cached.cache_parameters()["maxsize"] is None:
        return dict(_dict_of(cached))
    # A bounded cache lists each entry as its key, its result, and the type of the entry.
    held = gc.get_referents(cached)
    ends = [at for at, each in enumerate(held) if _is_type_of_entry(each)]
    return {held[at - 2]: held[at - 1] for at in ends[: cached.cache_info().currsize]}


def _is_type_of_entry(held: object) -> bool:
    return isinstance(held, type) and held.__name__ == "_lru_list_elem"


def _dict_of(unbounded: Any) -> dict[Any, Any]:
    held = gc.get_referents(unbounded)
    return next(each for each in held if type(each) is dict and each is not vars(unbounded))
