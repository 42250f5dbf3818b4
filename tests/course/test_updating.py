"""A corrected lesson reaches a learner who has worked in the old one."""

import io
import json
from contextlib import redirect_stdout, suppress

import nbformat
import pytest
from first_release import MINE, NAMES, worked_notebook
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from react_kit.course.library import lessons
from react_kit.course.updating import stamped, update

STUB = "def double(n):\n    raise NotImplementedError"
ANSWER = "def double(n):\n    return 2 * n"
CHECK = 'lesson.check("double")'
OLD = {
    "md-title": "# Dubbling",
    "imports": "import re\nimport math",
    "demo": "print(21 * 2, 'is the double of', 21)",
    "stub": STUB,
    "check": CHECK,
    "md-end": "The end.",
}


def notebook(cells):
    """From {id: source}. An id that starts with md makes a Markdown cell."""
    made = [
        (new_markdown_cell if id_.startswith("md") else new_code_cell)(source, id=id_)
        for id_, source in cells.items()
    ]
    return new_notebook(cells=made)


def worked(cells, handed_out=OLD):
    return json.dumps({**notebook(cells), "metadata": stamped(notebook(handed_out))["metadata"]})


def updated(theirs, lesson):
    return update("99.ipynb", theirs, json.dumps(notebook(lesson)), "old/99-1.ipynb")


def sources(text, notes=False):
    raw = json.loads(text)
    assert len({cell["id"] for cell in raw["cells"]}) == len(raw["cells"])
    nbformat.validate(raw)
    found = ["".join(cell["source"]) for cell in raw["cells"]]
    return [each for each in found if notes or not each.startswith(">")]


def after(cells, id_, **added):
    items = list(cells.items())
    at = list(cells).index(id_) + 1
    return dict(items[:at] + list(added.items()) + items[at:])


def test_an_unchanged_lesson_is_left_alone():
    assert updated(worked(OLD | {"stub": ANSWER}), OLD) is None


def test_an_untouched_copy_becomes_the_new_lesson():
    new = OLD | {"md-title": "# Doubling"}
    assert sources(updated(worked(OLD), new), notes=True) == list(new.values())


def test_an_answer_and_an_added_cell_keep_their_places():
    theirs = after(OLD | {"stub": ANSWER}, "demo", mine="print('mine')")
    text = updated(worked(theirs), OLD | {"md-title": "# Doubling"})
    assert sources(text) == list((theirs | {"md-title": "# Doubling"}).values())
    assert "old/99-1.ipynb" in sources(text, notes=True)[0]


@pytest.mark.parametrize("answer", [ANSWER, "def double(n):\n    return (", f"%time 1\n{ANSWER}"])
def test_an_answer_finds_its_exercise_when_every_id_and_place_has_changed(answer):
    stub = 'def double(n):\n    """Twice n."""'
    new = {"a": stub, "b": CHECK, "md-c": "# All new", "d": "import math"}
    text = updated(worked(OLD | {"stub": answer}), new)
    assert sources(text) == [stub, answer, CHECK, "# All new", "import math"]
    assert "Your version" in sources(text, notes=True)[2]


def test_an_edited_cell_follows_its_corrected_self():
    mine, corrected = OLD["demo"].replace("21", "4", 1), OLD["demo"].replace("double", "twice")
    new = {"moved": corrected, "stub": STUB, "check": CHECK}
    assert sources(updated(worked(OLD | {"demo": mine}), new)) == [corrected, mine, STUB, CHECK]


def test_cells_from_a_part_that_has_gone_come_last_unless_an_answer_uses_them():
    helper, answer = "def add(a, b):\n    return a + b", "def double(n):\n    return add(n, n)"
    theirs = after(OLD | {"stub": answer}, "demo", helper=helper, md_note="My note.")
    new = {"stub": STUB, "check": CHECK}
    assert sources(updated(worked(theirs), new)) == [helper, answer, CHECK, "My note."]


def test_what_an_answer_uses_is_kept_when_the_lesson_drops_it():
    answer = "def double(n):\n    return math.prod([2, n])"
    kept, *rest = sources(updated(worked(OLD | {"stub": answer}), {"stub": STUB, "check": CHECK}))
    assert kept.endswith("\nimport math") and rest == [answer, CHECK]


def test_a_later_use_of_an_exercises_name_does_not_become_the_answer():
    theirs = after(OLD | {"stub": ANSWER}, "md-end", later="double = None")
    found = sources(updated(worked(theirs), OLD | {"md-title": "# Doubling"}))
    assert found[-4:] == [ANSWER, CHECK, "The end.", "double = None"]


def test_a_second_update_carries_the_work_again_and_drops_the_old_notes():
    second, third = OLD | {"stub": f"{STUB}  # 2"}, OLD | {"stub": f"{STUB}  # 3"}
    once = updated(worked(OLD | {"stub": ANSWER}), second)
    assert updated(once, second) is None
    found = sources(updated(once, third), notes=True)
    assert [each for each in found if "def double" in each] == [third["stub"], ANSWER]
    assert sum("has been updated" in each for each in found) == 1


def test_a_notebook_whose_editor_dropped_the_ids():
    theirs = json.loads(worked(OLD | {"stub": ANSWER}))
    for cell in theirs["cells"]:
        del cell["id"]
    found = sources(updated(json.dumps(theirs), OLD | {"md-title": "# Doubling"}))
    assert found[0] == "# Doubling" and found[-3:] == [ANSWER, CHECK, "The end."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_how_the_file_was_saved_makes_no_difference(encoding):
    theirs, new = OLD | {"stub": ANSWER + "  # é"}, OLD | {"md-title": "# Doubling"}
    on_windows = {id_: source.replace("\n", "\r\n") for id_, source in theirs.items()}
    found = sources(updated(worked(on_windows).encode(encoding), new))
    assert [each.replace("\r", "") for each in found] == sources(updated(worked(theirs), new))


@pytest.mark.parametrize(
    "text", ["", "[]", '{"cells": [1]}', worked(OLD)[:200], json.dumps(notebook({"a": "1"}))]
)
def test_what_is_not_this_lesson_is_refused(text):
    with pytest.raises(ValueError, match=r"damaged|nothing in common"):
        updated(text, OLD)


@pytest.mark.parametrize("name", NAMES)
def test_a_worked_lesson_of_the_first_release(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (lesson,) = (each.read_bytes() for each in lessons() if each.name == name)
    old = worked_notebook(name)
    text = update(name, nbformat.writes(old), lesson, "old.ipynb")
    found, new = sources(text, notes=True), sources(lesson, notes=True)
    answers = [cell.source for cell in old.cells if MINE in cell.source]
    assert answers and all(found.count(each) == 1 for each in answers)
    prose = [each.source for each in nbformat.reads(text, 4).cells if each.cell_type == "markdown"]
    assert [each for each in prose if each in new or not each.startswith(">")] == [
        each.source for each in nbformat.reads(lesson, 4).cells if each.cell_type == "markdown"
    ]

    # Each answer is in force when its check runs, with all the names that it uses.
    names, verdicts = {"__name__": "__main__", "display": print}, {}
    for cell in nbformat.reads(text, 4).cells:
        if cell.cell_type == "code":
            with redirect_stdout(io.StringIO()), suppress(SyntaxError):  # Such as a magic.
                exec(compile(cell.source, "<cell>", "exec"), names)
            if cell.source.startswith("lesson.check("):
                verdicts[cell.source] = eval(cell.source, names)
    for check in {cell.source for cell in old.cells} & set(verdicts):
        assert verdicts[check].status != "not attempted", check
        assert "NameError" not in verdicts[check].message
