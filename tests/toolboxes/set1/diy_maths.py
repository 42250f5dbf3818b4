"""Sums for decorating jobs."""

import math

_METRES = {"mm": 0.001, "cm": 0.01, "m": 1.0, "inches": 0.0254, "feet": 0.3048, "yards": 0.9144}


def rectangle_area(length: float, width: float) -> float:
    """Area of a rectangular floor or wall."""
    return length * width


def circle_area(radius: float) -> float:
    return round(math.pi * radius**2, 3)


def box_volume(length: float, width: float, height: float) -> float:
    return length * width * height


def convert_length(value: float, from_unit: str, to_unit: str) -> float:
    """Convert a length. Units: mm, cm, m (metres), inches, feet, yards."""
    if from_unit not in _METRES or to_unit not in _METRES:
        raise ValueError(f"units must be among {list(_METRES)}")
    return round(value * _METRES[from_unit] / _METRES[to_unit], 4)


def paint_needed(area: float, coats: int = 1) -> dict:
    """Litres of paint it takes to cover an area in square metres."""
    return {"litres": round(area * coats / 10, 2)}


TOOLS = [rectangle_area, circle_area, box_volume, convert_length, paint_needed]
CHANGING = []
