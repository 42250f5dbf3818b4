"""Let code that is written once serve both plain and async functions."""

import threading
from collections.abc import Awaitable, Callable
from functools import wraps
from inspect import isawaitable, iscoroutinefunction
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar, cast

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
_this_thread = threading.local()


def is_async(function: Any) -> bool:
    """Is this an async function, a Tool made from one, or a model whose methods are async?"""
    parts = getattr(function, "function", function), getattr(function, "chat", None)
    return any(map(iscoroutinefunction, (*parts, type(function).__call__)))


def check_can_wait() -> None:
    """Plain code cannot wait for async work while an event loop is running."""
    import asyncio  # It is slow to import, and most runs never need it.

    if asyncio._get_running_loop():
        raise RuntimeError(
            "A tool or the model is async, and an event loop is running, as in any notebook. "
            "Write await agent.arun(question), or await agent.aresume(trace)."
        )


def wait_for(pending: Awaitable[T]) -> T:
    """The result of async work, from plain code."""
    import asyncio

    check_can_wait()
    # Always the same loop, since an async client belongs to the one that it was first used on.
    if not hasattr(_this_thread, "loop"):
        _this_thread.loop = asyncio.new_event_loop()
    return cast(T, _this_thread.loop.run_until_complete(pending))


class Call(NamedTuple):
    """A call that has not been made yet. `await call()` makes it, whether or not it is async."""

    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]

    async def __call__(self) -> Any:
        result = self.function(*self.args, **self.kwargs)
        return await result if isawaitable(result) else result


def changing_results(function: F, change: Callable[[Any], Any]) -> F:
    """A tool that returns `change(result)` in place of each result."""

    async def changed(call: Call) -> Any:
        return change(await call())

    return wrap(function, changed)


def wrap(function: F, body: Callable[..., Awaitable[Any]], *backups: Callable[..., Any]) -> F:
    """Put `body` round each call of a tool or a model, keeping its name and its description.

    `body` is given the Call, and then the same Call to each backup.
    The wrapper is async only if the function is. A model's `chat` is wrapped too.
    """

    functions: list[Callable[..., Any]] = [function, *backups]

    async def waiting(*args: Any, **kwargs: Any) -> Any:
        return await body(*(Call(each, args, kwargs) for each in functions))

    def plain(*args: Any, **kwargs: Any) -> Any:
        work = waiting(*args, **kwargs)
        try:
            work.send(None)  # Nothing in it really waits, so it runs to its end with no loop.
        except StopIteration as done:
            return done.value
        raise TypeError(f"{function!r} returns something to await. Write it with async def.")

    awaits = any(map(is_async, functions))
    wrapper: Any = wraps(function, updated=())(waiting if awaits else plain)
    if not callable(function):
        wrapper = SimpleNamespace(__wrapped__=function)
    chats = [getattr(each, "chat", None) for each in functions]
    if all(chats):
        wrapper.chat = wrap(cast(F, chats[0]), body, *cast(list[F], chats[1:]))
    return cast(F, wrapper)
