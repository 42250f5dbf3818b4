"""Checks for lesson 10, LangGraph. It is imported inside them, so the quiz works without it."""

from typing import Any

from react_kit import Agent, KnowledgeBase, MockLLM, get_weather, recommend_clothing
from react_kit.course import Checker, Lesson, Question
from react_kit.course.checker import show

lesson = Lesson("10", "LangGraph")
END = "__end__"  # The value of LangGraph's END.


@lesson.exercise(
    "node_order",
    "Predict the path",
    hints=[
        "List the tool calls first. The agent does not yet know which city that is.",
        "The model runs before each tool call, and once more to give the answer.",
    ],
)
def _(order: Any, check: Checker) -> None:
    check.require(
        isinstance(order, list | tuple) and order and all(n in ("model", "tools") for n in order),
        'Give a list that holds only "model" and "tools". Leave out the start and the end.',
    )
    tools: list[Any] = [KnowledgeBase.load().search, get_weather, recommend_clothing]
    trace = Agent(MockLLM(), tools).run("What should I wear in the capital of Japan?")
    check.require(order[-1] == "model", "Which node writes the final answer? It runs last.")
    check.require(
        list(order) == ["model", "tools"] * (len(order) // 2) + ["model"],
        "Follow the arrows in the picture: the model goes first, and then the two take turns.",
    )
    check.require(
        order.count("model") == len(trace.steps),
        "The shape is right, but the number of tool calls is not. What must it find, in order?",
    )


@lesson.exercise(
    "three_tools_at_most",
    "Put a cap in the router",
    hints=[
        "Start from should_continue, and add one more reason to return END.",
        'A tool\'s result is a message whose .type is "tool". Count those.',
    ],
)
def _(router: Any, check: Checker) -> None:
    from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage

    cases = [(0, True), (1, False), (2, True), (3, True), (check.random.randint(4, 9), True)]
    for system_messages in 0, 2:
        for results, wants_more in cases:
            messages: list[Any] = [SystemMessage("Be brief.")] * system_messages
            messages.append(HumanMessage(f"Where is {check.name()}?"))
            for number in range(results):
                call = _call("search", check.name(), number)
                messages.append(AIMessage("", tool_calls=[call]))
                messages.append(ToolMessage("Nothing.", tool_call_id=call["id"]))
            calls = [_call("search", check.name(), results)] * wants_more
            messages.append(AIMessage("Well.", tool_calls=calls))
            last = "asks for another tool" if wants_more else "gives its answer"
            given = f"{len(messages)} messages with {results} tool results; the model then {last}"
            if not wants_more:
                expected, mistake = END, {"With no tool call, there is nothing to run.": "tools"}
            elif results < 3:
                expected, mistake = "tools", {"Too soon. Count only the tools' results.": END}
            else:
                expected, mistake = END, {"Three tools have run already, so stop.": "tools"}
            mistake["Return END itself, with no quotes."] = "END"
            check.expect(check.call(router, {"messages": messages}, given=given), expected, mistake)


@lesson.exercise(
    "add_edges",
    "Mend the graph",
    hints=[
        "Only one node has a choice to make. Which one writes the tool calls?",
        "There are three edges: one from START, a conditional one, and a fixed one that goes back.",
    ],
)
def _(add_edges: Any, check: Checker) -> None:
    from langchain_core.messages import ToolMessage
    from langgraph.graph import MessagesState, StateGraph

    rounds = check.random.randint(2, 3)
    replies = [[_call("search", check.name(), number)] for number in range(rounds)]
    model, path = _scripted_node(replies, check), []

    def call_model(state: Any) -> Any:
        path.append("model")
        return model(state)

    def call_tools(state: Any) -> Any:
        path.append("tools")
        calls = getattr(state["messages"][-1], "tool_calls", None)
        check.require(calls, "The tools ran with no call to make. The edge to them is conditional.")
        return {
            "messages": [ToolMessage("Nothing.", tool_call_id=each["id"]) for each in calls or ()]
        }

    builder = StateGraph(MessagesState).add_node("model", call_model).add_node("tools", call_tools)
    check.call(add_edges, builder, given=f"a model that calls {rounds} tools in turn, then answers")
    builder.compile().invoke({"messages": [("user", "Go.")]})  # type: ignore[call-overload]
    mistakes = {
        "The graph ends after the tools. Add an edge that goes back.": ["model", "tools"],
        "The tools never ran. Add a conditional edge from the model.": ["model"],
    }
    check.expect(path, ["model", "tools"] * rounds + ["model"], mistakes)


@lesson.exercise(
    "gated_graph",
    "Build a graph with a gate",
    hints=[
        "Write a new tool node inside gated_graph. The rest is the graph of this lesson.",
        "Loop over all the tool_calls of the last message, and ask approve(call) about each.",
        "To run a call, give the tool all of it: invoke(call). You get a ToolMessage back.",
        'A refusal is a ToolMessage too. Give it tool_call_id=call["id"].',
    ],
)
def _(gated_graph: Any, check: Checker) -> None:
    from langchain_core.tools import StructuredTool

    calls = [_call("greet", check.name(), number) for number in range(4)]
    approved, greeted = [calls[1]["args"]["text"], calls[3]["args"]["text"]], []

    def greet(text: str) -> str:
        greeted.append(text)
        return f"Hello, {text}."

    schema = {"type": "object", "properties": {"text": {"type": "string"}}}
    tool = StructuredTool(name="greet", description="Greet.", args_schema=schema, func=greet)
    graph = check.call(
        gated_graph,
        _scripted_node([calls[:1], calls[1:]], check),
        [tool],
        lambda call: call["args"]["text"] in approved,
        given="a model that makes one call, then three at once; approve allows the 2nd and the 4th",
    )
    check.require(hasattr(graph, "invoke"), "Return the compiled graph: builder.compile().")
    messages = graph.invoke({"messages": [("user", "Go.")]})["messages"]
    check.require(
        set(greeted) <= set(approved),
        "A call that was not approved has run. Ask about every call, before you run it.",
        show(approved),
        show(sorted(greeted)),
    )
    check.require(
        messages[-1].text == "Done.", "The run ended early. After a refusal, go back to the model."
    )
    check.require(sorted(greeted) == sorted(approved), "Run each approved call, once.")
    results = {each.tool_call_id: each.text for each in messages if each.type == "tool"}
    for call in calls:
        text = call["args"]["text"]
        wanted = f"Hello, {text}." if text in approved else "Refused"
        check.require(
            results[call["id"]].startswith(wanted),
            'Each result is what the tool returned, or else starts with "Refused".',
            wanted,
            results[call["id"]],
        )


def _call(tool: str, text: str, number: int) -> dict[str, Any]:
    return {"name": tool, "args": {"text": text}, "id": f"call_{number}", "type": "tool_call"}


def _scripted_node(replies: list[list[dict[str, Any]]], check: Checker) -> Any:
    """A model node that makes these calls and then answers. It is as strict as a hosted model."""
    from langchain_core.messages import AIMessage

    from react_kit.integrations import tracing_off

    tracing_off()
    script = iter([*(AIMessage("", tool_calls=calls) for calls in replies), AIMessage("Done.")])

    def call_model(state: Any) -> Any:
        asked = [c["id"] for each in state["messages"] for c in getattr(each, "tool_calls", [])]
        answered = [each.tool_call_id for each in state["messages"] if each.type == "tool"]
        check.require(  # LangGraph takes bare text for a message from the user.
            all(each.type != "human" for each in state["messages"][1:]),
            "A result is bare text, not a ToolMessage. Pass the whole call to the tool: "
            '`invoke(call)`, not `invoke(call["args"])`.',
        )
        check.require(
            sorted(asked) == sorted(answered),
            "Before the model runs again, each of its calls needs one ToolMessage with its id.",
            show(asked),
            show(answered),
        )
        reply = next(script, None)
        check.require(reply, "The model has answered, but the graph went on. Route that to END.")
        return {"messages": [reply]}

    return call_model


lesson.questions = [
    Question(
        "Which edge of the agent's graph is conditional?",
        right={
            "The one that goes from the model to the tools": (
                "The model may call a tool or answer, so the router has to look at its reply."
            )
        },
        wrong={
            "From the tools back to the model": (
                "That one is fixed. The model must always read a result, even an error."
            ),
            "From START to the model": (
                "That one is fixed. Every run begins with the model reading the question."
            ),
        },
    ),
    Question(
        "A node returns one new message. What does `add_messages` do with it?",
        right={
            "Adds it to the end of the list": (
                "So the list grows like our scratchpad, and all of it is sent to the model on "
                "each turn."
            )
        },
        wrong={
            "Replaces the list with it": (
                "That is what happens without add_messages, and the model then loses the question."
            ),
            "Sends it to the model": "It only updates the state. Our model node does the sending.",
        },
    ),
    Question(
        "With native tool calls, a model writes prose where it should have called a tool. "
        "What happens?",
        right={
            "The prose becomes the answer": (
                "A reply with no tool call goes to END. No error is raised, so check answers "
                "yourself."
            )
        },
        wrong={
            "LangGraph raises a parsing error": (
                "Nothing parses the text. The router looks only at tool_calls."
            ),
            "The graph shows it the format and asks again": (
                "Our own loop does that. A graph does it only if you add a node for it."
            ),
        },
    ),
    Question(
        "A tool sends an email, and then calls `interrupt`. You resume. How many emails go out?",
        right={
            "Two": (
                "The node runs again from its first line. Ask first, and act after the interrupt."
            )
        },
        wrong={
            "One": "The checkpointer saves the state between nodes, and not a line of a function.",
            "None until a person approves": "Only the code after the interrupt has to wait.",
        },
    ),
]
