"""The graph of lesson 10 and create_agent do what our own loop does."""

import lesson_harness
import pytest
from langchain.agents import create_agent

from react_kit import Agent, KnowledgeBase, MockLLM, calculator, get_weather, recommend_clothing
from react_kit.evaluation import load_tasks
from react_kit.integrations import MockChatModel, as_tool, to_trace

FUNCTIONS = [KnowledgeBase.load().search, calculator, get_weather, recommend_clothing]
TOOLS = [as_tool(function) for function in FUNCTIONS]


@pytest.mark.parametrize("built", ["by hand", "by create_agent"])
def test_the_graph_makes_the_same_calls_on_every_task(built):
    if built == "by hand":
        graph = lesson_harness.namespace("10", solved=True)["graph"]
    else:
        graph = create_agent(MockChatModel(), TOOLS)
    calls = 0
    for task in load_tasks():
        ours = Agent(MockLLM(), FUNCTIONS, format="native").run(task.question)
        theirs = to_trace(graph.invoke({"messages": [("user", task.question)]}), TOOLS)
        assert [step.moves for step in theirs.steps] == [step.moves for step in ours.steps]
        assert (theirs.answer, theirs.stop_reason) == (ours.answer, ours.stop_reason)
        calls += len(ours.steps) - 1
    assert calls > len(load_tasks())


def test_a_text_model_is_given_the_prompts_of_our_own_loop():
    prompts = []

    def llm(prompt):
        prompts.append(prompt)
        return MockLLM()(prompt)

    question = "What should I wear in the capital of Japan?"
    agent = create_agent(MockChatModel(llm), TOOLS, system_prompt="Be brief.")
    agent.invoke({"messages": [("user", question)]})
    ours = Agent(MockLLM(), FUNCTIONS, instructions="Be brief.").run(question)
    assert [step.prompt for step in ours.steps] == prompts
