"""When two wordings are the same thing, the same relation, or the same role."""

from react_kit.english.frames import LOCATED, Frame
from react_kit.english.grammar import Phrase, members
from react_kit.english.lexicon import (
    DATA,
    DIRECTIONS,
    OPTIONAL,
    RESTRICTIVE,
    SIZES,
    UNITS,
    listed,
    stems,
)
from react_kit.english.reading.facts import Facts
from react_kit.english.reading.values import size_of
from react_kit.english.words import Word, at, content, is_superlative, kinds_of, name_key

_MUTUAL, _HOLDING = stems(listed("mutual")), stems(listed("holding"))
_HARMLESS = OPTIONAL | stems(listed("harmless"))
_PROVIDING = stems(listed("providing"))
_NEAR_ROLES = [
    {"to", "into"},
    {"after", "for"},
    {"of", "from"},
    {"target", "over"},
    {"for", "where", "with"},
]

# Things


def same_thing(wanted: Phrase, told: Phrase, facts: Facts) -> bool:
    if wanted.inexact or told.inexact:
        return (wanted.text, wanted.words) == (told.text, told.words)
    if wanted.date and told.date:  # 1920 agrees with 5 May 1920.
        return all(a == b or not a or not b for a, b in zip(wanted.date, told.date, strict=True))
    if wanted.is_time and told.is_time:  # And so does May.
        return f" {name_key(wanted.text)} " in f" {name_key(told.text)} "
    if wanted.number or told.number:
        return bool(wanted.number and told.number) and size_of(wanted) == size_of(told)
    if facts.identity(wanted) in map(facts.identity, (told, *members(told))):
        return True
    if told.name or not told.words:
        return False
    any_one = wanted.determiner in {"a", "an"} and not wanted.links  # A port in Orn is a port.
    return _same_description(wanted, told) and (any_one or _same_owner(wanted, told, facts))


def _same_description(wanted: Phrase, told: Phrase) -> bool:
    """Here "pears" are "sweet pears", but "the mill" is not "the old mill"."""
    said = wanted.words if wanted.is_description else content(wanted.text)
    if not said or not said[-1].like(told.words[-1]):
        return False
    narrower = any(each.stem in RESTRICTIVE and not each.among(said) for each in told.words[:-1])
    return not narrower and all(each.among(told.words) for each in said)


def _same_owner(wanted: Phrase, told: Phrase, facts: Facts) -> bool:
    """The roof of one house is not another's. "Its eggs", in a question, may be anyone's."""
    if owners := _owners(wanted):
        return any(same_thing(owners[0], each, facts) for each in _owners(told))
    return bool(wanted.links) or not any(each.name for each in _owners(told))


def _owners(phrase: Phrase) -> list[Phrase]:
    return [linked for _, linked in phrase.links if linked.name or not linked.pronoun]


def is_a(thing: Phrase, kind: Word, facts: Facts) -> bool | None:
    """None if nothing has said what it is."""
    kinds = facts.kinds(thing)
    if kind.among(kinds) or (kind.lower in {"city", "town"} and "settlement" in kinds_of(kinds)):
        return True
    # Lake Orn is a lake unless a page says that it is a town. The Duchy of Orn is always a duchy.
    in_its_name = kind.among(thing.words) or kind.lower in name_key(thing.name).split()
    if in_its_name and (not kinds or " of " in thing.name):
        return True
    return False if kinds else None


# Relations


def relation_cost(asked: Frame, told: Frame) -> int | None:
    """How far "wrote" is from "is the author of". None if they are different relations."""
    if not told.words or asked.negated != told.negated or not _same_head(asked, told):
        return None
    exact = {each.stem for each in told.words}
    synonyms = [each for each in asked.words if each.stem not in exact]
    missing = [each for each in asked.words if not each.among(told.words)]
    spare = [each for each in told.words if not each.among(asked.words) and each.lower not in UNITS]
    return 4 * len(synonyms) + 2 * len(missing) + len(spare) * (told.form != "measure")


def words_left_over(asked: Frame, told: Frame) -> list[Word]:
    """The words of either relation that the other does not account for: "hot", "deputy"."""
    missing = [each for each in asked.words if not each.among(told.words)]
    spare = [each for each in told.words if not each.among(asked.words)]
    if told.form != "measure":  # "Cold" and "hot" both ask for a temperature, and there it ends.
        ways = {DIRECTIONS.get(each.lower) for each in told.words}
        missing += [
            w
            for w in asked.words
            if DIRECTIONS.get(w.lower) not in {None, *ways} and w not in missing
        ]
    return [each for each in missing if not _can_do_without(each, asked, told)] + [
        each for each in spare if _narrows(each, asked, told)
    ]


def _same_head(asked: Frame, told: Frame) -> bool:
    if told.form == "measure":
        return asked.is_attribute and any(head.among(asked.words) for head in told.heads)
    if asked.form == "noun" != told.form and told.words[-1].like(LOCATED):
        return asked.words[-1].stem == LOCATED.stem  # What is based in a land is not its base.
    return asked.form != "measure" and told.words[-1].like(asked.words[-1])


def _narrows(spare: Word, asked: Frame, told: Frame) -> bool:
    """Does this word of the fact make it another fact? Its wing length is not its length."""
    says_how_measured = spare.lower in UNITS or spare.lower in SIZES or spare.lower in DATA["units"]
    if spare.tag == "symbol" or (told.form == "measure" and says_how_measured):  # "40 years old"
        return False
    if not told.is_attribute:  # But "she first climbed it" does say who climbed it.
        return spare.stem in RESTRICTIVE and spare.lower not in {"first", "last"}
    if spare.stem in RESTRICTIVE or is_superlative(spare):
        return True
    if told.form == "measure":  # The verb in "it covers 5 acres" names no other thing.
        following = at(told.words, told.words.index(spare) + 1)  # "Engine weight"
        is_counted = spare in told.roles[0][1].words
        return (
            spare.tag != "verb"
            and spare.stem not in _HARMLESS
            and not is_counted
            and (
                (following.among(told.heads) and following.among(asked.words))
                or not spare.among(told.heads)
            )
        )
    # A hot desert in Orn is a desert in Orn. The largest hot desert need not be the largest.
    is_one_of_many = told.one_of_many and not any(map(is_superlative, told.words))
    return spare.stem not in _HARMLESS and not is_one_of_many


def _can_do_without(missing: Word, asked: Frame, told: Frame) -> bool:
    """May the fact leave out this word of the question?"""
    if missing.stem in OPTIONAL:
        is_picked_out = asked.form == "noun" or any(w.stem in RESTRICTIVE for w in told.words)
        return missing.lower not in {"first", "number"} or not is_picked_out
    told_verbs = [each for each in told.words if each.tag == "verb"]
    if asked.form != "measure" or not all(each.among(asked.words) for each in told_verbs):
        return False
    if missing.tag == "verb":
        # "It has 40 guests" says how many it can sleep. Its height is not how high it can fly.
        asks_for_a_size = any(each.lower in SIZES and each.lower != "fast" for each in asked.words)
        return not asks_for_a_size and not told_verbs and missing.stem in _PROVIDING
    _, amount = told.roles[0]  # "Its capacity is 40" says how many cars it holds.
    has_a_verb = any(each.tag == "verb" for each in asked.words)
    return has_a_verb and not amount.words and missing.lower not in UNITS


# Roles


def same_role(wanted: str, role: str, asked: Frame, told: Frame) -> bool:
    """Does `role` in the fact play the part that `wanted` plays in the question?"""
    if wanted == role:
        return True
    pair, verbs = {wanted, role}, {asked.words[-1].stem, told.words[-1].stem}
    if "when" in pair or (told.form == "measure" and pair & {"doer", "target"}):
        return False
    if "any" in pair:  # When Ada "began" is when she was born, and not when she built a mill.
        return bool(pair & {"doer", "target"}) and not (role == "doer" and _acts_on_another(told))
    if pair == {"doer", "where"}:  # The museum keeps it, and it is kept in the museum.
        return bool(verbs & _HOLDING)
    if verbs & _MUTUAL:  # Ada married Bo, and Bo married Ada.
        return "where" not in pair or "star" in verbs
    if pair == {"doer", "target"}:  # The bridge opened, and the bridge was opened.
        active, passive = (asked, told) if wanted == "doer" else (told, asked)
        asks_who = any(phrase.gap and name in pair for name, phrase in asked.roles)
        by_another = asks_who and "doer" in dict(passive.roles)
        return active.form == "intransitive" and passive.form != "noun" and not by_another
    forms = {asked.form, told.form}
    if (
        (len(verbs) > 1 or "noun" in forms)
        and "target" in pair
        and pair & {"for", "where", "to", "with"}
    ):
        # A player *of* a club plays *for* it, and one who attends a school studies *at* it.
        return "intransitive" in forms and LOCATED not in (asked.words[-1], told.words[-1])
    return any(pair <= roles for roles in _NEAR_ROLES)


def _acts_on_another(frame: Frame) -> bool:
    """Not so in "it opened its doors"."""
    targets = [phrase for role, phrase in frame.roles if role == "target"]
    return not all(each.text.startswith(("its ", "his ", "her ", "their ")) for each in targets)
