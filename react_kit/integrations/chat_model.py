"""The mock, behind the interface of a LangChain chat model."""

from collections.abc import Sequence
from typing import Any

from langchain_core.callbacks import CallbackManagerForLLMRun
from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from pydantic import ConfigDict

from react_kit.integrations.messages import as_chat
from react_kit.integrations.tools import ToolLike, schema_of
from react_kit.integrations.tracing import tracing_off
from react_kit.models.mock import MockLLM
from react_kit.models.text_as_chat import with_chat
from react_kit.protocol.chat import THOUGHT, read_reply
from react_kit.protocol.moves import Action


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
        self, tools: Sequence[ToolLike], *, tool_choice: str | None = None, **kwargs: Any
    ) -> Runnable[LanguageModelInput, AIMessage]:
        """A copy of the model that is told about these tools with every prompt."""
        if tool_choice not in (None, "auto", "none"):
            raise ValueError(
                f"The mock chooses its own tools, so it cannot obey tool_choice={tool_choice!r} "
                "or give structured output."
            )
        specs = [] if tool_choice == "none" else [schema_of(tool) for tool in tools]
        return self.bind(tools=specs, **kwargs)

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
        reply = read_reply(with_chat(self.llm).chat(as_chat(messages), list(tools)))
        calls = [
            {"name": move.tool, "args": move.input, "id": move.id}
            for move in reply.moves
            if isinstance(move, Action)
        ]
        said = reply.chat or {}
        thought = {THOUGHT: said[THOUGHT]} if THOUGHT in said else {}
        message = AIMessage(said["content"] or "", tool_calls=calls, additional_kwargs=thought)
        return ChatResult(generations=[ChatGeneration(message=message)])
