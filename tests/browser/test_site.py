"""The built site in a browser, under a sub-path, with every request to another machine refused.

Building needs the registries, and tests may not use the network. So build first:

    react-kit site build/site
    SITE=build/site pytest tests/browser/test_site.py

That runs lessons 01, 03 and 13. For others, set SITE_LESSONS to `all` or to `02 07`.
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
from first_release import MINE, worked_notebook
from lesson_harness import SOLUTIONS

from react_kit.classroom.assignment import find_assignment, find_assignments
from react_kit.classroom.notebook_files import code_cells
from react_kit.classroom.site.imports import imports_of
from react_kit.classroom.wheel import make_wheel
from react_kit.course.building import build
from react_kit.course.copies import strip_solutions
from react_kit.course.library import lessons

expect = pytest.importorskip("playwright.sync_api", reason="browser tests need Playwright").expect
pytestmark = pytest.mark.browser

WANTED = os.environ.get("SITE_LESSONS", "01 03 13").split()
LESSONS = [each.name for each in lessons() if WANTED == ["all"] or each.name[:2] in WANTED]
SERVED = []  # Every path that has been asked for.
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
CUT_OFF = """[...document.querySelectorAll("html, main *")]
  .filter(each => each.clientWidth && each.scrollWidth > each.clientWidth + 1)
  .map(each => each.outerHTML.slice(0, 300))"""


class UnderSubPath(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        SERVED.append(path)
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


def outputs_of(cell):
    """A learner's copy keeps the output that answers a Predict out of sight."""
    return cell.get("outputs") or cell.metadata.get("hidden_outputs", [])


def shown(cell):
    """All that a cell shows, but for the id of a widget."""
    return [
        {kind: text for kind, text in output.data.items() if kind != WIDGET_VIEW}
        if "data" in output
        else output.get("text", output)
        for output in outputs_of(cell)
        if output.get("data") != {}  # JupyterLite adds this to whatever displays itself.
    ]


def assert_same_outputs(in_browser, on_cpython):
    for ours, theirs in zip(in_browser.cells, on_cpython.cells, strict=True):
        assert ours.source == theirs.source
        assert shown(ours) == shown(theirs), ours.source


def assert_widgets_are_live(page, notebook):
    outputs = [output for cell in notebook.cells for output in outputs_of(cell)]
    widgets = sum('"rk-still"' in each.get("data", {}).get("text/html", "") for each in outputs)
    expect(page.locator(".jp-OutputArea:has(.rk-live)")).to_have_count(widgets)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_runs_as_on_cpython_unsolved_and_solved(name, site, address, page, tmp_path):
    if "Run this lesson" not in (site / "read" / name).with_suffix(".html").read_text("utf-8"):
        pytest.skip("this lesson is there to read")
    SERVED.clear()
    solved, unsolved = (nbformat.reads(text.decode(), 4) for _, text in build(SOLUTIONS / name))
    page.goto(f"{address}lab/index.html?path={name}")
    assert_same_outputs(run_all(page), unsolved)
    assert_widgets_are_live(page, unsolved)
    imports_openai = any("openai" in each for each in imports_of(find_assignment(name)).values())
    assert any("/openai-" in path for path in SERVED) == imports_openai
    solved.cells.insert(0, unsolved.cells[0])  # The cell for the learner's name.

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
    answer = next(cell for cell in solved if "BEGIN SOLUTION" in cell.source)
    number = [cell.id for cell in notebook.cells].index(answer.id)
    exercise, check = (page.locator(".jp-Cell").nth(n) for n in (number, number + 1))
    exercise.get_by_role("textbox").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(answer.source + "  # All my own work.")
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")
    expect(check).to_contain_text("Passed")

    reload(page)
    handed_in = download(page, tmp_path)
    assert "All my own work" in handed_in.read_text("utf-8")
    assert grade(handed_in)["score"] == "1"


def test_a_corrected_lesson_reaches_a_learner_who_worked_in_the_old_one(address, page):
    name, contents = "01_the_loop.ipynb", "jupyterapp.serviceManager.contents"
    page.goto(f"{address}lab/index.html")
    page.wait_for_selector(".jp-Launcher")
    old = worked_notebook(name)
    old.cells[0].source += "\n\nMy note."
    model = {"type": "notebook", "format": "json", "content": old}
    page.evaluate(
        f"async ([name, model]) => {{ await {contents}.save(name, model) }}", [name, model]
    )

    for _visit in range(2):
        page.goto(address)
        page.get_by_role("link", name="Start the course").click()
        page.wait_for_selector(".jp-Notebook .jp-Cell", timeout=PATIENCE * 1000)
        expect(page.locator("blockquote", has_text="This lesson has been updated")).to_be_visible()
        now = nbformat.reads(page.evaluate(f"{PANEL}.model.toString()"), as_version=4)
        published = nbformat.reads(find_assignment(name).files[name].decode(), 4)
        texts = [cell.source for cell in now.cells]
        assert all(c.source in texts for c in published.cells[2:] if c.cell_type == "markdown")
        assert all(c.source in texts for c in old.cells if MINE in c.source or c is old.cells[0])
        kept = page.evaluate(
            f"{contents}.get('old-versions', {{content: true}}).then(each => each.content)"
        )
        assert [each["name"] for each in kept] == ["01_the_loop-1.ipynb"]
        wait_until_saved(page)
    kept = page.evaluate(
        f"{contents}.get('{kept[0]['path']}', {{content: true}}).then(each => each.content)"
    )
    assert [cell["source"] for cell in kept["cells"]] == [cell.source for cell in old.cells]


def test_on_a_phone_a_lesson_fills_the_screen_and_can_be_left(address, page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(address)
    for leave in "history.back()", "document.getElementById('react-kit-home').click()":
        page.get_by_role("link", name="Start the course").click()
        wait_for_kernel(page)
        assert page.locator(".jp-NotebookPanel").bounding_box()["width"] > 300
        expect(page.get_by_role("link", name="← Lessons")).to_be_in_viewport()
        wait_until_saved(page)
        page.evaluate(leave)
        expect(page.get_by_role("heading", name="Part 1: The loop")).to_be_visible()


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
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        expect(page.get_by_text("Shift+Enter")).to_have_count(0 if link in links else 1)
        assert page.evaluate(CUT_OFF) == [], link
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
