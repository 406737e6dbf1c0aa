"""Rules to build a strategy from.

A rule looks at a board and returns a list of the squares that it likes, all equally.
Where it has nothing to say the list is empty, and the next rule gets its turn.
Each starts with `Board(board)`, so that a board written as text will do too.
"""

from .logic.board import Board

__all__ = [
    "any_square",
    "block",
    "block_fork",
    "centre",
    "corner",
    "fork",
    "opposite_corner",
    "win",
]


def win(board: Board) -> list[int]:
    """Complete a line of my own."""
    board = Board(board)
    return board.winning_squares(board.turn)


def block(board: Board) -> list[int]:
    """Stop the opponent completing a line."""
    board = Board(board)
    return board.winning_squares(board.opponent)


def centre(board: Board) -> list[int]:
    """Take the centre, which is on four lines."""
    board = Board(board)
    return [4] if board.is_free(4) else []


def corner(board: Board) -> list[int]:
    """Take a corner, which is on three lines."""
    board = Board(board)
    return [square for square in board.free if square in (0, 2, 6, 8)]


def any_square(board: Board) -> list[int]:
    """Take any free square."""
    board = Board(board)
    return board.free


def fork(board: Board) -> list[int]:
    """Make two threats at once."""
    board = Board(board)
    return board.fork_squares(board.turn)


def block_fork(board: Board) -> list[int]:
    """Leave the opponent no chance to fork."""
    board = Board(board)
    if not board.fork_squares(board.opponent):
        return []
    safe = []
    for square in board.free:
        after = board.after(square)
        # If I threaten to win, they must block. If not, they may go anywhere.
        replies = after.winning_squares(board.turn) or after.free
        forks = after.fork_squares(board.opponent)
        if not any(reply in forks for reply in replies):
            safe.append(square)
    return safe


def opposite_corner(board: Board) -> list[int]:
    """Take the corner opposite one of theirs."""
    board = Board(board)
    return [square for square in corner(board) if board[8 - square] == board.opponent]
