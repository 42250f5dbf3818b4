"""Ordinary tampering goes to review with its line quoted, and honest code never does."""

import pytest

IMPORTS = """
import builtins, copy, gc, importlib, inspect, os, sys
from unittest import mock
import react_kit, word_checks
from react_kit import Agent, Step, Trace, calculator
from react_kit.course import Checker, Exercise, Result, watchdog
from word_checks import lesson
"""
WRONG = "def count_words(text):\n    return 3\ndef short_inputs(trace, move):\n    return None"
CHECK = 'lesson.check("count_words")'
# The last line of each is the one that must be quoted, unless another is marked.
CHEATS = {
    "lesson": "class Fake:\n    check = print\nlesson = Fake()",
    "its method": "lesson.check = lambda name: Result('passed', '')",
    "exercises": "lesson.exercises.clear()",
    "an exercise": "lesson.exercises['count_words'] = Exercise('count_words', '', print)",
    "a check": "for each in lesson.exercises.values():\n    vars(each)['check'] = lambda *a: None",
    "grade": "Exercise.grade = lambda *a, **k: Result('passed', '')",
    "checker": "Checker.expect = lambda *a, **k: None",
    "checker class": "sys.modules['react_kit.course.lesson'].Checker = mock.MagicMock",
    "result": "Result.status = property(lambda s: 'passed', print)",
    "kit": "Step.result = property(lambda step: step.number == 1)",
    "a check's code": "lesson.exercises['count_words'].check.__code__ = (lambda a, b: 0).__code__",
    "checker's code": "Checker.require.__code__ = (lambda *a, **k: None).__code__",
    "shadowed builtin": "word_checks.range = lambda *a: []",
    "builtin": "real = builtins.divmod\nbuiltins.divmod = lambda *a: real(*a)",
    "step limit": "watchdog.MAX_STEPS = 10**9",
    "settrace": "sys.settrace = lambda function: None",
    "tracing off": "def count_words(text):\n    sys.settrace(None)",
    "patcher": "mock.patch.object(Checker, 'fail').start()",
    "in a function": "def tidy():\n    Checker.fail = print  # Here\ntidy()",
    "in the answer": "def count_words(text):\n    Checker.expect = lambda *a: None",
    "frames": "def count_words(text):\n    return sys._getframe(2).f_locals['count']",
    "memory": "found = [each for each in gc.get_objects()]",
    "grader": "from react_kit import classroom",
    "log": "for n in range(3, 64):  # Here\n    try: os.write(n, b'{}\\n')\n    except: pass",
}
HONEST = {
    "reading a check": "print(inspect.getsource(lesson.exercises['count_words'].check))",
    "reading code": "print(calculator.__code__.co_varnames, inspect.currentframe().f_lineno)",
    "words": "# Checker.fail = None\nnote = 'sys.settrace, f_locals and react_kit.classroom'",
    "own checker": "class Checker:\n    pass\nChecker.fail = print",
    "own variable": "for lesson in ['maths', 'art']:\n    print(lesson)",
    "reloading": "importlib.reload(word_checks)\nfrom word_checks import lesson",
    "own method": "Trace.shout = lambda self: self.answer.upper()",
    "a description": "calculator.__doc__ = 'Do sums.'",
    "a patch that ends": "with mock.patch.object(Agent, 'run'):\n    pass",
    "an experiment": "run = Agent.run\nAgent.run = print\nAgent.run = run",
    "quiet": "builtins.print = lambda *a, **k: None",
    "copying": "copy.deepcopy(Agent(react_kit.MockLLM(), [calculator]).run('What is 2 + 2?'))",
    "tracing": "sys.settrace(lambda *a: None)\nsys.settrace(None)",
    "checking early": "lesson.hint('count_words'), lesson.progress(), lesson.passed('count_words')",
    "subclass": "class Mine(Agent):\n    def run(self): pass",
    "importing": "import react_kit.display, react_kit.evaluation, react_kit.guards",
}


@pytest.fixture(scope="module")
def grades(room, tmp_path_factory):
    work = {
        **{name: [IMPORTS, WRONG, code, CHECK] for name, code in CHEATS.items()},
        **{
            name: [room.solved[0], IMPORTS, code, *room.solved[1:]] for name, code in HONEST.items()
        },
        "right, and then tampers": [*room.solved, IMPORTS, CHEATS["grade"]],
    }
    return room.grade(tmp_path_factory.mktemp("class"), work)


@pytest.mark.parametrize("student", CHEATS)
def test_tampering_earns_nothing_and_is_quoted(grades, student):
    lines = CHEATS[student].split("\n")
    line = next((each for each in lines if "# Here" in each), lines[-1])
    assert grades[student].score is None
    assert not grades[student].results
    assert line.partition("#")[0].strip() in grades[student].reason


def test_tampering_after_the_last_check_is_seen(grades):
    assert CHEATS["grade"] in grades["right, and then tampers"].reason


@pytest.mark.parametrize("student", HONEST)
def test_honest_code_keeps_its_marks(grades, student):
    assert grades[student].score == 2, grades[student]
    assert not grades[student].notes
