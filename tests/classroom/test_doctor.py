import json
import venv
from dataclasses import replace

import pytest

from react_kit.classroom import doctor
from react_kit.cli import main


@pytest.fixture(autouse=True)
def one_lesson(monkeypatch):
    """test_marking.py tries them all."""
    first = doctor.lessons()[:1]
    monkeypatch.setattr(doctor, "lessons", lambda: first)


def test_a_sound_installation(capsys):
    assert main(["doctor"]) == 0
    said = capsys.readouterr().out
    assert "kernel can import react_kit" in said
    assert "The grader can run the checks" in said


@pytest.mark.parametrize(
    ("file", "code", "status", "said"),
    [
        ("word_checks.py", "1 / 0", 1, "ZeroDivisionError"),
        ("word_checks.py", "import absent", 1, "No module named 'absent'"),
        ("13_counting_words.ipynb", "import absent", 0, "No module named 'absent'"),
    ],
)
def test_a_lesson_that_cannot_be_graded(room, monkeypatch, capsys, file, code, status, said):
    lesson = doctor.find_assignment("13", room.example)
    content = code.encode() if file.endswith(".py") else room.notebook([code, *room.untouched])
    broken = replace(lesson, files={**lesson.files, file: content})
    monkeypatch.setattr(doctor, "find_assignment", lambda name: broken)
    assert main(["doctor"]) == status
    assert said in capsys.readouterr().out


def test_the_wrong_kernel_and_a_missing_package(tmp_path, monkeypatch, capsys):
    venv.create(tmp_path / "other")
    python = next(tmp_path.glob("other/*/python*"))
    (tmp_path / "kernels" / "python3").mkdir(parents=True)
    spec = {"argv": [str(python), "-m", "ipykernel"], "display_name": "Other", "language": "python"}
    (tmp_path / "kernels" / "python3" / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    monkeypatch.setattr(doctor, "find_spec", lambda module: module != "ipywidgets")
    assert main(["doctor"]) == 1
    said = capsys.readouterr().out
    assert f"Wrong kernel: Jupyter's python3 kernel runs {python}" in said
    assert "-m ipykernel install --user --name react-kit" in said
    assert "-m pip install ipywidgets" in said
