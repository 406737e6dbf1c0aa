"""Put what an experiment found into words.

A mend is shown in the student's own lines, with the edit as a hint. A faulty helper is shown on the
simplest board where it is wrong, as lesson 2 would show it.
"""

from itertools import groupby, zip_longest
from textwrap import dedent

from ... import causes
from ...checker.finding import Finding
from ...drawing.words import brief, clip, label, series
from ...logic.board import Board
from ...logic.tree import simplest_first
from ..winners import invented_wins_text, missed_wins_text
from .facts import GAME_OVER, HelperAnswer, Raised
from .helpers import Fit
from .mending import Mend
from .repairs import NEW_LINE
from .twins import Site


def mend_finding(mend: Mend) -> Finding:
    first, places = mend.edit[0], dict[str, list[Site]]()
    for site in mend.edit:
        places.setdefault(site.part.name_at(site.lineno), []).append(site)
    where = series((_lines_text(name, sites) for name, sites in places.items()), "and")
    listings = tuple(
        sites[0].part.listing([site.lineno for site in sites]) for sites in places.values()
    )
    what, hints = "A small change to", [_hint(p.source, new) for p, new in mend.sources.items()]
    if first.change.kind == NEW_LINE:
        what = "One more line after"
        lines = {site.lineno: site.change.text.lstrip("; \t\n") for site in mend.edit}
        hints = [f"After line {lineno}, add:\n    {text}" for lineno, text in lines.items()]
    return Finding(
        causes.SMALL_CHANGE,
        f"{what} {where} makes {mend.outcome}.",
        function=first.function,
        line=first.lineno,
        listings=listings,
        hint="\n".join(hints),
    )


def _lines_text(name: str, sites: list[Site]) -> str:
    linenos = sorted({site.lineno for site in sites})
    owner = " of the lambda" if name == "<lambda>" else f" of `{name}`" if name else ""
    return f"line{'s' if len(linenos) > 1 else ''} {series(linenos, 'and')}{owner}"


def _hint(old: str, new: str) -> str:
    """Each stretch of lines that differs, as it would then be. An edit keeps their numbers."""
    pairs = enumerate(zip_longest(old.split("\n"), new.split("\n"), fillvalue=""), 1)
    hints = []
    for differs, same in groupby(pairs, lambda pair: pair[1][0] != pair[1][1]):
        linenos, texts = zip(*same, strict=True)
        before, after = ([each[at] for each in texts if each[at].strip()] for at in (0, 1))
        if differs:
            first, last = linenos[0], linenos[-1]
            where = f"Line {first}" if first == last else f"Lines {first}-{last}"
            rows = dedent("\n".join(before + after)).split("\n")  # A change of indentation shows.
            code = [f"    {clip(row, 200)}" for row in rows]
            hints += [f"{where}, as you have it:", *code[: len(before)]]
            hints += ["With the change:", *code[len(before) :]]
    return "\n".join(hints)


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


def _wins(fit: Fit, answers: list[HelperAnswer]) -> list[Board]:
    """The boards of these answers that have a win which it should see."""
    boards = [_board(fit, each) for each in answers if fit.fact.is_telling(each.question)]
    return [board for board in boards if board.winner]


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
        has_rows = fit.calls.format and fit.calls.format.nested
        shares_rows = has_rows and answer.question.square is not None
        rows = " A copy of the outer list alone still shares its rows." if shares_rows else ""
        return f"Its caller goes on using that board.{rows}"
    if isinstance(answer.value, Raised) or not (fact.lines or fact.subject == GAME_OVER):
        return ""
    if board.winner and fact.is_telling(answer.question):
        return missed_wins_text(_wins(fit, fit.answers), set(_wins(fit, fit.wrong)), board)
    if board.is_over and not board.winner:
        return "The board is full and nobody has a line, so the game is over: it is a draw."
    invented = [b for each in fit.wrong if not (b := _board(fit, each)).is_over]
    return invented_wins_text(invented) if not board.is_over else ""
