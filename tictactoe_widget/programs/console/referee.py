"""Type one move, and judge what the program does with it.

Each board that it prints must be the last one with marks added. That tests our reading too: where
it fails in a way that no slip explains, the program is unreadable, and is accused of nothing.
"""

from typing import NoReturn

from ...drawing.words import series
from ...logic.effects import PLACES
from ...logic.lines import LINE_NAMES, OTHER, Marks, gaps_of, with_mark
from ..program import UnreadableProgram
from ..report import keys_text
from ..runner import Runner
from ..terminal import Keys, Prompt, Run
from .numberings import move_text
from .reading import size_of
from .setups import Setup, with_last_lines
from .turns import ItemFault, Turn, can_be_won, extends, free_on, line_on

Broken = tuple[str, str]  # An item, and how it was broken.


class Referee:
    """Plays and judges the turns of one setup."""

    def __init__(self, runner: Runner, setup: Setup) -> None:
        self.runner, self.setup, self.reading = runner, setup, setup.reading
        self.move_prompts: set[Prompt] = set()  # Where a move has been seen to land.
        self._questions: set[Prompt] = set()  # Where none did, after a finished game.

    def opening(self, keys: Keys, start: Marks) -> Turn:
        run = self.runner.run(keys)
        self.move_prompts |= {run.prompt} if run.prompt else set()
        turn = Turn(keys, start, self.setup.mark, hash(tuple(run.screens)), run.prompt)
        turn.words = self.reading.read(run.screen()).words
        return turn

    def play(self, parent: Turn, square: int, seed: int) -> Turn:
        move = self.reading.moves[square]
        run = self.runner.run((*parent.keys, seed, *move))
        self._require_repeat(parent, run, len(move))
        to_move = parent.to_move if self.setup.has_computer else OTHER[parent.to_move]
        printed = hash(tuple(run.screens))
        turn = Turn(run.keys, parent.board, to_move, printed, run.prompt, parent, square)
        expected = with_mark(parent.to_move, square, parent.board)
        if stray := self._follow_boards(turn, run):
            broken: Broken | None = self._overwritten(turn, expected, stray)
        elif run.crash:
            broken = self._crashed(turn, expected)
        elif turn.board == parent.board:
            broken = self._nothing_shown(turn, expected, run)
        else:
            broken = self._wrong_marks(turn, expected) or self._wrong_sequel(turn, expected)
        if broken:
            turn.fault, turn.goes_on = ItemFault(*broken, run.keys, run.crash), False
        return turn

    def unreadable(self, keys: Keys, what: str) -> NoReturn:
        run = self.runner.run(keys)
        words = f"After {keys_text(run.lines_typed())}, {what}"
        raise UnreadableProgram(with_last_lines(words, run))

    def _require_repeat(self, parent: Turn, run: Run, lines_typed: int) -> None:
        """Its boards must repeat. Its words need not, as they may say how long a move took."""
        if not run.took_all or hash(tuple(run.screens[:-lines_typed])) == parent.printed:
            return
        shown = self.reading.last_board(run.screen(-lines_typed - 1))
        if shown != parent.board and size_of(parent.board):
            self.unreadable(parent.keys, "it did not do what it had done with the same keys.")

    def _follow_boards(self, turn: Turn, run: Run) -> Marks | None:
        """Bring the turn up to the last board of its game. Give any board that does not follow."""
        boards, turn.words = self.reading.read(run.screen())
        stray, next_game = None, len(boards)
        for at, board in enumerate(boards):
            if extends(board, turn.board):
                turn.board, next_game = board, len(boards)
            elif size_of(board) <= (size_of(turn.board) > 2):
                next_game = min(next_game, at)
            elif not turn.outcome:  # After the end it may draw the line alone, or replay the game.
                stray = stray or board
        turn.starts_again = next_game < len(boards)
        return stray

    def _wrong_marks(self, turn: Turn, expected: Marks) -> Broken | None:
        own, square, mover = self.reading.own, turn.square, str(expected[turn.square])
        added = [s for s in range(9) if turn.board[s] != expected[s] and s != square]
        # A program may fill in the last square itself.
        may_add = self.setup.has_computer or (len(added) == 1 and None not in turn.board)
        if turn.board[square] is None or (added and not may_add):
            marked = [PLACES[s] for s in range(9) if turn.board[s] == mover and s in added]
            return self._misplaced(square, marked + [PLACES[square]] * bool(turn.board[square]))
        if turn.board[square] != mover:
            if self.setup.has_computer and not added:
                return self._overwritten(turn, expected, turn.board)
            return "turns", f"It was {own[mover]}'s turn, but {own[OTHER[mover]]} was marked."
        if added and line_on(expected):
            return "wins", f"{self._has_won(expected)}, but it then made another move."
        replies = sorted(str(turn.board[s]) for s in added)
        if replies not in ([], [OTHER[mover]]) and (None in turn.board or replies != ["O", "X"]):
            marks = series((own[each] for each in replies), "and")
            return "turns", f"It should answer with one {own[OTHER[mover]]}, but it added {marks}."
        return None

    def _wrong_sequel(self, turn: Turn, expected: Marks) -> Broken | None:
        """A game that ends too soon is for endings.py, which can tell what it was taken for."""
        turn.goes_on = self._goes_on(turn)
        if turn.goes_on and line_on(turn.board):
            return "wins", f"{self._has_won(turn.board)}, but it asked for another move."
        if turn.goes_on and turn.outcome:
            return "draws", "The board is full, which ends the game, but it asked for another move."
        if turn.goes_on and self.setup.has_computer and turn.board == expected:
            return "turns", "The computer should have moved, but it was your turn again."
        if turn.board == expected:
            self._suppose_last_move(turn)
        return None

    def _misplaced(self, square: int, places: list[str]) -> Broken:
        did = f"marked the {' and the '.join(places)}" if places else "left no mark"
        typing = f"Typing {move_text(self.reading.moves[square])}"
        return "squares", f"{typing} {did}. It should mark the {PLACES[square]}, and nothing else."

    def _overwritten(self, turn: Turn, expected: Marks, stray: Marks) -> Broken:
        changed = [s for s in range(9) if stray[s] != expected[s]]
        if not self.setup.has_computer or [stray[s] for s in changed] != [OTHER[turn.to_move]]:
            self.unreadable(turn.keys, "its board did not follow from the last, as we read them.")
        where = PLACES[changed[0]]
        return "taken square", f"The computer took the {where}. It should choose a free square."

    def _crashed(self, turn: Turn, expected: Marks) -> Broken:
        is_shown = turn.board[turn.square] is not None
        board = turn.board if is_shown else expected
        if line_on(board) and None in board:
            return "result", f"{self._has_won(board)}, so it should say so and end the game."
        if None not in board:
            return "draws", "The board is full, so it should give the result and end the game."
        if is_shown or self.setup.has_computer:
            return "turns", "That move is legal, so the other side should move next."
        return "squares", "That square is free, so it should be marked."

    def _nothing_shown(self, turn: Turn, expected: Marks, run: Run) -> Broken | None:
        """It refused the move, or it ended the game without drawing the board."""
        is_odd = self.reading.has_odd_board(run.screen(), turn.board)
        if turn.prompt is not None and not turn.starts_again:
            later = self._next_boards(turn, expected)
            is_new_game = any(size_of(board) < size_of(turn.board) for board in later)
            is_asked_again = turn.prompt in self.move_prompts and not is_new_game
            if any(extends(board, expected) for board in later) or (is_asked_again and is_odd):
                self.unreadable(turn.keys, "it took the move, but we could not read a board.")
            if is_asked_again or any(extends(board, turn.board) for board in later):
                return self._misplaced(turn.square, [])
            turn.starts_again = is_new_game
        turn.board, turn.goes_on = expected, False
        turn.is_hidden = not is_odd and not self._may_be_a_board(turn.words)
        self._suppose_last_move(turn)
        return None

    def _suppose_last_move(self, turn: Turn) -> None:
        """If the game has ended with the computer to move, it may have made a move that ends it."""
        computer, free = OTHER[turn.to_move], free_on(turn.board)
        squares = gaps_of(computer, turn.board) or (free if len(free) == 1 else [])
        if self.setup.has_computer and not turn.outcome and squares:
            if can_be_won(turn.board):  # Or it may have called the draw without moving.
                turn.is_hidden = not self._may_be_a_board(turn.words)
            turn.board, turn.is_supposed = with_mark(computer, squares[0], turn.board), True

    def _may_be_a_board(self, words: list[str]) -> bool:
        """Some draw their last board another way, as with its line struck out."""
        marks = {mark.lower() for mark in self.reading.own.values()}
        rows = [
            line
            for line in map(str.lower, words)
            if any(mark in line for mark in marks)
            if sum(each.isalpha() and each not in marks for each in line) < 3
        ]
        return len(rows) >= min(2, len(self.reading.layout.template))

    def _goes_on(self, turn: Turn) -> bool:
        """Whether it is waiting for the next move of this game."""
        if turn.prompt is None or (turn.prompt in self._questions and turn.outcome):
            return False
        is_for_a_move = turn.prompt in self.move_prompts
        if is_for_a_move and not turn.outcome and not turn.starts_again:
            return True
        later = self._next_boards(turn, turn.board)
        if any(extends(board, turn.board) for board in later):
            self.move_prompts.add(turn.prompt)
            turn.starts_again = False
            return True
        if is_for_a_move:
            turn.starts_again = turn.starts_again or any(size_of(board) <= 3 for board in later)
            return not turn.starts_again
        self._questions |= {turn.prompt} if turn.outcome else set()
        return False

    def _next_boards(self, turn: Turn, board: Marks) -> list[Marks]:
        """What it shows if one more move is typed, on the first square where that shows at all."""
        for square in free_on(board) or [0, 1]:
            run = self.runner.run((*turn.keys, *self.reading.moves[square]))
            boards = self.reading.read(run.screen()).boards if run.took_all else []
            if boards := [each for each in boards if each[square] and each != turn.board]:
                return boards
        return []

    def _has_won(self, board: Marks) -> str:
        line = line_on(board)
        assert line
        return f"{self.reading.own[str(board[line[0]])]} has won with {LINE_NAMES[line]}"
