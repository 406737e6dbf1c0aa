"""Put a fault into words, with the tree that shows it. Each sentence is something observed.

`_KINDS`, at the end, gives each kind of fault its cause and the method that words it. So a fault of
the kind "played on" gets the cause "past the end", and `Messages.played_on` writes:

    X has the top row, so the game is over. Yet it tried 2 more moves, and line 9 of
    `value` returned 0.
"""

from collections.abc import Callable

from ... import causes
from ...checker.finding import Finding, Return
from ...drawing.boards import board_string
from ...drawing.words import code_names, count, label, labels, series
from ...logic.effects import lines_text
from ...logic.lines import OTHER, line_of, with_mark
from ...logic.solver import solve
from ...tracing.calls import Call, board_of
from ...tracing.card_builder import CardBuilder, arguments_of, outcome_of, shown
from ...tracing.trace import Trace
from .evidence import SearchEvidence
from .fault import Fault, Kind
from .judge import moves_of
from .shape import winner_at


def finding_of(fault: Fault, trace: Trace, evidence: SearchEvidence) -> Finding:
    cause, write = _KINDS[fault.kind]
    trace = next((each for each in evidence.all_traces if each.root is fault.path[0]), trace)
    messages = Messages(fault, trace, evidence)
    words = write(messages)
    builder = CardBuilder(list(fault.path), "the first wrong call", "wrong")
    heading = f"The first wrong call: {cause}"
    if cause in ("", causes.DEPTH_LIMIT):
        note = "it stopped here" if fault.kind == "horizon" else ""
        builder = CardBuilder(list(fault.path), note)
        heading = "Where the search stopped looking" if cause else "What the search did"
    if evidence.gives_moves:
        builder.chose = trace.squares
    if cause:
        words = f"On `{trace.board!r}`, look at {_which(fault.path)}.\n{words}"
    places = [call.location for call in messages.quoted if call.location]
    return Finding(
        cause,
        words,
        trace.board,
        builder.card(),
        heading,
        returns=tuple(Return(each.code.co_name, each.lineno) for each in places),
        is_no_bug=cause == causes.DEPTH_LIMIT and messages.has_a_limit(),
    )


class Messages:
    """The words for each kind of fault. `quoted` collects the calls whose lines they name."""

    def __init__(self, fault: Fault, trace: Trace, evidence: SearchEvidence) -> None:
        self.fault, self.trace, self.evidence = fault, trace, evidence
        self.call, self.turn, self.scoring = fault.call, fault.call.turn, evidence.scoring
        self.square = "" if fault.square is None else label(fault.square)
        self.quoted: list[Call] = []

    def has_a_limit(self) -> bool:
        """One that never calls itself, and is given no depth, may have a wrong test for the end."""
        calls = [each.search_call() for each in self.trace.root.calls]
        has_depth = any(type(value) is int for each in calls for value in each.arguments.values())
        return self.evidence.horizon != 1 or has_depth

    # Pieces that several faults share.

    def _score(self, call: Call) -> str:
        score = self.scoring.score(call)
        return shown(call.search_call().value if score is None else score)

    def _returned(self, call: Call) -> str:
        """Such as "line 9 returned 1". It is the innermost line that gave that very value."""
        search_call = call.search_call()
        same = [each for each in call.chain() if each.location and each.value is search_call.value]
        self.quoted.append(last := (same or [search_call])[-1])
        where = f"line {last.lineno} of `{last.location.code.co_name}`" if last.location else "it"
        return f"{where} returned {self._score(call)}"

    def _quote_the_top(self) -> None:
        self.quoted.append([each for each in self.call.chain() if each.steps][-1])

    def _moves(self) -> str:
        scale, scores = self.evidence.judge.scale, list(map(self._score, moves_of(self.call)))
        moves, are = ("move", "is") if len(scores) == 1 else ("moves", "are")
        moves = f"The {moves} that it tried" if self.call.skipped else f"Its {moves}"
        side = ""
        if scale.negates and self.scoring.negates:
            side = f" to {OTHER[self.turn] if scale.sign > 0 else self.turn}"
        return f"{self.turn} is to move. {moves} {are} worth {series(scores, 'and')}{side}"

    def _upside_down(self) -> str:
        if not self.evidence.judge.is_upside_down(self.evidence.sample, self.evidence.traces):
            return ""
        return (
            " Every choice that was seen, at every level, is the wrong way round for those scores."
        )

    def _endings(self) -> str:
        facts = []
        names = {"X": "a win for X", "O": "a win for O"}
        if self.evidence.judge.scale.negates:
            names = {"won": "a win for the side to move", "lost": "a loss for the side to move"}
        kinds: dict[str, list[Call]] = {}
        for call in [call for kind in self.evidence.terminals.kinds for call in kind]:
            winner = winner_at(call)
            own = "won" if winner == call.turn else "lost"
            name = (names.get(winner) or names[own]) if winner else "a draw"
            kinds.setdefault(name, []).append(call)
        for name, calls in sorted(kinds.items(), key=lambda kind: kind[0] == "a draw"):
            scores = {self.scoring.score(call) or 0 for call in calls}
            if words := list(map(shown, sorted(scores))):
                span = series(words) if len(words) < 3 else f"{words[0]} to {words[-1]}"
                facts.append(f"{name} as {span}")
        return f"It scores {series(facts, 'and')}" if facts else "X wants high and O wants low"

    # One for each kind of fault.

    def stray_marks(self) -> str:
        seen = "When the call returned, that square was not as it had been."
        if later := self.fault.other:
            seen = f"It tried a later move on `{board_string(later.marks)}`, which still has it."
        self._quote_the_top()
        if later and later.function.has_board_object:
            return f"It tried a move at {self.square}, and then went on from that board. {seen}"
        return f"It tried a move at {self.square}, and did not take it back. {seen}"

    def wrong_turn(self) -> str:
        self._quote_the_top()
        return (
            f"{self.turn} is to move, but the mark that it tries at {self.square} is "
            f"{OTHER[self.turn]}. The sides must take turns."
        )

    def played_on(self) -> str:
        call, winner = self.call, self.call.winners[0]
        line = line_of(winner, call.marks)
        went_on = "tried to make another move"
        if call.has_returned:
            went_on = f"tried {count(len(call.calls), 'more move')}, and {self._returned(call)}"
        else:
            self.quoted.append(call.search_call())
        lines = lines_text([line] if line else [])
        return f"{winner} has {lines}, so the game is over. Yet it {went_on}."

    def root_terminal_score(self) -> str:
        return f"Here {_ending(self.call)}, and {self._returned(self.call)}."

    def terminals_out_of_order(self) -> str:
        other = self.fault.other or self.call
        here = self.root_terminal_score()
        there = f"On `{board_string(other.marks)}` {_ending(other)}, and {self._returned(other)}."
        rule = "A draw must lie between the two wins, and each win must keep to its own side of it."
        if self.scoring.negates:
            rule = (
                "Each call turns its moves' scores round, so a score must be for the side to move "
                "there, whether that is X or O. After a win, that side has lost. A draw must be "
                "worth the same to both."
            )
        elif self.scoring.score(other) == self.scoring.score(self.call):
            rule = f"So it cannot tell those two endings apart. {rule}"
        return f"{here} {there} {rule}"

    def guess_below_a_loss(self) -> str:
        return (
            f"It stopped looking here, and {self._returned(self.call)}. {self._endings()}. So this "
            f"guess counts as worse for {self.evidence.perspective} than really losing. A finished "
            "game must outweigh every guess."
        )

    def not_over(self) -> str:
        return (
            f"Nobody has a line here. Yet it tried no move, and {self._returned(self.call)}, as it "
            f"does for a win. {_truth(self.call.board)}"
        )

    def wrong_score_kept(self) -> str:
        call, judge, scoring = self.call, self.evidence.judge, self.scoring
        best, scores = scoring.score(judge.best_move(call)) or 0, scoring.scores_of_moves(call)
        negates, which = judge.scale.negates, ""
        if len(set(scores)) > 1 and not negates and not scoring.negates:
            words = ("larger", "smaller") if len(scores) == 2 else ("largest", "smallest")
            ends = {max(scores): f", the {words[0]}", min(scores): f", the {words[1]}"}
            which = ends.get(scoring.score(call) or 0, "")
        return (
            f"{self._moves()}, and {self._returned(call)}{which}. {self._endings()}, so the best "
            f"move for {self.turn} is {self.square}, which makes this board worth "
            f"{shown(scoring.negated(best) if negates else best)}.{self._upside_down()}"
        )

    def summed(self) -> str:
        return (
            f"{self._moves()}, and {self._returned(self.call)}, their sum. So did every call "
            "that was seen. But a side makes only one move, its best, so many good moves cannot "
            "make up for one reply that wins."
        )

    def no_moves_score(self) -> str:
        return f"{self._moves()}, and {self._returned(self.call)}, which comes from none of them."

    def given_bound(self) -> str:
        name = self.scoring.bound_returned(self.call)
        return (
            f"{self._moves()}, and {self._returned(self.call)}, the same as the `{name}` that it "
            f"was given. Its best move is {self.square}, and no move that was found earlier "
            "excuses that answer."
        )

    def wrong_square(self) -> str:
        self._quote_the_top()
        judge, chosen = self.evidence.judge, self.fault.other
        gave = f"It chose {labels(self.trace.squares)} without trying it"
        if chosen:
            gave = f"It chose {label(chosen.square or 0)}, worth {self._score(chosen)}"
        rather = "as well as" if self.fault.square in self.trace.squares else "and not"
        always = self._upside_down()
        if not always and (times := judge.times_worst(self.evidence.traces)) > 2:
            always = f" As {self.turn}, it chose the worst square on all {times} boards tried."
        return (
            f"{self._moves()}. {gave}, {rather} {self.square}, worth "
            f"{self._score(judge.best_move(self.call))}. {self._endings()}, so {self.square} is "
            f"better for {self.turn}.{always}"
        )

    def no_square(self) -> str:
        self._quote_the_top()
        return f"{self._moves()}, which is right, but it chose no square."

    def skipped(self) -> str:
        call, tried = self.call, [move.square or 0 for move in moves_of(self.call)]
        did = f"It tried only {labels(tried, 'and')}" if tried else "It tried no move"
        if call is self.trace.root and self.trace.squares:
            self._quote_the_top()
        else:
            did += f", and {self._returned(call)}"
        given = f" It was given {_given(call)}." if _given(call) else ""
        after = with_mark(self.turn, self.fault.square or 0, call.marks)
        outcome = outcome_of(board_of(after, OTHER[self.turn]))
        return (
            f"{self.turn} is to move. {did}. It skipped {self.square}, which is better than that "
            f"(with best play, {outcome}).{given}"
        )

    def tied_bound(self) -> str:
        self._quote_the_top()
        tie = self.fault.other or self.call
        return (
            f"{self.turn} is to move. The moves {label(tie.square or 0)} and {self.square} both "
            f"came back as {self._score(tie)}, and it accepted {self.square}, which is worse. That "
            'call was given the best score so far, so its value means only "no better than that".'
        )

    def remembered(self) -> str:
        call, origin = self.call, self.fault.other
        proof = "With its memory emptied before each call, it is right about the first board."
        proof += " A remembered value must hold wherever it is used again."
        if self.square:
            return f"It chose {self.square}, which loses. {proof}"
        how = ""
        if origin and (then := _given(origin, call)) and (now := _given(call, origin)):
            how = f" That was worked out with {then}, and here it has {now}."
        if origin and any(each.skipped and each.calls for each in origin.walk()):
            how += " The search that stored it skipped moves, so it may be only a bound."
        return (
            f"The answer came from memory: {self._returned(call)}. {_truth(call.board)}{how} "
            f"{proof}"
        )

    def horizon(self) -> str:
        ahead = count(self.evidence.horizon or 0, "move")
        moves = 1 + solve(self.trace.board.after(self.fault.square or 0)).plies
        stop = f"It stopped looking {ahead} ahead."
        if self.fault.kind == "horizon":
            stop = f"It stopped looking there, {ahead} ahead, and {self._returned(self.call)}."
        words = f"{stop} Playing {self.square} loses, but that takes {moves} moves to see."
        meant = "A limit on depth is no bug. To avoid this loss, it must look further ahead."
        if self.evidence.horizon == 1:  # A test for the end that is always true does that too.
            words += " The search never called itself."
            meant = "If you meant that limit, it is no bug."
        return f"{words} {meant}"

    def unsettled(self) -> str:
        chose = f"it chose {labels(self.trace.squares)}" if self.trace.squares else "it is wrong"
        return (
            f"These are its calls on `{self.trace.board!r}`, where {chose}. To step through them, "
            "use `trace` on that board."
        )


def _which(path: tuple[Call, ...]) -> str:
    squares = [call.square for call in path[1:] if call.square is not None]
    if len(squares) < len(path) - 1:
        return "the marked call"
    moves = [f"{call.marks[s]} at {label(s)}" for call, s in zip(path[1:], squares, strict=True)]
    return f"the call after {series(moves, 'and')}" if moves else "the first call"


def _given(call: Call, other: Call | None = None) -> str:
    """Its scalar arguments, but for those that the other call has too."""
    own = [each for each in arguments_of(call) if not other or each not in arguments_of(other)]
    return code_names(own)


def _ending(call: Call) -> str:
    winner = winner_at(call)
    if call.is_over:
        return f"{winner} has won" if winner else "the game is a draw"
    return f"{winner} can win at once" if winner else "only a draw is left"


def _truth(board: object) -> str:
    return f"With best play from here, {outcome_of(board).replace('a draw', 'it is a draw')}."


_KINDS: dict[Kind, tuple[str, Callable[[Messages], str]]] = {
    "stray marks": (causes.BOARD_CHANGED, Messages.stray_marks),
    "wrong turn": (causes.WRONG_TURN, Messages.wrong_turn),
    "played on": (causes.PAST_THE_END, Messages.played_on),
    "root terminal score": (causes.END_SCORE, Messages.root_terminal_score),
    "terminals out of order": (causes.END_SCORE, Messages.terminals_out_of_order),
    "guess below a loss": (causes.END_SCORE, Messages.guess_below_a_loss),
    "not over": (causes.END_SCORE, Messages.not_over),
    "wrong score kept": (causes.WRONG_CHOICE, Messages.wrong_score_kept),
    "summed": (causes.WRONG_CHOICE, Messages.summed),
    "no move's score": (causes.WRONG_CHOICE, Messages.no_moves_score),
    "wrong square": (causes.WRONG_CHOICE, Messages.wrong_square),
    "no square": (causes.WRONG_CHOICE, Messages.no_square),
    "skipped": (causes.SKIPPED_MOVE, Messages.skipped),
    "given bound": (causes.WRONG_CHOICE, Messages.given_bound),
    "tied bound": (causes.WRONG_CHOICE, Messages.tied_bound),
    "remembered": (causes.STALE_MEMO, Messages.remembered),
    "unsettled": ("", Messages.unsettled),
    "horizon": (causes.DEPTH_LIMIT, Messages.horizon),
    "beyond horizon": (causes.DEPTH_LIMIT, Messages.horizon),
}
