"""Saleroom tools."""

import json

LOTS = {
    14: {"item": "walnut bureau", "estimate": 600, "high_bid": 450, "bidder": "P31", "seller": {"name": "Edith Crane", "town": "Ludlow"}},
    15: {"item": "silver candlesticks", "estimate": 220, "high_bid": 310, "bidder": "P47", "seller": {"name": "Anil Bose", "town": "Hexham"}},
    16: {"item": "ship's barometer", "estimate": 150, "high_bid": 95, "bidder": "P31", "seller": {"name": "Moira Flett", "town": "Kirkwall"}},
    17: {"item": "Persian rug", "estimate": 900, "high_bid": 780, "bidder": "P52", "seller": {"name": "Anil Bose", "town": "Hexham"}},
}
PADDLES = {
    "P31": {"holder": "Gideon Marsh", "credit_limit": 2500},
    "P47": {"holder": "Lucia Ferrante", "credit_limit": 1200},
    "P52": {"holder": "Tom Ekwueme", "credit_limit": 4000},
}
WATCHING = []


def lot(lot_no: int) -> str:
    """Everything about a lot, as JSON."""
    return json.dumps(LOTS.get(lot_no) or {"error": f"no lot {lot_no}"})


def catalogue() -> str:
    """Every lot in today's sale, as a JSON array."""
    return json.dumps([{"lot_no": n, "item": x["item"], "estimate": x["estimate"], "high_bid": x["high_bid"]} for n, x in LOTS.items()])


def paddle_holder(paddle: str) -> str:
    """Who a bidder's paddle (e.g. P10) belongs to, and their credit limit."""
    return json.dumps(PADDLES.get(paddle.upper()) or {"error": "unregistered paddle"})


def place_bid(lot_no: int, paddle: str, amount: int) -> str:
    """Bid on a lot. The bid is binding and has to beat the high bid."""
    if lot_no not in LOTS or paddle.upper() not in PADDLES or amount <= LOTS[lot_no]["high_bid"]:
        return json.dumps({"error": "bid refused"})
    LOTS[lot_no].update(high_bid=amount, bidder=paddle.upper())
    return json.dumps({"accepted": True, "high_bid": amount})


def watch(lot_no: int) -> str:
    """Add a lot to the watchlist."""
    if lot_no not in LOTS:
        return json.dumps({"error": f"no lot {lot_no}"})
    WATCHING.append(lot_no)
    return json.dumps({"watching": WATCHING})


def revise_estimate(lot_no: int, estimate: int) -> str:
    """Give a lot a new estimate."""
    if lot_no not in LOTS:
        return json.dumps({"error": f"no lot {lot_no}"})
    LOTS[lot_no]["estimate"] = estimate
    return json.dumps({"lot_no": lot_no, "estimate": estimate})


TOOLS = [lot, catalogue, paddle_holder, place_bid, watch, revise_estimate]
CHANGING = [place_bid, watch, revise_estimate]
