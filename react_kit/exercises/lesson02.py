"""Checks for lesson 02, tools."""

import inspect
from typing import Any

from react_kit import Agent, MockLLM, Tool, ToolError
from react_kit.course import Checker, Lesson, Question
from react_kit.course.checker import show
from react_kit.tools import Flights
from react_kit.tools.tables import bundled_rows

lesson = Lesson("02", "Tools")


@lesson.exercise(
    "description",
    "Describe a tool",
    hints=[
        "Say what the tool gives back, in the words that a question would use.",
        "The mock calls a tool if its description covers what is asked for. Promise nothing else.",
    ],
)
def _(description: Any, check: Checker) -> None:
    check.require(isinstance(description, str), "The description is a string, in quotes.")
    country, code = check.name(), f"+{check.random.randint(20, 99)}"

    def tool_x(country: str) -> str:
        return code

    agent = Agent(MockLLM(), [Tool(tool_x, description=description)])
    check.given = f"What is the dialling code of {country}?"
    trace = agent.run(check.given)
    message = (
        "The model did not see that your tool fits. It matches words, so use those of the question."
    )
    check.require(trace.answer == code, message, "a call to tool_x", trace.steps[0].thought)
    check.require("peru" not in description.lower(), "The tool works for any country. Say that.")
    for other in "population", "capital", "currency", "area":
        check.given = f"What is the {other} of {country}?"
        tool = agent.run(check.given).steps[0].tool
        check.require(tool is None, "Your description promises too much.", "no call", "a call")


@lesson.exercise(
    "to_fahrenheit",
    "Write a tool",
    hints=[
        "Look at get_order above. What does it have besides its body?",
        'Without a type hint, the argument arrives as text: "22" and not 22. Use float.',
    ],
)
def _(to_fahrenheit: Any, check: Checker) -> None:
    known = {0: 32.0, 100: 212.0, -40: -40.0}
    fives = check.random.randint(1, 19)
    for celsius, fahrenheit in (known | {fives * 5: 32.0 + fives * 9}).items():
        mistakes = {"Return the number itself, not text.": str(fahrenheit)}
        check.expect(check.call(to_fahrenheit, celsius), fahrenheit, mistakes)
    check.given = ""
    check.require(inspect.getdoc(to_fahrenheit), "Add a docstring. The model reads it.")
    tool = Tool(to_fahrenheit)
    hinted = tool.spec.parameters[0].type
    check.require(hinted != "str", "Give it the type hint float, or the argument arrives as text.")
    check.given = "Convert 22.5 degrees Celsius to Fahrenheit."
    trace = Agent(MockLLM(), [tool]).run(check.given)
    check.require(hinted != "int", "A temperature need not be a whole number. Use float.")
    message = (
        "The model did not get the answer from your tool. Does the docstring say what it does?"
    )
    check.require("72.5" in (trace.answer or ""), message, "72.5", trace.steps[-1].thought)


@lesson.exercise(
    "get_book",
    "Return a record",
    hints=[
        "Look at get_order above. It checks the id first, and then returns the whole dict.",
        "The model reads the docstring, so say what the tool looks up.",
    ],
)
def _(get_book: Any, check: Checker) -> None:
    for book_id, title in ("B1", "Tides"), ("B2", "Embers"):
        record = check.call(get_book, book_id)
        message = "Return the book's whole dict. The model picks out the field that it needs."
        check.require(isinstance(record, dict) and "pages" in record, message, actual=show(record))
        check.require(record.get("title") == title, "That is another book.", title, show(record))
    unknown = f"B{check.random.randint(10, 99)}"
    error = check.raises(ToolError, get_book, unknown)
    check.require(unknown in str(error), "Name the id in the message.", actual=str(error))
    check.given = ""
    check.require(inspect.getdoc(get_book), "Add a docstring. The model reads it.")
    check.given = "Who is the author of book B2?"
    trace = Agent(MockLLM(), [get_book]).run(check.given)
    message = (
        "The model did not get the answer from your tool. Does the docstring say what it does?"
    )
    check.require(trace.answer == "Raj Sen", message, "Raj Sen", trace.steps[-1].thought)


@lesson.exercise(
    "book_once",
    "Make booking safe to repeat",
    hints=[
        "Check airline.bookings before you book, not after.",
        'Compare the numbers in one spelling: .upper() and .replace(" ", "") on both sides.',
    ],
)
def _(book_once: Any, check: Checker) -> None:
    first, second = check.random.sample([row["flight"] for row in bundled_rows("flights.csv")], 2)
    for airline in Flights(), Flights():  # What one airline has booked says nothing about another.
        for flight in first, second:
            given = f"{flight!r}, with bookings {airline.bookings}"
            try:
                said = check.call(book_once, airline, flight, given=given)
            except ToolError:
                check.fail("This flight was not in airline.bookings, so it should be booked.")
            check.require(flight in airline.bookings, "Book it, with airline.book_flight.")
            check.require(flight in str(said), "Return book_flight's message.", actual=show(said))
    for flight in first, second.lower().replace(" ", ""):
        refusal = ""
        try:
            check.call(
                book_once, airline, flight, given=f"{flight!r}, with bookings {[first, second]}"
            )
        except ToolError as error:
            refusal = str(error)
        twice = "It was booked twice." + " Ignore case and spaces." * (flight != first)
        check.require(
            airline.bookings == [first, second],
            twice,
            show([first, second]),
            show(airline.bookings),
        )
        check.require(refusal, "Raise ToolError with a message, so that the model sees an error.")
        check.require(flight[-3:] in refusal, "Name the flight in the message.", actual=refusal)


lesson.questions = [
    Question(
        "An agent keeps choosing the wrong one of two tools. What do you look at first?",
        right={
            "Their descriptions": (
                "The choice is made from the prompt, and the prompt holds only names, parameters "
                "and descriptions."
            )
        },
        wrong={
            "The code inside them": (
                "The model never sees the code. Swapping only the descriptions was enough to fool "
                "it."
            ),
            "The step cap": "More steps give it more turns, but no better reason to choose.",
        },
    ),
    Question(
        "Why is `eval` with empty builtins not a safe calculator?",
        right={
            "An expression can still reach Python's classes": (
                "From () we reached object, and from there every loaded class is in reach."
            )
        },
        wrong={
            "It is too slow for long sums": "It is fast. The trouble is what else it will run.",
            "It cannot follow brackets, so it gets many sums wrong": (
                "Brackets work. It does misread ^, but that is a wrong answer and not the danger."
            ),
        },
    ),
    Question(
        "Which error message is best for a model?",
        right={
            "No report for Tokio. Try Tokyo or Rome.": (
                "It names the problem and the next thing to try. The model has nothing else to go "
                "on."
            )
        },
        wrong={
            "KeyError": (
                "True, but it does not say which argument was wrong, or what would be right."
            ),
            "An empty string, so as not to confuse it with details": (
                "Then it cannot tell a failure from a result, and may carry on as if all were well."
            ),
        },
    ),
]
