"""Run a lesson's cells in this process, to get at its solutions and its stubs."""

import ast
import asyncio
import io
import json
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

from react_kit.course.copies import strip_solutions

SOLUTIONS = Path(__file__).parents[2] / "notebooks" / "solutions"


def code_cells(number):
    (path,) = SOLUTIONS.glob(f"{number}_*.ipynb")
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


@cache
def namespace(number, solved):
    names = {"__name__": "__main__", "display": lambda *shown: None}
    with redirect_stdout(io.StringIO()):
        for source in code_cells(number):
            run_cell(source if solved else strip_solutions(source), names)
    return names


def run_cell(source, names):
    """As in a notebook, a cell may use `await`."""
    code = compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    if waiting := eval(code, names):
        asyncio.run(waiting)


def grade(lesson, name, code, seed=0):
    """Grade `code` as if it had been typed into the solved notebook."""
    names = dict(namespace(lesson.number, solved=True))
    exec(compile(code, "<cell>", "exec"), names)
    return lesson.exercises[name].grade(names, seed)
