"""The call to make when the mock has none of its own: one that is required, or a hand-off."""

from collections.abc import Sequence
from typing import Any

from react_kit.english.signatures import read_signature
from react_kit.english.terms import likeness, words_of
from react_kit.models.structured import Unknown, fill
from react_kit.protocol.moves import Action, Answer
from react_kit.protocol.schemas import Schema, options
from react_kit.protocol.tool_spec import ToolSpec
from react_kit.protocol.transcript import Transcript

_BLANKS = {"integer": 0, "number": 0, "boolean": False, "array": [], "null": None}
_FORCED = "I need no tool, but the request requires a call."


def forced_call(tools: Sequence[ToolSpec], transcript: Transcript, answer: Answer) -> Action:
    """A harmless call. Raises Unknown if every tool would change something."""
    harmless = {each.name: each for each in tools if not read_signature(each).changes_things}
    for turn in reversed(transcript.turns):
        if isinstance(turn.move, Action) and turn.move.tool in harmless:
            return Action(turn.move.tool, turn.move.input, _FORCED)
    for tool in harmless.values():
        schema = tool.schema["function"]["parameters"]
        try:
            return Action(tool.name, fill(schema, transcript, answer), _FORCED)
        except Unknown:
            return Action(tool.name, _blank(schema), _FORCED)
    names = " or ".join(each.name for each in tools)
    raise Unknown(f"A call is required, but {names} changes things. My answer is: {answer.text}")


def hand_off(tools: Sequence[ToolSpec], transcript: Transcript) -> Action | None:
    """A call to the one other agent whose description is most like the question."""
    asked = words_of(transcript.question)
    tried = {turn.move.tool for turn in transcript.turns if isinstance(turn.move, Action)}
    scores = {
        tool: sum(likeness(each, words_of(f"{tool.name} {tool.summary}")) for each in asked)
        for tool in tools
        if tool.name not in tried
    }
    best = [tool for tool, score in scores.items() if score == max(scores.values())]
    if len(best) != 1 or not (scores[best[0]] or len(tools) == 1):
        return None
    return Action(best[0].name, {}, "Another agent is better placed for this.")


def _blank(schema: Schema) -> Any:
    match options(schema)[0]:
        case {"enum": [first, *_]}:
            return first
        case {"type": "object"} as whole:
            fields = whole.get("properties", {})
            return {name: _blank(fields.get(name, {})) for name in whole.get("required", ())}
        case other:
            return _BLANKS.get(str(other.get("type")), "")
