"""Learn from a worked example: make its calls with the new values, and read the same fields."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from react_kit.english.planning.plan import Call, Field, Given, Node, Say
from react_kit.english.terms import Terms, read_terms, spelt
from react_kit.models.mock.goals import Value
from react_kit.models.mock.records.reading import TEXT, VALUE, failure, read_data, read_tables, show
from react_kit.models.mock.scratchpad import Scratchpad, succeeded
from react_kit.protocol.moves import Action, Answer
from react_kit.protocol.transcript import Exchange

Path = tuple[str, ...]
_CONDITIONS = {"if", "unless", "provided", "when", "whether"}


def plan_from_examples(question: str, pad: Scratchpad) -> Node | None:
    """The plan of the first example that is this question but for some values."""
    plans = (_plan(example, question, pad) for example in pad.transcript.examples)
    return next(filter(None, plans), None)


def _plan(example: Exchange, question: str, pad: Scratchpad) -> Node | None:
    turns = [turn for turn in example.turns if succeeded(turn) and not failure(turn.observation)]
    swaps = _differences(example.question, question)
    if swaps is None or not turns or not example.answer or Answer(example.answer).gives_up:
        return None
    known: list[tuple[str, Node]] = []  # What each result held, and how to get its like.
    used: set[str] = set()
    call: Node | None = None
    for turn in turns:
        if not isinstance(turn.move, Action) or not (tool := pad.tool(turn.move.tool)):
            return None
        arguments = {
            name: _source(value, swaps, known, used, example.question)
            for name, value in tool.spec.arguments(turn.move.input).items()
        }
        if None in arguments.values():
            return None
        call = Call(
            tool.name,
            {k: v for k, v in arguments.items() if v},
            f"In the example, {tool.name} comes next.",
        )
        data = read_data(turn.observation)
        known[:0] = [
            (text, Field(call, path) if path else call) for path, text in _fields(data, ())
        ]
    # A word that differs, and went into no call, makes it another question.
    return _answer(example.answer, swaps, known, call) if call and used == swaps.keys() else None


def _differences(old: str, new: str) -> dict[str, Any] | None:
    """The new value for each old one. None if the two differ in more than values of one kind."""
    before, after = (
        tuple(
            each
            for each in read_terms(text)
            if each.kind != "symbol" and each.lower not in {"the", "a", "an", "please"}
        )
        for text in (old, new)
    )
    if any(each.lower in _CONDITIONS for each in before[1:]) or (
        before[:1] and before[0].lower == "if"
    ):
        return None  # One run shows only one branch.
    swaps: dict[str, Any] = {}
    keys = [
        [each.kind if each.is_value else each.lower for each in terms] for terms in (before, after)
    ]
    for change, start, end, new_start, new_end in SequenceMatcher(
        None, keys[0], keys[1], autojunk=False
    ).get_opcodes():
        was, now = before[start:end], after[new_start:new_end]
        pairs = (
            [((a,), (b,)) for a, b in zip(was, now, strict=True) if a.lower != b.lower]
            if change == "equal"
            else [(was, now)]
        )
        for one, other in pairs:
            if not (_is_a_value(one) and _is_a_value(other)):
                return None
            if swaps.setdefault(str(_value(one)).lower(), _value(other)) != _value(other):
                return None
    kept = [
        str(_value((a,))).lower()
        for a in before
        if a.is_value and any(a.lower == b.lower for b in after)
    ]
    counts = [str(_value((a,))).lower() for a in before if a.is_value]
    return None if any(counts.count(each) > 1 and each in kept for each in swaps) else swaps


def _is_a_value(terms: Terms) -> bool:
    return (len(terms) == 1 and terms[0].is_value) or (
        0 < len(terms) < 4 and all(each.kind == "word" and not each.is_denial for each in terms)
    )


def _value(terms: Terms) -> Any:
    return terms[0].value if len(terms) == 1 and terms[0].is_value else spelt(terms)


def _source(
    value: Any, swaps: dict[str, Any], known: list[tuple[str, Node]], used: set[str], question: str
) -> Node | None:
    """Where an example's argument came from: its question, an earlier result, or nowhere."""
    text = show(value)
    plain = text.lower().removesuffix(".0")
    if plain in swaps:
        used.add(plain)
        return _given(str(swaps[plain]) if isinstance(value, str) else swaps[plain])
    if re.search(rf"(?i)(?<!\w){re.escape(text)}(?!\w)", question) and not any(
        old in plain for old in swaps
    ):
        return _given(value)
    if found := next(
        (node for held, node in known if held.removesuffix(".0") == text.removesuffix(".0")), None
    ):
        return found
    if not isinstance(value, str):
        return _given(value) if isinstance(value, bool) or not known else None
    template = _template(text, swaps, known, used)
    # A value that was read out of a result by eye cannot be found again.
    was_read = any(
        len(word) > 3 and word in held and word not in question
        for word in template.template.split()
        for held, _ in known
        if word[0].isupper() or word[0].isdigit()
    )
    return None if was_read else template if template.parts else _given(value)


def _given(value: Any) -> Node:
    return Given(Value(show(value), name=show(value), data=value))


def _template(
    text: str, swaps: dict[str, Any], known: list[tuple[str, Node]], used: set[str]
) -> Say:
    """A text with a place for each value in it that would be different this time."""
    sources = {old: _given(new) for old, new in swaps.items()}
    for held, node in known:
        if held and (not isinstance(node, Field) or node.path[-1] != "*" or held == text):
            sources.setdefault(held.lower(), node)
    parts: list[Node] = []

    def place(found: re.Match[str]) -> str:
        used.update([found[0].lower()] if found[0].lower() in swaps else [])
        parts.append(sources[found[0].lower()])
        return f"{{{len(parts) - 1}}}"

    pattern = "|".join(map(re.escape, sorted(sources, key=len, reverse=True))) or "(?!)"
    escaped = text.replace("{", "{{").replace("}", "}}")
    template = re.sub(rf"(?i)(?<![\w.])(?:{pattern})(?!\w|\.\d)", place, escaped)
    return Say(template if parts else text, parts)


def _answer(
    answer: str, swaps: dict[str, Any], known: list[tuple[str, Node]], last: Node
) -> Node | None:
    """The example's answer with the new fields in it. None if it took nothing from a result."""
    said = _template(answer, swaps, known, set())
    if not any(isinstance(each, Call | Field) for each in said.parts) or re.search(
        r"\d", re.sub(r"\{\d+\}", "", said.template)
    ):
        return None
    calls = list(
        dict.fromkeys(node.of if isinstance(node, Field) else node for _, node in reversed(known))
    )
    # Every call is made, in order, even if the answer takes nothing from it.
    shifted = re.sub(
        r"(?<!\{)\{(\d+)\}", lambda found: f"{{{int(found[1]) + len(calls)}}}", said.template
    )
    return Say(shifted, [*calls, *said.parts])


def _fields(data: Any, path: Path) -> Iterator[tuple[Path, str]]:
    """Each value in a result that can be reached again with no choice to make."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _fields(value, (*path, key))
    elif isinstance(data, list):
        yield (*path, "*"), str(len(data))
        if len(data) == 1 and isinstance(data[0], dict):
            yield from _fields(data[0], path)
    elif isinstance(data, str) and not path:
        row = next((each.rows[0] for each in read_tables(data) if len(each.rows) == 1), {})
        yield from (((key,), show(value)) for key, value in row.items() if key not in {TEXT, VALUE})
    if data is not None and not (isinstance(data, bool) and path):
        yield path, show(data)
