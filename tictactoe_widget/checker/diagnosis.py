"""Turn the moves that a strategy made into things a learner can act on."""

from collections.abc import Iterable
from itertools import combinations

from ..drawing import count, squares_text
from ..logic.board import OTHER, Board
from ..logic.effects import lines_completed
from ..logic.game import Move
from ..logic.lines import LINE_NAMES, Line
from ..logic.mistakes import Mistake
from ..logic.solver import quickest, result, score, solve
from ..logic.tree import shape, simplest_first
from ..running.errors import StrategyError, wrong_text_hint
from .survey import Survey


def imperfect_moves(surveys: Iterable[Survey]) -> list[Move]:
    """Every move seen that the solver would improve on, simplest position first."""
    moves = [
        (board, square)
        for survey in surveys
        for board, squares in survey.player.offers.items()
        for square in squares
        if -score(board.after(square)) != score(board)
    ]
    return sorted(moves, key=lambda move: (simplest_first(move[0]), move[1]))


def one_of_each_shape(mistakes: list[Mistake]) -> list[Mistake]:
    found: dict[object, Mistake] = {}
    for mistake in mistakes:
        found.setdefault(shape(mistake.board), mistake)
    # A missed win or block is the plainer fault, and the first to mend.
    return sorted(found.values(), key=lambda mistake: not mistake.cause.startswith("missed"))


def grouped_errors(surveys: Iterable[Survey]) -> list[tuple[StrategyError, int]]:
    """The simplest error of each kind, with the number of positions that have that kind."""
    errors = {board: error for survey in surveys for board, error in survey.player.errors.items()}
    groups: dict[str, list[StrategyError]] = {}
    for board in sorted(errors, key=simplest_first):
        groups.setdefault(errors[board]._kind, []).append(errors[board])
    return [(group[0], len(group)) for group in groups.values()]


def patterns(
    surveys: list[Survey], mistakes: list[Mistake], failed: list[str], numbering: int
) -> list[str]:
    """What the failures have in common. `failed` lists the seats that failed."""
    found = []
    blunders = any(mistake.cause.startswith("missed") for mistake in mistakes)
    line = _faulty_line(mistakes, numbering)
    if len(failed) == 1 and len(surveys) == 2 and all(survey.finished for survey in surveys):
        found.append(f"It fails in one seat only: as {failed[0]}.")
        if blunders and not line:
            found[0] += (
                f' If the code assumes that it is "{OTHER[failed[0]]}", use `board.turn` for its '
                "own mark and `board.opponent` for the other."
            )
    if line:
        found.append(line)
    if mistakes and not blunders:
        found.append("Every mistake lets in a fork: two threats at once, and only one block.")
    if blunders and (hint := wrong_text_hint(surveys[0].player.strategy)):
        found.append(hint)
    return found


def notes(imperfect: list[Move], numbering: int) -> list[str]:
    """Chances to do better that cost no game."""
    missed: list[Move] = []
    slower: list[Move] = []
    for board, square in imperfect:
        if result(board) == "win" and result(board, square) != "loss":
            (slower if result(board, square) == "win" else missed).append((board, square))
    return [
        f"{title} in {count(len({shape(board) for board, _ in moves}), 'position')}, "
        f"which is not a failure. {_example(moves, numbering)}"
        for title, moves in (("A missed win", missed), ("A slower win", slower))
        if moves
    ]


def _example(moves: list[Move], numbering: int) -> str:
    board, square = (_passed_wins(moves) or moves)[0]
    if wins := board.winning_squares(board.turn):
        better = f"{squares_text(wins, numbering)} wins at once"
    elif result(board, square) == "win":
        better = f"{squares_text(quickest(board), numbering)} wins sooner"
    else:
        better = f"{squares_text(solve(board).best, numbering)} forces a win"
    return f"On `{board!r}` {board.turn} plays {square + numbering}, but {better}."


def _passed_wins(moves: list[Move]) -> list[Move]:
    return [(board, square) for board, square in moves if board.winning_squares(board.turn)]


def _faulty_line(mistakes: list[Mistake], numbering: int) -> str:
    """Name the typo in a table of lines that would explain every missed block, if one does."""
    missed: list[tuple[Board, int, Line]] = []
    for mistake in mistakes:
        if mistake.cause == "missed block":
            board = mistake.board
            threat = board.winning_squares(board.opponent)[0]
            missed.append(
                (board, mistake.square, lines_completed(board, board.opponent, threat)[0])
            )

    def numbers(squares: Line) -> str:
        return "-".join(str(square + numbering) for square in squares)

    if len({board for board, _, _ in missed}) < 2:
        return ""
    if len({line for _, _, line in missed}) == 1:
        line = missed[0][2]
        return (
            f"Every missed block is on one line, {numbers(line)} ({LINE_NAMES[line]}). "
            "Look for a typo in that line."
        )
    # A typo can also invent a line, and chasing that one costs blocks on the real ones.
    for triple in combinations(range(9), 3):
        rest = [line for board, square, line in missed if not _completes(board, square, triple)]
        if triple not in LINE_NAMES and len(set(rest)) <= 1 and len(missed) - len(rest) >= 3:
            return f"It plays as if {numbers(triple)} were a line. Look for a typo in its lines."
    return ""


def _completes(board: Board, square: int, triple: Line) -> bool:
    return square in triple and {board[s] for s in triple if s != square} in ({"X"}, {"O"})
