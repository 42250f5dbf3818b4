"""Put a submission's statements in order, and decide where to check each exercise."""

import ast
from collections.abc import Collection, Sequence
from itertools import pairwise

from react_kit.classroom.statements import Statement, defining


def plan(
    submitted: Sequence[Statement], handed_out: Sequence[Statement], exercises: Collection[str]
) -> list[Statement | str]:
    """The statements to run. A string among them is an exercise to check at that point."""
    statements = _without_leftover_stubs(submitted, set(handed_out), exercises)
    steps: list[Statement | str] = [*_missing_set_up(statements, handed_out, exercises)]
    checks = {name: _check_position(statements, name) for name in exercises}
    for position, statement in enumerate(statements):
        due = [name for name in exercises if checks[name] == position]
        if not any(_is_check(statement, name) for name in due):  # The graded check replaces it.
            steps.append(statement)
        steps += due
    return steps


def _missing_set_up(
    statements: Sequence[Statement], handed_out: Sequence[Statement], exercises: Collection[str]
) -> list[Statement]:
    """The lesson's own statements for names that the student uses, but deleted or never copied."""
    read = {name for each in statements for name in each.reads}
    missing = read.difference(*(each.sets for each in statements if each.node))
    return defining(missing, [each for each in handed_out if each.sets.isdisjoint(exercises)])


def _without_leftover_stubs(
    statements: Sequence[Statement], given: set[Statement], exercises: Collection[str]
) -> list[Statement]:
    """A stub below the student's answer is what is left of a copied cell."""
    kept, answered = [], set[str]()
    for statement in statements:
        if statement not in given and not statement.is_stub:
            answered |= statement.sets.intersection(exercises)
        elif statement.sets & answered:
            continue
        kept.append(statement)
    return kept


def _is_check(statement: Statement, name: str) -> bool:
    return statement.text == f"lesson.check({name!r})"


def _check_position(statements: Sequence[Statement], name: str) -> int | None:
    """Where the student saw the verdict, or else before the answer is deleted or overwritten."""
    for position in reversed(range(len(statements))):
        if f"lesson.check({name!r})" in statements[position].text:
            return position
    setters = [position for position, each in enumerate(statements) if name in each.sets]
    for earlier, later in reversed(list(pairwise(setters))):
        if statements[later].is_function:
            break
        if statements[earlier].is_function or isinstance(statements[later].node, ast.Delete):
            return later - 1
    return None
