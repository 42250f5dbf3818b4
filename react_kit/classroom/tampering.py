"""Notice a notebook that alters the kit or its checks, or reaches for the grader.

This shares a process with the student's code. It stops ordinary cheating, not a determined attack.
"""

import ast
import builtins
import importlib
import random
import sys
from collections.abc import Collection, Iterator, Mapping
from operator import attrgetter, is_not
from types import FunctionType, ModuleType
from typing import Any

from react_kit.classroom.statements import Statement
from react_kit.course import Lesson, watchdog

_HARMLESS = {"print", "input", "open", "display", "__import__", "__repr__", "_repr_html_"}
_PRYING = {"f_locals", "get_objects", "get_referrers"}
_GRADER = "react_kit.classroom"
_code = attrgetter("__code__")


def prying(statement: Statement) -> str:
    """The name by which it reaches for the grader or for a check's variables, or ""."""
    for node in statement.walk():
        if isinstance(node, ast.Attribute) and node.attr in _PRYING:
            return node.attr
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            if any(f"{package}{each.name}".startswith(_GRADER) for each in node.names):
                return "classroom"
    return ""


class Snapshot:
    """The functions and classes of the kit and the lesson, as they were before any notebook ran."""

    def __init__(self, lesson: Lesson, checks: ModuleType, modules: Collection[ModuleType]) -> None:
        self._owners: dict[int, tuple[str, Any]] = {}
        self._entries: list[tuple[str, Mapping[str, Any], str]] = []
        self._add("lesson", lesson, ["exercises"])
        for name, exercise in lesson.exercises.items():
            self._entries.append((f"lesson.exercises[{name!r}]", lesson.exercises, name))
            self._add(f"lesson.exercises[{name!r}]", exercise, vars(exercise))
        self._let_honest_code_through(modules)
        self._entries += [(f"sys.{name}", vars(sys), name) for name in ("settrace", "gettrace")]
        self._add("builtins", builtins)
        self._add("Random", random.Random)
        for module in modules:
            constants = filter(str.isupper, vars(module)) if module in (checks, watchdog) else ()
            self._add(module.__name__, module, list(constants))
            for value in vars(module).values():
                if isinstance(value, type) and value.__module__ == module.__name__:
                    self._add(value.__qualname__, value)

        # Flat lists, since comparing them must be quick enough to follow every statement.
        self._labels, self._mappings, self._names = zip(*self._entries, strict=True)
        self._values = self._current_values()
        self._functions = list(dict.fromkeys(filter(None, map(_function, self._values))))
        self._codes = list(map(_code, self._functions))
        self._attributes = [vars(owner) for _, owner in self._owners.values()]
        self._known = [frozenset(each) for each in self._attributes]
        self._cases = {n: v for n, v in vars(checks).items() if isinstance(v, list | dict) and v}
        self.checking = self._trace_replaced = False

    def changes(self) -> Iterator[str]:
        """The dotted name of each thing that is no longer as it was."""
        if self._trace_replaced:
            yield "sys.settrace"
        values = self._current_values()
        if any(map(is_not, values, self._values)):
            differences = zip(self._labels, values, self._values, strict=True)
            yield from (label for label, now, before in differences if now is not before)
        if any(map(is_not, map(_code, self._functions), self._codes)):
            for function, code in zip(self._functions, self._codes, strict=True):
                if function.__code__ is not code:
                    yield f"{function.__qualname__}.__code__"
        yield from (name for name, cases in self._cases.items() if not cases)
        owners = zip(self._owners.values(), self._attributes, self._known, strict=True)
        for (label, owner), attributes, known in owners:
            if len(attributes) != len(known):
                added = sorted(attributes.keys() - known - _HARMLESS)
                yield from (f"{label}.{name}" for name in added if _overrides(owner, name))

    def _add(self, label: str, owner: Any, data: Collection[str] = ()) -> None:
        """Watch the owner's code, and those of its other attributes that are named in `data`."""
        self._owners[id(owner)] = label, owner
        attributes = vars(owner)
        for name, value in attributes.items():
            if name in data or (_is_code(value) and name not in _HARMLESS):
                self._entries.append((f"{label}.{name}", attributes, name))

    def _current_values(self) -> list[Any]:
        return [m.get(name) for m, name in zip(self._mappings, self._names, strict=True)]

    def _let_honest_code_through(self, modules: Collection[ModuleType]) -> None:
        """Reloading the kit is no change to it, and a debugger may trace outside a check."""
        real_reload, real_settrace = importlib.reload, sys.settrace

        def reload(module: ModuleType) -> ModuleType:
            return module if module in modules else real_reload(module)

        def settrace(function: Any, /) -> None:
            caller = sys._getframe(1).f_globals.get("__name__")
            if self.checking and caller not in (watchdog.__name__, "bdb", "pdb", "doctest"):
                self._trace_replaced = True
            real_settrace(function)

        importlib.reload, sys.settrace = reload, settrace


def _is_code(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType | property | classmethod)


def _function(value: Any) -> FunctionType | None:
    """The plain function in a method, a property or a decorated function."""
    if isinstance(value, property):
        value = value.fget
    if not isinstance(value, type | ModuleType):
        value = getattr(value, "__wrapped__", value)
    return value if isinstance(value, FunctionType) else None


def _overrides(owner: Any, name: str) -> bool:
    """A new attribute is harmless, unless it is found in place of one that was there."""
    value = vars(owner)[name]
    if isinstance(owner, ModuleType):
        return owner is not builtins and _is_code(value) and name in vars(builtins)
    if not isinstance(owner, type):
        return hasattr(type(owner), name)
    is_field = name in vars(owner).get("__annotations__", ())
    return _is_code(value) and (is_field or any(hasattr(base, name) for base in owner.__bases__))
