import copy
import pickle
import threading

import pytest

from react_kit import Agent, KnowledgeBase, MockLLM, ScriptedLLM, Stop, calculator

SUM, DONE = "Action: calculator\nAction Input: 6 * 7", "Final Answer: 42"


def run(replies, tools=(calculator,), **settings):
    return Agent(ScriptedLLM(replies), tools, **settings).run("What is 6 times 7?")


def fail(*args):
    raise RuntimeError("boom")


def test_the_observation_reaches_the_next_prompt():
    trace = run([SUM, DONE])
    assert (trace.answer, trace.stop_reason) == ("42", "answered")
    assert trace.steps[1].prompt == f"{trace.steps[0].prompt}{SUM}\nObservation: 42\n"


@pytest.mark.parametrize(
    ("replies", "settings", "reason", "steps"),
    [
        (["Final Answer: I don't know."], {}, "gave_up", 1),
        ([SUM] * 9, {"max_steps": 3}, "max_steps", 3),
        (["Hmm."] * 9, {"max_steps": 3}, "max_steps", 3),
        (["Hmm."], {"format_feedback": False}, "malformed", 1),
        ([SUM], {}, "model_error", 2),
        ([None], {}, "model_error", 1),
        ([SUM], {"guards": [lambda trace, move: Stop("No.")]}, "guard", 1),
        ([SUM], {"guards": [fail]}, "agent_error", 1),
        ([SUM], {"guards": [lambda trace, move: False]}, "agent_error", 1),
        ([SUM], {"critic": fail}, "agent_error", 1),
        ([SUM], {"critic": lambda trace: 5}, "agent_error", 1),
        ([SUM], {"parser": lambda reply: None}, "agent_error", 1),
        ([SUM], {"parser": lambda reply: "calculator"}, "agent_error", 1),
    ],
)
def test_every_run_ends_with_a_true_reason_and_a_whole_trace(replies, settings, reason, steps):
    trace = run(replies, **settings)
    assert (trace.answer, trace.stop_reason, len(trace.steps)) == (None, reason, steps)
    assert type(trace).from_json(trace.to_json()) == trace


def test_a_title_that_starts_with_those_words_is_an_answer():
    assert run(["Final Answer: I Don't Know How to Love Him"]).stop_reason == "answered"


def test_a_malformed_reply_is_answered_with_the_format():
    trace = run(["It is 42.", DONE])
    assert "Action Input: the input" in trace.steps[0].observation
    assert trace.answer == "42"


def test_a_broken_guard_lets_nothing_through():
    calls = []

    def calculator(expression: str):
        calls.append(expression)

    assert "boom" in run([SUM], [calculator], guards=[fail]).stop_detail
    assert calls == []


def test_an_agent_keeps_nothing_between_runs():
    agent = Agent(MockLLM(), iter([calculator]), guards=iter([]), memory=iter(["A note."]))
    first = agent.run("What is 2 + 2?")
    agent.run("What is 3 + 3?")
    assert agent.run("What is 2 + 2?") == first
    assert "A note." in first.steps[0].prompt


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"llm": MockLLM}, "such as MockLLM"),
        ({"max_steps": None}, "whole number"),
        ({"max_steps": 0}, "whole number"),
        ({"tools": calculator}, "list of functions"),
        ({"tools": ["calculator"]}, "is a function"),
        ({"tools": [calculator, calculator]}, "Two tools"),
        ({"tools": [lambda x: x]}, "one-word name"),
        ({"memory": "A note."}, "must be a list"),
        ({"format": "xml"}, "one of lines"),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Agent(**{"llm": MockLLM()} | settings)


@pytest.mark.parametrize("question", ["", "  ", None, "a" * 10_001])
def test_a_bad_question_is_refused(question):
    with pytest.raises(ValueError, match="The question"):
        Agent(MockLLM()).run(question)


def test_a_typo_in_a_guard_is_shown_with_its_line():
    def my_guard(trace, move):
        return "No." if move.tol == "search" else None

    trace = run([SUM], guards=[my_guard])
    assert "in my_guard, line " in str(trace) and "move.tol ==" in str(trace)
    assert __file__ not in trace.to_json()
    assert isinstance(trace.error, AttributeError)


def test_a_run_can_be_taken_one_step_at_a_time():
    agent = Agent(ScriptedLLM([SUM, DONE]), [calculator])
    trace = agent.start("What is 6 times 7?")
    agent.step(trace)
    assert (trace.steps[0].observation, trace.stop_reason) == ("42", None)
    agent.step(trace)
    assert trace == run([SUM, DONE])
    with pytest.raises(ValueError, match="has stopped"):
        agent.step(trace)


def test_a_trace_can_be_copied_during_a_run_and_after_it():
    def calculator(expression: str):
        return threading.Lock()

    def copying(trace, move):
        assert copy.deepcopy(trace) == trace

    trace = run([SUM, DONE], [calculator, KnowledgeBase({"A": "B."}).search], guards=[copying])
    assert trace.answer == "42"
    assert pickle.loads(pickle.dumps(trace)) == trace
