"""Read what LangChain's AgentExecutor prints with verbose=True.

It prints each reply in green. Newer versions put no label before an observation, so the colour
is all that tells the model's words from the tool's.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from react_kit.logs.episodes import LoggedRun, Turn, logged_run, printed_dict
from react_kit.logs.plain import read_plain, read_turns
from react_kit.protocol.literals import closing_bracket
from react_kit.protocol.moves import Answer, Malformed

# Copying from a terminal often drops the escape character, and leaves the rest of the code.
COLOUR = re.compile(r"[\x1b␛]\[[\d;?]*+[A-Za-z]|\[(?:0|1|1;3|3\d;1|38;5;\d{1,3})m")
_GREEN = re.compile(r"[\x1b␛]?\[32;1m[\x1b␛]?\[1;3m")
_PLAIN_AGAIN = re.compile(r"[\x1b␛]?\[0m")
_BANNER = re.compile(r"> (?:Entering new (?P<name>\w*+) chain\.\.\.|Finished (?:\w+ )?chain\.)")
_AGENT = re.compile(r"agent|executor|^(?:none)?$", re.I)
_INVOKING = re.compile(r"Invoking: `([^`\n]++)` with `(.*)`(?:\s*+responded: (.*))?")
_ASKED = re.compile(r"^\W*+(?:question|query|user|human|input): *+(.+)\s*+\Z", re.I | re.M)
_INPUT = re.compile(r"Action Input: *+")
NO_COLOUR = "This log has lost its colours, so a tool's result may run into the text beside it."


@dataclass
class _Chain:
    before: str
    is_agent: bool
    pieces: list[str] = field(default_factory=list)
    after: str = ""


def read_verbose(text: str) -> Iterator[LoggedRun]:
    """The agent's chains in the text. Whatever lies outside them is read as a plain transcript."""
    found: list[_Chain | str] = []
    open_chains: list[_Chain] = []
    start, closed = 0, None
    for banner in [*_BANNER.finditer(text), None]:
        piece = text[start : banner.start() if banner else None]
        if closed:
            closed.after = "\n" + COLOUR.sub("", piece)
        (open_chains[-1].pieces if open_chains else found).append(piece)
        start, closed = banner.end() if banner else 0, None
        if banner and banner["name"] is not None:
            open_chains.append(_Chain(piece[-2000:], bool(_AGENT.search(banner["name"]))))
            found.append(open_chains[-1])
        elif banner and open_chains:
            closed = open_chains.pop()
    for each in found:
        if isinstance(each, str):
            yield from read_plain(COLOUR.sub("", each))
        elif each.is_agent:
            yield from _run(each)


def _run(chain: _Chain) -> Iterator[LoggedRun]:
    text, crash, details = "".join(chain.pieces).partition("Traceback (most recent call last)")
    result, note = printed_dict(chain.after), ""
    output = str(result.get("output", ""))
    if _GREEN.search(text):
        turns = list(_coloured_turns(text))
    elif re.search(r"^[^\S\n]*+Observation:", text := COLOUR.sub("", text), re.M):
        turns = read_turns(_opened(text))
    else:
        turns = read_turns(_relabelled(text, output))
        note = NO_COLOUR * (len(turns) > 1)
    turns = [turn for turn in turns if turn.observation is not None or _says_something(turn)]
    if not turns:
        return
    last = turns[-1]
    if chain.after and last.observation is None and isinstance(last.move, Malformed):
        last.reply = f"Final Answer: {last.reply}"  # With native tool calls, prose is the answer.
    elif output and not output.startswith("Agent stopped") and not isinstance(last.move, Answer):
        turns.append(Turn(f"Final Answer: {output}"))  # A tool may answer for the agent.
    asked = _ASKED.search(COLOUR.sub("", chain.before)) or _ASKED.match(
        turns[0].reply.split("\n")[0]
    )
    question = result.get("input") or result.get("question") or (asked[1] if asked else "")
    after = COLOUR.sub("", details) if crash else chain.after[:1]
    yield logged_run(str(question).strip(), turns, after, note)


def _says_something(turn: Turn) -> bool:
    return turn.reply.strip() not in {"", "Thought:"}


def _coloured_turns(text: str) -> Iterator[Turn]:
    for piece in _GREEN.split(text)[1:]:
        reply, *rest = _PLAIN_AGAIN.split(piece, maxsplit=1)
        result = COLOUR.sub("", "".join(rest)).strip()
        result = result.removeprefix("Observation:").removesuffix("Thought:").strip()
        yield Turn(_INVOKING.sub(_as_action, COLOUR.sub("", reply)).strip(), result or None)


def _as_action(call: re.Match[str]) -> str:
    return f"Thought: {call[3] or ''}\nAction: {call[1]}\nAction Input: {call[2] or '{}'}"


def _relabelled(text: str, output: str) -> str:
    """Put back the missing labels, as near as can be told."""
    if _INVOKING.search(text):
        text = _INVOKING.sub(lambda call: f"\n{_as_action(call)}\nObservation:", text).rstrip()
        answered = output and text.endswith(output)
        return f"{text.removesuffix(output)}\nFinal Answer: {output}" if answered else text
    first, *inputs = _INPUT.split(text.replace("Final Answer:", "\nFinal Answer:"))
    return "Action Input: ".join([_opened(first), *map(_with_observation, inputs)])


def _opened(text: str) -> str:
    """The first "Thought:" is the end of the prompt, so it is seldom printed."""
    return text if text.lstrip().startswith("Thought") else f"Thought: {text}"


def _with_observation(text: str) -> str:
    """The text starts with an input, and its observation follows with no gap."""
    quoted = re.match(r'"[^"\n]*+"', text)
    bracket = closing_bracket(text, 0) if text.startswith("{") else None
    end = bracket + 1 if bracket else quoted.end() if quoted else len(text.partition("\n")[0])
    return f"{text[:end]}\nObservation: {text[end:]}"
