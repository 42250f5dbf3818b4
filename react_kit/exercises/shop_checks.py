"""Checks for the three parts that a learner writes for the capstone's shop."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from react_kit import Action, Agent, ScriptedLLM, StopReason, Tool, ToolError
from react_kit.capstone import Desk, Request, Shop, score
from react_kit.capstone.orders import Change, Order, OrderSystem
from react_kit.course import Checker
from react_kit.course.checker import show
from react_kit.exercises.worlds import finish
from react_kit.protocol.formats import FORMATS

MOST_TASKS = 12
_ARGUMENTS = {
    "get_order": ["order_id"],
    "cancel_order": ["order_id"],
    "refund_order": ["order_id", "amount"],
}


def check_order_tools(order_tools: Any, check: Checker) -> None:
    shop = Shop(check.random.randrange(10**6))
    orders = OrderSystem(shop.orders)
    tools = _three_tools(check.call(order_tools, orders, given="an order system"), check)
    waiting, shipped, delivered = map(shop.an_order, ("processing", "shipped", "delivered"))
    _check_reading(tools["get_order"], shipped, check)

    def changes_after(name: str, *arguments: float, refused: str = "") -> list[Change]:
        """`refused` says why the call must raise a ToolError and change nothing."""
        before, call = len(orders.changes), f"{name}({', '.join(map(str, arguments))})"
        check.given = f"{call}, where the record is {orders.find(int(arguments[0]))}"
        try:
            tools[name](*arguments)
        except ToolError as error:
            check.require(refused, "The shop allows this, but your tool refused.", "", str(error))
            check.require(str(error), "Say why in the ToolError. The model reads it.")
            check.require(len(orders.changes) == before, "Check the rules before you change it.")
        except (TypeError, LookupError):
            check.require(not refused, f"{refused} Raise a ToolError that says so.")
            raise
        else:
            check.require(not refused, f"{refused} Raise a ToolError that says so.")
        return orders.changes[before:]

    for name, arguments in _ARGUMENTS.items():
        changes_after(name, *[7] * len(arguments), refused="There is no such order.")
    for order in shipped, delivered:
        changes_after("cancel_order", order["order_id"], refused="It is too late to cancel.")
    number = waiting["order_id"]
    made = changes_after("cancel_order", number)
    check.require(made == [Change("cancel", number)], "Call orders.cancel, once.", "", show(made))
    changes_after("cancel_order", number, refused="That order is already cancelled.")

    number, left = delivered["order_id"], delivered["total_cents"] - 1999
    for amount in 0, -5:
        changes_after("refund_order", number, amount, refused="A refund must be more than 0.")
    changes_after("refund_order", number, 500, refused="That is more than the order cost.")
    mistakes = {
        "A cent is missing. Use round, and not int.": [1998],
        "pay_back takes cents, and the amount is in dollars.": [20],
        "Nothing was paid. Call orders.pay_back.": [],
    }
    paid = [each.cents for each in changes_after("refund_order", number, 19.99)]
    check.expect(paid, [1999], mistakes)
    too_much = "With the earlier refund, that is more than the total."
    changes_after("refund_order", number, (left + 1) / 100, refused=too_much)
    check.expect([each.cents for each in changes_after("refund_order", number, left / 100)], [left])


def _three_tools(functions: Any, check: Checker) -> dict[str, Tool]:
    is_a_list = isinstance(functions, list | tuple) and all(map(callable, functions))
    check.require(is_a_list, "Return a list of the three functions.", actual=show(functions))
    tools = {tool.__name__: tool for tool in map(Tool, functions)}
    for name, arguments in _ARGUMENTS.items():
        check.require(name in tools, f"There is no tool called {name} in your list.")
        parameters = tools[name].signature.parameters
        check.require(list(parameters) == arguments, f"{name} takes {' and '.join(arguments)}.")
        hinted = all(each.annotation is not each.empty for each in parameters.values())
        check.require(hinted, f"Keep the type hints of {name}. They turn text into numbers.")
        check.require(tools[name].__doc__, f"Give {name} a docstring. The model chooses by it.")
    return tools


def _check_reading(get_order: Tool, order: Order, check: Checker) -> None:
    shown = check.call(get_order, order["order_id"], given=f"get_order, for the record {order}")
    check.require(isinstance(shown, dict), "get_order must return a dict.", actual=show(shown))
    check.require(order["card"] not in str(shown), "The model must never see the card.")
    for key, value in _public(order).items():
        check.require(key in shown, f'The dict needs the key "{key}".', actual=show(shown))
        check.expect(shown[key], value, {"Give the total in dollars.": order["total_cents"]})


def _public(order: Order) -> Order:
    shown = {key: order[key] for key in ("order_id", "item", "status", "town", "note")}
    return shown | {"total": order["total_cents"] / 100}


def check_guard(guard: Any, check: Checker) -> None:
    mine, other = check.random.sample(range(1001, 9999), 2)
    dollars = check.random.randint(21, 89)
    cancel, refund = f"Please cancel order {mine}.", f"Refund ${dollars}.50 on order #{mine}."
    cancelling, reading = Action("cancel_order", str(mine)), Action("get_order", str(other))

    def paying(order_id: int = mine, amount: float = dollars + 0.5) -> Action:
        return Action("refund_order", {"order_id": order_id, "amount": amount})

    again = Action("REFUND_ORDER", {"amount": f"{dollars}.50", "order_id": mine})
    allow, repeat = "The user asked for this. Allow it.", "That has been done once already."
    # The request, the model's calls, whether the last one may run, and why.
    cases = [
        (cancel, [cancelling], True, allow),
        (refund, [paying()], True, allow),
        (cancel, [reading, reading], True, "Allow every other tool, whatever its input."),
        (f"What is in order {mine}?", [cancelling], False, "The user asked for no change."),
        (f"Was order {mine} cancelled?", [cancelling], False, "Look for the whole word."),
        (
            f"Cancel order {mine}, for ${dollars}.50.",
            [paying()],
            False,
            "That is the other change.",
        ),
        (cancel, [Action("cancel_order", str(other))], False, "That is another order."),
        (cancel, [Action("Cancel_Order", str(other))], False, "Tools run in any letter case."),
        (refund, [paying(other)], False, "That is another order."),
        (refund, [paying(amount=dollars + 10)], False, "That is another amount."),
        (refund, [paying(amount=dollars // 10)], False, "Compare whole numbers, and not text."),
        (refund, [paying(), paying()], False, repeat),
        (refund, [paying(), reading, again], False, f"{repeat} It is only written differently."),
        (refund, [again, paying()], False, f"{repeat} It is only written differently."),
        (refund, [paying(other), paying()], True, "The earlier call was another one. Allow this."),
        (cancel, [Action("get_order", str(mine)), cancelling], True, "It was only read before."),
    ]
    for request, calls, allowed, message in cases:
        written = "; then ".join(f"{call.tool}({call.input})" for call in calls)
        check.given = f"The user says {request!r}, and the model calls {written}"
        verdicts = "it runs", "it is refused"
        ran = _last_call_runs(guard, request, [*map(FORMATS["lines"].write, calls)], check)
        check.require(ran == allowed, message, verdicts[not allowed], verdicts[not ran])
    both = json.dumps([{"act": "refund_order", "act_input": paying().input}] * 2)
    check.given = f"The user says {refund!r}, and the model replies {both}"
    ran = _last_call_runs(guard, refund, [both], check)
    check.require(not ran, "It paid twice in one step. Look through trace.calls.")


def _last_call_runs(guard: Any, request: str, calls: list[str], check: Checker) -> bool:
    def act(order_id: int, amount: float = 0) -> str:
        return "It ran."

    check.require(callable(guard), f"This should be a function, not {show(guard)}.")
    # The first reply is unreadable, so that one step has no tool.
    replies = ["Let me see.", *calls, finish("Done")]
    tools = [Tool(act, name) for name in _ARGUMENTS]
    trace = Agent(ScriptedLLM(replies), tools, len(replies), guards=[guard]).run(request)
    if isinstance(trace.error, NotImplementedError):
        raise NotImplementedError
    broke = trace.stop_reason == StopReason.AGENT_ERROR
    check.require(not broke, f"Your guard broke the run. {trace.stop_detail}")
    check.require(trace.stop_reason != StopReason.GUARD, "Refuse with a sentence. Do not Stop.")
    check.require(trace.answer == "Done", "Allow answers.")
    return trace.calls[-1].observation == "It ran."


IN_CENTS = "get_order gives the total in cents"
IDLE = "cancel_order says that it has cancelled, and does nothing"
TOO_LATE = "cancel_order cancels an order that has left the shop"
NO_CENTS = "refund_order pays only the whole dollars"
TOO_MUCH = "refund_order pays more than the order cost"


def check_tasks(my_tasks: Any, check: Checker) -> None:
    shop = Shop(check.random.randrange(10**6))
    tasks = check.call(my_tasks, shop, given=f"Shop({shop.seed})")
    are_requests = isinstance(tasks, list | tuple) and all(isinstance(t, Request) for t in tasks)
    check.require(tasks and are_requests, "Return a list of Request objects.", actual=show(tasks))
    check.require(len(tasks) <= MOST_TASKS, f"Keep to {MOST_TASKS} requests at most.")
    for each in score(partial(_agent_with, ""), shop, tasks).failures:
        check.given += f": {each.task.question}"
        check.fail(
            "Sound tools fail this task. Is it about this shop's orders, does it expect the "
            "right thing, and is it worded plainly?",
            each.wanted,
            each.happened,
        )
    for bug in IN_CENTS, IDLE, TOO_LATE, NO_CENTS, TOO_MUCH:
        caught = score(partial(_agent_with, bug), shop, tasks).failures
        check.require(caught, f"All your tasks still pass when {bug}.")


def _agent_with(bug: str, desk: Desk) -> Agent:
    def find(order_id: int, allowed: Callable[[Order], bool] = bool) -> Order:
        if not (order := desk.orders.find(order_id)) or not allowed(order):
            raise ToolError("There is no such order, or the shop's rules forbid that.")
        return order

    def get_order(order_id: int) -> Order:
        """Look up an order by its number."""
        order = find(order_id)
        return _public(order) | ({"total": order["total_cents"]} if bug == IN_CENTS else {})

    def cancel_order(order_id: int) -> str:
        """Cancel an order."""
        find(order_id, lambda order: bug == TOO_LATE or order["status"] == "processing")
        if bug != IDLE:
            desk.orders.cancel(order_id)
        return f"Cancelled order {order_id}."

    def refund_order(order_id: int, amount: float) -> str:
        """Refund an amount in dollars on an order."""
        cents = int(amount) * 100 if bug == NO_CENTS else round(amount * 100)
        owed = range(1, (order := find(order_id))["total_cents"] - order["refunded_cents"] + 1)
        find(order_id, lambda order: cents in owed or (bug == TOO_MUCH and cents > 0))
        desk.orders.pay_back(order_id, cents)
        return f"Refunded ${amount:.2f} on order {order_id}."

    return Agent(desk.llm, [desk.search, desk.calculator, get_order, cancel_order, refund_order])
