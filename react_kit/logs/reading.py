"""From a file or some text to the runs in it, whichever kind of log it is."""

import re
from os import PathLike
from pathlib import Path

from react_kit.files import FileError
from react_kit.files.text import read_text, unfenced
from react_kit.logs.chats import read_chats
from react_kit.logs.episodes import LoggedRun
from react_kit.logs.langchain import BANNER, pretty_printed
from react_kit.logs.printed import printed_values
from react_kit.logs.saved import is_chat, is_saved, read_saved, read_saved_chats
from react_kit.logs.verbose import COLOUR, read_verbose

_BINARY = re.compile(r"\x00")  # A terminal's log may hold any other control character.


def read_log(path: str | PathLike[str]) -> list[LoggedRun]:
    """The episodes in a file of saved traces, chat messages, or what an agent printed."""
    text = read_text(Path(path).expanduser(), forbidden=_BINARY)
    try:
        return parse_log(text)
    except ValueError as error:
        raise FileError(f"{path}: {error}.") from None


def parse_log(text: str) -> list[LoggedRun]:
    """The same, for text that you already hold."""
    text = unfenced(text.replace("\r\n", "\n").replace("\ufeff", ""))
    runs: list[LoggedRun] = []
    if is_saved(text):
        for each in read_saved(text):
            runs += _read_printed(each) if isinstance(each, str) else [each]
    else:
        runs = read_saved_chats(text) if is_chat(text) else _read_printed(text)
    if not runs:
        raise ValueError(
            "no episode was found. An episode is a saved trace, a list of chat messages with a "
            'reply in it, or lines that start with "Question:", "Thought:", "Action:" and '
            '"Observation:"'
        )
    return runs


def _read_printed(text: str) -> list[LoggedRun]:
    text = text.replace("\xa0", " ")  # A log copied from a web page has them even in its labels.
    plain = COLOUR.sub("", text)
    if banner := BANNER.search(plain):
        return [*read_verbose(plain[: banner.start()]), *read_chats(list(pretty_printed(plain)))]
    return list(read_verbose(text)) or read_chats(list(printed_values(plain)))
