"""Trace a search on the smallest boards where it goes wrong, and name the cause if it is plain.

It first runs with its memory off. If the mistakes stay, memory is not to blame for them.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import groupby
from time import perf_counter

from ...guard.calls import Call
from ...guard.guard import Guard
from ...guard.recorder import MOST_KEPT, Memory
from ...guard.state import State
from ...logic.board import Board
from ...logic.solver import result
from ...logic.tree import simplest_first, unfinished_positions
from ...strategy.answers import Strategy
from ...strategy.tracing import Trace, trace_of
from ..probes import OutOfTime
from ..report import Finding
from .evidence import Evidence
from .shape import is_search
from .telling import finding_of
from .verdict import ORDER, Verdict
from .visits import expects_help

SECONDS = 6
SECONDS_A_TRACE = 2
MOST_BOARDS = 12  # Of one size, on which it went wrong. As many others are traced beside them.
ENOUGH_CALLS = 15_000  # For the boards of one size.


class Inquiry:
    """The experiments on one search. Use it inside `inquiry`."""

    def __init__(self, function: Strategy, guard: Guard) -> None:
        self._function, self._guard, self._until = function, guard, perf_counter() + SECONDS
        self.state = State(function, "")
        self._memories: list[dict[object, object]] = []
        self._remembers = False
        self._kind = ""  # Of the verdict behind the finding.
        self.uses_chance = False  # Then it may pick a worse move, or skip some, on purpose.
        self.may_be_misread = False  # Its answers may not be the squares that it means.
        self.may_not_fit = False  # It may be written for other marks, one side or another board.
        self.finding: Finding | None = None  # The best so far, which is kept if time runs out.

    def into_mistakes(self, boards: Sequence[Board], games: Sequence[Sequence[Board]]) -> None:
        """`boards` are where it failed, and `games` are the boards it met in some lost games."""
        boards = sorted(set(boards), key=lambda board: (len(board.free), simplest_first(board)))
        sizes_right = 0
        for _, same_size in groupby(boards, lambda board: len(board.free)):
            layer = list(same_size)
            traces = self._traces(_spread(layer, MOST_BOARDS))
            victim, first = layer[0].turn, [call for t in traces for call in t.root.calls]
            if not first or any(call.square is None or call.turn == victim for call in first):
                self.may_not_fit = True
            failed = [t for t in traces if is_search(t) and (_throws(t, victim) or not t.squares)]
            if failed and self._settle(failed, self._evidence(traces, victim)):
                if self._kind in ("played on", "no square") and not any(t.squares for t in failed):
                    self._shrink(len(layer[0].free), victim)
                return
            sizes_right += not failed
            if sizes_right == 3:
                break
        if self._remembers and not self.finding:
            self._into_memory(boards, games)

    def into_visits(self, boards: Sequence[Board]) -> None:
        """`boards` are where it missed a block."""
        self.finding = expects_help(self._function, boards, self._guard, self._until)

    def into_move(self, board: Board, victim: str) -> None:
        """Its move on this board changes whether `victim` loses."""
        trace = self._trace(board)
        if is_search(trace) and (_throws(trace, victim) or not trace.squares):
            self._settle([trace], self._evidence([trace], victim))

    def into_value(self, board: Board, victim: str) -> None:
        """Its value for this board is wrong about whether `victim` loses, and for none smaller."""
        trace = self._trace(board)
        if not is_search(trace):
            return
        evidence = self._evidence([trace], victim)
        verdict = evidence.on_value(trace)
        if verdict is None and self._remembers:
            verdict = evidence.on_value(trace := self._trace(board, "kept"))
            verdict = verdict if verdict and verdict.kind == "remembered" else None
        if verdict:
            self.finding = finding_of(verdict, trace, evidence)

    def _trace(self, board: Board, memory: Memory = "off") -> Trace:
        if perf_counter() > self._until:
            raise OutOfTime
        trace = trace_of(self._function, board, self._guard, memory)
        if trace.count > MOST_KEPT or (trace.error and trace.error.ran_out_of):
            raise OutOfTime
        self.may_not_fit = self.may_not_fit or trace.has_other_marks
        self._memories = trace.memories or self._memories
        self._remembers = self._remembers or bool(trace.memories) or trace.has_caches
        return trace

    def _traces(self, boards: Sequence[Board]) -> list[Trace]:
        traces: list[Trace] = []
        for board in boards:
            if sum(each.count for each in traces) < ENOUGH_CALLS:
                traces.append(self._trace(board))
        return traces

    def _evidence(self, traces: list[Trace], victim: str) -> Evidence:
        """These traces, with enough others beside them to show every kind of ending and choice."""
        size, done = len(traces[0].board.free), [each.board for each in traces]
        boards = [b for b in unfinished_positions() if b.turn == done[0].turn and b not in done]
        alike = [board for board in boards if len(board.free) == size]
        larger = [b for b in boards if len(b.free) in (5, 6) and result(b) == "draw"]
        more, others = self._traces(_spread(alike, MOST_BOARDS)), self._traces(_spread(larger, 3))
        return Evidence(traces + more, others, victim)

    def _settle(self, failed: list[Trace], evidence: Evidence) -> bool:
        """Note what these failures show. True if that is a fault in the search."""
        found = [
            (verdict, trace)
            for trace in failed
            for verdict in evidence.on_move(trace, _throws(trace, evidence.victim))
        ]
        found = [(self._doubted(verdict, evidence), trace) for verdict, trace in found]
        if not found:
            return False
        verdict, trace = min(found, key=lambda each: (ORDER.index(each[0].kind), each[1].count))
        is_fault = verdict.kind not in ("unsettled", "horizon", "cut off")
        # A depth limit is named only if it explains every mistake that was looked into.
        is_news = self.finding is None or (self.finding.cause and verdict.kind == "unsettled")
        if is_fault or is_news:
            self.finding, self._kind = finding_of(verdict, trace, evidence), verdict.kind
        return is_fault

    def _doubted(self, verdict: Verdict, evidence: Evidence) -> Verdict:
        """The verdict, unless chance or a misread answer could account for it."""
        is_doubted = False
        if verdict.kind == "wrong square":
            is_habit = evidence.judge.times_worst(evidence.traces) > 2
            is_doubted = (self.uses_chance or self.may_be_misread) and not is_habit
        elif verdict.kind == "skipped":  # A random game tries one move at each step.
            is_doubted = self.uses_chance and all(len(c.calls) < 2 for c in evidence.habits)
            is_doubted = is_doubted or (self.may_be_misread and len(verdict.path) == 1)
        return Verdict("unsettled", verdict.path[:1]) if is_doubted else verdict

    def _shrink(self, size: int, turn: str) -> None:
        """An error ends a game before the small boards, on which the same fault is plainer."""
        kind = self._kind
        small = [
            b for b in unfinished_positions() if b.turn == turn and 1 < len(b.free) < min(4, size)
        ]
        traces = self._traces(_spread(small, 2 * MOST_BOARDS))
        if traces:
            evidence = self._evidence(traces, turn)
            for trace in traces:
                for verdict in evidence.on_move(trace, []):
                    if verdict.kind == kind:
                        self.finding = finding_of(verdict, trace, evidence)
                        return

    def _into_memory(self, boards: list[Board], games: Sequence[Sequence[Board]]) -> None:
        """Let it remember again, and look for a mistake that goes when its memory is off."""
        worked_out: dict[object, Call] = {}

        def is_found_on(board: Board) -> bool:
            trace = self._trace(board, "kept")
            # With its memory off, a search from a larger board would take too long.
            squares = _throws(trace, board.turn) if len(board.free) < 8 else []
            found = self._is_from_memory(trace, squares[0], worked_out) if squares else False
            worked_out.update({call.marks: call for call in trace.root.walk() if call.calls})
            return found

        def forget() -> None:  # So that it is seen to work each value out.
            worked_out.clear()
            self.state.empty_caches()
            for memory in self._memories:
                memory.clear()

        for board in boards[:MOST_BOARDS]:  # Just after a move in the other seat.
            forget()
            before = (b for b in unfinished_positions() if len(b.free) == len(board.free) + 1)
            earlier = next((b for b in before if board in map(b.after, b.free)), board)
            if len(board.free) < 6 and (is_found_on(earlier) or is_found_on(board)):
                return
        forget()
        some, met = boards[: 4 * MOST_BOARDS], [board for game in games for board in game]
        openings = dict.fromkeys(board for board in met if len(board.free) > 6)
        if not any(map(is_found_on, [*openings, *some, *met])):
            self.state.restore()
            worked_out.clear()
            any(map(is_found_on, some))

    def _is_from_memory(self, trace: Trace, square: int, worked_out: dict[object, Call]) -> bool:
        """Note a mistake that goes when its memory is off. True if the very call was found."""
        board = trace.board
        with State(self._function, "").revisited():
            forgetful = self._trace(board)
            if not is_search(forgetful) or not forgetful.squares or _throws(forgetful, board.turn):
                return False
            evidence = self._evidence([forgetful], board.turn)
        verdict = evidence.judge.top(trace.root, square) if evidence.can_judge(trace) else None
        if verdict and verdict.kind == "remembered":
            earlier = [call for call in trace.root.walk() if call.calls]
            origins = [c for c in [worked_out.get(verdict.call.marks), *earlier] if c]
            same = [c for c in origins if evidence.are_alike(c, verdict.call)]
            self.finding = finding_of(replace(verdict, other=(*same, None)[0]), trace, evidence)
            return True
        if not self.uses_chance and not self.finding:
            self.finding = finding_of(Verdict("remembered", (trace.root,), square), trace, evidence)
        return False


@contextmanager
def inquiry(function: Strategy, guard: Guard) -> Iterator[Inquiry]:
    """An inquiry that stops when its time is up, and leaves the function's state as it was."""
    limit, guard.time_limit = guard.time_limit, SECONDS_A_TRACE
    asking = Inquiry(function, guard)
    try:
        with suppress(OutOfTime):
            yield asking
    finally:
        guard.time_limit = limit
        asking.state.restore()


def _throws(trace: Trace, victim: str) -> list[int]:
    """The squares that it chose which change whether the victim loses."""
    board = trace.board
    lost = "loss" if board.turn == victim else "win"
    return [s for s in trace.squares if (result(board, s) == lost) != (result(board) == lost)]


def _spread(boards: list[Board], most: int) -> list[Board]:
    return boards[:: len(boards) // most + 1]
