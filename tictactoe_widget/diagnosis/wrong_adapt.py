"""Find the call of `adapt` that fits a program, by trying others beside the one given.

Say that `adapt(choose, board)` often names a taken square. Each variation is written as source,
run on the probes, and suggested only if it does all that the given call did, and more:

    adapt(lambda board: choose(board) - 1, board)    always legal: "it counts squares from 1"
    adapt(choose, board, marks=("x", "o"))           no better, so it is dropped
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

from .. import causes
from ..checker.finding import Finding
from ..drawing.words import series
from ..guard.errors import StrategyError
from ..guard.reach import Reach
from ..logic.lines import OTHER
from ..reading.shapes import MARK_SPELLINGS
from ..strategy.adapt import Adapted, adapt, global_boards
from .probes import OutOfBudget, ProbeRunner, some_probes

_SKILLS = {
    "legal": "always gave a free square",
    "win": "took every win",
    "block": "made every block",
}
_ANSWERS = {
    "{} - 1": "it counts squares from 1",
    "{} + 1": "it counts squares from 0",
    "{}[1]": "its move is the second part of its answer",
    "{}[0]": "its move is the first part of its answer",
    "{}[:2]": "its move is the first two parts of its answer",
    "{}[1:]": "its move follows the first part of its answer",
    "[n - 1 for n in {}]": "it counts rows and columns from 1",
    "int({})": "its answer has to be turned into a number",
    "int({}) - 1": "its answer has to be turned into a number, and counts from 1",
    '{}["position"]': 'its move is under "position" in its answer',
    '{}["move"]': 'its move is under "move" in its answer',
}

# A variation is far ahead if it meets so much more of the probes, or else nearly all of them.
_FAR_AHEAD, _NEARLY_ALL = 0.15, 0.99


def wrong_adapt(given: Adapted, seats: str, runner: ProbeRunner) -> Finding | None:
    """A finding, if another call of `adapt` does all that this one does on the probes, and more.

    `seats` is "X", "O" or "XO". Only the squares chosen count, whichever mark is written there.
    """
    before = best = runner.skills(replace(given, checks_mark=False), seats)
    finding = None
    with suppress(OutOfBudget):
        for source, reasons, only_the_answer in sorted(_variations(given), key=lambda v: len(v[1])):
            if best.share_met == 1:
                break
            if (other := _build(source, given)) is None:
                continue
            skills = runner.skills(replace(other, checks_mark=False), seats, to_beat=best)
            # Other marks or sides can hide a bug by luck, so fewer errors alone prove little.
            # Reading the answer in another way leaves the program's choices as they were.
            gains = {skill for skill, _seat in skills.always - before.always}
            is_far_ahead = skills.share_met > min(_NEARLY_ALL, before.share_met + _FAR_AHEAD)
            plays_better = gains - {"legal"} and is_far_ahead
            if skills.always > best.always and (plays_better or only_the_answer):
                best, finding = skills, _finding(given, other, source, reasons, gains, seats)
    return finding


def _variations(given: Adapted) -> Iterator[tuple[str, list[str], bool]]:
    """Other calls as source, each with what it supposes, and whether it only reads the answer."""
    own_marks, mark = (given.marks["X"], given.marks["O"]), ["mark"] if given.pass_mark else []
    students = given.parts[0]
    boards = global_boards(students, given.board_format) if not given.global_board else []
    possible = _possible_marks(students)
    sides = [given.plays, "O", "X"]
    if given.plays:  # Swapping the sides that the student named would only hide a bug.
        sides, possible = [given.plays], [pair for pair in possible if pair != own_marks[::-1]]
    for marks, plays, answer, board in product(
        dict.fromkeys([own_marks, *possible]), sides, ["{}", *_ANSWERS], [None, *boards]
    ):
        reasons = []
        if marks != own_marks:
            reasons.append(f"it writes X as {marks[0]!r} and O as {marks[1]!r}")
        if plays != given.plays:
            reasons.append(f"it always plays {plays}")
        parameters = arguments = mark if given.global_board else ["board", *mark]
        if board:  # This gives `lambda: FUNCTION(cells)`, where `cells` is the global.
            reasons.append(f"it reads the global `{board.name}`, and not only its parameter")
            parameters, arguments = mark, [board.name, *mark]
        only_the_answer = not reasons
        function = "FUNCTION"
        if answer in _ANSWERS or board:
            reasons += [_ANSWERS[answer]] if answer in _ANSWERS else []
            call = answer.format(f"FUNCTION({', '.join(arguments)})")
            function = f"lambda {', '.join(parameters)}: {call}".replace("lambda :", "lambda:")
        if reasons:
            yield _call(function, marks, plays, given.pass_mark), reasons, only_the_answer


def _possible_marks(function: object) -> list[tuple[Any, Any]]:
    """Any numbers, and letters that it has somewhere. "X" is no sign: several pairs have it."""
    texts = Reach(function, name="").texts() - {"X"}
    return [pair for pair in MARK_SPELLINGS if isinstance(pair[0], int) or texts & set(pair)]


def _call(function: str, marks: tuple[Any, Any], plays: str | None, pass_mark: bool) -> str:
    """A call of `adapt` as source. FUNCTION and EMPTY stand for the student's own."""
    arguments = [function, "EMPTY"]
    if marks != ("X", "O"):
        arguments.append(f"marks={marks!r}")
    if plays:
        arguments.append(f"plays={plays!r}")
    if pass_mark:
        arguments.append("pass_mark=True")
    return f"adapt({', '.join(arguments)})"


def _build(source: str, given: Adapted) -> Any:
    """Run the very line that would be suggested. None if `adapt` refuses it."""
    function = given.parts[0]
    # The line is run among the program's own globals, where a global board has to be found.
    module = getattr(function, "__globals__", {})
    try:
        make = eval(f"lambda adapt, FUNCTION, EMPTY: {source}", module)
        return make(adapt, function, given.board_format.empty)
    except (StrategyError, ValueError, TypeError):
        return None


def _finding(
    given: Adapted, other: Adapted, source: str, why: list[str], gains: set[str], seats: str
) -> Finding:
    better = [text for kind, text in _SKILLS.items() if kind in gains]
    function = given.function_name if given.function_name.isidentifier() else "your_function"
    source = source.replace("EMPTY", given.board_format.source()).replace("FUNCTION", function)
    doubt = ""
    if other.plays and not given.plays:
        doubt = (
            f" But if it is meant to be {OTHER[other.plays]}, then somewhere it has the two marks "
            "the wrong way round, as when it blocks before it wins."
        )
    return Finding(
        causes.WRONG_ADAPT,
        f"The call of `adapt` does not fit the program, which acts as if {series(why, 'and')}. "
        f"Write this:\n    {source}\n"
        f"On {len(some_probes(seats))} test boards it then {series(better, 'and')}, "
        f"which it did not do before.{doubt}",
        # That it plays one side well may also mean a fault in the code for the other. But if the
        # call needed some other change too, it was wrong in any case.
        is_no_bug=not doubt or len(why) > 1,
    )
