import json
import shutil
import subprocess
import sys

import pytest
from lesson_harness import SOLUTIONS, code_cells
from nbformat import read, v4, write

from react_kit.cli import main
from react_kit.course.copies import require_fresh, strip_solutions
from react_kit.course.library import copy_lessons, lessons

EXERCISE = "def f():\n    ### BEGIN SOLUTION\n    return 6 * 7\n    ### END SOLUTION"


def source(folder, *cells):
    (folder / "solutions").mkdir(exist_ok=True)
    notebook = v4.new_notebook(cells=[v4.new_code_cell(each) for each in cells])
    write(notebook, folder / "solutions" / "01_x.ipynb")


def test_refresh_is_repeatable_and_notices_a_change(tmp_path, capsys):
    source(tmp_path, EXERCISE, "print(1); print(2); 'é'")
    assert main(["refresh", str(tmp_path)]) == 0
    copy = tmp_path / "01_x.ipynb"
    assert "6 * 7" not in copy.read_text("utf-8")
    assert main(["refresh", str(tmp_path), "--check"]) == 0

    copy.write_text(edited := copy.read_text("utf-8").replace('"2\\n"', '"3\\n"'), "utf-8")
    assert main(["refresh", str(tmp_path), "--check"]) == 1
    report = capsys.readouterr().out.partition(f"stale: {copy}\n")[2]
    assert report == "  code cell 2, `print(1); print(2); 'é'`: changed\n    - 3\n    + 2\n"
    assert copy.read_text("utf-8") == edited


def test_the_learners_copy_asks_for_a_name_and_hides_what_is_to_be_predicted(tmp_path):
    (tmp_path / "solutions").mkdir()
    ask, code = v4.new_markdown_cell("Now. **Predict** the sum."), v4.new_code_cell
    widget = code("import ipywidgets\nipywidgets.IntSlider(1 + 1)")
    write(v4.new_notebook(cells=[ask, widget, code("3")]), tmp_path / "solutions/a.ipynb")
    assert main(["refresh", str(tmp_path)]) == 0
    name, _, hidden, shown = read(tmp_path / "a.ipynb", 4).cells
    assert (name.cell_type, name.source) == ("raw", "Your name: ")
    assert (hidden.outputs, len(hidden.metadata.hidden_outputs), len(shown.outputs)) == ([], 1, 1)
    assert list(hidden.metadata.hidden_outputs[0].data) == ["text/plain"]  # No random widget id.
    assert read(tmp_path / "solutions/a.ipynb", 4).cells[1].outputs
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "a.ipynb"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)


@pytest.mark.parametrize("stamped", [True, False])
def test_work_in_a_learners_copy_is_kept_and_never_handed_out(tmp_path, stamped):
    source(tmp_path, EXERCISE)
    assert main(["refresh", str(tmp_path)]) == 0
    fresh = (copy := tmp_path / "01_x.ipynb").read_bytes()
    notebook = read(copy, 4)
    if not stamped:  # As version 0.1.0 wrote it.
        del notebook.metadata["react_kit_edition"], notebook.cells[0]
    write(notebook, copy)
    require_fresh(copy)

    notebook.cells[-1].source = "def f():\n    return 42"
    write(notebook, copy)
    worked = copy.read_bytes()
    with pytest.raises(ValueError, match="someone's answers"):
        require_fresh(copy)
    assert main(["refresh", str(tmp_path)]) == 0
    assert copy.read_bytes() == fresh
    assert (tmp_path / "saved-work" / "01_x-1.ipynb").read_bytes() == worked


def test_a_copy_that_was_only_run_or_is_out_of_date_is_just_written_again(tmp_path):
    source(tmp_path, "print(1)")
    assert main(["refresh", str(tmp_path)]) == 0
    notebook = read(copy := tmp_path / "01_x.ipynb", 4)
    source(tmp_path, "print(2)")
    with pytest.raises(ValueError, match="older than its source"):
        require_fresh(copy)
    source(tmp_path, "print(1)")
    notebook.metadata.language_info.version = "3.12.1"
    write(notebook, copy)
    with pytest.raises(ValueError, match="opened and saved"):
        require_fresh(copy)
    assert main(["refresh", str(tmp_path)]) == 0
    require_fresh(copy)
    assert not (tmp_path / "saved-work").exists()


def test_a_lesson_that_does_not_run_changes_no_file(tmp_path, capsys):
    source(tmp_path, "1 / 0")
    assert main(["refresh", str(tmp_path)]) == 2
    assert "ZeroDivisionError" in capsys.readouterr().err
    assert not (tmp_path / "01_x.ipynb").exists()


@pytest.mark.parametrize("cell", ["### BEGIN SOLUTION\nx = 1", "x = 1\n### END SOLUTION"])
def test_an_unpaired_marker_is_an_error_and_not_a_leak(cell):
    with pytest.raises(ValueError, match="SOLUTION"):
        strip_solutions(cell)


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_the_learners_copy_is_the_source_without_its_solutions(lesson):
    text = lesson.read_text(encoding="utf-8")
    cells = ["".join(c["source"]) for c in json.loads(text)["cells"] if c["cell_type"] == "code"]
    assert cells == [strip_solutions(cell) for cell in code_cells(lesson.name[:2])]
    for mark in "SOLUTION", "Passed", "vnd.jupyter.widget", str(SOLUTIONS.parents[1]):
        assert mark not in text


def test_a_copy_passes_plain_nbval_until_an_output_changes(tmp_path):
    shutil.copy(SOLUTIONS.with_name("02_tools.ipynb"), tmp_path / "same.ipynb")
    changed = (tmp_path / "same.ipynb").read_text("utf-8").replace("437", "438")
    (tmp_path / "changed.ipynb").write_text(changed, "utf-8")
    command = [sys.executable, "-m", "pytest", "--nbval", "-q", "-rf", "--tb=no"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "FAILED changed.ipynb::Cell 0" in report
    assert " 1 failed" in f" {report.splitlines()[-1]}"


def test_copying_the_lessons_never_overwrites(tmp_path):
    folder = tmp_path / "my wörk"
    assert len(copy_lessons(folder)) == len(lessons())
    (folder / "01_the_loop.ipynb").write_text("mine")
    (folder / "02_tools.ipynb").unlink()
    assert copy_lessons(folder) == ["02_tools.ipynb"]
    assert (folder / "01_the_loop.ipynb").read_text() == "mine"
