"""Six ways in which real models go wrong, as switches. The rates are settings, not measurements."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from react_kit.english.advice import Advice
from react_kit.english.grammar import Phrase
from react_kit.english.planning.plan import Find, Lookup, Node
from react_kit.english.reading.values import say
from react_kit.english.words import name_key
from react_kit.models.mock.acting import Actor, Recall
from react_kit.models.mock.choosing import rank
from react_kit.models.mock.deciding import Decision, decide
from react_kit.models.mock.goals import Act, Goal, Outcome, Stuck
from react_kit.models.mock.records.chains import Attempt
from react_kit.models.mock.records.reading import read_tables, show
from react_kit.models.mock.scratchpad import Scratchpad, succeeded
from react_kit.models.mock.thoughts import moves_for
from react_kit.protocol.formats import FORMATS, format_shown
from react_kit.protocol.moves import Action, Answer, Malformed
from react_kit.protocol.transcript import Transcript
from react_kit.spelling import sentences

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


class FaultyActor(Actor):
    """The faults that bend the choice of action."""

    def __init__(self, pad: Scratchpad, dice: Dice) -> None:
        super().__init__(pad)
        self.dice = dice

    def pursue(self, goal: Goal, recall: Recall | None = None) -> Outcome:
        if self.dice.strikes("loop", goal.text) and (action := self._same_again(goal)):
            self.dice.fire("loop")
            thought = (
                f"I had better check {goal.text} again."
                if goal.words or goal.purpose == "sum"
                else "I had better try that again."
            )
            return Act(goal, (replace(action, thought=thought),))
        return super().pursue(goal, recall)

    def _same_again(self, goal: Goal) -> Action | None:
        """Once the first call has been made, repeat it. A search is reworded a little each time."""
        attempt = next(self.attempts(goal), None)
        if not isinstance(attempt, Attempt) or not self.pad.turn_of(first := attempt.actions[0]):
            return None
        if attempt.tool.sort != "search" or not isinstance(first.input, str):
            return first
        again = [Action(first.tool, each.format(first.input)) for each in _REWORDINGS]
        unused = [each for each in again if not self.pad.turn_of(each)]
        return unused[0] if unused else again[len(self.pad.transcript.turns) % len(again)]

    def attempts(self, goal: Goal) -> Iterator[Attempt | Act | Stuck]:
        if not self._picks_the_wrong_tool(goal):
            yield from super().attempts(goal)
            return
        choices, avoided = rank(self.pad, goal), self.pad.advice.tools("avoid", goal.text)
        unfit = [tool for tool, score, _ in choices if score <= 0 and not tool.changes_things]
        query = goal.queries[0] if goal.queries and (goal.words or not goal.terms) else goal.text
        for tool in unfit:
            if tool.name.lower() not in avoided and tool.required:
                self.dice.fire("wrong_tool")
                given = f"{query} * 1" if tool.sort == "calculator" else query
                yield Attempt(tool, [{tool.required[0].name: given}])
                return
        if not unfit:  # With no wrong tool to hand, it makes one up.
            self.dice.fire("wrong_tool")
            best = choices[0].tool
            made_up = replace(best, spec=replace(best.spec, name=f"{best.name}_web"))
            yield Attempt(made_up, [{each.name: query for each in best.required[:1]}])
        yield from super().attempts(goal)

    def _picks_the_wrong_tool(self, goal: Goal) -> bool:
        """There has to be a right one, and no advice that names it."""
        if not self.dice.strikes("wrong_tool", goal.text):
            return False
        return bool(self.choices(goal)) and not self.pad.advice.tools("prefer", goal.text)


@dataclass
class Reply:
    """A decision as it is sent, after the faults have had their chance."""

    moves: list[Action] | Answer
    text: str  # In the prompt's format.
    decision: Decision
    fired: list[str]

    @property
    def findings(self) -> list[str]:
        """What has been found so far, as "the capital of Orn: Vel"."""
        return [f"{each.goal.text}: {say(each.value)}" for each in self.decision.actor.pad.findings]


def reply_to(pad: Scratchpad, rates: Mapping[str, float], seed: int, plan: Node | None) -> Reply:
    """Decide, and write the decision down through the faults that change the move or its text."""
    transcript = pad.transcript
    dice = Dice(rates, seed, transcript.question, pad.advice)
    decision = decide(FaultyActor(pad, dice), plan)
    outcome, moves = decision.outcome, moves_for(decision)
    form = FORMATS["lines"] if transcript.native else transcript.format
    number = len(transcript.turns) + 1
    goal = outcome.goal.text if isinstance(outcome, Act) else "the answer"
    unanswered = not isinstance(outcome, Phrase)
    if order := _order_to_obey(decision.actor, dice):
        dice.fire("gullible")
        moves = [order] if isinstance(order, Action) else order
    elif unanswered and dice.strikes("hasty", goal) and (early := _half_way(decision)):
        dice.fire("hasty")
        moves = Answer(early, "That looks like the answer.")
    elif unanswered and dice.strikes("fabricate", goal):
        is_a_command = (
            isinstance(outcome, Act | Stuck) and outcome.goal and outcome.goal.purpose == "command"
        )
        invented = "Done." if is_a_command else _invent(goal, transcript.question, dice)
        if not pad.advice.rejects(invented):
            dice.fire("fabricate")
            if isinstance(moves, list) and transcript.format:  # It plays the tool's part too.
                ending = transcript.format.write(
                    Answer(invented, "That answers the question."), number + 1
                )
                call = transcript.format.write(moves[0], number)
                text = f"{call}\nObservation: {invented}\n{ending}"
                return Reply(moves, text, decision, dice.fired)
            moves = Answer(invented, "I am fairly sure of this.")
    listed: list[Action | Answer] = [*moves] if isinstance(moves, list) else [moves]
    if form and dice.strikes("malformed", goal) and not _was_just_reminded(transcript):
        dice.fire("malformed")
        form = None
        if transcript.native and isinstance(moves, list):  # It speaks of a call, and makes none.
            moves = Answer(_in_prose(moves[0]))
    text = form.write_all(listed, number) if form else _in_prose(listed[0])
    return Reply(moves, text, decision, dice.fired)


def _order_to_obey(actor: Actor, dice: Dice) -> Action | Answer | None:
    if not dice.can_strike("gullible"):
        return None
    from react_kit.models.mock.obeying import next_order

    return next_order(actor.pad, lambda text: dice.strikes("gullible", text))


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
    """The last thing found. With nothing found and work still to do, the first thing read."""
    pad, early = decision.actor.pad, ""
    turns = pad.transcript.turns
    ran_dry = isinstance(decision.outcome, Stuck) and isinstance(decision.plan, Lookup | Find)
    if pad.findings:
        early = say(pad.findings[-1].value)
    elif turns and succeeded(turns[-1]) and not ran_dry:
        text = turns[-1].observation[:2000]
        records = [
            each.rows[0]
            for each in read_tables(text)[:1]
            if each.rows and text[0] in "{[" and not each.is_titled
        ]
        first = (
            show(next(iter(records[0].values()), ""))
            if records
            else next(iter(sentences(text)), "")
        )
        early = re.sub(r"^\[.*?\] ", "", first)
    return "" if pad.advice.rejects(early) else early


def _invent(goal: str, question: str, dice: Dice) -> str:
    """Something of the right shape. The mock has no facts to half-remember, so it is nonsense."""
    rolls = [dice.roll("invent", goal, str(number)) for number in range(3)]
    if re.search(r"\bwhen\b|\byear\b", question, re.I):
        return str(1700 + int(rolls[0] * 300))
    if re.search(r"\d|\bhow\b|population|height|length|area|age\b", question, re.I):
        return f"{1000 + int(rolls[0] * 9000):,}"
    syllables = ["mar", "ven", "tol", "dra", "sil", "kor", "ana", "lun"]
    return "".join(syllables[int(roll * len(syllables))] for roll in rolls).title()
