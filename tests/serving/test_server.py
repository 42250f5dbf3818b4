"""The server on loopback, and the command."""

import json
import os
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from chat_server import says, serving

from react_kit import Agent, KnowledgeBase, MockLLM, calculator
from react_kit.cli import main
from react_kit.models.real import RealLLM
from react_kit.serving import environment, serve
from react_kit.serving.service import MAX_BYTES

HELLO = json.dumps({"model": "m", "messages": [{"role": "user", "content": "What is 2 + 2?"}]})
ASK = """
import json, os, sys, urllib.request
body = {"model": "m", "stop": "END", "messages": [{"role": "user", "content": "Hello"}]}
url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
reply = json.load(urllib.request.urlopen(url, json.dumps(body).encode()))
print(reply["choices"][0]["message"]["content"])
"""


@pytest.fixture(scope="module")
def server():
    with serve() as running:
        yield running


def post(server, body=HELLO, **headers):
    connection = HTTPConnection(server.url.removeprefix("http://"), timeout=60)
    connection.request("POST", "/v1/chat/completions?beta=true", body, headers)
    response = connection.getresponse()
    result = response.status, json.load(response)
    connection.close()
    return result


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.com"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "example.com"},
    ],
)
def test_a_web_page_is_refused(server, headers):
    assert post(server)[0] == 200
    status, body = post(server, **headers)
    assert status == 403 and "web pages" in body["error"]["message"]


def test_a_long_request_is_told_the_limit(server):
    status, body = post(server, b" " * 2 * MAX_BYTES)
    assert status == 413 and f"{MAX_BYTES:,}" in body["error"]["message"]


@pytest.mark.parametrize("form", ["lines", "call", "brackets", "json", "native"])
@pytest.mark.parametrize("faults", [{}, {"loop": 1}, {"hasty": 1}], ids=str)
def test_our_own_agent_runs_over_http_as_it_does_directly(form, faults):
    tools, llm = [KnowledgeBase.load().search, calculator], MockLLM(faults)
    question = "What is the population of the capital of France?"
    with serve(llm) as server:
        remote = Agent(RealLLM("m", f"{server.url}/v1"), tools, 4, format=form).run(question)
    direct = Agent(llm, tools, 4, format=form).run(question)
    assert remote.stop_reason == direct.stop_reason
    assert [each.input for each in remote.calls] == [each.input for each in direct.calls]
    assert remote.answer == direct.answer


def test_keys_are_withheld_and_a_proxy_is_passed_by():
    secret = dict.fromkeys(
        ["OPENAI_API_KEY", "ANTHROPIC_AUTH_TOKEN", "GEMINI_API_KEY", "HF_TOKEN", "OPENAI_ORG_ID"],
        "real",
    )
    given = environment("http://127.0.0.1:9", secret | {"KEYBOARD": "uk", "no_proxy": "intranet"})
    assert "real" not in given.values()
    assert (given["KEYBOARD"], given["NO_PROXY"]) == ("uk", "intranet,127.0.0.1")


def test_a_command_gives_its_status_and_has_only_the_keys_that_are_kept(monkeypatch, capfd):
    monkeypatch.setenv("ONE_API_KEY", "first")
    monkeypatch.setenv("OTHER_API_KEY", "second")
    code = "import os; print(os.getenv('ONE_API_KEY'), os.getenv('OTHER_API_KEY')); exit(3)"
    assert main(["serve", "--keep-env", "ONE_API_KEY", "--", sys.executable, "-c", code]) == 3
    out, err = capfd.readouterr()
    assert out.split() == ["first", "None"] and "OTHER_API_KEY" in err
    assert main(["serve", "--", "no-such-command"]) == 127
    assert main(["serve", "python", "agent.py"]) == 2
    assert "serve -- python agent.py" in capfd.readouterr().err


def test_one_run_on_a_real_server_replays_without_it(tmp_path, capfd):
    file, command = str(tmp_path / "run.jsonl"), ["--", sys.executable, "-c", ASK]
    with serving(says("Paid for")) as real:
        record = ["--model", "big", "--base-url", real.url, "--record", file]
        assert main(["serve", *record, *command]) == 0
    assert (real.requests[0]["model"], real.requests[0]["stop"]) == ("big", ["END"])
    assert main(["serve", "--replay", file, *command]) == 0
    assert capfd.readouterr().out.splitlines() == ["Paid for"] * 2


def test_a_script_is_read_from_a_file(tmp_path, capfd):
    file = tmp_path / "script.json"
    file.write_text('["Scripted END of it"]')
    assert main(["serve", "--script", str(file), "--", sys.executable, "-c", ASK]) == 0
    assert capfd.readouterr().out.strip() == "Scripted"
    assert main(["serve", "--script", str(file), "--seed", "1"]) == 2
    file.write_text('{"replies": []}')
    assert main(["serve", "--script", str(file)]) == 2
    assert "must be a list" in capfd.readouterr().err


def test_a_port_in_use_is_named(server, capfd):
    assert main(["serve", "--port", server.url.rpartition(":")[2]]) == 2
    assert "Cannot use port" in capfd.readouterr().err


def test_alone_it_prints_the_settings_and_a_line_for_each_request():
    command, pipe = [sys.executable, "-m", "react_kit", "serve", "--port", "0"], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as process:
        try:
            process.stdout.readline()
            address = process.stdout.readline().strip().partition("OPENAI_BASE_URL=")[2].strip('"')
            given = os.environ | environment(address.removesuffix("/v1"))
            subprocess.run([sys.executable, "-c", ASK], env=given, check=True)
            assert process.stderr.readline().startswith("200 /v1/chat/completions  ")
        finally:
            process.terminate()
