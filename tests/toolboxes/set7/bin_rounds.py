"""Council waste service: what the call centre can see and do."""

from typing import Literal

STREETS = {
    "Alder Close": {"round": "R1", "day": "Monday", "households": 24, "missed": 0},
    "Mill Lane": {"round": "R2", "day": "Wednesday", "households": 61, "missed": 7},
    "Quarry Road": {"round": "R1", "day": "Tuesday", "households": 138, "missed": 3},
    "Tanners Row": {"round": "R3", "day": "Friday", "households": 45, "missed": 9},
}
ROUNDS = {
    "R1": ("Moira Keel", "Northfield", "06:30"),
    "R2": ("Sandeep Rolle", "Canalside", "07:15"),
    "R3": ("Ewan Tuckett", "Gasworks", "05:45"),
}
JOBS = []


def street_service(street: str) -> dict:
    """
    Look up a street's bin collection.

    Parameters
    ----------
    street : str
        The street's name.

    Returns
    -------
    dict
        Its round, collection day, households, and missed collections this year.
    """
    if street.title() not in STREETS:
        raise ValueError(f"We don't serve {street}")
    return STREETS[street.title()]


def streets_served() -> list[dict]:
    """Every street that we collect from."""
    return [{"street": name, **row} for name, row in STREETS.items()]


def about_round(round_code: str) -> str:
    """Says who the foreman of a round (such as R9) is, and its depot and start time."""
    foreman, depot, start = ROUNDS[round_code.upper()]
    return f"The foreman is {foreman}. The depot is {depot}. The start time is {start}."


def deliver_bin(street: str, house_number: int, waste: Literal["general", "recycling", "garden"] = "general") -> str:
    """Order a new wheelie bin for a house."""
    street_service(street)
    JOBS.append((street, house_number, waste))
    return f"A {waste} bin will go to {house_number} {street}."


def reschedule_street(street: str, day: str) -> str:
    """Move a street's collection to another weekday."""
    if day.title() not in ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday"):
        raise ValueError("We collect Monday to Friday")
    street_service(street)["day"] = day.title()
    return f"{street} is now collected on {day.title()}."


TOOLS = [street_service, streets_served, about_round, deliver_bin, reschedule_street]
CHANGING = [deliver_bin, reschedule_street]
