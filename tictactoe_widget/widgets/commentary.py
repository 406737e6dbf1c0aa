"""What the game widget says about a match: its status, its two logs and its score."""

from ..drawing import Html, faint, join, paragraph, prose, tag
from ..logic.board import OTHER, Board
from ..logic.effects import PLACES, ending
from ..logic.game import Game
from .entries import ending_line, error_entry, loss_entry, move_entry, move_line
from .match import Match


def status(match: Match, numbering: int) -> tuple[str, str]:
    """A headline, and a detail that announces the last move."""
    board = match.game.board
    detail = "Click a square, or reach it with Tab and press Enter."
    if match.game.moves:
        before, square = match.game._history[-1]
        who = match.player(before.turn)
        detail = f"{who} played {before.turn} at {square + numbering}, {PLACES[square]}."
    if board.is_over:
        winner = match.player(board.winner) if board.winner else ""
        headline = {"": "It's a draw.", "You": "You win!"}.get(winner, f"{winner} wins!")
        return headline, f"{detail} {ending(board)}"
    if match.computer_to_move:
        return "The computer could not move.", "Put right what stopped it, then press Retry."
    whose = "Your" if match.opponent else f"{match.player(board.turn)}'s"
    return f"{whose} turn, as {board.turn}.", detail


def reasoning_title(match: Match) -> str:
    if match.opponent is None:
        return "What each move does"
    following = f", following `{match.opponent.name}`" if match.opponent.variable else ""
    return f"Why the computer moved{following}"


def reasoning(match: Match, numbering: int) -> list[Html]:
    """The entries of the reasoning log, newest first."""
    recording, entries = match.recording, []
    for number, move in enumerate(match.game._history, 1):
        if match.opponent is None or move in recording.decisions:
            entries.append(move_entry(recording, number, numbering))
    if match.game.board.winner:
        entries.append(loss_entry(match.game, numbering))
    if recording.error:
        entries.append(error_entry(recording, "Retry", numbering))
    return entries[::-1] or [paragraph(faint(prose(_introduction(match))))]


def _introduction(match: Match) -> str:
    if match.opponent is None:
        return "Two people are playing. Each move will be described here."
    words = "The computer will explain each of its moves here."
    if match.opponent.variable:
        words += f" Edit `{match.opponent.name}` and run its cell: the next move uses the new code."
    return words


def moves(match: Match, numbering: int) -> list[Html]:
    """The lines of the move log, newest first."""
    lines = []
    for number, move in enumerate(match.game._history, 1):
        remark = "The code changed." if move in match.recording.new_code else ""
        lines.append(move_line(number, match.player(move[0].turn), *move, numbering, remark))
    if not lines:
        return [paragraph(faint("No moves yet."))]
    return [ending_line(match.game.board), *reversed(lines)]


def score(match: Match) -> Html:
    names = {
        "win": match.player(match.you),
        "draw": "Draws",
        "loss": match.player(OTHER[match.you]),
    }
    return join(
        *(
            tag("span", f"{name} ", tag("b", str(match.tally(outcome))), " ")
            for outcome, name in names.items()
        )
    )


def python_line(game: Game) -> str:
    """A line that replays the game in any notebook."""
    if game._start is Board():
        return f"from tictactoe_widget import replay; replay({game.moves})"
    return (
        f"from tictactoe_widget import Board, replay; replay({game.moves}, start={game._start!r})"
    )


def copy_line(game: Game) -> Html:
    return tag(
        "label", "Game, to copy ", tag("textarea", python_line(game), readonly="readonly", rows="2")
    )
