"""Read a table's cell, such as "Height: 53 m" or "Built by: Ada", into frames."""

import re
from collections.abc import Iterator
from dataclasses import replace

from react_kit.english.frames import (
    BEGAN,
    HAPPEN,
    LOCATED,
    Frame,
    dated,
    is_kind,
    located,
)
from react_kit.english.grammar import Phrase, named
from react_kit.english.lexicon import PLACE_LINKS, PLACES, Lexicon
from react_kit.english.meaning import noun_frames
from react_kit.english.measures import measure_frame
from react_kit.english.numbers import Date
from react_kit.english.phrases import looks_like_a_year
from react_kit.english.reading.observations import read_value
from react_kit.english.reading.values import numeric_date
from react_kit.english.splitting import split
from react_kit.english.words import Words, name_key, word
from react_kit.spelling import fold

_DATED = re.compile(r"(.+?) ?(?:\((?:in )?([12]\d{3})\)| in ([12]\d{3}))")
_MEASURED_FROM = re.compile(r"(.+?) (from|to) (?:the )?(.+)", re.I)


def field_frames(topic: Phrase, label: str, text: str, lexicon: Lexicon) -> Iterator[Frame]:
    if found := _DATED.fullmatch(label):  # "Population (2020)" holds for that year.
        year = found[2] or found[3]
        when = Phrase(year, number=year, date=Date(int(year)), is_time=True)
        for frame in field_frames(topic, found[1], text, lexicon):
            has_a_time = any(each.is_time for _, each in frame.roles)
            yield frame if has_a_time else replace(frame, roles=(*frame.roles, ("when", when)))
        return
    said = [w for w in split(fold(label).replace("_", " "), (), lexicon) if w.tag != "symbol"]
    words = tuple(each for each in said if each.tag == "word")
    if not words:
        return
    if name_key(text) == name_key(topic.name):  # "Novel: Tides" says that Tides is a novel.
        article = "an" if label[0] in "AEIOaeio" else "a"
        yield is_kind(topic, Phrase(f"{article} {label.lower()}", words=words))
        return
    value = numeric_date(text) or read_value(text, lexicon)
    yield from _time_frames(topic, words, value)
    link = said[-1].lower if said[-1].tag == "preposition" else ""
    past = lexicon.is_past(words[-1].lower)
    if value.is_amount:
        yield measure_frame(topic, value, words)
        yield from _distance_frames(topic, label, value, lexicon)
    elif link == "by":  # "Built by: Ada"
        yield Frame(words, (("target", topic), ("doer", value)))
    elif link or past:  # "Made of: oak", "Born in: Suva", "Born: Suva"
        role = link if link and link not in PLACE_LINKS else "where"
        yield Frame(words, (("any", topic), (role, value)))
    else:
        if lexicon.is_present(words[-1].lower):  # "Makes: jam"
            yield Frame(words, (("any", topic), ("target", value)))
        yield from _noun_label_frames(topic, words, value)


def _distance_frames(topic: Phrase, label: str, value: Phrase, lexicon: Lexicon) -> Iterator[Frame]:
    """In "Distance from Suva: 5 km", Suva is the other end, and no part of the measure's name."""
    if not (found := _MEASURED_FROM.fullmatch(label.replace("_", " "))):
        return
    words = tuple(each for each in split(fold(found[1]), (), lexicon) if each.tag == "word")
    if words and words[-1].like(word("distance")):
        for link in "from", "to":  # It is as far there as back.
            yield measure_frame(topic, value, words, ((link, named(found[3])),))


def _time_frames(topic: Phrase, words: Words, value: Phrase) -> Iterator[Frame]:
    """As in "Year opened: 1604". A bare "Year" is when it began or happened."""
    if looks_like_a_year(value.text) and not value.words:
        value = replace(value, is_time=True, date=Date(int(value.text)))
    if not value.is_time:
        return
    event = tuple(each for each in words if each.kind != "time")
    for relation in [event] if event else [(BEGAN,), (HAPPEN,)]:
        yield dated(relation, topic, value)


def _noun_label_frames(topic: Phrase, words: Words, value: Phrase) -> Iterator[Frame]:
    """With "Town: Suva" the topic is in Suva, and not Suva in the topic."""
    noun = Phrase(words=words, links=[("of", topic)])
    yield from (frame for frame in noun_frames(noun, value) if frame.words != (LOCATED,))
    if len(words) == 1 and words[0].kind in PLACES and words[0].lower != "capital":
        yield located(topic, value)
        if words[0].kind == "settlement":
            yield Frame((word("lives"),), (("doer", topic), ("where", value)), "intransitive")
