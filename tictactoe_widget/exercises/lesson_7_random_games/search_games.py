"""Whether a tree search really plays games, and what happened in the games of one that fails."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from types import FrameType
from typing import Any

from ... import causes
from ...drawing.words import count, series, short_number
from ...guard import chance
from ...guard.counting import CallCounter
from ...logic.board import Board
from ...logic.lines import Marks
from ...strategy.answers import read_answer
from ...strategy.scores import best_of
from ...tracing.functions import is_followed
from ...tracing.parts import parts_of
from ...tracing.reader import BoardReader, Position
from ..attempt import Attempt, Wrong

# Nobody can win at once or has to block, so there is no short cut to take.
_EARLY, _LATE = Board("X.. .O. ..X"), Board("XOX .X. OXO")
# On the late board, every game has two moves. So many calls are dozens of games.
FEWEST_CALLS = 500
MOST_CALLS = 4_000_000  # To count on one board.
LEAST_VISITS = 20  # With fewer, luck could put any reply last.

MOST_OBJECTS = 100_000

Table = dict[Marks, int]


def check_it_plays_games(attempt: Attempt) -> None:
    before = chance.state()
    attempt(_EARLY, _EARLY)
    if chance.state() == before:
        advice = (
            "Its moves are safe, but it made no random choice on this board, so it played no "
            "random game. A tree search judges a board by `random_game`, not by trying every move."
        )
        raise Wrong(causes.NOT_RANDOM, _EARLY, "(no random games)", "(2000 games)", advice)
    counter = CallCounter(FEWEST_CALLS)
    attempt.guard.run(_LATE, counter.call, attempt.function, _LATE)
    if counter.calls < FEWEST_CALLS:
        advice = (
            "Its moves are safe, but on this board it did too little to have played many games. A "
            "tree search plays all its games, and scores each square by how often it was tried."
        )
        raise Wrong(causes.NO_SEARCH, _LATE, "(a few games at most)", "(2000 games)", advice)


def what_its_games_show(attempt: Attempt, board: Board) -> list[str]:
    """Run it once more on a board where it failed, and read its scores and its count of visits."""
    counter, guard = CallCounter(MOST_CALLS), attempt.guard
    answer = guard.run(board, counter.call, attempt.function, board)
    scores = dict(guard.run(board, read_answer, answer, board, attempt.name).scores)
    held = _variables_in(counter.student_frames)
    tables = guard.run(board, _tables_in, held, board)
    words = [f"In one try, its scores were {_shown(scores)}."] if scores else []
    counts = [(each, visits) for each in tables if (visits := _first_moves(each, board))]
    if not counts:
        return words
    table, visits = max(counts, key=lambda each: sum(each[1].values()))
    if scores and best_of(tuple(scores.items())) != best_of(tuple(visits.items())):
        words.append(
            f"But its visits to the board after each square were {_shown(visits)}. The scores "
            "should be those."
        )
    if max(visits.values()) <= 1.05 * min(visits.values()) and len(visits) > 1:
        words.append("It tried every square about equally often, the losing ones too.")
    return words + _opponents_play(table, board)


def _variables_in(frames: list[FrameType]) -> list[object]:
    """The final variables of these calls, and the globals that they name."""
    held = []
    for frame in frames:
        if is_followed(frame.f_code, frame.f_globals):
            held += [*frame.f_locals.values(), *map(frame.f_globals.get, frame.f_code.co_names)]
    return held


def _tables_in(held: list[object], board: Board) -> list[Table]:
    """Each table of numbers for the boards up to two moves on. Its visits may be one.

    A table is a dict keyed by boards, or nodes that each hold a board.

    >>> visits = {Board().after(4): 30, Board().after(0): 12}
    >>> [list(table.values()) for table in _tables_in([visits], Board())]
    [[30, 12]]
    """
    start = Position(tuple(board), board.turn, tuple(board))
    tables: dict[object, Table] = defaultdict(dict)
    reader = BoardReader()

    def note(table: object, holder: object, numbers: Mapping[Any, Any]) -> None:
        for each in [holder, *parts_of(holder).values()]:
            position = reader.position(start, reader.cells(each))
            if position and position.follows and position.gained in (1, 2):
                for name, number in numbers.items():
                    if type(number) is int:
                        tables[table, name][position.marks] = number
                return

    for each in _within(held):
        if parts := parts_of(each):
            note(type(each), each, parts)
        if isinstance(each, dict):
            for key, value in each.items():
                note(id(each), key, parts_of(value) or {None: value})
    return list(tables.values())


def _within(held: list[Any]) -> Iterator[Any]:
    """These objects and all that they hold, the nearest first."""
    seen = set()
    for each in held:  # The list grows as it is read.
        if id(each) not in seen and len(held) < MOST_OBJECTS:
            seen.add(id(each))
            yield each
            if isinstance(each, list | tuple | set):
                held += each
            else:
                held += (each if isinstance(each, dict) else parts_of(each)).values()


def _first_moves(table: Table, board: Board) -> dict[int, float]:
    """Its entries for the boards one move on, if they could be counts of games."""
    visits = {square: float(table.get(tuple(board.after(square)), 0)) for square in board.free}
    return visits if min(visits.values()) > 0 else {}


def _opponents_play(table: Table, board: Board) -> list[str]:
    """How often the opponent took a win, after the most visited move that allows one."""
    seen = {}
    for square in board.free:
        after = board.after(square)
        wins = [] if after.is_over else after.winning_squares(after.turn)
        visits = {
            reply: table.get(tuple(after.after(reply)), 0) for reply in after.free * bool(wins)
        }
        total, taken = sum(visits.values()), sum(visits[each] for each in wins)
        # A board that other orders of moves lead to as well has their visits too.
        if total >= LEAST_VISITS and 0 <= table.get(tuple(after), 0) - total <= 2:
            seen[total] = (
                f"After {board.turn} at {square}, {after.turn} can win at {series(wins)}. In its "
                f"games {after.turn} did so {count(taken, 'time')} out of {total:,}."
            )
    return [seen[max(seen)]] if seen else []


def _shown(scores: dict[int, float]) -> str:
    pairs = (f"{square}: {short_number(_whole(score))}" for square, score in sorted(scores.items()))
    return f"{{{', '.join(pairs)}}}"


def _whole(number: float) -> float:
    return int(number) if isinstance(number, float) and number.is_integer() else number
