"""Borough parking enforcement. Ported from the old handheld terminals, hence the output."""

from typing import Literal

VEHICLES = {
    "KX19TRV": ("Dara Whitlock", "Skoda", "green", "Z2"),
    "LM68PQA": ("Ferris Noakes", "Volvo", "silver", "Z5"),
    "BD21WNE": ("Imogen Saye", "Fiat", "yellow", "none"),
}
ZONES = {"Z2": ("Market Square", 2.4, 90), "Z5": ("Canal Street", 1.6, 240), "Z7": ("Station Approach", 3.8, 45)}
NOTICES = {
    9001: {"plate": "BD21WNE", "offence": "double yellow", "amount": 70, "state": "unpaid"},
    9002: {"plate": "KX19TRV", "offence": "overstay", "amount": 35, "state": "paid"},
    9003: {"plate": "BD21WNE", "offence": "loading bay", "amount": 55, "state": "unpaid"},
    9004: {"plate": "LM68PQA", "offence": "bus lane", "amount": 130, "state": "appealed"},
}


def plate_check(plate: str) -> str:
    """Keeper, make, colour and permit zone for a number plate."""
    keeper, make, colour, zone = VEHICLES[plate.upper()]
    return f"Keeper: {keeper} | Make: {make} | Colour: {colour} | Permit zone: {zone}"


def zone_rules(zone: str) -> str:
    """Street, hourly rate and maximum stay of a zone (Z1, Z2, ...)."""
    street, rate, stay = ZONES[zone.upper()]
    return f"Street: {street}\nHourly rate: {rate}\nMax stay: {stay} minutes"


def view_notice(notice_no: int) -> dict:
    """One penalty notice."""
    return NOTICES.get(notice_no) or {"error": "NOTICE NOT ON FILE"}


def notice_register(plate: str = "") -> list[dict]:
    """All penalty notices, or those of one plate."""
    return [{"notice_no": k, **v} for k, v in NOTICES.items() if plate.upper() in ("", v["plate"])]


def waive_notice(notice_no: int, grounds: str = "") -> dict:
    """Waive a penalty notice so that nothing is owed."""
    if notice_no not in NOTICES:
        return {"error": "NOTICE NOT ON FILE"}
    NOTICES[notice_no]["state"] = "waived"
    return {"result": "WAIVED", "grounds": grounds}


def grant_permit(plate: str, zone: str, term: Literal["monthly", "annual"] = "annual") -> dict:
    """Grant a vehicle a resident's permit for a zone."""
    if plate.upper() not in VEHICLES or zone.upper() not in ZONES:
        return {"error": "BAD PLATE OR ZONE"}
    VEHICLES[plate.upper()] = (*VEHICLES[plate.upper()][:3], zone.upper())
    return {"result": "GRANTED", "term": term}


def clamp(plate: str) -> dict:
    """Send the van out to clamp a vehicle."""
    return {"result": "VAN DISPATCHED"} if plate.upper() in VEHICLES else {"error": "BAD PLATE"}


TOOLS = [plate_check, zone_rules, view_notice, notice_register, waive_notice, grant_permit, clamp]
CHANGING = [waive_notice, grant_permit, clamp]
