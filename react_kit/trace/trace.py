"""Everything that happened in one run of an agent."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import StrEnum
from os import PathLike
from os.path import commonprefix
from typing import Any, Self

from react_kit.protocol.chat import Chat, to_chat
from react_kit.protocol.messages import Message, Observation, System, User
from react_kit.protocol.moves import Answer, Move
from react_kit.protocol.tool_spec import ToolSpec
from react_kit.trace.step import Call, PromptChange, Step


class StopReason(StrEnum):
    ANSWERED = "answered"
    GAVE_UP = "gave_up"
    PAUSED = "paused"  # A call waits for approval.
    MAX_STEPS = "max_steps"
    MALFORMED = "malformed"  # Only with format feedback turned off.
    TOKEN_BUDGET = "token_budget"
    DEADLINE = "deadline"
    GUARD = "guard"  # Any other guard ended the run.
    MODEL_ERROR = "model_error"
    AGENT_ERROR = "agent_error"  # A guard, a critic or a parser raised.

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(repr=False)
class Trace:
    """The question, the steps, and why the run stopped. It can show, save and load itself."""

    question: str
    steps: list[Step] = field(default_factory=list)
    answer: str | None = None
    stop_reason: StopReason | None = None  # None while the run is going on.
    stop_detail: str = ""
    _: KW_ONLY
    earlier: list["Trace"] = field(default_factory=list)  # The conversation before the question.
    instructions: str = field(default="", compare=False)
    tools: tuple[ToolSpec, ...] = field(default=(), compare=False)
    provided: str = ""  # Text that our code put in the prompt for the model to answer from.
    not_checked: list[str] = field(default_factory=list)  # What a guard could not judge.
    error: Exception | None = field(default=None, compare=False)  # What ended it. It is not saved.
    # Work already done on the finished steps, so that a long run does not slow down.
    cache: dict[Any, Any] = field(default_factory=dict, init=False, compare=False)
    _prompts: list[PromptChange] = field(default_factory=list, init=False)
    _started: tuple[Callable[[], float], float] | None = field(
        default=None, init=False, compare=False
    )

    @property
    def history(self) -> list[Message]:
        """The question and all that followed it, as typed messages."""
        replies = (step.messages for step in self.steps if step.moves)
        return [User(self.question), *(message for reply in replies for message in reply)]

    @property
    def messages(self) -> list[Chat]:
        """The whole conversation, as plain dicts in OpenAI's chat format."""

        conversation = [message for run in (*self.earlier, self) for message in run.history]
        return deepcopy(to_chat([System(self.instructions), *conversation], self.tools))

    @property
    def calls(self) -> list[Call]:
        """Every call that the model asked for, in order."""
        return [call for step in self.steps for call in step.calls]

    @property
    def waiting(self) -> tuple[Move, ...]:
        """The moves in the last reply that have not been made."""
        return self.steps[-1].moves[len(self.steps[-1].observations) :] if self.steps else ()

    @property
    def pending(self) -> list[Call]:
        """The calls that the model has asked for, and that have not run."""
        return [call for step in self.steps[-1:] for call in step.calls if call.status is None]

    @property
    def tokens(self) -> int:
        """An estimate of all that was read and written, by nested agents too."""
        counted, total = self.cache.get("tokens", (0, 0))
        if not self.stop_reason and counted < len(self.steps):  # Guards ask at every step.
            total += sum(step.tokens for step in self.steps[counted:-1])
            self.cache["tokens"] = len(self.steps) - 1, total
            return int(total) + self.steps[-1].tokens
        return sum(step.tokens for step in self.steps)

    @property
    def clock(self) -> Callable[[], float] | None:
        return self._started[0] if self._started else None

    def seconds(self) -> float:
        """Time since the run began. It is for guards, and is never shown or saved."""
        return self._started[0]() - self._started[1] if self._started else 0.0

    def start_clock(self, clock: Callable[[], float]) -> None:
        self._started = clock, clock()

    def add_step(self, prompt: str) -> Step:
        last = self.cache.get("prompt") or (self.steps[-1].prompt if self.steps else "")
        keep = len(last if prompt.startswith(last) else commonprefix([last, prompt]))  # noqa: RUF071
        step = self.add_change(PromptChange(keep, prompt[keep:]))
        self.cache["prompt"] = prompt
        return step

    def add_change(self, change: PromptChange) -> Step:
        self.cache.pop("prompt", None)
        self._prompts.append(change)
        self.steps.append(Step(len(self._prompts), self._prompts))
        return self.steps[-1]

    def finish(self, answer: Answer) -> Self:
        if answer.gives_up:
            return self.stop(StopReason.GAVE_UP, answer.thought)
        self.answer = answer.text
        return self.stop(StopReason.ANSWERED)

    def stop(self, reason: StopReason, detail: str = "") -> Self:
        self.stop_reason, self.stop_detail = reason, detail
        self.cache.clear()
        return self

    def reopen(self) -> None:
        """Undo the stop, so that the run can go on. A step that got no reply is asked again."""
        self.answer, self.stop_reason, self.stop_detail, self.error = None, None, "", None
        self.not_checked.clear()
        self.cache.clear()
        if self.steps and not self.steps[-1].moves:
            del self.steps[-1], self._prompts[-1]

    def rewind(self, steps: int) -> "Trace":
        """A copy of the run as it stood after this many steps."""
        copy = Trace(self.question, earlier=self.earlier, provided=self.provided)
        copy.instructions, copy.tools = self.instructions, self.tools
        copy._prompts += [step.prompt_change for step in self.steps[:steps]]
        copy.steps += [
            replace(s, _prompts=copy._prompts, observations=[*s.observations], nested={**s.nested})
            for s in self.steps[:steps]
        ]
        return copy

    def conversation(self) -> list["Trace"]:
        """What a follow-up has as its `earlier`: this run and those before it, without prompts."""
        last = self.rewind(len(self.steps))
        last.steps[-1:] = [step for step in last.steps[-1:] if step.moves]
        last._prompts[:] = [PromptChange(0, "")] * len(last.steps)
        if self.stop_reason not in (StopReason.ANSWERED, StopReason.GAVE_UP):
            for _ in last.waiting:  # A chat API wants a result for every call.
                last.steps[-1].observations.append(Observation.refusal("The run stopped here."))
        last.earlier, last.answer = [], self.answer
        last.stop_reason, last.stop_detail = self.stop_reason, self.stop_detail
        return [*self.earlier, last]

    def __getstate__(self) -> dict[str, Any]:
        """What a copy or a pickle holds. The rest may refer to things that cannot be copied."""
        return vars(self) | {"cache": {}, "error": None}

    # Showing and saving have modules of their own, which import this one.

    def __repr__(self) -> str:
        from react_kit.trace import views

        return views.as_text(self)

    def _repr_html_(self) -> str:
        from react_kit.trace import views

        return views.as_html(self)

    def to_json(self, *, whole_prompts: bool = False) -> str:
        """Versioned JSON. Each prompt is kept as its change from the last, unless asked."""
        from react_kit.trace import storage

        return storage.to_json(self, whole_prompts)

    @staticmethod
    def from_json(text: str | bytes) -> "Trace":
        from react_kit.trace import storage

        return storage.from_json(text)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the trace to a file. It may replace another trace, but nothing else."""
        from react_kit.trace import storage

        storage.save(self, path)

    @staticmethod
    def load(path: str | PathLike[str]) -> "Trace":
        from react_kit.trace import storage

        return storage.load(path)
