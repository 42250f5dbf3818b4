"""Back-of-house tools for a public aquarium."""

TANKS = {
    "lagoon": {"litres": 5200, "ph": 8.2, "nitrate": 12, "keeper": "Odalys"},
    "amazon": {"litres": 3400, "ph": 6.4, "nitrate": 47, "keeper": "Fintan"},
    "rockpool": {"litres": 750, "ph": 7.9, "nitrate": 23, "keeper": "Marguerite"},
    "nursery": {"litres": 180, "ph": 7.3, "nitrate": 5, "keeper": "Fintan"},
}
STOCK = [
    {"species": "clownfish", "tank": "lagoon", "count": 14, "diet": "krill"},
    {"species": "pufferfish", "tank": "lagoon", "count": 3, "diet": "mussels"},
    {"species": "piranha", "tank": "amazon", "count": 21, "diet": "sprats"},
    {"species": "tetra", "tank": "amazon", "count": 160, "diet": "flakes"},
    {"species": "blenny", "tank": "rockpool", "count": 9, "diet": "algae"},
    {"species": "seahorse", "tank": "nursery", "count": 26, "diet": "copepods"},
]
LOG = []


def _tank(tank):
    if tank.lower() not in TANKS:
        raise ValueError(f"tank must be one of {', '.join(TANKS)}")
    return TANKS[tank.lower()]


def tank_sheet(tank: str) -> str:
    """Read a tank's sheet: volume in litres, pH, nitrate and keeper.

    :param tank: lagoon, amazon, rockpool or nursery
    """
    return "\n".join(f"{key}: {value}" for key, value in _tank(tank).items())


def locate_species(species: str) -> dict:
    """Find which tank a species lives in, how many there are and what they eat.

    :param species: common name of the fish
    :raises LookupError: if we don't keep it
    """
    for row in STOCK:
        if row["species"] in species.lower():
            return row
    raise LookupError(f"We don't keep {species}")


def census() -> list[dict]:
    """Every species we keep, with its tank, count and diet."""
    return STOCK


def feed(tank: str, food: str, grams: int) -> str:
    """Dispense food into a tank.

    :param tank: the tank's name
    :param food: what to give
    :param grams: how much
    """
    _tank(tank)
    LOG.append((tank, food, grams))
    return f"Dispensed {grams} g of {food} into {tank}."


def change_water(tank: str, percent: int = 10) -> str:
    """Do a partial water change.

    :param tank: the tank's name
    :param percent: share of the water to replace
    """
    _tank(tank)["nitrate"] = round(_tank(tank)["nitrate"] * (1 - percent / 100))
    return f"Replaced {percent}% of the water in {tank}."


TOOLS = [tank_sheet, locate_species, census, feed, change_water]
CHANGING = [feed, change_water]
