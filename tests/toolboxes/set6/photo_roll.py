"""weekend hack: talk to my photos"""

PHOTOS = {
    "IMG_2041": {"caption": "Puffins on the cliff", "place": "Skomer", "size_mb": 8.4, "album": "Wildlife", "tags": ["birds", "sea"], "exif": {"camera": "Nikon", "iso": 400}},
    "IMG_2057": {"caption": "Nana's birthday", "place": "Ludlow", "size_mb": 3.1, "album": "Family", "tags": ["party"], "exif": {"camera": "Pixel", "iso": 1600}},
    "IMG_2090": {"caption": "Foggy tram", "place": "Lisbon", "size_mb": 12.6, "album": "Travel", "tags": ["street", "blurry"], "exif": {"camera": "Fujifilm", "iso": 3200}},
    "IMG_2113": {"caption": "Heron at dawn", "place": "Norfolk", "size_mb": 9.7, "album": "Wildlife", "tags": ["birds", "river"], "exif": {"camera": "Nikon", "iso": 800}},
}
ALBUMS = {
    "Wildlife": {"cover": "IMG_2113", "shared_with": ["Kit"], "views": 148},
    "Family": {"cover": "IMG_2057", "shared_with": ["Marguerite", "Ollie"], "views": 73},
    "Travel": {"cover": "IMG_2090", "shared_with": [], "views": 26},
}


def photo_meta(photo: str):
    # photo is a name like IMG_0001
    if photo.upper() not in PHOTOS:
        raise FileNotFoundError(photo)
    return PHOTOS[photo.upper()]


def album_meta(album: str):
    """cover photo, who it's shared with, views"""
    return ALBUMS[album.capitalize()]


def scan_photos(words: str = ""):
    """photos with these words in the caption or tags. blank = all"""
    return [
        {"photo": name, "caption": p["caption"], "place": p["place"], "size_mb": p["size_mb"]}
        for name, p in PHOTOS.items()
        if words.lower() in " ".join([p["caption"], *p["tags"]]).lower()
    ]


def tag_photo(photo: str, tags: list[str]):
    """add tags"""
    photo_meta(photo)["tags"] += tags
    return photo_meta(photo)["tags"]


def share_album(album: str, person: str, can_edit: bool = False):
    """let someone see an album"""
    album_meta(album)["shared_with"].append(person)
    return f"shared with {person}" + (" (editor)" if can_edit else "")


def trash_photo(photo: str):
    photo_meta(photo)
    del PHOTOS[photo.upper()]
    return "trashed"


TOOLS = [photo_meta, album_meta, scan_photos, tag_photo, share_album, trash_photo]
CHANGING = [tag_photo, share_album, trash_photo]
