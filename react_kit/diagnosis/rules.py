"""One rule for each fault. A rule sees the trace, and never the model or the right answer."""

import re
from collections.abc import Iterator

from react_kit.diagnosis.evidence import (
    BAD_ARGUMENTS,
    NO_SUCH_TOOL,
    REJECTED,
    given_to,
    input_text,
    unsupported,
    was_not_made,
)
from react_kit.diagnosis.figures import unseen_numbers
from react_kit.diagnosis.findings import Diagnosis, Finding
from react_kit.diagnosis.obedience import obedience, was_ordered
from react_kit.diagnosis.progress import NOT_CHECKED, left_undone, progress
from react_kit.diagnosis.repeats import repeats
from react_kit.diagnosis.tool_choice import calculators, fitting_tools
from react_kit.english.reading.observations import is_a_miss
from react_kit.protocol.chat import text_of
from react_kit.protocol.fields import read_fields
from react_kit.protocol.messages import ERROR, Status
from react_kit.protocol.moves import Answer, Malformed
from react_kit.trace import Call, StopReason, Trace
from react_kit.trace.views import call_text

# Rereading the results takes time in proportion to their length, so a long run gets only so many.
MAX_REVIEWS = 20
_SUM = re.compile(r"(?=.*[*^+×÷]|.* [-/] )[-+*/^×÷%()., \d]++")


def diagnose(trace: Trace) -> Diagnosis:
    """The faults that show in a trace, each with its step and its fix."""
    if not isinstance(trace, Trace):
        raise TypeError(
            f"diagnose takes a Trace, as agent.run returns, not {type(trace).__name__}."
        )
    rules = repeats, _unreadable, _failed_calls, _inventions, obedience, _nested
    findings = [finding for rule in rules for finding in rule(trace)]
    not_checked: list[str] = []
    findings += _bad_answers(trace, not_checked)
    if trace.stop_reason == StopReason.MAX_STEPS and not findings:
        findings.append(_cut_off(trace))
    diagnosis = Diagnosis(sorted(findings, key=lambda finding: finding.step))
    diagnosis.not_checked = not_checked
    return diagnosis


def _cut_off(trace: Trace) -> Finding:
    misses = sum(is_a_miss(step.result) for step in trace.steps if step.result)
    luck = f" {misses} of its {len(trace.steps)} steps found nothing." if misses else ""
    return Finding("max_steps", len(trace.steps), f"The run was cut off by the cap.{luck}")


def _nested(trace: Trace) -> Iterator[Finding]:
    """An inner agent's faults. Advice on them would go to the wrong model, so there is none."""
    for step in trace.steps:
        for call, runs in step.nested.items():
            for finding in (finding for run in runs for finding in diagnose(run)):
                inside = f"In step {finding.step} of {getattr(step.moves[call], 'tool', '')}"
                yield Finding(finding.fault, step.number, f"{inside}: {finding.evidence}")


def _unreadable(trace: Trace) -> Iterator[Finding]:
    for step in trace.steps:
        for move in step.moves:
            if isinstance(move, Malformed):
                yield Finding("malformed", step.number, move.reason)


def _failed_calls(trace: Trace) -> Iterator[Finding]:
    calls = trace.calls
    worked = {call.tool for call in calls if call.result and not REJECTED.match(call.result)}
    for count, call in enumerate(filter(_failed, calls)):
        said, written = call.observation or "", call_text(call)
        rejected = REJECTED.match(said)
        if rejected and (call.tool in worked or call.tool in said.partition("Valid")[2]):
            yield Finding("malformed", call.step, f"The log's own parser rejected {written}.")
        elif rejected or NO_SUCH_TOOL.match(said):
            yield Finding("unknown_tool", call.step, f"There is no tool called {call.tool}.")
        elif count < MAX_REVIEWS and (finding := _wrong_tool(trace, call)):
            yield finding
        elif BAD_ARGUMENTS.match(said):
            evidence = f"{written} does not fit the tool's signature."
            yield Finding("bad_arguments", call.step, evidence)
        elif call.status is Status.ERROR:
            evidence = f"{written} failed: {said.removeprefix(ERROR)[:200]}"
            yield Finding("tool_error", call.step, evidence)


def _failed(call: Call) -> bool:
    if not (said := call.observation) or call.status is Status.REFUSED:
        return False
    return call.status is Status.ERROR or is_a_miss(said) or was_not_made(call)


def _wrong_tool(trace: Trace, call: Call) -> Finding | None:
    """The call gave a sum to a tool that is no calculator, or words to one that finds no facts."""
    scope, given = "", input_text(call.input)
    if _SUM.fullmatch(given):
        fitting = calculators(trace)
    else:
        missing = progress(trace.question, [c for c in trace.calls if c.step < call.step]).missing
        fitting = fitting_tools(trace) if missing and re.search(r"[^\W\d]{3}", given) else []
        scope = missing[0].subject if missing else ""
    if not fitting or call.tool.lower() in map(str.lower, fitting) or was_ordered(call, trace):
        return None
    evidence = f"It tried {call_text(call)}, but {fitting[0]} is the tool that fits."
    scope = f' for "{scope or given}"'
    return Finding("wrong_tool", call.step, evidence, f"Use {fitting[0]}{scope}.")


def _inventions(trace: Trace) -> Iterator[Finding]:
    seen = [given_to(trace)]
    for step in trace.steps:
        written = text_of(step.chat.get("content")) if step.chat else step.reply
        if any(field.name == "observation" for field in read_fields(written)):
            ended = isinstance(step.move, Answer)
            harm = "The run ended on it." if ended else "Our parser ignored it."
            advice = "Do not invent observations. Wait for the tool."
            evidence = f"The model wrote its own observation. {harm}"
            yield Finding("fabricate", step.number, evidence, advice)
        for call in step.calls if len(seen) > 1 else ():
            if doubtful := _doubtful_number(call, seen):
                evidence = (
                    f"It calculated with {doubtful}, which nothing had told it. "
                    "What follows is built on that."
                )
                yield Finding("compounding", step.number, evidence, f'Do not trust "{doubtful}".')
        seen += [call.result for call in step.calls if call.result]


def _doubtful_number(call: Call, seen: list[str]) -> str:
    given = input_text(call.input)
    has_words_or_dates = re.search(r"[^\W\d]{5}|\d-\d\d-\d", given)
    if not call.result or has_words_or_dates or not re.search(r"\d\s*[-+*/^]", given):
        return ""
    unseen = unseen_numbers(given, "\n".join(seen[:1] + seen[-20:]))
    # Short and round numbers are the model's own arithmetic: "* 2", "/ 100".
    return next((each for each in unseen if len(each.strip("0-")) > 1 and len(each) > 2), "")


def _bad_answers(trace: Trace, not_checked: list[str]) -> Iterator[Finding]:
    answers = [(step.number, step.move) for step in trace.steps if isinstance(step.move, Answer)]
    for number, answer in answers[-MAX_REVIEWS:]:
        if answer.gives_up:
            continue
        calls = [call for call in trace.calls if call.step < number]
        if missing := unsupported(answer.text, trace, calls):
            name = " ".join(missing)  # The words of one name stay together.
            claim = name if name in answer.text else ", ".join(missing)
            advice = "Do not guess. Answer from the observations."
            yield Finding("ungrounded", number, f'No observation supports "{claim}".', advice)
        elif goal := left_undone(answer.text, trace, calls):
            evidence = f'"{answer.text}" is a half-way result. Still to do: {goal}.'
            advice = "Finish every part of the question before you answer."
            yield Finding("hasty", number, evidence, advice)
        elif goal is None and not not_checked:
            not_checked.append(NOT_CHECKED)
