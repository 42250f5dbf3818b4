import sys

import pytest

from react_kit.course import Lesson, Question


@pytest.fixture
def lesson():
    lesson = Lesson("99", "Doubling", [Question("<q>", {"<a>": "<b1>"}, {"no": "Because."})])

    @lesson.exercise("double", "Double it", hints=["One.", "Two."])
    def _(double, check):
        number = check.random.randint(3, 999)
        check.expect(check.call(double, number), 2 * number, {"You squared it.": number**2})

    return lesson


def grade(lesson, body, seed=0):
    names = {}
    exec(compile("def double(n):\n " + body.replace("\n", "\n "), "<cell>", "exec"), names)
    return lesson.exercises["double"].grade(names, seed)


def test_a_failure_shows_the_input_and_expected_beside_actual(lesson):
    result = grade(lesson, "return n * n")
    number = int(result.given)
    assert (result.message, result.expected) == ("You squared it.", str(2 * number))
    assert result.actual == str(number**2)


def test_a_hard_coded_answer_fails_on_another_seed(lesson):
    body = f"return {grade(lesson, 'return 0').expected}"
    assert grade(lesson, body).passed
    assert not grade(lesson, body, seed=1).passed


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("while True: pass", "still running"),
        ("while True:\n try:\n  while True:\n   n += 1\n except:\n  pass", "still running"),
        ("return double(n)", "RecursionError"),
        ("raise SystemExit", "SystemExit"),
        ("print(2 * n)", "print"),
        ("return object()", "not the expected"),
        ("return type('Same', (), {'__eq__': lambda *_: True})()", "not the expected"),
    ],
)
def test_bad_work_is_stopped_and_explained(lesson, body, message, capsys):
    tracer = sys.gettrace()
    result = grade(lesson, body)
    assert result.status == "failed"
    assert message in result.message
    assert "0x" not in repr(result)
    assert sys.gettrace() is tracer
    assert not capsys.readouterr().out


def test_hints_come_one_at_a_time(lesson):
    assert "Two." not in repr(lesson.hint("double"))
    assert "Two." in repr(lesson.hint("double"))
    assert "Hint 2 of 2" in repr(lesson.hint("double"))


def test_progress_judges_the_code_that_was_last_run(lesson):
    notebook = {"lesson": lesson}
    exec("double = lambda n: add(n, n)\nadd = lambda a, b: a + b", notebook)
    assert "1 of 1 exercises passed" in repr(eval("lesson.progress()", notebook))
    assert eval("lesson.passed('double')", notebook)
    exec("lesson.check('double')\nadd = lambda a, b: a - b", notebook)
    assert "0 of 1 exercises passed" in repr(eval("lesson.progress()", notebook))
    assert not eval("lesson.passed('double')", notebook)


def test_after_a_restart_progress_gives_no_score_and_says_what_to_do(lesson, capsys):
    notebook = {"lesson": lesson}
    progress = repr(eval("lesson.progress()", notebook))
    assert "Not run" in progress and "Run All Cells" in progress and "passed" not in progress
    assert "Run the cell" in eval("lesson.check('double')", notebook).message
    assert not eval("lesson.passed('double')", notebook)
    assert "double" in capsys.readouterr().out
    with pytest.raises(ValueError, match="Give one of 'double'"):
        lesson.check("triple")


def test_a_quiz_keeps_text_as_text(lesson):
    html = lesson.quiz()._repr_html_()
    assert "<q>" not in html
    assert "&lt;b1&gt;" in html
