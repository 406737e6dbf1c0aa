"""Copy the lessons into a student's folder, without ever replacing their work."""

import json
import os
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def originals() -> list[Path]:
    """The lessons, in order. In a checkout they are beside the package, not inside it."""
    inside = _PACKAGE / "notebooks"
    folder = inside if inside.is_dir() else _PACKAGE.parent / "notebooks"
    lessons = [path for path in folder.glob("*-*.ipynb") if path.name.split("-")[0].isdecimal()]
    return sorted(lessons, key=lambda path: int(path.name.split("-")[0]))


def copy_lessons(folder: Path, solutions: bool = True) -> list[str]:
    """Copy each lesson that the folder lacks, and return the names of those copied."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    for original in originals():
        target = folder / original.name
        if os.path.lexists(target):
            continue
        # Half a lesson would be kept for ever, as if it were their work. So it gets its name last.
        draft = folder / f".{original.name}.{os.getpid()}"
        try:
            draft.write_bytes(original.read_bytes() if solutions else _without_solutions(original))
            draft.rename(target)
        finally:
            draft.unlink(missing_ok=True)
        copied.append(original.name)
    return copied


def _without_solutions(original: Path) -> bytes:
    notebook = json.loads(original.read_bytes())
    notebook["cells"] = [
        cell for cell in notebook["cells"] if "solution" not in cell["metadata"].get("tags", [])
    ]
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
