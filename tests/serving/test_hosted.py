"""tool_choice, parallel calls, structured output and hand-offs, on top of the mock."""

import json
import re
from copy import deepcopy
from typing import Literal

import pytest
from pydantic import create_model

from react_kit import MockLLM, Tool
from react_kit.models.hosted import hosted
from react_kit.protocol.formats import CODE, FORMATS
from react_kit.protocol.tool_spec import Parameter, ToolSpec

BOTH = "What are the totals of orders 1003 and 1004?"


def run(shop, question, tools=None, llm=None, **options):
    """The assistant's messages, up to one that calls none of the shop's tools."""
    messages = [{"role": "user", "content": question}]
    for _ in range(4):
        reply = hosted(llm).chat(messages, shop.tools if tools is None else tools, **options)
        messages.append(reply)
        calls = [each for each in reply.get("tool_calls", ()) if name(each) in shop.functions]
        for call in calls:
            result = shop.run(**call["function"])
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
        if not calls:
            break
    return [each for each in messages if each["role"] == "assistant"]


def name(call):
    return call["function"]["name"]


def typed(shop, question, tools=None, **fields):
    schema = create_model("Output", **fields).model_json_schema()
    form = {"type": "json_schema", "json_schema": {"schema": schema}}
    last = run(shop, question, tools, response_format=form)[-1]
    return last.get("refusal") or json.loads(last["content"])


def test_independent_calls_go_together_unless_that_is_turned_off(shop):
    for allowed, counts in (True, [2, 0]), (False, [1, 1, 0]):
        replies = run(shop, BOTH, parallel_tool_calls=allowed)
        assert [len(each.get("tool_calls", ())) for each in replies] == counts
        assert "19.5" in replies[-1]["content"] and "42.25" in replies[-1]["content"]


@pytest.mark.parametrize("withdrawn", [{"tools": []}, {"tool_choice": "none"}])
def test_it_answers_from_a_result_after_the_tools_are_withdrawn(shop, withdrawn):
    messages = [{"role": "user", "content": "What is the status of order 1004?"}]
    messages.append(hosted().chat(messages, shop.tools))
    (call,) = messages[-1]["tool_calls"]
    result = shop.run(**call["function"])
    messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
    assert hosted().chat(messages, **{"tools": shop.tools} | withdrawn)["content"] == "delayed"


Order = create_model("Order", order_id=int, total=float)


@pytest.mark.parametrize(
    ("question", "fields", "wanted"),
    [
        (
            "What is the email of the customer who placed order 1003?",
            {"answer": str, "customer_name": str, "order_ids": list[int], "fax": str | None},
            ["ada@example.com", "Ada Okafor", [1003], None],
        ),
        (
            "What is the status of order 1004?",
            {"status": Literal["Shipped", "Delayed"], "order": Order, "sources": list[str]},
            ["Delayed", {"order_id": 1004, "total": 42.25}, ["get_order"]],
        ),
        (
            BOTH,
            {"orders": list[Order]},
            [[{"order_id": 1003, "total": 19.5}, {"order_id": 1004, "total": 42.25}]],
        ),
        ("Which orders are delayed?", {"order_ids": list[int]}, [[1004]]),
        ("How many orders are there?", {"count": int}, [2]),
        ("Is order 1003 shipped?", {"answer": bool}, [True]),
        ("Who wrote Emma?", {"answer": str, "sources": list[str]}, ["I don't know", []]),
    ],
)
def test_fields_are_filled_from_the_run(shop, question, fields, wanted):
    assert list(typed(shop, question, **fields).values()) == wanted


@pytest.mark.parametrize(
    ("question", "fields"),
    [
        ("What is the total of order 1003?", {"total": float, "confidence": float}),
        ("What is the total of order 1003?", {"total": float, "weight": float}),
        ("What is the total of order 9?", {"total": float}),
        (BOTH, {"total": float}),
        ("How many orders are delayed?", {"count": int, "order_ids": list[int]}),
        ("Tell me a joke about cats.", {"setup": str}),
    ],
)
def test_no_value_is_made_up(shop, question, fields):
    assert typed(shop, question, **fields).startswith(f"I found no value for {[*fields][-1]}.")


@pytest.mark.parametrize(
    "text",
    [
        "Jason is 25 years old.",
        "Extract the person: Jason, aged 25",
        "My name is Jason, and my age is 25.",
    ],
)
def test_values_that_the_user_stated_are_extracted(shop, text):
    assert typed(shop, text, [], name=str, age=int) == {"name": "Jason", "age": 25}


def test_a_tool_for_the_answer_is_used_last(shop):
    def final_answer(answer: str):
        """Give the status of an order, or any other answer."""

    tools = [Tool(final_answer).schema, *shop.tools]
    _, last = run(shop, "What is the status of order 1003?", tools, tool_choice="required")
    assert last["tool_calls"][0]["function"]["arguments"] == '{"answer": "shipped"}'


@pytest.mark.parametrize("choice", ["auto", "required"])
@pytest.mark.parametrize(
    ("tool", "description"), [("done", ""), ("CancelOrder", ""), ("Refund", "Refund an order.")]
)
def test_an_action_is_not_taken_for_the_answers_form(shop, tool, description, choice):
    action = ToolSpec(tool, description, (Parameter("order_id", "int"),)).schema
    replies = run(
        shop, "What is the total of order 1003?", [*shop.tools, action], tool_choice=choice
    )
    assert {name(call) for each in replies for call in each.get("tool_calls", ())} == {"get_order"}


@pytest.mark.parametrize("question", ["What is the total of order 1003?", "Look up order 1003."])
def test_a_strict_schemas_optional_parameters_get_their_defaults(question):
    def get_order(order_id: int, language: str | None = None, copies: int = 2):
        """Look up an order by its ID."""

    schema = deepcopy(Tool(get_order).schema)
    schema["function"]["parameters"]["required"] = ["order_id", "language", "copies"]
    messages = [{"role": "user", "content": question}]
    messages.append(hosted().chat(messages, [schema]))
    (call,) = messages[-1]["tool_calls"]
    assert call["function"]["arguments"] == '{"order_id": 1003, "language": null, "copies": 2}'
    result = json.dumps("Status: shipped\nTotal: 19.5")  # Text, as json.dumps leaves it.
    messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
    answer = hosted().chat(messages, [schema])["content"]
    assert "19.5" in answer and "\\" not in answer


def test_an_extraction_tool_gets_no_blanks():
    tool = ToolSpec("extract_person", "", (Parameter("age", "int"),)).schema
    reply = hosted().chat([{"role": "user", "content": "Hello"}], [tool], tool_choice="required")
    assert "no value for age" in reply["refusal"]


def test_json_mode_keeps_to_the_prompts_own_json(shop):
    system = f"- {Tool(shop.functions['get_order']).spec}\n{FORMATS['json'].instructions()}"
    messages = [{"role": "system", "content": system}, {"role": "user", "content": BOTH}]
    reply = hosted().chat(messages, response_format={"type": "json_object"})
    assert json.loads(reply["content"])["act"] == "get_order"


def test_a_forced_call_is_harmless(shop):
    def delete_order(order_id: int):
        """Delete an order."""

    tools, hello = [Tool(delete_order).schema], [{"role": "user", "content": "Hello"}]
    assert "changes things" in hosted().chat(hello, tools, tool_choice="required")["refusal"]
    (call,) = hosted().chat(hello, tools + shop.tools, tool_choice="required")["tool_calls"]
    assert name(call) == "get_order"


@pytest.mark.parametrize(
    ("question", "agent"),
    [("Where is my parcel?", "delivery"), ("I want a refund.", "billing"), ("Why?", None)],
)
def test_it_hands_off_to_the_agent_that_fits(shop, question, agent):
    topics = {"billing": "invoices and refunds", "delivery": "parcels"}
    tools = [
        {"name": f"transfer_to_{k}", "description": f"Handles {v}."} for k, v in topics.items()
    ]
    (reply,) = run(shop, question, tools)
    assert [name(each) for each in reply.get("tool_calls", ())] == [f"transfer_to_{agent}"] * bool(
        agent
    )


def test_a_fault_shows_in_the_served_run(shop):
    replies = run(shop, "What is the status of order 1003?", llm=MockLLM({"loop": 1}))
    assert [name(each["tool_calls"][0]) for each in replies] == ["get_order"] * 4


def test_code_makes_independent_calls_in_one_block(shop):
    listed = "\n".join(f"- {Tool(each).spec}" for each in shop.functions.values())
    messages = [{"role": "system", "content": f"{listed}\n\n{CODE.instructions()}"}]
    messages += [{"role": "user", "content": BOTH}]
    messages.append(hosted().chat(messages))
    code = "print([get_order(order_id=1003), get_order(order_id=1004)])"
    assert messages[-1]["content"].endswith(f"```python\n{code}\n```")
    printed = [shop.functions["get_order"](each) for each in (1003, 1004)]
    messages.append({"role": "user", "content": f"Observation: {printed}"})
    assert re.search(r"final_answer\('.*19\.5.*42\.25", hosted().chat(messages)["content"])
