"""The checks for the grid, and for the whole game on it."""

import re
import sys
from collections.abc import Callable
from typing import Any

from ... import causes
from ...announcements.judge import Announcements
from ...drawing.words import brief, count, series
from ...logic.board import Board
from ...logic.solver import quickest, result, score
from ..attempt import Attempt, Wrong
from ..common import left_by_first_game
from ..harness import exercise
from .clicks import clicking, grid_in, widgets_in
from .game import PLAYERS, ClickedGame

# The parts of a `grid_template_columns`.
_LENGTH = r"0|[\d.]*\d(px|r?em|%|fr|ch|ex|pt|pc|cm|mm|in|v(w|h|min|max))"
_SIZE = re.compile(rf"{_LENGTH}|auto|(min|max)-content|(minmax|fit-content|calc|min|max|var)\(.*\)")
_TOKEN = re.compile(r"(?:[^\s()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))+")


def _make_grid(on_square: Callable[[int], object]) -> Any:
    widgets = sys.modules["ipywidgets"]  # The student's own code has loaded it.
    buttons = [widgets.Button() for _ in range(9)]
    for button in buttons:
        button.on_click(lambda clicked: on_square(buttons.index(clicked)))
    return widgets.GridBox(buttons, layout={"grid_template_columns": "repeat(3, 64px)"})


@exercise(right_answer=_make_grid, giveaways={"play"})
def make_grid(attempt: Attempt) -> str:
    """Check `make_grid(on_square)`: a GridBox of nine Buttons, each of which tells its square."""
    told: list[object] = []

    def on_square(square: object) -> None:
        told.append(square)

    on_square.__qualname__ = "on_square"  # As the student knows it, for errors.
    with clicking(attempt) as clicker:
        grid = grid_in(attempt, attempt(None, on_square))
        buttons = widgets_in(grid, "Button")
        if told:
            advice = (
                "It called `on_square` while it was making the grid, before any click. "
                "Give `on_click` a function, and do not call that function yourself."
            )
            raise Wrong(
                causes.CALLED_EARLY, None, f"(it was told {brief(told)})", "(nothing)", advice
            )
        _check_blank(buttons)
        clicks = []
        for square, button in enumerate(buttons):
            clicker.click(None, square, button, [])
            clicks.append(told.copy())
            told.clear()
        _check_clicks(clicks)
        _check_columns(grid)
    return "The check clicked all nine buttons, and each told on_square its own square."


def _check_blank(buttons: list[Any]) -> None:
    """A free square may show its own number, as in lesson 2."""
    for square, button in enumerate(buttons):
        if button.description.strip() not in ("", str(square)):
            advice = f"Button {square} starts with words on it. Leave out its `description`."
            raise Wrong(causes.WRONG_BOARD, None, brief(button.description), "(blank)", advice)


def _check_clicks(clicks: list[list[object]]) -> None:
    for square, told in enumerate(clicks):
        if told == [square]:
            continue
        advice = f"The check clicked button {square}."
        if not told:
            advice += (
                " Each button needs a call like `button.on_click(f)`, where `f` calls `on_square`."
            )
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


def _check_columns(grid: Any) -> None:
    template = grid.layout.grid_template_columns
    if not template:
        yours = "(no columns are set)"
        advice = "Give the GridBox a `Layout` with `grid_template_columns`, as above."
    elif (columns := columns_in(template)) is None:
        if re.search("auto-fi(ll|t)", template) and grid.layout.width:
            return  # Only a browser can tell how many fit.
        yours = "(one column)"
        advice = (
            f"A browser does not understand {brief(template)}, so it puts every button in one "
            'column. Write three sizes with only spaces between them: `"64px 64px 64px"`.'
        )
    elif columns != 3:
        yours = f"({count(columns, 'column')})"
        advice = f"`grid_template_columns` is {brief(template)}. It needs a size for each of three."
    else:
        return
    raise Wrong(causes.WRONG_LAYOUT, None, yours, "(three columns)", advice)


def columns_in(template: str) -> int | None:
    """How many a browser makes. None if it would not understand, and so would make one column.

    >>> [columns_in(each) for each in ("64px 64px 64px", "repeat(3, minmax(0, 1fr))", "4em, 4em")]
    [3, 3, None]
    """
    text = re.sub(r"\[[\w\s-]*\]", " ", template.lower())  # A line may have a name.
    tokens = _TOKEN.findall(text)
    if not tokens or _TOKEN.sub("", text).strip():
        return None
    total = 0
    for token in tokens:
        if repeat := re.fullmatch(r"repeat\(\s*(\d+)\s*,(.*)\)", token):
            total += int(repeat[1]) * (inner := columns_in(repeat[2]) or 0)
            if not inner:
                return None
        elif _SIZE.fullmatch(token):
            total += 1
        else:
            return None
    return total


@exercise(giveaways={"play"})
def make_game(attempt: Attempt) -> str:
    """Check `make_game()`: a grid on which X plays the computer, with a log and the reasons."""
    state, endings = attempt.context.snapshot, dict[str, ClickedGame]()
    with clicking(attempt) as clicker:
        for choose in (_to_lose, _to_draw, _to_win):
            left_over = state.changed()
            game = ClickedGame(attempt, clicker)
            try:
                game.play(choose)
            except Wrong as wrong:
                if left_over and game.board == Board():
                    wrong.advice += f"\n{left_by_first_game(left_over[0])}"
                raise
            _check_columns(game.grid)
            endings[{"X": "won", "O": "lost", None: "drew"}[game.board.winner]] = game
    # The log need not give the result, but what it does say must be true.
    said = [each for game in endings.values() for each in game.said]
    for fault in Announcements(said, PLAYERS).faults():
        if fault.is_untrue:
            board, words = Board(fault.said.board), "\n".join(fault.said.lines)
            advice = f"{fault.words} The winner is `game.board.winner`, which is None for a draw."
            right = repr(board.winner) if board.winner else "(no winner)"
            attempt.printed = ""  # That was for a later click.
            raise Wrong(causes.WRONG_RESULT, board, words, right, advice)
    return (
        f"The check {series(endings, 'and')} on your board, and clicked taken squares on the way. "
        "Each move was shown and logged, with the computer's reason."
    )


def _to_lose(board: Board) -> int:
    return max(board.free, key=lambda square: score(board.after(square)))


def _to_draw(board: Board) -> int:
    return min(board.free, key=lambda square: ("draw", "win", "loss").index(result(board, square)))


def _to_win(board: Board) -> int:
    """`classic` falls for opposite corners."""
    corner = {9: 0, 7: 8}.get(len(board.free))
    return corner if corner in board.free and corner is not None else quickest(board)[0]
