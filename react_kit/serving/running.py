"""Run the server in the background for the length of a `with` block."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from react_kit.serving.environment import environment, settings
from react_kit.serving.service import Service


@dataclass(frozen=True)
class Server:
    url: str  # Such as http://127.0.0.1:8000, with no /v1.

    @property
    def settings(self) -> dict[str, str]:
        """The variables that point a client here, and turn tracing off."""
        return settings(self.url)

    @property
    def environment(self) -> dict[str, str]:
        """For a subprocess's `env=`: this process's variables without its keys, and `settings`."""
        return environment(self.url)


@contextmanager
def serve(
    llm: Any = None, port: int = 0, log: Callable[[str], object] | None = None
) -> Iterator[Server]:
    """Serve `llm`, or `MockLLM()`, on 127.0.0.1. Port 0 is any free one.

    `log` is given a line for each request.
    """
    from react_kit.serving.http import HOST, listening  # A browser has no sockets or threads.

    with listening(Service(llm, log), port) as bound:
        yield Server(f"http://{HOST}:{bound}")
