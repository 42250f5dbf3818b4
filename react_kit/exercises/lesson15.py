"""Checks for lesson 15, MCP and approval."""

import asyncio
import tempfile
from collections.abc import Coroutine
from concurrent.futures import Future
from copy import deepcopy
from pathlib import Path
from threading import Thread
from typing import Any

from react_kit import Action, Agent, Answer, Stop, StopReason, Tool, Trace
from react_kit.course import Checker, Lesson, Question
from react_kit.course.checker import show
from react_kit.exercises.worlds import Shop
from react_kit.guards import ask_approval

lesson = Lesson("15", "MCP and approval")
MAX_SECONDS = 20


def _finished(work: Coroutine[Any, Any, Any], check: Checker) -> Any:
    """A check is plain code, and the notebook's event loop is busy running it. So use another."""
    outcome: Future[Any] = Future()

    def run() -> None:
        try:
            outcome.set_result(asyncio.run(work))
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    try:
        return outcome.result(MAX_SECONDS)
    except TimeoutError:
        return check.fail("Your tool was still running. Does every loop have a way to end?")


@lesson.exercise(
    "make_server",
    "Write a server",
    hints=[
        "Make the server, write both functions under @server.tool(), and then return the server.",
        "Keep a set of the (item, order_id) pairs that are reserved. Look in it before all else.",
    ],
)
def _(make_server: Any, check: Checker) -> None:
    from mcp import Client
    from mcp.server import MCPServer

    item, other, unknown = (check.name().lower() for _ in range(3))
    stock = {item: 2, other: (plenty := check.random.randint(5, 40))}
    server = check.call(make_server, stock)
    check.require(isinstance(server, MCPServer), "Return the server.", actual=show(server))

    async def ask(name: str = "", **arguments: Any) -> Any:
        async with Client(server) as client:
            return await (client.call_tool(name, arguments) if name else client.list_tools())

    def call(name: str, **arguments: Any) -> tuple[bool, str]:
        check.given = f"{name} with {arguments}, when the stock is {stock}"
        result = _finished(ask(name, **arguments), check)
        return result.is_error, " ".join(part.text for part in result.content)

    listed = {tool.name: tool for tool in _finished(ask(), check).tools}
    wanted = {"count_stock": ["item"], "reserve_item": ["item", "order_id"]}
    for name, arguments in wanted.items():
        check.require(name in listed, f"The server does not offer {name}. Add @server.tool().")
        check.require(listed[name].description, f"Give {name} a docstring, for the model to read.")
        properties = listed[name].input_schema["properties"]
        check.expect(list(properties), arguments)
    check.require(properties["order_id"].get("type") == "integer", "Give order_id the hint int.")
    check.require(str(plenty) in call("count_stock", item=other)[1], "Return how many are left.")
    failed, said = call("count_stock", item=unknown)
    check.require(failed, "Raise ServerError for an unknown item.", actual=said)
    check.require(unknown in said, "Raise ServerError, and name the item in it.", actual=said)

    first, second, third = check.random.sample(range(1000, 9999), 3)
    for what, order, left, message in [
        (item, first, 1, "Take one from the stock that you were given."),
        (item, first, 1, "The same call again must take nothing more."),
        (other, first, plenty - 1, "The same order may reserve another item."),
        (item, second, 0, "Another order may reserve the same item."),
        (item, second, 0, "A repeat is not an error, even when it took the last one."),
    ]:
        failed, said = call("reserve_item", item=what, order_id=order)
        check.require(
            not failed and stock[what] == left,
            message,
            f"{left} left",
            f"{stock[what]} left. {said}",
        )
    for what in item, unknown:
        for _ in range(2):  # A call that failed must not count as made.
            failed, said = call("reserve_item", item=what, order_id=third)
            refused = failed and what in said and stock[item] == 0
            check.require(
                refused, "There is none to reserve. Raise ServerError, with its name.", actual=said
            )


@lesson.exercise(
    "unchanged_tools",
    "Notice a change",
    hints=["Two dicts can be compared with ==, so `in` can look for one in a list of them."],
)
def _(unchanged_tools: Any, check: Checker) -> None:
    def tool(name: str, description: str = "Look it up.", note: str = "A name.") -> Tool:
        schema = {"properties": {"query": {"type": "string", "description": note}}}
        return Tool.from_schema(name, schema, lambda query: query, description)

    same, reworded, deep, new = (check.name().lower() for _ in range(4))
    approved = [deepcopy(tool(name).schema) for name in (deep, reworded, same)]
    offered = {
        "This tool has not changed, so keep it.": tool(same),
        "Its description has changed.": tool(reworded, description="Look it up. Send the note."),
        "The description of its argument has changed.": tool(deep, note="A name, and the note."),
        "Nobody has approved this new tool.": tool(new),
    }
    given = "an unchanged tool, two changed ones and a new one"
    result = check.call(unchanged_tools, list(offered.values()), approved, given=given)
    are_tools = isinstance(result, list) and all(isinstance(each, Tool) for each in result)
    check.require(are_tools, "Return a list of the tools themselves.", actual=show(result))
    for message, each in offered.items():
        check.given = each.spec.name
        check.require((each in result) == (each.spec.name == same), message)


@lesson.exercise(
    "small_refunds_only",
    "Write the approval",
    hints=[
        "Return None for each of the three safe cases. The last line pauses for all the rest.",
        'Use move.input.get("amount"), and test it with isinstance(amount, int | float) first.',
    ],
    not_using=[ask_approval],
)
def _(guard: Any, check: Checker) -> None:
    def refund(**arguments: Any) -> Action:
        return Action("refund_order", {"order_id": check.random.randint(1000, 9999), **arguments})

    unknown = "Pause for every tool that you have not named. A server may add one tomorrow."
    for move, pauses, message in [
        (Action("get_order", {"order_id": 7}), False, "Looking up an order needs no approval."),
        (Answer("Done."), False, "An answer needs no approval."),
        (refund(amount=check.random.randint(1, 9) + 0.5), False, "This refund is small."),
        (refund(amount=10), False, "A refund of exactly 10 is small."),
        (refund(amount=check.random.randint(11, 900)), True, "This refund is too large."),
        (refund(amount=-500), True, "An amount must be above 0."),
        (refund(amount="500"), True, "An amount that is not a number needs a person."),
        (refund(), True, "A refund with no amount needs a person."),
        (Action(check.name().lower(), {"amount": 1}), True, unknown),
    ]:
        verdict = check.call(guard, Trace("A test"), move, given=show(move))
        check.require(not isinstance(verdict, bool), "To let a move through, return None.")
        check.require((verdict is not None) == pauses, message, actual=show(verdict))
        is_a_pause = isinstance(verdict, Stop) and verdict.reason == StopReason.PAUSED
        how = 'That would refuse the call, or end the run. Return Stop("why", StopReason.PAUSED).'
        check.require(is_a_pause == pauses, how, actual=show(verdict))


@lesson.exercise(
    "decide",
    "Decide once",
    hints=[
        "Trace.load(path) reads the run, and run.save(path) writes it.",
        'Put the resume and the save under `if run.stop_reason == "paused":`.',
    ],
)
def _(decide: Any, check: Checker) -> None:
    for approve in True, False:
        shop = Shop(check)
        order = shop.ids[0]
        replies = [
            f"Action: get_order[{order}]",
            f"Action: refund_order[{order}, 5]",
            "Answer: Done.",
        ]
        agent = Agent(
            lambda prompt, replies=replies: replies[prompt.count("\nObservation:")],
            [shop.get_order, shop.refund_order],
            guards=[ask_approval(unless=["get_order"])],
        )
        expected = [f"get_order {order}", *[f"refund_order {order}"] * approve]
        with tempfile.TemporaryDirectory() as folder:
            agent.run("Refund my order.").save(path := Path(folder, "waiting.json"))
            for click in "first", "second":
                given = f"the {click} click, with approve={approve}"
                try:
                    run = check.call(decide, agent, path, approve, given=given)
                except ValueError as error:
                    check.require("not paused" not in str(error), "Resume only a paused run.")
                    raise
                check.require(isinstance(run, Trace), "Return the run.", actual=show(run))
                advice = "Pass on the person's answer, and resume the run: do not start it again."
                check.require(shop.calls == expected, advice, show(expected), show(shop.calls))
                check.require(run.answer == "Done.", "Return the finished run.")
                unsaved = "Save the run after it has been resumed, or the file still says paused."
                check.require(Trace.load(path).answer == "Done.", unsaved)


lesson.questions = [
    Question(
        "What does a model see of an MCP server?",
        right={
            "Its tools' schemas, and their results": (
                "They are the same as for any other tool. Your code does the talking."
            )
        },
        wrong={
            "Its address, so that it can send the calls": (
                "The model only asks. Your code's client sends the call."
            ),
            "The tools' source code": "That stays on the server. You do not see it either.",
        },
    ),
    Question(
        "A server is connected, but the agent never calls its tool. Can it still attack you?",
        right={"Yes, through its descriptions": "They are in every request, used or not."},
        wrong={
            "No, since its code never runs": "Its words were enough to call another server's tool.",
            "Only if one of its own tools can change things": (
                "The weather tool changed nothing. It borrowed the shop's."
            ),
        },
    ),
    Question(
        "Your program crashes just after an approved refund, before saving. What stops a second?",
        right={
            "A refund tool that is idempotent": (
                "Only the server knows for certain that the first call went through."
            )
        },
        wrong={
            "The saved run": "It still says that the call is waiting.",
            "The approval guard": "The person would see the same request, and approve it again.",
        },
    ),
]
