"""Fetch the wheels that run in Pyodide, with all that they require there.

pip judges a requirement's markers by this machine, whatever platform it is asked for. So it is
asked for one level of requirements at a time, and the markers are judged here.
"""

import re
import sys
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from react_kit.classroom.site.programs import run


class NoWheel(ValueError):
    """A package has no build for the browser. The message is its name."""


class Wheels:
    """The wheels fetched so far, and what each requires, by the package's canonical name."""

    def __init__(self, folder: Path, pyodide: Mapping[str, str]) -> None:
        """`pyodide` is the "info" of its lock file."""
        self.folder, self._pyodide = folder, pyodide
        self.files: dict[str, Path] = {}
        self.depends: dict[str, set[str]] = {}

    def add(self, wheel: Path) -> str:
        name = parse_wheel_filename(wheel.name)[0]
        self.files[name] = wheel.replace(self.folder / wheel.name)
        self.depends[name] = set()
        return name

    def fetch(self, requirements: Iterable[str]) -> None:
        """Just these, without what they require."""
        python, abi = self._pyodide["python"], self._pyodide["abi_version"]
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command += [f"--platform=pyemscripten_{abi}_wasm32", f"--python-version={python}"]
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            try:
                run([*command, *requirements], Path(scratch), "pip could not fetch the packages")
            except OSError as error:
                missing = re.search(r"No matching distribution found for ([\w.-]+)", str(error))
                if not missing or "Retrying" in str(error):  # Then the network is at fault.
                    raise
                raise NoWheel(canonicalize_name(missing[1])) from None
            for wheel in sorted(Path(scratch).glob("*.whl")):
                self.add(wheel)

    def fetch_with_requirements(self, wanted: list[Requirement]) -> None:
        """Raises NoWheel. Versions are those installed here, with which the lessons were run."""
        found: dict[tuple[str, str], list[Requirement]] = {}  # By package and extra.
        while wanted:
            self._fetch_best({name_of(each): each for each in wanted})
            level = {(name_of(each), extra) for each in wanted for extra in ("", *each.extras)}
            new = {each: self.requirements(*each) for each in sorted(level - found.keys())}
            wanted = [each for required in new.values() for each in required]
            found |= new
        for (name, _), required in found.items():
            self.depends[name] |= {name_of(each) for each in required} - {name}

    def requirements(self, name: str, extra: str = "") -> list[Requirement]:
        python = self._pyodide["python"]
        browser = {
            "extra": extra,
            "os_name": "posix",
            "platform_machine": "wasm32",
            "platform_system": "Emscripten",
            "python_full_version": python,
            "python_version": python.rpartition(".")[0],
            "sys_platform": "emscripten",
        }
        listed = map(Requirement, self.distribution(name).requires or ())
        return [each for each in listed if not each.marker or each.marker.evaluate(browser)]

    def distribution(self, name: str) -> metadata.Distribution:
        return next(iter(metadata.distributions(path=[str(self.files[name])])))

    def _fetch_best(self, wanted: Mapping[str, Requirement]) -> None:
        """If the installed version has no build for the browser, any allowed version will do."""
        allowed = {name: f"{name}{wanted[name].specifier}" for name in wanted - self.files.keys()}
        asked = dict(allowed)
        for name in allowed:
            with suppress(metadata.PackageNotFoundError):
                asked[name] = f"{name}=={metadata.version(name)}"
        while asked:
            try:
                self.fetch(sorted(asked.values()))
                return
            except NoWheel as error:
                if asked.get(name := str(error)) == allowed.get(name):
                    raise
                asked[name] = allowed[name]


def name_of(requirement: Requirement) -> str:
    return canonicalize_name(requirement.name)
