"""The learner's copy of a lesson: how it differs from its source, and whether it was worked in.

Notebooks are plain JSON here, so that grading need not import Jupyter.
"""

import copy
import hashlib
import json
import re
from pathlib import Path
from typing import Any

STAMP_VERSION = 1
# A raw cell takes typing at once and is never run. nbconvert leaves plain text out of its pages.
NAME_CELL = {
    "cell_type": "raw",
    "metadata": {"raw_mimetype": "text/plain"},
    "source": "Your name: ",
}
_MARKER = re.compile(r"^([ \t]*)#+ *(BEGIN|END) SOLUTION[ \t]*$", re.I)


def unsolved(source: Any) -> Any:
    """A copy of the source notebook without its solutions, and with a cell for a name."""
    notebook = copy.deepcopy(source)
    for cell in notebook["cells"]:
        cell["source"] = strip_solutions("".join(cell["source"]))
    if not any(cell["source"].startswith("Your name:") for cell in notebook["cells"]):
        cell_id = {"id": "your-name"} if notebook["nbformat_minor"] >= 5 else {}
        notebook["cells"].insert(0, NAME_CELL | cell_id)
    return notebook


def strip_solutions(source: str) -> str:
    """In a function, a solution becomes a stub. At the top of a cell it is simply left out."""
    kept, inside = [], False
    for line in source.split("\n"):
        marker = _MARKER.match(line)
        if marker and (marker[2].upper() == "BEGIN") == inside:
            raise ValueError(f'"{line.strip()}" is out of place: markers go in BEGIN and END pairs')
        if marker:
            inside = not inside
            if inside and marker[1]:
                kept.append(f"{marker[1]}raise NotImplementedError  # Replace this with your code.")
        elif not inside:
            kept.append(line)
    if inside:
        raise ValueError('a "### BEGIN SOLUTION" has no "### END SOLUTION"')
    return "\n".join(kept).rstrip()


def hide_predicted_outputs(notebook: Any) -> None:
    """Clear the first code cell after each **Predict**. nbval runs it, but compares nothing."""
    asked = False
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            asked |= "**Predict" in "".join(cell["source"])
        elif cell["cell_type"] == "code" and asked:
            cell["outputs"], cell["execution_count"], asked = [], None, False


def stamp(notebook: Any) -> None:
    """Record in the notebook's metadata what it holds now, so that later work in it shows."""
    notebook["metadata"]["react_kit"] = {
        "version": STAMP_VERSION,
        "cells": _digest(_texts(notebook)),
        "outputs": _digest(_outputs(notebook)),
    }


def is_worked_in(path: Path) -> bool:
    """Whether the cells of this learner's copy may hold something that `refresh` did not write."""
    try:
        notebook = _read(path)
        if stamped := notebook["metadata"].get("react_kit"):
            return bool(stamped["cells"] != _digest(_texts(notebook)))
        return _differs_from_source(notebook, path)
    except (ValueError, LookupError, TypeError, AttributeError):
        return True


def require_fresh(path: Path) -> None:
    """Raise ValueError unless this learner's copy is fit to hand out."""
    if is_worked_in(path):
        problem = "differs from what `refresh` wrote, so it may hold someone's answers"
    elif _was_run(notebook := _read(path)):
        problem = "was run and saved, so its outputs may give answers away"
    elif _differs_from_source(notebook, path):
        problem = "is older than its source in solutions/"
    else:
        return
    raise ValueError(f"{path} {problem}. Run: react-kit refresh {path.parent}")


def _was_run(notebook: Any) -> bool:
    stamped, outputs = notebook["metadata"].get("react_kit"), _outputs(notebook)
    return bool(stamped and outputs and stamped["outputs"] != _digest(outputs))


def _differs_from_source(notebook: Any, path: Path) -> bool:
    source = path.parent / "solutions" / path.name
    return source.is_file() and _texts(notebook) != _texts(unsolved(_read(source)))


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _texts(notebook: Any) -> list[str]:
    """The text of each cell that holds any. An empty name cell holds none."""
    texts = ("".join(cell["source"]).rstrip() for cell in notebook["cells"])
    return [text for text in texts if text not in ("", str(NAME_CELL["source"]).rstrip())]


def _outputs(notebook: Any) -> list[str]:
    """The plain text of each output, whether it is stored as one string or as lines."""
    return [
        "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
        for cell in notebook["cells"]
        for output in cell.get("outputs", [])
    ]


def _digest(texts: list[str]) -> str:
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]
