"""The HTTP server: Uvicorn, in a thread of its own."""

import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from threading import Thread
from typing import Any

import uvicorn

from react_kit.serving.service import MAX_BYTES, Service

HOST = "127.0.0.1"
_THIS_MACHINE = re.compile(rb"(?:127\.0\.0\.1|localhost)(?::\d+)?", re.I)
_FOREIGN = f"Requests from web pages, or to any host but {HOST} or localhost, are refused."


@contextmanager
def listening(service: Service, port: int) -> Iterator[int]:
    """Answer requests until the block ends. Gives the port."""
    if not 0 <= port <= 65535:
        raise ValueError(f"A port is from 0 to 65535, not {port}.")
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise OSError(f"Cannot use port {port}. Choose another. {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each reply waits 40 ms.
    config = uvicorn.Config(
        partial(_answer, service),
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        date_header=False,  # The same request gives the same bytes.
        timeout_keep_alive=3600,  # The client closes an idle connection first, so there is no race.
        timeout_graceful_shutdown=1,
    )
    config.load()  # In this thread, where a failure is seen.
    server = uvicorn.Server(config)
    thread = Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        yield listener.getsockname()[1]
    finally:
        server.should_exit = True
        thread.join(timeout=5)  # It may be waiting for a real model.
        listener.close()


async def _answer(service: Service, scope: Any, receive: Any, send: Any) -> None:
    body, more = bytearray(), True
    while more:  # A client that is still sending would not hear that its request is too long.
        message = await receive()
        if message["type"] == "http.disconnect":
            return
        body += message["body"] if len(body) <= MAX_BYTES else b""
        more = message["more_body"]
    if _is_foreign(dict(scope["headers"])):
        response = service.refuse(scope["path"], 403, _FOREIGN)
    else:
        response = service.respond(scope["method"], scope["path"], bytes(body))
    headers = response.headers | {"Content-Length": str(len(response.body))}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": response.status, "headers": encoded})
    await send({"type": "http.response.body", "body": response.body})


def _is_foreign(headers: dict[bytes, bytes]) -> bool:
    """A browser names the page in Origin. A page whose own name resolves to us shows in Host."""
    host = headers.get(b"host", b"localhost")
    own = b"http://" + host
    return not _THIS_MACHINE.fullmatch(host) or headers.get(b"origin", own) != own
