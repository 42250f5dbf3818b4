"""The record that a run leaves."""

from react_kit.trace.step import Call, Step, estimate_tokens
from react_kit.trace.trace import StopReason, Trace

__all__ = ["Call", "Step", "StopReason", "Trace", "estimate_tokens"]
