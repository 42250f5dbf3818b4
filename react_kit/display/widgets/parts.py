"""The pieces that the widgets share."""

import asyncio
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from react_kit import markup
from react_kit.display.style import WIDGETS
from react_kit.trace.views import visible


def frame(*children: Any) -> Any:
    return classed(widgets.VBox([widgets.HTML(f"<style>{WIDGETS}</style>"), *children]), "rk-live")


def row(*children: Any) -> Any:
    return classed(widgets.HBox(children), "rk-row")


def classed(widget: Any, name: str) -> Any:
    widget.add_class(name)
    return widget


def button(label: str, action: Callable[[], None], main: bool = False) -> Any:
    made = widgets.Button(description=label, button_style="primary" if main else "")
    made.on_click(lambda _: action())
    return made


def text_area(label: str, rows: int, placeholder: str = "") -> Any:
    # It sends its text once, on losing focus, and so before the click that took the focus.
    return widgets.Textarea(
        description=label, rows=rows, placeholder=placeholder, continuous_update=False
    )


def on_change(widget: Any, action: Callable[[], None]) -> None:
    widget.observe(lambda _: action(), "value")


def on_enter(field: Any, action: Callable[[], None]) -> None:
    """The browser reports the key just before the field's new text, so wait a moment for that."""

    def on_message(_field: Any, content: dict[str, Any], _buffers: Any) -> None:
        if content.get("event") == "submit":
            asyncio.get_running_loop().call_later(0.25, action)

    field.on_msg(on_message)


def reveal(widget: Any, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


def pane(html: str, size: str = "") -> str:
    """A box that scrolls, and starts at its end. `size` is "rk-tall" or "rk-steady"."""
    return markup.block(f'<div class="rk-pane {size}" tabindex="0"><div>{html}</div></div>')


def problem(words: object) -> str:
    """Jupyter hides what a click raises in its log, so a widget has to say it."""
    return markup.block(markup.card("Problem", markup.text(visible(str(words))), markup.RED))
