"""A gradebook comes back with one column filled, or is refused with the cause."""

import ast
import csv
import io
import re
import zipfile

import nbformat
import pytest

from tictactoe_widget.marking.errors import CannotMark
from tictactoe_widget.marking.gradebook.attachments import Feedback
from tictactoe_widget.marking.gradebook.filling import Filling, read_gradebook
from tictactoe_widget.marking.homework import Result
from tictactoe_widget.marking.submissions.submission import ClassWork, Submission, in_order

MOODLE = """\
Identifier,"Full name",Status,Grade,"Maximum grade","Last modified (grade)","Feedback comments"
"Participant 1","Zoë Åberg",Submitted,,100.00,-,"Good,
so far"
"Participant 2","Ben Ode",Submitted,12.00,100.00,-,
"Participant 3","Cy Lo","No submission",,100.00,-,=1+1
"Participant 4","Dee Ray",Submitted,55.00,100.00,-,
"""
CANVAS = """\
Student,ID,SIS User ID,Section,Quiz (7),"Lab 4, again (8)",Current Score
,,,,Manual Posting,Manual Posting,
    Points Possible,,,,5.00,100.00,(read only)
"Åberg, Zoë",1,007,A,4.50,,90
"Ode, Ben",2,008,A,,12.00,12
"Lo, Cy",3,009,A,EX,,
"Ray, Dee",4,010,A,,55.00,55
"""
FEEDBACK = Feedback("<html><main>Well done</main></html>", "Well done.\rimport os\0\x0cos")
# Each student's total out of 3. Eve has left the course.
TOTALS = {"1": 3, "2": 1, "4": None, "5": 2}
NAMES = {
    "Moodle": ["Zoë Åberg", "Ben Ode", "Dee Ray", "Eve"],
    "Canvas": ["åbergzoë", "odeben", "raydee", "eve"],
}


def rows_of(text, delimiter=","):
    return list(
        csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline=""), delimiter=delimiter)
    )


def text_of(rows, **dialect):
    csv.writer(text := io.StringIO(newline=""), **dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture
def fill(tmp_path):
    def filled(text, system, column=None, students=None, files=("lab.ipynb",)):
        """The new sheet's text, the names in the zip, and the lists for the teacher."""
        (path := tmp_path / "given.csv").write_bytes(
            text if isinstance(text, bytes) else text.encode()
        )
        students = students or dict(zip(TOTALS, NAMES[system], strict=True))
        work = in_order([Submission(n, i) for i, n in students.items()])
        for each in work:
            each.attachments = {
                f"{each.given_name}_{each.id}_{9 + n}": f for n, f in enumerate(files)
            }
        book = read_gradebook(path, column)
        filling = Filling(book, ClassWork(system, work, []), 3)
        results = {each: Result({}, TOTALS.get(each.id, 2), "") for each in work}
        lists = filling.write(results, lambda _: FEEDBACK, tmp_path)
        filled.shown = {each.id: filling.as_shown(each, results[each]) for each in work}
        filled.late = {each.id: each.is_late for each in work}
        names = zipfile.ZipFile(tmp_path / "feedback.zip").namelist()
        listed = {re.split(r",|\. ", title)[0]: each for title, each in lists.items() if each}
        return (tmp_path / "gradebook.csv").read_bytes().decode(), sorted(names), listed

    return filled


def with_grades(rows, column, grades=("100", "33.33")):
    rows = [row.copy() for row in rows]
    rows[-4][column], rows[-3][column] = grades
    return rows


def test_moodles_sheet_and_zip(fill):
    text, names, lists = fill(MOODLE, "Moodle")
    assert rows_of(text) == with_grades(rows_of(MOODLE), 3)
    prefixes = "Ben Ode_2", "Dee Ray_4", "Zoë Åberg_1"
    assert names == [f"{each}_assignsubmission_file/feedback.html" for each in prefixes]
    assert lists == {
        "Handed in nothing": ["Cy Lo (id 3)"],
        "Work with no row in the gradebook": ["Eve"],
        "Had another grade": ["Ben Ode (12.00 is now 33.33)"],
    }


@pytest.mark.parametrize("column", ["Lab 4, again (8)", " lab 4,  AGAIN", "8"])
def test_canvass_sheet_and_zip(column, fill):
    text, names, lists = fill(CANVAS, "Canvas", column)
    assert rows_of(text) == with_grades(rows_of(CANVAS), 5)
    assert names == [f"{each}_9_feedback.ipynb" for each in ("odeben_2", "raydee_4", "åbergzoë_1")]
    assert lists["Handed in nothing"] == ["Lo, Cy (id 3)"] and len(lists) == 3
    assert fill.shown == {
        "1": ("Åberg, Zoë", "100 of 100"),
        "2": ("Ode, Ben", "33.33 of 100"),
        "4": ("Ray, Dee", ""),
        "5": ("eve", ""),
    }


def opens_as_a_notebook(content):
    nbformat.validate(notebook := nbformat.reads(content.decode(), 4))
    return notebook.cells[0].outputs[0].data["text/html"]


def opens_as_python(content):
    assert not ast.parse(content).body
    return content.decode()


@pytest.mark.parametrize(
    ("files", "name", "opened"),
    [
        (["Lab.IPYNB"], "9_feedback.ipynb", opens_as_a_notebook),
        (["notes.pdf", "game.py"], "10_feedback.py", opens_as_python),
        (
            ["a.zip"],
            "9_feedback.zip",
            lambda c: str(zipfile.ZipFile(io.BytesIO(c)).read("feedback.html")),
        ),
    ],
)
def test_feedback_for_canvas_opens_as_the_file_that_it_is_named_for(
    fill, tmp_path, files, name, opened
):
    fill(CANVAS, "Canvas", "8", files=files)
    assert "Well done" in opened(
        zipfile.ZipFile(tmp_path / "feedback.zip").read(f"odeben_2_{name}")
    )


def test_feedback_that_could_not_open_is_left_out_and_listed(fill):
    _, names, lists = fill(CANVAS, "Canvas", "8", files=["lab.pdf"])
    assert not names and len(lists["Not in feedback.zip"]) == 3


@pytest.mark.parametrize(
    ("draft", "late"),
    [
        ("Draft (not submitted)", "Submitted for grading - 2 days 1 hour late"),
        ("Entwurf (nicht abgegeben)", "Zur Bewertung abgegeben - 2 Tage zu spät"),
    ],
)
def test_moodles_status_tells_of_drafts_and_lateness(fill, draft, late):
    sheet = MOODLE.replace("Submitted,12", f"{draft},12").replace("Submitted,55", f"{late},55")
    assert fill(sheet, "Moodle")[2]["Graded"] == ["Ben Ode"]
    assert fill.late == {"1": False, "2": False, "4": True, "5": None}
    fill(text_of(translated(*FRENCH)(rows_of(sheet))), "Moodle")
    assert set(fill.late.values()) == {None}


def test_an_excused_student_stays_excused_and_a_group_is_pointed_out(fill):
    text, _, lists = fill(CANVAS, "Canvas", "Quiz", {"1": "teamone", "3": "locy"})
    assert [row[4] for row in rows_of(text)[3:]] == ["5", "", "EX", ""]
    assert lists["Excused or locked"] == ["Lo, Cy"] and "Handed in nothing" not in lists
    assert lists["Perhaps groups"] == ["teamone [Åberg, Zoë]"]
    assert lists["No work under their own id"] == ["Ode, Ben (id 2)", "Ray, Dee (id 4)"]
    assert fill.shown == {"1": ("teamone", "5 of 5"), "3": ("Lo, Cy", "")}


def test_a_locked_grade_stays(fill):
    locked = MOODLE.replace("Status", "Grade can be changed").replace("Submitted,12", "No,12")
    text, _, lists = fill(locked, "Moodle")
    assert [row[3] for row in rows_of(text)[1:3]] == ["100", "12.00"]
    assert lists["Excused or locked"] == ["Ben Ode"]


def translated(*headers):
    return lambda rows: [list(headers) + rows[0][len(headers) :], *rows[1:]]


def each_cell(change):
    return lambda rows: [[change(cell) for cell in row] for row in rows]


GERMAN = "ID", "Name", "Status", "Bewertung", "Bestwertung", "Zuletzt geändert (Bewertung)"
FRENCH = "Identifiant", "Nom complet", "Statut", "Note", "Note maximale", "Modifiée (note)"
CHANGES = {
    "as it came": list,
    "decimal commas": each_cell(lambda cell: cell.replace(".00", ",00")),
    "no decimals": each_cell(lambda cell: cell.replace(".00", "")),
    "padded": each_cell(lambda cell: f" {cell} "),
    "German": lambda rows: each_cell(lambda cell: cell.replace("Participant ", "Teilnehmer/in"))(
        translated(*GERMAN)(rows)
    ),
    "French": translated(*FRENCH),
}
FORMS = [
    ("", {}),
    ("\ufeff", {"delimiter": ";"}),
    ("\ufeff", {"lineterminator": "\n", "quoting": csv.QUOTE_ALL}),
]


@pytest.mark.parametrize(("bom", "dialect"), FORMS)
@pytest.mark.parametrize(
    ("system", "change"),
    [("Moodle", each) for each in CHANGES] + [("Canvas", each) for each in list(CHANGES)[:4]],
)
def test_a_sheet_as_it_is_really_saved(system, change, bom, dialect, fill):
    sheet, name, column = (MOODLE, None, 3) if system == "Moodle" else (CANVAS, "8", 5)
    rows = CHANGES[change](rows_of(sheet))
    text, _, _ = fill(bom + text_of(rows, **dialect), system, name)
    assert text == bom + text_of(
        with_grades(rows, column), **dialect | {"quoting": csv.QUOTE_MINIMAL}
    )


def test_rows_whose_last_empty_cells_were_dropped_get_them_back(fill):
    assert fill(MOODLE.replace(',\n"P', '\n"P') + "\n\n", "Moodle") == fill(MOODLE, "Moodle")


@pytest.mark.parametrize(
    ("maximum", "grades"), [("7,1256", ["7.1256", "2.38"]), ("1,000.00", ["1000", "333.33"])]
)
def test_a_grade_is_scaled_and_never_over_the_maximum(maximum, grades, fill):
    text, _, _ = fill(MOODLE.replace("100.00", f'"{maximum}"'), "Moodle")
    assert [row[3] for row in rows_of(text)[1:3]] == grades


@pytest.mark.parametrize(
    ("system", "text", "column", "words"),
    [
        ("Moodle", MOODLE.encode("cp1252"), None, "not UTF-8"),
        ("Moodle", MOODLE.encode("utf-16"), None, "not UTF-8"),
        ("Moodle", "", None, "row of headers"),
        ("Moodle", "Lab 4\n" + MOODLE, None, "row of headers"),
        ("Moodle", MOODLE[:118], None, "damaged at line"),
        ("Canvas", CANVAS[:-9], "8", "cut short"),
        ("Moodle", MOODLE + ",,,,,,,x\n", None, "more cells in row 6"),
        ("Moodle", MOODLE + "Total,,,67\n", None, '"Total" in row 6'),
        ("Moodle", MOODLE.replace("t 4", "t 2"), None, "id 2 twice, in rows 3 and 5"),
        ("Moodle", MOODLE.replace("12.00", "good"), None, "take that for 0"),
        ("Moodle", MOODLE.replace("Maximum grade", "Scale"), None, "on a scale"),
        ("Moodle", MOODLE.replace("100.00", "1.000"), None, "two readings"),
        ("Moodle", MOODLE.replace("100.00", "0"), None, 'maximum grade as "0"'),
        ("Moodle", MOODLE.replace("(grade)", ""), None, "which Moodle needs"),
        ("Moodle", MOODLE.replace("Participant ", "Participant 9"), None, "none of the students"),
        ("Moodle", MOODLE.replace("e", "a").replace("Å", "B"), None, "none of their names"),
        ("Moodle", MOODLE, "Feedback comments", "Leave out --column"),
        ("Canvas", CANVAS.replace("55.00", "complete"), "8", "in points"),
        ("Moodle", MOODLE, "Mark", 'no column called "Mark".*--column: "Grade"'),
        ("Moodle", "First name,Last name,Email\nA,B,c@d\n", None, "grading worksheet"),
        ("Moodle", CANVAS, "8", "from Canvas, but the download's layout is Moodle"),
        ("Canvas", CANVAS, None, 'several assignments.*--column: "Quiz \\(7\\)" or "Lab'),
        ("Canvas", CANVAS, "Current Score", "no assignment called"),
        ("Canvas", CANVAS.replace(",4,", ",1.2E+11,"), "8", '"1.2E\\+11" in row 7'),
        ("Canvas", CANVAS.replace("    Points Possible", ""), "8", "Points Possible"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 50 else "",
)
def test_what_cannot_be_filled_is_refused_with_the_cause(system, text, column, words, fill):
    with pytest.raises(CannotMark, match=words):
        fill(text, system, column)


def test_an_anonymous_download(fill):
    hidden = text_of([row[:1] + row[2:] for row in rows_of(MOODLE)])
    text, _, lists = fill(hidden, "Moodle", None, dict.fromkeys("12", "Participant"))
    assert rows_of(text) == with_grades(rows_of(hidden), 2)
    assert lists["Handed in nothing"] == ["Participant 3 (id 3)", "Participant 4 (id 4)"]
    with pytest.raises(CannotMark, match="anonymous"):
        fill(CANVAS, "Canvas", "8", {"1": "anon", "x7": "anon"})


def test_a_groups_id_is_never_taken_for_a_students(fill):
    teams = "Group", "Red_team", "Default group", "Blue", "Red_team"
    rows = [[*row[:3], team, *row[3:]] for row, team in zip(rows_of(MOODLE), teams, strict=True)]
    groups = {"2": "Red team", "77": "Blue", "": "Default group"}
    text, names, lists = fill(text_of(rows), "Moodle", None, groups)
    assert [row[4] for row in rows_of(text)[1:]] == ["33.33", "66.67", "66.67", "33.33"]
    assert names == ["Blue_77_assignsubmission_file/feedback.html"]
    assert lists["Not in feedback.zip"] == ["Default group", "Red team"]
    with pytest.raises(CannotMark, match="cannot tell apart"):
        fill(text_of(rows), "Moodle", None, groups | {"78": "Blue!"})
