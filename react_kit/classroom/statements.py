"""Split a notebook into top-level statements, and note the names that each one sets and reads.

Statements are run one at a time, so that a bad one does not take the rest of its cell with it.
"""

import ast
import re
import symtable
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture)\b.*")
_DEFINITION = re.compile(r"^[ \t]*(?:async )?(?:def|class) +(\w+)|^(\w+) *(?::.*)?=", re.M | re.I)
_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef


@dataclass(frozen=True)
class Statement:
    text: str  # The same for two statements that differ only in layout and comments.
    source: str = field(compare=False)
    node: ast.stmt | None = field(compare=False)  # None for a whole cell that is not Python.
    sets: frozenset[str] = field(compare=False)  # Global names.
    reads: frozenset[str] = field(compare=False, default=frozenset())
    cell: int = field(compare=False, default=0)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_function(self) -> bool:
        return isinstance(self.node, _FUNCTIONS)

    @property
    def is_stub(self) -> bool:
        """`x = ...`, or a function with nothing in it yet."""
        if isinstance(self.node, ast.Assign | ast.AnnAssign):
            return isinstance(self.node.value, ast.Constant) and self.node.value.value is Ellipsis
        return isinstance(self.node, _FUNCTIONS) and all(
            isinstance(line, ast.Pass)
            or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
            or (isinstance(line, ast.Raise) and "NotImplementedError" in ast.unparse(line))
            for line in self.node.body
        )

    def walk(self) -> Iterable[ast.AST]:
        return ast.walk(self.node) if self.node else ()


def split(cells: Sequence[str]) -> list[Statement]:
    return [
        replace(statement, cell=number)
        for number, cell in enumerate(cells, 1)
        for statement in _split_cell(cell)
    ]


def defining(names: Iterable[str], statements: Sequence[Statement]) -> list[Statement]:
    """The statements that set these names, or the names that those read, and so on."""
    wanted, found = set(names), set[Statement]()
    while more := {each for each in statements if each.sets & wanted} - found:
        found |= more
        wanted.update(*(each.reads for each in more))
    return [each for each in statements if each in found]


@cache
def _split_cell(cell: str) -> list[Statement]:
    cell = _WRAPPING_MAGIC.sub("", re.sub(r"\r\n?", "\n", cell.removeprefix("\ufeff")))
    try:
        with warnings.catch_warnings(action="ignore"):
            try:
                tree = ast.parse(cell)
            except SyntaxError:  # It may be IPython: %magic, !command, or an indented block.
                from IPython.core.inputtransformer2 import TransformerManager

                cell = TransformerManager().transform_cell(cell)  # type: ignore[no-untyped-call]
                tree = ast.parse(cell)
            lines = cell.split("\n")
            shared_lines = {node.lineno for node in tree.body if node.col_offset}
            return [_statement(node, lines, shared_lines) for node in tree.body]
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # Running it will say which.
        return [Statement(cell, cell, None, frozenset(map("".join, _DEFINITION.findall(cell))))]


def _statement(node: ast.stmt, lines: list[str], shared_lines: set[int]) -> Statement:
    text = ast.unparse(node)
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    alone = not shared_lines & {node.lineno, node.end_lineno}
    source = "\n".join(lines[first - 1 : node.end_lineno]) if alone else text
    try:
        # Only a notebook allows `await` outside a function, and the names are the same without it.
        plain = re.sub(r"\b(async|await) ", "", text)
        symbols = list(_globals(symtable.symtable(plain, "<cell>", "exec")))
    except SyntaxError:
        return Statement(text, source, node, frozenset(map("".join, _DEFINITION.findall(text))))
    sets = frozenset(s.get_name() for s in symbols if s.is_assigned() or s.is_imported())
    reads = frozenset(s.get_name() for s in symbols if s.is_referenced())
    return Statement(text, source, node, sets, reads)


def _globals(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (each for each in table.get_symbols() if each.is_global())
    for child in table.get_children():
        yield from _globals(child)
