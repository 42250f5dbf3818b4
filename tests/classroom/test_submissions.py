import json
import sys
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from react_kit.classroom.archives import write_zip
from react_kit.classroom.names import typed_name
from react_kit.classroom.submissions import open_pile
from react_kit.course.library import lessons


def found(path):
    with open_pile(path) as pile:
        return pile.submissions("03_build.ipynb")


def zipped(tmp_path, *names):
    write_zip(tmp_path / "all.zip", dict.fromkeys(names, b"{}"))
    return tmp_path / "all.zip"


@pytest.mark.parametrize(
    ("name", "label", "system", "lms_id"),
    [
        ("ada.ipynb", "ada", "", ""),
        ("class/ada.b.IPYNB", "ada.b", "", ""),
        ("ada.ipynb.json", "ada", "", ""),
        ("ada (1).ipynb", "ada", "", ""),
        ("Zoe\u0308.ipynb", "Zoë", "", ""),
        ("ada/03_build.ipynb", "ada", "", ""),
        ("lovelaceada_17_901_03_build-2.ipynb", "lovelaceada_17", "Canvas", "17"),
        ("lovelaceada_LATE_17_901_work.ipynb", "lovelaceada_17", "Canvas", "17"),
        ("team_a_24_907_a.ipynb", "team_a_24", "Canvas", "24"),
        ("Default group_assignsubmission_file/a.ipynb", "Default group", "Moodle", ""),
        ("_24_907_a.ipynb", "_24", "Canvas", "24"),
        ("cy_19_03_lab.ipynb", "cy_19_03_lab", "", ""),
        ("LATE_anon_aB3x9_901_work.ipynb", "anon_aB3x9", "Canvas", "aB3x9"),
        ("Ada L_17_assignsubmission_file_/work.ipynb", "Ada L_17", "Moodle", "17"),
        ("Ada L_17_assignsubmission_file/1_2_3_x.ipynb", "Ada L_17", "Moodle", "17"),
        ("Ada L_17_assignsubmission_file_work.ipynb", "Ada L_17", "Moodle", "17"),
        (
            "Ada L_17_assignsubmission_file/Bo_18_assignsubmission_file_x.ipynb",
            "Ada L_17",
            "Moodle",
            "17",
        ),
    ],
)
def test_whose_file_it_is(tmp_path, name, label, system, lms_id):
    (submission,) = found(zipped(tmp_path, name))
    student = submission.student
    assert (student.label, student.system, student.id) == (label, system, lms_id)
    assert not submission.problem


def test_clutter_is_ignored_and_other_work_is_reported(tmp_path):
    clutter = "__MACOSX/._ada.ipynb", ".ipynb_checkpoints/ada-checkpoint.ipynb", "notes.txt"
    names = "ada.ipynb", "ada.pdf", "bo.pdf", "cy.ipynb", "cy (1).ipynb"
    ada, bo, cy = found(zipped(tmp_path, *clutter, *names))
    assert (ada.files, ada.problem) == (["ada.ipynb"], "")
    assert "only bo.pdf" in bo.problem
    assert "2 files" in cy.problem


@pytest.mark.parametrize(("method", "cause"), [(ZIP_DEFLATED, "25 MB"), (ZIP_BZIP2, "unusual")])
def test_an_entry_cannot_expand_without_bound(tmp_path, method, cause):
    with ZipFile(tmp_path / "all.zip", "w", method, compresslevel=1) as archive:
        archive.writestr("ada.ipynb", bytes(26_000_000 if method == ZIP_DEFLATED else 10))
    with open_pile(tmp_path / "all.zip") as pile, pytest.raises(ValueError, match=cause):
        pile.read("ada.ipynb")


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights")
def test_a_link_is_not_followed(tmp_path):
    (tmp_path / "ada.ipynb").write_text("{}")
    (tmp_path / "bo.ipynb").symlink_to("ada.ipynb")
    with open_pile(tmp_path) as pile, pytest.raises(ValueError, match="link"):
        pile.read("bo.ipynb")


def test_a_bad_pile_is_explained(tmp_path):
    with pytest.raises(ValueError, match="no notebooks"):
        found(tmp_path)
    with pytest.raises(ValueError, match="no such file"):
        found(tmp_path / "missing")
    path = zipped(tmp_path, "ada.ipynb")
    path.write_bytes(path.read_bytes()[:50])
    with pytest.raises(ValueError, match="cut off"):
        found(path)


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        ("lab_3_1001_ada lab_3_1002_bo", "lab_3_1001_ada lab_3_1002_bo"),
        ("ada_2024_11_lab bo_2024_11_lab", "ada_2024_11_lab bo_2024_11_lab"),
        ("ada bo cy_19_20_lab", "ada bo cy_19_20_lab"),
        ("ada_17_901_a bo_18_902_a emailed", "ada_17 bo_18 emailed"),
        ("ada/03_build bo/Untitled cy/lab3 di/lab3 ed/mine", "ada bo cy di ed"),
        ("all/ada/agent all/bo/agent", "ada bo"),
        ("ada/03_build ada/02_tools bo/03_build", "ada bo"),
        ("ada/lessons/03_build bo/lessons/03_build", "ada bo"),
        ("secA/ada secA/bo secA/Untitled secB/cy", "ada bo cy Untitled"),
        ("class/ada class/bo class/late/cy", "ada bo cy"),
        ("ada/ps1/03_build bo/ps1/03_build", "ada bo"),
        ("ada/ps1/03_build", "ada"),
        ("ada/handout/lessons/03_build bo/03_build cy/react-lessons/03_build", "ada bo cy"),
        ("cy/react-lessons/03_build cy/react-lessons/02_tools", "cy"),
        ("ada/agents/03_build bo/agents/03_build", "ada bo"),
        ("ada/stuff/03_build bo/03_build kit/03_build", "ada bo kit"),
        ("ps1/ada/03_build ps1/bo/03_build", "ada bo"),
        ("ada/03_build ada/14_own bo/03_build bo/14_own", "ada bo"),
        ("ada/03_build ada/old-versions/03_build-1", "ada"),
        (
            "mon/ada/03_build mon/bo/03_build tue/ada/03_build tue/cy/03_build",
            "bo cy mon/ada tue/ada",
        ),
        ("ada/03_build bo/03_build extra/cy/03_build extra/di/03_build", "ada bo cy di"),
        ("mon/ada/03_build tue/bo/03_build", "mon/ada tue/bo"),
    ],
)
def test_the_whole_pile_decides_who_is_who(tmp_path, names, labels):
    submissions = found(zipped(tmp_path, *(f"{name}.ipynb" for name in names.split())))
    assert [each.student.label for each in submissions] == labels.split()
    assert not any(each.problem for each in submissions)


def test_a_lessons_number_is_not_a_canvas_id(tmp_path):
    with open_pile(zipped(tmp_path, "cy_19_13_words.ipynb")) as pile:
        assert pile.submissions("13_words.ipynb")[0].student.label == "cy_19_13_words"


def test_canvas_text_links_and_second_files_are_put_up_for_review(tmp_path):
    names = "cy_3_10_a.ipynb", "cy_3_11_b.ipynb", "ng_22_text.html", "wu_LATE_23_link.html"
    submissions = found(zipped(tmp_path, *names))
    assert [each.student.id for each in submissions if each.problem] == ["3", "22", "23"]


def test_no_file_vanishes(room, tmp_path):
    files = dict.fromkeys(("ada.ipynb", "dan.json", "gus"), room.notebook(room.solved))
    write_zip(tmp_path / "all.zip", {**files, "hal.txt": b"Sorry", ".DS_Store": b""})
    with open_pile(tmp_path / "all.zip") as pile:
        submissions = pile.submissions("03_build.ipynb")
        assert [each.student.label for each in submissions] == ["ada", "dan", "gus"]
        assert not any(each.problem for each in submissions)
        assert pile.ignored(submissions) == ["hal.txt"]


def signed(name, code="x = 1"):
    cells = [{"cell_type": "raw", "source": f"Your name: {name}"}, {"source": code}]
    return json.dumps({"cells": cells}).encode()


def test_the_name_in_a_notebook_tells_downloads_apart(tmp_path):
    files = {
        "03_build": signed("Ada Lovelace"),
        "03_build (1)": signed("Bo Chen"),
        "03_build (2)": signed("Bo Chen"),  # The same download again.
        "03_build (3)": signed(""),
        "03_build (4)": signed(""),
        "03_build (5)": signed("Cy Diaz"),
        "03_build-2": signed("cy diaz", "x = 2"),
        "02_tools": signed("Ada Lovelace"),
        "alex": signed("Alex Fox"),
        "alex (1)": signed("Alex Gray"),
        "hal": signed("Ada Lovelace"),
    }
    write_zip(tmp_path / "all.zip", {f"class/{name}.ipynb": text for name, text in files.items()})
    submissions = found(tmp_path / "all.zip")
    assert [each.student.label for each in submissions] == [
        *("03_build (3)", "03_build (4)", "Ada Lovelace", "Ada Lovelace (hal)"),
        *("Alex Fox", "Alex Gray", "Bo Chen", "Cy Diaz"),
    ]
    assert [each.student.label for each in submissions if each.problem] == ["Cy Diaz"]


@pytest.mark.parametrize(
    ("kind", "text", "place", "name"),
    [
        ("raw", "Your name: ", 0, ""),
        ("raw", "Your name: ____", 0, ""),
        ("raw", "Your name:\nZoë  Müller\nBo Chen", 9, "Zoë Müller; Bo Chen"),
        ("markdown", "# Lab 3\n\n**Name:** Ada Lovelace\n\nText.", 0, "Ada Lovelace"),
        ("markdown", "Name: Ada Lovelace", 9, "Ada Lovelace"),
        ("markdown", "A tool has:\nName: calculator", 9, ""),
        ("code", "# name: Ada Lovelace\nimport re", 1, "Ada Lovelace"),
        ("code", "name: str", 1, ""),
        ("code", "# name: the tool's name", 9, ""),
    ],
)
def test_where_a_name_can_be_typed(kind, text, place, name):
    cells = [{"source": "x"}] * place + [{"cell_type": kind, "source": text.splitlines(True)}]
    assert typed_name(json.dumps({"cells": cells}).encode()) == name


def test_no_lesson_holds_a_name_already():
    assert not any(typed_name(each.read_bytes()) for each in lessons())


def test_other_files_stay_with_their_student(tmp_path):
    names = "ada/ps1/03_build.ipynb", "ada/START.html", "ada/x/a.py", "bo/a.py", "bo/x/b.pdf"
    ada, bo = found(zipped(tmp_path, *names))
    assert (ada.problem, bo.student.label, len(bo.files)) == ("", "bo", 2)


@pytest.mark.parametrize(("name", "encoding"), [("Zoë 王", "utf-8"), ("Zoë", "cp437")])
def test_a_name_in_a_zip_without_the_utf_8_flag(tmp_path, name, encoding):
    stand_in = "Q" * len(name.encode(encoding))
    path = zipped(tmp_path, f"{stand_in}.ipynb")
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), name.encode(encoding)))
    with open_pile(path) as pile:
        (submission,) = pile.submissions("03_build.ipynb")
        assert (submission.student.label, pile.read(submission.files[0])) == (name, b"{}")
