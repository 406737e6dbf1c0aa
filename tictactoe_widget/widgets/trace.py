"""The calls that a student's own search makes, as a tree to step through."""

from ipywidgets import Text

from ..drawing import html
from ..drawing.html import Html
from ..drawing.trees import Card, tree_html, tree_text
from ..guard.guard import Guard
from ..guard.reach import is_unwritten
from ..guard.snapshot import Checkpoint, not_put_back
from ..logic.board import Board
from ..strategy.answers import Strategy, require_function
from ..strategy.decision import Decision
from ..strategy.live import stale_note
from ..strategy.names import name_of
from ..tracing import trace_text
from ..tracing.calls import Call
from ..tracing.card_builder import CardBuilder, principal_variation
from ..tracing.cursor import Cursor
from ..tracing.trace import Trace, trace_of
from .view import Numbering, View

LEVELS_ABOVE = 2  # Of a large tree, so that the current call is never far down the page.
SECONDS = {9: 60, 8: 15}  # By free squares. Watching makes a search several times slower.


def trace(
    function: Strategy, board: object, *, numbering: int = 0, time_limit: float | None = None
) -> "TraceView":
    """Draw the calls that a strategy or a value function makes on this board.

    If it needs more arguments, write a lambda: `trace(lambda b: search(b, -1, 1), board)`.
    """
    require_function(function, "The first argument of trace")
    name = name_of(function)
    board = Board(board)
    with _guard(function, board, time_limit) as guard:
        run = trace_of(function, board, guard)
    remark = stale_note(function, name)
    if is_unwritten(function):
        remark = f"{name} has no code yet. Write it, run its cell, and then run this one again."
    return TraceView(run, name, numbering, remark)


def trace_again(
    checkpoint: Checkpoint,
    decision: Decision,
    name: str,
    numbering: Numbering,
    time_limit: float | None,
) -> "TraceView":
    """The trace of a move that has been made. The game and the strategy stay as they are."""
    function, board = checkpoint.function, decision.board
    with checkpoint.revisited() as present, _guard(function, board, time_limit) as guard:
        run = trace_of(function, board, guard, "fresh caches")
    remark = ""
    if not run.error and run.squares != decision.answer.squares:
        remark = "The move was worked out again for this trace, and this time the answer differs. "
    if run.has_caches:
        remark += "For this trace, each `functools.cache` began empty. "
    remark += "".join(not_put_back(present.cannot_put_back() + sorted(guard.capture.files_written)))
    return TraceView(run, name, numbering, remark.strip(), decision.square)


def _guard(function: Strategy, board: Board, time_limit: float | None) -> Guard:
    return Guard(function, SECONDS.get(len(board.free)) if time_limit is None else time_limit)


class TraceView(View):
    """A tree of calls. `.root` is the first call, and `.count` is how many there were."""

    purpose = "step through the calls"

    def __init__(
        self, run: Trace, name: str, numbering: Numbering, remark: str, played: int | None = None
    ) -> None:
        super().__init__(numbering)
        self._run, self._name, make = run, name, self.controls
        self._variation, self._chose = principal_variation(run, played)
        # With no one line behind the result, the first call on the move that was played leads.
        squares = self._chose if played is None else (played,)
        self._leading = self._variation or [c for c in run.root.calls if c.square in squares][:1]
        self.add_class("ttt-trace")
        self._cursor = cursor = Cursor(run.root)
        steps = make.box(
            "ttt-buttons ttt-steps",
            make.button("Start", cursor.to_start),
            make.button("Back", lambda: self._move(cursor.back())),
            make.button("Next", lambda: self._move(cursor.next()), "ttt-urgent"),
            make.button("Finish call", lambda: self._move(cursor.finish_call())),
            make.button("End", cursor.to_end),
        )
        arrows = make.box(
            "ttt-buttons ttt-arrows",
            make.button("Caller", lambda: self._move(cursor.up()), "ttt-ArrowUp"),
            make.button("Open", lambda: self._move(cursor.down(self._leading)), "ttt-ArrowDown"),
            make.button("Earlier", lambda: self._move(cursor.beside(-1)), "ttt-ArrowLeft"),
            make.button("Later", lambda: self._move(cursor.beside(+1)), "ttt-ArrowRight"),
        )
        self._truth = make.switch("Show the true results")
        # keys.js writes here which card was clicked. One widget for each would be far too many.
        self._clicked = make.make(Text, "ttt-hidden ttt-clicked")
        self._clicked.observe(lambda _: self.act(self._open), "value")
        self._tree, self._detail = make.html("ttt-calls"), make.html("ttt-report")
        notes = make.html("ttt-report", Html(self.numbered(trace_text.notes(run, name, remark))))
        top = make.box("ttt-row", steps, arrows, self._truth, self._clicked)
        keys = make.html(
            "ttt-keys", "Click a board to open its calls. Then the arrow keys work too."
        )
        self.children = self.head, top, self.status, self._tree, keys, self._detail, notes
        self.act()

    @property
    def root(self) -> Call:
        return self._run.root

    @property
    def count(self) -> int:
        """The number of calls, the first included. Helpers on the same board are not counted."""
        return self._run.count

    def _move(self, why_not: str) -> None:
        self.note = why_not

    def _open(self) -> None:
        route, self._clicked.value = self._clicked.value, ""
        self._cursor.open([int(each) for each in route.split()[1:] if each.isdecimal()])

    def _card(self) -> Card:
        cursor = self._cursor
        flag = {"begun": "called", "returned": "returns", "": ""}[cursor.stage]
        how = self._variation, self._chose, self._truth.value, cursor.stage, self._leading
        return CardBuilder(cursor.path, flag, "current", *how).card(LEVELS_ABOVE)

    def draw(self) -> None:
        self.say(*trace_text.status(self._run, self._name, self._cursor, self._variation))
        self._tree.value = self.numbered(tree_html(self._card()))
        detail = trace_text.detail(self._cursor, self.numbering == 1)
        bounds = trace_text.bounds(self._cursor) if self._truth.value else ""
        self._detail.value = self.numbered(html.join(detail, bounds))

    def preview(self) -> Board:
        return self._run.board

    def still(self) -> dict[str, str]:
        path, variation = Cursor(self.root).path, self._variation
        builder = CardBuilder(
            path, "", variation=variation, chose=self._chose, leading=self._leading
        )
        card = builder.card()
        words = " ".join(trace_text.outcome(self._run, self._name, self._variation)).strip()
        notes = trace_text.notes(self._run, self._name, "")
        page = html.join(html.paragraph(html.prose(words)), tree_html(card), notes)
        text = "\n".join([words, tree_text(card), html.text_of(notes)]).strip()
        return {"text/plain": self.numbered(text), "text/html": self.numbered(page)}
