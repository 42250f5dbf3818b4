"""Mountain operations desk."""

import json
from typing import Literal

_PISTES = {
    "Marmot": {"grade": "blue", "length_km": 3.4, "snow_cm": 85, "status": "open", "lift": "Sunrise"},
    "Devil's Elbow": {"grade": "black", "length_km": 1.7, "snow_cm": 22, "status": "open", "lift": "Summit"},
    "Long Meadow": {"grade": "green", "length_km": 5.2, "snow_cm": 64, "status": "closed", "lift": "Village"},
    "Chamois": {"grade": "red", "length_km": 2.9, "snow_cm": 110, "status": "open", "lift": "Summit"},
}
_LIFTS = {
    "Sunrise": {"type": "chairlift", "queue_minutes": 12, "wind_kph": 18, "operator": "Anouk"},
    "Summit": {"type": "gondola", "queue_minutes": 27, "wind_kph": 73, "operator": "Matteo"},
    "Village": {"type": "drag", "queue_minutes": 4, "wind_kph": 9, "operator": "Freya"},
}
_BOARD = []


def _pick(table, name):
    for key in table:
        if key.lower() == name.lower():
            return table[key]
    raise ValueError(f"{name!r} is not one of {sorted(table)}")


def piste_report(piste: str) -> str:
    """Grade, length, snow depth, status and serving lift of a piste (JSON)."""
    return json.dumps(_pick(_PISTES, piste), indent=2)


def lift_telemetry(lift: str) -> str:
    """Type, queue, wind speed and operator of a lift."""
    return "; ".join(f"{key}={value}" for key, value in _pick(_LIFTS, lift).items())


def piste_map() -> str:
    """Reports for all the pistes, keyed by name (JSON)."""
    return json.dumps(_PISTES)


def set_piste_status(piste: str, status: Literal["open", "closed"]) -> str:
    """Open or close a piste."""
    _pick(_PISTES, piste)["status"] = status
    return f"{piste} is {status}"


def halt_lift(lift: str, minutes: int = 15) -> str:
    """Stop a lift for a while."""
    _pick(_LIFTS, lift)["halted_for"] = minutes
    return f"{lift} halted for {minutes} min"


def announce(text: str) -> str:
    """Put a message on the boards around the resort."""
    _BOARD.append(text)
    return "showing now"


TOOLS = [piste_report, lift_telemetry, piste_map, set_piste_status, halt_lift, announce]
CHANGING = [set_piste_status, halt_lift, announce]
