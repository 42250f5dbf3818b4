"""Answer from a result. If words are left over, follow a key in it to another tool."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from react_kit.english.signatures import Signature, Slot
from react_kit.english.terms import Term, mentions, words_of
from react_kit.models.mock.arguments import argument, assignments, from_data, key_fit
from react_kit.models.mock.goals import Act, Goal, Stuck, Value
from react_kit.models.mock.records import (
    TEXT,
    VALUE,
    Row,
    Table,
    failure,
    read_tables,
)
from react_kit.models.mock.scratchpad import Scratchpad, succeeded
from react_kit.models.mock.selecting import Selection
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


def answer_from(
    pad: Scratchpad, goal: Goal, attempt: Attempt
) -> tuple[Selection, Value] | Act | Stuck:
    """The value that a goal asks for, from calls that have been made."""
    tables = tables_of(pad, attempt)
    if isinstance(tables, Stuck):
        return tables
    if attempt.is_a_guess and not any(each.rows for each in tables):
        return Stuck(f"{attempt.tool.name} found nothing.")
    return _answer(pad, goal, tables, [attempt.tool], set(attempt.placed))


def _answer(
    pad: Scratchpad, goal: Goal, tables: list[Table], tools: list[Signature], placed: set[Term]
) -> tuple[Selection, Value] | Act | Stuck:
    tried = []
    for table in tables:
        links = tuple(key for _, key, _, _ in _links(pad, table, tools))
        selection = Selection(goal, replace(table, links=links), tools, placed)
        tried.append((selection, selection.answer()))
    answers = [(selection, value) for selection, value in tried if isinstance(value, Value)]
    answers.sort(
        key=lambda pair: (
            pair[0].is_whole,
            pair[0].is_whole and TEXT not in pair[0].keys,
            pair[0].is_whole and not pair[0].table.is_list,
        )
    )
    if answers and not answers[0][0].is_only_an_id:
        return answers[0]
    for selection, _ in answers or tried if len(tools) <= MAX_HOPS else ():
        for tool, key, slot in _worth_following(pad, selection, bool(answers)):
            outcome = _follow(pad, selection, tool, key, slot, placed)
            if not isinstance(outcome, Stuck):
                return outcome
    if answers:
        return answers[0]
    dead_ends = [
        (len(selection.left), value) for selection, value in tried if isinstance(value, Stuck)
    ]
    return min(
        dead_ends, key=lambda pair: pair[0], default=(0, Stuck("I cannot read the result."))
    )[1]


def _links(
    pad: Scratchpad, table: Table, tools: list[Signature]
) -> Iterator[tuple[Signature, str, Slot, float]]:
    """Each key of a table that fits a parameter of a tool that only reads."""
    noun = words_of(table.name) + tools[-1].topic
    for tool in pad.tools if table.rows else ():
        if tool.sort != "function" or tool.changes_things or (tool in tools and not tool.describes):
            continue
        for key, cell in table.rows[0].items():
            for slot in tool.required or tool.slots:
                fit = key_fit(slot, key, cell, tools[-1].gives if key == VALUE else noun)
                is_the_same_call = tool in tools and (key in table.arguments or fit > 2)
                is_an_amount = slot.is_numeric and slot.takes != "id" and key == VALUE
                if fit >= (1 if slot.required else 2) and not (is_the_same_call or is_an_amount):
                    yield tool, key, slot, fit


def _worth_following(
    pad: Scratchpad, selection: Selection, has_an_id: bool
) -> list[tuple[Signature, str, Slot]]:
    """The links that the question mentions, or whose tool it does, best first."""
    left = [each for each in selection.goal.terms if each.kind == "word" and each.matters]
    links, scored = list(_links(pad, selection.table, selection.tools)), []
    for tool, key, slot, fit in links:
        is_named = (
            any(mentions(each, words_of(key)) for each in left)
            and key not in selection.table.arguments
        )
        helps = sum(mentions(each, tool.words) for each in selection.left if each.kind == "word")
        if has_an_id and (key != selection.key or tool.lists):
            continue
        is_alone = sum(other is tool for other, *_ in links) == 1
        has_a_name = any(each.kind == "name" for each in selection.left)
        is_worth_it = (
            is_named or helps or (len(selection.rows) == 1 and not tool.lists and tool.describes)
        )
        if len(selection.rows) > 1 or tool.lists:
            is_worth_it = (
                helps
                or (is_named and not tool.lists)
                or (has_a_name and tool.describes and key != selection.keys[0])
            )
        is_avoided = tool.name.lower() in pad.advice.tools("avoid", selection.goal.text)
        if (is_named or (is_alone and slot.takes != "query")) and is_worth_it and not is_avoided:
            scored.append((2 * is_named + helps + fit / 10 - tool.lists * 0.5, tool, key, slot))
    scored.sort(key=lambda each: -each[0])
    return [(tool, key, slot) for _, tool, key, slot in scored[:2]]


def _follow(
    pad: Scratchpad, selection: Selection, tool: Signature, key: str, slot: Slot, placed: set[Term]
) -> tuple[Selection, Value] | Act | Stuck:
    """Call a tool with a key of each chosen row, and widen the row with what comes back."""
    goal, table = selection.goal, selection.table
    rows = [row for row in selection.rows if from_data(tool, slot, row.get(key)) is not None]
    rest = replace(goal, terms=tuple(each for each in goal.terms if each in selection.left))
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
        not words_of(key.removesuffix(" id"))
        or key in {VALUE, "id", "name", "title", "number"}
        or key in table.arguments
        or words_of(key)[0].among(selection.noun)
    )
    prefix = "" if is_its_own else f"{key.removesuffix(' id')} "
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
            }
            wider.append(row | {k: v for k, v in more.items() if k not in row})
    # The rows have been chosen, so the words that chose them are used up.
    chosen = placed | selection.choosing
    tools = [*selection.tools, tool]
    outcome: tuple[Selection, Value] | Act | Stuck = Stuck("")
    if wider:
        outcome = _answer(pad, goal, [replace(table, rows=wider, is_prose=False)], tools, chosen)
    if isinstance(outcome, Stuck) and len(rows) == 1 and lists:
        naming = {
            each for each in goal.terms if each.kind == "word" and mentions(each, words_of(key))
        }
        outcome = _answer(pad, goal, lists, tools, chosen | naming)
    return outcome
