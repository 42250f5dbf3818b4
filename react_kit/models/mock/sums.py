"""Do a sum: with a calculator, or a step at a time with tools such as `add` and `multiply`."""

import ast
import operator
import re
from collections.abc import Callable
from decimal import Context, Decimal, localcontext

from react_kit.english.grammar import Phrase
from react_kit.english.words import word
from react_kit.models.mock.goals import Goal, Outcome, Stuck
from react_kit.models.mock.scratchpad import Scratchpad

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^", ast.Mod: "%"}
_EASY = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_SPELLINGS = {"^": "**", "×": "*", " x ": "*", "÷": "/", "−": "-", " mod ": "%"}


def calculate(
    pursue: Callable[[Goal], Outcome], pad: Scratchpad, expression: str, may_do_it_myself: bool
) -> Outcome:
    """The value of an expression. With no tool for it, only easy sums over records are done."""
    whole = Goal(expression, "sum", queries=[expression])
    if pad.has("calculator") or not (may_do_it_myself or pad.has("operator")):
        return pursue(whole)
    text = re.sub(r"(?<=\d),(?=\d{3})", "", expression)
    for spelling, sign in _SPELLINGS.items():
        text = text.replace(spelling, sign)

    def step(sign: str, *numbers: Phrase) -> Outcome:
        offered = {tool.operator for tool in pad.tools}
        first, last = numbers[0], numbers[-1]
        if sign not in offered:
            if sign == "-" and "+" in offered:
                return step("+", first, _number(-Decimal(last.number)))
            if (sign, last.number) == ("^", "2"):
                return step("*", first, first)
            if may_do_it_myself and sign in _EASY and (sign != "/" or Decimal(last.number)):
                return _number(_EASY[sign](Decimal(first.number), Decimal(last.number)))
        said = f"{sign}({first.text})" if sign.isalpha() else f"{first.text} {sign} {last.text}"
        return pursue(Goal(said, "sum", (word(sign),), [("", each) for each in numbers]))

    def value(node: ast.expr) -> Outcome:
        match node:
            case ast.Constant(int() | float() as number):
                return _number(Decimal(str(number)))
            case ast.UnaryOp(ast.USub(), inner) | ast.Call(ast.Name("abs"), [inner]):
                if not isinstance(found := value(inner), Phrase):
                    return found
                size = Decimal(found.number)
                return _number(abs(size) if isinstance(node, ast.Call) else -size)
            case ast.Call(ast.Name(name), [inner]):
                return step(name, found) if isinstance(found := value(inner), Phrase) else found
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                if not isinstance(first := value(left), Phrase):
                    return first
                return (
                    step(_SIGNS[type(sign)], first, last)
                    if isinstance(last := value(right), Phrase)
                    else last
                )
        raise ValueError

    try:
        with localcontext(Context(prec=60)):  # The notebook's own may be set to round.
            return value(ast.parse(text.strip(), mode="eval").body)
    except (SyntaxError, ValueError, ArithmeticError, MemoryError):
        return Stuck(f"I have no tool that can calculate {expression}.", lacks_a_tool=True)


def _number(size: Decimal) -> Phrase:
    text = f"{round(size, 10).normalize():f}"
    return Phrase(text, number=text)
