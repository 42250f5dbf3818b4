"""react-kit lab [DIR] [-- JUPYTERLAB ARGUMENTS]"""

import argparse
import json
import os
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

from react_kit.course.library import (
    check_installed_kit_is_current,
    copy_lessons,
    lessons,
    update_copy,
)

_LAB_CONFIG = {
    "page_config": {"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}},
    "default_setting_overrides": {
        "@jupyterlab/notebook-extension:tracker": {"codeCellConfig": {"lineWrap": True}}
    },
}
OFFLINE = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
_PYTEST_SETTINGS = "pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg"
_PYTEST_INI = """\
# Your tests can import your modules, and pytest ignores the settings of the folders above.
[pytest]
pythonpath = .
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("react-lessons"),
        metavar="DIR",
        help="default: %(default)s",
    )
    parser.epilog = "Arguments after -- go to JupyterLab, such as: react-kit lab -- --port 8899"


def run(options: argparse.Namespace) -> int:
    folder = options.folder.expanduser()
    try:
        check_installed_kit_is_current()
    except ValueError as advice:
        print(advice)
    added = prepare(folder)
    command = [sys.executable, "-m", "jupyterlab", *OFFLINE, *_terminal_with_our_commands()]
    if len(added) == len(lessons()):
        command.append(f"--LabApp.default_url=/lab/tree/{added[0]}")
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options.passed_on:
        command.append("--allow-root")  # As in most containers. It still listens only on loopback.
    command += options.passed_on
    _configure_jupyterlab(folder)
    os.chdir(folder)
    if sys.platform != "win32":
        os.execv(sys.executable, command)  # So that Ctrl-C goes to JupyterLab itself.
    return subprocess.call(command)


def prepare(folder: Path) -> list[str]:
    """Add and update the lessons, say what changed, and return the names of those added."""
    added = copy_lessons(folder)
    print(f"Your lessons are in {folder}{f' ({len(added)} added)' if added else ''}.", flush=True)
    if _holds_the_course_itself(folder.resolve()):
        return added
    for lesson in lessons():
        try:
            if kept := update_copy(folder / lesson.name, lesson):
                print(f"Updated {lesson.name}, with your own cells. The old one is {kept}.")
        except (ValueError, OSError) as error:
            print(f"Left {lesson.name} as it is: {error}. For a fresh copy, move it away.")
    sys.stdout.flush()
    if not any((folder / name).exists() for name in _PYTEST_SETTINGS):
        with suppress(OSError):
            (folder / "pytest.ini").write_text(_PYTEST_INI)
    return added


def _holds_the_course_itself(folder: Path) -> bool:
    """An author's notebooks, which only `react-kit refresh` may rewrite."""
    return folder.name == "solutions" or folder == Path(str(lessons()[0])).resolve().parent


def _terminal_with_our_commands() -> list[str]:
    """Put this Python's commands first on the path, and return JupyterLab's options for that."""
    paths = sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)
    os.environ["PATH"] = os.pathsep.join(paths)
    if sys.platform == "win32" or sys.stdout.isatty():
        return []
    # Jupyter would start a login shell here, and Debian's sets the path anew.
    shell = {"shell_command": [os.environ.get("SHELL") or "sh"]}
    return [f"--ServerApp.terminado_settings={shell!r}"]


def _configure_jupyterlab(folder: Path) -> None:
    """JupyterLab takes these only from files. Keep them with the lessons, out of the user's own."""
    config = folder.resolve() / ".react-kit"
    with suppress(OSError):  # In a read-only folder, the defaults are better than no JupyterLab.
        (config / "labconfig").mkdir(parents=True, exist_ok=True)
        for name, settings in _LAB_CONFIG.items():
            (config / "labconfig" / f"{name}.json").write_text(json.dumps(settings))
    paths = [os.environ.get("JUPYTER_CONFIG_PATH"), str(config)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
