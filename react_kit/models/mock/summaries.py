"""Summarise a conversation: what the user said about themselves, and what each exchange found."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from react_kit.protocol.moves import Action, Answer
from react_kit.protocol.tool_spec import Parameter, ToolSpec
from react_kit.protocol.transcript import Exchange, Transcript

Findings = Callable[[Transcript], list[str]]  # What the thinker finds, as "goal: value".
MAX_RECALLED = 6  # Exchanges that a follow-up may lean on.
_ASKS_FOR_ONE = re.compile(
    r"\b(?:summari[sz]e|sum up|summary of) (?:th(?:is|at)(?=\W*$|\.| in )|everything"
    r"|(?:this|the|our) (?:\w+ )?(?:conversation|chat|above|messages))",
    re.I,
)
_LIMIT = re.compile(r"(\d{1,6}) words")
_KEEP_THE_USERS_WORDS = re.compile(r"\b(?:keep|include|preserve)\b[^.]*\b(?:user|me|my)\b", re.I)
_ABOUT_THEMSELVES = re.compile(r"\b(?:I|[Mm]y)\b[^?]*$")
_USER_SAID = "- The user said: "


def summary(transcript: Transcript, findings: Findings) -> str:
    """A summary, if the question asks for one. To fit a limit, it drops its oldest lines."""
    if not transcript.earlier or not _ASKS_FOR_ONE.search(transcript.question):
        return ""
    last_summary = re.split("(?i)summary", transcript.instructions, maxsplit=1)[1:]
    lines = [*re.findall(r"(?m)^- .*", "".join(last_summary)), *_lines(transcript, findings)]
    limit = _LIMIT.search(transcript.question)
    room = int(limit[1]) if limit else float("inf")
    by_worth = list(dict.fromkeys(reversed(lines)))
    if _KEEP_THE_USERS_WORDS.search(transcript.question):
        by_worth.sort(key=lambda line: not line.startswith(_USER_SAID))
    kept = {line for line in by_worth if (room := room - len(line[2:].split())) >= 0}
    return "\n".join(line for line in dict.fromkeys(lines) if line in kept) or "Nothing was found."


def _lines(transcript: Transcript, findings: Findings) -> Iterator[str]:
    tools = transcript.tools or _tools_called(transcript.earlier)
    for place, exchange in enumerate(transcript.earlier):
        question, answer = " ".join(exchange.question.split()), exchange.answer
        if _ABOUT_THEMSELVES.search(question):
            yield _USER_SAID + question
        elif exchange.turns and answer and not Answer(answer).gives_up:
            before = transcript.earlier[max(0, place - MAX_RECALLED) : place]
            then = Transcript("", question, exchange.turns, tools, native=True, earlier=before)
            found = [line for line in findings(then)[-1:] if line.endswith(answer)]
            for line in found or [f"{question} {answer}"]:
                yield f"- {' '.join(line.replace('?: ', '? ').split())}"


def _tools_called(exchanges: list[Exchange]) -> tuple[ToolSpec, ...]:
    """A request for a summary seldom lists the tools, but its calls show them."""
    moves = (turn.move for exchange in exchanges for turn in exchange.turns)
    inputs = {move.tool: move.input for move in moves if isinstance(move, Action)}
    return tuple(
        replace(ToolSpec(name), parameters=tuple(map(Parameter, given)))
        if isinstance(given, dict)
        else ToolSpec(name)
        for name, given in inputs.items()
    )
