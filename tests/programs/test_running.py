"""A program is run thousands of times, and nothing is lost or left behind."""

import os
import random
import sys

import pytest
from console_games import ONE_GAME, RULES

from tictactoe_widget import check_program
from tictactoe_widget.command.cli import main
from tictactoe_widget.programs import runner
from tictactoe_widget.programs.program import Program


@pytest.fixture
def screens(tmp_path):
    """What some source prints in each of two runs."""

    def run(source, keys=(0,)):
        (tmp_path / "game.py").write_text(source)
        with runner.running(Program.read(tmp_path / "game.py"), None) as each:
            runs = [each.run(keys) for _ in range(2)]
        assert not runs[0].crash, runs[0].crash
        return [run.transcript() for run in runs]

    return run


def test_its_files_go_to_a_scratch_folder_that_each_run_finds_new(screens, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    for path in (tmp_path / "scores.txt", elsewhere / "notes.txt"):
        path.write_text("old")
    source = f"""
import os, pathlib, shutil, sqlite3, subprocess
with open("scores.txt", "a") as file: file.write(" new")
print(open("scores.txt").read(), os.path.exists("made"))
os.mkdir("made")
pathlib.Path(__file__).with_name("beside.txt").write_text("new")
far = pathlib.Path({str(elsewhere)!r})
(far / "log.txt").write_text("new")
sqlite3.connect(far / "scores.db").execute("create table wins (n)")
os.rename(far / "notes.txt", far / "moved.txt")
print((far / "notes.txt").exists(), (far / "moved.txt").read_text())
os.system(f"touch {{far}}/by_shell"), subprocess.run(["touch", far / "by_process"])
shutil.rmtree(far), os.remove("scores.txt")
"""
    assert screens(source) == ["old new False\nFalse old\n"] * 2
    left = {path.name: path.read_text() for path in tmp_path.rglob("*") if path.is_file()}
    assert left == {"game.py": source, "scores.txt": "old", "notes.txt": "old"}


def test_a_module_beside_it_starts_afresh_with_each_run(screens, tmp_path):
    (tmp_path / "helper.py").write_text("seen = []\ndef ask(): seen.append(input())")
    assert (
        screens("import helper\nhelper.ask()\nprint(helper.seen)", (0, "a")) == ["a\n['a']\n"] * 2
    )
    assert "helper" not in sys.modules and not (tmp_path / "__pycache__").exists()


def test_a_package_beside_it_does_too(screens, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts" / "state.py").write_text("seen = []")
    assert screens("from parts.state import seen\nseen.append(1)\nprint(seen)") == ["[1]\n"] * 2
    assert "parts" not in sys.modules


def test_every_kind_of_chance_repeats_and_ours_is_left_alone(screens):
    before, folder = random.getstate(), os.getcwd()
    first, second = screens(
        "import random, secrets, time, numpy\nrandom.seed(time.time_ns())\n"
        "print(random.random(), random.Random().random(), secrets.randbits(50))\n"
        "print(numpy.random.rand(), numpy.random.default_rng().random())"
    )
    assert first == second and (random.getstate(), os.getcwd()) == (before, folder)


def test_a_bare_except_cannot_hold_a_run(screens):
    source = "while True:\n    try: key = input('? ')\n    except: pass"
    assert screens(source, (0, "a")) == ["? a\n? "] * 2


def test_a_search_that_changes_something_is_made_every_time(screens):
    source = "calls = []\ndef down(n): return calls.append(n) or n and down(n - 1)\n"
    assert screens(source + "print(down(2), calls)") == ["0 [2, 1, 0]\n"] * 2


def test_honest_work_of_any_size_is_not_cut_off(screens):
    assert screens("print(sum(1 for _ in range(150_000)))") == ["150000\n"] * 2


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(
    ("body", "words"),
    [("pass", "still running after 0.3 s"), ("print('Taken')", "printed thousands of lines")],
)
def test_an_endless_loop_or_a_flood_gets_the_guards_message(checked, body, words):
    old = 'print("Taken.")'
    (failure,) = checked(RULES, old, f"while True: {body}", time_limit=0.3).failures
    assert failure.item == "taken square" and words in failure.message and failure.line == 27
    assert "Can the loop always end?" in failure.message and len(failure.transcript) < 4000


def test_an_endless_loop_in_a_game_that_is_imported_gets_its_line(checked, tmp_path):
    (tmp_path / "rest.py").write_text(ONE_GAME.replace('print("Taken.")', "while True: pass"))
    (failure,) = checked("import rest", time_limit=0.3).failures
    assert (failure.item, failure.function, failure.line) == ("taken square", "person", 27)


def test_a_check_that_runs_out_of_time_claims_nothing(checked, monkeypatch):
    monkeypatch.setattr(runner, "SECONDS", 0)
    report = checked(RULES)
    assert report.score is None and "Time ran out" in report.unreadable


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    "content", [b"\xef\xbb\xbf%s", b"# \xc3\xa9\r\n%s", b"#coding:cp1252\n#\xe9\n%s"]
)
def test_a_file_as_windows_saves_it_gets_the_same_verdicts(tmp_path, content):
    (path := tmp_path / "my game.py").write_bytes(content % RULES.encode().replace(b"\n", b"\r\n"))
    assert set(check_program(str(path)).items.values()) == {True}


@pytest.mark.slow
def test_the_command_exits_0_only_if_it_was_read_and_no_item_fails(tmp_path, capsys):
    sources = RULES, RULES.replace("> 8", "> 9"), "import turtle"
    for source, status, words in zip(
        sources, (0, 1, 1), ("Passed", "Failed", "not be read"), strict=True
    ):
        (tmp_path / "game.py").write_text(source)
        assert main(["check", str(tmp_path / "game.py")]) == status
        assert words in capsys.readouterr().out.split("\n")[0]


def test_a_failure_exits_1_even_if_nobody_reads_the_report(tmp_path, monkeypatch):
    def closed_pipe(*args, **options):
        raise BrokenPipeError

    (tmp_path / "game.py").write_text("import turtle")
    monkeypatch.setattr("tictactoe_widget.command.check.print", closed_pipe, raising=False)
    assert main(["check", str(tmp_path / "game.py")]) == 1


@pytest.mark.parametrize(("name", "words"), [("gone.py", "There is no file"), (".", "is a folder")])
def test_a_path_that_is_no_file_is_explained(tmp_path, capsys, name, words):
    with pytest.raises(SystemExit):
        main(["check", str(tmp_path / name)])
    assert words in capsys.readouterr().err
    with pytest.raises(TypeError, match="use `check` for a function"):
        check_program(min)
