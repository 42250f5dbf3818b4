"""Shelf and kiln tools for a community pottery."""

from typing import Literal

PIECES = {
    "P14": {"form": "jug", "potter": "nell", "clay": "stoneware", "grams": 860, "stage": "bisque", "kiln": "Bertha"},
    "P15": {"form": "vase", "potter": "arun", "clay": "porcelain", "grams": 1240, "stage": "drying", "kiln": None},
    "P16": {"form": "mug", "potter": "nell", "clay": "terracotta", "grams": 335, "stage": "drying", "kiln": None},
    "P17": {"form": "platter", "potter": "joss", "clay": "stoneware", "grams": 1975, "stage": "glazed", "kiln": "Dragon"},
    "P18": {"form": "bowl", "potter": "nell", "clay": "porcelain", "grams": 490, "stage": "cracked", "kiln": None},
}
POTTERS = {
    "nell": {"name": "Nell Garraway", "phone": "555-0141", "shelf": "north wall"},
    "arun": {"name": "Arun Pellow", "phone": "555-0177", "shelf": "under the stairs"},
    "joss": {"name": "Joss Whitlam", "phone": "555-0163", "shelf": "window bay"},
}
KILNS = {"Bertha": {"celsius": 940, "fuel": "gas"}, "Dragon": {"celsius": 1185, "fuel": "wood"}, "Pip": {"celsius": 65, "fuel": "electric"}}
Kiln = Literal["Bertha", "Dragon", "Pip"]


def inspect_piece(tag: str) -> dict:
    """Read the ticket on a piece.

    Args:
        tag: The piece's tag, e.g. "P10".

    Returns:
        Its form, potter, clay, weight in grams, stage and kiln.
    """
    if tag.upper() not in PIECES:
        raise LookupError(f"Nothing is tagged {tag}")
    return PIECES[tag.upper()]


def studio_pieces(potter: str | None = None) -> list[dict]:
    """All the pieces in the studio, optionally only one potter's."""
    return [{"tag": k, **v} for k, v in PIECES.items() if not potter or v["potter"] == potter.lower()]


def potter_card(potter: str) -> dict:
    """A potter's name, phone and shelf.

    Args:
        potter: Their short name, as written on tickets.
    """
    return POTTERS[potter.lower()]


def kiln_reading(kiln: Kiln) -> dict:
    """A kiln's temperature right now, and its fuel."""
    return KILNS[kiln.title()]


def load_piece(tag: str, kiln: Kiln, cone: int = 6) -> str:
    """Load a piece into a kiln.

    Args:
        tag: The piece's tag.
        kiln: Which kiln it goes in.
        cone: The cone to fire it to.
    """
    kiln_reading(kiln)
    inspect_piece(tag)["kiln"] = kiln.title()
    return f"{tag} is in {kiln}, to be fired to cone {cone}."


def scrap_piece(tag: str) -> str:
    """Throw a piece in the reclaim bucket."""
    form = inspect_piece(tag)["form"]
    del PIECES[tag.upper()]
    return f"The {form} has been scrapped."


TOOLS = [inspect_piece, studio_pieces, potter_card, kiln_reading, load_piece, scrap_piece]
CHANGING = [load_piece, scrap_piece]
