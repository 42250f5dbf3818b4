"""The tools and questions that the files in this folder were made with, by release 0.1.0."""

from enum import StrEnum
from typing import Literal, Optional


class Size(StrEnum):
    SMALL = "small"
    LARGE = "large"


def stock(item: str, size: Size = Size.SMALL, shops: Optional[list[str]] = None) -> dict:  # noqa: UP045
    """Count what is in stock.

    Args:
        item: The thing's name.
        size: Its size.
    """
    return {"item": item, "count": 3, "tags": ("a", "é")}


def order(item, count: int, speed: Literal["slow", "fast"] = "slow", *notes, **more):
    if count > 3:
        raise ValueError("too many")
    return "Error: none left" if count == 3 else f"Ordered.\nFinal Answer: {count}"


def no_cakes(trace, move):
    return "No cakes." if "cake" in str(getattr(move, "input", "")) else None


def critic(trace):
    return "Look again." if len(trace.steps) == 2 else None


TOOLS = [stock, order]
QUESTION = "Order two pens.\nThen say so."
SETTINGS = {"guards": [no_cakes], "critic": critic, "memory": ["Be brief."]}
FORMATS = ["lines", "call", "brackets", "json"]
