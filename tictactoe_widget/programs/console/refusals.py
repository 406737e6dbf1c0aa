"""Slip a bad entry into a game that went well. The game must then go on just as it did.

A program that asks for a row and a column may start again after either, so each way is tried.
Nothing is a fault unless it was seen: a crash, an exit, a changed board, or a changed game.

A program may take 0, -1 or Enter to mean quit, and Enter may make a move if it says so. If a second
bad entry in a row gets through, each kind that does loses its points, though one is reported.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ...announcements.vocabulary import ENTER_IS_OFFERED, without_numbers
from ...logic.effects import PLACES
from ...logic.lines import OTHER, Marks
from ..terminal import Keys, Run, typed
from .games import Games
from .numberings import DECIMAL, ENTER, TWO_DIGITS, Move, move_text
from .questions import last_line
from .reading import Reading, size_of
from .turns import ItemFault, ItemVerdict, Turn, extends

TAKEN, OUTSIDE, WORD = ITEMS = "taken square", "out of range", "not a number"
_WHAT = {TAKEN: "is a taken square", OUTSIDE: "is out of range", WORD: "is not a number"}


class BadEntry(NamedTuple):
    item: str
    move: Move

    @property
    def what(self) -> str:
        if self.item == WORD and DECIMAL in self.move:
            return "is not a whole number"
        if self.item == WORD and (ENTER in self.move or self.is_run_together):
            return "gives no square"
        return _WHAT[self.item]

    @property
    def may_mean_quit(self) -> bool:
        return ENTER in self.move or (self.item == OUTSIDE and bool({"0", "-1"} & set(self.move)))

    @property
    def is_run_together(self) -> bool:
        """A row and a column, with nothing between. It may be taken as that move."""
        return self == (WORD, (TWO_DIGITS,))


class Refusals:
    """`faults`, `failing` and `refused` are filled in at once."""

    def __init__(self, games: Games) -> None:
        self.games = games
        self._runner, self._reading = games.runner, games.reading
        self._has_computer = games.setup.has_computer
        self._last_boards: dict[int, list[Marks]] = {}  # By the id of a turn.
        self._fail_twice: set[str] = set()  # Items that fail only after another bad entry.
        opening = self._runner.run(games.setup.keys).screen()
        self._offers_enter = bool(ENTER_IS_OFFERED.search(opening))
        self.faults: list[ItemFault] = []
        self.refused: list[tuple[BadEntry, Turn, Move]] = []  # After which turn, and as typed.
        self._game, *others = _longest_games(games) or [[]]
        for at in range(len(self._game) - 1):
            self._try_each_kind(self._game[at:])
        for game in others:
            for at in range(min(3, len(game) - 1)):
                self._try_taken_squares(game[at:])
        self.failing = {fault.item for fault in self.faults} | self._fail_twice

    def refuses(self, item: str, times: int) -> bool:
        """Whether an entry of this kind that was refused once is refused so many times in a row."""
        self.faults = []
        for entry, before, _ in self.refused:
            if entry.item == item and before in self._game:
                self._is_refused(self._game[self._game.index(before) :], [entry] * times)
                break
        return not self.faults

    def _try_taken_squares(self, game: list[Turn]) -> list[BadEntry]:
        """`game` is the turn before the bad entry, and those after it. Gives those refused."""
        entries = [BadEntry(TAKEN, self._reading.moves[s]) for s in range(9) if game[0].board[s]]
        return [entry for entry in entries if self._is_refused(game, [entry])]

    def _try_each_kind(self, game: list[Turn]) -> None:
        numbering, refused = self._reading.numbering, self._try_taken_squares(game)
        for item, moves in (OUTSIDE, numbering.outside), (WORD, numbering.words):
            entries = [BadEntry(item, move) for move in moves]
            refused += [entry for entry in entries if self._is_refused(game, [entry])]
        # An `if` refuses only once, and the prompt that asks again may check less.
        # Whatever slips through there is one fault, so only the first is reported.
        one_of_each = {entry.item: entry for entry in refused[::-1]}.values()
        pairs = sorted(product(one_of_each, repeat=2), key=lambda pair: pair[0] != pair[1])
        for pair in pairs if 0 < size_of(game[0].board) < 4 else []:
            known, is_reported = len(self.faults), bool(self._fail_twice)
            if pair[1].item not in self._fail_twice:
                self._is_refused(game, list(pair))
                self._fail_twice |= {fault.item for fault in self.faults[known:]}
            if is_reported:
                del self.faults[known:]

    def _is_refused(self, game: list[Turn], entries: list[BadEntry]) -> bool:
        """Whether the game goes on as it did, after these. If not, `faults` may gain one."""
        before, after, entry = game[0], game[1], entries[-1]
        if entry.is_run_together or (ENTER in entry.move and self._offers_enter):  # It may move.
            run = self._runner.run((*before.keys, *entry.move))
            self.faults += [self._fault(entry, before, "", run)] if run.crash else []
            return False
        seed, *good = after.keys[len(before.keys) :]
        rest, faults = game[-1].keys[len(after.keys) :], list[ItemFault | None]()
        for bad, mend in self._ways(entries, tuple(map(str, good))):
            keys = (*before.keys, *bad, seed, *mend)
            strayed = self._first_difference(game[1:], self._runner.run((*keys, *rest)), len(keys))
            if strayed is None:
                # It may have been taken for the very move that came next, as -1 is for the last.
                if len(entries) == 1 and not self._at_once(entry, before, bad):
                    self.refused.append((entry, before, bad))
                return True
            if not faults:
                faults = [self._at_once(entry, before, bad) or self._later(entry, before, *strayed)]
        self.faults += filter(None, faults)
        return False

    def _ways(self, entries: list[BadEntry], good: Move) -> Iterator[tuple[Move, Move]]:
        """What is typed wrongly, and what is then typed to make the good move."""
        moves = [entry.move for entry in entries]
        yield sum(moves, ()), good
        if len(good) == 1:
            return
        rows = {move[0] for move in self._reading.moves}
        # It may refuse a bad row without asking for the column.
        cut_short = [move if move[0] in rows else move[:1] for move in moves]
        yield sum(cut_short, ()), good
        # It may ask again only for the part that was bad.
        row, column = moves[-1]
        for earlier in (sum(each[:-1], ()) for each in (moves, cut_short)):
            if entries[-1].item != TAKEN and row in rows:
                yield (*earlier, good[0], column), good[1:]
            elif entries[-1].item != TAKEN:
                yield (*earlier, row, good[1]), good[:1]
        if len(moves) > 1 and all(move[0] in rows for move in moves):
            yield (good[0], *(move[1] for move in moves)), good[1:]

    def _first_difference(self, turns: list[Turn], run: Run, end: int) -> tuple[Turn, Keys] | None:
        """The first turn that went another way this time, and its keys. `end` is for the first."""
        for turn in turns:
            keys = run.keys[: end + len(turn.keys) - len(turns[0].keys)]
            at, last = len(typed(keys)), len(run.screens) - 1
            has_ended = at >= last and run.prompt is None
            if at > last or has_ended != (turn.prompt is None) or (has_ended and run.crash):
                return turn, keys
            if id(turn) not in self._last_boards:
                usual = self._runner.run(turn.keys).screen()
                self._last_boards[id(turn)] = self._reading.read(usual).boards[-1:]
            if self._reading.read(run.screen(at)).boards[-1:] != self._last_boards[id(turn)]:
                return turn, keys
        return None

    def _at_once(self, entry: BadEntry, before: Turn, bad: Move) -> ItemFault | None:
        """A fault that shows with no more keys."""
        run = self._runner.run((*before.keys, *bad))
        if run.crash:
            return self._fault(entry, before, "", run)
        if run.prompt is None:
            return None if entry.may_mean_quit else self._fault(entry, before, "It ended.", run)
        shown = self._reading.last_board(run.screen())
        if not shown or shown == before.board or size_of(shown) < size_of(before.board):
            return None
        changed = [s for s in range(9) if shown[s] != before.board[s]]
        if marked := [s for s in changed if shown[s] == before.to_move]:
            return self._fault(entry, before, f"It marked the {PLACES[marked[0]]}.", run)
        did = "The computer moved instead." if self._has_computer else "It changed the board."
        return self._fault(entry, before, did, run)

    def _later(self, entry: BadEntry, before: Turn, turn: Turn, keys: Keys) -> ItemFault | None:
        run, other = self._runner.run(keys), OTHER[before.to_move]
        shown = self._reading.board_after(run)
        if run.crash and (len(entry.move) == 1 or run.crash.kind != "ValueError"):
            did = "It did, but then a good move crashed it."
        elif turn.parent is not before and run.prompt is None and turn.goes_on:
            did = "It did, but it counted that as a move: the game then ended too soon."
        elif turn.parent is not before:
            if self._runner.chance.is_possible and run.prompt and turn.prompt:
                return None  # The refusal may have drawn on chance.
            did = "It did, but the game then did not go on as it does without that entry."
        elif self._is_ignored(before, turn, keys):
            did = "It did, but it ignored the next move, which had to be typed twice."
        elif not shown or shown == before.board or size_of(shown) < size_of(before.board):
            return None  # It may be asking something that we have not understood.
        elif extends(shown, before.board) and shown[turn.square] == other:
            did = f"The next move went to {self._reading.own[other]}, so the turn was lost."
        elif not shown[turn.square]:
            did = f"It then marked another square than the {PLACES[turn.square]}, which was typed."
        elif not extends(shown, before.board) or not self._runner.chance.is_possible:
            did = "It then showed another board than it does without that entry."
        else:
            return None
        return self._fault(entry, before, did, run)

    def _is_ignored(self, before: Turn, turn: Turn, keys: Keys) -> bool:
        """It asked for the move, and took it only the second time. `keys` end with the first."""
        move = self._reading.moves[turn.square]
        runs = [self._runner.run(each) for each in (keys[: -len(move) - 1], keys, (*keys, *move))]
        are_asked = all(run.prompt and run.prompt >= (before.prompt or set()) for run in runs[:2])
        once, twice = (self._reading.last_board(run.screen()) or before.board for run in runs[1:])
        return are_asked and once == before.board and twice[turn.square] == before.to_move

    def _fault(self, entry: BadEntry, before: Turn, did: str, run: Run) -> ItemFault:
        mover = self._reading.own[before.to_move]
        words = f"{move_text(entry.move)} {entry.what}, so it should ask {mover} again."
        return ItemFault(entry.item, f"{words} {did}".strip(), run.keys, run.crash)


def _longest_games(games: Games) -> list[list[Turn]]:
    """For each first move, the turns of the longest game that went well. The longest is first."""
    longest: dict[int, list[Turn]] = {}
    for turn in sorted(games.turns, key=lambda turn: -size_of(turn.board)):
        if not turn.fault and turn.parent and len(longest) < 9:
            longest.setdefault((route := turn.route())[1].square, route)
    return list(longest.values())


def messages_verdict(all_refusals: Sequence[Refusals]) -> ItemVerdict:
    """Whether it says anything when it refuses an entry. One that it takes fails its own item."""
    for refusals in all_refusals:
        games, reading = refusals.games, refusals.games.reading
        usual = _forms({line for t in games.turns if t.parent and t.goes_on for line in t.words})
        for entry, before, bad in refusals.refused:
            run, at = games.runner.run((*before.keys, *bad)), len(typed(before.keys))
            accepted = games.runner.run((*before.keys, *reading.moves[4]))
            known = usual | _forms([last_line(run, at), *_lines(reading, accepted, at + 1, -1)])
            if _forms(_lines(reading, run, at + 1, None)) <= known:
                words = (
                    f"{move_text(entry.move)} {entry.what}, and it is refused. But it prints no "
                    "words that an accepted move does not get, so the player is not told why."
                )
                return ItemFault("messages", words, run.keys)
    return True if any(each.refused for each in all_refusals) else None


def _lines(reading: Reading, run: Run, first: int, end: int | None) -> list[str]:
    """What these screens have, apart from boards."""
    screens = map(run.screen, range(len(run.screens))[first:end])
    return [line for screen in screens for line in reading.read(screen).words]


def _forms(lines: Iterable[str]) -> set[str]:
    """A count of tries does not make a line new."""
    return {without_numbers(line).strip() for line in lines if any(map(str.isalpha, line))}
