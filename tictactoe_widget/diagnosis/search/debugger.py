"""Trace a search on the smallest boards where it goes wrong, and name the cause if it is plain.

This is algorithmic debugging, with the solver as the oracle. The search first runs with its memos
off. If the mistakes stay, a memo is not to blame for them.

>>> def worth(board):
...     if board.is_over:
...         return -1 if board.winner else 0
...     return min(-worth(board.after(square)) for square in board.free)  # It should be max.
>>> def mine(board): return {square: -worth(board.after(square)) for square in board.free}
>>> boards = [mistake.board for mistake in check(mine, start="X.. .O. ..X").mistakes]
>>> from tictactoe_widget.checker.context import checking
>>> with checking(mine, "mine", None) as context, debugging(mine, context) as debugger:
...     debugger.debug_mistakes(boards, games=[])
>>> debugger.finding.cause
'wrong choice'
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import groupby

from ...checker.context import CheckContext
from ...checker.finding import Finding
from ...checker.proof import Proof
from ...logic.board import Board
from ...logic.game import game_of
from ...logic.solver import result
from ...logic.tree import simplest_first, unfinished_positions
from ...strategy.answers import Strategy
from ...tracing.calls import Call
from ...tracing.functions import may_recurse
from ...tracing.recorder import MOST_KEPT, MemoMode
from ...tracing.trace import Trace, trace_of
from ..probes import WORK, OutOfBudget, spread
from .evidence import SearchEvidence
from .fault import ORDER, Fault
from .messages import finding_of
from .shape import is_search

# After a taken square or a 9, the squares in its other answers may be misread too.
_MISREAD = "taken", "nine"

TRACED_CALL = 20  # Costs as much as so many plain ones.
MOST_TRACED = 400_000  # On one board, with the calls of helpers.
MOST_BOARDS = 12  # Of one size, on which it went wrong. As many others are traced beside them.
ENOUGH_CALLS = 15_000  # For the boards of one size.


def first_wrong_call(proof: Proof) -> tuple[Finding | None, bool]:
    """The finding, if the strategy searches, and whether it was seen to read its board rightly."""
    strategy, context, errors = proof.strategy, proof.context, proof.errors
    boards = [mistake.board for mistake in proof.mistakes] + list(errors)
    if not boards or not may_recurse(strategy):
        return None, False
    games = [
        [board for board, _ in game_of(proof.start, squares).history if board.turn == seat.mark]
        for seat in proof.seat_checks
        for squares in seat.some_losses()
    ]
    with debugging(strategy, context) as debugger:
        debugger.uses_chance = proof.uses_chance
        debugger.may_be_misread = any(error.kind in _MISREAD for error in errors.values())
        debugger.debug_mistakes(boards, games)
    is_in_doubt = debugger.may_be_misread or debugger.may_not_fit
    return debugger.finding, bool(debugger.finding) and not is_in_doubt


class SearchDebugger:
    """The experiments on one search. Use it inside `debugging`."""

    def __init__(self, function: Strategy, context: CheckContext) -> None:
        self._function, self._context = function, context
        self.state, self.allowance = context.snapshot.now(), context.budget.allow(1, WORK)
        self._memos: list[dict[object, object]] = []
        self._has_memo = False
        self._kind = ""  # Of the fault behind the finding.
        self.uses_chance = False  # Then it may pick a worse move, or skip some, on purpose.
        self.may_be_misread = False  # Its answers may not be the squares that it means.
        self.may_not_fit = False  # It may be written for other marks, one side or another board.
        self.finding: Finding | None = None  # The best so far, which is kept if the calls run out.

    def debug_mistakes(self, boards: Sequence[Board], games: Sequence[Sequence[Board]]) -> None:
        """`boards` are where it failed, and `games` are the boards it met in some lost games."""
        boards = sorted(set(boards), key=lambda board: (len(board.free), simplest_first(board)))
        sizes_right = 0
        for _, same_size in groupby(boards, lambda board: len(board.free)):
            layer = list(same_size)
            traces = self._traces(spread(layer, MOST_BOARDS))
            perspective, first = layer[0].turn, [call for t in traces for call in t.root.calls]
            if not first or any(call.square is None or call.turn == perspective for call in first):
                self.may_not_fit = True
            failed = [t for t in traces if is_search(t) and _fails(t, perspective)]
            if failed and self._note_best_fault(failed, self._evidence(traces, perspective)):
                if self._kind in ("played on", "no square") and not any(t.squares for t in failed):
                    self._shrink(len(layer[0].free), perspective)
                return
            if not failed:
                sizes_right += 1
            if sizes_right == 3:
                break
        if self._has_memo and not self.finding:
            self._debug_memo(boards, games)

    def debug_move(self, board: Board) -> None:
        """It gives no move on this board, or one that changes the result."""
        trace = self._trace(board)
        loses = any(result(board, square) == "loss" for square in trace.squares)
        perspective = board.opponent if result(board) == "win" and not loses else board.turn
        if is_search(trace) and _fails(trace, perspective):
            self._note_best_fault([trace], self._evidence([trace], perspective))

    def debug_value(self, board: Board, perspective: str) -> None:
        """This is the smallest board whose value is wrong about whether `perspective` loses."""
        trace = self._trace(board)
        if not is_search(trace):
            return
        evidence = self._evidence([trace], perspective)
        fault = evidence.fault_in_value(trace)
        if fault is None and self._has_memo:
            fault = evidence.fault_in_value(trace := self._trace(board, "kept"))
            fault = fault if fault and fault.kind == "remembered" else None
        if fault:
            self.finding = finding_of(fault, trace, evidence)

    def _trace(self, board: Board, memo_mode: MemoMode = "off") -> Trace:
        if self.allowance.is_spent():
            raise OutOfBudget
        budget = self._context.budget
        trace = budget.spend(
            0, trace_of, self._function, board, budget.guard, memo_mode, MOST_TRACED
        )
        budget.calls += TRACED_CALL * trace.work
        if trace.error and trace.error.ran_out_of == "time":
            self.allowance.cut_short()
        if trace.count > MOST_KEPT or (trace.error and trace.error.ran_out_of):
            raise OutOfBudget
        self.may_not_fit = self.may_not_fit or trace.has_other_marks
        self._memos = trace.memos or self._memos
        self._has_memo = self._has_memo or bool(trace.memos) or trace.has_caches
        return trace

    def _traces(self, boards: Sequence[Board]) -> list[Trace]:
        traces: list[Trace] = []
        for board in boards:
            if sum(each.count for each in traces) < ENOUGH_CALLS:
                traces.append(self._trace(board))
        return traces

    def _evidence(self, traces: list[Trace], perspective: str) -> SearchEvidence:
        """These traces, with enough others beside them to show every kind of ending and choice."""
        size, done = len(traces[0].board.free), [each.board for each in traces]
        boards = [b for b in unfinished_positions() if b.turn == done[0].turn and b not in done]
        alike = [board for board in boards if len(board.free) == size]
        larger = [b for b in boards if len(b.free) in (5, 6) and result(b) == "draw"]
        more, others = self._traces(spread(alike, MOST_BOARDS)), self._traces(spread(larger, 3))
        return SearchEvidence(traces + more, others, perspective)

    def _note_best_fault(self, failed: list[Trace], evidence: SearchEvidence) -> bool:
        """Note what these failures show. True if that is a fault in the search."""
        perspective = evidence.perspective
        found = [
            (self._unless_excused(fault, evidence), trace)
            for trace in failed
            for fault in evidence.faults_in_move(trace, _costly_squares(trace, perspective))
        ]
        if not found:
            return False
        fault, trace = min(found, key=lambda each: (ORDER.index(each[0].kind), each[1].count))
        is_fault = fault.kind not in ("unsettled", "horizon", "beyond horizon")
        # A depth limit is named only if it explains every mistake that was looked into.
        replaces = self.finding is None or (self.finding.cause and fault.kind == "unsettled")
        if is_fault or replaces:
            self.finding, self._kind = finding_of(fault, trace, evidence), fault.kind
        return is_fault

    def _unless_excused(self, fault: Fault, evidence: SearchEvidence) -> Fault:
        """The fault, unless chance or a misread answer could account for it."""
        is_excused = False
        if fault.kind == "wrong square":
            is_systematic = evidence.judge.times_worst(evidence.traces) > 2
            is_excused = (self.uses_chance or self.may_be_misread) and not is_systematic
        elif fault.kind == "skipped":  # A random game tries one move at each step.
            is_excused = self.uses_chance and all(len(c.calls) < 2 for c in evidence.sample)
            is_excused = is_excused or (self.may_be_misread and len(fault.path) == 1)
        return Fault("unsettled", fault.path[:1]) if is_excused else fault

    def _shrink(self, size: int, turn: str) -> None:
        """Look for the same fault on smaller boards, which an error kept the check from."""
        kind = self._kind
        small = [
            b for b in unfinished_positions() if b.turn == turn and 1 < len(b.free) < min(4, size)
        ]
        traces = self._traces(spread(small, 2 * MOST_BOARDS))
        if traces:
            evidence = self._evidence(traces, turn)
            for trace in traces:
                for fault in evidence.faults_in_move(trace, []):
                    if fault.kind == kind:
                        self.finding = finding_of(fault, trace, evidence)
                        return

    def _debug_memo(self, boards: list[Board], games: Sequence[Sequence[Board]]) -> None:
        """Turn its memos on again, and look for a mistake that goes when they are off."""
        worked_out: dict[object, Call] = {}

        def is_found_on(board: Board) -> bool:
            trace = self._trace(board, "kept")
            # With its memos off, a search from a larger board would take too long.
            squares = _costly_squares(trace, board.turn) if len(board.free) < 8 else []
            found = self._is_from_memo(trace, squares[0], worked_out) if squares else False
            worked_out.update({call.marks: call for call in trace.root.walk() if call.calls})
            return found

        def forget() -> None:  # So that it is seen to work each value out.
            worked_out.clear()
            self._context.empty_caches()
            for memo in self._memos:
                memo.clear()

        for board in boards[:MOST_BOARDS]:  # Try each just after a move made in the other seat.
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

    def _is_from_memo(self, trace: Trace, square: int, worked_out: dict[object, Call]) -> bool:
        """Note a mistake that goes when its memos are off. True if the very call was found."""
        board = trace.board
        with_memos = self.state.now()
        try:
            without_memo = self._trace(board)
            if not is_search(without_memo) or _fails(without_memo, board.turn):
                return False
            evidence = self._evidence([without_memo], board.turn)
        finally:
            with_memos.restore()
        can_judge = evidence.can_judge(trace)
        fault = evidence.judge.fault_at_root(trace.root, square) if can_judge else None
        if fault and fault.kind == "remembered":
            earlier = [call for call in trace.root.walk() if call.calls]
            origins = [c for c in [worked_out.get(fault.call.marks), *earlier] if c]
            same = [c for c in origins if evidence.are_alike(c, fault.call)]
            self.finding = finding_of(replace(fault, other=(*same, None)[0]), trace, evidence)
            return True
        if not self.uses_chance and not self.finding:
            self.finding = finding_of(Fault("remembered", (trace.root,), square), trace, evidence)
        return False


@contextmanager
def debugging(function: Strategy, context: CheckContext) -> Iterator[SearchDebugger]:
    """A debugger that stops when its calls are spent, and leaves the function's state as it was."""
    debugger = SearchDebugger(function, context)
    try:
        with suppress(OutOfBudget):
            yield debugger
    finally:
        debugger.state.restore()
    if debugger.allowance.was_cut_short:
        debugger.finding = None


def _fails(trace: Trace, perspective: str) -> bool:
    return not trace.squares or bool(_costly_squares(trace, perspective))


def _costly_squares(trace: Trace, perspective: str) -> list[int]:
    """The squares that it chose which change whether the side `perspective` loses."""
    board = trace.board
    lost = "loss" if board.turn == perspective else "win"
    return [s for s in trace.squares if (result(board, s) == lost) != (result(board) == lost)]
