"""The connection to a model's server. Its errors say what to do next, and never hold the key."""

import json
import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from react_kit.models.errors import ModelError

if TYPE_CHECKING:
    from openai import OpenAI

NO_KEY = "no-key-needed"  # The client insists on a key. A local server ignores it.
MAX_DETAIL = 300  # Characters of a server's complaint to pass on.
NOTICE_SECONDS = 15
HINTS = {
    400: "Change the setting that it names, or shorten the prompt.",
    401: "Check the API key. Pass it as api_key=, or with --key-env.",
    402: "Add credit to the account.",
    403: "Check that the key in api_key= may use this model.",
    404: "Check the model's name, and that the address ends in /v1.",
    413: "Shorten the prompt.",
    429: "Wait, or check your quota.",
    500: "Try again later, or read the server's log.",
}
_ADDRESS = re.compile(r"https?://(?:\S+@)?(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d+)?(?:[/?]\S*)?")
# A server that rejects a key may quote its two ends: "sk-ab***wxyz".
_MASKED_KEY = re.compile(r"(?<![\w-])[\w-]*+\*{3,}[\w-]*+")


class Rejected(ModelError):
    """The server would not take the request as it was written."""

    said = ""


class Endpoint:
    def __init__(self, base_url: str | None, key: str | None, timeout: float, retries: int) -> None:
        self.client = _client(base_url, key, timeout, retries)

    @property
    def address(self) -> str:
        """The endpoint without its password or query, either of which may be a secret."""
        url = urlsplit(str(self.client.base_url))
        return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path.rstrip('/')}"

    def post(self, request: dict[str, Any]) -> Any:
        """The JSON of a chat completion. The client retries time-outs and the server's errors."""
        import openai

        problem: Exception
        try:
            with self._saying_that_we_wait():
                create: Any = self.client.chat.completions.with_raw_response.create
                first = {name: request[name] for name in ("model", "messages")}
                rest = {name: value for name, value in request.items() if name not in first}
                text = create(**first, extra_body=rest).text
            key = self.client.api_key  # A word such as "ollama" is a placeholder, and may be said.
            response = json.loads(text.replace(key, "[key]") if len(key) >= 8 else text)
            if not (error := _error_inside(response)):
                return response
            code = str(error.get("code")) if isinstance(error, dict) else ""
            problem = self._refusal(int(code) if re.fullmatch(r"[45]\d\d", code) else 200, error)
        except openai.APITimeoutError:
            problem = TimeoutError(f"{self.address} did not answer in time. Raise the timeout.")
        except openai.APIConnectionError:
            problem = ConnectionError(f"Cannot reach {self.address}. Is the server running?")
        except openai.APIStatusError as failure:
            problem = self._refusal(failure.status_code, failure.body)
        except (openai.OpenAIError, ValueError):
            problem = self.not_a_chat_reply()
        raise problem  # Out here it has no link to the client's error, which holds the key.

    def not_a_chat_reply(self) -> ModelError:
        return ModelError(f"{self.address} sent something that is not a chat reply. {HINTS[404]}")

    def quoted(self, said: object) -> str:
        """A server's words on one short line, without the key."""
        text = _MASKED_KEY.sub("[key]", str(said).replace(self.client.api_key, "[key]"))
        return " ".join(text.split())[:MAX_DETAIL]

    def _refusal(self, status: int, body: object) -> Exception:
        said = body.get("message", body) if isinstance(body, dict) else body or ""
        hint = HINTS.get(status, HINTS[400 if 400 <= status < 500 else 500])
        message = f'{self.address} answered {status}: "{self.quoted(said)}" {hint}'
        if status in {408, 409, 429} or status >= 500:
            return ConnectionError(message)
        if status not in {200, 400, 422}:
            return ModelError(message)
        rejected = Rejected(message)
        param = body.get("param") or "" if isinstance(body, dict) else ""
        code = body.get("code") or "" if isinstance(body, dict) else ""
        rejected.said = f"{param} {code} {self.quoted(said)}"
        return rejected

    @contextmanager
    def _saying_that_we_wait(self) -> Iterator[None]:
        """A silent server would otherwise leave a cell blank for minutes."""
        done = threading.Event()

        def say_so() -> None:
            waited = 0.0
            while not done.wait(NOTICE_SECONDS):
                waited += NOTICE_SECONDS
                notice = f"Waiting for {self.address}: {waited:g} s so far. Interrupt to give up."
                print(notice, file=sys.stderr, flush=True)

        if sys.platform != "emscripten":  # A browser has no threads.
            threading.Thread(target=say_so, daemon=True).start()
        try:
            yield
        finally:
            done.set()


def _error_inside(response: Any) -> Any:
    """Some servers report an error with the status 200."""
    match response:
        case {"error": error} | {"choices": [{"error": error}, *_]} if error:
            return error
    return None


def _client(base_url: str | None, key: str | None, timeout: float, retries: int) -> "OpenAI":
    try:
        import openai  # It takes a second to import, and nothing else in the kit needs it.
    except ImportError:
        raise ImportError("A real model needs the openai package: pip install openai") from None
    if base_url is not None and not _ADDRESS.fullmatch(base_url):
        raise ValueError(
            "The address must start http:// or https://, as in http://localhost:8080/v1"
        )
    if key is None:
        key = NO_KEY if base_url else os.environ.get("OPENAI_API_KEY", "")
    if not (key := key.strip()):
        raise ValueError(
            "There is no API key. Set OPENAI_API_KEY, pass api_key=, or give a local base_url."
        )
    if not re.fullmatch(r"[!-~]+", key):
        raise ValueError("The API key has a space or an unusual character in it. Copy it again.")
    headers: dict[str, Any] = {}
    if base_url:  # The client adds these from the environment. They were meant for another server.
        custom = re.findall(r"^\s*([^:\s]+)\s*:", os.environ.get("OPENAI_CUSTOM_HEADERS", ""), re.M)
        headers = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project", *custom], openai.omit)
        headers["Authorization"] = f"Bearer {key}"
    return openai.OpenAI(
        base_url=base_url,
        api_key=key,
        timeout=openai.Timeout(timeout, connect=min(timeout, 5)),
        max_retries=retries,
        default_headers=headers,
    )
