"""Find each way in which a program starts a game: who plays, who begins, and with which mark."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, combinations
from typing import Self

from ...drawing.words import clip
from ...logic.lines import OTHER, Marks
from ..program import UnreadableProgram
from ..report import keys_text
from ..runner import Runner
from ..terminal import Keys, Prompt, Run, typed
from .numberings import WORD, Move
from .questions import NAMES, Questions
from .reading import EMPTY, Reading, readings_at, size_of

MOST_SETUPS = 6
MOST_TRIED = 60  # Sets of answers.
MOST_TRIED_AGAIN = 25  # After a game.
_FIRST_MOVES: list[list[Move]] = [
    [("1",), ("2",), ("5",)],
    [("1", "1"), ("2", "2")],
    [("1 1",), ("2 2",)],
    [("1,1",), ("2,2",)],
]
_NAME_OR_NUMBER = re.compile("|".join([*NAMES, r"\d|\bone\b|\btwo\b"]), re.I)
TOSSES = 8  # Seeds, in case chance settles who begins.


@dataclass(frozen=True)
class Setup:
    """The program is waiting for a first move."""

    keys: Keys
    reading: Reading
    start: Marks  # A computer may have moved already.
    mark: str  # That the first move will make.
    has_computer: bool
    level: tuple[str, ...] = ()  # Against a computer: the answers, but for those that pick a seat.
    is_tossed: bool = False  # Chance picks who starts,
    is_only_a_toss: bool = False  # and does nothing else before the first move.

    @classmethod
    def at(cls, runner: Runner, keys: Keys, reading: Reading) -> Self | None:
        """None unless first moves land where the reading says, on a board that is nearly empty."""
        opening = runner.run(keys)
        start = reading.last_board(opening.screen()) or EMPTY
        if size_of(start) > 1:  # The last game may still be on the screen.
            last = reading.read(opening.screen()).boards[-1]
            start = last if size_of(last) <= 1 else EMPTY
        boards = [reading.board_after(runner.run((*keys, *move))) for move in reading.moves]
        landed = {
            s: b for s, b in enumerate(boards) if b and b[s] and not start[s] and size_of(b) <= 3
        }
        if opening.prompt is None or len(landed) < 5:
            return None
        ((mark, _),) = Counter(str(board[s]) for s, board in landed.items()).most_common(1)
        replied = [b for b in landed.values() if b.count(OTHER[mark]) > size_of(start)]
        has_computer = 2 * len(replied) > len(landed)
        is_fair = mark not in start and (has_computer or start == EMPTY)
        if not is_fair or all(b.count(OTHER[mark]) > size_of(start) + 1 for b in landed.values()):
            return None
        return cls(keys, reading, start, mark, has_computer)

    @property
    def is_first_game(self) -> bool:
        return sum(isinstance(key, int) for key in self.keys) == 1  # Each move has a seed.

    @property
    def first_mark(self) -> str:
        """Of whoever starts."""
        return OTHER[self.mark] if size_of(self.start) else self.mark

    @property
    def kind(self) -> tuple[bool, int, str]:
        return self.has_computer, size_of(self.start), self.mark


def setups_of(runner: Runner) -> list[Setup]:
    """Those that the least doubtful answers lead to. Raises UnreadableProgram if there are none."""
    found: list[Setup] = []
    # In these a second mark never shows. That is a fault, unless other answers do better.
    one_sided: list[Setup] = []
    questions, least_doubts = Questions(runner, (0,), MOST_TRIED), None
    last = runner.run((0,))  # The run that best says why no game began.
    for run in questions.runs():
        if least_doubts is not None and questions.doubts > least_doubts:
            break
        if run.prompt is None:
            last = run if run.crash and not questions.doubts and not last.crash else last
            continue
        takes_moves = False
        for setup in _setups_at(runner, run.keys, found):
            takes_moves = True
            boards = _second_boards(runner, setup)
            if _has_a_mark_of_ours(setup) or _hides_replies(setup, boards):
                continue
            if any(OTHER[setup.mark] in board for board in boards.values()):
                least_doubts = questions.doubts
                found += _with_other_tosses(runner, setup)
                break
            if setup.reading.own[setup.mark].upper() in OTHER:  # Others may differ only in colour.
                one_sided.append(setup)
        if not takes_moves:
            if not last.crash and not questions.doubts:
                last = _crash_on_any_move(runner, run) or last
            questions.answer(run)
    found = found or one_sided[:1]
    if not found:
        raise UnreadableProgram(_why_no_game(last))
    return found


def worth_playing(runner: Runner, found: list[Setup]) -> list[Setup]:
    """One of each kind, and then the others that play differently."""
    firsts: dict[object, Setup] = {}
    for each in (found := _with_levels(found)):
        firsts.setdefault(each.kind, each)
    others: dict[object, Setup] = {}
    # A computer's hardest level is usually offered last, and must not be the one left out.
    for each in sorted(found, key=lambda each: each.level, reverse=True):
        if each is (first := firsts[each.kind]):
            continue
        if not each.has_computer:
            if each.keys[0] != 0:  # Chance may pick which of two people is X.
                others.setdefault(each.kind, each)
        elif (style := _style_of(runner, each)) != _style_of(runner, first):
            others.setdefault((each.kind, style), each)
    return [*firsts.values(), *others.values()][:MOST_SETUPS]


def _with_levels(found: list[Setup]) -> list[Setup]:
    """A question picks a seat if, by itself, it changes who starts or which mark is whose."""
    of_seats = set()
    for one, other in combinations((each for each in found if each.has_computer), 2):
        pairs = enumerate(zip(one.keys, other.keys, strict=False))
        differing = [at for at, (a, b) in pairs if str(a) != str(b)]
        if len(differing) == 1 and one.kind != other.kind:
            of_seats.add(differing[0])

    def level(keys: Keys) -> tuple[str, ...]:
        return tuple(str(key) for at, key in enumerate(keys) if at and at not in of_seats)

    return [replace(each, level=level(each.keys)) for each in found]


def _style_of(runner: Runner, setup: Setup) -> tuple[object, ...]:
    """The boards that come of typing every square, in nine orders. They tell levels apart."""
    style = []
    for first in range(9):
        moves = setup.reading.keys_for((first + step) % 9 for step in range(9))
        run = runner.run((*setup.keys, 0, *moves))
        screens = map(run.screen, range(len(typed(setup.keys)) + 1, len(run.screens)))
        style.append(tuple(map(setup.reading.last_board, screens)))
    return tuple(style)


def next_game(runner: Runner, keys: Keys, reading: Reading, for_moves: set[Prompt]) -> Setup | None:
    """A new game, if some answers after these keys start one with no more moves."""
    questions = Questions(runner, keys, MOST_TRIED_AGAIN)
    for run in questions.runs():
        if run.prompt and (setup := Setup.at(runner, run.keys, reading)):
            return setup
        if run.prompt not in for_moves:
            questions.answer(run)
    return None


def _crash_on_any_move(runner: Runner, run: Run) -> Run | None:
    """The run of a first move, if every one that is typed in some usual way crashes it."""
    word = runner.run((*run.keys, WORD, WORD)).crash  # That may be how it refuses a wrong entry.
    for moves in _FIRST_MOVES:
        runs = [runner.run((*run.keys, *move)) for move in moves]
        if all(r.crash and not (word and word.location == r.crash.location) for r in runs):
            return runs[-1]
    return None


def _setups_at(runner: Runner, keys: Keys, known: list[Setup]) -> Iterator[Setup]:
    if keys[-1] in NAMES and runner.run(keys[:-1]).prompt == runner.run(keys).prompt:
        return iter(())  # It refused the name for a move, and may not have drawn its board again.
    readings = chain([each.reading for each in known[-1:]], readings_at(runner, keys))
    return filter(None, (Setup.at(runner, keys, reading) for reading in readings))


def _has_a_mark_of_ours(setup: Setup) -> bool:
    """It took an answer for a mark, where it may know only X and O."""
    answers = [key.lower() for key in typed(setup.keys)]
    marks = [own.lower() for own in setup.reading.own.values()]
    return answers.count(marks[0]) > 1 or any(
        own not in "xo012" and answer.startswith(own) for own in marks for answer in answers
    )


def _second_boards(runner: Runner, setup: Setup) -> dict[int, Marks]:
    """By the square of a second move."""
    reading, boards = setup.reading, {}
    for first in range(9):
        second = (first + 4) % 9
        run = runner.run((*setup.keys, *reading.keys_for([first, second])))
        boards[second] = reading.last_board(run.screen()) or EMPTY
    return boards


def _hides_replies(setup: Setup, boards: dict[int, Marks]) -> bool:
    """A computer whose move shows only a turn later would pass for a second person."""
    odd = [b for s, b in boards.items() if size_of(b) > 2 or (size_of(b) == 2 and not b[s])]
    return not setup.has_computer and len(odd) >= 5


def _with_other_tosses(runner: Runner, setup: Setup) -> list[Setup]:
    """This one, and those that other seeds give if chance settles who starts."""
    runner.run(setup.keys)
    if not runner.chance.has_drawn():
        return [setup]
    tried = [Setup.at(runner, (seed, *setup.keys[1:]), setup.reading) for seed in range(1, TOSSES)]
    by_starter: dict[object, Setup] = {}
    for each in filter(None, [setup, *tried]):
        by_starter.setdefault(_starter_of(runner, each), each)
    if len(by_starter) == 1:
        return [setup]
    return [
        replace(each, is_tossed=True, is_only_a_toss=_tosses_one_coin(runner, each))
        for each in by_starter.values()
    ]


def _starter_of(runner: Runner, setup: Setup) -> object:
    """Between two people, that shows in the names and numbers that it prints."""
    names = _NAME_OR_NUMBER.findall(runner.run(setup.keys).screen())
    return setup.kind, () if setup.has_computer else tuple(names)


def _tosses_one_coin(runner: Runner, setup: Setup) -> bool:
    """Chance with two outcomes can pick nothing but who starts. With more, it may pick a level."""
    with runner.chance.counting() as outcomes:
        runner.run(setup.keys)
    files = [each for each in runner.program.with_modules() if "random" in each.imports]
    is_only_compared = all(each.only_compares_chance for each in files)
    return outcomes == [2] or (len(outcomes) == 1 and is_only_compared)


def _why_no_game(run: Run) -> str:
    if run.crash and run.crash.kind == "ModuleNotFoundError":
        return f"It needs a module that is not installed here.\n{run.crash.message}"
    if run.crash:
        when = f"After {keys_text(run.lines_typed())} it" if run.lines_typed() else "It"
        return f"{when} stopped, before any move had been seen on a board.\n{run.crash.message}"
    if run.prompt is None:
        return (
            "It ended without calling `input()`. If it only defines functions, add the line that "
            "starts the game."
        )
    words = (
        "No way was found to answer its questions and then make a move that shows on a board of "
        "three rows of three. It must take a move in one or two prompts, and then print its board "
        "with one character or word for a mark."
    )
    return with_last_lines(words, run)


def with_last_lines(words: str, run: Run) -> str:
    shown = [clip(line, 100) for line in run.screen().split("\n") if line.strip()][-12:]
    return "\n    ".join([f"{words} It printed:" if shown else words, *shown])
