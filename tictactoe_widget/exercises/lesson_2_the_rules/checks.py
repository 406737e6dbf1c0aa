"""The check for each function of the text game."""

from collections.abc import Callable
from functools import cache
from typing import Any

from ... import causes
from ...diagnosis.winners import is_result, why_wrong, winner_of
from ...drawing.boards import board_text
from ...drawing.words import brief, numbered, series
from ...guard.errors import StrategyError
from ...logic.board import Board
from ...logic.tree import positions, unfinished_positions
from ...reading.numbers import whole_number
from ..attempt import Attempt, Wrong
from ..course import SOLVERS
from ..harness import exercise
from .game_loop import check_game_loop
from .printing import first_difference, is_part_of_a_board, other_rows, shows

_SLIPS = "9", "-1", "12", "four", "a", "4.5", "1 2", ""


_WINNER_GIVEAWAYS = {"Board.winner", "Board.winning_line", "diagnosis.winners.winner_of"}


def _print_board(cells: Any) -> None:
    print(numbered(board_text(cells)))


@exercise(right_answer=_print_board, giveaways={"Board.__str__"}, board_as=list)
def print_board(attempt: Attempt) -> str:
    """Check `print_board(board)`: three rows, in which a free square shows its number."""
    key: list[str] | None = None  # It may print the same numbers every time, as a guide.
    for board in attempt.each(positions()):
        returned = _call(attempt, board)
        if not shows(attempt.capture.text, board):
            advice = first_difference(attempt.capture.text, board) or (
                "Each row shows three marks or numbers. The lines between are up to you."
            )
            if not attempt.printed:
                advice = (
                    f"It has to call `print`. It returned {brief(returned)} and printed nothing."
                )
            yours = attempt.printed.rstrip() or "(nothing was printed)"
            raise Wrong(causes.WRONG_PRINTING, board, yours, str(board), advice)
        others = other_rows(attempt.capture.text, board)
        if others != (key := others if key is None else key) or len(others) > 3:
            advice = (
                f"The board is there, but it printed {len(others) + 3} rows in all. Print each of "
                "the three once: look at which loop each `print` is inside."
            )
            raise Wrong(causes.WRONG_PRINTING, board, attempt.printed.rstrip(), str(board), advice)
    return f"It prints all {len(positions()):,} positions."


@exercise(right_answer=winner_of, giveaways=_WINNER_GIVEAWAYS, board_as=list)
def check_winner(attempt: Attempt) -> str:
    """Check `check_winner(board)`: "X", "O", "draw", or None while the game goes on."""
    return _check_results(attempt, list)


@exercise(board_as=list)
def read_move(attempt: Attempt) -> str:
    """Check `read_move(board)`: it asks until a free square is typed, and returns it."""
    explained: dict[str, bool] = {}
    for board in attempt.each(_one_for_each_choice()):
        taken = [str(square) for square in range(9) if not board.is_free(square)]
        for square in board.free:
            _type_in(attempt, board, [str(square)])
        for slip in [*taken, *_SLIPS]:
            _type_in(attempt, board, [slip, str(board.free[-1])])
            explained["a taken square" if slip in taken else repr(slip)] = _said_more(attempt)
        _type_in(attempt, board, [*taken, *_SLIPS, str(board.free[0])])
    if not any(explained.values()):
        _type_in(attempt, Board(), ["9", "4"])
        advice = "The check typed '9', then '4'. After each slip, say what was wrong with it."
        raise Wrong(
            causes.NO_MESSAGE, Board(), "(it just asked again)", "(a message first)", advice
        )
    if silent := [slip for slip in explained if not explained[slip]]:
        attempt.reminders.append(f"It could say what was wrong with {series(silent, 'and')} too.")
    return "It takes every free square, and asks again after every kind of slip."


@exercise(giveaways={"rules.any_square", *SOLVERS}, board_as=list)
def computer_move(attempt: Attempt) -> str:
    """Check `computer_move(board)`: any free square."""
    for board in attempt.each(unfinished_positions() * 3):  # It may well choose at random.
        if whole_number(_call(attempt, board)) not in board.free:
            advice = "Return the number of a square that holds None."
            raise attempt.wrong(causes.WRONG_SQUARE, board, series(board.free), advice)
    return f"It finds a free square in all {len(unfinished_positions()):,} unfinished positions."


@exercise(board_as=list)
def play_game(attempt: Attempt) -> str:
    """Check `play_game(x_player, o_player)`: it plays to the end and returns the result."""
    games = check_game_loop(attempt)
    if changed := attempt.context.snapshot.changed():
        advice = "The lesson asks for no global variables: make each inside the function."
        attempt.reminders.append(f"It changes `{changed[0]}`, which outlives a game. {advice}")
    if attempt.return_site and "# Name:" in map(str.strip, attempt.return_site.location.cell):
        attempt.reminders.append("Fill in the header comment too. Its `# Name:` is still blank.")
    return f"It plays a game to each of the {games} possible final boards."


@exercise(giveaways=_WINNER_GIVEAWAYS, board_as=list)
def check_winner_3x3(attempt: Attempt) -> str:
    """Check the same for a board that is a list of three rows."""
    return _check_results(attempt, lambda board: [board[0:3], board[3:6], board[6:9]])


@cache
def _one_for_each_choice() -> list[Board]:
    """A board for each set of free squares."""
    boards = {tuple(board.free): board for board in reversed(unfinished_positions())}
    return sorted(boards.values(), key=lambda board: -len(board.free))


def _call(attempt: Attempt, board: Board, as_lists: Callable[[Board], Any] = list) -> Any:
    given = as_lists(board)
    answer = attempt(board, given)
    if given != as_lists(board):
        advice = "It changed the list. Only the game loop should write to the board."
        raise Wrong(causes.BOARD_CHANGED, board, brief(given), brief(as_lists(board)), advice)
    return answer


def _check_results(attempt: Attempt, as_lists: Callable[[Board], Any]) -> str:
    answers = {}
    for board in attempt.each(positions()):
        answers[board] = _call(attempt, board, as_lists)
        if not attempt.explains and not is_result(answers[board], winner_of(board)):
            raise attempt.wrong(causes.WRONG_RESULT, board, "", "")  # One is enough.
    wrong = [board for board in answers if not is_result(answers[board], winner_of(board))]
    if wrong:
        board = wrong[0]
        _call(attempt, board, as_lists)  # Again, to see what it prints and which line returns.
        attempt.answer = answers[board]
        cause, advice = why_wrong(answers, wrong, attempt.return_site)
        raise attempt.wrong(cause, board, repr(winner_of(board)), advice)
    return f"It is right about all {len(answers):,} positions."


def _type_in(attempt: Attempt, board: Board, entries: list[str]) -> None:
    """Type these lines, of which only the last is a free square."""
    attempt.capture.typed = typed = iter(entries)
    story = f"The check typed {', then '.join(map(repr, entries))}."
    try:
        square = _call(attempt, board)
    except StrategyError as error:
        if error.kind == "input":
            advice = f"{story} That square is free, so `return` it."
            raise Wrong(
                causes.ASKED_AGAIN, board, "(it asked again)", entries[-1], advice
            ) from None
        used = len(attempt.capture.inputs)
        story = f"The check typed {', then '.join(map(repr, entries[:used]))}.\n" if used else ""
        error.message = story + error.message
        if error.ran_out_of == "time" and 0 < used < len(entries):
            error.message += "\nIt never called `input()` again. Is that call inside the loop?"
        raise
    if unused := list(typed):
        used = len(entries) - len(unused)
        advice = "It returned without calling `input()`."
        if used:
            slip = entries[used - 1]
            taken = ", a taken square" if slip in list("012345678") else ""
            story = f"The check typed {', then '.join(map(repr, entries[:used]))}{taken}."
            advice = f"{story} Keep asking until the answer is a free square."
        raise attempt.wrong(causes.DID_NOT_ASK_AGAIN, board, "(ask again)", advice)
    if whole_number(square) != int(entries[-1]):
        how = ", as a number: `int(text)`" if isinstance(square, str) else ""
        advice = f"{story} Return the square that was typed{how}."
        raise attempt.wrong(causes.WRONG_SQUARE, board, entries[-1], advice)


def _said_more(attempt: Attempt) -> bool:
    """Whether it printed any new words between the two lines that were typed."""
    text, ((first, first_end), (second, _)) = attempt.capture.text, attempt.capture.inputs
    between = map(str.strip, text[first_end:second].splitlines())
    return any(each not in text[:first] and not is_part_of_a_board(each) for each in between)
