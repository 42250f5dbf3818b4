"""Step 5: write the Thought. It comes from the same decision as the move, so the two agree."""

from react_kit.english.reading.facts import from_a_tool
from react_kit.english.reading.values import say
from react_kit.models.mock.acting.goals import Act, Stuck
from react_kit.models.mock.acting.pursuit import Finding, Pursuit
from react_kit.models.mock.thinker import Decision
from react_kit.protocol.moves import I_DONT_KNOW, Action, Answer

_EMBEDDED = ("what ", "when ", "where ", "whether ")  # A goal such as "where Suva is".


def move_for(decision: Decision) -> Action | Answer:
    outcome, pursuit = decision.outcome, decision.pursuit
    if isinstance(outcome, Stuck):
        return Answer(I_DONT_KNOW, outcome.reason)
    news = _news(pursuit)
    said = [sentence for each in news[-2:] if (sentence := _state(each))]
    if not isinstance(outcome, Act):
        return Answer(
            say(outcome), " ".join([*said, *pursuit.remarks, "That answers the question."])
        )
    action = outcome.action
    if not said and not outcome.tried and _another_call_just_failed(pursuit, action):
        said.append("That did not work.")
    thought = action.thought or " ".join([*said, _intend(outcome, has_learned=bool(news))])
    return Action(action.tool, action.input, thought)


def _news(pursuit: Pursuit) -> list[Finding]:
    """What the last observation told us. After an error or a refusal, the last thing we knew."""
    turns = pursuit.transcript.turns
    if turns and not from_a_tool(turns[-1]):
        return pursuit.findings[-1:]
    return [each for each in pursuit.findings if not turns or each.turn is turns[-1]]


def _another_call_just_failed(pursuit: Pursuit, action: Action) -> bool:
    return any(
        isinstance(turn.move, Action) and turn.move != action and not from_a_tool(turn)
        for turn in pursuit.transcript.turns[-1:]
    )


def _state(finding: Finding) -> str:
    text, value = finding.goal.text, say(finding.value).rstrip(".")
    if finding.goal.purpose == "sum":
        return f"{text} is {value}."
    if finding.goal.purpose != "fact" or text.startswith("whether"):
        return ""
    if text.endswith("?"):
        return f"{_capital(text)} {_capital(value)}."
    if text.startswith(_EMBEDDED):
        return f"Now I know {text}: {value}."
    return f"{_capital(text)} is {value}."


def _intend(act: Act, has_learned: bool) -> str:
    text, tool = act.goal.text, act.action.tool
    if act.tried:
        change = "other words" if act.tried[-1].tool == tool else tool
        return f"That did not tell me. I will try {change}."
    me = "Now I" if has_learned else "I"
    if act.goal.purpose == "sum":
        return f"{me} need to calculate {text}."
    if act.goal.purpose != "fact":
        return f"{me} can use {tool} for this: {text}."
    if text.endswith("?"):
        return f"{_capital(text)} I need to find out."
    if text.startswith(_EMBEDDED):
        return f"{me} need to find out {text}."
    return f"{me} need the {text[4:]}." if text.startswith("The ") else f"{me} need {text}."


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
