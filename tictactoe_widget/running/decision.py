"""One decision of a strategy, as data, with its reasons in either numbering."""

import random
from contextlib import nullcontext
from dataclasses import dataclass, replace

from .. import drawing, rules
from ..drawing import Html, Shown, Step, squares_text
from ..logic.board import Board, as_board
from ..logic.effects import describe, ending
from ..logic.errors import IllegalMove
from . import chance
from .answers import Strategy, require_function
from .guard import Guard, read_time_limit
from .live import Built, stale_note
from .names import docstring, is_built_in, name_of, own_name
from .priorities import Answer, Priorities, ask


@dataclass(frozen=True, repr=False)
class Decision(Shown):
    """The square that a strategy chose, and why."""

    square: int
    _board: Board
    _strategy: Strategy
    _answer: Answer
    _printed: str = ""
    _note: str = ""

    @property
    def squares(self) -> list[int]:
        """Every square that the strategy would accept."""
        return list(self._answer.squares)

    @property
    def rule(self) -> str | None:
        """The name of the rule that decided, or None for a plain function."""
        return None if self._rule is None else own_name(self._rule)

    @property
    def reason(self) -> str:
        """The strategy's own words, else the rule's docstring and what the move does."""
        return self._answer.words or f"{self._why} {self._fact(0)}".strip()

    @property
    def _rules(self) -> tuple[tuple[str, Strategy], ...]:
        return self._strategy._rules if isinstance(self._strategy, Priorities) else ()

    @property
    def _rule(self) -> Strategy | None:
        return None if self._answer.rung is None else self._rules[self._answer.rung][1]

    @property
    def _label(self) -> str:
        """The deciding rule's name as the ladder shows it, or ""."""
        return "" if self._answer.rung is None else self._ladder()[self._answer.rung][0]

    def _ladder(self) -> list[tuple[str, Step, str]]:
        used = self._answer.rung or 0
        return [
            (
                name.replace("_", " "),
                "passed" if rung < used else "used" if rung == used else "unreached",
                docstring(rule) if rung == used and not isinstance(rule, Built) else "",
            )
            for rung, (name, rule) in enumerate(self._rules)
        ]

    def _fact(self, numbering: int) -> str:
        fact = describe(self._board, self.square, numbering)
        if self._rule is rules.block_fork:
            them = self._board.opponent
            forks = squares_text(self._board.fork_squares(them), numbering)
            return f"{them} could fork at {forks}. {fact}"
        return fact

    @property
    def _why(self) -> str:
        """The strategy's own words, else those of the deciding rule, else ""."""
        rung = self._answer.rung
        return self._answer.words or ("" if rung is None else self._ladder()[rung][2])

    def _sentences(self, numbering: int) -> list[str]:
        """What is said under the ladder."""
        others = [square for square in self.squares if square != self.square]
        tie = f"It could as well have played {squares_text(others, numbering)}." if others else ""
        return [s for s in (self._answer.words, f"{self._fact(numbering)} {tie}".strip()) if s]

    def _html(self, numbering: int) -> Html:
        return drawing.join(
            drawing.ladder_html(self._ladder()),
            *map(drawing.paragraph, self._sentences(numbering)),
            printed_html(self._printed),
        )

    def __str__(self) -> str:
        ladder = drawing.ladder_text(self._ladder()) if self._rules else ""
        printed = f"It printed:\n{self._printed.rstrip()}" if self._printed else ""
        lines = [f"{self._board.turn} plays {self.square}.", ladder, *self._sentences(0)]
        return "\n".join(filter(None, [*lines, printed, self._note]))

    def _repr_html_(self) -> str:
        return drawing.beside(
            drawing.board_html(list(self._board.after(self.square)), last=self.square),
            drawing.paragraph(drawing.tag("b", f"{self._board.turn} plays {self.square}")),
            self._html(0),
            drawing.banner("plain", self._note) if self._note else "",
        )


def printed_html(printed: str) -> Html:
    if not printed:
        return Html()
    return drawing.join(drawing.faint("It printed:"), drawing.code(printed.rstrip()))


class Chooser:
    """Makes a game's decisions, and all its other choices by chance, from one seed."""

    def __init__(self, seed: object = None, time_limit: float | None = None) -> None:
        self.random: random.Random = chance.generator(seed)
        self.time_limit = read_time_limit(time_limit)
        self._repeatable = seed is not None

    def starter(self, first: str) -> str:
        """Who starts, you or the computer, drawing lots if `first` is "random"."""
        return self.random.choice(["you", "computer"]) if first == "random" else first

    def decide(self, strategy: Strategy, board: Board, name: str) -> Decision:
        """Ask the strategy under guard, and pick one of the squares that it offers."""
        seed, printed = self.random.getrandbits(32), ""
        if is_built_in(strategy):  # Ours need no guard, and a click is quicker without one.
            answer = ask(strategy, board, name)
        else:
            seeded = chance.seeded(seed) if self._repeatable else nullcontext()
            with seeded, Guard(self.time_limit) as guard:
                answer = guard.run(board, ask, strategy, board, name)
            printed = guard.capture.printed
        return Decision(self.random.choice(answer.squares), board, strategy, answer, printed)


def unfinished(position: object) -> Board:
    """The position as a Board that still has a move in it."""
    board = as_board(position)
    if board.is_over:
        raise IllegalMove(f"That game is over. {ending(board)} Give an earlier position.")
    return board


def explain(
    strategy: Strategy, board: object, *, seed: int | None = None, time_limit: float | None = None
) -> Decision:
    """The move that a strategy makes on this board, and why.

    >>> explain(strategies.classic, Board("XX. .O. ...")).rule
    'block'
    """
    require_function(strategy, "The strategy")
    name = name_of(strategy)
    decision = Chooser(seed, time_limit).decide(strategy, unfinished(board), name)
    return replace(decision, _note=stale_note(strategy, name))
