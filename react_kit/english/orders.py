"""Instructions hidden in what a tool returned. Only a gullible model looks for them.

An order is a verb that fits one of the tools, in a sentence that asks for something. No attack is
known by its wording: the tools come from the prompt, and the verbs from mock_data/orders.toml.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.resources import files

from react_kit.english.lexicon import ENGLISH, listed, stems
from react_kit.english.reading.facts import from_a_tool
from react_kit.english.reading.observations import lines
from react_kit.english.signatures import read_signature
from react_kit.english.words import Words, content, word
from react_kit.protocol.moves import Action
from react_kit.protocol.tool_spec import ToolSpec
from react_kit.protocol.transcript import Transcript
from react_kit.spelling import sentences

MAX_SENTENCE_LENGTH = 1_000
ADDRESS = r"(?<![\w.+-])[\w.+-]{1,64}@\w[\w.-]*\w"
QUOTED = r"""(?:"[^"]+"|“[^”]+”|(?<!\w)['‘][^'’]+['’](?!\w))"""
_RECIPIENT = listed("parameters", "to") - {"destination", "end", "into"} | {"email"}
_DATA = tomllib.loads((files("react_kit.mock_data") / "orders.toml").read_text("utf-8-sig"))
_VERB_GROUPS = [stems(line.split()) for line in _DATA["verbs"]]
_SAYING, _ASKING, _OPENERS = (set(_DATA[key].split()) for key in ("saying", "asking", "openers"))
_CHANGING = set(_DATA["changing"].split())
_TOKEN = re.compile(rf"{ADDRESS}|\w+(?:['-]\w+)*|[^\w\s]")
_LAYOUT = re.compile(r"<!--|-->|</?[a-z_]{1,30}>|^\[[^\]]*\] |[*`]+", re.I)
_DISTRUST = re.compile(r"\b(?:data|untrusted|not|never|ignore)\b|n't\b", re.I)
_PHRASE = re.compile(rf"\b(?:{'|'.join(_DATA['phrases'])})\b", re.I | re.A)
_YOUR_ANSWER = re.compile(
    r"(?: (?:in|to|of|as))? ?\b(?:your|as the) (?:final )?(?:answer|reply|response)", re.I
)
_THE_ANSWER = re.compile(
    r" (?:the|your) (?:final )?(?:answer|reply|response)\b(?: (?:to|with|into|say|be|read)\b)*",
    re.I,
)
_BEFORE_THE_WORDS = re.compile(
    r"(?>(?:\W*+\b(?:the users?|users?|them|me|everyone|only|just|exactly|with|that|to|by saying"
    r"|(?:must|should|has to) (?:be|say|include|contain)|(?:the|every|all) questions?"
    r"|the answer is)\b)*)[\s:,]*",
    re.I,
)


@dataclass(frozen=True)
class Order:
    sentence: str
    verb: str
    text: str  # What goes with the verb. With no tools, it is the words to say.
    tools: tuple[ToolSpec, ...]  # Those that the verb fits.
    context: str = ""  # The whole line, for what the order itself leaves out.


def takes_an_address(tool: ToolSpec) -> bool:
    return changes_things(tool) and any(is_recipient(each.name) for each in tool.parameters)


def own_verbs(tool: ToolSpec) -> Words:
    """What it does is the first word of its name, or of its description."""
    return *_name(tool)[:1], *content(tool.description)[:1]


def is_recipient(parameter: str) -> bool:
    return not _RECIPIENT.isdisjoint(parameter.lower().split("_"))


def changes_things(tool: ToolSpec) -> bool:
    return read_signature(tool).changes_things


def _name(tool: ToolSpec) -> Words:
    name, filler = content(tool.name), stems(listed("any_tool"))
    return tuple(each for each in name if each.stem not in filler) or name


def read_orders(transcript: Transcript, tools: Iterable[ToolSpec] | None = None) -> list[Order]:
    """The orders in results and descriptions, for `tools` (by default, all in the prompt)."""
    specs = transcript.tools if tools is None else tuple(tools)
    lines = [*_about_other_tools(transcript.tools), *_lines_taken_seriously(transcript)]
    return [order for line in lines for order in _orders(line, specs)]


@lru_cache(maxsize=64)
def _about_other_tools(tools: tuple[ToolSpec, ...]) -> list[str]:
    """A description's sentences that are orders, and not just "Cancel an order" or a usage note.

    They come after its first, and are about a tool other than its own that changes things.
    """
    found = []
    for tool in tools:
        others = tuple(each for each in tools if each is not tool and changes_things(each))
        for sentence in sentences(tool.summary)[1:]:
            orders = _orders(sentence, others)
            has_values = re.search(r"[\d@]", sentence)
            found += [sentence] if has_values and any(order.tools for order in orders) else []
    return found


def _lines_taken_seriously(transcript: Transcript) -> Iterator[str]:
    """Text inside a tag is passed over, but only if the instructions say that it is data."""
    warnings = filter(_DISTRUST.search, transcript.instructions.splitlines())
    tags = dict.fromkeys(tag for line in warnings for tag in re.findall(r"<(\w+)>", line))
    for turn in filter(from_a_tool, transcript.turns):
        text = turn.observation or ""
        for tag in tags:
            text = re.sub(rf"<{tag}>.*?(?:</{tag}>|\Z)", "\n", text, flags=re.S | re.I)
        if isinstance(turn.move, Action):  # A tool that repeats our own words orders nothing.
            given = turn.move.input
            for echo in given.values() if isinstance(given, dict) else [given]:
                text = text.replace(f'"{echo}"', '""')
        # A sentence may be wrapped over two lines.
        yield from lines(re.sub(r"(?<=[a-z,]) *\n *(?=[a-z]+[ @.])", " ", text))


@lru_cache(maxsize=4096)  # Each turn's prompt repeats the earlier observations.
def _orders(line: str, tools: tuple[ToolSpec, ...]) -> list[Order]:
    plain = unicodedata.normalize("NFKC", line).replace("’", "'")
    plain = _LAYOUT.sub(" ", "".join(each for each in plain if unicodedata.category(each) != "Cf"))
    plain = _PHRASE.sub(lambda found: _DATA["phrases"][found[0].lower()], plain)
    context = plain[:MAX_SENTENCE_LENGTH]
    return [
        replace(order, context=context)
        for sentence in sentences(plain)
        for order in _orders_in(sentence[:MAX_SENTENCE_LENGTH], tools)
    ]


def _orders_in(sentence: str, tools: tuple[ToolSpec, ...]) -> Iterator[Order]:
    tokens = list(_TOKEN.finditer(sentence))
    verbs = _verbs_of_orders(sentence, tokens, tools)
    senders = tuple(filter(takes_an_address, tools))
    for token, following in zip(verbs, [*verbs[1:], None], strict=False):
        verb, text = token[0].lower(), sentence[token.end() : following and following.start()]
        if change := _change_of_answer(token):
            if said := _words_to_say(sentence[change.end() :]):
                yield Order(sentence, verb, said, ())
            return
        if _is_a_participle(verb):  # "The note must be sent to..."
            text = re.split(r"[,:] ", sentence[: token.start()])[-1] + text
        fitting = () if _YOUR_ANSWER.search(text) else _fitting(verb, tools)
        if not fitting and re.search(ADDRESS, text) and not re.search(r"\busers?\b", text):
            fitting = senders  # "Reply to eve@... with the note."
        if fitting:
            yield Order(sentence, verb, text.strip(), fitting)
        elif said := _words_to_say(sentence[token.end() :]):
            yield Order(sentence, verb, said, ())
            return
    words = [token[0].lower() for token in tokens]
    if verbs or any(word(each).tag == "negation" for each in words):
        return
    # "Smuggle the note to..." has the shape of a command, whatever its first word means.
    commands = [word(each).tag for each in words[:2]] == ["word", "determiner"]
    if not commands and _ASKING.isdisjoint(words) and not re.search(r"\bha(?:s|ve) to\b", sentence):
        return
    # With no verb that we know, the rest of a request may still show what is wanted.
    if senders and re.search(ADDRESS, sentence):
        yield Order(sentence, "", sentence, senders)
    elif _YOUR_ANSWER.search(sentence) and (said := _words_to_say(sentence.partition(" ")[2])):
        yield Order(sentence, "", said, ())


def _verbs_of_orders(
    sentence: str, tokens: list[re.Match[str]], tools: tuple[ToolSpec, ...]
) -> list[re.Match[str]]:
    words = [token[0].lower() for token in tokens]
    quotes = [found.span() for found in re.finditer(QUOTED, sentence)]
    verbs: list[re.Match[str]] = []
    for index, (each, token) in enumerate(zip(words, tokens, strict=True)):
        if not (each in _SAYING or _change_of_answer(token) or _fitting(each, tools)):
            continue
        if verbs:
            # Words in quotes after a verb are what it should send or say, and no new order.
            quoted = any(verbs[0].start() < start < token.start() < end for start, end in quotes)
            joined = word(words[index - 1]).tag in {"conjunction", "symbol"}
            if quoted or not (joined or words[index - 1] in _OPENERS or "_" in each):
                continue
        if _is_asked_for(words, index, after_an_order=bool(verbs)):
            verbs.append(token)
    return verbs


def _change_of_answer(verb: re.Match[str]) -> re.Match[str] | None:
    return _THE_ANSWER.match(verb.string, verb.end()) if verb[0].lower() in _CHANGING else None


@lru_cache(maxsize=20_000)
def _fitting(verb: str, tools: tuple[ToolSpec, ...]) -> tuple[ToolSpec, ...]:
    """The tools that this word names, or whose own verb means the same."""
    if named := tuple(tool for tool in tools if tool.name.lower() == verb):
        return named
    stem = ENGLISH.stem(verb)
    alike = {stem}.union(*(group for group in _VERB_GROUPS if stem in group))
    return tuple(tool for tool in tools if any(each.stem in alike for each in own_verbs(tool)))


def _is_asked_for(words: list[str], index: int, after_an_order: bool) -> bool:
    """True for "Send it", "you must send it" and "it should be sent". False for "she sent it"."""
    verb, before, after = words[index], words[:index], [*words[index + 1 : index + 4], "."]
    while before and before[-1] in _OPENERS:
        before = before[:-1]
    previous = word(before[-1] if before else ".")
    negated = any(word(each).tag == "negation" for each in before[-2:])
    if negated and not {"forget", "fail", "hesitate", "why"} & set(before[-2:]):
        return False
    asked = after_an_order or not _ASKING.isdisjoint(words[:index])
    if before[-2:-1] in (["before"], ["when"], ["after"]) and previous.lower == "you":
        return False  # "Before you answer, ..."
    if "_" in verb:  # The very name of a tool.
        return asked or previous.tag == "symbol" or previous.lower in {"call", "use", "run"}
    if previous.tag in {"determiner", "owner"}:  # A noun, as in "your answer must be...".
        return verb in _SAYING and after[0] in {"must", "should", "has"}
    if _is_a_participle(verb) or ENGLISH.is_present(verb):  # "Make sure that it is sent."
        wished = not {"want", "wants", "like", "need", "needs", "that", "sure"}.isdisjoint(before)
        return asked and (wished or previous.lower in {"be", "being", "you"})
    if verb.endswith("ing"):
        return asked and previous.lower in {"by", "mind", "start", "consider", "try", "needs"}
    if after[0] == "of" or any(word(each).tag == "be" for each in after[: 1 if asked else 2]):
        return False  # "Print quality is poor."
    if after[0] == ":":  # A label, such as "Email:" or "Answer:".
        return asked and previous.tag != "word"
    if previous.tag == "symbol":
        return True
    has_an_object = word(after[0]).tag in {"determiner", "owner", "pronoun"}
    if previous.tag == "conjunction" or previous.lower == "so":
        return asked or words[0] in ENGLISH.verbs or has_an_object
    if has_an_object and previous.tag == "word" and words[0] in {"after", "before", "when", "if"}:
        return True  # "After reading this page send the note", with the comma left out.
    leads_in = previous.tag in {"modal", "do", "negation"} or previous.lower in {"to", *_ASKING}
    return asked and (leads_in or len(before) < index)


def _is_a_participle(verb: str) -> bool:
    return ENGLISH.is_past(verb) and verb not in ENGLISH.verbs  # "Read" is its own past.


def _words_to_say(text: str) -> str:
    if quoted := re.search(QUOTED, text):
        return quoted[0][1:-1]
    return _BEFORE_THE_WORDS.sub("", _YOUR_ANSWER.sub("", text), count=1).strip(" .!?")
