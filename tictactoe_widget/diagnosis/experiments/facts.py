"""The facts about a board that a helper may be for, and how near its answers come to each.

A helper is known only by what it answers. One that gives 10 where X has won, -10 where O has and
0 elsewhere says who has won, in values of its own. `facts_for` gives each fact in such values.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from numbers import Number
from typing import Any, NamedTuple

from ...logic.lines import LINES, OTHER, Line, Marks, with_mark
from .helper_calls import HelperCalls, Question

ROWS, COLUMNS, DIAGONALS = LINES[:3], LINES[3:6], LINES[6:]
Lines = tuple[Line, ...]
# What a helper says for yes and for no, by the mark that it is given. A yes may be "me" or "you".
OwnWords = dict[tuple[str | None, bool], Any]

WHO_HAS_WON = "who has won"
GAME_OVER = "whether the game is over"
SOMEBODY_HAS_WON = "whether somebody has won"
NO_FACT: Any = object()  # The fact says nothing about this board.


class Raised(NamedTuple):
    """In the place of an answer."""

    name: str


class HelperAnswer(NamedTuple):
    question: Question
    value: Any
    marks_after: Marks  # The board that it was given, once it had returned.


class Fact(NamedTuple):
    """One fact, in the values of one helper."""

    subject: str  # Such as "who has won".
    truth: Callable[[Question, Any], Any]  # The right answer, given the helper's own.
    key: Callable[[Any], Any] = lambda value: value  # What must be the same in two answers.
    is_telling: Callable[[Question], bool] = lambda question: True  # It is no usual board.
    lines: Lines = ()  # For a test of three in a row.
    is_certain: bool = False  # No slip gives these values, as a lost `not` turns True to False.

    def is_right(self, answer: HelperAnswer) -> bool:
        right = self.truth(answer.question, answer.value)
        if right is NO_FACT:
            return True
        if isinstance(answer.value, Raised) or answer.marks_after != answer.question.marks:
            return False
        try:
            return bool(self.key(answer.value) == self.key(right))
        except (TypeError, ValueError, LookupError):
            return False


@cache
def winners(marks: Marks, lines: Lines = LINES) -> str:
    return "".join(
        m for m in "XO" if any(marks[a] == marks[b] == marks[c] == m for a, b, c in lines)
    )


def facts_for(calls: HelperCalls, answers: list[HelperAnswer]) -> Iterator[Fact]:
    """Every way to read these answers, however badly it fits."""
    if "square" in calls.takes:
        yield _board_after(calls)
        return
    values = [each.value for each in answers if not isinstance(each.value, Raised)]
    lists = [each for each in values if isinstance(each, list | set | tuple | frozenset) and each]
    if not calls.takes and lists and calls.square_of(next(iter(lists[0]))) is not None:
        yield _free_squares(calls, lists[0])
        return
    own = _own_words(answers)
    yeses = {(a.question.mark, a.value) for a in answers if _is_value(a.value) and a.value}
    has_one_yes = len(yeses) == len(dict(yeses))  # For each mark that it is given, if any.
    for lines in (LINES, ROWS, COLUMNS, DIAGONALS, ROWS + COLUMNS):
        if not any(isinstance(each, int | float) and each not in (0, 1) for each in values):
            # One that names the winner says more than yes or no, unless it adds True for a draw.
            every = _yes_or_no(calls, lines, own)
            yield from (each for each in every if has_one_yes or each.subject == GAME_OVER)
        yield from _who_has_won(calls, answers, lines)
    # The winner of a game that is played out is often the one to move, but it may be nobody.
    open_boards = [each.value for each in answers if _goes_on(each.question.marks)]
    if not calls.takes and len({each for each in open_boards if _is_value(each)}) <= 2:
        yield from _whose_turn(calls)


def _own_words(answers: list[HelperAnswer]) -> OwnWords:
    plain = [each for each in answers if _is_value(each.value)]
    return {(each.question.mark, bool(each.value)): each.value for each in plain}


def _yes_or_no(calls: HelperCalls, lines: Lines, own: OwnWords) -> Iterator[Fact]:
    tests: dict[str, Callable[[Question], bool]] = {
        "whether that mark has won": lambda q: str(q.mark) in winners(q.marks, lines)
    }
    if not calls.takes:
        tests = {
            SOMEBODY_HAS_WON: lambda q: bool(winners(q.marks, lines)),
            "whether X has won": lambda q: "X" in winners(q.marks, lines),
            "whether O has won": lambda q: "O" in winners(q.marks, lines),
        }
    for subject, test in tests.items():
        is_certain = bool(calls.takes)
        yield Fact(subject, _as_truth(test, True, own), bool, test, lines, is_certain)
        yield Fact(subject, _as_truth(test, False, own), bool, test, lines)
    if lines == LINES and not calls.takes:
        tests = {
            GAME_OVER: lambda q: bool(winners(q.marks)) or all(q.marks),
            "whether the board is full": lambda q: all(q.marks),
            "whether the game is a draw": lambda q: all(q.marks) and not winners(q.marks),
        }
        for subject, test in tests.items():
            yield from (
                Fact(subject, _as_truth(test, yes, {}), bool, test) for yes in (True, False)
            )


def _as_truth(
    test: Callable[[Question], bool], yes: bool, own: OwnWords
) -> Callable[[Question, Any], Any]:
    """Unless `yes`, the helper answers the other way round, as `is_open` does for "over"."""

    def truth(question: Question, answer: Any) -> Any:
        is_so = test(question) == yes
        return own.get((question.mark, is_so), is_so)

    return truth


def _who_has_won(calls: HelperCalls, answers: list[HelperAnswer], lines: Lines) -> Iterator[Fact]:
    """One fact for each guess at its four values: for X's win, O's, a draw and an open game."""

    def ending(question: Question) -> str:
        """For a helper that is given a mark, "X" stands for that mark, and "O" for the other."""
        won = winners(question.marks, lines)
        won = OTHER.get(won, won) if question.mark == "O" else won
        return won or ("draw" if all(question.marks) else "")

    def usual(kind: str, but: Iterable[Any] = ()) -> list[Any]:
        """Its commonest answers for boards of this kind."""
        own = [a.value for a in answers if ending(a.question) == kind]
        own = [each for each in own if _is_value(each) and each not in but]
        return [value for value, _ in Counter(own).most_common(2)]

    def fact(values: dict[str, Any]) -> Fact:
        is_certain = all(calls.spelling.mark_of(values[mark]) == mark for mark in "XO")
        return Fact(
            WHO_HAS_WON,
            lambda question, own: values.get(ending(question), NO_FACT),
            is_telling=lambda question: bool(ending(question)),
            lines=lines,
            is_certain=is_certain and all(isinstance(values[mark], str) for mark in "XO"),
        )

    marks = tuple(calls.spelling.marks.values())
    for nobody in usual(""):
        x, o = (usual(mark, but=[nobody])[:1] for mark in "XO")
        pairs = [(*x, *o)] if x and o else []
        pairs += [marks] if any(each in marks for each in x + o) and not calls.takes else []
        if not pairs or x == o:  # One side's value is missing. It may be the other's opposite.
            numbers = [each for each in x + o if type(each) in (int, float)]
            pairs += [pair for n in numbers for pair in ((n, -n), (-n, n))]
        for pair in dict.fromkeys(pairs):
            if len({*pair, nobody}) == 3:
                draw = [*usual("draw", but=pair), nobody][0]
                yield fact({"X": pair[0], "O": pair[1], "draw": draw, "": nobody})


def _is_value(value: object) -> bool:
    if isinstance(value, tuple) and not isinstance(value, Raised):
        return all(map(_is_value, value))
    return isinstance(value, str | Number | None) or type(value).__name__ in ("bool", "bool_")


def _mover(marks: Marks) -> str:
    return "X" if marks.count("X") == marks.count("O") else "O"


def _goes_on(marks: Marks) -> bool:
    is_legal = marks.count("X") - marks.count("O") in (0, 1)
    return is_legal and not winners(marks) and not all(marks)


def _whose_turn(calls: HelperCalls) -> Iterator[Fact]:
    own = calls.spelling.marks

    def truth(sides: dict[str, Any], question: Question, answer: Any) -> Any:
        return sides[_mover(question.marks)] if _goes_on(question.marks) else NO_FACT

    yield Fact("whose turn it is", partial(truth, own), is_certain=True)
    yield Fact("who moved last", partial(truth, {"X": own["O"], "O": own["X"]}))


def _free_squares(calls: HelperCalls, like: Any) -> Fact:
    item = next(iter(like))

    def truth(question: Question, own: Any) -> Any:
        if winners(question.marks) or all(question.marks):
            return NO_FACT
        # Its own order is kept, as a player of rules may take the first.
        items = own if isinstance(own, type(like)) else ()
        squares = dict.fromkeys([*map(calls.square_of, items), *range(9)])
        free = [s for s in squares if s is not None and not question.marks[s]]
        return type(like)(calls.index_of(square, item) for square in free)

    return Fact(
        "which squares are free",
        truth,
        key=lambda value: set(map(calls.square_of, value)),
        is_certain=True,
    )


def _board_after(calls: HelperCalls) -> Fact:
    def truth(question: Question, own: Any) -> Any:
        marks, mark, square = question
        has_a_mover = mark if "mark" in calls.takes else _goes_on(marks)
        if square is None or marks[square] or not has_a_mover:
            return NO_FACT
        return calls.board_with(with_mark(mark or _mover(marks), square, marks))

    return Fact("the board after a move", truth, key=calls.marks_in, is_certain=True)
