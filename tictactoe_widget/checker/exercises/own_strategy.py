"""Lessons 1, 3 and 4: beating `classic`, writing rules, and strategies that never lose."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache

from ... import rules, strategies
from ...drawing import brief, squares_text
from ...logic.board import Board
from ...logic.errors import IllegalMove
from ...logic.game import Game
from ...logic.mistakes import Mistake
from ...logic.solver import result
from ...logic.tree import simplest_first, unfinished_positions
from ...running.answers import Strategy, read_answer
from ...running.priorities import priorities
from ..check import survey_seats
from ..report import Report
from ..report_view import percent
from .marking import Attempt, Result, Wrong, exercise, not_yet


def beat_classic(moves: list[int] | Game) -> Result:
    """Check that these moves are a game in which X beats `classic`."""
    if isinstance(moves, Game):
        moves = moves.moves
    if not isinstance(moves, list | tuple):
        advice = f"It is {brief(moves)}. Copy just the numbers, with their square brackets."
        return Result("bad", "That is not a list of squares.", advice)
    if not moves:
        return not_yet("Win a game, put its moves in the list, and run this cell again.")
    board = Board()
    for square in moves:
        try:
            after = board.after(square)
        except IllegalMove as error:
            return Result("bad", "That is not a legal game.", str(error), board)
        if board.turn == "O" and square not in (offered := strategies.classic(board)):
            advice = (
                f"Here it plays {squares_text(offered)}, not {square}. "
                "List both players' moves in order, from a game that you started."
            )
            return Result("bad", "O did not play as classic does.", advice, board)
        board = after
    if board.winner != "X":
        advice = "You need two threats at once, since it blocks only one."
        return Result("bad", "X has not won this game.", advice, board)
    return Result("good", "Correct! You beat classic.")


@exercise
def side(attempt: Attempt) -> str:
    """Check a rule that offers the free side squares."""
    return _check_rule(attempt, lambda b: [s for s in b.free if s % 2], "a free side", every=True)


@exercise
def win(attempt: Attempt) -> str:
    """Check a rule that offers the squares that win at once."""
    return _check_rule(attempt, rules.win, "a square that completes a line of {me}")


@exercise
def block(attempt: Attempt) -> str:
    """Check a rule that offers the squares where the opponent would win."""
    return _check_rule(attempt, rules.block, "a square that completes a line of {them}")


@exercise
def fork(attempt: Attempt) -> str:
    """Check a rule that offers the squares that make two threats, where none is there yet."""
    what = "a square after which {me} has two winning squares"
    return _check_rule(attempt, rules.fork, what, lambda b: not rules.win(b) and not rules.block(b))


@exercise
def block_fork(attempt: Attempt) -> str:
    """Check a rule that, after win, block and fork, makes `classic` unbeatable."""
    before, after = (rules.win, rules.block, rules.fork), (rules.centre, rules.corner)
    try:
        _never_loses(attempt, priorities(*before, attempt.function, *after, rules.any_square))
    except _Loses as loss:
        board = loss.mistake.board
        answer, advice = attempt(board, board), str(loss.mistake)
        if not attempt.run(board, read_answer, answer, board, attempt.name)[0]:
            advice = f"Your rule offered nothing, so a later rule chose. {advice}"
        elif not board.fork_squares(board.opponent):
            advice = f"{board.opponent} has no fork square here, so leave it to the later rules."
            raise Wrong(board, brief(answer), "[]", advice) from None
        raise Wrong(board, brief(answer), f"any of {loss.mistake.better}", advice) from None
    return "With this rule the strategy never loses, in either seat. That is a proof."


@exercise
def champion(attempt: Attempt) -> str:
    """Check a strategy that never loses, and beats a random player as often as that allows."""
    report = _never_loses(attempt, attempt.function)
    scores = [
        f"As {seat} it wins {percent(report[seat].win_chance or 0)} of games, "
        f"and the ceiling is {percent(ceiling(Board(), seat))}."
        for seat in "XO"
    ]
    offers = {
        b: list(s) for seat in report._surveys.values() for b, s in seat.player.offers.items()
    }
    for board in sorted(offers, key=simplest_first, reverse=True):
        seat = board.turn
        best = [s for s in _safe(board) if ceiling(board.after(s), seat) == ceiling(board, seat)]
        if not set(offers[board]) <= set(best):
            advice = (
                f"On this board {seat} could set a better trap. "
                "A trap pays only if the later moves follow it up."
            )
            short = Wrong(board, brief(offers[board]), f"any of {best}", advice)
            headline = " ".join(["It never loses, and could win more.", *scores])
            short.result = replace(short.result, _tone="plain", _headline=headline)
            raise short
    return " ".join(["No strategy that never loses can do better.", *scores])


@cache
def ceiling(board: Board, seat: str) -> Fraction:
    """The best chance of beating a random player from here without ever risking a loss."""
    if board.is_over:
        return Fraction(board.winner == seat)
    if board.turn == seat:
        return max(ceiling(board.after(square), seat) for square in _safe(board))
    return sum((ceiling(board.after(s), seat) for s in board.free), Fraction()) / len(board.free)


def _safe(board: Board) -> list[int]:
    return [square for square in board.free if result(board, square) != "loss"]


def _check_rule(
    attempt: Attempt,
    right_rule: Callable[[Board], list[int]],
    what: str,
    matters: Callable[[Board], bool] = lambda board: True,
    every: bool = False,
) -> str:
    """Any of the right squares will do, unless `every`. Where there are none, none will."""
    boards = list(filter(matters, unfinished_positions()))
    for board in boards:
        answer, right = attempt(board, board), right_rule(board)
        squares, _ = attempt.run(board, read_answer, answer, board, attempt.name)
        kind = what.format(
            me=f"{board.turn} (`board.turn`)", them=f"{board.opponent} (`board.opponent`)"
        )
        if extra := [square for square in squares if square not in right]:
            raise Wrong(board, brief(answer), str(right), f"{extra[0]} is not {kind}.")
        missed = [square for square in right if square not in squares]
        if missed and (every or not squares):
            raise Wrong(board, brief(answer), str(right), f"It missed {missed[0]}, {kind}.")
    return f"It is right in all {len(boards):,} positions where it could be asked."


class _Loses(Wrong):
    def __init__(self, mistake: Mistake) -> None:
        super().__init__(
            mistake.board, str(mistake.square), f"any of {mistake.better}", str(mistake)
        )
        self.mistake = mistake


def _never_loses(attempt: Attempt, strategy: Strategy) -> Report:
    report = survey_seats(strategy, attempt.name, attempt.guard, attempt.progress, "XO", Board())
    if report.errors:
        raise report.errors[0]
    if report.mistakes:
        raise _Loses(report.mistakes[0])
    if not report.proved:
        advice = "No loss was found, but chance cannot be proved. Return all the good squares."
        raise Wrong(Board(), "(a choice by chance or memory)", "(a list of squares)", advice)
    return report
