"""The grader must agree with the learner's own checks."""

import os
import re
import runpy
from importlib import import_module
from pathlib import Path

import pytest
from lesson_harness import code_cells, grade

from react_kit.classroom.assignment import find_assignments

ANSWERS = Path(__file__).parents[1] / "exercises" / "answers"
SAMPLES = None if os.environ.get("ALL_SAMPLES") else 1  # Trying them all takes a minute.


@pytest.mark.parametrize("assignment", find_assignments(), ids=lambda each: each.name[:2])
def test_solutions_stubs_and_sample_answers_get_the_learners_verdict(assignment, room, tmp_path):
    if any("langgraph" in cell for cell in assignment.cells):
        pytest.importorskip("langgraph")
    number = assignment.name[:2]
    exercises = import_module(assignment.checks_module).lesson.exercises
    samples = runpy.run_path(str(ANSWERS / f"lesson{number}.py"))
    expected = {}
    for name in exercises:
        right = [(code, None) for code in samples["RIGHT"].get(name, [])]
        for kind, answers in ("right", right), ("wrong", samples["WRONG"][name]):
            for n, answer in enumerate(answers[:SAMPLES]):
                # One that uses another exercise's answer needs that answer to be right.
                uses = set(re.findall(r"\w+", answer[0]))
                alone = bool(uses & {*exercises, "solved"} - {name})
                expected.setdefault(f"{kind}{n}{name * alone}", {})[name] = answer
    # One notebook tries a sample for every exercise, each just above the cell that checks it.
    work = {"solved": code_cells(number), "untouched": assignment.cells}
    for student, answers in expected.items():
        work[student] = list(_with_answers(code_cells(number), answers))

    grades = room.grade(tmp_path, work, number, None, seeds=[1])

    assert grades["solved"].score == len(exercises), grades["solved"]
    assert {each.status for each in grades["untouched"].results.values()} == {"not attempted"}
    for student, answers in expected.items():
        for name, (code, message) in answers.items():
            result = grades[student].results[name]
            assert result.status == ("passed" if message is None else "failed"), (code, result)
            assert (message or "") in result.message, code


@pytest.mark.parametrize(
    ("lesson", "name", "answer"),
    [
        (
            "05",
            "two_searches",
            """
import copy
def two_searches(trace, move):
    assert copy.deepcopy(trace).question == trace.question
    earlier = [s for s in trace.steps if s.move is not move and (s.tool or "").lower() == "search"]
    if isinstance(move, Action) and move.tool.lower() == "search" and len(earlier) >= 2:
        return "You have used your two searches. Answer with what you have."
""",
        ),
        (
            "03",
            "parse_lines",
            """
from collections import deque
def parse_lines(reply, parse=parse_lines):
    return parse(reply) and deque(parse(reply))
""",
        ),
    ],
    ids=["copy and identity", "deque"],
)
def test_an_unusual_right_answer_gets_the_same_verdict(room, tmp_path, lesson, name, answer):
    checks = import_module(f"react_kit.exercises.lesson{lesson}").lesson
    work = {"ada": list(_with_answers(code_cells(lesson), {name: (answer, None)}))}
    graded = room.grade(tmp_path, work, lesson, None, seeds=[1])["ada"].results[name]
    assert graded == grade(checks, name, answer, seed=1)
    assert graded.passed


def _with_answers(cells, answers):
    for cell in cells:
        yield from (code for name, (code, _) in answers.items() if f'check("{name}")' in cell)
        yield cell
