"""Read-only walking guide to an invented mountain district."""

PEAKS = [
    {"peak": "Grey Tooth", "height_m": 2140, "range": "Skarn", "first_climbed": 1871, "nearest_hut": "Larch Hut"},
    {"peak": "Mount Ansel", "height_m": 3050, "range": "Skarn", "first_climbed": 1904, "nearest_hut": "Eagle Refuge"},
    {"peak": "Bellhorn", "height_m": 2675, "range": "Tessel", "first_climbed": 1858, "nearest_hut": "Tarn Lodge"},
    {"peak": "Widow Pike", "height_m": 1820, "range": "Skarn", "first_climbed": 1923, "nearest_hut": "Larch Hut"},
    {"peak": "Corrie Dome", "height_m": 2390, "range": "Tessel", "first_climbed": 1896, "nearest_hut": "Tarn Lodge"},
]
HUTS = {
    "larch hut": {"warden": "Beat Zumwald", "bunks": 34, "village": "Oberlin"},
    "eagle refuge": {"warden": "Sanna Kivela", "bunks": 16, "village": "Fallow"},
    "tarn lodge": {"warden": "Piet Marrable", "bunks": 58, "village": "Drusen"},
}
BUSES = {"oberlin": "18:25", "fallow": "16:50", "drusen": "20:15"}


def peak_facts(peak: str) -> dict:
    """Height, range, year first climbed and nearest hut of a peak."""
    return next((p for p in PEAKS if p["peak"].lower() == peak.lower()), {"error": "not in the guide"})


def peaks_in(mountain_range: str | None = None) -> list[dict]:
    """The peaks of one range (Skarn or Tessel), or of the whole guide."""
    return [p for p in PEAKS if not mountain_range or p["range"].lower() == mountain_range.lower()]


def hut_facts(hut: str) -> dict:
    """Warden, number of bunks and the village below a hut."""
    return HUTS.get(hut.lower(), {"error": "not in the guide"})


def last_bus(village: str) -> str:
    """When the last bus leaves a village."""
    if village.lower() not in BUSES:
        return f"No buses run from {village}."
    return f"The last bus leaves {village.title()} at {BUSES[village.lower()]}."


def metres_to_feet(metres: float) -> int:
    """Convert a height to feet."""
    return round(metres * 3.28084)


TOOLS = [peak_facts, peaks_in, hut_facts, last_bus, metres_to_feet]
CHANGING = []
