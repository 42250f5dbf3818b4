"""Which packages a lesson needs in the browser, going by what it imports."""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from react_kit.classroom.assignment import Assignment

_KIT = Path(__file__).parents[2]
_NOT_IN_A_BROWSER = frozenset({"multiprocessing", "subprocess"})
_ALWAYS_THERE = sys.stdlib_module_names | {"js", "micropip", "piplite", "pyodide", "pyodide_js"}


def imports_of(assignment: Assignment) -> dict[str, set[str]]:
    """For each module that a cell imports, the outside packages that importing it would load.

    They are top-level names, and the standard library's are left out unless a browser lacks them.
    """
    as_python = TransformerManager().transform_cell  # type: ignore[no-untyped-call]
    written = {name for cell in assignment.cells for name in _imported(as_python(cell), True)}
    return {name: _outside(name, assignment) for name in sorted(written)}


def _outside(module: str, assignment: Assignment) -> set[str]:
    reached, outside = [module], {module} & _NOT_IN_A_BROWSER
    for name in reached:
        top = name.partition(".")[0]
        own = [assignment.files[path] for path in _paths(name) if path in assignment.files]
        if top == _KIT.name or own:
            found = _imported(own[0]) if own else _imported_by_kit(name)
            reached += [each for each in found if each not in reached]
        elif top not in _ALWAYS_THERE and not _comes_with(top, assignment):
            outside.add(top)
    return outside


def _paths(module: str) -> tuple[str, str]:
    stem = module.replace(".", "/")
    return f"{stem}/__init__.py", f"{stem}.py"


def _comes_with(module: str, assignment: Assignment) -> bool:
    """Whether the module is among the lesson's files, or is one that a cell writes."""
    in_files = any(path.startswith((f"{module}/", f"{module}.py")) for path in assignment.files)
    return in_files or any(f"{module}.py" in cell for cell in assignment.cells)


@cache
def _imported_by_kit(module: str) -> list[str]:
    files = [_KIT.parent / path for path in _paths(module)]
    return next((_imported(file.read_bytes()) for file in files if file.is_file()), [])


def _imported(code: str | bytes, in_a_cell: bool = False) -> list[str]:
    """`from a.b import c` gives a, a.b and a.b.c, as any of them may be a module."""
    try:
        statements = list(_imports(ast.parse(code), in_a_cell))
    except SyntaxError:  # Such as a cell that is left for the learner to finish.
        return []
    names = [
        f"{each.module}.{alias.name}" if isinstance(each, ast.ImportFrom) else alias.name
        for each in statements
        for alias in each.names
        if not getattr(each, "level", 0)
    ]
    parts = [name.split(".") for name in names]
    return [".".join(each[:length]) for each in parts for length in range(1, len(each) + 1)]


def _imports(node: ast.AST, in_a_cell: bool) -> Iterator[ast.Import | ast.ImportFrom]:
    """An import under `try` is optional. So is one in a module's function or `if`."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import | ast.ImportFrom):
            yield child
        elif in_a_cell and not isinstance(child, ast.Try):
            yield from _imports(child, in_a_cell)
