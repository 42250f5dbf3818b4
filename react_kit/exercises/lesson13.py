"""Checks for lesson 13, tool calling."""

import json
from types import SimpleNamespace
from typing import Any

from react_kit import Agent, ScriptedLLM, Tool
from react_kit.course import Checker, Lesson, Question
from react_kit.course.checker import show
from react_kit.exercises.worlds import Shop
from react_kit.protocol.chat import Chat, from_chat
from react_kit.serving import openai_client

lesson = Lesson("13", "Tool calling")
_PYTHON_NAMES = {"int": "integer", "float": "number", "str": "string"}


@lesson.exercise(
    "refund_schema",
    "Write a schema",
    hints=[
        "Copy order_schema, and change its name. Then add two more entries to its properties.",
        'An argument with a default is not in "required". An amount may have cents.',
    ],
)
def _(schema: Any, check: Checker) -> None:
    def part(holder: Any, key: str, where: str) -> Any:
        found = holder.get(key) if isinstance(holder, dict) else None
        check.require(found, f'{where} needs "{key}". Compare it with order_schema.')
        return found

    check.require(part(schema, "type", "The schema") == "function", 'Its "type" is "function".')
    function = part(schema, "function", "The schema")
    check.expect(part(function, "name", "The function"), "refund_order")
    part(function, "description", "The function")
    parameters = part(function, "parameters", "The function")
    is_object = part(parameters, "type", '"parameters"') == "object"
    check.require(is_object, 'The "type" of "parameters" is "object".')
    properties = part(parameters, "properties", '"parameters"')
    for name, kind in {"order_id": "integer", "amount": "number", "reason": "string"}.items():
        check.given = name
        given = part(part(properties, name, '"properties"'), "type", name)
        spelt = getattr(given, "__name__", str(given))
        check.require(spelt not in _PYTHON_NAMES, "That is Python's name for a type, not JSON's.")
        check.expect(given, kind, {"That would rule out an amount such as 4.50.": "integer"})
        part(properties[name], "description", name)
    check.given = ""
    check.require(len(properties) == 3, "The function has only three arguments.")
    reasons = part(properties["reason"], "enum", "reason")
    check.require(isinstance(reasons, list), '"enum" is a list of the allowed values.')
    check.expect(sorted(map(str, reasons)), ["damaged", "late", "other"])
    required = part(parameters, "required", '"parameters"')
    mistake = {"reason has a default, so it is not required.": ["amount", "order_id", "reason"]}
    check.expect(sorted(map(str, required)), ["amount", "order_id"], mistake)


@lesson.exercise(
    "run_call",
    "Answer one call",
    hints=[
        "The name is call.function.name. Read call.function.arguments with json.loads.",
        "Put the look-up, json.loads and the call inside one try. Build the message after it.",
    ],
    not_using=[Tool.call, Tool.run],
)
def _(run_call: Any, check: Checker) -> None:
    shop = Shop(check)
    functions = shop.functions | {"refund_order": shop.refund_order}

    def content_for(name: str, arguments: str) -> str:
        function, call_id = SimpleNamespace(name=name, arguments=arguments), f"call_{check.name()}"
        call = SimpleNamespace(id=call_id, type="function", function=function)
        message = check.call(run_call, call, functions, given=f"a call to {name} with {arguments}")
        check.require(isinstance(message, dict), "Return a dict.", actual=show(message))
        check.require(message.get("role") == "tool", 'The message\'s "role" is "tool".')
        check.require(message.get("tool_call_id") == call_id, 'Put call.id in "tool_call_id".')
        check.require(
            isinstance(message.get("content"), str), "The content must be text: use json.dumps."
        )
        return str(message["content"])

    order = shop.orders[shop.ids[0]]
    content = content_for("get_order", json.dumps({"order_id": shop.ids[0]}))
    failed = "This call is fine. Read its arguments with json.loads, and pass them with **."
    dots = "A call is an object, so use dots: call.function.name."
    check.require("not subscriptable" not in content, dots, actual=content)
    check.require(not content.startswith("Error"), failed, actual=content)
    check.expect(
        content, json.dumps(order), {"That is Python, not JSON: use json.dumps.": str(order)}
    )
    content = content_for("refund_order", json.dumps({"amount": 4.5, "order_id": shop.ids[1]}))
    by_name = "Pass the arguments by name, with **. A model may write them in any order."
    check.require(f"4.5 on order {shop.ids[1]}" in content, by_name, actual=content)
    for name, arguments in ("get_order", '{"order_id": 5}'), ("fly", "{}"), ("get_order", '{"or'):
        content = content_for(name, arguments)
        quoted = "json.dumps has put quotes round your error. Use it only on a result."
        check.require(not content.startswith('"Error'), quoted, actual=content)
        check.require(content.startswith("Error: "), 'Start with "Error: ".', actual=content)
        if "5" in arguments:
            kept = "Keep the error's own text, so that the model can mend its call."
            check.require("no order 5" in content, kept, actual=content)


def _working_run_call(call: Any, functions: dict[str, Any]) -> Chat:
    content = Tool(functions[call.function.name]).run(json.loads(call.function.arguments))
    return {"role": "tool", "tool_call_id": call.id, "content": content}


class _Model:
    """Plays a script, and keeps each request."""

    def __init__(self, replies: list[str]) -> None:
        self.script, self.requests = ScriptedLLM(replies), list[tuple[list[Chat], Any]]()

    def chat(self, messages: list[Chat], tools: Any = None, **options: Any) -> Chat:
        from_chat(messages)  # As a server does, it refuses a call or a result on its own.
        self.requests.append((messages, tools))
        return self.script.chat(messages, tools)


@lesson.exercise(
    "run_agent",
    "Write the loop",
    hints=[
        "Use `for _ in range(max_steps)`. The reply is response.choices[0].message.",
        "Append the reply itself first. Then loop over reply.tool_calls, and append each result.",
    ],
    not_using=[Agent.run, Agent.step],
)
def _(run_agent: Any, check: Checker) -> None:
    shop, question, answer = Shop(check), f"Tell me about {check.name()}.", check.name()
    schemas = [Tool(tool).schema for tool in shop.tools]
    calls = [{"name": "get_order", "arguments": {"order_id": number}} for number in shop.ids]

    def run(replies: list[str], max_steps: int, given: str) -> tuple[Any, _Model]:
        model = _Model(replies)
        arguments = openai_client(model), question, schemas, shop.functions, max_steps
        try:
            with check.supplying(run_agent, run_call=_working_run_call):
                return check.call(run_agent, *arguments, given=given), model
        except Exception as error:
            for words, advice in _REFUSALS.items():
                check.require(words not in str(error), f"The server refused your request. {advice}")
            raise

    replies = [json.dumps(calls[:1]), json.dumps(calls[1:]), f"Final Answer: {answer}"]
    result, model = run(replies, 5, "a model that makes one call, then two at once, then answers")
    check.require(model.requests, "Use the client that your function is given.")
    check.require(all(tools for _, tools in model.requests), "Send tools=schemas every time.")
    check.require(len(model.requests) == 3, "Go round again until a reply has no tool_calls.")
    sent = [message for message in model.requests[-1][0] if message["role"] != "system"]
    roles = ["user", "assistant", "tool", "assistant", "tool", "tool"]
    check.require(
        [message["role"] for message in sent] == roles and sent[0]["content"] == question,
        "Send the whole list every time: the question, each reply and each result.",
        show(roles),
        show([message["role"] for message in sent]),
    )
    check.require(result == answer, "Return the last reply's content.", show(answer), show(result))
    cap = check.random.randint(2, 3)
    result, model = run(replies[:1] * 6, cap, f"max_steps={cap}, and a model that never answers")
    check.require(len(model.requests) == cap, f"Send {cap} requests here, and then stop.")
    check.require(result is None, "Return None when there is no answer.", "None", show(result))


_REFUSALS = {
    "has no result": "Every call in a reply needs a result, and not only the first.",
    "has the tool_call_id": "Add the model's own reply to the list, before its results.",
    "the script has only": "Stop after max_steps requests.",
}

lesson.questions = [
    Question(
        "A reply from a hosted model holds a call to `refund_order`. What has happened so far?",
        right={"Nothing: your code has yet to run it": "The model only asks, as in lesson 01."},
        wrong={
            "The server has run your function": "The server has only its schema, and not its code.",
            "The refund is made, and waits for you to confirm it": (
                "Nothing is made until your own code calls the function."
            ),
        },
    ),
    Question(
        "A reply holds two calls, and one of the tools raises an error. What do you send back?",
        right={
            "Two results, and one of them holds the error's text": (
                "Every call needs a result with its id, even a call that failed."
            )
        },
        wrong={
            "Only the result that worked": "The server refuses a call that has no result.",
            "One message with both results in it": "Each result is its own message, with one id.",
        },
    ),
    Question(
        "You move an agent from text to native calls. Which part can you delete?",
        right={"The parser": "The server turns the model's text into data for you."},
        wrong={
            "The step cap": "The looping model looped just as much with native calls.",
            "The checks on its answers": "A well-formed answer can still be hasty or invented.",
        },
    ),
]
