"""The mock model. Start reading at llm.py; docs/thinker.md has a map."""

from react_kit.models.mock.llm import FAULTS, MockLLM

__all__ = ["FAULTS", "MockLLM"]
