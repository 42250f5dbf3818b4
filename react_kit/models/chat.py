"""Cut a prompt into chat messages, so that a chat model knows its own words from ours.

Sent as one message, a scratchpad looks like part of the request, and a small model starts the
task again on every turn.
"""

import re

_QUESTION = re.compile(r"^Question: .*\n(?>(?:> .*\n)*)", re.M)
_OUR_TURN = re.compile(r"(^Observation: .*\n(?>(?:(?:> |Reflection: ).*\n)*))", re.M)


def as_messages(prompt: str) -> list[dict[str, str]]:
    """The opening, then each reply and its observation. Any other text is one message."""
    texts = [prompt]
    if questions := list(_QUESTION.finditer(prompt)):  # Earlier ones are worked examples.
        start = questions[-1].end()
        *turns, left_over = _OUR_TURN.split(prompt[start:])
        if turns and all(turns) and not left_over:
            texts = [text.removesuffix("\n") for text in (prompt[:start], *turns)]
    return [{"role": ("user", "assistant")[n % 2], "content": text} for n, text in enumerate(texts)]
