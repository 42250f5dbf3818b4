"""A lesson as students get it: the notebook, and for a teacher's own lesson the files it needs."""

import re
import stat
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import resources
from pathlib import Path

from react_kit.classroom.notebook_files import checks_modules, code_cells
from react_kit.course.copies import require_fresh
from react_kit.course.library import lessons

_IMPORT = re.compile(r"^[ \t]*(?:from +(\w+)|import +([\w., ]+))", re.M)
_SOLUTION = re.compile(rb"#+ *BEGIN SOLUTION", re.I)
_SECRET = re.compile(r"data/(.*/)?hidden", re.I)  # For grading only.
# What file managers and editors leave behind, which may hold an earlier draft.
_LITTER = re.compile(r"/(\.|~\$|__pycache__/|__MACOSX/|Thumbs\.db|desktop\.ini)|(~|#|\.bak)$", re.I)
# For each package that a lesson may import, the extra in pyproject.toml that installs it.
EXTRAS = {"langchain": "langgraph", "langgraph": "langgraph", "mcp": "mcp", "openai": "real"}


@dataclass(frozen=True)
class Assignment:
    name: str  # The notebook's file name.
    files: Mapping[str, bytes]
    solved: bytes = b""  # Its source with the solutions, to try the checks with. No wheel has it.

    @property
    def cells(self) -> list[str]:
        return code_cells(self.files[self.name])

    @property
    def checks_module(self) -> str:
        if not (modules := checks_modules(self.cells)):
            raise ValueError(f'{self.name} has no checks: no cell says "from ... import lesson".')
        return modules[0]

    @property
    def extras(self) -> set[str]:
        """The kit's optional dependencies that this lesson imports."""
        imported = re.findall(r"^ *(?:from|import) ([a-z]+)", "\n".join(self.cells), re.M)
        return {EXTRAS[name] for name in imported if name in EXTRAS}

    def write(self, folder: Path) -> None:
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def find_assignments(wanted: Sequence[str] = (), course: Path | None = None) -> list[Assignment]:
    """The lessons whose names start with one of `wanted`, or all, as students may see them."""
    found = _find(wanted, course)
    if course:
        for assignment in found:
            require_fresh(course / assignment.name)
    return [
        replace(each, files={k: v for k, v in each.files.items() if not _SECRET.match(k)})
        for each in found
    ]


def _find(wanted: Sequence[str], course: Path | None) -> list[Assignment]:
    notebooks = {each.name: each for each in (course.glob("*.ipynb") if course else lessons())}
    if not notebooks:
        raise ValueError(f"There are no notebooks in {course}. Run: react-kit refresh {course}")
    starts = tuple(each.zfill(2) if each.isdigit() else each for each in wanted)
    for start in starts:
        if not any(name.startswith(start) for name in notebooks):
            raise ValueError(
                f"No lesson starts with {start}. There are: {', '.join(sorted(notebooks))}."
                + ("" if course else " For a lesson of your own, add --course DIR.")
            )
    chosen = sorted(name for name in notebooks if not starts or name.startswith(starts))
    if course and not starts and (course / "solutions").is_dir():  # Not the teacher's other work.
        chosen = [name for name in chosen if (course / "solutions" / name).exists()]
    return [_assignment(name, notebooks[name].read_bytes(), course) for name in chosen]


def find_assignment(wanted: str, course: Path | None = None) -> Assignment:
    """One lesson, with all that grading it needs."""
    found, *others = _find([wanted], course)
    if others:
        raise ValueError(f"Both {found.name} and {others[0].name} start with {wanted}. Say more.")
    source = (course or resources.files("react_kit.lessons")) / "solutions" / found.name
    return replace(found, solved=source.read_bytes()) if source.is_file() else found


def _assignment(name: str, content: bytes, course: Path | None) -> Assignment:
    files = {name: content}
    if course:
        try:
            files |= _modules(course, "\n".join(code_cells(content))) | dict(
                _folder(course, "data")
            )
        except ValueError as error:
            raise ValueError(f"{course / name}: {error}.") from None
        if solved := [each for each, text in files.items() if _SOLUTION.search(text)]:
            raise ValueError(
                f"{course / solved[0]} holds a solution. Give the folder of the learner's copies, "
                "which `react-kit refresh` writes from those in solutions/."
            )
    return Assignment(name, files)


def _modules(course: Path, code: str) -> dict[str, bytes]:
    """Only what the notebook imports, directly or not: the folder may hold private files too."""
    found: dict[str, bytes] = {}
    unread = [code]
    while unread:
        imports = ",".join(map("".join, _IMPORT.findall(unread.pop())))
        for module in re.findall(r"(?:^|,) *(\w+)", imports):
            for name, content in _module_files(course, module):
                if name not in found:
                    found[name] = content
                    unread += [content.decode(errors="replace")] if name.endswith(".py") else []
    return found


def _module_files(course: Path, module: str) -> Iterator[tuple[str, bytes]]:
    """In Python's order of preference. A package goes whole, as it may read its own files."""
    folder, file = course / module, course / f"{module}.py"
    if (folder / "__init__.py").is_file():
        yield from _folder(course, module)
    elif file.is_file():
        yield file.name, file.read_bytes()
    elif module not in sys.stdlib_module_names and any(folder.glob("**/*.py")):
        yield from _folder(course, module)


def _folder(course: Path, folder: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted(course.glob(f"{folder}/**/*")):
        name = path.relative_to(course).as_posix()
        if path.is_file() and not _LITTER.search(name) and not _is_marked_hidden(path):
            yield name, path.read_bytes()


def _is_marked_hidden(path: Path) -> bool:
    """Windows and macOS can hide a file whatever its name."""
    status = path.stat()
    return bool(
        getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
        or getattr(status, "st_flags", 0) & stat.UF_HIDDEN
    )
