# wardrobe dept. nobody has had time to write docs

COSTUMES = {
    310: {"description": "velvet doublet", "colour": "crimson", "era": "Tudor", "value": 240, "wearer": "A7"},
    311: {"description": "flapper dress", "colour": "silver", "era": "Jazz Age", "value": 185, "wearer": None},
    312: {"description": "frock coat", "colour": "charcoal", "era": "Victorian", "value": 95, "wearer": "A9"},
    313: {"description": "lace ruff", "colour": "ivory", "era": "Tudor", "value": 35, "wearer": None},
    314: {"description": "ball gown", "colour": "emerald", "era": "Victorian", "value": 420, "wearer": None},
}
ACTORS = {
    "A7": {"name": "Leopold Strand", "role": "Malvolio", "height_cm": 188},
    "A8": {"name": "Cleo Danvers", "role": "Viola", "height_cm": 164},
    "A9": {"name": "Rufus Ibekwe", "role": "Orsino", "height_cm": 179},
}
REPAIRS = []


def costume(number: int):
    return COSTUMES.get(number, {"error": "not in the store"})


def browse_costumes(keyword: str = ""):
    rows = [{"number": k, **v} for k, v in COSTUMES.items()]
    return [r for r in rows if keyword.lower() in f"{r['colour']} {r['description']} {r['era']}".lower()]


def actor(actor_id: str):
    return ACTORS.get(actor_id.upper(), {"error": "not in the cast"})


def allocate_costume(number: int, actor_id: str):
    if number not in COSTUMES or actor_id.upper() not in ACTORS:
        return {"error": "unknown costume or actor"}
    COSTUMES[number]["wearer"] = actor_id.upper()
    return {"allocated": number, "to": actor(actor_id)["name"]}


def request_repair(number: int, note: str = "", urgent: bool = False):
    if number not in COSTUMES:
        return {"error": "not in the store"}
    REPAIRS.append((number, note, urgent))
    return {"repair_slip": len(REPAIRS), "urgent": urgent}


TOOLS = [costume, browse_costumes, actor, allocate_costume, request_repair]
CHANGING = [allocate_costume, request_repair]
