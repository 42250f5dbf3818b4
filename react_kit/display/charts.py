"""Charts of plain data. Each has a text form with the same numbers, which is its alt text too."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import cycle
from numbers import Real

from react_kit import markup
from react_kit.display.drawing import (
    LINE_HEIGHT,
    MARGIN,
    WIDE,
    Drawing,
    Picture,
    Point,
    for_any_screen,
    paint,
    width_of,
    wrap,
)
from react_kit.display.static import Shown, table
from react_kit.trace import Trace, estimate_tokens
from react_kit.trace.step import CHARACTERS_PER_TOKEN

PLOT_HEIGHT, PLOT_LEFT = 200, 66
# A line has its own dashes and its own mark, so that colour is never the only signal.
_LINE_STYLES = [
    (markup.BLUE, "none", "circle"),
    (markup.ORANGE, "8 5", "square"),
    (markup.GREEN, "2 5", "triangle"),
    (markup.PURPLE, "12 4 2 4", "diamond"),
    (markup.RED, "5 3", "wedge"),
]
_TOKEN_KINDS = {  # From faint to strong, so that they differ without colour too.
    "sent again": paint(markup.GREY, 0.3),
    "new in the prompt": paint(markup.GREEN, 0.6),
    "reply": paint(markup.BLUE),
}
_MARKS = {
    "square": [(-4, -4), (4, -4), (4, 4), (-4, 4)],
    "triangle": [(0, -5), (5, 4), (-5, 4)],
    "diamond": [(0, -6), (6, 0), (0, 6), (-6, 0)],
    "wedge": [(0, 5), (5, -4), (-5, -4)],
}


def bar_chart(values: Mapping[str, float], title: str, unit: str = "", *, note: str = "") -> Shown:
    """One bar for each label, in the order given. `note` is small print under the chart."""
    return for_any_screen(partial(_bars, values, title, unit, note))


def _bars(values: Mapping[str, float], title: str, unit: str, note: str, width: int) -> Picture:
    suffix = unit if unit in {"", "%"} else f" {unit}"
    numbers = [_finite(value, label) for label, value in values.items()]
    written = [_written(number) + suffix for number in numbers]
    labels = [wrap(str(label), width / 3) for label in values]
    sheet, y = titled_chart(width, title)
    left = MARGIN + 12 + max((width_of(line) for label in labels for line in label), default=0)
    room = width - left - MARGIN - 8 - max(map(width_of, written), default=0)
    low, high = min([0, *numbers]), max([0, *numbers])
    scale = room / (high - low or 1)
    zero, top = left - low * scale, y
    for label, number, words in zip(labels, numbers, written, strict=True):
        height = 12 + LINE_HEIGHT * len(label)
        middle, end = y + height / 2, zero + number * scale
        sheet.lines(left - 10, middle, label, "end")
        sheet.box(min(zero, end), middle - 10, abs(end - zero), 20, rx=2, fill=paint(markup.BLUE))
        sheet.text(max(zero, end) + 8, middle, words, look="bold")
        y += height
    sheet.path([(zero, top), (zero, y)], paint(markup.GREY))
    rows = [f"{label}: {words}" for label, words in zip(values, written, strict=True)]
    return finished_chart(sheet, y, title, "\n".join(rows), note or "Nothing to show." * (not rows))


def tool_use(traces: Trace | Iterable[Trace], *, note: str = "") -> Shown:
    """How often the model asked for each tool, whether or not the call worked."""
    runs = [traces] if isinstance(traces, Trace) else list(traces)
    calls = Counter(step.tool for run in runs for step in run.steps if step.tool)
    title = f"Tool calls in {len(runs):,} run" + "s" * (len(runs) != 1)
    return bar_chart(dict(calls.most_common()), title, note=note)


def tokens_by_step(trace: Trace, up_to: int | None = None) -> Shown:
    """What each call to the model cost, and how much of it had been sent before."""
    return for_any_screen(partial(_token_bars, trace, up_to))


def _token_bars(trace: Trace, up_to: int | None, width: int) -> Picture:
    rows = []
    for step in trace.steps:
        again = estimate_tokens(step.prompt_change.keep)
        rows.append((again, step.prompt_tokens - again, step.reply_tokens))
    ceiling, right = _round_up(max(map(sum, rows), default=0)), width - MARGIN
    rows = rows[:up_to]  # The axes stay those of the whole run.
    extent = "in all" if len(rows) == len(trace.steps) else "so far"
    title = f"Tokens by step: about {sum(map(sum, rows)):,} {extent}"
    sheet, top = titled_chart(width, title)
    top = legend(sheet, top, _TOKEN_KINDS) + 14
    y_of = _axes(sheet, top, right, ceiling, _written)
    slot = (right - PLOT_LEFT) / max(1, len(trace.steps))
    bar, gap = min(56, slot * 0.72), 1.5
    places = [PLOT_LEFT + slot * (index + 0.5) for index in range(len(trace.steps))]
    for x, row in zip(places, rows, strict=False):
        total = 0
        for tokens, colour in zip(row, _TOKEN_KINDS.values(), strict=True):
            total += tokens
            if tokens:
                height = max(0.5, y_of(0) - y_of(tokens) - gap)
                sheet.box(x - bar / 2, y_of(total) + gap, bar, height, fill=colour)
        if slot > width_of(_written(total)):
            sheet.text(x, y_of(total) - 10, _written(total), "middle", "bold", 13)
    bottom = _count_along(sheet, places, y_of(0), "Step")
    numbers = table(
        ["step", *_TOKEN_KINDS, "total"], [(n, *row, sum(row)) for n, row in enumerate(rows, 1)]
    )
    note = f"Estimated at {CHARACTERS_PER_TOKEN} characters a token."
    if not any(step.prompt_length for step in trace.steps):
        note += " This trace has no prompts, so only replies count."
    return finished_chart(sheet, bottom, title, numbers.text, note)


def success_by_trial(
    shares: Mapping[str, Sequence[float]], title: str = "Success by trial", *, note: str = ""
) -> Shown:
    """One line for each label. Its values are the shares, 0 to 1, solved after each trial."""
    series = {str(name): [_share(each, name) for each in row] for name, row in shares.items()}
    if not series or not all(series.values()):
        raise ValueError('Each line needs at least one share, such as {"retry": [0.3, 0.4]}.')
    return for_any_screen(partial(_trial_lines, series, title, note))


def _trial_lines(series: Mapping[str, list[float]], title: str, note: str, width: int) -> Picture:
    trials = max(map(len, series.values()))
    keys = {name: f"{name} {row[-1]:.0%}" for name, row in series.items()}
    beside = width == WIDE  # Otherwise the keys go under the plot.
    right, key_x = (width - 190, width - 180) if beside else (width - MARGIN, MARGIN)
    sheet, top = titled_chart(max(width, key_x + 62 + max(map(width_of, keys.values()))), title)
    y_of = _axes(sheet, top + 6, right, 1, "{:.0%}".format)
    places = [PLOT_LEFT + (right - PLOT_LEFT) * (n + 0.5) / trials for n in range(trials)]
    styles = dict(zip(series, cycle(_LINE_STYLES)))
    bottom = _count_along(sheet, places, y_of(0), "Trial")
    key_y = -math.inf if beside else bottom
    for name in sorted(series, key=lambda name: -series[name][-1]):
        points = [(x, y_of(share)) for x, share in zip(places, series[name], strict=False)]
        _line(sheet, points, points, *styles[name])
        key_y = max(points[-1][1], key_y + 20)  # Level with its line, unless that place is taken.
        sample: list[Point] = [(key_x, key_y), (key_x + 36, key_y)]
        _line(sheet, sample, [(key_x + 18, key_y)], *styles[name])
        sheet.text(key_x + 44, key_y, keys[name])
    bottom = max(key_y + 10, bottom)
    rows = [f"{name}: {', '.join(f'{each:.0%}' for each in row)}" for name, row in series.items()]
    return finished_chart(sheet, bottom, title, "\n".join(rows), note)


def grid(shares: Mapping[str, Mapping[str, float]], title: str, *, note: str = "") -> Shown:
    """A table of shares from 0 to 1, with a stronger colour for a larger share."""
    columns = list(dict.fromkeys(column for row in shares.values() for column in row))
    if not columns:
        raise ValueError('A grid needs at least one cell, such as {"loop": {"no guard": 0.2}}.')
    return for_any_screen(partial(_shaded_cells, shares, columns, title, note))


def _shaded_cells(
    shares: Mapping[str, Mapping[str, float]], columns: list[str], title: str, note: str, width: int
) -> Picture:
    """On a phone, the columns that do not fit go in another block below."""
    words = [word for column in columns for word in str(column).split()]
    cell = max(68, (width - 160) / max(4, len(columns)), *(width_of(w) * 0.9 + 12 for w in words))
    left = MARGIN + 10 + max(width_of(str(row)) for row in shares)
    across = len(columns) if width == WIDE else max(1, int((width - left - MARGIN) / cell))
    sheet, y = titled_chart(left + cell * min(across, len(columns)) + MARGIN, title)
    rows = {name: [name] for name in shares}
    for block in (columns[start : start + across] for start in range(0, len(columns), across)):
        headings = [wrap(str(column), (cell - 4) / 0.9) for column in block]
        y += LINE_HEIGHT * max(map(len, headings))
        for index, lines in enumerate(headings):
            middle = y - len(lines) * LINE_HEIGHT / 2
            sheet.lines(left + cell * (index + 0.5), middle, lines, "middle", size=13)
        y += 4
        for name, row in shares.items():
            sheet.text(left - 10, y + 16, str(name), "end")
            for index, column in enumerate(block):
                x, written = left + cell * index, "–"
                if column in row:
                    share = _share(row[column], f"{name}, {column}")
                    written, fill = f"{share:.0%}", paint(markup.BLUE, 0.05 + 0.65 * share)
                    sheet.box(x + 1, y + 1, cell - 2, 30, rx=3, fill=fill)
                sheet.text(x + cell / 2, y + 16, written, "middle")
                rows[name].append(written)
            y += 32
        y += 12
    return finished_chart(sheet, y - 12, title, table(["", *columns], rows.values()).text, note)


def titled_chart(width: float, title: str) -> tuple[Drawing, float]:
    sheet = Drawing(width)
    return sheet, sheet.paragraph(MARGIN - 2, title, "bold", 16) + 12


def legend(sheet: Drawing, y: float, colours: Mapping[str, str]) -> float:
    """A row of names, each with its colour. Returns where it ends."""
    x = float(MARGIN)
    for name, colour in colours.items():
        sheet.box(x, y, 12, 12, rx=2, fill=colour)
        sheet.text(x + 18, y + 6, name, size=13)
        x += 36 + width_of(name)
    return y + 26


def finished_chart(sheet: Drawing, bottom: float, title: str, numbers: str, note: str) -> Picture:
    bottom = sheet.paragraph(bottom + 8 * bool(note), note, "soft", 12)
    return sheet.shown(bottom + MARGIN - 4, "\n".join(filter(None, [title, numbers, note])))


def _axes(
    sheet: Drawing, top: float, right: float, ceiling: float, write: Callable[[float], str]
) -> Callable[[float], float]:
    """Rule the plot from 0 to `ceiling`, and return what turns a value into a height on it."""

    def y_of(value: float) -> float:
        return top + PLOT_HEIGHT * (1 - value / ceiling)

    for quarter in range(5):
        value = ceiling * quarter / 4
        rule = [(PLOT_LEFT, y_of(value)), (right, y_of(value))]
        sheet.path(rule, paint(markup.GREY, 0.25 if quarter else 1))
        sheet.text(PLOT_LEFT - 8, y_of(value), write(value), "end", "soft", 13)
    return y_of


def _count_along(sheet: Drawing, places: list[float], y: float, name: str) -> float:
    every = 1 if len(places) <= 15 else 5 * math.ceil(len(places) / 50)
    for number, x in enumerate(places, 1):
        if number == 1 or number % every == 0:
            sheet.text(x, y + 16, str(number), "middle", size=13)
    sheet.text(PLOT_LEFT - 8, y + 16, name, "end", "soft", 13)
    return y + 26


def _line(
    sheet: Drawing, route: list[Point], marks: list[Point], colour: str, dashes: str, mark: str
) -> None:
    sheet.path(route, paint(colour), stroke_width=2.5, stroke_dasharray=dashes)
    for x, y in marks:
        if mark in _MARKS:
            sheet.path([(x + dx, y + dy) for dx, dy in _MARKS[mark]], "none", paint(colour))
        else:
            sheet.add("circle", cx=x, cy=y, r=5, fill=paint(colour))


def _round_up(highest: int) -> int:
    """A top for the axis whose quarters are round numbers."""
    power: int = 10 ** (len(str(highest // 4)) - 1)
    return next(4 * n * power for n in (1, 2, 3, 4, 5, 6, 8, 10) if 4 * n * power >= highest)


def _written(number: float) -> str:
    if abs(number) < 1:
        return f"{number:.3g}"
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def _finite(value: object, label: object) -> float:
    if not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"The value for {label} must be a number, not {value!r}.")
    return float(value)


def _share(value: object, label: object) -> float:
    if not 0 <= (share := _finite(value, label)) <= 1:
        raise ValueError(f"The share for {label} must be from 0 to 1, not {value!r}.")
    return share
