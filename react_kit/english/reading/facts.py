"""All that the mock has read so far in this prompt. It knows nothing else."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from react_kit.english.frames import KIND, Frame
from react_kit.english.grammar import Phrase, members
from react_kit.english.lexicon import Lexicon
from react_kit.english.reading.observations import TITLE
from react_kit.english.reading.pages import read_pages
from react_kit.english.words import Word, content, name_key
from react_kit.protocol.messages import Status
from react_kit.protocol.moves import Action
from react_kit.protocol.transcript import Turn
from react_kit.spelling import fold, namesake_in

MAX_READ = 20_000  # Characters of one observation. The rest is passed over.

_NUMBERED = re.compile(r" (?:[ivx]+|\d+) $")


class Fact(NamedTuple):
    frame: Frame
    sentence: str
    turn: Turn


class Facts:
    def __init__(self, turns: Iterable[Turn], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        results = [(turn, readable(turn.observation or "")) for turn in turns if from_a_tool(turn)]
        self._texts = [text for _, text in results]
        found = [title for _, text in results for title in TITLE.findall(text)]
        self.titles = {name_key(title): title for title in found if self._is_a_name(title)}
        self.names = dict(self.titles)  # Those of pages, and those in their sentences.
        self.all: list[Fact] = []
        self._by_sense: dict[str, list[int]] = defaultdict(list)
        self._is_person: dict[str, bool] = {}
        self._kinds: dict[str, list[Word]] = defaultdict(list)
        self._descriptions: dict[str, list[Word]] = defaultdict(list)
        self._aliases: dict[str, str] = {}
        self._identities: dict[Phrase, str] = {}
        titles = tuple(self.titles.values())
        for turn, text in results:
            for page in read_pages(text, _about(turn), titles, lexicon):
                self._is_person.setdefault(name_key(page.title), bool(page.is_person))
                for frame, sentence in page.said:
                    self._add(Fact(frame, sentence, turn))

    def related(self, words: Iterable[Word]) -> list[Fact]:
        """The facts whose relation has a word like one of these, in the order they were read."""
        found = {
            n for each in words for sense in each.senses for n in self._by_sense.get(sense, ())
        }
        return [self.all[number] for number in sorted(found)]

    def kinds(self, thing: Phrase) -> list[Word]:
        """What a page has called it: city, novel."""
        return self._kinds.get(self.identity(thing), []) if thing.name else list(thing.words[-1:])

    def identity(self, thing: Phrase) -> str:
        """One key for a thing, whether it is called Lee or Ada Lee."""
        if thing not in self._identities:
            self._identities[thing] = self._identify(thing)
        return self._identities[thing]

    def unaccounted(self, thing: Phrase, told: Frame) -> list[Word]:
        """The words beside a name that nothing has said of it: the "baby" of "a baby giraffe"."""
        if not thing.name or thing.others:
            return []
        key = self.identity(thing)
        said = [*self._descriptions.get(key, ()), *content(key), *content(thing.name)]
        said += [each for _, phrase in told.roles if phrase.name for each in phrase.words]
        return [each for each in thing.words if not each.among(said) and not each.kind]

    def _add(self, fact: Fact) -> None:
        frame = fact.frame
        for each in (*frame.words, *frame.heads):
            for sense in each.senses:
                self._by_sense[sense].append(len(self.all))
        self.all.append(fact)
        for _, phrase in frame.roles:
            for member in members(phrase):
                if member.name[:1].isupper() and self._is_a_name(member.name):
                    self.names.setdefault(name_key(member.name), member.name)
        if frame.words == (KIND,) and not frame.negated and len(frame.roles) == 2:
            (_, kind), (_, thing) = frame.roles
            for member in members(kind):
                if member.name and thing.name:  # "It is known as Pip."
                    self._aliases[name_key(member.name)] = name_key(thing.name)
                self._kinds[name_key(thing.name)] += member.words[-1:]
                self._descriptions[name_key(thing.name)] += content(member.text)

    def _is_a_name(self, title: str) -> bool:
        """A page called "Depth of Lake Orn" is about the depth of something else."""
        first, _, rest = title.lower().partition(" ")
        return not (rest.startswith("of ") and self._lexicon.is_measure(first))

    def _identify(self, thing: Phrase) -> str:
        whole = name_key(thing.text)
        if thing.determiner == "the" and (longer := self._also_called(whole)):
            return longer
        if whole in self.names or thing.others:
            return self._aliases.get(whole, whole)
        key = name_key(thing.name) or whole
        if key in self.names and (not thing.words or self._fits(thing, key)):
            return self._aliases.get(key, key)
        for said in whole, key:
            close = [title for title in self.titles if self._short_for(said, title)]
            if len(close) == 1 and (said == whole or self._fits(thing, close[0])):
                return close[0]
        return whole if key in self.titles else key

    def _also_called(self, key: str) -> str:
        """If a page opens "Orn is a firm", with no "the", then "the Orn" is the Orn River."""
        longer = [title for title in self.titles if title.startswith(f"{key} ")]
        has_no_article = any(f"[{key}] {key} " in fold(text) for text in self._texts)
        return longer[0] if longer and has_no_article else ""

    def _fits(self, thing: Phrase, key: str) -> bool:
        """Here "the Orn river" is the Orn, but "the Suva museum" is not Suva."""
        after = content(thing.text.rpartition(thing.name)[2]) if thing.name else ()
        kinds = self._kinds.get(key)
        if not after or not kinds:
            return True
        noun = after[-1]
        return noun.among([*kinds, *content(key)]) or bool(noun.kind and noun.kind == kinds[0].kind)

    def _has_a_namesake(self, said: str, title: str) -> bool:
        """Once we have read of Ada Kim, "Ada" need not be Ada Lee."""
        return bool(self._is_person.get(title)) and any(
            namesake_in(text, said, title) for text in self._texts
        )

    def _short_for(self, said: str, title: str) -> bool:
        """Is one a shorter way to say the other?"""
        before, comma, _ = self.titles[title].partition(", ")
        if comma and set(name_key(before).split()) <= set(said.split()) <= set(title.split()):
            return True  # "Bo Lee" for "Lee, Mr. Bo".
        if not said or (said not in title and title not in said):
            return False
        short, long = sorted([f" {said} ", f" {title} "], key=len)
        if not (long.startswith(short) or long.endswith(short)):
            return False
        dropped, kinds = content(long.replace(short, " ", 1)), self._kinds.get(title, [])
        if not self._is_person.get(title) and _NUMBERED.search(long) and long.startswith(short):
            return False  # The Petrel II is another ship than the Petrel.
        if len(said) > len(title):  # "River Orn" for Orn, or "Queen Ada" for Ada.
            return all(each.among(kinds) or each.kind == "person" for each in dropped)
        if long.startswith(short) and self._has_a_namesake(said, title):
            return False
        if self._is_person.get(title) or long.startswith(short):  # "Lee", or "Acme" for Acme Mills.
            return True
        return all(each.among(kinds) or each.kind for each in dropped)  # "Orn" for River Orn.


def from_a_tool(turn: Turn) -> bool:
    """False if our own code wrote the observation, as an error, a refusal or feedback."""
    return isinstance(turn.move, Action) and turn.status is Status.OK


def readable(observation: str) -> str:
    """As many whole lines or sentences as we read. Half of one could say something else."""
    if len(observation) <= MAX_READ:
        return observation
    end = max(observation.rfind(mark, 0, MAX_READ) for mark in ("\n", ". "))
    return observation[: end + 1]


def _about(turn: Turn) -> str:
    """What the tool was asked about."""
    given = turn.move.input if isinstance(turn.move, Action) else ""
    return (given if isinstance(given, str) else str(next(iter(given.values()), "")))[:200]
