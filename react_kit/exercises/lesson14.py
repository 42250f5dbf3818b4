"""Checks for lesson 14, conversations."""

import json
from copy import deepcopy
from itertools import zip_longest
from typing import Any

from react_kit.course import Checker, Lesson, Question
from react_kit.course.checker import show
from react_kit.protocol.chat import Chat

lesson = Lesson("14", "Conversations")
CLEARED = "(cleared)"


class _History:
    """A chat whose parts are known, so that each expected result is put together from them."""

    def __init__(self, check: Checker, calls: list[int]) -> None:
        self.system = [{"role": "system", "content": f"Be {check.name()}."}]
        self.exchanges = [self._exchange(check, count) for count in calls]
        self.question = [{"role": "user", "content": f"And {check.name()}?"}]
        self.all = self.keeping(len(calls))
        self.described = f"{len(calls)} earlier exchanges and a new question"

    def keeping(self, count: int) -> list[Chat]:
        latest = self.exchanges[len(self.exchanges) - count :]
        return self.system + [message for each in latest for message in each] + self.question

    def cleared(self, but_for: int) -> list[Chat]:
        old = len(self.all) - len(self.keeping(but_for)) + 1
        return [
            message | {"content": CLEARED} if n < old and message["role"] == "tool" else message
            for n, message in enumerate(self.all)
        ]

    @staticmethod
    def _exchange(check: Checker, count: int) -> list[Chat]:
        messages: list[Chat] = [{"role": "user", "content": f"Who is {check.name()}?"}]
        for call_id in (f"call_{check.name()}" for _ in range(count)):
            function = {"name": "search", "arguments": "{}"}
            call = {"id": call_id, "type": "function", "function": function}
            page = f"{check.name()} " * check.random.randint(30, 60)
            messages.append({"role": "assistant", "content": None, "tool_calls": [call]})
            messages.append({"role": "tool", "tool_call_id": call_id, "content": page})
        return [*messages, {"role": "assistant", "content": check.name()}]


def _tokens(messages: list[Chat]) -> int:
    return len(json.dumps(messages)) // 4


def _expect(check: Checker, got: Any, wanted: list[Chat], mistakes: dict[str, list[Chat]]) -> None:
    """As `check.expect`, but a failure shows only the first message that differs."""
    if got != wanted:
        advice = next((text for text, value in mistakes.items() if got == value), "")
        place, ours, theirs = next(
            (n, a, b) for n, (a, b) in enumerate(zip_longest(wanted, got)) if a != b
        )
        check.fail(
            f"{advice} Message {place} differs.".strip(), show(ours)[:120], show(theirs)[:120]
        )


def _shortened(work: Any, check: Checker, history: _History, *more: Any, also: str = "") -> Any:
    """What the learner's function returns, once it is known to be a chat that a server takes."""
    given = deepcopy(history.all)
    result = check.call(work, given, *more, given=history.described + also)
    check.require(
        given == history.all, "You changed the messages that you were given. Make copies."
    )
    is_a_chat = isinstance(result, list) and all(isinstance(each, dict) for each in result)
    check.require(is_a_chat, "Return a list of messages.", actual=show(result))
    roles = [each.get("role") for each in result]
    check.require(roles[:1] == ["system"], "Keep the system message first.", actual=show(roles))
    check.require(result[-1:] == history.question, "Keep the new question.", actual=show(roles))
    check.require(roles[1] == "user", "Cut only where an exchange starts.", actual=show(roles))
    return result


@lesson.exercise(
    "trim_to_fit",
    "Trim to fit",
    hints=[
        "For each position in starts(messages), try messages[:1] + messages[position:].",
        "Return the first try that fits. If none does, return the last one.",
    ],
)
def _(trim_to_fit: Any, check: Checker) -> None:
    history = _History(check, [1, 0, 2, 1])
    for count in 2, 4, 3, 1, 0:
        expected = history.keeping(count)
        one_short = _tokens(history.keeping(count + 1)) - 1 if count < 4 else 10**6
        for budget in _tokens(expected) if count else 1, one_short:
            result = _shortened(trim_to_fit, check, history, budget, also=f", budget={budget}")
            sizes = f"{len(expected)} messages", f"{len(result)} messages"
            too_long = "That is over the budget. Count the system message too."
            check.require(len(result) <= len(expected), too_long, *sizes)
            check.require(len(result) == len(expected), "More of the history would fit.", *sizes)
            check.require(result == expected, "Drop the oldest exchanges, and change no message.")


@lesson.exercise(
    "clear_old_results",
    "Clear old results",
    hints=[
        "The previous exchange starts at previous_start(messages).",
        "Loop with enumerate. Copy a message if its role is tool, and it comes before that.",
    ],
)
def _(clear_old_results: Any, check: Checker) -> None:
    for calls in [1, 2, 2], [1, 1, 0], [1], []:
        history = _History(check, calls)
        result = _shortened(clear_old_results, check, history)
        dropped = "Keep every message. A server refuses a call that has no result."
        check.require(len(result) == len(history.all), dropped)
        has_ids = all("tool_call_id" in each for each in result if each.get("role") == "tool")
        check.require(has_ids, "A result must keep its tool_call_id.")
        mistakes = {
            "Leave the results in the previous exchange as they are.": history.cleared(but_for=0),
            "The old results are still there.": history.all,
        }
        _expect(check, result, history.cleared(but_for=min(1, len(calls))), mistakes)


@lesson.exercise(
    "compact",
    "Compact, cheapest way first",
    hints=[
        "Write three steps. The first two each end in `if count_tokens(...) <= budget: return`.",
        "With cut = previous_start(messages), summarise messages[:cut], and keep messages[cut:].",
    ],
)
def _(compact: Any, check: Checker) -> None:
    history, summary = _History(check, [2, 1, 1]), f"It was about {check.name()}."
    cleared, kept = history.cleared(but_for=1), history.keeping(1)
    summarised: list[Any] = []

    def summarise(old: list[Chat]) -> str:
        summarised.append(deepcopy(old))
        return summary

    def run(budget: int) -> Any:
        with check.supplying(compact, clear_old_results=lambda messages: deepcopy(cleared)):
            return _shortened(compact, check, history, budget, summarise, also=f", budget={budget}")

    as_it_is = "It fits as it is. Return it unchanged, so that the cache is kept."
    check.require(run(_tokens(history.all)) == history.all, as_it_is)
    check.require(run(_tokens(cleared)) == cleared, "It fits once the old results are cleared.")
    check.require(not summarised, "A summary costs a request. Ask for one only if you need it.")
    result = run(_tokens(cleared) - 1)
    check.require(len(summarised) == 1, "Nothing else fits here, so call summarise, once.")
    old = history.all[: len(history.all) - len(kept) + 1]
    mistakes = {
        "Summarise the original messages. The cleared ones have lost their facts.": cleared[
            : len(old)
        ],
        "Include the system message. It may hold the last summary.": old[1:],
        "Summarise only what comes before the previous exchange.": history.all,
    }
    _expect(check, summarised[0], old, mistakes)
    text, instructions = str(result[0].get("content")), history.system[0]["content"]
    check.require(text.startswith(instructions), "Keep the instructions in the system message.")
    check.require(summary in text, "Add the summary to the system message's content.", actual=text)
    check.require(result[1:] == kept[1:], "After it, keep the previous exchange and the question.")


lesson.questions = [
    Question(
        'How does the model know what "And Japan?" means?',
        right={
            "The earlier messages are sent to it again": (
                "Without them, the very same agent could not answer."
            )
        },
        wrong={
            "It learned from the first question": "A request changes nothing in the model.",
            "The agent object remembers its last run for you": (
                "An agent keeps nothing. We passed the history in, with `after=`."
            ),
        },
    ),
    Question(
        "A user gives their seat number at the start of a long chat. Where is it safest?",
        right={
            "In a note that your code always sends": (
                "No trimming can reach it, and no model decides whether to keep it."
            )
        },
        wrong={
            "In a summary": "A summary may drop it, as ours dropped the name.",
            "In the history": "The oldest exchanges are the first to be trimmed.",
        },
    ),
    Question(
        "You want to tell the model the time in each request. Where does it cost least?",
        right={"At the end": "All that comes before it is the same as last time, and is reused."},
        wrong={
            "In the first line of the system message": (
                "That changes the start, so nothing after it can come from the cache."
            ),
            "It makes no difference": "The number of tokens is the same, but fewer are cached.",
        },
    ),
]
