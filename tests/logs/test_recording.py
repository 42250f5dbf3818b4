import json
from dataclasses import replace

import pytest

from react_kit import Agent, KnowledgeBase, MockLLM, ScriptedLLM, Stop, calculator
from react_kit.evaluation import Task
from react_kit.guards import no_repeats
from react_kit.logs import Recording, read_log, save_recording
from react_kit.models.errors import CutOff

BUNDLED = Recording.load()
TASK = Task("What is the population of the capital of France?", "2.2 million", "two hops")


@pytest.mark.parametrize("setup", BUNDLED.setups)
def test_the_loop_reproduces_every_bundled_run(setup):
    agent = BUNDLED.agent(setup)
    assert [agent.run(task.question) for task in BUNDLED.tasks] == BUNDLED.traces[setup]


def test_the_bundled_recording_says_what_it_is():
    assert len(BUNDLED.tasks) >= 20
    assert BUNDLED.about["model"] == "SmolLM2-1.7B-Instruct"
    assert BUNDLED.about["settings"]["temperature"] == 0
    assert BUNDLED.about["command"].startswith("python tests/real_model/record.py")


def test_a_new_question_or_a_new_refusal_is_a_clear_error():
    refusing = replace(BUNDLED.agent(), guards=[lambda trace, move: "Think again."])
    for trace in BUNDLED.agent().run("Why?"), refusing.run(BUNDLED.tasks[0].question):
        assert trace.stop_reason == "model_error"
        assert "This prompt was not recorded" in trace.stop_detail


def test_a_guard_that_only_stops_can_be_tried_on_a_recording():
    stopping = replace(BUNDLED.agent(), guards=[lambda trace, move: Stop("Enough.")])
    assert stopping.run(BUNDLED.tasks[0].question).stop_reason == "guard"


def test_an_unknown_setup_lists_the_real_ones():
    with pytest.raises(ValueError, match="all guards"):
        BUNDLED.agent("best")


@pytest.fixture
def saved(tmp_path):
    """Runs on articles, instructions and wordings that the kit does not have."""

    def cut_off(prompt):
        raise CutOff("Too long.")

    kb = KnowledgeBase({"France": "The capital of France is Lyon.", "Lyon": "Its population is 7."})
    replies = ["Hmm", "Action: atlas[x]", *["Action: search[Lyon]"] * 2, "Final Answer: 7"]
    agents = {
        "plain": Agent(MockLLM(), [kb.search, calculator], instructions="Be brief."),
        "clumsy": Agent(
            ScriptedLLM(replies), [kb.search], guards=[no_repeats], format_feedback="Eh?"
        ),
        "wordy": Agent(cut_off),
    }
    runs = [(name, TASK, agent.run(TASK.question)) for name, agent in agents.items()]
    save_recording(tmp_path / "runs.jsonl", {"model": "various"}, agents, runs)
    return tmp_path / "runs.jsonl", runs


def test_a_recording_needs_nothing_but_its_file(saved):
    path, runs = saved
    recording = Recording.load(path)
    assert recording.tasks == [TASK]
    assert [trace.answer for _, _, trace in runs] == ["7", "7", None]
    for name, _, trace in runs:
        assert recording.agent(name).run(TASK.question) == trace
    assert [run.trace for run in read_log(path)] == [trace for _, _, trace in runs]


def test_a_recording_is_never_overwritten(saved):
    with pytest.raises(FileExistsError):
        save_recording(saved[0], {}, {}, [])


@pytest.mark.parametrize("damage", [{"setups": {}}, {"setups": 3}, {"about": None}])
def test_a_damaged_recording(saved, damage):
    header, rest = saved[0].read_text().split("\n", 1)
    saved[0].write_text(f"{json.dumps(json.loads(header) | damage)}\n{rest}")
    with pytest.raises(ValueError, match="damaged"):
        Recording.load(saved[0])


def test_set_ups_with_different_models_keep_their_own_replies(tmp_path):
    agents = {name: Agent(ScriptedLLM([f"Final Answer: {name}"])) for name in ("Ana", "Ben")}
    runs = [(name, TASK, agent.run(TASK.question)) for name, agent in agents.items()]
    save_recording(tmp_path / "runs.jsonl", {}, agents, runs)
    recording = Recording.load(tmp_path / "runs.jsonl")
    assert [recording.agent(name).run(TASK.question).answer for name in agents] == ["Ana", "Ben"]


@pytest.mark.parametrize(
    ("setup", "control"),
    [("forced", "plain"), ("grammar", "plain"), ("refused and forced", "no_repeats")],
)
def test_a_bundled_run_leaves_its_control_only_where_the_guard_acts(setup, control):
    changed = 0
    for run, free in zip(BUNDLED.traces[setup], BUNDLED.traces[control], strict=True):
        pairs = [(a, b) for a, b in zip(run.steps, free.steps, strict=False) if a.reply != b.reply]
        for step, free_step in pairs[:1]:
            changed += 1
            assert step.prompt == free_step.prompt
            opening = free_step.reply.partition("Action Input:")[0]
            assert step.reply.startswith(opening if setup == "grammar" else "Final Answer:")
    assert changed >= 3
