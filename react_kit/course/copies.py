"""The learner's copy of a lesson: how it differs from its source, and whether it was worked in.

Notebooks are plain JSON here, so that grading need not import Jupyter.
"""

import copy
import json
import re
from pathlib import Path
from typing import Any

from react_kit.course.updating import STAMP, stamped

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
            cell["metadata"]["hidden_outputs"] = cell["outputs"]  # For the site's reading pages.
            cell["outputs"], cell["execution_count"], asked = [], None, False


def is_worked_in(path: Path) -> bool:
    """Whether the cells of this learner's copy may hold something that `refresh` did not write."""
    try:
        notebook = json.loads(path.read_bytes())
        if stamp := notebook["metadata"].get(STAMP):
            return bool(stamp != stamped(notebook)["metadata"][STAMP])
        return _differs_from_source(path)
    except (ValueError, LookupError, TypeError, AttributeError):
        return True


def require_fresh(path: Path) -> None:
    """Raise ValueError unless this learner's copy is fit to hand out."""
    if is_worked_in(path):
        problem = "differs from what `refresh` wrote, so it may hold someone's answers"
    elif _differs_from_source(path):
        problem = "is older than its source in solutions/"
    elif _source_of(path).is_file() and _was_saved_by_jupyter(path):
        problem = "was opened and saved, so its outputs may give answers away"
    else:
        return
    raise ValueError(f"{path} {problem}. Run: react-kit refresh {path.parent}")


def _was_saved_by_jupyter(path: Path) -> bool:
    """Jupyter records the kernel's version of Python, and `refresh` does not."""
    return "version" in json.loads(path.read_bytes())["metadata"].get("language_info", {})


def _source_of(path: Path) -> Path:
    return path.parent / "solutions" / path.name


def _differs_from_source(path: Path) -> bool:
    if not _source_of(path).is_file():
        return False
    expected = unsolved(json.loads(_source_of(path).read_bytes()))
    return _texts(json.loads(path.read_bytes())) != _texts(expected)


def _texts(notebook: Any) -> list[str]:
    """The text of each cell that holds any. An empty name cell holds none."""
    texts = ("".join(cell["source"]).rstrip() for cell in notebook["cells"])
    return [text for text in texts if text not in ("", str(NAME_CELL["source"]).rstrip())]
