"""What a move does: first as data, then in words."""

from dataclasses import dataclass

from ..drawing import series, squares_text
from .board import Board
from .lines import LINE_NAMES, LINES, Line

PLACES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)


def lines_completed(board: Board, mark: str, square: int) -> list[Line]:
    """The lines that this mark would complete by taking this square."""
    marks = board._marks
    return [
        line
        for line in LINES
        if square in line and [marks[line[0]], marks[line[1]], marks[line[2]]].count(mark) == 2
    ]


def lines_text(lines: list[Line]) -> str:
    return series((LINE_NAMES[line] for line in lines), "and")


@dataclass(frozen=True)
class Effect:
    """What one move does to the position."""

    wins: list[Line]
    blocks: list[Line]
    threats: list[int]  # Where the mover could win next, if the game goes on.


def effect(board: Board, square: int) -> Effect:
    after = board.after(square)
    return Effect(
        wins=lines_completed(board, board.turn, square),
        blocks=lines_completed(board, board.opponent, square),
        threats=[] if after.is_over else after.winning_squares(board.turn),
    )


def describe(board: Board, square: int, numbering: int = 0) -> str:
    """What the move does, in a sentence or two."""
    does, me, number = effect(board, square), board.turn, square + numbering
    if does.wins:
        return f"{me} completes {lines_text(does.wins)} at {number} and wins."
    if does.blocks:
        words = f"{board.opponent} would complete {lines_text(does.blocks)} at {number}, "
        words += f"and {me} blocks it."
    else:
        kind = "the centre" if square == 4 else "a side" if square % 2 else "a corner"
        words = f"{me} takes {number}, {kind}."
    threats = squares_text(does.threats, numbering) if does.threats else ""
    if len(does.threats) > 1:
        return f"{words} That is a fork: {me} threatens to win at {threats}."
    return f"{words} {me} now threatens to win at {threats}." if threats else words


def ending(board: Board) -> str:
    """How a finished game ended."""
    if board.winning_line is None:
        return "The board is full and nobody has a line."
    return f"{board.winner} has {LINE_NAMES[board.winning_line]}."
