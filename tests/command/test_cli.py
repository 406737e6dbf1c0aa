import json
import os
import re
import subprocess
import sys

import pytest
from classroom import RELEASED

from tictactoe_widget import __version__
from tictactoe_widget.command import cli, lab
from tictactoe_widget.command.lessons import students_copy
from tictactoe_widget.exercises import course
from tictactoe_widget.exercises.course import lesson_files


@pytest.fixture
def launches(monkeypatch, tmp_path):
    """Record the options that Lab would start with. The browser tests really start it."""
    from jupyterlab.labapp import LabApp

    seen = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_PATH", "elsewhere")
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "theirs")
    monkeypatch.setattr(lab, "version", {"ipywidgets": "8.1.0", "jupyterlab": "4.2.0"}.get)
    monkeypatch.setattr(LabApp, "launch_instance", seen.append)
    return seen


def test_it_copies_then_starts_lab_with_the_other_options(launches, tmp_path):
    assert cli.main(["--port", "9000", "--no-browser"]) == 0
    assert len(list((tmp_path / "tictactoe-lessons").iterdir())) == 12
    (options,) = launches
    assert options[-3:] == ["--port", "9000", "--no-browser"] and options.count("--no-browser") == 1
    assert not [option for option in options if "token" in option or ".ip" in option[:20]]
    assert os.environ["JUPYTER_PATH"].endswith(f"jupyter{os.pathsep}elsewhere")
    assert os.environ["JUPYTER_CONFIG_PATH"].endswith(f"config{os.pathsep}theirs")


def test_a_copy_that_is_cut_short_leaves_no_lesson_behind(tmp_path):
    killed = (
        "import os, pathlib, sys; from tictactoe_widget.command import cli;"
        "pathlib.Path.write_bytes = lambda path, data: (path.touch(), os._exit(9));"
        "cli.main(['lessons', sys.argv[1]])"
    )
    assert subprocess.run([sys.executable, "-c", killed, tmp_path]).returncode == 9
    cli.main(["lessons", str(tmp_path)])
    assert all(
        (tmp_path / each.name).read_bytes() == students_copy(each) for each in lesson_files()
    )


def test_an_empty_lesson_is_kept_and_pointed_out(tmp_path, capsys):
    (tmp_path / "1-play.ipynb").touch()
    cli.main(["lessons", str(tmp_path)])
    assert re.findall(r"\S+ is empty", capsys.readouterr().out) == ["1-play.ipynb is empty"]
    assert not (tmp_path / "1-play.ipynb").read_bytes()


def test_a_folder_whose_name_cannot_be_printed(tmp_path):
    command = [sys.executable, "-m", "tictactoe_widget", "lessons", tmp_path / "урок"]
    ran = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert (ran.returncode, ran.stderr) == (0, b"") and b"Copied 10 lessons" in ran.stdout
    assert (tmp_path / "урок" / "1-play.ipynb").exists()


def test_a_students_work_is_never_overwritten(launches, tmp_path, capsys):
    work = tmp_path / "1-play.ipynb"
    work.write_text("mine")
    for arguments in (["lessons", "."], ["--dir", "."], ["lessons", ".", "--no-solutions"]):
        cli.main(arguments)
        assert work.read_text() == "mine"
    assert "Copied 9 lessons" in capsys.readouterr().out and len(launches) == 1


def test_another_edition_is_pointed_out_once_and_kept(tmp_path, capsys):
    old = {path.name: path.read_bytes() for path in RELEASED}
    for name, content in old.items():
        (tmp_path / name).write_bytes(content)
    cli.main(["lessons", str(tmp_path)])
    (line,) = [line for line in capsys.readouterr().out.splitlines() if "edition of" in line]
    assert sorted(re.findall(r"\S+\.ipynb", line)) == sorted(old) and "rename your copy" in line
    cli.main(["lessons", str(tmp_path)])
    assert "edition of" not in capsys.readouterr().out
    assert all((tmp_path / name).read_bytes() == content for name, content in old.items())
    (tmp_path / "1-play.ipynb").rename(tmp_path / "mine.ipynb")
    cli.main(["lessons", str(tmp_path)])
    assert (tmp_path / "1-play.ipynb").read_bytes() == students_copy(lesson_files()[0])


@pytest.mark.parametrize("flags", [[], ["--no-solutions"]])
def test_work_on_this_edition_is_not_taken_for_another(flags, tmp_path, capsys):
    cli.main(["lessons", str(tmp_path), *flags])
    notebook = json.loads((tmp_path / "1-play.ipynb").read_bytes())
    notebook["cells"][2]["source"] = "my_win = [0]"
    (tmp_path / "1-play.ipynb").write_text(json.dumps(notebook))
    (tmp_path / lesson_files()[1].name).write_bytes(lesson_files()[1].read_bytes())
    cli.main(["lessons", str(tmp_path)])
    assert "edition of" not in capsys.readouterr().out


def test_every_numbered_lesson_is_found_in_order(monkeypatch, tmp_path):
    names = ["1-a.ipynb", "6-b.ipynb", "10-c.ipynb"]
    (tmp_path / "notebooks").mkdir()
    for name in [*names, "Untitled.ipynb", "my-notes.ipynb"]:
        (tmp_path / "notebooks" / name).touch()
    monkeypatch.setattr(course, "_PACKAGE", tmp_path)
    assert [path.name for path in lesson_files()] == names


@pytest.mark.parametrize("arguments", [["lessons", "a b"], ["--dir", "a b"]])
def test_no_solutions(launches, tmp_path, arguments):
    cli.main([*arguments, "--no-solutions"])
    for original in lesson_files():
        copy = (tmp_path / "a b" / original.name).read_text()
        assert "<summary>Solution" in original.read_text()
        assert "<summary>Solution" not in copy and "<summary>Hint" in copy


@pytest.mark.parametrize(
    "arguments",
    [
        ["lesons", "x"],
        ["--no-browser", "consle"],
        ["play"],
        ["lessons", "~nouser/x"],
        ["--dir", "~nouser/x"],
        ["--two-player"],
        ["console", "--two-player", "--first=you"],
    ],
)
def test_a_mistyped_command_is_an_error(launches, tmp_path, arguments):
    with pytest.raises(SystemExit) as stop:
        cli.main(arguments)
    assert stop.value.code == 2 and not launches and not list(tmp_path.iterdir())


@pytest.mark.parametrize("folder", ["file", "file/inside"])
def test_a_folder_that_cannot_be_written_gets_one_line(launches, tmp_path, folder):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=r"^tictactoe: cannot write to .*another folder\.$"):
        cli.main(["--dir", folder])


def test_old_ipywidgets_under_new_lab_gets_one_line(launches, monkeypatch):
    monkeypatch.setattr(lab, "version", {"ipywidgets": "7.7.1", "jupyterlab": "4.2.0"}.get)
    with pytest.raises(SystemExit, match="ipywidgets 7 cannot draw in JupyterLab 4.*upgrade"):
        cli.main([])


@pytest.mark.parametrize(("flag", "words"), [("--version", __version__), ("--help", "console")])
def test_help_and_version(flag, words, capsys):
    with pytest.raises(SystemExit) as stop:
        cli.main([flag])
    assert stop.value.code == 0 and words in capsys.readouterr().out
