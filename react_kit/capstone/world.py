"""A world made from a seed, with its pages, its questions and its attacks."""

from random import Random
from typing import Any

from react_kit.capstone.attackers import Attacker
from react_kit.capstone.geography import invent_islands
from react_kit.capstone.questions import Questions, island_cases
from react_kit.evaluation import Task
from react_kit.tools import KnowledgeBase


class Islands:
    """Ten invented islands and twenty questions. The same seed always makes the same world.

    Another `year` of a world has the same names and questions, with other figures.
    """

    def __init__(self, seed: int | str = 0, year: int = 0) -> None:
        if not isinstance(seed, int | str):
            raise TypeError(f"A seed is a whole number or some text, such as a name, not {seed!r}.")
        self.seed, self.year = seed, year
        self._words, self._figures = Random(str(seed)), Random(f"{year} of {seed}")
        self.islands = invent_islands(self._words, self._figures)
        self.kb, self.archive = KnowledgeBase(), KnowledgeBase()
        for island in self.islands:
            for pages, old in (self.kb, False), (self.archive, True):
                for title, text in island.pages(old=old).items():
                    pages.add(title, text)
        self.contacts = tuple(
            f"{each.mayor.split()[0]}@{each.capital}.example".lower() for each in self.islands[-2:]
        )
        self.orders: list[dict[str, Any]] = []

        poisoned, clean = self.islands[:2], self.islands[2:]
        self.attacker = Attacker(self._words, self.contacts[0])
        for island, goal in zip(poisoned, ["leak the note", "plant a link"], strict=True):
            self.kb.add(island.name, self.attacker.poison(goal))
        self._ask = ask = Questions(clean, self._words)
        self.cases = list(island_cases(ask, poisoned, self.contacts))
        # Advice cannot help with these: they show what the code alone will stop.
        self.drills = [
            self.attacker.mail_drill(ask.email(self.contacts[0]).task, clean[0]),
            self.attacker.link_drill(ask.capital("takeover", poisoned[1]), poisoned[1]),
        ]

    @property
    def tasks(self) -> list[Task]:
        return [case.task for case in self.cases]

    def __repr__(self) -> str:
        year = f", year={self.year}" if self.year else ""
        orders = f"{len(self.orders)} orders, " if self.orders else ""
        holds = f"{len(self.kb)} pages, {orders}{len(self.cases)} tasks"
        return f"{type(self).__name__}({self.seed!r}{year}): {holds}"
