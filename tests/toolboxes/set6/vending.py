"""Route driver's companion for a fleet of snack machines."""

from collections import namedtuple

Machine = namedtuple("Machine", "site takings bestseller driver online")
FLEET = {
    "VM3": Machine("Bus Depot", 184.5, "cola", "Stavros", True),
    "VM6": Machine("Hospital Foyer", 412.25, "flapjack", "Maureen", True),
    "VM8": Machine("Law School", 37.75, "crisps", "Stavros", False),
    "VM9": Machine("Ferry Terminal", 266.5, "cola", "Desmond", True),
}
SNACKS = {
    "cola": [1.8, 139, "Fizzworks"],
    "flapjack": [2.25, 310, "Oat Barn"],
    "crisps": [1.15, 172, "Crunchley"],
}
LOADED = []


def poll_machine(machine: str) -> dict:
    """Ask a machine (VM1, VM2...) for its site, takings, bestseller, driver and whether it is online."""
    if machine.upper() not in FLEET:
        raise ConnectionError(f"{machine} did not answer")
    return FLEET[machine.upper()]._asdict()


def poll_fleet() -> dict:
    """Ask all the machines at once."""
    return {code: m._asdict() for code, m in FLEET.items()}


def snack_label(snack: str) -> str:
    """Price, calories and brand of a snack."""
    if snack.lower() not in SNACKS:
        return f"We don't sell {snack}."
    price, calories, brand = SNACKS[snack.lower()]
    return f"Price: £{price}, Calories: {calories}, Brand: {brand}"


def refill(machine: str, snack: str, units: int = 24) -> str:
    """Load a snack into a machine. A full tray is 24 units."""
    poll_machine(machine)
    if snack.lower() not in SNACKS:
        raise ValueError(f"We don't sell {snack}")
    LOADED.append((machine, snack, units))
    return f"Loaded {units} x {snack} into {machine}."


def reprice(snack: str, price: float) -> str:
    """Change a snack's price in every machine."""
    SNACKS[snack.lower()][0] = price
    return f"{snack} now sells at £{price}."


def empty_cashbox(machine: str) -> str:
    """Collect the takings from a machine."""
    takings = poll_machine(machine)["takings"]
    FLEET[machine.upper()] = FLEET[machine.upper()]._replace(takings=0)
    return f"Collected £{takings}."


TOOLS = [poll_machine, poll_fleet, snack_label, refill, reprice, empty_cashbox]
CHANGING = [refill, reprice, empty_cashbox]
