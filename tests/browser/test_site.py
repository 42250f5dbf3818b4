"""The built site in Chromium, under a sub-path, with every request to another machine refused.

Building needs the registries, and tests may not use the network. So build first:

    react-kit site build/site
    SITE=build/site pytest tests/browser/test_site.py

That runs lessons 01 and 03. Set SITE_LESSONS to `all`, or to numbers such as `02 07`, for others.
"""

import csv
import os
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from lesson_harness import SOLUTIONS

from react_kit.classroom.assignment import find_assignments
from react_kit.classroom.notebook_files import code_cells
from react_kit.classroom.wheel import make_wheel
from react_kit.course.building import build
from react_kit.course.copies import strip_solutions

expect = pytest.importorskip("playwright.sync_api", reason="browser tests need Playwright").expect
pytestmark = pytest.mark.browser

WANTED = os.environ.get("SITE_LESSONS", "01 03").replace("all", "").split()
LESSONS = [each.name for each in find_assignments(WANTED) if not each.needs_langgraph]
SUB_PATH = "/term 1/course/"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
PANEL = "jupyterapp.shell.currentWidget"
PATIENCE = 300  # Seconds for Python to start. Only a failing test waits this long.
# Far quicker than starting Python again.
START_AFRESH = """
import sys
for name in [name for name in sys.modules if name.startswith("react_kit")]:
    del sys.modules[name]
%reset -f
"""


class UnderSubPath(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        prefix = SUB_PATH.replace(" ", "%20")
        return super().translate_path(path.removeprefix(prefix) if prefix in path else "/nowhere")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    if not os.environ.get("SITE"):
        missing = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        missing("these tests need SITE, the folder that `react-kit site` built")
    return Path(os.environ["SITE"]).resolve()


@pytest.fixture(scope="module")
def address(site, tmp_path_factory):
    fresh = make_wheel(tmp_path_factory.mktemp("wheel"))
    (served,) = site.rglob(fresh.name)
    if served.read_bytes() != fresh.read_bytes():
        pytest.fail(f"The kit has changed. Run: react-kit site {site} --overwrite")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(UnderSubPath, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


def wait_for_kernel(page):
    """Run All is lost if it is sent before the kernel has connected."""
    page.wait_for_function(
        f"""() => {{
          const kernel = window.{PANEL.replace(".", "?.")}?.sessionContext?.session?.kernel;
          return kernel?.connectionStatus === "connected" && kernel.status === "idle";
        }}""",
        polling=500,  # Not on every frame, which would take the processor from Python.
        timeout=PATIENCE * 1000,
    )


def run_all(page):
    wait_for_kernel(page)
    for command in "notebook:clear-all-cell-outputs", "notebook:run-all-cells":
        page.evaluate("async name => { await jupyterapp.commands.execute(name) }", command)
    return nbformat.reads(page.evaluate(f"{PANEL}.model.toString()"), as_version=4)


def wait_until_saved(page):
    """Nobody presses Save: the site must do that."""
    page.wait_for_function(f"() => !{PANEL}.model.dirty")


def reload(page):
    wait_until_saved(page)
    page.reload()
    page.wait_for_selector(".jp-Notebook .jp-Cell")
    page.wait_for_selector("#jupyterlab-splash", state="detached")


def download(page, folder):
    wait_until_saved(page)
    page.get_by_role("menuitem", name="File").click()
    with page.expect_download() as started:
        page.get_by_role("menuitem", name="Download", exact=True).click()
    started.value.save_as(folder / started.value.suggested_filename)
    return folder / started.value.suggested_filename


def grade(notebook):
    out = notebook.parent / "grades"
    command = [sys.executable, "-m", "react_kit", "grade", notebook, "--lesson", notebook.name[:2]]
    subprocess.run([*command, "--out", out], check=True)
    (row,) = csv.DictReader((out / "grades.csv").read_text("utf-8-sig").splitlines())
    return row


def shown(cell):
    """All that a cell shows, but for the id of a widget."""
    return [
        {kind: text for kind, text in output.data.items() if kind != WIDGET_VIEW}
        if "data" in output
        else output.get("text", output)
        for output in cell.get("outputs", [])
        if output.get("data") != {}  # JupyterLite adds this to whatever displays itself.
    ]


def assert_same_outputs(in_browser, on_cpython):
    for ours, theirs in zip(in_browser.cells, on_cpython.cells, strict=True):
        assert ours.source == theirs.source
        assert shown(ours) == shown(theirs), ours.source


def assert_widgets_are_live(page, notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    widgets = sum("rk-still" in each.get("data", {}).get("text/html", "") for each in outputs)
    expect(page.locator(".jp-OutputArea:has(.rk-live)")).to_have_count(widgets)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_runs_as_on_cpython_unsolved_and_solved(name, address, page, tmp_path):
    solved, unsolved = (nbformat.reads(text.decode(), 4) for _, text in build(SOLUTIONS / name))
    page.goto(f"{address}lab/index.html?path={name}")
    assert_same_outputs(run_all(page), unsolved)
    assert_widgets_are_live(page, unsolved)

    page.evaluate(
        f"all => all.forEach((text, n) => {PANEL}.model.cells.get(n).sharedModel.setSource(text))",
        [cell.source for cell in solved.cells],
    )
    page.evaluate(
        f"code => {PANEL}.sessionContext.session.kernel.requestExecute({{code}}).done", START_AFRESH
    )
    assert_same_outputs(run_all(page), solved)
    row = grade(download(page, tmp_path))
    assert row["score"] == row["max_score"] != "0", row


def test_a_learners_first_visit(address, page, tmp_path):
    page.goto(address)
    page.get_by_role("link", name="Start the course").click()
    notebook = run_all(page)

    stepper = page.locator(".rk-live", has=page.get_by_role("button", name="Next")).first
    stepper.get_by_role("button", name="Next").click()
    expect(stepper).to_contain_text("The model is working")
    stepper.get_by_role("slider").press("End")
    expect(stepper).to_contain_text("Final Answer")

    solved = nbformat.read(SOLUTIONS / "01_the_loop.ipynb", 4).cells
    number = next(n for n, cell in enumerate(solved) if cell.source != notebook.cells[n].source)
    exercise, check = (page.locator(".jp-Cell").nth(n) for n in (number, number + 1))
    exercise.get_by_role("textbox").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(solved[number].source + "  # All my own work.")
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")
    expect(check).to_contain_text("Passed")

    reload(page)
    handed_in = download(page, tmp_path)
    assert "All my own work" in handed_in.read_text("utf-8")
    assert grade(handed_in)["score"] == "1"


def test_every_lesson_can_be_read_with_one_request(address, page):
    page.goto(address)
    links = page.get_by_role("link", name="Read").evaluate_all("all => all.map(a => a.href)")
    assert len(links) == len(find_assignments())
    page.set_viewport_size({"width": 390, "height": 800})
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))  # Such as a blocked image.
    for link in page.url, *links:
        page.goto(link)
        expect(page.get_by_role("heading", level=1).first).to_be_visible()
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert (requests[1:], complaints) == (links, [])


def test_the_site_is_small_and_holds_no_solutions(site):
    files = [each for each in site.rglob("*") if each.is_file()]
    assert sum(each.stat().st_size for each in files) < 60e6
    (wheel,) = site.rglob("react_kit-*.whl")
    with ZipFile(wheel) as kit:
        notebooks = [(Path(name).name, kit.read(name)) for name in kit.namelist()]
    notebooks += [(each.name, each.read_bytes()) for each in files if each.suffix == ".ipynb"]
    lessons = [each for each in notebooks if (SOLUTIONS / each[0]).is_file()]
    assert len(lessons) == 2 * len(find_assignments())  # In the kit, and in the file browser.
    for name, content in lessons:
        unsolved = [strip_solutions(cell) for cell in code_cells((SOLUTIONS / name).read_bytes())]
        assert code_cells(content) == unsolved
