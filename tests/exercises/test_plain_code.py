"""A lesson's reader can write a Python function, and may know little more of the language."""

import ast
import tomllib

import pytest
from lesson_harness import SOLUTIONS, code_cells

COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
STYLE = tomllib.loads((SOLUTIONS.parent / "ruff.toml").read_text(encoding="utf-8"))
EXEMPT = {pattern[:2] for pattern in STYLE.get("format", {}).get("exclude", [])}
NUMBERS = sorted({path.name[:2] for path in SOLUTIONS.glob("*.ipynb")} - EXEMPT)


def is_advanced(node):
    if isinstance(node, COMPREHENSIONS):
        inner = [each for each in ast.walk(node) if isinstance(each, ast.comprehension)]
        return len(inner) > 1
    if isinstance(node, ast.AugAssign):
        return isinstance(node.op, ast.BitOr)
    return isinstance(node, ast.NamedExpr | ast.Lambda)


@pytest.mark.parametrize("number", NUMBERS)
def test_no_walrus_lambda_merge_or_nested_comprehension(number):
    nodes = [node for cell in code_cells(number) for node in ast.walk(ast.parse(cell))]
    assert [ast.unparse(node) for node in nodes if is_advanced(node)] == []
