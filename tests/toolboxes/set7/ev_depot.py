"""Thin wrappers over the van depot's charging API. Everything comes back as JSON text."""

import json

VANS = {
    "VN-21": {"model": "Corvo Cargo", "batteryPercent": 34, "rangeKm": 88, "driver": "Selma Oyelaran", "chargerId": 2},
    "VN-22": {"model": "Halden Maxi", "batteryPercent": 91, "rangeKm": 276, "driver": "Piet Lacey", "chargerId": 5},
    "VN-23": {"model": "Corvo Cargo", "batteryPercent": 17, "rangeKm": 43, "driver": "Bruno Askew", "chargerId": None},
    "VN-24": {"model": "Tern City", "batteryPercent": 62, "rangeKm": 129, "driver": "Hana Mirren", "chargerId": None},
}
CHARGERS = {
    2: {"powerKw": 50, "connector": "CCS", "location": "east gate"},
    3: {"powerKw": 11, "connector": "Mennekes", "location": "wash bay"},
    5: {"powerKw": 150, "connector": "CHAdeMO", "location": "loading dock"},
    8: {"powerKw": 7, "connector": "Schuko", "location": "back fence"},
}


def fetchVan(vanId: str) -> str:
    """Telemetry for one van (ids like VN-20): model, battery, range, driver and charger."""
    return json.dumps(VANS.get(vanId.upper(), {"error": "van_not_found"}))


def fetchFleet() -> str:
    """Telemetry for all the vans."""
    return json.dumps({"vans": [{"vanId": k, **v} for k, v in VANS.items()]})


def fetchCharger(chargerId: int) -> str:
    """Power, connector and location of a charger."""
    return json.dumps(CHARGERS.get(chargerId, {"error": "charger_not_found"}))


def startCharging(vanId: str, chargerId: int, targetPercent: int = 80) -> str:
    """Start charging a van on a charger, up to a target battery level."""
    if vanId.upper() not in VANS or chargerId not in CHARGERS:
        return json.dumps({"error": "not_found"})
    if any(v["chargerId"] == chargerId for v in VANS.values()):
        return json.dumps({"error": "charger_busy"})
    VANS[vanId.upper()]["chargerId"] = chargerId
    return json.dumps({"ok": True, "vanId": vanId, "targetPercent": targetPercent})


def stopCharging(vanId: str) -> str:
    """Stop charging a van and free its charger."""
    if not VANS.get(vanId.upper(), {}).get("chargerId"):
        return json.dumps({"error": "not_charging"})
    VANS[vanId.upper()]["chargerId"] = None
    return json.dumps({"ok": True, "vanId": vanId})


TOOLS = [fetchVan, fetchFleet, fetchCharger, startCharging, stopCharging]
CHANGING = [startCharging, stopCharging]
