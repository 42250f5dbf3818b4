"""The state of each widget, driven as the browser would drive it."""

import asyncio
import re

import pytest

from react_kit import Action, Agent, MockLLM, Tool, Trace, calculator
from react_kit.display import be_the_model, live, playground, stepper


def every_view(widget):
    for tab in widget.tabs.options:
        for position in range(1, widget.slider.max + 1):
            widget.tabs.value, widget.slider.value = tab, position
            yield widget.stage.value + widget.panel.value


def test_the_scratchpad_grows_and_shrinks(trace):
    widget = stepper(trace).widget
    widget.back.click()
    assert widget.count.value == "1 of 10"
    seen = []
    for _ in range(3):
        widget.next.click()
        seen.append((widget.beat.label, "<b>The model is working" in widget.stage.value))
    assert seen == [("Thought", True), ("Action", True), ("Observation", False)]
    assert "Paris" in widget.panel.value
    widget.back.click()
    assert "Paris" not in widget.panel.value


def test_the_panels_follow_the_position(agent, trace):
    widget = stepper(trace, agent).widget
    widget.slider.value = 5
    spent = sum(step.prompt_tokens + step.reply_tokens for step in trace.steps[:2])
    for tab, words in {
        "Prompt": "The prompt for step 2",
        "Tokens": f"about {spent} so far",
        "Why?": "the capital of France: Paris",
        "Diagnosis": "No fault shows",
    }.items():
        widget.tabs.value = tab
        assert words in widget.panel.value


def test_another_agents_reasons_are_not_passed_off_as_the_runs(trace):
    widget = stepper(trace, Agent(MockLLM({"malformed": 1}))).widget
    widget.tabs.value = "Why?"
    assert "did not write step 1" in widget.panel.value


def test_a_run_with_no_prompts_or_no_steps_can_be_stepped():
    converted = Trace("From another framework")
    assert any("still running" in view for view in every_view(stepper(converted).widget))
    step = converted.add_step("")
    step.move, step.observation = Action("search", {"q": "x"}), "found"
    converted.add_step("")  # The model raised here.
    views = list(every_view(stepper(converted, Agent(MockLLM())).widget))
    assert any("does not record its prompts" in view for view in views)
    assert any("only replies count" in view for view in views)


def test_markup_stays_text_in_every_panel(hostile):
    agent, trace = hostile
    widget = stepper(trace, agent).widget
    widget.what_if.rerun.click()
    everything = "".join([*every_view(widget), widget.what_if.result.value])
    assert b"<blink" not in everything.encode()
    assert "&lt;blink" in everything


def test_what_if_offers_the_current_observation_and_keeps_an_edit(agent, trace):
    widget = stepper(trace, agent).widget
    form = widget.what_if
    widget.slider.value, widget.tabs.value = 7, "What if"
    assert form.observation.value == trace.steps[1].observation
    form.observation.value = "Paris has a population of 12."
    widget.tabs.value = "Prompt"
    widget.tabs.value = "What if"
    form.rerun.click()
    assert form.branch.answer == "12"
    assert "The runs differ from here: Step 2" in form.result.value


def test_what_if_keeps_each_steps_edit_and_never_shows_anothers_result(agent, trace):
    widget = stepper(trace, agent).widget
    form = widget.what_if
    widget.tabs.value = "What if"
    form.observation.value = edit = trace.steps[0].observation.replace("Paris", "Rome")
    form.rerun.click()
    marked = re.findall(r'font-weight:700;border-radius:3px">([^<]*)', form.result.value)
    assert {"Paris", "Rome", "2.2", "2.8"} <= set(marked) and "capital" not in marked
    widget.slider.value = 7
    assert (form.observation.value, form.result.value) == (trace.steps[1].observation, "")
    form.step.label = "step 1"
    assert form.observation.value == edit
    form.rerun.click()
    form.reset.click()
    assert (form.observation.value, form.result.value) == (trace.steps[0].observation, "")


def test_what_if_offers_each_call_of_a_step():
    calls = [
        {"id": f"c{n}", "type": "function", "function": {"name": "calculator", "arguments": text}}
        for n, text in enumerate(['{"expression": "1 + 1"}', '{"expression": "2 + 2"}'])
    ]

    class Model:
        def chat(self, messages, tools, **_):
            results = [each["content"] for each in messages if each["role"] == "tool"]
            reply = {"content": " and ".join(results)} if results else {"tool_calls": calls}
            return {"role": "assistant", **reply}

    agent = Agent(Model(), [calculator], format="native")
    form = stepper(agent.run("Add them."), agent).widget.what_if
    form.step.label = "step 1, call 2"
    assert form.observation.value == "4"
    form.observation.value = "5"
    form.rerun.click()
    assert form.branch.answer == "2 and 5"


def test_what_if_says_that_it_cannot_rerun_an_async_agent(trace):
    async def search(query: str) -> str:
        return query

    form = stepper(trace, Agent(MockLLM(), [search])).widget.what_if
    form.rerun.click()
    assert "async tool or model" in form.result.value


def test_what_if_shows_a_critic_that_raises(agent, trace):
    agent.critic = lambda trace: 1 / 0
    form = stepper(trace, agent).widget.what_if
    form.rerun.click()
    assert "ZeroDivisionError" in form.result.value


@pytest.mark.parametrize("fault", ["loop", "malformed", "hasty"])
def test_the_playgrounds_python_gives_the_same_run(kb, fault):
    extras = [Tool(calculator, name="abacus")]
    widget = playground([kb.search, calculator, *extras], ["Who?"]).widget
    widget.question.value = 'What is the population of the capital of "Peru"?'
    widget.tools["calculator"].value = False
    widget.faults[fault].value, widget.rate.value = True, 0.9
    for switch in widget.guards.values():
        switch.value = not switch.value
    widget.cap.value, widget.seed.value = 4, 3
    widget.run.click()
    *setup, last = widget.settings().python().splitlines()
    names = {"kb": kb, "extras": extras}
    exec("\n".join(setup), names)
    assert eval(last, names) == widget.trace
    assert (names["llm"].faults, names["llm"].seed) == ({fault: 0.9}, 3)
    assert "- calculator" not in widget.trace.steps[0].prompt


def test_the_playground_runs_only_when_asked_and_says_what_is_wrong():
    widget = playground(
        [Tool(calculator, name="abacus")], ["What is 1 + 1?", "What is 2 + 2?"]
    ).widget
    assert "First put these tools in variables: abacus" in widget.code.value
    widget.examples.index = 1
    assert widget.trace is None
    widget.run.click()
    assert widget.trace.answer == "4"
    widget.question.value = " "
    assert "settings have changed" in widget.result.value
    widget.run.click()
    assert "must be some text" in widget.result.value


def test_enter_runs_the_question_that_was_just_typed():
    widget = playground([calculator], ["What is 1 + 1?"]).widget

    async def press_enter():
        widget.question._handle_custom_msg({"event": "submit"}, [])
        widget.question.value = "What is 2 + 2?"  # The browser sends the text after the key.
        await asyncio.sleep(0.3)

    asyncio.run(press_enter())
    assert widget.trace.answer == "4"


def send(widget, reply):
    widget.reply.value = reply
    widget.send.click()


def test_the_real_parser_and_tools_answer_the_learner():
    booked = []

    def book(seat: str) -> str:
        booked.append(seat)
        return f"Booked {seat}."

    widget = be_the_model("Book a seat.", [book]).widget
    send(widget, " ")
    assert "Type a reply first" in widget.response.value
    send(widget, "I would like a seat")
    assert "Unreadable" in widget.response.value
    send(widget, "Action: book\nAction Input: 4A")
    assert "Observation: Booked 4A." in widget.prompt.value
    send(widget, "Final Answer: 4A")
    assert (widget.play.trace.answer, len(widget.play.trace.steps), booked) == ("4A", 3, ["4A"])
    assert widget.send.layout.display == "none"
    widget.restart.click()
    assert widget.send.layout.display is None
    assert "The prompt for step 1" in widget.prompt.value


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        ("Acton: calculator\nAction Input: 1 + 1", "Acton: is not a label. Did you mean Action:?"),
        ("Action: calculator\naction imput: 1 + 1", "Did you mean Action Input:?"),
        ("Finale Answer: 2", "Did you mean Final Answer:?"),
        ("Final Answer 2", "Final Answer needs a colon"),
        ("Action: abacus\nAction Input: 1 + 1", "abacus"),
    ],
)
def test_a_reply_that_goes_wrong_is_explained_and_kept_to_mend(reply, advice):
    widget = be_the_model("What is 1 + 1?", [calculator]).widget
    send(widget, reply)
    assert advice in re.sub("<.*?>", "", widget.response.value)
    assert widget.reply.value == reply
    send(widget, "Action: calculator\nAction Input: 1 + 1")
    assert widget.reply.value == "" and "Spelling" not in widget.response.value


def test_a_front_end_that_picks_one_form_of_each_output_shows_one_view(trace, monkeypatch):
    outputs = []
    monkeypatch.setattr("IPython.display.publish_display_data", outputs.append)
    stepper(trace)._ipython_display_()
    either, spare = outputs
    assert live.WIDGET_VIEW in either and "Run All Above" in either["text/html"]
    assert spare["text/plain"] == ""
    assert spare["text/html"].startswith('<div class="rk-spare" style="display:none" hidden>')


def test_the_learner_meets_the_step_cap_too():
    widget = be_the_model("Why?", [], max_steps=2).widget
    for _ in range(3):
        send(widget, "Hmm")
    assert "max_steps, 2 steps" in widget.prompt.value


def test_without_ipywidgets_the_still_view_says_how_to_get_them(trace, monkeypatch):
    outputs = []
    monkeypatch.setattr("IPython.display.publish_display_data", outputs.append)
    monkeypatch.setattr(live, "find_spec", lambda name: None)
    stepper(trace)._ipython_display_()
    (output,) = outputs
    assert "pip install ipywidgets" in output["text/html"]
    assert output["text/plain"].startswith(repr(trace))
