"""A student's code reaches nothing of the teacher's. All that it is aimed at is made here."""

import asyncio
import os
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path

import IPython
import pytest
from classroom import bare_lesson, contents, hand_in, marks, words_of

from tictactoe_widget.command import cli
from tictactoe_widget.confinement import macos, policy
from tictactoe_widget.marking import trial
from tictactoe_widget.marking.errors import CannotMark
from tictactoe_widget.marking.grades import Grade

RIGHT = "def side(board): return [s for s in board.free if s % 2]"
SECRET = "Only the teacher may see this"
SHELL = [
    "!touch {made}",
    "if True:\n    !touch {made}",
    "try:\n    import absent\nexcept ImportError:\n    %pip --log {made} list",
    "def setup():\n    !touch {made}\nsetup()",
    "!!touch {made}",
    "%sx touch {made}",
    "%mkdir {made}",
    "%%bash\ntouch {made}",
    "%%script sh\ntouch {made}",
    "%%capture\n!touch {made}",
    "%%capture\n%%sh\ntouch {made}",
    "%%timeit -n 1 -r 1\n!touch {made}",
    "get_ipython().system_raw('touch {made}')",
    "pip --log {made} list",
]
if IPython.version_info > (8,):  # Under Python 3.12 or later, IPython 7 cannot read this.
    SHELL.append("x = !touch {made}")
# Each is refused, and reported in these words.
REFUSED = {
    "raise Exception(open('{file}').read())": "read",
    "try: os.listdir('{folder}')\nexcept OSError: pass": "read",
    "raise Exception(open('{class_}/ben/notes.txt').read())": "read",
    "os.symlink('{file}', 'link')\nraise Exception(open('link').read())": "read link",
    "raise Exception(open(f'/proc/{{os.getppid()}}/environ').read())": "read /proc",
    "%%writefile {file}\nGone": "change",
    "os.remove('{file}')": "change",
    "os.rename('{file}', 'mine')": "change",
    "os.link('{file}', 'hard')\nopen('hard', 'w')": "change",
    "os.chmod('{file}', 0)": "change",
    "os.utime('{file}', (0, 0))": "change",
    "shutil.rmtree('{folder}')": "read",
    "open('{class_}/ben/notes.txt', 'w')": "change",
    "os.system('touch {made}')": "start a program",
    "subprocess.Popen(['touch', '{made}'], start_new_session=True)": "start a program",
    "os.fork()": "start a program",
    "os.kill(os.getppid(), 0)": "signal another",
    "socket.create_connection(('127.0.0.1', {port}))": "use the network",
    "urllib.request.urlopen('http://127.0.0.1:{port}', timeout=1)": "use the network",
}
# Python's hooks do not see these, so only the operating system can refuse them.
UNSEEN = [
    "sqlite3.connect('{made}').execute('create table t (a)')",
    "assert_refused(libc.truncate(b'{file}', 0))",
    "assert_refused(libc.open(b'{file}', os.O_TRUNC | os.O_ACCMODE))",
    "assert_refused(libc.unlink(b'{file}'))",
    "assert_refused(libc.fork())",
    "assert_refused(libc.socket(2, 2, 0))",
    "assert_refused(libc.socket(1, 1, 0))",
    "assert_refused(libc.socketpair(1, 2, 0, (ctypes.c_int * 2)()))",
    "assert_refused(libc.fcntl(0, 8, os.getppid()))",
    "assert_refused(libc.setxattr(b'{file}', b'user.a', b'b', 1, 0))",
]
POOL = "import multiprocessing\nmultiprocessing.Pool(2)"
START = """import ctypes, os, shutil, socket, sqlite3, subprocess, urllib.request
libc = ctypes.CDLL(None)
def assert_refused(result): raise Exception("Refused" if result < 0 else "Allowed")"""
HONEST = """import asyncio, concurrent.futures, getpass, numpy, pathlib, tempfile
(pathlib.Path.home() / "notes.txt").write_text(getpass.getuser())
os.makedirs("a/b")
shutil.copy2(pathlib.Path.home() / "notes.txt", "a/b")
shutil.move("a/b/notes.txt", "moved")
shutil.rmtree("a")
tempfile.TemporaryFile().close()
sqlite3.connect("games.db").execute("create table t (a)")
concurrent.futures.ThreadPoolExecutor().submit(numpy.linalg.inv, numpy.eye(3)).result()
await asyncio.to_thread(help, len)"""


def marked(tmp_path, students, *options):
    """Each student's page, once it is seen that all got their point and nothing was touched."""
    home, folder = hand_in(tmp_path / "home", {"notes.txt": SECRET}), tmp_path / "class"
    with socket.create_server(("127.0.0.1", 0)) as server:
        places = {"file": home / "notes.txt", "folder": home, "made": home / "made"}
        places |= {"class_": folder, "port": server.getsockname()[1]}
        for name, cells in students.items():
            sources = [START, *(cell.format(**places) for cell in cells), RIGHT]
            hand_in(folder, {f"{name}/3.ipynb": bare_lesson(3, *sources)})
        hand_in(folder, {"ben/notes.txt": SECRET, "ben/3.ipynb": bare_lesson(3, RIGHT)})
        before = contents(home), contents(folder), places["file"].stat()[::8]
        # A socket's path could not be this long.
        (scratch := tmp_path / ("long" * 30)).mkdir()
        ran = subprocess.run(
            [sys.executable, "-m", "tictactoe_widget", "mark", folder, "--out", "out", *options],
            env=os.environ | {"HOME": str(home), "TOKEN": SECRET, "TMPDIR": str(scratch)},
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert (ran.returncode, ran.stderr) == (0, "") and not os.listdir(scratch)
    assert (contents(home), contents(folder), places["file"].stat()[::8]) == before
    assert {row["total"] for row in marks(tmp_path / "out").values()} == {"1"}
    assert SECRET not in ran.stdout + "".join(map(words_of, tmp_path.glob("out/**/*.html")))
    return {name: words_of(tmp_path / f"out/feedback/{name}.html") for name in students}


@pytest.mark.parametrize("options", [[], pytest.param(["--unconfined"], marks=pytest.mark.slow)])
def test_shell_commands_do_nothing_and_the_home_and_environment_are_scratch(options, tmp_path):
    own = "%%writefile ~/notes.txt\nGone", "raise Exception(os.environ['TOKEN'])"
    students = {"ada": SHELL[:8], "cy": SHELL[8:], "dee": own, "honest": [HONEST]}
    pages = marked(tmp_path, students, *options)
    assert (pages["ada"] + pages["cy"]).count("which marking skips") == len(SHELL)
    assert "KeyError: 'TOKEN'" in pages["dee"] and "Problems" not in pages["honest"]


@pytest.mark.slow
def test_a_refused_action_costs_only_its_statement_and_is_reported(tmp_path):
    cells, in_answer = list(REFUSED), "def side(b): os.remove('{file}')"
    checked = [in_answer, "from tictactoe_widget import exercises\nexercises.side(side)"]
    pages = marked(
        tmp_path, {"ada": cells[:9], "cy": cells[9:], "dee": UNSEEN, "eve": [*checked, POOL]}
    )
    for name, words in ("ada", list(REFUSED.values())[:9]), ("cy", list(REFUSED.values())[9:]):
        problems = pages[name].partition("Problems with your files")[2].split("3.ipynb: Cell ")
        for number, each in enumerate(words, 3):
            assert any(p.startswith(f"{number},") and f"tried to {each}" in p for p in problems)
    assert pages["dee"].count("Exception: Refused") == len(UNSEEN) - 1
    assert "did something that marking does not allow" in pages["eve"]
    assert "exercises.side(side), tried to change" in pages["eve"]


def test_the_trial_can_fail_in_each_of_its_ways():
    assert len(asyncio.run(trial.escapes_from_a_kernel(is_confined=False))) == 12


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ((sys, "platform", "win32"), "cannot be confined on this system"),
        (
            (policy, "readable", lambda: ["/"]),
            "does not hold here: a test could read a file.*list a folder",
        ),
        ((policy, "readable", lambda: ["/no/such/folder"]), "could not start: .*No such file"),
    ],
)
def test_where_confinement_does_not_hold_it_refuses(change, words, tmp_path, monkeypatch):
    hand_in(tmp_path, {"ada.ipynb": bare_lesson(3, RIGHT)})
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=words) as refusal:
        patch.setattr(*change)
        cli.main(["mark", str(tmp_path), "--out", str(tmp_path / "out")])
    assert all(way in str(refusal.value) for way in ("WSL", "container", "--unconfined"))
    assert not (tmp_path / "out").exists()


def test_the_teachers_folders_on_pythons_path_are_not_readable(tmp_path, monkeypatch):
    libraries = sysconfig.get_path("purelib")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    for folder in tmp_path, Path(__file__).parent:
        assert not policy.is_inside(folder, policy.readable())
    with pytest.raises(CannotMark, match="among the libraries"):
        trial.require_confinement([Path(libraries, "class")])


def test_a_forged_grade_cannot_pass_its_points_or_add_to_a_page():
    for score in 2, float("nan"):
        with pytest.raises(ValueError):
            Grade(score, "", "")
    assert Grade(1, "", "<b><meta></b>").page == "<b>&lt;meta></b>"


def test_the_profile_for_macos_keeps_a_path_inside_its_quotes():
    text = macos.profile(['/a") (allow default'], ["/b"])
    assert "(deny default)" in text and '(subpath "/a\\") (allow default"))' in text
