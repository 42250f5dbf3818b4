"""All that the mock knows on one turn: its tools, the calls made so far, and what it has found."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from react_kit.english.advice import read_advice
from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import ENGLISH, Lexicon
from react_kit.english.reading.values import say
from react_kit.english.signatures import Signature, read_signature
from react_kit.english.words import Words
from react_kit.models.mock.goals import Finding, Goal
from react_kit.models.mock.records.reading import Row
from react_kit.protocol.messages import Status
from react_kit.protocol.moves import Action
from react_kit.protocol.tool_spec import ToolSpec
from react_kit.protocol.transcript import Transcript, Turn
from react_kit.spelling import fold

if TYPE_CHECKING:
    from react_kit.english.reading.facts import Facts


class Topic(NamedTuple):
    """Records that "it" or "they" may mean, and the words for what they are records of."""

    rows: list[Row]
    noun: Words


class Scratchpad:
    """The mock remembers nothing between turns, so this is made afresh from each prompt."""

    def __init__(
        self, transcript: Transcript, lexicon: Lexicon = ENGLISH, memory: Sequence[str] = ()
    ) -> None:
        self.transcript, self.lexicon, self.memory = transcript, lexicon, memory
        self.advice = read_advice(transcript)
        self.tools = _signatures(tuple(transcript.tools), lexicon)
        self.findings: list[Finding] = []
        self.remarks: list[str] = []
        self.topics: list[list[Topic]] = []  # Of this request, latest first.
        self.old_topics: list[list[Topic]] = []  # Of earlier ones.
        self.said_before = 0  # How many of a goal's `context` come from earlier requests.
        self.last_read = Turn(Action("", ""), "")  # The turn that was last asked for.
        self.fresh_from = 0  # Results before this turn came before a change, and may be stale.
        self._turns: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for number, turn in enumerate(transcript.turns):
            if isinstance(turn.move, Action):
                self._turns[self._key(turn.move)].append(number)

    @cached_property
    def facts(self) -> "Facts":
        """What the results say as prose. Only a run that needs this loads the grammar."""
        from react_kit.english.reading.facts import Facts

        different = {turn.observation: turn for turn in reversed(self.transcript.turns)}
        return Facts(reversed(different.values()), self.lexicon)

    @cached_property
    def things(self) -> Words:
        """The words for what some tool takes an id of: customer, order."""
        slots = [slot for tool in self.tools for slot in tool.slots]
        return tuple(each for slot in slots if slot.takes == "id" for each in slot.words)

    def has(self, *sorts: str) -> bool:
        """Is there a tool of one of these sorts?"""
        return any(tool.sort in sorts for tool in self.tools)

    def tool(self, name: str) -> Signature | None:
        return next((each for each in self.tools if each.name.lower() == name.lower()), None)

    def turn_of(self, action: Action) -> Turn | None:
        """The turn on which this call was made, if it has been since the last change."""
        numbers = self._turns.get(self._key(action), ())
        made = [self.transcript.turns[each] for each in numbers if each >= self.fresh_from]
        if not made:
            return None
        self.last_read = next(filter(succeeded, made), made[-1])
        return self.last_read

    def changed(self, turn: Turn) -> None:
        """Note that a turn changed the world."""
        number = next(n for n, each in enumerate(self.transcript.turns) if each is turn)
        self.fresh_from = max(self.fresh_from, number + 1)

    def trusts(self, value: Phrase, turn: Turn, goal: Goal) -> bool:
        source = turn.move.tool.lower() if isinstance(turn.move, Action) else ""
        avoided = source in self.advice.tools("avoid", goal.text)
        return not avoided and not self.advice.distrusts(say(value))

    def learn(self, goal: Goal, value: Phrase, turn: Turn) -> None:
        if not any(each.goal.text == goal.text for each in self.findings):
            self.findings.append(Finding(goal, value, turn))

    def note(self, remark: str) -> None:
        """Something to say along with the answer."""
        if remark not in self.remarks:
            self.remarks.append(remark)

    def _key(self, action: Action) -> tuple[str, ...]:
        """Two actions are the same call if they differ only in case, spaces, quotes or defaults."""
        named = action.input if isinstance(action.input, dict) else {"": action.input}
        tool = self.tool(action.tool) if isinstance(action.input, dict) else None
        defaults = {each.name: each.default for each in tool.spec.parameters} if tool else {}
        given = (value for name, value in named.items() if repr(value) != defaults.get(name))
        return action.tool.lower(), *(_plain(str(each)) for each in given if each != "")


@lru_cache(maxsize=256)
def _signatures(specs: tuple[ToolSpec, ...], lexicon: Lexicon) -> tuple[Signature, ...]:
    return tuple(read_signature(each, lexicon) for each in specs)


def succeeded(turn: Turn) -> bool:
    """False for an error, a refusal, or feedback on a reply that was no call."""
    return turn.status is Status.OK and isinstance(turn.move, Action)


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    return re.sub(r"""[\s"'`\\]|(?<=\d)\.0$""", "", fold(text))
