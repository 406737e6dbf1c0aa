"""Play one game on a student's widget, and read what each click puts on its buttons and Outputs."""

import re
from collections.abc import Callable

from ... import causes, strategies
from ...announcements.meaning import Line
from ...announcements.names import Names, Players
from ...announcements.news import Said
from ...announcements.vocabulary import without_numbers
from ...diagnosis.winners import winner_of
from ...drawing.boards import board_string
from ...drawing.words import brief, numbered, series
from ...logic.board import Board
from ...strategy.decision import Decision, decision_of
from ...strategy.priorities import answer_of
from ..attempt import Attempt, Wrong
from .clicks import Clicker, grid_in, widgets_in

PLAYERS = Players(computer="O")

# A line's end, a stop after a square or a word, or a dash between a square and more words.
_BETWEEN_ENTRIES = re.compile(r"\n|(?<=\d)(?:[,;] | - (?=\w+ \w))|(?<=\w\w)[.!] |(?<=\d)\. ")
_ASKED_TWICE = (
    "`explain` was called again for this move, and picked another of the equally good squares. "
    "Call it once, and keep its decision."
)


class ClickedGame:
    """The check is X. The computer may be any strategy."""

    def __init__(self, attempt: Attempt, clicker: Clicker) -> None:
        widget = attempt(None)
        self.board, self._attempt, self._clicker = Board(), attempt, clicker
        self.said: list[Said] = []  # What the log gained at each move, apart from the moves.
        self.grid = grid_in(attempt, widget)
        self._buttons, self._outputs = widgets_in(self.grid, "Button"), widgets_in(widget, "Output")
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
        self._clicker.click(self.board, square, self._buttons[square], self._outputs)
        asked = [each.picked for each in self._clicker.decisions if each.board == mine]
        replies = [] if mine.is_over else [*asked, *strategies.classic(mine), *mine.free]
        story = f"The check clicked {square}. The buttons should then show X there"
        story += ", and the computer's reply." if replies else "."
        after = self._expect([mine.after(reply) for reply in replies] or [mine], story)
        reply = next((each for each in replies if after[each]), None)
        logs = self._logs(square, reply)
        if reply is not None:
            self._check_sides(square, reply, logs)
            self._check_reason(square, mine, reply, logs)
        self.board = after
        entries = _BETWEEN_ENTRIES.split("\n".join(self._clicker.written[log] for log in logs))
        moves = {str(square), str(reply)}
        words = [each for each in entries if each and moves.isdisjoint(re.findall(r"\d", each))]
        self.said.append(Said(tuple(after), winner_of(after), words))

    def _click_illegal(self, square: int) -> None:
        button, clicker = self._buttons[square], self._clicker
        clicker.click(self.board, square, button, self._outputs)
        why = "the game is over" if self.board.is_over else "that square is taken"
        self._expect([self.board], f"The check clicked {square}. No mark may change, as {why}.")
        reminder = f"It could also say why, when a click does nothing as {why}."
        is_silent = not (button.disabled or any(clicker.written.values()))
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

    def _logs(self, square: int, reply: int | None) -> list[object]:
        """The Outputs that name both squares."""
        written, squares = self._clicker.written, [square] if reply is None else [square, reply]
        logs = [o for o in written if set(map(str, squares)) <= set(re.findall(r"\d", written[o]))]
        if not logs:
            right = f"({series(squares, 'and')} in the move log)"
            advice, asked = "Log each move, with its square.", self._clicker.decisions
            others = {str(each.picked) for each in asked if each.picked != reply}
            if len(asked) > 1 and others & set("".join(written.values())):
                advice = f"O took {reply}, but another square was logged. {_ASKED_TWICE}"
            elif str(square) in self._clicker.cleared:
                advice = f"It logged {square}, but then cleared that Output. Keep every move in it."
            raise self._unsaid(causes.NOT_LOGGED, square, right, advice)
        return logs

    def _check_sides(self, square: int, reply: int, logs: list[object]) -> None:
        if all(_logs_wrong_side(self._clicker.written[log], square, reply) for log in logs):
            advice = (
                f"You, as X, took {square} and the computer took {reply}, but the log gives a move "
                "to the wrong side. `game.board.turn` is the side that is about to move."
            )
            raise self._unsaid(causes.WRONG_TURN, square, f"X at {square}\nO at {reply}", advice)

    def _check_reason(self, square: int, mine: Board, reply: int, logs: list[object]) -> None:
        written = self._clicker.written
        asked = [each for each in self._clicker.decisions if each.board == mine]
        played = [each for each in asked if each.picked == reply] or _built_in(mine, reply)

        def has_reason(decisions: list[Decision]) -> bool:
            reasons = [o for o in written if any(_tells(written[o], each) for each in decisions)]
            return any(log is not reason for log in logs for reason in reasons)

        if has_reason(played):
            return
        advice = "Show the `.reason` of the decision that was played, in an Output of its own."
        if other := next((each for each in asked if has_reason([each])), None):
            advice = f"O took {reply}, but the reason is for a move at {other.picked}."
            advice += f" {_ASKED_TWICE}" if len(asked) > 1 else ""
        right = played[0].reason if played else f"(the reason for {reply})"
        raise self._unsaid(causes.NO_REASON, square, right, advice)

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
        if elsewhere := self._clicker.elsewhere.strip():
            advice += (
                f"\nIt printed {brief(elsewhere)} in an Output that is not in the box it returned."
            )
        return Wrong(cause, self.board, "\n".join(texts), right, advice)


def _built_in(board: Board, square: int) -> list[Decision]:
    """The decisions of those of our strategies that might play this square."""
    ours = [getattr(strategies, name) for name in ("classic", "expert", "perfect", "beginner")]
    answers = [(each, answer_of(each, board, "")) for each in ours]
    return [
        decision_of(s, board, answer, square) for s, answer in answers if square in answer.squares
    ]


def _tells(text: str, decision: Decision) -> bool:
    """Whether it has the decision's reason, alone or inside the whole printed decision."""
    text = " ".join(text.split())
    parts = (
        [decision.answer.words] if decision.answer.words else [decision.rule_words, decision.fact]
    )
    return all(" ".join(numbered(part).split()) in text for part in parts)


def _logs_wrong_side(text: str, square: int, reply: int) -> bool:
    """A log need name no side. If it does, X's move and O's must not look alike or be swapped."""
    entries = [Line(each, Names(PLAYERS, {})) for each in _BETWEEN_ENTRIES.split(text)]
    pairs = [
        (for_x, for_o)
        for for_x in entries
        for for_o in entries
        if str(square) in for_x.text and str(reply) in for_o.text and for_x is not for_o
    ]
    return bool(pairs) and all(_are_mixed_up(for_x, for_o) for for_x, for_o in pairs)


def _are_mixed_up(for_x: Line, for_o: Line) -> bool:
    if without_numbers(for_x.text) == without_numbers(for_o.text):
        return len(for_x.named) == 1
    # A name that is in both, such as the Portuguese "O", counts for nothing.
    return set(for_x.named - for_o.named) == {"O"} or set(for_o.named - for_x.named) == {"X"}
