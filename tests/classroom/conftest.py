import csv
import json
import shutil
from pathlib import Path

import pytest

from react_kit.classroom.assignment import find_assignment
from react_kit.classroom.grading import grading
from react_kit.classroom.notebook_files import code_cells
from react_kit.classroom.records import Settings

EXAMPLE = Path(__file__).parents[2] / "docs" / "example-lesson"


class Room:
    """Writes submissions and grades them. One run takes a whole class, since starting is slow."""

    example = EXAMPLE
    untouched = find_assignment("13", EXAMPLE).cells
    solved = code_cells((EXAMPLE / "solutions" / "13_counting_words.ipynb").read_bytes())

    @staticmethod
    def notebook(cells):
        cells = [{"cell_type": "code", "source": cell} for cell in cells]
        return json.dumps({"cells": cells}).encode()

    def hand_in(self, folder, work):
        folder.mkdir(parents=True, exist_ok=True)
        for student, cells in work.items():
            content = cells if isinstance(cells, bytes) else self.notebook(cells)
            (folder / f"{student}.ipynb").write_bytes(content)
        return folder

    def grade(self, folder, work, lesson="13", course=EXAMPLE, **settings):
        assignment = find_assignment(lesson, course)
        with grading(self.hand_in(folder, work), assignment, Settings(**settings)) as job:
            return {grade.submission.student.label: grade for grade in job.grades}

    @staticmethod
    def rows(path):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    @staticmethod
    def copy_example(folder):
        return shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("__pycache__"))


@pytest.fixture(scope="session")
def room():
    return Room()
