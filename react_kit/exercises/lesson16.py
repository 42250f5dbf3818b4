"""Checks for lesson 16, beyond the loop."""

import re
from collections.abc import Callable, Mapping, Sequence
from string import Formatter
from typing import Any

from react_kit import Agent, ScriptedLLM, Tool, ToolError, Trace, calculator
from react_kit.course import Checker, Lesson, Question
from react_kit.course.checker import show
from react_kit.exercises.worlds import Shop, call, finish

lesson = Lesson("16", "Beyond the loop")
Step = tuple[str, str, Mapping[str, Any]]


def _filled(value: Any, results: Mapping[str, Any]) -> Any:
    """Lent to the executor. It goes through str.format, so it gives away nothing of `fill_in`."""
    if not isinstance(value, str):
        return value
    template = value.replace("{", "{{").replace("}", "}}")
    template = re.sub(r"#E\d+", r"{\g<0>}", template)
    template = re.sub(r"(?<=\d)\}\.(\w+)", r"[\1]}", template)
    if re.fullmatch(r"\{#[^{}]+\}", template):
        return Formatter().get_field(template[1:-1], (), results)[0]
    return template.format_map(results)


def borrowed_execute(
    steps: Sequence[Step], answer: str, functions: Mapping[str, Callable[..., Any]]
) -> Any:
    """The plan's answer, for the lesson to use until the learner has written an executor."""

    class Results(dict[str, Any]):
        def __missing__(self, name: str) -> Any:
            tool, given = {step[0]: step[1:] for step in steps}[name]
            self[name] = functions[tool](**{key: _filled(given[key], self) for key in given})
            return self[name]

    results = Results()
    return _filled(answer, {step[0]: results[step[0]] for step in steps})


@lesson.exercise(
    "fill_in",
    "Fill in a reference",
    hints=[
        "There are three cases: not a str, a full match, and all the rest.",
        "For re.sub, write an inner function of `match` that returns str(look_up(match, results)).",
    ],
)
def _(fill_in: Any, check: Checker) -> None:
    (total, price), city = check.random.sample(range(11, 99), 2), check.name()
    results = {"#E1": {"total": total}, "#E2": city, "#E10": {"total": price}}
    cases: list[tuple[Any, Any, dict[str, Any]]] = [
        ("#E2", city, {}),
        ("#E1.total", total, {"One whole reference keeps its type. This is text.": str(total)}),
        (price, price, {"A value that is not text stays as it is.": str(price)}),
        ("kettle", "kettle", {}),
        (
            "#E1.total + #E10.total",
            f"{total} + {price}",
            {
                "Fill in every reference.": f"{total} + #E10.total",
                "This only starts with a reference. Use re.fullmatch.": total,
            },
        ),
    ]
    for value, expected, mistakes in cases:
        try:
            check.expect(check.call(fill_in, value, results), expected, mistakes)
        except TypeError as error:
            check.require("expected str" not in str(error), "re.sub needs text: use str(...).")
            wrap = "re.sub gives your function only the match. Write one that then calls look_up."
            check.require("'results'" not in str(error), wrap)
            raise
    check.raises(KeyError, fill_in, "#E1.colour", results)


@lesson.exercise(
    "execute",
    "Write the executor",
    hints=[
        "Write two loops over the steps. The first only checks the tools' names.",
        "In the second, build a new dict of arguments with fill_in, and pass it with **.",
    ],
    not_using=[borrowed_execute],
)
def _(execute: Any, check: Checker) -> None:
    shop = Shop(check)
    first, second, _ = shop.ids
    functions = shop.functions | {"calculator": calculator, "refund_order": shop.refund_order}
    orders: list[Step] = [
        ("#E1", "get_order", {"order_id": first}),
        ("#E2", "get_order", {"order_id": second}),
    ]
    total = shop.orders[first]["total"] + shop.orders[second]["total"]
    refund = {"amount": "#E2.total", "order_id": second}
    plans: list[tuple[Step, str, Any]] = [
        (
            ("#E3", "get_customer", {"customer_id": "#E1.customer_id"}),
            "#E3.city",
            shop.city_of(first),
        ),
        (("#E3", "calculator", {"expression": "#E1.total + #E2.total"}), "#E3", str(total)),
        (
            ("#E3", "refund_order", refund),
            "#E3",
            shop.refund_order(second, shop.orders[second]["total"]),
        ),
    ]
    with check.supplying(execute, fill_in=_filled):
        for last, answer, expected in plans:
            shop.calls.clear()
            steps = [*orders, last]
            result = check.call(execute, steps, answer, functions, given=f"{steps}, {answer!r}")
            swapped = f"Refunded {second} on order {shop.orders[second]['total']}."
            mistakes = {
                "Fill in the answer too.": answer,
                "Pass arguments by name, with **.": swapped,
            }
            check.expect(result, expected, mistakes)
            once = (
                shop.calls[:2] == [f"get_order {first}", f"get_order {second}"]
                and len(shop.calls) < 4
            )
            check.require(once, "Run every step once, in order.", actual=show(shop.calls))
        shop.calls.clear()
        steps = [*orders, ("#E3", check.name().lower(), {})]
        try:
            check.call(execute, steps, "#E3", functions, given=str(steps))
        except ValueError:
            pass
        except KeyError:
            check.fail("Check all the tools' names first, and raise ValueError for an unknown one.")
        else:
            check.fail("A step names a tool that does not exist. Raise ValueError.")
        half_done = "Check every step's tool before you run the first. Half a plan may do harm."
        check.require(not shop.calls, half_done, "no call", show(shop.calls))


@lesson.exercise(
    "make_tool",
    "Make an agent a tool",
    hints=[
        "Write `def ask_helper(question: str)` inside make_tool, and end with `return ask_helper`.",
        "agent.run(question) gives a trace. Its .answer is None if it has none.",
    ],
    not_using=[Agent.as_tool],
)
def _(make_tool: Any, check: Checker) -> None:
    question, answer = f"Who is {check.name()}?", check.name()

    def helper(*replies: str) -> Any:
        def llm(prompt: str) -> str:
            check.require(question in prompt, "Run the agent on the question that you are given.")
            return script(prompt)

        script = ScriptedLLM(replies)
        return check.call(make_tool, Agent(llm, [calculator], 2), given="an agent")

    ask = helper(call("calculator", "1 + 1"), finish(answer))
    check.require(callable(ask), "Return the inner function, with no () after its name.")
    check.require(getattr(ask, "__name__", "") == "ask_helper", "Call the function ask_helper.")
    check.require(Tool(ask).spec.description, "Give ask_helper a docstring, for the manager.")
    result = check.call(ask, question)
    whole = "Return only the answer. The whole trace would fill the manager's context window."
    check.require(not isinstance(result, Trace), whole)
    check.expect(result, answer)
    endings = {"gave_up": [finish("I don't know")], "max_steps": [call("calculator", "1")] * 2}
    for reason, replies in endings.items():
        error = check.raises(
            ToolError, helper(*replies), question, given=f"a run that ends in {reason}"
        )
        check.require(
            reason in str(error), "Put the stop_reason in the message.", reason, str(error)
        )


lesson.questions = [
    Question(
        "Which job suits a plan that is made before any call?",
        right={
            "The same report on each of fifty orders": (
                "No result changes what should be done next, so there is nothing to look at."
            )
        },
        wrong={
            "Finding out why a payment failed": "Each step depends on what the last one showed.",
            "Any job whose tools' results are hard to predict": (
                "That is where the plan broke, and where the loop did well."
            ),
        },
    ),
    Question(
        "Your users are all trusted. Does a model's code still need a sandbox?",
        right={
            "Yes: a page or a description can steer the model": (
                "Whoever can put text in the prompt has a say in the program."
            )
        },
        wrong={
            "No, if the prompt forbids harmful code": "That is advice, and a model may ignore it.",
            "No, if you hide Python's built-in names": "Lesson 02 got round that in one line.",
        },
    ),
    Question(
        "What did the manager gain from having a helper?",
        right={"A shorter prompt of its own": "The shop's results stayed with the helper."},
        wrong={
            "Fewer tokens in all": "It used the most. The helper's requests cost tokens too.",
            "More right answers than the plain loop": "The helper is the plain loop.",
        },
    ),
]
