"""Keep a notebook off the network. This stops accidents, and is no sandbox."""

import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

STARTUP = Path(__file__).parent / "startup"


@contextmanager
def offline(environment: Mapping[str, str], refused: list[str]) -> Iterator[dict[str, str]]:
    """Yield the environment with the network cut off. Hosts asked for by HTTP go into `refused`.

    Python's own sockets are stopped by an audit hook. Compiled libraries and other programs go
    round that, so they are given a proxy that refuses everything.
    """

    class Refusal(BaseHTTPRequestHandler):
        def parse_request(self) -> bool:
            if super().parse_request():
                host = urlsplit(self.path if "//" in self.path else f"//{self.path}").hostname
                refused.append(str(host))
                self.send_error(403, "react-kit check refuses the network")
            return False

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Refusal) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        address = f"http://127.0.0.1:{proxy.server_port}"
        proxies = dict.fromkeys(["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"], address)
        proxies["NO_PROXY"] = "localhost,127.0.0.1,::1"
        paths = filter(None, [str(STARTUP), environment.get("PYTHONPATH")])
        try:
            yield {
                **environment,
                **proxies,
                **{name.lower(): value for name, value in proxies.items()},
                "PYTHONPATH": os.pathsep.join(paths),
                "PIP_NO_INDEX": "1",  # So that `%pip install` of what is there ends at once.
            }
        finally:
            proxy.shutdown()
