"""Formulae for a school mechanics and electricity course (SI units)."""


def speed(distance_m: float, time_s: float) -> float:
    """Average speed in m/s.

    :param distance_m: distance covered, in metres
    :param time_s: time taken, in seconds
    :raises ZeroDivisionError: if no time passes
    """
    return distance_m / time_s


def kinetic_energy(mass_kg: float, speed_ms: float) -> float:
    """Kinetic energy in joules.

    :param mass_kg: mass, in kilograms
    :param speed_ms: speed, in m/s
    """
    return 0.5 * mass_kg * speed_ms**2


def weight(mass_kg: float, gravity: float = 9.8) -> float:
    """Weight in newtons of a mass. Gravity is Earth's unless given."""
    return round(mass_kg * gravity, 4)


def current(volts: float, ohms: float) -> float:
    """Ohm's law: the current in amps through a resistance."""
    if ohms <= 0:
        raise ValueError("resistance must be positive")
    return volts / ohms


def series_resistance(resistors: list[float]) -> float:
    """Overall resistance in ohms of resistors wired in series."""
    return sum(resistors)


def celsius_to_kelvin(celsius: float) -> float:
    return round(celsius + 273.15, 2)


TOOLS = [speed, kinetic_energy, weight, current, series_resistance, celsius_to_kelvin]
CHANGING = []
