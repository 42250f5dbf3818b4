"""Everyday percentage sums."""


def percent_of(percent: float, amount: float) -> float:
    """Work out a percentage of an amount.

    >>> percent_of(10, 50)
    5.0
    """
    return amount * percent / 100


def apply_discount(price: float, percent_off: float) -> float:
    """The price after a discount."""
    return round(price * (1 - percent_off / 100), 2)


def add_vat(net: float, rate: float = 20) -> float:
    """Add VAT (sales tax) to a net price. The rate is a percentage."""
    return round(net * (1 + rate / 100), 2)


def compound(principal: float, annual_rate: float, years: int) -> str:
    """Grow savings with compound interest.

    :param principal: the sum invested at the start
    :param annual_rate: interest, in percent per year
    :param years: how long it is left for
    """
    return f"Final balance: {principal * (1 + annual_rate / 100) ** years:.2f}"


def average(numbers: list[float]) -> float:
    """Arithmetic mean."""
    if not numbers:
        raise ValueError("need at least one number")
    return sum(numbers) / len(numbers)


TOOLS = [percent_of, apply_discount, add_vat, compound, average]
CHANGING = []
