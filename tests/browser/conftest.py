"""Real browsers that may talk only to this machine, and a real Jupyter to point them at.

Each test runs in Chromium and in Firefox. Choose one with `-k firefox`.
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from block_network import is_local

PATIENCE = 90  # Seconds. Only a failing test waits this long.
PROGRAMS = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr", "firefox"]}


# Playwright holds an event loop that other tests must not meet.
@pytest.fixture(scope="module", params=PROGRAMS)
def browser(request):
    """The system's own browser. Without it the test is skipped, unless REQUIRE_BROWSER is set."""
    missing = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        missing("browser tests need Playwright: pip install -r .ci/requirements.txt")
    names = PROGRAMS[request.param]
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        missing(f"browser tests need {request.param}: apt-get install {names[0]}")
    expect.set_options(timeout=PATIENCE * 1000 / 3)
    # This channel drives an ordinary Firefox, in place of Playwright's patched one.
    channel = "moz-firefox" if request.param == "firefox" else None
    with sync_playwright() as playwright:
        kind = getattr(playwright, request.param)
        with closing(kind.launch(executable_path=program, channel=channel)) as launched:
            yield launched


@pytest.fixture
def page(browser):
    """A fresh tab, 800 px wide. A request to another machine is refused, and fails the test."""
    outside = []

    def is_outside(url):
        return not is_local(urlsplit(url).hostname)

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    with browser.new_context(viewport={"width": 800, "height": 1000}) as context:
        context.set_default_timeout(PATIENCE * 1000)
        context.route(is_outside, refuse)
        yield context.new_page()
    assert outside == []


@dataclass
class Lab:
    folder: Path
    port: int
    token: str

    def open(self, page, name, front_end="lab"):
        """In JupyterLab it has a workspace of its own, with the file browser out of the way."""
        place = f"lab/workspaces/{secrets.token_hex(4)}/tree" if front_end == "lab" else "notebooks"
        page.goto(f"http://127.0.0.1:{self.port}/{place}/{name}?token={self.token}")
        page.wait_for_selector(".jp-Notebook .jp-Cell")
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")

    def command(self, page, name, **arguments):
        page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def wait_for_kernel(self, page):
        # Run All is lost if it is sent before the kernel has connected.
        page.wait_for_function(
            """() => {
              const kernel = jupyterapp.shell.currentWidget.sessionContext.session?.kernel;
              return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }"""
        )

    def run_all(self, page):
        self.wait_for_kernel(page)
        self.command(page, "notebook:run-all-cells")


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """JupyterLab and Notebook 7, started as a learner would, with none of this user's settings."""
    home = tmp_path_factory.mktemp("lab")
    places = "JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTERLAB_SETTINGS", "JUPYTERLAB_WORKSPACES"
    environment = os.environ | {f"{name}_DIR": str(home / name) for name in places}
    environment |= {"PATH": os.defpath, "SHELL": "/bin/bash", "HOME": str(home)}
    environment["IPYTHONDIR"] = str(home / "ipython")
    settings = home / "JUPYTERLAB_SETTINGS" / "@jupyterlab" / "notebook-extension"
    settings.mkdir(parents=True)
    draw_every_cell = json.dumps({"windowingMode": "none"})
    (settings / "tracker.jupyterlab-settings").write_text(draw_every_cell)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        lab = Lab(home / "lessons", spare.getsockname()[1], secrets.token_hex())
    command = [sys.executable, "-m", "react_kit", "lab", str(lab.folder), "--", "--no-browser"]
    command += [f"--port={lab.port}", f"--IdentityProvider.token={lab.token}"]
    command += ["--ServerApp.port_retries=0", "--LabApp.expose_app_in_browser=True"]
    command += ["--JupyterNotebookApp.expose_app_in_browser=True"]
    log = home / "log"
    with log.open("w") as output:
        server = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        while "is running at" not in log.read_text():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield lab
    finally:
        server.terminate()
        server.wait()
    assert "may not use the network" not in log.read_text()
