"""Record any model's replies, and play them back without the model."""

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from os.path import commonprefix
from pathlib import Path
from typing import Any, NamedTuple, Self

from react_kit.files.text import read_text
from react_kit.models.errors import CutOff, NotRecorded
from react_kit.protocol.chat import Chat, as_dict, as_lines, read_reply

FORMAT, VERSION = "react-kit-recording", 2
Reply = str | CutOff  # A whole run's recording replays a cut-off too.


class Entry(NamedTuple):
    heading: dict[str, Any]  # The latest one above it, with the model and its settings.
    prompt: str
    reply: Reply


class ReplayLLM:
    """Gives the reply that a model once gave to exactly this prompt. It never guesses."""

    def __init__(self, replies: Mapping[str, Reply]) -> None:
        if not isinstance(replies, Mapping):
            raise TypeError("ReplayLLM takes {prompt: reply}. For a file: ReplayLLM.load(path).")
        self.replies = dict(replies)

    @classmethod
    def load(cls, path: str | PathLike[str], **settings: Any) -> Self:
        """Read a Recorder's file. A prompt gets its latest reply, of those with these settings."""
        entries = _read_calls(path)
        wanted = _as_json(settings).items()
        chosen = [e for e in entries if wanted <= e.heading.get("settings", {}).items()]
        if settings and not chosen:
            raise ValueError(f"{path} has no reply that was recorded with {settings}.")
        return cls({entry.prompt: entry.reply for entry in chosen})

    def chat(
        self, messages: Sequence[Chat], tools: Sequence[Any] | None = None, **options: Any
    ) -> Chat:
        return dict(json.loads(self(_request_text(messages, tools, options))))

    def __call__(self, prompt: str) -> str:
        if prompt not in self.replies:
            raise NotRecorded(f"This prompt was not recorded. {self._difference(prompt)}")
        reply = self.replies[prompt]
        if isinstance(reply, CutOff):
            raise CutOff(*reply.args)
        return reply

    def __repr__(self) -> str:
        return f"{type(self).__name__}({len(self.replies):,} prompts)"

    def _difference(self, prompt: str) -> str:
        if not self.replies:
            return "The recording is empty."
        same = max(len(commonprefix([prompt, old])) for old in self.replies)  # noqa: RUF071
        start, number = prompt.rfind("\n", 0, same) + 1, prompt.count("\n", 0, same) + 1
        line = prompt[max(start, same - 60) :].partition("\n")[0][:160]
        return f"It differs from the nearest recorded prompt at line {number}: {line!r}"


class Recorder:
    """Wraps a model, and adds each new prompt and its reply to a file as it goes.

    A prompt that the file has for the same settings is answered from there, so nothing is paid
    for twice. A failure is never kept.
    """

    def __init__(self, llm: Any, path: str | PathLike[str]) -> None:
        if not callable(llm) and not hasattr(llm, "chat"):
            raise TypeError("Recorder takes a model and then a path: Recorder(llm, path).")
        self.llm, self.path, self._model = llm, Path(path), inspect.unwrap(llm)
        # A model's own name for itself. A plain function's would be its address in memory.
        self._name = getattr(self._model, "__name__", repr(self._model).partition(" at 0x")[0])
        self._heading: dict[str, Any] | None = None  # The last one that this recorder wrote.
        self._size = 0  # The file's, after its last write.
        self._replies: dict[tuple[str | None, str], str] = {}
        if not self.path.parent.is_dir():
            raise FileNotFoundError(f"There is no folder {self.path.parent} to record in.")
        for heading, prompt, reply in _read_calls(path) if self._file_size() else []:
            if isinstance(reply, str):
                self._check_model(heading)
                # Version 1 kept no settings, so its replies stand for any.
                settings = json.dumps(heading["settings"]) if "settings" in heading else None
                self._replies[settings, prompt] = reply

    def __call__(self, prompt: str) -> str:
        return self._reply(prompt, lambda: self.llm(prompt))

    def chat(
        self, messages: Sequence[Chat], tools: Sequence[Any] | None = None, **options: Any
    ) -> Chat:
        prompt = _request_text(messages, tools, options)
        chat = self.llm.chat
        reply = self._reply(prompt, lambda: read_reply(chat(messages, tools, **options)).text)
        return dict(json.loads(reply))

    def __repr__(self) -> str:
        return f"Recorder({len(self._replies):,} prompts)"

    def _reply(self, prompt: str, ask: Callable[[], object]) -> str:
        settings = _as_json(getattr(self._model, "settings", {}))
        for key in json.dumps(settings), None:
            if (key, prompt) in self._replies:
                return self._replies[key, prompt]
        if not isinstance(reply := ask(), str):
            raise TypeError(f"a model returns text, not {type(reply).__name__}")
        heading = {"format": FORMAT, "version": VERSION, "model": self._name, "settings": settings}
        if self._heading != heading or self._size != self._file_size():  # Or another has written.
            self._append(heading)
        self._append({"prompt": prompt, "reply": reply})
        self._heading, self._size = heading, self._file_size()
        self._replies[json.dumps(settings), prompt] = reply
        return reply

    def _check_model(self, heading: dict[str, Any]) -> None:
        named_its_wrapper = heading["version"] == 1 and self._model is not self.llm
        if (name := heading.get("model")) != self._name and not named_its_wrapper:
            raise ValueError(f"{self.path} records {name}, not {self._name}. Use a new file.")

    def _file_size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def _append(self, entry: dict[str, Any]) -> None:
        with self.path.open("a+b") as file:
            file.seek(max(0, file.tell() - 1))
            if file.read(1) not in {b"", b"\n"}:  # An editor may have dropped the last line end.
                file.write(b"\n")
            file.write(json.dumps(entry).encode() + b"\n")


def read_entries(path: str | PathLike[str], kind: str, version: int) -> list[dict[str, Any]]:
    """The lines of a JSON Lines file of ours. The first names the format and its version."""
    entries: list[dict[str, Any]] = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            entry = json.loads(line)
        except (ValueError, RecursionError):
            entry = None
        if not entries and not (isinstance(entry, dict) and entry.get("format") == kind):
            break
        if not isinstance(entry, dict):
            raise ValueError(f"{path}, line {number}: this line is damaged or cut off. Delete it.")
        entries.append(entry)
    if not entries:
        raise ValueError(f'{path}: this is the wrong kind of file: it lacks "format": "{kind}".')
    for found in (entry.get("version") for entry in entries if entry.get("format") == kind):
        if found not in range(1, version + 1):
            raise ValueError(
                f"{path}: this has format version {found!r}. Upgrade react_kit to read it."
            )
    return entries


def _read_calls(path: str | PathLike[str]) -> list[Entry]:
    calls: list[Entry] = []
    heading: dict[str, Any] = {}
    for entry in read_entries(path, FORMAT, VERSION):
        match entry:
            case {"format": _} if isinstance(entry.get("settings", {}), dict):
                heading = entry
            case {"prompt": str(prompt), "reply": str(reply)}:
                calls.append(Entry(heading, prompt, reply))
            case {"prompt": str(prompt), "cut_off": str(message)}:  # Only in version 1.
                calls.append(Entry(heading, prompt, CutOff(message)))
            case _:
                raise ValueError(f'{path}: call {len(calls) + 1} needs a "prompt" and a "reply".')
    return calls


def _request_text(
    messages: Sequence[Chat], tools: Sequence[Any] | None, options: dict[str, Any]
) -> str:
    """A native request is keyed by the same text that its step shows as the prompt."""
    return as_lines([*(tools or ()), *map(as_dict, messages), *([options] if options else [])])


def _as_json(settings: Mapping[str, Any]) -> dict[str, Any]:
    return dict(json.loads(json.dumps(settings, sort_keys=True, default=repr)))
