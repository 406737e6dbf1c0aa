"""Lesson 4's rules, and lesson 5's champion: strategies that never lose."""

from fractions import Fraction
from functools import cache

from .. import rules
from ..checker.check import report_of
from ..checker.methods import survey_seats
from ..checker.survey import Survey
from ..drawing.words import brief, percent
from ..logic.board import Board
from ..logic.mistakes import Mistake
from ..logic.solver import result
from ..logic.tree import simplest_first
from ..strategy.answers import Strategy
from ..strategy.priorities import priorities
from .attempt import Attempt, Wrong
from .marking import check_rule, exercise


@exercise
def win(attempt: Attempt) -> str:
    """Check a rule that offers the squares that win at once."""
    return check_rule(attempt, rules.win, "a square that completes a line of {me}")


@exercise
def block(attempt: Attempt) -> str:
    """Check a rule that offers the squares where the opponent would win."""
    return check_rule(attempt, rules.block, "a square that completes a line of {them}")


@exercise
def fork(attempt: Attempt) -> str:
    """Check a rule that offers the squares that make two threats, where none is there yet."""
    what = "a square after which {me} has two winning squares"
    return check_rule(attempt, rules.fork, what, lambda b: not rules.win(b) and not rules.block(b))


@exercise
def block_fork(attempt: Attempt) -> str:
    """Check a rule that, after win, block and fork, makes `classic` unbeatable."""
    before, after = (rules.win, rules.block, rules.fork), (rules.centre, rules.corner)
    strategy = priorities(*before, attempt.function, *after, rules.any_square)
    if mistake := _first_mistake(_survey(attempt, strategy)):
        board, advice = mistake.board, str(mistake)
        if not attempt.squares(board):
            advice = f"Your rule offered nothing, so a later rule chose. {advice}"
        elif not board.fork_squares(board.opponent):
            advice = f"{board.opponent} has no fork square here, so leave it to the later rules."
            raise attempt.wrong("wrong square", board, "[]", advice)
        raise attempt.wrong("loses", board, f"any of {mistake.better}", advice)
    return "With this rule the strategy never loses, in either seat. That is a proof."


@exercise
def champion(attempt: Attempt) -> str:
    """Check a strategy that never loses, and beats a random player as often as that allows."""
    surveys = _survey(attempt, attempt.function)
    if mistake := _first_mistake(surveys):
        attempt(mistake.board, mistake.board)  # To see what it prints there.
        answers = str(mistake.square), f"any of {mistake.better}"
        raise Wrong("loses", mistake.board, *answers, str(mistake))
    chances = {survey.seat: survey.totals(exact=True).win_chance or 0 for survey in surveys}
    scores = [
        f"As {survey.seat} it wins {percent(chances[survey.seat])} of games, "
        f"and the ceiling is {percent(ceiling(Board(), survey.seat))}."
        for survey in surveys
    ]
    offers = {b: list(s) for survey in surveys for b, s in survey.interview.offers.items()}
    for board in sorted(offers, key=simplest_first, reverse=True):
        seat = board.turn
        best = [s for s in _safe(board) if ceiling(board.after(s), seat) == ceiling(board, seat)]
        if not set(offers[board]) <= set(best):
            advice = (
                f"On this board {seat} could set a better trap. "
                "A trap pays only if the later moves follow it up."
            )
            short = Wrong("could win more", board, brief(offers[board]), f"any of {best}", advice)
            short.headline = " ".join(["It never loses, and could win more.", *scores])
            # Half the marks are for safety. The rest grow as fewer wins slip away.
            fewest = sum(1 - ceiling(Board(), mark) for mark in chances)
            short.score = min(0.99, float(1 + fewest / (2 - sum(chances.values()))) / 2)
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


def _survey(attempt: Attempt, strategy: Strategy) -> list[Survey]:
    return survey_seats(strategy, attempt.name, attempt.exam, "XO", Board())


def _first_mistake(surveys: list[Survey]) -> Mistake | None:
    """None if the strategy is proved. Any other fault than a mistake is raised."""
    report = report_of(surveys)
    if report.errors:
        raise report.errors[0]
    if not report.mistakes and not report.proved:
        if report.uses_chance:
            advice = "No loss was found, but chance cannot be proved. Return all the good squares."
        else:
            advice = "No loss was found, but it gave two different answers about one board."
        raise Wrong("not proved", Board(), "(answers that vary)", "(one answer a board)", advice)
    return report.mistakes[0] if report.mistakes else None
