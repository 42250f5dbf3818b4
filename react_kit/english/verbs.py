"""Decide which words are verbs. "Paint" is one in "did she paint it", and not in "red paint"."""

from dataclasses import dataclass

from react_kit.english.lexicon import UNITS, Lexicon, listed
from react_kit.english.words import (
    ADVERBS,
    AUXILIARIES,
    EDGE,
    VERBS,
    Word,
    Words,
    at,
    word,
)

_PREDICATES = listed("predicates")
_NOUNS = {"name", "word"}
_STARTS_PHRASE = {"determiner", "name", "number", "owner", "date", "pronoun"}
_BEFORE_A_NOUN = {"determiner", "owner", "possessive", "preposition"}
_ASKS_FOR_A_NOUN = {"which", "what", "whose", "many", "much", "how"}
_OF_INTEREST = {"word", "wh", "conjunction", *AUXILIARIES}
_PERFECT_OR_PASSIVE = {"be", "have"}


def mark_verbs(words: Words, lexicon: Lexicon, clauses: int = 1) -> Words:
    """Go from left to right, counting the clauses that still lack their verb."""
    marked = [each for each in words if each.tag != "filler" or each.lower == "later"]
    lacking, after_do = clauses, False
    for index, each in enumerate(marked):
        if each.tag not in _OF_INTEREST:
            continue
        previous = _previous(marked, index)
        before, after = at(marked, previous), at(marked, index + 1)
        if _is_relative(marked, index):
            lacking += 1
        elif each.tag == "conjunction" and before.text == "," and after.tag in _STARTS_PHRASE:
            lacking = max(lacking, clauses)  # "..., and the town grew"
        elif each.tag in {"do", "modal"}:
            after_do = True
        elif each.tag in _PERFECT_OR_PASSIVE:
            lacking = max(0, lacking - 1)
            after_do = after_do and each.lower not in {"be", "have"}
        elif each.tag == "word":
            spot = _Spot(before, each, after, _is_relative(marked, previous), lexicon)
            if after_do and spot.completes_do():
                marked[index], after_do = _plain_verb(each, lexicon), False
            elif spot.is_verb(wanted=lacking > int(after_do)):
                marked[index] = each._replace(tag="verb")
            else:
                continue
            if lacking and spot.is_main_verb():
                lacking -= 1
    if after_do or (clauses and not any(each.tag in VERBS for each in marked)):
        guess = _guess_verb(marked, after_do)
        if guess is not None:
            marked[guess] = marked[guess]._replace(tag="verb")
    return tuple(marked)


@dataclass
class _Spot:
    """A word that may be a verb, with its neighbours."""

    before: Word
    word: Word
    after: Word
    relative: bool  # Does it follow the "which" of "the town which..."?
    lexicon: Lexicon

    def __post_init__(self) -> None:
        self.plain = self.word.lower in self.lexicon.verbs
        self.past = self.lexicon.is_past(self.word.lower)
        self.present = self.lexicon.is_present(self.word.lower)
        following = "" if self.after.tag == "name" else self.after.lower  # Alfred is no past tense.
        self.past_follows = self.lexicon.is_past(following)
        self.present_follows = self.lexicon.is_present(following)
        self.phrase_follows = self.after.tag in _STARTS_PHRASE

    def is_main_verb(self) -> bool:
        """Not so in "was built", where "was" has been counted, or in "Built in 1820, it..."."""
        opens = self.before is EDGE and (self.past or self.word.lower in _PREDICATES)
        return self.before.tag not in _PERFECT_OR_PASSIVE and not opens

    def completes_do(self) -> bool:
        """Is it the verb that "did" is waiting for?"""
        before, after = self.before, self.after
        if self.relative or not self.plain:
            return False
        if before.tag not in {*_NOUNS, "pronoun", "do", "modal", "number"}:
            return False
        if after.lower == "have" or (after.lower in self.lexicon.verbs and before.tag == "word"):
            return False  # In "did the ferry tour start", it is the last word that could be one.
        return after.tag not in {"possessive", "wh"} and (
            after.lower != "of" or before.tag == "name"
        )

    def is_verb(self, wanted: bool) -> bool:
        """`wanted` says that a clause still lacks its verb. The first rule that applies decides."""
        before, after, lower = self.before, self.after, self.word.lower
        if before.tag == "preposition" and self.past and after.tag in {"symbol", "preposition"}:
            return before.lower != "of"  # "When was the club that she plays for founded?"
        if before.tag in _BEFORE_A_NOUN or after.tag == "possessive":
            return False  # "the paint"
        if before.tag == "number" and (lower in UNITS or after.tag == "word" or not self.past):
            return False  # "40 seats"
        if lower in _PREDICATES and after.tag == "preposition" and after.lower != "of":
            return before.tag != "word" or lower != "home"  # "famous for", but "a care home for"
        if before.tag in _PERFECT_OR_PASSIVE:  # "was built", "is run by", "is flowing"
            going_on = lower.endswith("ing") and self.word.stem in self.lexicon.verbs
            return self.past or going_on or (after.lower == "by" and before.tag == "be")
        if before.lower in _ASKS_FOR_A_NOUN and not self.relative:
            return self.phrase_follows and (self.past or self.present)  # "What caused the fire?"
        if before.lower == "who" or before.tag == "pronoun":
            return lower not in ADVERBS and (wanted or self.past)  # "Who paints it?"
        if before.tag == "verb" and after.tag == "word" and self.past:
            return False  # "It sells dried fruit."
        if self.relative and lower.endswith("s") and after.tag == "word" and not self.past_follows:
            return not self.present_follows  # "the firm that cans fruit"
        if self.past:  # But in "is a small walled town" it describes the town.
            return wanted or after.tag != "word" or before.tag != "word"
        return self._is_present_verb(wanted)

    def _is_present_verb(self, wanted: bool) -> bool:
        """The hard case, since "plants" and "plant" are as likely to be nouns."""
        before, after, lower = self.before, self.after, self.word.lower
        if after.tag in AUXILIARIES or (after.lower == "of" and lower != "consists"):
            return False  # "plants are", "plants of"
        if before.text in {".", "?"}:  # "Plant a tree."
            return wanted and (self.plain or self.phrase_follows) and not self.past_follows
        if before.tag == "conjunction" or before.text == ",":  # "... and plants trees"
            takes_a_noun = before.tag == "conjunction" and after.tag == "word" and self.present
            goes_on = self.phrase_follows or after.tag == "preposition" or takes_a_noun
            return (self.present or self.plain) and goes_on
        if before.tag == "name" and self.present and after.tag in {"preposition", "symbol"}:
            return True  # "the town Ada comes from"
        if not wanted or (self.past_follows and not self.relative and before.tag == "word"):
            return False  # "The tea plants died."
        if self.present:
            return not (before.tag == "word" and self.present_follows)  # "The firm plants trees."
        plural = before.lower.endswith("s") or before.lower in {"people", "staff"} or self.relative
        if self.plain and (plural or before.tag == "name"):
            return not (self.present_follows or self.past_follows)  # "Farmers plant trees."
        after_its_subject = before.tag == "name" and after.tag != "word"
        return lower.endswith("s") and (self.phrase_follows or after_its_subject)  # "Ada zorbs Bo."


def _previous(words: list[Word], index: int) -> int:
    """Where the word before is, looking past the adverb in "she first climbed"."""
    before = at(words, index - 1)
    skip = before.tag == "negation" or before.lower in ADVERBS
    return index - 2 if skip and index > 1 else index - 1


def _is_relative(words: list[Word], index: int) -> bool:
    """Is this the "which" of "the town (in) which...", and not of "Which town...?"."""
    if at(words, index).tag != "wh":
        return False
    before = at(words, index - 1)
    if before.tag == "preposition":
        before = at(words, index - 2)
    return before.tag in _NOUNS or before.text == ","


def _plain_verb(each: Word, lexicon: Lexicon) -> Word:
    """After "did", "found" is not the past of "find". It means what "founding" means."""
    if lexicon.plain_form.get(each.lower, each.lower) != each.lower:
        each = word(each.lower + "ing", lexicon)._replace(text=each.text, lower=each.lower)
    return each._replace(tag="verb")


def _guess_verb(words: list[Word], after_do: bool) -> int | None:
    """No known verb was found, so go by position: straight after a name, or else at the end."""
    plain = [index for index, each in enumerate(words) if each.tag == "word"]
    after_name = [index for index in plain if at(words, index - 1).tag == "name"]
    if after_do and plain:
        return (after_name or plain)[-1]  # "When did Ada zorb?"
    if after_name and after_name[0] < len(words) - 1 and words[after_name[0]].lower.endswith("s"):
        return after_name[0]  # "Ada zorbs fruit."
    return None
