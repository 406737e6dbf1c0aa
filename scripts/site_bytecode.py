"""Add bytecode to the site's archives. build_site.py runs this in Pyodide, with the site at /site.

A browser keeps no files of Python's between kernels, so each would compile all that it imports.
Bytecode is a larger download than source, so only that of a first game and check is added.
"""

import importlib
import marshal
import sys
import zipimport
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

FIRST_IMPORTS = [
    "micropip",
    "IPython.terminal.ipapp",
    "tictactoe_widget.widgets.play",
    "tictactoe_widget.check_strategy",
    "tictactoe_widget.exercises.harness",
]
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552: not checked against source.


def code_of_imports() -> dict:
    """The code of each module that is imported, by the name of its file."""
    # Pyodide has imported these already, in starting.
    zipped = [
        module.__spec__
        for module in list(sys.modules.values())
        if isinstance(getattr(module, "__loader__", None), zipimport.zipimporter)
    ]
    codes = [spec.loader.get_code(spec.name) for spec in zipped]
    sys.addaudithook(lambda event, arguments: event == "exec" and codes.append(arguments[0]))
    for name in FIRST_IMPORTS:
        importlib.import_module(name)
    return {code.co_filename: code for code in reversed(codes)}


def add_to(archive: Path, home: str, cache_of, codes: dict) -> None:
    """Python finds the archive's files in `home`, and their bytecode where `cache_of` says."""
    with ZipFile(archive, "a", ZIP_DEFLATED) as files:
        for name in files.namelist():
            if code := codes.get(f"{home}/{name}"):
                files.writestr(cache_of(name), HEADER + marshal.dumps(code))


def main() -> None:
    wheels_home = "/wheels"
    for wheel in Path("/site").glob("*.whl"):
        ZipFile(wheel).extractall(wheels_home)
    sys.path.append(wheels_home)
    codes = code_of_imports()
    for wheel in Path("/site").glob("*.whl"):
        add_to(wheel, wheels_home, cache_from_source, codes)
    (library,) = (each for each in sys.path if each.endswith(".zip"))
    add_to(Path("/site/python_stdlib.zip"), library, lambda name: f"{name}c", codes)


main()
