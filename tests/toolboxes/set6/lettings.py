"""Property manager's toolkit."""

from typing import Literal

FLATS = {
    "1A": {"tenant": "Corin Maddox", "rent": 925, "bedrooms": 1, "lease_ends": "2027-08-31", "building": "Alder Court"},
    "2B": {"tenant": "Lise Okonkwo", "rent": 1340, "bedrooms": 3, "lease_ends": "2028-01-15", "building": "Alder Court"},
    "3C": {"tenant": None, "rent": 1080, "bedrooms": 2, "lease_ends": None, "building": "Ropewalk House"},
    "4D": {"tenant": "Hugo Strand", "rent": 1175, "bedrooms": 2, "lease_ends": "2027-05-20", "building": "Ropewalk House"},
}
TENANTS = {
    "corin maddox": {"mobile": "555-0134", "arrears": 0, "guarantor": "Petra Vance"},
    "lise okonkwo": {"mobile": "555-0159", "arrears": 670, "guarantor": "Samuel Idowu"},
    "hugo strand": {"mobile": "555-0182", "arrears": 215, "guarantor": "Britt Elling"},
}
JOBS = []


def flat_particulars(flat: str) -> dict:
    """Get the particulars of a flat.

    Args:
        flat: Flat number, for example "9F".
    """
    return FLATS.get(flat.upper(), {"error": "unknown_flat", "detail": f"We don't manage {flat}"})


def tenant_file(full_name: str) -> dict:
    """Get a tenant's mobile, arrears and guarantor.

    Args:
        full_name: First name and surname.
    """
    return TENANTS.get(full_name.lower(), {"error": "unknown_tenant", "detail": full_name})


def rent_roll() -> list[dict]:
    """Get every flat we manage."""
    return [{"flat": number, **flat} for number, flat in FLATS.items()]


def adjust_rent(flat: str, new_rent: int) -> dict:
    """Set the monthly rent of a flat."""
    record = flat_particulars(flat)
    if "error" not in record:
        record["rent"] = new_rent
    return record


def report_repair(flat: str, problem: str, urgency: Literal["routine", "urgent", "emergency"] = "routine") -> dict:
    """Raise a repair job.

    Args:
        flat: Flat number.
        problem: What is wrong.
        urgency: How quickly somebody has to attend.
    """
    if flat.upper() not in FLATS:
        return flat_particulars(flat)
    JOBS.append((flat, problem, urgency))
    return {"job": f"J{len(JOBS) + 60}", "urgency": urgency}


def chase_arrears(full_name: str) -> dict:
    """Send a tenant a reminder letter about overdue rent."""
    record = tenant_file(full_name)
    return record if "error" in record else {"letter_sent_to": full_name}


TOOLS = [flat_particulars, tenant_file, rent_roll, adjust_rent, report_repair, chase_arrears]
CHANGING = [adjust_rent, report_repair, chase_arrears]
