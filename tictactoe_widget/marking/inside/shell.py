"""IPython's shell, in which `!commands` and the magics that run programs do nothing.

They are stopped as they are called, so it does not matter where in a cell they stand.
"""

import re
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

# The other magics that run a program do it through `system` or `getoutput`.
_LINE_MAGICS = {"pip", "conda", "mamba", "micromamba", "uv", "edit", "ed"}
_CELL_MAGICS = {
    "script",
    "sh",
    "bash",
    "cmd",
    "perl",
    "ruby",
    "python",
    "python2",
    "python3",
    "pypy",
}
_INSTALLS = re.compile(r"\b(pip3?|conda|mamba|micromamba)( +-\S+)* +install\b")


class MarkingShell(InteractiveShell):
    is_confined = False
    refused_actions: list[str] = []  # There is only one shell.
    _refusals: tuple[str, ...] = ()

    def refuse(self, words: str) -> None:
        """The words end a sentence about what is running."""
        if words not in self._refusals and len(self._refusals) < 3:
            self._refusals += (words,)

    def note_refusal(self, action: str) -> None:
        self.refused_actions.append(action)
        self.refuse(f"tried to {action}, which is not allowed in marking")

    def take_refusals(self) -> str:
        words, self._refusals = ", and ".join(self._refusals), ()
        return words

    def system(self, cmd: str) -> None:
        self._skip(f"!{cmd}")

    system_raw = system_piped = system

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList:
        self.system(cmd)
        return SList()

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name in _LINE_MAGICS:
            return self._skip(f"%{magic_name} {line}")
        return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if magic_name in _CELL_MAGICS:
            return self._skip(f"%%{magic_name} {line}")
        return InteractiveShell.run_cell_magic(self, magic_name, line, cell)

    def _skip(self, command: str) -> None:
        if not _INSTALLS.search(command):  # A module that is then lacking is reported by itself.
            self.refuse("runs a command, which marking skips")

    def enable_gui(self, gui: object = None) -> None:
        """`%matplotlib` calls this."""


def new_shell() -> MarkingShell:
    # The history would start a thread, which the confinement that follows would miss.
    return MarkingShell.instance(config=Config(HistoryManager={"enabled": False}))
