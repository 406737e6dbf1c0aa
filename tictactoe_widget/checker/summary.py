"""Sum up a proof as a report: its mistakes, errors, lost games and notes."""

from ..drawing.words import count, label, labels
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.game import Move, game_of
from ..logic.mistakes import Mistake, deciding_move
from ..logic.solver import quickest, result, solve
from ..logic.tree import Squares, simplest_first
from ..strategy.adapt import Adapted
from ..strategy.decision import decision_of
from .proof import Proof, method_text
from .report import ErrorGroup, Loss, Report
from .seat_check import SeatCheck

MOST_REPLAYED = 10  # A random player makes hundreds of mistakes, which no menu can hold.


def report_of(proof: Proof) -> Report:
    """What happened. check.py adds the remarks, and the findings that say why."""
    strategy, mistakes = proof.strategy, _one_of_each_shape(proof.mistakes)
    numbers = strategy.board_format.names() if isinstance(strategy, Adapted) else []
    return Report(
        name=proof.name,
        start=proof.start,
        verdict=proof.verdict,
        seats=proof.totals,
        exact=proof.is_exact,
        method=method_text(proof),
        ran_out_of=max((error.ran_out_of for error in proof.errors.values()), default=""),
        error_groups=tuple(_grouped_errors(proof.errors)),
        distinct_mistakes=tuple(mistakes),
        lost_games=tuple(_lost_games(proof.seat_checks, mistakes)),
        notes=tuple(_notes(proof.imperfect_moves)),
        remarks=(),
        own_numbers=() if numbers == list("012345678") else tuple(numbers),
        time_limit=proof.context.guard.time_limit,
    )


def _one_of_each_shape(mistakes: list[Mistake]) -> list[Mistake]:
    found: dict[object, Mistake] = {}
    for mistake in mistakes:
        found.setdefault(mistake.board.canonical, mistake)
    # A missed win or block is the plainer fault, and the first to mend.
    return sorted(found.values(), key=lambda mistake: not mistake.is_blunder)


def _grouped_errors(errors: dict[Board, StrategyError]) -> list[ErrorGroup]:
    kinds: dict[str, list[Board]] = {}
    for board in sorted(
        errors, key=lambda board: (errors[board].lacks_source, simplest_first(board))
    ):
        kinds.setdefault(errors[board].kind, []).append(board)
    return [
        ErrorGroup(errors[board].message, board, errors[board].printed, 1 + len(others))
        for board, *others in kinds.values()
    ]


def _lost_games(seats: list[SeatCheck], mistakes: list[Mistake]) -> list[Loss]:
    """The shortest loss, then the shortest through each of the first mistakes."""
    losses = [_loss(seat, squares) for seat in seats if (squares := seat.shortest_loss())]
    if not losses:
        return []
    shortest = min(losses, key=lambda loss: len(loss.squares))
    first, others = deciding_move(game_of(seats[0].start, shortest.squares)), []
    for mistake in mistakes[:MOST_REPLAYED]:
        if not first or first.board.canonical != mistake.board.canonical:
            (seat,) = (each for each in seats if each.mark == mistake.board.turn)
            if squares := seat.shortest_loss((mistake.board, mistake.square)):
                others.append(_loss(seat, squares))
    return [shortest, *sorted(others, key=lambda loss: len(loss.squares))]


def _loss(seat: SeatCheck, squares: Squares) -> Loss:
    strategy, answer = seat.player.strategy, seat.player.answer_with_source
    moves = [move for move in game_of(seat.start, squares).history if move[0].turn == seat.mark]
    decisions = tuple(decision_of(strategy, board, answer(board, s), s) for board, s in moves)
    return Loss(seat.mark, squares, decisions)


def _notes(imperfect: list[Move]) -> list[str]:
    """Chances to do better that cost no game."""
    missed: list[Move] = []
    slower: list[Move] = []
    for board, square in imperfect:
        if result(board) == "win" and result(board, square) != "loss":
            (slower if result(board, square) == "win" else missed).append((board, square))
    return [
        f"{title} in {count(len({board.canonical for board, _ in moves}), 'position')}, "
        f"which is not a failure. {_example(moves)}"
        for title, moves in (("A missed win", missed), ("A slower win", slower))
        if moves
    ]


def _example(moves: list[Move]) -> str:
    passed_wins = [(board, s) for board, s in moves if board.winning_squares(board.turn)]
    board, square = (passed_wins or moves)[0]
    if wins := board.winning_squares(board.turn):
        better = f"{labels(wins)} wins at once"
    elif result(board, square) == "win":
        better = f"{labels(quickest(board))} wins sooner"
    else:
        better = f"{labels(solve(board).best)} forces a win"
    return f"On `{board!r}` {board.turn} plays {label(square)}, but {better}."
