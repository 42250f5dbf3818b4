"""Tell a failure that this machine may have caused from one that is the student's own."""

import ast
import builtins
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from importlib.util import find_spec

from react_kit.classroom.statements import Statement, defining
from react_kit.course import Result

MAKING_PROGRESS = "though it was making progress"
# A package that is missing, what the confinement refuses, and a full disk. A check that raises
# PermissionError on purpose gives it no number.
MACHINES_FAULT = re.compile(
    r"(No module named|cannot import name|DLL load failed|can't start new thread|no such module"
    r"|unable to open database|\[Errno (1|13|24|28|-\d)\]|\[WinError \d+\]).*"
)
# Outside a check, a statement may also need the student's file or keyboard, or pass a limit.
_NOT_HERE = re.compile(f"{MACHINES_FAULT.pattern}|FileNotFoundError|EOFError|` was left out: ")
# Python 3.12 lets an f-string's braces hold a backslash, or the string's own quotation mark.
_NEW_F_STRING = re.compile(r"""\bf(["'])(?:(?!\1).){0,200}\{[^{}]{0,200}(\1|\\)[^{}]*\}.*\1""")


def doubt(
    name: str, result: Result, statements: Sequence[Statement], errors: Mapping[Statement, str]
) -> str:
    """Why an answer that did not pass may be right all the same, or "".

    `errors` holds the note on each statement that did not run to its end.
    """
    if MAKING_PROGRESS in result.message:
        return f"{name} ran out of time, {MAKING_PROGRESS}. Try a longer --timeout."
    if found := MACHINES_FAULT.search(f"{result.message}\n{result.actual}"):
        return f"{name} needs something that it cannot have here: {found[0]}"
    for statement in _behind(name, statements, errors):
        error = errors.get(statement, "")
        if _NOT_HERE.search(error) or (error and statement.is_import):
            return f"{name} needs code that did not run here. {error}"
        if "SyntaxError" in error and sys.version_info < (3, 12) and _NEW_F_STRING.search(error):
            return f"{name} may need Python 3.12 or later. {error}"
        for package in _missing_packages(statement):
            return f"{name} imports {package}, which is not installed here."
    return ""


def _behind(
    name: str, statements: Sequence[Statement], errors: Mapping[Statement, str]
) -> list[Statement]:
    """The statements that the answer is built from, going by the names in them."""
    found = defining([name], statements)
    read = {each for statement in found for each in statement.reads}
    variables = read.intersection(
        each for s in found if not (s.is_function or s.is_import) for each in s.sets
    )
    # One that failed while it filled a variable, as `table["a"] = np.pi` does.
    filling = [each for each in errors if not each.sets and each.reads & variables]
    found += filling + defining({n for each in filling for n in each.reads}, statements)
    read.update(*(each.reads for each in found))
    if read.difference(vars(builtins), *(each.sets for each in statements)):
        found += [each for each in statements if re.search(r"\bimport \*", each.text)]
    return found


def _missing_packages(statement: Statement) -> Iterator[str]:
    """Read from the code, since an import inside `try` fails without a trace."""
    for node in statement.walk():
        names = [each.name for each in node.names] if isinstance(node, ast.Import) else []
        names += [node.module] if isinstance(node, ast.ImportFrom) and node.module else []
        for package in (each.partition(".")[0] for each in names):
            if package not in sys.modules and not find_spec(package):
                yield package
