import csv

import pytest

from react_kit.classroom.gradebook import Gradebook
from react_kit.classroom.records import Student

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (501),Lab 3 (503),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,10.00,(read only)
"Lovelace, Ada",17,007,ada@uni.example,A,4.50,{},90
"Müller, Zoë",18,008,zoe,A, =1 ,{},
"Chen, Bo",19,009,bo,A,,,
"""
MOODLE = """Identifier,Full name,Email,Status,Grade,Maximum Grade,Last modified (grade),Feedback
Participant 17,Ada L,ada@uni.example,Submitted,{},100.00,-,"Two
lines"
"Participant 18","Bo C",bo@uni.example,"No submission",,100.00,-,
"""
GERMAN = "ID;Name;Bewertung;Bestwertung\nTeilnehmer/in17;Ada L;{};10,00\n"


def opened(tmp_path, content, column=None, **options):
    (tmp_path / "sheet.csv").write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    return Gradebook(tmp_path / "sheet.csv", column, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_the_marks_change_in_a_canvas_sheet(tmp_path, encoding, line_end):
    sheet = CANVAS.replace("\n", line_end)
    book = opened(tmp_path, sheet.format("", "3").encode(encoding), "lab 3", replace_marks=True)
    book.enter(Student("lovelaceada_17", "Canvas", "17"), 2, 3)
    book.enter(Student("mullerzoe_18", "Canvas", "18"), 0, 3)
    book.enter(Student("guest_99", "Canvas", "99"), 3, 3)
    assert book.filled() == sheet.format("6.67", "0").encode(encoding)
    assert book.remarks() == [
        "Not entered: guest_99 has an id that no rows of the sheet have.",
        "Replaced: Müller, Zoë (18) had 3, now 0.",
        "No mark: Chen, Bo (19).",
    ]


@pytest.mark.parametrize(
    ("sheet", "column", "mark"), [(MOODLE, None, "25"), (GERMAN, "Bewertung", "2,5")]
)
def test_a_moodle_worksheet(tmp_path, sheet, column, mark):
    book = opened(tmp_path, sheet.format(""), column)
    book.enter(Student("Ada L_17", "Moodle", "17"), 1, 4)
    assert book.filled().decode() == sheet.format(mark)


@pytest.mark.parametrize("stem", ["ada", "Ada_Lovelace", "17", "007", "ada@uni.example"])
def test_a_plain_file_is_matched_by_name_login_or_id(tmp_path, stem):
    book = opened(tmp_path, CANVAS.format("", ""), "503")
    book.enter(Student(stem), 1, 1)
    assert book.filled().decode() == CANVAS.format("10", "")


def test_doubtful_marks_are_left_out(tmp_path):
    sheet = CANVAS.format("", "") + '"Chen, Bo",20,010,bo2,B,,,\n'
    book = opened(tmp_path, sheet, "Lab 3")
    book.enter(Student("Bo Chen"), 1, 1)
    book.enter(Student("zoe"), None, 1)
    book.enter(Student("Ada L_17", "Moodle", "17"), 1, 1)
    assert book.filled().decode() == sheet
    assert "may be Chen, Bo (19) or Chen, Bo (20)" in book.remarks()[0]
    assert "is from Moodle" in book.remarks()[1]
    assert "needs review" in book.remarks()[2]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (CANVAS, r"--column: 'Lab 1 \(501\)', 'Lab 3"),
        (GERMAN, "--column"),
        ("a,b\n1,2", "Export"),
        ("", "Export"),
        ("Student,ID,Lab (5)\nPoints Possible,,n/a", "Points Possible is 'n/a'"),
        (MOODLE.replace("100.00", "n/a", 1), "Participant 17, in the column after"),
        ('a,"b', "line 1"),
    ],
)
def test_an_unclear_sheet_is_refused(tmp_path, sheet, cause):
    with pytest.raises(ValueError, match=cause):
        opened(tmp_path, sheet)


@pytest.mark.parametrize(
    ("in_file", "listed", "fits"),
    [
        ("cy", "Zed", False),
        ("alice", "Li", False),
        ("smithada", "Lovelace, Ada", False),
        ("lab", "王", False),
        ("", "Zed", False),
        ("", "王", True),
        ("obrien-smithbo", "Bo O'Brien-Smith", True),
        ("mllerzo", "Müller, Zoë", True),
        ("ostergardsoren", "Østergård, Søren", True),
    ],
)
def test_an_id_under_another_name_is_not_entered(tmp_path, in_file, listed, fits):
    sheet = f'Student,ID,Lab (5)\nPoints Possible,,10\n"{listed}",19,\n'
    book = opened(tmp_path, sheet)
    book.enter(Student(f"{in_file}_19", "Canvas", "19"), 1, 1)
    assert book.filled().endswith(b",10\n") == fits
    assert any("another name" in each for each in book.remarks()) != fits


@pytest.mark.parametrize(
    ("name", "mark"), [("Group A-Ada L", "100"), ("Participant", "100"), ("Bo C", "")]
)
def test_a_moodle_id_needs_its_name_too(tmp_path, name, mark):
    book = opened(tmp_path, MOODLE.format(""))
    book.enter(Student(f"{name}_17", "Moodle", "17"), 1, 1)
    assert book.filled().decode() == MOODLE.format(mark)


OTHER_SCRIPTS = [
    ("Иванова, Анна", "ивановаанна", "Анна Иванова"),
    ("Παπαδόπουλος, Νίκος", "παπαδόπουλοςνίκος", "ΝΙΚΟΣ ΠΑΠΑΔΟΠΟΥΛΟΣ"),
    ("王, 小明", "王小明", "王小明"),
    ("李, 小明", "李小明", "小明 李"),
    ("カトウ", "カトウ", "ｶﾄｳ"),
    ("ガトウ", "ガトウ", "カ\u3099トウ"),
    ("김, 민준", "김민준", "김민준"),
    ("राम", "राम", "राम"),
    ("रमा", "रमा", "रमा"),
    ("حسن, ليلى", "حسنليلى", "ليلى حسن"),
    ("Nguyễn, Văn An", "nguyễnvănan", "nguyen_van_an"),
]


@pytest.mark.parametrize("number", range(len(OTHER_SCRIPTS)))
def test_a_name_in_any_script_finds_its_own_row_and_no_other(tmp_path, number):
    rows = [f'"{listed}",{n + 1},' for n, (listed, *_) in enumerate(OTHER_SCRIPTS)]
    _, in_canvas, plain = OTHER_SCRIPTS[number]

    def marked(student):
        book = opened(tmp_path, "\n".join(["Student,ID,Lab (5)", *rows]))
        book.enter(student, 1, 1)
        return [n for n, row in enumerate(book.filled().decode().split("\n")[1:]) if row != rows[n]]

    assert marked(Student(plain)) == [number]
    for other in range(len(rows)):
        student = Student(f"{in_canvas}_{other + 1}", "Canvas", str(other + 1))
        assert marked(student) == ([number] if other == number else [])


CLASS = """Student,ID,SIS Login ID,Lab 1 (5),Lab 10 (6)
Points Possible,,,10,
"Lovelace, Ada Augusta",1,aal@uni.example,,
"Turing, Alan",2,ada@uni.example,,
"Chen, Bo",3,bchen,,
"Chen, Bea",4,bchen2,,
"Diaz, Cy",5,cy,,
"""


def marked(book):
    """The ids of the rows that have a mark."""
    rows = list(csv.reader(book.filled().decode().splitlines()))[2:]
    return "".join(row[1] for row in rows if row[3])


@pytest.mark.parametrize(
    ("file", "typed", "ids"),
    [
        ("ada", "", ""),
        ("ada", "Ada", ""),
        ("ada", "Ada Lovelace", "1"),
        ("ada", "Alan Turing", "2"),
        ("ada@uni.example", "", "2"),
        ("bchen", "", ""),
        ("bchen2", "", "4"),
        ("chen", "", ""),
        ("alan", "", ""),
        ("AlanTuring", "", "2"),
        ("alan_turing_agent", "", "2"),
        ("cy", "Bo Chen", ""),
        ("cy", "Someone Else", ""),
        ("cy", "Cy Dias", "5"),
        ("03_build", "Turing, Alan", "2"),
        ("03_build", "Alan Turing, 2", "2"),
        ("03_build", "Bo Chen and Cy Diaz", "35"),
        ("03_build", "Bo Chen, Cy Diaz", "35"),
        ("03_build", "Chen, Bo; Diaz, Cy", "35"),
        ("03_build", "Bo Chen & Ada", ""),
        ("aal", "Bo Chen and Cy Diaz", ""),
    ],
)
def test_any_doubt_means_not_entered(tmp_path, file, typed, ids):
    book = opened(tmp_path, CLASS, "Lab 1")
    book.enter(Student(file, typed=typed), 1, 1)
    assert marked(book) == ids
    assert book.remarks()[0].startswith("Not entered") == (not ids)


def test_two_submissions_for_one_row_fill_it_only_if_they_are_a_pairs_and_agree(tmp_path):
    book = opened(tmp_path, CLASS, "Lab 1")
    for label in "aal", "Ada Lovelace":
        book.enter(Student(label), 1, 1)
    for label in "cy", "bchen2":
        book.enter(Student(label, typed="Cy Diaz & Bea Chen"), 1, 1)
    assert marked(book) == "45"
    assert "aal and Ada Lovelace each match" in book.remarks()[0]


@pytest.mark.parametrize(
    ("old", "replace", "new"),
    [
        ("7", False, "7"),
        ("7", True, "10"),
        ("EX", False, "EX"),
        ("EX", True, "EX"),
        ("0", False, "0"),
    ],
)
def test_what_the_sheet_holds_is_kept(tmp_path, old, replace, new):
    book = opened(tmp_path, CANVAS.format(old, ""), "503", replace_marks=replace)
    book.enter(Student("lovelaceada_17", "Canvas", "17"), 1, 1)
    assert book.filled().decode() == CANVAS.format(new, "")
    assert book.remarks()[0].startswith("Kept" if new == old else "Replaced")


@pytest.mark.parametrize(
    ("label", "typed", "ids", "remark"),
    [
        ("team1_3", "Bo Chen, Cy Diaz", "35", "No submission"),
        ("team1_3", "", "", "If it is a group's"),
        ("team1_3", "Cy Diaz", "", "If it is a group's"),
        ("anon_aB3x9", "Cy Diaz", "5", "No submission"),
        ("anon_aB3x9", "", "", "is anonymous"),
        ("chenbo_3", "Cy Diaz", "3", "Check: the notebook of chenbo_3 names Diaz, Cy"),
    ],
)
def test_canvas_groups_and_anonymous_work(tmp_path, label, typed, ids, remark):
    book = opened(tmp_path, CLASS, "Lab 1")
    book.enter(Student(label, "Canvas", label.partition("_")[2], typed), 1, 1)
    assert marked(book) == ids
    assert remark in book.remarks()[0]
    assert bool(ids) == any("No submission" in each for each in book.remarks())


def test_a_moodle_group_fills_each_members_row_and_not_the_row_with_its_id(tmp_path):
    sheet = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n" + "".join(
        f"Participant {n},{name},Submitted,{group},{{}},10\n"
        for n, name, group in [(1, "Ada", "R&D_1"), (2, "Bo", "R&D_1"), (3, "Zoë", "R&D_11")]
    )
    book = opened(tmp_path, sheet.format("", "", ""))
    book.enter(Student("RD 1_3", "Moodle", "3"), 1, 2)
    assert book.filled().decode() == sheet.format(5, 5, "")
