"""Charts and diagrams, read back from the SVG that a browser would be given."""

import os
import re
import subprocess
import sys
from base64 import b64decode
from html import unescape
from xml.etree.ElementTree import fromstring

import pytest

from react_kit import Trace
from react_kit.display import (
    bar_chart,
    flow,
    grid,
    loop_diagram,
    success_by_trial,
    tokens_by_step,
    tool_use,
)
from react_kit.display.drawing import width_of


def svg(picture, attribute="src"):
    return fromstring(b64decode(re.search(rf'{attribute}="data:.*?,([^"]+)', picture.html)[1]))


def shapes(picture, tag):
    return svg(picture).findall(f"{{*}}{tag}")


def words(picture):
    return [text.text for text in shapes(picture, "text")]


def alt(picture):
    return unescape(re.search(r'alt="([^"]*)"', picture.html)[1])


def test_bars_are_in_proportion_and_say_their_values():
    chart = bar_chart({"a": 1000, "b": 250, "c": 0, "d": -500}, "Cost", "tokens")
    a, b, c, d = (float(bar.get("width")) for bar in shapes(chart, "rect")[1:])
    assert (b / a, c, d / a) == pytest.approx((0.25, 0, 0.5), abs=0.001)
    assert {"Cost", "a", "1,000 tokens", "-500 tokens"} <= set(words(chart))
    assert alt(chart) == chart.text
    assert chart.text.splitlines()[:3] == ["Cost", "a: 1,000 tokens", "b: 250 tokens"]


def test_tool_use_counts_over_runs(agent, trace):
    chart = tool_use([agent.run("What is 2 + 2?"), trace])
    assert chart.text == "Tool calls in 2 runs\nsearch: 2\ncalculator: 1"
    assert "Nothing to show." in words(tool_use(Trace("No steps")))


def test_tokens_add_up_to_the_traces_own_count(trace):
    chart = tokens_by_step(trace)
    rows = [list(map(int, line.split(" | "))) for line in chart.text.splitlines()[2:-1]]
    assert sum(row[-1] for row in rows) == trace.tokens
    assert [row[1] for row in rows] == [0, *(step.prompt_tokens for step in trace.steps[:-1])]
    assert {str(row[-1]) for row in rows} <= set(words(chart))


def test_lines_that_coincide_differ_by_dashes_and_keep_their_labels_apart():
    chart = success_by_trial({"retry": [0.3, 0.3], "placebo": [0.3, 0.3], "notes": [0.3, 0.9]})
    assert len({path.get("stroke-dasharray") for path in shapes(chart, "path")} - {None}) == 3
    y = {text.text: float(text.get("y")) for text in shapes(chart, "text")}
    assert y["notes 90%"] < y["retry 30%"] < y["placebo 30%"] - 14
    assert "notes: 30%, 90%" in alt(chart)


def test_a_grid_writes_each_share_and_marks_a_gap():
    chart = grid({"loop": {"none": 0, "format feedback": 0.25}, "hasty": {"none": 1}}, "Right")
    assert words(chart)[-6:] == ["loop", "0%", "25%", "hasty", "100%", "–"]
    assert "loop | 0% | 25%" in chart.text


def test_the_lit_phase_says_who_is_working():
    assert "The model is working" in words(loop_diagram("thought"))
    assert "Our code is working" in words(loop_diagram("Observation"))
    assert "working" not in alt(loop_diagram())


def test_a_flow_has_captions_and_a_way_back():
    picture = flow(["Actor\ntries", "Critic"], back="a note", alt="Two boxes")
    assert words(picture) == ["Actor", "tries", "Critic", "a note"]
    assert picture.text == "Actor (tries) → Critic → back to Actor (a note)"
    assert alt(picture) == "Two boxes"


def test_each_picture_has_a_form_for_a_phone_with_the_same_numbers(trace):
    columns = {f"guard number {n}": n / 10 for n in range(8)}
    for picture in (
        bar_chart({"a label that runs to several lines": 1000, "b": 250}, "Cost", "tokens"),
        tokens_by_step(trace),
        success_by_trial({"with notes from a critic": [0.3, 0.9], "retry": [0.3, 0.3]}),
        grid({"unknown_tool": columns, "loop": columns}, "Right"),
        flow([f"Stage {n}\ndoes its part of the work" for n in range(6)], back="and again"),
    ):
        narrow = svg(picture, "srcset")
        assert float(narrow.get("viewBox").split()[2]) <= 410
        written = " ".join(text.text for text in narrow.findall("{*}text"))
        assert set(written.split()) == set(" ".join(words(picture)).split())


def test_markup_in_a_label_is_text():
    label = '<a href="x">&'
    for picture in bar_chart({label: 1}, label), flow([label]), grid({label: {"c": 1}}, label):
        assert label in words(picture)
        assert "<a " not in picture.html


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: bar_chart({"a": float("nan")}, "t"), "for a must be a number"),
        (lambda: bar_chart({"a": "3"}, "t"), "for a must be a number"),
        (lambda: success_by_trial({"a": [34]}), "from 0 to 1, not 34"),
        (lambda: success_by_trial({"a": []}), "at least one share"),
        (lambda: grid({}, "t"), "at least one cell"),
        (lambda: flow("Actor"), "a list of boxes"),
        (lambda: loop_diagram("Dream"), "Choose from"),
    ],
)
def test_bad_data_is_named(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()


def test_views_are_the_same_bytes_in_any_process_and_need_no_ipywidgets():
    code = """if True:
        import sys
        from react_kit import *
        from react_kit.display import *
        agent = Agent(MockLLM(), [calculator])
        trace = agent.run("What is 2 + 2?")
        views = [stepper(trace, agent), playground([calculator]), be_the_model("Why?", [])]
        views += [grid({"a": {"x": 1, "y": 0}, "b": {"z": 0}}, "t"), tool_use(trace)]
        print(ascii([to_html(trace), *((view.text, view.html) for view in views)]))
        assert "ipywidgets" not in sys.modules
    """
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert first == second


def test_a_width_does_not_depend_on_the_order_in_which_floats_are_added():
    assert width_of("a" * 25) == 180
