"""Which packages go to the site. pip fetches them from a folder of tiny wheels."""

import hashlib
import os
from zipfile import ZipFile

import nbformat
import pytest
from packaging.requirements import Requirement

from react_kit.classroom.assignment import Assignment, find_assignments
from react_kit.classroom.site import runtime
from react_kit.classroom.site.imports import imports_of
from react_kit.classroom.site.wheels import Wheels

INDEX = {
    "react_kit-1-py3-none-any": [
        "plain",
        "server; sys_platform != 'emscripten'",
        "client; extra == 'a'",
        "protocol; extra == 'b'",
    ],
    "plain-1-py3-none-any": ["Small_Part"],
    "small_part-1-py3-none-any": [],
    "client-1-py3-none-any": ["fast; sys_platform == 'emscripten'", "idna"],
    "fast-1-cp314-cp314-pyemscripten_2026_0_wasm32": [],
    "idna-0.1-py3-none-any": [],  # Not the version that is installed here.
    "protocol-1-py3-none-any": ["tokens[secure]"],
    "tokens-1-py3-none-any": ["native; extra == 'secure'"],
    "native-1-cp314-cp314-manylinux2014_x86_64": [],
    "comm-1-py3-none-any": [],
}


def lesson(name, *cells, **modules):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(each) for each in cells])
    files = {f"{module}.py": code.encode() for module, code in modules.items()}
    return Assignment(name, {name: nbformat.writes(notebook).encode(), **files})


def outside(assignment):
    return set().union(*imports_of(assignment).values())


@pytest.fixture
def wheels(tmp_path, monkeypatch):
    index = tmp_path / "index"
    index.mkdir()
    for stem, requirements in INDEX.items():
        name, version, tag = stem.split("-", 2)
        lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        lines += [f"Provides-Extra: {each}" for each in ("a", "b", "secure")]
        lines += [f"Requires-Dist: {each}" for each in requirements]
        with ZipFile(index / f"{stem}.whl", "w") as wheel:
            wheel.writestr(f"{name}-{version}.dist-info/METADATA", "\n".join(lines))
            wheel.writestr(f"{name}-{version}.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}")
    for name, value in {"NO_INDEX": "1", "FIND_LINKS": index, "CONFIG_FILE": os.devnull}.items():
        monkeypatch.setenv(f"PIP_{name}", str(value))
    monkeypatch.setattr(runtime, "_FOR_THE_KERNEL", ())
    monkeypatch.setattr(runtime, "PRELOADED", ("comm", "react-kit"))
    fetched = Wheels(tmp_path, {"python": "3.14.2", "abi_version": "2026_0"})
    fetched.fetch(["comm", "react-kit"])
    fetched.fetch_with_requirements([Requirement("react-kit")])
    return fetched


def test_a_lesson_runs_if_all_that_it_imports_has_a_build_for_the_browser(wheels, tmp_path):
    course = [
        lesson("plain.ipynb", "import plain, json"),
        lesson("client.ipynb", "from checks import lesson", checks="import client"),
        lesson("protocol.ipynb", "import client\nfrom protocol.server import Server"),
        lesson("unknown.ipynb", "import nobody_has_this"),
        lesson("process.ipynb", "import subprocess"),
    ]
    loads, lacking = runtime.plan_imports(wheels, course)
    assert lacking == {
        "protocol.ipynb": "protocol",
        "unknown.ipynb": "nobody_has_this",
        "process.ipynb": "subprocess",
    }
    (site := tmp_path / "site").mkdir()
    lock = runtime.lock_entries(wheels, loads, site)
    depends = {name: entry["depends"] for name, entry in lock.items()}
    assert runtime.with_dependencies(depends, ["react-kit"]) == {"react-kit", "plain", "small-part"}
    (on_import,) = (name for name, entry in lock.items() if entry["imports"] == ["checks"])
    assert runtime.with_dependencies(depends, depends[on_import]) == {"client", "fast", "idna"}
    assert "protocol" not in lock and "tokens" not in lock
    for entry in lock.values():
        checksum = hashlib.sha256((site / entry["file_name"]).read_bytes()).hexdigest()
        assert entry["sha256"] == checksum and entry["file_name"].startswith(checksum[:12])


def test_a_network_fault_is_not_taken_for_a_missing_build(monkeypatch, tmp_path):
    def fail(*_):
        raise OSError("WARNING: Retrying (Retry(total=0))\nNo matching distribution found for x")

    monkeypatch.setattr("react_kit.classroom.site.wheels.run", fail)
    with pytest.raises(OSError, match="Retrying"):
        Wheels(tmp_path, {"python": "3.14.2", "abi_version": "2026_0"}).fetch(["x"])


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("%time 1\nimport a.b as c, d\nawait c.run()", {"a", "d"}),
        ("def f():\n    import a", {"a"}),
        ("try:\n    import a\nexcept ImportError:\n    pass", set()),
        ("# import a\nprint('import b')", set()),
        ("Path('mine.py').write_text('')\nimport mine", set()),
        ("from react_kit.integrations.langgraph import *", {"langchain_core"}),
    ],
)
def test_what_counts_as_an_import(cell, expected):
    found = outside(lesson("a.ipynb", cell))
    assert found >= expected if "react_kit" in cell else found == expected


def test_only_a_lesson_about_a_library_imports_it():
    first, langgraph = find_assignments(["01", "10"])
    assert not outside(first) & {"openai", "langgraph", "nbformat"}
    assert "langgraph" in outside(langgraph)
