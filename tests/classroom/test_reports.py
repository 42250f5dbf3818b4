"""`react-kit grade`, from an LMS's zip to the files that the teacher opens."""

import re
from pathlib import Path

import pytest

from react_kit.classroom.archives import write_zip
from react_kit.classroom.results_folder import ResultsFolder
from react_kit.cli import main

SHEET = "Student,ID,Lab (5)\nPoints Possible,,10\nAda,17,\nBo,18,\nCy,19,\n"
SCRIPT = "def count_words(text):\n    raise ValueError('<script>', object(), set('abcdef'))"


@pytest.fixture(scope="module")
def folder(room, tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    entries = {
        "ada_17_1_work.ipynb": room.notebook(room.solved),
        "bo_LATE_18_2_work.ipynb": room.notebook(room.solved)[:99],
        "=1+1<img src=x>.ipynb": room.notebook([SCRIPT]),
        "../../escaped.ipynb": room.notebook(["count_words = len"]),
        "<img>notes.txt": b"",
        "Escaped.ipynb": room.notebook(["count_words = len"]),
    }
    write_zip(folder / "all.zip", entries)
    (folder / "sheet.csv").write_text(SHEET)
    assert grade(room, folder) == 0
    return folder


def grade(room, folder, *more):
    lesson = "--lesson", "13", "--course", room.example
    files = "--out", folder / "out", "--gradebook", folder / "sheet.csv"
    return main(list(map(str, ["grade", folder / "all.zip", *lesson, *files, *more])))


def test_the_table(folder):
    assert (folder / "out" / "grades.csv").read_text("utf-8").splitlines() == [
        "\ufeffstudent,score,max_score,status,count_words,short_inputs,reason",
        "'=1+1<img src=x>,0,2,graded,0,0,",
        "ada_17,2,2,graded,1,1,",
        'bo_18,,2,needs_review,,,"Cannot grade bo_LATE_18_2_work.ipynb: '
        'the file is empty, cut off, or not a notebook."',
        "escaped,0,2,graded,0,0,",
        "Escaped,0,2,graded,0,0,",
    ]


def test_each_student_has_a_page_in_which_their_text_stays_text(folder):
    pages = {path.name: path.read_text("utf-8") for path in (folder / "out").rglob("*.html")}
    assert len(pages) == 6
    assert "2 of 2" in pages["ada_17_1_work.html"]
    assert "&lt;script&gt;" in pages["_1_1_img src_x_.html"]
    assert not any("<script" in page or "<img" in page for page in pages.values())
    assert not list(folder.parents[1].glob("escaped*"))


def test_the_summary_puts_the_commonest_mistake_first(folder):
    summary = (folder / "out" / "summary.html").read_text("utf-8")
    assert "4 graded, with a mean of 0.5 of 2. 1 to review." in summary
    assert "Ignored: &lt;img&gt;notes.txt." in summary
    assert summary.index("That counts letters") < summary.index("raised ValueError")


def test_the_grid_starts_with_those_who_need_help_and_links_to_their_feedback(folder):
    summary = (folder / "out" / "summary.html").read_text("utf-8")
    links = re.findall(r'<th scope="row"><a href="([^"]+)"', summary)
    assert (links[0], links[-1]) == (
        "feedback/bo_LATE_18_2_work.html",
        "feedback/ada_17_1_work.html",
    )
    assert summary.count('class="mark passed"') == 2


def test_points_weigh_the_score_and_exercises_rank_by_fewest_passes(room, tmp_path, capsys):
    course = room.copy_example(tmp_path / "course")
    checks = course / "word_checks.py"
    checks.write_text(checks.read_text().replace("hints=", "points=3, hints=", 1))
    answer = "def count_words(text): return len(text.split())"
    room.hand_in(tmp_path / "in", {"Ada": [answer], "Zoë": room.solved})
    (tmp_path / "sheet.csv").write_text(SHEET)
    command = [
        "grade",
        tmp_path / "in",
        "--lesson",
        13,
        "--course",
        course,
        "--out",
        tmp_path / "o",
    ]
    command += ["--gradebook", tmp_path / "sheet.csv", "--points", "short_inputs=0.5"]
    assert main(list(map(str, command))) == 0
    rows = room.rows(tmp_path / "o" / "grades.csv")
    assert [(row["score"], row["max_score"]) for row in rows] == [("3", "3.5"), ("3.5", "3.5")]
    assert "Ada,17,8.57" in (tmp_path / "o" / "gradebook.csv").read_text()
    assert "Not entered: Zoë matches no row" in capsys.readouterr().out
    summary = (tmp_path / "o" / "summary.html").read_text("utf-8")
    assert summary.index("short_inputs") < summary.index("count_words")


def test_the_gradebook(folder):
    assert (folder / "out" / "gradebook.csv").read_text() == SHEET.replace("17,", "17,10")
    assert "No mark: Cy (19)." in (folder / "out" / "unmatched.txt").read_text()
    assert (folder / "sheet.csv").read_text() == SHEET


def test_results_are_replaced_only_when_asked_and_then_by_the_same_bytes(room, folder, capsys):
    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    (folder / "out" / "my notes.txt").write_text("keep")
    before = contents()
    assert grade(room, folder) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert grade(room, folder, "--overwrite", "--jobs", 1) == 0
    assert "5/5" in capsys.readouterr().err
    assert contents() == before


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--seed", 0], "learners"),
        (["--lesson", 99], "No lesson starts with 99"),
        (["--timeout", "nan"], "above 0"),
        (["--overwrite", "--points", "typo=2"], "no exercise typo"),
        (["--overwrite", "--points", "count_words=-1"], "0 or more"),
    ],
)
def test_bad_options_are_explained(room, folder, capsys, more, cause):
    assert grade(room, folder, *more) == 2
    assert cause in capsys.readouterr().err


def write(out, text, *names):
    with (results := ResultsFolder(out)).replacing() as draft:
        (draft / "feedback").mkdir()
        for name in names:
            (draft / name).write_text(text)
    return results


def texts(out):
    files = (path for path in out.rglob("[!.]*") if path.is_file())
    return {path.relative_to(out).as_posix(): path.read_text() for path in files}


def test_only_what_an_earlier_run_wrote_is_deleted(tmp_path):
    write(tmp_path, "old", "grades.csv", "summary.html", "feedback/ada.html", "feedback/bo.html")
    for name in "grades.csv", "gradebook.csv", "feedback/notes.html":
        (tmp_path / name).write_text("mine")
    results = write(tmp_path, "new", "grades.csv", "summary.html", "feedback/ada.html")
    assert results.kept_in == tmp_path / "replaced-1"
    assert texts(tmp_path) == {
        **dict.fromkeys(["grades.csv", "summary.html", "feedback/ada.html"], "new"),
        **dict.fromkeys(["replaced-1/grades.csv", "gradebook.csv", "feedback/notes.html"], "mine"),
    }


def test_a_file_that_excel_holds_open_loses_neither_old_nor_new_results(tmp_path, monkeypatch):
    names, replace = ("feedback/ada.html", "grades.csv", "summary.html"), Path.replace
    write(tmp_path, "old", *names)

    def as_on_windows(source, target):
        if tmp_path / "grades.csv" in (source, target):
            raise PermissionError(13, "in use", str(source))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(OSError, match=r"grades.csv cannot be replaced.*new-results-1"):
        write(tmp_path, "new", *names)
    new = {f"new-results-1/{name}": "new" for name in names}
    assert texts(tmp_path) == dict.fromkeys(names, "old") | new
