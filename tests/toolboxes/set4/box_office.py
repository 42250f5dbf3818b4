"""Box office back end for the Regal Picturehouse. Every tool returns JSON text."""

import json
from typing import Literal

FILMS = {
    "Low Lantern": {"director": "Maren Osk", "genre": "thriller", "runtimeMinutes": 118},
    "Otter Summer": {"director": "Kofi Brandt", "genre": "animation", "runtimeMinutes": 86},
    "Dust Choir": {"director": "Lucia Tamblin", "genre": "western", "runtimeMinutes": 142},
}
SHOWINGS = {
    "S40": {"film": "Otter Summer", "startsAt": "13:10", "auditorium": "Balcony", "seatsLeft": 64, "ticketPrice": 6.5},
    "S41": {"film": "Low Lantern", "startsAt": "17:45", "auditorium": "Studio", "seatsLeft": 3, "ticketPrice": 9.75},
    "S42": {"film": "Dust Choir", "startsAt": "19:20", "auditorium": "Grand", "seatsLeft": 97, "ticketPrice": 12.25},
    "S43": {"film": "Low Lantern", "startsAt": "21:05", "auditorium": "Balcony", "seatsLeft": 28, "ticketPrice": 10.5},
}
BOOKINGS = {
    7711: {"patron": "Edie Marchbank", "showingId": "S42", "seats": 2},
    7712: {"patron": "Yusuf Darrow", "showingId": "S41", "seats": 5},
}


def _fail(message):
    return json.dumps({"error": message})


def getFilm(title: str) -> str:
    """Director, genre and runtime of a film.

    :param title: the film's title
    """
    return json.dumps(FILMS[title.title()]) if title.title() in FILMS else _fail("unknown film")


def getShowing(showingId: str) -> str:
    """One showing.

    :param showingId: e.g. S10
    """
    found = SHOWINGS.get(showingId.upper())
    return json.dumps(found) if found else _fail("unknown showing")


def todaysProgramme() -> str:
    """All of today's showings."""
    return json.dumps({"showings": [{"showingId": k, **v} for k, v in SHOWINGS.items()]})


def getBooking(bookingRef: int) -> str:
    """Retrieve a booking.

    :param bookingRef: the four-digit reference
    """
    return json.dumps(BOOKINGS[bookingRef]) if bookingRef in BOOKINGS else _fail("unknown booking")


def reserveSeats(showingId: str, patron: str, seats: int = 1, tariff: Literal["adult", "child", "senior"] = "adult") -> str:
    """Reserve seats for a showing.

    :param showingId: which showing
    :param patron: name the seats are held under
    :param seats: how many
    :param tariff: the ticket type
    """
    showing = SHOWINGS.get(showingId.upper())
    if not showing or not 0 < seats <= showing["seatsLeft"]:
        return _fail("those seats are not available")
    showing["seatsLeft"] -= seats
    ref = max(BOOKINGS, default=7710) + 1
    BOOKINGS[ref] = {"patron": patron, "showingId": showingId.upper(), "seats": seats}
    return json.dumps({"bookingRef": ref, "tariff": tariff})


def voidBooking(bookingRef: int) -> str:
    """Void a booking and release its seats."""
    if bookingRef not in BOOKINGS:
        return _fail("unknown booking")
    booking = BOOKINGS.pop(bookingRef)
    SHOWINGS[booking["showingId"]]["seatsLeft"] += booking["seats"]
    return json.dumps({"voided": bookingRef})


TOOLS = [getFilm, getShowing, todaysProgramme, getBooking, reserveSeats, voidBooking]
CHANGING = [reserveSeats, voidBooking]
