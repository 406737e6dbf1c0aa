"""The findings that can be read off a proof, with no more experiments."""

from collections import Counter

from .. import causes
from ..checker.finding import Finding
from ..checker.proof import Proof
from ..drawing.words import labels, series
from ..logic.board import Board
from ..logic.tree import Squares, simplest_first
from ..strategy.adapt import Adapted
from ..strategy.priorities import Priorities
from ..tracing.functions import may_recurse
from .probes import spread

MOST_ASKED = 100  # To see which line gave a move, it may have to be asked again.


def depends_on_state(proof: Proof) -> Finding | None:
    """It gave two answers about one board, and used no chance."""
    players = {board: player for player in proof.players for board in player.changed_answers}
    if not players or proof.uses_chance:
        return None
    board = min(players, key=simplest_first)
    first, later = players[board].first_answers[board], players[board].changed_answers[board]
    words = f"On `{board!r}` it gave {answer_text(first)}, and another time {answer_text(later)}."
    names = sorted(f"`{name}`" for name in proof.changed_variables)
    if names and not proof.context.clock.was_read:
        words = (
            f"Its memory changes its answers. {words} It changes {series(names, 'and')} as it "
            "plays. What it remembers must hold for every game that can follow, in either seat."
        )
    else:
        words = f"Its answers depend on more than the board. {words}"
    return Finding(causes.DEPENDS_ON_STATE, words, board)


def leaves_stray_marks(proof: Proof) -> Finding | None:
    """An adapted program changed other squares than the one that it chose."""
    if not isinstance(proof.strategy, Adapted):
        return None
    strays = proof.strategy.stray_squares
    boards = [board for player in proof.players for board in player.offers if strays.get(board)]
    if not boards:
        return None
    board = min(boards, key=simplest_first)
    noun = "squares" if len(strays[board]) > 1 else "square"
    words = (
        f"It changes squares other than the one that it returns. On `{board!r}` it left "
        f"{noun} {labels(strays[board], 'and')} changed. It is given a "
        "copy here, but in its own game the change would stay. If those are trial moves, "
        "undo each one, or make them on a copy."
    )
    return Finding(causes.BOARD_CHANGED, words, board)


def mistakes_by_rule(proof: Proof) -> Finding | None:
    """Which of a player's rules, or of its `return` lines, gave the moves that lose."""
    strategy = proof.strategy
    if not proof.mistakes or may_recurse(strategy):
        return None
    players = {seat.mark: seat.player for seat in proof.seat_checks}

    def rule_of(board: Board, square: int) -> str:
        answer = players[board.turn].answer_with_source(board, square)
        if isinstance(strategy, Priorities) and answer.rule_index is not None:
            return f"the rule `{strategy.rules[answer.rule_index][0]}`."
        return answer.source and f"this line. {answer.source}"

    some = spread(proof.mistakes, MOST_ASKED)
    rules = {mistake: rule_of(mistake.board, mistake.square) for mistake in some}
    (rule, times), *_ = Counter(rules.values()).most_common()
    some_moves = spread(moves_in(proof), MOST_ASKED)
    # One `return` that gives every move tells nothing. A move from a cache comes from none.
    if not rule or all(rule_of(*move) in (rule, "") for move in some_moves):
        return None
    if times == len(proof.mistakes):
        share = "Every mistake is a move"
    else:
        tried = " that were tried" if len(some) < len(proof.mistakes) else ""
        are_moves = "is a move" if times == 1 else "are moves"
        share = f"Of {len(some)} mistakes{tried}, {times} {are_moves}"
    example = next(mistake for mistake in some if rules[mistake] == rule)
    return Finding(causes.RULE, f"{share} from {rule}", example.board)


def fails_in_one_seat(proof: Proof) -> Finding | None:
    failed = [seat.mark for seat in proof.seat_checks if seat.player.errors or seat.shortest_loss()]
    if len(failed) == 1 and len(proof.seat_checks) == 2 and _saw_every_game(proof):
        return Finding(causes.ONE_SEAT, f"It fails in one seat only: as {failed[0]}.")
    return None


def loses_only_to_forks(proof: Proof) -> Finding | None:
    mistakes = proof.mistakes
    if mistakes and not any(each.is_blunder for each in mistakes) and _saw_every_game(proof):
        words = "Every mistake lets in a fork: two threats at once, and only one block."
        return Finding(causes.FORKS, words, mistakes[0].board)
    return None


def moves_in(proof: Proof) -> list[tuple[Board, int]]:
    """Each square that the strategy offered, with its board."""
    return [(b, s) for player in proof.players for b in player.offers for s in player.offers[b]]


def answer_text(squares: Squares) -> str:
    return labels(squares) if squares else "no move"


def _saw_every_game(proof: Proof) -> bool:
    return proof.is_exact and all(seat.finished for seat in proof.seat_checks)
