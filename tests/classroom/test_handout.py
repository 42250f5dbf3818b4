import json
import os
import subprocess
import sys
from zipfile import ZipFile

import pytest

from react_kit.classroom import gradescope
from react_kit.classroom.wheel import make_wheel
from react_kit.cli import main


def made(tmp_path, *options):
    assert main(["handout", "--out", str(tmp_path / "made.zip"), *map(str, options)]) == 0
    with ZipFile(tmp_path / "made.zip") as archive:
        archive.extractall(tmp_path / "source")
        return {each.filename: each for each in archive.infolist()}


def test_a_handout_holds_the_chosen_lessons_and_no_solution(tmp_path, capsys):
    sheet, licence, wheel, *lessons = made(tmp_path, "--lesson", "1", "03")
    assert "the react_kit contributors" in (tmp_path / "source" / licence).read_text("utf-8")
    assert lessons == ["lessons/01_the_loop.ipynb", "lessons/03_build_an_agent.ipynb"]
    assert wheel in (tmp_path / "source" / sheet).read_text("utf-8")
    with ZipFile(tmp_path / "source" / wheel) as archive:
        notebooks = [name for name in archive.namelist() if name.endswith(".ipynb")]
        assert "react_kit/lessons/01_the_loop.ipynb" in notebooks
        assert not any(b"BEGIN SOLUTION" in archive.read(name) for name in notebooks)
    assert main(["handout", "--out", str(tmp_path / "made.zip")]) == 2
    assert "already exists" in capsys.readouterr().err


def contents(wheel):
    with ZipFile(wheel) as archive:
        names = (name for name in archive.namelist() if not name.endswith(("RECORD", "level.txt")))
        return {name: archive.read(name) for name in names}


def test_pip_installs_the_wheel_and_the_installed_kit_packs_the_same_files(tmp_path):
    wheel, target = make_wheel(tmp_path / "first"), tmp_path / "site-packages"
    assert make_wheel(tmp_path / "again").read_bytes() == wheel.read_bytes()
    install = ["install", "--no-index", "--no-deps", "--no-compile", "--target", target, wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    program = (
        "from react_kit.classroom.wheel import *; import react_kit; react_kit.KnowledgeBase.load();"
        "assert Path(react_kit.__file__).is_relative_to(Path.cwd());"
        "assert license_text().startswith('MIT'); make_wheel(Path('second'))"
    )
    environment = {**os.environ, "PYTHONPATH": str(target)}
    subprocess.run([sys.executable, "-c", program], check=True, cwd=tmp_path, env=environment)
    assert contents(tmp_path / "second" / wheel.name) == contents(wheel)
    assert any(name.endswith("licenses/LICENSE") for name in contents(wheel))


def test_a_copy_that_the_teacher_tried_is_not_handed_out(room, tmp_path, capsys):
    copy = room.copy_example(tmp_path / "course") / "13_counting_words.ipynb"
    tried = copy.read_text("utf-8").replace("raise NotImplementedError", "return 5")
    copy.write_text(tried, "utf-8")
    assert main(["handout", "--course", str(copy.parent), "--out", str(tmp_path / "a.zip")]) == 2
    assert "someone's answers" in capsys.readouterr().err
    assert not (tmp_path / "a.zip").exists()


def test_hidden_data_goes_to_the_autograder_only(room, tmp_path, capsys):
    course = room.copy_example(tmp_path / "course")
    secret = ["data/hidden/key.csv", "data/hidden_cases.csv"]
    litter = "data/.env", "data/.git/config", "data/a.csv~", "data/~$a.xlsx", "data/Thumbs.db"
    for name in "data/a.csv", *secret, *litter:
        (course / name).parent.mkdir(parents=True, exist_ok=True)
        (course / name).touch()

    def data(*options):
        names = made(tmp_path, "--course", course, "--overwrite", *options)
        return [name.partition("/")[2] for name in names if "/data/" in name]

    assert data() == ["data/a.csv"]
    assert "data/a.csv" in capsys.readouterr().out
    assert data("--gradescope") == ["data/a.csv", *secret]


def test_a_failed_download_writes_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    assert main(["handout", "--with-wheels", "--out", str(tmp_path / "made.zip")]) == 2
    assert "needs a network" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_folder_of_solutions_is_not_handed_out(room, tmp_path, capsys):
    course = str(room.example / "solutions")
    assert main(["handout", "--course", course, "--out", str(tmp_path / "made.zip")]) == 2
    assert "holds a solution" in capsys.readouterr().err


@pytest.fixture
def autograde(room, tmp_path):
    options = "--course", room.example, "--seed", 77, "--points", "short_inputs=2.5"
    entries = made(tmp_path, "--gradescope", *options)
    assert all(entries[name].external_attr >> 16 & 0o111 for name in ("setup.sh", "run_autograder"))

    def run(work):
        room.hand_in(tmp_path / "submission", work)
        gradescope.run(tmp_path)
        return json.loads((tmp_path / "results" / "results.json").read_bytes())

    return run


def test_gradescope_shows_verdicts_now_and_the_inputs_later(room, tmp_path, autograde):
    settings = json.loads((tmp_path / "source" / "settings.json").read_bytes())
    assert (settings["seeds"], settings["megabytes"]) == ([77], gradescope.MEGABYTES)
    gradescope.run(tmp_path, trial=True)
    echo = "def count_words(text):\n    raise ValueError('secret ' + text)"
    results = autograde({"work": [*room.solved, echo, 'lesson.check("count_words")']})
    *verdicts, feedback = results.pop("tests")
    assert (results["score"], [test["score"] for test in verdicts]) == (2.5, [0, 2.5])
    assert "secret" not in json.dumps([results, verdicts])
    assert "secret" in feedback["output"]
    assert feedback["visibility"] == "after_published"


def test_gradescope_gets_a_score_and_a_reason_for_a_bad_upload(room, autograde):
    for work, cause in ({}, "no notebooks"), ({"a": b"{"}, "cut off"), ({"a": ["x"]}, "not final"):
        results = autograde(work)
        assert (results["score"], results["extra_data"]["status"]) == (0, "needs_review")
        assert cause in results["output"]
    assert "exactly one" in autograde({"a": room.solved, "b": room.solved})["output"]


def test_a_fault_of_the_autograder_is_no_students_zero(room, tmp_path, autograde):
    (tmp_path / "source" / "lesson" / "word_checks.py").write_text("import not_installed")
    with pytest.raises(ValueError, match="not_installed"):
        gradescope.run(tmp_path, trial=True)
    with pytest.raises(ValueError, match="not_installed"):
        autograde({"work": room.solved})
    assert not (tmp_path / "results").exists()
