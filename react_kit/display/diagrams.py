"""Boxes and arrows: the ReAct loop, and any other row of stages."""

import math
from collections.abc import Sequence
from functools import cache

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
from react_kit.display.static import Shown
from react_kit.trace.views import COLOURS

_GAP = 34  # Between two boxes of a flow.
_FLOW_COLOURS = markup.BLUE, markup.ORANGE, markup.GREEN, markup.PURPLE
MODEL, CODE = "The model", "Our code"
# Each lane, what happens in it, and its boxes from left to right.
_LANES = {
    MODEL: ("only writes text", ["Final Answer", "Thought", "Action"]),
    CODE: ("builds the prompt, runs the tools", ["Question", "Prompt", "Observation"]),
}
WORKERS = {phase: worker for worker, (_, phases) in _LANES.items() for phase in phases}
_LOOP_IN_WORDS = (
    "Our code puts the Question in a Prompt. The model writes a Thought, then an Action.\n"
    "Our code runs the tool and adds the Observation to the Prompt.\n"
    "This repeats until the model writes a Final Answer."
)


@cache
def loop_diagram(phase: str | None = None) -> Shown:
    """The loop, and who does each part. `phase`, such as "Action", lights that box."""
    lit = None if phase is None else str(phase).replace("_", " ").title()
    lit = "Final Answer" if lit == "Answer" else lit
    if lit is not None and lit not in WORKERS:
        raise ValueError(f"There is no phase called {phase!r}. Choose from {', '.join(WORKERS)}.")
    sheet = Drawing(440)
    for (worker, (job, phases)), top, box_top, label_y in zip(
        _LANES.items(), (8, 112), (40, 124), (24, 180), strict=True
    ):
        working = lit in phases
        sheet.box(8, top, 424, 84, rx=8, fill=paint(markup.GREY, 0.18 if working else 0.08))
        sheet.text(20, label_y, f"{worker} is working" if working else worker, look="bold", size=13)
        sheet.text(420, label_y, job, "end", "soft", 13)
        for column, name in enumerate(phases):
            x, colour = 20 + 144 * column, COLOURS.get(name, markup.GREY)
            fill, edge = (0.45, 3.5) if name == lit else (0.08 if lit else 0.18, 1.2)
            look = {"fill": paint(colour, fill), "stroke": paint(colour)}
            sheet.box(x, box_top, 112, 40, rx=7, stroke_width=edge, **look)
            weight = "bold" if name == lit else "soft" if lit else ""
            sheet.text(x + 56, box_top + 20, name, "middle", weight)
    sheet.arrow((135, 144), (161, 144))  # Question to Prompt,
    sheet.arrow((220, 121), (220, 83))  # to Thought,
    sheet.arrow((279, 60), (305, 60))  # to Action,
    sheet.arrow((364, 83), (364, 121))  # to Observation,
    sheet.arrow((305, 144), (279, 144))  # and back to Prompt.
    sheet.arrow((161, 60), (135, 60))  # The way out: Thought to Final Answer.
    now = f"\nNow: {lit}. {WORKERS[lit]} is working." if lit else ""
    return sheet.shown(204, _LOOP_IN_WORDS + now)


def flow(boxes: Sequence[str], back: str | None = None, alt: str | None = None) -> Shown:
    """A row of boxes. `back` labels an arrow from the last to the first.

    In a box, the text after a line break is a smaller caption.
    """
    if isinstance(boxes, str) or not boxes:
        raise ValueError('flow needs a list of boxes, such as ["Actor", "Critic"].')
    parts = [str(box).partition("\n")[::2] for box in boxes]
    words = " → ".join(
        f"{name} ({' '.join(caption.split())})" if caption else name for name, caption in parts
    )
    if back is not None:
        words += f" → back to {parts[0][0]}" + f" ({back})" * bool(back)

    def draw(width: int) -> Picture:
        sheet, bottom = _row(parts, back) if width == WIDE else _column(parts, back)
        return sheet.shown(bottom + MARGIN, words, alt or "")

    return for_any_screen(draw)


class _Box:
    def __init__(self, name: str, caption: str, room: float) -> None:
        self.name = wrap(name, max(room, *map(width_of, ["", *name.split()])))
        self.caption = [line for each in caption.splitlines() for line in wrap(each, room * 1.1)]
        captions = (width_of(line) * 0.9 for line in self.caption)
        self.width = max(64, *map(width_of, self.name), *captions) + 22
        self.height = 24 + LINE_HEIGHT * len(self.name + self.caption)

    def draw(self, sheet: Drawing, index: int, corner: Point, width: float, height: float) -> None:
        colour = _FLOW_COLOURS[index % len(_FLOW_COLOURS)]
        look = {"fill": paint(colour, 0.18), "stroke": paint(colour)}
        sheet.box(corner[0], corner[1], width, height, rx=7, stroke_width=1.2, **look)
        x, y, half_line = corner[0] + width / 2, corner[1] + height / 2, LINE_HEIGHT / 2
        sheet.lines(x, y - half_line * len(self.caption), self.name, "middle", "bold")
        sheet.lines(x, y + half_line * len(self.name), self.caption, "middle", "soft", 13)


def _row(parts: list[tuple[str, str]], back: str | None) -> tuple[Drawing, float]:
    boxes = [_Box(*part, room=max(96, 760 / len(parts) - 56)) for part in parts]
    height = max(box.height for box in boxes)
    sheet = Drawing(math.fsum(box.width + _GAP for box in boxes) - _GAP + 2 * MARGIN)
    x, middle, bottom = float(MARGIN), MARGIN + height / 2, MARGIN + height
    for index, box in enumerate(boxes):
        if index:
            sheet.arrow((x - _GAP + 3, middle), (x - 3, middle))
        box.draw(sheet, index, (x, MARGIN), box.width, height)
        x += box.width + _GAP
    if back is None:
        return sheet, bottom
    first, last = MARGIN + boxes[0].width / 2 - 8, sheet.width - MARGIN - boxes[-1].width / 2 + 8
    low, label = bottom + 28, wrap(back, sheet.width - 2 * MARGIN)
    sheet.arrow((last, bottom + 3), (last, low), (first, low), (first, bottom + 3))
    sheet.lines(sheet.width / 2, low + 6 + len(label) * LINE_HEIGHT / 2, label, "middle")
    return sheet, low + len(label) * LINE_HEIGHT


def _column(parts: list[tuple[str, str]], back: str | None) -> tuple[Drawing, float]:
    boxes, label = [_Box(*part, room=180) for part in parts], wrap(back or "", 110)
    width = max(box.width for box in boxes)
    way_back = 0 if back is None else 36 + max(map(width_of, label))
    sheet, y = Drawing(width + way_back + 2 * MARGIN), float(MARGIN)
    for index, box in enumerate(boxes):
        if index:
            sheet.arrow((MARGIN + width / 2, y - _GAP + 3), (MARGIN + width / 2, y - 3))
        box.draw(sheet, index, (MARGIN, y), width, box.height)
        y += box.height + _GAP
    if back is not None:
        near, far = MARGIN + width + 3, MARGIN + width + 28
        first, last = MARGIN + boxes[0].height / 2 - 8, y - _GAP - boxes[-1].height / 2 + 8
        sheet.arrow((near, last), (far, last), (far, first), (near, first))
        sheet.lines(far + 8, (first + last) / 2, label)
    return sheet, y - _GAP
