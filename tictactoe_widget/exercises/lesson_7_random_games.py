"""Lesson 7: a random game, the scores that many give, and a tree search.

A right answer is a little different each time. So a figure is called wrong only when it is further
from the exact one than chance would take it once in many millions of tries.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from numbers import Real
from types import FrameType
from typing import Any

from .. import causes
from ..checker.walks import Winner, tally
from ..drawing.words import brief, count, percent, series, short_number
from ..guard import chance
from ..guard.counting import CallCounter
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.lines import Marks
from ..logic.solver import legal_squares
from ..logic.tree import positions, unfinished_positions
from ..strategy.answers import best_of, read_answer
from ..tracing.functions import is_followed, parts_of
from ..tracing.reader import BoardReader, Position
from .attempt import Attempt, Wrong
from .common import margin, safe_squares
from .course import SOLVERS
from .harness import exercise
from .search_checks import from_the_end

GAMES = 2000
TRIES = 10

# Boards that a player of the best average can reach, where that square loses. A test holds this.
TRAPS = [Board(text) for text in ("X.O .XX ..O", "OX. .X. ...", "X.. .OX ...", "X.. .O. ..X")]

_OPEN = [Board(text) for text in ("XOX OO. .X.", "XO. XO. ...", "X.. .O. ..X", "... ... ...")]
_UNEVEN = {"X": Board("XO. XO. ..."), "O": Board("XO. XO. ..X")}  # By the side to move.
_TO_BLOCK = [Board(text) for text in ("XX. OO. X..", "X.O .X. .O.", "XOX .O. ...", "XX. .O. ...")]

_RULES = {"rules.win", "rules.block", "rules.fork", "rules.block_fork"}

# Nobody can win at once or has to block, so there is no short cut to take.
_EARLY, _LATE = Board("X.. .O. ..X"), Board("XOX .X. OXO")
# On the late board, every game has two moves. So many calls are dozens of games.
FEWEST_CALLS = 500
MOST_CALLS = 4_000_000  # To count on one board.
LEAST_VISITS = 20  # With fewer, luck could put any reply last.

MOST_OBJECTS = 100_000  # To look through, for its count of visits.

Table = dict[Marks, int]


def _random_game(board: Board) -> str | None:
    while not board.is_over:
        board = board.after(random.choice(board.free))
    return board.winner


@exercise(right_answer=_random_game)
def random_game(attempt: Attempt) -> str:
    """Check `random_game(board)`: the winner, or None, after random moves to the end."""
    for board in attempt.each(from_the_end(positions)):
        _play(attempt, board)
    for board in attempt.each(_OPEN):
        winners = Counter(_play(attempt, board) for _ in range(GAMES))
        for winner, exact in chances(board).items():
            if abs(winners[winner] / GAMES - exact) > margin(GAMES):
                advice = "Every free square must be equally likely, at every move of both sides."
                if len(winners) == 1:
                    advice = f"All {GAMES:,} games ended alike. {advice}"
                ending = f"{winner} wins" if winner else "a draw in"
                yours = f"{ending} {percent(winners[winner] / GAMES)} of {GAMES:,} games"
                raise Wrong(causes.NOT_RANDOM, board, yours, f"about {percent(exact)}", advice)
    return "Its games end as random games do, from every position that was tried."


@cache
def chances(board: Board) -> dict[Winner, float]:
    """The chance of each winner, if both sides play at random from here."""
    exact = tally(board, legal_squares)[1]
    return {winner: float(exact[winner]) for winner in ("X", "O", None)}


def _play(attempt: Attempt, board: Board) -> Winner:
    winner = attempt(board, board)
    possible = [each for each, exact in chances(board).items() if exact]
    right = series(map(repr, possible))
    if not (winner is None or (isinstance(winner, str) and winner in ("X", "O"))):
        advice = 'Return the last board\'s `.winner`: "X", "O", or None for a draw.'
        raise attempt.wrong(causes.WRONG_KIND, board, right, advice)
    if winner not in possible:
        advice = "No game from this board ends like that. Play on until the board `.is_over`."
        if board.is_over:
            advice = "This game is over already, so just return its winner."
        raise attempt.wrong(causes.WRONG_RESULT, board, right, advice)
    return winner


def _random_scores(board: Board, games: int) -> dict[int, float]:
    points = {board.turn: 1, None: 0, board.opponent: -1}
    return {
        square: sum(points[_random_game(board.after(square))] for _ in range(games)) / games
        for square in board.free
    }


@exercise(right_answer=_random_scores, more_arguments=(1,))
def random_scores(attempt: Attempt) -> str:
    """Check `random_scores(board, games)`: each free square's average result for the mover."""
    late = [board for board in unfinished_positions() if len(board.free) <= 2]
    sure = [b for b in late[::-1] if any(means(b).values())][::5]
    trials = [(b, 10) for b in sure] + [(b, GAMES // 2) for b in _OPEN[:3]]
    for board, games in attempt.each(trials):
        scores, right = _scores(attempt, board, games), means(board)
        allowed = 1e-9 if board in sure else 2 * margin(games)
        if not _are_near(scores, right, allowed):
            advice = (
                f"The check asked for {games:,} games a square. Each starts after {board.turn} has "
                f"taken that square, and counts 1 if {board.turn} wins, -1 if {board.opponent} "
                "does, and 0 for a draw."
            )
            advice += _how_they_differ(attempt, board.turn) if attempt.explains else ""
            about = "" if board in sure else "about "
            shown = {square: round(mean, 2) for square, mean in right.items()}
            raise attempt.wrong(causes.WRONG_VALUE, board, f"{about}{shown}", advice)
    board = _OPEN[2]
    for _ in range(TRIES):
        if not set(_scores(attempt, board, 1).values()) <= {1, 0, -1}:
            advice = "The check asked for 1 game a square. Play as many as `games` says."
            raise attempt.wrong(causes.WRONG_VALUE, board, "(each score is 1, 0 or -1)", advice)
    return "Its scores are the average results, for X and for O."


def means(board: Board) -> dict[int, float]:
    """What `random_scores` would give after endless games."""
    after = {square: chances(board.after(square)) for square in board.free}
    return {square: each[board.turn] - each[board.opponent] for square, each in after.items()}


def _scores(attempt: Attempt, board: Board, games: int) -> dict[int, Any]:
    scores = attempt(board, board, games)
    right = f"(a score for each of {board.free})"
    if not isinstance(scores, dict) or not all(isinstance(s, Real) for s in scores.values()):
        advice = "Return a dictionary from each free square to a number."
        raise attempt.wrong(causes.WRONG_KIND, board, right, advice)
    if set(scores) != set(board.free):
        advice = f"Its keys are {brief(list(scores))}. They must be the free squares, all of them."
        raise attempt.wrong(causes.WRONG_SQUARE, board, right, advice)
    return scores


def _are_near(scores: dict[int, Any], right: dict[int, float], allowed: float) -> bool:
    return all(abs(scores[square] - right[square]) <= allowed for square in right)


def _how_they_differ(attempt: Attempt, turn: str) -> str:
    """From the right scores, on a board where those are too many to fit by coincidence."""
    board, games, answer = _UNEVEN[turn], GAMES // 2, (attempt.answer, attempt.return_site)
    try:
        scores, right = _scores(attempt, board, games), means(board)
    except (Wrong, StrategyError):
        return ""
    finally:
        attempt.answer, attempt.return_site = answer
    steps = [later - earlier for earlier, later in pairwise([0, *scores.values()])]
    mended = {
        f"Its scores are those for {board.opponent}, and not for the side to move.": [
            -score for score in scores.values()
        ],
        "Its scores are the totals, and not the averages.": [s / games for s in scores.values()],
        "Each score includes those of the squares before it: a total is never reset.": steps,
    }
    for words, values in mended.items():
        if _are_near(dict(zip(scores, values, strict=True)), right, 2 * margin(games)):
            return f"\n{words}"
    return ""


@exercise(giveaways={*_RULES, *SOLVERS})
def tree_search(attempt: Attempt) -> str:
    """Check a strategy that is safe, nearly every time, where plain random games are not."""
    boards = [*_TO_BLOCK, *TRAPS]
    for board in attempt.each(boards):
        safe = safe_squares(board)
        tries = [attempt.squares(board, needed=True) for _ in range(TRIES)]
        lost = [min(losing) for squares in tries if (losing := set(squares) - set(safe))]
        if len(lost) > 1 and not attempt.explains:
            raise Wrong(causes.LOSES, board, "", "", "")
        if len(lost) > 1:
            advice = [
                f"It chose a square that loses in {len(lost)} of {TRIES} tries. "
                "One slip is allowed, since it uses chance.",
                *_what_its_games_show(attempt, board),
            ]
            answers = series(sorted(set(lost))), f"any of {safe}"
            raise Wrong(causes.LOSES, board, *answers, "\n".join(advice))
    _check_it_plays_games(attempt)
    return (
        f"It chose safely in all {count(len(TRAPS), 'position')} where plain random games go "
        f"wrong, at least {TRIES - 1} times out of {TRIES}. That is good evidence, and no proof."
    )


def _check_it_plays_games(attempt: Attempt) -> None:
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


def _what_its_games_show(attempt: Attempt, board: Board) -> list[str]:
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
