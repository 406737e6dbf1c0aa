"""Put a faulty helper into words: the simplest board on which it is wrong, as lesson 2 would."""

from ... import causes
from ...checker.report import Finding
from ...drawing.words import brief, label
from ...logic.board import Board
from ...logic.tree import simplest_first
from ..winners import invented_wins_text, missed_wins_text
from .facts import GAME_OVER, HelperAnswer, Raised
from .helpers import Fit


def helper_finding(fit: Fit, is_only_fault: bool, is_hidden: bool) -> Finding:
    """If it `is_hidden`, its fault does harm only once another has been mended."""
    name, subject = f"`{fit.helper.__name__}`", fit.fact.subject
    answer = min(fit.wrong, key=lambda each: simplest_first(_board(fit, each)))
    board = _board(fit, answer)
    boards, wrong = ({each.question.marks for each in s} for s in (fit.answers, fit.wrong))
    gone = "this failure goes" if is_only_fault else "the program fails less"
    what = (
        f"{name} seems meant to give {subject}, but it is wrong on {len(wrong):,} of "
        f"{len(boards):,} boards."
    )
    if fit.is_exactly:
        what = (
            f"{name} gives {fit.is_exactly}. If it gave {subject} instead, this failure "
            "would go. So change it, or the code that calls it."
        )
    elif not is_hidden:
        what += f" With a right one in its place, {gone}."
    example = f"On `{board!r}`{_given(answer)} it {_what_it_did(fit, answer)}."
    words = f"{what}\n{example} {_why(fit, board, answer)}".strip()
    return Finding(causes.FAULTY_HELPER, words, board, function=fit.helper.__name__)


def _board(fit: Fit, answer: HelperAnswer) -> Board:
    return fit.calls.as_drawn(answer.question.marks)


def _given(answer: HelperAnswer) -> str:
    _, mark, square = answer.question
    given = [mark, "" if square is None else f"square {label(square)}"]
    return f", given {' and '.join(filter(None, given))}," if any(given) else ""


def _what_it_did(fit: Fit, answer: HelperAnswer) -> str:
    if isinstance(answer.value, Raised):
        return f"stops with {answer.value.name}"
    if answer.marks_after != answer.question.marks:
        return "changes the board that it was given"
    right = fit.fact.truth(answer.question, answer.value)
    return f"returns {brief(answer.value)}, where {brief(right)} is right"


def _why(fit: Fit, board: Board, answer: HelperAnswer) -> str:
    fact = fit.fact
    if answer.marks_after != answer.question.marks:
        shares_rows = (
            fit.calls.format and fit.calls.format.nested and answer.question.square is not None
        )
        rows = " A copy of the outer list alone still shares its rows." if shares_rows else ""
        return f"Its caller goes on using that board.{rows}"
    if isinstance(answer.value, Raised) or not (fact.lines or fact.subject == GAME_OVER):
        return ""
    if board.winner and fact.is_telling(answer.question):
        won, missed = (
            [_board(fit, a) for a in answers if fact.is_telling(a.question)]
            for answers in (fit.answers, fit.wrong)
        )
        return missed_wins_text(
            [b for b in won if b.winner], {b for b in missed if b.winner}, board
        )
    if board.is_over and not board.winner:
        return "The board is full and nobody has a line, so the game is over: it is a draw."
    invented = [b for each in fit.wrong if not (b := _board(fit, each)).is_over]
    return invented_wins_text(invented) if not board.is_over else ""
