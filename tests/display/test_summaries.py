import pytest

from react_kit import Agent, MockLLM, ScriptedLLM, calculator
from react_kit.display import compare_runs, diagram, solved_by_trial, steps_table, tasks_table
from react_kit.evaluation import Task
from react_kit.reflection import Trials


def run(*replies):
    return Agent(ScriptedLLM(list(replies)), [calculator], len(replies)).run("What is it?")


def test_runs_are_compared_by_name_and_a_name_stays_text():
    shown = compare_runs(
        {"<b>": run(*["Action: calculator[1 + 1]"] * 2), "b": run("Final Answer: 2")}
    )
    first, second = shown.text.splitlines()[1:]
    assert first.startswith("<b> | calculator × 2 | (none) | max_steps | ")
    assert second.startswith("b | (none) | 2 | answered | ")
    assert "&lt;b&gt;" in shown.html


def test_the_table_of_steps_leaves_out_the_answer():
    trace = Agent(MockLLM(), [calculator]).run("What is 2 + 3?")
    assert steps_table(trace).text.splitlines()[1:] == ["1 | calculator | 2 + 3 | 5"]


def test_each_kind_of_task_is_counted_and_shown_by_its_first():
    tasks = [Task("A?", "1", "x"), Task("B?", "1", "y"), Task("C?", "1", "x")]
    assert tasks_table(tasks).text.splitlines()[1:] == ["x | 2 | A?", "y | 1 | B?"]


def test_a_run_stays_solved_in_later_trials():
    trace = run("Final Answer: 2")
    runs = [Trials([trace] * 2, accepted=True), Trials([trace] * 3, accepted=False)]
    assert solved_by_trial(runs, 3) == [0, 0.5, 0.5]


def test_an_unknown_diagram_lists_the_known_ones():
    assert "The guard" in diagram("guard").text
    with pytest.raises(ValueError, match="guard, reflexion"):
        diagram("gaurd")
