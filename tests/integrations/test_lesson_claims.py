"""What lesson 10 says will happen, where no saved cell shows it."""

import pytest
from langchain_core.messages import ToolMessage
from langgraph.types import Command
from lesson_harness import namespace

from react_kit.integrations import to_trace


@pytest.fixture(scope="module")
def names():
    return namespace("10", solved=True)


def test_saying_no_books_nothing(names):
    travel, thread = names["travel"], {"configurable": {"thread_id": "no"}}
    booked = [*names["airline"].bookings]
    travel.invoke({"messages": [("user", names["request"])]}, thread)
    state = travel.invoke(Command(resume=False), thread)
    assert "__interrupt__" not in state
    assert to_trace(state).calls[-1].status == "refused"
    assert names["airline"].bookings == booked


def test_a_result_with_the_wrong_id_is_an_error(names):
    messages = [("user", "Weather?"), names["reply"], ToolMessage("Dry", tool_call_id="other")]
    with pytest.raises(ValueError, match="other"):
        names["model"].invoke(messages)
