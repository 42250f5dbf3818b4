"""Reference desk for a science-fiction setting's star atlas. Look-ups only."""

_WORLDS = {
    "Veyra": ("Altheon", 6200, 3, 288, "oceanic"),
    "Korrin": ("Altheon", 48500, 19, 4100, "gas giant"),
    "Ossia": ("Brannoch", 3900, 0, 74, "desert"),
    "Thule": ("Cressid", 7450, 2, 655, "frozen"),
    "Pell": ("Altheon", 2300, 1, 130, "volcanic"),
}
_STARS = {
    "Altheon": {"constellation": "The Heron", "distance_ly": 42, "discovered_by": "Yara Stenmark"},
    "Brannoch": {"constellation": "The Anvil", "distance_ly": 117, "discovered_by": "Otto Fenwick"},
    "Cressid": {"constellation": "The Lyre", "distance_ly": 260, "discovered_by": "Lin Abara"},
}
_PROBES = {"Kestrel": "Thule", "Magpie": "Ossia", "Plover": "Korrin"}


def describe_planet(planet: str) -> str:
    """A fact sheet for a planet."""
    if planet.title() not in _WORLDS:
        return f"Error: no planet named {planet}"
    star, radius, moons, year, climate = _WORLDS[planet.title()]
    return f"{planet.title()}\n- Star: {star}\n- Radius: {radius} km\n- Moons: {moons}\n- Year length: {year} days\n- Climate: {climate}"


def describe_star(star: str) -> dict:
    """A star's constellation, distance in light years, and discoverer."""
    return _STARS.get(star.title(), {"error": f"no star named {star}"})


def survey(star: str = "") -> list[dict]:
    """The known planets, optionally only those orbiting one star."""
    return [
        {"planet": name, "star": w[0], "radius_km": w[1], "moons": w[2]}
        for name, w in _WORLDS.items()
        if star.title() in ("", w[0])
    ]


def probe_destination(probe: str) -> str:
    """Name of the planet a probe is heading for."""
    return _PROBES[probe.title()]


def light_years_to_parsecs(light_years: float) -> float:
    return round(light_years / 3.26156, 2)


TOOLS = [describe_planet, describe_star, survey, probe_destination, light_years_to_parsecs]
CHANGING = []
