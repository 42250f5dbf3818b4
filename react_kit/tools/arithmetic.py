"""The calculator's numbers: exact Fractions where possible, and 50-digit Decimals where not.

Only trigonometry uses floats, which have two digits more than are ever shown.
"""

import math
import operator
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal, InvalidOperation, Overflow, Underflow
from fractions import Fraction

Number = Fraction | Decimal | float

# Run everything here in this context. It sets every field, so global settings cannot leak in.
CONTEXT = Context(50, ROUND_HALF_UP, -999, 999, 1, 0, [], [InvalidOperation, Overflow, Underflow])
TRUSTED = {Decimal: 40, float: 14}  # Digits. Those after them absorb rounding errors.
HUGE = 10**25  # Past this, too few digits are left for an angle or an exponent.
PI, E = Decimal("3.1415926535897932384626433832795028841971693993751"), CONTEXT.exp(1)


def calculate(name: str, *numbers: Number) -> Number:
    """Do one step. Each result is bounded, so the next step is quick too."""
    arguments = [Fraction(x) for x in numbers]
    outcome = OPERATIONS[name](*arguments)
    result = Fraction(outcome)
    if abs(result) > 10**308:
        raise OverflowError
    if not (inexact := [TRUSTED[type(x)] for x in (*numbers, outcome) if type(x) in TRUSTED]):
        return result if result.denominator < 10**999 else decimal(result)
    digits = min(inexact)
    if name == "mod" and abs(arguments[0]) > 10 ** (digits - 12) * abs(arguments[1]):
        raise ValueError
    if name in ("+", "-", "mod") and abs(result) * 10**digits < abs(arguments[0]):
        return Fraction(0)  # The terms cancelled, as in sqrt(8) - 2 * sqrt(2).
    short = decimal(result, digits * 5 // 8)  # 1.999... with nines all the way is exactly 2.
    if short == decimal(result, digits) and abs(short) < HUGE:
        return Fraction(short)
    return float(result) if digits == TRUSTED[float] else decimal(result)


def decimal(x: Number, digits: int = CONTEXT.prec) -> Decimal:
    context = CONTEXT.copy()
    context.prec = digits
    return context.divide(*x.as_integer_ratio())


def show(x: Number) -> str:
    """Write a whole number exactly, and others to 12 digits (more if the cents need them)."""
    size = decimal(x).adjusted()
    rounded = decimal(x, max(12, size + 3) if size < 21 else 12).normalize()
    if isinstance(x, Fraction) and x.denominator == 1 and x != rounded:
        return str(x)
    return format(rounded, "f" if -7 < size < 21 else "e")


def whole(x: Fraction) -> int:
    if x.denominator != 1:
        raise ValueError
    return x.numerator


def power(base: Fraction, exponent: Fraction) -> Number:
    bits = max(abs(base.numerator), base.denominator).bit_length() * abs(exponent)
    if base == 0 and exponent < 0:
        raise ZeroDivisionError
    if exponent.denominator == 1 and bits < 5000:
        return Fraction(base**exponent.numerator)
    if abs(exponent) > HUGE:
        raise OverflowError
    sign = -1 if base < 0 and whole(exponent) % 2 else 1
    return sign * decimal(abs(base)) ** decimal(exponent)  # 9^9^9 overflows at once.


def round_half_away(x: Fraction, places: Fraction = Fraction(0)) -> Fraction:
    step = Fraction(power(Fraction(10), Fraction(-whole(places))))
    return math.floor(abs(x) / step + Fraction(1, 2)) * (step if x > 0 else -step)


def log(x: Fraction, base: Number) -> Decimal:
    if x <= 0 or base <= 0 or base == 1:
        raise ValueError
    return decimal(x).ln() / decimal(base).ln()


def sin(x: Fraction, quarter_turns: int = 0) -> float:
    """Half turns come off first, and exactly, or else sin(pi) would be 1.2e-16."""
    if abs(x) > HUGE:
        raise ValueError
    angle = x + quarter_turns * Fraction(PI) / 2
    half_turns = round(angle / Fraction(PI))
    rest = angle - half_turns * Fraction(PI)
    is_noise = half_turns and abs(rest) < 1e-14
    return 0.0 if is_noise else math.sin(-rest if half_turns % 2 else rest)


OPERATIONS: dict[str, Callable[..., Number]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "//": operator.floordiv, "mod": operator.mod, "^": power, "pow": power, "min": min, "max": max,
    "abs": abs, "floor": math.floor, "ceil": math.ceil, "round": round_half_away,
    "sqrt": lambda x: decimal(x).sqrt(), "exp": lambda x: decimal(x).exp(),
    "log": log, "math.log": lambda x, base=E: log(x, base), "ln": lambda x: log(x, E),
    "log2": lambda x: log(x, Fraction(2)), "log10": lambda x: log(x, Fraction(10)),
    "sin": lambda x: sin(x), "cos": lambda x: sin(x, 1), "tan": lambda x: sin(x) / sin(x, 1),
    "asin": math.asin, "acos": math.acos, "atan": math.atan,
    "gcd": lambda *xs: math.gcd(*map(whole, xs)), "lcm": lambda *xs: math.lcm(*map(whole, xs)),
    "factorial": lambda x: Fraction(math.factorial(min(whole(x), 171))),  # 171! overflows.
}  # fmt: skip
