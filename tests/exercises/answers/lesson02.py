DOC = '"Convert Celsius to Fahrenheit."'
BOOK = """
def book_once(airline, flight):
    if {}:
        {}
    return airline.book_flight(flight)
"""
GET = """
books = {{"B1": {{"title": "Tides", "pages": 1}}}}
books["B2"] = {{"title": "Embers", "author": "Raj Sen", "pages": 2}}
def get_book(book_id: str):
    {}
    if book_id not in books:
        raise {}
    return {}
"""
LOOK_UP, NO_BOOK = '"Get a book."', 'ToolError(f"No {book_id}.")'
BOOKED = 'flight.upper().replace(" ", "") in "".join(airline.bookings).replace(" ", "")'
REFUSE = 'raise ToolError(f"You have {flight} already.")'

WRONG = {
    "description": [
        ('description = "A useful tool."', "did not see that your tool fits"),
        ('description = "The dialling code, capital or area of a country."', "promises too much"),
    ],
    "to_fahrenheit": [
        (f"def to_fahrenheit(c):\n    {DOC}\n    return c * 1.8 + 32", "type hint"),
        ("def to_fahrenheit(c: float):\n    return c * 1.8 + 32", "docstring"),
        (f"def to_fahrenheit(c: int):\n    {DOC}\n    return c * 1.8 + 32", "Use float"),
        (f"def to_fahrenheit(c: float):\n    {DOC}\n    return c * 5 / 9 + 32", "not the expected"),
    ],
    "get_book": [
        (GET.format(LOOK_UP, NO_BOOK, 'books[book_id]["title"]'), "whole dict"),
        (GET.format(LOOK_UP, NO_BOOK, 'books["B1"]'), "another book"),
        (GET.format(LOOK_UP, 'ToolError("No.")', "books[book_id]"), "Name the id"),
        (GET.format("", NO_BOOK, "books[book_id]"), "docstring"),
    ],
    "book_once": [
        (BOOK.format("flight in airline.bookings", REFUSE), "Ignore case and spaces"),
        (BOOK.format("airline.bookings", REFUSE), "should be booked"),
        (BOOK.format(BOOKED, 'return "Already booked."'), "Raise ToolError"),
    ],
}

RIGHT = {
    "description": [
        'description = "Returns the dialling code for a given country"',
        'description = "Look up a country\'s international dialing code, e.g. +51."',
        'description = "Search for the dialling code of a country."',
    ],
    "to_fahrenheit": [
        'def to_fahrenheit(t: float):\n    "Turn °C into °F."\n    return round(t * 1.8 + 32, 1)'
    ],
    "get_book": [GET.format(LOOK_UP, NO_BOOK, "dict(books[book_id])")],
    "book_once": [BOOK.format(BOOKED, REFUSE)],
}
