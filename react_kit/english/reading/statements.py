"""Cut a sentence into the clauses that it states."""

import re
from functools import lru_cache
from itertools import takewhile

from react_kit.english.clauses import Parser
from react_kit.english.cursor import TooHardError
from react_kit.english.grammar import Clause, Phrase
from react_kit.english.lexicon import Lexicon, listed
from react_kit.english.phrases import Setting
from react_kit.english.reading.observations import signed
from react_kit.english.splitting import split
from react_kit.english.verbs import mark_verbs
from react_kit.english.words import VERBS, Words, has, name_key
from react_kit.spelling import fold

MAX_WORDS, MAX_LENGTH = 120, 2000  # A longer sentence is passed over.
_THERE = re.compile(r"(?<=[a-z]) there\b(?! (?:is|are|was|were))")  # "She died there."
_NAMING = listed("naming")
_HOW_OFTEN = {"a", "each", "every"}  # "40 visitors a year"
_DOUBT = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(listed('doubt'))))})\b")


def statements(sentence: str, titles: tuple[str, ...], lexicon: Lexicon) -> list[Clause]:
    """The clauses of a sentence, up to the point where it gets too hard to follow."""
    if len(sentence) > MAX_LENGTH:
        return []
    folded = fold(sentence)
    names = tuple(each for each in titles if name_key(each).partition(" ")[0] in folded)
    if not (words := _words(sentence, names, lexicon)):
        return []
    try:
        clauses = _SentenceParser(words, asking=False).sentence()
    except TooHardError:
        return []
    return [clause for clause in clauses if clause.subject.text or clause.subject.pronoun]


@lru_cache(maxsize=4096)  # Different searches return the same sentence.
def _words(sentence: str, names: tuple[str, ...], lexicon: Lexicon) -> Words:
    """Its words with the verbs marked, or none if it states nothing that we can use."""
    words = split(_THERE.sub(" in it", signed(sentence)), names, lexicon)
    if not words or len(words) > MAX_WORDS or words[-1].text == "?" or _is_in_doubt(words):
        return ()
    return mark_verbs(words, lexicon)


def _is_in_doubt(words: Words) -> bool:
    """As in "Ada allegedly built it", or "It floods if it rains"."""
    return bool(_DOUBT.search(" ".join(each.lower for each in words if each.tag != "name")))


class _SentenceParser(Parser):
    def sentence(self) -> list[Clause]:
        clauses: list[Clause] = []
        opening: list[tuple[str, Phrase]] = []
        subject, read_to = Phrase(), len(self.words)
        self.take_word(",")  # What is left of "Today, ...".
        if self.peek().tag == "verb":  # "Founded in 1820, the city..."
            while clause := self.predicate(subject, passive=True):
                clauses.append(clause)
                if not self.take_word("and"):
                    break
            if not clause or not self.take_word(","):
                return []
        elif not self.hedge_ahead() and (link := self.take_link()):  # "In 1820, the city..."
            if not (linked := self.phrase(Setting.OBJECT)):
                return []
            opening.append((link, linked))
            self.take_word(",")
        else:
            self._skip_how_often()
        while True:
            if not clauses or self.peek().tag not in VERBS:  # Or else the last subject goes on.
                if not (phrase := self.phrase(Setting.VERB_OWED)):
                    break
                if clauses and not subject.text:
                    phrase = _as_described(phrase)
                    for each in clauses:
                        each.subject = phrase
                subject, said_in_passing = self._apposition(phrase)
                clauses += said_in_passing
            if not (clause := self.predicate(subject)):
                break
            if clauses and _stays_passive(clauses[-1], clause):
                clause.passive = True
            clause.doubtful |= self._leaves_words_over(clause) or self.is_qualified
            self.is_qualified, read_to = False, self.at
            clause.links += opening
            opening = []
            clauses.append(clause)
            if not self.take_joint(",;", ("and", "but")):
                break
        if _may_qualify(self.words[read_to:]) and not _says_what_it_is(clauses[-1]):
            clauses[-1].doubtful |= not has(clauses[-1].verb, *_NAMING)
        return clauses

    def _leaves_words_over(self, clause: Clause) -> bool:
        """Words that were not read may undo the clause: "... or Bo", "... until she left"."""
        if any(link == "than" for link, _ in clause.links):
            return True
        if self.peek().lower == "or":  # But a thing that is called A or B has both names.
            return not has(clause.verb, *_NAMING)
        if _says_what_it_is(clause):
            return False
        says_how_often = self.peek().lower in _HOW_OFTEN
        return self.peek().tag not in {"symbol", "conjunction"} and not says_how_often

    def _skip_how_often(self) -> None:
        """As in "Every autumn, it floods"."""
        subject_follows = self.peek(2).tag in {"pronoun", "name", "determiner", "symbol"}
        if self.take_word("every", "each") and subject_follows:
            self.next()
            self.take_word(",")

    def _apposition(self, subject: Phrase) -> tuple[Phrase, list[Clause]]:
        """In "Its capital, Suva, is large", the subject is Suva, and Suva is its capital."""
        start = self.at
        if (
            self.take_word(",")
            and (other := self.phrase(Setting.VERB_OWED))
            and self.take_word(",")
        ):
            better = other if other.name and not subject.name else subject
            return better, [Clause(subject, objects=[other])]
        self.at = start
        return subject, []


def _may_qualify(unread: Words) -> bool:
    """As ", not counting students" does. "And..." only adds, and ", not by Bo" only denies."""
    rest = [w for w in takewhile(lambda w: w.text != ".", unread) if w.tag != "symbol"]
    if not rest or rest[0].lower == "and" or unread[0].lower in _HOW_OFTEN:
        return False
    return rest[0].lower != "not" or any(w.tag not in {"preposition", "name"} for w in rest[1:])


def _says_what_it_is(clause: Clause) -> bool:
    """Whatever follows "It is a town", it is one."""
    return not clause.verb and any(each.determiner in {"a", "an"} for each in clause.objects)


def _as_described(subject: Phrase) -> Phrase:
    """In "Built in 1820, the old pile is...", the old pile is what the page is about."""
    return (
        Phrase("it", pronoun="it") if subject.determiner == "the" and subject.is_bare else subject
    )


def _stays_passive(earlier: Clause, clause: Clause) -> bool:
    """As in "It was designed by Ada and built by Bo"."""
    has_a_doer = any(link == "by" for link, _ in clause.links)
    return (earlier.passive or not earlier.verb) and has_a_doer and not clause.objects
