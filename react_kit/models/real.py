"""A real model, behind any endpoint that speaks OpenAI's chat API."""

import re
from collections.abc import Sequence
from typing import Any

from react_kit.models.endpoint import Endpoint, Rejected
from react_kit.models.errors import CutOff, ModelError
from react_kit.protocol.chat import THOUGHT, Chat, read_reply, text_of
from react_kit.protocol.moves import Action, Malformed
from react_kit.protocol.prompt_reader import split_prompt
from react_kit.protocol.reply import parse_reply, spoken_part

STOP = ("\nObservation:",)  # Left alone, a model goes on to write the tool's result itself.
DEFAULTS = {"max_tokens": 1024, "temperature": 0, "stop": list(STOP)}
# The same label with a number, or cut short. No stop string tells these from "Observations show".
_OTHER_LABEL = re.compile(r"\nObservation ?\d*+(?: ?[:：]|\s*+\Z)")
_UNSUPPORTED = re.compile(
    r"unsupported|not (?:\w+ )?(?:support|allow|permit|accept|recogni)|n't support"
    r"|unknown|unrecogni|deprecated|max_completion_tokens",
    re.I,
)
# What a server needs back in later requests. It may refuse its own other keys.
_KEPT = "tool_calls", THOUGHT, "reasoning", "reasoning_details"


class RealLLM:
    """Sends each prompt, or each list of chat messages, to a server, and returns the reply.

    Without `base_url` the server is OpenAI's (or OPENAI_BASE_URL), and the key is OPENAI_API_KEY.
    With it, only a key that you pass is sent. Other keyword arguments go into each request.
    """

    def __init__(
        self,
        model: str,
        base_url: str | None = None,
        *,
        api_key: str | None = None,
        max_tokens: int = 1024,
        temperature: float = 0,
        stop: Sequence[str] = STOP,
        timeout: float = 120,
        retries: int = 2,
        **extra: Any,
    ) -> None:
        if not isinstance(model, str) or not model.strip():
            raise ValueError(f"model is the name that the server gives a model, not {model!r}.")
        if max_tokens < 1 or retries < 0 or not timeout > 0:
            raise ValueError("max_tokens and timeout must be above 0, and retries 0 or more.")
        self.model = model
        self.stop = [stop] if isinstance(stop, str) else list(stop)
        self.settings: dict[str, Any] = {"max_tokens": max_tokens, "temperature": temperature}
        self.settings |= ({"stop": self.stop} if self.stop else {}) | extra
        self.endpoint = Endpoint(base_url, api_key, timeout, retries)
        self._left_out: set[str] = set()  # Settings that this server cannot take.

    def __call__(self, prompt: str) -> str:
        request = {"messages": split_prompt(prompt)}
        message, cut_off = self._ask(request)
        if not cut_off and _stopped_in_its_reasoning(message) and self._leave_out("stop"):
            message, cut_off = self._ask(request)
        text = message["content"] or ""
        reasoning, end, said = text.rpartition("</think>")  # It may plan an Observation in there.
        if "<think>" not in said:
            said, stopped = self._up_to_stop(said)
            text, cut_off = reasoning + end + said, cut_off and not stopped
        if cut_off and not _move_is_whole(text):
            raise self._cut_off(text)
        return str(text)

    def chat(
        self, messages: Sequence[Chat], tools: Sequence[Any] | None = None, **options: Any
    ) -> Chat:
        """The assistant's next message. All are plain dicts in OpenAI's chat format.

        Options such as `tool_choice` go into this request alone.
        """
        request = {"messages": list(messages)} | ({"tools": list(tools)} if tools else {}) | options
        message, cut_off = self._ask(request, unused={"stop"} if self.stop == [*STOP] else set())
        if cut_off and not all(isinstance(move, Action) for move in read_reply(message).moves):
            raise self._cut_off(message["content"] or "")
        return message

    def __repr__(self) -> str:
        return f"RealLLM({self.model!r}, {self.address!r})"

    @property
    def address(self) -> str:
        return self.endpoint.address

    def _ask(self, request: dict[str, Any], unused: set[str] | None = None) -> tuple[Chat, bool]:
        """The assistant's message, and whether it was cut off."""
        skipped = self._left_out | (unused or set())
        settings = {name: value for name, value in self.settings.items() if name not in skipped}
        if "max_tokens" in skipped:
            settings.setdefault("max_completion_tokens", self.settings["max_tokens"])
        try:
            response = self.endpoint.post({"model": self.model} | settings | request)
        except Rejected as error:
            if not any(self._leave_out(name) for name in self._blamed(error.said, settings)):
                raise
        else:
            return self._read(response)
        return self._ask(request, unused)

    def _blamed(self, complaint: str, sent: dict[str, Any]) -> list[str]:
        """Our settings that a complaint names. One that the user chose goes only if unsupported."""
        unsupported = _UNSUPPORTED.search(complaint)
        return [
            name
            for name, default in DEFAULTS.items()
            if name in sent and re.search(rf"\b{name}(?:\b|_?sequences)", complaint, re.I)
            if unsupported or (sent[name] == default and name != "max_tokens")
        ]

    def _leave_out(self, setting: str) -> bool:
        """Stop sending a setting. False if it was not being sent."""
        was_sent = setting in self.settings and setting not in self._left_out
        self._left_out.add(setting)
        return was_sent

    def _read(self, response: Any) -> tuple[Chat, bool]:
        try:
            choice = response["choices"][0]
            given, reason = dict(choice["message"]), choice.get("finish_reason")
            message = {"role": "assistant", "content": text_of(given.get("content")) or None}
            message |= {key: given[key] for key in _KEPT if given.get(key)}
            read_reply(message)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise self.endpoint.not_a_chat_reply() from None
        if given.get("refusal") or reason == "content_filter":
            why = self.endpoint.quoted(given.get("refusal") or "The server's filter stopped it.")
            raise ModelError(f"The model declined to answer. {why} Reword the request.")
        return message, reason == "length"

    def _up_to_stop(self, text: str) -> tuple[str, bool]:
        """Some servers leave the stop string in, and some ignore it."""
        ends = [text.index(stop) for stop in self.stop if stop in text]
        if STOP[0] in self.stop and (label := _OTHER_LABEL.search(text)):
            ends.append(label.start())
        return text[: min(ends, default=None)], bool(ends)

    def _cut_off(self, text: str) -> CutOff:
        limit = self.settings["max_tokens"]
        ending = f" It ended: {self.endpoint.quoted(text[-80:])!r}" if text else ""
        return CutOff(f"The reply was cut off at {limit} tokens. Raise max_tokens.{ending}")


def _stopped_in_its_reasoning(message: Chat) -> bool:
    """Some servers apply `stop` to the hidden reasoning too, and then return nothing else."""
    text = message["content"] or ""
    reasoned = any(key in message for key in _KEPT[1:]) or "<think>" in text
    return reasoned and not spoken_part(text).strip()


def _move_is_whole(text: str) -> bool:
    """Whether the cut fell after the move. A move cut short can read well: 12 * 3 for 12 * 34."""
    move = parse_reply(text)
    return not isinstance(move, Malformed) and move == parse_reply(text.rpartition("\n")[0])
