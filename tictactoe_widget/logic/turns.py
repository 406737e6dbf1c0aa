"""Whose turn it is, and whether any game could reach a position."""

from ..drawing.words import brief
from ..reading.boards import InvalidBoard
from .lines import OTHER, Marks, line_of


def whose_turn(marks: Marks, stated: object) -> str:
    """The side to move. `stated` is None, or the side that the caller says it is."""
    turn = _turn_from_counts(marks, stated)
    if line_of(turn, marks):
        raise InvalidBoard(_why_unreachable(marks, turn))
    return turn


def _turn_from_counts(marks: Marks, stated: object) -> str:
    xs, os = marks.count("X"), marks.count("O")
    counts = f"X has {xs} and O has {os} of the squares"
    if abs(xs - os) > 1:
        raise InvalidBoard(f"{counts}. Players take turns, so neither can be two marks ahead.")
    turn = "O" if xs > os else "X"
    if stated is None:
        return turn
    if not isinstance(stated, str) or stated.upper() not in OTHER:
        raise InvalidBoard(f'turn is "X" or "O", not {brief(stated)}.')
    if xs != os and stated.upper() != turn:
        raise InvalidBoard(f"{counts}, so it is {turn}'s turn. Leave out `turn`.")
    return stated.upper()


def _why_unreachable(marks: Marks, turn: str) -> str:
    if line_of(OTHER[turn], marks):
        return "X and O both have a line, but a game ends at the first. Take one line apart."
    why = f"{turn} has a line, so {OTHER[turn]} cannot have moved last. Take back that move."
    if marks.count("X") == marks.count("O"):
        why += f' Or, if {OTHER[turn]} started, add turn="{OTHER[turn]}".'
    return why
