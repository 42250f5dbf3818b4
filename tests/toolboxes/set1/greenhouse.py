"""Raspberry Pi greenhouse controller."""

beds = {
    1: {"crop": "tomatoes", "moisture": 42, "soil_ph": 6.4, "gardener": "Yusuf"},
    2: {"crop": "basil", "moisture": 19, "soil_ph": 6.9, "gardener": "Marit"},
    3: {"crop": "chillies", "moisture": 57, "soil_ph": 5.8, "gardener": "Yusuf"},
    4: {"crop": "lettuce", "moisture": 28, "soil_ph": 7.2, "gardener": "Dell"},
}
guides = {
    "tomatoes": (75, 60, "blight"),
    "basil": (35, 25, "aphids"),
    "chillies": (95, 45, "spider mites"),
    "lettuce": (50, 30, "slugs"),
}
state = {"vents": "closed", "diary": []}


def read_bed(bed: int):
    """Sensor readings for one bed."""
    if bed not in beds:
        return "ERROR: beds are numbered 1 to 4"
    return "\n".join(f"{k}: {v}" for k, v in beds[bed].items())


def survey():
    """Readings for all the beds at once."""
    return [{"bed": n, **b} for n, b in beds.items()]


def growing_guide(crop: str):
    """Growing advice for a crop: days to harvest, spacing, main pest."""
    if crop.lower() not in guides:
        return "ERROR: no guide for " + crop
    days, spacing, pest = guides[crop.lower()]
    return f"Days to harvest: {days}\nSpacing: {spacing} cm\nMain pest: {pest}"


def irrigate(bed: int, litres: float = 2.0):
    """Water a bed."""
    beds[bed]["moisture"] += round(litres * 3)
    return f"gave bed {bed} {litres} l"


def vents(open: bool):
    """Open (True) or shut (False) the roof vents."""
    state["vents"] = "open" if open else "closed"
    return "vents " + state["vents"]


def diary_entry(note: str):
    """Write a note in the garden diary."""
    state["diary"].append(note)
    return "noted"


TOOLS = [read_bed, survey, growing_guide, irrigate, vents, diary_entry]
CHANGING = [irrigate, vents, diary_entry]
