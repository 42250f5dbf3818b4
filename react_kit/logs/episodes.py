"""Make a trace out of one episode of a log, and of what the log says about how it ended."""

import re
from dataclasses import dataclass

from react_kit.logs.printed import printed_values
from react_kit.protocol.messages import Status
from react_kit.protocol.moves import Action, Answer, Malformed, Move
from react_kit.protocol.reply import parse_reply
from react_kit.trace import StopReason, Trace

# How the ReAct paper's code and Reflexion's mark an answer.
VERDICT = re.compile(r"Answer is (?P<wrong>IN)?CORRECT|Episode finished, reward = (?P<reward>[01])")
_REJECTED = re.compile(r"invalid (?:action|format|or incomplete)|could not parse", re.I)
_EXPECTED = re.compile(r"^[^\S\n]*+(?:Correct|Expected|Gold) answer: *(.*)", re.I | re.M)
_STOPPED = re.compile(rf"^Stopped: ({'|'.join(StopReason)}), .*? tokens\.? ?(.*)", re.M)
# Some prompts have the model end an action with this word. A program's own remarks may follow.
_PAUSE = re.compile(r"(?<=\s)[*`<\[]*+PAUSE[*`>\].]*+[^\S\n]*+$", re.M)
_CRASH = re.compile(r"^[\w.]*(?:Error|Exception): .*", re.M)


@dataclass
class Turn:
    """The text of one step in a log."""

    reply: str = ""
    observation: str | None = None
    reflection: str = ""

    @property
    def move(self) -> Move:
        before, *paused = _PAUSE.split(self.reply, maxsplit=1)
        if paused and isinstance(action := parse_reply(before), Action):
            return action
        return parse_reply(self.reply)


@dataclass(frozen=True)
class LoggedRun:
    """A trace that was read from a file. A text log shows no prompts, so its trace has none."""

    trace: Trace
    correct: bool | None = None  # As logged. None if the log does not say.
    expected: str | None = None
    note: str = ""  # What could not be read for certain.

    @property
    def mark(self) -> str:
        return {True: "correct", False: "incorrect", None: ""}[self.correct]


def logged_run(question: str, turns: list[Turn], after: str, note: str = "") -> LoggedRun:
    """`after` is the bookkeeping that follows the last turn. It is empty if the log ends there."""
    trace = Trace(question)
    for turn in turns:
        step = trace.add_step("")
        step.reply, step.move = turn.reply.strip(), _as_the_log_read_it(turn)
        step.observation, step.reflection = turn.observation, turn.reflection or None
    last = trace.steps[-1]
    if isinstance(last.move, Answer) and last.status in (None, Status.OK):
        trace.finish(last.move)
    elif crash := _CRASH.search(after):
        trace.stop(StopReason.AGENT_ERROR, crash[0])
    elif after:
        trace.stop(StopReason.MAX_STEPS, "The log moves on with no answer.")
    if stopped := _STOPPED.search(after):  # The last line of a trace that the kit printed.
        reason = StopReason(stopped[1])
        trace.answer = trace.answer if reason == StopReason.ANSWERED else None
        trace.stop(reason, trace.stop_detail if reason == StopReason.GAVE_UP else stopped[2])
    return LoggedRun(trace, *_marking(last.observation or "", after), note)


def printed_dict(text: str) -> dict[str, object]:
    """The first Python dictionary that was printed at the start of a line, if any."""
    return next((each for each in printed_values(text) if isinstance(each, dict)), {})


def _as_the_log_read_it(turn: Turn) -> Move:
    """Our parser is lenient. An answer that the log's own parser rejected did not end the run."""
    move = turn.move
    if isinstance(move, Answer) and _REJECTED.match(turn.observation or ""):
        return Malformed("The log's own parser rejected this reply.", move.thought)
    return move


def _marking(observation: str, after: str) -> tuple[bool | None, str | None]:
    scores, expected = printed_dict(after), _EXPECTED.search(after)
    correct = None
    if verdict := VERDICT.match(observation) or VERDICT.search(after):
        correct = not verdict["wrong"] and verdict["reward"] != "0"
    elif "em" in scores:
        correct = bool(scores["em"])
    gold = expected[1].strip() if expected else scores.get("gt_answer")
    return correct, None if gold is None else str(gold)
