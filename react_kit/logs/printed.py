"""Python values that a program printed, read back as data. Nothing in them is run."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

# A list or a dictionary at the start of a line. pprint indents the lines after the first.
_VALUE = re.compile(r"""^[^\S\n]*+((?:\{['"]|\[[{A-Z]).*(?:\n [ ]*+[^\s].*)*)""", re.M)


def printed_values(text: str) -> Iterator[Any]:
    """An object such as `AIMessage(content='Hi')` is {"type": "AIMessage", "content": "Hi"}."""
    for found in _VALUE.finditer(text):
        for source in dict.fromkeys([found[1], found[1].partition("\n")[0]]):
            with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
                with warnings.catch_warnings(action="ignore"):
                    tree = ast.parse(source, mode="eval")
                yield _data(tree.body)
                break


def _data(node: ast.expr | None) -> Any:
    match node:
        case ast.Call(func, _, keywords):
            return {"type": ast.unparse(func)} | {each.arg: _data(each.value) for each in keywords}
        case ast.List(items) | ast.Tuple(items):
            return list(map(_data, items))
        case ast.Dict(keys, values):
            return dict(zip(map(_data, keys), map(_data, values), strict=True))
    return ast.literal_eval(node or ast.Constant(None))
