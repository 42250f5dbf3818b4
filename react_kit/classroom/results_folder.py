"""Replace the results in a folder all at once, and delete only what an earlier run wrote."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

MANIFEST = ".results.json"  # The checksum of each file that the last run wrote.
MANIFEST_VERSION = 1
_MAIN_FILES = "grades.csv", "summary.html", "gradebook.csv", "unmatched.txt"


class ResultsFolder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.kept_in: Path | None = None  # Where the teacher's files went, if any were in the way.

    def existing(self) -> list[Path]:
        """The files that a run would replace, apart from feedback pages."""
        return [self._path / name for name in _MAIN_FILES if (self._path / name).exists()]

    @contextmanager
    def replacing(self) -> Iterator[Path]:
        """Give an empty folder to write in, and afterwards move its files into place."""
        draft = self._new_folder("new-results")
        try:
            yield draft
        except BaseException:
            shutil.rmtree(draft, ignore_errors=True)
            raise
        try:
            self._move_in(draft)
        except OSError as error:
            raise OSError(
                f"{error.filename} cannot be replaced ({error.strerror}). Is it open in another "
                f"program? The earlier results are unchanged, and the new ones are in {draft}."
            ) from None
        shutil.rmtree(draft, ignore_errors=True)

    def _move_in(self, draft: Path) -> None:
        files = sorted(path for path in draft.rglob("*") if path.is_file())
        new = {path.relative_to(draft).as_posix(): _checksum(path) for path in files}
        manifest = {"version": MANIFEST_VERSION, "files": new}
        (draft / MANIFEST).write_text(json.dumps(manifest, indent=1), "utf-8")
        ours, aside = self._unchanged_since_written(), self._new_folder("replaced")
        old = [name for name in sorted({*ours, *new, MANIFEST}) if (self._path / name).exists()]
        moves = [(self._path / name, aside / name) for name in old]
        moves += [(draft / name, self._path / name) for name in (*new, MANIFEST)]
        try:
            _move_all_or_none(moves)
            for name in {*ours, MANIFEST}:
                (aside / name).unlink(missing_ok=True)
        finally:
            if any(path.is_file() for path in aside.rglob("*")):
                self.kept_in = aside
            else:
                shutil.rmtree(aside, ignore_errors=True)

    def _unchanged_since_written(self) -> set[str]:
        try:
            written = dict(json.loads((self._path / MANIFEST).read_bytes())["files"])
        except (OSError, ValueError, LookupError, TypeError):
            return set()
        paths = *self.existing(), *self._path.glob("feedback/*.html")
        names = {path.relative_to(self._path).as_posix(): path for path in paths}
        return {n for n, path in names.items() if n in written and written[n] == _checksum(path)}

    def _new_folder(self, name: str) -> Path:
        folder = next(each for n in count(1) if not (each := self._path / f"{name}-{n}").exists())
        folder.mkdir(parents=True)
        return folder


def _move_all_or_none(moves: list[tuple[Path, Path]]) -> None:
    """Windows refuses to move a file that Excel has open. Then those moved so far go back."""
    done = []
    try:
        for source, target in moves:
            if source.exists():  # On macOS and Windows, Ada.html has already gone as ada.html.
                target.parent.mkdir(exist_ok=True)
                source.replace(target)
                done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.replace(source)
        raise


def _checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
