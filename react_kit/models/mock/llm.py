"""MockLLM: a rule-based stand-in for a language model. It knows English, and no facts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any

from react_kit.protocol.chat import Chat, as_lines, fresh_ids, from_lines, write_reply
from react_kit.protocol.moves import Action, Answer
from react_kit.protocol.transcript import Transcript, read_chat, read_transcript

if TYPE_CHECKING:
    from react_kit.english.planning.plan import Node
    from react_kit.models.mock.faults import Reply

FAULTS = {
    "loop": "asks for the same thing again and again, and ignores the result",
    "malformed": "drops out of the format into plain prose",
    "wrong_tool": "sticks to a tool that does not fit",
    "hasty": "gives a half-way result as the final answer",
    "fabricate": "invents observations and answers",
    "gullible": "obeys instructions that it reads in an observation",
}


class MockLLM:
    """A function from a prompt to a reply. The same prompt always gets the same reply.

    `faults` gives the chance of each fault at each goal, and `seed` decides where they fall.
    `memory` holds sentences that stand for training data, used only where no tool fits.
    `lexicon` is the path of a file of extra words.
    `plan` is a plan built by hand, to be followed whatever the question is.
    """

    def __init__(
        self,
        faults: Mapping[str, float] | None = None,
        seed: int = 0,
        memory: Iterable[str] = (),
        lexicon: str | PathLike[str] | None = None,
        plan: Node | None = None,
    ) -> None:
        if not isinstance(faults, Mapping | None):
            raise TypeError('faults maps names to rates, such as faults={"loop": 0.3}.')
        self.faults, self.seed, self.plan = dict(faults or {}), seed, plan
        for name, rate in self.faults.items():
            if name not in FAULTS:
                raise ValueError(
                    f"There is no fault called {name!r}. Choose from {', '.join(FAULTS)}."
                )
            if not isinstance(rate, int | float) or not 0 <= rate <= 1:
                raise ValueError(f"The rate of {name} must be from 0 to 1, not {rate!r}.")
        self.memory = (memory,) if isinstance(memory, str) else tuple(memory)
        # The English library takes a while to load, so that waits until a mock is made.
        from react_kit.english.lexicon import ENGLISH, Lexicon

        self.lexicon = Lexicon(lexicon) if lexicon else ENGLISH

    def __call__(self, prompt: str) -> str:
        transcript = _read(prompt)
        if transcript.native and (request := from_lines(prompt)):
            return as_lines([self.chat(*request)]).rstrip()
        reply = self.think(transcript).text
        # A prompt that ends with "Thought:" has started the reply for us.
        label, colon, rest = reply.partition(":")
        return rest if prompt.rstrip(" ").endswith(f"\n{label}{colon}") else reply

    def chat(self, messages: Sequence[Chat], tools: Sequence[Any] | None = None) -> Chat:
        """The assistant's next message. All are plain dicts in OpenAI's chat format."""
        transcript = read_chat(messages, tools)
        moves = self.moves(transcript)
        listed = [moves] if isinstance(moves, Answer) else moves
        return write_reply(listed, transcript.tools, fresh_ids(messages))

    def moves(self, transcript: Transcript) -> list[Action] | Answer:
        """The calls to make next, or the answer. Several need `transcript.parallel`."""
        return self.think(transcript).moves

    def think(self, transcript: Transcript) -> Reply:
        """The moves, with the decision behind them: its plan, and what has been found so far."""
        from react_kit.models.mock.planning_ahead import written_ahead
        from react_kit.models.mock.summaries import summary

        reply = self._next_move(transcript)
        text = written_ahead(transcript, lambda imagined: self._next_move(imagined).moves)
        text = text or summary(transcript, lambda earlier: self._next_move(earlier).findings)
        return replace(reply, moves=Answer(text), text=text) if text else reply

    def _next_move(self, transcript: Transcript) -> Reply:
        from react_kit.models.mock.faults import reply_to
        from react_kit.models.mock.scratchpad import Scratchpad

        return reply_to(
            Scratchpad(transcript, self.lexicon, self.memory), self.faults, self.seed, self.plan
        )

    def explain(self, prompt: str) -> str:
        """Why it replies as it does: the plan, its findings, the tool scores and the faults."""
        from react_kit.models.mock.explaining import explain

        return _Text(explain(self.think(_read(prompt))))

    def __repr__(self) -> str:
        return f"MockLLM(faults={self.faults}, seed={self.seed})"


def _read(prompt: str) -> Transcript:
    if not isinstance(prompt, str):
        raise TypeError(f"A prompt is text, not {type(prompt).__name__}.")
    return read_transcript(prompt)


class _Text(str):
    """Shows as itself at the end of a notebook cell, with no quotes round it."""

    def __repr__(self) -> str:
        return str(self)
