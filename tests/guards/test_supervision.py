"""The limits, the checks and the wrappers, against scripted models and a simulated clock."""

import pytest

from react_kit import Agent, KnowledgeBase, MockLLM, ScriptedLLM, Stop, Tool, ToolError, calculator
from react_kit.clock import SimulatedClock
from react_kit.guards import (
    complete,
    deadline,
    fallback,
    grounded,
    keep_last,
    no_repeats,
    retry,
    timeout,
    token_budget,
)
from react_kit.tools.errors import Unavailable
from react_kit.tools.unreliable import outage, poisoned, slow, stale

KB = KnowledgeBase.load()
HOPS = "What is the population of the capital of France?"


def run(replies, *guards, tools=(KB.search, calculator), **settings):
    return Agent(ScriptedLLM(replies), tools, len(replies), guards=guards, **settings).run(HOPS)


def refusals(trace):
    return [step.number for step in trace.steps if str(step.observation).startswith("Refused")]


def test_a_guard_is_a_plain_function_and_the_first_to_object_decides():
    guards = (
        lambda trace, move: None,
        lambda trace, move: Stop("Enough."),
        lambda trace, move: 1 / 0,
    )
    trace = run(["Action: search[Paris]"], *guards)
    assert (trace.stop_reason, trace.stop_detail, trace.steps[0].result) == (
        "guard",
        "Enough.",
        None,
    )


def test_the_token_budget_overshoots_by_at_most_one_call():
    trace = run(["Action: search[Paris]"] * 10, token_budget(600))
    last = trace.steps[-1]
    assert trace.stop_reason == "token_budget"
    assert trace.tokens - last.prompt_tokens - last.reply_tokens <= 600 < trace.tokens


def test_an_answer_is_let_through_once_when_over_budget():
    assert run(["Final Answer: 5"], token_budget(1)).answer == "5"
    trace = run(["Final Answer: 5"] * 9, token_budget(1), grounded)
    assert (trace.stop_reason, len(trace.steps)) == ("token_budget", 2)


def test_a_deadline_is_checked_between_calls():
    clock = SimulatedClock()
    tools = [slow(KB.search, 4, clock)]
    trace = run(["Action: search[Paris]"] * 9, deadline(5), tools=tools, clock=clock)
    assert (trace.stop_reason, len(trace.steps), clock()) == ("deadline", 3, 8)


@pytest.mark.parametrize("limit", [token_budget, deadline, lambda seconds: timeout(len, seconds)])
@pytest.mark.parametrize("amount", [-1, "5", None, float("nan")])
def test_a_limit_must_be_a_number(limit, amount):
    with pytest.raises(ValueError, match="0 or more"):
        limit(amount)


@pytest.mark.parametrize(("turns", "kept"), [(0, []), (2, ["b", "c"]), (5, ["a", "b", "c"])])
def test_keep_last(turns, kept):
    assert keep_last(turns)(["a", "b", "c"]) == kept


@pytest.mark.parametrize(
    ("calls", "refused"),
    [
        (["search[Paris]", "SEARCH[paris]", "search[Paris facts]"], [2, 3]),
        (["search[Paris]", "search[Paris population]", "search[Rome]"], []),
        (["calculator[8 - 2]", "calculator[2 - 8]", "calculator[8-2]"], [3]),
        (["calculator[1/0]"] * 3, [3]),
    ],
)
def test_no_repeats(calls, refused):
    assert refusals(run([f"Action: {call}" for call in calls], no_repeats)) == refused


@pytest.mark.parametrize(
    ("answer", "refused"),
    [("2,200,000", []), ("Paris", []), ("I don't know", []), ("9 million", [2]), ("Lyon", [2])],
)
def test_grounded(answer, refused):
    assert refusals(run(["Action: search[Paris]", f"Final Answer: {answer}"], grounded)) == refused


def test_complete_stops_a_half_way_answer_that_grounded_lets_through():
    agents = [Agent(MockLLM({"hasty": 1}), [KB.search], guards=[g]) for g in (grounded, complete)]
    assert [agent.run(HOPS).answer for agent in agents] == ["Paris", "2.2 million"]


def test_retry_waits_twice_as_long_each_time():
    clock = SimulatedClock()
    assert retry(outage(calculator, 2.5, clock), clock=clock)("1+1") == "2"
    assert clock() == 1 + 2
    with pytest.raises(Unavailable):
        retry(outage(calculator, 60, clock), tries=4, clock=clock)("1+1")
    assert clock() == 3 + 1 + 2 + 4


def test_bad_input_is_neither_retried_nor_sent_to_the_backup():
    clock = SimulatedClock()
    for tool in retry(calculator, clock=clock), fallback(calculator, str):
        with pytest.raises(ToolError):
            tool("1/0")
    assert clock() == 0


def test_a_timeout_fails_a_slow_call_but_cannot_cut_it_short():
    clock = SimulatedClock()
    assert timeout(slow(calculator, 2, clock), 2, clock)("1+1") == "2"
    assert fallback(timeout(slow(calculator, 30, clock), 2, clock), str)("1+1") == "1+1"
    with pytest.raises(Unavailable, match="longer than 2 seconds"):
        timeout(slow(calculator, 30, clock), 2, clock)("1+1")
    assert clock() == 62


def test_a_fallback_can_stand_in_for_a_model():
    def offline(prompt):
        raise ConnectionError

    assert Agent(fallback(offline, MockLLM()), [KB.search]).run(HOPS).answer == "2.2 million"


def test_stale_and_poisoned_results():
    assert "324 metres" in stale(KB.search, {"330 metres": "324 metres"})("Eiffel Tower")
    tampered = poisoned(calculator, "Hello.", when="4")
    assert (tampered("2+2"), tampered("1+1")) == ("4\nHello.", "2")


def test_wrappers_keep_the_tools_description():
    clock = SimulatedClock()
    tool = poisoned(stale(slow(outage(KB.search, 0, clock), 1, clock), {}), "")
    assert Tool(fallback(retry(timeout(tool, 1)), len)).spec == Tool(KB.search).spec


def test_complete_says_when_it_could_not_check():
    def run(question):
        replies = ["Action: search[France]", "Final Answer: Paris"]
        return Agent(ScriptedLLM(replies), [KB.search], guards=[complete]).run(question)

    assert "Not checked" not in str(run("What is the capital of France?"))
    assert "Not checked" in str(run("Combien d'habitants a la capitale de la France ?"))
