"""Checks for lesson 07, many sources."""

from collections.abc import Mapping
from typing import Any

from react_kit import Agent, KnowledgeBase, MockLLM, calculator
from react_kit.course import Checker, Lesson, Question
from react_kit.course.checker import show
from react_kit.exercises.worlds import bundled
from react_kit.tools import Toolbox, search_news, sql_tool

lesson = Lesson("07", "Many sources")


@lesson.exercise(
    "route",
    "Predict the route",
    hints=[
        "The question needs two facts. It finds them from left to right.",
        "Which source knows prices? Which knows planets? And who does the multiplying?",
    ],
)
def _(route: Any, check: Checker) -> None:
    are_names = isinstance(route, list | tuple) and all(isinstance(each, str) for each in route)
    check.require(are_names, "Give a list of names, each in quotes.")
    router = Agent(MockLLM(), [bundled().search, search_news, sql_tool(), calculator])
    trace = router.run("What is the price of the tent times the number of moons of Mars?")
    taken = [step.tool for step in trace.steps if step.tool]
    guessed = [name.removeprefix("kb.") for name in route]
    names = [tool.__name__ for tool in Toolbox(router.tools)]
    check.require(set(guessed) <= set(names), f"Use the tools' own names: {', '.join(names)}.")
    for number, (guess, tool) in enumerate(zip(guessed, taken, strict=False), 1):
        thought = trace.steps[number - 1].thought
        check.require(
            guess == tool, f'Not at step {number}, where it thinks: "{thought}"', actual=guess
        )
    check.require(len(guessed) >= len(taken), "Right so far, but there is more to do.")
    check.require(len(guessed) == len(taken), "Too many. The final answer calls no tool.")


@lesson.exercise(
    "to_pages",
    "Turn records into pages",
    hints=[
        "The agent makes two hops: from the town to its mayor, and from the mayor to a year.",
        "Make one page for the town and one for the mayor, each with one plain sentence.",
    ],
)
def _(to_pages: Any, check: Checker) -> None:
    years = check.random.sample(range(1940, 1995), 3)
    records = [
        {"town": check.name(), "mayor": f"{check.name()} {check.name()}", "born": year}
        for year in years
    ]
    pages = check.call(to_pages, [dict(each) for each in records])
    is_pages = isinstance(pages, Mapping) and all(
        isinstance(x, str) for item in pages.items() for x in item
    )
    check.require(
        is_pages, "Return a dict in which each title and each text is a string.", actual=show(pages)
    )
    agent = Agent(MockLLM(), [KnowledgeBase(pages).search])
    for record in records:
        check.require(
            str(record["town"]) in str(pages),
            "Some records are missing from your pages.",
            actual=show(pages),
        )
        trace = agent.run(f"When was the mayor of {record['town']} born?")
        message = f"The agent could not answer from your pages. It says: {trace.steps[-1].thought}"
        check.require(
            trace.answer == str(record["born"]), message, str(record["born"]), show(pages)
        )


@lesson.exercise(
    "best_page",
    "Write a search engine",
    hints=[
        "For two sets, len(a & b) counts what they share.",
        (
            "Go through pages.values(), and keep the best text and its count. Test for a count of "
            "0 last."
        ),
    ],
    not_using=[KnowledgeBase.search],
)
def _(best_page: Any, check: Checker) -> None:
    a, b, c, absent = (check.name() for _ in range(4))
    echo, both, other = f"{a} {a} {a} again and again.", f"Here are {a}, and {b}.", f"Only {c}."
    texts = [both, other]
    check.random.shuffle(texts)
    pages = dict(zip(("One", "Two", "Three"), [echo, *texts], strict=True))
    titles = {text: title for title, text in pages.items()}
    cases = [
        (
            f"{a} {b}",
            both,
            "Take the page with the most different words, not the first that has one.",
        ),
        (f"{a} again", echo, "Take the page with the most words, not the last that has one."),
        (f"{c} {c} {c} {a} {b}", both, "A word counts once, however often the query has it."),
        (f"{c.upper()}?", other, "Ignore capitals and punctuation."),
        (absent, "Nothing found.", "No page shares a word with this query. Say so."),
        (c[:3], "Nothing found.", "Match whole words, and not parts of words."),
    ]
    for query, expected, message in cases:
        actual = check.call(best_page, dict(pages), query)
        if actual is not None and actual == titles.get(expected):
            message = "Return the page's text, and not its title."
        check.require(actual == expected, message, show(expected), show(actual))


lesson.questions = [
    Question(
        "When is one search before the model runs not enough?",
        right={
            "When the next query depends on a result": (
                "We could not search for Lima until a page had named it."
            )
        },
        wrong={
            "When the question has a number in it": (
                "Numbers are no trouble. Peru's population took one search."
            ),
            (
                "When the knowledge base holds more than one page"
            ): "Search exists to pick one page out of many.",
        },
    ),
    Question(
        "What sends a question about prices to the database?",
        right={
            "The model, reading the tools' descriptions": (
                "The description lists a price column. We wrote no routing code."
            )
        },
        wrong={
            "A rule in the loop": (
                "The loop is the one from lesson 01. It knows nothing about prices."
            ),
            "The database, which claims the question": "A tool does nothing until it is called.",
        },
    ),
    Question(
        "What stops the agent from deleting the shop's table?",
        right={
            "The database refuses": (
                "It is set to allow only reading, so this holds for any model and any query."
            )
        },
        wrong={
            "The description says SELECT": (
                "That is advice. A model could still write DROP TABLE, as we did."
            ),
            "The step cap": "One step would be enough to delete it.",
        },
    ),
]
