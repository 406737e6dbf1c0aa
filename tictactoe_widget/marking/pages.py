"""What all pages share, whatever was set. Each is one file, with no script and nothing to fetch."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple
from urllib.parse import quote

from ..drawing import html
from ..drawing.boards import board_html
from ..drawing.html import Html, join, paragraph, prose, tag
from ..drawing.parts import Part, stack
from ..drawing.words import clip, count, numbered
from .gradebook.attachments import Feedback
from .grades import Code, GradedWork
from .homework import Result
from .scheme import Scheme, Works
from .submissions.download import File, is_zip
from .submissions.submission import Submission

MOST_FILES_LISTED = 100
MOST_CARDS = 3  # For any scheme's `cards`. They make one row on a projector.

_HEAD = Html(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    """<meta http-equiv="Content-Security-Policy"
    content="default-src 'none'; style-src 'unsafe-inline'">
    <style>
    :root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif }
    body { max-width: 60em; margin: 1em auto; padding: 0 1em; overflow-wrap: anywhere }
    h2 { margin-top: 1.2em; border-bottom: 1px solid #888 }
    .columns { display: grid; gap: 2px 1em; --least: 18em;
        grid-template-columns: repeat(auto-fill, minmax(min(var(--least), 100%), 1fr)) }
    .columns > :has(details[open]) { grid-column: 1 / -1 }
    .shares { --least: 25em }
    .shares > div { display: flex; gap: 0.5em; align-items: center }
    .shares b { flex: 0 0 11em }
    .wide { overflow-x: auto }
    </style>"""
)


def page(title: str, *parts: str) -> str:
    body = tag("body", tag("main", tag("h1", title), *parts))
    return "<!doctype html>" + tag("html", tag("head", _HEAD, tag("title", title)), body, lang="en")


def wide(content: Html) -> Html:
    return tag("div", content, class_="wide", tabindex="0")


def feedback_for(
    student: Submission, work: GradedWork, result: Result, scheme: Scheme, name: str, grade: str
) -> Feedback:
    """`name` and `grade` are as the gradebook will show them, if there is one."""
    total = f"{result.total:g} of {scheme.total:g}" if result.total is not None else ""
    if total:
        scaled = f", scaled from {total}" if grade not in ("", total) else ""
        top = paragraph(tag("b", grade or total), f"{scaled}.")
    else:
        why = "could not be marked" if work.is_finished else "has not been marked yet"
        how_much = "Some of your work" if result.points else "Your work"
        top = html.banner("bad", f"{how_much} {why}, so it has no total. Ask your teacher.")
    title = f"Feedback for {name}"
    shown = stack(Part(html.text_of(top), top), *scheme.feedback(student, work, result), gap="\n\n")
    return Feedback(page(title, shown.html), f"{title}\n\n{shown.text}")


def section(title: str, *parts: Part) -> Part:
    inside = stack(*parts)
    return Part(inside.text, join(tag("h2", title), inside.html)) if inside else Part()


def problems_part(work: GradedWork) -> Part:
    listed = Part("\n\n".join(work.problems), _list(work.problems)) if work.problems else Part()
    return section("Problems with your files", listed)


def code_part(words: str, code: Code) -> Html:
    cell = f", cell {code.cell}" if code.cell else ""
    where = f"{words} {clip(code.file, 200)}{cell}, line {code.lineno}:"
    return join(paragraph(html.faint(where)), html.code(code.text))


def files_part(student: Submission, use_of: Callable[[File], str], used_by: str) -> Part:
    """What became of each file. `use_of` speaks for those that the scheme knows.

    `used_by` names the work that may read the others, such as "your notebook".
    """

    def usual_use_of(file: File) -> str:
        if file.path:
            is_unpacked = is_zip(file.name.name)
            return "unpacked" if is_unpacked else f"not marked, but there for {used_by} to use"
        return f"left out, as {file.clutter}" if file.clutter else "not opened"

    if not (files := [each for each in student.files if each.name.parts]):
        return Part()
    listed = sorted(files, key=lambda each: not each.may_hold_work)[:MOST_FILES_LISTED]
    sentences = [f"{each.shown}: {use_of(each) or usual_use_of(each)}." for each in listed]
    if len(files) > len(listed):
        sentences.append(f"And {count(len(files) - len(listed), 'more file')}.")
    return section("Your files", Part(html=_list(sentences)))


def class_page(works: Works, scheme: Scheme) -> str:
    parts = [paragraph(f"{count(len(works), 'student')}.")]
    if unfinished := sum(not work.is_finished for work in works.values()):
        parts.append(html.banner("bad", f"Marking was stopped with {unfinished} still to do."))
    return page("The class", *parts, *scheme.class_parts(works))


def shares(rows: list[tuple[str, int, str]], whole: int) -> Html:
    """Each row is a name, how many of the whole succeeded, and words on the others."""
    bars = []
    for name, part, others in rows:
        bar = tag("meter", value=str(part), max=str(whole), aria_label=name)
        words = tag("span", str(part), html.faint(f", {others}") if others else "")
        bars.append(tag("div", tag("b", name), bar, words))
    return tag("div", *bars, class_="columns shares")


def card(title: str, boards: Counter[str], *parts: str) -> Html:
    """A common fault. `boards` counts the students by the board that shows it, if any does."""
    marks, times = boards.most_common(1)[0]
    picture = Html()
    if marks.strip("."):  # An empty board shows nothing.
        board = board_html([None if each == "." else each for each in marks])
        picture = html.figure(Html(numbered(board)), f"This board shows it for {times}.")
    heading = tag("h3", f"{title}: {count(boards.total(), 'student')}")
    return tag("div", heading, picture, *parts)


def cards(found: list[Html]) -> Html:
    return tag("div", *found, class_="columns")


class StudentRow(NamedTuple):
    """A student, on the teacher's page."""

    name: str
    address: str  # Of their own page.
    total: str  # In words.
    has_total: bool


def teachers_page(
    students: list[StudentRow], works: Works, lists: dict[str, list[str]], scheme: Scheme
) -> str:
    headings = scheme.teachers_cells(GradedWork()).keys()
    rows = [["Student", "Total", *headings]]
    without_total, with_problems = [], []
    for name, address, total, has_total in students:
        link, problems = tag("a", name, href=quote(address)), prose(" ".join(works[name].problems))
        if has_total:
            rows.append([link, total, *scheme.teachers_cells(works[name]).values()])
            with_problems += [join(f"{name}: ", problems)] if problems else []
        else:
            without_total.append(join(link, " (", tag("b", total), ") ", problems))
    parts = [paragraph("This page names students, so keep it off the projector.")]
    parts += _titled("No total, so these are for you to mark", without_total)
    if rows[1:]:
        parts += [tag("h2", f"Marked: {len(rows) - 1}"), wide(html.table(rows))]
    for title, items in lists.items():
        parts += _titled(title, items)
    parts += _titled("Marked, with a problem in a file", with_problems)
    return page("For the teacher", *parts)


def _titled(title: str, items: Sequence[str]) -> list[Html]:
    return [tag("h2", f"{title}: {len(items)}"), _list(items)] if items else []


def _list(sentences: Sequence[str]) -> Html:
    return tag("ul", *(tag("li", s if isinstance(s, Html) else prose(s)) for s in sentences))
