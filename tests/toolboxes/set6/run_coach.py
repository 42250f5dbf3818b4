"""Calculators for runners."""


def pace(km: float, minutes: float) -> float:
    """Pace in minutes per kilometre.

    Args:
        km: Distance run.
        minutes: Time it took.
    """
    if km <= 0:
        raise ValueError("Distance has to be more than zero.")
    return round(minutes / km, 2)


def finish_time(km: float, pace_min_per_km: float) -> float:
    """Minutes needed to cover a distance at a steady pace."""
    return round(km * pace_min_per_km, 2)


def miles_to_km(miles: float) -> float:
    return round(miles * 1.609344, 3)


def max_heart_rate(age: int) -> int:
    """Estimated maximum heart rate in bpm."""
    return 220 - age


def training_zone(max_hr: int, percent: float = 70) -> float:
    """Target heart rate at a percentage of the maximum."""
    return round(max_hr * percent / 100, 1)


def calories_burned(km: float, body_kg: float) -> dict:
    """Rough energy cost of a run.

    Args:
        km: Distance run.
        body_kg: The runner's weight in kilograms.
    """
    return {"calories": round(km * body_kg * 1.036)}


TOOLS = [pace, finish_time, miles_to_km, max_heart_rate, training_zone, calories_burned]
CHANGING = []
