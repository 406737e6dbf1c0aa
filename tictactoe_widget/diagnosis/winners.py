"""The right answer to a test of who has won, and what a wrong one's mistakes have in common."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

from .. import causes
from ..drawing.words import labels
from ..guard.watch import ReturnSite
from ..logic.board import Board
from ..logic.effects import lines_text
from ..logic.lines import LINES, Line, line_of


def winner_of(cells: Any) -> str | None:
    """The answer to `check_winner`."""
    winners = [mark for mark in "XO" if line_of(mark, tuple(cells))]
    return winners[0] if winners else None if None in cells else "draw"


def is_result(answer: object, right: str | None) -> bool:
    return answer is None if right is None else isinstance(answer, str) and answer == right


def why_wrong(
    answers: dict[Board, object], wrong: list[Board], return_site: ReturnSite | None
) -> tuple[str, str]:
    """A cause and advice for the first wrong board, whose call returned from there."""
    board, answer = wrong[0], answers[wrong[0]]
    if not any(is_result(answer, right) for right in ("X", "O", "draw", None)):
        return causes.WRONG_KIND, 'Return exactly one of "X", "O", "draw" and None.'
    if not board.is_over:
        words = "This game is not over: nobody has a line, and there is a free square."
        if answer in ("X", "O"):
            invented = [each for each in wrong if not each.is_over and answers[each] in ("X", "O")]
            words = invented_wins_text(invented)
        return causes.NOT_OVER, words
    if not board.winner:
        words = 'The board is full and nobody has a line, so the answer is "draw".'
        return causes.MISSED_DRAW, words
    won = [each for each in answers if each.winner]
    missed = {each for each in wrong if each.winner}
    advice = missed_wins_text(won, missed, board)
    in_loop = return_site and not return_site.fell_off and return_site.location.loop(any_loop=True)
    if in_loop and answer is None:
        advice += " It returned from inside a loop, which ends that loop there and then."
    return causes.MISSED_WIN, advice


def invented_wins_text(invented: list[Board]) -> str:
    """On these boards a test saw a win, though nobody has a line."""
    words = "Nobody has a line, so this game is not over."
    if all(map(_empty_lines, invented)):
        empty = [line for line in LINES if all(line in _empty_lines(each) for each in invented)]
        which = lines_text(empty) if len(empty) == 1 else "some line"
        return f"{words} It sees a win that is not there only when {which} is all empty."
    alike = [
        triple
        for triple in combinations(range(9), 3)
        if all(len({each[square] for square in triple}) == 1 for each in invented)
    ]
    if len(alike) == 1 and len(invented) > 10:
        squares = labels(alike[0], "and")
        return f"{words} It sees a win that is not there only when squares {squares} are alike."
    return words


def missed_wins_text(won: list[Board], missed: set[Board], board: Board) -> str:
    """Of the boards that are `won`, a test `missed` these. `board` is the one to show."""
    assert board.winning_line is not None
    kinds: dict[str, Callable[[Board], object]] = {
        "every win": lambda each: True,
        "every win that leaves a square free, and no other": lambda each: each.free,
        "every win by X, and none by O": lambda each: each.winner == "X",
        "every win by O, and none by X": lambda each: each.winner == "O",
    }
    exactly = [words for words, test in kinds.items() if missed == set(filter(test, won))]
    if exactly:
        words = f"It is wrong about {exactly[0]}."
    elif not any(each.free for each in missed):
        words = "It misses a win only on a full board. A win on the ninth move is still a win."
    elif all(map(_empty_lines, missed)):
        words = (
            "It misses a win only when some line is all empty. Three free squares are equal too."
        )
    else:
        words = _lines_missed(won, missed)
    return f"{board.winner} has {lines_text([board.winning_line])}. {words}".strip()


def _lines_missed(won: list[Board], missed: set[Board]) -> str:
    """Words on the lines on which it never sees a win."""
    never = {
        mark: [line for line in LINES if missed >= set(_won_only_on(line, mark, won)) > set()]
        for mark in "XO"
    }
    both = [line for line in never["X"] if line in never["O"]]
    if len(LINES) > len(both) > len(LINES) / 2 and never["X"] == never["O"]:
        return f"It finds wins only on {lines_text([each for each in LINES if each not in both])}."
    words = [f"It misses every win on {lines_text(both)}."] if both else []
    for mark in "XO":
        if lines := [line for line in never[mark] if line not in both]:
            words.append(f"It misses every win by {mark} on {lines_text(lines)}.")
    return " ".join(words)


def _empty_lines(board: Board) -> list[Line]:
    return [line for line in LINES if not any(board[square] for square in line)]


def _won_only_on(line: Line, mark: str, won: list[Board]) -> list[Board]:
    def lines(board: Board) -> list[Line]:
        return [each for each in LINES if all(board[square] == mark for square in each)]

    return [board for board in won if board.winning_line == line and lines(board) == [line]]
