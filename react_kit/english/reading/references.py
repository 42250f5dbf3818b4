"""Keep track of what a page is about, so that "it", "she" and "the city" can be given a name."""

import re
from dataclasses import dataclass, field

from react_kit.english.frames import KIND, Frame
from react_kit.english.grammar import Clause, Phrase, named
from react_kit.english.lexicon import PLACES, listed, stems
from react_kit.english.measures import amount_in, says_which_way
from react_kit.english.words import Word, content, kinds_of, name_key, spell

_PARTS, _ANY_PLACE = stems(listed("parts")), stems(listed("any_place"))
_DIMENSIONS = {"height", "length", "width", "depth", "weight", "age"}
_SPEAKER = listed("grammar", "speaker")
_CALLED_SHE = stems(listed("called_she"))
_GENDERS = dict.fromkeys(listed("grammar", "masculine"), "he")
_GENDERS |= dict.fromkeys(listed("grammar", "feminine"), "she")


@dataclass(eq=False)
class Page:
    """What one passage says, and about what."""

    title: str
    said: list[tuple[Frame, str]] = field(default_factory=list)  # Each with its sentence.
    kinds: list[Word] = field(default_factory=list)  # What it has called its topic: city, port.
    is_person: bool | None = None
    pronoun: str = ""  # "he" or "she", once the page has used one for its topic.
    other_subject: bool = False  # Was the last sentence about someone else?
    last_named: Phrase | None = None
    has_a_place: bool = False
    mentioned: set[str] = field(default_factory=set)  # The senses of nouns used for other things.

    @property
    def topic(self) -> Phrase:
        return named(self.title)

    def add(self, frames: list[Frame], sentence: str) -> None:
        for frame in frames:
            self.said.append((frame, sentence))
            for role, phrase in frame.roles:
                self.has_a_place |= role == "where"
                if role != "doer":
                    self.mentioned.update(*(each.senses for each in phrase.words))
            if frame.words == (KIND,) and not frame.negated:
                self._note_kind(frame.roles[0][1], frame.roles[-1][1])
        if self.is_person is None and (sorts := kinds_of(self.kinds)):
            self.is_person = "person" in sorts

    def _note_kind(self, kind: Phrase, thing: Phrase) -> None:
        if thing.name == self.title:
            heads = [each.words[-1] for each in (kind, *kind.others) if each.words]
            self.kinds += [head for head in heads if head not in self.kinds]

    def is_called(self, noun: Word) -> bool:
        """Has the title, or a sentence, used this word for the topic?"""
        return noun.among(self.kinds) or noun.among(content(self.title))


def name_the_subject(page: Page, clause: Clause) -> None:
    """A subject that does not say whose it is belongs to the topic, or is the topic."""
    subject = clause.subject
    if page.other_subject and subject.is_owned and subject.words[-1].lower in _DIMENSIONS:
        clause.doubtful |= subject.links[0][1].pronoun == "its"  # "It has a wall. Its height..."
    if subject.links or (subject.others and name_key(subject.text) != name_key(page.title)):
        return
    if _is_the_title(page, subject):
        if subject.determiner == "the" and page.is_person is None:
            page.is_person = False
        subject.text, subject.name, subject.words = page.title, page.title, ()
    elif subject.determiner == "the" and subject.is_description:
        if _gives_an_attribute(page, clause):
            subject.links.append(("of", page.topic))  # "The capital is Suva."
    elif subject.words and not subject.name and _is_any_one(subject):
        subject.number, subject.text = "", spell(subject.words)
        subject.links.append(("of", page.topic))  # "A ticket costs 12 euros."


def _is_the_title(page: Page, subject: Phrase) -> bool:
    """On the page about Ada Lee, so are "Lee" and "Ada"."""
    title, said = name_key(page.title), name_key(subject.name or subject.text)
    if said.removesuffix("s") == title.removesuffix("s"):
        return True
    if not subject.name:
        return False
    first, last = title.partition(" ")[0], title.rpartition(" ")[2]
    if page.is_person is False:
        return said == last and subject.determiner == "the"
    return said in {first, last}


def _is_any_one(subject: Phrase) -> bool:
    return subject.determiner in {"a", "an", "each"} or subject.text.lower() == "one"


def _gives_an_attribute(page: Page, clause: Clause) -> bool:
    if clause.verb or not clause.objects or page.is_called(clause.subject.words[-1]):
        return False
    value = clause.objects[0]
    if says_which_way(value) and _means_the_topic(page, clause.subject, central=True):
        return False  # "The structure is 50 metres tall."
    return bool(value.name or value.number) or len(value.words) < 2


def turns_to_another(page: Page, clause: Clause) -> bool:
    """As "Its church is old" and "It has a bridge" do. "Its mayor is Ada" does not."""
    subject = clause.subject
    if page.is_person:
        return False
    if subject.pronoun == "it" and not subject.name:
        return True  # It is no clearer than it was.
    others = [each for link, each in clause.links if link != "by"]
    if clause.verb:
        others += clause.objects
    elif subject.is_owned and any(_names_a_part(each) for each in clause.objects):
        return True  # "Its main sight is the Tay Bridge."
    if any(map(_is_a_new_thing, others)):
        return True
    if not subject.is_description:
        return False
    is_a_thing = subject.determiner in {"a", "an"} or subject.words[-1].stem in _PARTS
    return is_a_thing and not any(each.name or each.number for each in clause.complements)


def _is_a_new_thing(phrase: Phrase) -> bool:
    """One that a later "it" could mean: "a church", but not "a mayor" or "an area of 5 acres"."""
    if not phrase.is_description or phrase.is_time or amount_in(phrase):
        return False
    head = phrase.words[-1]
    is_one = phrase.determiner in {"a", "an"} or (phrase.is_owned and head.stem in _PARTS)
    return is_one and head.kind not in {"person", "time"}


def _names_a_part(phrase: Phrase) -> bool:
    return phrase.determiner == "the" and any(w.stem in _PARTS for w in content(phrase.name)[-1:])


def resolve(page: Page, phrase: Phrase, central: bool) -> None:
    """Put in the name that a phrase stands for. `central` is a subject or an object."""
    if phrase.pronoun and phrase.pronoun not in _SPEAKER:
        meant = _antecedent(page, phrase.pronoun)
    else:
        meant = page.topic if _means_the_topic(page, phrase, central) else None
    if meant:
        phrase.text, phrase.name, phrase.words = meant.text, meant.name, ()


def _antecedent(page: Page, pronoun: str) -> Phrase | None:
    if pronoun.startswith("the"):  # they, them, their
        return None if kinds_of(page.kinds) & {"settlement"} else page.topic
    gender = _GENDERS.get(pronoun)
    if gender == "she" and any(each.stem in _CALLED_SHE for each in page.kinds):
        return page.topic
    if page.is_person is None:
        page.is_person = bool(gender)
    if gender and page.is_person:
        page.pronoun = page.pronoun or gender
    if bool(gender) != page.is_person or (gender and gender != page.pronoun):
        return page.last_named or (None if gender and page.is_person else page.topic)
    if page.other_subject and pronoun in {gender, "it"}:
        return None  # "Her sister Ana was a poet. She died young." It could be either.
    return page.topic


def _means_the_topic(page: Page, phrase: Phrase, central: bool) -> bool:
    """Is "the city" another way to say what the page is about?"""
    if phrase.determiner not in {"the", "this"} or not phrase.is_bare or not page.title:
        return False
    head, sorts = phrase.words[-1], kinds_of(page.kinds)
    if page.is_called(head):
        return len(phrase.words) < 3
    if len(phrase.words) > 1 or page.is_person or not page.said or head.kind in {"person", "time"}:
        return False
    if sorts & PLACES:
        return head.stem in _ANY_PLACE or (head.kind == "settlement" and head.kind in sorts)
    if head.kind and sorts:
        return head.kind in sorts
    if head.kind:  # "The town" on a page about a mill is the town that the mill is in.
        return not (head.kind in PLACES and page.has_a_place)
    # Any other bare noun is taken for the topic, unless it is a part or has been used for another.
    return central and not _is_a_part(head) and head.senses.isdisjoint(page.mentioned)


def _is_a_part(noun: Word) -> bool:
    is_plural = bool(re.search("[^s]s$", noun.lower))
    return noun.stem in _PARTS or (is_plural and noun.stem not in _ANY_PLACE)
