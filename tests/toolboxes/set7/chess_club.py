"""Bot for our Thursday chess club."""

from typing import Literal

PLAYERS = {
    "Anika": {"rating": 1840, "points": 3.5, "section": "open", "town": "Brayford"},
    "Dmitri": {"rating": 2015, "points": 2.5, "section": "open", "town": "Ottery"},
    "Faye": {"rating": 1320, "points": 4.0, "section": "junior", "town": "Culmstock"},
    "Lorcan": {"rating": 1565, "points": 1.0, "section": "veteran", "town": "Hexley"},
    "Wendell": {"rating": 1190, "points": 1.5, "section": "junior", "town": "Saltby"},
    "Yuki": {"rating": 1705, "points": 3.0, "section": "open", "town": "Thorley"},
}
BOARDS = {
    1: {"white": "Dmitri", "black": "Anika", "opening": "Sicilian", "moves": 42},
    2: {"white": "Yuki", "black": "Faye", "opening": "Catalan", "moves": 27},
    3: {"white": "Wendell", "black": "Lorcan", "opening": "Petrov", "moves": 58},
}


def player_profile(name: str) -> dict:
    """Rating, tournament points, section and home town of a player."""
    if name.title() not in PLAYERS:
        raise KeyError(f"{name} isn't entered")
    return PLAYERS[name.title()]


def standings() -> list[dict]:
    """Everyone in the tournament, alphabetically."""
    return [{"name": name, **row} for name, row in PLAYERS.items()]


def game_on(board: int) -> dict:
    """Who has white and black on a board, the opening, and the moves played."""
    return BOARDS[board]


def post_result(board: int, winner: Literal["white", "black", "draw"]) -> str:
    """Record how the game on a board ended."""
    if winner not in ("white", "black", "draw"):
        raise ValueError("winner is white, black or draw")
    BOARDS[board]["result"] = winner
    return f"Board {board} recorded: {winner}."


def enter_player(name: str, rating: int, section: Literal["open", "junior", "veteran"] = "open") -> str:
    """Enter a new player in the tournament."""
    if name.title() in PLAYERS:
        raise ValueError("already entered")
    PLAYERS[name.title()] = {"rating": rating, "points": 0, "section": section, "town": None}
    return f"{name} is in the {section} section."


def withdraw(name: str) -> str:
    """Pull a player out of the tournament."""
    player_profile(name)
    del PLAYERS[name.title()]
    return f"{name} has withdrawn."


TOOLS = [player_profile, standings, game_on, post_result, enter_player, withdraw]
CHANGING = [post_result, enter_player, withdraw]
