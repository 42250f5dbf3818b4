"""Work through a plan as far as the results allow. The first thing missing is the next goal."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from react_kit.english.grammar import Phrase
from react_kit.english.planning.plan import (
    Arithmetic,
    Call,
    Do,
    Field,
    Find,
    FirstOf,
    Given,
    If,
    Node,
    Parts,
    Say,
)
from react_kit.english.reading.values import as_amount, say, units
from react_kit.english.terms import has_pronoun, read_terms
from react_kit.models.mock.acting import Actor
from react_kit.models.mock.amounts import Sum, unit_clash
from react_kit.models.mock.goals import Act, Goal, Outcome, Stuck, Value
from react_kit.models.mock.planner import Planner
from react_kit.models.mock.records.chains import action_for
from react_kit.models.mock.records.reading import failure, read_data, read_tables, show
from react_kit.models.mock.scratchpad import succeeded
from react_kit.models.mock.sums import calculate

if TYPE_CHECKING:
    from react_kit.models.mock.pages.lookups import Lookups


class Thinker:
    """`solve` gives a plan's value, the calls to make next, or the reason that it is stuck."""

    def __init__(self, actor: Actor) -> None:
        self.actor, self.pad = actor, actor.pad
        self.planner = Planner(actor.pad)
        self._solved: dict[Node, Outcome] = {}

    def solve(self, node: Node) -> Outcome:
        if node not in self._solved:
            self._solved[node] = self._solve(node)
        return self._solved[node]

    def solve_all(self, nodes: Iterable[Node]) -> list[Phrase] | Act | Stuck:
        """All the values, or what stands in the way. Independent calls go together."""
        values: list[Phrase] = []
        act = None
        for node in nodes:
            if act and not (self.pad.transcript.parallel and _is_independent(node)):
                break
            outcome = self.solve(node)
            if isinstance(outcome, Phrase):
                values.append(outcome)
            elif isinstance(outcome, Stuck):
                return act or outcome
            elif not act:
                act = outcome
                if outcome.goal.purpose == "command":
                    break
            else:
                more = [each for each in outcome.actions if each not in act.actions]
                act = replace(act, actions=(*act.actions, *more))
        return act or values

    def _solve(self, node: Node) -> Outcome:
        match node:
            case Given(value):
                return value
            case Find():
                return self._find(node)
            case Do():
                return self._do(node)
            case If():
                return self._if(node)
            case Arithmetic():
                return self._calculate(node)
            case Call():
                return self._call(node)
            case Field():
                return self._field(node)
            case FirstOf():
                return self._first_of(node)
            case Parts(parts):
                return self._each(parts)
            case Say(template, parts):
                values = self.solve_all(parts)
                return (
                    Phrase(template.format(*map(say, values)) if parts else template)
                    if isinstance(values, list)
                    else values
                )
        return self._prose.solve(node)

    @cached_property
    def _prose(self) -> "Lookups":
        from react_kit.models.mock.pages.lookups import Lookups

        return Lookups(self)

    def _first_of(self, node: FirstOf) -> Outcome:
        """A value if any option has one, or else something to try, or else the best dead end."""
        outcomes = []
        for option in node.options:
            known = len(self.pad.findings)
            outcome = self.solve(option)
            if isinstance(outcome, Phrase) or (node.in_order and not _can_go_on_from(outcome)):
                return outcome
            outcomes.append(outcome)
            if node.in_order and option is not node.options[-1] and isinstance(option, Do):
                del self.pad.findings[known:]
                outcomes.pop()
        acts = [each for each in outcomes if isinstance(each, Act)]
        tried = [each for each in outcomes if isinstance(each, Stuck) and not each.lacks_a_tool]
        return (acts or (tried if node.in_order else []) or outcomes)[0]

    def _each(self, parts: list[Node]) -> Outcome:
        # No part is begun if another plainly cannot be done.
        for part in parts:
            is_plain = isinstance(part, Do) or (
                isinstance(part, Find)
                and (not has_pronoun(read_terms(part.text)) or " same " in part.text)
            )
            if (
                isinstance(part, Do | Find)
                and is_plain
                and (reason := self.planner.why_impossible(part))
            ):
                return Stuck(reason, lacks_a_tool=True)
        values = self.solve_all(parts)
        if isinstance(values, Stuck) and self.pad.fresh_from:
            done = [say(each.value) for each in self.pad.findings if each.goal.purpose == "command"]
            return replace(
                values, reason=f"{' '.join(done)} But: {values.reason}", is_final=True, question=""
            )
        return Phrase("; ".join(map(say, values))) if isinstance(values, list) else values

    # Questions and commands

    def _find(self, node: Find) -> Outcome:
        if node.about:  # Find what the question is about, and then ask it.
            thing = self.solve(node.about)
            if not isinstance(thing, Phrase):
                return thing
            return self.solve(
                self.planner.readings(
                    replace(node, text=node.text.replace("{}", say(thing)), about=None)
                )
            )
        return self.actor.pursue(self.planner.goal(node))

    def _do(self, node: Do) -> Outcome:
        if node.about:
            thing = self.solve(node.about)
            if not isinstance(thing, Phrase):
                return thing
            node = replace(node, text=node.text.replace("{}", f'"{say(thing)}"'))
        return self.actor.pursue(self.planner.goal(node))

    def _if(self, node: If) -> Outcome:
        commands = node.then.parts if isinstance(node.then, Parts) else [node.then]
        for command in commands:
            if isinstance(command, Do) and (reason := self.planner.why_impossible(command)):
                return Stuck(reason, lacks_a_tool=True)
        verdict = Value(data=True)
        for claim in node.claims:
            found = self.solve(claim)
            if isinstance(found, Act):
                return found
            if not isinstance(found, Value) or not isinstance(found.data, bool):
                why = found.reason if isinstance(found, Stuck) else ""
                reason = f"I changed nothing, as I could not check that {claim.text}. {why}"
                return Stuck(reason.strip(), is_final=True)
            if not (verdict := found).data:
                break
        branch = node.then if verdict.data != node.unless else node.otherwise
        if not branch:
            return Phrase(f"{verdict.said} So I have changed nothing.")
        if not verdict.is_sure:
            return Stuck(
                f"{verdict.said} That does not tell me whether {claim.text}, so I changed nothing.",
                is_final=True,
            )
        return self.solve(branch)

    # Calls that a plan spells out

    def _call(self, node: Call) -> Outcome:
        values = self.solve_all(node.arguments.values())
        if not isinstance(values, list):
            return values
        if not (tool := self.pad.tool(node.tool)):
            return Stuck(f"I have no tool called {node.tool}.", lacks_a_tool=True)
        data = [each.data if isinstance(each, Value) else each.text for each in values]
        action = action_for(tool, dict(zip(node.arguments, data, strict=True)))
        goal = Goal(f"what {tool.name} returns", "fact")
        if not (turn := self.pad.turn_of(action)):
            return Act(goal, (replace(action, thought=node.thought),))
        if error := failure(turn.observation) if succeeded(turn) else turn.observation:
            return Stuck(f"{tool.name} said: {error[:200]}", is_final=True)
        result = read_data(turn.observation)
        return Value(show(result), name=show(result), data=result)

    def _field(self, node: Field) -> Outcome:
        whole = self.solve(node.of)
        if not isinstance(whole, Value):
            return whole if not isinstance(whole, Phrase) else Stuck("That has no fields.")
        data: Any = whole.data
        for key in node.path:
            if isinstance(data, str):
                data = next(
                    (each.rows[0] for each in read_tables(data) if len(each.rows) == 1), None
                )
            if key == "*" and isinstance(data, list):
                data = len(data)
            elif isinstance(data, list):  # With several, nothing says which one to take.
                data = data[0].get(key) if len(data) == 1 and isinstance(data[0], dict) else None
            else:
                data = data.get(key) if isinstance(data, dict) else None
        if data is None or data == []:
            return Stuck(f"The result has no {node.path[-1]}.", is_final=True)
        value = Value(show(data), name=show(data), data=data, said=f"That gives {show(data)}.")
        self.pad.learn(Goal(f"the {node.path[-1]}", "fact"), value, self.pad.last_read)
        return value

    # Arithmetic

    def amounts(self, nodes: list[Node], same_unit: bool) -> list[Phrase] | Act | Stuck:
        """The numbers that these plans come to, if they can be used together."""
        values = self.solve_all(nodes)
        if not isinstance(values, list):
            return values
        amounts, measured = [], []
        for node, value in zip(nodes, values, strict=True):
            if not (amount := as_amount(value)):
                return Stuck(f'I need a number here, and "{say(value)}" is not one.')
            if amount.inexact:
                return Stuck(f'I need one exact number here, and "{say(value)}" is not one.')
            amounts.append(amount)
            # A bare number in the question takes whatever unit the fact has.
            if amount.words or not isinstance(node, Given | Arithmetic):
                measured.append(amount)
        return unit_clash(measured, same_unit, nodes) or amounts

    def _calculate(self, node: Arithmetic) -> Outcome:
        has_calculator = self.pad.has("calculator")
        whole = Sum(node, can_wait=lambda inner: has_calculator and inner not in self._solved)
        leaves = list(whole.leaves())
        amounts = self.amounts(leaves, same_unit=whole.keeps_its_unit())
        if not isinstance(amounts, list):
            return amounts
        if node.is_age and not all(each.date and each.date.month for each in amounts):
            years = " and ".join(map(say, amounts))
            return Stuck(
                f"I found {years}, but an age also turns on whether the birthday had come."
            )
        text = whole.written(dict(zip(leaves, amounts, strict=True)))
        is_on_records = not self.pad.has("search") and any(
            isinstance(each.value, Value) for each in self.pad.findings
        )
        result = calculate(self.actor.pursue, self.pad, text, may_do_it_myself=is_on_records)
        measured = next((each for each in amounts if units(each) and each.words), None)
        if isinstance(result, Phrase) and measured and whole.keeps_its_unit():
            return replace(result, words=measured.words)
        return result


def _can_go_on_from(outcome: Outcome) -> bool:
    return isinstance(outcome, Stuck) and not outcome.is_final


def _is_independent(node: Node) -> bool:
    """Can it be started before the parts that come before it are finished?"""
    if isinstance(node, FirstOf):
        return all(map(_is_independent, node.options))
    if isinstance(node, Find):
        terms = read_terms(node.text)
        return not has_pronoun(terms) and any(each.is_value for each in terms)
    return not isinstance(node, Do | If | Parts | Call | Field | Say)
