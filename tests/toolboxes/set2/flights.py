"""Read-only departures board."""

FLIGHTS = {
    "NV210": ("Lisbon", "LIS", "07:40", "B12", 0, 129, "A320"),
    "NV344": ("Oslo", "OSL", "09:05", "C4", 35, 174, "E195"),
    "QS918": ("Lisbon", "LIS", "13:20", "A7", 10, 96, "B737"),
    "QS552": ("Tunis", "TUN", "16:55", "D9", 80, 213, "A320"),
    "NV677": ("Lisbon", "LIS", "21:15", "B3", 0, 158, "E195"),
}
COLUMNS = ("destination", "airport_code", "departs", "gate", "delay_minutes", "fare", "aircraft")
AIRPORTS = {
    "LIS": {"name": "Humberto Delgado", "country": "Portugal", "terminals": 2},
    "OSL": {"name": "Gardermoen", "country": "Norway", "terminals": 1},
    "TUN": {"name": "Carthage", "country": "Tunisia", "terminals": 3},
}
AIRCRAFT = {"A320": ("Airbus", 180, 6100), "E195": ("Embraer", 124, 4200), "B737": ("Boeing", 189, 5400)}


def flight_status(flight_number: str) -> dict:
    """Return today's details for a flight.

    Args:
        flight_number: Two letters and three digits.

    Raises:
        KeyError: If there is no such flight today.
    """
    return dict(zip(COLUMNS, FLIGHTS[flight_number.upper()]))


def departures(city: str | None = None) -> dict:
    """List today's flights.

    Args:
        city: Keep only the flights to this city.
    """
    rows = [{"flight": n, **flight_status(n)} for n, f in FLIGHTS.items() if not city or f[0].lower() == city.lower()]
    return {"count": len(rows), "flights": rows}


def airport(code: str) -> dict:
    """Facts about an airport, by its three-letter IATA code."""
    return AIRPORTS[code.upper()]


def aircraft_specs(model: str) -> str:
    """Facts about a type of plane, e.g. A380."""
    maker, seats, reach = AIRCRAFT[model.upper()]
    return f"The {model.upper()} is built by {maker}. It has {seats} seats and a range of {reach} km."


TOOLS = [flight_status, departures, airport, aircraft_specs]
CHANGING = []
