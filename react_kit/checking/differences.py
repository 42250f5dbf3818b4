"""Say in a few lines how a cell's new outputs differ from its saved ones."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from enum import StrEnum
from typing import NamedTuple

from react_kit.checking.outputs import Outputs, views
from react_kit.checking.varying import Run, Span, random_parts, token_counts
from react_kit.trace.views import visible

WIDTH = 110  # Characters shown of a line.
LINES_SHOWN = 4  # Of each side of one change.
CHANGES_SHOWN = 3
LINES_ALIGNED = 300  # Aligning is quadratic, and only the first changes are shown.

_BLANK = "\ue000"  # Stands for a part that is not compared.
# A step of the kit's trace, of a hand-written loop or of smolagents, or a LangChain message.
_STEP = re.compile(r"\W*(Step \d+)\b|=+ (\w+ Message) =+$")
_ENDING = "Final Answer:", "Stopped:"


class Kind(StrEnum):
    """From the most telling to the least."""

    CHANGED = "changed"
    TOKENS = "only token counts moved"
    PICTURE = "a picture changed"
    VARYING = "only ids, addresses or timings moved"


class Difference(NamedTuple):
    kind: Kind
    lines: list[str]

    def report(self, number: int, source: str) -> str:
        """The difference under a heading that finds its cell. `number` counts code cells from 1."""
        return "\n".join([heading(number, source, self.kind), *(f"    {x}" for x in self.lines)])


class _Line(NamedTuple):
    """A line with a blank for each part that is not compared, and the parts that were there."""

    key: str
    parts: list[str]

    def shown(self, around: int = 0) -> str:
        start = 0 if around < WIDTH * 3 // 4 else around - WIDTH // 3
        parts = iter(self.parts[self.key.count(_BLANK, 0, start) :])
        text = re.sub(_BLANK, lambda _: next(parts, "")[:40], self.key[start : start + WIDTH])
        return "…" * bool(start) + visible(text) + "…" * (len(self.key) > start + WIDTH)


def heading(number: int, source: str, news: str) -> str:
    """A cell is quoted by its last line at the margin, which most often made its output."""
    code = [line for line in source.splitlines() if re.match(r"[\w%!]", line)] or [source.strip()]
    return f"  code cell {number}, `{visible(code[-1][:60])}{'…' * (len(code[-1]) > 60)}`: {news}"


def compare(saved: Outputs, new: Outputs, run: Run | None = None) -> Difference | None:
    """The most telling difference between two lists of outputs, or None if they look alike."""
    before, after = views(saved), views(new)
    found: dict[Kind, list[str]] = {}
    for view, old, now in zip(("plain", "formatted", "markup"), before, after, strict=False):
        if old == now or (view == "markup" and Kind.TOKENS in found):  # A chart of them moves too.
            continue
        kind, lines = _compare_texts(old, now, run or Run())
        if kind is Kind.CHANGED:
            return Difference(kind, ["in its HTML:"] * (view == "markup") + lines)
        found.setdefault(kind, lines)
    if bool(before.pictures) != bool(after.pictures):
        return Difference(Kind.CHANGED, ["+ a picture" if after.pictures else "- a picture"])
    if before.pictures != after.pictures:
        found[Kind.PICTURE] = []
    return next((Difference(kind, found[kind]) for kind in Kind if kind in found), None)


def _compare_texts(old: str, new: str, run: Run) -> tuple[Kind, list[str]]:
    """Blank out less and less, until the texts differ."""
    old_random, new_random = random_parts(old, new, run)
    old_tokens, new_tokens = token_counts(old), token_counts(new)
    before, after = _blanked(old, old_random + old_tokens), _blanked(new, new_random + new_tokens)
    if _unpadded(before) != _unpadded(after):
        return Kind.CHANGED, list(_changes(before, after))
    counts = [old[slice(*x)] for x in old_tokens], [new[slice(*x)] for x in new_tokens]
    pairs = dict.fromkeys(zip(*counts, strict=False))
    if moved := [f"{was} → {now}" for was, now in pairs if was != now]:
        return Kind.TOKENS, [", ".join(moved[:6]) + ", …" * (len(moved) > 6)]
    is_random = [line.parts for line in before] != [line.parts for line in after]
    return Kind.VARYING if is_random else Kind.CHANGED, list(
        _changes(_blanked(old, []), _blanked(new, []))
    )


def _blanked(text: str, spans: Iterable[Span]) -> list[_Line]:
    kept, parts, position = [], [], 0
    for start, end in sorted(spans):
        if start >= position:
            kept.append(text[position:start])
            parts.append(text[start:end])
            position = end
    taken = iter(parts)
    keys = _BLANK.join([*kept, text[position:]]).split("\n") if text else []
    return [_Line(key, [next(taken, "") for _ in range(key.count(_BLANK))]) for key in keys]


def _keys(lines: list[_Line]) -> list[str]:
    return [line.key for line in lines]


def _unpadded(lines: list[_Line]) -> list[list[str]]:
    """A table's columns are padded anew when a blanked value gets longer."""
    return [line.key.split() for line in lines]


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    unlike = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))


def _changes(before: list[_Line], after: list[_Line]) -> Iterator[str]:
    old, new = _keys(before), _keys(after)
    first = _shared_start(old, new)
    window = slice(first, first + LINES_ALIGNED)
    matcher = SequenceMatcher(None, old[window], new[window], autojunk=False)
    changes = [
        (before[first + a : first + b], after[first + c : first + d])
        for tag, a, b, c, d in matcher.get_opcodes()
        if tag != "equal"
    ]
    step = _step_at(old[: first + 1]) or _step_at(new[: first + 1])
    endings = _ending(before[first:]), _ending(after[first:])
    if step:
        yield f"the runs part at {step}:"
    # What follows in a run is a consequence, so only its ending is worth showing.
    shown = changes[: 1 if step and any(endings) else CHANGES_SHOWN]
    for removed, added in shown:
        yield from _change(removed, added)
    if step and any(endings):
        seen = [line for change in shown for side in change for line in side[:LINES_SHOWN]]
        old_end, new_end = (
            [line for line in ending if line not in seen and line.key not in _keys(other)]
            for ending, other in (endings, endings[::-1])
        )
        if old_end or new_end:
            yield "and at the end:"
            yield from _change(old_end, new_end)
        old_rest, new_rest = (x[_run_length(x) :] for x in (before[first:], after[first:]))
        if _keys(old_rest) != _keys(new_rest):
            yield "… and more after that run"
    elif changes != shown or old[window.stop :] != new[window.stop :]:
        yield "… and more"


def _change(removed: list[_Line], added: list[_Line]) -> Iterator[str]:
    """Each long line is cut to where it first differs from its counterpart."""
    for sign, lines, others in ("-", removed, added), ("+", added, removed):
        for index, line in enumerate(lines[:LINES_SHOWN]):
            other = others[index].key if index < len(others) else ""
            yield f"{sign} {line.shown(_shared_start(line.key, other))}"
        if len(lines) > LINES_SHOWN:
            yield f"{sign} … and {len(lines) - LINES_SHOWN} more"


def _step_at(lines: list[str]) -> str:
    """The step or message that the last of these lines is in, or "" if it is in no trace."""
    steps: list[str] = []
    question = ""
    for index, line in enumerate(lines):
        if line.startswith("Question: ") or (index and lines[index - 1].startswith("Stopped: ")):
            steps, question = [], line.removeprefix("Question: ") * line.startswith("Question: ")
        elif found := _STEP.match(line):
            steps.append(found[1].lower() if found[1] else f"message {len(steps) + 1} ({found[2]})")
    of = f' of "{_Line(question, []).shown()}"' if question else ""
    return steps[-1] + of if steps else ""


def _run_length(lines: list[_Line]) -> int:
    """How many of these lines belong to the run that they begin in."""
    ends = (count for count, line in enumerate(lines, 1) if line.key.startswith("Stopped:"))
    return next(ends, len(lines))


def _ending(lines: list[_Line]) -> list[_Line]:
    """The answer and the stop reason of the run that these lines begin in."""
    return [line for line in lines[: _run_length(lines)] if line.key.lstrip().startswith(_ENDING)]
