"""Counter assistant for Spotless & Sons. Replies are written for people to read."""

TICKETS = {
    310: ["tweed jacket", "Rosalind Achebe", "ready", 14.5, "Tuesday"],
    311: ["silk dress", "Magnus Orrell", "pressing", 21.75, "Friday"],
    312: ["duvet", "Rosalind Achebe", "washing", 32.25, "Saturday"],
    313: ["dinner suit", "Felix Tennant", "ready", 26.5, "Monday"],
    314: ["raincoat", "Magnus Orrell", "ready", 17.25, "Wednesday"],
}
CLIENTS = {
    "Rosalind Achebe": ("555-0141", 260),
    "Magnus Orrell": ("555-0178", 95),
    "Felix Tennant": ("555-0126", 430),
}
SENT = []


class CounterError(Exception):
    pass


def _ticket(ticket):
    if ticket not in TICKETS:
        raise CounterError(f"Sorry, I can't find ticket {ticket}.")
    return TICKETS[ticket]


def track_ticket(ticket: int) -> str:
    """Say what garment is on a ticket, whose it is, its stage, its cost and the day it is due."""
    garment, client, stage, cost, due = _ticket(ticket)
    return f"The garment is a {garment}. The client is {client}. The stage is {stage}. It costs ${cost}. It is due on {due}."


def client_card(client: str) -> str:
    """A client's phone number and loyalty points, by full name."""
    if client.title() not in CLIENTS:
        raise CounterError(f"Sorry, we have no client called {client}.")
    phone, points = CLIENTS[client.title()]
    return f"{client.title()} has {points} loyalty points. Their phone number is {phone}."


def on_the_rail() -> list:
    """Everything that is in the shop at the moment."""
    return [{"ticket": n, "garment": t[0], "stage": t[2], "cost": t[3]} for n, t in TICKETS.items()]


def drop_off(client: str, garment: str, express: bool = False) -> str:
    """Take in a garment for cleaning. Express means same-day service."""
    client_card(client)
    number = max(TICKETS) + 1
    TICKETS[number] = [garment, client.title(), "washing", 25.0 if express else 15.0, "today" if express else "Friday"]
    return f"Thanks! That's ticket {number}."


def mark_collected(ticket: int) -> str:
    """Record that the client has picked their garment up."""
    _ticket(ticket)[2] = "collected"
    return f"Ticket {ticket} has been collected."


def text_client(client: str, message: str) -> str:
    """Send a client an SMS."""
    client_card(client)
    SENT.append((client, message))
    return f"Your text to {client.title()} is on its way."


TOOLS = [track_ticket, client_card, on_the_rail, drop_off, mark_collected, text_client]
CHANGING = [drop_off, mark_collected, text_client]
