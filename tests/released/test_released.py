"""What release 0.1.0 showed its users still runs, and what it saved for them still opens.

The files here were made by that release. Never regenerate them.
"""

import io
import json
import runpy
import shutil
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from first_release import NAMES, worked_notebook

from react_kit import Agent, Trace
from react_kit.logs import Recording, read_log
from react_kit.models.replay import Recorder, ReplayLLM

HERE = Path(__file__).parent
SAMPLE = runpy.run_path(str(HERE / "sample_tools.py"), run_name="sample_tools")
MANUAL = json.loads((HERE / "manual.json").read_text("utf-8"))


def run(llm, form="lines"):
    return Agent(llm, SAMPLE["TOOLS"], format=form, **SAMPLE["SETTINGS"]).run(SAMPLE["QUESTION"])


def execute(cells):
    names = {"__name__": "__main__", "display": print}
    with redirect_stdout(io.StringIO()):
        for cell in cells:
            exec(compile(cell, "<cell>", "exec"), names)
            yield cell, names


@pytest.mark.parametrize("page", MANUAL)
def test_its_manuals_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(list(execute(MANUAL[page]))) == len(MANUAL[page])


@pytest.mark.parametrize("name", NAMES)
def test_its_solved_lessons_run_and_pass(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = [cell.source for cell in worked_notebook(name).cells if cell.cell_type == "code"]
    verdicts = [
        eval(cell, names) for cell, names in execute(cells) if cell.startswith("lesson.check(")
    ]
    assert len(verdicts) >= 3
    assert [verdict for verdict in verdicts if not verdict.passed] == []


@pytest.mark.parametrize("form", SAMPLE["FORMATS"])
def test_its_recording_replays_because_the_prompts_are_the_same_bytes(form):
    trace = run(ReplayLLM.load(HERE / "recording.jsonl"), form)
    assert (trace.answer, len(trace.steps)) == ("Two pens.", 9)


def test_its_recording_can_be_added_to(tmp_path):
    class Model:
        def __call__(self, prompt):
            return "new"

        def __repr__(self):
            return "Model()"

    path = shutil.copy(HERE / "recording.jsonl", tmp_path)
    recorder = Recorder(Model(), path)
    assert (run(recorder).answer, recorder("More?")) == ("Two pens.", "new")
    assert Path(path).read_bytes().startswith((HERE / "recording.jsonl").read_bytes())
    assert run(ReplayLLM.load(path)).answer == "Two pens."


def test_its_trace_opens_whole():
    old, trace = json.loads((HERE / "trace.json").read_bytes()), Trace.load(HERE / "trace.json")
    assert f"{trace}\n" == (HERE / "trace.txt").read_text("utf-8")
    new = json.loads(trace.to_json())
    for before, after in zip([old, *old["steps"]], [new, *new["steps"]], strict=True):
        assert [key for key in before if before[key] != after[key]] in ([], ["version", "steps"])
    assert [tool.name for tool in trace.tools] == ["stock", "order"]
    assert [step.status for step in trace.steps[:4]] == ["ok", "error", "refused", "error"]


def test_its_runs_and_inspections_open():
    recording = Recording.load(HERE / "runs.jsonl")
    assert recording.agent().run("What is 23 * 47?") == recording.traces["plain"][0]
    assert read_log(HERE / "inspection.json")[0].trace == Trace.load(HERE / "trace.json")
