"""The game's menus: who plays, and who starts."""

from .. import strategies
from ..drawing.words import brief, series
from ..logic.board import Board
from ..strategy.answers import Strategy, require_function
from ..strategy.live import LiveStrategy
from ..strategy.match import Match
from .controls import Action, Controls, set_class

Opponent = LiveStrategy | None  # None is a second person.

FIRST = "you", "computer", "random"
SECOND_PERSON = "a second person"
_STARTERS = "You", "The computer", "At random"
_TWO_STARTERS = "Player 1", "Player 2", "At random"


def strategy_from(given: Strategy | str, role: str, *others: str) -> LiveStrategy:
    """A function, or a built-in strategy by its name. `others` are more words that would do."""
    if not isinstance(given, str):
        require_function(given, role)
        return LiveStrategy(given)
    if (name := given.strip().lower().removeprefix("strategies.")) in strategies.__all__:
        return LiveStrategy(getattr(strategies, name))
    names = series(f'"{each}"' for each in (*strategies.__all__, *others))
    raise TypeError(
        f"{role} can be {names}, but not {brief(given)}. "
        "For a function of your own, give its name with no quotes."
    )


class Settings:
    """Show `.menus`. A change in any of them calls `changed`."""

    def __init__(self, make: Controls, opponent: Opponent, first: str, changed: Action) -> None:
        self._opponent = make.menu(
            "Opponent", _opponents(opponent), changed, value=opponent or False
        )
        self._first = make.menu("Who starts", _STARTERS, changed, index=FIRST.index(first))
        self._mark = make.menu("Player 1 is", ["X", "O"], changed)
        self.menus = self._opponent, self._first, self._mark

    @property
    def opponent(self) -> Opponent:
        opponent: Opponent = self._opponent.value or None
        return opponent

    @property
    def first(self) -> str:
        return str(FIRST[self._first.index])

    def empty_board(self, first: str) -> Board:
        """For two people: a board on which player 1 ("you") or player 2 starts, with their mark."""
        player_1 = Board(turn=self._mark.value)
        return player_1 if first == "you" else Board(turn=player_1.opponent)

    def show(self, match: Match) -> None:
        """Make the menus true of this match."""
        two_people = match.opponent is None
        self._opponent.value = match.opponent or False
        if self._first.options != (starters := _TWO_STARTERS if two_people else _STARTERS):
            index = self._first.index
            self._first.options = starters
            self._first.index = index
        if two_people:
            self._mark.value = match.you
        set_class(self._mark, "ttt-hidden", not two_people or len(match.game.start.free) < 9)


def _opponents(given: Opponent) -> list[tuple[str, LiveStrategy | bool]]:
    """The opponent menu. False stands for a second person, since None means no choice."""
    ours = [LiveStrategy(getattr(strategies, name)) for name in strategies.__all__]
    ours = [given if given and given.held is each.held else each for each in ours]
    yours = [(f"{given.name} (yours)", given)] if given and given not in ours else []
    return [*yours, *((each.name, each) for each in ours), (SECOND_PERSON, False)]
