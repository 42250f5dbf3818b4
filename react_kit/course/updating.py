"""Bring a learner's notebook up to date with a corrected lesson, and keep their own cells.

A copy of a lesson carries a stamp: the id and a checksum of each cell as it was handed out. Any
cell with other text is the learner's. The site runs this same file in the browser before the kit
has loaded, so it imports only the standard library.
"""

import ast
import difflib
import hashlib
import json
import re
import symtable
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]

STAMP = "react_kit_edition"  # Its key in a notebook's metadata.
OLD_VERSIONS = "old-versions"  # The folder where a notebook is kept as it was before an update.
FIRST_STAMPS = Path(__file__).with_name("first_stamps.json")  # Release 0.1.0 wrote none.
_NOTE_ID = "update-note"
_CHECK = re.compile(r"""lesson\.check\(["'](\w+)""")
_NOT_PLAIN_PYTHON = re.compile(r"^[ \t]*[%!].*|\b(?:await|async) ", re.M)


def stamped(lesson: Notebook) -> Notebook:
    """The lesson as it is handed out."""
    cells = " ".join(f"{cell.get('id', '')}:{_checksum(cell)}" for cell in lesson["cells"])
    stamp = {"version": 1, "cells": cells}
    return {**lesson, "metadata": {**lesson.get("metadata", {}), STAMP: stamp}}


def as_text(notebook: Notebook) -> str:
    return json.dumps(notebook, indent=1, sort_keys=True) + "\n"


def old_version_path(name: str, taken: Collection[str]) -> str:
    """Where to keep the notebook called `name`, given the names in the folder of old versions."""
    names = (f"{Path(name).stem}-{number}.ipynb" for number in count(1))
    return f"{OLD_VERSIONS}/{next(each for each in names if each not in taken)}"


def update(name: str, theirs: str | bytes, lesson: str | bytes, kept_at: str) -> str | None:
    """The text of `lesson` with the learner's cells in it, or None if `theirs` is up to date.

    `kept_at` is where the caller will keep `theirs`. Raises ValueError if that is damaged, or is
    some other notebook.
    """
    new = stamped(json.loads(lesson))
    try:
        old = json.loads(theirs)
        metadata = old.get("metadata", {})
        if metadata.get(STAMP) == new["metadata"][STAMP]:
            return None
        stamp = metadata.get(STAMP) or json.loads(FIRST_STAMPS.read_bytes()).get(name, {})
        handed_out = [each.rpartition(":")[::2] for each in stamp.get("cells", "").split()]
        old_cells = [each for each in old["cells"] if not each.get("id", "").startswith(_NOTE_ID)]
        merge = _Merge(old_cells, new["cells"], handed_out)
    except (ValueError, AttributeError, KeyError, TypeError, RecursionError):
        raise ValueError("it is damaged, or is not a notebook") from None
    if STAMP not in metadata and all(map(merge.is_own, old_cells)):
        raise ValueError("it has nothing in common with the lesson of that name")
    cells = merge.cells(kept_at)
    return as_text({**new, "metadata": metadata | new["metadata"], **_with_ids(cells)})


@dataclass
class _Carried:
    cell: Cell
    after: int  # The index of the new lesson's cell that it follows. One past the last is the end.
    replaces: bool = False  # That cell, which is the very one that the learner edited.
    competes: bool = False  # With that cell, which the lesson and the learner have both changed.


class _Merge:
    def __init__(self, old: list[Cell], new: list[Cell], handed_out: list[tuple[str, str]]) -> None:
        self.old, self.new, self.end = old, new, len(new)
        self.checksum_by_id = {id_: checksum for id_, checksum in handed_out if id_}
        self.lesson_checksums = {checksum for _, checksum in handed_out} | set(map(_checksum, new))
        self.carried = self._with_what_they_use(dict(self._own_cells()))

    def is_own(self, cell: Cell) -> bool:
        return _checksum(cell) not in self.lesson_checksums

    def cells(self, kept_at: str) -> list[Cell]:
        if not self.carried:
            return self.new
        cells = [
            _note(
                "**This lesson has been updated**, and your own cells are carried over. To check "
                "your answers again, choose *Run > Run All Cells*. Your notebook as it was is in "
                f"`{kept_at}`."
            )
        ]
        for index in range(-1, self.end + 1):
            here = [each for each in self.carried if each.after == index]
            if 0 <= index < self.end and not any(each.replaces for each in here):
                cells.append(_without_verdict(self.new[index]))
            if any(each.competes for each in here):
                cells.append(_note("The cell above has changed. Your version of it is below."))
            if index == self.end and here:
                cells.append(_note("**Your cells from parts of the lesson that have changed**"))
            cells += [each.cell for each in here]
        return cells

    def _own_cells(self) -> Iterator[tuple[int, _Carried]]:
        """An answer goes to its exercise. A cell that the learner added follows the one above."""
        stubs, after = _exercise_cells(self.new), -1
        for index, cell in enumerate(self.old):
            original = self.checksum_by_id.get(cell.get("id", ""))
            answered = [stubs[name] for name in _names(cell)[0] if name in stubs]
            if answered:
                after = min(answered)
            elif original or not self.is_own(cell):
                after = self._counterpart(cell, original or _checksum(cell))
            if self.is_own(cell) and _source(cell):
                edited = bool(original) and 0 <= after < self.end
                unchanged = edited and original == _checksum(self.new[after])
                if unchanged:
                    cell = {**cell, "id": self.new[after].get("id")}
                yield index, _Carried(cell, after, unchanged, edited and not unchanged)
            for name in _CHECK.findall(_source(cell)):
                if name in _exercise_cells(self.old[: index + 1]):
                    stubs.pop(name, None)  # Further down, the name is used for something else.

    def _counterpart(self, cell: Cell, original: str) -> int:
        """Where an old lesson's cell is in the new one: by its text, its id, or similar text."""
        alike = {n: new for n, new in enumerate(self.new) if new["cell_type"] == cell["cell_type"]}
        same_id = [n for n, new in alike.items() if new.get("id", "") == cell.get("id")]
        same_text = [n for n, new in alike.items() if _checksum(new) == original]
        if found := [n for n in same_id if n in same_text] or same_text or same_id:
            return found[0]
        words = {tuple(_source(new).split()): n for n, new in alike.items()}
        similar = difflib.get_close_matches(tuple(_source(cell).split()), words, 1)
        return words[tuple(similar[0])] if similar else self.end

    def _with_what_they_use(self, own: dict[int, _Carried]) -> list[_Carried]:
        """Move a learner's helper above its use, and keep any definition that the lesson lost."""
        carried: list[_Carried] = []
        wanted: dict[str, int] = {}  # Each undefined name, and the first place that uses it.
        defined_by_lesson = [_names(cell)[0] for cell in self.new]
        for index, cell in reversed(list(enumerate(self.old))):
            parts = [own[index]] if index in own else [*_statements(cell, self.end)]
            for part in reversed(parts):
                defined, used = _names(part.cell)
                users = [wanted.pop(name) for name in defined if name in wanted]
                if index not in own and not users:
                    continue
                if users and min(users) < part.after and not part.replaces:
                    part.after, part.competes = min(users), False
                for name in used.difference(defined, *defined_by_lesson[: part.after + 1]):
                    wanted[name] = min(part.after, wanted.get(name, self.end))
                carried.append(part)
        return carried[::-1]


def _exercise_cells(cells: list[Cell]) -> dict[str, int]:
    """For each exercise, the index of the last cell to define its name before it is checked."""
    defined: dict[str, int] = {}
    found: dict[str, int] = {}
    for index, cell in enumerate(cells):
        defined |= dict.fromkeys(_names(cell)[0], index)
        found = {n: defined[n] for n in _CHECK.findall(_source(cell)) if n in defined} | found
    return found


def _names(cell: Cell) -> tuple[set[str], set[str]]:
    """The global names that a cell defines, and those that it uses."""
    code = _NOT_PLAIN_PYTHON.sub("", _source(cell)) if cell["cell_type"] == "code" else ""
    try:
        tables = [symtable.symtable(code, "<cell>", "exec")]
    except (SyntaxError, ValueError):  # Unfinished work still says which function it is.
        return set(re.findall(r"^def (\w+)", code, re.M)), set()
    defined = {s.get_name() for s in tables[0].get_symbols() if s.is_assigned() or s.is_imported()}
    used: set[str] = set()
    for table in tables:
        used |= {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
        tables += table.get_children()
    return defined, used


def _statements(cell: Cell, after: int) -> Iterator[_Carried]:
    """Each as a cell of its own, so that keeping one does not undo the new lesson's others."""
    lines = _source(cell).split("\n") if cell["cell_type"] == "code" else []
    try:
        statements = ast.parse("\n".join(lines)).body
    except SyntaxError:
        return
    for each in statements:
        first = min(part.lineno for part in [each, *getattr(each, "decorator_list", [])])
        code = lines[first - 1 : each.end_lineno]
        source = "\n".join(["# From the earlier lesson, because your code uses it.", *code])
        unrun: Cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        yield _Carried({**unrun, "source": source}, after)


def _without_verdict(cell: Cell) -> Cell:
    """The saved "To do" under a check would be untrue of an answer that is carried over."""
    judges = cell["cell_type"] == "code" and re.search(r"lesson\.(check|progress)", _source(cell))
    return {**cell, "outputs": [], "execution_count": None} if judges else cell


def _with_ids(cells: list[Cell]) -> Notebook:
    """Jupyter needs each cell to have an id of its own."""
    by_id: dict[str, Cell] = {}
    for cell in cells:
        id_ = cell.get("id") or _checksum(cell)
        while id_ in by_id:
            id_ = f"{id_[:20]}-{_checksum({'source': f'{id_} {len(by_id)}'})}"
        by_id[id_] = cell
    return {"cells": [{**cell, "id": id_} for id_, cell in by_id.items()], "nbformat_minor": 5}


def _note(words: str) -> Cell:
    return {"cell_type": "markdown", "id": _NOTE_ID, "metadata": {}, "source": f"> {words}"}


def _source(cell: Cell) -> str:
    return "".join(cell["source"]).replace("\r\n", "\n").strip()


def _checksum(cell: Cell) -> str:
    return hashlib.sha256(_source(cell).encode(errors="replace")).hexdigest()[:8]
