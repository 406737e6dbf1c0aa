"""A student's feedback as a file of the kind that they handed in.

Canvas gives it to them under the name of their own file, so it must open as that kind.
"""

import io
import json
import zipfile
from collections.abc import Callable
from typing import NamedTuple


class Feedback(NamedTuple):
    page: str  # A whole page of HTML.
    text: str


def _notebook(feedback: Feedback) -> bytes:
    """It is an output, as Markdown would take a `$` or a `*` in the student's code for its own."""
    body = feedback.page.partition("<main>")[2].rpartition("</main>")[0]
    shown = {"text/html": body, "text/plain": feedback.text}
    cell: dict[str, object] = {
        "cell_type": "code",
        "id": "feedback",
        "metadata": {},
        "execution_count": None,
        "source": "# This is your feedback, and not your own notebook. There is nothing to run.",
        "outputs": [{"output_type": "display_data", "metadata": {}, "data": shown}],
    }
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}}
    return json.dumps(notebook | {"cells": [cell]}).encode()


def _comments(feedback: Feedback) -> bytes:
    text_rows = feedback.text.replace("\0", "").splitlines()
    return "".join(f"# {row}".rstrip() + "\n" for row in text_rows).encode(errors="replace")


def _zip(feedback: Feedback) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("feedback.html", feedback.page)
    return data.getvalue()


# By a file's ending.
WRITERS: dict[str, Callable[[Feedback], bytes]] = {
    ".ipynb": _notebook,
    ".html": lambda feedback: feedback.page.encode(),
    ".zip": _zip,
    ".py": _comments,
    ".pyw": _comments,
    ".txt": _comments,
    ".json": _notebook,  # Some browsers save a notebook so.
}
