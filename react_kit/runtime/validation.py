"""Say plainly when a setting is wrong, or when a learner's function returns the wrong thing."""

from typing import Any, TypeVar, get_args

from react_kit.protocol.formats import FORMATS
from react_kit.tools.toolbox import Toolbox
from react_kit.trace import Trace

T = TypeVar("T")
NATIVE = "native"
MAX_QUESTION_LENGTH = 10_000
_LISTS = "guards", "memory", "examples"


class CheckedSettings:
    """Checks each of an agent's settings when it is made, so that the error names that line."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "llm":
            if isinstance(value, type) or not (callable(value) or has_chat(value)):
                raise TypeError(
                    "llm must be a function from prompt to reply, such as MockLLM(), "
                    "or an object with chat(messages, tools)."
                )
        elif name == "max_steps" and (type(value) is not int or value < 1):
            raise ValueError(f"max_steps must be a whole number, 1 or more, not {value!r}.")
        elif name == "format" and value not in (*FORMATS, NATIVE):
            raise ValueError(f"format must be one of {', '.join(FORMATS)}, native, not {value!r}.")
        elif name == "tools" and not isinstance(value, Toolbox):
            value = Toolbox(value)
        elif name in _LISTS:
            if isinstance(value, str | Trace) or callable(value):
                raise TypeError(f"{name} must be a list: put it in [ ].")
            value = list(value)
            if name == "examples" and not all(isinstance(each, Trace) for each in value):
                raise TypeError("examples must be a list of traces, as agent.run returns.")
        super().__setattr__(name, value)


def has_chat(llm: object) -> bool:
    return callable(getattr(llm, "chat", None))


def check_start(question: object, after: object, llm: object, format: str) -> None:
    if not isinstance(question, str) or not question.strip():
        raise ValueError(f"The question must be some text, not {question!r}.")
    if len(question) > MAX_QUESTION_LENGTH:
        raise ValueError(f"The question is longer than {MAX_QUESTION_LENGTH:,} characters.")
    if not isinstance(after, Trace | None):
        raise TypeError(f"after takes a trace, as agent.run returns, not {type(after).__name__}.")
    if format == NATIVE and not has_chat(llm):
        raise TypeError(
            'format="native" needs a model with chat(messages, tools), such as MockLLM(). '
            "A function from text to text works in the other formats."
        )


def check_resume(trace: object, approve: object) -> None:
    if not isinstance(trace, Trace):
        raise TypeError(f"resume takes a trace, not {type(trace).__name__}. See Trace.load.")
    if not isinstance(approve, bool | None):  # The text "no" would count as true.
        raise TypeError(f"approve must be True or False, not {approve!r}.")
    if approve is not None and trace.stop_reason != "paused":
        raise ValueError(
            f"No call is waiting for approval, so none was made. This run is not paused: "
            f"its stop_reason is {trace.stop_reason!r}."
        )


def returned(part: str, result: T, kind: Any) -> T:
    """The result of a model, guard, critic or parser, if it is of the right type."""
    if not isinstance(result, kind):
        wanted = " or ".join(each.__name__ for each in get_args(kind) or [kind])
        getattr(result, "close", str)()  # A coroutine would warn that it was never awaited.
        raise TypeError(f"a {part} must return {wanted}, not {type(result).__name__}")
    return result
