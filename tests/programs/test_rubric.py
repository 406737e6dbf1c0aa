"""A rubric gives each item its points, and a requirement that is left out costs just those."""

import pytest
from assignments import AGAINST_THE_COMPUTER, COMPUTER_RUBRIC, FOR_TWO_PEOPLE, TWO_PEOPLE_RUBRIC
from console_games import CLASS, MINIMAX, ONE_GAME, RULES

from tictactoe_widget import Board, check_program
from tictactoe_widget.command import cli
from tictactoe_widget.programs.facts import facts_of, faults_of_form
from tictactoe_widget.programs.program import Program
from tictactoe_widget.programs.report import Facts
from tictactoe_widget.programs.rubric import read_rubric

PRIORITIES = dict.fromkeys(["takes wins", "blocks", "centre", "corner"], 1)
BLOCKS = "    squares += winning_squares(board, yours)\n"
LAST_BOARD = "    show(board)\n    print(news)", "    print(news)"
# By the item that is lost: each old text, and the new one.
WITHOUT_FOR_COMPUTER = {
    "centre": ("[4]\n    squares += [0, 2, 6, 8]", "[0, 2, 6, 8, 4]"),
    "squares": ("or str(at)", "or str(at + 1)"),
    "turns": ("    squares += [1, 3, 5, 7]\n", ""),
    "wins": (
        "if has_won(board, mark):",
        "if has_won(board, mark) and not (board[0] == board[1] == board[2] == mark):",
    ),
    "draws": ('"It is a draw."', '"The computer wins."'),
    "result": ('"You win!" if mark == you else "The computer wins."', '"Somebody has won."'),
    "final board": LAST_BOARD,
    "taken square": ("elif board[int(text)]:", "elif False:"),
    "out of range": ("int(text) > 8", "False"),
    "not a number": ("not text.isdigit()", "int(text) < 0"),
    "messages": ('print("That square is taken.")', "pass"),
    "random start": ('random.choice("XO")', '"X"'),
    "takes wins": ("squares = winning_squares(board, mine)", "squares = []"),
    "blocks": (BLOCKS, ""),
    "corner": ("[0, 2, 6, 8]", "[1, 0, 2, 6, 8]"),
    "no classes": ("def main", "class Game:\n    pass\n\n\ndef main"),
    "no globals": ("def main():\n", "def main():\n    global board\n"),
    "top comment": ("# Tic-tac-toe against the computer, on squares 0 to 8.\n", ""),
}
WITHOUT_FOR_TWO = {
    "choose mark": ('marks = [mark, "O" if mark == "X" else "X"]', 'marks = "XO"'),
    "play again": ('while input("Play again (y/n)? ").lower() == "y":\n    play()\n', ""),
    "squares": ("board = [str(at) for", "board = [str(at - 1) for"),
    "wins": (", (3, 5, 7)]", "]"),
    "draws": ('"It is a draw."', '""'),
    "result": ('name + " wins!"', '"Player 1 wins!"'),
    "final board": LAST_BOARD,
    "taken square": ('board[int(text)] in "XO"', "False"),
    "out of range": ("not 1 <= int(text) <= 9", "False"),
    "not a number": ("not text.isdigit()", "int(text) < 0"),
}
SET = {
    "computer": (AGAINST_THE_COMPUTER, COMPUTER_RUBRIC, WITHOUT_FOR_COMPUTER),
    "two people": (FOR_TWO_PEOPLE, TWO_PEOPLE_RUBRIC, WITHOUT_FOR_TWO),
}


def lost(report):
    return {item for item, points in report.points.items() if points < report.rubric[item]}


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("assignment", SET)
def test_a_plain_program_earns_all_of_each_rubric_in_the_docs(checked, assignment):
    source, rubric, _ = SET[assignment]
    report = checked(source, rubric=rubric)
    assert report and report.score == 1 and "earns 100 of 100 points" in str(report)


@pytest.mark.sampled(every=14)
@pytest.mark.parametrize(("assignment", "item"), [(a, item) for a in SET for item in SET[a][2]])
def test_a_requirement_taken_out_costs_just_its_own_points(checked, assignment, item):
    source, rubric, without = SET[assignment]
    report = checked(source, *without[item], rubric=rubric)
    assert lost(report) == {item} and report.items[item] is False
    assert report.score == (100 - rubric[item]) / 100


@pytest.mark.slow
def test_another_assignment_loses_what_it_lacks(checked):
    report = checked(AGAINST_THE_COMPUTER, rubric=TWO_PEOPLE_RUBRIC)
    assert lost(report) == {"two people", "choose mark", "play again"}
    report = checked(AGAINST_THE_COMPUTER, "if mark == you:", "if True:", rubric=COMPUTER_RUBRIC)
    assert lost(report) >= {"computer", *PRIORITIES}


def test_a_failed_priority_shows_the_keys_the_board_and_the_move(checked):
    changes = BLOCKS, "", "squares = winning", "squares = winning_squares(board, yours) + winning"
    report = checked(AGAINST_THE_COMPUTER, *changes, rubric=PRIORITIES)
    (failure,) = report.failures
    assert failure.item == "takes wins" and failure.board == Board("X.X .OO ..X")
    assert "should have won at the middle left. It played the top middle." in failure.message
    assert failure.keys == ("8", "2", "0") and "X   .   X\n    .   O   O" in str(report)


def test_with_no_rubric_the_priorities_get_a_line_and_no_item(checked):
    report = checked(ONE_GAME)
    assert 'follows "centre" and "corner"; it does not always follow "takes wins" and' in str(
        report
    )
    assert report and len(report.items) == 10


LEVELS = """\
level = ""
while level not in ("1", "2", "3"):
    level = input("Level: ")
def winning(mark):
    lines = [line for line in LINES if [board[s] for s in line].count(mark) == 2]
    return [square for line in lines for square in line if level == "{}"]
"""


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(("best", "holds"), [("3", True), ("2", True), ("1", True), ("4", False)])
def test_the_best_level_counts(checked, best, holds):
    changes = "in [4, 0,", 'in winning("O") + winning("X") + [4, 0,'
    report = checked(LEVELS.format(best) + RULES, *changes, rubric=PRIORITIES)
    assert (report.items["takes wins"], report.items["blocks"]) == (holds, holds)


@pytest.mark.slow
def test_a_computer_that_blocks_in_one_seat_only_does_not_block(checked):
    asks = 'you = "X" if input("X or O? ") == "X" else "O"'
    changes = 'you = random.choice("XO")', asks, "board, yours)\n", 'board, "X")\n'
    report = checked(AGAINST_THE_COMPUTER, *changes, rubric=PRIORITIES | {"choose mark": 1})
    assert lost(report) == {"blocks"}


TOSS = '    marks = [mark, "O" if mark == "X" else "X"]\n'
BY_NUMBER = (
    *('mark = ""', 'mark = "X"', TOSS),
    '    marks, is_x = "XO", input("1 for X, 2 for O: ") == "1"\n    print("OX"[is_x], "it is")\n',
)
STARTS = [
    ("random start", False, AGAINST_THE_COMPUTER, ('mark = "X"\n', 'mark = random.choice("XO")\n')),
    (
        "choose mark",
        False,
        AGAINST_THE_COMPUTER,
        (
            'you = random.choice("XO")',
            'you = "XO"[(input("h/t? ") == "h") == (random.random() < 0.5)]',
        ),
    ),
    ("choose mark", True, CLASS, ()),
    ("choose mark", False, RULES, ()),
    (
        "choose mark",
        True,
        FOR_TWO_PEOPLE,
        (TOSS, '    marks, who = "XO", "12" if mark == "X" else "21"\n', '"12"[turn', "who[turn"),
    ),
    (
        "choose mark",
        False,
        FOR_TWO_PEOPLE,
        (TOSS, '    marks = "XO"\n    print("You chose", mark)\n'),
    ),
    (
        "random start",
        True,
        FOR_TWO_PEOPLE,
        (TOSS, '    marks, who = "XO", random.sample("12", 2)\n', '"12"[turn', "who[turn"),
    ),
    (
        "random start",
        False,
        FOR_TWO_PEOPLE,
        (TOSS, '    marks = "XO"\n    print("Player", random.choice("12"), "starts")\n'),
    ),
    ("choose mark", True, FOR_TWO_PEOPLE, (*BY_NUMBER, '"12"[turn', '["21", "12"][is_x][turn')),
    ("choose mark", False, FOR_TWO_PEOPLE, BY_NUMBER),
    ("unbeatable", True, MINIMAX, ()),
    ("unbeatable", False, RULES, ()),
    ("messages", False, MINIMAX, ()),
    ("messages", True, CLASS, ()),
]


@pytest.mark.sampled(every=len(STARTS))
@pytest.mark.parametrize(("item", "holds", "source", "changes"), STARTS, ids=range(len(STARTS)))
def test_a_further_item_holds_only_where_it_is_true(
    checked, monkeypatch, item, holds, source, changes
):
    if source is not MINIMAX:  # A sample of the games shows these.
        monkeypatch.setattr("tictactoe_widget.programs.console.check.MOST_STEPS", 1_000_000)
    assert checked("import random\n" + source, *changes, rubric={item: 1}).items[item] is holds


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("b = [0]\ndef put(c): c[0] = 1\ndef go(): put(b)", ("b",)),
        (
            "class B:\n    def put(self): self.a = 1\nb = B()\ndef f(): b.show()\nwhile 1: b.put()",
            ("b",),
        ),
        ("b = [0]\ndef f(): return b\nfor turn in range(9): b[0] = input()", ("b",)),
        ("L = []\nfor i in range(3): L.append(i)\ndef f(): return L", ()),
        ("def f(b):\n    def g(): b[0] = 1\nwhile 1: b = [0]; f(b)", ()),
        (
            "L = [1]\ndef f():\n    c = L[:]\n    c[0] = 2\n    [b for b in c]\nwhile 1: b = 1",
            (),
        ),
        ("import sys\ndef f(): sys.stdout = None", ()),
    ],
)
def test_a_global_counts_only_if_it_changes_and_a_function_uses_it(tmp_path, source, names):
    assert facts_of(Program(tmp_path / "game.py", source)).global_variables == names


def test_its_own_modules_count_for_its_form(checked, tmp_path):
    (tmp_path / "parts.py").write_text("class A: ...\ndef one(): ...\ndef two(): ...")
    rubric = {"functions": 1, "no classes": 1}
    source = ONE_GAME.replace("def show", "import parts\ndef show")
    assert lost(checked(source, rubric=rubric)) == {"no classes"}


def test_main_is_not_one_of_the_two_functions():
    assert "functions" in faults_of_form(Facts(("main", "show"), (), (), True))
    assert not faults_of_form(Facts(("main", "show", "ask"), (), (), True))


def test_a_rubric_for_the_other_kind_of_file_gives_no_total(checked):
    report = checked(ONE_GAME, rubric={"minimax": 1})
    assert report.score is None and "The rubric is for a CS50 AI file" in report.unreadable


@pytest.mark.parametrize(
    "content",
    [
        b'wins = 3\n"taken square" = 1.5',
        b"\xef\xbb\xbf# Lab 2\r\nTaken_Square = 1.5\r\n\r\n  wins=3  # most\r\n",
    ],
)
def test_a_rubric_as_people_save_it(tmp_path, content):
    (tmp_path / "rubric.toml").write_bytes(content)
    assert read_rubric(tmp_path / "rubric.toml") == {"wins": 3, "taken square": 1.5}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"center = 1", 'no item. Did you mean "centre"\\? .*choose from "squares", '),
        (b"taken square = 1", "not TOML.*line 1.*quotes around a name"),
        (b"wins = 1,5", "not TOML"),
        (b"wins = 1\nWins = 2", 'names "wins" twice'),
        (b'wins = "3"', "with no quotes"),
        (b"wins = true", "number from 0"),
        (b"wins = -1", "number from 0"),
        (b"wins = nan", "number from 0"),
        (b"wins = 0", "gives no points"),
        (b"", "gives no points"),
        (b"[points]\nwins = 1", "has the heading 'points'"),
        (b"wins = 1\nminimax = 1", "Keep to one kind"),
        ("wins = 1".encode("utf-16"), "not UTF-8"),
        (b"#" * 200_000, "over 100 kB"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_bad_rubric_is_refused_before_anything_runs(tmp_path, monkeypatch, content, words):
    monkeypatch.delattr("tictactoe_widget.programs.check.behind_a_boundary")
    (tmp_path / "game.py").write_text(ONE_GAME)
    (tmp_path / "rubric.toml").write_bytes(content)
    with pytest.raises(ValueError, match=words):
        check_program(tmp_path / "game.py", rubric=tmp_path / "rubric.toml")


def test_the_command_takes_a_rubric(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.py").write_text(ONE_GAME)
    (tmp_path / "rubric.toml").write_text("wins = 3\nblocks = 1")
    assert cli.main(["check", "game.py", "--rubric", "rubric.toml"]) == 1
    assert 'fails "blocks". It earns 3 of 4 points.' in capsys.readouterr().out
