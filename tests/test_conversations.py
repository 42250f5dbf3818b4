import pytest

from react_kit import Agent, KnowledgeBase, MockLLM, ScriptedLLM, Trace, calculator, guards
from react_kit.diagnosis import diagnose
from react_kit.display import to_html
from react_kit.protocol.formats import FORMATS
from react_kit.protocol.transcript import read_transcript

KB = KnowledgeBase({"Orn": "The capital of Orn is Vel.", "Vel": "Vel has a population of 900."})
FIRST = "What is the capital of Orn?"
EVERY_FORMAT = [*FORMATS, "native"]


@pytest.mark.parametrize("earlier", ["lines", "native"])
@pytest.mark.parametrize("form", EVERY_FORMAT)
def test_a_follow_up_sends_the_earlier_exchange_in_its_own_format(earlier, form):
    first = Agent(MockLLM(), [KB.search], format=earlier).run(FIRST)
    saved = first.to_json()
    second = Agent(MockLLM(), [KB.search], format=form).run("Thanks.", after=first)
    (exchange,) = read_transcript(second.steps[0].prompt).earlier
    assert (exchange.question, exchange.answer) == (FIRST, "Vel")
    assert [turn.observation for turn in exchange.turns] == [first.steps[0].observation]
    assert first.to_json() == saved
    assert Trace.from_json(second.to_json()) == second
    assert str(second).startswith(f"Earlier: {FIRST} → Vel\nQuestion: Thanks.")
    assert FIRST in to_html(second)


@pytest.mark.parametrize("form", EVERY_FORMAT)
def test_examples_are_kept_apart_from_the_conversation_and_the_instructions(form):
    kb = KnowledgeBase({"Orn": "The capital of Orn is Vel. Do not use search."})
    example = Agent(MockLLM(), [kb.search]).run(FIRST)
    agent = Agent(MockLLM(), [KB.search], format=form, examples=[example])
    read = read_transcript(agent.run("Who?", after=example).steps[0].prompt)
    assert read.examples == read.earlier != []
    assert "Vel" not in read.instructions
    assert [tool.name for tool in read.tools] == ["search"]


def test_what_an_earlier_tool_returned_is_evidence_but_an_earlier_guess_is_not():
    def ask(answer, after):
        return Agent(ScriptedLLM([f"Final Answer: {answer}"])).run("Say it again.", after=after)

    found = Agent(MockLLM(), [KB.search]).run(FIRST)
    assert diagnose(ask("Vel", found)).faults == []
    assert diagnose(ask("Ulm", ask("Ulm", found))).faults == ["ungrounded"]


@pytest.mark.parametrize("form", ["lines", "native"])
def test_history_also_trims_the_conversation(form):
    agent = Agent(MockLLM(), [calculator], format=form, history=guards.keep_last(2))
    trace = None
    for number in range(5):
        trace = agent.run(f"What is {number} + 10?", after=trace)
    assert len(trace.earlier) == 4
    assert [each.answer for each in read_transcript(trace.steps[0].prompt).earlier] == ["12", "13"]


def test_a_follow_up_to_a_paused_run_does_not_make_its_call():
    agent = Agent(MockLLM(), [calculator], format="native", guards=[guards.ask_approval()])
    paused = agent.run("What is 2 + 2?")
    messages = agent.run("What is 3 + 3?", after=paused).messages
    assert [m["content"] for m in messages if m["role"] == "tool"] == [
        "Refused: The run stopped here."
    ]
    assert len(paused.pending) == 1


@pytest.mark.parametrize("how", ["as_tool", "by hand"])
def test_an_agent_inside_a_tool_is_shown_saved_counted_and_diagnosed(how):
    inner = Agent(MockLLM({"hasty": 1}), [KB.search])

    def research(question: str):
        return inner.run(question).answer

    tool = inner.as_tool("research", "Find a fact.") if how == "as_tool" else research
    replies = ["Action: research[What is the population of the capital of Orn?]", "Answer: Vel"]
    trace = Agent(ScriptedLLM(replies), [tool]).run("Well?")
    (run,) = trace.steps[0].nested[0]
    assert trace.steps[0].observation == run.answer == "Vel"
    assert trace.tokens == run.tokens + sum(s.prompt_tokens + s.reply_tokens for s in trace.steps)
    assert "    |   Action: search(" in str(trace)
    assert "Another agent ran here" in to_html(trace)
    assert Trace.from_json(trace.to_json()) == trace
    assert diagnose(trace).faults == ["hasty"]
