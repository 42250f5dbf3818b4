"""The ReAct loop. The model only ever writes; everything else happens here."""

import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Protocol, cast

from react_kit.awaiting import is_async
from react_kit.protocol.formats import FORMATS
from react_kit.protocol.messages import Assistant, Observation
from react_kit.protocol.moves import Action, Answer, Malformed, Move
from react_kit.protocol.prompt import INSTRUCTIONS
from react_kit.protocol.reply import parse_moves
from react_kit.runtime import model_calls, nesting, prompts, suspending
from react_kit.runtime.errors import errors_end_the_run
from react_kit.runtime.validation import CheckedSettings, check_resume, check_start, returned
from react_kit.tools.toolbox import Outcome, Tool, Toolbox
from react_kit.trace import StopReason, Trace


@dataclass(frozen=True)
class Stop:
    """What a guard returns to end the run, or with `StopReason.PAUSED` to wait for approval."""

    detail: str
    reason: StopReason = StopReason.GUARD


class ChatModel(Protocol):
    def chat(self, messages: list[dict[str, Any]], tools: list[dict[str, Any]]) -> Any: ...


Model = Callable[[str], str] | Callable[[str], Awaitable[str]] | ChatModel
# A guard sees each move before it is made. It returns None to allow it, a sentence to refuse it
# (the model reads that sentence as its observation), or Stop.
Guard = Callable[[Trace, Move], str | Stop | None]
# A critic reads a trace, and may write a note for the model's next prompt.
Critic = Callable[[Trace], str | None]


@dataclass
class Agent(CheckedSettings):
    """A model, its tools, and the loop between them. It keeps nothing from one run to the next."""

    llm: Model
    tools: Iterable[Callable[..., Any]] = ()
    max_steps: int = 10
    _: KW_ONLY
    guards: Sequence[Guard] = ()
    memory: Sequence[str] = ()  # Notes from earlier attempts, to go in the prompt.
    examples: Sequence[Trace] = ()  # Worked examples, to go in the prompt.
    critic: Critic | None = None  # Called after each step's observations.
    instructions: str = INSTRUCTIONS
    format: str = "lines"  # Or "native", for a chat API's own tool calls.
    format_feedback: bool | str = True  # False ends the run at a malformed reply.
    parser: model_calls.Parser = parse_moves
    history: Callable[[list[Any]], list[Any]] = list  # Chooses the turns that the model sees.
    clock: Callable[[], float] = time.monotonic  # Read only by guards, through trace.seconds().

    def run(self, question: str, *, after: Trace | None = None) -> Trace:
        """Take steps until there is a reason to stop."""
        trace = self.start(question, after=after)
        while not trace.stop_reason:
            self.step(trace)
        return trace

    @errors_end_the_run
    def step(self, trace: Trace) -> None:
        """Ask the model, and do what its reply says."""
        if not trace.waiting:  # A paused run has its reply already.
            self.record(trace, self.ask_model(trace))
        for move in trace.waiting:
            match self.ask_guards(trace, move) or move:
                case Action() as call:
                    self.record(trace, self.call_tool(trace, call))
                case Answer() as answer:
                    trace.finish(answer)
                case Malformed(reason):
                    self.record(trace, self.feedback(reason))
                case str(why):
                    self.record(trace, Observation.refusal(why))
                case Stop(detail, reason):
                    trace.stop(reason, detail)
            if trace.stop_reason:
                break

    _loop = step  # Learners' saved copies of lesson 01 show the source by this name.

    # The parts of a step.

    def ask_model(self, trace: Trace) -> Assistant | Awaitable[Assistant]:
        """Send the model all that has happened so far, and parse its reply."""
        request = prompts.next_request(self, trace)
        return model_calls.ask(self.llm, request, self.parser, trace)

    def ask_guards(self, trace: Trace, move: Move) -> str | Stop | None:
        """The first objection to a move, if there is one."""
        approved = trace.cache.get("approval", {}).get(len(trace.steps))  # For this step only.
        if approved is False:
            what = f"call to {move.tool}" if isinstance(move, Action) else "reply"
            return f"The user did not approve this {what}."
        for guard in self.guards:
            verdict = returned("guard", guard(trace, move), str | Stop | None)
            is_a_pause = isinstance(verdict, Stop) and verdict.reason == StopReason.PAUSED
            if verdict and not (is_a_pause and approved):
                return verdict
        if isinstance(move, Malformed) and not self.format_feedback:
            return Stop(move.reason, StopReason.MALFORMED)
        return None

    def call_tool(self, trace: Trace, call: Action) -> Outcome:
        return nesting.as_caller(trace, self.toolbox.call, call)

    def feedback(self, reason: str) -> Observation:
        """What the model is told about a reply that could not be read."""
        if isinstance(self.format_feedback, str):
            return Observation.error(self.format_feedback)
        form = FORMATS.get(self.format)
        return Observation.error(f"{reason}\n{form.instructions()}" if form else reason)

    def record(self, trace: Trace, message: Assistant | Awaitable[Assistant] | Outcome) -> None:
        """Add a reply or an observation to the trace. The last observation ends the step."""
        if not isinstance(message, (Assistant, Observation)):
            message = suspending.resolve(trace, message)
        step = trace.steps[-1]
        if isinstance(message, Assistant):
            step.reply, step.moves, step.chat = message.text, message.moves, message.chat
            return
        step.observations.append(cast(Observation, message))
        if not trace.waiting:
            if self.critic:
                step.reflection = returned("critic", self.critic(trace), str | None)
            self._stop_at_cap(trace)

    # Other ways into the same loop.

    def start(self, question: str, *, after: Trace | None = None) -> Trace:
        """A run with no steps yet. `after` is the conversation so far, and is left as it was."""
        check_start(question, after, self.llm, self.format)
        trace = Trace(question, earlier=after.conversation() if after else [])
        trace.start_clock(self.clock)
        nesting.note_if_nested(trace)
        return trace

    def resume(self, trace: Trace, *, approve: bool | None = None) -> Trace:
        """Carry on from where a trace stopped, and add to it. `approve` answers a pause."""
        self._reopen(trace, approve)
        while not trace.stop_reason:
            self.step(trace)
        return trace

    async def arun(self, question: str, *, after: Trace | None = None) -> Trace:
        """`run`, for async tools and models."""
        return await suspending.run_async(self.start(question, after=after), self.step, self.record)

    async def aresume(self, trace: Trace, *, approve: bool | None = None) -> Trace:
        """`resume`, for async tools and models."""
        self._reopen(trace, approve)
        return await suspending.run_async(trace, self.step, self.record)

    def as_tool(self, name: str, description: str) -> Tool:
        """This agent as another's tool. It takes a question, and returns the answer."""
        return nesting.agent_tool(self.run, self.arun, self.is_async, name, description)

    def first_prompt(self, question: str, earlier: Sequence[Trace] = ()) -> str:
        """The prompt before any turn has been taken."""
        return prompts.first_prompt(self, question, earlier)

    @property
    def toolbox(self) -> Toolbox:
        return cast(Toolbox, self.tools)

    @property
    def is_async(self) -> bool:
        return is_async(self.llm) or self.toolbox.is_async

    def _reopen(self, trace: Trace, approve: bool | None) -> None:
        check_resume(trace, approve)
        check_start(trace.question or "?", None, self.llm, self.format)
        if trace.stop_reason == StopReason.PAUSED and approve is None:
            return  # Only an answer ends a pause, even for an agent that lacks the guard.
        trace.reopen()
        trace.start_clock(self.clock)
        trace.cache["approval"] = {len(trace.steps): approve}
        if not trace.waiting:
            self._stop_at_cap(trace)

    def _stop_at_cap(self, trace: Trace) -> None:
        if len(trace.steps) >= self.max_steps:
            trace.stop(StopReason.MAX_STEPS, f"The cap is {self.max_steps}.")
