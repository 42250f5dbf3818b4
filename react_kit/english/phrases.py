"""Parse noun phrases: "Suva", "about 40 metres", "Ada's brother", "the capital of Fiji"."""

import re
from abc import ABC, abstractmethod
from dataclasses import replace
from enum import Flag, auto

from react_kit.english.cursor import Cursor, TooHardError
from react_kit.english.grammar import Phrase, gap_for
from react_kit.english.lexicon import UNITS, listed
from react_kit.english.numbers import Date
from react_kit.english.words import ADVERBS, VERBS, Word, Words, at, spell

MAX_TRIES = 2000  # The parser goes back and tries again, which could go on for ever.
_HEDGES, BOUNDS = listed("grammar", "hedge"), listed("grammar", "bound")
_TIMES_OF_YEAR = listed("grammar", "months") | listed("grammar", "seasons")
_NAMING = listed("naming") - {"known"}
_RANGE, NEARBY = listed("grammar", "range"), listed("grammar", "nearby")
_YEAR = re.compile(r"(?<![\d,.$€£])\b[12]\d{3}(?:$|[,;]| census| est)")
_ASKS = {"whom": "who", "which": "what"}


class Setting(Flag):
    """Where a phrase stands, which decides how many of the words after it are its own."""

    PLAIN = 0
    VERB_OWED = auto()  # A subject must leave a verb for its clause.
    VERB_POSSIBLE = auto()  # In "What is the capital of Fiji known for?", it had better leave one.
    OBJECT = auto()  # In "built a mill in Suva", "in Suva" belongs to the verb.


class PhraseParser(Cursor, ABC):
    """Reads from left to right. Each method takes what it can, or None if that is nothing."""

    def __init__(self, words: Words, asking: bool, gap_allowed: bool = True) -> None:
        super().__init__(words)
        self.asking = asking
        self.expects_gap = asking and gap_allowed  # A question has one gap at most.
        self.found_gap: Phrase | None = None
        self.is_qualified = False  # Has a bracket narrowed what is said?
        self._tries = 0

    @abstractmethod
    def attach_relative(self, phrase: Phrase, setting: Setting) -> None:
        """A phrase can hold a clause, so clauses.py supplies this method and the next."""

    @abstractmethod
    def clause_ahead(self, phrase: Phrase, setting: Setting) -> bool: ...

    def phrase(self, setting: Setting = Setting.PLAIN) -> Phrase | None:
        start = self.at
        phrase = (self.gap() if self.expects_gap else None) or self._amount() or self.noun(setting)
        day = None
        if phrase and phrase.is_time and self.take("possessive"):  # "tomorrow's race"
            day, phrase = phrase, self.noun(setting)
        while phrase and self.peek().tag == "possessive":
            phrase.text = self.text_since(start)
            phrase = self._owned_by(phrase, setting)
        if not phrase:
            self.at = start
            return None
        if phrase.is_description or (phrase.is_amount and not phrase.gap):
            self._attach_links(phrase, setting)
        if day:
            phrase.links.append(("on", day))
        if phrase.name or (self.asking and phrase.is_bare):
            self._attach_others(phrase, setting)
        if not (phrase.number or phrase.gap):
            end = self.at
            if not phrase.pronoun:
                self.attach_relative(phrase, setting)
            phrase.text = spell(self.words[start : end if phrase.name else self.at])
        return phrase

    def gap(self) -> Phrase | None:
        """What a question asks for: "who", "which river", "how many rooms", "whose son"."""
        wh = self.peek().lower
        if self.peek().tag != "wh" or wh in {"why", "that"}:
            return None
        if wh == "how" and self.peek(1).tag != "word":
            return None  # "How did it happen?" asks for a story.
        self.next()
        if wh == "how":
            self.take_word("many", "much")
        kind = self.common_words() if wh in {"what", "which", "how"} else ()
        gap = gap_for("who" if wh == "whose" else _ASKS.get(wh, wh), kind)
        self.found_gap, self.expects_gap = gap, False
        if wh == "whose" or (kind and self.take("possessive")):  # "Which poet's son"
            owned = self.common_words()
            return Phrase(words=owned, links=[("of", gap)], gap="whose") if owned else None
        return gap

    def noun(self, setting: Setting) -> Phrase | None:
        """A phrase without its links: "she", "its old mill", "the poet Ada Lee"."""
        self._tries += 1
        if self._tries > MAX_TRIES:
            raise TooHardError
        if self.peek().tag == "pronoun" or (
            self.peek().lower == "her" and self.peek(1).tag != "word"
        ):
            return Phrase(pronoun=self.next().lower)
        lead = self.take("determiner", "owner")
        phrase = Phrase(determiner=lead.lower if lead else "", words=self.common_words(bool(lead)))
        if lead and lead.tag == "owner":
            phrase.links.append(("of", Phrase(lead.text, pronoun=lead.lower)))
            phrase.determiner = "the"
        if (
            self.peek().tag == "name"
            and not lead
            and re.fullmatch("[a-z]{3,}ing", spell(phrase.words))
        ):
            return None  # In "by Ada and starring Bo", Bo did something else.
        if self.peek().tag == "name" and not (phrase.words and self.clause_ahead(phrase, setting)):
            name, after = self.next().text, self.common_words()
            phrase.words += after
            if not (after and phrase.determiner in {"a", "an"}):  # "A French painter" has no name.
                phrase.name = name
        elif lead and phrase.words and self.peek(1).tag == "word" and self.take_word("and"):
            # In "the capital and largest city of Fiji", both share what follows.
            phrase.others = [replace(phrase, words=self.common_words())]
        if self.peek(1).tag == "name" and self.take_word(*_NAMING):  # "a novel called Tides"
            phrase.name = self.next().text
        head = phrase.name or at(phrase.words, len(phrase.words) - 1).text
        phrase.is_time = head.lower() in _TIMES_OF_YEAR
        if not self.asking:  # In a question, "Orn (the village)" may not be the Orn that we know.
            aside = self._aside()
            self.is_qualified |= not phrase.name and bool(_YEAR.search(aside))
        return phrase if phrase.name or phrase.words else None

    def common_words(self, after_determiner: bool = False) -> Words:
        """A run of nouns and adjectives: "old stone bridge", or "3rd king" after "the"."""
        start = self.at
        while (each := self.peek()).tag in {"word", "number"}:
            after = self.peek(1)
            opens = after_determiner and self.at == start
            if each.lower in ADVERBS and after.tag == "verb" and not opens:
                break  # "first climbed"
            if each.tag == "number" and not (after_determiner and after.tag in {"word", "name"}):
                break
            self.next()
        return self.words[start : self.at]

    def hedge_ahead(self) -> int:
        """How many words such as "about" or "more than" stand before a number here."""
        for length in 1, 2:
            if self.peek(length).tag in {"number", "date"}:
                lead = spell(self.words[self.at : self.at + length]).lower()
                if lead in _HEDGES or lead in BOUNDS:
                    return length
        return 0

    def _amount(self) -> Phrase | None:
        """A number with its unit, or a date."""
        start, before = self.at, self.peek(-1)
        skip = self.hedge_ahead() or int(self.peek().lower == "the" and self.peek(1).tag == "date")
        if self.peek(skip).tag not in {"number", "date"}:
            return None
        self.at += skip
        hedge, figure = self.text_since(start).lower(), self.next()
        if figure.tag == "date":
            year = str(figure.date.year) if figure.date else ""
            return Phrase(figure.text, number=year, date=figure.date, is_time=True)
        text = f"{hedge} {figure.text}" if hedge in BOUNDS else figure.text
        amount = Phrase(text, number=figure.number, inexact=hedge in BOUNDS and not self.asking)
        amount.rough = hedge in _HEDGES - {"exactly"}
        if self._take_second_figure(figure, before):
            lead = "between " if before.lower == "between" else ""
            amount.text, amount.inexact = lead + self.text_since(start), True
        amount.words = self.common_words() or self._symbol_for_a_unit()
        dates_it = before.tag == "preposition" and before.lower not in {"of", "than", "for"}
        if looks_like_a_year(figure.text) and not amount.words and (dates_it or hedge == "around"):
            amount.date, amount.is_time = Date(int(figure.number)), True
        elif aside := self._aside():  # "50 metres (160 feet) tall"
            amount.aside, amount.words = aside, amount.words + self.common_words()
            self.is_qualified |= not _is_a_measurement(aside)
        return amount

    def _take_second_figure(self, first: Word, before: Word) -> bool:
        """Take the rest of "200 to 300", "between 200 and 300" or "5 feet 6"."""
        joint = self.peek().lower
        if self.asking or self.peek(1).tag != "number":
            return False
        is_a_period = looks_like_a_year(first.text) and self.peek(2).tag != "word"
        if joint in {"to", "and"} and before.lower in {"from", "between"} and is_a_period:
            return False  # "From 1950 to 1960" is two times, each with its own link.
        if joint in _RANGE or joint in UNITS or (before.lower, joint) == ("between", "and"):
            self.at += 2
            return True
        return False

    def _symbol_for_a_unit(self) -> Words:
        each = self.peek()
        is_unit = each.lower == "%" or (each.tag == "name" and each.text.isupper())  # "64 MB"
        return (self.next(),) if is_unit else ()

    def _aside(self) -> str:
        """Take what is in brackets."""
        if self.peek().text != "(":
            return ""
        for end in range(self.at, len(self.words)):
            if self.words[end].text == ")":
                inside, self.at = self.words[self.at + 1 : end], end + 1
                return spell(inside)
        return ""

    def _owned_by(self, owner: Phrase, setting: Setting) -> Phrase | None:
        """Read "Fiji's capital" as "the capital of Fiji"."""
        self.take("possessive")
        if owned := self.noun(setting):
            owned.links.append(("of", owner))
            owned.determiner = "the"
        return owned

    def _attach_links(self, phrase: Phrase, setting: Setting) -> None:
        """Attach "of Fiji". Other links usually belong to the verb, if there is one."""
        if self.peek().tag != "preposition":
            return
        takes_any = self._takes_any_link(phrase, setting)
        while self.peek().tag == "preposition" and self.peek().lower not in {"than", "as"}:
            start, link = self.at, self.take_link()
            one_too_many = (
                phrase.links and link not in {"from", "to"} and (self.asking or link == "of")
            )
            linked = None
            if (link == "of" or takes_any) and not one_too_many:
                linked = self.phrase(setting & ~Setting.OBJECT)
            if not linked or (link != "of" and (linked.is_time or _is_unit(linked))):
                self.at = start
                break
            linked.nearby = link in NEARBY
            phrase.links.append((link, linked))

    def _takes_any_link(self, phrase: Phrase, setting: Setting) -> bool:
        if phrase.number:
            return False
        if phrase.determiner == "the" and any(map(self._singles_out, phrase.words)):
            return True  # "She climbed the highest peak in Fiji."
        inside_a_link = self.peek(-len(phrase.words) - 2).tag == "preposition"
        return Setting.OBJECT not in setting and (self.asking or not inside_a_link)

    def _singles_out(self, each: Word) -> bool:
        return each.lower.endswith("est") or (self.asking and bool(each.kind))

    def _attach_others(self, phrase: Phrase, setting: Setting) -> None:
        """The rest of "Ada, Bo and Cy". It is a list only as far as its last "and"."""
        end, others = self.at, []
        while self.take_joint():
            start, closes = self.at, self.peek(-1).lower == "and"
            other = self.noun(setting)
            if not other or not (other.name or self.asking) or self.peek().lower in {"of", "'s"}:
                break
            if self.peek().tag in VERBS and not (self.asking or Setting.VERB_OWED in setting):
                break  # "She met Ada and Bo left."
            other.text = self.text_since(start)
            others.append(other)
            if closes:
                phrase.others, end = list(others), self.at
        self.at = end


def looks_like_a_year(text: str) -> bool:
    return text.isdecimal() and len(text) in {3, 4}


def _is_a_measurement(text: str) -> bool:
    """True of "160 feet" and "about 5%". False of "1850" and "without students"."""
    found = re.fullmatch(r"(?:[a-z]+ )?\W?\d[\d,.]* ?(\D.*)?", text)
    return bool(found) and not _YEAR.search(text)


def _is_unit(phrase: Phrase) -> bool:
    return phrase.is_description and all(each.lower in UNITS for each in phrase.words)
