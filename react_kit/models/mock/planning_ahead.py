"""Write every step before any has run, as a ReWOO plan or as one Python program.

The thinker works through its plan as usual, but on imagined results: each has the fields that the
tool's description says it returns, and each value is a number that stands for that field.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from react_kit.english.signatures import read_signature
from react_kit.protocol.moves import I_DONT_KNOW, Action, Answer
from react_kit.protocol.tool_spec import ToolSpec
from react_kit.protocol.transcript import Transcript, Turn

Think = Callable[[Transcript], list[Action] | Answer]
MAX_STEPS = 20
_STAND_IN = re.compile(r"73\d{5}(?:\.0)?")
_REFERENCE = re.compile(r"#E(\d+)(?:\.(\w+))?")
_RETURNS = re.compile(r"\bReturns?\b:? ([^.]*)")
_ONE_PROGRAM = re.compile(r"\b(?:one|single|whole|complete) (?:\w+ ){0,2}program\b", re.I)


class Plan(NamedTuple):
    steps: list[tuple[str, dict[str, Any]]]  # Each tool, and its arguments with #E references.
    answer: str


def written_ahead(transcript: Transcript, think: Think) -> str:
    """The whole plan or program, if the prompt asks for one. Otherwise nothing."""
    is_code = transcript.format and transcript.format.shape == "code"
    wants_code = is_code and _ONE_PROGRAM.search(transcript.instructions)
    if (
        transcript.turns
        or "#E" in transcript.question
        or not (wants_code or "#E1 = " in transcript.instructions)
    ):
        return ""
    # A plan that differs when the values are in another order depends on them, so it is a guess.
    plan, again = (_imagine(transcript, think, count(7_350_001, by)) for by in (1, -1))
    if not plan or plan != again:
        why = "I cannot plan this without seeing a result, or knowing what a tool returns."
        ending = (
            f'```python\nfinal_answer("{I_DONT_KNOW}")\n```'
            if wants_code
            else f"Answer: {I_DONT_KNOW}"
        )
        return f"Thought: {why}\n{ending}"
    return _as_program(plan, transcript.tools) if wants_code else _as_plan(plan)


def _imagine(transcript: Transcript, think: Think, numbers: Iterator[int]) -> Plan | None:
    specs = {tool.name: tool for tool in transcript.tools}
    references: dict[str, str] = {}
    steps: list[tuple[str, dict[str, Any]]] = []
    turns: list[Turn] = []
    unknown: set[str] = set()  # Steps whose tools do not say what they return.

    def stand_in(reference: str) -> int:
        references[str(number := next(numbers))] = reference
        return number

    def with_references(value: Any) -> Any:
        text = _STAND_IN.sub(lambda found: references.get(found[0][:7], found[0]), str(value))
        return value if text == str(value) else text

    while len(steps) <= MAX_STEPS:
        moves = think(replace(transcript, turns=[*turns], native=True))
        if isinstance(moves, Answer):
            # Only a result can be the answer. Anything else was worked out from made-up values.
            answer = with_references(moves.text.replace(",", "").lstrip("$"))
            return _only_needed(Plan(steps, answer)) if _REFERENCE.match(answer) else None
        for call in moves:
            if not (spec := specs.get(call.tool)) or (
                steps and read_signature(spec).changes_things
            ):
                return None  # A change must wait until the results before it have been seen.
            arguments = spec.arguments(call.input)
            steps.append((call.tool, {key: with_references(arguments[key]) for key in arguments}))
            if unknown & {found[0] for found in _REFERENCE.finditer(str(steps[-1]))}:
                return None  # Nothing says that such a result is a value that could be passed on.
            name = f"#E{len(steps)}"
            if not _RETURNS.search(spec.description) and read_signature(spec).sort != "calculator":
                unknown.add(name)
            result = {field: stand_in(f"{name}.{field}") for field in _fields(spec)}
            turns.append(Turn(call, json.dumps(result or stand_in(name))))
    return None


def _only_needed(plan: Plan) -> Plan:
    """Leave out the look-ups that the thinker tried, and that the answer does not rest on."""
    needed = {int(found[1]) for found in _REFERENCE.finditer(plan.answer)}
    for number in range(len(plan.steps), 0, -1):
        if number in needed:
            needed |= {int(found[1]) for found in _REFERENCE.finditer(str(plan.steps[number - 1]))}
    places = {old: new for new, old in enumerate(sorted(needed), 1)}

    def renumbered(value: Any) -> Any:
        text = re.sub(r"(?<=#E)\d+", lambda found: str(places[int(found[0])]), str(value))
        return text if isinstance(value, str) else value

    kept = (plan.steps[number - 1] for number in places)
    steps = [(tool, {key: renumbered(given[key]) for key in given}) for tool, given in kept]
    return Plan(steps, renumbered(plan.answer))


def _fields(spec: ToolSpec) -> list[str]:
    """The names in "Returns item, total and customer_id", or in "Returns a dict with ..."."""
    said = _RETURNS.search(spec.description)
    listed = (
        re.split(r",? and |, ", re.split(r"\b(?:with|keys?|fields?):? ", said[1])[-1])
        if said
        else []
    )
    names = [each.strip("`'\" ") for each in listed]
    return names if all(name.isidentifier() for name in names) else []


def _as_plan(plan: Plan) -> str:
    lines = [
        f"#E{number} = {tool} {json.dumps(arguments, ensure_ascii=False)}"
        for number, (tool, arguments) in enumerate(plan.steps, 1)
    ]
    return "\n".join([*lines, f"Answer: {plan.answer}"])


def _as_program(plan: Plan, tools: tuple[ToolSpec, ...]) -> str:
    """Python does its own arithmetic, so a call to a calculator becomes an expression."""

    def variable(found: re.Match[str]) -> str:
        return f"result{found[1]}" + (f'["{found[2]}"]' if found[2] else "")

    def expression(value: Any) -> str:
        if not isinstance(value, str) or not _REFERENCE.search(value):
            return repr(value)
        if whole := _REFERENCE.fullmatch(value):
            return variable(whole)
        braces_doubled = value.replace("{", "{{").replace("}", "}}")
        return "f" + repr(_REFERENCE.sub(lambda found: f"{{{variable(found)}}}", braces_doubled))

    calculators = {tool.name for tool in tools if read_signature(tool).sort == "calculator"}
    lines = []
    for number, (tool, arguments) in enumerate(plan.steps, 1):
        given = ", ".join(f"{name}={expression(value)}" for name, value in arguments.items())
        code, sum_ = f"{tool}({given})", " ".join(map(str, arguments.values()))
        if tool in calculators and re.fullmatch(r"[-+*/(). \d]*", _REFERENCE.sub("", sum_)):
            code = _REFERENCE.sub(variable, sum_)
        lines.append(f"result{number} = {code}")
    return "\n".join(["```python", *lines, f"final_answer({expression(plan.answer)})", "```"])
