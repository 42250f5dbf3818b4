"""Harbour office helpers."""

_boats = {
    "Sea Wren": {"skipper": "Ingrid Maule", "length_m": 9.4, "flag": "Norway", "berth": "A1"},
    "Halcyon": {"skipper": "Dougal Rennick", "length_m": 13.8, "flag": "Ireland", "berth": "B2"},
    "Second Wind": {"skipper": "Paloma Urrutia", "length_m": 11.2, "flag": "Spain", "berth": "A3"},
    "Tern": {"skipper": "Wim Aldercott", "length_m": 6.7, "flag": "Belgium", "berth": None},
}
_berths = {
    "A1": {"pontoon": "north", "depth_m": 2.6, "nightly_fee": 28, "shore_power": True},
    "A2": {"pontoon": "north", "depth_m": 1.9, "nightly_fee": 24, "shore_power": False},
    "A3": {"pontoon": "north", "depth_m": 3.1, "nightly_fee": 35, "shore_power": True},
    "B1": {"pontoon": "south", "depth_m": 4.5, "nightly_fee": 52, "shore_power": False},
    "B2": {"pontoon": "south", "depth_m": 3.7, "nightly_fee": 47, "shore_power": True},
}
_fuel_sales = []


def _boat(name):
    for known in _boats:
        if known.lower() == name.strip().lower():
            return known
    raise LookupError(f"No vessel called {name!r} is registered")


def vessel_record(boat: str) -> dict:
    """Registration record of a boat.

    Args:
        boat: The boat's name.

    Returns:
        Its skipper, length in metres, flag and current berth.
    """
    return dict(_boats[_boat(boat)])


def berth_record(berth: str) -> dict:
    """Describe one berth and say who occupies it.

    Args:
        berth: A berth code such as C4.
    """
    berth = berth.upper()
    if berth not in _berths:
        raise LookupError(f"There is no berth {berth}")
    occupant = next((n for n, b in _boats.items() if b["berth"] == berth), None)
    return {"berth": berth, **_berths[berth], "occupant": occupant}


def all_berths() -> list[dict]:
    """Every berth in the marina."""
    return [berth_record(code) for code in _berths]


def moor(boat: str, berth: str, nights: int = 1) -> str:
    """Moor a boat in a vacant berth.

    Args:
        boat: The boat's name.
        berth: The berth code.
        nights: Length of the stay.
    """
    if berth_record(berth)["occupant"]:
        raise ValueError(f"{berth} is taken")
    _boats[_boat(boat)]["berth"] = berth.upper()
    return f"{_boat(boat)} moored at {berth.upper()} for {nights} night(s)."


def sell_diesel(boat: str, litres: float) -> str:
    """Put a diesel sale on a boat's tab."""
    _fuel_sales.append((_boat(boat), litres))
    return f"{litres} litres charged to {_boat(boat)}."


def set_shore_power(berth: str, enabled: bool) -> str:
    """Connect or disconnect the electricity at a berth."""
    _berths[berth_record(berth)["berth"]]["shore_power"] = enabled
    return f"Shore power {'connected' if enabled else 'disconnected'} at {berth.upper()}."


TOOLS = [vessel_record, berth_record, all_berths, moor, sell_diesel, set_shore_power]
CHANGING = [moor, sell_diesel, set_shore_power]
