"""A student's function under test, and the ways in which it can be wrong."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from ..checker.context import CheckContext
from ..checker.finding import Finding
from ..drawing.words import brief
from ..guard.errors import StrategyError
from ..guard.watch import ReturnSite, watch
from ..logic.board import Board
from ..strategy.answers import no_answer, read_answer, with_source
from ..strategy.names import own_name

T = TypeVar("T")
Each = Callable[[Sequence[Any]], Iterator[Any]]


class Wrong(Exception):
    """Raised by a test at the simplest board on which the answer is wrong."""

    def __init__(
        self, cause: str, board: Board | None, yours: str, right: str, advice: str
    ) -> None:
        to_move = "" if board is None or board.is_over else f", {board.turn} to move"
        self.headline = "Not right yet." if board is None else f"Not right on this board{to_move}."
        self.cause, self.board, self.answers, self.advice = cause, board, (yours, right), advice
        self.score, self.pointer = 0.0, ""


class Attempt:
    """Calls the function under the same guard as a strategy, and keeps what its last call did.

    An experiment gives its own way to go through a test's cases, and wants no explanations.
    """

    def __init__(self, context: CheckContext, each: Each | None = None) -> None:
        self._each, self.explains = each, each is None
        self.function: Callable[..., Any] = context.code
        self.name = own_name(self.function)
        self.context, self.guard, self.capture = context, context.guard, context.guard.capture
        self.answer: Any = None
        self.return_site: ReturnSite | None = None
        self.printed = ""
        self.search: Finding | None = None  # The first wrong call, if it is a search that failed.
        self.reminders: list[str] = []  # What the lesson asks for, though it costs no points.

    def __call__(self, board: Board | None, *arguments: Any) -> Any:
        """Its answer for these arguments, which stand for this board if there is one."""
        self.answer = self.return_site = None
        # Code that is given no Board gets none of the long time that a search of one needs.
        self.guard.expects_search &= any(isinstance(each, Board) for each in arguments)
        try:
            self.answer, self.return_site = self.guard.run(
                board or Board(), watch, self.function, *arguments
            )
        except StrategyError as error:
            error.board = board
            raise
        finally:
            self.printed = self.capture.printed
        return self.answer

    def squares(self, board: Board, needed: bool = False) -> tuple[int, ...]:
        """The squares that it offers, as a rule or a strategy."""
        answer = self(board, board)
        try:
            squares = self.guard.run(board, read_answer, answer, board, self.name).squares
            if needed and not squares:
                raise no_answer(answer, self.name)
        except StrategyError as error:
            error = with_source(error, self.return_site)
            error.board, error.printed = board, self.printed
            raise error from None
        return squares

    def each(self, items: Sequence[T]) -> Iterator[T]:
        return self._each(items) if self._each else self.context.progress.through(self.name, items)

    def wrong(self, cause: str, board: Board | None, right: str, advice: str) -> Wrong:
        """The last answer was wrong. What was seen of its call is added to the advice."""
        site = self.return_site if self.explains else None
        parts = [advice, site.describe() if site and self.answer is None else ""]
        if self.answer is None and self.printed.strip() in (right, right.strip("'")):
            parts.append("It printed the right answer, but returned None. `return` it as well.")
        wrong = Wrong(cause, board, brief(self.answer), right, "\n".join(filter(None, parts)))
        if site and self.answer is not None and not self.search:
            wrong.pointer = f"That answer came out of this line. {site.describe()}"
        return wrong
