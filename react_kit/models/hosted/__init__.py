"""Give any model what a hosted one has: tool_choice, structured output, and text prompts in a chat.

The options are Chat Completions' own: tool_choice, parallel_tool_calls, response_format and stop.
"""

import inspect
from copy import copy
from typing import Any

from react_kit.models.hosted.script import HostedScript
from react_kit.models.mock import MockLLM
from react_kit.models.replay import Recorder
from react_kit.models.scripted import ScriptedLLM


def hosted(llm: Any = None) -> Any:
    """The model, or `MockLLM()`, with a `chat` that takes the options."""
    llm = MockLLM() if llm is None else llm
    if isinstance(llm, ScriptedLLM):
        return HostedScript(llm.replies)
    if isinstance(llm, Recorder) and (inner := hosted(llm.llm)) is not llm.llm:
        llm = copy(llm)
        llm.llm = inner
    if not callable(llm) and not hasattr(llm, "chat"):
        raise TypeError(f"llm must be callable or have chat, as MockLLM() does, not {llm!r}.")
    if hasattr(llm, "chat") and inspect.getfullargspec(llm.chat).varkw:
        return llm
    from react_kit.models.hosted.model import HostedModel  # It loads the mock's English.

    return HostedModel(llm)
