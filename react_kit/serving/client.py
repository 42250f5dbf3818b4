"""A real `openai` client that needs no socket and no thread, so it also works in a browser."""

from typing import TYPE_CHECKING, Any

from react_kit.serving.environment import DUMMY_KEY
from react_kit.serving.service import Service

if TYPE_CHECKING:
    from openai import OpenAI


def openai_client(llm: Any = None) -> "OpenAI":
    """An `openai.OpenAI` whose requests are answered by `llm`, which is `MockLLM()` by default."""
    try:
        import httpx2
        import openai
    except ImportError:
        raise ImportError("This needs the openai package: pip install openai") from None
    service = Service(llm)

    def answer(request: httpx2.Request) -> httpx2.Response:
        response = service.respond(request.method, request.url.path, request.read())
        return httpx2.Response(response.status, headers=response.headers, content=response.body)

    return openai.OpenAI(
        api_key=DUMMY_KEY,
        base_url="http://react-kit.invalid/v1",
        max_retries=0,
        http_client=httpx2.Client(transport=httpx2.MockTransport(answer), trust_env=False),
    )
