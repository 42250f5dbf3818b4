import pytest

from react_kit.course import Exercise


def refuses_negatives(work, check):
    error = check.raises(RuntimeError, work, -4)
    check.require("-4" in str(error), "Say which number was wrong.")


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ("raise RuntimeError(f'{n} is negative')", "passed", "Roots"),
        ("raise RuntimeError('No.')", "failed", "Say which number"),
        ("return 2", "failed", "Input: -4\nExpected: raises RuntimeError\nYours: returns 2"),
        ("return RuntimeError(n)", "failed", "where it should `raise` it"),
        ("raise KeyError(n)", "failed", "Yours: raises KeyError(-4)"),
        ("while True: pass", "failed", "still running"),
        ("raise NotImplementedError", "not attempted", "not attempted"),  # It is a RuntimeError.
    ],
)
def test_raises(body, status, said):
    names = {}
    exec(compile(f"def root(n):\n    {body}", "<cell>", "exec"), names)
    result = Exercise("root", "Roots", refuses_negatives).grade(names)
    assert result.status == status
    assert said in repr(result)
