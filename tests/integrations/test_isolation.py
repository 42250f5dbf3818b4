"""Nothing is uploaded, and nothing else in the kit needs LangChain. Each needs a fresh Python."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

FLUSH = """
from langchain_core.tracers.langchain import wait_for_all_tracers
wait_for_all_tracers()
"""
OWN_WORK = """
from react_kit.integrations import to_trace
from langchain_core.runnables import RunnableLambda
RunnableLambda(to_trace).invoke([("user", "Hello?")])
"""
LESSON = """
import lesson_harness
assert lesson_harness.namespace("10", solved=True)["trace"].answer
"""
AGENT_IN_A_THREAD = """
from concurrent.futures import ThreadPoolExecutor
from langchain.agents import create_agent
from langsmith.utils import tracing_is_enabled
assert tracing_is_enabled()  # LangSmith has now read the environment, and keeps what it read.

from react_kit import calculator
from react_kit.integrations import MockChatModel
agent = create_agent(MockChatModel(), [calculator])
state = ThreadPoolExecutor().submit(agent.invoke, {"messages": "What is 2 + 3?"}).result()
assert state["messages"][-1].text == "5"
"""
WITHOUT_LANGCHAIN = """
import sys
for name in "langchain", "langchain_core", "langgraph", "langsmith", "pydantic":
    sys.modules[name] = None

import react_kit.display.graphs
from react_kit.exercises.lesson10 import lesson
print(lesson.quiz(), lesson.progress())
import react_kit.integrations
"""


@pytest.fixture
def langsmith_stub():
    """A stand-in for LangSmith on loopback: its address, and the requests that it has had."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def accept(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            requests.append((self.command, self.path))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"{}")

        do_GET = do_POST = do_PATCH = accept

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()


def run(code, **variables):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("LANGSMITH_", "LANGCHAIN_", "OTEL_"))
    }
    environment = inherited | variables
    return subprocess.run(
        [sys.executable, "-c", code],
        env=environment,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def run_with_tracing_set(code, address):
    settings = {"TRACING": "true", "TRACING_V2": "true", "API_KEY": "test", "ENDPOINT": address}
    variables = {
        f"{prefix}_{name}": value
        for prefix in ("LANGSMITH", "LANGCHAIN")
        for name, value in settings.items()
    }
    done = run(code + FLUSH, **variables, LANGCHAIN_HANDLER="langchain", no_proxy="127.0.0.1")
    assert done.returncode == 0, done.stderr


def test_the_stub_hears_a_users_own_tracing_which_to_trace_leaves_alone(langsmith_stub):
    address, requests = langsmith_stub
    run_with_tracing_set(OWN_WORK, address)
    assert any(method == "POST" and path.startswith("/runs") for method, path in requests)


@pytest.mark.parametrize("code", [LESSON, AGENT_IN_A_THREAD], ids=["lesson", "agent"])
def test_nothing_is_sent(langsmith_stub, code):
    address, requests = langsmith_stub
    run_with_tracing_set(code, address)
    assert requests == []


def test_without_langchain_the_lesson_imports_and_the_bridge_says_what_it_needs():
    done = run(WITHOUT_LANGCHAIN, PYTHONUTF8="1")
    assert "Which edge of the agent's graph" in done.stdout
    assert "ModuleNotFoundError: This needs LangChain and LangGraph" in done.stderr
