"""The learner's notebooks, wherever the kit is installed."""

import json
import shutil
import sys
from importlib import metadata
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from urllib.parse import urlsplit

from react_kit.course.updating import OLD_VERSIONS, as_text, old_version_path, stamped, update

PARTS = {  # By the number of the lesson that starts each.
    "01": "Part 1: The loop",
    "07": "Part 2: Making it dependable",
    "13": "Part 3: Agents as they are built now",
}


def lessons() -> list[Traversable]:
    notebooks = [
        each for each in files("react_kit.lessons").iterdir() if each.name.endswith(".ipynb")
    ]
    return sorted(notebooks, key=lambda each: each.name)


def part_of(name: str) -> str | None:
    """The title of the part that holds this notebook, or None if it is not one of the kit's."""
    if name not in (each.name for each in lessons()):
        return None
    return PARTS[max(first for first in PARTS if first <= name)]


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


def check_installed_kit_is_current() -> None:
    """Raise ValueError if this kit is a copy of a clone that has changed since it was installed."""
    running = {
        "notebooks": ("*.ipynb", Path(str(lessons()[0])).parent),
        "mock_data": ("**/*.*", Path(str(files("react_kit.mock_data").joinpath("_"))).parent),
        "react_kit": ("**/*.py", Path(__file__).parents[1]),
    }
    nearby = Path.cwd(), *Path.cwd().parents, *_installed_from()
    clone = next((each for each in nearby if all((each / name).is_dir() for name in running)), None)
    if not clone:
        return
    for name, (pattern, installed) in running.items():
        for path in sorted((clone / name).glob(pattern)):
            relative = path.relative_to(clone / name)
            if path.suffix == ".pyc" or "/." in f"/{relative.as_posix()}" or path.is_dir():
                continue
            copy = installed / relative
            if not copy.is_file() or copy.read_bytes() != path.read_bytes():
                raise ValueError(
                    f"The installed kit is a copy that differs from {path}. To use the files in "
                    f'that folder, run: {sys.executable} -m pip install -e "{clone}"'
                )


def _installed_from() -> list[Path]:
    """The folder that pip installed the kit from, if it was one."""
    from urllib.request import url2pathname  # Slow to import.

    records = (
        each.read_text("direct_url.json") for each in metadata.distributions(name="react-kit")
    )
    urls = [urlsplit(json.loads(each)["url"]) for each in records if each]
    return [Path(url2pathname(url.path)) for url in urls if url.scheme == "file"]
