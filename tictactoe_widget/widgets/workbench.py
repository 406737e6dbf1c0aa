"""Reorder rules and switch them on and off, with no code to write."""

import re
from dataclasses import dataclass
from functools import partial

from ..check_strategy import check_in_widget
from ..checker.report import body_part, headline_of
from ..drawing import html
from ..logic.board import Board
from ..strategies import classic, expert
from ..strategy.answers import Strategy
from ..strategy.explain import DecisionMaker
from ..strategy.live import LiveStrategy, out_of_date
from ..strategy.names import Variable, name_of
from ..strategy.priorities import Priorities, priorities
from ..strategy.source import check_code, source_of, with_imports
from .after_cell import after_each_cell
from .controls import set_class
from .log import scroll_box
from .play import GameView
from .view import View


def workbench(*rules: Strategy, time_limit: float | None = None) -> "Workbench":
    """A list of rules to reorder and switch, checked after each change, with a board.

    With no arguments it has all the built-in rules, and those of `classic` are on.
    """
    whole = priorities(*rules) if rules else expert
    rows = [
        Row(rule, variable, on=bool(rules) or rule in classic.parts)
        for rule, variable in zip(whole.parts, whole.variables, strict=True)
    ]
    return Workbench(rows, DecisionMaker(time_limit=time_limit))


@dataclass
class Row:
    rule: Strategy
    variable: Variable | None
    on: bool

    @property
    def name(self) -> str:
        return self.variable.name if self.variable else name_of(self.rule)

    @property
    def words(self) -> str:
        # ipywidgets 7 reads a checkbox's label as HTML.
        return re.sub(r"[<>&$_]", " ", self.name).strip()


class Workbench(View):
    """Rules to arrange. `.strategy` is the strategy that they amount to now."""

    purpose = "arrange the rules on the workbench, and play against them"

    def __init__(self, rows: list[Row], maker: DecisionMaker) -> None:
        super().__init__()
        make = self.controls
        self._rows, self._time_limit = rows, maker.time_limit
        self._arranged = self.strategy
        self._opponent = LiveStrategy(self._arranged, "this strategy")
        self._checked: LiveStrategy | None = None  # As it was when it was checked.
        self._again = make.button("Check again", lambda: None, "ttt-urgent")
        self._summary, self._code = make.html("ttt-verdict"), make.html("ttt-code")
        # The controls stay where they are, and the rules move through them.
        self._slots = []
        for at in range(len(rows)):
            switch = make.switch("", partial(self._toggle, at))
            up = make.button("", partial(self._move, at, -1), "ttt-up", once=f"up {at}")
            down = make.button("", partial(self._move, at, +1), "ttt-down", once=f"down {at}")
            self._slots.append(make.box("ttt-rule", switch, up, down))
        title = make.html("ttt-title", "Rules, tried from the top")
        self._game = game = GameView(self._opponent, "you", Board(), 0, maker)
        game.after_draw = self._drop_old_verdict
        body = make.box(
            "ttt-body", make.box("ttt-rules", title, *self._slots, self._again), self._summary
        )
        self.children = self.head, self.status, body, self._code, make.box("ttt-inner", game)
        self.act()
        after_each_cell(self._drop_old_verdict)

    @property
    def strategy(self) -> Priorities:
        rows = [row for row in self._rows if row.on]
        return Priorities(tuple(row.rule for row in rows), tuple(row.variable for row in rows))

    def _toggle(self, at: int) -> None:
        self._rows[at].on = self._slots[at].children[0].value

    def _move(self, at: int, step: int) -> None:
        rows, to = self._rows, at + step
        if not 0 <= to < len(rows):
            self.note = f"The rule {rows[at].words} is already {'first' if step < 0 else 'last'}."
            return
        rows[at], rows[to] = rows[to], rows[at]
        button = self._slots[to].children[1 if step < 0 else 2]
        if hasattr(button, "focus"):  # ipywidgets 7 has no way to move the focus.
            button.focus()

    def draw(self) -> None:
        for row, slot in zip(self._rows, self._slots, strict=True):
            switch, up, down = slot.children
            switch.description, switch.value = row.words, row.on
            up.description, down.description = f"Move {row.words} up", f"Move {row.words} down"
        self._code.value = html.join(html.faint("In Python:"), html.code(self._python()))
        if (strategy := self.strategy).parts != self._arranged.parts:
            self._opponent.held = self._arranged = strategy
        self._game.drop_old_report()
        self._check()

    def _python(self) -> str:
        expression = source_of(self.strategy, None)
        if expression is None:
            return "# One rule has no name. Put it in a variable, and give that to workbench."
        return with_imports(f"mine = {expression}")

    def _check(self) -> None:
        try:
            report = check_in_widget(self._opponent, self._time_limit, self.say_busy)
        except KeyboardInterrupt:
            self.say("The check was interrupted.", "Press Check again.")
            self._show_no_verdict("")
            return
        self._checked = report.strategy
        self.say(headline_of(report), "The ticked rules make one strategy. You can play it below.")
        summary = body_part(report, check_code(self._opponent)).html
        self._summary.value = self.numbered(scroll_box("The check", summary))
        set_class(self._again, "ttt-hidden", True)

    def _drop_old_verdict(self) -> None:
        if words := out_of_date(self._checked):
            self.note = ""
            self.say("Not checked yet.", f"{words} Press Check again.")
            self._show_no_verdict(words)

    def _show_no_verdict(self, why: str) -> None:
        self._checked = None
        self._summary.value = scroll_box("The check", html.paragraph(html.prose(why)))
        set_class(self._again, "ttt-hidden", False)

    def preview(self) -> Board:
        return Board()
