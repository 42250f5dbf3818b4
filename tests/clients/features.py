"""What tutorials do next: streams, typed output, follow-ups, hand-offs and failing tools.

    react-kit serve -- PYTHON features.py [NAME ...]

PYTHON has requirements.txt installed. Each function returns what it got and what it should hold.
"""

import asyncio
import inspect
import os
import sys
from typing import Literal

from clients import loopback_only
from pydantic import BaseModel

MODEL = "gpt-4o-mini"
BOOKS = {
    "B-104": {"title": "Salt Roads", "author": "Mina Ray", "pages": 312, "on_loan": True},
    "B-221": {"title": "Low Tide", "author": "Olu Bassey", "pages": 198, "on_loan": False},
}
RENEWED = []


def get_book(book_id: str) -> dict:
    """Look up a book in the library's catalogue.

    Args:
        book_id: The book's ID, such as B-100.
    """
    if book_id not in BOOKS:
        raise ValueError(f"There is no book {book_id}.")
    return BOOKS[book_id]


def renew_loan(book_id: str, days: int) -> str:
    """Renew the loan of a book.

    Args:
        book_id: The book's ID.
        days: How many more days.
    """
    RENEWED.append((book_id, days))
    return f"Renewed {book_id} for {days} days."


def get_weather(city: str) -> str:
    """Get the weather for a city.

    Args:
        city: The name of the city.
    """
    return f"It is {len(city) * 3} °C and sunny in {city}."


def multiply(a: float, b: float) -> float:
    """Multiply two numbers.

    Args:
        a: The first number.
        b: The second number.
    """
    return a * b


class Book(BaseModel):
    title: str
    pages: int
    on_loan: bool
    isbn: str | None


class Shelf(BaseModel):
    books: list[Book]


class Person(BaseModel):
    name: str
    age: int
    role: Literal["student", "teacher"]


TOOLS = [get_book, renew_loan, get_weather, multiply]
AUTHOR, PAGES = "Who is the author of book B-104?", "How many pages does book B-221 have?"
FOLLOW_UP, MISSING = "How many pages does it have?", "What is the title of book B-999?"
SALT_ROADS = repr(Book(title="Salt Roads", pages=312, on_loan=True, isbn=None))


def anthropic_stream():
    from anthropic import Anthropic, beta_tool

    runner = Anthropic().beta.messages.tool_runner(
        model="claude-haiku-4-5",
        max_tokens=500,
        tools=[beta_tool(get_weather)],
        messages=[{"role": "user", "content": "What is the weather in Oslo and in Nairobi?"}],
        stream=True,
    )
    *_, last = (stream.get_final_message() for stream in runner)
    return last.content[0].text, "12", "21"


def anthropic_typed():
    from anthropic import Anthropic

    messages = [{"role": "user", "content": "Priya is a teacher, and she is 41 years old."}]
    reply = Anthropic().messages.parse(
        model="claude-haiku-4-5", max_tokens=500, messages=messages, output_format=Person
    )
    return repr(reply.parsed_output), repr(Person(name="Priya", age=41, role="teacher"))


def langchain_typed():
    from langchain.agents import create_agent
    from langchain.agents.structured_output import ProviderStrategy, ToolStrategy
    from langchain_openai import ChatOpenAI

    found = []
    for strategy, responses in (
        (ProviderStrategy, False),
        (ToolStrategy, False),
        (ToolStrategy, True),
    ):
        model = ChatOpenAI(model=MODEL, use_responses_api=responses, streaming=True)
        agent = create_agent(model, [get_book], response_format=strategy(Book))
        found.append(agent.invoke({"messages": "Look up book B-104."})["structured_response"])
    return repr(found), ", ".join([SALT_ROADS] * 3)


async def agents_stream_and_follow_up():
    from agents import Agent, Runner, function_tool

    agent = Agent(name="Desk", tools=list(map(function_tool, TOOLS)))
    first = Runner.run_streamed(agent, AUTHOR)
    async for _ in first.stream_events():
        pass
    by_id = await Runner.run(agent, FOLLOW_UP, previous_response_id=first.last_response_id)
    return f"{first.final_output} {by_id.final_output}", "Mina Ray", "312"


async def agents_typed_list():
    from agents import Agent, Runner, function_tool

    agent = Agent(name="Desk", tools=[function_tool(get_book)], output_type=Shelf)
    result = await Runner.run(agent, "Look up books B-104 and B-221.")
    return repr(result.final_output), SALT_ROADS, "Low Tide"


async def agents_hand_off():
    from agents import Agent, Runner, function_tool

    weather, library = (
        Agent(name, handoff_description=f"Knows about {topic}.", tools=[function_tool(tool)])
        for name, topic, tool in [("Sky", "weather", get_weather), ("Library", "books", get_book)]
    )
    result = await Runner.run(Agent("Front desk", handoffs=[weather, library]), PAGES)
    return f"{result.last_agent.name} {result.final_output}", "Library", "198"


async def pydantic_ai_follow_up():
    from pydantic_ai import Agent

    agent = Agent(f"openai:{MODEL}", tools=TOOLS, output_type=Book)
    first = await agent.run("Look up book B-221.")
    second = await agent.run("And book B-104?", message_history=first.all_messages())
    return repr(second.output), SALT_ROADS


async def pydantic_ai_number():
    from pydantic_ai import Agent

    result = await Agent(f"openai:{MODEL}", tools=TOOLS, output_type=int).run(PAGES)
    return repr([result.output]), "[198]"


def smolagents_tools(kind="ToolCallingAgent"):
    import smolagents

    tools, model = list(map(smolagents.tool, TOOLS)), smolagents.OpenAIModel(model_id=MODEL)
    agent = getattr(smolagents, kind)(tools=tools, model=model, max_steps=4, verbosity_level=-1)
    RENEWED.clear()
    asked = [AUTHOR, FOLLOW_UP, MISSING, "What is 12 times 7?", "Renew book B-104 for 14 days."]
    runs = [agent.run(each, reset=each != FOLLOW_UP, return_full_result=True) for each in asked]
    said = [run.output if run.state == "success" else run.state for run in runs]
    return f"{said} {RENEWED}", "Mina Ray", "312", "I don't know", "84", "[('B-104', 14)]"


def smolagents_code():
    return smolagents_tools("CodeAgent")


async def llamaindex_react():
    from llama_index.core.agent.workflow import ReActAgent
    from llama_index.core.memory import ChatMemoryBuffer
    from llama_index.llms.openai import OpenAI

    agent = ReActAgent(tools=TOOLS, llm=OpenAI(model=MODEL))
    RENEWED.clear()
    memory = ChatMemoryBuffer.from_defaults()
    asked = [AUTHOR, "Renew it for 7 days.", "What is 12 times 7?"]
    said = [str(await agent.run(each, memory=memory)) for each in asked]
    return f"{said} {RENEWED}", "Mina Ray", "84", "[('B-104', 7)]"


FEATURES = [
    anthropic_stream,
    anthropic_typed,
    langchain_typed,
    agents_stream_and_follow_up,
    agents_typed_list,
    agents_hand_off,
    pydantic_ai_follow_up,
    pydantic_ai_number,
    smolagents_tools,
    smolagents_code,
    llamaindex_react,
]


async def works(feature):
    try:
        is_async = inspect.iscoroutinefunction(feature)
        got, *wanted = await (feature() if is_async else asyncio.to_thread(feature))
        problem = "" if all(each in got for each in wanted) else f"wanted {wanted}, got {got}"
    except Exception as error:
        problem = f"{type(error).__name__}: {error}"
    print("FAIL " if problem else "ok   ", feature.__name__, problem[:600], flush=True)
    return not problem


async def main(names):
    return all([await works(each) for each in FEATURES if each.__name__ in names or not names])


if __name__ == "__main__":
    if not os.environ.get("OPENAI_API_BASE", "").startswith("http://127.0.0.1:"):
        sys.exit(__doc__)
    sys.addaudithook(loopback_only)
    sys.exit(not asyncio.run(main(sys.argv[1:])))
