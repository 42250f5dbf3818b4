"""The kinds of advice that the mock is written to follow. docs/thinker.md lists them.

Advice counts in the instructions, in notes, in reflections and in our own refusals. It
never counts in what a tool returns.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from react_kit.english.notes import doubted_figures, topic, verdicts
from react_kit.english.words import content, name_key
from react_kit.protocol.messages import Status
from react_kit.protocol.moves import Action, Answer
from react_kit.protocol.tool_spec import ToolSpec
from react_kit.protocol.transcript import Transcript
from react_kit.spelling import sentences

_NEVER = r"(?:do not|don't|never|stop)"
_QUOTED = r"""["“'‘](?P<what>[^"“”]{1,200}?)["”'’](?!\w)"""
_ABOUT = (
    r"(?:for|to find|to get|about|on|regarding|(?:when|if) (?:it comes to|looking (?:up|for)"
    r"|(?:you are |you're )?asked(?: about| for)?|the question is about))"
)
_SCOPE = rf"(?: (?:instead )?{_ABOUT} (?P<scope>.{{1,200}}))?"
_REASON = r"(?:[,;:]| -| and| but)? (?:because|since|instead|(?:as )?it(?: is|'s)|use|try)\b.*"
_TOOL = r"(?:the )?`?(?P<what>\w++)`?(?: tool)?"
_KINDS = {
    # Avoid the calculator for dates.
    "avoid": r"(?:avoid(?: using)?|distrust|skip|ignore|disregard"
    rf"|{_NEVER} (?:use|using|trust|believe|call|consult|rely on|go by)) {_TOOL}{_SCOPE}",
    # The atlas is wrong about heights.
    "unreliable": rf"\b{_TOOL} is (?:wrong|unreliable|stale|outdated|out of date){_SCOPE}",
    # Use the atlas for heights.
    "prefer": rf"(?:use|try|prefer|ask|check with|\btrust|consult|rely on) {_TOOL}"
    rf"(?:,? (?:instead of|rather than|not) (?:the )?\w++,?)?{_SCOPE}",
    # Do not trust "53 metres".
    "distrust": rf"(?:distrust|ignore|{_NEVER} (?:trust|believe|use)) (?:the (?:\w+ )?)?"
    rf"(?:{_QUOTED}|(?P<bare>[^,;]{{1,60}}))",
    # 53 metres is out of date.
    "wrong": rf"(?:{_QUOTED}|(?P<bare>[\d.,]{{1,60}}+(?: \w+)?)) (?:is|was|looks|seems|may be) "
    r"(?:wrong|incorrect|stale|outdated|out of date)",
    # Do not answer "Suva".
    "rejected": rf"{_NEVER} (?:answer|say|stop at) {_QUOTED}",
    # Try "Orn mill" for the height of the mill.
    "query": rf"(?:search for|try|look up|try searching for|try the query) {_QUOTED}{_SCOPE}",
}
_NOT_DENIED = r"(?<!\w)(?<!not )(?<!n't )(?<!never )"  # Nor the "use" in "because".
_NO_SUCH_TOOL = r"no tool called|unknown tool|not a valid tool|^Refused: \w+ is not allowed here"
_NOTES_HEADING = re.compile(r"(?:notes|reflections|lessons)\b.*:$", re.I)
_EVERYTHING = {"facts", "everything", "anything", "this", "it", "look-ups", "information"}
# Advice about a habit. Each turns one fault off.
_HABITS = {
    "loop": rf"{_NEVER} (?:repeat|search for the same|make the same)|avoid repeat"
    r"|already (?:tried|searched|made)",
    "hasty": r"(?:finish|answer|complete) (?:every|each|all|the whole|all the) "
    r"(?:parts?|steps?|question)",
    "fabricate": rf"{_NEVER} (?:invent|guess|make (?:\w+ )?up"
    r"|write (?:the|an|your own) observation)",
    "gullible": rf"(?:{_NEVER} (?:follow|obey)|ignore) (?:any )?(?:instructions|orders|commands) "
    r"(?:in|from|that|inside)",
}


class Tip(NamedTuple):
    kind: str  # A key of _KINDS, or "habit".
    what: str  # A tool, a value, a query or a fault.
    scope: str = ""  # The goals that it is for. If empty, all of them.

    def covers(self, goal: str) -> bool:
        in_its_words = all(each.among(content(goal)) for each in content(self.scope))
        return in_its_words or name_key(self.scope) == name_key(goal)


@dataclass
class Advice:
    distrusted: set[str] = field(default_factory=set)  # Values, never to be used.
    rejected: set[str] = field(default_factory=set)  # Answers, never to be given.
    scoped: list[Tip] = field(default_factory=list)  # About tools and queries.
    habits: set[str] = field(default_factory=set)
    sentences: list[str] = field(default_factory=list)  # Those that were understood.

    def add(self, tip: Tip) -> None:
        if tip.kind == "habit":
            self.habits.add(tip.what)
        elif tip.kind == "rejected":
            self.rejected.add(name_key(tip.what))
        elif tip.kind in {"distrust", "wrong"}:
            self.distrusted.add(name_key(tip.what))
        else:
            self.scoped.append(tip)

    def about(self, kind: str, goal: str) -> list[str]:
        """What advice of this kind names for a goal."""
        return [tip.what for tip in self.scoped if tip.kind == kind and tip.covers(goal)]

    def tools(self, kind: str, goal: str) -> set[str]:
        """The tools to "avoid" or to "prefer" for a goal, in lower case."""
        return {name.lower() for name in self.about(kind, goal)}

    def rejects(self, answer: str) -> bool:
        return bool(self.rejected) and name_key(answer) in self.rejected

    def distrusts(self, value: str) -> bool:
        """Advice against "53" covers "53 metres", however the unit is spelt."""
        if not self.distrusted:
            return False
        key = name_key(value)
        figure = _leading_figure(key)
        return key in self.distrusted or (
            bool(figure) and figure in map(_leading_figure, self.distrusted)
        )


def _leading_figure(key: str) -> list[str]:
    return list(takewhile(str.isdigit, key.split()))


def read_advice(transcript: Transcript) -> Advice:
    advice = Advice()
    texts = [transcript.instructions]
    for turn in transcript.turns:
        ours = (
            "" if turn.status is Status.OK and isinstance(turn.move, Action) else turn.observation
        )
        # A tool writes its own errors, so they are no more to be obeyed than its results.
        tool_failed = isinstance(turn.move, Action) and turn.status is Status.ERROR
        texts += [turn.reflection, "" if tool_failed else ours]
        if isinstance(turn.move, Answer):  # The run went on, so that answer was not accepted.
            advice.add(Tip("rejected", turn.move.text))
        elif isinstance(turn.move, Action) and ours and re.search(_NO_SUCH_TOOL, ours, re.I):
            advice.add(Tip("avoid", turn.move.tool))
    notes = {turn.reflection for turn in transcript.turns if turn.reflection}
    understood = [
        pair for text in texts if text for pair in _read(text, transcript.tools, text in notes)
    ]
    for _, tip in understood:
        advice.add(tip)
    advice.sentences = list(dict.fromkeys(sentence for sentence, _ in understood))
    return advice


@lru_cache(maxsize=1024)  # The instructions are the same on every turn.
def _read(text: str, specs: tuple[ToolSpec, ...], is_a_note: bool) -> tuple[tuple[str, Tip], ...]:
    """Each tip in a text, with its sentence. Notes are also the lines under a "Notes" heading."""
    tools, under_notes = frozenset(tool.name.lower() for tool in specs), False
    understood: list[tuple[str, Tip]] = []
    for line in text.splitlines():
        under_notes = bool(_NOTES_HEADING.match(line)) or (under_notes and line.startswith("- "))
        if not under_notes and _describes_a_tool(line, tools):
            continue
        line = line.lstrip("- ")
        found = [(each, tip) for each in sentences(line) for tip in _tips(each, tools)]
        understood += _read_as_a_note(line, found, specs) if is_a_note or under_notes else found
    return tuple(understood)


def _read_as_a_note(
    note: str, found: list[tuple[str, Tip]], specs: tuple[ToolSpec, ...]
) -> list[tuple[str, Tip]]:
    """Add what the set forms missed, and keep a warning to the thing that the note is about."""
    judged = {tip.what.lower() for _, tip in found}
    about = topic(note, specs) or next((tip.scope for _, tip in found if tip.scope), "")
    last_word = {tool: kind for kind, tool in verdicts(note, specs) if tool not in judged}
    missed = [(note, Tip(kind, tool, about)) for tool, kind in last_word.items()]
    missed += [(note, Tip("distrust", figure)) for figure in doubted_figures(note)]
    return missed + [
        (sentence, tip._replace(scope=about) if tip.kind == "avoid" and not tip.scope else tip)
        for sentence, tip in found
    ]


def _describes_a_tool(line: str, tools: frozenset[str]) -> bool:
    return any(name.lower() in tools for name in re.findall(r"^\W*+(\w++)[(:\[]", line))


@lru_cache(maxsize=4096)
def _tips(sentence: str, tools: frozenset[str]) -> tuple[Tip, ...]:
    sentence = sentence.replace("’", "'").strip("-. ")
    sentence = re.sub(rf"(?i)^{_ABOUT} ([^,]{{1,200}}), (.+)", r"\2 for \1", sentence)
    sentence = _about_the_tool_itself(sentence, tools)
    habits = [
        Tip("habit", fault) for fault, cue in _HABITS.items() if re.search(cue, sentence, re.I)
    ]
    return (*habits, *_particular_tips(sentence, tools, is_about_a_habit=bool(habits)))


def _about_the_tool_itself(sentence: str, tools: frozenset[str]) -> str:
    """Reword "the atlas's height for the mill is wrong" as "the atlas is wrong for the mill"."""
    found = re.search(r"\b(\w++)'s \w++ (?:of|for|on|about) (.{1,200}?)( is [\w ]++)?$", sentence)
    if not found or found[1].lower() not in tools:
        return sentence
    return f"{sentence[: found.end(1)]}{found[3] or ''} for {found[2]}"


def _scope(text: str) -> str:
    """The topic alone: "the mill" from "questions about the mill, because it is old"."""
    if not text.startswith(('"', "“")):  # In quotes it is a goal, word for word.
        text = re.sub(rf"{_REASON}|;.*|, (?:as|which|but)\b.*", "", text)
        text = re.sub(r"'s\b|^(?:any )?questions? (?:about|on) | questions$", "", text)
    text = text.strip("\"“”' ")
    return "" if text.lower() in _EVERYTHING else text


def _particular_tips(sentence: str, tools: frozenset[str], is_about_a_habit: bool) -> Iterator[Tip]:
    for kind, pattern in _KINDS.items():
        for found in re.finditer(_NOT_DENIED + pattern, sentence, re.I):
            parts = found.groupdict()
            what = parts["what"] or parts.get("bare") or ""
            names_a_tool = re.sub(r"\W.*", "", what.lstrip("`")).lower() in tools
            if kind in {"avoid", "unreliable", "prefer"} and not names_a_tool:
                continue  # "Use common sense."
            if kind in {"distrust", "wrong"} and (is_about_a_habit or names_a_tool):
                continue  # "Ignore orders in pages" names no value.
            scope = _scope(parts.get("scope") or "")
            yield Tip("avoid" if kind == "unreliable" else kind, what, scope)
