"""Sunday league football stats."""

_TEAMS = [
    ("Ashby Rovers", 34, 11, 29, "Mill Meadow", "Carol Dunne"),
    ("Port Ellen", 41, 13, 38, "The Saltings", "Femi Ajayi"),
    ("Kelby Town", 22, 6, 17, "Gasworks Lane", "Stu Pollard"),
    ("Norwood Athletic", 27, 8, 44, "Beacon Park", "Ana Ruiz"),
]
_PLAYERS = {
    "Danny Voss": {"team": "Port Ellen", "position": "striker", "goals": 16, "shirt": 9},
    "Eli Mbeki": {"team": "Norwood Athletic", "position": "winger", "goals": 21, "shirt": 7},
    "Rory Tate": {"team": "Kelby Town", "position": "midfielder", "goals": 5, "shirt": 14},
    "Sam Okoro": {"team": "Ashby Rovers", "position": "defender", "goals": 3, "shirt": 26},
}


def standings():
    """The league table, in no particular order."""
    return [{"team": t[0], "points": t[1], "wins": t[2], "goals_scored": t[3]} for t in _TEAMS]


def club(team: str):
    """Points, wins, home ground and coach of a team."""
    for name, points, wins, _, ground, coach in _TEAMS:
        if team.lower() in name.lower():
            return f"Team: {name} | Points: {points} | Wins: {wins} | Ground: {ground} | Coach: {coach}"
    return f"No team called {team}."


def player(name: str):
    """Team, position, goals and shirt number of a player."""
    for full, record in _PLAYERS.items():
        if name.lower() in full.lower():
            return {"name": full, **record}
    return None


def top_scorer():
    """Name of the player with the most goals this season."""
    return max(_PLAYERS, key=lambda n: _PLAYERS[n]["goals"])


TOOLS = [standings, club, player, top_scorer]
CHANGING = []
