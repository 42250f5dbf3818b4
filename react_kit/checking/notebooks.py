"""Find people's notebooks, read them, and put new outputs in them with nothing else touched."""

import json
import os
import re
import shutil
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from react_kit.checking.outputs import views
from react_kit.course.updating import OLD_VERSIONS, old_version_path
from react_kit.display.live import WIDGET_VIEW

_NOT_SEARCHED = {OLD_VERSIONS, "saved-work", "site-packages", "node_modules"}
_WIDGET_STATE = "application/vnd.jupyter.widget-state+json"


def find_notebooks(paths: Iterable[Path]) -> list[Path]:
    """Each file that is named, and the notebooks in and under each folder, once."""
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise ValueError(f"{path}: there is no such file or folder.")
        inside = []
        for folder, folders, names in os.walk(path):
            folders[:] = [x for x in folders if x not in _NOT_SEARCHED and not x.startswith(".")]
            inside += [Path(folder, x) for x in names if re.fullmatch(r"(?i)[^.].*\.ipynb", x)]
        if path.is_dir() and not inside:
            raise ValueError(f"There are no notebooks in {path}.")
        for notebook in sorted(inside) or [path]:
            found.setdefault(notebook.resolve(), notebook)
    return list(found.values())


def code_cells(notebook: Any) -> list[Any]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def saved_outputs(cell: Any) -> Any:
    """A cell's outputs, even where a learner's copy hides them. None if it was never run."""
    outputs = cell.get("outputs") or cell.get("metadata", {}).get("hidden_outputs")
    return None if outputs is None and cell.get("execution_count") is None else outputs or []


class NotebookFile:
    """A notebook as plain JSON, since nbformat would tidy parts that are not ours to change."""

    def __init__(self, path: Path) -> None:
        self.path, self._as_read = path, path.read_bytes()
        self._has_new_widgets = False
        try:
            self._json = json.loads(self._as_read)  # It knows UTF-8 and UTF-16, and skips a BOM.
        except (ValueError, RecursionError) as error:
            raise ValueError(f"this is not a notebook, or it is damaged ({error}).") from None
        try:
            self.cells = code_cells(self._json)
            self.sources = ["".join(cell["source"]) for cell in self.cells]
            for cell in self.cells:
                views(saved_outputs(cell) or [])
            metadata = self._json.get("metadata", {})
            language = metadata.get("kernelspec", {}).get("language")
            self.language = str(language or metadata.get("language_info", {}).get("name", "python"))
        except (LookupError, TypeError, AttributeError):
            raise ValueError("this is JSON, but not a notebook in Jupyter's format 4.") from None

    def accept(self, index: int, outputs: Sequence[Any], count: int | None) -> None:
        """Give a code cell these outputs, in the form in which Jupyter saves them."""
        cell = self.cells[index]
        stored: list[Any] = []
        for stream, group in groupby(outputs, lambda output: output.get("name")):
            alike = list(group)
            if stream:
                alike = [{**alike[0], "text": "".join(output["text"] for output in alike)}]
            stored += map(self._stored, alike)
        if "hidden_outputs" in cell.get("metadata", {}) and not cell.get("outputs"):
            cell["metadata"]["hidden_outputs"] = stored
        else:
            cell["outputs"], cell["execution_count"] = stored, count

    def _stored(self, output: Any) -> Any:
        output = json.loads(json.dumps(output, sort_keys=True))
        if "widgets" not in self._json.get("metadata", {}):
            output.get("data", {}).pop(WIDGET_VIEW, None)  # With no state, it shows as an error.
        self._has_new_widgets |= WIDGET_VIEW in output.get("data", {})
        for holder in output, output.get("data", {}):
            for key, value in holder.items():
                if key.startswith("text") or key == "image/svg+xml":
                    holder[key] = "".join(value).splitlines(keepends=True)
        return output

    def save(self, widgets: dict[str, Any]) -> Path:
        """Write the notebook in the layout that it had. Return where the old file is kept."""
        if self._has_new_widgets and widgets:  # The old state still serves the other cells.
            new = widgets[_WIDGET_STATE]
            old = self._json["metadata"]["widgets"].setdefault(_WIDGET_STATE, new)
            old.get("state", old).update(new["state"])  # Colab leaves out that level.
        if self.path.read_bytes() != self._as_read:
            raise ValueError("it was saved while it ran, so it was left alone. Run this again.")
        if not os.access(self.path, os.W_OK):
            raise ValueError("it is read-only, so it was left alone.")
        indent = re.search(rb"\n([ \t]+)", self._as_read)
        text = json.dumps(self._json, indent=indent and indent[1].decode(), ensure_ascii=False)
        text = f"{text}\n".replace("\n", "\r\n" if b"\r\n" in self._as_read else "\n")

        folder = self.path.parent / OLD_VERSIONS
        folder.mkdir(exist_ok=True)
        name = old_version_path(self.path.name, [old.stem for old in folder.iterdir()])
        kept = self.path.parent / f"{name}.bak"  # So that `pytest --nbval` does not run it.
        shutil.copy(self.path, kept)
        target = self.path.resolve()
        draft = Path(shutil.copy(target, target.with_name(f".{target.name}.tmp")))  # For its mode.
        draft.write_bytes(text.encode(errors="backslashreplace"))
        draft.replace(target)
        return kept
