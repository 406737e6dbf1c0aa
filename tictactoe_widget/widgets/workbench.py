"""Reorder rules and switch them on and off, with no code to write."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ..checker.check import check_in_widget
from ..checker.report_view import summary_html, verdict
from ..drawing import html
from ..logic.board import Board
from ..strategies import classic, expert
from ..strategy.answers import Strategy
from ..strategy.explain import DecisionMaker
from ..strategy.live import LiveStrategy
from ..strategy.names import Variable, is_built_in, name_of, own_name
from ..strategy.priorities import Priorities, priorities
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

    @property
    def code(self) -> str:
        home = self.rule.__module__.split(".")[-1] + "." if is_built_in(self.rule) else ""
        return home + (self.name if home or self.variable else own_name(self.rule))


class Workbench(View):
    """Rules to arrange. `.strategy` is the strategy that they amount to now."""

    def __init__(self, rows: list[Row], maker: DecisionMaker) -> None:
        super().__init__()
        make = self.controls
        self._rows, self._time_limit, self._drawing = rows, maker.time_limit, False
        self._opponent = LiveStrategy(self.strategy)
        self._opponent.name = "mine"
        self._verdict, self._code = make.html("ttt-verdict"), make.html("ttt-code")
        # The controls stay where they are, and the rules move through them.
        self._slots = []
        for at in range(len(rows)):
            switch = make.switch("", partial(self._toggle, at))
            up = make.button("", partial(self._move, at, -1), "ttt-button ttt-up")
            down = make.button("", partial(self._move, at, +1), "ttt-button ttt-down")
            self._slots.append(make.box("ttt-rule", switch, up, down))
        title = make.html("ttt-title", "Rules, tried from the top")
        game = GameView(self._opponent, "you", Board(), 0, maker)
        body = make.box("ttt-body", make.box("ttt-rules", title, *self._slots), self._verdict)
        self.children = self.head, self.status, body, self._code, make.box("ttt-inner", game)
        self.draw()

    @property
    def strategy(self) -> Priorities:
        rows = [row for row in self._rows if row.on]
        return Priorities(tuple(row.rule for row in rows), tuple(row.variable for row in rows))

    def act(self, action: Callable[..., object], *arguments: object) -> None:
        if not self._drawing:  # Setting a checkbox from Python looks just like a click.
            super().act(action, *arguments)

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
        self._drawing = True
        for row, slot in zip(self._rows, self._slots, strict=True):
            switch, up, down = slot.children
            switch.description, switch.value = row.words, row.on
            up.description, down.description = f"Move {row.words} up", f"Move {row.words} down"
        self._drawing = False
        code = f"mine = priorities({', '.join(row.code for row in self._rows if row.on)})"
        self._code.value = html.join(html.faint("In Python:"), html.code(code))
        self._opponent.held = self.strategy
        self._check()

    def _check(self) -> None:
        try:
            strategy = self._opponent.current()
            report = check_in_widget(strategy, "mine", self._time_limit, self.say)
        except KeyboardInterrupt:
            self.say("The check was interrupted.", "Change the rules to check again.")
            return
        detail = "The ticked rules make a strategy called `mine`. You can play it below."
        self.say(verdict(report), detail)
        self._verdict.value = self.numbered(scroll_box("The check", summary_html(report)))

    def preview(self) -> tuple[Board, str]:
        return Board(), "arrange the rules on the workbench, and play against them"
