"""The three APIs, from the bytes of a request to the bytes of its response."""

import copy
import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openai.types.chat import ChatCompletion, ChatCompletionChunk
from openai.types.responses import Response, ResponseStreamEvent
from pydantic import TypeAdapter

from react_kit import MockLLM, ScriptedLLM, Tool, calculator
from react_kit.apis.history import read_history
from react_kit.models.replay import Recorder, ReplayLLM
from react_kit.protocol.chat import from_chat
from react_kit.serving import openai_client
from react_kit.serving.service import APIS, MAX_BYTES, Service

CHAT, RESPONSES, MESSAGES = PATHS = [f"/v1{route}" for route in APIS]
SUM = {"role": "user", "content": "What is 23 * 47?"}
SCHEMA = {"type": "object", "properties": {"result": {"type": "integer"}}, "required": ["result"]}
FUNCTION, ARGUMENTS = Tool(calculator).schema["function"], '{"expression": "23 * 47"}'
CALL = {"name": "calculator", "arguments": ARGUMENTS}
USE = {"type": "tool_use", "id": "a", "name": "calculator", "input": json.loads(ARGUMENTS)}
RESULT = {"type": "tool_result", "tool_use_id": "a", "content": [{"type": "text", "text": "1081"}]}
# One conversation, just before its answer, in each API.
BODIES = {
    CHAT: {
        "tools": [Tool(calculator).schema],
        "messages": [
            {"role": "system", "content": "Be brief."},
            SUM,
            {
                "role": "assistant",
                "tool_calls": [{"id": "a", "type": "function", "function": CALL}],
            },
            {"role": "tool", "tool_call_id": "a", "content": "1081"},
        ],
    },
    RESPONSES: {
        "tools": [{"type": "function"} | FUNCTION],
        "instructions": "Be brief.",
        "input": [
            SUM,
            {"type": "function_call", "call_id": "a"} | CALL,
            {"type": "function_call_output", "call_id": "a", "output": "1081"},
        ],
    },
    MESSAGES: {
        "max_tokens": 100,
        "tools": [FUNCTION | {"input_schema": FUNCTION["parameters"]}],
        "system": "Be brief.",
        "messages": [
            SUM,
            {"role": "assistant", "content": [USE]},
            {"role": "user", "content": [RESULT]},
        ],
    },
}
STRUCTURED = {
    CHAT: {"response_format": {"type": "json_schema", "json_schema": {"schema": SCHEMA}}},
    RESPONSES: {"text": {"format": {"type": "json_schema", "schema": SCHEMA}}},
    MESSAGES: {"output_config": {"format": {"type": "json_schema", "schema": SCHEMA}}},
}
FORCED = {CHAT: "required", RESPONSES: {"type": "function"} | CALL, MESSAGES: {"type": "any"}}


def post(path, llm=None, **changes):
    body = {"model": "any-name"} | BODIES[path] | changes
    return Service(llm).respond("POST", path, json.dumps(body).encode())


def opening(path):
    return {"input" if path == RESPONSES else "messages": [SUM]}


def events(response):
    assert response.headers["Content-Type"] == "text/event-stream"
    lines = response.body.decode().splitlines()
    return [json.loads(line[6:]) for line in lines if line.startswith("data: {")]


def text_of(path, response):
    data = json.loads(response.body)
    if path == CHAT:
        return data["choices"][0]["message"]["content"]
    return (data["output"][0] if path == RESPONSES else data)["content"][0]["text"]


def error_of(path, response):
    data = json.loads(response.body)
    assert data["type"] == "error" if path == MESSAGES else "param" in data["error"]
    return data["error"]["message"]


@pytest.mark.parametrize("path", PATHS)
def test_each_api_gives_the_answer_as_text_or_as_json(path):
    assert text_of(path, post(path)) == "1081"
    assert json.loads(text_of(path, post(path, **STRUCTURED[path]))) == {"result": 1081}


@pytest.mark.parametrize("path", PATHS)
def test_each_api_can_force_a_call(path):
    assert b"23 * 47" in post(path, tool_choice=FORCED[path]).body.rpartition(b'"call_')[2]


@pytest.mark.parametrize("path", PATHS)
def test_a_saved_request_or_its_list_reads_as_the_same_messages(path):
    def read(saved):
        return [getattr(each, "moves", each) for each in from_chat(read_history(saved))]

    body, wanted = BODIES[path], read(BODIES[CHAT])
    assert read(body) == wanted
    assert read(body.get("messages") or body["input"])[-3:] == wanted[1:]


def test_a_picture_in_a_saved_history_becomes_a_note():
    (message,) = read_history([{"role": "user", "content": [{"type": "image_url"}]}])
    assert from_chat([message])[0].text == "[image_url]"


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("path", PATHS)
def test_the_same_request_gives_the_same_bytes(path, stream):
    first = post(path, stream=stream, **opening(path))
    assert first.status == 200
    assert first == post(path, stream=stream, **opening(path))


@pytest.mark.parametrize("is_first", [False, True])
def test_replies_fit_the_openai_packages_own_types(is_first):
    for path, whole, part in (
        (CHAT, ChatCompletion, ChatCompletionChunk),
        (RESPONSES, Response, ResponseStreamEvent),
    ):
        changes = opening(path) if is_first else {}
        assert whole.model_validate_json(post(path, **changes).body).usage.total_tokens > 0
        streamed = events(post(path, stream=True, **changes))
        assert len(TypeAdapter(list[part]).validate_python(streamed)) > 2


def test_a_stream_has_a_usage_chunk_only_on_request():
    assert all(each["choices"] for each in events(post(CHAT, stream=True)))
    last = events(post(CHAT, stream=True, stream_options={"include_usage": True}))[-1]
    assert last["choices"] == [] and last["usage"]["completion_tokens"] == 1


def test_anthropics_stream_adds_up_to_its_message():
    whole = json.loads(post(MESSAGES, messages=[SUM]).body)
    streamed = events(post(MESSAGES, messages=[SUM], stream=True))
    deltas = [each["delta"] for each in streamed if each["type"] == "content_block_delta"]
    assert "".join(each.get("text", "") for each in deltas) == whole["content"][0]["text"]
    assert "".join(each.get("partial_json", "") for each in deltas) == ARGUMENTS
    assert streamed[-2]["delta"]["stop_reason"] == whole["stop_reason"] == "tool_use"


def test_a_reply_is_cut_at_a_stop_string_or_at_its_limit():
    stopped = json.loads(post(MESSAGES, stop_sequences=["8"]).body)
    assert (stopped["content"][0]["text"], stopped["stop_sequence"]) == ("10", "8")
    cut = json.loads(post(CHAT, ScriptedLLM(["A long reply"]), max_tokens=1).body)["choices"][0]
    assert (cut["message"]["content"], cut["finish_reason"]) == ("A lo", "length")


def test_a_response_can_be_continued_by_its_id():
    create, tools = openai_client().responses.create, BODIES[RESPONSES]["tools"]
    first = create(model="m", input=SUM["content"], instructions="Be brief.", tools=tools)
    result = {"type": "function_call_output", "call_id": first.output[0].call_id, "output": "1081"}
    last = create(model="m", input=[result], previous_response_id=first.id, tools=tools)
    assert last.output_text == "1081"


def test_an_anthropic_thread_keeps_its_tools():
    service, body = Service(), {"model": "m", "max_tokens": 99}

    def send(**fields):
        return json.loads(
            service.respond("POST", MESSAGES, json.dumps(body | fields).encode()).body
        )

    first = send(messages=[SUM], tools=BODIES[MESSAGES]["tools"], thread={"type": "create"})
    result = RESULT | {"tool_use_id": first["content"][-1]["id"]}
    turn = {"role": "user", "content": [result, {"type": "text", "text": "What is 2 + 2?"}]}
    last = send(messages=[turn], thread={"type": "continue", "previous_message_id": first["id"]})
    assert last["content"][-1]["input"] == {"expression": "2 + 2"}


def user_sends(kind):
    return [{"role": "user", "content": [{"type": kind}]}]


@pytest.mark.parametrize(
    ("path", "changes", "named"),
    [
        (CHAT, {"messages": user_sends("image_url")}, "image_url"),
        (CHAT, {"messages": "Hello"}, "messages must be a list"),
        (CHAT, {"messages": []}, "no question"),
        (CHAT, {"model": None}, "model is missing"),
        (CHAT, {"n": 3}, "n must be 1"),
        (CHAT, {"logprobs": True}, "logprobs"),
        (CHAT, {"web_search_options": {}}, "web_search_options"),
        (CHAT, {"functions": [FUNCTION]}, "Use tools"),
        (CHAT, {"tool_choice": "always"}, "tool_choice is"),
        (CHAT, {"response_format": {"type": "xml"}}, "response_format is"),
        (RESPONSES, {"input": user_sends("input_image")}, "input_image"),
        (RESPONSES, {"tools": [{"type": "web_search"}]}, "web_search"),
        (RESPONSES, {"previous_response_id": "resp_0"}, "resp_0"),
        (RESPONSES, {"tool_choice": {"type": "function", "name": "other"}}, "names other"),
        (MESSAGES, {"messages": user_sends("document")}, "document"),
        (MESSAGES, {"tools": [{"type": "bash_20250124", "name": "bash"}]}, "bash_20250124"),
        (MESSAGES, {"messages": [SUM, {"role": "assistant", "content": "It is"}]}, "prefilled"),
        (MESSAGES, {"messages": [SUM, {"role": "user", "content": [RESULT]}]}, "no call"),
        (MESSAGES, {"max_tokens": None}, "max_tokens"),
    ],
)
def test_what_it_cannot_do_is_refused_by_name(path, changes, named):
    response = post(path, **changes)
    assert response.status == 400
    assert named in error_of(path, response)


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("body", [b"", b"[]", b"\xff", b"[" * 100_000], ids=len)
def test_a_body_that_is_no_json_object_is_a_bad_request(path, body):
    response = Service().respond("POST", path, body)
    assert response.status == 400 and error_of(path, response)


def test_other_endpoints_and_long_requests_are_refused():
    assert Service().respond("POST", "/v1/embeddings", b"{}").status == 404
    assert post(MESSAGES, system="x" * MAX_BYTES).status == 413
    assert [model.id for model in openai_client().models.list()] == ["mock"]


def test_a_script_moves_on_only_for_a_new_request():
    service = Service(ScriptedLLM(["One", "Final Answer: Two"]))

    def say(text):
        body = {"model": "m", "messages": [{"role": "user", "content": text}]}
        return service.respond("POST", CHAT, json.dumps(body).encode())

    assert [text_of(CHAT, say(each)) for each in "aab"] == ["One", "One", "Final Answer: Two"]
    assert "only 2 replies" in error_of(CHAT, say("c"))


@pytest.mark.parametrize("path", PATHS)
def test_a_recording_replays_the_same_bytes_and_never_guesses(path, tmp_path):
    file = tmp_path / "run.jsonl"
    recorded = post(path, Recorder(MockLLM(), file), **STRUCTURED[path])
    assert post(path, ReplayLLM.load(file), **STRUCTURED[path]) == recorded
    assert "not recorded" in error_of(path, post(path, ReplayLLM.load(file)))


WORDS = "type role content text function name id user assistant tool tool_use tool_result message"
WORDS += " object array string properties items enum anyOf $ref required default"
WORD = st.sampled_from(WORDS.split())
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | WORD,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORD, inner, max_size=3),
    max_leaves=6,
)


def places(data):
    """Each container in some JSON, with each of its keys."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from places(data[key])


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.sampled_from(PATHS), st.integers(0, 7), st.integers(0, 999), JSON)
@example(CHAT, 0, 0, "\ud800")
def test_a_damaged_request_gets_a_reply_or_a_400(path, mode, place, value):
    body = {"model": "m", "stream": bool(mode & 1)} | BODIES[path]
    body |= STRUCTURED[path] if mode & 2 else {}
    body = copy.deepcopy(body | ({"tool_choice": FORCED[path]} if mode & 4 else {}))
    found = list(places(body))
    holder, key = found[place % len(found)]
    holder[key] = value
    response = Service().respond("POST", path, json.dumps(body).encode())
    assert response.status == 200 or (response.status == 400 and error_of(path, response)), body
