# Tools for planning our wedding!! (please be gentle, I'm a florist)

guests = [
    {"name": "Aunt Perpetua", "rsvp": "yes", "meal": "fish", "table": 2, "party_size": 1},
    {"name": "Jonty Blake", "rsvp": "pending", "meal": "beef", "table": 5, "party_size": 4},
    {"name": "Mei Calloway", "rsvp": "yes", "meal": "vegan", "table": 5, "party_size": 2},
    {"name": "Rufus Dane", "rsvp": "no", "meal": "beef", "table": 8, "party_size": 3},
    {"name": "Sofia Petrakis", "rsvp": "yes", "meal": "vegan", "table": 8, "party_size": 6},
]
tables = {2: ("Peony", 10, "Gaspard"), 5: ("Foxglove", 12, "Lottie"), 8: ("Bluebell", 14, "Hamish")}
suppliers = {
    "cake": {"business": "Crumb & Co", "quote": 480, "paid": 120},
    "band": {"business": "The Night Owls", "quote": 1350, "paid": 0},
    "photographer": {"business": "Ada Lumen Studio", "quote": 1900, "paid": 650},
}


def guest(name: str):
    """Look a guest up by name (part of the name is fine)"""
    for g in guests:
        if name.lower() in g["name"].lower():
            return g
    return {"error": name + " isn't invited"}


def guest_list():
    """Everyone we invited"""
    return guests


def table_plan(table: int):
    """The flower, number of chairs and waiter for a table"""
    if table not in tables:
        return "Oops, there's no table " + str(table)
    return "flower: %s, chairs: %d, waiter: %s" % tables[table]


def supplier(service: str):
    """Who is doing the cake, band or photographer, their quote and what we've paid"""
    return suppliers.get(service.lower(), {"error": "we haven't booked that"})


def seat_guest(name: str, table: int):
    """Put a guest at a table"""
    g = guest(name)
    if "error" in g or table not in tables:
        return {"error": "check the name and the table"}
    g["table"] = table
    return g["name"] + " is now on table " + str(table)


def choose_meal(name: str, meal: str):
    """Change a guest's meal to beef, fish or vegan"""
    g = guest(name)
    if "error" in g or meal.lower() not in ("beef", "fish", "vegan"):
        return {"error": "check the name and the meal"}
    g["meal"] = meal.lower()
    return "Yum, noted"


def pay_supplier(service: str, amount: float):
    """Pay some money to the cake, band or photographer people"""
    s = supplier(service)
    if "error" in s:
        return s
    s["paid"] += amount
    return "Paid " + s["business"]


TOOLS = [guest, guest_list, table_plan, supplier, seat_guest, choose_meal, pay_supplier]
CHANGING = [seat_guest, choose_meal, pay_supplier]
