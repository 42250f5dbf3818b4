"""A sheet to draw on. It becomes an <img>, as Jupyter strips inline SVG from a saved notebook."""

import math
import textwrap
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element, SubElement, tostring

from react_kit import markup
from react_kit.display.static import Shown
from react_kit.trace.views import visible

Point = tuple[float, float]
FONT_SIZE, LINE_HEIGHT, MARGIN = 14, 18, 18
WIDE, NARROW = 640, 410  # Widths to draw at, for a computer and for a phone.
# The paper is opaque, so the picture can be read even where the page's theme does not reach it.
_STYLE = (
    "svg{color:#1f2430;--paper:#fbfcfd}"
    "@media(prefers-color-scheme:dark){svg{color:#e8eaee;--paper:#1c1f25}}"
    "text{fill:currentColor;font-family:Helvetica,Arial,sans-serif}"
    ".paper{fill:var(--paper)}.soft{opacity:.72}.bold{font-weight:700}"
)


def width_of(words: str) -> float:
    """A generous guess, in pixels: the font is the reader's, so it cannot be measured here."""
    return math.fsum(  # Plain `sum` rounds differently from Python 3.12 on.
        14 if east_asian_width(c) in "WF" else 10 if c.isupper() or c in "mw%" else 7.2
        for c in visible(words)
    )


def wrap(words: str, pixels: float) -> list[str]:
    per_character = width_of(words) / len(words) if words else 1
    return textwrap.wrap(words, max(1, int(pixels / per_character + 0.01))) or [""]


def paint(colour: str, opacity: float = 1) -> str:
    return f"rgb({colour})" if opacity == 1 else f"rgba({colour},{opacity:.2f})"


@dataclass(frozen=True, repr=False)
class Picture(Shown):
    image: str  # Its <img> element,
    on_a_phone: str  # and a <source> element that would show it in place of another.


def for_any_screen(draw: Callable[[int], Picture]) -> Shown:
    """Draw at both widths, and let the browser choose. Shrunk to fit, the text would be tiny."""
    wide, narrow = draw(WIDE), draw(NARROW)
    return Shown(wide.text, markup.block(f"<picture>{narrow.on_a_phone}{wide.image}</picture>"))


class Drawing:
    def __init__(self, width: float) -> None:
        self.width = math.ceil(width)
        self._svg = Element("svg", xmlns="http://www.w3.org/2000/svg")
        SubElement(self._svg, "style").text = _STYLE
        self.add("rect", width="100%", height="100%", class_="paper")

    def add(self, tag: str, **attributes: str | float | None) -> Element:
        """Write `stroke_width` for stroke-width, and `class_` for class."""
        written = {
            name.strip("_").replace("_", "-"): value if isinstance(value, str) else _short(value)
            for name, value in attributes.items()
            if value is not None
        }
        return SubElement(self._svg, tag, written)

    def box(self, x: float, y: float, width: float, height: float, **look: str | float) -> None:
        self.add("rect", x=x, y=y, width=width, height=height, **look)

    def text(
        self, x: float, y: float, words: str, anchor: str = "", look: str = "", size: int = 0
    ) -> None:
        """`y` is the middle of the line. `look` is "soft" or "bold"."""
        self.add(
            "text",
            x=x,
            y=y + (size or FONT_SIZE) * 0.35,
            text_anchor=anchor or None,
            class_=look or None,
            font_size=size or None,
        ).text = visible(words)

    def lines(
        self, x: float, y: float, lines: list[str], anchor: str = "", look: str = "", size: int = 0
    ) -> None:
        """Several lines, with `y` in the middle of them all."""
        for index, line in enumerate(lines):
            self.text(x, y + (index - (len(lines) - 1) / 2) * LINE_HEIGHT, line, anchor, look, size)

    def paragraph(self, top: float, words: str, look: str, size: int) -> float:
        """Text across the whole sheet. Returns where it ends."""
        lines = wrap(words, (self.width - 2 * MARGIN) * FONT_SIZE / size) if words else []
        height = len(lines) * LINE_HEIGHT
        self.lines(MARGIN, top + height / 2, lines, look=look, size=size)
        return top + height

    def path(
        self, points: list[Point], stroke: str, fill: str = "none", **look: str | float
    ) -> None:
        route = "M" + " ".join(f"{_short(x)},{_short(y)}" for x, y in points)
        self.add("path", d=route, fill=fill, stroke=stroke, **look)

    def arrow(self, *points: Point) -> None:
        (from_x, from_y), (x, y) = points[-2:]
        length = math.hypot(x - from_x, y - from_y)
        dx, dy = (x - from_x) / length, (y - from_y) / length
        neck_x, neck_y, grey = x - 9 * dx, y - 9 * dy, paint(markup.GREY)
        self.path([*points[:-1], (neck_x, neck_y)], grey, stroke_width=2, stroke_linejoin="round")
        head = [(x, y), (neck_x - 5 * dy, neck_y + 5 * dx), (neck_x + 5 * dy, neck_y - 5 * dx)]
        self.path(head, "none", grey)

    def shown(self, height: float, text: str, alt: str = "") -> Picture:
        """The finished picture. `text` says the same in words, and is the alt text by default."""
        height = math.ceil(height)
        self._svg.set("viewBox", f"0 0 {self.width} {height}")
        self._svg.set("font-size", str(FONT_SIZE))
        data = b64encode(tostring(self._svg, encoding="unicode").encode()).decode()
        address, size = (
            f"data:image/svg+xml;base64,{data}",
            f'width="{self.width}" height="{height}"',
        )
        image = (
            f'<img alt="{escape(visible(alt or text))}" {size} '
            f'style="max-width:100%;height:auto;box-sizing:border-box;border-radius:8px;'
            f'border:1px solid rgba({markup.GREY},0.3)" src="{address}">'
        )
        source = f'<source media="(max-width:560px)" {size} srcset="{address}">'
        return Picture(visible(text), markup.block(image), image, source)


def _short(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")
