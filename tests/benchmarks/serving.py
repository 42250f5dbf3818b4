"""The server's processor time for a reply, and the time to its first one, beside fakellm's.

Usage: python tests/benchmarks/serving.py [PYTHON]

PYTHON has fakellm installed. No request is sent twice, and each server logs to nowhere.
"""

import json
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import psutil

from react_kit import Tool

BATCHES, BATCH = 30, 50  # Of conversations, each of two requests.
REPLY = "It has been shipped."
FIXTURE = {"rules": [{"name": "all", "when": {}, "respond": {"content": REPLY}}], "version": 1}


def get_order(order_id: int) -> dict:
    """Look up an order by its ID."""
    return {"order_id": order_id, "item": "kettle", "status": "shipped", "customer_id": "C7"}


def get_customer(customer_id: str) -> dict:
    """Look up a customer by their ID."""


def conversation(number):
    """The request that should get a call, and the one that should get the answer."""
    tools = [Tool(get_order).schema, Tool(get_customer).schema]
    function = {"name": "get_order", "arguments": json.dumps({"order_id": number})}
    messages = [
        {"role": "user", "content": f"What is the status of order {number}?"},
        {
            "role": "assistant",
            "tool_calls": [{"id": "a", "type": "function", "function": function}],
        },
        {"role": "tool", "tool_call_id": "a", "content": json.dumps(get_order(number))},
    ]
    return [json.dumps({"model": "m", "tools": tools, "messages": messages[:n]}) for n in (1, 3)]


def post(connection, body):
    connection.request("POST", "/v1/chat/completions", body, {"Content-Type": "application/json"})
    return json.load(connection.getresponse())["choices"][0]["message"]


@contextmanager
def started(command, folder):
    """The server's process, a connection to it, and the seconds until it had replied once."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    began, quiet = time.perf_counter(), subprocess.DEVNULL
    server = psutil.Popen([*command, "--port", str(port)], cwd=folder, stdout=quiet, stderr=quiet)
    try:
        while not any(each.status == "LISTEN" for each in server.net_connections()):
            time.sleep(0.01)
        connection = HTTPConnection("127.0.0.1", port)
        post(connection, conversation(1)[0])
        yield server, connection, time.perf_counter() - began
    finally:
        server.terminate()
        server.wait()


def measure(commands, folder):
    """The seconds for a reply, and until the first, of each server. They take turns."""
    with ExitStack() as stack:
        servers = [stack.enter_context(started(command, folder)) for command in commands]
        for batch in range(BATCHES + 1):
            if batch == 1:  # The first is a warm-up.
                before = [processor_time(server) for server, _, _ in servers]
            numbers = range(10_000 + batch * BATCH, 10_000 + (batch + 1) * BATCH)
            conversations = list(map(conversation, numbers))
            for _, connection, _ in servers:
                for first, last in conversations:
                    post(connection, first)
                    assert "shipped" in post(connection, last)["content"]
        return [
            ((processor_time(server) - used) / (2 * BATCHES * BATCH), start)
            for (server, _, start), used in zip(servers, before, strict=True)
        ]


def processor_time(process):
    return sum(process.cpu_times()[:2])


if __name__ == "__main__":
    ours = [sys.executable, "-m", "react_kit", "serve"]
    servers = {"`serve --script`": [*ours, "--script", "script.json"], "`serve`, the mock": ours}
    for python in sys.argv[1:]:
        servers["fakellm"] = [Path(python).absolute(), "-m", "fakellm.cli", "serve"]
    print("| Server | Processor time for a reply | Time to the first reply |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "script.json").write_text(json.dumps([REPLY] * 3 * BATCHES * BATCH))
        Path(folder, "fakellm.yaml").write_text(json.dumps(FIXTURE))
        for name, (reply, start) in zip(servers, measure(servers.values(), folder), strict=True):
            print(f"| {name} | {reply * 1000:.2f} ms | {start:.2f} s |", flush=True)
