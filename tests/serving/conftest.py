import json
from types import SimpleNamespace

import pytest

from react_kit import Tool

ORDERS = {
    1003: {"order_id": 1003, "status": "shipped", "total": 19.5, "customer_id": "C7"},
    1004: {"order_id": 1004, "status": "delayed", "total": 42.25, "customer_id": "C8"},
}
CUSTOMERS = {"C7": {"name": "Ada Okafor", "email": "ada@example.com"}}


def get_order(order_id: int) -> dict:
    """Look up an order by its ID."""
    return ORDERS.get(order_id, {"error": "No such order"})


def get_customer(customer_id: str) -> dict:
    """Look up a customer by their ID."""
    return CUSTOMERS.get(customer_id, {"error": "No such customer"})


def list_orders() -> list:
    """List all orders."""
    return list(ORDERS.values())


@pytest.fixture
def shop():
    """Three tools: as functions, as schemas, and a way to run a call."""
    functions = {each.__name__: each for each in (get_order, get_customer, list_orders)}
    return SimpleNamespace(
        functions=functions,
        tools=[Tool(each).schema for each in functions.values()],
        run=lambda name, arguments: json.dumps(functions[name](**json.loads(arguments))),
    )
