"""The environment variables that point a program at our server, and keep it from any other."""

import os
import re
from collections.abc import Mapping

DUMMY_KEY = "react-kit-needs-no-key"
_TRACING_OFF = {
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "ANTHROPIC_OPEN_TELEMETRY": "false",
    "LANGSMITH_TRACING": "false",
    "LANGCHAIN_TRACING_V2": "false",
    "LANGFUSE_TRACING_ENABLED": "false",
    "LOGFIRE_SEND_TO_LOGFIRE": "false",
    "OTEL_SDK_DISABLED": "true",
    "HF_HUB_DISABLE_TELEMETRY": "1",
}
# Keys and tokens of any service, and every setting of a model provider or a tracing service.
_WITHHELD = re.compile(
    r"(?:^|_)(?:API_?KEY|KEY|TOKEN|SECRET|CREDENTIALS)S?(?:_|$)"
    r"|^(?:OPENAI|AZURE_OPENAI|ANTHROPIC|LANGCHAIN|LANGSMITH|LANGFUSE|LOGFIRE|OTEL)_",
    re.I,
)


def settings(url: str) -> dict[str, str]:
    """The addresses and dummy keys for a server such as http://127.0.0.1:8000, and tracing off."""
    return {
        "OPENAI_BASE_URL": f"{url}/v1",
        "OPENAI_API_BASE": f"{url}/v1",  # Some libraries read only this older name.
        "OPENAI_API_KEY": DUMMY_KEY,
        "ANTHROPIC_BASE_URL": url,
        "ANTHROPIC_API_URL": url,
        "ANTHROPIC_API_KEY": DUMMY_KEY,
    } | _TRACING_OFF


def environment(url: str, inherited: Mapping[str, str] = os.environ) -> dict[str, str]:
    """A whole environment for a child process: ours without its keys, and with `settings`."""
    kept = {name: value for name, value in inherited.items() if not _WITHHELD.search(name)}
    direct = inherited.get("no_proxy") or inherited.get("NO_PROXY") or ""
    direct = direct if direct == "*" else f"{direct},127.0.0.1".lstrip(",")
    return kept | {"NO_PROXY": direct, "no_proxy": direct} | settings(url)
