"""Run a notebook under nbval, and collect its outputs as Jupyter would have saved them."""

import io
import os
import tempfile
import time
from collections.abc import Mapping
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty
from typing import Any
from unittest.mock import patch

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionComplete
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, RunningKernel
from nbval.plugin import IPyNbFile

from react_kit.serving.environment import DUMMY_KEY

_IF_IT_RAISES = "If it is meant to, tag it raises-exception. To leave it out, tag it nbval-skip."


@dataclass
class CellRun:
    """One code cell that was run, and nbval's markers on it."""

    index: int  # Among the code cells.
    outputs: list[Any]
    count: int | None
    is_compared: bool
    seconds: float  # From the start of the notebook to the end of this cell.
    failure: str = ""


@dataclass
class NotebookRun:
    cells: list[CellRun] = field(default_factory=list)  # It ends at the first failure.
    widgets: dict[str, Any] = field(default_factory=dict)


def run_notebook(
    cells: list[Any], folder: Path, environment: Mapping[str, str], timeout: float
) -> NotebookRun:
    """Run these code cells in this Python, with `folder` as the working directory."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # pytest gets a plain copy in an empty folder, away from anybody's settings and plugins.
        copy = Path(scratch, "notebook.ipynb")
        nbformat.write(nbformat.v4.new_notebook(cells=list(map(_plain, cells))), copy)  # type: ignore[no-untyped-call]
        (settings := Path(scratch, "pytest.ini")).touch()
        isolated = {
            "PYTEST_ADDOPTS": "",
            "PYTEST_PLUGINS": "",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        }
        # With a fresh profile, nobody's start-up files can change an output.
        plugin = _Plugin(cells, folder, {**environment, "IPYTHONDIR": scratch})
        options = ["-p", "nbval.plugin", "--nbval", f"--nbval-cell-timeout={timeout}", "-s", "-x"]
        options += [
            "-p",
            "no:cacheprovider",
            "-p",
            "no:faulthandler",
            "--assert=plain",
            "--tb=line",
        ]
        with patch.dict(os.environ, isolated), redirect_stdout(io.StringIO()) as log:
            status = pytest.main([*options, "-c", str(settings), str(copy)], plugins=[plugin])
    if status == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    if status and not (plugin.run.cells and plugin.run.cells[-1].failure):
        raise ValueError(f"nbval could not run it:\n{log.getvalue()[-1500:]}")
    return plugin.run


def _plain(cell: Any) -> Any:
    tags = sorted({tag for tag in cell.get("metadata", {}).get("tags", []) if "," not in tag})
    return nbformat.v4.new_code_cell("".join(cell["source"]), metadata={"tags": tags})  # type: ignore[no-untyped-call]


class _Kernel(RunningKernel):  # type: ignore[misc]
    """nbval's kernel, which also passes what it hears to nbclient's stand-in for a browser.

    By itself nbval knows nothing of `clear_output`, updated displays or Output widgets.
    """

    index: int | None = None  # The cell that is running.

    def __init__(self, notebook: Any, folder: Path) -> None:
        super().__init__(CURRENT_ENV_KERNEL_NAME, cwd=str(folder))
        self.kc.iopub_channel.socket.rcvhwm = 0  # Drop nothing of a cell that streams a lot.
        self.browser = NotebookClient(notebook, record_timing=False)
        self.browser.kc = self.kc

    def execute_cell_input(self, cell_input: str, allow_stdin: bool = False) -> Any:
        self.browser.clear_before_next_output = False
        self.request = self.kc.execute(cell_input, allow_stdin=True, stop_on_error=False)
        return self.request  # Unlike nbval's, it is counted, and is in `In` and `Out`.

    def get_message(self, stream: str, timeout: float) -> Any:
        receive = self.kc.get_iopub_msg if stream == "iopub" else self.kc.get_shell_msg
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline:
            with suppress(Empty):
                message = receive(timeout=0.1)
                break
            if not self.is_alive():
                raise RuntimeError("The kernel died.")
            with suppress(Empty):  # `getpass` is given a key, and `input` the end of the file.
                is_secret = self.kc.get_stdin_msg(timeout=0)["content"]["password"]
                self.kc.input(DUMMY_KEY if is_secret else "\x04")
        else:
            raise Empty
        asked = message["parent_header"].get("msg_id")
        if stream == "iopub" and self.index is not None and asked == self.request:
            with suppress(CellExecutionComplete):
                self.browser.process_message(message, self.browser.nb.cells[self.index], self.index)
        return message


class _Plugin:
    """nbval runs the cells and reads their markers. Comparing is left until all have run."""

    def __init__(self, saved: list[Any], folder: Path, environment: Mapping[str, str]) -> None:
        self.saved, self.folder, self.environment = saved, folder, environment
        self.run = NotebookRun()

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        file: IPyNbFile = items[0].parent
        file.setup = lambda: self._start(file)

    def _start(self, file: IPyNbFile) -> None:
        with patch.dict(os.environ, self.environment, clear=True):
            file.kernel = _Kernel(nbformat.from_dict(dict(file.nb)), self.folder)  # type: ignore[no-untyped-call]
        self.started = time.monotonic()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: Any) -> Any:
        kernel, index = item.parent.kernel, item.cell_num
        kernel.index = index
        is_compared, may_raise = item.options["check"], item.options["check_exception"]
        item.options.update(check=False, check_exception=True)
        failure = ""
        try:
            yield
        except Exception as error:
            failure = str(error)
        cell = kernel.browser.nb.cells[index]
        saved_errors = [output.get("ename") for output in self.saved[index].get("outputs", [])]
        for output in cell.outputs:
            if "ename" in output and not may_raise and output.ename not in saved_errors:
                failure = f"It raised {output.ename}: {output.evalue[:300]}\n{_IF_IT_RAISES}"
        if item.parent.timed_out:
            failure = f"It ran for over {item.config.option.nbval_cell_timeout:g} s. See --timeout."
        seconds = time.monotonic() - self.started
        self.run.cells.append(
            CellRun(index, cell.outputs, cell.execution_count, is_compared, seconds, failure)
        )
        if failure:
            pytest.fail(failure)

    def pytest_runtest_teardown(self, item: Any, nextitem: Any) -> None:
        if nextitem is None and (kernel := item.parent.kernel):
            kernel.browser.set_widgets_metadata()
            self.run.widgets = kernel.browser.nb.metadata.get("widgets", {})
