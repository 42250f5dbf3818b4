"""Self-service tools for a family mobile account."""

from typing import Literal, TypedDict


class Line(TypedDict):
    number: str
    holder: str
    tariff: str
    data_used_gb: float
    credit: float
    roaming: bool


LINES: list[Line] = [
    {"number": "555-0101", "holder": "Noemi", "tariff": "Max", "data_used_gb": 41.5, "credit": 18.25, "roaming": True},
    {"number": "555-0102", "holder": "Bram", "tariff": "Lite", "data_used_gb": 2.75, "credit": 1.4, "roaming": False},
    {"number": "555-0103", "holder": "Cleo", "tariff": "Plus", "data_used_gb": 19.25, "credit": 7.6, "roaming": False},
    {"number": "555-0104", "holder": "Grandad", "tariff": "Lite", "data_used_gb": 0.5, "credit": 33.8, "roaming": False},
]
TARIFFS = {"Lite": (8, 3, 250), "Plus": (17, 20, 900), "Max": (29, 100, 5000)}
Tariff = Literal["Lite", "Plus", "Max"]


def line_summary(number: str) -> Line:
    """
    Summary of one phone line.

    :param str number: the phone number, like 555-0100
    :return: holder, tariff, data used, credit and roaming
    """
    for line in LINES:
        if line["number"] == number:
            return line
    raise RuntimeError(f"{number} is not on this account")


def family_lines() -> list[Line]:
    """
    All the lines on the account.
    """
    return LINES


def tariff_terms(tariff: Tariff) -> str:
    """
    What a tariff costs and includes.
    """
    price, data, minutes = TARIFFS[tariff]
    return f"{tariff} costs ${price} a month and includes {data} GB of data and {minutes} minutes."


def top_up(number: str, amount: float) -> str:
    """
    Add credit to a line.

    :param str number: the phone number
    :param float amount: dollars to add
    """
    line_summary(number)["credit"] += amount
    return "Top-up complete."


def switch_tariff(number: str, tariff: Tariff) -> str:
    """
    Put a line on a different tariff.
    """
    tariff_terms(tariff)
    line_summary(number)["tariff"] = tariff
    return f"{number} is now on {tariff}."


def allow_roaming(number: str, allowed: bool = True) -> str:
    """
    Allow or bar use abroad.
    """
    line_summary(number)["roaming"] = allowed
    return "Roaming allowed." if allowed else "Roaming barred."


TOOLS = [line_summary, family_lines, tariff_terms, top_up, switch_tariff, allow_roaming]
CHANGING = [top_up, switch_tariff, allow_roaming]
