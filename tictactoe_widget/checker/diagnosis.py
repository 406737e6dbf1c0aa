"""Turn the moves that a strategy made into things a learner can act on."""

from collections.abc import Iterable

from ..drawing.words import count, label, labels
from ..logic.board import Board
from ..logic.game import Move, game_of
from ..logic.mistakes import Mistake, deciding_move
from ..logic.solver import quickest, result, score, solve
from ..logic.tree import Squares, simplest_first
from ..strategy.decision import decision_of
from .report import ErrorGroup, Loss
from .survey import Survey

MOST_REPLAYED = 10  # A random player makes hundreds of mistakes, which no menu can hold.


def imperfect_moves(surveys: Iterable[Survey]) -> list[Move]:
    """Every move seen that the solver would improve on, simplest position first."""
    moves = [
        (board, square)
        for survey in surveys
        for board, squares in survey.interview.offers.items()
        for square in squares
        if -score(board.after(square)) != score(board)
    ]
    return sorted(moves, key=lambda move: (simplest_first(move[0]), move[1]))


def one_of_each_shape(mistakes: list[Mistake]) -> list[Mistake]:
    found: dict[object, Mistake] = {}
    for mistake in mistakes:
        found.setdefault(mistake.board.canonical, mistake)
    # A missed win or block is the plainer fault, and the first to mend.
    return sorted(found.values(), key=lambda mistake: not mistake.cause.startswith("missed"))


def grouped_errors(surveys: Iterable[Survey]) -> list[ErrorGroup]:
    errors = {board: e for survey in surveys for board, e in survey.interview.errors.items()}
    kinds: dict[str, list[Board]] = {}
    for board in sorted(
        errors, key=lambda board: (errors[board].lacks_line, simplest_first(board))
    ):
        kinds.setdefault(errors[board].kind, []).append(board)
    return [
        ErrorGroup(errors[board].message, board, errors[board].printed, 1 + len(others))
        for board, *others in kinds.values()
    ]


def lost_games(surveys: list[Survey], mistakes: list[Mistake]) -> list[Loss]:
    """The shortest loss, then the shortest through each of the first mistakes."""
    losses = [_loss(survey, squares) for survey in surveys if (squares := survey.shortest_loss())]
    if not losses:
        return []
    shortest = min(losses, key=lambda loss: len(loss.squares))
    first, others = deciding_move(game_of(surveys[0].start, shortest.squares)), []
    for mistake in mistakes[:MOST_REPLAYED]:
        if not first or first.board.canonical != mistake.board.canonical:
            (survey,) = (each for each in surveys if each.seat == mistake.board.turn)
            if squares := survey.shortest_loss((mistake.board, mistake.square)):
                others.append(_loss(survey, squares))
    return [shortest, *sorted(others, key=lambda loss: len(loss.squares))]


def _loss(survey: Survey, squares: Squares) -> Loss:
    strategy, answer = survey.interview.strategy, survey.interview.answer_with_line
    moves = [move for move in game_of(survey.start, squares).history if move[0].turn == survey.seat]
    decisions = tuple(decision_of(strategy, board, answer(board, s), s) for board, s in moves)
    return Loss(survey.seat, squares, decisions)


def notes(imperfect: list[Move]) -> list[str]:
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
