"""Run a model's Python without `exec`. Only tool calls and arithmetic are carried out."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from react_kit.tools.errors import ToolError

MAX_LENGTH, MAX_NUMBER = 4_000, 1e100
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


def run_code(reply: str, functions: Mapping[str, Callable[..., Any]]) -> Any:
    """The value that a program gives to `final_answer`. The program may be in a code fence.

    There are no loops, so it always ends. Raises ToolError for anything that is not allowed, or
    that fails. The statements before that one have run.
    """
    fenced = re.search(r"```(?:py(?:thon)?)?\n(.*?)(?:```|\Z)", reply, re.S)
    code = fenced[1] if fenced else reply
    if len(code) > MAX_LENGTH:
        raise ToolError(f"A program may have up to {MAX_LENGTH:,} characters.")
    variables: dict[str, Any] = {}

    def value(node: ast.AST) -> Any:
        match node:
            case ast.Constant(constant):
                return constant
            case ast.Name(name) if name in variables:
                return variables[name]
            case ast.Subscript(container, key):
                return value(container)[value(key)]
            case ast.UnaryOp(ast.USub(), operand):
                return -_number(value(operand))
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](_number(value(left)), _number(value(right)))
            case ast.Call(ast.Name(name), positional, named) if name in functions:
                keywords = {str(each.arg): value(each.value) for each in named}
                return functions[name](*map(value, positional), **keywords)
        raise _not_allowed(node)

    try:
        for statement in ast.parse(code.strip()).body:
            match statement:
                case ast.Assign([ast.Name(name)], expression):
                    variables[name] = value(expression)
                case ast.Expr(ast.Call(ast.Name("final_answer"), [answer])):
                    return value(answer)
                case ast.Expr(expression):
                    value(expression)
                case _:
                    raise _not_allowed(statement)
    except ToolError:
        raise
    except Exception as error:
        raise ToolError(f"The program failed with {type(error).__name__}: {error}") from None
    raise ToolError("The program ended without calling final_answer.")


def _number(value: Any) -> int | float:
    """Text and lists are ruled out, since multiplying one could fill the memory."""
    if type(value) not in (int, float) or not abs(value) < MAX_NUMBER:
        raise ToolError(f"Arithmetic takes numbers below {MAX_NUMBER:g}, not {value!r:.40}.")
    return value  # type: ignore[no-any-return]


def _not_allowed(node: ast.AST) -> ToolError:
    return ToolError(f"This is not allowed: {ast.unparse(node).splitlines()[0][:80]}")
