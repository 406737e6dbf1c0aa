"""Go through the positions that a strategy can meet, play one whole game, or add the games up.

Here X always takes the centre and then has no answer, and O may play anywhere:

>>> choices = {"X": {Board(): (4,)}}
>>> [len(boards) for boards in turns(Board(), choices)]
[1, 8]

Here both sides play anywhere. O takes 8 and draws, or takes 6 and loses to X at 8:

>>> games, chances = tally(Board("XOX OOX .X."), legal_squares)
>>> games["X"], games[None], chances["X"]
(1, 1, Fraction(1, 2))
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction

from ..logic.board import Board
from ..logic.solver import legal_squares
from ..logic.tree import MovesFrom, Squares, layers
from .player import Player

# By mark, the squares that a side chooses on each board. A side that is left out plays anywhere.
Choices = Mapping[str, Mapping[Board, Iterable[int]]]
Choose = Callable[[Board, Squares], int | None]

Winner = str | None  # None is a draw.


def moves_in(choices: Choices) -> MovesFrom:
    """The moves that can be made from each board."""

    def moves(board: Board) -> Squares | list[int]:
        if board.turn in choices:
            return tuple(choices[board.turn].get(board, ()))
        return legal_squares(board)

    return moves


def turns(start: Board, choices: Choices) -> Iterator[list[Board]]:
    """Move by move, the unfinished boards on which one of these sides is to play.

    Each list follows from the choices as they are by then, so they can be filled in on the way.
    """
    for layer in layers(start, moves_in(choices)):
        boards = [board for board in layer if not board.is_over]
        if boards and boards[0].turn in choices:
            yield boards


def ask_everywhere(
    start: Board, players: Mapping[str, Player], give_up: Callable[[Player], bool]
) -> bool:
    """Ask each player once about every board that it can meet. False if this had to give up."""
    for boards in turns(start, {mark: player.first_answers for mark, player in players.items()}):
        mark, move = boards[0].turn, 10 - len(boards[0].free)
        player = players[mark]
        new = [board for board in boards if board not in player.first_answers]
        work = f"{player.name} as {mark}, move {move} of 9"
        with player.watching():
            for board in player.context.progress.through(work, new):
                if give_up(player):
                    return False
                player.ask(board)
    return True


def play_out(start: Board, choose: Choose) -> tuple[Squares, Board]:
    """One whole game and its last board. It ends early if `choose` has no move."""
    board, game = start, Squares()
    while not board.is_over and (square := choose(board, game)) is not None:
        board, game = board.after(square), (*game, square)
    return game, board


def tally(start: Board, moves: MovesFrom) -> tuple[Counter[Winner], dict[Winner, Fraction]]:
    """The games and the chance of each winner, if the moves from a board are equally likely."""
    games: Counter[Winner] = Counter()
    endings: Counter[tuple[Winner, int]] = Counter()
    # A game that has come through choices of 9, 1 and 7 moves has a chance of one in 63.
    reached = {(start, 1): 1}  # How many games reach each board with each chance.
    while reached:
        later: dict[tuple[Board, int], int] = defaultdict(int)
        for (board, one_in), number in reached.items():
            if board.is_over:
                endings[board.winner, one_in] += number
            squares = moves(board)
            for square in squares:
                later[board.after(square), one_in * len(squares)] += number
        reached = later
    chances: dict[Winner, Fraction] = defaultdict(Fraction)
    for (winner, one_in), number in endings.items():
        games[winner] += number
        chances[winner] += Fraction(number, one_in)
    return games, chances
