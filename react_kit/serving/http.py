"""The HTTP server: Tornado, in a thread of its own."""

import asyncio
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from threading import Thread
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import (
    HTTPConnection,
    HTTPHeaders,
    HTTPMessageDelegate,
    HTTPServerConnectionDelegate,
    ResponseStartLine,
)
from tornado.netutil import bind_sockets

from react_kit.serving.service import MAX_BYTES, Response, Service

HOST = "127.0.0.1"
_THIS_MACHINE = re.compile(r"(?:127\.0\.0\.1|localhost)(?::\d+)?", re.I)


@contextmanager
def listening(service: Service, port: int) -> Iterator[int]:
    """Answer requests until the block ends. Gives the port."""
    if not 0 <= port <= 65535:
        raise ValueError(f"A port is from 0 to 65535, not {port}.")
    try:
        sockets = bind_sockets(port, HOST)
    except OSError as error:
        raise OSError(f"Cannot use port {port}: {error.strerror}. Choose another.") from None
    loop, finished = asyncio.SelectorEventLoop(), asyncio.Event()

    async def run() -> None:
        # Tornado would hang up on a long body. We drop the excess, and then say what is wrong.
        server = HTTPServer(_Connections(service), max_body_size=sys.maxsize)
        server.add_sockets(sockets)
        await finished.wait()
        server.stop()
        await server.close_all_connections()

    thread = Thread(target=loop.run_until_complete, args=[run()], daemon=True)
    thread.start()
    try:
        yield sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(finished.set)
        thread.join()
        loop.close()


@dataclass
class _Connections(HTTPServerConnectionDelegate):
    service: Service

    def start_request(self, server_conn: object, request_conn: HTTPConnection) -> "_Request":
        return _Request(self.service, request_conn)


@dataclass
class _Request(HTTPMessageDelegate):
    service: Service
    connection: HTTPConnection
    body: bytearray = field(default_factory=bytearray)

    def headers_received(self, start_line: Any, headers: HTTPHeaders) -> None:
        self.method, self.path = start_line.method, start_line.path.partition("?")[0]
        self.headers = headers

    def data_received(self, chunk: bytes) -> None:
        if len(self.body) <= MAX_BYTES:
            self.body += chunk

    def finish(self) -> None:
        response = self._response()
        start = ResponseStartLine("HTTP/1.1", response.status, HTTPStatus(response.status).phrase)
        headers = HTTPHeaders(response.headers | {"Content-Length": str(len(response.body))})
        self.connection.write_headers(start, headers, response.body * (self.method != "HEAD"))
        self.connection.finish()

    def _response(self) -> Response:
        # A browser names the page in Origin. A page whose name resolves to us shows in Host.
        host = self.headers.get("Host", HOST)
        origin = self.headers.get("Origin", f"http://{host}")
        if not _THIS_MACHINE.fullmatch(host) or origin != f"http://{host}":
            why = f"Requests from web pages, or to any host but {HOST} or localhost, are refused."
            return self.service.refuse(self.path, 403, why)
        return self.service.respond(self.method, self.path, bytes(self.body))
