"""Python for the browser: Pyodide, and every package that a lesson imports.

Pyodide's lock file lists hundreds of packages, kept on a public server. Ours lists only those that
the site holds. npm and pip do the fetching, so a mirror that they are set to use is used here too.
"""

import hashlib
import json
import shutil
import tarfile
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from react_kit.classroom.assignment import Assignment
from react_kit.classroom.site.imports import imports_of
from react_kit.classroom.site.programs import run
from react_kit.classroom.site.wheels import NoWheel, Wheels, name_of
from react_kit.classroom.wheel import make_wheel

LOCK = "pyodide-lock.json"
KIT = "react-kit"
_INTERPRETER = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", LOCK
_FOR_THE_KERNEL = "micropip", "ipython", "jedi"
_FOR_THE_WIDGETS = "ipywidgets", "comm"
PRELOADED = (*_FOR_THE_WIDGETS, KIT)  # The rest load when a cell imports them.


def write_runtime(
    folder: Path, pyodide_version: str, assignments: Sequence[Assignment]
) -> dict[str, str]:
    """Fill `folder`. For each lesson that cannot run, return an import that a browser lacks."""
    folder.mkdir(parents=True)
    _fetch_interpreter(folder, pyodide_version)
    lock = json.loads((folder / LOCK).read_text("utf-8"))
    with tempfile.TemporaryDirectory() as scratch:
        wheels = Wheels(Path(scratch), lock["info"])
        _fetch_what_every_lesson_needs(wheels, lock["packages"])
        loads, lacking = plan_imports(wheels, assignments)
        lock["packages"] = lock_entries(wheels, loads, folder)
    (folder / LOCK).write_text(json.dumps(lock, indent=1), "utf-8")
    return lacking


def _fetch_what_every_lesson_needs(wheels: Wheels, locked: Mapping[str, Any]) -> None:
    needs = {name: entry["depends"] for name, entry in locked.items()}
    kernel = with_dependencies(needs, _FOR_THE_KERNEL)
    versions = {name: locked[name]["version"] for name in kernel}
    # The widgets must match their JavaScript, which is copied from this machine.
    versions |= {name: metadata.version(name) for name in _FOR_THE_WIDGETS}
    try:
        wheels.fetch(f"{name}=={version}" for name, version in versions.items())
        wheels.depends |= {name: set(map(canonicalize_name, needs[name])) for name in kernel}
        wheels.add(make_wheel(wheels.folder))
        wheels.fetch_with_requirements([Requirement(KIT)])
    except NoWheel as error:
        raise ValueError(f"pip found no {error} for the browser. Every lesson needs it.") from None


def plan_imports(
    wheels: Wheels, assignments: Sequence[Assignment]
) -> tuple[dict[str, set[str]], dict[str, str]]:
    """The packages to load when a cell imports each module, and what each lesson lacks."""
    always = with_dependencies(wheels.depends, [*_FOR_THE_KERNEL, *PRELOADED])
    providers = _providers(wheels)

    @cache
    def is_missing(module: str) -> bool:
        wanted = [each for each in providers.get(module, []) if name_of(each) not in always]
        try:
            wheels.fetch_with_requirements(wanted)
        except NoWheel:
            return True
        return module not in providers

    loads: dict[str, set[str]] = {}
    lacking: dict[str, str] = {}
    for assignment in assignments:
        imports = imports_of(assignment)
        if missing := next(filter(is_missing, sorted(set().union(*imports.values()))), None):
            lacking[assignment.name] = missing
            continue
        for written, modules in imports.items():
            if packages := {name_of(each) for m in modules for each in providers[m]} - always:
                loads[written] = packages
    return loads, lacking


def _providers(wheels: Wheels) -> dict[str, list[Requirement]]:
    """The packages behind each module: installed here, or the kit's extras. None is guessed."""
    extras = wheels.distribution(KIT).metadata.get_all("Provides-Extra") or []
    optional = [each for extra in extras for each in wheels.requirements(KIT, extra)]
    installed = metadata.packages_distributions()
    return {name_of(each).replace("-", "_"): [each] for each in optional} | {
        module: [Requirement(name) for name in names] for module, names in installed.items()
    }


def lock_entries(wheels: Wheels, loads: Mapping[str, set[str]], folder: Path) -> dict[str, Any]:
    """Move the wheels that are in use to `folder`, and return the lock file's packages."""
    roots = [*_FOR_THE_KERNEL, *PRELOADED, *(name for each in loads.values() for name in each)]
    entries = {
        name: shelve(wheels.files[name], folder) | {"depends": sorted(wheels.depends[name])}
        for name in sorted(with_dependencies(wheels.depends, roots))
    }
    # Pyodide loads one package for an import, and a module of ours may need several. So each
    # module gets an entry that depends on those, and whose own wheel is small and loaded already.
    for module, packages in loads.items():
        name = canonicalize_name(f"import-{module}")
        entries[name] = entries["comm"] | {
            "name": name,
            "imports": [module],
            "depends": sorted(packages),
        }
    return entries


def with_dependencies(depends: Mapping[str, Iterable[str]], wanted: Iterable[str]) -> set[str]:
    found: set[str] = set()
    waiting = list(wanted)
    while waiting:
        if (name := canonicalize_name(waiting.pop())) not in found:
            found.add(name)
            waiting += depends[name]
    return found


def shelve(wheel: Path, folder: Path) -> dict[str, Any]:
    """Move a wheel into a subfolder named for its checksum, and return its entry for the lock.

    A rebuilt kit may keep its version, and a browser must not take it for the one in its cache.
    """
    name, version, *_ = parse_wheel_filename(wheel.name)
    checksum = hashlib.sha256(wheel.read_bytes()).hexdigest()
    shelf = folder / checksum[:12]
    shelf.mkdir()
    shutil.move(wheel, shelf)
    return {
        "name": name,
        "version": str(version),
        "file_name": f"{shelf.name}/{wheel.name}",
        "sha256": checksum,
        "imports": [],
        "install_dir": "site",
        "package_type": "package",
        "unvendored_tests": False,
    }


def _fetch_interpreter(folder: Path, version: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        command = [shutil.which("npm") or "npm", "pack", f"pyodide@{version}"]
        run(command, Path(scratch), f"npm could not fetch Pyodide {version}")
        with tarfile.open(Path(scratch, f"pyodide-{version}.tgz")) as archive:
            for name in _INTERPRETER:
                content = archive.extractfile(f"package/{name}")
                assert content is not None
                (folder / name).write_bytes(content.read())
