"""Try to prove that a strategy never loses. What it is seen to do settles the method.

- One that always answers alike is asked about each position, and the result is exact.
- One that uses chance is asked about each position many times.
- One with state is asked only in whole games, in order: see state/.

>>> from tictactoe_widget.checker.context import checking
>>> with checking(strategies.classic, "classic", None) as context:
...     proof = prove(strategies.classic, "classic", context)
>>> proof.verdict.name, [seat.losses for seat in proof.totals]
('BEATEN', [0, 64])
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from ..drawing.words import code_names, count
from ..guard.errors import StrategyError
from ..logic.board import Board
from ..logic.game import Move
from ..logic.mistakes import Mistake, is_mistake
from ..logic.solver import score
from ..logic.tree import simplest_first
from ..strategy.answers import Strategy
from .context import CheckContext
from .player import CheckStopped, Player
from .report import Seat, Verdict
from .seat_check import SeatCheck
from .state.orders import Shuffled
from .state.whole_games import in_whole_games
from .walks import ask_everywhere

RANDOM_GAMES = 1000  # For each seat.
SAMPLES_SHARE = 1 / 4  # Of the check's budget. Each of the two seats takes two samples.

_CHANCE = (
    "This strategy uses chance, so its moves were sampled and some may have been missed. For a "
    "proof, return a list of all the equally good squares instead of picking one (through "
    "`adapt`, a set)."
)
_TWO_ANSWERS = (
    "This strategy gave different answers about one board, so its games were sampled and some may "
    "have been missed.{seen} For a proof, its answer must depend on the board alone. It may be "
    "a list of all the equally good squares."
)


@dataclass
class Proof:
    """All that an attempt at a proof saw, whether or not it succeeded."""

    strategy: Strategy
    name: str
    context: CheckContext
    start: Board
    seat_checks: list[SeatCheck]  # X's comes first.
    unsettled: list[str]  # Variables that it reads, and that may go on taking new values for ever.
    shuffled: Shuffled | None  # If its games were played again in other orders.

    @property
    def verdict(self) -> Verdict:
        """Reports, comparisons, exercises and the standings take their "proved" from here."""
        if self.errors:
            return Verdict.ERROR
        if any(seat.losses for seat in self.totals):
            return Verdict.BEATEN
        return Verdict.PROVED if self.is_exact else Verdict.NO_LOSS_FOUND

    @property
    def players(self) -> list[Player]:
        return [seat.player for seat in self.seat_checks]

    @property
    def is_exact(self) -> bool:
        """Whether each board always has one answer, in later games as well as in those seen."""
        return not self.unsettled and not any(player.varies for player in self.players)

    @property
    def uses_chance(self) -> bool:
        return any(player.uses_chance for player in self.players)

    @property
    def goes_by_the_clock(self) -> bool:
        """Whether its answers changed when the check moved on a clock that it reads."""
        has_changed = any(player.changed_answers for player in self.players)
        return has_changed and self.context.clock.has_moved and not self.uses_chance

    @property
    def changed_variables(self) -> list[str]:
        return sorted({name for player in self.players for name in player.changed_variables})

    @property
    def errors(self) -> dict[Board, StrategyError]:
        return {board: error for player in self.players for board, error in player.errors.items()}

    @property
    def ran_out_of_time(self) -> bool:
        """Whether a clock stopped an answer or ended a sample."""
        was_stopped = any(error.ran_out_of == "time" for error in self.errors.values())
        return was_stopped or bool(self.context.budget.cut_short)

    @cached_property
    def totals(self) -> tuple[Seat, ...]:
        # In whole games the seats share one state, so a doubt about either is about both.
        return tuple(
            seat.totals(self.is_exact if seat.uses_whole_games else not seat.player.varies)
            for seat in self.seat_checks
        )

    @cached_property
    def imperfect_moves(self) -> list[Move]:
        """Every move seen that the solver would improve on, simplest position first."""
        moves = [
            (board, square)
            for player in self.players
            for board, squares in player.offers.items()
            for square in squares
            if -score(board.after(square)) != score(board)
        ]
        return sorted(moves, key=lambda move: (simplest_first(move[0]), move[1]))

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """Those of them that turn a safe position into a lost one."""
        return [Mistake(*move) for move in self.imperfect_moves if is_mistake(*move)]

    @property
    def blunders(self) -> list[Mistake]:
        """Those mistakes that miss a win or a block."""
        return [each for each in self.mistakes if each.is_blunder]


def prove(
    strategy: Strategy, name: str, context: CheckContext, marks: str = "XO", start: object = None
) -> Proof:
    """Check the strategy in the seat of each of these marks, and then restore its state."""
    board, unsettled, shuffled = Board(start), list[str](), None

    def new_seats() -> list[SeatCheck]:
        return [SeatCheck(m, board, Player(strategy, name, context)) for m in "XO" if m in marks]

    seats = new_seats()
    with suppress(CheckStopped):
        # O is checked first: it never meets the empty board, where a hang costs longest.
        for seat in seats[::-1]:
            if not _by_position(seat):
                # It has state, so answers that were asked for out of order do not count.
                seats = new_seats()
                o_first, unsettled, shuffled = in_whole_games(seats[::-1], earlier=seat.player)
                seats = o_first[::-1]
                break
    context.snapshot.restore()
    context.clock.stop()
    return Proof(strategy, name, context, board, seats, unsettled, shuffled)


def _by_position(seat: SeatCheck) -> bool:
    """Check one seat a position at a time. False if state turns up, which needs whole games."""
    player = seat.player
    was_asked_all = ask_everywhere(seat.start, {seat.mark: player}, give_up=_shows_chance_or_state)
    # State inside a library shows only as a different answer the second time. The edited copies
    # that diagnosis/experiments checks use no such library, so they are spared that.
    if was_asked_all and not player.context.guard.in_experiment:
        player.ask_again()
    if player.uses_chance and not player.may_have_state:
        seat.play_random_games(RANDOM_GAMES, SAMPLES_SHARE)
        seat.sample_positions(SAMPLES_SHARE)
    player.look_for_changes()
    seat.finished = not player.may_have_state
    return seat.finished


def _shows_chance_or_state(player: Player) -> bool:
    return player.uses_chance or player.may_have_state


def method_text(proof: Proof) -> str:
    """Why it was sampled and how it could earn a proof, or else what its proof covers."""
    names, clock = code_names(proof.changed_variables), proof.context.clock
    if proof.uses_chance:
        return _CHANCE
    if any(player.varies for player in proof.players):
        seen = f" It changes {names} as it plays." if names else ""
        seen += " It reads the clock, which the check moved on." if clock.has_moved else ""
        return _TWO_ANSWERS.format(seen=seen)
    if proof.unsettled:
        return unsettled_text(proof)
    return _what_was_covered(proof) if proof.verdict == Verdict.PROVED else ""


def _what_was_covered(proof: Proof) -> str:
    words = []
    if names := code_names(proof.changed_variables):
        words.append(
            f"It changes {names} as it plays. In the games that were checked, each such variable "
            "is either never read, or soon stops taking new values."
        )
    if shuffled := proof.shuffled:
        words.append(
            f"Its answers stayed the same in {count(shuffled.games, 'more game')}, played from its "
            f"starting state in {count(shuffled.orders, 'shuffled order')}. No check can try "
            "every order."
        )
    if proof.context.clock.has_moved:
        words.append("It reads the clock, and gave the same answers when the check moved that on.")
    return " ".join(words)


def unsettled_text(proof: Proof) -> str:
    unseen = [name for name in proof.unsettled if name in proof.context.unseen_state()]
    if unseen:
        return (
            f"It uses {code_names(unseen)}, where the check cannot see what changes. A later game "
            "could go differently, so its games were only sampled. For a proof, keep that in a "
            "number, a list or a dictionary, or do without it while choosing a move."
        )
    it = "it" if len(proof.unsettled) == 1 else "them"
    return (
        f"It changes {code_names(proof.unsettled)} as it plays, and reads {it} too. There are more "
        "values than the check can follow, so a later game could go differently, and its games "
        f"were only sampled. For a proof, do not read or do not change {it} while choosing a move. "
        "A count that is only added to or printed is fine. So is a list that is only appended to, "
        "and a table that only gains entries and is used one key at a time."
    )
