"""The forms that work is handed in as, and the text of a program."""

from pathlib import Path
from typing import NamedTuple

from ...programs.program import MOST_BYTES


class Form(NamedTuple):
    name: str
    noun: str  # For its file.
    endings: tuple[str, ...]  # Some browsers add a second ending to a download.
    usual_words: str = ""  # A pattern for those that any student might put in the file's name.

    def fits(self, file_name: str) -> bool:
        return file_name.lower().endswith(self.endings)


NOTEBOOK = Form("notebook", "notebook", (".ipynb", ".ipynb.json", ".ipynb.txt"))
PROGRAM = Form(
    "program",
    ".py file",
    (".py", ".py.txt", ".pyw"),
    "ti[ck]+[-_ ]?ta[ck]+[-_ ]?toe|noughts[-_ ]?(?:and[-_ ]?)?crosses|ttt|cs50|game|main|program|"
    "runner|helper|console|test|py",
)


def source_of(path: Path) -> str:
    """As much as a program may have. Notepad may have saved it as UTF-16."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES)
    except OSError:
        return ""
    is_wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    return content.decode("utf-16" if is_wide else "utf-8-sig", "replace")
