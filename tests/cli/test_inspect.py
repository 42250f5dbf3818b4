import json

import pytest

from react_kit import Agent, MockLLM, Trace, calculator
from react_kit.classroom.site.pages import front_page
from react_kit.cli import main

LOG = """\
Question: What is the capital of Veloria?
Thought 1: Search.
Action 1: Search[Veloria]
Observation 1: Its capital is <b>Port Ash</b>.
Thought 2: Done.
Action 2: Finish[Port Ash]
Observation 2: Answer is CORRECT

Question: Who rules \x07Veloria?
Thought 1: Search.
Action 1: Search[Veloria]
Observation 1: An island.
Thought 2: Search.
Action 2: Search[Veloria]
Observation 2: An island.
Correct answer: Mara Tolen
"""
TRACE = Agent(MockLLM(), [calculator]).run("What is 23 * 47?")


@pytest.fixture
def inspect(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "log").write_text(text, encoding="utf-8")
        status = main(["inspect", str(tmp_path / "log"), *map(str, options)])
        return status, *capsys.readouterr()

    return run


def test_the_report(inspect):
    status, out, _ = inspect(LOG)
    assert status == 0
    for line in "! Step 2, loop", "2 episodes: 1 answered, 1 max_steps", "Actions: 3 Search":
        assert line in out
    assert "Correct as logged: 1" in out
    assert "\x07" not in out


def test_one_episode_in_full(inspect):
    out = inspect(LOG, "--episode", 2)[1]
    assert "Observation: An island." in out
    assert "Port Ash" not in out
    assert "from 1 to 2" in inspect(LOG, "--episode", 0)[2]


def test_json_holds_traces_with_findings_and_reads_back(inspect):
    out = inspect(LOG, "--json")[1]
    first, second = json.loads(out)["episodes"]
    assert (first["answer"], first["correct"], first["findings"]) == ("Port Ash", True, [])
    assert [(each["fault"], each["step"]) for each in second["findings"]] == [("loop", 2)]
    assert Trace.from_json(json.dumps(second)).steps[1].input == "Veloria"
    assert inspect(out, "--json")[1] == out


@pytest.mark.parametrize("layout", ["{0}\n{0}", "[{0}, {0}]", '{{"episodes": [{0}, {0}]}}'])
@pytest.mark.parametrize("whole_prompts", [False, True])
def test_saved_traces(inspect, layout, whole_prompts):
    out = inspect(layout.format(TRACE.to_json(whole_prompts=whole_prompts)), "--json")[1]
    traces = [Trace.from_json(json.dumps(each)) for each in json.loads(out)["episodes"]]
    assert traces == [TRACE, TRACE]


def test_what_a_notebook_printed(inspect):
    output = {"output_type": "stream", "text": LOG.splitlines(keepends=True)}
    notebook = {"cells": [{"source": "x"}, {"outputs": [output]}]}
    assert inspect(json.dumps(notebook)) == inspect(LOG)


def test_html_keeps_text_as_text_and_stdout_as_json(inspect, tmp_path):
    out = inspect(LOG, "--html", tmp_path / "runs.html", "--json")[1]
    page = (tmp_path / "runs.html").read_text(encoding="utf-8")
    assert len(json.loads(out)["episodes"]) == 2
    assert "&lt;b&gt;Port Ash" in page
    assert "Faults: loop" in page


def test_html_never_replaces_the_log(inspect, tmp_path):
    status, _, err = inspect(LOG, "--html", tmp_path / "log")
    assert status == 2
    assert "Choose a new name" in err
    assert (tmp_path / "log").read_text(encoding="utf-8") == LOG


def test_html_replaces_its_own_page_but_not_the_sites(inspect, tmp_path):
    assert inspect(LOG, "--html", tmp_path / "runs.html")[0] == 0
    assert inspect(LOG, "--html", tmp_path / "runs.html")[0] == 0
    (tmp_path / "index.html").write_bytes(site := front_page([]).encode())
    assert inspect(LOG, "--html", tmp_path / "index.html")[0] == 2
    assert (tmp_path / "index.html").read_bytes() == site


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Shopping list", "no episode was found"),
        ('{"episodes": []}', "no episode was found"),
        ('{"episodes": [3]}', "not a saved trace"),
        ('{"cells": [3]}', "notebook is damaged"),
        (TRACE.to_json()[:200], "cut off"),
        (TRACE.to_json().replace('"version": 2', '"version": 9'), "version 9"),
        ('{"format": "react-kit-recording", "version": 1}', "ReplayLLM"),
        ("PK\x03\x04\x00\x00\x00 zip", "plain text"),
    ],
    ids=range(8),
)
def test_bad_files(inspect, text, message):
    status, out, err = inspect(text)
    assert (status, out) == (2, "")
    assert message in err
    assert "log" in err


def test_html_keeps_the_logs_marks(inspect, tmp_path):
    inspect(LOG + LOG.replace("is CORRECT", "is INCORRECT"), "--html", tmp_path / "runs.html")
    page = (tmp_path / "runs.html").read_text(encoding="utf-8")
    headings = [each.partition("</summary>")[0] for each in page.split("<summary><b>")[1:]]
    marks = ["Logged as correct.", "Expected: Mara Tolen", "Logged as incorrect.", "Mara Tolen"]
    assert all(mark in heading for mark, heading in zip(marks, headings, strict=True))
