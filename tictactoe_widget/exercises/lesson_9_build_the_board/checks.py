"""The checks for the grid, and for the whole game on it."""

import re
import sys
from collections.abc import Callable
from typing import Any

from ... import causes, strategies
from ...drawing.boards import board_string
from ...drawing.words import brief, series
from ...guard.errors import StrategyError
from ...logic.board import Board
from ...logic.solver import quickest, result, score
from ...strategy.decision import decision_of
from ...strategy.priorities import answer_of
from ..attempt import Attempt, Wrong
from ..harness import exercise
from .clicks import Clicker, clicking, squares_in, widgets_in

LESSON = "9-build-the-board"


def _make_grid(on_square: Callable[[int], object]) -> Any:
    widgets = sys.modules["ipywidgets"]  # The student's own code has loaded it.
    buttons = [widgets.Button() for _ in range(9)]
    for button in buttons:
        button.on_click(lambda clicked: on_square(buttons.index(clicked)))
    return widgets.GridBox(buttons)


@exercise(LESSON, right_answer=_make_grid, giveaways={"play"})
def make_grid(attempt: Attempt) -> str:
    """Check `make_grid(on_square)`: a GridBox of nine Buttons, each of which tells its square."""
    told: list[object] = []

    def on_square(square: object) -> None:
        told.append(square)

    on_square.__qualname__ = "on_square"  # As the student knows it, for errors.
    with clicking(attempt) as clicker:
        buttons = squares_in(attempt, grid := attempt(None, on_square))
        if told:
            advice = (
                "It called `on_square` while it was making the grid, before any click. "
                "Give `on_click` a function, and do not call that function yourself."
            )
            raise Wrong(
                causes.CALLED_EARLY, None, f"(it was told {brief(told)})", "(nothing)", advice
            )
        clicks = []
        for square, button in enumerate(buttons):
            _click(clicker, None, square, button, [])
            clicks.append(told.copy())
            told.clear()
        _check_clicks(clicks)
        if not widgets_in(grid, "GridBox")[0].layout.grid_template_columns:
            advice = "Give the GridBox a `Layout` with `grid_template_columns`, as above."
            raise Wrong(
                causes.WRONG_LAYOUT, None, "(no columns are set)", "(three columns)", advice
            )
    return "The check clicked all nine buttons, and each told on_square its own square."


def _check_clicks(clicks: list[list[object]]) -> None:
    for square, told in enumerate(clicks):
        if told == [square]:
            continue
        advice = f"The check clicked button {square}."
        if not told:
            advice += " Give each button a function with `on_click`, and call `on_square` in it."
        elif len(told) == 1 and type(told[0]) is int and all(each == told for each in clicks):
            advice += (
                f" Every button tells {told[0]}. If your callbacks use a loop's variable, they "
                "look it up at the click, and by then the loop has ended."
            )
        elif widgets_in(told[0], "Button"):
            advice += " It passed on the button itself. Pass its number, from 0 to 8."
        yours = series((f"on_square({brief(each)})" for each in told), "and") if told else ""
        cause = causes.WRONG_SQUARE if told else causes.NOT_WIRED
        raise Wrong(cause, None, yours or "(nothing happened)", f"on_square({square})", advice)


@exercise(LESSON, giveaways={"play"})
def make_game(attempt: Attempt) -> str:
    """Check `make_game()`: a grid on which X plays `classic`, with a log and the reasons."""
    state = attempt.context.state
    with clicking(attempt) as clicker:
        for choose in (_to_lose, _to_draw, _to_win):
            left_over = state.changed()
            game = _ClickedGame(attempt, clicker)
            try:
                game.play(choose)
            except Wrong as wrong:
                if left_over and game.board == Board():
                    wrong.advice += (
                        f"\nThe first game went well, but it changed `{left_over[0]}`, which still "
                        "holds what that game left. Make it inside the function."
                    )
                raise
    return (
        "The check lost, drew and won a game on your board, and clicked taken squares on the way. "
        "Each move was shown and logged, with the computer's reason."
    )


def _to_lose(board: Board) -> int:
    return max(board.free, key=lambda square: score(board.after(square)))


def _to_draw(board: Board) -> int:
    return next(square for square in board.free if result(board, square) == "draw")


def _to_win(board: Board) -> int:
    return {9: 0, 7: 8}.get(len(board.free), quickest(board)[0])


def _click(
    clicker: Clicker, board: Board | None, square: int, button: Any, outputs: list[Any]
) -> None:
    try:
        clicker.click(board or Board(), button, outputs)
    except StrategyError as error:
        when = ""
        if board and board.is_over:
            when = ", after the game was over"
        elif board and not board.is_free(square):
            when = ", which is taken"
        error.message, error.board = f"The check clicked {square}{when}.\n{error.message}", board
        raise


class _ClickedGame:
    """One game on a new copy of the student's widget."""

    def __init__(self, attempt: Attempt, clicker: Clicker) -> None:
        widget = attempt(None)
        self.board, self._attempt, self._clicker = Board(), attempt, clicker
        self._buttons, self._outputs = squares_in(attempt, widget), widgets_in(widget, "Output")
        if len(set(self._outputs)) < 2:
            yours = f"(Outputs in it: {len(set(self._outputs))})"
            advice = "Return one box that holds the grid, the move log and the reasoning."
            raise Wrong(causes.WRONG_KIND, None, yours, "(two Outputs)", advice)

    def play(self, choose: Callable[[Board], int]) -> None:
        self._expect([self.board], "A new game starts with no marks on its buttons.")
        while not self.board.is_over:
            self._take(choose(self.board))
            if not self.board.is_over:
                self._click_illegal(next(s for s in range(9) if self.board[s] == "O"))
                self._click_illegal(next(s for s in range(9) if self.board[s] == "X"))
        for square in [*self.board.free[:1], 4]:
            self._click_illegal(square)

    def _take(self, square: int) -> None:
        mine = self.board.after(square)
        replies = [] if mine.is_over else strategies.classic(mine)
        _click(self._clicker, self.board, square, self._buttons[square], self._outputs)
        story = f"The check clicked {square}. The buttons should then show X there"
        story += f", and the reply of `classic` at {series(replies)}." if replies else "."
        after = self._expect([mine.after(reply) for reply in replies] or [mine], story)
        reply = next((each for each in replies if after[each]), None)
        self._check_words(square, mine, reply)
        self.board = after

    def _click_illegal(self, square: int) -> None:
        button, clicker = self._buttons[square], self._clicker
        _click(clicker, self.board, square, button, self._outputs)
        why = "the game is over" if self.board.is_over else "that square is taken"
        self._expect([self.board], f"The check clicked {square}. No mark may change, as {why}.")
        reminder = "It could also say why, when a click on a taken square does nothing."
        is_silent = not (self.board.is_over or button.disabled or any(clicker.written.values()))
        if is_silent and reminder not in self._attempt.reminders:
            self._attempt.reminders.append(reminder)

    def _expect(self, boards: list[Board], advice: str) -> Board:
        """Whichever of these boards the buttons show."""
        texts = [button.description.strip().upper() for button in self._buttons]
        marks = [text if text in ("X", "O") else None for text in texts]
        for board in boards:
            if marks == list(board):
                return board
        yours, right = (board_string(each).replace(" ", "\n") for each in (marks, boards[0]))
        raise Wrong(causes.WRONG_BOARD, self.board, yours, right, advice)

    def _check_words(self, square: int, mine: Board, reply: int | None) -> None:
        """One Output must name both squares, and another must have the reason."""
        written, squares = self._clicker.written, [square] if reply is None else [square, reply]
        logs = [o for o in written if set(map(str, squares)) <= set(re.findall(r"\d", written[o]))]
        if not logs:
            right = f"({series(squares, 'and')} in the move log)"
            raise self._unsaid(causes.NOT_LOGGED, square, right, "Log each move, with its square.")
        if reply is None:
            return
        answer = answer_of(strategies.classic, mine, "classic")
        decision = decision_of(strategies.classic, mine, answer, reply)
        reasons = [output for output in written if decision.rule_words in written[output]]
        if not any(log is not reason for log in logs for reason in reasons):
            advice = "Show the `.reason` of the decision that was played, in an Output of its own."
            raise self._unsaid(causes.NO_REASON, square, decision.reason, advice)

    def _unsaid(self, cause: str, square: int, right: str, advice: str) -> Wrong:
        texts = [
            f"Output {n}: {brief(text)}" for n, text in enumerate(self._clicker.written.values(), 1)
        ]
        advice = f"The check clicked {square}, and read what was added to each Output. {advice}"
        if stray := self._clicker.stray.strip():
            advice += (
                f"\nIt printed {brief(stray)} outside any Output. After a click, that does not "
                "reach the page. Put the `print` inside a `with` block."
            )
        return Wrong(cause, self.board, "\n".join(texts), right, advice)
