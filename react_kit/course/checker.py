"""What a check uses to try a learner's work, and the verdict that comes out."""

import random
import re
import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, NoReturn, TypeVar

from react_kit import markup
from react_kit.trace.views import visible

Status = Literal["passed", "failed", "not attempted"]
Error = TypeVar("Error", bound=Exception)
HEADINGS: dict[Status, tuple[str, str]] = {
    "passed": ("✓ Passed", markup.GREEN),
    "failed": ("✗ Not yet", markup.RED),
    "not attempted": ("○ To do", markup.GREY),
}
_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 700
_SHORT.maxlist = _SHORT.maxdict = _SHORT.maxtuple = 12


@dataclass(frozen=True, repr=False)
class Result:
    status: Status
    message: str
    given: str = ""  # One failing input.
    expected: str = ""
    actual: str = ""

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def _details(self) -> list[tuple[str, str]]:
        rows = ("Input", self.given), ("Expected", self.expected), ("Yours", self.actual)
        return [(label, visible(text)) for label, text in rows if text]

    def __repr__(self) -> str:
        lines = [(HEADINGS[self.status][0], visible(self.message)), *self._details()]
        return "\n".join(f"{label}: {text}" for label, text in lines)

    def _repr_html_(self) -> str:
        heading, colour = HEADINGS[self.status]
        details = [
            markup.card(label, markup.text(text, markup.MONOSPACE), markup.GREY)
            for label, text in self._details()
        ]
        return markup.block(markup.card(heading, markup.prose(self.message), colour), *details)


class Failed(BaseException):
    """Ends a check. It is no Exception, so that `except Exception` in the work cannot hide it."""

    def __init__(self, result: Result) -> None:
        self.result = result


class Checker:
    """Handed to each check. It remembers the latest input, so that any failure can show it."""

    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)  # For generated cases. A teacher grades on other seeds.
        self.given = ""
        self.failure: Failed | None = None

    def call(self, function: Any, *args: Any, given: str | None = None) -> Any:
        """Call the learner's function. `given` describes the input, if its repr would not."""
        self.given = ", ".join(map(show, args)) if given is None else given
        self.require(callable(function), f"This should be a function, but it is {show(function)}.")
        return function(*args)

    def raises(
        self, kind: type[Error], function: Any, *args: Any, given: str | None = None
    ) -> Error:
        """Call the learner's function, which must raise `kind`. Return what it raised."""
        expected = f"raises {kind.__name__}"
        try:
            returned = self.call(function, *args, given=given)
        except NotImplementedError:  # The stub, whatever kind was asked for.
            raise
        except kind as error:
            return error
        except Exception as error:
            self.fail("That is another kind of error.", expected, f"raises {show(error)}")
        message = f"This input should raise {kind.__name__}."
        if isinstance(returned, kind):
            message += " Your function returns the error, where it should `raise` it."
        return self.fail(message, expected, f"returns {show(returned)}")

    def expect(self, actual: Any, expected: Any, mistakes: Mapping[str, Any] | None = None) -> None:
        """`mistakes` maps a message to the value that this usual mistake would give."""
        if _same(actual, expected):
            return
        message = next(
            (text for text, value in (mistakes or {}).items() if _same(actual, value)), ""
        )
        if not message and actual is None:
            message = "Your function gave back None. Does it print where it should return?"
        self.fail(message or "That is not the expected result.", show(expected), show(actual))

    def require(
        self, condition: object, message: str, expected: str = "", actual: str = ""
    ) -> None:
        if not condition:
            self.fail(message, expected, actual)

    def fail(self, message: str, expected: str = "", actual: str = "") -> NoReturn:
        self.failure = Failed(Result("failed", message, self.given, expected, actual))
        raise self.failure

    def limited(self, model: Callable[[str], str], calls: int, message: str) -> "Recorder":
        """A model that keeps its prompts, and fails the check if it is called too often."""
        return Recorder(
            model, calls, lambda: self.fail(message, f"calls to the model: {calls} at most", "more")
        )

    @contextmanager
    def supplying(self, function: Any, **parts: object) -> Iterator[None]:
        """Lend working versions of the other functions that the learner's function calls."""
        names = getattr(function, "__globals__", {})
        own = {name: names[name] for name in parts if name in names}
        names.update(parts)
        try:
            yield
        finally:
            for name in parts:
                del names[name]
            names.update(own)

    def name(self) -> str:
        """A name that nobody could have hard-coded."""
        syllables = ("".join(map(self.random.choice, ("bdgklmnprtvz", "aiou"))) for _ in range(3))
        return "".join(syllables).title() + self.random.choice("klmnpx")


class Recorder:
    def __init__(
        self, model: Callable[[str], str], limit: int, too_many: Callable[[], None]
    ) -> None:
        self._model, self._limit, self._too_many = model, limit, too_many
        self.prompts: list[str] = []
        self.replies: list[str] = []

    def __call__(self, prompt: str) -> str:
        if len(self.prompts) >= self._limit:
            self._too_many()
        self.prompts.append(prompt)
        self.replies.append(self._model(prompt))
        return self.replies[-1]


def show(value: object) -> str:
    return re.sub(" at 0x[0-9a-fA-F]+", "", _SHORT.repr(value))  # An address differs on every run.


def _same(actual: Any, expected: Any) -> bool:
    """The expected value does the comparing, so that an object equal to everything cannot pass."""
    if isinstance(expected, list | tuple):
        pairs = (
            isinstance(actual, Sequence)
            and not isinstance(actual, str)
            and len(actual) == len(expected)
        )
        return pairs and all(map(_same, actual, expected))
    if isinstance(expected, dict):
        return (
            isinstance(actual, Mapping)
            and actual.keys() == expected.keys()
            and all(_same(actual[key], expected[key]) for key in expected)
        )
    if isinstance(expected, float) and type(actual) in (int, float):
        return bool(abs(actual - expected) <= 1e-9 * max(1, abs(expected)))
    return (
        expected is actual
        or expected.__eq__(actual) is True
        or (type(actual) is float and type(expected) is int and actual == expected)
    )
