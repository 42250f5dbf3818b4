"""Fleet desk for a small car rental firm."""

import json
from typing import Literal

Branch = Literal["airport", "downtown", "station"]

FLEET = {
    "KD21": {"model": "Skoda Fabia", "seats": 5, "mileage": 48200, "fuel_pct": 80, "daily_price": 39, "branch": "airport"},
    "LM64": {"model": "Ford Transit", "seats": 3, "mileage": 91750, "fuel_pct": 15, "daily_price": 74, "branch": "station"},
    "RW08": {"model": "Kia Sorento", "seats": 7, "mileage": 22600, "fuel_pct": 55, "daily_price": 88, "branch": "airport"},
    "ZP37": {"model": "Fiat Panda", "seats": 4, "mileage": 63400, "fuel_pct": 95, "daily_price": 29, "branch": "downtown"},
}
BRANCHES = {
    "airport": "manager=Olu Fashola; opens=05:00; closes=23:30",
    "downtown": "manager=Tess Marchetti; opens=08:30; closes=18:00",
    "station": "manager=Anders Holm; opens=07:15; closes=20:45",
}


def vehicle(plate: str) -> str:
    """Use when the user asks about one particular car. Input: its plate, such as AB12."""
    return json.dumps(FLEET.get(plate.upper(), {"error": "plate not in fleet"}), indent=2)


def fleet(branch: Branch | None = None) -> str:
    """Use to see all the cars, or all the cars parked at one branch."""
    return json.dumps([{"plate": p, **c} for p, c in FLEET.items() if branch in (None, c["branch"])])


def branch_info(branch: Branch) -> str:
    """Use for a branch's manager and opening hours."""
    return BRANCHES[branch]


def rent_out(plate: str, customer: str, days: int, insurance: bool = False) -> str:
    """Start a rental. Only call this when the user clearly wants to."""
    price = (FLEET[plate.upper()]["daily_price"] + 9 * insurance) * days
    FLEET[plate.upper()]["rented_to"] = customer
    return json.dumps({"rented": plate, "to": customer, "price": price})


def relocate(plate: str, to_branch: Branch) -> str:
    """Have a car driven to another branch."""
    BRANCHES[to_branch]
    FLEET[plate.upper()]["branch"] = to_branch
    return json.dumps({"plate": plate, "branch": to_branch})


def refuel(plate: str) -> str:
    """Fill a car's tank."""
    FLEET[plate.upper()]["fuel_pct"] = 100
    return json.dumps({"plate": plate, "fuel_pct": 100})


TOOLS = [vehicle, fleet, branch_info, rent_out, relocate, refuel]
CHANGING = [rent_out, relocate, refuel]
