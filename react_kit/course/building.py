"""Run each source notebook, and write the learner's copy of it with the solutions taken out."""

import os
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from react_kit.course.copies import hide_predicted_outputs, unsolved
from react_kit.course.updating import STAMP, stamped
from react_kit.display.live import WIDGET_VIEW

CELL_TIMEOUT = 120
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


class LessonError(ValueError):
    """A source notebook cannot be built. The message names the file and the cause."""


def sources(folder: Path, only: Sequence[str] = ()) -> list[Path]:
    """The notebooks in `folder/solutions`, or those whose names start with one of `only`."""
    found = sorted((folder / "solutions").glob("*.ipynb"))
    if not found:
        raise LessonError(f"There are no source notebooks in {folder / 'solutions'}.")
    for start in only:
        if not any(path.name.startswith(start) for path in found):
            raise LessonError(f"No notebook in {folder / 'solutions'} starts with {start}.")
    return [path for path in found if not only or path.name.startswith(tuple(only))]


def build(source: Path) -> Iterator[tuple[Path, bytes]]:
    """Yield the path and new content of the source, then of the learner's copy. Write nothing."""
    try:
        solved = nbformat.reads(source.read_text(encoding="utf-8-sig"), as_version=4)  # type: ignore[no-untyped-call]
        learners = nbformat.from_dict(unsolved(solved))  # type: ignore[no-untyped-call]
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise LessonError(f"{source}: {error}") from None
    folder = source.parents[1]
    _execute(solved, source, folder)
    solved.metadata.pop(STAMP, None)  # A source may have begun as a learner's copy.
    yield source, _saved(solved)
    _execute(learners, folder / source.name, folder)
    hide_predicted_outputs(learners)
    learners.metadata = stamped(learners)["metadata"]
    yield folder / source.name, _saved(learners)


class _ThisPython(KernelSpecManager):
    """Whatever kernels are installed, run the lessons where the kit is."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(
            argv=[
                sys.executable,
                "-m",
                "ipykernel_launcher",
                "-f",
                "{connection_file}",
                "--log-level=ERROR",
            ],
            language="python",
        )


def _execute(notebook: Any, path: Path, folder: Path) -> None:
    manager = AsyncKernelManager(kernel_spec_manager=_ThisPython())
    client = NotebookClient(
        notebook,
        km=manager,
        timeout=CELL_TIMEOUT,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
    )
    with tempfile.TemporaryDirectory() as scratch:
        try:
            client.execute(cwd=str(folder), cleanup_kc=True, env=_environment(scratch))
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise LessonError(f"{path} does not run:\n{_COLOUR_CODE.sub('', str(error))}") from None


def _environment(scratch: str) -> dict[str, str]:
    """A fresh IPython profile, so that nobody's start-up files can change an output."""
    return {**os.environ, "IPYTHONDIR": scratch, "PYTHONDONTWRITEBYTECODE": "1"}


def _saved(notebook: Any) -> bytes:
    """The file, less what differs between runs, or shows as an error before a cell has run."""
    notebook.metadata = nbformat.from_dict({**notebook.metadata, **METADATA})  # type: ignore[no-untyped-call]
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for key in "execution", "trusted", "scrolled", "collapsed":
            cell.metadata.pop(key, None)
        for output in [*cell.get("outputs", []), *cell.metadata.get("hidden_outputs", [])]:
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return f"{nbformat.writes(notebook)}\n".encode()  # type: ignore[no-untyped-call]
