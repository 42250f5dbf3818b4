"""The real openai client, talking to the mock with no socket."""

import json

import openai
import pytest
from pydantic import BaseModel

from react_kit import Tool, calculator
from react_kit.serving import openai_client

TOOLS = [Tool(calculator).schema]
SUM = {"role": "user", "content": "What is 23 * 47?"}


def ask(messages, **settings):
    create = openai_client().chat.completions.create
    return create(model="mock", messages=messages, **{"tools": TOOLS} | settings).choices[0]


def after_the_call(call_id=None):
    message = ask([SUM]).message
    result = {"tool_call_id": call_id or message.tool_calls[0].id, "content": "1081"}
    return [SUM, message, {"role": "tool"} | result]


def test_a_call_and_then_the_answer():
    first = ask([SUM])
    assert (first.finish_reason, first.message.content) == ("tool_calls", None)
    assert json.loads(first.message.tool_calls[0].function.arguments) == {"expression": "23 * 47"}
    last = ask(after_the_call())
    assert (last.finish_reason, last.message.content) == ("stop", "1081")


def test_a_result_with_the_wrong_id_is_a_bad_request():
    with pytest.raises(openai.BadRequestError, match="tool_call_id 'call_other'"):
        ask(after_the_call("call_other"))


def test_tool_choice_forbids_or_forces_a_call():
    assert not ask([SUM], tool_choice="none").message.tool_calls
    again = ask(after_the_call(), tool_choice="required").message.tool_calls[0]
    assert again.function.name == "calculator"
    assert again.id != ask([SUM]).message.tool_calls[0].id


def test_structured_output_is_parsed():
    class Product(BaseModel):
        result: int

    parse = openai_client().chat.completions.parse
    reply = parse(model="mock", messages=after_the_call(), response_format=Product)
    assert reply.choices[0].message.parsed == Product(result=1081)
