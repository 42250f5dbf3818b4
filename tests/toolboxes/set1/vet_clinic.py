"""Reception tools for Burrow Lane Vets."""

PETS = {
    "biscuit": {"name": "Biscuit", "species": "dog", "breed": "beagle", "age": 7, "weight_kg": 13.4, "owner_id": 310, "vaccinated": True},
    "mochi": {"name": "Mochi", "species": "cat", "breed": "ragdoll", "age": 3, "weight_kg": 5.2, "owner_id": 311, "vaccinated": False},
    "rufus": {"name": "Rufus", "species": "dog", "breed": "boxer", "age": 11, "weight_kg": 29.8, "owner_id": 312, "vaccinated": True},
    "clover": {"name": "Clover", "species": "rabbit", "breed": "lionhead", "age": 2, "weight_kg": 1.6, "owner_id": 311, "vaccinated": False},
    "pepper": {"name": "Pepper", "species": "dog", "breed": "whippet", "age": 5, "weight_kg": 10.9, "owner_id": 310, "vaccinated": True},
}
OWNERS = {
    310: {"name": "Gwen Halloran", "phone": "555-0142", "balance_due": 86.5},
    311: {"name": "Idris Bamford", "phone": "555-0177", "balance_due": 0},
    312: {"name": "Carla Voight", "phone": "555-0163", "balance_due": 240},
}
VISITS = []


def pet_record(pet_name: str) -> dict:
    """Pull up the record of a pet.

    Args:
        pet_name (str): The animal's name.

    Returns:
        dict: species, breed, age, weight, owner id and vaccination status.
    """
    try:
        return PETS[pet_name.lower()]
    except KeyError:
        raise ValueError(f"We have no pet called {pet_name}") from None


def owner_record(owner_id: int) -> dict:
    """Contact details and outstanding balance of an owner.

    Args:
        owner_id (int): The owner's number.
    """
    if owner_id not in OWNERS:
        raise ValueError("Unknown owner")
    return OWNERS[owner_id]


def all_patients(species: str | None = None) -> list:
    """Every registered pet.

    Args:
        species (str, optional): Limit to one species, e.g. "cat".
    """
    return [p for p in PETS.values() if species in (None, p["species"])]


def record_weight(pet_name: str, kg: float) -> str:
    """Save a new weight for a pet."""
    pet_record(pet_name)["weight_kg"] = kg
    return f"Saved: {pet_name} weighs {kg} kg."


def book_visit(pet_name: str, day: str, reason: str = "check-up") -> str:
    """Book an appointment.

    Args:
        pet_name (str): The animal's name.
        day (str): A weekday, e.g. "Monday".
        reason (str): Why they are coming in.
    """
    VISITS.append((pet_record(pet_name)["name"], day, reason))
    return f"{pet_name} is booked in for {day} ({reason})."


def take_payment(owner_id: int, amount: float) -> str:
    """Take a payment from an owner, off their balance."""
    owner = owner_record(owner_id)
    owner["balance_due"] -= amount
    return f"Payment taken. {owner['name']} now owes {owner['balance_due']}."


TOOLS = [pet_record, owner_record, all_patients, record_weight, book_visit, take_payment]
CHANGING = [record_weight, book_visit, take_payment]
