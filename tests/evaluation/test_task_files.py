import pytest

from react_kit.evaluation import Task, load_tasks

TWO = [Task("Où?", "1.50", "a"), Task("Who?", None, "")]


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("t.csv", "question,answer,kind\nOù?,1.50,a\nWho?,I don't know,\n", "utf-8"),
        (
            "t.CSV",
            "Quiz\r\n\r\nKind;Answer;Question;Notes\r\na;1.50;Où?;x\r\n;I don’t know;Who?;",
            "cp1252",
        ),
        ("t.tsv", "question\tanswer\tkind\nOù?\t1.50\ta\nWho?\tI do not know.\t\n", "utf-16"),
        (
            "t.jsonl",
            '{"question": "Où?", "answer": 1.50, "kind": "a"}\n\n'
            '{"Question": "Who?", "answer": null, "other": [1]}',
            "utf-8-sig",
        ),
    ],
)
def test_reads_files_as_people_save_them(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert load_tasks(tmp_path / name) == TWO


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.csv", "question,reply\nWho?,Ada\n", 'nothing is called "answer"'),
        ("t.csv", "question,answer\nWho?,Ada\nWhy?,\n", "line 3: the answer is empty"),
        ("t.csv", "question;answer\nHow many?;1.250\n", "line 2: 1.250 could mean"),
        ("t.csv", "question,answer\n,Ada\n", "line 2: a question needs"),
        ("t.csv", "question,answer\nHow many?,1,250\n", "line 2.*column 3"),
        ("t.csv", "question,answer,Answer\nWho?,a,b\n", "given twice"),
        ("t.jsonl", '{"question": "Who?", "answer": "Ada"}\n{"question', "line 2: each line"),
        ("t.jsonl", '{"question": "Who?", "answer": ["a", "b"]}', "one piece of text"),
        ("t.jsonl", "[" * 100_000, "line 1: each line"),
        ("t.jsonl", "\n", "no tasks"),
        ("t.docx", "", "Save it as one"),
    ],
    ids=lambda value: value[:20],
)
def test_names_the_line_and_the_cause(tmp_path, name, text, message):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        load_tasks(tmp_path / name)


def test_decimal_commas_in_a_file_with_semicolons(tmp_path):
    (tmp_path / "t.csv").write_text("question;answer\nHalf of 3?;1,5\nHow far?;1.250 km\n")
    half, far = load_tasks(tmp_path / "t.csv")
    assert half.accepts("1.5")
    assert far.accepts("1250 km")


def test_an_empty_row_loses_no_task(tmp_path):
    (tmp_path / "t.csv").write_text("question,answer\nHow many?,1\n\nWho?,Ada\nHow far?,2\n")
    assert [task.answer for task in load_tasks(tmp_path / "t.csv")] == ["1", "Ada", "2"]
