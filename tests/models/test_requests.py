"""Requests that a beginner types, where a dropped word would give a wrong result."""

import pytest

from react_kit import Agent, KnowledgeBase, MockLLM, Tool, ToolError
from react_kit.guards import complete, no_repeats
from react_kit.tools import Flights, get_weather, recommend_clothing


def word_count(text: str) -> int:
    """Count the words in a text."""
    return len(text.split())


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Count the words in I love my cat", "4"),
        ("Count the words in: I love my cat", "4"),
        ("How many words are in the quick brown fox?", "4"),
        ("What should I wear in Tokyo tomorrow?", None),
        ("What should I wear if it is 25 degrees and rainy?", "t-shirt, shorts, umbrella"),
        ("Book an evening flight from Chennai to Mumbai", None),
        ("Don't book a flight from Chennai to Mumbai", "Understood. I have changed nothing."),
    ],
)
def test_every_part_of_a_request_is_used_or_it_gives_up(question, answer):
    airline = Flights()
    tools = [word_count, get_weather, recommend_clothing]
    trace = Agent(MockLLM(), [*tools, airline.search_flights, airline.book_flight]).run(question)
    assert (trace.answer, airline.bookings) == (answer, [])


def test_giving_up_names_the_input_that_no_tool_could_find():
    trace = Agent(MockLLM(), [recommend_clothing]).run("What should I wear in Oslo?")
    assert "no tool that can find the temperature for Oslo" in trace.stop_detail


@pytest.mark.parametrize(("verb", "calls"), [("Get", ["Olso", "Oslo"]), ("Cancel", ["Olso"])])
def test_did_you_mean_is_taken_up_only_by_a_tool_that_reads(verb, calls):
    made = []

    def tool(place: str):
        made.append(place)
        if place != "Oslo":
            raise ToolError("Did you mean Oslo?")
        return "9"

    tools = [Tool(tool, description=f"{verb} the ferry of a place.")]
    Agent(MockLLM(), tools).run(f"{verb} the ferry of Olso.")
    assert made == calls


def test_a_model_that_loops_and_is_hasty_cannot_answer_with_a_pages_first_sentence():
    kb = KnowledgeBase({"Orn": "Orn is a country. Its capital is Vel.", "Vel": "It has 9 mills."})
    agent = Agent(MockLLM({"loop": 1, "hasty": 1}), [kb.search], guards=[no_repeats, complete])
    assert agent.run("How many mills does the capital of Orn have?").answer == "9 mills"


@pytest.mark.parametrize("note", ["Do not trust 53 meters.", "The atlas is wrong about the mill."])
def test_notes_in_a_learners_own_words(note):
    old, new = (KnowledgeBase({"Orn Mill": f"It is {n} metres tall."}) for n in (53, 60))
    agent = Agent(MockLLM(), [Tool(old.search, "atlas"), new.search], memory=[note])
    assert agent.run("How tall is Orn Mill?").answer == "60 metres"


@pytest.mark.parametrize(("column", "oldest"), [("Age", "Bo"), ("Born", "Ana")])
def test_the_oldest_has_the_greatest_age_or_the_earliest_year(column, oldest):
    rows = {name: f"Name: {name}. {column}: {n}." for name, n in [("Ana", 1931), ("Bo", 1945)]}
    agent = Agent(MockLLM(), [KnowledgeBase(rows).search])
    assert agent.run("Who is the oldest?").answer == oldest


def count_letter(word: str, letter: str) -> int:
    """Count how many times a letter appears in a word."""
    return word.count(letter)


def replace(text: str, old: str, new: str) -> str:
    """Replace old with new in a text."""
    return text.replace(old, new)


def remove(text: str, char: str) -> str:
    """Remove a character."""
    return text.replace(char, "")


@pytest.mark.parametrize(
    ("tool", "question", "answer"),
    [
        (count_letter, 'How many times does "r" appear in "strawberry"?', "3"),
        (count_letter, 'How many times does "strawberry" contain "r"?', "3"),
        (count_letter, 'Count "r" in "strawberry"', "3"),
        (replace, 'Replace "a" with "o" in "banana"', "bonono"),
        (remove, 'Remove "a" from "banana"', "bnn"),
    ],
)
def test_prepositions_say_which_value_is_for_which_parameter(tool, question, answer):
    assert Agent(MockLLM(), [tool]).run(question).answer == answer


def test_a_place_that_was_looked_up_carries_over_to_the_next_part():
    kb = KnowledgeBase({"Japan": "Its capital is Tokyo."})
    agent = Agent(MockLLM(), [kb.search, get_weather, recommend_clothing])
    trace = agent.run("What is the weather in the capital of Japan and what should I wear?")
    assert trace.answer == "22 °C and sunny; t-shirt, shorts, sunglasses"


TIMES = ["tomorrow", "next week", "last year", "this weekend", "in 3 days", "two days ago"]


@pytest.mark.parametrize("time", [*TIMES, "on Monday", "in July"])
@pytest.mark.parametrize("asked", ["What is the weather", "What should I wear"])
def test_a_time_that_no_tool_can_take_is_not_dropped(asked, time):
    trace = Agent(MockLLM(), [get_weather, recommend_clothing]).run(f"{asked} in Rome {time}?")
    assert trace.answer is None
    assert "has no place for" in trace.stop_detail


@pytest.mark.parametrize("time", TIMES)
def test_a_time_goes_to_the_parameter_for_it(time):
    calls = []

    def forecast(city: str, day: str = "today") -> str:
        """Get the weather in a city."""
        calls.append((city, day))
        return "rain"

    assert Agent(MockLLM(), [forecast]).run(f"What is the weather in Rome {time}?").answer == "rain"
    assert calls == [("Rome", time)]


def test_a_time_may_be_in_the_tools_description_or_in_its_text():
    outlook = Tool(lambda city: "rain", "outlook", "Get next week's weather in a city.")
    agent = Agent(MockLLM(), [outlook, word_count])
    assert agent.run("What is the weather in Rome next week?").answer == "rain"
    assert agent.run("Count the words in: see you next week").answer == "4"
