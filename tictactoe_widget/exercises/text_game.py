"""Lesson 2: a text game made of plain functions over a plain list."""

import re
from collections.abc import Callable
from typing import Any

from ..drawing.words import brief, series
from ..guard.capture import MOST_PRINTED
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.effects import lines_text
from ..logic.game import Move, game_of
from ..logic.lines import LINES
from ..logic.reading import whole_number
from ..logic.solver import legal_squares
from ..logic.tree import positions, routes, unfinished_positions
from .marking import Attempt, Wrong, exercise


@exercise
def print_board(attempt: Attempt) -> str:
    """Check `print_board(board)`: three rows, in which a free square shows its number."""
    for board in positions():
        returned = _call(attempt, board)
        printed = attempt.guard.capture.printed.rstrip()
        if not _shows(printed, board):
            advice = "Each row shows three marks or numbers. The lines between are up to you."
            if not printed:
                advice = "Use `print`, not `return`." if returned else "It has to call `print`."
            raise Wrong(board, printed or "(nothing was printed)", str(board), advice)
    return f"It prints all {len(positions()):,} positions."


@exercise
def check_winner(attempt: Attempt) -> str:
    """Check `check_winner(board)`: "X", "O", "draw", or None while the game goes on."""
    return _check_results(attempt, list)


@exercise
def check_winner_3x3(attempt: Attempt) -> str:
    """Check the same for a board that is a list of three rows."""
    return _check_results(attempt, lambda board: [board[0:3], board[3:6], board[6:9]])


@exercise
def read_move(attempt: Attempt) -> str:
    """Check `read_move(board)`: it asks until a free square is typed, and returns it."""
    boards = {tuple(board.free): board for board in reversed(unfinished_positions())}
    for board in sorted(boards.values(), key=lambda board: -len(board.free)):
        taken = [str(square) for square in range(9) if not board.is_free(square)]
        bad = [*taken, "9", "-1", "12", "four", "4.5", ""]
        scripts = [[str(square)] for square in board.free]
        scripts += [[line, str(board.free[-1])] for line in bad] + [[*bad, str(board.free[0])]]
        for lines in scripts:
            _type_in(attempt, board, lines)
    return "It takes every free square, and asks again after every kind of slip."


@exercise
def computer_move(attempt: Attempt) -> str:
    """Check `computer_move(board)`: any free square."""
    for board in unfinished_positions() * 3:  # It may well choose at random.
        square = _call(attempt, board)
        if whole_number(square) not in board.free:
            advice = "Return the number of a square that holds None."
            raise Wrong(board, brief(square), series(board.free), advice)
    return f"It finds a free square in all {len(unfinished_positions()):,} unfinished positions."


@exercise
def play_game(attempt: Attempt) -> str:
    """Check `play_game(x_player, o_player)`: it plays to the end and returns the result."""
    ways = routes(Board(), legal_squares)
    attempt.guard.expects_search = False
    endings = [board for board in positions() if board.is_over]
    for ending in endings:
        _play_through(attempt, ending, game_of(None, ways[ending]).history)
    return f"It plays a game to each of the {len(endings)} possible final boards."


def _call(attempt: Attempt, board: Board, as_lists: Callable[[Board], Any] = list) -> Any:
    attempt.guard.expects_search = False
    given = as_lists(board)
    answer = attempt(board, given)
    if given != as_lists(board):
        advice = "It changed the list. Only the game loop should write to the board."
        raise Wrong(board, brief(given), brief(as_lists(board)), advice)
    return answer


def _shows(printed: str, board: Board) -> bool:
    """Whether the board's three rows are in this text, whatever is drawn between them."""

    def rows(text: str) -> str:
        lines = (re.sub(r"[^A-Za-z0-9]", "", line) for line in text.splitlines())
        return f"/{'/'.join(filter(None, lines))}/"

    return rows(str(board)) in rows(printed)


def _result(board: Board) -> str | None:
    return board.winner or ("draw" if board.is_over else None)


def _is(answer: object, right: str | None) -> bool:
    return answer is None if right is None else isinstance(answer, str) and answer == right


def _check_results(attempt: Attempt, as_lists: Callable[[Board], Any]) -> str:
    answers = {board: _call(attempt, board, as_lists) for board in positions()}
    wrong = [board for board, answer in answers.items() if not _is(answer, _result(board))]
    if wrong:
        board = wrong[0]
        alike = [b for b in wrong if b.winner and brief(answers[b]) == brief(answers[board])]
        advice = _why_wrong(board, answers[board], alike)
        raise Wrong(board, brief(answers[board]), repr(_result(board)), advice)
    return f"It is right about all {len(answers):,} positions."


def _why_wrong(board: Board, answer: object, alike: list[Board]) -> str:
    """The likely fault. `alike` is all the won boards that got this same wrong answer."""
    if not any(_is(answer, right) for right in ("X", "O", "draw", None)):
        return 'Return exactly one of "X", "O", "draw" and None.'
    if not board.is_over:
        return "This game is not over: nobody has a line, and there is a free square."
    if not board.winner:
        return 'The board is full and nobody has a line, so the answer is "draw".'
    if answer == "draw" and not board.free:
        return "A win on the ninth move is still a win. Look for a line before you test for a draw."
    if len(alike) == sum(bool(each.winner) for each in positions()):
        return "It never reports a win. When it finds a line, does it `return` the mark?"
    if all(any(not any(b[square] for square in line) for line in LINES) for b in alike):
        return (
            "It goes wrong only when some line is all empty. Three Nones are equal too, so the "
            "search stops there. Also test that the line's squares are not None."
        )
    if len({each.winner for each in alike}) == 1 and len(alike) > 200:
        return f"It misses wins by {board.winner}. Does it test both marks?"
    assert board.winning_line is not None
    return f"{board.winner} has {lines_text([board.winning_line])}. Is that line tested?"


def _type_in(attempt: Attempt, board: Board, lines: list[str]) -> None:
    """Type these lines, of which only the last is a free square."""
    attempt.guard.capture.typed = typed = iter(lines)
    story = f"The check typed {', then '.join(map(repr, lines))}."
    try:
        square = _call(attempt, board)
    except StrategyError as error:
        if error.kind == "input":
            advice = f"{story} That square is free, so `return` it."
            raise Wrong(board, "(it asked again)", lines[-1], advice) from None
        advice = "\nIs `input()` inside the loop, so that it asks again?" * error.timed_out
        raise StrategyError(f"{story}\n{error.message}{advice}", board) from None
    if list(typed):
        advice = "Keep asking until the answer is a free square."
    elif whole_number(square) != int(lines[-1]):
        advice = "Return the square that was typed, as a number: `int(text)`."
    else:
        return
    raise Wrong(board, brief(square), lines[-1], f"{story} {advice}")


class _OffScript(BaseException):
    """Ends a game loop that has gone wrong, even through `except Exception:`."""


def _play_through(attempt: Attempt, ending: Board, script: list[Move]) -> None:
    remaining, faults = list(script), []

    def player(mark: str) -> Callable[[Any], int]:
        def move(board: Any) -> int:
            if not remaining:
                advice = "This game is over. Stop when `check_winner` gives anything but None."
                faults.append(Wrong(ending, "(it asked for a move)", repr(_result(ending)), advice))
            elif (due := remaining[0][0]).turn != mark:
                advice = "X moves first, and then the players take turns."
                faults.append(Wrong(due, f"(it asked {mark})", f"(ask {due.turn})", advice))
            elif board != list(due):
                advice = "That is what the player was given. Start empty, and write each move in."
                faults.append(Wrong(due, brief(board), brief(list(due)), advice))
            else:
                return remaining.pop(0)[1]
            raise _OffScript

        move.__qualname__ = f"{mark.lower()}_player"  # As the student knows it, for errors.
        return move

    try:
        result = attempt(ending, player("X"), player("O"))
    except StrategyError as error:
        if faults:
            raise faults[0] from None
        board = remaining[0][0] if remaining else ending
        advice = "Get each move from `x_player(board)` or `o_player(board)`."
        raise StrategyError(advice if error.kind == "input" else error.message, board) from None
    if faults:
        raise faults[0]
    if remaining:
        advice = "It returned before the game was over."
        if remaining == script:
            advice += " Make the board inside the function, or it will still hold the last game."
        raise Wrong(remaining[0][0], brief(result), "(keep playing)", advice)
    if not _is(result, _result(ending)):
        advice = "At the end, return what `check_winner` said."
        raise Wrong(ending, brief(result), repr(_result(ending)), advice)
    printed = attempt.guard.capture.printed
    for board in [before.after(square) for before, square in script]:
        if len(printed) < MOST_PRINTED and not _shows(printed, board):
            advice = "Print the board after every move, the last one too."
            raise Wrong(board, "(this board was not printed)", str(board), advice)
