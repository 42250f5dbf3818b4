import asyncio
import subprocess
import sys

import pytest

from react_kit import Agent, ScriptedLLM, Stop, Tool, Trace, guards
from react_kit.clock import SimulatedClock
from react_kit.tools.unreliable import outage

PROGRAM = """
import sys
from react_kit import Agent, Trace, guards

def look(order: int):
    print("look", order)

def refund(order: int):
    print("refund", order)

def llm(prompt):
    print("model")
    return ["Action: look[1]", "Action: refund[1]", "Answer: Done."][prompt.count("Observation:")]

agent = Agent(llm, [look, refund], guards=[guards.ask_approval(unless=["look"])])
if sys.argv[1] == "start":
    trace = agent.run("Refund order 1.")
else:
    trace = agent.resume(Trace.load("run.json"), approve=sys.argv[1] == "yes")
trace.save("run.json")
print(trace.stop_reason, [call.tool for call in trace.pending])
"""


@pytest.mark.parametrize(("verdict", "then"), [("yes", "refund 1\n"), ("no", "")])
def test_a_pause_survives_a_new_process(verdict, then, tmp_path):
    def program(word):
        command = [sys.executable, "-c", PROGRAM, word]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    assert program("start") == "model\nlook 1\nmodel\npaused ['refund']\n"
    assert program(verdict) == f"{then}model\nanswered []\n"
    assert program("yes") == ""  # Nothing waits any more.
    told = Trace.load(tmp_path / "run.json").steps[1].observation
    assert told.startswith("Refused: The user did not approve") == (verdict == "no")


def shop(*replies, form="lines", wrap=lambda tool: tool, **settings):
    made = []

    def look(order: int):
        made.append(f"look {order}")

    def refund(order: int):
        made.append(f"refund {order}")

    settings.setdefault("guards", [guards.ask_approval(unless=["look"])])
    llm = ScriptedLLM([*replies, "Answer: Done."])
    return Agent(llm, [wrap(look), wrap(refund)], format=form, **settings), made


def listed(*calls):
    return str([{"name": name, "input": str(order)} for name, order in map(str.split, calls)])


@pytest.mark.parametrize("form", ["lines", "native"])
@pytest.mark.parametrize(("approve", "then"), [(True, ["refund 2", "look 3"]), (False, [])])
def test_a_pause_in_the_middle_of_a_step(form, approve, then):
    agent, made = shop(listed("look 1", "refund 2", "look 3"), form=form)
    trace = agent.run("Go.")
    assert ([call.tool for call in trace.pending], made) == (["refund", "look"], ["look 1"])
    trace = agent.resume(Trace.from_json(trace.to_json()), approve=approve)
    assert (trace.answer, made) == ("Done.", ["look 1", *then])


def test_an_approval_is_for_the_calls_shown_and_no_later_one():
    agent, made = shop("Action: refund[1]", "Action: refund[1]")
    trace = agent.resume(agent.run("Go."), approve=True)
    assert (trace.stop_reason, made) == ("paused", ["refund 1"])
    assert (agent.resume(trace).stop_reason, made) == ("paused", ["refund 1"])


def test_an_approval_does_not_overrule_another_guard():
    agent, made = shop("Action: refund[1]", guards=[guards.ask_approval(), guards.allow_only()])
    assert (agent.resume(agent.run("Go."), approve=True).calls[0].status, made) == ("refused", [])


@pytest.mark.parametrize(("approve", "reason"), [(False, "answered"), (None, "paused")])
def test_an_agent_that_lacks_the_guard_still_needs_a_yes(approve, reason):
    agent, made = shop(listed("refund 1", "refund 2"))
    trace = agent.run("Go.")
    agent.guards = []
    assert (agent.resume(trace, approve=approve).stop_reason, made) == (reason, [])


def test_only_true_or_false_answers_a_pause():
    agent, made = shop("Action: refund[1]")
    trace = agent.run("Go.")
    with pytest.raises(TypeError, match="True or False"):
        agent.resume(trace, approve="no")
    assert (trace.stop_reason, made) == ("paused", [])


def test_a_call_that_a_guard_stopped_is_made_on_resuming():
    agent, made = shop("Action: refund[1]", guards=[lambda trace, move: Stop("Wait.")])
    trace = agent.run("Go.")
    agent.guards = []
    assert (agent.resume(trace).answer, made, len(trace.steps)) == ("Done.", ["refund 1"], 2)
    assert (agent.resume(trace).answer, made, len(trace.steps)) == ("Done.", ["refund 1"], 2)


def test_a_failed_model_call_is_asked_again_and_a_cap_can_be_raised():
    agent, _ = shop("Action: look[1]", max_steps=1)
    trace = agent.run("Go.")
    assert agent.resume(trace).stop_reason == "max_steps"
    script, agent.llm, agent.max_steps = agent.llm, ScriptedLLM([]), 2
    assert agent.resume(trace).stop_reason == "model_error"
    agent.llm = script
    assert (agent.resume(trace).answer, len(trace.steps)) == ("Done.", 2)


def asynchronous(function):
    async def waiting(*args, **kwargs):
        await asyncio.sleep(0)
        return function(*args, **kwargs)

    waiting.__name__, waiting.__wrapped__ = getattr(function, "__name__", "llm"), function
    return waiting


@pytest.mark.parametrize("form", ["lines", "native"])
def test_async_parts_give_the_same_trace_and_each_guard_is_asked_once(form):
    replies = listed("look 1", "refund x", "refund 2"), "Action: look[3]"
    asked = []
    settings = {
        "form": form,
        "critic": lambda trace: "Hm.",
        "guards": [lambda t, m: asked.append(m)],
    }
    plain = shop(*replies, **settings)[0].run("Go.")
    agent, made = shop(*replies, wrap=asynchronous, **settings)
    assert agent.run("Go.") == plain
    agent.llm.chat = asynchronous(agent.llm.chat)
    agent.llm = agent.llm if form == "native" else asynchronous(agent.llm)
    assert asyncio.run(agent.arun("Go.")) == plain
    assert (made, len(asked)) == (["look 1", "refund 2", "look 3"] * 2, 5 * 3)


def test_an_async_run_can_pause():
    agent, made = shop("Action: refund[1]", wrap=asynchronous)
    trace = asyncio.run(agent.arun("Go."))
    assert (asyncio.run(agent.aresume(trace, approve=True)).answer, made) == ("Done.", ["refund 1"])


def test_async_failures_end_as_plain_ones_do():
    async def broken(prompt: str):
        raise OSError("down")

    assert asyncio.run(Agent(broken).arun("Go.")).stop_reason == "model_error"
    trace = asyncio.run(Agent(ScriptedLLM(["Action: broken[x]"]), [broken], 1).arun("Go."))
    assert (trace.calls[0].status, trace.stop_reason) == ("error", "max_steps")


def test_inside_an_event_loop_run_says_to_use_arun_before_doing_anything():
    agent, made = shop("Action: look[1]", wrap=asynchronous)

    async def in_a_notebook():
        agent.run("Go.")

    with pytest.raises(RuntimeError, match=r"await agent\.arun"):
        asyncio.run(in_a_notebook())
    assert made == []


def test_wrappers_and_nesting_work_on_async_tools():
    clock = SimulatedClock()

    def guarded(tool):
        down = outage(Tool(asynchronous(tool)), 2, clock)
        return guards.check_arguments(guards.retry(down, clock=clock), order=[1])

    inner, made = shop(listed("look 1", "look 2"), wrap=guarded)
    outer = Agent(ScriptedLLM(["Action: ask[Go.]", "Answer: ok"]), [inner.as_tool("ask", "Ask.")])
    (run,) = asyncio.run(outer.arun("Go.")).steps[0].nested[0]
    assert ([call.status for call in run.calls], made, clock()) == (["ok", "error"], ["look 1"], 3)
