"""The learner's notebooks, wherever the kit is installed."""

import json
import shutil
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from react_kit.course.updating import OLD_VERSIONS, as_text, old_version_path, stamped, update


def lessons() -> list[Traversable]:
    notebooks = [
        each for each in files("react_kit.lessons").iterdir() if each.name.endswith(".ipynb")
    ]
    return sorted(notebooks, key=lambda each: each.name)


def copy_lessons(folder: Path) -> list[str]:
    """Add the lessons that a work folder lacks, and return their names. No file is overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    added = []
    for lesson in lessons():
        try:
            with (folder / lesson.name).open("xb") as copy:
                copy.write(as_text(stamped(json.loads(lesson.read_bytes()))).encode())
            added.append(lesson.name)
        except FileExistsError:
            continue
    return added


def update_copy(path: Path, lesson: Traversable) -> Path | None:
    """Update a learner's copy if the lesson has changed, and return where the old one is kept."""
    taken = [each.name for each in (path.parent / OLD_VERSIONS).glob("*")]
    kept_at = old_version_path(path.name, taken)
    updated = update(path.name, path.read_bytes(), lesson.read_bytes(), kept_at)
    if updated is None:
        return None
    kept, draft = path.parent / kept_at, path.with_name(f".{path.name}.new")
    kept.parent.mkdir(exist_ok=True)
    shutil.copy2(path, kept)
    draft.write_bytes(updated.encode())
    draft.replace(path)  # At once, so that a full disk cannot leave half a notebook.
    return kept
