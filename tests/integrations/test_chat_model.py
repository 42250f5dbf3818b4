"""The mock as a LangChain chat model, and our tools as LangChain tools."""

import asyncio
from typing import Literal

import pytest
from langchain.agents import create_agent
from langchain_core.messages import HumanMessage, SystemMessage, ToolMessage
from langchain_core.tools import tool
from pydantic import BaseModel

from react_kit import MockLLM, ScriptedLLM, Tool, calculator, get_weather, recommend_clothing
from react_kit.integrations import MockChatModel, as_tool
from react_kit.integrations.tools import schema_of
from react_kit.models.errors import ModelError

SUM = "What is 23 * 47?"


def ask(tools, question, llm=None, **settings):
    agent = create_agent(MockChatModel(llm), tools, **settings)
    return agent.invoke({"messages": [("user", question)]}, {"recursion_limit": 20})["messages"]


@pytest.mark.parametrize("wrap", [as_tool, tool, Tool, lambda function: function])
def test_a_call_is_native_and_names_its_arguments(wrap):
    reply = MockChatModel().bind_tools([wrap(calculator)]).invoke(SUM)
    assert reply.tool_calls == [
        {
            "name": "calculator",
            "args": {"expression": "23 * 47"},
            "id": "call_1",
            "type": "tool_call",
        }
    ]


def test_binding_leaves_the_model_itself_without_tools():
    model = MockChatModel()
    model.bind_tools([calculator])
    assert model.invoke(SUM).text == "I don't know"
    assert model.bind_tools([calculator], tool_choice="none").invoke(SUM).text == "I don't know"


def test_the_answer_follows_the_tool_message_whatever_it_says():
    model = MockChatModel().bind_tools([calculator])
    call = model.invoke(SUM)
    reply = model.invoke([HumanMessage(SUM), call, ToolMessage("7", tool_call_id="call_1")])
    assert (reply.text, reply.tool_calls) == ("7", [])
    assert reply.content_blocks[0]["reasoning"].startswith("23 * 47 is 7.")


def test_a_result_with_another_id_is_refused_as_a_hosted_model_would():
    model = MockChatModel().bind_tools([calculator])
    call = model.invoke(SUM)
    with pytest.raises(ValueError, match="tool_call_id 'other'"):
        model.invoke([HumanMessage(SUM), call, ToolMessage("7", tool_call_id="other")])


def test_the_system_prompt_is_read():
    model = MockChatModel().bind_tools([calculator])
    assert not model.invoke([SystemMessage("Do not use calculator."), HumanMessage(SUM)]).tool_calls


def test_a_follow_up_question_is_the_live_one():
    earlier = ask([calculator], SUM)
    reply = MockChatModel().bind_tools([calculator]).invoke([*earlier, ("user", "What is 2 + 2?")])
    assert reply.tool_calls[0]["args"] == {"expression": "2 + 2"}


def test_it_streams_and_runs_async():
    model = MockChatModel().bind_tools([calculator])
    (chunk,) = model.stream(SUM)
    assert chunk.tool_calls == asyncio.run(model.ainvoke(SUM)).tool_calls != []


def test_prose_in_place_of_a_call_ends_the_graph():
    messages = ask([calculator], SUM, MockLLM(faults={"malformed": 1}))
    assert [message.type for message in messages] == ["human", "ai"]
    assert "Let me use calculator" in messages[-1].text


def test_a_tool_with_no_parameters_gets_no_arguments():
    def today() -> str:
        """Give the date."""
        return "1 May"

    llm = ScriptedLLM(["Action: today\nAction Input: now", "Final Answer: 1 May"])
    messages = ask([today], "What is the date?", llm)
    assert messages[1].tool_calls[0]["args"] == {}
    assert messages[2].text == "1 May"


def test_a_failing_tool_becomes_an_error_message():
    result = ask([as_tool(get_weather)], "What is the weather in Atlantis?")[2]
    assert result.status == "error"
    assert result.text.startswith('Error: There is no weather report for "Atlantis"')


def test_a_description_survives_the_trip_through_json_schema():
    def book(seats: int, side: Literal["aisle", "window"], note=None, price: float | None = 2.5):
        """Book
        some seats."""

    for each in Tool(book), Tool(recommend_clothing), Tool(calculator, "sums", "Do sums."):
        assert schema_of(as_tool(each)) == each.schema


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: MockChatModel(faults={"loop": 1}), "faults"),
        (lambda: MockChatModel("gpt"), "callable"),
        (lambda: MockChatModel().bind_tools([], tool_choice="any").invoke(SUM), "no tools"),
        (lambda: MockChatModel().bind_tools([{"type": "web_search"}]), "provider's own tool"),
        (lambda: MockChatModel().invoke([SystemMessage("Be brief.")]), "no question"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()


def test_independent_calls_come_in_one_message():
    model = MockChatModel().bind_tools([get_weather])
    reply = model.invoke("What is the weather in Tokyo and in Zurich?")
    assert [[*call["args"].values()] for call in reply.tool_calls] == [["Tokyo"], ["Zurich"]]
    follow_up = model.invoke([*ask([get_weather], "What is the weather in Tokyo?"), "And in Rome?"])
    assert [*follow_up.tool_calls[0]["args"].values()] == ["Rome"]


class Product(BaseModel):
    result: int


def test_structured_output_comes_from_the_run_or_from_the_message():
    agent = create_agent(MockChatModel(), [calculator], response_format=Product)
    assert agent.invoke({"messages": SUM})["structured_response"] == Product(result=1081)
    model = MockChatModel().with_structured_output(Product)
    assert model.invoke("The result is 12.") == Product(result=12)
    with pytest.raises(ModelError, match="no value for result"):
        model.invoke("Hello")


def test_a_named_tool_is_called_whatever_was_asked():
    model = MockChatModel().bind_tools([calculator, get_weather], tool_choice="get_weather")
    assert [call["name"] for call in model.invoke(SUM).tool_calls] == ["get_weather"]
