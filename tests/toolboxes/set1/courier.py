"""Wrappers round the dispatch REST API. Everything comes back as JSON text."""

import json

_PARCELS = {
    "PX4410": {"status": "in transit", "recipient": "Nadia Ferris", "destination": "Brackley", "weightKg": 2.4, "driverId": "D7", "eta": "Wednesday"},
    "PX4411": {"status": "at depot", "recipient": "Hugo Lindqvist", "destination": "Saltby", "weightKg": 18.5, "driverId": None, "eta": "Friday"},
    "PX4412": {"status": "delivered", "recipient": "Mei Calloway", "destination": "Brackley", "weightKg": 0.8, "driverId": "D9", "eta": None},
    "PX4413": {"status": "in transit", "recipient": "Otis Wren", "destination": "Thornmere", "weightKg": 6.3, "driverId": "D9", "eta": "Thursday"},
}
_DRIVERS = {
    "D7": {"name": "Sal Okonjo", "mobile": "555-0118", "vehicle": "cargo bike"},
    "D9": {"name": "Britt Aldous", "mobile": "555-0195", "vehicle": "box van"},
}


def _ok(data):
    return json.dumps({"ok": True, "data": data})


def _fail(message):
    return json.dumps({"ok": False, "error": message})


def track_parcel(tracking_no: str) -> str:
    """Track a parcel.

    :param tracking_no: tracking number, e.g. PX1234
    :returns: JSON with status, recipient, destination, weight, driver and ETA
    """
    parcel = _PARCELS.get(tracking_no.upper())
    return _ok(parcel) if parcel else _fail("unknown tracking number")


def driver_lookup(driver_id: str) -> str:
    """Details of a driver.

    :param driver_id: e.g. D1
    """
    driver = _DRIVERS.get(driver_id.upper())
    return _ok(driver) if driver else _fail("unknown driver")


def manifest() -> str:
    """All of this week's parcels."""
    return _ok([{"trackingNo": no, **p} for no, p in _PARCELS.items()])


def redirect_parcel(tracking_no: str, new_destination: str) -> str:
    """Send a parcel to a different town.

    :param tracking_no: tracking number
    :param new_destination: name of the town
    """
    parcel = _PARCELS.get(tracking_no.upper())
    if not parcel or parcel["status"] == "delivered":
        return _fail("cannot redirect that parcel")
    parcel["destination"] = new_destination
    return _ok({"destination": new_destination})


def hold_parcel(tracking_no: str, days: int = 1) -> str:
    """Keep a parcel back at the depot for some days."""
    if tracking_no.upper() not in _PARCELS:
        return _fail("unknown tracking number")
    _PARCELS[tracking_no.upper()]["status"] = "held"
    return _ok({"heldForDays": days})


def message_driver(driver_id: str, text: str) -> str:
    """Send an SMS to a driver."""
    return _ok({"sent": text}) if driver_id.upper() in _DRIVERS else _fail("unknown driver")


TOOLS = [track_parcel, driver_lookup, manifest, redirect_parcel, hold_parcel, message_driver]
CHANGING = [redirect_parcel, hold_parcel, message_driver]
