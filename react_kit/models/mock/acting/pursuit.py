"""Go after one goal: try the best tool, rephrase after a miss, try the next tool, then give up."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from react_kit.english.advice import Advice
from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import Lexicon, listed
from react_kit.english.reading.facts import Facts, from_a_tool
from react_kit.english.reading.values import say
from react_kit.english.words import content, spell
from react_kit.models.mock.acting.choosing import Reading, read_tool, required, score, select_for
from react_kit.models.mock.acting.filling import SPARE_UNIT, Argument, Supply, convert, is_numeric
from react_kit.models.mock.acting.goals import Act, Goal, Outcome, Stuck
from react_kit.models.mock.acting.results import bare_result, lists_the_candidates
from react_kit.models.mock.acting.times import allows_for, takes_a_time, time_asked
from react_kit.protocol.moves import Action
from react_kit.protocol.tool_spec import Parameter
from react_kit.protocol.transcript import Transcript, Turn
from react_kit.spelling import fold

Recall = Callable[[Facts], Phrase | Stuck | None]
Attempt = Action | Act | Stuck  # A call, or something to find before it, or why there is none.
_KEYWORD = listed("parameters", "keyword")
_ADVISED = 10  # Added to the score of a tool that advice prefers.
MAX_FEEDING = 2  # Tools that wait, one behind another, for an input.


class Finding(NamedTuple):
    goal: Goal
    value: Phrase
    turn: Turn  # Whose observation gave the value.


class Pursuit:
    """The work on one prompt: its tools and facts, and what has been found from them so far."""

    def __init__(
        self, transcript: Transcript, advice: Advice, lexicon: Lexicon, memory: Sequence[str] = ()
    ) -> None:
        self.transcript, self.advice = transcript, advice
        self.lexicon, self.memory = lexicon, memory
        self.tools = [read_tool(spec, lexicon) for spec in transcript.tools]
        self.special_tools = [tool for tool in self.tools if tool.sort == "special"]
        self.facts = Facts(transcript.turns, lexicon)
        self.findings: list[Finding] = []
        self.remarks: list[str] = []
        self._question = content(transcript.question, lexicon)
        self._turns = {_key(t.move): t for t in transcript.turns if isinstance(t.move, Action)}
        self._being_filled: list[Reading] = []

    def pursue(self, goal: Goal, recall: Recall | None = None) -> Outcome:
        """`recall` looks for the value among facts. It comes first: no call is made for nothing."""
        if recall and (known := recall(self.facts)):
            return known
        tried: list[Action] = []
        dead_end = None
        for tool, attempt in self.attempts(goal):
            if isinstance(attempt, Act):
                return attempt
            if isinstance(attempt, Stuck):
                dead_end = dead_end or attempt
            elif not (turn := self.turn_of(attempt)):
                return Act(goal, attempt, tuple(tried))
            elif value := self._result(goal, tool, turn):
                return value
            elif attempt not in tried:
                tried.append(attempt)
        if tried:
            return self._not_found(goal, tried[-1])
        return self._remember(recall) or dead_end or _no_tool(goal)

    def ranking(self, goal: Goal) -> list[tuple[float, Reading]]:
        """Every tool with its score, best first. Advice outranks descriptions."""
        avoided, preferred = (
            self.advice.tools("avoid", goal.text),
            self.advice.tools("prefer", goal.text),
        )
        scored = []
        for tool in self.tools:
            name = tool.spec.name.lower()
            fit = 0 if name in avoided else score(tool, goal, self._question)
            scored.append((fit + _ADVISED if fit and name in preferred else fit, tool))
        return sorted(scored, key=lambda pair: -pair[0])

    def fitting(self, goal: Goal) -> list[str]:
        return [tool.spec.name for fit, tool in self.ranking(goal) if fit > 0]

    def attempts(self, goal: Goal) -> Iterator[tuple[Reading, Attempt]]:
        """All that is worth trying, in order."""
        for fit, tool in self.ranking(goal):
            if fit <= 0 or tool in self._being_filled:
                continue
            if tool.sort == "special":
                yield tool, (call := self._call(tool, goal))
                if isinstance(call, Action) and (mended := self._mended(call, tool)):
                    yield tool, mended
            elif tool.sort == "sql":
                yield tool, Action(tool.spec.name, select_for(tool, goal))
            elif goal.queries:
                yield from ((tool, action) for action in self._queries(tool, goal))

    def turn_of(self, action: Action) -> Turn | None:
        """The turn on which this call was made, if it has been."""
        return self._turns.get(_key(action))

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

    def _result(self, goal: Goal, tool: Reading, turn: Turn) -> Phrase | None:
        value = bare_result(goal, tool, turn)
        if not value or not self.trusts(value, turn, goal):
            return None
        if tool.sort == "search" and lists_the_candidates(goal, tool, turn.observation or ""):
            self.note("I compared only the entries that were listed.")
        self.learn(goal, value, turn)
        return value

    def _remember(self, recall: Recall | None) -> Phrase | Stuck | None:
        if not recall or not self.memory:
            return None
        known = recall(Facts([Turn(Action("memory", ""), "\n".join(self.memory))], self.lexicon))
        if known:
            self.note("I have no tool for this, so I go by what I remember.")
        return known

    def _not_found(self, goal: Goal, last: Action) -> Stuck:
        verb = "calculate" if goal.purpose == "sum" else "find"
        reason = f"I could not {verb} this: {goal.text.rstrip('?')}."
        if (turn := self.turn_of(last)) and not from_a_tool(turn):
            reason += f" The last result was: {(turn.observation or '')[:200]}"
        return Stuck(reason)

    # What to give a search or a calculator

    def _queries(self, tool: Reading, goal: Goal) -> Iterator[Action]:
        name, needed, plainest = tool.spec.name, required(tool.spec), goal.queries[-1]
        if len(needed) > 1:  # A page, and a word to find on it.
            keyword = spell(goal.words[-1:])
            yield Action(
                name, {p.name: keyword if p.name in _KEYWORD else plainest for p in needed}
            )
            return
        advised = self.advice.about("query", goal.text) if tool.sort == "search" else []
        for query in *advised, *goal.queries:
            yield Action(name, query)
        turn = self.turn_of(Action(name, plainest))
        if turn and goal.words and "…" in (turn.observation or "").partition("\n")[0]:
            # The page was cut short. It may say it in other words, further down.
            yield Action(name, " ".join([plainest, *self.lexicon.alike(goal.words[-1].senses)]))

    # What to give any other tool

    def _call(self, tool: Reading, goal: Goal) -> Attempt:
        supply, spec = Supply(goal.given), tool.spec
        values: dict[str, Argument] = {}
        time = time_asked(goal.text)
        if time and len(slots := list(filter(takes_a_time, spec.parameters))) == 1:
            values[slots[0].name] = supply.take_time(time)
        for parameter in spec.parameters:
            if parameter.name in values:
                continue
            if (value := supply.take_by_name(parameter)) is not None:
                values[parameter.name] = value
        for parameter in required(spec):
            if parameter.name not in values:
                found = self._argument(parameter, supply, tool, goal)
                if isinstance(found, Act | Stuck):
                    return found
                values[parameter.name] = found
        if time and not allows_for(time, spec, values.values()):
            return Stuck(f"{spec.name} has no place for {time}.")
        if unused := _must_not_be_dropped(supply, goal, used=len(values) - supply.unlisted):
            return Stuck(f"{spec.name} has no place for {say(unused)}.")
        if len(values) == 1 and required(spec):
            return Action(spec.name, str(*values.values()))
        return Action(
            spec.name, {p.name: values[p.name] for p in spec.parameters if p.name in values}
        )

    def _mended(self, call: Action, tool: Reading) -> Action | None:
        """Take up an error's "Did you mean Suva?", unless the call would change something."""
        turn = self.turn_of(call)
        if not turn or from_a_tool(turn) or tool.changes_things or isinstance(call.input, dict):
            return None
        meant = re.search(r"""Did you mean ["']?([^"'?]{1,80})["']?\?""", turn.observation or "")
        return Action(call.tool, meant[1]) if meant else None

    def _argument(
        self, parameter: Parameter, supply: Supply, tool: Reading, goal: Goal
    ) -> Argument | Act | Stuck:
        """Take it from the question, or else make finding it the next goal."""
        words, numeric = content(parameter.name, self.lexicon), is_numeric(parameter)
        sources = [
            each for each in self.special_tools if each is not tool and not each.changes_things
        ]
        things = [value for link, value in goal.given if not value.number and (value.name or link)]
        # For `advise(weather: str)`, Suva is text, but a tool named for weather is a better source.
        has_a_source = things and words and any(words[-1].among(each.name) for each in sources)
        if numeric or goal.purpose != "advice" or not has_a_source:
            value = supply.take_by_type(parameter, tool)
            if value is not None:
                return value
        missing = Stuck(f"{tool.spec.name} needs a value for {parameter.name}, and I have none.")
        worth_it = goal.purpose != "fact" or goal.words[-1].among(tool.name)
        findable = numeric or any(each.among(source.words) for source in sources for each in words)
        if not (things and words and worth_it and findable and goal.look_up):
            return missing
        if len(self._being_filled) >= MAX_FEEDING:
            return missing
        self._being_filled.append(tool)  # No tool may be asked for its own input.
        found = goal.look_up(words, things[0])
        self._being_filled.pop()
        if not isinstance(found, Phrase):
            return found
        if (value := convert(found, parameter)) is None:
            return missing
        # Of "9 °C and wet", only the 9 was the temperature.
        self.findings = [
            each._replace(value=Phrase(str(value))) if each.value is found else each
            for each in self.findings
        ]
        return value


def _must_not_be_dropped(supply: Supply, goal: Goal, used: int) -> Phrase | None:
    """The weather in Suva *in 1850* is not what a tool that takes only a city returns."""
    nothing_was_looked_up = len(supply.left) + used == len(goal.given)
    more_than_a_unit = any(link != SPARE_UNIT for link, _ in supply.left)
    if goal.purpose in {"fact", "sum"} and nothing_was_looked_up and more_than_a_unit:
        return supply.left[-1][1]
    names = [value for _, value in supply.left if value.name and value.name[0].isupper()]
    if goal.purpose == "command" and nothing_was_looked_up and names and more_than_a_unit:
        return names[-1]
    return next((value for _, value in supply.left if value.number or value.is_time), None)


def _no_tool(goal: Goal) -> Stuck:
    wanted = {"fact": "find", "sum": "calculate"}.get(goal.purpose, "do this:")
    if goal.text.endswith("?"):
        wanted += " out:"
    return Stuck(f"I have no tool that can {wanted} {goal.text.rstrip('?')}.", lacks_a_tool=True)


def _key(action: Action) -> tuple[str, ...]:
    """Two actions are the same call if they differ only in capitals, spaces or quotes."""
    given = action.input.values() if isinstance(action.input, dict) else [action.input]
    inputs = [re.sub(r"[\s\"'`\\]", "", fold(str(each))) for each in given if each != ""]
    return action.tool.lower(), *inputs
