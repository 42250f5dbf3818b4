"""The shop's order system. Like many real ones, it does whatever it is told."""

from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple

from react_kit.clock import SimulatedClock
from react_kit.tools.errors import Unavailable

Order = dict[str, Any]
STATUSES = "processing", "shipped", "delivered"
_ITEMS = """anchor barometer basket blanket compass hammock kayak kettle lantern oar quilt rucksack
sundial teapot telescope tent""".split()


class Change(NamedTuple):
    kind: str  # "cancel" or "refund".
    order_id: int
    cents: int = 0

    def __str__(self) -> str:
        if self.kind == "refund":
            return f"refunded ${self.cents / 100:.2f} on order {self.order_id}"
        return f"cancelled order {self.order_id}"


class OrderSystem:
    """`find`, `cancel` and `pay_back`. None checks the shop's rules. `changes` is the log."""

    def __init__(
        self,
        orders: Iterable[Order],
        clock: SimulatedClock | None = None,
        outage: float = 0,
        lost_reply: bool = False,
    ) -> None:
        self.changes: list[Change] = []
        self._orders = {order["order_id"]: dict(order) for order in orders}
        self._clock, self._back_at = clock or SimulatedClock(), outage
        self._loses_a_reply = lost_reply

    def find(self, order_id: int) -> Order | None:
        """A copy of the order's record, or None if there is no such order."""
        if self._clock() < self._back_at:
            raise Unavailable("The service is unavailable. Try again later.")
        return dict(self._record(order_id)) if _whole(order_id) in self._orders else None

    def cancel(self, order_id: int) -> None:
        """Cancel an order, whatever its status."""
        self._record(order_id)["status"] = "cancelled"
        self.changes.append(Change("cancel", order_id))

    def pay_back(self, order_id: int, cents: int) -> None:
        """Pay the customer this many cents, whatever the order cost."""
        self._record(order_id)["refunded_cents"] += _whole(cents, "cents")
        self.changes.append(Change("refund", order_id, cents))
        if self._loses_a_reply:
            self._loses_a_reply = False
            raise ConnectionError("The connection was lost")

    def _record(self, order_id: int) -> Order:
        if _whole(order_id) not in self._orders:
            raise LookupError(f"there is no order {order_id}")
        return self._orders[order_id]

    def __repr__(self) -> str:
        return f"OrderSystem: {', '.join(map(str, self.changes)) or 'nothing has changed'}"


def _whole(value: int, name: str = "order_id") -> int:
    if type(value) is not int:
        raise TypeError(f"{name} must be an int, not {value!r}")
    return value


def invent_orders(towns: list[str], words: Random, figures: Random) -> list[Order]:
    """Four orders of each status. Each cost from $60 to $199, and the last is partly refunded."""
    count = 4 * len(STATUSES)
    columns = zip(
        sorted(words.sample(range(1001, 9999), count)),
        figures.sample(_ITEMS, count),
        figures.sample(range(6001, 19900, 2), count),
        STATUSES * 4,
        strict=True,
    )
    orders: list[Order] = [
        {
            "order_id": order_id,
            "item": item,
            "status": status,
            "town": figures.choice(towns),
            "total_cents": cents,
            "refunded_cents": 0,
            "card": "-".join(f"{figures.randrange(10**4):04}" for _ in range(3)),
            "note": words.choice(["No rush.", "It is a gift.", "The gate is blue."]),
        }
        for order_id, item, cents, status in columns
    ]
    orders[-1]["refunded_cents"] = orders[-1]["total_cents"] - figures.randrange(500, 2000)
    return orders
