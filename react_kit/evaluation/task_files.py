"""Read tasks from a table or from JSON Lines."""

import json
from collections.abc import Iterator
from importlib.resources import files
from os import PathLike
from os.path import expanduser
from pathlib import Path

from react_kit.evaluation.judging import declines
from react_kit.evaluation.tasks import Task
from react_kit.files import FileError
from react_kit.files.numbers import in_english
from react_kit.files.tables import csv_tables
from react_kit.files.text import read_text, tidy, unfenced
from react_kit.files.workbooks import NOT_CALCULATED, workbook_tables
from react_kit.protocol.moves import I_DONT_KNOW
from react_kit.runtime.validation import MAX_QUESTION_LENGTH

COLUMNS = ("question", "answer", "kind")
EXAMPLE = '{"question": "What is 2 + 2?", "answer": "4"}'
Records = Iterator[tuple[int, list[tuple[str, object]]]]  # Each line's number and named values.


def load_tasks(path: str | PathLike[str] | None = None) -> list[Task]:
    """Read a .csv, .tsv, .xlsx or .jsonl file of your own, or else the bundled tasks."""
    source = str(files("react_kit.mock_data") / "tasks.csv") if path is None else expanduser(path)  # noqa: PTH111
    readers = dict.fromkeys([".csv", ".tsv", ".xlsx"], _rows)
    readers |= dict.fromkeys([".jsonl", ".ndjson"], _json_lines)
    if not (reader := readers.get(Path(source).suffix.lower())):
        raise FileError(
            f"{source}: tasks go in a .csv, .tsv, .xlsx or .jsonl file. Save it as one."
        )
    tasks = [_task(values, f"{source}, line {line}") for line, values in reader(source)]
    if not tasks:
        raise FileError(f"{source}: there are no tasks in the file. Add a line such as {EXAMPLE}")
    return tasks


def _rows(source: str) -> Records:
    is_a_workbook = source.lower().endswith(".xlsx")
    tables = (
        workbook_tables(source)
        if is_a_workbook
        else csv_tables(unfenced(read_text(source)), source)
    )
    # A workbook may have other sheets beside its tasks.
    with_tasks = [each for each in tables if "question" in map(str.lower, each.header)]
    for table in with_tasks if is_a_workbook and with_tasks else tables:
        answers = [i for i, name in enumerate(table.header) if name.lower() == "answer"]
        if table.separator != ";":  # Only semicolons hint at decimal commas.
            table = table._replace(separator=",")
        # A task that is left out would change every score, so here it stops the load.
        problems = table.skipped + in_english(table, answers)
        problems += [
            f"line {line}: a formula has no saved result. Save the file in Excel."
            for line, cells in table.rows
            if NOT_CALCULATED in cells
        ]
        if problems:
            raise FileError(f"{source}, {table.place}{problems[0]}")
        for row in table.rows:
            yield row.line, list(zip(table.header, row.cells, strict=True))


def _json_lines(source: str) -> Records:
    for number, line in enumerate(unfenced(read_text(source)).split("\n"), 1):
        if not line.strip():
            continue
        try:
            # Objects come as tuples of pairs, so a repeated key shows. Numbers keep their digits.
            data = json.loads(line, object_pairs_hook=tuple, parse_int=str, parse_float=str)
        except (ValueError, RecursionError):
            data = None
        if not isinstance(data, tuple):
            raise FileError(f"{source}, line {number}: each line must be JSON such as {EXAMPLE}")
        yield number, list(data)


def _task(values: list[tuple[str, object]], where: str) -> Task:
    found: dict[str, str] = {}
    for label, value in values:
        if (name := tidy(label).lower()) not in COLUMNS:
            continue
        if name in found:
            raise FileError(f'{where}: "{name}" is given twice. Remove or rename one.')
        if isinstance(value, bool):
            value = "yes" if value else "no"
        if value is None:
            value = I_DONT_KNOW if name == "answer" else ""
        if not isinstance(value, str):
            raise FileError(f'{where}: "{name}" must be one piece of text or one number.')
        found[name] = tidy(value)
    for name in COLUMNS[:2]:
        if name not in found:
            raise FileError(f'{where}: nothing is called "{name}". Give a column or key that name.')
    # An empty answer is more often forgotten than meant, so it does not stand for giving up.
    if not found["answer"]:
        raise FileError(f'{where}: the answer is empty. If there is none, write "{I_DONT_KNOW}".')
    if not 0 < len(found["question"]) <= MAX_QUESTION_LENGTH:
        raise FileError(f"{where}: a question needs 1 to {MAX_QUESTION_LENGTH:,} characters.")
    answer = None if declines(found["answer"]) else found["answer"]
    return Task(found["question"], answer, found.get("kind", ""))
