"""Say a sentence of an encyclopedia's sort in plainer words, before the parser sees it."""

import re

from react_kit.english.lexicon import listed

_POST = f"(?i:{'|'.join(sorted(listed('kinds', 'person')))})"
_DAY = r"(?:\d\d? [A-Z]\w+ |[A-Z]\w+ \d\d?, )?\d{4}"
_NAME = r"(?!S?[Hh]e |It )[A-Z][\w'-]*(?: (?:of |the )?[A-Z][\w'-]*){0,5}"
_LIFE = rf"^(?!The )({_NAME}) \((?:[^();]{{1,80}}; )?"
_UP_TO_A_COMMA = r"(?:[^,]|,\d){1,120}"

_SIMPLER = {
    # Openings that say nothing about today: "Two years later, she left", "Despite its name, it..."
    r"^(?:\w{5,}ly|Today|Later|Now|However|Then|(?:\w+ )?\w+ (?:later|earlier)), ": "",
    rf"^(?:Despite|Unlike|Once \w+ (?:to|as)|Often|Formerly|Previously) {_UP_TO_A_COMMA}, ": "",
    # In "Although Vel is old, it is small", "it" is Vel.
    rf"^(?:Alt|T)hough ({_NAME}) ({_UP_TO_A_COMMA}), (?:it|he|she) ": r"\1 \2, and \1 ",
    rf"^(?:Alt|T)hough (?:(?:it|he|she) {_UP_TO_A_COMMA}, |{_UP_TO_A_COMMA}, (?=the |[A-Z]))": "",
    # "A land of lakes, Orn is..."
    rf"^An? {_UP_TO_A_COMMA}, (?={_NAME} (?:is|was|has) )": "",
    # "With a depth of 90 metres, it is..."
    r"^With (an? [\w ]{1,40} of \d[^;]{0,40}?), (it|he|she) ": r"\2 has \1 and ",
    # "Orn, founded in 1340, is..."
    rf"^({_NAME}), ((?:\w+ed|built|born) (?:in|on|by) {_UP_TO_A_COMMA}), (?=is |was )": (
        r"\1 was \2 and "
    ),
    # "A province east of Orn", but not "in the east of Orn" or "9 km east of Orn".
    r"(\b(?:is|was) an? (?:[a-z]+ ){1,3})(?:north|south|east|west)\w* of ": r"\1near ",
    # "As of the 2020 census", and "as of 2020".
    r"\b(?i:at|in|as of|according to) the (\d{4}) census\b": r"in \1",
    r"\b[Aa]s of (?=(?:[A-Z]\w+ )?\d{4}\b)": "in ",
    # "Its population in 2020 was 400."
    r"^Its (\w+) in (\d{4}) (?=was |is )": r"In \2, its \1 ",
    rf"^The (\w+(?: of {_NAME})?) in (\d{{4}}) (?=was |is )": r"In \2, the \1 ",
    # "Its population, 40 in 1900, now stands at 90", and "has grown from 40 in 1900 to 90 today".
    rf"^(Its \w+)(?:, {_UP_TO_A_COMMA},)? now stands at (?=\d)": r"\1 is ",
    r"^((?:Its|The) \w+) has (?:grown|risen|fallen) from \d.{1,40}? to (\d.{0,40}) today\.$": (
        r"\1 is \2."
    ),
    # "It was not built until 1961."
    r"\bwas not (\w+) until (?=\d{4}\b)": r"was \1 in ",
    # "Ada Lee (1820–1890) was a poet", and "Bo Dun (born 1960) is a poet".
    rf"{_LIFE}({_DAY}) ?[–-] ?({_DAY})\) was ": r"\1 was born in \2, died in \3 and was ",
    rf"{_LIFE}born ({_DAY})\) is ": r"\1 was born in \2 and is ",
    # "Ada Lee has been mayor since 2020."
    rf"^({_NAME}) (?:is|has been|has served as) (?:the )?({_POST})(?= since|\.$)": r"\1 is its \2",
    # "It is ruled from its capital, Vel."
    rf"(?<= )((?:his|her|its) \w+), (?={_NAME}\.$)": r"\1 ",
    # "It is a town, home to 900 people."
    r"^([^,]{1,120} is [^,]{1,120}), home to (?=\d)": r"\1 and has ",
    r"\bis home to (?=\d)": "has ",
    # "She died there."
    r"(?<=[a-z]) there\b(?! (?:is|are|was|were))": " in it",
    # "The first person to climb it was Ada."
    r"^The first (?:\w+ )?to (.+) was ([A-Z].*)\.$": r"\2 did first \1.",
}


def simplify(sentence: str) -> str:
    for wording, simpler in _SIMPLER.items():
        if re.search(wording, sentence):  # Far quicker than a substitution that finds nothing.
            sentence = re.sub(wording, simpler, sentence)
    return sentence
