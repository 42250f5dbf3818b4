"""An evaluation's chart, its progress bar, and a way into its episodes."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from importlib.util import find_spec
from typing import Any

from react_kit import markup
from react_kit.display.charts import finished_chart, legend, titled_chart
from react_kit.display.drawing import MARGIN, Picture, for_any_screen, paint, wrap
from react_kit.display.live import WIDGET_VIEW, Live, stepper, still_view
from react_kit.display.static import Shown, table
from react_kit.evaluation import Episode, Report
from react_kit.trace.views import visible

_PARTS = {"right": markup.GREEN, "wrong": markup.RED, "gave up": markup.GREY}
_ROW_HEIGHT, _MOST_LISTED = 42, 10


def report_chart(report: Report, title: str = "How the episodes ended", *, note: str = "") -> Shown:
    """A bar for each set-up, and under it the 95% interval of the share that is right."""
    return for_any_screen(partial(_shares_of_outcomes, report, title, note))


def _shares_of_outcomes(report: Report, title: str, note: str, width: int) -> Picture:
    sheet, y = titled_chart(width, title)
    y = legend(sheet, y, {part: paint(colour) for part, colour in _PARTS.items()})
    left, room = float(MARGIN), width - 2 * MARGIN - 84
    rows = []
    for name, score in report.items():
        for line in wrap(str(name), width - 2 * MARGIN):
            sheet.text(left, y + 8, line)
            y += 18
        shares, x = (score.right, score.wrong, score.gave_up), left
        for share, colour in zip(shares, _PARTS.values(), strict=True):
            if share:
                sheet.box(x, y, max(1, share * room - 1.5), 22, fill=paint(colour))
            x += share * room
        sheet.text(left + room + 8, y + 11, f"{score.right:.0%} right", look="bold")
        low, high = score.interval()
        start, end = left + low * room, left + high * room
        bracket = [(start, y + 25), (start, y + 31), (end, y + 31), (end, y + 25)]
        sheet.path(bracket, paint(markup.GREEN), stroke_width=2)
        rows.append([name, *(f"{share:.0%}" for share in shares), f"{low:.0%} to {high:.0%}"])
        y += _ROW_HEIGHT
    numbers = table(["set-up", *_PARTS, "95% interval"], rows).text
    small_print = f"A bracket is the 95% interval of the share that is right. {note}"
    if report.partial:
        small_print = f"Only {report.partial} ran. {small_print}"
    return finished_chart(sheet, y - 10, title, numbers, small_print.strip())


def open_episode(episode: Episode) -> Shown:
    """The episode's run in the stepper, with the model seeded as it was then."""
    if episode.trace:
        return stepper(episode.trace, episode.agent)
    text = f"{episode!r}\nThis set-up left no trace to step through."
    return Shown(text, markup.block(markup.card("Episode", markup.text(text), markup.GREY)))


def browse(episodes: Report | Iterable[Episode]) -> Live:
    """Choose any episode from a list, and step through it."""
    offered = episodes.episodes if isinstance(episodes, Report) else list(episodes)

    def make_widget() -> Any:
        return _Browser(offered)

    header = ["Set-up", "Question", "Seed", "Outcome"]
    rows = [(e.setup, e.task.question, e.seed, e.outcome) for e in offered[:_MOST_LISTED]]
    listed = table(header, rows)
    invitation = f"Step through any of {len(offered):,}, such as these."
    return Live(listed.text, still_view("Episodes", invitation, listed.html), make_widget)


class _Browser:
    def __init__(self, episodes: list[Episode]) -> None:
        import ipywidgets as widgets

        from react_kit.display.widgets.parts import frame, on_change

        self._episodes = episodes
        labels = [f"{e.outcome}: {e.task.question} ({e.setup}, seed {e.seed})" for e in episodes]
        self.choice = widgets.Dropdown(
            options=[(visible(label), index) for index, label in enumerate(labels)],
            description="Episode",
            layout={"width": "auto"},
        )
        self.summary, self.stage = widgets.HTML("There are no episodes."), widgets.VBox()
        self.box = frame(self.choice, self.summary, self.stage)
        on_change(self.choice, self._show)
        if episodes:
            self._show()

    def _show(self) -> None:
        episode = self._episodes[self.choice.value]
        shown = open_episode(episode)
        live = isinstance(shown, Live)
        self.summary.value = markup.block(markup.text(episode)) if live else shown.html
        self.stage.children = [shown.widget.box] if isinstance(shown, Live) else []


def progress_bar() -> Callable[[int, int], None]:
    """For `evaluate(progress=...)`. It leaves nothing in a notebook that differs between runs."""
    show = _widget_bar() or _terminal_line

    def update(done: int, total: int) -> None:
        if done in {1, total} or done % -(-total // 100) == 0:
            show(done, total)

    return update


def _widget_bar() -> Callable[[int, int], None] | None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not hasattr(shell, "kernel") or not find_spec("ipywidgets"):
        return None
    import ipywidgets as widgets

    bar, count = widgets.FloatProgress(max=1), widgets.Label()
    view = widgets.HBox([bar, count])._repr_mimebundle_()[WIDGET_VIEW]
    sys.modules["IPython"].display.publish_display_data({WIDGET_VIEW: view, "text/plain": ""})

    def show(done: int, total: int) -> None:
        bar.value, count.value = done / total, f"{done:,} of {total:,} episodes"

    return show


def _terminal_line(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\r{done:,} of {total:,} episodes", end="\n" * (done == total), file=sys.stderr)
