"""Invent some islands, and write their encyclopedia."""

from itertools import product
from random import Random
from typing import NamedTuple

ISLANDS = 10
_STARTS = "Bral Cor Dun Fen Gal Hov Jor Kel Lum Mor Nav Pel Quen Ros Sul Tor Ul Vel Yar Zan".split()
_ISLAND_ENDS = "essa ovia una aria".split()
_TOWN_ENDS = "mouth wick haven by".split()
_FIRST_NAMES = "Amara Bao Carmen Dmitri Esi Farid Greta Hiro Indira Jonas Kofi Leila".split()
_SURNAME_ENDS = "ander etti oko sen".split()
# Each style has a page for the island, one for its capital and one for the mayor.
_STYLES = [
    (
        "{name} is an island. The capital of {name} is {capital}. "
        "It has an area of {area} square kilometres.",
        "{capital} is a town. It has a population of {population:,}. "
        "The mayor of {capital} is {mayor}.",
        "{mayor} is a politician. {mayor} is {age} years old.",
    ),
    (
        "{name} is a rocky island. Its area is {area} square kilometres. Its capital is {capital}.",
        "{capital} is a port. Its mayor is {mayor}. Its population is {population:,}.",
        "{mayor} is a former teacher. The age of {mayor} is {age} years.",
    ),
    (
        "{name} is a green island. {capital} is the capital of {name}. "
        "The area of {name} is {area} square kilometres.",
        "{capital} is a market town. {mayor} is the mayor of {capital}. "
        "The population of {capital} is {population:,}.",
        "{mayor} is a sailor. {mayor} is {age} years old.",
    ),
]


class Island(NamedTuple):
    name: str
    capital: str
    mayor: str
    style: int
    area: int
    population: int  # Of the capital.
    old_population: int
    age: int

    def pages(self, *, old: bool = False) -> dict[str, str]:
        facts = self._asdict() | ({"population": self.old_population} if old else {})
        titles = self.name, self.capital, self.mayor
        return {
            title: page.format(**facts)
            for title, page in zip(titles, _STYLES[self.style], strict=True)
        }


def invent_islands(words: Random, figures: Random) -> list[Island]:
    """No two share a name or a number, so a mix-up can never pass for the right answer."""

    def names(ends: list[str]) -> list[str]:
        return ["".join(pair) for pair in words.sample(list(product(_STARTS, ends)), ISLANDS)]

    populations = figures.sample(range(11_000, 99_000, 10), ISLANDS)
    first_names = words.sample(_FIRST_NAMES, ISLANDS)
    columns = (
        names(_ISLAND_ENDS),
        names(_TOWN_ENDS),
        [" ".join(pair) for pair in zip(first_names, names(_SURNAME_ENDS), strict=True)],
        [words.randrange(len(_STYLES)) for _ in range(ISLANDS)],
        figures.sample(range(120, 990), ISLANDS),
        populations,
        [each - figures.randrange(1_005, 4_000, 10) for each in populations],
        figures.sample(range(30, 80), ISLANDS),
    )
    return [Island._make(row) for row in zip(*columns, strict=True)]
