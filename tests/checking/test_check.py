"""`react-kit check`, on notebooks such as a teacher has."""

import json
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest
from nbformat import read, v4, validate, writes

from react_kit.checking.notebooks import NotebookFile, find_notebooks
from react_kit.checking.offline import offline
from react_kit.cli import main

AGENT = """
import json, openai
tools = [{"type": "function", "function": {"name": "get_price", "parameters": {
    "type": "object", "properties": {"product": {"type": "string"}}, "required": ["product"]}}}]
messages = [{"role": "user", "content": "What is the price of the kettle?"}]
def ask():
    reply = openai.OpenAI().chat.completions.create(model="m", messages=messages, tools=tools)
    messages.append(reply.choices[0].message)
    return messages[-1]
result = json.dumps({"price": int(open("price.txt").read())})
messages.append({"role": "tool", "tool_call_id": ask().tool_calls[0].id, "content": result})
print(ask().content)
"""


def notebook(path, *cells, **metadata):
    cells = [v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    path.parent.mkdir(exist_ok=True)
    path.write_text(writes(v4.new_notebook(cells=cells, metadata=metadata)) + "\n", "utf-8")
    return path


def saved(source, text):
    return v4.new_code_cell(source, outputs=[v4.new_output("stream", text=text)])


@pytest.fixture
def check(capsys):
    def run(*arguments):
        return main(["check", *map(str, arguments)]), capsys.readouterr().out

    return run


def test_a_teacher_saves_outputs_changes_a_fact_and_accepts_it(tmp_path, check, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-a-real-one")
    monkeypatch.setenv("PYTEST_ADDOPTS", "--no-such-option")
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --no-such-option")
    (tmp_path / "conftest.py").write_text("raise SystemExit")
    path = notebook(
        tmp_path / "mes leçons [2]" / "un café.ipynb",
        v4.new_markdown_cell("# Café"),
        AGENT,
        "import os, uuid\nprint(uuid.uuid4(), object(), 'sk-a-real-one' in os.environ.values())",
        "import ipywidgets, time\nwith ipywidgets.Output():\n    print(time.time())",
        "from IPython.display import clear_output\nprint(time.time())\nclear_output()\n"
        "handle = display(time.time(), display_id=True)",
        "handle.update('done')\nipywidgets.IntSlider()",
        v4.new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}),
        v4.new_code_cell(
            "{}['a']", outputs=[v4.new_output("error", ename="KeyError", evalue="'a'")]
        ),
        "import getpass\nassert getpass.getpass('Your key: ')",
        "# NBVAL_SKIP\ninput()",
        "# NBVAL_IGNORE_OUTPUT\ntime.time()",
        kernelspec={"name": "conda-env-gone-py", "display_name": "Gone", "language": "python"},
    )
    (price := path.with_name("price.txt")).write_text("24")
    first = path.read_bytes()
    assert check("--update", tmp_path)[0] == 0
    assert (path.parent / "old-versions" / "un café-1.ipynb.bak").read_bytes() == first
    validate(recorded := read(path, 4))
    assert "24" in recorded.cells[1].outputs[0].text
    assert recorded.cells[2].outputs[0].text.endswith("False\n")
    assert "vnd.jupyter.widget" not in path.read_text("utf-8")

    price.write_text("26")
    before = path.read_text("utf-8")
    status, report = check(tmp_path)
    assert (status, report.count(": changed")) == (1, 1)
    assert "code cell 1, `print(ask().content)`: changed\n    - 24\n    + 26\n" in report
    assert path.read_text("utf-8") == before

    assert check("--update", path)[0] == 0
    assert path.read_text("utf-8") == before.replace('"24\\n"', '"26\\n"')
    assert check(path)[0] == 0


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("input()", "It raised EOFError"),
        ("import os; os._exit(1)", "The kernel died"),
        ("import time; time.sleep(600)", "It ran for over 3 s"),
        # This only raises the audit event. No socket is opened.
        ("import sys; sys.audit('socket.getaddrinfo', 'a.invalid')", "may not use the network"),
    ],
)
def test_a_notebook_that_stops_is_never_updated(tmp_path, check, monkeypatch, code, cause):
    monkeypatch.delenv("PYTHONPATH")  # Or the tests' own refusal would reach the kernel.
    path = notebook(tmp_path / "a.ipynb", saved(code, "precious\n"), "open('later', 'w')")
    before = path.read_bytes()
    status, report = check("--update", "--timeout", 3 if "sleep" in code else 100, path)
    assert (status, cause in report) == (1, True), report
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_other_programs_get_a_proxy_that_refuses_and_tells():
    refused = []
    with offline({"https_proxy": "http://127.0.0.1:1", "no_proxy": "*"}, refused) as environment:
        assert "*" not in environment["no_proxy"]
        for method, target in ("CONNECT", "a.invalid:443"), ("POST", "http://b.invalid/x"):
            # The connection is to the proxy, which has no code to pass anything on.
            proxy = HTTPConnection(environment["https_proxy"].removeprefix("http://"))
            proxy.request(method, target)
            assert proxy.getresponse().status == 403
            proxy.close()
    assert refused == ["a.invalid", "b.invalid"]


def test_a_pythons_own_sitecustomize_still_runs(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('theirs')")
    with offline({"PYTHONPATH": str(tmp_path)}, []) as environment:
        monkeypatch.setenv("PYTHONPATH", environment["PYTHONPATH"])
    assert subprocess.check_output([sys.executable, "-c", ""]).strip() == b"theirs"


def test_a_bad_file_is_named_and_the_others_are_still_checked(tmp_path, check):
    (tmp_path / "a.ipynb").write_text('{"cells": [')
    (tmp_path / "b.ipynb").write_text("[]")
    notebook(tmp_path / "c.ipynb", "x <- 1", language_info={"name": "R"})
    notebook(tmp_path / "d.ipynb", "1")
    status, report = check(tmp_path)
    assert status == 2
    assert report.endswith("2 not checked, 1 skipped, 1 ran.\n")
    assert "code cell 1: never run" in report


def test_backups_and_environments_are_not_searched(tmp_path):
    for name in ".ipynb_checkpoints/a", "old-versions/a", "site-packages/a", "._a":
        notebook(tmp_path / f"{name}.ipynb")
    with pytest.raises(ValueError, match="no notebooks"):
        find_notebooks([tmp_path])
    mine = notebook(tmp_path / "week 1" / "a.ipynb")
    assert find_notebooks([tmp_path, mine]) == [mine]


def test_an_update_keeps_the_files_layout_and_hidden_outputs_hidden(tmp_path):
    cell = {"cell_type": "code", "source": "é", "outputs": [], "metadata": {"hidden_outputs": []}}
    content = {"nbformat": 4, "cells": [cell], "metadata": {"colab": {"x": 1}}}

    def as_saved():
        return f"{json.dumps(content, indent=2, ensure_ascii=False)}\n".replace(
            "\n", "\r\n"
        ).encode()

    (path := tmp_path / "a.ipynb").write_bytes(as_saved())
    file = NotebookFile(path)
    file.accept(0, [v4.new_output("stream", text="1"), v4.new_output("stream", text="2")], 1)
    file.save({})
    cell["metadata"]["hidden_outputs"] = [
        {"name": "stdout", "output_type": "stream", "text": ["12"]}
    ]
    assert path.read_bytes() == as_saved()

    file = NotebookFile(path)
    path.write_text("saved in Jupyter meanwhile")
    with pytest.raises(ValueError, match="saved while it ran"):
        file.save({})
    assert path.read_text() == "saved in Jupyter meanwhile"


def test_a_notebook_that_stores_its_widgets_gets_the_new_ones_too(tmp_path, check):
    kind = "application/vnd.jupyter.widget-{}+json".format
    stored = {kind("state"): {"state": {"earlier": {}}, "version_major": 2}}
    path = notebook(
        tmp_path / "a.ipynb", "import ipywidgets\nipywidgets.IntSlider(7)", widgets=stored
    )
    assert check("--update", path)[0] == 0
    updated = read(path, 4)
    state = updated.metadata.widgets[kind("state")].state
    assert state[updated.cells[0].outputs[0].data[kind("view")].model_id].state.value == 7
    assert "earlier" in state


def test_the_projects_own_pytest_run_shows_the_same_difference(tmp_path):
    cell = saved("print('about 510 tokens')", "about 528 tokens\n")
    cell.execution_count = 1
    settings = Path(__file__).parents[2] / "pyproject.toml"
    command = [sys.executable, "-m", "pytest", "-c", settings, notebook(tmp_path / "a.ipynb", cell)]
    run = subprocess.run([*command, "-p", "no:cacheprovider"], capture_output=True)
    assert run.returncode == 1
    assert b"`: only token counts moved" in run.stdout
