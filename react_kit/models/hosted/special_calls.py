"""Calls that find nothing out: handing in the answer, handing off, and a call that is forced."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from react_kit.english.signatures import READING, read_signature
from react_kit.english.terms import CHANGING, likeness, words_of
from react_kit.models.hosted.structured import FOR_THE_ANSWER, Unknown, fill
from react_kit.models.mock.records.reading import spaced
from react_kit.protocol.moves import Action, Answer
from react_kit.protocol.schemas import Schema, options
from react_kit.protocol.tool_spec import ToolSpec
from react_kit.protocol.transcript import Transcript

_BLANKS = {"integer": 0, "number": 0, "boolean": False, "array": [], "null": None}
_FORCED = "I need no tool, but the request requires a call."
_FINAL = re.compile(r"final_?(?:answer|result|response|output)", re.I)
_ENDS = re.compile(r"finish|done|respond|(?:submit_?)?answer", re.I)
_EXTRACTS = re.compile(r"extract|classify|json|output", re.I)
_CLASS_NAME = re.compile(r"[A-Z][^\W_]*")
_HANDS_OFF = re.compile(r"(?:transfer|hand_?off|delegate)_?(?:back_?)?to", re.I)


def takes_the_answer(tool: ToolSpec, must_call: bool = False, is_alone: bool = False) -> bool:
    """Is it a form for the answer? `done(summary)` and `Invoice` are. `done(task_id)` is not."""
    if _FINAL.match(tool.name) or (must_call and is_alone and _EXTRACTS.match(tool.name)):
        return True
    if _ENDS.fullmatch(tool.name):
        return all(FOR_THE_ANSWER.fullmatch(spaced(p.name)) for p in tool.parameters if p.required)
    if not (must_call and _CLASS_NAME.fullmatch(tool.name)):
        return False
    # A class may also stand for an action, as CancelOrder does. One word, as in Order, is a noun.
    described = tool if " " in spaced(tool.name) else replace(tool, name="")
    return (CHANGING | READING).isdisjoint(read_signature(described).verbs)


def is_another_agent(tool: ToolSpec) -> bool:
    """`transfer_to_billing()` hands the conversation over. `transfer_to(iban, amount)` does not."""
    return bool(_HANDS_OFF.match(tool.name)) and not any(each.required for each in tool.parameters)


def hand_in(
    forms: Sequence[ToolSpec], transcript: Transcript, answer: Answer, must_call: bool
) -> Action | None:
    """A call to the first form that can be filled. Unless it must, it hands an answer in once."""
    used = {turn.move.tool for turn in transcript.turns if isinstance(turn.move, Action)}
    for form in forms if must_call or used.isdisjoint(each.name for each in forms) else ():
        try:
            values = fill(form.schema["function"]["parameters"], transcript, answer)
            return Action(form.name, values, answer.thought)
        except Unknown:
            if must_call and form is forms[-1]:
                raise
    return None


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
