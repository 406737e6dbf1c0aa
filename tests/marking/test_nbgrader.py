"""The lessons as nbgrader's source notebooks."""

import csv
import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import nbformat
import pytest

from tictactoe_widget import exercises
from tictactoe_widget.command import cli


def test_each_exercise_is_an_answer_cell_and_a_test_cell(tmp_path):
    cli.main(["lessons", str(tmp_path), "--nbgrader"])
    cells = [cell for path in tmp_path.iterdir() for cell in nbformat.read(path, 4).cells]
    roles = [cell.metadata.nbgrader for cell in cells if "nbgrader" in cell.metadata]
    names = set(exercises.__all__) - {"checklist", "predict", "try_out"}
    assert {role.grade_id for role in roles if role.grade and role.locked} == names
    assert sum(role.solution for role in roles) == len(names) == len(roles) / 2
    assert not any("<summary>Solution" in cell.source for cell in cells)


def test_nbgraders_stub_counts_as_unwritten(cell):
    for body, status in [("", "not yet"), ("board.free; ", "wrong")]:
        cell(f"def win(board):\n    'Words.'\n    {body}raise NotImplementedError()")
        assert exercises.win(cell["win"]).status == status


@pytest.mark.slow
def test_through_nbgrader_itself(tmp_path):
    venv.create(tmp_path / "env")
    environment = os.environ | {"JUPYTER_PATH": str(tmp_path / "env/share/jupyter")}
    environment["PATH"] = f"{tmp_path / 'env/bin'}{os.pathsep}{os.environ['PATH']}"  # For alembic.

    def run(program, *arguments):
        command = [tmp_path / "env/bin" / program, *arguments]
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)

    install = sys.executable, "-m", "uv", "pip", "install", "--python", tmp_path / "env"
    subprocess.run([*install, "nbgrader", "-e", Path(__file__).resolve().parents[2]], check=True)
    (tmp_path / "nbgrader_config.py").write_text(
        "c.CourseDirectory.course_id = 'games'\nc.Execute.timeout = 600"
    )
    run("tictactoe", "lessons", "source/lab", "--nbgrader")
    run("nbgrader", "generate_assignment", "lab")
    assert not any("SOLUTION" in path.read_text("utf-8") for path in tmp_path.glob("release/*/*"))
    slow_to_run = shutil.ignore_patterns("7-*", "8-*", "10-*")  # They are run solved.
    shutil.copytree(tmp_path / "release/lab", tmp_path / "submitted/blank/lab", ignore=slow_to_run)
    shutil.copytree(tmp_path / "source/lab", tmp_path / "submitted/solved/lab")
    notebook = json.loads((tmp_path / "release/lab/5-looking-ahead.ipynb").read_bytes())
    (answer,) = (cell for cell in notebook["cells"] if cell["id"] == "champion-starter")
    answer["source"] = "def champion(board): return solve(board).best"
    (answer,) = (cell for cell in notebook["cells"] if cell["id"] == "best_move-starter")
    answer["source"] = "def best_move(board): return solve(board).best[0]"  # This earns nothing.
    (tmp_path / "submitted/safe/lab").mkdir(parents=True)
    (tmp_path / "submitted/safe/lab/5-looking-ahead.ipynb").write_text(json.dumps(notebook))
    run("nbgrader", "autograde", "lab")
    run("nbgrader", "export")
    rows = csv.DictReader((tmp_path / "grades.csv").read_text().splitlines())
    scores = {row["student_id"]: round(float(row["score"]), 2) for row in rows}
    assert scores == {"blank": 0, "safe": 0.67, "solved": 30}
