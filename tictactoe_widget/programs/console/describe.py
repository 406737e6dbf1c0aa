"""Say how a program was read, and how its computer played."""

from collections.abc import Sequence

from ...drawing.words import count, table_text
from ...logic.board import Board
from ..report import Computer, keys_text
from .games import Games
from .reading import size_of
from .turns import Turn


def reading_text(all_games: Sequence[Games]) -> str:
    first = all_games[0]
    reading, runner = first.referee.reading, first.referee.runner
    keys = [" then ".join(move) for move in reading.moves]
    lines = ["What to type for each square:", *_code(table_text([keys[:3], keys[3:6], keys[6:]]))]
    sound = [turn for turn in first.turns if turn.parent and not turn.fault and not turn.is_hidden]
    if sample := min(sound, key=lambda turn: abs(size_of(turn.board) - 4), default=None):
        printed = runner.run(sample.keys).screen().split("\n")
        height = len(reading.layout.template)
        drawn = [printed[at : at + height] for at, _ in reading.layout.grids(printed)]
        drawn = [each for each in drawn if reading.last_board("\n".join(each)) == sample.board]
        marks = [reading.own[mark] if mark else "." for mark in sample.board]
        lines += ["One of its boards:", *_code("\n".join(drawn[-1]))]
        lines += ["We read that as:", *_code(table_text([marks[:3], marks[3:6], marks[6:]]))]
    for games in all_games:
        setup, own = games.referee.setup, games.referee.reading.own
        who = f"two people play, and {own[setup.mark]} begins"
        if setup.has_computer:
            begins = "the computer begins" if size_of(setup.start) else "you begin"
            who = f"you play {own[setup.mark]} against its computer, and {begins}"
        if not any(turn.goes_on for turn in games.turns if turn.parent):
            who = "no game gets past its first move"
        reached = count(len(games.positions), "position")
        how = "" if games.is_whole else " It works so hard that these are only a sample."
        lines.append(f"{_after(games)}{who}: {reached} reached.{how}")
    return "\n".join(line[0].upper() + line[1:] for line in lines)


def shortest_win(games: Games) -> Turn | None:
    """Against its computer."""
    setup = games.referee.setup
    start = Board(turn=setup.first_mark)
    wins = [t for t in games.turns if t.outcome == setup.mark and _is_a_fair_game(t, start)]
    return min(wins, key=lambda turn: (size_of(turn.board), _squares_of(turn)), default=None)


def computer_of(games: Games) -> Computer:
    setup = games.referee.setup
    start = Board(turn=setup.first_mark)
    seat = "first" if size_of(setup.start) else "second"
    subject = f"{_after(games)}its computer, moving {seat},"
    subject = subject[0].upper() + subject[1:]
    if win := shortest_win(games):
        keys = games.referee.runner.run(win.keys).lines_typed()
        luck = " It uses chance, so it may reply differently." if games.uses_chance else ""
        luck += " Chance picks who starts." * setup.is_tossed
        words = f"{subject} can be beaten. Type {keys_text(keys)}.{luck}"
        return Computer(words, True, start, _squares_of(win), keys)
    is_open = any(not turn.goes_on and not turn.outcome for turn in games.turns)
    if (
        games.is_whole
        and not games.uses_chance
        and not is_open
        and not any(t.fault for t in games.turns)
    ):
        return Computer(f"{subject} cannot be beaten: every reply to it was tried.", False, start)
    why = "It uses chance" if games.uses_chance else "Not every game could be played out"
    return Computer(f"{subject} was never beaten. {why}, so that is no proof.", None, start)


def _after(games: Games) -> str:
    answers = games.referee.runner.run(games.referee.setup.keys).lines_typed()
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


def _code(text: str) -> list[str]:
    return [f"    {line.rstrip()}" for line in text.split("\n")]
