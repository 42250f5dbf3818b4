"""Queries over Grandma's genealogy notes."""

_HEAD = ("name", "born", "birthplace", "occupation", "father", "spouse")
_PEOPLE = [
    dict(zip(_HEAD, row))
    for row in (
        ("Ezra Hallam", 1851, "Whitby", "cooper", None, "Tabitha Roe"),
        ("Tabitha Roe", 1856, "Pickering", "midwife", None, "Ezra Hallam"),
        ("Silas Hallam", 1879, "Hull", "shipwright", "Ezra Hallam", "Minnie Garside"),
        ("Dorcas Hallam", 1883, "Hull", "governess", "Ezra Hallam", None),
        ("Minnie Garside", 1884, "Selby", "milliner", None, "Silas Hallam"),
        ("Albert Hallam", 1910, "Goole", "signalman", "Silas Hallam", None),
    )
]
_PARISHES = {
    "whitby": ("St Hilda", "Northallerton"),
    "pickering": ("St Peter", "Malton"),
    "hull": ("Holy Trinity", "Beverley"),
    "selby": ("St James", "York"),
    "goole": ("St John", "Doncaster"),
}


def who_was(name: str) -> dict:
    """Year born, birthplace, occupation, father and spouse of an ancestor."""
    for person in _PEOPLE:
        if person["name"].lower() == name.lower():
            return person
    raise LookupError(f"{name} isn't in the notes")


def children_of(parent: str) -> list[str]:
    """The names of somebody's children."""
    person = who_was(parent)
    return [p["name"] for p in _PEOPLE if p["father"] and p["father"] in (person["name"], person["spouse"])]


def whole_tree() -> list[dict]:
    """Everybody in the notes."""
    return _PEOPLE


def parish_records(town: str) -> str:
    """The church for a town, and the archive that keeps its registers."""
    if town.lower() not in _PARISHES:
        return "Nothing known about that town."
    church, archive = _PARISHES[town.lower()]
    return f"Church: {church}\nArchive: {archive}"


TOOLS = [who_was, children_of, whole_tree, parish_records]
CHANGING = []
