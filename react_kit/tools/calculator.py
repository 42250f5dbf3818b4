"""A calculator that parses its input with `ast`. No eval: a model's text is not trusted code."""

import ast
import re
from decimal import Decimal, Overflow, Underflow, localcontext
from fractions import Fraction

from react_kit.spelling import SCALES, SHORT_SCALES
from react_kit.tools.arithmetic import CONTEXT, OPERATIONS, PI, E, Number, calculate, show
from react_kit.tools.errors import ToolError

MAX_LENGTH, MAX_DEPTH = 1000, 50
FUNCTIONS = [name for name in OPERATIONS if name[0].isalpha()]
HELP = "Use numbers, + - * / ^ % ! ( ), pi, e and functions such as sqrt, round, max, ln and sin."
TOO_DEEP = f"The expression is over {MAX_DEPTH} levels deep. Split it up."
COMMAS = "Write numbers without commas, as in 1234.5, and arguments as in max(1, 2)."


def calculator(expression: str) -> str:
    """Calculate an arithmetic expression, such as 23 * 47 or 2^10."""
    if len(expression) > MAX_LENGTH:
        raise ToolError(f"The expression is over {MAX_LENGTH} characters long. Split it up.")
    tokens = tokenize(expression)
    # Has max(1,234, 5) two numbers or three? Try both ways, and answer only if there is no doubt.
    answers, errors = set(), []
    for split_commas in (False, True) if "," in expression.translate(PLAIN) else (False,):
        try:
            answers.add(answer(tokens, split_commas))
        except ToolError as error:
            errors.append(error)
    if len(answers) != 1:
        raise ToolError(f"The commas are ambiguous. {COMMAS}") if answers else errors[0]
    return answers.pop()


SPELLINGS = {
    "+": "plus", "-": "minus|negative", "*": "×|·|⋅|∗|✕|times|multiplied by",
    "/": "÷|∕|⁄|divided by|over", "^": "**|to the power of|raised to the power of|raised to",
    "%": "percent|per cent", "mod": "modulo", "sqrt": "√|square root of|the square root of",
    "pi": "π", "°": "degrees|deg", "gcd": "gcf|hcf",
}  # fmt: skip
MEANINGS = {t: t for t in [*OPERATIONS, *SCALES, *SPELLINGS, *"e!,()[]", "of", "squared", "cubed"]}
MEANINGS |= {word: token for token, words in SPELLINGS.items() for word in words.split("|")}
MEANINGS |= SHORT_SCALES

# Full-width characters and dashes. Unicode's own NFKC goes too far: it turns 2² into 22.
PLAIN = {code + 0xFEE0: chr(code) for code in range(33, 127)} | {ord(c): "-" for c in "−–—‐‑"}
QUOTES, CURRENCY = "\"'`“”‘’", "[$€£¥₹₩]"
OPERAND = rf"(?:[\d.(\[√π]|(?:pi|e|{'|'.join(FUNCTIONS)})\b)"
REWRITES = {
    r"^(?:what is|what's|calculate|compute|python|=)": "",
    r"\bmath\.(?!log\b)": "",
    r"⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+": r"^(\g<0>)",
    rf"{CURRENCY}(?= ?[-\d.(])|(?<=[\w)]) ?{CURRENCY}": " ",
    # Spacing tells 10 % -3 from 10% - 3, and 2 x -3 from the algebra 2x - 3 and the hex 0x10.
    rf" %(?= *-?{OPERAND})|%(?={OPERAND})": " mod ",
    rf" x(?= +-?{OPERAND})|(?<![a-z])(?<!(?<![\d.])0)x(?= *{OPERAND})": " * ",
    r"(/\d+) of\b": r"\1 *",
    r"(?<=\d) factorial\b(?! ?\()": "!",
}
GROUPED = r"(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d){1,9},\d{3})(?!\d)"  # 1,234 or 1,23,456
CUT_SHORT = r"\d*(?:\.\d*)?e\b(?![-+]\d)"  # 1e is more often a slip than 1 * e.
NUMBER = rf"(?!{CUT_SHORT})(?:{GROUPED}|\d+(?:_\d+)*|(?=\.\d))(?:\.\d*)?(?:e[-+]?\d+)?"
KNOWN = "|".join(
    re.escape(word) + ("(?![a-z_])" if word.isascii() and word[-1].isalpha() else "")
    for word in sorted(MEANINGS, key=len, reverse=True)
)
WORD = r"[a-z_À-ÖØ-öø-ž][\w'À-ÖØ-öø-ž]*"
TOKEN = rf"({NUMBER})|({KNOWN})|({WORD}(?:(?: {WORD})* (?!{KNOWN}){WORD})?|\S+)"


def tokenize(text: str) -> list[str]:
    """Turn "$2 million × 3²" into 2, million, *, 3, ^, (, 2, )."""
    text = " ".join(text.translate(PLAIN).split()).rstrip("=? ")
    if text and text[0] in QUOTES and text[-1] in QUOTES:
        text = text.strip(QUOTES + " ").rstrip("=? ")
    if len(set(re.findall(CURRENCY, text))) > 1:
        raise ToolError("The currencies differ. Convert the amounts to one currency first.")
    for pattern, replacement in REWRITES.items():
        text = re.sub(pattern, replacement, text, flags=re.ASCII | re.IGNORECASE)
    text = text.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"))
    tokens = []
    for match in re.finditer(TOKEN, text, re.ASCII | re.IGNORECASE):
        number, known, unknown = match.groups()
        if unknown:
            raise ToolError(f'"{unknown}" is not a number. {HELP}')
        tokens.append(number or MEANINGS[known.lower()])
    return tokens


# Python has no 5! or 15%. So whatever follows a number is written as an attribute, which binds
# as tightly, and √ as ~. A product with no sign, 2(3), is written with @.
SUFFIXES = {"!": "factorial", "%": "percent", "°": "degrees"}
SUFFIXES |= {word: word for word in ("squared", "cubed", *SCALES)}
INFIXES = {"+": "+", "-": "-", "*": "*", "/": "/", "//": "//", "mod": "%", "^": "**"}
SIGNS = {ast.Add: "+", ast.Sub: "-", ast.UAdd: "+", ast.USub: "-", ast.Mult: "*", ast.MatMult: "*",
         ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "mod", ast.Pow: "^"}  # fmt: skip
TAKE_LISTS = ("min", "max", "pow", "mod", "round", "math.log", "gcd", "lcm")


def answer(tokens: list[str], split_commas: bool) -> str:
    try:
        with localcontext(CONTEXT):
            return show(value(ast.parse(as_python(tokens, split_commas), mode="eval").body))
    except ZeroDivisionError:
        raise ToolError("That divides by zero. Check the divisor.") from None
    except (OverflowError, Overflow, Underflow):
        raise ToolError("Too large or too small. Keep sizes from 1e-999 to 1e308.") from None
    except (ArithmeticError, ValueError):
        raise ToolError(
            "An argument is outside its function's range, as in sqrt(-1), ln(0) or 2.5!. "
            "Check its sign and size."
        ) from None
    except (SyntaxError, RecursionError, MemoryError):  # All that is left for Python to refuse.
        raise ToolError(TOO_DEEP) from None


def as_python(tokens: list[str], split_commas: bool) -> str:
    """Python source for the tokens. Numbers are quoted, so that no float rounds them."""
    source, before, named, wants_a_number = "", "", "", True
    brackets = [("", "")]  # For each that is open: its function, if any, and what closes it.
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        function, closer = brackets[-1]
        if not wants_a_number and token != "mod" and token in ("(", "[", "pi", "e", *FUNCTIONS):
            source, wants_a_number = source + "@", True
        if not wants_a_number:
            is_an_angle = token != "°" or function in ("sin", "cos", "tan")
            if token in SUFFIXES and is_an_angle and (before not in SUFFIXES or before in SCALES):
                source += f".{SUFFIXES[token]}"
            elif token == closer:
                source += ")"
                brackets.pop()
            elif token in INFIXES or (token == "," and function) or (before, token) == ("%", "of"):
                source += INFIXES.get(token) or {",": ",", "of": ".of**"}[token]
                wants_a_number = True
            else:
                raise unexpected(token, f'"{closer}"' if closer else "an operator")
        elif token in ("+", "-"):
            source += token
        elif token == "sqrt" and following != "(":
            source += "~"
        elif token in FUNCTIONS:
            if following != "(":
                raise unexpected(following, '"("')
            named = token
        elif token in ("(", "["):
            source += f"call({named!r},"
            brackets.append((named, ")" if token == "(" else "]"))
            named = ""
        elif re.match(r"[\d.]|pi$|e$", token):
            if (before, following) == ("[", "]"):
                raise ToolError(f"[{token}] is a list, not a number. Use round brackets.")
            is_a_list = split_commas and function in TAKE_LISTS and ",0" not in token
            source += ",".join(map(repr, token.split(",") if is_a_list else [token]))
            wants_a_number = False
        else:
            raise unexpected(token, "a number")
        before = token
        if len(brackets) > MAX_DEPTH:
            raise ToolError(TOO_DEEP)
    if wants_a_number or len(brackets) > 1:
        raise unexpected("", "a number" if wants_a_number else f'"{brackets[-1][1]}"')
    return source


class Percent(Fraction):
    """A bare percentage, such as the 10% in 200 + 10%."""


def value(node: ast.expr, depth: int = 1) -> Number:
    if depth > MAX_DEPTH:
        raise ToolError(TOO_DEEP)
    match node:
        case ast.Constant("pi" | "e" as name):
            return PI if name == "pi" else E
        case ast.Constant(str(written)):
            digits, _, exponent = written.lower().replace(",", "").partition("e")
            return calculate("*", Fraction(Decimal(digits)), calculate("^", 10, int(exponent or 0)))
        case ast.Call(args=[ast.Constant(str(function)), *inner]):
            return call(function, [value(each, depth + 1) for each in inner])
        case ast.Attribute(operand, suffix):
            return with_suffix(value(operand, depth + 1), suffix)
        case ast.UnaryOp(ast.Invert(), operand):
            return calculate("sqrt", value(operand, depth + 1))
        case ast.UnaryOp(sign, operand):
            number = value(operand, depth + 1)
            signed = calculate(SIGNS[type(sign)], 0, number)
            return Percent(signed) if isinstance(number, Percent) else signed
        case ast.BinOp(ast.Attribute(share, "of"), ast.Pow(), whole):
            return calculate("*", value(share, depth), value(whole, depth + 1))
        case ast.BinOp(ast.BinOp(op=ast.Div() | ast.FloorDiv() | ast.Mod()), ast.MatMult()):
            raise ToolError("That is ambiguous. Write 6 / (2 * (1 + 2)) or 6 / 2 * (1 + 2).")
        case ast.BinOp(left, operator, right):  # A long sum is not a deep one.
            return combine(value(left, depth), SIGNS[type(operator)], value(right, depth + 1))
    raise AssertionError(node)  # as_python writes nothing else.


def combine(left: Number, sign: str, right: Number) -> Number:
    percents = isinstance(left, Percent), isinstance(right, Percent)
    if sign not in ("+", "-") or not any(percents):
        return calculate(sign, left, right)
    if all(percents):
        return Percent(calculate(sign, left, right))
    if percents[0] or left != 1:  # 200 + 10% may mean 220 or 200.1, but 1 + 5% is 1.05 either way.
        raise ToolError("A percentage of what? Write 200 + 10% of 200, or 200 + 0.1.")
    return calculate(sign, left, right)


def with_suffix(number: Number, suffix: str) -> Number:
    if suffix == "percent":
        return Percent(calculate("/", number, 100))
    if suffix in ("squared", "cubed"):
        return calculate("^", number, 2 if suffix == "squared" else 3)
    if suffix == "factorial":
        return calculate(suffix, number)
    return calculate("*", number, PI / 180 if suffix == "degrees" else 10 ** SCALES[suffix])


def call(function: str, arguments: list[Number]) -> Number:
    if not function:  # Plain brackets.
        return arguments[0]
    if function == "log" and len(arguments) == 1:
        raise ToolError("Which base? Write log10(x), ln(x) or log(x, base).")
    try:
        return calculate(function, *arguments)
    except TypeError:
        raise ToolError(f"{function} has the wrong number of arguments. {COMMAS}") from None


def unexpected(found: str, wanted: str) -> ToolError:
    place = f'at "{found}"' if found else "at the end"
    return ToolError(f"Expected {wanted} {place}. {COMMAS if found == ',' else HELP}")
