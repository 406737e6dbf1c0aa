"""Judge a program's computer by the games already played: its priorities, and how to beat it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ... import rules
from ...drawing.words import series
from ...logic.board import Board
from ...logic.effects import PLACES
from ...logic.game import Game, game_of
from ...logic.lines import OTHER, with_mark
from ...logic.tree import Squares
from ..report import Computer, keys_text
from ..rubric import Rubric
from .games import Games
from .items import Evidence
from .reading import EMPTY, size_of
from .turns import ItemFault, ItemVerdict, Turn, extends, free_on, outcome_of

# In order, each with words for what it should have done.
PRIORITIES = {
    "takes wins": (rules.win, "won at"),
    "blocks": (rules.block, "blocked at"),
    "centre": (rules.centre, "taken"),
    "corner": (rules.corner, "taken"),
}


class Choice(NamedTuple):
    """A move that its computer had to make."""

    board: Board
    square: int | None  # None if a fault kept us from seeing it.
    turn: Turn


def best_level(evidence: Evidence, rubric: Rubric) -> dict[str, ItemVerdict]:
    """The verdicts on each priority and on "unbeatable", or nothing if it has no computer."""
    levels = defaultdict[object, list[Games]](list)
    for games in evidence.games:
        if games.setup.has_computer:
            levels[games.setup.level].append(games)

    def merit(verdicts: dict[str, ItemVerdict]) -> tuple[float, int]:
        held = [item for item, verdict in verdicts.items() if verdict is True]
        return sum(rubric.get(item, 0) for item in held), len(held)

    trusts_endings = "wins" not in evidence.faults
    return max((_verdicts(each, trusts_endings) for each in levels.values()), key=merit, default={})


def _verdicts(seats: list[Games], trusts_endings: bool) -> dict[str, ItemVerdict]:
    due = defaultdict[str, list[Choice]](list)
    for choice in (each for games in seats for each in _choices(games, trusts_endings)):
        applying = (item for item, (rule, _) in PRIORITIES.items() if rule(choice.board))
        due[next(applying, "")].append(choice)
    verdicts = {item: _verdict_on(item, due[item], seats) for item in PRIORITIES}
    return verdicts | {"unbeatable": _unbeatable(seats)}


def _choices(games: Games, trusts_endings: bool) -> Iterator[Choice]:
    person, computer = games.setup.mark, OTHER[games.setup.mark]
    for turn in games.turns:
        before = with_mark(person, turn.square, turn.parent.board) if turn.parent else EMPTY
        added = [square for square in free_on(before) if turn.board[square] == computer]
        is_seen = len(added) == 1 and extends(turn.board, before)
        if not outcome_of(before) and (is_seen or turn.fault):
            is_seen &= trusts_endings or not turn.is_supposed
            yield Choice(Board(before, turn=computer), added[0] if is_seen else None, turn)


def _verdict_on(item: str, choices: list[Choice], seats: list[Games]) -> ItemVerdict:
    rule, deed = PRIORITIES[item]
    missed = [each for each in choices if each.square not in rule(each.board)]
    if not missed:
        return True if choices and all(games.get_going for games in seats) else None
    seen = [each for each in missed if each.square is not None]
    # If a move may not land on its square, the board that it draws may not be the one it goes by.
    if not seen or any(fault.item == "squares" for games in seats for fault in games.faults):
        return None
    board, square, turn = min(
        seen, key=lambda each: (size_of(each.turn.board), len(each.turn.keys))
    )
    assert square is not None
    better = series(f"the {PLACES[each]}" for each in rule(board))
    words = (
        f"On this board its computer, as {board.turn}, should have {deed} {better}. "
        f"It played the {PLACES[square]}."
    )
    return ItemFault(item, words, turn.keys, board=board)


def _unbeatable(seats: list[Games]) -> ItemVerdict:
    if wins := list(filter(None, map(_shortest_win, seats))):
        keys = min(wins, key=lambda turn: size_of(turn.board)).keys
        return ItemFault("unbeatable", "Its computer can be beaten.", keys)
    return None if any(games.cut_short for games in seats) else True


def _shortest_win(games: Games) -> Turn | None:
    """Against its computer."""
    setup = games.setup
    start = Board(turn=setup.first_mark)
    wins = [t for t in games.turns if t.outcome == setup.mark and _is_a_fair_game(t, start)]
    return min(wins, key=lambda turn: (size_of(turn.board), _squares_of(turn)), default=None)


def computer_of(games: Games) -> Computer:
    setup = games.setup
    start, mark = Board(turn=setup.first_mark), OTHER[setup.mark]
    seat = "first" if size_of(setup.start) else "second"
    subject = f"{after_answers(games)}its computer, moving {seat},"
    subject = subject[0].upper() + subject[1:]
    if win := _shortest_win(games):
        keys = games.runner.run(win.keys).lines_typed()
        luck = " It uses chance, so it may reply differently." if games.uses_chance else ""
        luck += " Chance picks who starts." * setup.is_tossed
        words = f"{subject} can be beaten. Type {keys_text(keys)}.{luck}"
        loss = game_of(start, _squares_of(win))
        return Computer(words, True, start, mark, _replies(games, loss), tuple(loss.moves), keys)
    replies = _replies(games, Game(start))
    is_open = any(not turn.goes_on and not turn.outcome for turn in games.turns)
    if games.is_whole and not (games.uses_chance or is_open or games.faults):
        words = f"{subject} cannot be beaten: every reply to it was tried."
        return Computer(words, False, start, mark, replies)
    why = "It uses chance" if games.uses_chance else "Not every game could be played out"
    words = f"{subject} was never beaten. {why}, so that is no proof."
    return Computer(words, None, start, mark, replies)


def _replies(games: Games, loss: Game) -> dict[Board, Squares]:
    in_the_loss = [move for move in loss.history if move[0].turn != games.setup.mark]
    seen = [(each.board, each.square) for each in _choices(games, trusts_endings=False)]
    replies: dict[Board, Squares] = {}
    for board, square in dict.fromkeys([*in_the_loss, *seen]):
        if square is not None:
            replies[board] = (*replies.get(board, ()), square)
    return replies


def after_answers(games: Games) -> str:
    answers = games.runner.run(games.setup.keys).lines_typed()
    return f"After {keys_text(answers)}, " if answers else ""


def _squares_of(turn: Turn) -> tuple[int, ...]:
    squares: list[int] = []
    for step in turn.route():
        squares += [step.square] if step.parent else []
        replies = [s for s in range(9) if step.board[s] and s not in squares]
        squares += sorted(replies, key=lambda s: step.board[s] == step.to_move)
    return tuple(squares)


def _is_a_fair_game(turn: Turn, board: Board) -> bool:
    for square in _squares_of(turn):
        if board.is_over:
            return False
        board = board.after(square)
    return tuple(board) == turn.board
