"""What `react-kit lab` does before JupyterLab starts. tests/browser has the rest."""

import subprocess
import sys

import nbformat
from first_release import MINE, worked_notebook

from react_kit.cli.lab import prepare

NAME = "01_the_loop.ipynb"


def contents(folder):
    return {each: each.read_bytes() for each in folder.rglob("*") if each.is_file()}


def test_an_old_lesson_is_updated_once_and_kept(tmp_path, capsys):
    nbformat.write(worked_notebook(NAME), tmp_path / NAME)
    old = (tmp_path / NAME).read_bytes()
    (tmp_path / "old-versions").mkdir()
    (tmp_path / "old-versions" / "01_the_loop-1.ipynb").write_text("still older")
    prepare(tmp_path)
    assert f"Updated {NAME}" in capsys.readouterr().out
    assert MINE in (tmp_path / NAME).read_text("utf-8")
    assert (tmp_path / "old-versions" / "01_the_loop-1.ipynb").read_text() == "still older"
    assert (tmp_path / "old-versions" / "01_the_loop-2.ipynb").read_bytes() == old
    before = contents(tmp_path)
    prepare(tmp_path)
    assert contents(tmp_path) == before


def test_a_damaged_notebook_is_named_and_left(tmp_path, capsys):
    (tmp_path / NAME).write_text('{"cells": [')
    prepare(tmp_path)
    assert f"Left {NAME} as it is" in capsys.readouterr().out
    assert (tmp_path / NAME).read_text() == '{"cells": ['


def test_an_authors_sources_are_never_rewritten(tmp_path):
    source = tmp_path / "solutions" / NAME
    source.parent.mkdir()
    nbformat.write(worked_notebook(NAME), source)
    before = source.read_bytes()
    prepare(source.parent)
    assert source.read_bytes() == before


def test_a_learners_test_imports_their_module_whatever_the_folder_above_says(tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --import-mode=importlib -p missing")
    folder = tmp_path / "react-lessons"
    prepare(folder)
    (folder / "my_agent.py").write_text("answer = 42")
    (folder / "test_it.py").write_text("import my_agent\ndef test_it(): assert my_agent.answer")
    run = subprocess.run([sys.executable, "-P", "-m", "pytest"], cwd=folder, capture_output=True)
    assert b"1 passed" in run.stdout


def test_the_learners_own_pytest_settings_stay_in_force(tmp_path):
    (tmp_path / "pyproject.toml").touch()
    prepare(tmp_path)
    assert not (tmp_path / "pytest.ini").exists()
