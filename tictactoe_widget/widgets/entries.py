"""The entries of the two logs, which a game and a replay share."""

from .. import drawing
from ..drawing import Html, banner, paragraph, tag
from ..logic.board import Board
from ..logic.effects import PLACES, describe, ending
from ..logic.game import Game
from ..logic.mistakes import why_lost
from ..running.decision import printed_html
from .recording import Recording
from .view import entry


def move_line(
    number: int, who: str, board: Board, square: int, numbering: int, remark: str
) -> Html:
    """One line of the move log."""
    mark = tag("b", board.turn)
    place = drawing.faint(f"({PLACES[square]})")
    line = f"{number}. {who}{': ' if who else ''}", mark, f" at {square + numbering} ", place
    return tag("div", *line, remark and tag("div", tag("b", remark)), class_="ttt-move")


def ending_line(board: Board) -> Html:
    return tag("div", tag("b", ending(board)), class_="ttt-move") if board.is_over else Html()


def move_entry(recording: Recording, number: int, numbering: int, remark: str = "") -> Html:
    """One move in the reasoning log: its strategy's reasons, or else what it does."""
    move = board, square = recording.game._history[number - 1]
    parts = [paragraph(tag("b", f"Move {number}: {board.turn} at {square + numbering}")), remark]
    if move in recording.new_code:
        name = recording.players[board.turn].name
        parts.append(banner("plain", drawing.prose(f"The code changed: `{name}` has been edited.")))
    if move in recording.decisions:
        return entry(*parts, recording.decisions[move]._html(numbering))
    return entry(*parts, paragraph(describe(board, square, numbering)))


def loss_entry(game: Game, numbering: int) -> Html:
    """Which move lost a lost game."""
    return entry(banner("plain", paragraph(why_lost(game, numbering))))


def error_entry(recording: Recording, button: str, numbering: int) -> Html:
    """A strategy's bug, and how to go on from it."""
    error, name = recording.error, recording.players[recording.game.board.turn].name
    assert error is not None
    title = paragraph(tag("b", f"{name} could not move"))
    return entry(
        banner("bad", title, drawing.message(error.message)),
        printed_html(error._printed),
        paragraph("In code, squares are always 0-8.") if numbering else "",
        paragraph(f"The game is safe. Fix the code, run its cell, then press {button}."),
    )
