"""Go after one goal: try the best tool, read what it returns, try the next, and then give up."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import listed
from react_kit.english.reading.values import calculated
from react_kit.english.signatures import Signature, covered
from react_kit.english.terms import Terms, mentions
from react_kit.english.words import spell
from react_kit.models.mock.choosing import GOOD_FIT, Choice, rank
from react_kit.models.mock.filling import Filler
from react_kit.models.mock.goals import Act, Goal, Outcome, Stuck, Value
from react_kit.models.mock.records.chains import Attempt, Found, answer_from, tables_of
from react_kit.models.mock.records.reading import (
    VALUE,
    Row,
    failure,
    read_data,
    read_tables,
    show,
    spaced,
)
from react_kit.models.mock.scratchpad import Scratchpad, Topic, succeeded
from react_kit.models.mock.sql import write_select
from react_kit.models.mock.sums import calculate
from react_kit.protocol.moves import Action, Answer
from react_kit.protocol.transcript import Turn

if TYPE_CHECKING:
    from react_kit.english.reading.facts import Facts

Recall = Callable[["Facts"], Phrase | Stuck | None]
MAX_LOOK_UPS = 6  # Attempts at one goal with tools other than a search.
_SILENCE = {"", "(nothing)", "None", "null"}  # From a function that returns None.
_KEYWORD = listed("parameters", "keyword")


class Actor:
    """The loop over tools. Every goal goes through `pursue`."""

    def __init__(self, pad: Scratchpad) -> None:
        self.pad = pad
        self.filler = Filler(pad, self.pursue)
        self.dead_ends: dict[Goal | None, dict[str, str]] = {}  # Why each tool failed a goal.
        self._left_over: dict[Goal, Terms] = {}  # The words that a goal's first result left.
        self._had_a_bare_value: set[Goal] = set()
        self.has_tried_a_command = self.has_used_a_function = False

    def pursue(self, goal: Goal, recall: Recall | None = None) -> Outcome:
        """`recall` looks for the value in prose. It comes first: no call is made for nothing."""
        pad = self.pad
        if recall and (known := recall(pad.facts)):
            return known
        self.has_tried_a_command |= goal.purpose == "command"
        tried: list[Action] = []
        dead_ends: list[Stuck] = []
        look_ups = 0
        for attempt in self.attempts(goal):
            outcome: Outcome | None
            if not isinstance(attempt, Attempt):
                outcome = attempt
            elif unmade := [each for each in attempt.actions if not pad.turn_of(each)]:
                return Act(goal, tuple(unmade), tuple(tried))
            else:
                outcome = self._read(goal, attempt)
                tried += [each for each in attempt.actions if each not in tried]
                look_ups += attempt.tool.sort == "function"
                self.has_used_a_function |= bool(look_ups)
                if isinstance(outcome, Stuck) and outcome.unplaced:
                    self._left_over.setdefault(goal, outcome.unplaced)
                    if type(read_data(pad.last_read.observation)) in {int, float} and len(
                        tried
                    ) == len(attempt.actions):
                        self._had_a_bare_value.add(goal)
                why = outcome.reason if isinstance(outcome, Stuck) else "It did not tell me."
                self.dead_ends.setdefault(goal, {}).setdefault(attempt.tool.name, why)
            if outcome and (not isinstance(outcome, Stuck) or outcome.is_final):
                return outcome
            dead_ends += [outcome] if isinstance(outcome, Stuck) else []
            if look_ups >= MAX_LOOK_UPS:
                break
        if not tried and (remembered := self._remember(recall)):
            return remembered
        stuck = (
            self._not_found(goal, tried[-1], dead_ends) if tried else next(iter(dead_ends), None)
        )
        return replace(stuck or self._no_tool(goal), goal=goal)

    def choices(self, goal: Goal) -> list[Choice]:
        """The tools worth trying, best first."""
        waiting = self.filler.waiting  # No tool may be asked for its own input.
        return [
            each for each in rank(self.pad, goal) if each.score > 0 and each.tool not in waiting
        ]

    def attempts(self, goal: Goal) -> Iterator[Attempt | Act | Stuck]:
        """All that is worth trying, in order: calls, calls to make first, or why not."""
        choices = self.choices(goal)
        if goal.purpose == "command" and choices and choices[0].tool.sort != "agent":
            yield from self._one_change(
                goal, [each.tool for each in choices if each.score == choices[0].score]
            )
            return
        others: list[Iterator[Attempt | Act | Stuck]] = []
        is_unclear = False  # A tool is made for the goal, but its arguments cannot be told.
        for tool, score, _ in choices:
            if not self._may_add_to(goal, tool) or (
                is_unclear and tool.sort == "function" and score <= GOOD_FIT
            ):
                continue
            if tool.sort == "function":  # Each has its best guess tried before any has another.
                others.append(ways := self._ways(tool, goal))
                for attempt in islice(ways, 1):
                    yield attempt
                    is_unclear |= (
                        isinstance(attempt, Stuck)
                        and len(tool.required) > 1
                        and score > 2 * GOOD_FIT
                    )
            else:
                yield from (Attempt(tool, [each]) for each in self._inputs(tool, goal))
        for ways in others:
            yield from ways

    def _may_add_to(self, goal: Goal, tool: Signature) -> bool:
        """Once one result has been read, another tool has to speak of what that one left over."""
        left = self._left_over.get(goal)
        if left is None or tool.sort != "function":
            return True
        if goal in self._had_a_bare_value:  # Then the tool was right, and the words are too many.
            return any(mentions(each, tool.gives) or each.unit for each in left) or (
                tool.lists and not tool.required
            )
        is_wider = (
            len(self.pad.tools) > 3 and len(tool.required) < 2 and (tool.lists or tool.describes)
        )
        return is_wider or any(
            mentions(each, tool.words) or (each.unit and tool.slots[1:]) or each.is_value
            for each in left
        )

    def _ways(self, tool: Signature, goal: Goal) -> Iterator[Attempt | Act | Stuck]:
        """Calls to one tool, until one of them returns something."""
        for attempt in self.filler.attempts(tool, goal):
            if isinstance(attempt, Stuck):
                self.dead_ends.setdefault(goal, {}).setdefault(tool.name, attempt.reason)
            elif (
                goal in self._left_over
                and isinstance(attempt, Attempt)
                and attempt.is_a_guess
                and tool.name in self.dead_ends.get(goal, {})
            ):
                return
            yield attempt
            if isinstance(attempt, Attempt):
                if mended := self._mended(attempt):
                    yield (attempt := mended)
                tables = tables_of(self.pad, attempt)
                if isinstance(tables, list) and any(each.rows for each in tables):
                    return

    def _one_change(self, goal: Goal, tools: list[Signature]) -> Iterator[Attempt | Act | Stuck]:
        """A change is attempted once, and only if there is one way to take the command."""
        found = [each for tool in tools for each in self.filler.attempts(tool, goal)]
        ready = [each for each in found if isinstance(each, Attempt)]
        if len(ready) > 1:
            names = " or ".join(each.tool.name for each in ready)
            yield Stuck(f"That could mean {names}.", question=f"Should I use {names}?")
        else:
            yield from [each for each in found if isinstance(each, Act)] or ready or found

    def _inputs(self, tool: Signature, goal: Goal) -> Iterator[Row]:
        """What to give a tool whose input is no value from the request: a search, say."""
        pad, (name, *more) = self.pad, (each.name for each in tool.required or tool.slots)
        if tool.sort == "operator":
            numbers = [read_data(each.number) for _, each in goal.given]
            yield (
                {name: numbers}
                if tool.slots[0].is_list
                else {slot.name: number for slot, number in zip(tool.slots, numbers, strict=False)}
            )
            return
        if tool.sort == "agent":
            yield {
                name: goal.text + "?" * (not goal.words and goal.terms[0].tag in {"wh", "be", "do"})
            }
            return
        if tool.sort == "sql":
            yield {name: write_select(tool, goal, pad.lexicon)}
            return
        plainest = goal.queries[-1]
        if more:  # A page, and a word to find on it.
            keyword = spell(goal.words[-1:]) or plainest
            yield {each: keyword if each in _KEYWORD else plainest for each in (name, *more)}
            return
        advised = pad.advice.about("query", goal.text) if tool.sort == "search" else []
        yield from ({name: query} for query in (*advised, *goal.queries))
        turn = pad.turn_of(Action(tool.name, plainest))
        if turn and goal.words and "…" in turn.observation.partition("\n")[0]:
            # The page was cut short. It may say it in other words, further down.
            yield {name: " ".join([plainest, *pad.lexicon.alike(goal.words[-1].senses)])}

    def _mended(self, attempt: Attempt) -> Attempt | None:
        """Take up an error's "Did you mean Suva?"."""
        turn = self.pad.turn_of(attempt.actions[0])
        if not turn or len(attempt.arguments) > 1 or len(attempt.arguments[0]) != 1:
            return None
        error = failure(turn.observation) if succeeded(turn) else turn.observation
        meant = re.search(r"""Did you mean:? ["']?([^"'?]{1,80})["']?\?""", error)
        return (
            attempt._replace(arguments=[dict.fromkeys(attempt.arguments[0], meant[1])])
            if meant
            else None
        )

    # Reading what came back

    def _read(self, goal: Goal, attempt: Attempt) -> Outcome | None:
        pad, tool = self.pad, attempt.tool
        turns = [turn for each in attempt.actions if (turn := pad.turn_of(each))]
        if tool.sort == "agent" and succeeded(turns[0]):
            return self._relayed(goal, turns[0])
        if goal.purpose == "command":
            return self._report(goal, attempt, turns)
        turn = turns[-1]
        value: Outcome | None = None
        if not all(map(succeeded, turns)):
            return None
        if goal.purpose == "sum":
            data = read_data(turn.observation)
            numbers = (
                [each for each in data.values() if type(each) in {int, float}]
                if isinstance(data, dict)
                else []
            )
            value = calculated(str(numbers[-1]) if numbers else turn.observation)
        elif tool.sort == "function" or self._lists_records(goal, turn):
            value = self._from_records(goal, attempt)
        elif goal.words or tool.sort == "sql":
            from react_kit.models.mock.pages.bare import bare_value

            value = bare_value(goal, tool, turn, pad.lexicon)
        if not isinstance(value, Phrase):
            return value
        if not pad.trusts(value, turn, goal):
            return None
        pad.learn(goal, value, pad.last_read)
        return value

    def _relayed(self, goal: Goal, turn: Turn) -> Outcome:
        """Another agent's reply is the answer. It is never asked twice to make a change."""
        reply = turn.observation.strip()
        if (
            Answer(reply).gives_up
            or (failure(reply) and not reply.lower().startswith("no"))
            or reply.endswith("?")
        ):
            asks = reply * reply.endswith("?")
            return Stuck(
                f"It said: {reply[:200]}",
                question=asks,
                is_final=bool(asks) or goal.purpose == "command",
            )
        value = Value(reply, name=reply, data=reply, said="That is its reply.")
        self.pad.learn(goal, value, turn)
        return value

    def _lists_records(self, goal: Goal, turn: Turn) -> bool:
        """Did a search return data, a whole table, or the row that has the id we asked about?"""
        tables = read_tables(turn.observation)
        if not isinstance(read_data(turn.observation), str | int | float):
            return True
        has_an_id = not goal.words and any(
            each.kind in {"code", "number"} and each.left.kind != "compare" for each in goal.terms
        )
        is_about_many = not goal.words or any(each.is_degree for each in goal.terms)
        return any(
            each.is_list and each.is_titled and ((each.complete and is_about_many) or has_an_id)
            for each in tables
        )

    def _from_records(self, goal: Goal, attempt: Attempt) -> Outcome:
        found = answer_from(self.pad, goal, attempt)
        if not isinstance(found, Found):
            return found
        selection, value = found
        if not (
            selection.picked or selection.choosing or goal.is_claim or _asks_for_all(goal, attempt)
        ):
            return Stuck(f"I cannot tell which part of {attempt.tool.name}'s result is wanted.")
        if not goal.slot:
            self.pad.topics.insert(0, [Topic(value.rows, selection.noun)])
        if not selection.expression:
            return value
        total = calculate(self.pursue, self.pad, selection.expression, may_do_it_myself=True)
        if isinstance(total, Phrase):
            return replace(value, text=total.text, number=total.number, data=float(total.number))
        return total

    def _report(self, goal: Goal, attempt: Attempt, turns: list[Turn]) -> Outcome:
        """What a change came to."""
        reports: list[str] = []
        pad, rows = self.pad, []
        for turn, arguments in zip(turns, attempt.arguments, strict=True):
            is_fine = succeeded(turn) and turn.observation in _SILENCE
            if not is_fine and (
                error := failure(turn.observation) if succeeded(turn) else turn.observation
            ):
                done = f"{' '.join(reports)} But " if reports else ""
                return Stuck(f"{done}{attempt.tool.name} said: {error[:200]}", is_final=True)
            data = read_data(turn.observation)
            is_a_nod = isinstance(data, dict) and len(data) == 1 and set(data) <= {"ok", "success"}
            is_silent = data is True or is_fine or is_a_nod
            reports.append(
                "Done."
                if is_silent
                else f"Done: {show(data)}"
                if isinstance(data, dict)
                else show(data)
            )
            record = next(
                (each.rows[0] for each in read_tables(turn.observation) if not each.is_list), {}
            )
            rows.append(
                {k: v for k, v in record.items() if k != VALUE}
                | {spaced(k): v for k, v in arguments.items()}
            )
        for turn in turns:
            pad.changed(turn)
        pad.topics.insert(0, [Topic(rows, attempt.tool.topic)])
        value = Value(text := "; ".join(reports), name=text, data=text, said="That is done.")
        pad.learn(goal, value, turns[-1])
        return value

    # Giving up

    def _remember(self, recall: Recall | None) -> Phrase | Stuck | None:
        if not recall or not self.pad.memory:
            return None
        from react_kit.english.reading.facts import Facts

        known = recall(
            Facts([Turn(Action("memory", ""), "\n".join(self.pad.memory))], self.pad.lexicon)
        )
        if known:
            self.pad.note("I have no tool for this, so I go by what I remember.")
        return known

    def _not_found(self, goal: Goal, last: Action, dead_ends: list[Stuck]) -> Stuck:
        verb = "calculate" if goal.purpose == "sum" else "find"
        reason = f"I could not {verb} this: {goal.text.rstrip('?')}."
        if dead_ends:
            reason += f" {dead_ends[0].reason}"
        elif (turn := self.pad.turn_of(last)) and not succeeded(turn):
            reason += f" The last result was: {turn.observation[:200]}"
        return Stuck(reason)

    def _no_tool(self, goal: Goal) -> Stuck:
        is_a_phrase = (
            goal.text.lower().startswith(("the ", "wh"))
            and not goal.text.endswith("?")
            and goal.words
        )
        wanted = {
            "fact": "find" if is_a_phrase or goal.slot else "find out:",
            "sum": "calculate",
        }.get(goal.purpose, "do this:")
        reason = f"I have no tool that can {wanted} {goal.text.rstrip('?')}."
        near = [each for each in rank(self.pad, goal) if each.why_not.startswith("it has no place")]
        if near:
            reason += f" {near[0].tool.name}{near[0].why_not.removeprefix('it')}."
        return Stuck(reason, lacks_a_tool=not near)


def _asks_for_all(goal: Goal, attempt: Attempt) -> bool:
    """A whole result answers "Tell me about order 5", or a question in the tool's own words."""
    tool, words = (
        attempt.tool,
        [each for each in goal.terms if each.kind == "word" and each.matters],
    )
    is_open = (
        not any(each.tag in {"wh", "do"} and each.lower not in {"what"} for each in goal.terms)
        and not words
    )
    return (
        is_open
        or (not attempt.is_a_guess and any(attempt.arguments))
        or any(
            mentions(
                each,
                (*tool.words, *covered(tool))
                if tool.lists
                else (*tool.topic, *tool.gives, *covered(tool)),
            )
            for each in goal.terms
            if not each.unit or each.left.kind != "number"
        )
    )
