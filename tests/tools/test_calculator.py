"""The calculator, against tables of cases and against Python's own arithmetic."""

import contextlib
import decimal
import json
import math
import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from react_kit.tools.calculator import MAX_DEPTH, MAX_LENGTH, MEANINGS, calculator
from react_kit.tools.errors import ToolError

CASES = Path(__file__).parents[1] / "cases" / "calculator.jsonl"
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)

# Each answer, and the expressions that must give it.
ANSWERS = {
    "6": ["2x3", "2 X 3", "2.0x3", "2×3", "2·3", "12÷2", "7 – 1", "−2 x -3", "$2 x $3", "3!",
          "２＊３", "2(3)", "(2)(3)", "2[1+2]", "2√9", "2 sqrt(9)", "3 factorial", "6.", "006",
          "2*3=", "2*3 = ?", '"2*3"', "'2*3='", "“2*3”?", "`2*3`", "```python\n2*3\n```", "=2*3",
          "What is 2 times 3?", "12 divided by 2", "9 minus 4 plus 1", "6 €", "4--2", "13 // 2"],
    "12": ["15% of 80", "15 percent of $80", "15 % of 80", "80 * 15%", "15% x 80", "1/3 of 36",
           "10 + 20% of 10", "60 / 10% of 50", "2 factorial(3)", "LCM(4, 6)", "gcd(24,36)",
           "√9 + 9", "square root of 144"],
    "1": ["10 % 3", "10%3", "10 mod 3", "10 modulo 3", "-2 % 3", "1/3*3", "0^0", "tan(45°)",
          "ln(e)", "math.log(e)", "sin(1)^2 + cos(1)^2", "50% + 25% + 25%", "2 sin(30 degrees)"],
    "-2": ["10 % -3", "round(-1.5)", "floor(-1.5)", "ceil(-2.5)", "-abs(-2)", "-$2", "min(1, -2)"],
    "3": ["round(2.5)", "floor(log(1000, 10))", "log10(1,000)", "log2(8)", "ceil(27^(1/3))",
          "3pi // pi", "math.sqrt(9)", "max(1,2,3)", "exp(ln(3))", "√abs(9)", "7 % abs(-4)"],
    "0": ["0.1+0.2-0.3", "-0", "0 * -1", "round(-0.4)", "sin(pi)", "cos(90°)", "sqrt(2)^2 - 2",
          "sqrt(8) - 2sqrt(2)", "4atan(1) - pi", "2asin(1) - acos(-1)", "0.3 % 0.1", "3pi mod pi"],
    "512": ["2^3^2", "2**9", "2⁹", "8³", "8 cubed", "2 to the power of 9", "pow(2, 9)"],
    "-9": ["-3^2", "-3²", "-3 squared"],
    "0.5": [".5", "2^-1", "2⁻¹", "50%", "5E-1", "sin(pi/6)"],
    "1200000": ["1,200,000", "12,00,000", "1_200_000", "$1.2 million", "1.2 million €", "12 lakh",
                "1200k", "12 hundred thousand", "1.2 trillion / 1 million", "max(1,200,000, 5)"],
    "200": ["max(100,200)", "max(100, 200)", "sqrt(40,000)"],
    "1234.57": ["round(1,234.567, 2)", "round(1234.565,2)"],
    "1300": ["round(1250, -2)"],
    "1102.5": ["1000 * (1 + 5%)^2"],
    "6.28318530718": ["2pi", "2π", "2 * math.pi"],
    "5.89832130334": ["62^0.43"],
    "2.71828182846": ["e", "(1 + 1e-20)^1e20"],
    "1234567890123.46": ["1234567890123.456"],
    "1e-20": ["sin(1e-20)", "exp(1e-20) - 1"],
    "1e+30": ["10^30"],
    "2.68811714182e+43": ["exp(100)", "floor(exp(100))"],
    str(2**50): ["sqrt(2^100)"],
    str(2**100): ["2^100", "pow(2,100)"],
    str(2**1000 + 1): ["2^1000 + 1"],
    str(math.factorial(170)): ["170!"],
}  # fmt: skip

# The advice that each refusal must give.
REFUSALS = {
    '^"meaning of life" is not a number. Use ': ["meaning of life", "2 * meaning of life + 1"],
    '^"Côte d\'Ivoire" is not a number': ["Côte d'Ivoire times 2"],
    "is not a number": ["2x + 3", "2x - 3", "0x10", "5 km", "1½", "12e", "inf", "nan", "2j",
                        "2+2=4", "1 < 2", "__import__('os')", "\0", "\ud800", "101₂"],
    "Expected": ["", " ", "2 +", "(1", "1)", "(1]", "2 3", "1.2.3", "5!!", "5%%", "15% 80", "30°",
                 "2 of 5"],
    "without commas": ["1,5", "0,123", "1,2345", "1.234,56", "max(1,234, 5)", "round(1,234)",
                       "max(1,000)", "sqrt(1,5)", "sin(1, 2)", "max(1,500,2,500)"],
    "percentage of what": ["200 + 10%", "200 - 10 percent", "200 + (-10%)", "10% - 3", "100% + 5"],
    "is a list": ["[2] * 3", "5 + [1]"],
    "ambiguous": ["6/2(1+2)", "1/2pi"],
    "Which base": ["log(100)", "log(1,500)"],
    "one currency": ["$5 + €3"],
    "divides by zero": ["1/0", "0/0", "1 // 0", "1 mod 0", "0^-1", "0^-0.5", "tan(pi/2)"],
    "function's range": ["sqrt(-1)", "(-8)^0.5", "ln(0)", "log(2, 1)", "asin(2)", "2.5!", "(-1)!",
                         "round(1, 0.5)", "sin(1e300)", "exp(200) mod 7"],
    "Too large or too small": ["9^9^9", "171!", "1e309", "1e999999999", "1e-999999999", "exp(1e9)",
                               "0.5^1e9", "round(1, 1e9)", "(1 + 1e-60)^1e60"],
    "Split it up": ["1" * (MAX_LENGTH + 1), *(s * MAX_DEPTH + "1" for s in ("(", "-", "1^", "√"))],
}  # fmt: skip


def rows(table: dict[str, list[str]]) -> list[object]:
    return [pytest.param(text, key, id=ascii(text[:30])) for key in table for text in table[key]]


@pytest.mark.parametrize(("text", "answer"), rows(ANSWERS))
def test_answers(text: str, answer: str) -> None:
    assert calculator(text) == answer


@pytest.mark.parametrize(("text", "advice"), rows(REFUSALS))
def test_refusals(text: str, advice: str) -> None:
    with pytest.raises(ToolError, match=advice):
        calculator(text)


@pytest.mark.parametrize("line", CASES.read_text(encoding="utf-8").splitlines())
def test_case_file(line: str) -> None:
    case = json.loads(line)
    expect = case["expect"]
    try:
        answer = calculator(case["text"])
    except ToolError:
        assert "error" in expect or "or_error" in expect
    else:
        assert answer == expect.get("text") or float(answer) == pytest.approx(expect["number"])


def test_ignores_the_callers_decimal_context() -> None:
    with decimal.localcontext(decimal.Context(2, decimal.ROUND_UP, traps=[decimal.Inexact])):
        assert calculator("62^0.43") == "5.89832130334"
        assert decimal.getcontext().prec == 2


PIECES = st.sampled_from([*MEANINGS, *"0129.,x$²= ", "1e308", "1e-999", "1,234", "999"])


@seeded
@given(st.text() | st.lists(PIECES, max_size=12).map("".join))
def test_any_text_gives_a_number_or_a_tool_error(text: str) -> None:
    with contextlib.suppress(ToolError):
        assert re.fullmatch(r"-?\d+(\.\d*[1-9])?(e[-+]\d+)?", calculator(text))


EXPRESSIONS = st.recursive(
    st.integers(0, 9999).map(lambda n: str(n / 100)),
    lambda inner: (
        st.tuples(inner, st.sampled_from(["+", "-", "*", "/", "//", "%"]), inner).map(" ".join)
        | st.builds("({})**{}".format, inner, st.integers(-2, 3))
        | st.builds("{}({})".format, st.sampled_from(["", "-", "abs"]), inner)
    ),
    max_leaves=8,
)


@seeded
@given(EXPRESSIONS)
def test_agrees_with_python_on_fractions(text: str) -> None:
    source = re.sub(r"\d+\.\d+|(?<=\*\*)-?\d", r"F('\g<0>')", text)
    try:
        expected = eval(source, {"F": Fraction})  # Safe: this test wrote the text.
    except ZeroDivisionError:
        with pytest.raises(ToolError, match="zero"):
            calculator(text)
    else:
        assert abs(Fraction(calculator(text)) - expected) <= abs(expected) / 10**11


@seeded
@given(
    st.sampled_from(["sqrt", "exp", "log", "log2", "log10", "sin", "cos", "tan", "asin", "acos"])
    | st.just("atan"),
    st.integers(-1000, 1000) | st.integers(-20_000, 20_000),
)
def test_agrees_with_the_math_module(name: str, thousandths: int) -> None:
    x = thousandths / 1000
    try:
        expected = getattr(math, name)(x)
    except ValueError:
        with pytest.raises(ToolError):
            calculator(f"math.{name}({x})")
    else:
        assert float(calculator(f"math.{name}({x})")) == pytest.approx(expected, rel=1e-10)
