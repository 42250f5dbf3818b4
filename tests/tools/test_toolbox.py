from functools import partial
from typing import Literal

import pytest

from react_kit import Action, Tool, ToolError, get_weather, recommend_clothing
from react_kit.tools import Flights, Toolbox


def order(item: str, count: int = 1, size: Literal["S", "L"] = "S", gift: bool | None = None):
    """Order
    something."""
    return [item, count, size, gift]


def add(a: float, b: float) -> float:
    return a + b


@pytest.mark.parametrize(
    ("tool", "given", "observation"),
    [
        (order, "tea, green", '["tea, green", 1, "S", null]'),
        (order, "1,000", '["1,000", 1, "S", null]'),
        (order, "'tea', count=2", '["tea", 2, "S", null]'),
        (
            order,
            {"item": 7, "count": "1,200", "size": "l", "gift": "yes"},
            '["7", 1200, "L", true]',
        ),
        (add, "2, 3", "5.0"),
        (partial(add, 1), "2", "3.0"),
    ],
)
def test_arguments_are_converted_by_their_hints(tool, given, observation):
    assert Tool(tool).run(given) == observation


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"item": "tea", "count": 2.5}, "count must be a whole number, not 2.5"),
        ({"item": "tea", "count": True}, "count must be a whole number"),
        ({"item": "tea", "size": "XL"}, "size must be Literal['S', 'L']"),
        ({"thing": "tea"}, "no argument called thing"),
        ({}, "'item'"),
    ],
)
def test_bad_arguments_say_how_to_mend_the_call(given, cause):
    observation = Tool(order).run(given)
    assert cause in observation
    assert "Call it as order(item: str, count: int = 1" in observation


@pytest.mark.parametrize("error", [ToolError("Try Lima."), KeyError("Lima"), SystemExit("Lima")])
def test_an_exception_becomes_an_observation(error):
    def broken(query: str):
        raise error

    assert Tool(broken).run("x").startswith("Error: ")
    assert "Lima" in Tool(broken).run("x")


def test_an_unknown_tool_lists_the_real_ones_and_case_is_ignored():
    tools = Toolbox([order, add])
    assert tools.run(Action("buy", "x")).endswith("Use one of: order, add.")
    assert tools.run(Action("ADD", "1, 1")) == "2.0"


def test_the_description_is_one_line_with_no_address_in_it():
    def draw(colours: set[str], pen=object()):  # noqa: B008
        return {"b", "a"}

    assert repr(Tool(order)).endswith("): Order something.")
    assert repr(Tool(draw)) == "draw(colours: set[str], pen: str = ...):"
    assert Tool(draw).run('["red"]') == '["a", "b"]'


def test_weather_and_clothes():
    assert get_weather("zürich, Switzerland") == "8 °C and rainy"
    assert recommend_clothing(22, "sunny") == "t-shirt, shorts, sunglasses"
    with pytest.raises(ToolError, match="Tokyo"):
        get_weather("Atlantis")
    with pytest.raises(ToolError, match="no weather report"):
        get_weather("Paris, Texas")


def test_each_airline_is_a_fresh_world():
    airline = Flights()
    assert "KT 204" in airline.search_flights("chennai", "Mumbai")
    assert airline.book_flight("kt204").startswith("Booked KT 204")
    assert (airline.bookings, Flights().bookings) == (["KT 204"], [])
