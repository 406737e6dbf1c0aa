"""One decision of a strategy, and how it is shown."""

from dataclasses import dataclass

from .. import rules
from ..drawing import html, parts
from ..drawing.boards import board_html, scores_html, scores_text
from ..drawing.html import Html, faint, join, paragraph, tag
from ..drawing.parts import Displayable, Part, stack
from ..drawing.words import label, labels, numbered, short_number, table_text
from ..guard import chance
from ..logic.board import Board
from ..logic.effects import describe
from ..logic.solver import result, solve
from .answers import Answer, Strategy
from .live import CompositeStrategy
from .names import docstring, is_built_in, own_name
from .priorities import Priorities

_USED = "✓"


@dataclass(frozen=True, repr=False)
class Decision(Displayable):
    """The square that a strategy chose, and why."""

    board: Board
    picked: int
    answer: Answer
    fact: str  # What the move does.
    rule_names: tuple[str, ...] = ()  # The names of the strategy's rules, in order.
    rule: str | None = None  # The name of the rule that decided.
    rule_words: str = ""  # That rule's docstring.
    printed: str = ""
    note: str = ""
    is_solved: bool = False  # Its scores are the solver's.

    @property
    def square(self) -> int:
        """The square that was played."""
        if len(self.answer.squares) > 1:
            chance.note_draw()  # A strategy that relies on this pick relies on chance.
        return self.picked

    @property
    def squares(self) -> list[int]:
        """Every square that the strategy would accept."""
        return list(self.answer.squares)

    @property
    def scores(self) -> dict[int, float] | None:
        """The score of each square, if that is how the strategy answered."""
        return dict(self.answer.scores) or None

    @property
    def reason(self) -> str:
        """The strategy's own words, else the rule's docstring and what the move does."""
        return self.answer.words or numbered(f"{self.rule_words} {self.fact}".strip())

    def _describe(self) -> Part:
        return decision_part(self)


def decision_of(
    strategy: Strategy, board: Board, answer: Answer, square: int, printed: str = ""
) -> Decision:
    """The decision to play this square, out of those in the strategy's answer."""
    fact = describe(board, square)
    if not isinstance(strategy, Priorities) or answer.rule_index is None:
        return Decision(board, square, answer, fact, printed=printed)
    rule_names = tuple(name.replace("_", " ") for name, _ in strategy.rules)
    _, rule = strategy.rules[answer.rule_index]
    name, words = own_name(rule), "" if isinstance(rule, CompositeStrategy) else docstring(rule)
    if not answer.words and _is_against_forks(name) and square in rules.block_fork(board):
        them = board.opponent
        fact = f"{them} could fork at {labels(board.fork_squares(them))}. {fact}"
    is_solved = bool(answer.scores) and is_built_in(rule)
    return Decision(
        board, square, answer, fact, rule_names, name, words, printed, is_solved=is_solved
    )


def _is_against_forks(name: str) -> bool:
    """Whether a rule, ours or a student's, is named like `block_fork`."""
    return "fork" in name.lower() and any(w in name.lower() for w in ("block", "stop", "prevent"))


def decision_part(decision: Decision) -> Part:
    title = f"{decision.board.turn} plays {label(decision.picked)}"
    return parts.beside(
        parts.picture(board_html(decision.board.after(decision.picked), last=decision.picked)),
        Part(f"{title}.", paragraph(tag("b", title))),
        reasons_part(decision),
        parts.notice(decision.note),
    )


def reasons_part(decision: Decision) -> Part:
    """What goes in a reasoning log: the ladder of rules that were tried, and what the move does."""
    others = [square for square in decision.squares if square != decision.picked]
    tie = f" It also offered {labels(others, 'and')}." if others else ""
    source = decision.answer.source.removeprefix("In ")
    return stack(
        _ladder(decision),
        *(Part(s, paragraph(s)) for s in (decision.answer.words, decision.fact + tie) if s),
        _scores_part(decision),
        parts.message(source and f"The answer came from {source}"),
        parts.printout(decision.printed),
    )


def _scores_part(decision: Decision) -> Part:
    if not (scores := _scores(decision)):
        return Part()
    board, title = decision.board, "Its scores, of which the highest is played:"
    if decision.is_solved:
        title = f"How each square ends for {board.turn}, and in how many moves by both sides:"
    grid = board, scores, decision.picked
    return stack(parts.aside(title), parts.picture(scores_html(*grid), scores_text(*grid)))


def _scores(decision: Decision) -> dict[int, str]:
    board, scores = decision.board, decision.scores or {}
    if decision.is_solved:
        outcomes = {s: f"{result(board, s)} in {1 + solve(board.after(s)).plies}" for s in scores}
        return {s: "draw" if scores[s] == 0 else words for s, words in outcomes.items()}
    shown = {square: short_number(score) for square, score in scores.items()}
    # Rounding must not make a lower score look like the highest.
    close = [square for square in scores if shown[square] == shown[decision.picked]]
    if len({scores[square] for square in close}) > 1:
        shown |= {square: f"just under {shown[square]}" for square in close}
        shown |= {square: short_number(scores[square]) for square in decision.squares}
    return shown


def _ladder(decision: Decision) -> Part:
    used, names = decision.answer.rule_index, decision.rule_names
    if used is None:
        return Part()
    rungs = [
        *(("✗", name, "does not apply") for name in names[:used]),
        (_USED, names[used], decision.rule_words or "applies"),
        *(("·", name, "not reached") for name in names[used + 1 :]),
    ]
    text_rows = [[("-> " if sign == _USED else "   ") + name, words] for sign, name, words in rungs]
    rows = [_rule_html(*rung) for rung in rungs]
    style = "border-collapse:collapse;margin:4px 0;width:100%;font-size:13px"
    ladder = tag("table", *rows, role="presentation", class_="ttt-ladder", style=style)
    return Part(table_text(text_rows), ladder)


def _rule_html(sign: str, name: str, words: str) -> Html:
    cells = [tag("span", sign, aria_hidden="true"), tag("b", name, " "), join(words)]
    shade = f"rgba({html.TONES['good']},0.18)"
    if sign != _USED:
        cells, shade = [faint(cells[0]), faint(name, " "), faint(tag("i", words))], "transparent"
    style = "padding:1px 4px;line-height:1.45;text-align:left;vertical-align:top;width:"
    widths = "20px", "116px", "auto"
    row = (tag("td", cell, style=style + width) for cell, width in zip(cells, widths, strict=True))
    return tag("tr", *row, style=f"background-color:{shade}")
