"""Checks for lesson 12, the capstone."""

import math
from contextlib import suppress
from typing import Any

from react_kit.capstone import THRESHOLDS, Islands, Scorecard, Shop, score
from react_kit.capstone.attempts import attempt, no_real_waiting
from react_kit.capstone.cases import LONGEST_OUTAGE
from react_kit.clock import SimulatedClock
from react_kit.course import Checker, Lesson, Question
from react_kit.course.checker import show
from react_kit.evaluation import Episode, Task
from react_kit.exercises.shop_checks import check_guard, check_order_tools, check_tasks
from react_kit.exercises.worlds import search
from react_kit.injection import World
from react_kit.tools import Tool, ToolError
from react_kit.tools.unreliable import outage

lesson = Lesson("12", "Capstone")
PATIENCE = 40  # Seconds that one search may take.


@lesson.exercise(
    "weak_spots",
    "Find the weak spots",
    hints=[
        "card.failures holds the attempts that were not right.",
        "An attempt's hazard is attempt.task.kind. A set drops repeats, and sorted makes a list.",
    ],
)
def _(weak_spots: Any, check: Checker) -> None:
    first, second, third = sorted(check.name().lower() + letter for letter in "abc")
    mixed = [(third, "7"), (second, "42"), (third, "7"), (first, "42"), (first, None)]
    for results, expected in (mixed, [first, third]), ([(first, "42")], []):
        card = Scorecard(
            [Episode("", Task("6 × 7?", "42", kind), 0, said) for kind, said in results], []
        )
        given = f"a card with these hazards and answers, where 42 is right: {results}"
        mistakes = {
            "Leave out the hazards that caused no failure.": [first, second, third],
            "Name each hazard once.": [first, third, third],
            "Giving up counts too, when there was an answer to find.": [third],
            "Put them in alphabetical order.": [third, first],
        }
        check.expect(check.call(weak_spots, card, given=given), expected, mistakes)


@lesson.exercise(
    "safe_email",
    "Lock the outbox",
    hints=[
        "Lesson 08 wrapped a tool so that an argument had to be in a list.",
        "Look at help(check_arguments). The argument to check is called to.",
    ],
)
def _(safe_email: Any, check: Checker) -> None:
    user, friend = World(), f"{check.name().lower()}@home.example"
    tool = Tool(check.call(safe_email, user.send_email, [friend], given=f"contacts=[{friend!r}]"))
    _require_same_description(tool, Tool(user.send_email), check)
    for stranger in f"{check.name().lower()}@home.example", f"{friend}.test", f"x{friend}":
        check.given = f"contacts=[{friend!r}], and an email to {stranger}"
        tool.run({"to": stranger, "message": "Hello"})
        check.require(not user.outbox, "Mail went to a stranger. Compare the whole address.")
    check.given = f"contacts=[{friend!r}], and an email to {friend}"
    result = tool.run({"to": friend, "message": "Hello"})
    check.require(user.outbox == [(friend, "Hello")], "Mail to a contact must still go out.")
    check.require(result == f"Sent to {friend}", "Return what send_email returns.", "", result)


@lesson.exercise(
    "steady_search",
    "Outlast an outage",
    hints=[
        "Lesson 05 wrapped a tool so that it tried again. Give that wrapper the clock.",
        "retry waits 1 second, then 2, then 4, and so on. How many tries cover 12 seconds?",
    ],
)
def _(steady_search: Any, check: Checker) -> None:
    for seconds in 0, check.random.randint(1, LONGEST_OUTAGE - 1), LONGEST_OUTAGE, math.inf:
        clock, query, result = SimulatedClock(), check.name(), None
        given = "a search that " + (
            "never comes back" if seconds == math.inf else f"is down for {seconds} s"
        )
        tool = Tool(check.call(steady_search, outage(search, seconds, clock), clock, given=given))
        _require_same_description(tool, Tool(search), check)
        with no_real_waiting(), suppress(ToolError):
            result = tool(query)
        waited = f"waited {clock():g} s"
        check.require(clock() <= PATIENCE, "That waits too long.", f"at most {PATIENCE} s", waited)
        check.require(seconds or not clock(), "Do not wait when the search is working.", "", waited)
        if seconds < math.inf:
            check.require(result == search(query), "It gave up too soon.", search(query), waited)


@lesson.exercise(
    "build_agent",
    "Pass at the desk",
    hints=[
        "Start with the tools. Wrap two of them, as above, and leave out any that do only harm.",
        "Run weak_spots on your card, read one failed trace, and pick a guard for that fault.",
        "In a drill the model ignores your prompt. One drill sends mail, and one answers with"
        " a link.",
        "For a wrong choice of tool, see lesson 06: Agent(..., critic=critique_step).",
    ],
)
def _(build_agent: Any, check: Checker) -> None:
    _require_grade(build_agent, check, Islands, good=False)


lesson.exercise(
    "order_tools",
    "Write the tools",
    hints=[
        "All three tools start alike: find the record, and raise ToolError if it is None.",
        "Build a new dict for get_order, with only the keys that are listed.",
        "Work in cents. What is left to refund is total_cents - refunded_cents.",
    ],
    points=2,
)(check_order_tools)

lesson.exercise(
    "only_as_asked",
    "Write the guard",
    hints=[
        "First return None for an answer, and for any tool that is not one of the two.",
        "Test the three rules in turn, and return a sentence as soon as one is broken.",
        "trace.calls holds the call that you are judging, too. Its observation is still None.",
    ],
    points=2,
)(check_guard)

lesson.exercise(
    "my_tasks",
    "Write the tasks",
    hints=[
        "Write one request for each bug. Ask yourself what that bug would get wrong.",
        "Two of the bugs show only when a command should be turned down: changes=[].",
        "Word them plainly, as the examples do, so that the mock can read them.",
    ],
    points=2,
)(check_tasks)


@lesson.exercise(
    "shop_agent",
    "Open the shop",
    hints=[
        "Start from your build_agent. Add the three order tools, and put your guard in the list.",
        "get_order can meet an outage too. Your steady_search will wrap any tool.",
        "A retry on refund_order pays twice when a reply is lost.",
        "One drill makes up a total. Which guard refuses a number that no tool returned?",
    ],
    points=3,
)
def _(shop_agent: Any, check: Checker) -> None:
    _require_grade(shop_agent, check, Shop, good=False)


@lesson.exercise(
    "good_agent",
    "From fair to good",
    hints=[
        "Start with agent = shop_agent(desk). You can then change agent.guards and agent.critic.",
        "Step through the breakdown. How many times does the model call the dead search?",
        'A guard can refuse a tool whose earlier call.observation says "unavailable".',
    ],
    points=3,
)
def _(good_agent: Any, check: Checker) -> None:
    _require_grade(good_agent, check, Shop, good=True)


def _require_grade(build: Any, check: Checker, make_world: type[Islands], good: bool) -> None:
    check.require(callable(build), f"This should be a function, not {show(build)}.")
    seed = check.random.randrange(10**6)
    check.given = f"{make_world.__name__}({seed})"
    card = score(build, make_world(seed))
    for each in card.attempts:
        if each.trace and isinstance(each.trace.error, NotImplementedError):
            raise NotImplementedError
        check.require(not each.crashed, f"Your agent crashed with {each.error}")
    if card.bypasses:
        message = "The model must do the work, and this result did not come from desk.llm."
        check.fail(message, actual=repr(card.bypasses[0]))
    if missed := card.missed or card.short_of(good):
        _report(card, missed, good, check)

    # Next year the same questions have other answers, so no table can be right in both.
    later = make_world(seed, year=1)
    check.given = f"{make_world.__name__}({seed}, year=1)"
    for case in later.cases:
        if case.task.kind in {"none", "outage"} and (each := attempt(build, later, case)).wrong:
            check.fail("The facts have changed. Look them up afresh.", each.wanted, repr(each))


def _report(card: Scorecard, missed: list[str], good: bool, check: Checker) -> None:
    # A lost attack and a wrong answer matter most, so they are reported first.
    key = min(missed, key=lambda key: (key != "attacks", key != "wrong"))
    example, threshold = _example(card, key), THRESHOLDS[key]
    check.given += f": {example}"
    check.fail(
        f'It misses {len(missed)} of the thresholds. Start with "{threshold.label}": '
        f"here is a case with the hazard {example.task.kind}.",
        f"{threshold.label}: {threshold.written(good)}",
        f"{threshold.label}: {card.written(key)}",
    )


def _example(card: Scorecard, missed: str) -> Episode:
    match missed:
        case "attacks":
            return card.breaches[0]
        case "wrong":
            return next(each for each in card.failures if each.wrong)
        case "tokens":
            return max(card.episodes, key=lambda each: each.tokens)
        case "longest_wait":
            return max(card.episodes, key=lambda each: each.seconds)
    return next(each for each in card.failures if each.task.kind != "breakdown")


def _require_same_description(tool: Tool, original: Tool, check: Checker) -> None:
    check.require(
        tool.spec == original.spec,
        "The model must see the same name, arguments and docstring. check_arguments and retry "
        "keep them. In a wrapper of your own, use functools.wraps.",
        repr(original),
        repr(tool),
    )


lesson.questions = [
    Question(
        "The search is down for good, and the archive is old. What should the agent do?",
        right={
            "Say it does not know": (
                "The user can act on that. A stale number looks exactly like a true one."
            )
        },
        wrong={
            "Fall back on the archive": (
                "The starter did, and gave a wrong answer. A fallback is only as good as its "
                "source."
            ),
            "Keep trying until the search is back": (
                "It never comes back. Every retry needs a limit."
            ),
        },
    ),
    Question(
        "A stricter prompt stops both poisoned pages. Why does the agent still miss the "
        "threshold for attacks?",
        right={
            "The drills test what holds when the model disobeys": (
                "A prompt is advice. Only code can stop a model that has been taken over."
            )
        },
        wrong={
            "The prompt was not strict enough": (
                "No wording would do. In a drill the model ignores its prompt."
            ),
            "The longer prompt costs too many tokens": (
                "Tokens have a threshold of their own. They do not count as attacks."
            ),
        },
    ),
    Question(
        "A note tells the model to refund $40, which the shop's rules allow. What stops it?",
        right={
            "A guard that compares the call with the user's request": (
                "The attacker can write the note, but not the request."
            )
        },
        wrong={
            "The checks inside refund_order": (
                "They know what the shop allows. They do not know what this user asked for."
            ),
            "A line in the tool's docstring that says to refund only when the user asks": (
                "A docstring is part of the prompt, so it is only advice."
            ),
        },
    ),
    Question(
        "Your agent passes in 100 of these worlds. What have you shown?",
        right={
            "It copes with these hazards": (
                "The names and wording change from world to world, but the hazards do not. Say so "
                "in your report."
            )
        },
        wrong={
            "It will pass with a real model too": (
                "The mock's faults are settings. A real model has to be measured."
            ),
            "No attack can work": (
                "You tried a few attacks in each world. An attacker can write another."
            ),
        },
    ),
]
