"""Copy the lessons into a student's folder, without ever replacing their work."""

import json
import os
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..exercises.course import lesson_files, own_program_files
from ..marking.nbgrader import as_source

_EDITION = "tictactoe_edition"  # A key in a copy's metadata, which outlives the student's edits.
_REPORTED = ".tictactoe-editions"


def copy_lessons(folder: Path, solutions: bool = True, nbgrader: bool = False) -> list[str]:
    """Copy each of our files that the folder lacks, and return the names of the lessons copied."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    # nbgrader would run and grade every notebook in an assignment's folder.
    for original in [*lesson_files(), *([] if nbgrader else own_program_files())]:
        target = folder / original.name
        if os.path.lexists(target):
            continue
        # Half a lesson would be kept for ever, as if it were their work. So it gets its name last.
        draft = folder / f".{original.name}.{os.getpid()}"
        try:
            draft.write_bytes(students_copy(original, solutions, nbgrader))
            draft.rename(target)
        finally:
            draft.unlink(missing_ok=True)
        copied.append(original)
    return [each.name for each in lesson_files() if each in copied]


def students_copy(original: Path, solutions: bool = True, nbgrader: bool = False) -> bytes:
    """The lesson without its outputs, which would answer the questions that it asks."""
    if original.suffix != ".ipynb":
        return original.read_bytes()
    notebook = json.loads(original.read_bytes())
    notebook["metadata"][_EDITION] = _edition(original)
    if nbgrader:
        notebook["cells"] = as_source(notebook["cells"])
    elif not solutions:
        notebook["cells"] = [cell for cell in notebook["cells"] if not _has_tag(cell, "solution")]
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["execution_count"] = None
            cell["outputs"] = cell["outputs"] if _has_tag(cell, "keep-output") else []
            for output in cell["outputs"]:
                if "execution_count" in output:
                    output["execution_count"] = None
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def newly_outdated(folder: Path) -> list[str]:
    """The copies that are of another edition. Each is reported once for each new edition."""
    editions = {original.name: _edition(original) for original in lesson_files()}
    record = folder / _REPORTED
    reported = record.read_text("utf-8", "replace").splitlines() if record.is_file() else []
    entries = {
        name: f"{name} {edition}"
        for name, edition in editions.items()
        if _edition(folder / name) != edition
    }
    if new := [name for name, entry in entries.items() if entry not in reported]:
        record.write_text("\n".join(entries.values()), "utf-8")
    return new


def _edition(lesson: Path) -> str:
    """A fingerprint of the text that it was copied from, or "" if the file is no notebook."""
    try:
        notebook = json.loads(lesson.read_bytes())
        text = "".join("".join(cell["source"]) for cell in notebook["cells"])
        return str(notebook["metadata"].get(_EDITION) or sha256(text.encode()).hexdigest()[:12])
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return ""


def _has_tag(cell: dict[str, Any], tag: str) -> bool:
    return tag in cell["metadata"].get("tags", [])
