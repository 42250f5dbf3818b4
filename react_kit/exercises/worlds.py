"""Small made-up worlds for checks, so that no answer can be known in advance."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from react_kit.agent import Agent
from react_kit.course import Checker
from react_kit.models.scripted import ScriptedLLM
from react_kit.tools import KnowledgeBase, ToolError
from react_kit.trace import Trace


@cache
def bundled() -> KnowledgeBase:
    """The checks' own copy, which no edit in a notebook can reach."""
    return KnowledgeBase.load()


class TwoHops(NamedTuple):
    kb: KnowledgeBase
    question: str
    capital: str  # The half-way result.
    answer: str


def two_hops(check: Checker) -> TwoHops:
    country, city, people = check.name(), check.name(), f"{check.random.randint(11_000, 990_000):,}"
    pages = {
        country: f"{country} is a country. The capital of {country} is {city}.",
        city: f"{city} is a city. It has a population of {people}.",
    }
    question = f"What is the population of the capital of {country}?"
    return TwoHops(KnowledgeBase(pages), question, city, people)


def call(tool: str, text: str) -> str:
    return f"Thought: I will try {tool}.\nAction: {tool}\nAction Input: {text}"


def finish(answer: str) -> str:
    return f"Thought: That is all I can do.\nFinal Answer: {answer}"


def scripted(replies: list[str], *tools: Callable[..., object], question: str = "A test") -> Trace:
    """The trace of a run in which the model says exactly this."""
    return Agent(ScriptedLLM(replies), tools, max_steps=len(replies)).run(question)


def search(query: str) -> str:
    """Search for facts."""
    return f"A page about {query}."


class Shop:
    """Three orders and their customers. `calls` keeps each use of a tool."""

    def __init__(self, check: Checker) -> None:
        numbers = check.random.sample(range(1000, 9999), 6)
        self.ids, self.calls = numbers[:3], list[str]()
        self.customers = {number: {"city": check.name()} for number in numbers[3:]}
        self.orders: dict[int, dict[str, Any]] = {
            number: {
                "item": check.name().lower(),
                "total": check.random.randint(11, 99),
                "customer_id": customer,
            }
            for number, customer in zip(self.ids, self.customers, strict=True)
        }
        self.tools: list[Callable[..., Any]] = [self.get_order, self.get_customer]
        self.functions: dict[str, Callable[..., Any]] = {
            "get_order": self.get_order,
            "get_customer": self.get_customer,
        }

    def get_order(self, order_id: int) -> dict[str, Any]:
        """Look up an order. Returns item, total and customer_id."""
        self.calls.append(f"get_order {order_id}")
        if order_id not in self.orders:
            raise ToolError(f"There is no order {order_id}.")
        return self.orders[order_id]

    def get_customer(self, customer_id: int) -> dict[str, str]:
        """Look up a customer. Returns city."""
        self.calls.append(f"get_customer {customer_id}")
        return self.customers[customer_id]

    def refund_order(self, order_id: int, amount: float) -> str:
        """Refund some money on an order."""
        self.calls.append(f"refund_order {order_id}")
        return f"Refunded {amount:g} on order {order_id}."

    def city_of(self, order_id: int) -> str:
        return self.customers[self.orders[order_id]["customer_id"]]["city"]
