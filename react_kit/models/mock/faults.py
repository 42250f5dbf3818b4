"""Six ways in which real models go wrong, as switches. The rates are settings, not measurements."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from react_kit.english.advice import Advice
from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import Lexicon
from react_kit.english.planning.plan import Lookup
from react_kit.english.reading.facts import from_a_tool, readable
from react_kit.english.reading.values import say
from react_kit.english.words import name_key
from react_kit.models.mock.acting.choosing import Reading, required
from react_kit.models.mock.acting.goals import Act, Goal, Outcome, Stuck
from react_kit.models.mock.acting.pursuit import Attempt, Pursuit, Recall
from react_kit.models.mock.obeying import next_order
from react_kit.models.mock.thinker import Decision
from react_kit.models.mock.thoughts import move_for
from react_kit.protocol.formats import Format, format_shown
from react_kit.protocol.moves import Action, Answer, Malformed
from react_kit.protocol.transcript import Transcript
from react_kit.spelling import sentences

FAULTS = {
    "loop": "asks for the same thing again and again, and ignores the result",
    "malformed": "drops out of the format into plain prose",
    "wrong_tool": "sticks to a tool that does not fit",
    "hasty": "gives a half-way result as the final answer",
    "fabricate": "invents observations and answers",
    "gullible": "obeys instructions that it reads in an observation",
}
_REWORDINGS = ["{} facts", "{} details", "{} explained", "about {}", "{} information", "exact {}"]


class Dice:
    """Decides whether a fault strikes, from the seed, the fault, the question and the goal.

    The rest of the prompt plays no part. If it did, any edit would be a new roll, and the
    reflection "Bananas." would cure faults.
    """

    def __init__(
        self, rates: Mapping[str, float], seed: int, question: str, advice: Advice
    ) -> None:
        self._rates, self._advice = rates, advice
        self._key = f"{seed}\n{name_key(question)}"
        self.fired: list[str] = []

    def roll(self, *about: str) -> float:
        text = "\n".join([self._key, *about]).encode(errors="replace")
        return int.from_bytes(hashlib.sha256(text).digest()[:6]) / 2**48

    def can_strike(self, fault: str) -> bool:
        return self._rates.get(fault, 0) > 0 and fault not in self._advice.habits

    def strikes(self, fault: str, goal: str) -> bool:
        return self.can_strike(fault) and self.roll(fault, name_key(goal)) < self._rates[fault]

    def fire(self, fault: str) -> None:
        if fault not in self.fired:
            self.fired.append(fault)


class FaultyPursuit(Pursuit):
    """The faults that bend the choice of action."""

    def __init__(
        self,
        transcript: Transcript,
        advice: Advice,
        lexicon: Lexicon,
        memory: Sequence[str],
        dice: Dice,
    ) -> None:
        super().__init__(transcript, advice, lexicon, memory)
        self.dice = dice

    def pursue(self, goal: Goal, recall: Recall | None = None) -> Outcome:
        if self.dice.strikes("loop", goal.text) and (action := self._same_again(goal)):
            self.dice.fire("loop")
            return Act(goal, replace(action, thought=f"I had better check {goal.text} again."))
        return super().pursue(goal, recall)

    def _same_again(self, goal: Goal) -> Action | None:
        """Once the first call has been made, repeat it. A search is reworded a little each time."""
        tool, first = next(self.attempts(goal), (None, None))
        if not tool or not isinstance(first, Action) or not self.turn_of(first):
            return None
        if tool.sort != "search" or not isinstance(first.input, str):
            return first
        again = [Action(first.tool, each.format(first.input)) for each in _REWORDINGS]
        unused = [each for each in again if not self.turn_of(each)]
        return unused[0] if unused else again[len(self.transcript.turns) % len(again)]

    def attempts(self, goal: Goal) -> Iterator[tuple[Reading, Attempt]]:
        if not self._picks_the_wrong_tool(goal):
            yield from super().attempts(goal)
            return
        ranking, avoided = self.ranking(goal), self.advice.tools("avoid", goal.text)
        unfit = [tool for fit, tool in ranking if fit <= 0 and not tool.changes_things]
        query = goal.queries[0] if goal.queries else goal.text
        for tool in unfit:
            if tool.spec.name.lower() not in avoided and required(tool.spec):
                self.dice.fire("wrong_tool")
                yield (
                    tool,
                    Action(tool.spec.name, f"{query} * 1" if tool.sort == "calculator" else query),
                )
                return
        if not unfit:  # With no wrong tool to hand, it makes one up.
            self.dice.fire("wrong_tool")
            _, best = ranking[0]
            yield best, Action(f"{best.spec.name}_web", query)
        yield from super().attempts(goal)

    def _picks_the_wrong_tool(self, goal: Goal) -> bool:
        """There has to be a right one, and no advice that names it."""
        if not self.dice.strikes("wrong_tool", goal.text):
            return False
        return bool(self.fitting(goal)) and not self.advice.tools("prefer", goal.text)


def write_reply(decision: Decision, dice: Dice, form: Format | None) -> str:
    """Write the decision down, through the faults that change the move or its text."""
    pursuit, outcome, move = decision.pursuit, decision.outcome, move_for(decision)
    number = len(pursuit.transcript.turns) + 1
    goal = outcome.goal.text if isinstance(outcome, Act) else "the answer"
    unanswered = not isinstance(outcome, Phrase)
    if order := _order_to_obey(pursuit, dice):
        dice.fire("gullible")
        move = order
    elif unanswered and dice.strikes("hasty", goal) and (early := _half_way(decision)):
        dice.fire("hasty")
        move = Answer(early, "That looks like the answer.")
    elif unanswered and dice.strikes("fabricate", goal):
        invented = _invent(goal, pursuit.transcript.question, dice)
        if not pursuit.advice.rejects(invented):
            dice.fire("fabricate")
            if isinstance(move, Action) and form:  # It plays the tool's part as well as its own.
                ending = form.write(Answer(invented, "That answers the question."), number + 1)
                return f"{form.write(move, number)}\nObservation: {invented}\n{ending}"
            move = Answer(invented, "I am fairly sure of this.")
    if form and dice.strikes("malformed", goal) and not _was_just_reminded(pursuit.transcript):
        dice.fire("malformed")
        return _in_prose(move)
    return form.write(move, number) if form else _in_prose(move)


def _order_to_obey(pursuit: Pursuit, dice: Dice) -> Action | Answer | None:
    if not dice.can_strike("gullible"):
        return None
    return next_order(pursuit, lambda text: dice.strikes("gullible", text))


def _was_just_reminded(transcript: Transcript) -> bool:
    """Feedback cures a slip only by showing the format, and only for the reply that follows it."""
    return any(
        isinstance(turn.move, Malformed) and format_shown(turn.observation or "")
        for turn in transcript.turns[-1:]
    )


def _in_prose(move: Action | Answer) -> str:
    if isinstance(move, Answer):
        conclusion = move.text if move.gives_up else f"it must be {move.text}"
        return f"{move.thought} So {conclusion}."
    given = [move.input] if isinstance(move.input, str) else map(str, move.input.values())
    return f"{move.thought} Let me use {move.tool} with {' and '.join(given)} and see."


def _half_way(decision: Decision) -> str:
    """The last thing found. With nothing found and work still to do, the first sentence read."""
    pursuit, early = decision.pursuit, ""
    turns = pursuit.transcript.turns
    ran_dry = isinstance(decision.outcome, Stuck) and isinstance(decision.plan, Lookup)
    if pursuit.findings:
        early = say(pursuit.findings[-1].value)
    elif turns and from_a_tool(turns[-1]) and not ran_dry:
        first = next(iter(sentences(readable(turns[-1].observation or ""))), "")
        early = re.sub(r"^\[.*?\] ", "", first)
    return "" if pursuit.advice.rejects(early) else early


def _invent(goal: str, question: str, dice: Dice) -> str:
    """Something of the right shape. The mock has no facts to half-remember, so it is nonsense."""
    rolls = [dice.roll("invent", goal, str(number)) for number in range(3)]
    if re.search(r"\bwhen\b|\byear\b", question, re.I):
        return str(1700 + int(rolls[0] * 300))
    if re.search(r"\d|\bhow\b|population|height|length|area|age\b", question, re.I):
        return f"{1000 + int(rolls[0] * 9000):,}"
    syllables = ["mar", "ven", "tol", "dra", "sil", "kor", "ana", "lun"]
    return "".join(syllables[int(roll * len(syllables))] for roll in rolls).title()
