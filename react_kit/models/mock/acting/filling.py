"""Fill a tool's parameters from the values at hand, by name and then by type."""

import re
from dataclasses import replace

from react_kit.english.grammar import Phrase, named
from react_kit.english.lexicon import listed
from react_kit.english.numbers import NUMBER, read_number
from react_kit.english.reading.observations import LONGEST_VALUE
from react_kit.english.reading.values import say
from react_kit.english.words import content, spell, word
from react_kit.models.mock.acting.choosing import Reading, required
from react_kit.models.mock.acting.goals import Values
from react_kit.protocol.tool_spec import Parameter, ToolSpec

Argument = str | int | float
SPARE_UNIT = "unit"  # The link of the "km" that is left when 12 is taken from "12 km".
_MAX_DIGITS = 300  # A float holds no more.
_PERCENT = listed("parameters", "percent")
_WHOLE_TEXT = listed("parameters", "text")
_NAMED_FOR = {link: listed("parameters", link) for link in ("from", "to")}
_NAMED_FOR["into"] = _NAMED_FOR["to"]
_LINKS = "in|from|to|into|with|by|of|on|at|for"
_SAME_LINK = {"where": "in", "inside": "in", "within": "in", "into": "to"}


class Supply:
    """The values at hand. Each is used once."""

    def __init__(self, given: Values) -> None:
        self.left = list(given)
        self.unlisted = 0  # Values taken that were no phrase of their own: "Suva *next week*".

    def take_time(self, time: str) -> str:
        before = len(self.left)
        self.left = [
            (link, phrase)
            for link, phrase in self.left
            if not re.search(rf"\b{re.escape(phrase.text)}\b", time, re.I)
        ]
        self.unlisted += len(self.left) == before
        return time

    def take_by_name(self, parameter: Parameter) -> Argument | None:
        """Here "to Suva" fills `destination`, and "2 seats" fills `seats`."""
        parts, names = set(parameter.name.lower().split("_")), content(parameter.name)
        if parts & _PERCENT:
            names += (word("%"),)
        for link, phrase in self.left:
            value: Argument | None = None
            labelled = (phrase.number or phrase.name) and any(w.among(phrase.words) for w in names)
            if phrase.is_description and len(phrase.words) > 1 and phrase.words[0].among(names):
                value = spell(phrase.words[1:])  # "the letter r"
            elif labelled or parts & {link, *_NAMED_FOR.get(link, ())} or _options(parameter):
                value = convert(phrase, parameter)
            if value is not None:
                self.left.remove((link, phrase))
                return value
        return None

    def take_by_type(self, parameter: Parameter, tool: Reading) -> Argument | None:
        """The first value left that is of the right type. Names and numbers come before words."""
        numeric, described = is_numeric(parameter), _described_links(tool.spec)

        def rank(pair: tuple[str, Phrase]) -> tuple[bool, bool, bool]:
            link, phrase = pair
            meant_for = described.get(_SAME_LINK.get(link, link), set())
            wrong_type = bool(phrase.number) != numeric
            is_its_own = parameter.name in meant_for and not (wrong_type or phrase.is_time)
            is_anothers = bool(meant_for) and parameter.name not in meant_for
            return not is_its_own, is_anothers, phrase.is_description or wrong_type

        for link, phrase in sorted(self.left, key=rank):
            candidate = _without_own_words(phrase, tool)
            if parameter.name in _WHOLE_TEXT and candidate.text == spell(phrase.words):
                candidate = named(phrase.text)  # In a text, "the" is a word like any other.
            if not candidate.text or (numeric and not (phrase.number or phrase.name)):
                continue
            if (value := convert(candidate, parameter)) is not None:
                self.left.remove((link, phrase))
                if numeric and phrase.number and phrase.words:
                    self.left.insert(0, (SPARE_UNIT, named(spell(phrase.words))))
                return value
        return None


def _described_links(spec: ToolSpec) -> dict[str, set[str]]:
    """The parameters for each preposition: by "a letter in a word", "in" leads to `word`."""
    names = [each.name for each in required(spec)]
    if len(names) < 2:
        return {}
    links: dict[str, set[str]] = {}
    for name in names:
        spelt = re.escape(name).replace("_", "[_ ]")
        # The "a" of "in a word" is no parameter called `a`.
        ending = r"(?! \w)" if name == "a" else r"\b"
        pattern = rf"\b({_LINKS}) (?:(?:an?|the|some|another) )?(?:given )?`?{spelt}{ending}"
        for link in re.findall(pattern, spec.description.lower()):
            links.setdefault(_SAME_LINK.get(link, link), set()).add(name)
    # Where the description does not say, things are found in the text and taken from it.
    if texts := [name for name in names if name in _WHOLE_TEXT] or {"word"}.intersection(names):
        for link in "in", "from":
            links.setdefault(link, set(texts))
    return links


def convert(phrase: Phrase, parameter: Parameter) -> Argument | None:
    """The value as this parameter's type, or None: the number 9 from "9 °C and wet"."""
    if options := _options(parameter):
        found = [
            each for each in options if re.search(rf"\b{re.escape(each)}\b", phrase.text, re.I)
        ]
        return found[0] if len(found) == 1 else None
    if is_numeric(parameter):
        return _number_in(phrase)
    if parameter.type.startswith("bool"):
        return None
    if phrase.name and not phrase.others:
        return phrase.name
    keeps_its_unit = not phrase.number or parameter.type.startswith("str")
    return say(phrase if keeps_its_unit else replace(phrase, words=()))


def is_numeric(parameter: Parameter) -> bool:
    return parameter.type.removeprefix("Optional[").startswith(("int", "float", "number"))


def _number_in(phrase: Phrase) -> int | float | None:
    text = say(phrase)
    if phrase.number or len(text) > LONGEST_VALUE:
        number = phrase.number
    else:
        found = re.findall(NUMBER, text)
        number = read_number(found[0]) if len(found) == 1 else ""
    if not number or len(number) > _MAX_DIGITS:
        return None
    return int(number) if number.lstrip("-").isdigit() else float(number)


def _options(parameter: Parameter) -> list[str]:
    """Those of a `Literal['metric', 'imperial']`."""
    return re.findall(r"'([^']+)'", parameter.type)


def _without_own_words(phrase: Phrase, tool: Reading) -> Phrase:
    """In "reverse the word hello", the tool's own vocabulary is not its input."""
    if not phrase.is_description:
        return phrase
    own = content(f"{tool.spec.description} word text string {tool.spec.name}")
    return Phrase(spell(each for each in phrase.words if not each.among(own)))
