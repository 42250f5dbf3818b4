"""An exported file, opened from disk."""

import pytest

from react_kit import Agent, MockLLM, ScriptedLLM, calculator
from react_kit.display import export_html
from react_kit.guards import keep_last

expect = pytest.importorskip("playwright.sync_api", reason="browser tests need Playwright").expect
pytestmark = pytest.mark.browser


def opened(page, traces, folder):
    export_html(traces, folder / "run.html")
    page.goto((folder / "run.html").as_uri())


def test_it_steps_scrubs_and_plays(page, tmp_path):
    page.clock.install()
    opened(page, Agent(MockLLM(), [calculator]).run("What is 23 * 47?"), tmp_path)
    cards = page.locator(".rk-beat:visible")
    expect(cards).to_have_count(1)
    page.get_by_role("button", name="Next").press("Enter")
    expect(page.get_by_alt_text("Now: Thought. The model is working.")).to_be_visible()
    page.get_by_role("slider").press("End")
    expect(cards).to_have_count(7)
    page.get_by_role("button", name="Back").click()
    expect(cards.last).to_contain_text("1081")
    page.get_by_role("slider").press("Home")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(20_000)
    expect(cards).to_have_count(7)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 800


def test_each_prompt_is_rebuilt_exactly_and_markup_stays_text(page, tmp_path):
    question = '🙂 </script><img src=x onerror="document.title=1"> &amp; </template>'
    script = ScriptedLLM([f"Action: calculator\nAction Input: {n} + 1" for n in range(4)])
    trace = Agent(script, [calculator], 4, history=keep_last(1)).run(question)
    opened(page, trace, tmp_path)
    for step in trace.steps:
        page.get_by_role("slider").fill(str(2 * step.number))
        assert "".join(page.locator(".old, .new").all_text_contents()) == step.prompt
    assert page.title() == question
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_several_runs_step_apart(page, tmp_path):
    agent = Agent(MockLLM({"loop": 1}), [calculator], max_steps=3)
    opened(page, [agent.run("What is 2 + 2?"), agent.run("What is 3 + 3?")], tmp_path)
    first, second = page.locator(".episode").all()
    second.get_by_text("2. What is 3 + 3?").click()
    second.get_by_role("button", name="Back").click()
    expect(first.locator(".count")).to_have_text("11 of 11")
    expect(second.locator(".count")).to_have_text("10 of 11")
    expect(second.get_by_text("loop", exact=True).first).to_be_visible()


def test_on_a_phone_the_slider_is_wide_enough_to_drag(page, tmp_path):
    page.set_viewport_size({"width": 360, "height": 740})
    opened(page, Agent(MockLLM(), [calculator]).run("What is 23 * 47?"), tmp_path)
    assert page.get_by_role("slider").bounding_box()["width"] > 150
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
