"""Game master's helper for a text adventure."""

heroes = {
    "brannoc": {"class": "paladin", "hp": 46, "gold": 130, "weapon": "warhammer", "location": "crypt"},
    "sylvi": {"class": "ranger", "hp": 12, "gold": 275, "weapon": "longbow", "location": "forest"},
    "quill": {"class": "wizard", "hp": 28, "gold": 64, "weapon": "staff", "location": "tower"},
}
weapons = {"warhammer": (15, 90, "rare"), "longbow": (11, 55, "uncommon"), "staff": (6, 20, "basic"), "dagger": (4, 8, "basic")}
lairs = {"crypt": "ghoul", "forest": "dire wolf", "tower": "gargoyle", "swamp": "bog hag"}


def character_sheet(hero):
    """A hero's class, hit points, gold, weapon and location."""
    return "\n".join(f"{key.upper()}: {value}" for key, value in heroes[hero.lower()].items())


def party():
    """Everyone in the party."""
    return [{"hero": name.title(), "hp": h["hp"], "gold": h["gold"]} for name, h in heroes.items()]


def inspect_weapon(weapon):
    """Damage, price and rarity of a weapon."""
    return dict(zip(("damage", "price", "rarity"), weapons[weapon.lower()]))


def scout(place):
    """Find out which monster lurks in a place."""
    if place.lower() not in lairs:
        return "Your scout gets lost. There is no such place."
    return f"A {lairs[place.lower()]} lurks in the {place.lower()}."


def heal(hero, points: int = 10):
    """Restore some of a hero's hit points."""
    heroes[hero.lower()]["hp"] += points
    return f"{hero} glows and now has {heroes[hero.lower()]['hp']} hp."


def travel(hero, place):
    """Send a hero to the crypt, forest, tower or swamp."""
    if place.lower() not in lairs:
        raise ValueError("no such place")
    heroes[hero.lower()]["location"] = place.lower()
    return f"{hero} sets off for the {place}."


def give_gold(giver, receiver, coins: int):
    """One hero hands gold to another."""
    a, b = heroes[giver.lower()], heroes[receiver.lower()]
    if coins > a["gold"]:
        raise ValueError(f"{giver} is too poor")
    a["gold"] -= coins
    b["gold"] += coins
    return f"{coins} coins change hands."


TOOLS = [character_sheet, party, inspect_weapon, scout, heal, travel, give_gold]
CHANGING = [heal, travel, give_gold]
