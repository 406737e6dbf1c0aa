"""What the projector shows of lessons: the class's mistakes, naming only those who did well."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ..checker.report import Verdict
from ..drawing import html
from ..drawing.html import Html, join, paragraph, tag
from ..drawing.words import count, percent
from .homework import Homework
from .pages import MOST_CARDS, card, cards, shares, wide
from .scheme import Works
from .standings import OPPONENTS, rank, safety

MOST_CHAMPIONS = 5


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
