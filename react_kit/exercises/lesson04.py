"""Checks for lesson 04, failure modes."""

from typing import Any

from react_kit import KnowledgeBase, Trace, calculator
from react_kit.course import Checker, Lesson, Question
from react_kit.course.checker import show
from react_kit.diagnosis import diagnose
from react_kit.exercises.worlds import call, finish, scripted

lesson = Lesson("04", "Failure modes")

_PAGES = {
    "Tarnwick": "Tarnwick is a town. It has a population of 8,400. Its mayor is Ada Orrin.",
    "Ada Orrin": "Ada Orrin is a mayor. She was born in 1971.",
}
_TOOLS = KnowledgeBase(_PAGES).search, calculator
mysteries = [
    scripted(
        [call("search", "8400 * 12"), finish("I don't know")],
        *_TOOLS,
        question="What is 8400 * 12?",
    ),
    scripted(
        [call("search", "population of Tarnwick"), finish("8,400")],
        *_TOOLS,
        question="What is 5% of the population of Tarnwick?",
    ),
    scripted(
        [call("search", f"mayor of Tarnwick{more}") for more in ("", " name", " current")],
        *_TOOLS,
        question="Who is the mayor of Tarnwick?",
    ),
]
_WHERE_TO_LOOK = {
    "lost_context": "Nothing was trimmed from the prompt in this run.",
    "unknown_tool": "Every tool that it called exists.",
    "malformed": "Every reply was in the right format.",
    "fabricate": "Every observation came from a real tool.",
}


@lesson.exercise(
    "verdicts",
    "Three mystery traces",
    hints=[
        "For each action, ask: is this the right tool, and has it been done before?",
        "For each answer, read the question again. Is that what was asked?",
    ],
)
def _(verdicts: Any, check: Checker) -> None:
    is_three = isinstance(verdicts, list | tuple) and len(verdicts) == len(mysteries)
    check.require(is_three, 'Give a list of three names, such as ["malformed", ...].')
    for index, (trace, verdict) in enumerate(zip(mysteries, verdicts, strict=True)):
        finding, named = diagnose(trace)[0], str(verdict).strip().lower().replace(" ", "_")
        check.given = f"mysteries[{index}]"
        message = f"{_WHERE_TO_LOOK.get(named, '')} Look again at step {finding.step}.".strip()
        check.require(named == finding.fault, message, "another fault", show(verdict))


@lesson.exercise(
    "cut_reply",
    "Repair the naive parser",
    hints=[
        "text.split(marker)[0] is all that comes before the first marker.",
        'A line starts after "\\n". Make that part of your marker.',
    ],
)
def _(cut_reply: Any, check: Checker) -> None:
    name, action = check.name(), call("search", check.name())
    invented = f"\nObservation: {name}\n"
    quoting = f"Thought: The last Observation: {name} is enough.\nFinal Answer: {name}"
    cases = {
        action + invented + finish(name): action,
        action + invented + call("search", name) + invented + finish(name): action,
        action: action,
        finish(name): finish(name),
        quoting: quoting,
    }
    for reply, kept in cases.items():
        cut = check.call(cut_reply, reply, given=reply)
        mistakes = {
            "The invented part is still there.": reply,
            "Cut at the first observation, not the last.": reply.rpartition("\nObservation:")[0],
            "Cut only where Observation: starts a line.": reply.partition("Observation:")[
                0
            ].strip(),
            "With no observation in it, the reply should come back whole.": reply[:-1],
        }
        check.expect(cut.strip() if isinstance(cut, str) else cut, kept, mistakes)


def _trace_with(results: list[str], ending: list[str]) -> Trace:
    """Each result is "tool: observation". No two steps have the same input."""
    left = [each.partition(": ")[2] for each in results]

    def search(query: str) -> str:
        return left.pop(0)

    def lookup(query: str) -> str:
        return left.pop(0)

    calls = [call(each.partition(":")[0], f"try {n}") for n, each in enumerate(results, 1)]
    return scripted(calls + ending, search, lookup)


@lesson.exercise(
    "first_repeat",
    "Catch a loop",
    hints=[
        "Keep a list of the (tool, observation) pairs that you have seen.",
        "For each step, look in the list first, and add to it afterwards.",
    ],
)
def _(first_repeat: Any, check: Checker) -> None:
    a, b = check.name(), check.name()
    fresh = [f"search: {check.name()}" for _ in range(check.random.randint(1, 4))]
    last = len(fresh) + 2
    cases = [
        ([*fresh, f"search: {a}", f"search: {a}"], [], last, "Compare observations, not inputs."),
        (
            [f"search: {a}", *fresh, f"search: {a}"],
            [],
            last,
            "A repeat need not come straight after.",
        ),
        ([*fresh, *[f"search: {a}"] * 4], [], last, "Return the first repeat, not a later one."),
        ([f"search: {a}", f"search: {b}"], [finish(b)], None, "There is no repeat here."),
        ([f"search: {a}", f"lookup: {a}"], [], None, "Those are two different tools."),
        ([], ["Hmm.", "Hmm."], None, "Steps that call no tool do not count."),
    ]
    for results, ending, expected, message in cases:
        given = f"steps that give {results + ['no tool'] * len(ending)}"
        actual = check.call(first_repeat, _trace_with(results, ending), given=given)
        check.require(actual is None or type(actual) is int, "Return the step's number, or None.")
        if expected and actual == expected - 1:
            message = "Return the number of the later step. Steps count from 1: use step.number."
        check.require(actual == expected, message, show(expected), show(actual))


lesson.questions = [
    Question(
        "A run stops with `answered`, and the diagnosis finds nothing. Is the answer right?",
        right={
            "Not for certain": (
                "A wrong page leads to a wrong answer by sound steps, as the edited one did."
            )
        },
        wrong={
            "Yes, since every step was checked": (
                "The steps were checked against each other. Nobody checked the sources."
            ),
            "Yes, if a tool gave it": (
                "Tools can be wrong or out of date, and the agent believes them."
            ),
        },
    ),
    Question(
        "An agent searches for A, then B, then A, then B. What tells a loop from lost context?",
        right={
            "Whether the old result was in the prompt": (
                "If it was there, the model ignored it. If it had been trimmed, asking again was "
                "sensible."
            )
        },
        wrong={
            "The stop reason": "Both end with max_steps.",
            (
                "Whether the searches are exactly the same each time"
            ): "Either fault can repeat exactly, or in other words.",
        },
    ),
    Question(
        "A model invents an observation. What decides whether that does harm?",
        right={
            "What our parser does with the reply": (
                "The same reply gave a wrong answer with one parser, and the right one with "
                "another."
            )
        },
        wrong={
            "How many tools the model has": (
                "It had the right tool, and even called it. It just did not wait."
            ),
            "How high the step cap is set": "The fooled run took only one step.",
        },
    ),
]
