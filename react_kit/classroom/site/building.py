"""Build the site in a scratch folder, and move it into place only when it is whole."""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from react_kit.classroom.assignment import Assignment
from react_kit.classroom.site.programs import check_prerequisites
from react_kit.course.library import check_installed_kit_is_current


def build_site(
    folder: Path, assignments: Sequence[Assignment], overwrite: bool = False
) -> tuple[int, dict[str, str]]:
    """Return the site's size in bytes, and what a browser lacks for each lesson that cannot run.

    Nothing in `folder` changes unless the build succeeds.
    """
    _check_destination(folder, overwrite)
    check_installed_kit_is_current()
    check_prerequisites()
    # These two import the prerequisites.
    from react_kit.classroom.site.lite import build_lite
    from react_kit.classroom.site.pages import Listing, write_pages

    listings = [Listing.of(each) for each in assignments]  # Refuses a damaged lesson at once.
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        lacking = build_lite(Path(scratch, "source"), site, assignments)
        write_pages(site, [replace(each, lacks=lacking.get(each.file, "")) for each in listings])
        (site / ".nojekyll").touch()  # Or GitHub Pages leaves out names that start with _ or a dot.
        size = sum(each.stat().st_size for each in site.rglob("*") if each.is_file())
        _move_in(site, folder)
    return size, lacking


def _check_destination(folder: Path, overwrite: bool) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise ValueError(f"{folder} is a file. Give a folder for the site.")
    if all(each.name == ".git" for each in folder.iterdir()):
        return
    if not ((folder / "jupyter-lite.json").is_file() and (folder / "read").is_dir()):
        raise ValueError(f"{folder} holds other files. Give a new or empty folder for the site.")
    if not overwrite:
        raise ValueError(f"{folder} already holds a site. Give another folder, or add --overwrite.")


def _move_in(site: Path, folder: Path) -> None:
    """What a teacher keeps beside the site, such as .git or CNAME, stays."""
    folder.mkdir(parents=True, exist_ok=True)
    for new in site.iterdir():
        old = folder / new.name
        if old.is_dir():
            shutil.rmtree(old)
        shutil.move(new, old)
