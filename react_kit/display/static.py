"""Outputs that need no kernel: a table, and the source of a function."""

import inspect
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from react_kit import markup
from react_kit.trace.views import visible


@dataclass(frozen=True, repr=False)
class Shown:
    """The same thing twice: as text for a terminal, and as HTML for a notebook."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Shown:
    cells = [[visible(str(cell)) for cell in row] for row in (header, *rows)]
    lines = [" | ".join(" ".join(cell.split()) for cell in row) for row in cells]
    return Shown("\n".join(lines), markup.block(markup.table(cells[0], cells[1:])))


def source(code: Any) -> Shown:
    """The real source of a function or a class, so that a lesson cannot drift from the kit."""
    text = textwrap.dedent(inspect.getsource(code)).rstrip()
    layout = f"display:block;white-space:pre;overflow-x:auto;{markup.MONOSPACE}"
    return Shown(
        text, markup.block(markup.panel(f'<span style="{layout}">{_coloured(text)}</span>'))
    )


def _coloured(code: str) -> str:
    """Python as HTML, in mid tones that read on a light theme and on a dark one."""
    from pygments import highlight, token
    from pygments.formatters import HtmlFormatter
    from pygments.lexers.python import PythonLexer
    from pygments.style import Style

    class MidTones(Style):  # type: ignore[misc]
        styles: ClassVar = {
            token.Keyword: "bold #9b5feb",
            token.Operator.Word: "bold #9b5feb",
            token.Name.Function: "bold #3b82f6",
            token.String: "#16946a",
            token.Comment: "italic #808080",
        }

    formatter = HtmlFormatter(style=MidTones, noclasses=True, nowrap=True)
    html = str(highlight(visible(code), PythonLexer(), formatter)).rstrip()
    # Pygments escaped quotes until 2.21, and the site has an older one. The bytes must be the same.
    return html.replace("&quot;", '"').replace("&#39;", "'")


def listing(text: str) -> str:
    return markup.panel(markup.text(visible(text), markup.MONOSPACE))
