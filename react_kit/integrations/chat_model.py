"""The mock, behind the interface of a LangChain chat model."""

from collections.abc import Sequence
from typing import Any

from langchain_core.callbacks import CallbackManagerForLLMRun
from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from pydantic import ConfigDict

from react_kit.apis.exchange import named_choice
from react_kit.integrations.messages import as_chat
from react_kit.integrations.tools import ToolLike, schema_of
from react_kit.integrations.tracing import tracing_off
from react_kit.models.errors import ModelError
from react_kit.models.hosted import hosted
from react_kit.models.mock import MockLLM
from react_kit.models.scripted import ScriptedLLM
from react_kit.protocol.chat import THOUGHT, read_reply
from react_kit.protocol.moves import Action

_OPTIONS = "tool_choice", "parallel_tool_calls", "response_format"


class MockChatModel(BaseChatModel):
    """Sends the messages to `llm`, and returns its reply with native tool calls.

    Making one turns LangSmith tracing off for this process.
    """

    model_config = ConfigDict(extra="forbid")  # MockChatModel(faults=...) must not pass in silence.
    llm: Any  # A function from a prompt to a reply, or an object with `chat`.

    def __init__(self, llm: Any = None, **settings: Any) -> None:
        if not (llm is None or callable(llm) or hasattr(llm, "chat")):
            raise ValueError(f"llm must be callable or have chat, as MockLLM() does, not {llm!r}.")
        tracing_off()
        settings["llm"] = MockLLM() if llm is None else llm
        super().__init__(**settings)

    def bind_tools(
        self, tools: Sequence[ToolLike], *, tool_choice: Any = None, **kwargs: Any
    ) -> Runnable[LanguageModelInput, AIMessage]:
        """A copy of the model that is told about these tools with every prompt.

        `tool_choice` is "auto", "none", "any" (or "required"), or the name of a tool.
        """
        if tool_choice in ("any", True):
            tool_choice = "required"
        elif isinstance(tool_choice, str) and tool_choice not in ("auto", "none", "required"):
            tool_choice = named_choice(tool_choice)
        chosen = {"tool_choice": tool_choice} if tool_choice else {}
        return self.bind(tools=list(map(schema_of, tools)), **chosen, **kwargs)

    @property
    def _llm_type(self) -> str:
        return "react-kit-mock"

    def _generate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: CallbackManagerForLLMRun | None = None,
        tools: Sequence[dict[str, Any]] = (),
        **kwargs: Any,
    ) -> ChatResult:
        options = {name: kwargs[name] for name in _OPTIONS if kwargs.get(name) is not None}
        # A script keeps its own place, and says the same whatever the options are.
        model, options = (
            (self.llm, {}) if isinstance(self.llm, ScriptedLLM) else (hosted(self.llm), options)
        )
        reply = read_reply(model.chat(as_chat(messages), list(tools), **options))
        said = reply.chat or {}
        if said.get("refusal"):  # As a message it would make an agent ask again, for ever.
            raise ModelError(said["refusal"])
        calls = [
            {"name": move.tool, "args": move.input, "id": move.id}
            for move in reply.moves
            if isinstance(move, Action)
        ]
        text = reply.moves[0].thought if calls else said["content"]
        thought = {THOUGHT: said[THOUGHT]} if THOUGHT in said and not calls else {}
        message = AIMessage(text, tool_calls=calls, additional_kwargs=thought)
        return ChatResult(generations=[ChatGeneration(message=message)])
