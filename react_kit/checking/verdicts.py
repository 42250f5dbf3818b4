"""Check one notebook: run it, compare each cell, and save the new outputs if asked."""

import re
from collections import defaultdict
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path

from react_kit.checking.differences import Kind, compare, heading
from react_kit.checking.notebooks import NotebookFile, saved_outputs
from react_kit.checking.outputs import on_screen
from react_kit.checking.running import run_notebook
from react_kit.checking.varying import Run
from react_kit.trace.views import visible

_INSTALL = re.compile(r"[%!] *(?:uv )?(?:pip3?|conda) install")
_SILENT = re.compile(r"\s*$|#|import |from \S+ import ")
_NEVER_RUN = "never run, so there was nothing to compare until --update"


class Verdict(StrEnum):
    SAME = "same"
    CHANGED = "changed"
    FAILED = "failed"
    UPDATED = "updated"
    RAN = "ran"  # It has no saved outputs.
    SKIPPED = "skipped"
    NOT_CHECKED = "not checked"


def check_notebook(
    path: Path, environment: Mapping[str, str], timeout: float, update: bool
) -> tuple[Verdict, list[str]]:
    """A verdict, and the lines that explain it. ValueError if the file cannot be used."""
    notebook = NotebookFile(path)
    if not notebook.language.lower().startswith("python"):
        return Verdict.SKIPPED, [f"  it is in {visible(notebook.language)}, and not in Python"]
    if not notebook.cells:
        return Verdict.SKIPPED, ["  it has no code"]
    result = run_notebook(notebook.cells, path.parent, environment, timeout)
    code = "\n".join(notebook.sources)
    lines, changed = [], []
    notes: dict[str, list[int]] = defaultdict(list)
    for cell in result.cells:
        number, source = cell.index + 1, notebook.sources[cell.index]
        saved = saved_outputs(notebook.cells[cell.index])
        if cell.failure:
            lines.append(heading(number, source, "stopped the run"))
            lines += [f"    {visible(line)}" for line in on_screen(cell.failure).splitlines()]
            return Verdict.FAILED, lines + ["  nothing was updated"] * update
        if not cell.is_compared or not source.strip() or _only_installs(source):
            continue
        if saved is None:
            notes[_NEVER_RUN].append(number)
        elif difference := compare(saved, cell.outputs, Run(code, cell.seconds)):
            if difference.kind in (Kind.CHANGED, Kind.TOKENS):
                changed.append(number)
                lines.append(difference.report(number, source))
            else:
                notes[f"{difference.kind}, which does not count"].append(number)

    never_run = notes.get(_NEVER_RUN, [])
    stale = {*changed, *never_run, *notes.get(f"{Kind.PICTURE}, which does not count", [])}
    if update and stale:
        for cell in result.cells:
            if cell.index + 1 in stale:
                notebook.accept(cell.index, cell.outputs, cell.count)
        return Verdict.UPDATED, [*lines, f"  the old file is {notebook.save(result.widgets)}"]
    lines += [f"  {_named(numbers)}: {note}" for note, numbers in notes.items()]
    if changed:
        return Verdict.CHANGED, lines
    has_outputs = any(saved_outputs(cell) is not None for cell in notebook.cells)
    return Verdict.SAME if has_outputs else Verdict.RAN, lines


def _only_installs(source: str) -> bool:
    """What an installer prints is about the machine, and not about the notebook."""
    lines = [line for line in source.splitlines() if not _SILENT.match(line)]
    return bool(lines) and all(map(_INSTALL.match, lines))


def _named(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:8])) + ", …" * (len(numbers) > 8)
    return f"code cell{'s' * (len(numbers) > 1)} {listed}"
