"""The weather in the mock world, which is invented and never changes, and what to wear in it."""

from typing import Literal

from react_kit.spelling import fold
from react_kit.tools.errors import ToolError
from react_kit.tools.tables import bundled_rows

Sky = Literal["sunny", "cloudy", "rainy", "snowy"]

# The first row whose temperature has been reached, in °C, decides.
CLOTHES = [
    (20, "t-shirt, shorts"),
    (12, "sweater, trousers"),
    (3, "coat, sweater, trousers"),
    (float("-inf"), "winter coat, hat, gloves"),
]
EXTRAS = {"sunny": ", sunglasses", "cloudy": "", "rainy": ", umbrella", "snowy": ", boots"}


def get_weather(city: str) -> str:
    """Get the weather in a city today: the temperature and the sky."""
    reports = {fold(row["city"]): row for row in bundled_rows("weather.csv")}
    name, *around = (fold(part).replace(".", "").strip() for part in city.split(","))
    report = reports.get(name)
    # Models write "Paris, France". "Paris, Texas" is another city.
    if report is None or not set(around) <= {"", *fold(report["in"]).split("/")}:
        cities = ", ".join(report["city"] for report in reports.values())
        raise ToolError(f'There is no weather report for "{city}". Try one of: {cities}.')
    return f"{report['temperature']} °C and {report['sky']}"


def recommend_clothing(temperature: float, sky: Sky) -> str:
    """Recommend what clothes to wear, given a temperature in °C and the sky."""
    if sky not in EXTRAS:
        raise ToolError(f"sky must be one of {', '.join(EXTRAS)}, not {sky!r}.")
    return next(clothes for least, clothes in CLOTHES if temperature >= least) + EXTRAS[sky]
