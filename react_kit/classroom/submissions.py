"""List what was handed in, in a folder or a zip, plain or as Canvas and Moodle export them.

A zip is never unpacked. Its entries are read into memory one at a time, up to a limit, so no name
inside it can reach the disk.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from react_kit.classroom.names import typed_name, words
from react_kit.classroom.notebook_files import code_cells
from react_kit.classroom.owners import NOTEBOOK, named, original_stem, owners, with_distinct_labels
from react_kit.classroom.records import Student, Submission
from react_kit.course.library import lessons
from react_kit.course.updating import OLD_VERSIONS
from react_kit.files.limits import MAX_FILE_BYTES, MAX_FILES, MB

_REPORT_KINDS = ".csv", ".html", ".txt"
_CLUTTER = "__MACOSX", "__pycache__", "site-packages", OLD_VERSIONS
_SENT_BY_MISTAKE = {".py", ".html", ".pdf", ".docx", ".zip"}


class Pile:
    """The files that were handed in."""

    def __init__(self, path: Path, archive: ZipFile | None) -> None:
        self._path, self._archive = path, archive
        self._folder = path if path.is_dir() else path.parent

    def submissions(self, lesson_file: str) -> list[Submission]:
        """One for each student, in order of label."""
        names = sorted(name for name in self._names() if not _is_clutter(name))
        if len(names) > MAX_FILES:
            raise ValueError(f"{self._path} holds over {MAX_FILES:,} files. Grade it in parts.")
        this = Path(lesson_file).stem
        stems = {this, *(Path(each.name).stem for each in lessons())}
        typed = {name: self._typed_name(name) for name in names if self._is_notebook(name)}
        files = defaultdict(list)
        for name, owner in owners(typed, [n for n in names if n not in typed], stems).items():
            files[owner].append(name)
        found: list[Submission] = []
        for student, theirs in files.items():
            if notebooks := _for_this_lesson([n for n in theirs if n in typed], this, stems):
                found += self._by_typed_name(student, {name: typed[name] for name in notebooks})
            elif student.system or any(Path(n).suffix.lower() in _SENT_BY_MISTAKE for n in theirs):
                problem = f"No notebook was handed in, only {', '.join(theirs)}."
                found.append(Submission(student, theirs, problem))
        if not found:
            raise ValueError(f"There are no notebooks (.ipynb) in {self._path}.")
        students = with_distinct_labels([each.student for each in found])
        found = [replace(each, student=who) for each, who in zip(found, students, strict=True)]
        return sorted(found, key=lambda each: (each.student.label.casefold(), each.files))

    def _by_typed_name(self, student: Student, typed: dict[str, str]) -> Iterator[Submission]:
        """Notebooks that lie together are from different students if they carry different names."""
        groups = defaultdict(list)
        for name, who in typed.items():
            groups[frozenset(words(who))].append(name)
        same = all(a <= b for a, b in pairwise(sorted(groups, key=len)))  # "", Ada, Ada Lovelace.
        for notebooks in [list(typed)] if student.system or same else groups.values():
            owner = named(student, max((typed[name] for name in notebooks), key=len))
            if len(notebooks) == 1 or self._are_copies(notebooks):
                yield Submission(owner, notebooks[:1])
                continue
            problem = f"This student has {len(notebooks)} files: {', '.join(notebooks)}. Keep one."
            if not student.system:
                problem += " If they are from different students, name each file after its student."
            yield Submission(owner, notebooks, problem)

    def _typed_name(self, name: str) -> str:
        try:
            return typed_name(self.read(name))
        except ValueError:
            return ""

    def _are_copies(self, names: list[str]) -> bool:
        try:
            first = self.read(names[0])
            return bool(code_cells(first)) and all(self.read(each) == first for each in names[1:])
        except ValueError:
            return False

    def ignored(self, submissions: list[Submission]) -> list[str]:
        """The files that are neither graded nor put up for review."""
        used = {name for each in submissions for name in each.files}
        return sorted(name for name in self._names() if name not in used and not _is_clutter(name))

    def _is_notebook(self, name: str) -> bool:
        if NOTEBOOK.search(name):
            return True
        try:
            return Path(name).suffix.lower() in ("", ".json", ".txt") and bool(
                code_cells(self.read(name))
            )
        except ValueError:
            return False

    def read(self, name: str) -> bytes:
        path = self._folder / name
        if self._archive:
            # The other methods are unpacked in one piece, with no bound on the result.
            if self._archive.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("it is compressed in an unusual way; unzip it first")
        elif not path.is_file() or (path != self._path and path.is_symlink()):
            raise ValueError("it is a link or a device, not an ordinary file")
        try:
            with self._archive.open(name) if self._archive else path.open("rb") as file:
                content = file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise ValueError(f"it cannot be opened ({error.strerror})") from None
        except (BadZipFile, EOFError, RuntimeError, zlib.error):
            raise ValueError("this part of the zip is damaged or needs a password") from None
        if len(content) > MAX_FILE_BYTES:
            raise ValueError(f"the file is over the limit of {MAX_FILE_BYTES // MB} MB")
        return content

    def _names(self) -> Iterator[str]:
        if self._archive:
            yield from (name for name in self._archive.namelist() if not name.endswith("/"))
        elif self._path.is_file():
            yield self._path.name
        else:
            results = {each.parent for each in self._path.rglob("summary.html")}
            results = {each for each in results if (each / "grades.csv").exists()}
            for path in self._path.rglob("*"):
                is_report = path.suffix in _REPORT_KINDS and not results.isdisjoint(path.parents)
                if not path.is_dir() and not is_report:
                    yield path.relative_to(self._path).as_posix()


@contextmanager
def open_pile(path: Path) -> Iterator[Pile]:
    if not path.exists():
        raise ValueError(f"There is no such file or folder: {path}")
    if path.is_dir() or NOTEBOOK.search(path.name):
        yield Pile(path, None)
        return
    try:
        archive = _open_zip(path)
    except (BadZipFile, NotImplementedError):
        raise ValueError(f"{path} is not a zip, or it is cut off. Download it again.") from None
    with archive:
        yield Pile(path, archive)


def _open_zip(path: Path) -> ZipFile:
    """Some tools write names in UTF-8 without saying so. Names in the DOS encoding rarely pass."""
    try:
        return ZipFile(path, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return ZipFile(path)


def _is_clutter(name: str) -> bool:
    """Such as .ipynb_checkpoints, what macOS adds to a zip, and a lesson before its update."""
    parts = re.split(r"[/\\]", name)
    return not parts[-1].strip(".") or any(
        part in _CLUTTER or (part[:1] == "." and part.strip(".")) for part in parts
    )


def _for_this_lesson(notebooks: list[str], this: str, stems: set[str]) -> list[str]:
    """Of one student's notebooks, leave out those named after other lessons, unless all are."""
    others = stems - {this}
    if this in map(original_stem, notebooks):  # A teacher's other lessons are numbered too.
        numbered = (stem for stem in map(original_stem, notebooks) if re.match(r"\d\d_", stem))
        others |= {stem for stem in numbered if stem[:3] != this[:3]}
    return [each for each in notebooks if original_stem(each) not in others] or notebooks
