"""Test a claim against records. "No" needs evidence, just as "yes" does."""

from typing import NamedTuple

from react_kit.english.lexicon import DIRECTIONS, ENGLISH
from react_kit.english.terms import (
    DATA,
    STATE_WORDS,
    STATES,
    Term,
    has_pronoun,
    mentions,
    same_state,
)
from react_kit.models.mock.goals import Stuck, Value
from react_kit.models.mock.records.filters import (
    SIGNS,
    conditions,
    conditions_meant,
    narrow,
    singles_out,
)
from react_kit.models.mock.records.ranking import Scale, scale_asked
from react_kit.models.mock.records.reading import VALUE, Row, amount, is_empty, show
from react_kit.models.mock.records.selection import LINKING, Column, Selection

_STAGES = DATA["stages"].split()
_EXISTENCE = {
    "any",
    "anything",
    "there",
    "nothing",
    "no",
    "none",
    "empty",
    "something",
    "exist",
    "exists",
}
_HAVING = {"has", "have", "any", "owe", "owes", "in", "on", "there", "left"}
_WHICH = Stuck("I cannot tell which entry is meant.")


class Verdict(NamedTuple):
    holds: bool
    column: Column | None  # The evidence. With none, it is the number of rows.
    is_sure: bool = True


def test(work: Selection) -> Value | Stuck:
    verdict = _test_list(work) if work.table.is_list or len(work.rows) > 1 else _test_row(work)
    if isinstance(verdict, Stuck):
        return verdict
    holds, column, is_sure = verdict
    if not work.table.complete and not (column or (holds and work.rows)):
        return Stuck("I have seen only some of the entries.")
    evidence = f"I count {len(work.rows)}"
    if column:
        cells = " against ".join(show(row.get(column.key)) for row in work.rows)
        evidence = (
            f"the {'result' if column.is_bare else column.key} is {cells.rstrip('.') or 'empty'}"
        )
        if column.kind == "flag":
            evidence = f"the record says {column.key.strip()}: {cells}"
    said = f"{evidence[0].upper()}{evidence[1:]}."
    text = f"{'Yes' if holds else 'No'}, {evidence}." if is_sure else said
    if column and column.kind == "flag":  # The field says no more than the answer does.
        text = "Yes" if holds else "No"
    value = Value(text, name=text, data=holds, rows=work.rows, said=said, is_sure=is_sure)
    return work.unplaced(forgives_verbs=False) or value


def _test_list(work: Selection) -> Verdict | Stuck:
    """The claim may compare two rows, count them, say that there are some, or be about one."""
    found = list(conditions(work, work.left))
    naming = conditions_meant(work, found) or [each for each in found if singles_out(work, each)]
    bound = next(
        (
            each
            for each in work.left
            if each.kind == "compare" and mentions(each.right.right, work.noun) == 2
        ),
        None,
    )
    if "than" in work.said:
        narrow(work, naming)
        scale = scale_asked(work)
        sizes = [
            each.value
            for row in work.rows
            if isinstance(scale, Scale) and (each := amount(row.get(scale.column.key)))
        ]
        if not isinstance(scale, Scale) or len(sizes) != 2:
            return Stuck("I need two amounts to compare.")
        return Verdict(
            sizes[0] != sizes[1] and (sizes[0] > sizes[1]) == scale.largest, scale.column
        )
    if bound:  # "more than 2 orders"
        narrow(work, [each for each in found if bound not in each.terms])
        work.use(bound, bound.right)
        return Verdict(SIGNS[bound.value](len(work.rows), bound.right.value), None)
    is_narrowed = bool(naming or work.table.arguments)
    if has_pronoun(work.goal.terms) and not is_narrowed:
        return _WHICH
    is_about_a_field = bool(naming) and any(
        work.names_a_field(each) and not mentions(each, work.noun)
        for each in work.left
        if all(each not in c.terms for c in found if c.is_equality)
    )
    is_about_any = bool(work.said & _EXISTENCE) and work.table.is_list and not is_about_a_field
    narrow(work, naming if not is_about_any else [*naming, *found])
    if len(work.rows) == 1 and not is_about_any and _claimed(work):
        return _test_row(work)
    narrow(work, found)
    if not work.table.is_list or not (is_about_any or is_narrowed):
        return _WHICH
    denials = [each for each in work.left if each.is_denial or each.lower == "empty"]
    work.use(*denials)
    work.use_words(*_EXISTENCE)
    return Verdict(bool(work.rows) != bool(denials), None)


def _test_row(work: Selection) -> Verdict | Stuck:
    row = work.rows[0]
    # States need more care, since two fields may each hold one.
    states = [
        each for each in work.left if each.lower in STATE_WORDS and _state_columns(work, row, each)
    ]
    found = list(conditions(work, [each for each in work.left if each not in states]))
    work.use(*(term for each in found for term in each.terms))
    verdicts = [Verdict(each.holds(row), each.column) for each in found]
    if claimed := _claimed(work):
        denials = [each for each in work.left if each.is_denial]
        if (
            verdict := _test_state(work, row, states[0])
            if states
            else _test_field(work, row, claimed)
        ):
            work.use(*denials, *verdict.column.named_by(work.left) if verdict.column else ())
            verdicts.append(verdict._replace(holds=verdict.holds != bool(denials)))
    elif not verdicts and isinstance(row.get(VALUE), bool):  # As from is_prime(7).
        verdicts.append(
            Verdict(row[VALUE] != any(each.is_denial for each in work.left), work.fields[0])
        )
    is_blank = any(
        each.column and each.column.kind == "number" and row.get(each.column.key) is None
        for each in verdicts
    )
    if not verdicts or is_blank:
        return work.unplaced(forgives_verbs=False) or Stuck("The result does not settle that.")
    return next((each for each in verdicts if not each.holds), verdicts[-1])


def _claimed(work: Selection) -> list[Term]:
    """The terms left that say something about the row, and do not only name it."""
    return [
        each
        for each in work.left
        if not each.is_denial
        and not (each.is_verb and each.words[0].stem in LINKING)
        and (each.lower in STATE_WORDS or work.names_a_field(each) or not mentions(each, work.noun))
    ]


def _state_columns(work: Selection, row: Row, state: Term) -> list[Column]:
    """The fields that hold this state, or one that rules it out."""
    rivals = {
        each
        for line in STATES
        if any(state.lower in own for own in line)
        for other in line
        for each in other
    }
    return [each for each in work.fields if _state_in(row, each) in rivals]


def _state_in(row: Row, column: Column) -> str:
    return str(row.get(column.key)).lower().replace("_", " ").removeprefix("in ")


def _test_state(work: Selection, row: Row, state: Term) -> Verdict | None:
    columns = _state_columns(work, row, state)
    column = (
        columns[0] if len(columns) == 1 else work.best(columns, work.left, *work.goal.context[:1])
    )
    if not column:
        return None
    work.use(state)
    held = _state_in(row, column)
    asked, reached = (
        next((n for n, stage in enumerate(_STAGES) if same_state(each, stage)), -1)
        for each in (state.lower, held)
    )
    if 0 <= asked < reached:  # What is delivered has been shipped, but is it "shipped"?
        return Verdict(
            True,
            column,
            is_sure=any(
                each.tag == "have" or each.lower.startswith("ha") for each in work.goal.terms
            ),
        )
    return Verdict(same_state(state.lower, held), column)


def _test_field(work: Selection, row: Row, claimed: list[Term]) -> Verdict | None:
    """A claim that no cell bears out: "the owner is Bo", "it is crashing", "it has fines"."""
    column = work.best(work.fields, claimed)
    others = [each for each in claimed if not (column and column.named_by([each]))]
    if column and not others:
        is_had = work.said & _HAVING or ENGLISH.is_past(claimed[0].lower)
        is_a_quality = (
            claimed[0].lower in DIRECTIONS
            or _state_in(row, column) in STATE_WORDS
            or column.is_bare
        )
        can_be_had = column.kind == "flag" or not column.cells or (is_had and not is_a_quality)
        return Verdict(not is_empty(row.get(column.key)), column) if can_be_had else None
    if len(others) != 1:
        return None
    (other,) = others
    if other.lower == "empty" and (
        column := column or next((each for each in work.fields if each.is_bare), None)
    ):
        work.use(other)
        return Verdict(is_empty(row[column.key]), column)
    statuses = [
        each
        for each in work.fields
        if each.key.endswith(("status", "state")) or _state_in(row, each) in STATE_WORDS
    ]
    could_be_a_state = other.lower in STATE_WORDS or other.lower.endswith(("ed", "ing"))
    column = column or (statuses[0] if len(statuses) == 1 and could_be_a_state else None)
    if not column or column.is_bare or (not other.is_value and column.kind != "text"):
        return None
    work.use(other)
    return Verdict(False, column, is_sure=other.is_value)  # Another word may mean the same.
