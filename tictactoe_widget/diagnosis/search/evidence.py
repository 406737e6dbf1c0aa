"""Pool several traces of one search, and pick the way to find its fault.

One small tree may hold no draw, or no win for O, so the scale is learned from all of them. Then:

    the tree breaks a rule of the game          shape.py has the fault
    the loss lies beyond its depth limit        it is no bug
    a scale fits its finished boards            judge.py follows the wrong score down
    none fits, as when a loss scores as a draw  the fault is in a finished board's score
"""

from collections.abc import Iterator

from ...logic.board import Board
from ...logic.solver import solve
from ...tracing.calls import Call
from ...tracing.scores import ScoreReader, score_keys
from ...tracing.trace import Trace
from .fault import Fault
from .judge import Judge, moves_of
from .scale import Scale, Terminals, choice_of, scales_for
from .shape import broken_rule, horizon_of, left_changed, paths_in, terminals_in, winner_at


class SearchEvidence:
    """`traces` are all on boards with the same number of marks.

    `.sample` is the calls that its conventions are learned from. `others` only add to those.
    `perspective` is the side whose loss is in question.
    """

    judge: Judge  # It has one only if `can_judge` is ever true.

    def __init__(self, traces: list[Trace], others: list[Trace], perspective: str) -> None:
        self.perspective, self.traces = perspective, [each for each in traces if not each.error]
        paths = [path for each in self.traces for path in paths_in(each.root) if path[1:]]
        self.all_traces = sorted(traces + others, key=lambda each: each.count)
        self.calls = [path[-1] for path in paths]
        more = [path for each in others if not each.error for path in paths_in(each.root)]
        self.sample = self.calls + [path[-1] for path in more if path[1:]]
        self.horizon = horizon_of(paths, self.sample)
        self._leaves = terminals_in(self.calls, self.sample)
        self.terminals = Terminals(self._leaves, perspective)
        # A call may return several numbers. The likeliest that a scale fits is its score.
        scorings = [ScoreReader(self.sample, key) for key in score_keys(self.sample)]
        regular = [
            each for each in scorings if all(_has_legal_scored_moves(t, each) for t in self.traces)
        ]
        fitting = [
            scales for each in regular if (scales := scales_for(each, self.terminals, perspective))
        ]
        self.scoring = fitting[0][0].scoring if fitting else (regular or scorings)[0]
        self._has_judge = False
        self.gives_moves = True  # Unless it is asked about as a value function.
        self._has_wrong_terminals = False
        if fitting:
            self._choose_judge(fitting[0])
        elif len(regular) == 1:
            self._has_wrong_terminals = self._terminals_are_its_own()

    def _terminals_are_its_own(self) -> bool:
        """Whether the scores that are out of order are more than bounds that it was given."""
        leaves = [call for call in self._leaves if not self.scoring.bound_returned(call)]
        own, every = Terminals(leaves, self.perspective), self.terminals
        is_excused = own.lost and own.drawn and scales_for(self.scoring, own, self.perspective)
        return bool(every.lost and (every.drawn or every.won) and not is_excused)

    def _choose_judge(self, scales: list[Scale]) -> None:
        """Judge by the likeliest scale, unless the choices are plainly meant for another."""
        negates = self.scoring.negates
        self.judge = Judge(scales[0], self.terminals, self.sample, self.horizon)
        self._has_judge = negates == scales[0].negates or (negates is None and len(scales) == 1)
        if negates is not None and negates != scales[0].negates:
            x, o = (choice_of(self.scoring, self.sample, side) for side in "XO")
            if x and o:
                # Negamax takes `max` for both sides, and plain minimax does not. If its choices
                # suit the way that it passes scores up, the finished boards are what is wrong.
                self._has_wrong_terminals = x == o if negates else x != o
                self._has_judge = not self._has_wrong_terminals

    def can_judge(self, trace: Trace) -> bool:
        return self._has_judge and not trace.error and _has_legal_scored_moves(trace, self.scoring)

    def are_alike(self, call: Call, other: Call) -> bool:
        return call.marks == other.marks and self.scoring.score(call) == self.scoring.score(other)

    def fault_in_value(self, trace: Trace) -> Fault | None:
        """Why a value function is wrong, where X's win is 1 and O's is -1. None if it is right."""
        root, score, self.gives_moves = trace.root, self.scoring.score(trace.root), False
        if (fault := broken_rule(trace)) or trace.error or score is None:
            return fault
        if root.is_over:
            if self._is_scored_for_x(root):
                return None
            return Fault("played on" if root.calls else "root terminal score", (root,))
        # So small a tree has too few endings to learn from, so use the exercise's own scale,
        # unless the function wraps a search that has another.
        if all(self._is_scored_for_x(c) for c in self.sample if c.is_over and not c.calls):
            sign = 1 if self.perspective == "X" else -1
            scale = Scale(self.scoring, self.perspective, sign, negates=False)
            self.judge = Judge(scale, self.terminals, self.sample, self.horizon)
            self._has_judge = True
        if not self.can_judge(trace) or not self.judge.is_wrong(root, 0):
            return None
        return self.judge.fault_below((root,))

    def _is_scored_for_x(self, end: Call) -> bool:
        score = self.scoring.score(end)
        if score is None:
            return False
        return {"X": score > 0, "O": score < 0, "": score == 0}.get(end.winners, False)

    def faults_in_move(self, trace: Trace, squares: list[int]) -> Iterator[Fault]:
        """Why a strategy failed, by choosing these squares or none."""
        root = trace.root
        if fault := broken_rule(trace):
            yield fault
            return
        if squares and (fault := self._summed(trace)):
            yield fault
            return
        if _gave_nothing(root) and not trace.squares and self.can_judge(trace):
            fault = self.judge.no_square(root)
            if fault.kind != "unsettled":
                yield fault
        for square in squares:
            fault = Fault("unsettled", (root,))
            if self._is_out_of_sight(trace.board, square):
                yield self._horizon_after(trace, square)
                continue
            if self.can_judge(trace):
                fault = self.judge.fault_at_root(root, square)
            elif self._has_wrong_terminals:
                fault = self._played_on() or self._terminals_out_of_order(trace) or fault
            if fault.kind in ("skipped", "unsettled", "not over", "terminals out of order"):
                fault = left_changed(trace) or fault
            yield fault

    def _summed(self, trace: Trace) -> Fault | None:
        """A call that adds up its moves' scores, if all of them do."""
        scoring = self.scoring
        moves = {call: scoring.scores_of_moves(call) for call in self.sample if not call.is_over}
        sums = {call: sum(scores) for call, scores in moves.items() if len(scores) > 1}
        if all(scoring.score(call) == total for call, total in sums.items()):
            for path in sorted(paths_in(trace.root), key=len, reverse=True):
                if path[-1] in sums and sums[path[-1]] not in moves[path[-1]]:
                    return Fault("summed", path)
        return None

    def _is_out_of_sight(self, board: Board, square: int) -> bool:
        """Whether the depth limit hides both the loss after this move and any win in its place."""
        if self.horizon is None or board.turn != self.perspective:
            return False
        truth = solve(board)
        sees_win = truth.result == "win" and truth.plies <= self.horizon
        return not sees_win and 1 + solve(board.after(square)).plies > self.horizon

    def _horizon_after(self, trace: Trace, square: int) -> Fault:
        """Where it stopped looking, on the way to the loss after this move."""
        path = [trace.root]
        while isinstance(board := path[-1].board, Board):
            wanted = [square] if len(path) == 1 else solve(board).best
            moves = [m for m in moves_of(path[-1]) if m.square in wanted and m.turn != board.turn]
            if not (moves := [move for move in moves if not move.is_over]):
                break
            path.append(max(moves, key=lambda move: solve(move.board).plies))
        if len(path) - 1 != self.horizon:
            return Fault("beyond horizon", (trace.root,), square)
        return Fault("horizon", tuple(path), square)

    def _played_on(self) -> Fault | None:
        """A call that went on after a win, and came to the score of a draw."""
        for trace in self.all_traces:
            for path in paths_in(trace.root):
                call = path[-1]
                if call.winners and call.calls and self.scoring.score(call) == self.scoring.draw:
                    return Fault("played on", path)
        return None

    def _terminals_out_of_order(self, trace: Trace) -> Fault | None:
        """A finished board whose score is out of order, and another that shows it."""
        scoring, terminals = self.scoring, self.terminals

        def clashes(scale: Scale) -> list[tuple[Call, Call]]:
            lost = {scale.worth(call): call for call in terminals.lost[::-1]}
            safe = {
                (scale.worth(c), winner_at(c)): c for c in (terminals.drawn + terminals.won)[::-1]
            }
            return [(lost[low], safe[high]) for low in lost for high in safe if low >= high[0]]

        def wins_in_clashes(scale: Scale) -> int:
            return len([safe for _, safe in clashes(scale) if winner_at(safe)])

        negates = [False, True] if scoring.negates is None else [scoring.negates]
        every = [
            Scale(scoring, self.perspective, sign, each) for each in negates for sign in (1, -1)
        ]
        # Of two readings that are equally bad, the one that tells the two wins apart is likelier.
        scale = min(every, key=lambda s: (s.disorders(terminals), wins_in_clashes(s)))
        # A call that scored its last move by itself may have gone wrong in choosing instead.
        scored = {call for call in self._leaves if not call.lookaheads_only}
        paths = [path for path in paths_in(trace.root) if path[-1] in scored]
        found = {(winner_at(path[-1]), scoring.score(path[-1])): path for path in paths[::-1]}
        ties_first = sorted(clashes(scale), key=lambda p: scale.worth(p[0]) != scale.worth(p[1]))
        for lost, safe in ties_first:
            # A draw is the likelier fault, unless its score is a usual one.
            is_odd = not winner_at(safe) and scoring.score(safe) not in (0, 0.5)
            pairs = [(safe, lost), (lost, safe)] if is_odd else [(lost, safe), (safe, lost)]
            for call, other in pairs:
                path = found.get((winner_at(call), scoring.score(call)))
                if path and other in scored:
                    return Fault("terminals out of order", path, other=other)
        return None


def _has_legal_scored_moves(trace: Trace, scoring: ScoreReader) -> bool:
    """Whether every call is on a legal move, and has one score."""
    for *_, call in paths_in(trace.root):
        moves = [] if call.is_over else call.calls
        scores = {(move.square, scoring.score(move)) for move in moves}
        are_legal = all(move.square is not None and move.turn != call.turn for move in moves)
        if not are_legal or len(scores) > len(dict(scores)) or None in dict(scores).values():
            return False
    return True


def _gave_nothing(root: Call) -> bool:
    """Whether a `return` statement gave None or -1, which programs use for "no move yet"."""
    locations = [each.location for each in root.chain() if each.location]
    parts = root.value if isinstance(root.value, tuple | list) else [root.value]
    is_nothing = all(part is None or (type(part) is int and part == -1) for part in parts)
    return is_nothing and bool(locations) and locations[0].text.startswith("return ")
