"""What a move does, in words."""

from ..drawing.words import label, labels, series
from .board import Board
from .lines import LINE_NAMES, LINES, Line
from .solver import result

PLACES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)


def lines_completed(board: Board, mark: str, square: int) -> list[Line]:
    """The lines that this mark would complete by taking this square."""
    through = [line for line in LINES if square in line]
    return [(a, b, c) for a, b, c in through if [board[a], board[b], board[c]].count(mark) == 2]


def lines_text(lines: list[Line]) -> str:
    return series((LINE_NAMES[line] for line in lines), "and")


def describe(board: Board, square: int) -> str:
    """What the move does, in a sentence or two."""
    me, them, number = board.turn, board.opponent, label(square)
    if wins := lines_completed(board, me, square):
        return f"{me} completes {lines_text(wins)} at {number} and wins."
    if blocks := lines_completed(board, them, square):
        words = f"{them} would complete {lines_text(blocks)} at {number}, and {me} blocks it."
    else:
        kind = "the centre" if square == 4 else "a side" if square % 2 else "a corner"
        words = f"{me} takes {number}, {kind}."
    threats = board.after(square).winning_squares(me)
    if len(threats) > 1:
        return f"{words} That is a fork: {me} threatens to win at {labels(threats)}."
    return f"{words} {me} now threatens to win at {labels(threats)}." if threats else words


def lines_behind(board: Board, square: int) -> dict[Line, str]:
    """The lines that explain a move. Each was "won" or "blocked", or is a fork's "threat"."""
    me, after = board.turn, board.after(square)
    if wins := lines_completed(board, me, square):
        return dict.fromkeys(wins, "won")
    lines = dict.fromkeys(lines_completed(board, board.opponent, square), "blocked")
    if len(threats := after.winning_squares(me)) > 1:
        lines |= {line: "threat" for each in threats for line in lines_completed(after, me, each)}
    return lines


def with_best_play(board: Board) -> str:
    outcomes = {"win": f"{board.turn} wins", "draw": "a draw", "loss": f"{board.opponent} wins"}
    return outcomes[result(board)]


def ending(board: Board) -> str:
    """How a finished game ended."""
    if board.winning_line is None:
        return "The board is full and nobody has a line."
    return f"{board.winner} has {LINE_NAMES[board.winning_line]}."
