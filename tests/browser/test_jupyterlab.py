"""The widgets in JupyterLab and Notebook 7. Opening is slow, so each test is a whole visit."""

import time

import nbformat
import pytest

from react_kit.course.building import METADATA, build

expect = pytest.importorskip("playwright.sync_api", reason="browser tests need Playwright").expect
pytestmark = pytest.mark.browser

HOSTILE = "It costs $5 and $6. <b>bold</b> <img src=x onerror=alert(1)> \\(x\\)"
CELLS = {
    "stepper": """
from react_kit import Agent, KnowledgeBase, MockLLM, ScriptedLLM, calculator
from react_kit.course.quiz import Question, Quiz
from react_kit.display import be_the_model, playground, stepper, tokens_by_step

kb = KnowledgeBase.load()
agent = Agent(MockLLM(), [kb.search, calculator])
trace = agent.run("What is the population of the capital of France?")
stepper(trace, agent)""",
    "playground": "playground([kb.search, calculator])",
    "model": 'be_the_model("What is 23 * 47?", [calculator])',
    "hostile": f"""
def echo(text: str) -> str:
    return text

script = ScriptedLLM(["Action: echo\\nAction Input: " + {HOSTILE!r}, "Final Answer: done"])
stepper(Agent(script, [echo]).run({HOSTILE!r}))""",
    "chart": "tokens_by_step(trace)",
    "quiz": 'Quiz([Question("Who runs a tool?", {"Our code": "Yes."}, {"The model": "No."})])',
}


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory):
    """A notebook as the course ships it: run, saved, and signed by nobody."""
    source = tmp_path_factory.mktemp("course") / "solutions" / "widgets.ipynb"
    source.parent.mkdir()
    cells = [nbformat.v4.new_code_cell(code.strip()) for code in CELLS.values()]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), source)
    return next(build(source))[1]


@pytest.fixture(params=["lab", "notebook7"])
def front_end(request):
    return request.param


@pytest.fixture
def notebook(built, lab, page, front_end, request):
    name = f"{request.node.originalname}-{front_end}.ipynb"
    (lab.folder / name).write_bytes(built)
    lab.open(page, name, front_end)
    return name


def output(page, name):
    return page.locator(".jp-CodeCell").nth(list(CELLS).index(name)).locator(".jp-OutputArea")


def widget(page, name):
    return output(page, name).locator(".rk-live")


def still(page, name):
    """There must be just one to see."""
    return output(page, name).locator(".rk-still:visible, .rk-spare:visible")


def press(where, name):
    where.get_by_role("button", name=name).click()


def retype(field, text):
    """With real keys. In Firefox, Playwright's `fill` causes no change event."""
    field.press("ControlOrMeta+a")
    field.press_sequentially(text)


def assert_stays_text(where):
    expect(where.get_by_text(HOSTILE, exact=True).first).to_be_visible()
    expect(where.locator("mjx-container, img[src=x], b:text-is('bold')")).to_have_count(0)


def assert_fits(page):
    too_wide = page.locator(".jp-OutputArea-output:visible").evaluate_all(
        "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).map(e => e.innerText)"
    )
    assert too_wide == []


def assert_still_views(page):
    stepper = still(page, "stepper")
    expect(stepper).to_contain_text("Run All Above Selected Cell")
    expect(page.locator(".rk-live:visible")).to_have_count(0)
    expect(stepper.get_by_text('search("population of Paris")')).to_be_visible()
    expect(still(page, "playground").get_by_text("MockLLM(seed=0)")).to_be_visible()
    expect(still(page, "model").get_by_text("Question: What is 23 * 47?")).to_be_visible()
    for where in stepper, output(page, "chart"):
        expect(where.locator("img").first).not_to_have_js_property("naturalWidth", 0)
    stepper.get_by_text("The last prompt").click()
    expect(stepper.get_by_text("Action Input: population of Paris")).to_be_visible()
    assert_stays_text(still(page, "hostile"))
    assert_fits(page)


def test_a_new_folder_opens_at_the_first_lesson(lab, page):
    response = page.request.get(f"http://127.0.0.1:{lab.port}/?token={lab.token}")
    assert "/lab/tree/01_the_loop.ipynb" in response.url


def test_a_notebook_that_has_not_been_run(notebook, page):
    expect(page.locator(".jp-CodeCell .cm-lineWrapping").first).to_be_visible()
    assert not page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(0).trusted")
    assert_still_views(page)
    card = still(page, "stepper").locator("div:has(> b:text-is('Thought'))").first
    expect(card).to_have_css("border-left-width", "4px")
    expect(card).to_have_css("display", "flex")

    quiz = output(page, "quiz")
    expect(quiz.get_by_text("Not quite")).to_be_hidden()
    quiz.get_by_text("The model").click()
    expect(quiz.get_by_text("Not quite")).to_be_visible()
    expect(quiz.get_by_text("✓ Right")).to_be_hidden()
    quiz.locator("summary", has_text="Our code").press("Enter")
    expect(quiz.get_by_text("✓ Right")).to_be_visible()

    assert not page.evaluate(
        "jupyterapp.isPluginActivated('@jupyterlab/apputils-extension:announcements')"
    )
    expect(page.get_by_text("Jupyter news")).to_have_count(0)


def test_a_learner_plays_saves_and_comes_back(notebook, lab, page, front_end):
    lab.run_all(page)
    stepper = widget(page, "stepper")
    expect(stepper).to_contain_text("1 of 10")
    expect(still(page, "stepper")).to_have_count(0)
    step_and_scrub(stepper, page, front_end)
    branch(stepper)
    use_the_playground(widget(page, "playground"))
    reply_as_the_model(widget(page, "model"), page)
    hostile = widget(page, "hostile")
    hostile.get_by_role("slider").press("End")
    expect(hostile).to_contain_text("5 of 5")
    assert_stays_text(hostile)
    assert_fits(page)

    lab.command(page, "docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    assert_still_views(page)
    do_as_the_still_view_says(lab, page)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    expect(still(page, "playground")).to_be_visible()

    lab.command(page, "docmanager:save")
    assert "widget-view" in (lab.folder / notebook).read_text(encoding="utf-8")
    lab.open(page, notebook, front_end)
    assert_still_views(page)
    expect(page.locator(".jp-OutputArea").get_by_text("widget").filter(visible=True)).to_have_count(
        0
    )


def do_as_the_still_view_says(lab, page):
    lab.wait_for_kernel(page)
    page.locator(".jp-CodeCell .cm-content").nth(list(CELLS).index("playground")).click()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_role("menuitem", name="Run All Above Selected Cell").click()
    expect(widget(page, "stepper")).to_be_visible()
    lab.command(page, "notebook:run-cell")
    expect(widget(page, "playground")).to_be_visible()


def test_other_front_ends_show_no_still_view_beside_a_widget(built, page):
    """They have none of JupyterLab's classes, and draw the widget for the first output."""
    _, spare = nbformat.reads(built.decode(), 4).cells[0].outputs
    page.set_content(
        f'<div><div class="rk-live">Live</div></div><div>{spare.data["text/html"]}</div>'
    )
    assert page.locator("body").inner_text().strip() == "Live"


def test_the_terminal_has_the_kits_commands(lab, page):
    page.goto(f"http://127.0.0.1:{lab.port}/lab/workspaces/terminal?token={lab.token}")
    page.locator(".jp-LauncherCard", has_text="Terminal").click()
    page.locator(".xterm-screen").click()
    page.keyboard.type("pytest --version >said 2>&1; react-kit -h >>said; mv said done\n")
    deadline = time.monotonic() + 90
    while not (lab.folder / "done").exists() and time.monotonic() < deadline:
        page.wait_for_timeout(200)
    said = (lab.folder / "done").read_text()
    assert said.startswith("pytest ") and "usage: react-kit" in said


def step_and_scrub(stepper, page, front_end):
    press(stepper, "Next")
    expect(stepper).to_contain_text("The model is working")
    page.keyboard.press("Enter")  # The button has kept the focus.
    expect(stepper).to_contain_text("Step 1 · Action")
    slider = stepper.get_by_role("slider")
    if front_end == "lab":
        slider.press("ArrowRight")
    else:
        press(stepper, "Next")  # Notebook 7 keeps the arrow keys for itself.
    expect(stepper).to_contain_text("Our code is working")
    slider.drag_to(stepper.get_by_text("4 of 10"))
    expect(stepper).to_contain_text("10 of 10")
    press(stepper, "Back")
    expect(stepper).to_contain_text("Step 3 · Final Answer")
    for tab, words in {"Prompt": "is new", "Why?": "Found so far", "Diagnosis": "No fault"}.items():
        press(stepper, tab)
        expect(stepper).to_contain_text(words)
    press(stepper, "Scratchpad")
    expect(stepper).to_contain_text("2.2 million")
    slider.press("Home")
    expect(stepper).not_to_contain_text("2.2 million")
    press(stepper, "Play")
    expect(stepper).to_contain_text("I need the capital of France")
    press(stepper, "Pause")


def branch(stepper):
    press(stepper, "What if")
    stepper.get_by_label("Change the observation of").select_option("step 1")
    retype(stepper.get_by_role("textbox"), "The capital of France is Rome.")
    press(stepper, "Rerun from here")
    expect(stepper).to_contain_text("The runs differ from here: Step 1 · Observation")
    before = stepper.get_by_text("2.2 million", exact=True).bounding_box()
    after = stepper.get_by_text("2.8 million", exact=True).bounding_box()
    assert before["x"] + before["width"] < after["x"]


def use_the_playground(playground):
    retype(playground.get_by_label("Question"), "What is the capital of Peru?")
    playground.get_by_label("Question").press("Enter")
    expect(playground).to_contain_text("Lima")
    playground.get_by_role("checkbox", name="loop").press("Space")
    retype(playground.get_by_label("Step cap"), "3")
    press(playground, "Run")
    expect(playground).to_contain_text("max_steps, 3 steps")
    expect(playground).to_contain_text("faults={'loop': 1.0}")
    expect(playground).to_contain_text("agent.run('What is the capital of Peru?')")


def reply_as_the_model(model, page):
    reply = model.get_by_label("Your reply")
    retype(reply, "Acton: calculator\nAction Input: 23 * 47")
    below_the_top = reply.bounding_box()["y"] - model.bounding_box()["y"]
    press(model, "Send")
    expect(model).to_contain_text("Did you mean Action:?")
    expect(reply).to_have_value("Acton: calculator\nAction Input: 23 * 47")
    retype(reply, "Action: calculator\nAction Input: 23 * 47")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(model).to_contain_text("Observation: 1081")
    expect(reply).to_have_value("")
    assert reply.bounding_box()["y"] - model.bounding_box()["y"] == pytest.approx(
        below_the_top, abs=1
    )
    retype(reply, "Final Answer: 1081")
    press(model, "Send")
    expect(model).to_contain_text("answered, 3 steps")
