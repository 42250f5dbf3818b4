"""The front page, and each lesson as a page to read. None loads anything, even from the site."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

import nbformat

from react_kit import Agent, KnowledgeBase, MockLLM, calculator
from react_kit.classroom.assignment import Assignment
from react_kit.classroom.site.reading import FIT_TO_SCREEN, as_page_to_read
from react_kit.classroom.site.style import STYLE
from react_kit.classroom.wheel import license_text
from react_kit.course.library import part_of
from react_kit.display.page import HEAD
from react_kit.trace.views import as_html

COURSE = "ReAct agents"
_EXAMPLE = "How tall is the Eiffel Tower?"
# JupyterLite reads this element from the site's index.html, and does not start without it.
_LITE_CONFIG = '<script id="jupyter-config-data" type="application/json">{}</script>'
_NOTES = {
    "Running": "Python runs inside your browser. The first cell waits while it loads. To run a "
    "cell, click it and press Shift+Enter.",
    "Your work": "It is saved as you go, in this browser only. A private window or clearing the "
    "site's data erases it, so download a copy when you finish.",
    "Handing in": "Type your name in the first cell. Choose File, then Download, and hand in that "
    "notebook. It also opens in JupyterLab on any computer that has the kit.",
}


@dataclass(frozen=True)
class Listing:
    """What the front page says of a lesson. It all comes from the notebook's opening."""

    file: str
    title: str
    puzzle: str
    minutes: int | None
    notebook: nbformat.NotebookNode = field(repr=False)
    lacks: str = ""  # A module that it imports, and that a browser does not have.

    @classmethod
    def of(cls, assignment: Assignment) -> "Listing":
        notebook = _notebook(assignment)
        opening = next((cell.source for cell in notebook.cells if cell.cell_type == "markdown"), "")
        heading = re.match(r"\s*# +(.+)\s*((?:\w.*\n?)*)", opening)
        length = re.search(r"About (\d+) minutes", opening)
        return cls(
            assignment.name,
            heading[1].strip() if heading else Path(assignment.name).stem,
            re.sub(r"\*\*?(\S.*?)\*\*?|`(.+?)`", r"\1\2", heading[2].strip()) if heading else "",
            int(length[1]) if length else None,
            notebook,
        )

    @property
    def page(self) -> str:
        return f"{Path(self.file).stem}.html"

    @property
    def why_not_here(self) -> str:
        return (
            f"For reading here, as a browser cannot run {self.lacks}. "
            "To run it, install the kit on your computer."
        )

    @property
    def in_lab(self) -> str:
        """In one shared workspace, every earlier lesson would reopen and start a Python too."""
        workspace = re.sub(r"\W", "_", Path(self.file).stem, flags=re.ASCII)
        return f"lab/index.html?path={quote(self.file)}&workspace={workspace}"


def write_pages(site: Path, listings: Sequence[Listing]) -> None:
    (site / "read").mkdir(parents=True)
    (site / "index.html").write_text(front_page(listings), "utf-8")
    (site / "LICENSE.txt").write_text(license_text(), "utf-8")
    in_order = [None, *listings, None]
    for previous, listing, following in zip(in_order, listings, in_order[2:], strict=False):
        page = lesson_page(listing, previous, following)
        (site / "read" / listing.page).write_text(page, "utf-8")


def front_page(listings: Sequence[Listing]) -> str:
    example = Agent(MockLLM(), [KnowledgeBase.load().search, calculator]).run(_EXAMPLE)
    first = next((each for each in listings if not each.lacks), None)
    start = _link(first.in_lab, "Start the course", "button run") if first else ""
    parts = "".join(
        f'<h2>{part or "Lessons"}</h2><ol class="lessons">{"".join(map(_row, lessons))}</ol>'
        for part, lessons in groupby(listings, lambda each: part_of(each.file))
    )
    notes = "".join(f'<div><h3>{k}</h3><p class="soft">{v}</p></div>' for k, v in _NOTES.items())
    licence = _link("LICENSE.txt", "MIT licence")
    return _page(
        COURSE,
        f"""{_LITE_CONFIG}<main><header class="opening"><div><h1>{COURSE}</h1>
<p>An agent is a language model in a loop: it thinks, uses a tool, reads the result, and thinks
again. In this course you build one, break it, and make it reliable.</p>
<p class="soft">You need a little Python, and no install, account or API key. The model is a
rule-based simulation that reads its prompt, so what you change has its true effect.</p>
<p>{start}</p></div><figure>{as_html(example)}</figure></header>
{parts}
<h2>Good to know</h2><div class="notes">{notes}</div></main>
<footer class="soft">react_kit is by the react_kit contributors, under the {licence}.</footer>""",
    )


def lesson_page(listing: Listing, previous: Listing | None, following: Listing | None) -> str:
    home = _link("../index.html", "All lessons")
    if listing.lacks:
        action = _link(f"../files/{quote(listing.file)}", "Download", "button", "download")
        note = listing.why_not_here
    else:
        action = _link(f"../{listing.in_lab}", "Run this lesson", "button run")
        note = "This page is for reading. To try the code and the exercises, run the lesson."
    back = _link(quote(previous.page), f"← {previous.title}", "", 'rel="prev"') if previous else ""
    on = _link(quote(following.page), f"{following.title} →", "", 'rel="next"') if following else ""
    return _page(
        f"{listing.title} · {COURSE}",
        f'<nav>{home}{action}</nav><p class="soft aside">{escape(note)}</p>'
        f"<main>{as_page_to_read(listing.notebook)}</main>"
        f"<nav>{back or home}{on or home * bool(back)}</nav><script>{FIT_TO_SCREEN}</script>",
    )


def _row(listing: Listing) -> str:
    length = f"{listing.minutes} min" if listing.minutes else ""
    label = escape(listing.title)
    read = _link(f"read/{quote(listing.page)}", "Read", "button", f'aria-label="Read {label}"')
    if listing.lacks:
        need, run = f'<p class="need">{escape(listing.why_not_here)}</p>', ""
    else:
        need, run = "", _link(listing.in_lab, "Run", "button run", f'aria-label="Run {label}"')
    return (
        f'\n<li><div class="about"><h3>{label}</h3><p class="soft">{escape(listing.puzzle)}</p>'
        f'{need}</div><div class="links"><span class="soft">{length}</span>{read}{run}</div></li>'
    )


def _link(address: str, words: str, classes: str = "", attribute: str = "") -> str:
    return f'<a href="{escape(address)}" class="{classes}" {attribute}>{escape(words)}</a>'


def _page(title: str, body: str) -> str:
    return f"{HEAD}<title>{escape(title)}</title>\n<style>{STYLE}</style>\n<body>{body}\n</html>\n"


def _notebook(assignment: Assignment) -> nbformat.NotebookNode:
    text = assignment.files[assignment.name].decode("utf-8-sig")
    try:
        notebook: nbformat.NotebookNode = nbformat.reads(text, as_version=4)  # type: ignore[no-untyped-call]
        nbformat.validate(notebook, relax_add_props=True)
    except Exception as error:  # nbformat raises many kinds, depending on where the damage is.
        cause = str(error).partition("\n")[0][:200] or "its version is not a whole number"
        raise ValueError(f"{assignment.name} is not a valid notebook: {cause}") from None
    return notebook
