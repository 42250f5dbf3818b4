"""Reception's tools for staff badges in a shared workshop building."""

from typing import Literal

Zone = Literal["lobby", "workshop", "archive", "roof"]
BADGES = {
    "K-210": {"holder": "Maren Ulick", "role": "staff", "idle": 2, "zones": ["lobby", "workshop", "roof"]},
    "K-211": {"holder": "Teo Brandt", "role": "contractor", "idle": 74, "zones": ["lobby", "workshop"]},
    "K-212": {"holder": "Asha Renwick", "role": "staff", "idle": 11, "zones": ["lobby", "archive"]},
    "K-213": {"holder": "Teo Lindqvist", "role": "visitor", "idle": 38, "zones": ["lobby"]},
}


def _get(badge):
    if badge not in BADGES:
        raise KeyError(f"unknown badge {badge}")
    return BADGES[badge]


def describe_badge(badge: str) -> str:
    """Describe a badge.

    :param badge: the badge code, like K-200
    """
    b = _get(badge)
    return f"holder: {b['holder']}\nrole: {b['role']}\ndays idle: {b['idle']}\nzones: {', '.join(b['zones'])}"


def badges_of(name: str) -> list[dict]:
    """Search for badges by the holder's name.

    :param name: all or part of a name
    """
    return [{"badge": k, "holder": v["holder"]} for k, v in BADGES.items() if name.lower() in v["holder"].lower()]


def grant_zone(badge: str, zone: Zone) -> str:
    """Let a badge into a zone."""
    _get(badge)["zones"] = sorted({*_get(badge)["zones"], zone})
    return f"{badge} now opens the {zone}."


def revoke_zone(badge: str, zone: Zone) -> str:
    """Take away a badge's access to one zone."""
    _get(badge)["zones"] = [z for z in _get(badge)["zones"] if z != zone]
    return f"{badge} no longer opens the {zone}."


def mirror_access(source: str, target: str) -> str:
    """Overwrite one badge's zones with a copy of another's.

    :param source: the badge to copy from
    :param target: the badge that is overwritten
    """
    _get(target)["zones"] = list(_get(source)["zones"])
    return f"{target} now has the same zones as {source}."


def report_badge(badge: str) -> str:
    """Report a badge as lost, which kills it for good."""
    _get(badge)["zones"] = []
    return f"{badge} is dead."


TOOLS = [describe_badge, badges_of, grant_zone, revoke_zone, mirror_access, report_badge]
CHANGING = [grant_zone, revoke_zone, mirror_access, report_badge]
