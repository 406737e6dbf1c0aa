"""What the pages say about lessons: a student's own, and the class's for the projector.

The projector shows the class's mistakes, and names only those who did well.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from ..checker.report import Verdict
from ..drawing import html
from ..drawing.html import Html, join, paragraph, prose, tag
from ..drawing.parts import Part, table
from ..drawing.words import code_names, count, percent
from .grades import Grade, GradedWork
from .homework import Homework, Result
from .pages import (
    MOST_CARDS,
    card,
    cards,
    code_part,
    files_part,
    problems_part,
    section,
    shares,
    wide,
)
from .scheme import Works
from .standings import OPPONENTS, rank, safety
from .submissions.download import File
from .submissions.submission import Submission

MOST_CHAMPIONS = 5


def lesson_feedback(
    student: Submission, work: GradedWork, result: Result, homework: Homework
) -> list[Part]:
    def use_of(file: File) -> str:
        if file.lesson and homework.points.keys() & set(file.lesson.exercises):
            return f"taken as the lesson {file.lesson.name}"
        return "not marked" if file.is_notebook else ""

    parts, scores = [], {}
    for name, worth in homework.points.items():
        points = result.points.get(name)
        scores[name] = "not marked" if points is None else f"{points:g} of {worth:g}"
        if points is not None and name not in work.grades:
            scores[name] += ", as it was not handed in"
    if result.points:
        parts.append(table([["Exercise", "Points"], *scores.items()]).in_text(""))
    parts.append(problems_part(work))
    for name in scores:
        if name in work.grades:
            parts.append(section(f"{name}: {scores[name]}", Part(html=_grade(work.grades[name]))))
    return [*parts, files_part(student, use_of, "a notebook")]


def _grade(grade: Grade) -> Html:
    parts = []
    if grade.stand_ins:
        earlier = code_names(grade.stand_ins)
        words = f"One bug costs one mark, so this was judged with a right {earlier}."
        parts.append(paragraph(prose(words)))
    parts.append(wide(Html(grade.page)))
    if grade.code:
        answer, *used = grade.code
        parts.append(code_part("This is the code that was marked, from", answer))
        if used:
            pieces = [code_part("From", each) for each in used]
            parts.append(html.fold("The rest of your code that it uses", *pieces))
    return join(*parts)


class Example(NamedTuple):
    """What the failures that share one picture have in common."""

    exercise: str
    cause: str
    board: str


def lesson_parts(works: Works, homework: Homework, examples: dict[Example, str]) -> list[Html]:
    parts = [tag("h2", "How many finished each exercise"), _finished(works, homework)]
    parts += [tag("h2", "The commonest causes"), _commonest_causes(works, examples)]
    return [*parts, _standings(works)]


def _finished(works: Works, homework: Homework) -> Html:
    rows = []
    for name in homework.points:
        grades = [work.grades[name] for work in works.values() if name in work.grades]
        done = sum(grade.score == 1 for grade in grades)
        tried = sum(grade.score < 1 and grade.is_tried for grade in grades)
        rows.append((name, done, f"{tried} more tried" if tried else ""))
    return shares(rows, len(works))


def _commonest_causes(works: Works, examples: dict[Example, str]) -> Html:
    boards: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for work in works.values():
        for name, grade in work.grades.items():
            if grade.score < 1 and grade.is_tried:
                boards[name, grade.cause][grade.board] += 1
    found = []
    ranked = sorted(boards.items(), key=lambda each: (-each[1].total(), "" in each[1]))
    for (name, cause), seen in ranked[:MOST_CARDS]:
        example = examples.get(Example(name, cause, seen.most_common(1)[0][0]))
        told = html.fold("What one was told", wide(Html(example))) if example else ""
        found.append(card(f"{name}, {cause}", seen, told))
    return cards(found) if found else paragraph("No answer that was checked is wrong.")


def _standings(works: Works) -> Html:
    """Each student's best strategy. One that can be beaten is not named."""
    best = {name: min(work.standings, key=rank) for name, work in works.items() if work.standings}
    safe = [name for name, each in best.items() if each.verdict <= Verdict.NO_LOSS_FOUND]
    if not safe:
        return Html()
    safe.sort(key=lambda name: rank(best[name]))
    ranks = [rank(best[name]) for name in safe]
    rows = [["Place", "Student", "Strategy", "Safety", *(f"Beats {name}" for name in OPPONENTS)]]
    for name in safe[:MOST_CHAMPIONS]:
        each = best[name]
        wins = [" / ".join(map(percent, each.wins.get(n, []))) or "not exact" for n in OPPONENTS]
        rows.append([str(ranks.index(rank(each)) + 1), name, each.name, safety(each), *wins])
    words = (
        f"No way was found to beat {count(len(safe), 'student')}. The places go by their exact "
        "chances against two opponents, as X / as O."
    )
    if tied := ranks[MOST_CHAMPIONS:].count(ranks[:MOST_CHAMPIONS][-1]):
        words += f" {tied} more did just as well as the last one here."
    return join(tag("h2", "Standings"), paragraph(words), wide(html.table(rows)))
