"""Students' notebooks, made from the lessons and their solutions."""

import json
import re
from pathlib import Path

from tictactoe_widget.command.lessons import students_copy
from tictactoe_widget.exercises.course import lesson_files

RELEASED = sorted((Path(__file__).parents[1] / "release" / "format-1" / "lessons").iterdir())


def lesson(number, released=False, solved=True, **answers):
    """A notebook's text. An answer is a cell's code, or a pair that edits the solution."""
    copy = (
        RELEASED[number - 1].read_bytes() if released else students_copy(lesson_files()[number - 1])
    )
    notebook = json.loads(copy)
    texts = {cell["id"]: "".join(cell["source"]) for cell in notebook["cells"]}
    for cell in notebook["cells"]:
        name, _, role = cell["id"].rpartition("-")
        if role == "starter" and (solved or name in answers):
            source = re.search(r"```python\n(.*)```", texts[f"{name}-solution"], re.S)[1]
            answer = answers.pop(name, source)
            if isinstance(answer, tuple):
                assert answer[0] in source
                answer = source.replace(*answer)
            cell["source"] = answer
        elif cell["id"] in answers:
            cell["source"] = answers.pop(cell["id"])
    assert not answers
    return json.dumps(notebook, indent=1)


def without_ids(text):
    notebook = json.loads(text)
    for cell in notebook["cells"]:
        del cell["id"]
    return json.dumps(notebook)


def hand_in(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder
