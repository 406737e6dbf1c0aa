"""Judge when a program's games end, and what it says then."""

from collections.abc import Iterator

from ...announcements.judge import Announcements, Misstatement
from ...announcements.names import Players
from ...announcements.news import DRAW, Said
from ...logic.lines import OTHER
from ..terminal import typed
from .games import Games
from .questions import LATE_NAME, NAMES
from .reading import size_of
from .setups import next_game
from .turns import ItemFault, Turn, can_be_won, line_on


class Endings:
    """Sorts the last turns of some games into those that are `finished` and those that came early.

    The words of the finished ones go to the judge in announcements/.
    """

    def __init__(self, games: Games) -> None:
        self._games, self._referee, setup = games, games.referee, games.setup
        computer = OTHER[setup.mark] if setup.has_computer else None
        names = [key for key in typed(setup.keys) if key in NAMES]
        self._players = Players(setup.reading.own, computer, names)
        self._sort(games.endings)
        self._require_real_endings()
        has_questions = any(turn.prompt for turn in self.finished)
        if has_questions and any(f.item in ("result", "final board") for f in self._of_words()):
            self._read_past_questions()
            self._sort(games.endings)

    def _sort(self, endings: list[Turn]) -> None:
        seen = [turn for turn in endings if not turn.is_supposed]
        is_doubted = self._doubts_supposed_wins(endings)
        self._early = [t for t in endings if t.is_supposed and is_doubted]
        self._early += [t for t in endings if not t.outcome and can_be_won(t.board)]
        self.finished = judged = [t for t in (seen if is_doubted else endings) if t.outcome]
        # A line that it never sees is one fault, whatever it says when that line fills the board.
        if any(turn.fault and turn.fault.item == "wins" for turn in self._games.turns):
            known = {(line_on(t.board), t.outcome) for t in judged if None in t.board}
            judged = [t for t in judged if (line_on(t.board), t.outcome) in {*known, (None, DRAW)}]
        self._judged = judged
        self._words, self._turns = self._announcements(judged)

    def _announcements(self, endings: list[Turn]) -> tuple[Announcements, dict[int, Turn]]:
        """Also the turn for each thing that was said, by its id."""
        turns = [*(turn for turn in self._games.turns if turn.goes_on), *endings]
        said = [
            Said(t.board, t.outcome, t.words, t.to_move * t.goes_on, not t.parent) for t in turns
        ]
        return Announcements(said, self._players), dict(zip(map(id, said), turns, strict=True))

    def _doubts_supposed_wins(self, endings: list[Turn]) -> bool:
        """A winning move that we supposed was not made, if real ones are announced another way."""
        wins = [turn for turn in endings if turn.outcome == self._players.computer]
        supposed = [turn for turn in wins if turn.is_supposed]
        if not supposed:
            return False
        real, _ = self._announcements([turn for turn in wins if not turn.is_supposed])
        return not all(real.is_as_usual(str(turn.outcome), turn.words) for turn in supposed)

    def faults(self) -> list[ItemFault]:
        early, of_words = list(self._ended_early()), list(self._of_words())
        if not any(fault.item == "wins" for fault in early):
            return early + of_words
        # A false line may fill the board, or be taken for the winning one, in a few games.
        is_rare = 4 * sum(fault.item == "result" for fault in of_words) < len(self.finished)
        doubtful = ("draws", "result") if is_rare else ("draws",)
        return early + [fault for fault in of_words if fault.item not in doubtful]

    def wins_called(self) -> list[Turn]:
        """The games that it ended for a line, and did not simply call a draw."""
        wins = [turn for turn in self._judged if turn.outcome != DRAW]
        return [turn for turn in wins if not self._words.tell_only_a_draw(turn.words)]

    def full_boards_right(self) -> set[str | None]:
        """The results that a full board was seen to get without failing "draws"."""
        wrong = {fault.keys for fault in self._of_words() if fault.item == "draws"}
        right = {t.outcome for t in self._judged if None not in t.board and t.keys not in wrong}
        is_called_early = any(not (t.outcome or can_be_won(t.board)) for t in self._games.endings)
        return right | {DRAW} if is_called_early else right

    def _read_past_questions(self) -> None:
        """It may ask for the winner's name before it gives the result."""
        runner, reading = self._referee.runner, self._referee.reading
        for turn in self.finished:
            if turn.prompt and not turn.starts_again:
                boards, words = reading.read(runner.run((*turn.keys, LATE_NAME)).screen())
                turn.words += words
                turn.is_hidden = turn.is_hidden and turn.board not in boards

    def _of_words(self) -> Iterator[ItemFault]:
        by_item: dict[str, bool] = {}  # Whether its first fault is untrue. Those say the most.
        faults = self._words.faults()
        misnamed = {fault.said.result for fault in faults if None in fault.said.board}
        for fault in faults:
            item = _item_of(fault, misnamed)
            if by_item.setdefault(item, fault.is_untrue) == fault.is_untrue:
                yield ItemFault(item, fault.words, self._turns[id(fault.said)].keys)
        for turn in self.finished:
            if turn.is_hidden:
                words = "The game is over, so it should print the board with the last move on it."
                yield ItemFault("final board", words, turn.keys)

    def _require_real_endings(self) -> None:
        """Where no game should have ended, a question may only be one that we do not understand."""
        referee = self._referee
        after_a_game = {None, *(turn.prompt for turn in self.finished if not turn.is_supposed)}
        for turn in self._games.endings:
            if turn.prompt not in after_a_game and not turn.starts_again:
                if not next_game(referee.runner, turn.keys, referee.reading, referee.move_prompts):
                    referee.unreadable(turn.keys, "it asked for something other than a move.")
                after_a_game.add(turn.prompt)

    def _ended_early(self) -> Iterator[ItemFault]:
        has_no_draws = all(turn.outcome != DRAW for turn in self.finished)
        for turn in self._early:
            told, quoted = self._words.result_told(turn.words), self._words.quoted(turn.words)
            is_a_draw = told == DRAW or (not told and has_no_draws and size_of(turn.board) >= 7)
            ended = f"It ended with {quoted}." if quoted else "It ended."
            words = f"Nobody has a line and the board is not full, so it should play on. {ended}"
            yield ItemFault("draws" if is_a_draw else "wins", words, turn.keys)


def _item_of(fault: Misstatement, misnamed: set[str | None]) -> str:
    """If a side's earlier wins are `misnamed` too, the full board is not the cause."""
    if not fault.said.result:
        return "wins"
    is_a_ninth_move_draw = fault.is_as_for_a_draw and fault.said.result not in misnamed
    return "draws" if fault.said.result == DRAW or is_a_ninth_move_draw else "result"
