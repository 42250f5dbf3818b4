"""A trace as JSON, and back. docs/reference.md describes the format."""

import json
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from react_kit.protocol.messages import Observation, Status
from react_kit.protocol.moves import Action, Answer, Malformed, Move
from react_kit.protocol.tool_spec import ToolSpec
from react_kit.protocol.transcript import read_transcript
from react_kit.trace.step import PromptChange, Step
from react_kit.trace.trace import StopReason, Trace

FORMAT, VERSION = "react-kit-trace", 2


def save(trace: Trace, path: str | PathLike[str]) -> None:
    file = Path(path)
    if file.is_file() and file.stat().st_size:
        try:
            load(file)
        except ValueError:
            raise FileExistsError(
                f"{path} exists and is not a saved trace. Choose another name."
            ) from None
    file.write_bytes(to_json(trace, whole_prompts=False).encode() + b"\n")


def load(path: str | PathLike[str]) -> Trace:
    try:
        return from_json(Path(path).read_bytes())
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def to_json(trace: Trace, whole_prompts: bool) -> str:
    data = {"format": FORMAT, "version": VERSION} | _trace_data(trace, whole_prompts)
    return json.dumps(data, indent=1)


def _trace_data(trace: Trace, whole_prompts: bool) -> dict[str, Any]:
    return {
        "question": trace.question,
        "answer": trace.answer,
        "stop_reason": trace.stop_reason,
        "stop_detail": trace.stop_detail,
        "tokens": trace.tokens,
        "steps": [_step_data(step, whole_prompts) for step in trace.steps],
        "instructions": trace.instructions,
        "provided": trace.provided,
        "not_checked": trace.not_checked,
        "tools": [tool.documented().schema for tool in trace.tools],
        "earlier": [
            _trace_data(replace(run, instructions="", tools=()), False) for run in trace.earlier
        ],
    }


def _step_data(step: Step, whole_prompt: bool) -> dict[str, Any]:
    """The first move's keys are the step's own, as they are on a Step."""

    def move_data(index: int, move: Move | None) -> dict[str, Any]:
        seen = step.observations[index] if index < len(step.observations) else None
        action = move if isinstance(move, Action) else None
        return {
            "thought": move.thought if move else "",
            "tool": action and action.tool,
            "input": action and action.input,
            "id": action.id if action else "",
            "answer": move.text if isinstance(move, Answer) else None,
            "malformed": move.reason if isinstance(move, Malformed) else None,
            "observation": seen and seen.text,
            "status": seen and seen.status,
            "nested": [_trace_data(run, whole_prompt) for run in step.nested.get(index, [])],
        }

    return {
        "prompt": step.prompt if whole_prompt else step.prompt_change._asdict(),
        "reply": step.reply,
        "native": step.chat is not None,
        **move_data(0, step.move),
        "more_calls": [move_data(index, move) for index, move in enumerate(step.moves[1:], 1)],
        "reflection": step.reflection,
        "prompt_tokens": step.prompt_tokens,
        "reply_tokens": step.reply_tokens,
    }


def from_json(text: str | bytes) -> Trace:
    try:
        data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"this is not valid JSON, or it is cut off ({error})") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError(f'this is not a saved trace: it lacks "format": "{FORMAT}"')
    if (version := _get(data, "version", int)) not in (1, VERSION):
        raise ValueError(f"this trace has format version {version}; upgrade react_kit to read it")
    trace = _read_trace(data)
    if version == 1 and trace.steps:  # It lists the tools only in its prompts.
        trace.tools = read_transcript(trace.steps[0].prompt).tools
    return trace


def _read_trace(data: Any) -> Trace:
    """A key with a default here is one that version 1 lacks."""
    trace = Trace(
        _get(data, "question", str),
        earlier=[_read_trace(run) for run in _get(data, "earlier", list, [])],
        instructions=_get(data, "instructions", str, ""),
        provided=_get(data, "provided", str, ""),
        not_checked=list(map(str, _get(data, "not_checked", list, []))),
        tools=tuple(map(ToolSpec.from_schema, _get(data, "tools", list, []))),
    )
    for step in _get(data, "steps", list):
        _add_step(trace, step)
    trace.answer = _get(data, "answer", str | None)
    if reason := _get(data, "stop_reason", str | None):
        trace.stop(StopReason(reason), _get(data, "stop_detail", str))
    return trace


def _add_step(trace: Trace, data: Any) -> None:
    prompt = _get(data, "prompt", str | dict)
    if isinstance(prompt, str):
        step = trace.add_step(prompt)
    else:
        keep = _get(prompt, "keep", int)
        if not 0 <= keep <= (trace.steps[-1].prompt_length if trace.steps else 0):
            raise ValueError(f"step {len(trace.steps) + 1} keeps more prompt than there was")
        step = trace.add_change(PromptChange(keep, _get(prompt, "add", str)))
    step.reply, step.reflection = _get(data, "reply", str), _get(data, "reflection", str | None)
    if _get(data, "native", bool, False):
        step.chat = _get({"reply": json.loads(step.reply)}, "reply", dict)
    for index, entry in enumerate([data, *_get(data, "more_calls", list, [])]):
        step.moves += _read_move(entry)
        if (text := _get(entry, "observation", str | None)) is not None:
            status = _get(entry, "status", str, Observation.read(text).status)
            step.observations.append(Observation(text, Status(status)))
        if runs := _get(entry, "nested", list, []):
            step.nested[index] = [_read_trace(run) for run in runs]


def _read_move(data: Any) -> tuple[Move, ...]:
    thought = _get(data, "thought", str)
    if (tool := _get(data, "tool", str | None)) is not None:
        return (Action(tool, _get(data, "input", str | dict), thought, _get(data, "id", str, "")),)
    if (answer := _get(data, "answer", str | None)) is not None:
        return (Answer(answer, thought),)
    if (reason := _get(data, "malformed", str | None)) is not None:
        return (Malformed(reason, thought),)
    return ()


def _get(data: Any, key: str, kind: Any, default: Any = ...) -> Any:
    if not isinstance(data, dict) or not isinstance(value := data.get(key, default), kind):
        raise ValueError(f'this trace is damaged: "{key}" is missing or of the wrong type')
    return value
