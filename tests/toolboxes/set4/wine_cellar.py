from dataclasses import asdict, dataclass
from typing import Literal


@dataclass
class Wine:
    bin: int
    label: str
    grape: str
    vintage: int
    bottles: int
    producer: str
    stars: int


CELLAR = [
    Wine(12, "Crow Hill", "syrah", 2015, 9, "Domaine Aubrac", 4),
    Wine(17, "Pale Sister", "riesling", 2021, 24, "Weingut Stoll", 3),
    Wine(23, "Vieux Pont", "merlot", 2009, 2, "Domaine Aubrac", 5),
    Wine(31, "Red Anchor", "malbec", 2018, 14, "Finca Solera", 2),
    Wine(36, "Morning Frost", "riesling", 2022, 6, "Weingut Stoll", 4),
]
PRODUCERS = {
    "domaine aubrac": "region = Languedoc\nfounded = 1887\nimporter = Harcourt Vintners",
    "weingut stoll": "region = Mosel\nfounded = 1934\nimporter = Blue Cask",
    "finca solera": "region = Mendoza\nfounded = 1962\nimporter = Southern Barrel",
}
WISHES = []


def _in_bin(number):
    for wine in CELLAR:
        if wine.bin == number:
            return wine
    raise IndexError(f"bin {number} is empty")


def peek_bin(bin_number: int) -> dict:
    return asdict(_in_bin(bin_number))


def browse_wines(text: str = "") -> list[dict]:
    """Wines whose label or grape contains the text (all of them if it is blank)."""
    return [asdict(w) for w in CELLAR if text.lower() in f"{w.label} {w.grape}".lower()]


def about_producer(producer: str) -> str:
    """Region, year founded and importer."""
    if producer.lower() not in PRODUCERS:
        raise LookupError(f"never heard of {producer}")
    return PRODUCERS[producer.lower()]


def uncork(bin_number: int, bottles: int = 1) -> str:
    """Take bottles out of a bin to drink."""
    wine = _in_bin(bin_number)
    if not 0 < bottles <= wine.bottles:
        raise ValueError("not that many bottles")
    wine.bottles -= bottles
    return f"Cheers! {wine.bottles} left of {wine.label}."


def rate_wine(bin_number: int, stars: Literal[1, 2, 3, 4, 5]) -> str:
    _in_bin(bin_number).stars = stars
    return "Rating saved."


def add_to_wishlist(label: str) -> str:
    """Note down a wine to buy some day."""
    WISHES.append(label)
    return f"{label} is on the wishlist."


TOOLS = [peek_bin, browse_wines, about_producer, uncork, rate_wine, add_to_wishlist]
CHANGING = [uncork, rate_wine, add_to_wishlist]
