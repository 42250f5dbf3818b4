"""List the files in a folder and its sub-folders, in the same order on every system."""

import os
import re
from pathlib import Path

from react_kit.files.errors import FileError
from react_kit.files.limits import MAX_FILES, MAX_FOLDER_BYTES, MB
from react_kit.files.text import compose, unreadable

# What systems, editors and Python leave behind. ~$ starts the name of an Office lock file.
CLUTTER = re.compile(
    r"\..*|~\$.*|.*~|#.*#|__MACOSX|__pycache__|(eh)?thumbs\.db|desktop\.ini|Icon\r", re.IGNORECASE
)
READ = re.compile(r"\.(?:md|markdown|txt|[ct]sv|json|xlsx)$", re.IGNORECASE)


def list_files(root: Path) -> list[str]:
    files, folders, seen, size = [], [str(root)], set(), 0
    while folders:
        folder = folders.pop()
        try:
            if (real := os.path.realpath(folder)) in seen:  # A link can lead back up the tree.
                continue
            seen.add(real)
            with os.scandir(folder) as entries:
                inner = []
                for entry in entries:
                    if CLUTTER.fullmatch(entry.name):
                        continue
                    if entry.is_dir():
                        inner.append(entry.path)
                    else:
                        files.append(entry.path)
                        # Pictures and the like are never opened, so their size is no cost.
                        is_read = READ.search(entry.name) and entry.is_file()
                        size += entry.stat().st_size if is_read else 0
                    if len(files) + len(seen) + len(inner) > MAX_FILES or size > MAX_FOLDER_BYTES:
                        raise FileError(
                            f"{root}: the folder is over the limit of {MAX_FILES:,} files or "
                            f"{MAX_FOLDER_BYTES // MB} MB. Load a smaller folder."
                        )
            folders += sorted(inner, key=order, reverse=True)
        except OSError as error:
            raise unreadable(error.filename or folder, error) from None
    return sorted(files, key=order)


def order(path: str) -> tuple[str, str]:
    """Systems differ in their separator, in letter case and in how they spell accents."""
    name = compose(path).replace(os.sep, "\0")
    return name.casefold(), name
