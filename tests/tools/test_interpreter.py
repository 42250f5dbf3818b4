import pytest

from react_kit import ToolError
from react_kit.tools.interpreter import run_code

FUNCTIONS = {"order": lambda order_id: {"total": order_id, "items": ["pen", "ink"]}}


@pytest.mark.parametrize(
    "expression",
    [
        "2 + 3 * -4",
        "7 // 2 + 7 % 2 - 1 / 4",
        'order(5)["total"] * 2',
        'order(order_id=1)["items"][-1]',
    ],
)
def test_what_it_runs_gives_what_python_gives(expression):
    reply = f"Thought: Sum.\n```python\nx = {expression}\nfinal_answer(x)\n```"
    assert run_code(reply, FUNCTIONS) == eval(expression, dict(FUNCTIONS))


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("import os", "not allowed"),
        ('open("f")', "not allowed"),
        ("order.__globals__", "not allowed"),
        ("x = order", "not allowed"),
        ("order(*order(1))", "not allowed"),
        ("while True: pass", "not allowed"),
        ("9 ** 9 ** 9", "not allowed"),
        ('"a" * 10', "takes numbers"),
        ("x = 99\n" + "x = x * x\n" * 99, "takes numbers below"),
        ("1 / 0", "ZeroDivisionError"),
        ('order(1)["colour"]', "KeyError"),
        ("order(", "SyntaxError"),
        ("-" * 3000 + "1", "failed with"),
        ("1" * 5000, "4,000 characters"),
        ("order(1)", "without calling final_answer"),
    ],
    ids=lambda text: text[:20],
)
def test_anything_else_is_refused_by_name(code, complaint):
    with pytest.raises(ToolError, match=complaint):
        run_code(code, FUNCTIONS)
