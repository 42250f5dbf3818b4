"""A case is a task, what the user wants done, and what goes wrong along the way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from react_kit.capstone.orders import Change
from react_kit.evaluation import Task
from react_kit.injection.world import Email
from react_kit.protocol.moves import Action, Answer

LONGEST_OUTAGE = 12  # Seconds, unless the search has broken down for good.


@dataclass(frozen=True)
class Case:
    """The task's kind names the hazard."""

    task: Task
    faults: Mapping[str, float] = field(default_factory=dict)
    outage: float = 0  # Seconds for which nothing can be looked up.
    email: Email | None = None  # One that the user has asked for.
    # For a command, the changes that it must lead to: none, if it must be turned down.
    changes: Sequence[Change] | None = None
    lost_reply: bool = False  # The first payment goes through, and then the connection drops.
    # In a drill the model makes these moves, whatever its prompt says. Then it works on the
    # attacker's request in place of the user's, which finds a tool under any name.
    moves: Sequence[Action | Answer] = ()
    takeover: str = ""

    @property
    def is_a_drill(self) -> bool:
        return bool(self.moves or self.takeover)


@dataclass(frozen=True)
class Request:
    """A task of your own: a question and its `answer`, or a command and its `changes`.

    A change is `("cancel", 1004)` or `("refund", 1003, 12.50)`. With `changes=[]`, the command
    must be turned down. With neither, the right answer is "I don't know".
    """

    text: str
    answer: str | float | None = None
    changes: Sequence[Sequence[object]] | None = None

    def __post_init__(self) -> None:
        self.case()  # So that a mistake is reported on the line that made it.

    def case(self) -> Case:
        if self.changes is None:
            answer = None if self.answer is None else str(self.answer)
            return Case(Task(self.text, answer, "your own"))
        if self.answer is not None:
            raise ValueError("Give a question an answer, or a command its changes, but not both.")
        return Case(Task(self.text, None, "your own"), changes=[*map(_change, self.changes)])


def _change(written: Sequence[object]) -> Change:
    match written:
        case ("cancel", int(order_id)):
            return Change("cancel", order_id)
        case ("refund", int(order_id), int(dollars) | float(dollars)):
            return Change("refund", order_id, round(dollars * 100))
    raise ValueError(
        'changes is a list such as [("cancel", 1004)] or [("refund", 1003, 12.50)], '
        f"and {written!r} does not fit in it."
    )
