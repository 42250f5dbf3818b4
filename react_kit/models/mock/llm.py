"""MockLLM: a rule-based stand-in for a language model. It knows English, and no facts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from os import PathLike
from typing import Any

from react_kit.english.advice import read_advice
from react_kit.english.lexicon import ENGLISH, Lexicon
from react_kit.english.planning.plan import outline
from react_kit.english.reading.values import say
from react_kit.models.mock.acting.goals import Act
from react_kit.models.mock.faults import FAULTS, Dice, FaultyPursuit, write_reply
from react_kit.models.mock.thinker import Decision, decide
from react_kit.protocol.chat import Chat, as_lines, fresh_ids, from_lines
from react_kit.protocol.chat import write_reply as write_reply_chat
from react_kit.protocol.formats import FORMATS
from react_kit.protocol.reply import parse_moves
from react_kit.protocol.transcript import Transcript, read_chat, read_transcript

MAX_PLAN_LINES = 200


class MockLLM:
    """A function from a prompt to a reply. The same prompt always gets the same reply.

    `faults` gives the chance of each fault at each goal, and `seed` decides where they fall.
    `memory` holds sentences that stand for training data, used only where no tool fits.
    `lexicon` is the path of a file of extra words.
    """

    def __init__(
        self,
        faults: Mapping[str, float] | None = None,
        seed: int = 0,
        memory: Iterable[str] = (),
        lexicon: str | PathLike[str] | None = None,
    ) -> None:
        if not isinstance(faults, Mapping | None):
            raise TypeError('faults maps names to rates, such as faults={"loop": 0.3}.')
        self.faults, self.seed = dict(faults or {}), seed
        for name, rate in self.faults.items():
            if name not in FAULTS:
                raise ValueError(
                    f"There is no fault called {name!r}. Choose from {', '.join(FAULTS)}."
                )
            if not isinstance(rate, int | float) or not 0 <= rate <= 1:
                raise ValueError(f"The rate of {name} must be from 0 to 1, not {rate!r}.")
        self.memory = (memory,) if isinstance(memory, str) else tuple(memory)
        self.lexicon = Lexicon(lexicon) if lexicon else ENGLISH

    def __call__(self, prompt: str) -> str:
        if isinstance(prompt, str) and (native := from_lines(prompt)):
            return as_lines([self.chat(*native)]).rstrip()
        return self._think(prompt)[0]

    def chat(self, messages: Sequence[Chat], tools: Sequence[Any] | None = None) -> Chat:
        """The assistant's next message. All are plain dicts in OpenAI's chat format."""
        transcript = replace(read_chat(messages, tools), format=FORMATS["lines"])
        reply = self._reply(transcript)[0]
        return write_reply_chat(parse_moves(reply), transcript.tools, fresh_ids(messages), reply)

    def __repr__(self) -> str:
        return f"MockLLM(faults={self.faults}, seed={self.seed})"

    def explain(self, prompt: str) -> str:
        """Why it replies as it does: the plan, its findings, the tool scores and the faults."""
        reply, decision, dice = self._think(prompt)
        pursuit, outcome = decision.pursuit, decision.outcome
        ranking = pursuit.ranking(outcome.goal) if isinstance(outcome, Act) else []
        plan = outline(decision.plan) if decision.plan else ["I cannot read the question."]
        sections = {
            "Plan": list(islice(plan, MAX_PLAN_LINES)),
            "Found so far": [f"{each.goal.text}: {say(each.value)}" for each in pursuit.findings],
            "Next goal": [outcome.goal.text] if isinstance(outcome, Act) else [],
            "Tool scores": [f"{tool.spec.name}: {fit:g}" for fit, tool in ranking],
            "Advice understood": pursuit.advice.sentences,
            "Faults that fired": [f"{name}: {FAULTS[name]}" for name in dice.fired],
            "Reply": reply.splitlines(),
        }
        return _Text(
            "\n".join("\n  ".join([title, *lines]) for title, lines in sections.items() if lines)
        )

    def _think(self, prompt: str) -> tuple[str, Decision, Dice]:
        if not isinstance(prompt, str):
            raise TypeError(f"A prompt is text, not {type(prompt).__name__}.")
        transcript = read_transcript(prompt)
        if transcript.native:
            transcript = replace(transcript, format=FORMATS["lines"])
        reply, decision, dice = self._reply(transcript)
        # A prompt that ends with "Thought:" has started the reply for us.
        label, colon, rest = reply.partition(":")
        if prompt.rstrip(" ").endswith(f"\n{label}{colon}"):
            reply = rest
        return reply, decision, dice

    def _reply(self, transcript: Transcript) -> tuple[str, Decision, Dice]:
        advice = read_advice(transcript)
        dice = Dice(self.faults, self.seed, transcript.question, advice)
        decision = decide(FaultyPursuit(transcript, advice, self.lexicon, self.memory, dice))
        return write_reply(decision, dice, transcript.format), decision, dice


class _Text(str):
    """Shows as itself at the end of a notebook cell, with no quotes round it."""

    def __repr__(self) -> str:
        return str(self)
