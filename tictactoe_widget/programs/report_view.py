"""A program's report as text and as HTML. Both have the same parts, in the same order."""

from textwrap import indent

from ..checker.finding_view import finding_html, finding_text, hints_html
from ..drawing import html
from ..drawing.boards import board_html
from ..drawing.display import as_html, as_text
from ..drawing.html import Html, join, tag
from ..drawing.words import series, table_text, with_names
from .facts import named
from .report import Facts, Failure, ProgramReport
from .rubric import ITEMS

LAST_LINES = 16  # Of a transcript. The rest is folded away, or left out of plain text.
VERDICTS = {True: "holds", False: "FAILS", None: "not judged"}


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


@as_text.register
def report_text(report: ProgramReport) -> str:
    parts = [headline_of(report), report.unreadable]
    if not report.unreadable:
        parts.append(table_text(_rows(report)))
    parts += map(_failure_text, report.failures)
    parts += _about_its_computer(report)
    parts += [report.reading and f"How it was read.\n{report.reading}", *report.remarks]
    parts.append(_facts_text(report.facts) if report.facts else "")
    return "\n\n".join(filter(None, parts))


@as_html.register
def report_html(report: ProgramReport) -> Html:
    tone: html.Tone = "plain" if report.unreadable else "good" if report else "bad"
    headline = html.paragraph(tag("b", headline_of(report)))
    parts = [html.banner(tone, headline, html.message(report.unreadable))]
    if not report.unreadable:
        rows = [[tag("b", s) if s == VERDICTS[False] else s for s in row] for row in _rows(report)]
        parts.append(html.table(rows))
    parts += map(failure_html, report.failures)
    if report.computers:
        parts += [html.heading("Its computer"), *map(html.message, _about_its_computer(report))]
    if report.reading:
        parts += [html.heading("How it was read"), html.message(report.reading)]
    parts += map(html.message, report.remarks)
    if report.facts:
        parts.append(html.paragraph(html.faint(html.prose(_facts_text(report.facts)))))
    return tag("div", *parts)


def failure_html(failure: Failure) -> Html:
    words = html.message(failure.message)
    parts = [html.heading(_title(failure))]
    parts.append(
        words
        if failure.board is None
        else html.beside(board_html(failure.board, numbers=False), words)
    )
    if failure.transcript:
        earlier, last = _split(failure.transcript)
        parts.append(html.paragraph(html.prose(_how_to_see(failure))))
        parts.append(html.fold("What it printed before", html.code(earlier)) if earlier else Html())
        parts.append(html.code(last))
    for finding in failure.findings:
        parts.append(Html(with_names(finding_html(finding), list(map(join, finding.own_numbers)))))
    return join(*parts, hints_html(failure.findings))


def _failure_text(failure: Failure) -> str:
    parts = [_title(failure), failure.message]
    if failure.board is not None and failure.transcript:  # A CS50 AI file's words have it.
        marks = [mark or "." for mark in failure.board]
        parts.append(indent(table_text([marks[:3], marks[3:6], marks[6:]]), "    "))
    if failure.transcript:
        earlier, last = _split(failure.transcript)
        parts.append(_how_to_see(failure))
        parts.append(indent("...\n" * bool(earlier) + last, "    "))
    parts += [with_names(finding_text(each), each.own_numbers) for each in failure.findings]
    return "\n".join(filter(None, parts))


def _how_to_see(failure: Failure) -> str:
    return f"To see it, type {keys_text(failure.keys)}." if failure.keys else "To see it, run it."


def _title(failure: Failure) -> str:
    return f'Why "{failure.item}" fails'


def _split(transcript: str) -> tuple[str, str]:
    text_rows = transcript.rstrip().split("\n")
    return "\n".join(text_rows[:-LAST_LINES]), "\n".join(text_rows[-LAST_LINES:])


def _rows(report: ProgramReport) -> list[list[str]]:
    rows, points = [["Item", "Verdict", "Points", "Meaning"]], report.points
    for item, holds in report.items.items():
        earns = f"{points[item]:g} of {worth:g}" if (worth := report.rubric.get(item)) else "-"
        meaning = report.not_judged.get(item, ITEMS[report.kind][item])
        rows.append([item, VERDICTS[holds], earns, meaning])
    return rows


def _about_its_computer(report: ProgramReport) -> list[str]:
    leads = {True: "follows", False: "does not always follow", None: "was not seen to follow"}
    parts = [
        f"{lead} {series(items, 'and')}"
        for holds, lead in leads.items()
        if (items := [f'"{item}"' for item, seen in report.priorities.items() if seen is holds])
    ]
    priorities = [f"Of the four priorities, its computer {'; it '.join(parts)}."] if parts else []
    return priorities + [each.message for each in report.computers]


def _facts_text(facts: Facts) -> str:
    parts = [
        named(facts.functions, "function"),
        named(facts.classes, "class"),
        named(facts.global_variables, "global variable"),
        f"{'a' if facts.has_top_comment else 'no'} comment at the top",
    ]
    return f"It has {series(parts, 'and')}."
