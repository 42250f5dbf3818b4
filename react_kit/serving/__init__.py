"""A model behind OpenAI's and Anthropic's APIs, so that anybody's agent code can run on it."""

from react_kit.serving.client import openai_client
from react_kit.serving.environment import environment
from react_kit.serving.running import serve

__all__ = ["environment", "openai_client", "serve"]
