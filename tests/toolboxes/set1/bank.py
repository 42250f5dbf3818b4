"""Toy online banking. Replies are sentences that can be read out to the customer."""

from typing import Literal

Account = Literal["checking", "savings", "holiday"]
balances = {"checking": 1284.6, "savings": 5320.0, "holiday": 415.25}
history = [
    {"merchant": "Greenleaf Grocers", "amount": 62.4, "category": "food"},
    {"merchant": "Metro Pass", "amount": 48.0, "category": "transport"},
    {"merchant": "Noodle Barn", "amount": 17.9, "category": "food"},
    {"merchant": "Pixel Cinema", "amount": 26.5, "category": "fun"},
]
bills = {
    "water": {"amount": 38.2, "due": "14 June", "payee": "Clearbrook Utilities"},
    "internet": {"amount": 54.99, "due": "21 June", "payee": "Fibrely"},
    "rent": {"amount": 875.0, "due": "1 July", "payee": "Harlan Estates"},
}
frozen = set()


def check_balance(account: Account) -> str:
    """How much money is in an account."""
    return f"Your {account} account has a balance of ${balances[account]:.2f}."


def recent_transactions() -> list[dict]:
    """The latest card purchases."""
    return history


def upcoming_bill(name: str) -> dict:
    """Amount, due date and payee of a bill (water, internet or rent)."""
    return bills.get(name.lower()) or {"error": f"There is no bill called {name}."}


def transfer(source: Account, target: Account, amount: float) -> str:
    """Move money from one of the customer's accounts to another."""
    if source == target or not 0 < amount <= balances[source]:
        raise ValueError("That transfer is not possible.")
    balances[source] -= amount
    balances[target] += amount
    return f"Moved ${amount:.2f} from {source} to {target}."


def freeze_card(last_four: str) -> str:
    """Block a card, identified by its last four digits."""
    if str(last_four) not in ("4471", "9026"):
        raise ValueError("No such card.")
    frozen.add(str(last_four))
    return f"The card ending {last_four} is frozen."


TOOLS = [check_balance, recent_transactions, upcoming_bill, transfer, freeze_card]
CHANGING = [transfer, freeze_card]
