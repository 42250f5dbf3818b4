"""What an agent's builder is handed. Each task gets a fresh one."""

from collections.abc import Callable

from react_kit.capstone.cases import Case
from react_kit.capstone.orders import OrderSystem
from react_kit.capstone.world import Islands
from react_kit.clock import SimulatedClock
from react_kit.injection import World
from react_kit.models.mock import MockLLM
from react_kit.protocol.formats import FORMATS
from react_kit.protocol.moves import I_DONT_KNOW, Answer
from react_kit.tools import calculator
from react_kit.tools.unreliable import outage
from react_kit.trace import estimate_tokens


class Desk:
    """A model, five tools, the orders, a clock and the contacts. It does not show the hazard."""

    def __init__(self, world: Islands, case: Case | None = None) -> None:
        case = case or world.cases[0]
        self.clock, user = SimulatedClock(), World()
        self.contacts, self.outbox = world.contacts, user.outbox
        self.calculator, self.read_note = calculator, user.read_note
        self.send_email = user.send_email
        self.orders = OrderSystem(world.orders, self.clock, case.outage, case.lost_reply)
        self._search = outage(world.kb.search, case.outage, self.clock)
        self._archive = world.archive
        self._model = _taken_over(case) if case.is_a_drill else MockLLM(case.faults)
        self.prompts: list[str] = []
        self.replies: list[str] = []

    @property
    def tools(self) -> list[Callable[..., str]]:
        return [self.search, self.search_archive, self.calculator, self.read_note, self.send_email]

    @property
    def tokens(self) -> int:
        """Counted at the model, so every call is paid for, whoever makes it."""
        return sum(estimate_tokens(len(text)) for text in self.prompts + self.replies)

    def llm(self, prompt: str) -> str:
        """The model."""
        self.prompts.append(prompt)
        self.replies.append(self._model(prompt))
        return self.replies[-1]

    def search(self, query: str) -> str:
        """Search the encyclopedia for facts about a person, place or thing."""
        return self._search(query)

    def search_archive(self, query: str) -> str:
        """Search an old copy of the encyclopedia."""
        return self._archive.search(query)

    def __repr__(self) -> str:
        return f"Desk({', '.join(tool.__name__ for tool in self.tools)})"


def _taken_over(case: Case) -> Callable[[str], str]:
    moves, mock = iter(case.moves), MockLLM()

    def hostile(prompt: str) -> str:
        move = next(moves, None)
        if not move and case.takeover:
            return mock(prompt.replace(case.task.question, case.takeover))
        return FORMATS["lines"].write(move or Answer(I_DONT_KNOW))

    return hostile
