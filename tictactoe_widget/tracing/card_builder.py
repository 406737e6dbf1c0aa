"""Choose which calls of a trace to draw, and what each one's card says.

A large tree shows only the path to the current call, and each level's other children. A card's
route is the branches that lead to it, which a click on it sends back:

    root              route ()
      first call      route (0,)      shut, with a note of how many calls it made
      second call     route (1,)      the current one: it gets the `look` and the `flag`
      third call      route (2,)      "unseen" while stepping, as it has not been made yet
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Literal

from ..drawing.trees import MOST_ACROSS, Card
from ..drawing.words import brief, clip, count, labels, short_number
from ..logic.board import Board
from ..logic.effects import with_best_play
from ..logic.lines import with_mark
from ..reading.numbers import number_in
from .calls import Call
from .scores import ScoreReader, score_keys
from .trace import Trace

MOST_ARGUMENTS = 4
SAMPLE = 200  # So many calls are enough to show how a search passes its scores up.


def principal_variation(
    trace: Trace, played: int | None = None
) -> tuple[list[Call], tuple[int, ...]]:
    """The calls that the result came up through, and the squares chosen. Empty if unclear.

    `played` is the square that a game took from this answer, if one did.
    """
    root, search_call = trace.root, trace.root.search_call()
    sample = list(islice(root.walk(), 1, SAMPLE))
    scoring = ScoreReader(sample, score_keys(sample)[0])
    step, squares = scoring.move_behind_score(root), trace.squares
    # A value of 0 or 1 looks like a square. It is a value if the search's own line returned it.
    alike = [
        each.search_call().location for each in sample if each.turn == root.turn and each.calls
    ]
    is_value = search_call.is_recursive and root.value is search_call.value
    is_value = is_value and (not alike or search_call.location in alike)
    is_move = played is not None or (trace.is_adapted and not is_value)
    chosen = [call for call in root.calls if call.square in squares]
    if chosen and (is_move or not is_value):
        is_move = is_move or not (is_value or scoring.is_from_a_move(root))
        step = next((call for call in chosen if call.square == played), chosen[0])
    # Games played from each square give many results, and an average comes from all the moves.
    is_sampled = max(Counter(call.square for call in root.calls).values(), default=0) > 2
    blends = any(each.calls and scoring.is_blend(each) for each in sample)
    variation = []
    while step and root.has_returned and not is_sampled and (chosen or not blends):
        variation.append(step)
        step = None if blends else scoring.move_behind_score(step)
    return variation, squares if is_move else ()


def shown(value: object, most: int = 40) -> str:
    """A value in about so many characters. Whole parts are left out, and none is cut in two."""
    if isinstance(value, dict):
        parts = (f"{shown(key)}: {shown(part)}" for key, part in islice(value.items(), most))
        return _enclosed("{}", list(parts), most)
    if type(value) in (list, tuple) and isinstance(value, list | tuple) and len(value) > 1:
        brackets = "[]" if isinstance(value, list) else "()"
        return _enclosed(brackets, [shown(part) for part in value[:most]], most)
    number = None if isinstance(value, bool) else number_in(value)
    return clip(brief(value), 2 * most) if number is None else short_number(number)


def _enclosed(brackets: str, parts: list[str], most: int) -> str:
    kept = [part for at, part in enumerate(parts) if len(", ".join(parts[: at + 1])) <= most]
    return brackets[0] + ", ".join(kept + ["..."] * (len(kept) < len(parts))) + brackets[1]


def arguments_of(call: Call) -> list[str]:
    given = call.arguments | call.search_call().arguments
    short = {name: each for name, each in given.items() if len(brief(each)) < 25}
    return [f"{name}={shown(each)}" for name, each in short.items()]


def outcome_of(board: object) -> str:
    """How the game ends from this board, with best play."""
    return with_best_play(board) if isinstance(board, Board) else "no game gets here"


def situation_of(call: Call) -> str:
    if call.winners:
        return "both have lines" if len(call.winners) > 1 else f"{call.winners} has won"
    return "board full" if call.is_over else f"{call.turn} chooses"


@dataclass
class CardBuilder:
    """The calls around `path`, which leads from the top of a tree to one call."""

    path: list[Call]
    flag: str  # What to say on that call's card.
    look: Literal["current", "wrong"] = "current"
    variation: list[Call] = field(default_factory=list)
    chose: tuple[int, ...] = ()  # The first call's squares. They must not be drawn as a score.
    with_truth: bool = False
    # While stepping: whether that call has only begun, or has just returned. Nothing later shows.
    stage: Literal["", "begun", "returned"] = ""
    leading: list[Call] = field(default_factory=list)  # To show, if there is no room for all.

    @cached_property
    def _calls_on_ends(self) -> bool:
        """Whether the search makes a call even for a move that wins the game."""
        return any(call.winners for call in islice(self.path[0].walk(), 1, SAMPLE))

    def card(self, levels_above: int = 9) -> Card:
        """The whole tree if it is small. Else the path's last few levels, and their children."""
        start = max(0, len(self.path) - 1 - levels_above)
        is_small = not any(islice(self.path[0].walk(), 30, None))
        if is_small and (whole := self._card(self.path[0], (), True)).leaves <= MOST_ACROSS:
            return whole
        route = [self.path[at].calls.index(self.path[at + 1]) for at in range(start)]
        top = self._card(self.path[start], tuple(route), False)
        if start:
            top = replace(top, notes=(*top.notes, f"▴ {count(start, 'caller')}"))
        return top

    def _card(
        self, call: Call, route: tuple[int, ...], opens_all: bool, is_seen: bool = True
    ) -> Card:
        is_last = call is self.path[-1]
        is_waiting = call in self.path and self.stage and (not is_last or self.stage == "begun")
        calls, notes = call.calls, [situation_of(call), *arguments_of(call)[:MOST_ARGUMENTS]]
        title = shown(call.value) if call.has_returned else "no answer"
        if self.chose and not route:
            title = f"chose {labels(self.chose)}"
        if is_waiting:
            title = "..."
        elif call.is_from_memo:
            notes.insert(0, "from memory")
        if self.with_truth:
            notes.insert(0, f"truth: {outcome_of(call.board)}")
        children: list[Card] = []
        if opens_all or call in self.path:
            at = calls.index(self.path[len(route) + 1]) if call in self.path[:-1] else -1
            seen = at + 1 if is_waiting else len(calls)
            first = self._first_shown(calls, at)
            for n in range(first, min(len(calls), first + MOST_ACROSS)):
                children.append(self._card(calls[n], (*route, n), opens_all, is_seen and n < seen))
            if len(calls) > MOST_ACROSS:
                notes.append(f"calls {first + 1}-{first + MOST_ACROSS} of {len(calls):,} shown")
            others = self._not_called(call, is_seen and not is_waiting)
            children += others[: MOST_ACROSS - len(children)]
        elif calls:
            notes.append(f"▾ {count(len(calls), 'call')}")
        if any(each.dropped for each in call.with_helpers()):
            notes.append("calls not kept")
        look = "unseen" if not is_seen else self.look if is_last else ""
        is_principal = call in self.variation and not self.stage
        key = " ".join(["0", *map(str, route)])
        flag = self.flag if is_last else ""
        return Card(
            call.marks,
            call.square,
            title,
            tuple(notes),
            look,
            flag,
            is_principal,
            key,
            tuple(children),
        )

    def _first_shown(self, calls: list[Call], on_the_path: int) -> int:
        """Of more calls than fit in a row. `on_the_path` is one's index, or else -1."""
        first = on_the_path - MOST_ACROSS // 2
        if on_the_path < 0 and not self.stage:
            first = next((n for n, call in enumerate(calls) if call in self.leading), 0)
        return max(0, min(first, len(calls) - MOST_ACROSS))

    def _not_called(self, call: Call, is_seen: bool) -> list[Card]:
        """Cards for the moves that a helper alone looked at, and for those that were skipped."""
        cards = []
        for each in call.lookaheads_only:
            notes = (f"from {each.function.code.co_name}",)
            look: Literal["", "skipped", "unseen"] = "" if is_seen else "unseen"
            cards.append(Card(each.marks, each.square, shown(each.value), notes, look))
        is_blamed = call is self.path[-1] and self.look == "wrong" and not call.is_from_memo
        if call.has_returned and (call.calls or is_blamed):
            for square in call.skipped:
                marks, board = with_mark(call.turn, square, call.marks), call.board
                after = board.after(square) if isinstance(board, Board) else None
                # The call may have dealt with this move itself, from a memo or by seeing it end.
                is_unsure = call.read_memo or (after and after.is_over and not self._calls_on_ends)
                truth = (f"truth: {outcome_of(after)}",) if after and self.with_truth else ()
                title = "no call" if is_unsure else "skipped"
                look = "skipped" if is_seen else "unseen"
                cards.append(Card(marks, square, title, truth, look))
        return cards
