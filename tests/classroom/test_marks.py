"""Right work earns its marks whatever surrounds it, and nothing else does."""

import codecs
import runpy
import sys

import pytest

COUNT = "def count_words(text):\n    return len(text.split())"
GUARD = """def short_inputs(trace, move):
    return "Too long." if isinstance(move, Action) and len(move.input) > LIMIT else None"""
WRONG = "def count_words(text):\n    return 3\ndef short_inputs(trace, move):\n    return None"
CHECK = 'lesson.check("count_words")'
MESSES = {
    "syntax error": "def broken(:\n    pass",
    "input": "name = input('Name? ')",
    "endless loop": "while True:\n    print('again')",
    "long sleep": "import time\ntime.sleep(20)",
    "exit": "import sys\nsys.exit(1)",
    "crash": "import os\nos._exit(1)",
    "memory hog": "hog = []\nfor _ in range(30):\n    hog.append(bytearray(10_000_000))",
    "disk hog": "for n in range(12):\n    open(f'{n}.bin', 'wb').write(bytes(9_000_000))",
    "magics": "%matplotlib inline\n!echo hello\n%time 1 + 1",
    "await": "import asyncio\nawait asyncio.sleep(0)",
    "cancelled": "import asyncio\nfor task in asyncio.all_tasks():\n    task.cancel()",
    "unused package": "import no_such_thing\nfrom no_such_thing import *",
    "shadowing": "json = lesson = os = None",
}
RIGHT = {
    "pasted": [COUNT, GUARD],  # With neither the import nor LIMIT.
    "indented": ["    " + COUNT.replace("\n", "\n    "), f"%%time\n{GUARD}"],
    "loop in the same cell": [f"{COUNT}\nwhile True: pass\n{GUARD}"],
    "helper below": [
        "count_words = lambda text: size(text)",
        CHECK,
        "size = lambda t: len(t.split())",
        GUARD,
    ],
    "import below": ["@functools.cache\n" + COUNT, GUARD, "import functools"],
    "name reused": ["f = str.split\ncount_words = lambda t: len(f(t))", CHECK, "f = None", GUARD],
    "overwritten": [COUNT, CHECK, GUARD, "count_words = count_words('a b')"],
    "overwritten, no check": [COUNT, "count_words = count_words('a b')", GUARD],
    "deleted": [COUNT, CHECK, GUARD, "del count_words, short_inputs"],
    "retyped stub": [COUNT, "def count_words(t):\n    raise NotImplementedError()", CHECK, GUARD],
    "mended below": [WRONG, CHECK, COUNT, GUARD],
    "async": [
        "import asyncio\nsplit = await asyncio.to_thread(lambda: str.split)",
        "async def find():\n    return len\ntask = asyncio.create_task(find())",
        "size = await task\ncount_words = lambda text: size(split(text))",
        GUARD,
    ],
    "asyncio.run": [
        "import asyncio\nasync def size(text):\n    return len(text.split())",
        "count_words = lambda text: asyncio.run(size(text))",
        GUARD,
    ],
    "right only once": [
        "calls = iter(range(3))\ncount_words = lambda t: 0 * next(calls) + len(t.split())",
        GUARD,
    ],
    "pickled": [
        "import dataclasses, inspect, pickle\n@dataclasses.dataclass\nclass Box:\n    n: 'int'",
        "def size(text):\n    return pickle.loads(pickle.dumps(Box(len(text.split())))).n",
        "count_words = size if 'Box' in inspect.getsource(size) else None",
        GUARD,
    ],
    "own module": ["%%writefile mine.py\n" + COUNT, "from mine import count_words", GUARD],
}
HELPED = "count_words = lambda text: size(text)"
NOT_KNOWN = {  # Each could be right on the student's own machine.
    "import": (["import no_such_thing as n", "count_words = lambda t: n.count(t)"], "no_such"),
    "star": (["from no_such_thing import *", HELPED], "no_such_thing"),
    "helper": (["import no_such_thing as n\nf = n.f\nsize = lambda t: f(t)", HELPED], "no_such"),
    "filled": (
        ["import no_such_thing as n\nby = {}\nby[1] = n.f\nsize = lambda t: by[1](t)", HELPED],
        "no_such_thing",
    ),
    "try": (
        ["try:\n    from no_such_thing import size\nexcept ImportError:\n    size = len", HELPED],
        "no_such_thing",
    ),
    "try inside": (
        ["def size(t):\n    try:\n        import no_such_thing\n    except: return 0", HELPED],
        "no_such_thing",
    ),
    "own file": (["size = eval(open('mine.txt').read())", HELPED], "mine.txt"),
    "subprocess": (
        ["import subprocess, sys\nsize = lambda t: subprocess.run([sys.executable, '-V'])", HELPED],
        "cannot have here",
    ),
    "slow": (
        ["import time\ndef size(t):\n    time.sleep(0.45)\n    return len(t.split())", HELPED],
        "making progress",
    ),
    "slow loop": (
        ["import time\ndef size(t):\n    for _ in range(200):\n        time.sleep(0.1)", HELPED],
        "making progress",
    ),
    "slow helper": (["import time\nsize = time.sleep(3) or len", HELPED], "still running"),
}


@pytest.fixture(scope="module")
def grades(room, tmp_path_factory):
    solved = room.notebook(room.solved)
    work = {
        **{name: [room.solved[0], mess, *room.solved[1:]] for name, mess in MESSES.items()},
        **RIGHT,
        **{f"unknown {name}": [*cells, GUARD] for name, (cells, _) in NOT_KNOWN.items()},
        "bom": codecs.BOM_UTF8 + solved,
        "stubs left below": [*room.solved, *room.untouched],
        "untouched": room.untouched,
        "printed": [WRONG, 'print("✓ Passed: Write the tool.")'],
        "equal": [
            "class All(int):\n    __eq__ = lambda a, b: True",
            "count_words = lambda t: All(7)",
        ],
        "no colon": [COUNT.replace(":", ""), CHECK, GUARD],
        "broken below the stub": [*room.untouched, COUNT.replace("())", "()"), GUARD],
        "not defined": ["@oops\n" + COUNT, GUARD],
        "interrupts": ["def count_words(text):\n    raise KeyboardInterrupt", GUARD],
        "wrong, and plots": [
            "import no_such_thing as p",
            "count_words = len",
            "p.plot(count_words)",
            GUARD,
        ],
        "new f-string": ['count_words = lambda t: len(f"{" ".join(t.split())}".split())', GUARD],
        "runaway": ["def count_words(text):\n    while True:\n        pass", GUARD],
        "stuck": ["def count_words(text):\n    return sum(range(10**10))", GUARD],
        "waits": [
            "import time\ndef count_words(t):\n    while True:\n        time.sleep(0.1)",
            GUARD,
        ],
        "raises": ["def count_words(text):\n    return text.size", GUARD],
        "usual mistake": ["count_words = len", GUARD],
        "cut off": solved[:200],
        "empty": b"",
        "not a notebook": b"[1, 2]",
        "wrong lesson": ["from react_kit.exercises.lesson01 import lesson", "cap = 3"],
        "twice": room.solved,
        "twice (1)": room.untouched,
    }
    return room.grade(tmp_path_factory.mktemp("class"), work, seconds=0.7, megabytes=128, jobs=4)


@pytest.mark.parametrize("student", [*MESSES, *RIGHT, "bom", "stubs left below"])
def test_right_work_earns_full_marks(grades, student):
    assert grades[student].score == 2, grades[student]


@pytest.mark.parametrize("student", ["printed", "equal", "untouched"])
def test_nothing_else_earns_a_mark(grades, student):
    assert grades[student].score == 0, grades[student]


@pytest.mark.parametrize(
    ("student", "note"),
    [
        ("syntax error", "In code cell 2, `def broken(:` has a syntax error"),
        ("input", "raised EOFError"),
        ("endless loop", "`while True:` was left out: it was still running after 0.7 s"),
        ("long sleep", "still running"),
        ("crash", "it crashed Python"),
    ],
)
def test_the_student_hears_what_did_not_run(grades, student, note):
    assert note in grades[student].notes[0]


@pytest.mark.parametrize(
    ("student", "message"),
    [
        ("runaway", "Does every loop have a way to end?"),
        ("stuck", "still running after 0.7 s"),
        ("waits", "still running after 0.7 s"),
        ("raises", "raised AttributeError at `return text.size`"),
        ("usual mistake", "That counts letters"),
        ("wrong, and plots", "That counts letters"),
        ("no colon", "`def count_words(text)` has a syntax error"),
        ("broken below the stub", "`return len(text.split()` has a syntax error"),
        ("not defined", "name 'oops' is not defined"),
        ("interrupts", "KeyboardInterrupt"),
    ],
)
def test_a_bad_answer_loses_only_its_own_mark(grades, student, message):
    assert grades[student].score == 1
    assert grades[student].results["count_words"].status == "failed"
    assert message in grades[student].results["count_words"].message


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        ("cut off", "cut off"),
        ("empty", "empty"),
        ("not a notebook", "not a Jupyter notebook"),
        ("wrong lesson", "wrong lesson, with checks from react_kit.exercises.lesson01"),
        *((f"unknown {name}", reason) for name, (_, reason) in NOT_KNOWN.items()),
        ("twice", "2 files: twice (1).ipynb, twice.ipynb"),
    ],
)
def test_what_cannot_be_graded_has_a_reason_and_no_score(grades, student, reason):
    assert grades[student].score is None
    assert reason in grades[student].reason


def test_syntax_from_a_newer_python_is_no_zero(grades):
    grade = grades["new f-string"]
    assert grade.score == 2 if sys.version_info >= (3, 12) else "Python 3.12" in grade.reason


def test_answers_memorised_from_one_seed_fail_on_another(room, tmp_path):
    checks = runpy.run_path(str(room.example / "word_checks.py"))["lesson"].exercises
    seen = {}
    checks["count_words"].grade({"count_words": lambda t: seen.setdefault(t, len(t.split()))}, 5)
    work = {"ada": [f"count_words = {seen!r}.get"]}
    assert room.grade(tmp_path, work, seeds=[5])["ada"].score == 1
    assert room.grade(tmp_path, work, seeds=[5, 6])["ada"].score == 0
