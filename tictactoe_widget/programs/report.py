"""What `check_program` found, and how it is shown."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from textwrap import indent

from ..checker.finding import Finding, finding_part, hints_part
from ..drawing import html, parts
from ..drawing.boards import board_html
from ..drawing.html import tag
from ..drawing.parts import Displayable, Part, stack
from ..drawing.words import count, series, table_text
from ..logic.board import Board
from ..logic.tree import Squares
from .rubric import ITEMS, Rubric

LAST_LINES = 16  # Of a transcript. The rest is folded away, or left out of plain text.
VERDICTS = {True: "holds", False: "FAILS", None: "not judged"}


@dataclass(frozen=True)
class Failure:
    """Why one item fails, with the simplest case that shows it."""

    item: str
    message: str  # What it did, and what it should have done. Indented lines are code.
    keys: tuple[str, ...] = ()  # For a console game: each line that was typed,
    transcript: str = ""  # and all that was on the screen.
    board: Board | None = None  # What a CS50 AI function was given, or a computer had to play on.
    findings: tuple[Finding, ...] = ()  # Where the fault is, and why.

    @property
    def function(self) -> str | None:
        return self.findings[0].function if self.findings else None

    @property
    def line(self) -> int | None:
        return self.findings[0].line if self.findings else None


@dataclass(frozen=True)
class Computer:
    """How a program's computer player did, after one set of answers to its first questions."""

    message: str
    can_be_beaten: bool | None  # None if no win was found, but some games were not seen.
    start: Board
    mark: str  # The computer's.
    # Each square that it was seen to play on each board. In its loss, that game's comes first.
    replies: dict[Board, Squares] = field(hash=False, repr=False)
    loss: Squares = ()  # Its shortest.
    keys: tuple[str, ...] = ()  # All that the person types in that game.


@dataclass(frozen=True)
class Facts:
    """What assignments often ask about a program's form."""

    functions: tuple[str, ...]
    classes: tuple[str, ...]
    global_variables: tuple[str, ...]  # Those that change, and that a function uses.
    has_top_comment: bool


@dataclass(frozen=True, repr=False)
class ProgramReport(Displayable):
    """The result of `check_program`. It is true if it earns every point and no item fails."""

    name: str
    kind: str  # A key of ITEMS.
    items: dict[str, bool | None] = field(hash=False)
    rubric: Rubric = field(hash=False)
    unreadable: str = ""  # Why it could not be read. Every item is then None.
    defect: str = ""  # A short code, if that is because nobody could run the file.
    failures: tuple[Failure, ...] = ()
    not_judged: dict[str, str] = field(default_factory=dict, hash=False)  # Why an item is None.
    ruled_out: tuple[str, ...] = ()  # The items that are None because its design has no such case.
    reading: str = ""  # How its board and its numbering were read. Indented lines are code.
    numbering: str = ""  # What to type for the first square and the last, such as "0 to 8".
    own_numbers: tuple[str, ...] = ()  # What to type for each square.
    computers: tuple[Computer, ...] = ()
    priorities: dict[str, bool | None] = field(default_factory=dict, hash=False)  # Its computer's.
    facts: Facts | None = None
    remarks: tuple[str, ...] = ()

    @property
    def points(self) -> dict[str, float]:
        """What each item of the rubric earns. One that could not be judged earns nothing."""
        earned = {item for item, holds in self.items.items() if holds} | set(self.ruled_out)
        return {item: worth if item in earned else 0 for item, worth in self.rubric.items()}

    @property
    def score(self) -> float | None:
        """The share of the rubric's points that it earns."""
        return None if self.unreadable else sum(self.points.values()) / sum(self.rubric.values())

    @property
    def findings(self) -> list[Finding]:
        return [finding for each in self.failures for finding in each.findings]

    def __bool__(self) -> bool:
        return self.score == 1 and not self.failures

    def _describe(self) -> Part:
        return program_part(self)


# The report on a program as it was handed in, and a call that adds the line of each fault. That
# takes experiments, which come last so that no mark depends on them.
Checked = tuple[ProgramReport, Callable[[], ProgramReport]]


def headline_of(report: ProgramReport) -> str:
    if report.unreadable:
        return f"{report.name} could not be read, so it has no score."
    earns = f"{sum(report.points.values()):g} of {sum(report.rubric.values()):g} points"
    if report:
        return f"Passed: {report.name} earns {earns}."
    if not report.failures:
        return f"{report.name} earns {earns}. No item fails, but some could not be judged."
    failing = series((f'"{each.item}"' for each in report.failures), "and")
    return f"Failed: {report.name} fails {failing}. It earns {earns}."


def keys_text(keys: tuple[str, ...]) -> str:
    return ", ".join(f"`{key}`" if key else "Enter" for key in keys)


def program_part(report: ProgramReport) -> Part:
    tone: html.Tone = "plain" if report.unreadable else "good" if report else "bad"
    shown = [parts.verdict(tone, headline_of(report), parts.message(report.unreadable), gap="\n\n")]
    if not report.unreadable:
        shown.append(parts.table(_rows(report)))
    shown += map(_failure_part, report.failures)
    if report.computers:
        shown.append(parts.heading("Its computer").in_text(""))
    shown += map(parts.message, _about_its_computer(report))
    if report.reading:
        shown.append(stack(parts.heading("How it was read", "."), parts.message(report.reading)))
    shown += map(parts.message, report.remarks)
    if report.facts:
        shown.append(parts.aside(_facts_text(report.facts)))
    return parts.box(*shown, gap="\n\n")


def _failure_part(failure: Failure) -> Part:
    words = parts.message(failure.message)
    if failure.board is not None:
        words = parts.beside(parts.picture(board_html(failure.board, numbers=False)), words)
        if failure.transcript:  # Only a console game's words lack the board, so its text needs it.
            marks = [mark or "." for mark in failure.board]
            words = stack(
                words, Part(indent(table_text([marks[:3], marks[3:6], marks[6:]]), "    "))
            )
    return stack(
        parts.heading(f'Why "{failure.item}" fails'),
        words,
        _transcript_part(failure) if failure.transcript else Part(),
        *(finding_part(each).with_names(each.own_numbers) for each in failure.findings),
        hints_part(failure.findings).in_text(""),
    )


def _transcript_part(failure: Failure) -> Part:
    how = f"To see it, type {keys_text(failure.keys)}." if failure.keys else "To see it, run it."
    text_rows = failure.transcript.rstrip().split("\n")
    earlier, last = "\n".join(text_rows[:-LAST_LINES]), "\n".join(text_rows[-LAST_LINES:])
    before = parts.fold("What it printed before", parts.code(earlier)).in_text("    ...")
    return stack(parts.sentences(how), before if earlier else Part(), parts.code(last))


def _rows(report: ProgramReport) -> list[list[str]]:
    rows, points = [["Item", "Verdict", "Points", "Meaning"]], report.points
    for item, holds in report.items.items():
        earns = f"{points[item]:g} of {worth:g}" if (worth := report.rubric.get(item)) else "-"
        meaning = report.not_judged.get(item, ITEMS[report.kind][item])
        verdict = tag("b", VERDICTS[holds]) if holds is False else VERDICTS[holds]
        rows.append([item, verdict, earns, meaning])
    return rows


def _about_its_computer(report: ProgramReport) -> list[str]:
    leads = {True: "follows", False: "does not always follow", None: "was not seen to follow"}
    clauses = [
        f"{lead} {series(items, 'and')}"
        for holds, lead in leads.items()
        if (items := [f'"{item}"' for item, seen in report.priorities.items() if seen is holds])
    ]
    priorities = (
        [f"Of the four priorities, its computer {'; it '.join(clauses)}."] if clauses else []
    )
    can_be_beaten = any(each.can_be_beaten for each in report.computers)
    how_to_replay = (
        "To step through a win, and then play it, run this in a notebook beside the file:\n"
        "    from tictactoe_widget import check_program, replay\n"
        f"    replay(check_program({json.dumps(report.name, ensure_ascii=False)}))"
    )
    messages = [each.message for each in report.computers]
    return priorities + messages + ([how_to_replay] if can_be_beaten else [])


def named(names: tuple[str, ...] | list[str], noun: str) -> str:
    shown = [f"`{name}`" for name in names[:12]] + ["others"] * (len(names) > 12)
    return f"{count(len(names), noun)} ({series(shown, 'and')})" if names else f"no {noun}"


def _facts_text(facts: Facts) -> str:
    has = [
        named(facts.functions, "function"),
        named(facts.classes, "class"),
        named(facts.global_variables, "global variable"),
        f"{'a' if facts.has_top_comment else 'no'} comment at the top",
    ]
    return f"It has {series(has, 'and')}."
