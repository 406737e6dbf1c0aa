"""What the three pages say about programs."""

from collections import Counter

from ...drawing.html import Html, paragraph, tag
from ...drawing.parts import Part, code, fold
from ...drawing.words import clip, count, series
from ...programs.rubric import ITEMS
from ..grades import Checked, GradedWork
from ..pages import MOST_CARDS, card, cards, files_part, problems_part, section, shares, wide
from ..submissions.download import File
from ..submissions.forms import source_of
from ..submissions.submission import Submission

MOST_FILES_SHOWN, LONGEST_FILE = 10, 40_000  # Characters.
_HEADERS = (
    *("functions", "classes", "global variables", "comment at the top"),
    *("numbering", "fails", "not judged", "computer follows"),
)


def program_feedback(
    student: Submission, work: GradedWork, used: list[File], attempts: list[File]
) -> list[Part]:
    """`used` is the program that counts, and then its modules."""
    program = work.program if work.program and work.program.score is not None else None

    def use_of(file: File) -> str:
        if file in used:
            return "taken as your program" if file is used[0] else "imported by your program"
        if file in attempts:
            return "another program, which does not count"
        return "not marked" if file.is_notebook else ""

    parts = [_how_it_counts(program, work.program_file)] if program else []
    parts.append(problems_part(work))
    if work.program:
        report = Part(work.program.text, wide(Html(work.program.page)))
        parts.append(section("What the check found", report))
    parts.append(section("Your code", *map(_listing, used[:MOST_FILES_SHOWN])))
    return [*parts, files_part(student, use_of, "a program")]


def _how_it_counts(program: Checked, file: str) -> Part:
    words = f" was marked, as a {program.kind}."
    if hidden := [f'"{item}"' for item in program.hidden]:
        words += (
            " An item earns its points only if it is seen to hold, and that was not so for "
            f"{series(hidden, 'and')}. The table says why."
        )
    return Part(html=paragraph("The file ", tag("code", file), words))


def _listing(file: File) -> Part:
    assert file.path
    text = clip(source_of(file.path), LONGEST_FILE).replace("\r\n", "\n").replace("\r", "\n")
    text_rows = [f"{n:>4}  {row}" for n, row in enumerate(text.rstrip().split("\n"), 1)]
    return fold(file.shown, code("\n".join(text_rows))).in_text("")


def program_cells(work: GradedWork) -> dict[str, str]:
    """What the sheet says of a program, besides its points. The student's page has the names."""
    if not (program := work.program) or not (facts := program.facts):
        return dict.fromkeys(_HEADERS, "")
    follows = ", ".join(item for item, holds in program.priorities.items() if holds)
    cells = [str(len(each)) for each in (facts.functions, facts.classes, facts.global_variables)]
    cells += ["yes" if facts.has_top_comment else "no", clip(program.numbering, 60)]
    cells += [", ".join(program.failing), ", ".join(program.hidden)]
    cells += [(follows or "no priority") if program.priorities else ""]
    return dict(zip(_HEADERS, cells, strict=True))


def program_parts(programs: list[Checked], students: int) -> list[Html]:
    """For the projector. A program may print anyone's name, so no text of theirs is shown."""
    read = [each for each in programs if each.score is not None]
    parts = []
    if len(read) < students:
        parts.append(paragraph(f"{students - len(read)} of them had no program that was read."))
    for kind in ITEMS:
        if alike := [each for each in read if each.kind == kind]:
            passed = sum(each.score == 1 for each in alike)
            parts.append(tag("h2", f"{count(len(alike), kind)}: {passed} with full marks"))
            parts += [_items(alike), _computers(alike), *_commonest_faults(alike)]
    return parts


def _items(programs: list[Checked]) -> Html:
    rows = []
    for item in programs[0].points:
        seen = Counter(each.items.get(item) for each in programs)
        rows.append((item, seen[True], f"{seen[False]} fail" if seen[False] else ""))
    return shares(rows, len(programs))


def _computers(programs: list[Checked]) -> Html:
    if not (computers := [each.priorities for each in programs if each.priorities]):
        return Html()
    sound = sum(all(each.values()) for each in computers)
    return paragraph(
        f"With a computer player: {len(computers)}. With one that always wins, blocks, and then "
        f"takes the centre or a corner, where it can: {sound}."
    )


def _commonest_faults(programs: list[Checked]) -> list[Html]:
    found = []
    faults = Counter(item for each in programs for item in each.failing)
    for item, _ in faults.most_common(MOST_CARDS):
        boards = Counter(each.boards.get(item, "") for each in programs if item in each.failing)
        found.append(card(item, boards, paragraph(ITEMS[programs[0].kind][item])))
    return [tag("h2", "The commonest faults"), cards(found)] if found else []
