"""Read from a function's compiled code which tables it keeps results in. No source is needed.

>>> def value(self, board):
...     self.calls[board] += 1      # A count.
...     self.last["board"] = board  # A setting.
...     self.prior[board] = 0.5     # One starting value.
...     self.memo[board] = search(board)
>>> tables_stored_to(value.__code__)
[('self', 'memo')]
"""

import dis
from collections import defaultdict
from functools import lru_cache
from types import CodeType

from ...guard.reach import loads_a_constant

Path = tuple[str, ...]  # A variable, and then attributes.

EACH_VALUE = "[]"  # A step of a path, as in `memos[mark]`.
_LOADS = "LOAD_FAST", "LOAD_DEREF", "LOAD_GLOBAL"


@lru_cache(1000)
def tables_stored_to(code: CodeType) -> list[Path]:
    """Each `table` of a `table[key] = value` in which the key and the value can both vary."""
    stored: dict[Path, set[object]] = defaultdict(set)
    # Python's stack, with a path for a variable, text for a constant, and None for all else.
    stack: list[Path | str | None] = []
    for step in dis.get_instructions(code):
        name, growth = step.opname, dis.stack_effect(step.opcode, step.arg, jump=False)
        third, second, top = [None, None, None, *stack][-3:]
        result: list[Path | str | None] = [None]
        if name == "STORE_SUBSCR" and isinstance(second, tuple) and not isinstance(top, str):
            stored[second].add(third if isinstance(third, str) else None)
        elif any(load in name for load in _LOADS):
            names = step.argval if isinstance(step.argval, tuple) else [step.argval]
            result = [(each,) for each in names[-max(growth, 1) :]]
        elif loads_a_constant(step):
            result = [repr(step.argval)]
        elif name == "LOAD_ATTR" and isinstance(top, tuple):
            result = [(*top, step.argval)]
        elif (name == "BINARY_SUBSCR" or step.argrepr == "[]") and isinstance(second, tuple):
            result = [(*second, EACH_VALUE)]
        elif name == "SWAP":  # As before the store of a `+=`.
            result = [None] * step.argval
        elif name == "EXTENDED_ARG":
            continue
        stack = stack + [None] * growth if growth >= 0 else stack[:growth]
        stack[-len(result) :] = result
    return [path for path, values in stored.items() if None in values or len(values) > 1]
