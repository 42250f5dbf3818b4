"""Collections management for a town museum."""

from typing import Annotated

OBJECTS = {
    "OBJ-14": {"name": "Bronze astrolabe", "maker": "Idris Qarawi", "made": 1612, "gallery": "Navigation", "insured_value": 48000, "condition": "good"},
    "OBJ-27": {"name": "Lace christening gown", "maker": "Agnes Thrupp", "made": 1843, "gallery": "Textiles", "insured_value": 3200, "condition": "fragile"},
    "OBJ-33": {"name": "Whalebone sextant", "maker": "Josiah Kemble", "made": 1788, "gallery": "Navigation", "insured_value": 15500, "condition": "fair"},
    "OBJ-52": {"name": "Blue tulip vase", "maker": "Griet Vandaal", "made": 1695, "gallery": "Ceramics", "insured_value": 9100, "condition": "cracked"},
}
GALLERIES = {
    "Navigation": {"curator": "Helen Mbeki", "wing": "east", "lux": 180},
    "Textiles": {"curator": "Owain Prosser", "wing": "west", "lux": 45},
    "Ceramics": {"curator": "Junko Arden", "wing": "annexe", "lux": 260},
}
ObjectId = Annotated[str, "Accession number, e.g. OBJ-10"]


def catalogue_entry(object_id: ObjectId) -> dict:
    """Return the catalogue entry of an object."""
    try:
        return OBJECTS[object_id.upper()]
    except KeyError:
        raise ValueError(f"{object_id} is not an accession number") from None


def query_collection(keyword: str = "") -> dict:
    """Search object names and galleries for a keyword. No keyword gives the whole collection."""
    hits = [{"object_id": k, **v} for k, v in OBJECTS.items() if keyword.lower() in f"{v['name']} {v['gallery']}".lower()]
    return {"count": len(hits), "results": hits}


def gallery_sheet(gallery: str) -> dict:
    """Return a gallery's curator, wing and light level."""
    if gallery.title() not in GALLERIES:
        raise ValueError("Galleries are: " + ", ".join(GALLERIES))
    return GALLERIES[gallery.title()]


def rehang(object_id: ObjectId, gallery: str) -> dict:
    """Move an object to a different gallery."""
    gallery_sheet(gallery)
    catalogue_entry(object_id)["gallery"] = gallery.title()
    return {"moved": object_id, "to": gallery.title()}


def revalue(object_id: ObjectId, insured_value: int) -> dict:
    """Change what an object is insured for."""
    catalogue_entry(object_id)["insured_value"] = insured_value
    return {"object_id": object_id, "insured_value": insured_value}


def send_to_conservation(object_id: ObjectId, note: str = "") -> dict:
    """Send an object to the conservators, with an optional note."""
    catalogue_entry(object_id)["condition"] = "in conservation"
    return {"sent": object_id, "note": note}


TOOLS = [catalogue_entry, query_collection, gallery_sheet, rehang, revalue, send_to_conservation]
CHANGING = [rehang, revalue, send_to_conservation]
