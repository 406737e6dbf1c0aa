"""Follow a wrong value down a tree, to the call that is wrong although its moves are right.

Under alpha-beta most values are only bounds, and are not wrong for missing the truth. So the way
down keeps to the calls whose values were relied on: a call that claims too much for its mover
relied on its first best move, and one that claims too little relied on all of them.
"""

import re

from ...guard.calls import Call
from ...logic.board import Board
from ...logic.solver import result, solve
from ...strategy.tracing import Trace
from .scale import Ends, Scale
from .verdict import Kind, Verdict


def moves_of(call: Call) -> list[Call]:
    """Its calls, with one for each square."""
    return list({each.square: each for each in call.calls}.values())


class Judge:
    """Judges the trees of one search. `horizon` is how many moves ahead it looks, if limited."""

    def __init__(self, scale: Scale, ends: Ends, calls: list[Call], horizon: int | None) -> None:
        self.scale, self.values, self.victim = scale, scale.values, scale.victim
        self._horizon = horizon
        self._end_places = {call.worker().place for kind in ends.kinds for call in kind}
        self._inner_places = {call.worker().place for call in calls if call.calls}
        self._calls_on_wins = any(call.winners for call in calls)
        # One that takes an average, say, may hit on a move's score by chance.
        mixed = [call for call in calls if len(set(self.values.scores_of_moves(call))) > 1]
        blends = sum(self.values.is_blend(call) for call in mixed)
        self._keeps_one = blends <= len(mixed) / 10
        self._losses = [scale.worth(call) for call in ends.lost]
        self._wins = [scale.worth(call) for call in ends.won]
        draws = [scale.worth(call) for call in ends.drawn]
        worst = max(self._losses, default=min(self._wins, default=0) - 1)
        middle = 0 if worst < 0 else (worst + min(self._wins, default=worst + 1)) / 2
        self._least_safe = min(draws + self._wins) if draws else middle

    def says_lost(self, call: Call) -> bool:
        worth = self.scale.worth(call)
        if self._horizon is None:
            return worth < self._least_safe
        return bool(self._losses) and worth <= max(self._losses)  # All else is a guess.

    def is_wrong(self, call: Call, depth: int) -> bool:
        board = call.board
        if not isinstance(board, Board):
            return False
        if self.says_lost(call):
            return not self._is_lost(board, 99)
        return self._is_lost(board, 99 if self._horizon is None else self._horizon - depth)

    def _is_lost(self, board: Board, within: int) -> bool:
        loses = result(board) == ("loss" if board.turn == self.victim else "win")
        return loses and solve(board).plies <= within

    def _merit(self, move: Call, mover: str) -> float:
        return self.scale.worth(move) * (1 if mover == self.victim else -1)

    def _says_good(self, call: Call, mover: str) -> bool:
        return self.says_lost(call) != (mover == self.victim)

    def best_move(self, call: Call) -> Call:
        """The first of the moves that its own scores make best for its mover."""
        return max(moves_of(call), key=lambda move: self._merit(move, call.turn))

    def is_upside_down(self, calls: list[Call], traces: list[Trace]) -> bool:
        """Whether every level always kept the move that its own scores make the worst."""
        seen = set()
        for call in calls:
            moves = {self._merit(move, call.turn): move for move in moves_of(call)}
            if len(moves) > 1 and not self.values.is_given(call):
                worst, best = (
                    self.values.passes(moves[end(moves)], call, self.scale.flips)
                    for end in (min, max)
                )
                seen.add((call.turn, worst and not best))
        return seen == {("X", True), ("O", True)} and self.times_worst(traces) > 0

    def times_worst(self, traces: list[Trace]) -> int:
        """On how many boards the top call had a choice, if it chose the worst on all. Else 0."""
        worst = []
        for trace in traces:
            merits = {m.square: self._merit(m, trace.root.turn) for m in moves_of(trace.root)}
            if len(set(merits.values())) > 1:
                worst.append({merits.get(s) for s in trace.squares} == {min(merits.values())})
        return len(worst) * all(worst)

    def top(self, root: Call, square: int) -> Verdict:
        """Why the top call chose this square, which throws the game or a win away."""
        for helper in root.with_helpers():
            # A value function may have been asked about the first board too.
            is_value = helper.is_recursive and helper.place in self._inner_places
            if is_value and self.values.score(helper) is not None and self.is_wrong(helper, 0):
                verdict = self.wrong((root,), helper)
                if verdict.kind != "unsettled":
                    return verdict
        moves = moves_of(root)
        chosen = next((move for move in moves if move.square == square), None)
        if not moves:
            return Verdict("unsettled", (root,))
        best = self.best_move(root)
        if chosen is None or not self._says_good(chosen, root.turn):
            if self._says_good(best, root.turn):
                return Verdict("wrong square", (root,), best.square, chosen)
            return self._too_little((root,), root)
        verdict = self.wrong((root, chosen))
        earlier = moves[: moves.index(chosen)]
        ties = [move for move in earlier if self.scale.worth(move) == self.scale.worth(chosen)]
        if ties and verdict.kind in ("skipped", "given bound"):
            # A value that only equals the best so far may be a bound, and rightly so.
            is_passed = self._was_given(chosen, ties[0]) and not self._was_given(moves[0], ties[0])
            return Verdict("tied bound", (root,), square, ties[0]) if is_passed else verdict
        return verdict

    def _was_given(self, call: Call, other: Call) -> bool:
        score = self.values.score(other)
        assert score is not None
        given = [each for each in call.worker().arguments.values() if type(each) in (int, float)]
        return score in given or self.values.flipped(score) in given

    def no_square(self, root: Call) -> Verdict:
        """Why the top call chose nothing."""
        moves, ends = moves_of(root), {self._least_safe, *self._losses, *self._wins}
        if verdict := self._deeper((root,), root):
            return verdict
        are_right = all(self.scale.worth(m) in ends and not self.is_wrong(m, 1) for m in moves)
        is_plain = moves and are_right and not root.skipped and not root.tries
        return Verdict("no square" if is_plain else "unsettled", (root,))

    def wrong(self, path: tuple[Call, ...], helper: Call | None = None) -> Verdict:
        """The first wrong call, at or below one whose value is wrong and was relied on."""
        call = helper or path[-1]
        moves = moves_of(call)
        if not self.is_wrong(call, len(path) - 1):
            return Verdict("unsettled", path)
        if call.is_remembered:
            return Verdict("remembered", path)
        if call.is_over:
            return Verdict("played on" if moves else "unsettled", path)
        if not moves:
            return self._stopped(path, call)
        best = self.best_move(call)
        if self._says_good(best, call.turn) != self._says_good(call, call.turn):
            return self._deeper(path, call) or self._misused(path, call, best, helper)
        if self._says_good(call, call.turn):
            return self.wrong((*path, best))
        return self._too_little(path, call)

    def _too_little(self, path: tuple[Call, ...], call: Call) -> Verdict:
        """It has a good move, but none of those that it tried says so."""
        verdicts = [self.wrong((*path, m)) for m in moves_of(call) if self.is_wrong(m, len(path))]
        if verdicts:
            return min(verdicts, key=lambda verdict: verdict.kind == "unsettled")
        board, within = call.board, 99 if self._horizon is None else self._horizon - len(path)
        assert isinstance(board, Board)
        # It may score a winning move by itself, or find a move in its memory, with no call.
        is_hidden = not self._calls_on_wins and board.winning_squares(call.turn)
        if is_hidden or any(each.looked_up for each in call.chain()):
            return Verdict("unsettled", path)
        for square in call.skipped:
            after = board.after(square)
            is_good = self._is_lost(after, within)
            if call.turn == self.victim:
                is_good = not self._is_lost(after, 99)
            if is_good and (self._calls_on_wins or not after.is_over):
                return Verdict("skipped", path, square)
        return Verdict("unsettled", path)

    def _stopped(self, path: tuple[Call, ...], call: Call) -> Verdict:
        """It made no calls, on a board that is not finished."""
        place, worth = call.worker().place, self.scale.worth(call)
        if len(path) - 1 == self._horizon:
            is_beyond = self._losses and worth < min(self._losses)
            is_beyond = is_beyond and place not in self._inner_places
            return Verdict("guess too far" if is_beyond else "unsettled", path)
        if place in self._inner_places and place not in self._end_places:
            return self._too_little(path, call)
        if place in self._end_places and worth in self._losses + self._wins:
            return Verdict("not over", path)
        return Verdict("unsettled", path)

    def _deeper(self, path: tuple[Call, ...], call: Call) -> Verdict | None:
        """A fault of the same kind further down. No bound can excuse one of these."""
        for move in moves_of(call):
            if self.is_wrong(move, len(path)):
                verdict = self.wrong((*path, move))
                if verdict.kind in ("wrong pick", "no move's score", "played on"):
                    return verdict
        return None

    def _misused(
        self, path: tuple[Call, ...], call: Call, best: Call, helper: Call | None
    ) -> Verdict:
        """Its score and its best move's are on different sides of a loss."""
        flips = self.scale.flips if self.values.flips is None else self.values.flips
        kind: Kind = "unsettled"
        is_own = self.values.is_written_in(call)
        if self.values.is_start(call) and not self.values.is_given(call):
            return self._started(path, call, helper)
        if not self._keeps_one:
            return Verdict(kind, path)
        if any(self.values.passes(move, call, flips) for move in moves_of(call)):
            kind = "wrong pick"
        elif (name := self.values.is_given(call)) and (not is_own or _returns(call, name)):
            kind = "given bound"
        elif is_own:  # If a move has that score too, it may have come from either.
            is_shared = self.values.score(call) in self.values.scores_of_moves(call)
            kind = "unsettled" if is_shared else "no move's score"
        elif self.values.is_from_a_move(call):
            kind = "wrong pick"
        return Verdict(kind, path, best.square, helper=helper)

    def _started(self, path: tuple[Call, ...], call: Call, helper: Call | None) -> Verdict:
        """Follow a starting value down, to the call that did not get it from any move."""
        for move in moves_of(call):
            if any(self.values.passes(move, call, flips) for flips in (False, True)):
                if move.calls and self.values.is_start(move) and not self.values.is_given(move):
                    return self._started((*path, move), move, None)
                return Verdict("unsettled", path)
        return Verdict("no move's score", path, helper=helper)


def _returns(call: Call, name: str) -> bool:
    place = call.worker().place
    return place is not None and name in re.findall(r"\w+", place.text)
