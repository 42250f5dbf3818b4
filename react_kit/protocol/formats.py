"""The ways to write a move down, and how to tell which one a prompt asks for."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from react_kit.protocol.code_actions import OPENING
from react_kit.protocol.fields import KEYS, LABELS
from react_kit.protocol.moves import Action, Answer, Input
from react_kit.protocol.tool_spec import ToolSpec

Shape = Literal["lines", "call", "brackets", "colon", "json", "code"]


@dataclass(frozen=True)
class Format:
    """The labels (or JSON keys) of a reply, and the shape of its tool call."""

    shape: Shape = "lines"
    thought: str = "Thought"
    action: str = "Action"
    input: str = "Action Input"
    answer: str = "Final Answer"
    finish: str = ""  # If set, an answer is written as a call to this tool: Finish[Paris].
    numbered: bool = False
    quote: str = ""
    fence: str = ""  # What opens a block of code.
    named: bool = False  # Even a single input is written with its name and type, from `tools`.
    tools: tuple[ToolSpec, ...] = ()

    def write(self, move: Action | Answer, number: int = 1) -> str:
        """The reply that makes this move, as step `number` of a run."""
        if isinstance(move, Answer) and self.finish:
            move = Action(self.finish, move.text, move.thought)
        if isinstance(move, Action) and self.shape == "code":
            return self._code([move])
        move = self._named(move) if isinstance(move, Action) else move
        if self.shape == "json":
            return json.dumps({self.thought: move.thought} | self._keys(move), ensure_ascii=False)
        colon = f" {number}:" if self.numbered else ":"
        thought = f"{self.thought}{colon} {move.thought}"
        if isinstance(move, Answer):
            return f"{thought}\n{self.answer}: {move.text}"
        call = {
            "lines": f"\n{self.input}: {{}}",
            "call": "({})",
            "brackets": "[{}]",
            "colon": ": {}",
        }[self.shape].format(self._input(move.input))
        return f"{thought}\n{self.action}{colon} {move.tool}{call}"

    def write_all(self, moves: Sequence[Action | Answer], number: int = 1) -> str:
        """One reply that makes all these moves."""
        calls = [each for each in moves if isinstance(each, Action)]
        if calls and self.shape == "code":
            return self._code(calls)
        return "\n".join(self.write(each, number) for each in moves)

    def _code(self, calls: Sequence[Action]) -> str:
        """Python that prints what a call returns. For several calls it prints a list."""
        code = ", ".join(f"{each.tool}({self._input(self._named(each).input)})" for each in calls)
        if calls[0].tool != self.finish:
            code = f"print({code})" if len(calls) == 1 else f"print([{code}])"
        closing = self.fence.replace("<", "</") if self.fence.startswith("<") else "```"
        return f"{self.thought}: {calls[0].thought}\n{self.fence}\n{code}\n{closing}"

    def instructions(self) -> str:
        """The part of a prompt that teaches this format."""
        action = self.write(Action("tool_name", "the input", "what you need next"))
        answer = self.write(Answer("the answer", "how you know"), number=2)
        return f"To use a tool, write this and stop:\n{action}\n\nTo finish, write:\n{answer}"

    def _named(self, call: Action) -> Action:
        spec = next((each for each in self.tools if each.name == call.tool), None)
        return replace(call, input=spec.arguments(call.input)) if spec else call

    def _keys(self, move: Action | Answer) -> dict[str, Input]:
        if isinstance(move, Answer):
            return {self.answer: move.text}
        return {self.action: move.tool, self.input: move.input}

    def _input(self, value: Input) -> str:
        if isinstance(value, str) and self.shape == "code":
            return repr(value)
        if isinstance(value, str):
            return self.quote + value.replace('"', '\\"') + self.quote if self.quote else value
        if self.shape in ("call", "code"):
            return ", ".join(f"{name}={item!r}" for name, item in value.items())
        return json.dumps(value, ensure_ascii=False)


FORMATS = {
    "lines": Format(),
    "call": Format("call", "THOUGHT", "ACTION", answer="FINAL ANSWER", quote='"'),
    "brackets": Format("brackets", finish="Finish", numbered=True),
    "json": Format("json", "thought", "act", "act_input", finish="Finish"),
}
CODE = Format("code", finish="final_answer", fence="```python", named=True)

_ASKS_FOR_CODE = re.compile(
    rf"\b(?:writ(?:e|ing)|reply|respond|act)\b[^.\n]{{0,40}}\b(?:python|code)\b"
    rf"|(?:{OPENING})\s*+(?:print|final_answer)\(",
    re.I,
)
_JSON_INPUT = re.compile(rf"\b{LABELS['input']}: ?(?:\{{|.{{0,100}}\bJSON\b)", re.I)
_CALL = re.compile(
    rf"\b({LABELS['action']})( (?:\d+|[nik]))?:[ ]*+[<{{`]?[a-z][\w ]{{0,30}}[>}}`]?"
    r"""([(\[:])[ ]?(["']?)""",
    re.I,
)
_SHAPES: dict[str, Shape] = {"(": "call", "[": "brackets", ":": "colon"}


@lru_cache(maxsize=256)
def format_shown(text: str) -> Format | None:
    """The format that this text demonstrates, spelt as it is spelt there. None if it shows none."""

    def find(pattern: str, default: str = "") -> str:
        found = re.search(pattern, text, re.I)
        return found[1] if found else default

    def label(name: str, default: str = "") -> str:
        return find(rf"\b({LABELS[name]})(?: \w)?:", default)

    def key(name: str) -> str:
        return next(filter(None, (find(rf"""["'`]({key})["'`]""") for key in KEYS[name])), "")

    thought = label("thought", "Thought")
    answer = find(r"\b(final[ _]answer):") or label("answer", "Final Answer")
    is_json = key("action") and key("input") and (not label("input") or "json" in text.lower())
    if _ASKS_FOR_CODE.search(text) and not (label("input") or _CALL.search(text)):
        finish = find(r"\b(final_answer|finish)[(`]")
        if finish or (not is_json and re.search(r"\bprint", text)):
            fence = find(f"({OPENING})", CODE.fence)
            return replace(CODE, thought=thought, answer=answer, finish=finish, fence=fence)
    if is_json:
        finish = find(r"""["'`](finish|final answer)["'`]""") or find(r"\b(finish)\b", "Finish")
        answer = find(r"""["'](final_answer|answer)["']\s*+:""")
        thought = key("thought") or "thought"
        keys = thought, key("action"), key("input"), answer, "" if answer else finish
        opener = find(rf"""["']{key("input")}["']\s*+:\s*+(\S)""")
        return Format("json", *keys, named=opener == "{")
    finish = find(r"\b(finish)[(\[]")
    if label("input"):
        finish = find(r"\baction: (finish)\b")
        form = Format("lines", thought, label("action", "Action"), label("input"), answer, finish)
        first = re.search(rf"\b{LABELS['input']}:", text, re.I)
        return replace(form, named=bool(first and _JSON_INPUT.match(text, first.start())))
    if call := _CALL.search(text):
        action, number, opener, quote = call.groups()
        return Format(_SHAPES[opener], thought, action, "", answer, finish, bool(number), quote)
    if finish:
        return Format("brackets", thought, finish=finish)
    return Format(thought=thought, answer=answer) if label("answer") else None
