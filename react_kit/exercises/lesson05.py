"""Checks for lesson 05, guards."""

from typing import Any

from react_kit import Agent, MockLLM, ScriptedLLM, StopReason, calculator
from react_kit.clock import SimulatedClock
from react_kit.course import Checker, Lesson, Question
from react_kit.course.checker import show
from react_kit.diagnosis import diagnose
from react_kit.exercises.worlds import call, finish, search, two_hops
from react_kit.guards import retry, token_budget

lesson = Lesson("05", "Guards")


@lesson.exercise(
    "repair",
    "Repair an agent",
    hints=[
        "Find the rows for the two faults in the grid. Which column is high in each?",
        "Write the guards' names in a list, with no quotes and no () after them.",
    ],
)
def _(guards: Any, check: Checker) -> None:
    are_functions = isinstance(guards, list | tuple) and all(map(callable, guards))
    check.require(are_functions, "Give a list of guards, such as [grounded], with no quotes.")
    check.require(token_budget not in guards, "token_budget needs a number: token_budget(1500).")
    world = two_hops(check)
    check.given = world.question
    for fault, still in ("loop", "It still loops."), ("hasty", "It still stops too soon."):
        agent = Agent(MockLLM({fault: 1}), [world.kb.search], 6, guards=guards)
        trace = agent.run(world.question)
        found = f"{trace.answer}, {trace.stop_reason}, diagnosed as {diagnose(trace).faults}"
        check.require(trace.answer == world.answer, still, world.answer, found)
    check.require(len(guards) <= 2, "It works, but not all of those guards are needed.")


@lesson.exercise(
    "two_searches",
    "Write a guard",
    hints=[
        "Start as no_calculator does: is the move an Action, and is its tool the search?",
        "Count the steps in trace.steps[:-1] whose tool is the search. step.tool can be None.",
    ],
)
def _(guard: Any, check: Checker) -> None:
    sums = ["calculator"] * check.random.randint(1, 3)
    for names in ["search", *sums, "search", "search", "calculator"], ["search"] * 5:
        replies = [call(name, "1 + 1") for name in names] + [finish("2")]
        agent = Agent(ScriptedLLM(replies), [search, calculator], guards=[guard])
        check.given = f"a model that asks for {names} and then answers"
        trace = agent.run("A test")
        if isinstance(trace.error, NotImplementedError):
            raise NotImplementedError
        hint = " An Answer has no .tool." * ("'tool'" in trace.stop_detail)
        check.require(
            trace.stop_reason != StopReason.AGENT_ERROR,
            f"Your guard broke the run. {trace.stop_detail}.{hint}",
        )
        check.require(trace.stop_reason != StopReason.GUARD, "Refuse with a sentence. Do not Stop.")
        refused = [step.number for step in trace.steps if step.observation and not step.result]
        _, second, *extra = [n for n, name in enumerate(names, 1) if name == "search"]
        problems = {
            "The third search was allowed.": extra[0] in refused,
            "A later search was allowed. Refuse all after the second.": extra[-1] in refused,
            "The second search was refused. Count only earlier searches, in this trace.": second
            not in refused,
            "Refuse only searches, and only after the second.": refused == extra,
        }
        for message, is_fine in problems.items():
            check.require(is_fine, message, f"refused steps: {extra}", f"refused steps: {refused}")


@lesson.exercise(
    "call_with_retry",
    "Write the retry",
    hints=[
        "Loop over the attempts. Inside, put `return tool(text)` in a try.",
        "Catch only ConnectionError. On the last attempt, `raise` sends it on, with no wait.",
    ],
    not_using=[retry],
)
def _(call_with_retry: Any, check: Checker) -> None:
    tries = check.random.randint(4, 6)
    for failures in 0, 1, tries - 1, 99:
        _try_an_outage(call_with_retry, check, tries, failures, ConnectionError)
    _try_an_outage(call_with_retry, check, tries, 99, ValueError)
    _try_an_outage(call_with_retry, check, 1, 99, ConnectionError)


def _try_an_outage(
    call_with_retry: Any, check: Checker, tries: int, failures: int, error: type[Exception]
) -> None:
    clock, text, cause = SimulatedClock(), check.name(), f"{check.name()} is down."
    called_at: list[float] = []

    def tool(query: str) -> str:
        called_at.append(clock())
        check.require(len(called_at) <= tries, "You called the tool more than `tries` times.")
        if len(called_at) <= failures:
            raise error(cause)
        return search(query)

    how_often = "always" if failures > tries else f"{failures} times"
    given = f"tries={tries}, and a tool that raises {error.__name__} {how_often}"
    try:
        result = check.call(call_with_retry, tool, text, tries, clock, given=given)
    except error as raised:
        result = error
        dropped = (
            "Your error has lost the tool's message. A bare `raise` lets the same one through."
        )
        check.require(cause in str(raised), dropped, cause, show(raised))
    if error is ValueError:
        check.require(len(called_at) == 1, "Retry only after a ConnectionError.")
    if failures > tries:
        check.require(
            result is error,
            "When you give up, let the error through.",
            error.__name__,
            show(result),
        )
    else:
        check.require(result is not error, "You gave up before using all the tries.")
        check.expect(result, search(text))
    calls = 1 if error is ValueError else min(failures + 1, tries)
    times = [2.0**n - 1 for n in range(calls)]
    message = "Wait 1 second, and then twice as long each time. Stop at the first success."
    check.require(called_at == times, message, f"calls at {times}", f"calls at {called_at}")
    needless = "Do not wait after the last try: there is nothing left to wait for."
    check.require(clock() == times[-1], needless, f"{times[-1]:g} s in all", f"{clock():g} s")


lesson.questions = [
    Question(
        "Which of these holds for every model?",
        right={
            "A guard that refuses a tool": (
                "Our code decides whether the tool runs. The model has no say."
            )
        },
        wrong={
            "A firm rule in the prompt": "That is advice. The stubborn model ignored it.",
            "A refusal that tells it what to do next": (
                "The refusal holds, but the part that says what to do next is only advice."
            ),
        },
    ),
    Question(
        "A call fails with a lost connection. Which of these is safe to retry?",
        right={
            "A search": "It is idempotent: a second search changes nothing.",
        },
        wrong={
            "Sending an email": "The first may have gone out before the connection was lost.",
            "Any call, if you wait long enough first": (
                "Waiting helps a service to recover. It does not undo a call that went through."
            ),
        },
    ),
    Question(
        "Why does `grounded` let the hasty answer through?",
        right={
            "That half-way result really was observed": (
                "The name was on the page. Grounded is not the same as right."
            )
        },
        wrong={
            "It checks only numbers": "It checks names too. It refused the invented mayor.",
            "The run ended before it was called": (
                "Guards see answers as well as actions, before the run ends."
            ),
        },
    ),
]
