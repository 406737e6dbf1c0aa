"""Reach every position that a program allows, and make every move that can end a game.

Each turn is one run from the top. A game is followed to its end before another branch is taken up,
so that a budget which runs out leaves a sample of whole games.
"""

from collections.abc import Callable, Iterable, Iterator

from ...guard import chance
from ...logic.lines import OTHER, Marks, with_mark
from .reading import size_of
from .referee import Referee
from .turns import ItemFault, Turn, can_be_won, free_on, outcome_of

PATIENCE = 10  # So many seeds in a row that bring no new reply end the search for more.
OPENINGS = 40  # Seeds, for a computer that begins.


class Games:
    """The turns that have been played from one setup."""

    def __init__(self, referee: Referee) -> None:
        self.referee, self.runner = referee, referee.runner
        self.setup, self.reading = referee.setup, referee.reading
        self.first_step = self.runner.steps_taken
        self.turns: list[Turn] = []
        self.positions: set[Marks] = set()
        self.is_whole = True  # No budget cut it short.
        self.uses_chance = False  # Its computer may, at the start or later.
        self.replies_vary = False  # It draws on chance as it replies.

    @property
    def faults(self) -> list[ItemFault]:
        return [turn.fault for turn in self.turns if turn.fault]

    @property
    def endings(self) -> list[Turn]:
        return [turn for turn in self.turns if not turn.goes_on and not turn.fault]

    @property
    def get_going(self) -> bool:
        """In some game, the turn comes back to whoever began."""
        return any(size_of(turn.board) >= 3 for turn in self.turns)

    @property
    def cut_short(self) -> list[Turn]:
        """Where a fault stops a game that is still open, and hides all that could have followed."""
        stopped = [turn for turn in self.turns if not turn.goes_on and not turn.outcome]
        return [turn for turn in stopped if turn.fault or can_be_won(turn.board)]

    @property
    def follows_every_order(self) -> bool:
        """A computer may go by the order of the moves, so a proof must try each. They are few."""
        return self.setup.has_computer and not self.replies_vary


def play_games(
    referee: Referee, may_go_on: Callable[[Games], bool], first: Iterable[Turn] = ()
) -> Games:
    """The moves that led to each of the `first` turns are made before any others."""
    games, picker = Games(referee), chance.generator(0)
    tried: set[object] = set()
    waiting: list[tuple[Turn, int]] = []  # A turn, and a square to play after it.

    def reach(turn: Turn) -> bool:
        """Keep this turn. True if there are moves to make after it."""
        leads_on = turn.goes_on and (turn.board not in games.positions or games.follows_every_order)
        games.turns.append(turn)
        games.positions.add(turn.board)
        if leads_on:
            squares = free_on(turn.board)
            picker.shuffle(squares)
            waiting.extend((turn, square) for square in squares)
        return leads_on

    for opening in _openings(games):
        reach(opening)
    for old in first:
        for turn in _played_again(referee, old):
            reach(turn)
    is_in_a_game = False
    while waiting:
        if not is_in_a_game:  # The next game goes on from any move that is waiting.
            if not may_go_on(games):
                games.is_whole = False
                break
            at = picker.randrange(len(waiting))
            waiting[at], waiting[-1] = waiting[-1], waiting[at]
        parent, square = waiting.pop()
        board = with_mark(parent.to_move, square, parent.board)
        # A program may look for a line only through the last move, or go wrong on one square.
        reasons = {(board, outcome_of(board) and square), (square, parent.to_move, size_of(board))}
        if games.follows_every_order or not reasons <= tried:
            turns = _replies(games, parent, square, board)
            tried |= reasons if not turns[0].fault else set()
            is_in_a_game = True in [reach(turn) for turn in turns]
    if referee.setup.has_computer:
        games.uses_chance |= games.replies_vary or referee.runner.chance.has_own_generator
    return games


def _played_again(referee: Referee, old: Turn) -> Iterator[Turn]:
    start, *steps = old.route()
    turn = referee.opening(start.keys, start.board)
    for step in steps:
        if turn.goes_on and not turn.board[step.square]:
            seed = int(step.keys[-1 - len(referee.reading.moves[step.square])])
            yield (turn := referee.play(turn, step.square, seed))


def _openings(games: Games) -> list[Turn]:
    """A computer that begins may choose its square by chance."""
    referee, setup, runner = games.referee, games.setup, games.runner
    found = {setup.start: referee.opening(setup.keys, setup.start)}
    if setup.has_computer and not setup.is_only_a_toss:
        games.uses_chance = runner.chance.has_drawn()
    may_vary = games.uses_chance and size_of(setup.start) and setup.is_first_game
    for seed in range(OPENINGS if may_vary else 0):
        run = runner.run((seed, *setup.keys[1:]))
        board = referee.reading.board_after(run)
        is_alike = run.prompt == found[setup.start].prompt
        if is_alike and board and size_of(board) == 1 and setup.mark not in board:
            found.setdefault(board, referee.opening(run.keys, board))
    return list(found.values())


def _replies(games: Games, parent: Turn, square: int, board: Marks) -> list[Turn]:
    """One turn for each reply that chance is seen to give."""
    referee, seed = games.referee, len(games.turns) * 100
    first = referee.play(parent, square, seed)
    found = {first.board: first}
    if referee.setup.has_computer and not outcome_of(board) and referee.runner.chance.has_drawn():
        computer, fruitless = OTHER[parent.to_move], 0
        unseen = {with_mark(computer, each, board) for each in free_on(board)} - games.positions
        while fruitless < PATIENCE and unseen - found.keys():
            turn = referee.play(parent, square, seed := seed + 1)
            fruitless = fruitless + 1 if turn.board in found else 0
            if turn.board not in found or (turn.fault and not found[turn.board].fault):
                found[turn.board] = turn
        games.replies_vary = True
    return list(found.values())
