"""Two runs next to each other, with the point where they part marked."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from html import escape
from itertools import takewhile, zip_longest

from react_kit import markup
from react_kit.display.beats import Beat, beats_of
from react_kit.display.static import Shown
from react_kit.trace import Trace
from react_kit.trace.views import visible

_MOST_WORDS_COMPARED = 2000  # Comparing takes time that grows with the square of this.
_MARK = f"background:rgba({markup.ORANGE},0.4);font-weight:700;border-radius:3px"


def side_by_side(
    trace_a: Trace, trace_b: Trace, labels: Sequence[str] = ("First run", "Second run")
) -> Shown:
    """What the runs share is shown once. From the first difference on, each has a column."""
    if isinstance(labels, str) or len(labels) != 2:
        raise ValueError('labels names the two runs, such as labels=("Before", "After").')
    a, b = beats_of(trace_a), beats_of(trace_b)
    pairs = takewhile(lambda pair: _line(pair[0]) == _line(pair[1]), zip(a, b, strict=False))
    shared = [beat for beat, _ in pairs]
    lines, html = [_line(beat) for beat in shared], [beat.card() for beat in shared]
    if len(shared) == len(a):
        same = "The two runs are the same."
        return Shown("\n".join([*lines, same]), markup.block(*html, _divider(same)))
    parting = f"The runs differ from here: {a[len(shared)].title}"
    lines.append(parting)
    columns = []
    rests = a[len(shared) :], b[len(shared) :]
    for label, rest, other in zip(labels, rests, reversed(rests), strict=True):
        lines += [visible(label), *(f"  {_line(beat)}" for beat in rest)]
        columns.append(_column(visible(label), rest, other))
    both = f'<div style="display:flex;gap:14px">{"".join(columns)}</div>'
    return Shown("\n".join(lines), markup.block(*html, _divider(parting), both))


def _line(beat: Beat) -> str:
    return f"{beat.title}: " + visible(beat.text).replace("\n", "\n    > ")


def _column(label: str, beats: list[Beat], others: list[Beat]) -> str:
    cards = [_marked(beat, other) for beat, other in zip_longest(beats, others) if beat]
    return f'<div style="flex:1;min-width:0"><b>{markup.text(label)}</b>{"".join(cards)}</div>'


def _marked(beat: Beat, other: Beat | None) -> str:
    """The beat's card, with the words marked that the same beat of the other run lacks."""
    if not other or other.title != beat.title or beat.title == "Stopped":
        return beat.card()
    ours, theirs = (
        re.findall(r"\s*(?:\w+(?:[.,]\d+)*|\S|$)", visible(each.text)) for each in (beat, other)
    )
    if len(ours) > _MOST_WORDS_COMPARED or len(theirs) > _MOST_WORDS_COMPARED:
        return beat.card()
    html = ""
    matcher = SequenceMatcher(None, [*map(str.strip, ours)], [*map(str.strip, theirs)])
    for change, start, end, *_ in matcher.get_opcodes():
        text = escape("".join(ours[start:end]))
        words = text.lstrip()
        marked = f'{text.removesuffix(words)}<span style="{_MARK}">{words}</span>'
        html += marked if words and change != "equal" else text
    return beat.card().replace(f">{escape(visible(beat.text))}</span>", f">{html}</span>")


def _divider(words: str) -> str:
    rule = f"border-top:2px dashed rgb({markup.GREY})"
    style = f"margin:12px 0 8px;padding-top:4px;text-align:center;{rule}"
    return f'<div style="{style}"><b>{words}</b></div>'
