"""One command, from a varied class's zip to the sheet and the zip that go back."""

import csv
import io
import zipfile
from pathlib import Path

import pytest
from classroom import bare_lesson, hand_in, lesson, marks, words_of, zipped

from tictactoe_widget.command import cli

FOUR = "4-your-own-strategy.ipynb"
WIN = "def win(b): return [s for s in b.free if b.after(s).winner]"
COLAB = "try:\n    import absent\nexcept ImportError:\n    %pip install absent\n"

# By id: the name, the files, and the grade out of 20, with `fork` worth 2 of 5.
CLASS = {
    1: ("Zoë Åberg", {FOUR: lesson(4, win=COLAB + WIN)}, "20"),
    2: ("Sam Lee", {"lesson_3_20261234_a.ipynb": lesson(4, fork=("board.turn", '"X"'))}, "12"),
    3: (
        "Sam Lee",
        {"lab.zip": zipped({f"lab/{FOUR}": lesson(4, win=("board.turn", '"X"'))})},
        "16",
    ),
    14: ("Ida van Dijk", {FOUR: lesson(4, win="from helper import win"), "helper.py": WIN}, "20"),
    15: ("李 雷", {FOUR: bare_lesson(4, WIN), "1.ipynb": lesson(1), "3.ipynb": lesson(3)}, "4"),
    16: ("Blank Page", {FOUR: lesson(4, solved=False)}, "0"),
    17: ("Html Export", {"4.html": "<p>def win"}, None),
    18: ("Wrong Lesson", {"1-play.ipynb": lesson(1)}, None),
    19: ("Empty File", {FOUR: ""}, None),
    20: ("Nobody Home", {}, None),
    21: ("Has Left", {FOUR: ""}, None),
}
ENROLLED = [each for each in CLASS if each != 21]


def sorted_name(name):
    *first, last = name.split()
    return f"{last}, {' '.join(first)}"


def moodle():
    download = {
        f"{name}_{id_}_assignsubmission_file/{file}": text
        for id_, (name, files, _) in CLASS.items()
        for file, text in files.items()
    }
    headers = "ID;Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung);Kommentar"
    rows = [
        [f"Teilnehmer/in{n}", CLASS[n][0], "", "1,50", "20,00", "-", "Gut; ja"] for n in ENROLLED
    ]
    pages = {f"{CLASS[n][0]}_{n}_assignsubmission_file/feedback.html": n for n in ENROLLED[:-1]}
    return download, [headers.split(";"), *rows], 3, ";", [], pages


def canvas():
    download, pages = {}, {}
    for id_, (name, files, _) in CLASS.items():
        start = "".join(filter(str.isalpha, sorted_name(name))).lower() + "_LATE" * (id_ == 3)
        for number, (file, text) in enumerate(files.items()):
            download[f"{start}_{id_}_{id_}0{number}_{file}"] = text
        if files and id_ in ENROLLED:
            pages[f"{start}_{id_}_{id_}00_feedback{Path(next(iter(files))).suffix}"] = id_
    top = [["Student", "ID", "SIS User ID", "Section", "Quiz (6)", "Lab (7)"]]
    top += [["    Points Possible", "", "", "", "5.00", "20.00"]]
    rows = [[sorted_name(CLASS[n][0]), str(n), f"00{n}", "A", "3.00", "1.50"] for n in ENROLLED]
    return download, top + rows, 5, ",", ["--column", "Lab"], pages


@pytest.mark.slow
@pytest.mark.parametrize("system", [moodle, canvas])
def test_from_the_download_to_the_gradebook(system, tmp_path, monkeypatch, capsys):
    download, rows, column, delimiter, options, pages = system()
    csv.writer(sheet := io.StringIO(), delimiter=delimiter).writerows(rows)
    monkeypatch.chdir(hand_in(tmp_path, {"all.zip": zipped(download), "g.csv": sheet.getvalue()}))
    command = ["mark", "all.zip", "--gradebook", "g.csv", "--out", "out", *options]
    with pytest.raises(SystemExit, match="different lessons.*--lessons"):
        cli.main(command)
    cli.main([*command, "--lessons", "4", "--exercises", "fork=2"])

    said = capsys.readouterr().out
    assert f"Layout: {system.__name__.title()}. 10 students.\nMarking win, block, fork (2" in said
    nothing, no_row = (said.partition(each)[2].split("\n")[0] for each in ("in nothing", "no row"))
    assert "(1): " in nothing and "Nobody" in nothing and "left" in no_row.lower()
    assert "groups" not in said

    for row, id_ in zip(rows[-len(ENROLLED) :], ENROLLED, strict=True):
        row[column] = CLASS[id_][2] or row[column]
    with open("out/gradebook.csv", encoding="utf-8", newline="") as file:
        assert list(csv.reader(file, delimiter=delimiter)) == rows

    by_id = {int(row["id"]): row for row in marks(tmp_path / "out").values()}
    statuses = [by_id[each]["status"] for each in (16, 17, 18, 19)]
    assert statuses == ["marked", "no notebook", "wrong lesson", "unreadable"]
    assert [by_id[2]["late"], by_id[3]["late"]] == (["no", "yes"] if options else ["", ""])

    assert sorted(zipfile.ZipFile("out/feedback.zip").namelist()) == sorted(pages)
    for name, id_ in pages.items():
        file, total = zipfile.Path("out/feedback.zip", name), by_id[id_]["total"]
        if name.endswith(".zip"):
            file = zipfile.Path(io.BytesIO(file.read_bytes()), "feedback.html")
        page, grade = words_of(file), CLASS[id_][2]
        assert (
            f"{grade} of 20, scaled from {total} of 5." if total else "so it has no total"
        ) in page
