"""What `check_program` found, as data. report_view.py draws it."""

from dataclasses import dataclass, field

from ..checker.report import Finding
from ..drawing.display import Displayable
from ..logic.board import Board
from ..logic.tree import Squares

CONSOLE_GAME, CS50_FILE = "console game", "CS50 AI file"

# What each item asks. Users' code and marks depend on the names.
CONSOLE_ITEMS = {
    "squares": "A move lands on its square.",
    "turns": "Turns alternate.",
    "wins": "Every line wins, and nothing else does.",
    "draws": "A full board is a draw, but a ninth-move win is a win.",
    "result": "The right side is announced.",
    "final board": "The last board is shown.",
    "taken square": "A taken square is refused, without costing the turn.",
    "out of range": "A number out of range is refused, without costing the turn.",
    "not a number": "A word, a decimal or Enter is refused, without costing the turn.",
    "play again": '"Yes" starts a clean second game, and "no" starts none.',
}
CS50_ITEMS = {
    "player": "It says whose turn it is.",
    "actions": "It gives every free square.",
    "result": "It makes the move on a new board, and refuses an illegal one.",
    "winner": "It names the side with a line, or gives None.",
    "terminal": "It says whether the game is over.",
    "utility": "It scores a finished game as 1, -1 or 0.",
    "minimax": "It gives a best move, or None when the game is over.",
}
ITEMS = {CONSOLE_GAME: CONSOLE_ITEMS, CS50_FILE: CS50_ITEMS}


@dataclass(frozen=True)
class Failure:
    """Why one item fails, with the simplest case that shows it."""

    item: str
    message: str  # What it did, and what it should have done. Indented lines are code.
    keys: tuple[str, ...] = ()  # For a console game: each line that was typed,
    transcript: str = ""  # and all that was on the screen.
    board: Board | None = None  # For a CS50 AI file: what the function was given.
    finding: Finding | None = None  # Where the fault is, if a crash or an experiment showed that.

    @property
    def function(self) -> str | None:
        return self.finding.function if self.finding else None

    @property
    def line(self) -> int | None:
        return self.finding.line if self.finding else None


@dataclass(frozen=True)
class Computer:
    """How a program's computer player did, after one set of answers to its first questions."""

    message: str
    can_be_beaten: bool | None  # None if no win was found, but some games were not seen.
    start: Board
    loss: Squares = ()  # Its shortest.
    keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class Facts:
    """What assignments often ask about. None of it is scored."""

    functions: tuple[str, ...]
    classes: tuple[str, ...]
    global_variables: tuple[str, ...]  # Those that change, and that a function uses.
    has_top_comment: bool


@dataclass(frozen=True, repr=False)
class ProgramReport(Displayable):
    """The result of `check_program`. It is true if the file was read and no item fails."""

    name: str
    kind: str  # A key of ITEMS.
    items: dict[str, bool | None] = field(hash=False)
    unreadable: str = ""  # Why it could not be read. Every item is then None.
    failures: tuple[Failure, ...] = ()
    not_judged: dict[str, str] = field(default_factory=dict, hash=False)  # Why an item is None.
    reading: str = ""  # How its board and its numbering were read. Indented lines are code.
    computers: tuple[Computer, ...] = ()
    facts: Facts | None = None
    remarks: tuple[str, ...] = ()

    @property
    def score(self) -> float | None:
        """The share that hold of the items that were judged."""
        judged = [holds for holds in self.items.values() if holds is not None]
        return sum(judged) / len(judged) if judged else None

    @property
    def findings(self) -> list[Finding]:
        return [each.finding for each in self.failures if each.finding]

    def __bool__(self) -> bool:
        return self.score == 1
