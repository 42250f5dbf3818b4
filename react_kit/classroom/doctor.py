"""Examine an installation. Each finding that is wrong comes with the command that mends it."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, NamedTuple

from react_kit import Agent, KnowledgeBase, MockLLM, calculator
from react_kit.classroom import sandbox
from react_kit.classroom.assignment import find_assignment
from react_kit.classroom.grading import try_checks
from react_kit.classroom.records import Settings
from react_kit.course.library import lessons

PYTHON = f'"{sys.executable}"' if " " in sys.executable else sys.executable
_REINSTALL = f"In the kit's folder, run: {PYTHON} -m pip install --force-reinstall ."
_OPTIONAL = {
    "langgraph": "lesson 10",
    "langchain": "lesson 10",
    "openai": "lessons 13, 14 and 16",
    "mcp": "lesson 15",
}
_REGISTER = f"{PYTHON} -m ipykernel install --user --name"


class Finding(NamedTuple):
    level: Literal["ok", "note", "problem"]
    text: str
    remedy: str = ""


def examine() -> Iterator[Finding]:
    yield Finding("ok", f"Python {sys.version.split()[0]} at {sys.executable}")
    yield _attempt(_search_works, "Install a Python from python.org, whose SQLite has FTS5.")
    yield _attempt(_agent_runs, _REINSTALL)
    yield _attempt(_lessons_are_there, _REINSTALL)
    for module in "jupyterlab", "ipykernel", "ipywidgets":
        yield _installed(module, "problem", "the notebooks")
    for module, users in _OPTIONAL.items():
        yield _installed(module, "note", users)
    if find_spec("jupyter_client"):
        yield from _kernels()
    yield from _other_jupyter()
    yield from _checks_run()
    yield Finding("note", f"For teachers: {sandbox.protection()}")


def _checks_run() -> Iterator[Finding]:
    """Try each lesson's checks as `grade` does."""

    def trouble(name: str) -> Finding | None:
        assignment = find_assignment(name)
        try:
            try_checks(assignment)
        except (ValueError, OSError) as error:
            missing = re.search(r"No module named '([a-z]+)", str(error))
            if missing and re.search(f"(from|import) {missing[1]}", "\n".join(assignment.cells)):
                return Finding("note", str(error))  # The lesson is about an optional package.
            return Finding("problem", f"The grader does not work. {error}", _REINSTALL)
        return None

    with ThreadPoolExecutor(Settings.jobs) as pool:
        findings = list(pool.map(trouble, [each.name for each in lessons()]))
    if sound := findings.count(None):
        yield Finding("ok", f"The grader can run the checks of {sound} lessons")
    yield from filter(None, findings)


def _attempt(test: Callable[[], str], remedy: str) -> Finding:
    try:
        return Finding("ok", test())
    except Exception as error:
        return Finding("problem", f"{test.__doc__} {type(error).__name__}: {error}", remedy)


def _search_works() -> str:
    """SQLite cannot search text."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE VIRTUAL TABLE pages USING fts5(text)")
    return "SQLite can search text"


def _agent_runs() -> str:
    """The agent does not run."""
    agent = Agent(MockLLM(), [KnowledgeBase.load().search, calculator])
    if (trace := agent.run("What is the capital of France?")).answer != "Paris":
        raise ValueError(f"it answered {trace.answer!r} ({trace.stop_reason})")
    return "The agent runs, and finds its data"


def _lessons_are_there() -> str:
    """The lessons are missing."""
    if not (found := lessons()):
        raise FileNotFoundError("no notebooks are installed")
    return f"{len(found)} lessons are installed"


def _installed(module: str, level: Literal["note", "problem"], needed_by: str) -> Finding:
    if find_spec(module):
        return Finding("ok", f"{module} is installed")
    text = f"{module} is not installed, and is needed by {needed_by}."
    return Finding(level, text, f"Run: {PYTHON} -m pip install {module}")


def _kernels() -> Iterator[Finding]:
    """The notebooks ask for the kernel named python3, which may be some other Python."""
    from jupyter_client.kernelspec import KernelSpecManager

    remedy = f"Run: {_REGISTER} react-kit   Then choose Kernel > Change Kernel > react-kit."
    specs = {name: each["spec"] for name, each in KernelSpecManager().get_all_specs().items()}
    if "python3" not in specs:
        yield Finding(
            "problem", "Jupyter has no kernel named python3.", f"Run: {_REGISTER} python3"
        )
    elif _has_kit(specs["python3"]):
        yield Finding("ok", "Jupyter's python3 kernel can import react_kit")
    else:
        python = " ".join(specs["python3"]["argv"][:1])
        text = (
            f"Wrong kernel: Jupyter's python3 kernel runs {python}, which cannot import react_kit."
        )
        if "react-kit" in specs and _has_kit(specs["react-kit"]):
            yield Finding(
                "note", text, "In each notebook, choose Kernel > Change Kernel > react-kit."
            )
        else:
            yield Finding("problem", text, remedy)


def _has_kit(spec: dict[str, Any]) -> bool:
    python = next(iter(spec["argv"]), "")
    if python in ("python", "python3", "python{}.{}".format(*sys.version_info)):
        python = sys.executable  # Jupyter reads these as "the Python that I run in".
    try:
        with tempfile.TemporaryDirectory() as elsewhere:  # Where no checkout can stand in for it.
            done = subprocess.run(
                [python, "-c", "import react_kit, ipykernel"],
                cwd=elsewhere,
                env={**os.environ, **spec.get("env", {})},
                capture_output=True,
                timeout=60,
            )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0


def _other_jupyter() -> Iterator[Finding]:
    found = shutil.which("jupyter")
    if found and not Path(found).resolve().is_relative_to(Path(sys.prefix).resolve()):
        yield Finding(
            "note",
            f"The `jupyter` command is {found}, which may belong to another Python.",
            f"If a notebook cannot import react_kit, start with: {PYTHON} -m react_kit lab",
        )
