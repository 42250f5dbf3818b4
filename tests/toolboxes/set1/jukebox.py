# music bot for our discord
from typing import Literal

songs = [
    dict(id="t1", title="Neon Rain", artist="The Marrows", album="Low Orbit", seconds=214, plays=930),
    dict(id="t2", title="Copper Sky", artist="Juno Vale", album="Fieldnotes", seconds=187, plays=1460),
    dict(id="t3", title="Slow Ferry", artist="The Marrows", album="Harbour Tapes", seconds=305, plays=412),
    dict(id="t4", title="Velvet Static", artist="Okra Club", album="Afterhours", seconds=242, plays=778),
    dict(id="t5", title="Tin Lanterns", artist="The Marrows", album="Low Orbit", seconds=168, plays=655),
]
player = {"track": "t4", "volume": 35, "repeat": "off"}
playlists = {"gym": ["t1"], "chill": ["t3", "t2"]}


def _song(track_id):
    for s in songs:
        if s["id"] == track_id.lower():
            return s
    raise KeyError("no track with id " + track_id)


def findSongs(text: str):
    "songs whose title or artist matches the text"
    return [s for s in songs if text.lower() in (s["title"] + " " + s["artist"]).lower()]


def nowPlaying():
    s = _song(player["track"])
    return f"title: {s['title']}\nartist: {s['artist']}\ntrack_id: {s['id']}\nvolume: {player['volume']}\nrepeat: {player['repeat']}"


def playTrack(track_id: str):
    "start playing a track (id like t9)"
    player["track"] = _song(track_id)["id"]
    return "now playing " + _song(track_id)["title"]


def setVolume(level: int):
    "0-100"
    if not 0 <= level <= 100:
        raise ValueError("volume goes 0-100")
    player["volume"] = level
    return "ok"


def setRepeat(mode: Literal["off", "one", "all"]):
    player["repeat"] = mode
    return "ok"


def addToPlaylist(track_id: str, playlist: str):
    "put a track on one of the playlists (gym, chill)"
    playlists[playlist.lower()].append(_song(track_id)["id"])
    return "added"


TOOLS = [findSongs, nowPlaying, playTrack, setVolume, setRepeat, addToPlaylist]
CHANGING = [playTrack, setVolume, setRepeat, addToPlaylist]
