"""The board that every view uses: nine Buttons in a GridBox."""

from collections.abc import Callable, Collection, Sequence

from ipywidgets import Button, ButtonStyle, GridBox, Layout

from ..logic.board import Board


class Grid:
    """Show `.box`. A click on a button calls `on_square` with that button's square, 0-8."""

    def __init__(
        self, on_square: Callable[[int], object], names: Sequence[str] = "012345678"
    ) -> None:
        layout, style = Layout(), ButtonStyle()  # These are widgets too, so the nine share them.
        self.buttons = [Button(tooltip=name, layout=layout, style=style) for name in names]
        self.box = GridBox(self.buttons, layout=Layout(grid_template_columns="repeat(3, 1fr)"))

        def clicked(button: Button) -> None:
            on_square(self.buttons.index(button))

        for button in self.buttons:
            button.on_click(clicked)

        self.box.add_class("ttt-grid")

    def show(
        self,
        board: Board,
        *,
        last: int | None = None,
        block: int | None = None,
        threats: Collection[int] = (),
        hint: int | None = None,
        mistake: int | None = None,
        results: dict[int, str] | None = None,
    ) -> None:
        """Put a board on the buttons.

        A button's description is what a screen reader says. The eye gets the same facts from
        CSS classes, and the square's number from its tooltip. No button is disabled, because that
        would throw away the keyboard's focus.
        """
        remarks: list[tuple[Collection[int | None], str, str]] = [
            ([last], "last move", "ttt-last"),
            (board.winning_line or (), "winning line", "ttt-line"),
            ([block], "blocks a line", "ttt-block"),
            (threats, "one of a fork's threats", "ttt-threat"),
            ([hint], "hint", "ttt-hint"),
            ([mistake], "the mistake", "ttt-mistake"),
        ]
        for square, button in enumerate(self.buttons):
            mark, row, column = board[square] or "Free", square // 3 + 1, square % 3 + 1
            words = [mark, f"square {button.tooltip}", f"row {row} column {column}"]
            classes = ["ttt-square", f"ttt-{mark.lower()}"]
            for squares, remark, css in remarks:
                if square in squares:
                    words.append(remark)
                    classes.append(css)
            if results and square in results:
                words.append(results[square])
                classes.append(f"ttt-{results[square]}")
            with button.hold_sync():  # Send both changes to the browser in one message.
                button.description = ", ".join(words)
                button._dom_classes = classes
