"""The real command, through pipes."""

import os
import re
import signal
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "tictactoe_widget", "console"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
TWO_PLAYER_WIN = "x\n1\n4\n2\n5\n3\nn\n"


def console(typed, *options):
    typed = typed if isinstance(typed, bytes) else typed.encode()
    result = subprocess.run([*COMMAND, *options], input=typed, capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")
    assert result.stdout.endswith(b"Game over\n")
    return result.stdout.decode("ascii")


def test_the_computer_wins_with_reasons_and_the_last_board():
    out = console("0\n1\n3\nno\n")
    assert "0 | 1 | 2\n---------\n3 | 4 | 5\n---------\n6 | 7 | 8" in out
    assert "It plays 2.\nWhy (block): " in out and "X would complete the top row at 2" in out
    assert "X | X | O\n---------\nX | O | 5\n---------\nO | 7 | 8\n\nO wins!" in out
    assert out.count("---------") == 2 * 7


def test_a_win_and_a_draw():
    assert "X wins!" in console("1\n3\n0\n2\n6\n", "--seed=3")
    assert "It's a draw." in console("0\n1\n6\n5\n7\n8\nn\n")


def test_options():
    out = console("", "--first=computer", "--numbering=1", "--opponent=expert")
    assert "You are O and the computer (expert) is X" in out
    assert "It plays 5." in out and "X takes 5" in out and "(1-9)" in out
    options = "--first=random", "--opponent=beginner"
    games = [console("0\n1\n2\n3\n", *options, f"--seed={seed}") for seed in (1, 1, 5)]
    assert games[0] == games[1] != games[2]


def test_two_players_pick_marks_anew():
    out = console(" 0 \n1\n4\n2\n5\n3\nYES\nx\n1\n4\n2\n5\n9\n6\n N\n", "--two-player")
    assert out.startswith("Welcome") and "1 | 2 | 3" in out
    assert re.findall(r".*wins!", out) == ["Player 1 (O) wins!", "Player 2 (O) wins!"]
    assert "Player 2's turn (X). Choose a square (1-9)" in out


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize(
    ("options", "before", "after", "ending"),
    [
        ([], b"4\n", b"", "It plays"),
        (["--two-player"], b"x\n1\n4\n", b"2\n5\n3\nn\n", "Player 1 (X) wins!"),
    ],
)
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"", "was empty"),
        (b"four", "'four' is not a number"),
        ("\u00b2".encode(), "is not a number"),
        (b"12", "no square 12"),
        (b"-1", "no square -1"),
        (b"4.5", "not a whole number"),
        (b"\xff\x00\x1b[A", "could not be read"),
        (b"1" * 5_000_000, "too long"),
        (b"4", "Square 4 is taken"),
    ],
    ids=range(9),
)
def test_bad_input_names_the_cause_and_costs_no_turn(options, before, after, ending, line, cause):
    out = console(before + line + b"\n" + after, *options)
    lines = out.splitlines()
    (at,) = [at for at, each in enumerate(lines) if cause in each]
    assert lines[at - 1] == lines[at + 1] and ending in out


def test_bad_marks_and_answers_are_asked_again():
    out = console("z\n" + TWO_PLAYER_WIN.replace("n", "maybe\nn"), "--two-player")
    assert "'z' is not a mark" in out and "'maybe' is not yes or no" in out


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_files_as_editors_save_them(encoding, ending):
    typed = TWO_PLAYER_WIN.replace("\n", ending).encode(encoding)
    assert console(typed, "--two-player") == console(TWO_PLAYER_WIN, "--two-player")


def test_another_encoding_is_named_as_the_cause():
    out = console(TWO_PLAYER_WIN.encode("utf-16"), "--two-player")
    assert "could not be read as UTF-8" in out and "goes first" not in out


@pytest.mark.skipif(os.name != "posix", reason="It sends a POSIX signal.")
def test_ctrl_c_ends_cleanly():
    with subprocess.Popen(COMMAND, **PIPES) as game:
        seen = b""
        while not seen.endswith(b"(0-8): "):
            seen += game.stdout.read(1)
        game.send_signal(signal.SIGINT)
        assert (game.stdout.read(), game.stderr.read(), game.wait()) == (b"\nGame over\n", b"", 0)


def test_a_closed_pipe_ends_cleanly():
    with subprocess.Popen(COMMAND, **PIPES) as game:
        game.stdout.close()
        game.stdin.close()
        assert (game.stderr.read(), game.wait()) == (b"", 0)
