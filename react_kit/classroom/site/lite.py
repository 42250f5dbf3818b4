"""Lay out what JupyterLite builds from, and run its build."""

import json
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import (  # type: ignore[import-untyped]
    PYODIDE_KERNEL_NPM_NAME,
    PYODIDE_KERNEL_PLUGIN_ID,
    PYODIDE_VERSION,
)

from react_kit.classroom.assignment import Assignment
from react_kit.classroom.site.pages import COURSE
from react_kit.classroom.site.programs import run
from react_kit.classroom.site.runtime import PRELOADED, write_runtime
from react_kit.course import updating

AUTOSAVE_SECONDS = 2  # JupyterLab's own two minutes would lose work to a closed tab.
_EXTENSIONS = PYODIDE_KERNEL_NPM_NAME, "@jupyter-widgets/jupyterlab-manager"


def build_lite(source: Path, site: Path, assignments: Sequence[Assignment]) -> dict[str, str]:
    """For each lesson that cannot run, return an import that a browser lacks."""
    extensions = [*map(_installed_extension, _EXTENSIONS), _our_extension(source / "extension")]
    build = {
        "apps": ["lab"],
        "output_dir": str(site),
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        # Whatever else the teacher has added to JupyterLab stays out of the site.
        "ignore_sys_prefix": True,
        "federated_extensions": [str(each) for each in extensions],
    }
    for assignment in assignments:
        assignment.write(source / "files")
        lesson = updating.stamped(json.loads(assignment.files[assignment.name]))
        (source / "files" / assignment.name).write_text(updating.as_text(lesson), "utf-8")
    lacking = write_runtime(source / "static" / "pyodide", PYODIDE_VERSION, assignments)
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": _settings()}
    (source / "jupyter-lite.json").write_text(json.dumps(config))
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}))
    run([sys.executable, "-m", "jupyterlite_core", "build"], source, "JupyterLite's build failed")
    return lacking


def _settings() -> dict[str, Any]:
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": PRELOADED}}
    return {
        "appName": COURSE,
        "exposeAppInBrowser": True,  # As `jupyterapp`, through which the tests drive it.
        "disabledExtensions": ["@jupyterlite/application-extension:logo"],  # For the link home.
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
        "settingsOverrides": {
            "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": AUTOSAVE_SECONDS},
            "@jupyterlab/notebook-extension:tracker": {
                "autoStartDefaultKernel": True,
                "codeCellConfig": {"lineWrap": True},
            },
            "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
        },
    }


def _installed_extension(name: str) -> Path:
    for folder in map(Path, jupyter_path("labextensions", name)):
        if folder.is_dir():
            return folder
    raise ValueError(f"Jupyter cannot find its extension {name}. Reinstall the kit's [site] extra.")


def _our_extension(folder: Path) -> Path:
    """extension.js as a JupyterLab extension, with the Python that it runs beside it."""
    script = Path(__file__).with_name("extension.js")
    folder.mkdir(parents=True)
    for file in script, updating.__file__, updating.FIRST_STAMPS:
        shutil.copy(file, folder)
    build = {"load": script.name, "extension": "./extension"}
    package = {"name": "react-kit", "version": "1.0.0", "jupyterlab": {"_build": build}}
    (folder / "package.json").write_text(json.dumps(package))
    return folder
