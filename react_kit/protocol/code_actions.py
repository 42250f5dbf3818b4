"""Read a reply whose action is Python code, and what that code printed. Nothing here runs it."""

import ast
import re
import warnings
from contextlib import suppress
from functools import lru_cache

from react_kit.protocol.fields import LABELS
from react_kit.protocol.literals import read_arguments
from react_kit.protocol.messages import Observation, Status
from react_kit.protocol.moves import Action, Answer, Move
from react_kit.protocol.reply import FINISH

OPENING = r"<(?:code|python|execute\w*+)>|```(?:py(?:thon)?|tool_code)\b"
# A stop sequence may have taken the closing mark.
_BLOCK = re.compile(rf"(?:{OPENING})(.*?)(?:^```|</(?:code|python|execute\w*+)>|\Z)", re.S | re.M)
# After one of these labels, code is a tool's input or a part of the answer.
_OTHER_MOVE = re.compile(rf"\b(?:{LABELS['input']}|{LABELS['answer']}):|\baction: ?\w", re.I)
# What a sandbox says around the printed text: a heading, and that the code itself gave None.
_WRAPPING = re.compile(
    r"\A[\w ]{0,30}(?:logs?|output|stdout):\n|(?:\n|\A)[\w ]{1,40}:\nNone\Z", re.I
)


@lru_cache(maxsize=4096)  # Each turn's prompt repeats the earlier replies.
def read_code(reply: str) -> tuple[Move, ...]:
    """The calls with plain arguments in a reply's code, or its answer. Empty if there are none."""
    block = _BLOCK.search(reply)
    if not block or _OTHER_MOVE.search(reply, 0, block.start()):
        return ()
    moves: list[Move] = []
    for statement in _parsed(block[1].strip()):
        value = statement.value if isinstance(statement, ast.Expr | ast.Assign) else None
        match value:
            case ast.Call(ast.Name("print"), [ast.List(calls)] | calls):
                moves += filter(None, map(_move, calls))
            case ast.Call() if move := _move(value):
                moves.append(move)
    return tuple(moves)


def results_of(printed: Observation, calls: int) -> list[Observation]:
    """One observation for each call. Code that makes several prints a list of their results."""
    if printed.status is not Status.OK:
        return [printed] * calls
    text = _WRAPPING.sub("", printed.text)
    if calls == 1:
        return [Observation.read(text)]
    match _parsed(text):
        case [ast.Expr(ast.List(items))] if len(items) == calls:
            texts = (e.value if isinstance(e, ast.Constant) else ast.unparse(e) for e in items)
            return [Observation.read(str(each)) for each in texts]
    return [Observation.error("The results cannot be told apart.")] * calls


def _move(node: ast.expr) -> Move | None:
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        with suppress(ValueError):
            written = ", ".join(ast.unparse(each) for each in [*node.args, *node.keywords])
            positional, named = read_arguments(written)
            if node.func.id in FINISH:
                (answer,) = [*positional, *named.values()]
                return Answer(str(answer))
            is_one_value = len(positional) == 1 and not named
            given = str(positional[0]) if is_one_value else written if positional else named
            return Action(node.func.id, given)
    return None


def _parsed(code: str) -> list[ast.stmt]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
