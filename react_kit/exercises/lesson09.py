"""Checks for lesson 09, evaluation and cost."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from react_kit import Agent, KnowledgeBase, calculator
from react_kit.agent import Guard, Model
from react_kit.course import Checker, Lesson, Question
from react_kit.evaluation import Episode, Report, Score, Task, f1
from react_kit.guards import complete
from react_kit.trace import StopReason, Trace

lesson = Lesson("09", "Evaluation and cost")
_encyclopedia = cache(KnowledgeBase.load)


@lesson.exercise(
    "total_tokens",
    "Add up the bill",
    hints=[
        "Write out the first three prompts: first, first + growth, first + 2 * growth.",
        "Use sum() over range(steps).",
    ],
)
def _(total_tokens: Any, check: Checker) -> None:
    for steps in 3, 1, check.random.randint(5, 20):
        first, growth = check.random.randint(100, 300), check.random.randint(20, 90)
        right = steps * first + growth * steps * (steps - 1) // 2
        mistakes = {
            "Each prompt is longer than the one before.": first * steps,
            "That is only the last prompt. Every prompt is paid for.": first + growth * (steps - 1),
            "The first prompt has not grown yet.": right + growth * steps,
        }
        check.expect(check.call(total_tokens, first, growth, steps), right, mistakes)


@lesson.exercise(
    "my_f1",
    "Give part marks",
    hints=[
        "normalise(text).split() gives the words of a text.",
        "A word is shared only as often as it is in both. Counter(a) & Counter(b) does that.",
        "With no shared words, return 0 before you divide.",
    ],
    not_using=[f1],
)
def _(my_f1: Any, check: Checker) -> None:
    a, b, c = (check.name() for _ in range(3))
    cases = [
        (f"{a} {b}", f"{a} {b}", "The same words score 1."),
        (a, f"{a} {b} {c}", "Missing words must lower the score. Count the words of both texts."),
        (f"{a} {b} {c}", a, "Extra words must lower the score. Count the words of both texts."),
        (f"The {a.upper()}!", a, "Normalise both texts first."),
        (a, f"The {a}.", "Normalise the expected answer too."),
        (f"{a} {a} {a}", f"{a} {b}", "Saying a word three times does not share it three times."),
        (f"{a} {a} {b}", f"{a} {a}", "A word that is twice in both texts is shared twice."),
        (a, b, "With no shared word, the score is 0."),
    ]
    for answer, expected, message in cases:
        score, wanted = check.call(my_f1, answer, expected), f1(answer, expected)
        check.require(isinstance(score, int | float), "Return a number from 0 to 1.")
        check.require(abs(score - wanted) < 0.005, message, f"{wanted:.2f}", f"{score:.2f}")


@lesson.exercise(
    "choose",
    "Choose a set-up",
    hints=[
        "report.items() gives each name with its score.",
        "Keep those whose score.interval().low reaches the bar. Then compare score.tokens.",
    ],
)
def _(choose: Any, check: Checker) -> None:
    cheap, middle, dear, wasteful = (check.name() for _ in range(4))
    rows = [(cheap, 22, 100), (middle, 27, 200), (dear, 30, 400), (wasteful, 20, 800)]
    check.random.shuffle(rows)
    report = Report({name: _score(right, tokens) for name, right, tokens in rows})
    described = "; ".join(
        f"{name}: {score.right:.0%} right, interval from {score.interval().low:.0%}, "
        f"{score.tokens:.0f} tokens"
        for name, score in report.items()
    )
    lucky = "Its score reaches the bar, but its interval does not. Use the low end."
    costly = "That one is good enough, but a cheaper one is too."
    cases: list[tuple[float, str | None, dict[str, str]]] = [
        (0.7, middle, {lucky: cheap, costly: dear}),
        (0.3, cheap, {costly: dear, f"{costly} Compare their tokens.": wasteful}),
        (0.8, dear, {lucky: middle}),
        (report[middle].interval().low, middle, {"A low end equal to the bar is enough.": dear}),
        (0.95, None, {"None of them is surely that good, so return None.": dear}),
    ]
    for bar, best, mistakes in cases:
        check.expect(
            check.call(choose, report, bar, given=f"bar={bar}. {described}"), best, mistakes
        )


def _score(right: int, tokens: int) -> Score:
    """Thirty episodes, of which this many are right."""
    traces = [Trace("A test", answer=text, stop_reason=StopReason.ANSWERED) for text in ("1", "2")]
    for trace in traces:
        trace.add_step("four" * tokens)
    return Score([Episode("", Task(f"Task {n}", "1"), 0, traces[n >= right]) for n in range(30)])


@lesson.exercise(
    "test_no_half_answers",
    "Write the regression test",
    hints=[
        "Make the model that went wrong, pass it to build_agent, and run the same question.",
        "A model with no faults gets it right with or without the guard, so it tests nothing.",
        "Assert what trace.answer should be, not only what it should not be.",
    ],
)
def _(test: Any, check: Checker) -> None:
    def passes(guards: Sequence[Guard], max_steps: int, given: str) -> bool:
        built = []

        def build_agent(llm: Model) -> Agent:
            built.append(llm)
            return Agent(llm, [_encyclopedia().search, calculator], max_steps, guards=guards)

        with check.supplying(test, build_agent=build_agent):
            passed = _asserts_hold(lambda: check.call(test, given=given))
        check.require(built, "Call build_agent inside the test, so that it tests today's agent.")
        return passed

    check.require(
        passes([complete], 10, "the mended agent"),
        "Your test fails on the mended agent. run gives back a whole trace, so compare its "
        "`.answer` with the right answer.",
    )
    check.require(
        not passes([], 10, "an agent that has lost its guard"),
        "Your test still passes with the guard gone. Does it use the hasty model, and assert?",
    )
    check.require(
        not passes([complete], 2, "an agent that stops with no answer"),
        "Your test passes when there is no answer at all. Assert the right one.",
    )


def _asserts_hold(test: Callable[[], object]) -> bool:
    try:
        test()
    except (AssertionError, TypeError, AttributeError):  # `"2.2" in None` fails a test too.
        return False
    return True


lesson.questions = [
    Question(
        "Your interval is too wide, and the seed never changes a result. What narrows it?",
        right={
            "More tasks": (
                "Each new task is new evidence. Four times the tasks makes the interval about "
                "half as wide."
            ),
        },
        wrong={
            "More seeds": ("They would only repeat the same runs, which tell you nothing new."),
            "A higher step cap": "That changes the agent. It does not measure it any better.",
        },
    ),
    Question(
        "Why do ten steps cost more than ten times as many tokens as one?",
        right={
            "Every prompt carries all the earlier steps": (
                "The scratchpad is sent again each time, so the total grows with the square of "
                "the steps."
            ),
        },
        wrong={
            "Later thoughts are longer": (
                "Replies stay about the same size. It is the prompt that grows."
            ),
            "Each call to a tool is charged for in tokens too": (
                "Running a tool uses no tokens. Its result does, each time that it is sent."
            ),
        },
    ),
    Question(
        "Every question that your users ask is answered on one page. What should you try first?",
        right={
            "A fixed workflow: search once, then answer": (
                "The steps are known, so no model needs to choose them. It was cheaper and "
                "quicker here, with less to go wrong."
            ),
        },
        wrong={
            "An agent, in case it needs more steps": (
                "You would pay for a choice that is always the same, and the choosing can go wrong."
            ),
            "A bare model, with no search": (
                "It knows only what it was trained on, which may be missing or out of date."
            ),
        },
    ),
]
