"""The lessons' diagrams, by name, so that a cell shows the picture and not how it is drawn."""

from react_kit.display.diagrams import flow
from react_kit.display.static import Shown

# The boxes from left to right, and the label of the arrow back to the first, if there is one.
_DIAGRAMS: dict[str, tuple[list[str], str | None]] = {
    "parts of an agent": (
        [
            "build_prompt\nwrites the prompt",
            "llm\nwrites a reply",
            "parse\nreads the reply",
            "dispatch\nruns the tool",
        ],
        "react adds the reply and the observation, and goes round",
    ),
    "function to tool": (
        [
            "Your function",
            "One line\nof the prompt",
            "The model\nwrites a call",
            "Our code\nchecks and runs it",
        ],
        None,
    ),
    "guard": (
        [
            "The model\nproposes a move",
            "The guard\nallows, refuses or stops",
            "The tool runs\nif it was allowed",
        ],
        "the result, or the refusal, is the observation",
    ),
    "reflexion": (
        [
            "Actor\nthe agent tries",
            "Evaluator\naccepts or rejects",
            "Critic\nwrites a note",
            "Memory\nkeeps the notes",
        ],
        "the notes go into the next trial's prompt",
    ),
    "routing": (
        ["A question", "The model\nreads the descriptions", "One source\ndocuments, news or SQL"],
        "a miss, or a new goal",
    ),
    "prompt injection": (
        [
            "Attacker\nwrites on a page",
            "Tool\nreturns the page",
            "Model\nreads an order",
            "Our code\nruns the tool",
        ],
        None,
    ),
    "workflow": (
        ["Question", "Search once\nour code decides", "Model reads\none call", "Answer"],
        None,
    ),
    "tool calling": (
        [
            "Your code\nsends messages and schemas",
            "The model\nreplies with calls, each with an id",
            "Your code\nruns each call",
        ],
        "add the reply, and a tool message for each id",
    ),
    "conversation": (
        [
            "The user\nsays something",
            "Your code\nadds it to the history",
            "The model\nreads all of it",
        ],
        "the reply, with its calls and results, joins the history",
    ),
    "mcp": (
        [
            "The model\nasks for a call",
            "Your agent\nchecks it with its guards",
            "MCP client\nsends it on",
            "MCP server\nruns the tool",
        ],
        "descriptions and results, both written by the server's owner",
    ),
    "plan and execute": (
        ["Question", "Model plans\none request", "Our code\nruns each step in turn", "Answer"],
        None,
    ),
}


def diagram(name: str) -> Shown:
    """One of the lessons' diagrams. To draw a new one, use `flow`."""
    if name not in _DIAGRAMS:
        raise ValueError(f"There is no diagram {name!r}. Choose from: {', '.join(_DIAGRAMS)}.")
    return flow(*_DIAGRAMS[name])
