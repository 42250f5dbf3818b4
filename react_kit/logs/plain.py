"""Find the episodes in a plain ReAct transcript.

What a tool returned can hold lines such as "Act 2:" or "Answer: 42". So a label ends an
observation only if it fits what the log has done so far.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from react_kit.logs.episodes import VERDICT, LoggedRun, Turn, logged_run
from react_kit.protocol.fields import MARK_AT_LINE_START, field_name
from react_kit.protocol.moves import Answer, Malformed
from react_kit.protocol.prompt import QUOTE
from react_kit.protocol.reply import parse_reply

_QUESTION = re.compile(
    r"[\s#*]*+(?:\d++[.)]? )?\**+(question|claim|task|user|human|q) ?\d*+\**:\**", re.I
)
_PRINTED_STEP = re.compile(r"^Step \d+\n(?=  \w|Stopped)(?:(  Unreadable:))?", re.M)
# What a program may print before a label: a logger's time, name and level, or an emoji.
_PREFIX = re.compile(
    r"(?:\[?\d{4}-\d\d-\d\d[ T][\d:.,+Z]++.{0,60}?|(?:DEBUG|INFO|WARNING)\b.{0,60}?"
    r"|\s*+[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f? *+)"
    r"(?=\b(?:Question|Thought|Action|Observation|Final Answer)(?: Input)? ?\d*+:)",
    re.I,
)
_BOOKKEEPING = re.compile(
    r"^[^\S\n]*+(?:[-=#*_]{5}|(?:Correct|Expected|Gold) answer:|Stopped: |Traceback \(most|```$"
    rf"|\{{'(?:steps|input)'|{VERDICT.pattern})",
    re.M,
)
# What a program logs when it is done: a line with a time or a level, or what the run cost.
_LOG_LINE = re.compile(
    r"(?<=\n)[^\S\n]*+(?:\[?(?:\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d.{0,60}?\b"
    r"(?:DEBUG|INFO|WARN(?:ING)?|ERROR|CRITICAL)\b|\[?(?:DEBUG|INFO|WARNING)[]: ]"
    r"|(?i:(?:(?:total|prompt|completion|input|output)[ _]tokens|tokens used|successful requests"
    r"|total cost \(USD\)) ?[:=] ?\$?\d)).*"
)
# Reflexion prints the start of its prompt after the question. LangChain's prompt has a dummy one.
_PROMPT_WORDS = re.compile(r"You have attempted to answer (?:the )?following.*", re.S)
_TEMPLATE = "the input question you must answer"


class Part(NamedTuple):
    """A label, and the lines up to the next one."""

    name: str
    label: str
    body: str

    @property
    def text(self) -> str:
        return self.label + self.body

    @property
    def number(self) -> int | None:
        digits = re.search(r"(?<=[a-zA-Z ])\d{1,6}(?=\W*+$)", self.label)
        return int(digits[0]) if digits else None


def read_plain(text: str) -> Iterator[LoggedRun]:
    text = _PRINTED_STEP.sub(lambda found: "Thought:" * bool(found[1]), text)
    episodes = list(_episodes(list(_parts(text))))
    for number, parts in enumerate(episodes, 1):
        question, turns, after = _read_episode(parts)
        # Prose can have a line that starts "Action:". An episode has more than that.
        readable = any(not isinstance(turn.move, Malformed) for turn in turns)
        answered = any(turn.observation is not None for turn in turns)
        thinks = any(
            part.name in {"thought", "object", "action"} or _label_word(part) == "finalanswer"
            for part in parts
        )
        if thinks and readable + answered + bool(question) >= 2 and question != _TEMPLATE:
            yield logged_run(question, turns, after or "\n" * (number < len(episodes)))


def read_turns(text: str) -> list[Turn]:
    """For text that is known to be one episode's turns and nothing else."""
    parts = [part._replace(name=part.name.replace("question", "text")) for part in _parts(text)]
    return _read_episode(parts)[1]


def _read_episode(parts: list[Part]) -> tuple[str, list[Turn], str]:
    """The question, the turns, and the bookkeeping that follows them."""
    question = ""
    replies: list[list[Part]] = [[]]
    results: list[list[Part]] = [[]]  # What came after each reply.
    for place, part in enumerate(parts):
        if part.name == "question":
            question, _, rest = _unquoted(part.body).partition("\n\n")
            if parts[place + 1 : place + 2] and parts[place + 1].name == "observation":
                question, _, rest = part.body.strip().partition("\n")  # A reply with no label.
                replies[-1].append(Part("thought", "", rest))
        elif results[-1] and _starts_a_reply(part, replies[-1], results[-1], part is parts[-1]):
            replies.append([part])
            results.append([])
        elif results[-1] or part.name == "observation":
            results[-1].append(part)
        elif part.name != "reflection" or replies[-1]:
            replies[-1].append(part)
    turns = [_turn(reply, result) for reply, result in zip(replies, results, strict=True)]
    after = _cut_bookkeeping(turns[-1])
    after = _cut_log_lines(turns) + after
    question = _PROMPT_WORDS.sub("", question).strip()
    return question, [turn for turn in turns if turn.reply.strip() or turn.observation], after


def _parts(text: str) -> Iterator[Part]:
    name, label = "text", ""
    body: list[str] = []
    for line in text.split("\n"):
        line = line[prefix.end() :] if (prefix := _PREFIX.match(line)) else line
        if mark := _QUESTION.match(line) or MARK_AT_LINE_START.match(line):
            yield Part(name, label, "".join(body))
            name = "question" if mark.re is _QUESTION else field_name(mark)
            label, line, body = mark[0], line[mark.end() :], []
        elif line.strip() == "{":  # JSON that is spread over many lines.
            yield Part(name, label, "".join(body))
            name, label, line, body = "object", line, "", []
        body.append(line + "\n")
    yield Part(name, label, "".join(body))


def _episodes(parts: list[Part]) -> Iterator[list[Part]]:
    episode: list[Part] = []
    latest = 0  # The highest step number so far.
    for part, following in zip(parts[1:], [*parts[2:], parts[0]][: len(parts) - 1], strict=True):
        if part.name == "question":
            new = _opens_an_episode(part, following, episode)
            part = part if new else part._replace(name="text")
        else:
            starts_again = part.name == "thought" and part.number == 1 and latest >= 1
            new = starts_again or (_opens_a_reply(part) and _has_ended(episode))
            new = new and not _finishes_again(part, following, episode)
        if new and episode:
            yield episode
            episode, latest = [], 0
        if episode or part.name != "text":
            episode.append(part)
            latest = max(latest, part.number or 0) if part.name != "question" else 0
    if episode:
        yield episode


def _label_word(part: Part) -> str:
    return re.sub(r"[^a-z]", "", part.label.lower())


def _opens_an_episode(question: Part, following: Part, episode: list[Part]) -> bool:
    """A page can hold questions too, but no first step follows them."""
    if following.name in {"question", "text"} or (following.number or 1) > 1:
        return False
    if not episode or episode[0].name != "question":
        return True
    usual = {"question", "claim", _label_word(episode[0])}
    return _label_word(question) in usual and _label_word(following) != "answer"


def _opens_a_reply(part: Part) -> bool:
    if part.name != "object":
        return part.name == "thought"
    keyed = re.search(r"""["'](?:thought|act|final|tool)""", part.text[:200], re.I)
    return bool(keyed) and not isinstance(parse_reply(part.text), Malformed)


def _has_ended(episode: list[Part]) -> bool:
    if not episode or episode[-1].name not in {"answer", "action", "observation", "object"}:
        return False
    last = episode[-1]
    if last.name == "observation":
        return bool(VERDICT.match(last.body.strip()))
    return _label_word(last) != "answer" and isinstance(parse_reply(last.text), Answer)


def _finishes_again(thought: Part, following: Part, episode: list[Part]) -> bool:
    """A model may run on, and finish twice in one step. With no question, it may be two runs."""
    if not episode or not (episode[0].name == "question" or (thought.number or 1) > 1):
        return False
    return all(
        part.name in {"action", "answer"} and isinstance(parse_reply(part.text), Answer)
        for part in (episode[-1], following)
    )


def _starts_a_reply(part: Part, reply: list[Part], result: list[Part], is_last: bool) -> bool:
    word = _label_word(part)
    if part.name == "object":
        in_json = any(each.name == "object" for each in reply[:2]) and bool(result[0].body.strip())
        return in_json and _opens_a_reply(part)
    if part.name == "answer":
        return word != "answer" or is_last
    if part.name == "observation":  # The model wrote no label, or nothing at all.
        return (part.number or 0) > (result[0].number or 0)
    if part.name not in {"thought", "action"}:
        return False
    if word == "act" and not any(_label_word(each) == "act" for each in reply[:3]):
        return False
    return result[0].number is None or part.number is not None


def _turn(reply: list[Part], result: list[Part]) -> Turn:
    turn = Turn(_unquoted("".join(part.text for part in reply)))
    if len(result) > 1 and result[-1].name == "reflection":
        turn.reflection = _unquoted(result.pop().body)
    while len(result) > 1 and result[1].name == "observation" and not result[0].body.strip():
        del result[0]  # The model began the label, and the program then wrote it again.
    if result:
        turn.observation = _unquoted(result[0].body + "".join(part.text for part in result[1:]))
    return turn


def _unquoted(text: str) -> str:
    """Undo the "> " that the kit puts before each later line, in a prompt or a printed trace."""
    return text.replace("\n    > ", "\n").replace(QUOTE, "\n").strip()


def _cut_bookkeeping(last: Turn) -> str:
    field = (
        "reflection" if last.reflection else "reply" if last.observation is None else "observation"
    )
    text: str = getattr(last, field)
    unpaired_fence = text.count("```") % 2  # It closes a block that the whole log sits in.
    for found in _BOOKKEEPING.finditer(text, text.find("\n") + 1 or len(text)):
        if found[0].strip() != "```" or unpaired_fence:
            setattr(last, field, text[: found.start()].strip())
            return text[found.start() :]
    return ""


def _cut_log_lines(turns: list[Turn]) -> str:
    """Only from an answer, and not lines that it quotes: a tool may well return a log."""
    last = turns[-1]
    if last.observation is not None or not isinstance(move := parse_reply(last.reply), Answer):
        return ""
    observed = {line.strip() for turn in turns for line in (turn.observation or "").split("\n")}
    for found in _LOG_LINE.finditer(move.text):
        if found[0].strip() not in observed:
            kept, cut, rest = last.reply.rpartition(move.text[found.start() :])
            last.reply = kept.strip() if cut else last.reply
            return cut and cut + rest + "\n"
    return ""
