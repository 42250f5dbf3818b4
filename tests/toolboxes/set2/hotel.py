"""Night porter's toolkit, Gull Rock Hotel."""

from dataclasses import asdict, dataclass
from typing import Optional


@dataclass
class Room:
    number: int
    kind: str
    rate: float
    view: str
    clean: bool
    guest: Optional[str] = None


ROOMS = {
    r.number: r
    for r in [
        Room(101, "single", 72.0, "courtyard", True),
        Room(102, "double", 115.0, "garden", False),
        Room(204, "double", 138.0, "harbour", True, "Delacroix"),
        Room(205, "twin", 96.0, "street", True),
        Room(301, "suite", 260.0, "lighthouse", False, "Whitlock"),
    ]
}
STAYS = {
    "Delacroix": {"room": 204, "nights": 3, "nationality": "Belgian", "extras": 27.5},
    "Whitlock": {"room": 301, "nights": 6, "nationality": "Canadian", "extras": 84.0},
}


def room_info(room_number: int) -> dict:
    """Kind, nightly rate, view, cleanliness and current guest of a room."""
    if room_number not in ROOMS:
        raise LookupError(f"There is no room {room_number}")
    return asdict(ROOMS[room_number])


def guest_stay(surname: str) -> dict:
    """The stay of a guest who is in the hotel now. Give just the surname."""
    for name, stay in STAYS.items():
        if name.lower() == surname.lower():
            return stay
    raise LookupError(f"No guest named {surname}")


def vacancies() -> list[dict]:
    """Rooms that are free tonight."""
    return [{"number": r.number, "kind": r.kind, "rate": r.rate} for r in ROOMS.values() if not r.guest]


def reserve(room_number: int, surname: str, nights: int = 1) -> dict:
    """Reserve a free room for a guest."""
    if room_info(room_number)["guest"]:
        raise ValueError("That room is taken")
    ROOMS[room_number].guest = surname
    STAYS[surname] = {"room": room_number, "nights": nights, "nationality": None, "extras": 0}
    return {"confirmation": f"GR{room_number}X", "nights": nights}


def send_housekeeping(room_number: int) -> str:
    """Have a room cleaned."""
    room_info(room_number)
    ROOMS[room_number].clean = True
    return f"Housekeeping is on the way to {room_number}."


def wake_up_call(room_number: int, time: str) -> str:
    """Arrange a wake-up call. The time is HH:MM on the 24 hour clock."""
    room_info(room_number)
    hours, minutes = time.split(":")
    return f"Room {room_number} will be rung at {int(hours):02}:{minutes}."


TOOLS = [room_info, guest_stay, vacancies, reserve, send_housekeeping, wake_up_call]
CHANGING = [reserve, send_housekeeping, wake_up_call]
