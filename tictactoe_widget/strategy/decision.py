"""One decision of a strategy, as data. decision_view.py draws it."""

from dataclasses import dataclass

from .. import rules
from ..drawing.display import Displayable
from ..drawing.words import labels, numbered
from ..guard import chance
from ..logic.board import Board
from ..logic.effects import describe
from .answers import Answer, Strategy
from .live import CompositeStrategy
from .names import docstring, is_built_in, own_name
from .priorities import Priorities


@dataclass(frozen=True, repr=False)
class Decision(Displayable):
    """The square that a strategy chose, and why."""

    board: Board
    picked: int
    answer: Answer
    fact: str  # What the move does.
    rule_names: tuple[str, ...] = ()  # The names of the strategy's rules, in order.
    rule: str | None = None  # The name of the rule that decided.
    rule_words: str = ""  # That rule's docstring.
    printed: str = ""
    note: str = ""
    is_solved: bool = False  # Its scores are the solver's.

    @property
    def square(self) -> int:
        """The square that was played."""
        if len(self.answer.squares) > 1:
            chance.note_draw()  # A strategy that relies on this pick relies on chance.
        return self.picked

    @property
    def squares(self) -> list[int]:
        """Every square that the strategy would accept."""
        return list(self.answer.squares)

    @property
    def scores(self) -> dict[int, float] | None:
        """The score of each square, if that is how the strategy answered."""
        return dict(self.answer.scores) or None

    @property
    def reason(self) -> str:
        """The strategy's own words, else the rule's docstring and what the move does."""
        return self.answer.words or numbered(f"{self.rule_words} {self.fact}".strip())


def decision_of(
    strategy: Strategy, board: Board, answer: Answer, square: int, printed: str = ""
) -> Decision:
    """The decision to play this square, out of those in the strategy's answer."""
    fact = describe(board, square)
    if not isinstance(strategy, Priorities) or answer.rule_index is None:
        return Decision(board, square, answer, fact, printed=printed)
    rule_names = tuple(name.replace("_", " ") for name, _ in strategy.rules)
    _, rule = strategy.rules[answer.rule_index]
    name, words = own_name(rule), "" if isinstance(rule, CompositeStrategy) else docstring(rule)
    if not answer.words and _is_against_forks(name) and square in rules.block_fork(board):
        them = board.opponent
        fact = f"{them} could fork at {labels(board.fork_squares(them))}. {fact}"
    is_solved = bool(answer.scores) and is_built_in(rule)
    return Decision(
        board, square, answer, fact, rule_names, name, words, printed, is_solved=is_solved
    )


def _is_against_forks(name: str) -> bool:
    """Whether a rule, ours or a student's, is named like `block_fork`."""
    return "fork" in name.lower() and any(w in name.lower() for w in ("block", "stop", "prevent"))
