"""The feedback page and the class page. Each is one file, with no script and nothing to fetch."""

from collections import Counter, defaultdict
from typing import NamedTuple
from urllib.parse import quote

from .. import causes
from ..checker.report import Verdict
from ..drawing import html
from ..drawing.html import Html, join, paragraph, prose, tag
from ..drawing.words import count, percent, series
from ..exercises.course import in_course_order
from .grades import GradedWork, Standing
from .standings import OPPONENTS, rank

SIGNATURE = '<meta name="generator" content="tictactoe mark">'
MOST_CAUSES = 8

_HEAD = Html(
    f'<meta charset="utf-8">{SIGNATURE}<meta name="viewport" content="width=device-width">'
    """<meta http-equiv="Content-Security-Policy"
    content="default-src 'none'; style-src 'unsafe-inline'">
    <style>
    :root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif }
    body { max-width: 60em; margin: 1em auto; padding: 0 1em; overflow-wrap: anywhere }
    h2 { margin-top: 1.6em; border-bottom: 1px solid #888 }
    .large { zoom: 1.4 }
    .wide { overflow-x: auto }
    </style>"""
)


class Example(NamedTuple):
    """What the failures that share one picture have in common."""

    exercise: str
    cause: str
    board: str


def feedback_page(student: str, work: GradedWork) -> str:
    names = in_course_order(set(work.grades))
    parts = [paragraph(tag("b", f"{work.total:g} of {len(names)}"), " for what was handed in.")]
    if not work.is_complete:
        parts.append(html.banner("bad", "Not all of your files have been marked yet."))
    if names:
        rows = [[name, f"{work.grades[name].score:g}"] for name in names]
        parts.append(html.table([["Exercise", "Score"], *rows]))
    if work.problems:
        parts += [tag("h2", "Problems with your files"), _list(work.problems)]
    for name in names:
        grade = work.grades[name]
        parts.append(tag("h2", f"{name}: {grade.score:g} of 1"))
        if grade.stand_ins:
            earlier = series((f"`{each}`" for each in grade.stand_ins), "and")
            words = f"One bug costs one mark, so this was judged with a right {earlier}."
            parts.append(paragraph(prose(words)))
        parts.append(_wide(Html(grade.page)))
    return _page(f"Feedback for {student}", *parts)


def class_page(
    works: dict[str, GradedWork],
    pages: dict[str, str],
    examples: dict[Example, str],
    unfinished: list[str],
) -> str:
    parts = [paragraph(f"{count(len(works), 'student')}.")]
    if unfinished:
        parts.append(html.banner("bad", f"Not fully marked: {series(unfinished, 'and')}."))
    parts += [tag("h2", "Who finished what"), _finished(works)]
    parts += [tag("h2", "The commonest causes"), _commonest_causes(works, examples)]
    parts += [tag("h2", "Standings"), _standings(works)]
    parts += [tag("h2", "For the teacher"), _for_the_teacher(works, pages)]
    return _page("The class", *parts)


def _page(title: str, *parts: str) -> str:
    body = tag("body", tag("main", tag("h1", title), *parts))
    return "<!doctype html>" + tag("html", tag("head", _HEAD, tag("title", title)), body, lang="en")


def _list(sentences: list[str]) -> Html:
    return tag("ul", *(tag("li", prose(each)) for each in sentences))


def _wide(content: Html, more: str = "") -> Html:
    return tag("div", content, class_=f"wide {more}".strip(), tabindex="0")


def _finished(works: dict[str, GradedWork]) -> Html:
    rows = [["Exercise", "Finished", "Share", "Tried", "No answer"]]
    for name in in_course_order({name for work in works.values() for name in work.grades}):
        grades = [work.grades[name] for work in works.values() if name in work.grades]
        done = sum(grade.score == 1 for grade in grades)
        tried = sum(
            each.score < 1 and (each.is_written or each.cause == causes.SYNTAX_ERROR)
            for each in grades
        )
        bar = tag("meter", value=str(done), max=str(len(works)), aria_label=f"Finished {name}")
        rows.append([name, f"{done}", bar, f"{tried}", f"{len(works) - done - tried}"])
    return _wide(html.table(rows))


def _commonest_causes(works: dict[str, GradedWork], examples: dict[Example, str]) -> Html:
    boards: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for work in works.values():
        for name, grade in work.grades.items():
            if grade.score < 1 and grade.is_written:
                boards[name, grade.cause][grade.board] += 1
    parts = []
    ranked = sorted(boards.items(), key=lambda each: (-each[1].total(), "" in each[1]))
    for (name, cause), seen in ranked[:MOST_CAUSES]:
        board, times = seen.most_common(1)[0]
        parts.append(tag("h3", f"{name}, {cause}: {count(seen.total(), 'student')}"))
        shared = f"{times} of them first fail on this board. " if times > 1 and board else ""
        parts.append(paragraph(f"{shared}This is what one was told."))
        parts.append(_wide(Html(examples[Example(name, cause, board)]), "large"))
    return join(*parts) or paragraph("No answer that was checked is wrong.")


def _standings(works: dict[str, GradedWork]) -> Html:
    entries = [(name, each) for name, work in works.items() for each in work.standings]
    if not entries:
        return paragraph("No strategy was handed in. Lessons 4 and 5 have them.")
    entries.sort(key=lambda entry: rank(entry[1]))
    places: dict[object, int] = {}
    rows = [["Place", "Student", "Strategy", "Safety", *(f"Beats {name}" for name in OPPONENTS)]]
    for number, (student, each) in enumerate(entries, 1):
        wins = [
            " / ".join(map(percent, each.wins.get(name, []))) or "not exact" for name in OPPONENTS
        ]
        place = places.setdefault(rank(each), number)
        safety = _safety(each) + (" (ran out of time)" if each.ran_out_of_time else "")
        rows.append([str(place), student, each.name, safety, *wins])
    words = (
        "Safety comes first. Safe players only draw with each other, so next come their exact "
        "chances of beating two fixed opponents, as X / as O."
    )
    return join(paragraph(words), _wide(html.table(rows)))


def _safety(standing: Standing) -> str:
    if standing.verdict == Verdict.ERROR:
        return "does not always move"
    if standing.verdict == Verdict.BEATEN:
        return f"loses {'' if standing.is_exact else 'at least '}{count(standing.losses, 'game')}"
    return "proved" if standing.verdict == Verdict.PROVED else "no loss found"


def _for_the_teacher(works: dict[str, GradedWork], pages: dict[str, str]) -> Html:
    """These are folded, as the page may be on the projector."""
    flags = [f"{name}: {words}" for name, work in works.items() for words in work.flags]
    problems = [f"{name}: {words}" for name, work in works.items() for words in work.problems]
    links = [tag("li", tag("a", name, href=quote(pages[name]))) for name in works]
    folds = {
        f"Answers that use this package for the result: {len(flags)}": _list(flags),
        f"Problems with files: {len(problems)}": _list(problems),
        "Each student's feedback": tag("ul", *links),
    }
    return join(*(tag("details", tag("summary", title), body) for title, body in folds.items()))
