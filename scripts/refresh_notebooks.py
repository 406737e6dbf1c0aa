"""Run the lessons and store outputs that are the same every time and need no kernel.

Usage: python scripts/refresh_notebooks.py [NOTEBOOK ...]
"""

import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LESSONS = Path(__file__).parent.parent / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    ).execute(cwd=path.parent)
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},  # JupyterLite chooses its kernel by this.
    }
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for output in cell.outputs:
                # A stored widget would reopen as an error. Without it, its fallback shows.
                output.get("data", {}).pop(WIDGET_VIEW, None)
            # A slow check leaves an empty output where its progress was.
            cell.outputs = [each for each in cell.outputs if each.get("data") != {"text/plain": ""}]
    nbformat.write(notebook, path)


if __name__ == "__main__":
    os.environ["JUPYTER_PATH"] = str(Path(sys.prefix, "share", "jupyter"))
    for lesson in list(map(Path, sys.argv[1:])) or sorted(LESSONS.glob("*.ipynb")):
        refresh(lesson)
        print("Refreshed", lesson.name)
