"""Read-only access to a bird observatory's ringing records."""

BIRDS = {
    "TX401": {"species": "redwing", "weight_g": 63.5, "wing_mm": 118, "site": "S1", "ringer": "Edda Crane"},
    "TX402": {"species": "goldcrest", "weight_g": 5.5, "wing_mm": 54, "site": "S2", "ringer": "Milo Ferris"},
    "TX403": {"species": "fieldfare", "weight_g": 104.0, "wing_mm": 147, "site": "S1", "ringer": "Milo Ferris"},
    "TX404": {"species": "dunnock", "weight_g": 21.5, "wing_mm": 69, "site": "S3", "ringer": "Oona Blythe"},
    "TX405": {"species": "brambling", "weight_g": 26.0, "wing_mm": 92, "site": "S1", "ringer": "Edda Crane"},
}
SITES = {
    "S1": {"name": "Gull Point", "habitat": "scrub", "altitude": 35, "warden": "Tam Rennick"},
    "S2": {"name": "Larch Hollow", "habitat": "woodland", "altitude": 290, "warden": "Bea Solano"},
    "S3": {"name": "Withy Marsh", "habitat": "reedbed", "altitude": 8, "warden": "Col Dunmore"},
}
LATIN = {
    "redwing": "Turdus iliacus",
    "goldcrest": "Regulus regulus",
    "fieldfare": "Turdus pilaris",
    "dunnock": "Prunella modularis",
    "brambling": "Fringilla montifringilla",
}


def trace_ring(ring: str) -> dict:
    """Use this when you have a ring number (TX400 etc). Gives the bird's species, weight, wing length, site and ringer."""
    return BIRDS.get(ring.upper(), {"error": f"No bird wears {ring}"})


def site_notes(site: str) -> str:
    """Name, habitat, altitude in metres and warden of a site. Needs the site code, like S9."""
    if site.upper() not in SITES:
        raise LookupError(f"Unknown site code {site}")
    return "\n".join(f"{key.title()}: {value}" for key, value in SITES[site.upper()].items())


def season_catch() -> list[dict]:
    """All the birds ringed this season."""
    return [{"ring": ring, **bird} for ring, bird in BIRDS.items()]


def latin_name(species: str) -> str:
    """The scientific name of a species."""
    return LATIN[species.lower()]


TOOLS = [trace_ring, site_notes, season_catch, latin_name]
CHANGING = []
