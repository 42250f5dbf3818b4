# bee log. started as a spreadsheet, now this

HIVES = {
    1: dict(queen="Boudica", yard="Top Meadow", frames=11, mites=4, temper="calm", honey_kg=18.5),
    2: dict(queen="Matilda", yard="Old Quarry", frames=8, mites=23, temper="feisty", honey_kg=6.25),
    3: dict(queen="Zenobia", yard="Top Meadow", frames=14, mites=9, temper="nervous", honey_kg=27.5),
    4: dict(queen="Isolde", yard="Mill Lane", frames=7, mites=16, temper="calm", honey_kg=12.75),
}
YARDS = {
    "top meadow": ("Gwen Pritlove", "clover", "8802"),
    "old quarry": ("Aled Farthing", "heather", "5170"),
    "mill lane": ("Nuala Crake", "lime trees", "6395"),
}
LOG = []


def inspect_hive(hive_no: int):
    "latest inspection notes for a hive"
    return "\n".join(f"{k}: {v}" for k, v in HIVES[hive_no].items())


def yard_notes(yard: str):
    "landowner, forage and gate code of a bee yard"
    owner, forage, code = YARDS[yard.lower()]
    return f"landowner: {owner}\nforage: {forage}\ngate code: {code}"


def hive_table():
    return [{"hive_no": n, **h} for n, h in HIVES.items()]


def feed(hive_no: int, litres: float):
    "give a hive sugar syrup"
    LOG.append((HIVES[hive_no]["queen"], "syrup", litres))
    return f"hive {hive_no} fed {litres} l"


def treat(hive_no: int, product: str = "oxalic"):
    "treat a hive for mites. product is oxalic, thymol or formic"
    if product.lower() not in ("oxalic", "thymol", "formic"):
        raise ValueError("product must be oxalic, thymol or formic")
    LOG.append((HIVES[hive_no]["queen"], product))
    return f"hive {hive_no} treated with {product}"


def relocate(hive_no: int, yard: str):
    "move a hive to another yard"
    if yard.lower() not in YARDS:
        raise ValueError("unknown yard")
    HIVES[hive_no]["yard"] = yard.title()
    return f"hive {hive_no} now at {yard.title()}"


TOOLS = [inspect_hive, yard_notes, hive_table, feed, treat, relocate]
CHANGING = [feed, treat, relocate]
