"""Answer from a result. If words are left over, follow a key in it to another tool."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from react_kit.english.evidence import argument, from_data
from react_kit.english.signatures import Signature, Slot
from react_kit.english.terms import DATA, Term, mentions, words_of
from react_kit.models.mock.arguments import assignments
from react_kit.models.mock.goals import Act, Goal, Stuck, Value
from react_kit.models.mock.records.answering import answer
from react_kit.models.mock.records.keys import key_fit
from react_kit.models.mock.records.reading import (
    TEXT,
    VALUE,
    Row,
    Table,
    failure,
    is_id,
    key_words,
    read_tables,
)
from react_kit.models.mock.records.selection import Selection
from react_kit.models.mock.scratchpad import Scratchpad, succeeded
from react_kit.protocol.moves import Action

MAX_HOPS = 2
MAX_CALLS = 8  # For one hop from a list, which takes a call for each row.


class Attempt(NamedTuple):
    """Calls to one tool that may settle a goal."""

    tool: Signature
    arguments: list[Row]  # For each call.
    placed: frozenset[Term] = frozenset()  # The terms that went into them.
    is_a_guess: bool = False

    @property
    def actions(self) -> list[Action]:
        return [action_for(self.tool, each) for each in self.arguments]


class Link(NamedTuple):
    """A key whose values a tool takes."""

    key: str
    tool: Signature
    slot: Slot
    fit: float


class Found(NamedTuple):
    work: Selection
    value: Value


def action_for(tool: Signature, arguments: Row) -> Action:
    """A call. One plain argument needs no name."""
    names = [each.name for each in tool.slots if each.name in arguments]
    if (
        len(names) == 1
        and tool.required
        and type(value := arguments[names[0]]) in {str, int, float}
    ):
        is_plain = "\n" not in str(value) and tool.spec.split(str(value)) == (
            [],
            {names[0]: str(value)},
        )
        if is_plain and str(value) == str(value).strip().strip("\"'"):
            return Action(tool.name, str(value))
    return Action(tool.name, {name: arguments[name] for name in names})


def tables_of(pad: Scratchpad, attempt: Attempt) -> list[Table] | Stuck:
    """The results of some calls. Those of several calls are put together, a row for each."""
    results = []
    for action, arguments in zip(attempt.actions, attempt.arguments, strict=True):
        turn = pad.turn_of(action)
        text = turn.observation if turn else ""
        if not turn or not succeeded(turn) or (text := failure(text)):
            return Stuck(f"{action.tool} said: {text[:200]}")
        given = {} if attempt.tool.sort == "search" else arguments
        results.append([each.given(given) for each in read_tables(turn.observation)])
    together = []
    for tables in zip(*results, strict=False):
        rows = [row for table in tables for row in table.rows]
        together.append(replace(tables[0], rows=rows, complete=all(t.complete for t in tables)))
    return together


def answer_from(pad: Scratchpad, goal: Goal, attempt: Attempt) -> Found | Act | Stuck:
    """The value that a goal asks for, from calls that have been made."""
    tables = tables_of(pad, attempt)
    if isinstance(tables, Stuck):
        return tables
    if attempt.is_a_guess and not any(each.rows for each in tables):
        return Stuck(f"{attempt.tool.name} found nothing.")
    return _answer(pad, goal, tables, [attempt.tool], set(attempt.placed))


def _answer(
    pad: Scratchpad, goal: Goal, tables: list[Table], tools: list[Signature], placed: set[Term]
) -> Found | Act | Stuck:
    selections = [
        Selection(
            goal,
            replace(table, links=tuple(each.key for each in _links(pad, table, tools))),
            tools,
            placed,
        )
        for table in tables
    ]
    tried = [(work, answer(work)) for work in selections]
    # A field is better than a whole result, which is no answer at all at the end of a chain.
    found = [
        Found(work, value)
        for work, value in tried
        if isinstance(value, Value)
        and (
            work.picked
            or goal.is_claim
            or len(tools) == 1
            or (work.table.is_list and work.asks in {"", "which", "who"})
        )
    ]
    best = min(found, key=lambda each: _vagueness(each.work), default=None)
    if best and not _is_only_an_id(best.work):
        return best
    for work in ([best.work] if best else selections) if len(tools) <= MAX_HOPS else ():
        for link in _worth_following(pad, work, has_an_id=bool(best)):
            if not isinstance(outcome := _follow(pad, work, link, placed), Stuck):
                return outcome
    dead_ends = [
        (len(work.left), replace(value, unplaced=tuple(work.left)))
        for work, value in tried
        if isinstance(value, Stuck)
    ]
    return (
        best
        or min(
            dead_ends, key=lambda pair: pair[0], default=(0, Stuck("I cannot read the result."))
        )[1]
    )


def _vagueness(work: Selection) -> int:
    if work.asks == "in" and any(each.key == TEXT for each in work.columns):
        return -1
    if any(not each.is_bare for each in work.picked) or work.choosing:
        return 0
    is_a_part = work.table.name and [each.key for each in work.fields] == [VALUE]
    if is_a_part and not any(
        mentions(each, words_of(work.table.name)) == 2 for each in work.goal.terms
    ):
        return 4  # One field that happens to be a list is not the whole result.
    return 1 if any(each.key == TEXT for each in work.columns) else 2 if work.table.is_list else 3


def _is_only_an_id(work: Selection) -> bool:
    """ "Who is the owner?" is better answered with a name than with 312."""
    is_asked_for = work.goal.slot or work.said & {"id", "number", "many", "count"}
    return not is_asked_for and any(
        is_id(each.key)
        or (each.key in work.table.links and work.asks == "who" and each.kind == "number")
        or (each.key in work.table.links and work.goal.terms[-1].lower in {"called", "named"})
        for each in work.picked
    )


def _links(pad: Scratchpad, table: Table, tools: list[Signature]) -> Iterator[Link]:
    """Each key of a table that fits a parameter of a tool that only reads."""
    noun = words_of(table.name) + tools[-1].topic + tools[-1].gives[:3]
    for tool in pad.tools if table.rows else ():
        if tool.sort != "function" or tool.changes_things or (tool in tools and not tool.describes):
            continue
        for slot in tool.required or tool.slots:
            for key, cell in table.rows[0].items():
                fit = key_fit(slot, key, cell, tools[-1].gives if key == VALUE else noun)
                is_the_same_call = tool in tools and (key in table.arguments or fit > 2)
                is_an_amount = slot.is_numeric and slot.takes != "id" and key == VALUE
                if fit >= (1 if slot.required else 2) and not (is_the_same_call or is_an_amount):
                    yield Link(key, tool, slot, fit)


def _worth_following(pad: Scratchpad, work: Selection, has_an_id: bool) -> list[Link]:
    """The two links that the question speaks of most, by their keys or by their tools."""
    words = [each for each in work.goal.terms if each.kind == "word" and each.matters]
    avoided = pad.advice.tools("avoid", work.goal.text)
    links = [
        each
        for each in _links(pad, work.table, work.tools)
        if each.tool.name.lower() not in avoided
    ]
    if has_an_id:
        return [each for each in links if each.key == work.picked[0].key and not each.tool.lists][
            :1
        ]
    scored = []
    for link in links:
        key, tool = link.key, link.tool
        is_named = key not in work.table.arguments and any(
            mentions(each, key_words(key)) for each in words
        )
        is_alone = sum(each.tool is tool for each in links) == 1 and (
            link.slot.takes != "query" or not work.tools[-1].slots
        )
        helps = sum(mentions(each, tool.words) for each in work.left if each.kind == "word")
        if (
            key == VALUE
            and not work.table.is_list
            and not any(mentions(each, tool.gives) for each in work.left)
            and not tool.describes
        ):
            continue
        # A record may hold any field, so one is worth a look. Several need a name to look for.
        may_help = len(work.rows) == 1 or (
            key != work.columns[0].key and any(each.kind == "name" for each in work.left)
        )
        if (is_named or is_alone) and (
            helps
            or (is_named and len(work.rows) == 1)
            or ((not tool.lists or link.slot.takes == "query") and (is_named or may_help))
        ):
            scored.append((2 * is_named + helps + link.fit / 10 - 0.5 * tool.lists, link))
    return [link for _, link in sorted(scored, key=lambda pair: -pair[0])[:2]]


def _follow(pad: Scratchpad, work: Selection, link: Link, placed: set[Term]) -> Found | Act | Stuck:
    """Call a tool with a key of each chosen row, and widen the row with what comes back."""
    goal, table, (key, tool, slot, _) = work.goal, work.table, link
    rows = [row for row in work.rows if from_data(tool, slot, row.get(key)) is not None]
    rest = replace(goal, terms=tuple(each for each in goal.terms if each in work.left))
    found = next(assignments(tool, rest, pad.things))
    others = {
        each: values[0]
        for each, values in found.values.items()
        if each is not slot and values[0].kind != "phrase"
    }
    fixed = {each.name: argument(each, value) for each, value in others.items()}
    calls = [fixed | {slot.name: from_data(tool, slot, row[key])} for row in rows]
    actions = list({repr(each): action_for(tool, each) for each in calls}.values())
    if (
        not rows
        or len(actions) > MAX_CALLS
        or any(each.name not in calls[0] for each in tool.required)
    ):
        return Stuck("")
    if unmade := [each for each in actions if not pad.turn_of(each)]:
        cells = " and ".join(dict.fromkeys(str(row[key]) for row in rows))
        step = Value(
            cells,
            name=cells,
            said=f"The {key} is {cells}." if len(rows) == 1 and key != VALUE else "",
        )
        pad.learn(Goal(f"the {key}", "fact"), step, pad.last_read)
        return Act(goal, tuple(unmade))
    is_its_own = (
        not key_words(key)
        or key in {VALUE, "id", "name", "title", "number"}
        or key in table.arguments
        or key_words(key)[0].among(work.noun)
    )
    prefix = "" if is_its_own else re.sub(" (?:id|code)$", "", DATA["fields"].get(key, key)) + " "
    placed = placed | {term for value in others.values() for term in value.terms}
    wider, lists = [], []
    for row, arguments in zip(rows, calls, strict=True):
        tables = tables_of(pad, Attempt(tool, [arguments]))
        if isinstance(tables, Stuck) or not tables:
            return Stuck("")
        lists += [each for each in tables if each.is_list]
        if not tables[0].is_list:
            value_key = " ".join(each.lower for each in tool.gives[:1])
            more = {
                prefix + (value_key if k == VALUE else k): v
                for k, v in tables[0].rows[0].items()
                if k not in tables[0].arguments
                and not (k == VALUE and len(tables[0].rows[0]) > 1 + len(tables[0].arguments))
            }
            wider.append(row | {k: v for k, v in more.items() if k not in row})
    # The rows have been chosen, so the words that chose them are used up.
    chosen = placed | work.choosing
    tools = [*work.tools, tool]
    outcome: Found | Act | Stuck = Stuck("")
    if wider:
        outcome = _answer(pad, goal, [replace(table, rows=wider, is_prose=False)], tools, chosen)
    if isinstance(outcome, Stuck) and len(rows) == 1 and lists:
        chosen |= {
            each
            for each in goal.terms
            if each.kind == "word"
            and slot.takes == "query"
            and mentions(each, work.tools[-1].words)
        }
        naming = {
            each
            for each in goal.terms
            if each.kind == "word" and key != VALUE and mentions(each, words_of(key))
        }
        outcome = _answer(pad, goal, lists, tools, chosen | naming)
    return outcome
