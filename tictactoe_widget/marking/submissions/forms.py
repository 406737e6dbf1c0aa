"""The forms that work is handed in as."""

from typing import NamedTuple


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
