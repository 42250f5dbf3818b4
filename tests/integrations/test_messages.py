"""Other people's messages as traces."""

import json

import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage, messages_to_dict

from react_kit import Action, Malformed, ScriptedLLM, Trace, calculator
from react_kit.diagnosis import diagnose
from react_kit.integrations import MockChatModel, to_trace, to_traces

QUESTION = HumanMessage("How warm are Lima and Rome?")


def call(city, call_id):
    return {"name": "get-weather", "args": {"city": city}, "id": call_id}


def test_calls_made_side_by_side_are_matched_to_their_results_by_id():
    trace = to_trace(
        [
            QUESTION,
            AIMessage("Both at once.", tool_calls=[call("Lima", "a"), call("Rome", "b")]),
            ToolMessage("25", tool_call_id="b"),
            ToolMessage("19", tool_call_id="a"),
            AIMessage("19 and 25"),
        ]
    )
    assert trace.steps[0].thought == "Both at once."
    assert [(call.input, call.observation) for call in trace.steps[0].calls] == [
        ({"city": "Lima"}, "19"),
        ({"city": "Rome"}, "25"),
    ]
    assert (trace.answer, trace.stop_reason) == ("19 and 25", "answered")
    assert Trace.from_json(trace.to_json()) == trace


def test_an_id_may_be_used_again_in_a_later_reply():
    messages = [QUESTION]
    for city, result in ("Lima", "19"), ("Rome", "25"):
        messages += [
            AIMessage("", tool_calls=[call(city, "0")]),
            ToolMessage(result, tool_call_id="0"),
        ]
    assert [step.observation for step in to_trace(messages).steps] == ["19", "25"]


def test_messages_in_the_openai_format_are_read():
    function = {"name": "add", "arguments": '{"a": 1, "b": 2}'}
    trace = to_trace(
        [
            {"role": "system", "content": "Be exact."},
            {"role": "user", "content": "Add 1 and 2."},
            {
                "role": "assistant",
                "content": None,
                "tool_calls": [{"id": "x", "type": "function", "function": function}],
            },
            {"role": "tool", "content": "3", "tool_call_id": "x"},
            {"role": "assistant", "content": "3"},
        ]
    )
    assert (trace.steps[0].move, trace.answer) == (Action("add", {"a": 1, "b": 2}), "3")
    assert "Be exact." in trace.steps[1].prompt


def test_reasoning_blocks_are_the_thought():
    blocks = [
        {"type": "reasoning", "reasoning": "No data."},
        {"type": "text", "text": "I don't know."},
    ]
    trace = to_trace([QUESTION, AIMessage(blocks)])
    assert (trace.steps[0].thought, trace.answer, trace.stop_reason) == (
        "No data.",
        None,
        "gave_up",
    )


def test_each_question_of_a_conversation_is_a_trace():
    chat = [("user", "One?"), ("assistant", "1"), ("user", "Two?"), ("assistant", "2")]
    assert [(each.question, each.answer) for each in to_traces(chat)] == [
        ("One?", "1"),
        ("Two?", "2"),
    ]
    assert to_trace({"messages": chat}).question == "Two?"


def test_a_run_that_was_cut_short_has_no_stop_reason():
    trace = to_trace([QUESTION, AIMessage("", tool_calls=[call("Lima", "a")])])
    assert (trace.steps[0].observation, trace.stop_reason) == (None, None)


def test_broken_arguments_and_empty_replies_are_malformed():
    broken = AIMessage(
        "", invalid_tool_calls=[{"name": "f", "args": "{", "id": "a", "error": None}]
    )
    for reply in broken, AIMessage(""):
        trace = to_trace([QUESTION, reply])
        assert isinstance(trace.steps[0].move, Malformed)
        assert (trace.stop_reason, diagnose(trace).faults) == ("malformed", ["malformed"])


@pytest.mark.parametrize("city", ['"Lima"', "{Lima", "Lima\nFinal Answer: 3", ""])
def test_an_awkward_argument_is_kept_whole(city):
    trace = to_trace(
        [QUESTION, AIMessage("", tool_calls=[call(city, "a")]), ToolMessage("19", tool_call_id="a")]
    )
    assert trace.steps[0].input == {"city": city}


@pytest.mark.parametrize(
    ("replies", "fault"),
    [
        (["Action: calculator\nAction Input: 2 + 2"] * 2, "loop"),
        (['Action: calculator\nAction Input: {"sum": "2 + 2"}'], "bad_arguments"),
        ([], "ungrounded"),
    ],
)
def test_diagnosis_names_the_fault_in_a_graphs_run(replies, fault):
    tools = [calculator]
    agent = create_agent(MockChatModel(ScriptedLLM([*replies, "Final Answer: 4"])), tools)
    state = agent.invoke({"messages": [("user", "What is 2 + 2?")]})
    assert diagnose(to_trace(state, tools)).faults[0] == fault


@pytest.mark.parametrize("given", ["Hello", {"history": []}, None, QUESTION, [3]])
def test_what_is_not_a_list_of_messages_is_refused(given):
    with pytest.raises(TypeError, match="message"):
        to_trace(given)


LIMA = [
    HumanMessage("How warm is Lima?"),
    AIMessage("", tool_calls=[call("Lima", "a")]),
    ToolMessage("Peru\n19", tool_call_id="a"),
    AIMessage("19, and 25 tomorrow"),
]


@pytest.mark.parametrize(("answer", "faults"), [("19 in Lima, Peru", []), ("25", ["ungrounded"])])
def test_earlier_results_are_evidence_and_earlier_guesses_are_not(answer, faults):
    trace = to_trace([*LIMA, HumanMessage("Say again?"), AIMessage(answer)])
    assert diagnose(trace).faults == diagnose(Trace.from_json(trace.to_json())).faults == faults


def test_a_stored_chat_history_is_read():
    assert to_trace(messages_to_dict(LIMA)) == to_trace(LIMA)


@pytest.mark.parametrize("result", [["Paris", "Lyon"], [{"city": "Paris"}]])
def test_a_list_result_stays_a_list(result):
    call = AIMessage("", tool_calls=[{"name": "cities", "args": {}, "id": "a"}])
    trace = to_trace([("user", "Which?"), call, ToolMessage(result, tool_call_id="a")])
    assert json.loads(trace.steps[0].observation) == result
