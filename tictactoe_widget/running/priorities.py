"""A strategy made of rules in order, and the one function that asks any strategy."""

import sys
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..logic.board import Board, as_board
from .answers import Strategy, no_answer, read_answer, require_function
from .errors import StrategyError
from .live import Built
from .names import own_name, variable_of

MOST_RULES = 100


class Answer(NamedTuple):
    """What a strategy said about one board."""

    squares: tuple[int, ...]
    words: str = ""  # Its own reason, if it gave one.
    rung: int | None = None  # Which of its rules spoke, if it has rules.


_ONE_SQUARE = [Answer((square,)) for square in range(9)]


@dataclass(frozen=True, eq=False, repr=False)
class Priorities(Built):
    """A strategy that follows the first of its rules that offers a square."""

    @cached_property
    def _rules(self) -> tuple[tuple[str, Strategy], ...]:
        """Each rule with its name. Priorities inside priorities are laid out in place."""
        rules: list[tuple[str, Strategy]] = []
        for part, variable in zip(self._parts, self._variables, strict=True):
            if isinstance(part, Priorities):
                rules += part._rules
            else:
                rules.append((variable.name if variable else own_name(part), part))
        return tuple(rules)

    def __call__(self, board: Board) -> list[int]:
        return list(ask(self, as_board(board)).squares)

    def __repr__(self) -> str:
        return f"priorities({', '.join(name for name, _ in self._rules)})"

    @property
    def __name__(self) -> str:
        return repr(self)


def priorities(*rules: Strategy) -> Priorities:
    """The strategy that follows the first of these rules that offers a square.

    >>> priorities(rules.win, rules.block, rules.any_square)
    priorities(win, block, any_square)
    """
    if len(rules) == 1 and isinstance(rules[0], list | tuple):
        raise TypeError("Give the rules one by one. For a list, write `priorities(*my_rules)`.")
    for number, rule in enumerate(rules[:MOST_RULES], 1):
        require_function(rule, f"Rule {number}")
    if sum(len(r._rules) if isinstance(r, Priorities) else 1 for r in rules) > MOST_RULES:
        raise ValueError(f"That is too many rules. A strategy can have up to {MOST_RULES}.")
    strategy = Priorities(rules, tuple(map(variable_of, rules)))
    # Like a function, it belongs to the module that made it. That is how we know our own.
    object.__setattr__(strategy, "__module__", sys._getframe(1).f_globals.get("__name__"))
    return strategy


def ask(strategy: Strategy, board: Board, who: str = "The strategy") -> Answer:
    """The strategy's answer, checked. Call this through a `Guard`."""
    if not isinstance(strategy, Priorities):
        value = strategy(board)
        if type(value) is int and value in board._free:  # The usual case, kept quick.
            return _ONE_SQUARE[value]
        squares, words = read_answer(value, board, who)
        if not squares:
            raise no_answer(value, board, who, strategy)
        return Answer(squares, words)
    for rung, (name, rule) in enumerate(strategy._rules):
        squares, words = read_answer(rule(board), board, f"The rule {name}")
        if squares:
            return Answer(squares, words, rung)
    raise StrategyError(
        "No rule offered a square. Put `rules.any_square` last, so that there is always a move.",
        board,
    )
