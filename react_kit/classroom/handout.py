"""A zip for students: the lessons, the kit, and a page that says how to start."""

import platform
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from html import escape
from pathlib import Path

from react_kit.classroom.assignment import Assignment
from react_kit.classroom.pages import page
from react_kit.classroom.wheel import license_text, make_wheel
from react_kit.course.library import lessons


def handout(assignments: Sequence[Assignment], with_wheels: bool = False) -> dict[str, bytes]:
    """What the zip holds, by name."""
    with tempfile.TemporaryDirectory() as temporary:
        wheel = make_wheel(Path(temporary))
        wanted = lesson_extras(assignments)
        if with_wheels:
            _download(f"{wheel}{wanted}", wheel.parent)
        contents = {
            f"wheels/{each.name}": each.read_bytes() for each in sorted(wheel.parent.iterdir())
        }
    for assignment in assignments:
        contents |= {f"lessons/{name}": content for name, content in assignment.files.items()}
    sheet = _start_sheet(assignments, f"wheels/{wheel.name}{wanted}", with_wheels)
    return {"START.html": sheet.encode(), "LICENSE": license_text().encode(), **contents}


def lesson_extras(assignments: Sequence[Assignment]) -> str:
    """What to write after the wheel's name, so that pip installs all that these lessons need."""
    extras = sorted({extra for assignment in assignments for extra in assignment.extras})
    return f"[{','.join(extras)}]" if extras else ""


def _download(requirement: str, folder: Path) -> None:
    command = [
        sys.executable,
        "-m",
        "pip",
        "download",
        "--only-binary=:all:",
        "--dest",
        str(folder),
    ]
    done = subprocess.run([*command, requirement], capture_output=True, text=True, errors="replace")
    if done.returncode:
        cause = "\n".join(done.stderr.strip().splitlines()[-3:])
        raise OSError(f"pip could not download the wheels, which needs a network:\n{cause}")


def _start_sheet(assignments: Sequence[Assignment], requirement: str, offline: bool) -> str:
    install = (
        f'-m pip install {"--no-index --find-links wheels " if offline else ""}"{requirement}"'
    )
    version = ".".join(platform.python_version_tuple()[:2])
    system = platform.system().replace("Darwin", "macOS")
    needs = (
        f"Python {version} on {system} ({platform.machine()}). You need no network"
        if offline
        else "Python 3.11 or later, and a network for the install"
    )

    # `lab` would take a teacher's own version of a lesson for an old one, and replace it.
    ours = {each.read_bytes() for each in lessons()}
    opener = "react_kit lab" if all(a.files[a.name] in ours for a in assignments) else "jupyterlab"

    def commands(python: str, in_venv: str) -> str:
        lines = (
            f"{python} -m venv .venv",
            f"{in_venv} {install}",
            f"{in_venv} -m {opener} lessons",
        )
        return "<pre>" + escape("\n".join(lines)) + "</pre>"

    names = ", ".join(f"<code>{escape(each.name)}</code>" for each in assignments)
    return page(
        "Start here",
        f"<p>You need {escape(needs)}. The lessons use no account and no API key.</p>",
        "<h2>1. Install and open</h2>",
        "<p>Unzip this file, and open a terminal in the folder that holds this page. "
        "On macOS or Linux:</p>",
        commands(f"python{version}" if offline else "python3", ".venv/bin/python"),
        "<p>On Windows:</p>",
        commands(f"py -{version}" if offline else "py", r".venv\Scripts\python"),
        "<p>Next time, you need only the last line.</p>",
        "<h2>2. Work</h2>",
        f"<p>Open {names}.</p><p>Run each cell with Shift+Enter. The cell after each exercise "
        "checks your answer. Keep the name that the exercise gives to it.</p>",
        "<h2>3. Hand in</h2>",
        "<p>Type your full name in the first cell. Save, and hand in one <code>.ipynb</code> file "
        "for each lesson. Your code is run again on new inputs, so an answer must work in "
        "general.</p>",
        "<h2>If something goes wrong</h2>",
        "<p>Run the last line with <code>react_kit doctor</code> in place of "
        f"<code>{opener} lessons</code>. It says what to mend.</p>",
    )
