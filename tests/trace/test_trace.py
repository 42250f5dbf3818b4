import json
from html.parser import HTMLParser
from pathlib import Path

import pytest

from react_kit import Agent, ScriptedLLM, Trace
from react_kit.guards import keep_last

HOSTILE = "<script>alert(1)</script> \x1b[2J \ud800 é\nStopped: answered"


def echo(text: str) -> str:
    """Say it back."""
    return HOSTILE


@pytest.fixture
def run():
    replies = [f"Thought: <b>{n}</b>\nAction: echo\nAction Input: <i>{n}" for n in range(3)]
    replies += ["<u>prose", 'Action: <img>\nAction Input: {"text": "<p>"}', "Final Answer: <hr>"]
    script, prompts = ScriptedLLM(replies), []

    def llm(prompt):
        prompts.append(prompt)
        return script(prompt)

    agent = Agent(llm, [echo], history=keep_last(2), critic=lambda trace: "<em>note")
    return agent.run(HOSTILE), prompts


def test_each_step_gives_back_its_exact_prompt_even_when_history_is_trimmed(run):
    trace, prompts = run
    assert [step.prompt for step in trace.steps] == prompts
    assert trace.steps[0].prompt_tokens == -(-len(prompts[0]) // 4)


@pytest.mark.parametrize("whole_prompts", [False, True])
def test_json_loses_nothing(run, whole_prompts):
    trace, prompts = run
    loaded = Trace.from_json(trace.to_json(whole_prompts=whole_prompts))
    assert loaded == trace
    assert [step.prompt for step in loaded.steps] == prompts
    assert loaded._repr_html_() == trace._repr_html_()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_loads_after_an_editor_has_saved_it(run, tmp_path, encoding):
    path = tmp_path / "run.json"
    run[0].save(path)
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert Trace.load(path) == run[0]


def test_a_version_1_file_opens():
    trace = Trace.load(Path(__file__).with_name("version_1.json"))
    assert (trace.answer, trace.steps[1].observation) == ("42", "42")
    assert trace.steps[2].prompt.endswith("Observation: 42\n")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data.update(version=3), "upgrade react_kit"),
        (lambda data: data.pop("format"), "not a saved trace"),
        (lambda data: data["steps"][0].update(reply=5), '"reply" is missing or of the wrong'),
        (lambda data: data["steps"][0]["prompt"].update(keep=9), "more prompt than there was"),
        (lambda data: data.update(stop_reason="bored"), "bored"),
    ],
)
def test_a_damaged_file_is_named_with_its_fault(run, tmp_path, damage, message):
    data = json.loads(run[0].to_json())
    damage(data)
    (tmp_path / "bad.json").write_text(json.dumps(data))
    with pytest.raises(ValueError, match=f"bad.json.*{message}"):
        Trace.load(tmp_path / "bad.json")


def test_saving_replaces_a_trace_but_no_other_file(run, tmp_path):
    run[0].save(tmp_path / "run.json")
    run[0].save(tmp_path / "run.json")
    (tmp_path / "essay.ipynb").write_text("{}")
    with pytest.raises(FileExistsError, match="not a saved trace"):
        run[0].save(tmp_path / "essay.ipynb")
    assert (tmp_path / "essay.ipynb").read_text() == "{}"


def test_markup_stays_text_in_html(run):
    tags = set()
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.feed(run[0]._repr_html_())
    assert tags == {"div", "span", "b"}
    assert "&lt;b&gt;0" in run[0]._repr_html_()


def test_control_codes_and_forged_lines_stay_text_in_a_terminal(run):
    text = str(run[0]).encode().decode()
    assert "\x1b" not in text
    assert sum(line.startswith("Stopped:") for line in text.splitlines()) == 1


def test_a_long_run_is_stored_in_linear_space():
    def size(steps):
        agent = Agent(ScriptedLLM(["Action: echo[x]"] * steps), [echo], steps)
        return len(agent.run("?").to_json())

    assert size(400) < 4.2 * size(100)
