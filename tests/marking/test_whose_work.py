"""A download is shared out so that everyone is there, once. No kernel is needed."""

import os
import random
import struct
import zipfile
from zlib import crc32

import pytest
from classroom import bare_lesson, hand_in, zipped

from tictactoe_widget.command.lessons import copy_lessons
from tictactoe_widget.exercises.course import own_program_files
from tictactoe_widget.marking.errors import CannotMark
from tictactoe_widget.marking.submissions import download
from tictactoe_widget.marking.submissions.layout import share_out

ONE, FOUR = "1-play.ipynb", "4-your-own-strategy.ipynb"
OWN = "one person's own lessons"
DATE = "2026-10-10-10-22-05"


@pytest.fixture
def shared(tmp_path):
    def share(path, out=None, in_canvas=None):
        (scratch := tmp_path / f"scratch{len(os.listdir(tmp_path))}").mkdir()
        return share_out(download.files_of(path, scratch, out), path.name, in_canvas or {})

    return share


def with_lessons(names):
    return {name: bare_lesson(1 if "1-play" in name or "lab1" in name else 4) for name in names}


def names_of(work):
    return [each.name for each in work.submissions]


@pytest.mark.parametrize(
    ("files", "layout", "students"),
    [
        (
            [f"ada/{ONE}", f"ada/week 2/{FOUR}", "Émile/x.ipynb", "fay/a.py"],
            "a folder each",
            "ada, Émile, fay",
        ),
        (["a/lesson_3_20261234_a.ipynb", "b/lesson_3_20265678_b.ipynb"], "a folder each", "a, b"),
        (["a/ttt_3_20261234_a.ipynb", "b/ttt_3_20265678_b.ipynb"], "a folder each", "a, b"),
        (
            ["Zoe\u0308/a.ipynb", "Zo\u00eb/a (1).ipynb", "__MACOSX/._a.ipynb"],
            "a folder each",
            "Zo\u00eb",
        ),
        (["a b/x.ipynb", "a  b/x.ipynb"], "a folder each", "a b, a b [2]"),
        (
            [f"ada/{FOUR}", "ada/pyvenv.cfg", f"ada/lib/{ONE}", f"ben/{FOUR}"],
            "a folder each",
            "ada, ben",
        ),
        (
            [f"ada/{FOUR}", "ada/marks.csv", "ada/class.html", f"ben/{FOUR}"],
            "a folder each",
            "ada, ben",
        ),
        (
            [f"ada/{ONE}", "old/marks.csv", "old/class.html", "env/pyvenv.cfg", "env/lib/a.ipynb"],
            "a folder each",
            "ada",
        ),
        ([f"CS_101_2026_S1/ada/{FOUR}", f"CS_101_2026_S1/ben/{ONE}"], "a folder each", "ada, ben"),
        ([f"ada/{FOUR}", f"late/ben/{FOUR}", f"late/cy/{ONE}"], "a folder each", "ada, ben, cy"),
        (["ada/mine.ipynb", "ada/helper.py", "ada/data/a.json"], "a folder each", "ada"),
        ([f"ada/{FOUR}", f"Late submissions/cy/{FOUR}"], "a folder each", "ada, cy"),
        (
            ["Ada - lab1.ipynb", "ada - lab4.ipynb", "Ben - lab1.ipynb"],
            "a file each",
            "Ada, Ben - lab1",
        ),
        (["ada.ipynb", "ada-Copy1.ipynb", "ben.ipynb"], "a file each", "ada, ben"),
        (["lab/ada.ipynb", "lab/ben.ipynb"], "a file each", "ada, ben"),
        (
            ["lesson_3_20261234_a.ipynb", "lesson_3_20265678_b.ipynb"],
            "a file each",
            "lesson_3_20261234_a, lesson_3_20265678_b",
        ),
        ([f"t_3_{n}_{FOUR}" for n in (1234, 5678)], "a file each", "t_3_1234, t_3_5678"),
        (
            ["ada_2026_12_25.ipynb", "ben_2026_12_25.ipynb"],
            "a file each",
            "ada_2026_12_25, ben_2026_12_25",
        ),
        ([f"{n}_{FOUR}" for n in (1, 2, 3)], "a file each", "1, 2, 3"),
        (
            [f"ada_{ONE}", "4_Your_Own_Strategy - ada (1).IPYNB", "ben.ipynb.json"],
            "a file each",
            "ada, ben",
        ),
        (
            [f"1234567-{FOUR}", f"Jo Old {FOUR}", "notes.txt"],
            "a file each",
            "1234567, Jo Old",
        ),
        (["ada.ipynb", "ben.html", "cy_4-your-own-strategy.py"], "a file each", "ada, ben, cy"),
        (["ada.ipynb", "marks.csv", "class.html", "feedback/ada.html"], "a file each", "ada"),
        (
            [ONE, FOUR, "1-play-Copy1.ipynb", "Untitled.ipynb", "data/a.txt", f"old/{FOUR}"],
            OWN,
            "class",
        ),
        (
            [f"submitted/ada/lab/{ONE}", f"source/lab/{ONE}", f"release/lab/{ONE}"],
            "nbgrader",
            "ada",
        ),
        ([f"course/submitted/a/lab/{ONE}", f"course/late/b/{ONE}"], "nbgrader", "a, b"),
        ([f"ada+lab+2026-12-2{n} 10:00:00.1 UTC+abc/{ONE}" for n in (5, 6)], "nbgrader", "ada"),
        (
            [f"CS_101_2026_S1-Lab-9876/{n}_assignsubmission_file/{ONE}" for n in ("A_7", "B_8")],
            "Moodle",
            "A, B",
        ),
        (
            [f"Ada L_{n}_assignsubmission_file_{ONE}" for n in (7, 8)],
            "Moodle",
            "Ada L (7), Ada L (8)",
        ),
        (
            [f". Sari_7_assignsubmission_file_/{ONE}", "Ben_8_assignsubmission_onlinetext/a.html"],
            "Moodle",
            ". Sari, Ben",
        ),
        (
            [f"Default group_assignsubmission_file/{ONE}", f"Team_3_assignsubmission_file/{ONE}"],
            "Moodle",
            "Default group, Team",
        ),
        (
            [f"lada_12_3456_{ONE}", "lada_LATE_12_3499_x-1.ipynb", "ben_13_3500_a.pdf"],
            "Canvas",
            "ben, lada",
        ),
        (
            [
                f"van_dijk_1_2_{ONE}",
                f"van_dijk_1_3_{FOUR}",
                "ben_3_link.html",
                "cy_LATE_4_text.html",
            ],
            "Canvas",
            "ben, cy, van_dijk",
        ),
        (
            [f"anon_x7Bq2_1_{ONE}", f"anon_x7Bq2_2_{FOUR}", f"LATE_anon_12345_3_{ONE}"],
            "Canvas",
            "anon (12345), anon (x7Bq2)",
        ),
        (
            [
                f"Lab_2_2026123{n}_attempt_{DATE}{end}"
                for n in (4, 5)
                for end in (".txt", f"_{ONE}")
            ],
            "Blackboard",
            "20261234, 20261235",
        ),
        ([f"Lab_ada_attempt_{DATE[:-1]}{n}_{ONE}" for n in (1, 2)], "Blackboard", "ada"),
        (
            [f"10001-500001 - Ada L - Oct 1{n}, 2026 1022 AM/{ONE}" for n in (0, 1)]
            + ["index.html"],
            "Brightspace",
            "Ada L",
        ),
    ],
    ids=lambda each: each[0] if isinstance(each, list) else "",
)
def test_the_layout_and_its_students(files, layout, students, tmp_path, shared):
    found = shared(hand_in(tmp_path / "class", with_lessons(files)))
    assert (found.layout, ", ".join(names_of(found))) == (layout, students)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ([f"a/ada/{FOUR}", f"a/ben/{ONE}", f"b/cy/{FOUR}"], "would both count as `a`'s"),
        (["a/ada.ipynb", "a/ben.ipynb", "b/cy.ipynb"], "would both count as `a`'s"),
        (["ttt_3_20261234_ada.ipynb", "ttt_3_20265678_ben.ipynb"], "would both count"),
        ([FOUR, "4-your-own-strategy (1).ipynb"], "could be from one student or from two"),
        (["sam.ipynb", "sam (1).ipynb"], "could be from one student or from two"),
        ([f"Jo Old {FOUR}", f"Jo {FOUR}"], "could be from one student or from two"),
        (["7a/1-play_01.ipynb", "7a/1-play_02.ipynb", "7b/1-play_01.ipynb"], "would both count"),
        ([f"ben/{FOUR}", f"resubmissions/Ben/{FOUR}"], "of `resubmissions` or of `ben`"),
        ([FOUR, "ada.ipynb"], "does not say whose it is"),
        ([FOUR, ONE, f"ada/{FOUR}"], "does not say whose it is"),
        ([f"Ada_1_assignsubmission_file/{FOUR}", f"ben/{FOUR}"], "`ben/4-.*Moodle's names"),
        ([f"{n}_{FOUR}" for n in ("a_1_2", "b_3_4", "emailed")], "`emailed_4-.*Canvas's names"),
        ([f"{n}_1_assignsubmission_file/{FOUR}" for n in "AB"], "the same Moodle id"),
        ([f"submitted/a/{FOUR}", f"extra/b/{FOUR}"], "`extra/b/4-"),
        ([f"submitted/a/{FOUR}", f"late/a/{FOUR}"], "in late/ and also outside it"),
    ],
    ids=lambda each: each[-1] if isinstance(each, list) else "",
)
def test_it_stops_where_it_is_unclear(files, words, tmp_path, shared):
    with pytest.raises(CannotMark, match=words):
        shared(hand_in(tmp_path / "class", with_lessons(files)))


NAMES = [
    "Ada",
    "Ada L",
    "ada",
    "Zoë Åberg",
    "李 雷",
    "O'Neil",
    "van_Dijk",
    "Jo Old",
    "A - Smith",
    "1",
]
NAMES += ["2", "20261234", "A. N. Other", "=cmd", "CS_101_2026_x", "Late Smith", "a+b", "Sam (jr)"]
OWN_NAMES = [FOUR, "lesson_3_20261234_a.ipynb", "ttt_1_2_x.ipynb", "hw (1).ipynb", "lab.ipynb.json"]


def one_word(name):
    return "".join(each for each in name.lower() if each.isalpha() or each == "_").strip("_") or "x"


# Each gives the path of a student's file, from their name, their id and the file's name.
LAYOUTS = {
    "Moodle": lambda n, i, f: f"{n.replace('_', ' ')}_{i}_assignsubmission_file/{f}",
    "Moodle, old": lambda n, i, f: f"{n.replace('_', ' ')}_{i}_assignsubmission_file_/{f}",
    "Moodle, flat": lambda n, i, f: f"Participant_{i}_assignsubmission_file_{f}",
    "Canvas": lambda n, i, f: f"{one_word(n)}{'_LATE' * (i % 2)}_{i}_{crc32(f.encode())}_{f}",
    "Canvas, anonymous": lambda n, i, f: f"{'LATE_' * (i % 2)}anon_Q{i}x_{crc32(f.encode())}_{f}",
    "Blackboard": lambda n, i, f: f"Lab_2_{one_word(n)}{i}_attempt_{DATE[:-2]}{len(f):02}_{f}",
    "Brightspace": lambda n, i, f: f"{i}-500 - {n} - Oct {len(f)}, 2026 1022 AM/{f}",
    "nbgrader": lambda n, i, f: f"submitted/{n}/lab/{f}",
    "a folder each": lambda n, i, f: f"{n}/{f}",
    "a zip each": lambda n, i, f: f"{n}.zip/{f}",
}
HAS_IDS = "Moodle", "Canvas", "Blackboard", "Brightspace"
# Here it may stop. It still must not merge.
MUDDLES = {
    "a file each": lambda n, i, f: f"{n}_{f}",
    "sections": lambda n, i, f: f"group {'ab'[i % 2]}/{n} {i}/{f}",
}


def with_zips(files):
    """Pack each path that goes through a zip."""
    packed, inner = {}, {}
    for name, text in files.items():
        outer, is_inside, rest = name.partition(".zip/")
        (inner.setdefault(f"{outer}.zip", {}) if is_inside else packed)[rest or name] = text
    return packed | {name: zipped(with_zips(each)) for name, each in inner.items()}


@pytest.mark.sampled(every=10)
@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("layout", LAYOUTS | MUDDLES)
def test_no_student_is_ever_merged_or_dropped(layout, seed, tmp_path, shared):
    chance = random.Random(f"{layout}{seed}")
    for round_ in range(5):
        pick = chance.choices if layout.startswith(HAS_IDS) else chance.sample
        names = pick(NAMES, k=chance.randint(2, 7))
        ids = chance.sample([*range(1, 12), *range(20261234, 20261240)], len(names))
        files, wrapper = {}, chance.choice(["", "", "CS_101_2026_S1-Lab-9876/", "all.zip/"])
        for name, id_ in zip(names, ids, strict=True):
            own = [chance.choice(OWN_NAMES)]
            if layout not in MUDDLES:
                others = [f"work.zip/{own[0]}"], [*own, ONE, "helper.py"], ["essay.pdf"]
                own = chance.choice([own, *others] if files else [own])
            for file in own:
                path = wrapper + (LAYOUTS | MUDDLES)[layout](name, id_, file)
                files[path] = bare_lesson(1 if file == ONE else 4, f"# of {id_}.")
        path = tmp_path / f"{round_}.zip"
        path.write_bytes(zipped(with_zips(files)))
        if chance.random() < 0.3:
            path = hand_in(tmp_path / str(round_), with_zips(files))
        try:
            found = shared(path)
        except CannotMark:
            assert layout in MUDDLES, list(files)
            continue
        owners = [
            [
                f.path.read_text().split("# of ")[1].split(".")[0]
                for f in each.files
                if not download.is_zip(f.name.name)
            ]
            for each in found.submissions
        ]
        assert sorted(sorted(set(each)) for each in owners) == sorted([str(i)] for i in ids), files
        assert sum(map(len, owners)) == len(files) and len(set(names_of(found))) == len(ids)


def test_ids_lateness_and_the_students_own_names_for_their_files(tmp_path, shared):
    files = [f"ada_LATE_7_70_{FOUR}", "ada_LATE_7_71_helper-1.py", "ben_8_80_lab.zip/lib/a.py"]
    files += [f"ben_8_80_lab.zip/{FOUR}", "ben_8_81_sides.json"]
    ada, ben = shared(hand_in(tmp_path / "class", with_zips(with_lessons(files)))).submissions
    assert (ada.id, ada.is_late, ben.id, ben.is_late) == ("7", True, "8", False)
    places = [set(map(str, each.copies_for(each.notebooks[0]))) for each in (ada, ben)]
    assert places == [
        {FOUR, "helper.py", "helper-1.py"},
        {FOUR, "lib/a.py", "sides.json", "lab.zip"},
    ]


def test_a_number_that_ends_a_groups_name_is_not_its_id(tmp_path, shared):
    files = ["team_1_48_90_a.ipynb", "team_2_LATE_49_91_a.ipynb", "odeben_1_48_2026_a.ipynb"]
    enrolled = {"1": "Ode, Ben", "48": "Lo, Cy", "49": "Ray, Dee"}
    found = shared(hand_in(tmp_path / "class", with_lessons(files)), None, enrolled)
    ids = [(each.name, each.id, min(each.attachments)[-2:]) for each in found.submissions]
    assert ids == [("odeben", "1", "48"), ("team_1", "48", "90"), ("team_2", "49", "91")]


@pytest.mark.parametrize(("number", "enrolled"), [(2, {}), (3, {}), (1, {"11": "Lo, Cy"})])
def test_a_group_may_be_named_like_a_task(tmp_path, shared, number, enrolled):
    files = [f"lab{n}_1{n}_91{n}_a.ipynb" for n in range(1, number + 1)]
    found = shared(hand_in(tmp_path / "class", with_lessons(files)), None, enrolled)
    assert found.layout == "Canvas" and len(found.submissions) == number
    assert (found.submissions[0].name, found.submissions[0].id) == ("lab1", "11")


def test_moodles_spelling_of_an_ampersand_is_put_back(tmp_path, shared):
    files = [
        "Ada amp; Ben_7_assignsubmission_file/a.ipynb",
        "Ramp;D_8_assignsubmission_file/a.ipynb",
    ]
    found = shared(hand_in(tmp_path / "class", with_lessons(files)))
    assert [each.given_name for each in found.submissions] == ["Ada & Ben", "R&D"]


def test_a_script_hides_only_the_answers_that_it_defines(tmp_path, shared):
    files = {f"ada/{ONE}": "", "ada/a.py": "import os\ndef win(board): ...\nmy_win = []"}
    _, script = shared(hand_in(tmp_path / "class", files)).submissions[0].files
    assert [script.may_hide([each]) for each in ("win", "beat_classic", "fork")] == [1, 1, 0]


def test_what_is_no_students_is_accounted_for(tmp_path, shared):
    files = [f"ada/{FOUR}", f"ben/{FOUR}", "list.csv", f".old/{FOUR}", "out/notes.html"]
    found = shared(hand_in(tmp_path / "class", with_lessons(files)), tmp_path / "class/out")
    assert names_of(found) == ["ada", "ben"]
    assert sorted(str(each.name) for each in found.nobodys) == [".old", "list.csv", "out"]


def test_an_empty_folder_is_a_student_who_handed_in_nothing(tmp_path, shared):
    (hand_in(tmp_path / "class", {f"ada/{ONE}": ""}) / "ben").mkdir()
    assert names_of(shared(tmp_path / "class")) == ["ada", "ben"]


def test_a_link_to_a_student_is_followed_but_not_a_students_own_link(tmp_path, shared):
    hand_in(tmp_path, with_lessons([f"class/ada/{FOUR}", f"elsewhere/{FOUR}", "private/a.txt"]))
    (tmp_path / "class/ben").symlink_to(tmp_path / "elsewhere")
    for name, target in {"data": "private", "a.txt": "private/a.txt", "loop": "class"}.items():
        (tmp_path / "class/ada" / name).symlink_to(tmp_path / target)
    os.mkfifo(tmp_path / "class/ada/old.ipynb")
    for found in shared(tmp_path / "class").submissions, shared(tmp_path / "class/ada").submissions:
        assert [list(map(str, each.copies_for(each.notebooks[0]))) for each in found] == [
            [FOUR]
        ] * len(found)
        assert "link, which is not followed" in found[0].files[1].problem
    assert names_of(shared(tmp_path / "class")) == ["ada", "ben"]


def claiming(size):
    """A small zip that says it holds this much."""
    data = bytearray(zipped({FOUR: bare_lesson(4)}))
    struct.pack_into("<I", data, data.index(b"PK\1\2") + 24, size)
    return bytes(data)


def nested(depth):
    return zipped({"again.zip": nested(depth - 1)} if depth else {FOUR: ""})


BAD_ZIPS = {
    "up": (zipped({"../../out.ipynb": ""}), "outside its folder"),
    "up on Windows": (zipped({"a\\..\\..\\out.ipynb": ""}), "outside its folder"),
    "absolute": (zipped({"/tmp/out.ipynb": ""}), "outside its folder"),
    "a drive": (zipped({"C:/out.ipynb": ""}), "outside its folder"),
    "huge": (claiming(10**9), "would unpack to 1,000 MB"),
    "deep": (zipped({"a/" * 500 + FOUR: ""}), "deep"),
    "twice": (zipped({"a": "", "a/b": ""}), "two files called"),
    "cut": (zipped({FOUR: bare_lesson(4)})[:-30], "damaged"),
    "lies": (claiming(5), "damaged"),
}


@pytest.mark.parametrize("name", BAD_ZIPS)
def test_a_bad_zip_is_refused_and_a_students_costs_nobody_else(name, tmp_path, shared):
    data, words = BAD_ZIPS[name]
    hand_in(
        tmp_path, {"bad.zip": data, "class/ada/a.zip": data, "class/ben/a.ipynb": bare_lesson(4)}
    )
    with pytest.raises(CannotMark, match=words):
        shared(tmp_path / "bad.zip")
    ada, ben = shared(tmp_path / "class").submissions
    assert words in ada.files[0].problem and ben.notebooks
    assert not list(tmp_path.parent.glob("**/out.ipynb"))


def test_zips_without_end_and_files_without_number(tmp_path, shared, monkeypatch):
    (student,) = shared(hand_in(tmp_path / "class", {"ada/a.zip": nested(9)})).submissions
    assert "too many other zips" in student.files[-1].problem
    monkeypatch.setattr(download, "MOST_FILES", 10)
    many = {f"{n}.ipynb": "" for n in range(11)}
    for path in (
        hand_in(tmp_path / "many", many),
        hand_in(tmp_path, {"a.zip": zipped(many)}) / "a.zip",
    ):
        with pytest.raises(CannotMark, match="1[01] files"):
            shared(path)


def test_names_in_a_zip_that_does_not_say_it_is_utf_8(tmp_path, shared):
    data = zipped({f"zoXX_1_2_{FOUR}": "", f"ben_3_4_{FOUR}": ""}).replace(b"XX", "ë".encode())
    path = hand_in(tmp_path, {"submissions.zip": data}) / "submissions.zip"
    assert not zipfile.ZipFile(path).infolist()[0].flag_bits & 0x800
    assert names_of(shared(path)) == ["ben", "zoë"]


def test_the_page_for_a_program_and_its_sample_are_nobodys_work(shared, tmp_path):
    copy_lessons(own := tmp_path / "lessons")
    work = shared(own)
    assert work.layout == OWN and len(work.submissions[0].notebooks) == 10
    assert {str(each.name) for each in work.nobodys} == {each.name for each in own_program_files()}

    page, sample = (each.read_text("utf-8") for each in own_program_files())
    files = with_lessons([f"ada/{FOUR}", f"ben_{FOUR}"])
    files |= {
        "ada/renamed.ipynb": page,
        "ada/sample_game.py": sample,
        "your-own-program.ipynb": page,
    }
    ada, ben = shared(hand_in(tmp_path / "class", files)).submissions
    assert [each.name.name for each in ada.files if not each.clutter] == [FOUR]
    assert ben.name == "ben"
