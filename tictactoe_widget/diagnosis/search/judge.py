"""Follow a wrong value down a tree, to the call that is wrong although its moves are right.

Under alpha-beta most values are only bounds, and are not wrong for missing the truth. So the way
down keeps to the calls whose values were relied on: a call that claims too much for its mover
relied on its first best move, and one that claims too little relied on all of them.

    A  X to move, returns 1, but it is a draw    Claims too much, so go to its best move, B.
      B  O to move, returns 1, but it is a draw  Its moves are right, and its best one says 0.
        C  returns 1, rightly                    So B is the first wrong call.
        D  returns 0, rightly
"""

import re

from ...logic.board import Board
from ...logic.solver import result, solve
from ...tracing.calls import Call
from ...tracing.trace import Trace
from .fault import Fault, Kind
from .scale import Scale, Terminals

_WHOLE_GAME = 99  # More moves than any game has.


def moves_of(call: Call) -> list[Call]:
    """Its calls, with one for each square."""
    return list({each.square: each for each in call.calls}.values())


class Judge:
    """Judges the trees of one search. `horizon` is how many moves ahead it looks, if limited."""

    def __init__(
        self, scale: Scale, terminals: Terminals, calls: list[Call], horizon: int | None
    ) -> None:
        self.scale, self.scoring, self.perspective = scale, scale.scoring, scale.perspective
        self._horizon = horizon
        self._terminal_returns = {
            call.search_call().location for kind in terminals.kinds for call in kind
        }
        self._inner_returns = {call.search_call().location for call in calls if call.calls}
        self._calls_on_wins = any(call.winners for call in calls)
        # One that takes an average, say, may equal a move's score by chance.
        mixed = [call for call in calls if len(set(self.scoring.scores_of_moves(call))) > 1]
        blends = sum(self.scoring.is_blend(call) for call in mixed)
        self._picks_a_move = blends <= len(mixed) / 10
        self._losses = [scale.worth(call) for call in terminals.lost]
        self._wins = [scale.worth(call) for call in terminals.won]
        draws = [scale.worth(call) for call in terminals.drawn]
        worst = max(self._losses, default=min(self._wins, default=0) - 1)
        middle = 0 if worst < 0 else (worst + min(self._wins, default=worst + 1)) / 2
        self._least_safe = min(draws + self._wins) if draws else middle

    def says_lost(self, call: Call) -> bool:
        worth = self.scale.worth(call)
        if self._horizon is None:
            return worth < self._least_safe
        return bool(self._losses) and worth <= max(self._losses)  # Other scores are guesses.

    def is_wrong(self, call: Call, depth: int) -> bool:
        board = call.board
        if not isinstance(board, Board):
            return False
        if self.says_lost(call):
            return not self._is_lost(board, _WHOLE_GAME)
        return self._is_lost(board, self._sight_at(depth))

    def _sight_at(self, depth: int) -> int:
        """How many more moves a call so far down can look ahead."""
        return _WHOLE_GAME if self._horizon is None else self._horizon - depth

    def _is_lost(self, board: Board, within: int) -> bool:
        loses = result(board) == ("loss" if board.turn == self.perspective else "win")
        return loses and solve(board).plies <= within

    def _worth_to_mover(self, move: Call, mover: str) -> float:
        return self.scale.worth(move) * (1 if mover == self.perspective else -1)

    def _says_good(self, call: Call, mover: str) -> bool:
        return not self.says_lost(call) if mover == self.perspective else self.says_lost(call)

    def best_move(self, call: Call) -> Call:
        """The first of the moves that its own scores make best for its mover."""
        return max(moves_of(call), key=lambda move: self._worth_to_mover(move, call.turn))

    def is_upside_down(self, calls: list[Call], traces: list[Trace]) -> bool:
        """Whether every level always kept the move that its own scores make the worst."""
        seen = set()
        for call in calls:
            moves = {self._worth_to_mover(move, call.turn): move for move in moves_of(call)}
            if len(moves) > 1 and not self.scoring.bound_returned(call):
                worst, best = (
                    self.scoring.passes(moves[end(moves)], call, self.scale.negates)
                    for end in (min, max)
                )
                seen.add((call.turn, worst and not best))
        return seen == {("X", True), ("O", True)} and self.times_worst(traces) > 0

    def times_worst(self, traces: list[Trace]) -> int:
        """On how many boards the top call had a choice, if it chose the worst on all. Else 0."""
        worst = []
        for trace in traces:
            merits = {
                m.square: self._worth_to_mover(m, trace.root.turn) for m in moves_of(trace.root)
            }
            if len(set(merits.values())) > 1:
                worst.append({merits.get(s) for s in trace.squares} == {min(merits.values())})
        return len(worst) if all(worst) else 0

    def fault_at_root(self, root: Call, square: int) -> Fault:
        """Why the top call chose this square, which throws the game or a win away."""
        for helper in root.with_helpers():
            # A value function may have been asked about the first board too.
            is_value = helper.is_recursive and helper.location in self._inner_returns
            if is_value and self.scoring.score(helper) is not None and self.is_wrong(helper, 0):
                fault = self.fault_below((root,), helper)
                if fault.kind != "unsettled":
                    return fault
        moves = moves_of(root)
        chosen = next((move for move in moves if move.square == square), None)
        if not moves:
            return Fault("unsettled", (root,))
        best = self.best_move(root)
        if chosen is None or not self._says_good(chosen, root.turn):
            if self._says_good(best, root.turn):
                return Fault("wrong square", (root,), best.square, chosen)
            return self._undervalued((root,), root)
        fault = self.fault_below((root, chosen))
        earlier = moves[: moves.index(chosen)]
        ties = [move for move in earlier if self.scale.worth(move) == self.scale.worth(chosen)]
        if ties and fault.kind in ("skipped", "given bound"):
            # A value that only equals the best so far may be a bound, and rightly so.
            is_passed = self._was_given(chosen, ties[0]) and not self._was_given(moves[0], ties[0])
            return Fault("tied bound", (root,), square, ties[0]) if is_passed else fault
        return fault

    def _was_given(self, call: Call, other: Call) -> bool:
        score = self.scoring.score(other)
        assert score is not None
        arguments = call.search_call().arguments.values()
        given = [each for each in arguments if type(each) in (int, float)]
        return score in given or self.scoring.negated(score) in given

    def no_square(self, root: Call) -> Fault:
        """Why the top call chose nothing."""
        moves, ends = moves_of(root), {self._least_safe, *self._losses, *self._wins}
        if fault := self._deeper((root,), root):
            return fault
        are_right = all(self.scale.worth(m) in ends and not self.is_wrong(m, 1) for m in moves)
        is_plain = moves and are_right and not root.skipped and not root.lookaheads_only
        return Fault("no square" if is_plain else "unsettled", (root,))

    def fault_below(self, path: tuple[Call, ...], helper: Call | None = None) -> Fault:
        """The first wrong call, at or below one whose value is wrong and was relied on."""
        call = helper or path[-1]
        moves = moves_of(call)
        if not self.is_wrong(call, len(path) - 1):
            return Fault("unsettled", path)
        if call.is_from_memo:
            return Fault("remembered", path)
        if call.is_over:
            return Fault("played on" if moves else "unsettled", path)
        if not moves:
            return self._stopped_early(path, call)
        best = self.best_move(call)
        if self._says_good(best, call.turn) != self._says_good(call, call.turn):
            return self._deeper(path, call) or self._badly_combined(path, call, best, helper)
        if self._says_good(call, call.turn):
            return self.fault_below((*path, best))
        return self._undervalued(path, call)

    def _undervalued(self, path: tuple[Call, ...], call: Call) -> Fault:
        """It has a good move, but none of those that it tried says so."""
        faults = [
            self.fault_below((*path, m)) for m in moves_of(call) if self.is_wrong(m, len(path))
        ]
        if faults:
            return min(faults, key=lambda fault: fault.kind == "unsettled")
        board = call.board
        assert isinstance(board, Board)
        # It may score a winning move by itself, or find a move in a memo, with no call.
        is_hidden = not self._calls_on_wins and board.winning_squares(call.turn)
        if is_hidden or any(each.read_memo for each in call.chain()):
            return Fault("unsettled", path)
        for square in call.skipped:
            after = board.after(square)
            is_good = self._is_lost(after, self._sight_at(len(path)))
            if call.turn == self.perspective:
                is_good = not self._is_lost(after, _WHOLE_GAME)
            if is_good and (self._calls_on_wins or not after.is_over):
                return Fault("skipped", path, square)
        return Fault("unsettled", path)

    def _stopped_early(self, path: tuple[Call, ...], call: Call) -> Fault:
        """It made no calls, on a board that is not finished."""
        location, worth = call.search_call().location, self.scale.worth(call)
        if len(path) - 1 == self._horizon:
            is_beyond = self._losses and worth < min(self._losses)
            is_beyond = is_beyond and location not in self._inner_returns
            return Fault("guess below a loss" if is_beyond else "unsettled", path)
        if location in self._inner_returns and location not in self._terminal_returns:
            return self._undervalued(path, call)
        if location in self._terminal_returns and worth in self._losses + self._wins:
            return Fault("not over", path)
        return Fault("unsettled", path)

    def _deeper(self, path: tuple[Call, ...], call: Call) -> Fault | None:
        """A fault further down, of one of the kinds that no alpha-beta bound can excuse."""
        for move in moves_of(call):
            if self.is_wrong(move, len(path)):
                fault = self.fault_below((*path, move))
                if fault.kind in ("wrong score kept", "no move's score", "played on"):
                    return fault
        return None

    def _badly_combined(
        self, path: tuple[Call, ...], call: Call, best: Call, helper: Call | None
    ) -> Fault:
        """Its score and its best move's are on different sides of a loss."""
        negates = self.scale.negates if self.scoring.negates is None else self.scoring.negates
        kind: Kind = "unsettled"
        is_own = self.scoring.is_literal(call)
        if self._gave_its_initial_value(call):
            return self._initial_value_kept(path, call, helper)
        if not self._picks_a_move:
            return Fault(kind, path)
        if any(self.scoring.passes(move, call, negates) for move in moves_of(call)):
            kind = "wrong score kept"
        elif (name := self.scoring.bound_returned(call)) and (not is_own or _returns(call, name)):
            kind = "given bound"
        elif is_own:  # If a move has that score too, it may have come from either.
            is_shared = self.scoring.score(call) in self.scoring.scores_of_moves(call)
            kind = "unsettled" if is_shared else "no move's score"
        elif self.scoring.is_from_a_move(call):
            kind = "wrong score kept"
        return Fault(kind, path, best.square, helper=helper)

    def _gave_its_initial_value(self, call: Call) -> bool:
        return self.scoring.is_initial_value(call) and not self.scoring.bound_returned(call)

    def _initial_value_kept(self, path: tuple[Call, ...], call: Call, helper: Call | None) -> Fault:
        """Follow a starting value down, to the call that did not get it from any move."""
        for move in moves_of(call):
            if any(self.scoring.passes(move, call, negates) for negates in (False, True)):
                if move.calls and self._gave_its_initial_value(move):
                    return self._initial_value_kept((*path, move), move, None)
                return Fault("unsettled", path)
        return Fault("no move's score", path, helper=helper)


def _returns(call: Call, name: str) -> bool:
    location = call.search_call().location
    return location is not None and name in re.findall(r"\w+", location.text)
