"""One HTML file that steps through runs with no kernel and no network."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from os import PathLike
from pathlib import Path

from react_kit import markup
from react_kit.diagnosis import diagnose
from react_kit.display.beats import Beat, beats_of
from react_kit.display.diagrams import WORKERS, loop_diagram
from react_kit.display.page import HEAD, SCRIPT, STYLE
from react_kit.display.panels import NEW_PART, NO_PROMPT, diagnosis_panel, new_from, prompt_heading
from react_kit.trace import Trace
from react_kit.trace.views import outcome, visible


def to_html(traces: Trace | Iterable[Trace], marks: Sequence[str] = ()) -> str:
    """A whole page, with every run and its diagnosis. `marks` says how each run was scored."""
    runs = [traces] if isinstance(traces, Trace) else list(traces)
    if not runs:
        raise ValueError("There are no traces to export.")
    marked = enumerate(zip(runs, marks or [""] * len(runs), strict=True), 1)
    episodes = [_episode(run, mark, n, alone=len(runs) == 1) for n, (run, mark) in marked]
    title = escape(visible(runs[0].question)) if len(runs) == 1 else f"{len(runs):,} runs"
    diagrams = "".join(
        f'<template id="phase-{phase or ""}">{loop_diagram(phase).html}</template>'
        for phase in (None, *WORKERS)
    )
    return (
        f"{HEAD}<title>{title}</title>\n<style>{STYLE}</style>\n<main><h1>{title}</h1>\n"
        + "\n".join(episodes)
        + f"\n</main>{diagrams}\n<script>{SCRIPT}</script>\n</html>\n"
    )


def export_html(
    traces: Trace | Iterable[Trace],
    path: str | PathLike[str],
    *,
    overwrite: bool = False,
    marks: Sequence[str] = (),
) -> None:
    """Write the page. It replaces an earlier export, but no other file unless told to."""
    page, file = to_html(traces, marks).encode(), Path(path).expanduser()
    if not overwrite and file.exists() and not _is_empty_or_an_export(file):
        raise FileExistsError(
            f"{path} exists and is not an exported trace. "
            "Choose another name, or pass overwrite=True."
        )
    file.write_bytes(page)


def _is_empty_or_an_export(file: Path) -> bool:
    """The site's pages begin as an export does, but only an export holds the loop's diagrams."""
    with file.open("rb") as old:
        head = old.read(len(HEAD))
        return not head or (head == HEAD.encode() and b'</main><template id="phase-' in old.read())


def _episode(trace: Trace, mark: str, number: int, alone: bool) -> str:
    beats, diagnosis = beats_of(trace), diagnose(trace)
    faults = f" Faults: {', '.join(diagnosis.faults)}." if diagnosis else ""
    answer = "" if trace.answer is None else f"{trace.answer} · "
    summary = markup.text(visible(f"{answer}{outcome(trace).rstrip('.')}.{faults}"))
    scored = f"<div>{markup.text(visible(mark))}</div>" if mark else ""
    heading = (
        f"<summary><b>{number}. {markup.text(visible(trace.question))}</b>"
        f'<div class="rk-soft">{summary}</div>{scored}</summary>'
    )
    body = f"""
<div class="controls" hidden><button class="play">Play</button><button class="back">Back</button>
<button class="next">Next</button>
<input type="range" aria-label="Beat" min="1" max="{len(beats)}" value="1" autocomplete="off">
<span class="count"></span></div>
<div class="rk-stage" hidden><div class="diagram"></div>
<div class="rk-story" aria-live="polite"></div></div>
<div class="rk-pane"><div>{"".join(map(_beat, beats))}</div></div>
<details class="prompt" hidden><summary>The exact prompt</summary>
<div class="heading rk-soft"></div>
{markup.panel(f'<div class="old"></div><div class="new" style="{NEW_PART}"></div>')}</details>
<details open><summary>Diagnosis of the whole run</summary>{diagnosis_panel(diagnosis)}</details>
{"".join(_prompt_changes(trace))}"""
    if alone:
        return f'<section class="episode">{scored}{body}</section>'
    return f'<details class="episode"{" open" * (number == 1)}>{heading}{body}</details>'


def _beat(beat: Beat) -> str:
    return (
        f'<div class="rk-beat" data-step="{beat.step}" data-phase="{beat.phase or ""}">'
        f"{beat.card()}<template>{beat.narration()}</template></div>"
    )


def _prompt_changes(trace: Trace) -> Iterator[str]:
    """The page rebuilds each prompt from these, so that its size is linear in the steps."""
    length = 0
    for step in trace.steps:
        kept, added = length, step.prompt_change.add
        if not step.only_adds_lines:
            prompt, start = step.prompt, new_from(step)
            kept, added = _length_in_javascript(prompt[:start]), prompt[start:]
        length = kept + _length_in_javascript(added)
        heading = prompt_heading(step) if length else NO_PROMPT
        yield (
            f'<data value="{escape(visible(added))}" data-keep="{kept}" '
            f'data-heading="{heading}"></data>'
        )


def _length_in_javascript(text: str) -> int:
    return len(visible(text).encode("utf-16-le")) // 2
