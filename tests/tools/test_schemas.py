import datetime
from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated, Literal, TypedDict

import jsonschema
import pytest
from pydantic import BaseModel, Field, create_model

from react_kit import Tool, guards
from react_kit.protocol.tool_list import read_tools
from react_kit.protocol.tool_spec import ToolSpec

DOCSTRINGS = {
    "Google": "Find an order.\n\nArgs:\n    order_id (int): Its number,\n        as printed.\n"
    "    full: With its items.\n\nReturns:\n    The order.",
    "Sphinx": "Find an order.\n\n:param order_id: Its number,\n    as printed.\n"
    ":type order_id: int\n:param bool full: With its items.\n:returns: The order.",
    "NumPy": "Find an order.\n\nParameters\n----------\norder_id : int\n    Its number,\n"
    "    as printed.\nfull : bool\n    With its items.\n\nReturns\n-------\ndict\n    The order.",
}


@pytest.mark.parametrize("style", DOCSTRINGS)
def test_a_schema_comes_from_the_hints_and_the_docstring(style):
    def get_order(order_id: int, full: bool = False): ...

    get_order.__doc__ = DOCSTRINGS[style]
    tool = Tool(get_order)
    properties = {
        "order_id": {"type": "integer", "description": "Its number, as printed."},
        "full": {"type": "boolean", "description": "With its items.", "default": False},
    }
    parameters = {"type": "object", "properties": properties, "required": ["order_id"]}
    assert tool.schema == {
        "type": "function",
        "function": {
            "name": "get_order",
            "description": "Find an order.",
            "parameters": parameters,
        },
    }
    (read,) = read_tools(f"- {tool}")
    assert read.summary.startswith("Find an order.") and "printed" not in read.summary
    assert read.parameters[0].description.endswith("Its number, as printed.")
    assert read.parameters[1].description.endswith("With its items.")


class Speed(Enum):
    SLOW = "slow"
    FAST = "fast"


@dataclass
class Address:
    street: str
    since: datetime.date | None = None
    tags: list[str] = field(default_factory=list)


class Item(BaseModel):
    name: str
    count: int = Field(1, gt=0, description="How many.")


class Basket(BaseModel):
    items: list[Item]


class Point(TypedDict):
    x: float


CASES = [
    (Speed, "FAST", Speed.FAST),
    (Literal[1, 2], "2", 2),
    (datetime.date, "2024-02-29", datetime.date(2024, 2, 29)),
    (tuple[int, int], ["1", 2], (1, 2)),
    (set[str], ["a"], {"a"}),
    (Annotated[int, "A count."], "1,200", 1200),
    (int | str, "7", "7"),
    (list[Speed] | None, ["slow"], [Speed.SLOW]),
    (Point, {"x": "1.5"}, {"x": 1.5}),
    (Address, {"street": 1, "since": "2020-01-02"}, Address("1", datetime.date(2020, 1, 2))),
    (Address | None, '{"street": "A"}', Address("A")),
    (list[Address], [{"street": "A"}], [Address("A")]),
    (Basket, {"items": [{"name": "pen", "count": "2"}]}, Basket(items=[Item(name="pen", count=2)])),
]


def taking(hint):
    def tool(value):
        return value

    tool.__annotations__["value"] = hint
    return Tool(tool)


@pytest.mark.parametrize(("hint", "given", "wanted"), CASES, ids=str)
def test_an_argument_arrives_as_its_hint_says(hint, given, wanted):
    tool = taking(hint)
    got = tool.call({"value": given}).value
    assert (got, type(got)) == (wanted, type(wanted))
    # Pydantic is the oracle: the two schemas accept the same JSON for this value.
    oracle = create_model("Arguments", value=(hint, ...)) if hint is not Point else None
    as_json = oracle(value=wanted).model_dump(mode="json") if oracle else {"value": wanted}
    jsonschema.validate(as_json, tool.schema["function"]["parameters"])
    assert "$ref" not in str(tool.schema)


@pytest.mark.parametrize(
    ("hint", "given", "complaint"),
    [
        (Address, {"since": None}, "It lacks street"),
        (Address, {"street": "A", "colour": "red"}, "colour"),
        (Address | None, {"street": "A", "since": "soon"}, "soon"),
        (Item, {"name": "pen", "count": 0}, "count: Input should be greater than 0"),
        (Speed, "quick", "not 'quick'"),
    ],
)
def test_a_bad_argument_is_named(hint, given, complaint):
    observation = taking(hint).call({"value": given})
    assert observation.status == "error" and complaint in observation.text


def test_a_text_prompt_shows_an_objects_fields_and_takes_them_bare():
    tool = taking(Item)
    assert repr(tool) == "tool(value: dict[name: str, count: int]):"
    assert list(read_tools(f"- {tool}")[0].parameters[0].schema["properties"]) == ["name", "count"]
    assert tool.call({"name": "pen"}).value == Item(name="pen")


def test_null_stands_for_an_argument_left_out():
    def page(number: int = 1):
        return number

    assert Tool(page).run({"number": None}) == "1"


MCP = {
    "type": "object",
    "properties": {"from": {"$ref": "#/$defs/Place"}, "max-stops": {"type": "integer"}},
    "required": ["from"],
    "$defs": {"Place": {"type": "string", "description": "A town."}},
}


def test_a_tool_from_a_name_a_schema_and_a_function():
    tool = Tool.from_schema("find-trains", MCP, lambda **given: given, "Find trains.")
    assert repr(tool) == "find-trains(from: str, max-stops: int = None): Find trains."
    assert read_tools(f"- {tool}")[0].signature == tool.spec.signature
    assert tool.schema["function"]["parameters"]["properties"]["from"]["description"] == "A town."
    assert tool.call({"from": "Vel", "max-stops": "2"}).value == {"from": "Vel", "max-stops": 2}
    assert "Missing" in tool.run({"max-stops": 2})
    wrapped = Tool(guards.check_arguments(guards.retry(tool), **{"from": ["Vel"]}))
    assert wrapped.schema == tool.schema
    assert [wrapped.call(town).status for town in ("Vel", "Orn")] == ["ok", "error"]


def test_schemas_that_refer_to_themselves_end():
    tree = {"properties": {"kids": {"type": "array", "items": {"$ref": "#"}}}}
    assert ToolSpec.from_schema({"name": "f", "parameters": tree}).parameters[0].name == "kids"
    pairs = {f"a{n}": {"anyOf": [{"$ref": f"#/$defs/a{n + 1}"}] * 2} for n in range(60)}
    huge = {"$defs": pairs, "properties": {"x": {"$ref": "#/$defs/a0"}}}
    with pytest.raises(ValueError, match="5,000 parts"):
        ToolSpec.from_schema({"name": "f", "parameters": huge})


def test_a_hint_that_cannot_be_found_does_not_spoil_the_others():
    def add(count: "int", item: "Unknown" = None):  # noqa: F821
        return count

    assert Tool(add).call({"count": "2"}).value == 2
