"""Put a decision into words. The Thought and the move come from the same one, so they agree."""

import re
from dataclasses import replace

from react_kit.english.reading.values import say
from react_kit.models.mock.deciding import Decision
from react_kit.models.mock.goals import Act, Finding, Stuck, Value
from react_kit.models.mock.scratchpad import Scratchpad, succeeded
from react_kit.protocol.moves import I_DONT_KNOW, Action, Answer

_EMBEDDED = ("what ", "when ", "where ", "whether ")  # A goal such as "where Suva is".
_BEGAN = re.compile(r"when (.+) began")  # The goal behind "Which is older?"
_HELP = "It would help to put the request's words in a tool's docstring, or to show me an example."


def moves_for(decision: Decision) -> list[Action] | Answer:
    outcome, pad = decision.outcome, decision.actor.pad
    if isinstance(outcome, Stuck):
        if outcome.question:
            return Answer(outcome.question, outcome.reason)
        has_functions = any(tool.sort == "function" for tool in pad.tools)
        return Answer(
            I_DONT_KNOW,
            f"{outcome.reason} {_HELP}"
            if outcome.lacks_a_tool and has_functions
            else outcome.reason,
        )
    news = _news(pad)
    said = [sentence for each in news[-2:] if (sentence := _state(each))]
    if not isinstance(outcome, Act):
        closing = (
            []
            if said[-1:] == ["That is done."]
            else [
                "That answers the question."
                if pad.transcript.turns or pad.findings
                else "I need no tool for this."
            ]
        )
        return Answer(say(outcome), " ".join([*dict.fromkeys(said), *pad.remarks, *closing]))
    first, *others = outcome.actions if pad.transcript.parallel else outcome.actions[:1]
    if not said and not outcome.tried and _another_call_just_failed(pad, first):
        said.append("That did not work.")
    thought = first.thought or " ".join([*said, _intend(outcome, pad, has_learned=bool(news))])
    return [replace(first, thought=thought), *others]


def _news(pad: Scratchpad) -> list[Finding]:
    """What the last observation told us. After an error or a refusal, the last thing we knew."""
    turns = pad.transcript.turns
    if turns and not succeeded(turns[-1]):
        return pad.findings[-1:]
    return [each for each in pad.findings if not turns or each.turn is turns[-1]]


def _another_call_just_failed(pad: Scratchpad, action: Action) -> bool:
    return any(
        isinstance(turn.move, Action) and turn.move != action and not succeeded(turn)
        for turn in pad.transcript.turns[-1:]
    )


def _state(finding: Finding) -> str:
    goal, value = finding.goal, say(finding.value).rstrip(".")
    text = goal.text
    if goal.purpose == "sum":
        return f"{text} is {value}."
    if goal.slot:
        said = finding.value.said if isinstance(finding.value, Value) else ""
        return said or f"The {goal.slot.spoken} is {value}."
    if isinstance(finding.value, Value) and not goal.words:
        wanted = _wanted(text)
        is_short = len(value) < 60 and len(finding.value.rows) == 1
        return finding.value.said or (
            f"{_capital(wanted)} is {value}."
            if wanted and is_short and value.count(" ") < 5
            else ""
        )
    if text.startswith("whether"):
        return ""
    if began := _BEGAN.fullmatch(text):
        return f"For {began[1]}, the date is {value}."
    if text.endswith("?"):
        return f"{_capital(text)} {_capital(value)}."
    if text.startswith(_EMBEDDED):
        return f"Now I know {text}: {value}."
    return f"{_capital(text)} is {value}."


def _intend(act: Act, pad: Scratchpad, has_learned: bool) -> str:
    goal, text, tool = act.goal, act.goal.text, act.actions[0].tool
    if act.tried and not (has_learned and goal.terms and not goal.words):
        change = "other words" if act.tried[-1].tool == tool else tool
        return f"That did not tell me. I will try {change}."
    me = "Now I" if has_learned else "I"
    if goal.purpose == "sum":
        return f"{me} need to calculate {text}."
    if goal.purpose == "command":
        return (
            f"{me} will {text[:1].lower()}{text[1:]}.".replace(" my ", " your ")
            if ";" not in text
            else f"{me} will use {tool}."
        )
    if goal.terms and not goal.words:  # It is in the user's own words.
        if (
            goal.is_claim
            and not text.endswith("?")
            and goal.terms[0].tag not in {"be", "do", "have"}
        ):
            return f"{me} need to check whether {text}."
        if (
            any(
                isinstance(turn.move, Action) and turn.move.tool == tool
                for turn in pad.transcript.turns[-1:]
            )
            and not has_learned
        ):
            return f"I need {tool} again, for the next one."
        if (wanted := _wanted(text)) and (goal.slot or not has_learned):
            return f"{me} need {wanted}."
        return f"Now I can ask {tool}." if has_learned else f"{tool} should tell me that."
    if began := _BEGAN.fullmatch(text):
        return f"{me} need a date for {began[1]}."
    if text.endswith("?"):
        return f"{_capital(text)} I need to find out."
    if text.startswith(_EMBEDDED):
        return f"{me} need to find out {text}."
    return f"{me} need the {text[4:]}." if text.startswith("The ") else f"{me} need {text}."


def _wanted(question: str) -> str:
    """What follows "What is", if the question has that form."""
    found = re.fullmatch(
        r"(?i)(?:wh(?:at|o) (?:is|are|was|were) |find |get |check )?the ([^?]+)\??", question
    )
    return f"the {found[1]}".replace(" my ", " your ") if found else ""


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
