"""One conversation, in each of the forms that people save or print it in."""

import json
import pprint
import random
import subprocess
import sys

import pytest
from langchain_core.load import dumps
from langchain_core.messages import (
    AIMessage,
    HumanMessage,
    SystemMessage,
    ToolMessage,
    convert_to_openai_messages,
    messages_to_dict,
)
from openai.types.chat import ChatCompletionMessage

from react_kit.diagnosis import diagnose
from react_kit.logs import parse_log

SYSTEM, QUESTION, ANSWER = (
    "A bag costs $35.",
    "Is it dry in Lima and Oslo?",
    "Lima is.\n\nOslo isn't.",
)
CALLS = [
    {"name": "weather", "args": {"city": "Lima", "days": 2}, "id": "a"},
    {"name": "weather", "args": {"city": "Oslo", "note": "one\ntwo: 2"}, "id": "b"},
]
MESSAGES = [
    SystemMessage(SYSTEM),
    HumanMessage(QUESTION),
    AIMessage("Let me look.", tool_calls=CALLS),
    ToolMessage("dry", tool_call_id="a", name="weather"),
    ToolMessage("wet", tool_call_id="b", name="weather"),
    AIMessage(ANSWER),
    HumanMessage("And a bag?"),
    AIMessage("$35"),
]
OPENAI = convert_to_openai_messages(MESSAGES)
USES = [{"type": "tool_use", "id": c["id"], "name": c["name"], "input": c["args"]} for c in CALLS]
RESULTS = [
    {"type": "tool_result", "tool_use_id": "b", "content": [{"type": "text", "text": "wet"}]},
    {"type": "tool_result", "tool_use_id": "a", "content": "dry"},
]
SAID = {"type": "text", "text": "Let me look."}
ANTHROPIC = [
    OPENAI[1],
    {"role": "assistant", "content": [SAID, *USES]},
    {"role": "user", "content": RESULTS},
    *OPENAI[5:],
]
RESPONSES = [
    OPENAI[1],
    {"type": "message", "role": "assistant", "content": [SAID | {"type": "output_text"}]},
    *(
        {"type": "function_call", "call_id": c["id"]} | c["function"]
        for c in OPENAI[2]["tool_calls"]
    ),
    {"type": "function_call_output", "call_id": "a", "output": "dry"},
    {"type": "function_call_output", "call_id": "b", "output": "wet"},
    *OPENAI[5:],
]
NO_IDS = [
    *OPENAI[:2],
    OPENAI[2] | {"tool_calls": [{"function": c["function"]} for c in OPENAI[2]["tool_calls"]]},
    {"role": "tool", "content": "dry"},
    {"role": "tool", "content": "wet"},
    *OPENAI[5:],
]
IN_PARTS = [*MESSAGES[:2], AIMessage([SAID, *USES], tool_calls=CALLS), *MESSAGES[3:]]


def pretty(messages, **options):
    return "".join(f"{each.pretty_repr(**options)}\n" for each in messages)


def lines(values):
    return "\n".join(map(json.dumps, values))


FORMS = {
    "openai": json.dumps(OPENAI, indent=2),
    "a message a line": lines(OPENAI),
    "a request a line": lines({"messages": OPENAI[:end]} for end in (2, 5, 8)),
    "a benchmark's rows": json.dumps([{"task_id": 1, "traj": OPENAI}]),
    "no ids": json.dumps(NO_IDS),
    "anthropic": json.dumps({"system": SYSTEM, "messages": ANTHROPIC}),
    "responses": json.dumps({"instructions": SYSTEM, "input": RESPONSES}),
    "messages_to_dict": json.dumps(messages_to_dict(MESSAGES)),
    "model_dump": json.dumps({"messages": [each.model_dump() for each in IN_PARTS]}),
    "dumps": dumps({"messages": MESSAGES}),
    "pretty_print": "Starting.\n" + pretty(MESSAGES),
    "pretty_print in bold": pretty(MESSAGES, html=True),
    "pretty_print of parts": pretty(IN_PARTS),
    "print": f"Starting.\n{ {'messages': MESSAGES} }\nDone.",
    "pprint": pprint.pformat([*OPENAI[:2], ChatCompletionMessage(**OPENAI[2]), *OPENAI[3:]]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_episodes(form):
    first, second = (run.trace for run in parse_log(FORMS[form]))
    assert (first.instructions, first.question, first.answer) == (SYSTEM, QUESTION, ANSWER)
    assert first.steps[0].thought == "Let me look."
    assert [(call.tool, call.input, call.result) for call in first.steps[0].calls] == [
        ("weather", CALLS[0]["args"], "dry"),
        ("weather", CALLS[1]["args"], "wet"),
    ]
    assert (second.question, second.answer, len(second.earlier)) == ("And a bag?", "$35", 1)
    assert not diagnose(first)
    assert not diagnose(second)


def test_langchains_messages_are_read_without_it():
    code = (
        "import sys; sys.modules.update(langchain_core=None, langchain=None, openai=None)\n"
        "from react_kit.logs import parse_log; print(len(parse_log(sys.stdin.read())))"
    )
    command = [sys.executable, "-c", code]
    assert subprocess.check_output(command, input=FORMS["dumps"], text=True).strip() == "2"


@pytest.mark.parametrize(
    ("content", "text"), [(["Paris", "Lyon"], "Paris\nLyon"), ([{"id": 7}], '[{"id": 7}]')]
)
@pytest.mark.parametrize("save", [dumps, repr])
def test_a_result_that_is_a_list(save, content, text):
    asked = AIMessage("", tool_calls=CALLS[:1])
    (run,) = parse_log(save([MESSAGES[1], asked, ToolMessage(content, tool_call_id="a")]))
    assert run.trace.calls[0].result == text


def test_failures_keep_their_meaning():
    broken = {"name": "weather", "args": '{"city": ', "id": "c", "error": "Bad\nJSON"}
    messages = [
        MESSAGES[1],
        AIMessage("", tool_calls=CALLS[:1]),
        ToolMessage("Error: it is down", tool_call_id="a", status="error"),
        AIMessage("", invalid_tool_calls=[broken]),
    ]
    for text in dumps(messages), pretty(messages):
        assert diagnose(parse_log(text)[0].trace).faults == ["tool_error", "malformed"]


def test_a_stream_that_prints_only_the_last_result_is_not_blamed_for_the_others():
    (run,) = parse_log(pretty([*MESSAGES[1:3], MESSAGES[4], AIMessage("It is 19 in Lima.")]))
    assert run.trace.calls[1].result == "wet"
    assert "leaves out some results" in run.note
    assert not diagnose(run.trace)


def test_a_stream_of_updates_has_no_question():
    updates = [
        {"node": {"messages": each}} for each in (MESSAGES[2:3], MESSAGES[3:5], MESSAGES[5:6])
    ]
    runs = parse_log("\n".join(map(repr, updates * 2)))
    assert [(run.trace.question, run.trace.answer) for run in runs] == [("", ANSWER)] * 2


def test_a_text_loop_that_was_logged_as_a_chat():
    said = ["Where?", "Thought: Hm.\nAction: atlas: Veloria PAUSE", "Observation: N", "Answer: N"]
    chat = [{"role": ("user", "assistant")[n % 2], "content": text} for n, text in enumerate(said)]
    (run,) = parse_log(json.dumps(chat))
    assert [(call.input, call.result) for call in run.trace.calls] == [("Veloria", "N")]
    assert run.trace.answer == "N"


def test_a_mark_goes_to_the_last_episode_of_its_conversation():
    rows = [{"reward": reward, "traj": [*OPENAI, OPENAI[1]]} for reward in (1.0, 0.0, 0.5)]
    assert [run.correct for run in parse_log(lines(rows))] == [None, True, None, False, None, None]


def test_a_notebooks_other_output_is_no_part_of_an_answer():
    cells = [{"outputs": [{"text": text}]} for text in (pretty(MESSAGES), "Installed 3 packages")]
    assert parse_log(json.dumps({"cells": cells}))[-1].trace.answer == "$35"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FORMS["openai"][:300], "cut off"),
        (json.dumps([OPENAI[1]]), "no episode"),
        (json.dumps([OPENAI[1], {"role": "narrator", "content": "Hm."}]), "narrator"),
        (json.dumps([OPENAI[1], 3]), "must be an object"),
    ],
    ids=range(4),
)
def test_bad_messages(text, message):
    with pytest.raises(ValueError, match=message):
        parse_log(text)


def damaged(data, chance):
    if chance.random() < 0.03:
        return chance.choice([None, 7, "x", [], {}, [None], {"type": []}])
    if isinstance(data, dict):
        return {key: damaged(each, chance) for key, each in data.items()}
    return [damaged(each, chance) for each in data] if isinstance(data, list) else data


@pytest.mark.parametrize("form", ["openai", "anthropic", "responses", "dumps", "no ids"])
def test_damaged_messages_are_read_or_refused_and_never_crash(form):
    read = 0
    for seed in range(150):
        try:
            runs = parse_log(json.dumps(damaged(json.loads(FORMS[form]), random.Random(seed))))
        except ValueError:
            continue
        read += all(run.trace.to_json() and repr(diagnose(run.trace)) for run in runs)
    assert 0 < read < 150
