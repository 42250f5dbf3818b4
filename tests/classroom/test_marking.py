"""Nobody is marked before the checks have been tried, and the quick run never costs a mark."""

from dataclasses import replace
from importlib.util import find_spec

import pytest

from react_kit.classroom.assignment import find_assignment, find_assignments
from react_kit.classroom.grading import try_checks

CHECKS = """
from react_kit.course import Lesson
lesson = Lesson("1", "Doubling")

@lesson.exercise("double", "Double it")
def _(double, check):
    {before}
    check.expect(check.call(double, 4), 8)
    {after}
"""
IMPORT, CHECK = "from checks import lesson", 'lesson.check("double")'
STUB, RIGHT = "def double(n):\n    raise NotImplementedError", "def double(n):\n    return 2 * n"
SLOWLY = "sum(range(10**7))"
OPENAI = """
import httpx2 as httpx, openai
def reply(request):
    choice = {"index": 0, "message": {"role": "assistant", "content": "2"}}
    return httpx.Response(200, json={"choices": [choice]})
transport = httpx.MockTransport(reply)
client = openai.OpenAI(api_key="none", http_client=httpx.Client(transport=transport))
later = openai.AsyncOpenAI(api_key="none", http_client=httpx.AsyncClient(transport=transport))
replies = [
    client.chat.completions.create(model="mock", messages=[]),
    await later.chat.completions.create(model="mock", messages=[]),
]
(two,) = {int(each.choices[0].message.content) for each in replies}
"""
MCP = """
from mcp import Client
from mcp.server import MCPServer
server = MCPServer("sums")
@server.tool()
def add(a: int, b: int) -> int:
    return a + b
async with Client(server) as client:
    two = int((await client.call_tool("add", {"a": 1, "b": 1})).content[0].text)
"""


@pytest.fixture
def course(room, tmp_path):
    def write(cells=(), before="", after="", solution=None):
        folder = tmp_path / "course"
        room.hand_in(folder, {"1_double": [IMPORT, *cells, STUB, CHECK]})
        (folder / "checks.py").write_text(CHECKS.format(before=before, after=after))
        if solution:
            room.hand_in(folder / "solutions", {"1_double": [IMPORT, *cells, solution, CHECK]})
        return folder

    return write


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"before": "1 / 0"}, "ZeroDivisionError"),
        ({"after": "import no_such_thing"}, "No module named 'no_such_thing'"),
        ({"after": "open('missing.csv')"}, "missing.csv"),
        ({"after": "open('../outside', 'w')"}, "PermissionError"),
        ({"after": "1 / 0", "solution": RIGHT}, "ZeroDivisionError"),
        ({"cells": ["import no_such_thing"]}, "No module named 'no_such_thing'"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_check_that_cannot_run_here_stops_the_grading(room, course, tmp_path, fault, cause):
    with pytest.raises(ValueError, match=f"1_double.ipynb.* here.*{cause}"):
        room.grade(tmp_path / "in", {"ada": [RIGHT]}, "1_", course(**fault))


@pytest.mark.parametrize("name", [each.name for each in find_assignments()], ids=lambda n: n[:2])
def test_the_lessons_pass_their_trial_as_installed_with_no_solutions(name):
    assignment = replace(find_assignment(name), solved=b"")
    if any("langgraph" in cell for cell in assignment.cells):
        pytest.importorskip("langgraph")
    try_checks(assignment)


def test_an_answer_may_rest_on_whatever_a_slow_cell_did(room, course, tmp_path):
    cells = ["import math\nbox = []", f"setattr(math, 'two', 2), box.append(2), {SLOWLY}"]
    answers = {
        "module": "double = lambda n: n * math.two",
        "variable": "double = lambda n: n * box[0]",
        "defined": "if box:\n    double = lambda n: 2 * n",
        "waits": f"while not box: pass\n{RIGHT}",
        "only prints": f"print(box[0])\n{RIGHT}",
    }
    work = {name: [IMPORT, *cells, code, CHECK] for name, code in answers.items()}
    grades = room.grade(tmp_path / "in", work, "1_", course(cells))
    assert [(each.score, list(each.notes)) for each in grades.values()] == [(1, [])] * len(work)


def test_an_answer_changes_the_objects_that_its_check_holds(room, course, tmp_path):
    folder = course(
        before="from types import SimpleNamespace; double.shop = shop = SimpleNamespace(sold=[1])",
        after="check.expect(shop.sold, [])",
    )
    work = {"ada": ["def double(n):\n    return n * 2 * double.shop.sold.pop()"]}
    assert room.grade(tmp_path / "in", work, "1_", folder)["ada"].score == 1


def test_the_lessons_own_patch_is_no_tampering(room, course, tmp_path):
    cells = ["from react_kit import Agent\nAgent.run = print"]
    work = {"ada": [IMPORT, *cells, RIGHT, CHECK]}
    assert room.grade(tmp_path / "in", work, "1_", course(cells))["ada"].score == 1


@pytest.mark.parametrize(
    ("package", "cell"), [("openai", OPENAI), ("mcp", MCP)], ids=["openai", "mcp"]
)
def test_a_client_in_the_same_process_works(room, course, tmp_path, package, cell):
    if not find_spec(package):
        pytest.skip(f"needs {package}")
    answer = "def double(n):\n    return two * n"
    work = {"ada": [IMPORT, cell, answer, CHECK]}
    grades = room.grade(tmp_path / "in", work, "1_", course([cell], solution=answer))
    assert [(each.score, list(each.notes)) for each in grades.values()] == [(1, [])]
