"""The entries of the two logs, which a game and a replay share."""

from ..drawing.html import Html, banner, faint, message, paragraph, printout, prose, tag
from ..drawing.words import label
from ..logic.board import Board
from ..logic.effects import PLACES, describe, ending
from ..logic.game import Game
from ..logic.mistakes import why_lost
from ..strategy.decision import reasons_part
from ..strategy.live import is_about_code
from ..strategy.match import Recording

Entries = tuple[list[Html], list[Html]]  # A log's newest entries and its older ones, newest first.

_FROM_ZERO = paragraph("In code, squares are always 0-8.")
_ONLY_SEEN = "This board plays only the replies that were seen. To go on, run the program itself."


def move_row(number: int, who: str, board: Board, square: int, remark: str) -> Html:
    """One line of the move log."""
    mark, place = tag("b", board.turn), faint(f"({PLACES[square]})")
    row = f"{number}. {who}{': ' if who else ''}", mark, f" at {label(square)} ", place
    return tag("div", *row, remark and tag("div", tag("b", remark)), class_="ttt-move")


def move_log(board: Board, rows: list[Html]) -> Entries:
    """The lines, newest first, under how the game ended."""
    end = tag("div", tag("b", ending(board)), class_="ttt-move") if board.is_over else Html()
    return [end, *(rows[-1:] or [paragraph(faint("No moves yet."))])], rows[-2::-1]


def reasoning_log(moves: list[Html], news: list[Html], introduction: str) -> Entries:
    """The moves' entries, newest first, under the news of what has happened since."""
    newest = [*moves[-1:], *news][::-1]
    return newest or [paragraph(faint(prose(introduction)))], moves[-2::-1]


def move_entry(recording: Recording, number: int, from_one: bool, remark: str = "") -> Html:
    """One move in the reasoning log: its strategy's reasons, or else what it does."""
    move = board, square = recording.game.history[number - 1]
    parts = [paragraph(tag("b", f"Move {number}: {board.turn} at {label(square)}")), remark]
    if edits := recording.edits.get(move):
        parts.append(banner("plain", edits_notice(edits)))
    if move in recording.decisions:
        decision = recording.decisions[move]
        # The student's own words and lines are shown as written, however the view counts.
        own = decision.answer.words + decision.answer.source.partition("\n")[2]
        counts_from_0 = from_one and any(map(str.isdigit, own))
        return _entry(*parts, reasons_part(decision).html, _FROM_ZERO if counts_from_0 else "")
    return _entry(*parts, paragraph(describe(board, square)))


def edits_notice(edits: str) -> Html:
    return prose(f"The code changed: {edits}" if is_about_code(edits) else edits)


def loss_entry(game: Game) -> Html:
    """Which move lost a lost game."""
    return _entry(banner("plain", paragraph(why_lost(game))))


def error_entry(recording: Recording, button: str, from_one: bool) -> Html:
    """A strategy's bug, and how to go on from it. `from_one` is how the view counts."""
    error, name = recording.error, recording.strategies[recording.game.board.turn].name
    assert error is not None
    if recording.lacks_reply:
        return _entry(banner("plain", paragraph(error.message), paragraph(_ONLY_SEEN)))
    return _entry(
        banner("bad", paragraph(tag("b", f"{name} could not move")), message(error.message)),
        printout(error.printed),
        _FROM_ZERO if from_one else "",
        paragraph(f"The game is safe. Fix the code, run its cell, then press {button}."),
    )


def could_not_move(recording: Recording, who: str, button: str) -> tuple[str, str]:
    """A headline and a detail. They change with each try, so that no press seems to do nothing."""
    strategy = recording.strategy_to_move
    assert strategy is not None
    if recording.lacks_reply:
        return "Its reply here was not seen.", "Press Undo, and try another square."
    advice = f"Put right what stopped it, then press {button}."
    if recording.tries < 2:
        return f"{who} could not move.", advice
    if not strategy.last_edits:
        advice = (
            f"No change to its code was seen. After an edit, run the cell, then press {button}."
        )
    return f"{who} still could not move, at try {recording.tries}.", advice


def _entry(*parts: str) -> Html:
    return tag("div", *parts, class_="ttt-entry")
