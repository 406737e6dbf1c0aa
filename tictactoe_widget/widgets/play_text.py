"""What the game widget says about a match: its status, logs, score and hints."""

from .. import strategies
from ..drawing.html import Html, join, paragraph, tag
from ..drawing.words import label, labels
from ..logic.board import Board
from ..logic.effects import PLACES, ending, lines_completed, lines_text
from ..logic.game import Game
from ..logic.lines import OTHER
from ..logic.mistakes import Mistake
from ..logic.solver import quickest, result
from ..strategy.live import is_about_code
from ..strategy.match import Match
from ..strategy.seen_replies import SeenReplies
from . import log_entries


def status(match: Match) -> tuple[str, str]:
    """A headline, and a detail that announces the last move."""
    board = match.game.board
    detail = "Click a square."
    if match.game.moves:
        before, square = match.game.history[-1]
        who = match.who(before.turn)
        detail = f"{who} played {before.turn} at {label(square)}, {PLACES[square]}."
    if board.is_over:
        winner = match.who(board.winner) if board.winner else ""
        headline = {"": "It's a draw.", "You": "You win!"}.get(winner, f"{winner} wins!")
        return headline, f"{detail} {ending(board)}"
    if match.computer_to_move and match.recording.tries:
        return log_entries.could_not_move(match.recording, "The computer", "Retry")
    if match.computer_to_move:
        return "The computer's turn.", "Your code changed the game. Press Reply to go on."
    whose = "Your" if match.opponent else f"{match.who(board.turn)}'s"
    return f"{whose} turn, as {board.turn}.", detail


def hint_button(match: Match) -> str:
    """On the computer's turn, the Hint button asks the computer for its move."""
    if not match.computer_to_move:
        return "Hint"
    return "Retry" if match.recording.tries else "Reply"


def reasoning_title(match: Match) -> str:
    if match.opponent is None:
        return "What each move does"
    following = f", following `{match.opponent.name}`" if match.opponent.variable else ""
    return f"Why the computer moved{following}"


def reasoning(match: Match, from_one: bool) -> log_entries.Entries:
    recording, explained, news = match.recording, [], []
    for number, move in enumerate(match.game.history, 1):
        if match.opponent is None or move in recording.decisions:
            explained.append(log_entries.move_entry(recording, number, from_one))
    if match.game.board.winner:
        news.append(log_entries.loss_entry(match.game))
    if not recording.error and (edits := " ".join(recording.unshown_edits.values()).strip()):
        news.append(paragraph(log_entries.edits_notice(edits)))
    if recording.error:
        news.append(log_entries.error_entry(recording, "Retry", from_one))
    return log_entries.reasoning_log(explained, news, _introduction(match))


def _introduction(match: Match) -> str:
    if match.opponent is None:
        return "Two people are playing. Each move will be described here."
    if isinstance(match.opponent.held, SeenReplies):
        return f"The computer plays the replies that the check saw {match.opponent.name} make."
    words = "The computer will explain each of its moves here."
    if match.opponent.variable:
        words += f" Edit `{match.opponent.name}` and run its cell: the next move uses the new code."
    return words


def moves(match: Match) -> log_entries.Entries:
    rows = []
    for number, move in enumerate(match.game.history, 1):
        remark = "The code changed." if is_about_code(match.recording.edits.get(move, "")) else ""
        remark = "The mistake." if Mistake(*move) == match.recording.mistake else remark
        rows.append(log_entries.move_row(number, match.who(move[0].turn), *move, remark))
    return log_entries.move_log(match.game.board, rows)


def scoreboard(match: Match) -> Html:
    names = {"win": match.who(match.you), "draw": "Draws", "loss": match.who(OTHER[match.you])}
    games = {name: str(match.games_ending_in(outcome)) for outcome, name in names.items()}
    return join(*(tag("span", f"{name} ", tag("b", games[name]), " ") for name in games))


def hint(board: Board) -> tuple[int, str]:
    """A best move, and why. Among the best it prefers what the rules would teach."""
    best = quickest(board)
    square = next((square for square in strategies.expert(board) if square in best), best[0])
    outlook = {
        "win": "You can then win, whatever they reply.",
        "draw": "It would keep at least a draw.",
        "loss": "Best play beats you now, but this would hold out longest.",
    }[result(board)]
    if board.after(square).is_over:
        outlook = ""
    forks = board.fork_squares(board.opponent)
    threats, danger = board.winning_squares(board.opponent), ""
    if len(threats) > 1 and result(board) == "loss":
        danger = (
            f"{board.opponent} threatens {labels(threats, 'and')}, and you can block only one. "
        )
    elif forks and result(board) == "draw" and not threats:
        danger = f"{board.opponent} could fork at {labels(forks)}. "
    # The danger comes first, so that "That" and "It" can only mean the move.
    words = (
        f"Hint: {danger}{'Play' if danger else 'play'} {label(square)}. {_would_do(board, square)}"
    )
    return square, " ".join(f"{words} {outlook}".split())


def _would_do(board: Board, square: int) -> str:
    if wins := lines_completed(board, board.turn, square):
        return f"That would complete {lines_text(wins)} and win."
    effects = []
    if blocks := lines_completed(board, board.opponent, square):
        effects.append(f"block {board.opponent} on {lines_text(blocks)}")
    if threats := board.after(square).winning_squares(board.turn):
        fork = ", which is a fork" if len(threats) > 1 else ""
        effects.append(f"threaten to win at {labels(threats)}{fork}")
    return f"That would {' and '.join(effects)}." if effects else ""


def replay_code(game: Game) -> Html:
    """A line that replays the game in any notebook."""
    names, start = "replay", ""
    if game.start != Board():
        names, start = "Board, replay", f", start={game.start!r}"
    code = f"from tictactoe_widget import {names}; replay({game.moves}{start})"
    box = tag("textarea", code, readonly="readonly", rows="1", cols="1")
    # style.css sizes the box by an unseen copy of the line, so that all of it shows.
    return tag("label", "Game, to copy ", tag("span", box, data_line=code))
