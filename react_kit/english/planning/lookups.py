"""Plan the look-ups in a clause or a phrase: "the mayor of the city where she was born"."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from react_kit.english.clauses import Parser
from react_kit.english.cursor import TooHardError
from react_kit.english.frames import Frame, is_kind
from react_kit.english.grammar import Clause, Phrase, named
from react_kit.english.lexicon import DATA, PEOPLE, RESTRICTIVE, Lexicon, listed
from react_kit.english.meaning import event_frame, frames, noun_frames
from react_kit.english.planning.plan import FirstOf, Given, It, Lookup, Node, first_of
from react_kit.english.verbs import mark_verbs
from react_kit.english.words import Words, is_superlative, spell, word

MAX_EFFORT = 40_000  # Words parsed for one question, counting each way of taking them.
_SPEAKER, _VAGUE_SIZES = listed("grammar", "speaker"), listed("vague_sizes")


class Lookups:
    """The base of the planner. Each method gives None for words that it cannot read."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.earlier: Node | None = None  # The part before this one, in a two-part question.
        self.meant: Node | None = None  # Who "she" is in "How old was Ada when she died?"
        self.about_the_past = False
        self._effort = 0

    @contextmanager
    def meaning(self, subject: Node | None) -> Iterator[None]:
        """Within this block, pronouns stand for `subject`."""
        before, self.meant = self.meant, subject
        yield
        self.meant = before

    def spend(self, words: Words) -> None:
        self._effort += len(words)
        if self._effort > MAX_EFFORT:
            raise TooHardError

    # From words

    def clause(self, words: Words, gap: Phrase | None = None) -> Clause | None:
        self.spend(words)
        clause = Parser(mark_verbs(words, self.lexicon), asking=True).question(gap)
        if clause is None or clause.doubtful or clause.negated:
            return None
        nobody = clause.subject.pronoun in {"it", "they", "you"} or clause.subject.text == "people"
        in_a_place = clause.links and clause.links[0][0] == "in"
        if nobody and in_a_place and not (self.earlier or self.meant):
            if not clause.verb:  # "How hot is it in Suva?"
                _, clause.subject = clause.links.pop(0)
            elif clause.objects:  # "What do they speak in Fiji?"
                clause.subject, clause.passive = clause.objects.pop(), True
        return clause

    def phrase(self, words: Words) -> Phrase | None:
        self.spend(words)
        parser = Parser(mark_verbs(words, self.lexicon, clauses=0), asking=True, gap_allowed=False)
        phrase = parser.phrase()
        return phrase if parser.done else None

    def thing(self, words: Words) -> Node | None:
        phrase = self.phrase(words)
        return self.node(phrase) if phrase else None

    def wh_question(self, words: Words, gap: Phrase | None = None) -> Lookup | None:
        """A question with a gap in it: "Who wrote Tides?"."""
        clause = self.clause(words, gap)
        if not clause or not clause.gap:
            return None
        asked = clause.gap.links[0][1] if clause.gap.gap == "whose" else clause.gap
        if _only_asks_for_its_subject(clause, asked):
            node = self.node(clause.subject)
            if isinstance(node, Lookup):
                return node
        text = f"when {spell(words)}" if gap else f"{spell(words)}?"
        return self.lookup(text, frames(clause), asked, clause.subject)

    def event(self, words: Words) -> Lookup | None:
        """When something happened: "Rome was founded", "was Rome founded", "Ada's birth"."""
        gap = Phrase(gap="when")
        if lookup := self.wh_question(words, gap):
            return lookup
        if phrase := self.phrase(words):
            return self.lookup(f"when {phrase.text} was", [event_frame(phrase, gap)], gap)
        return None

    # From phrases

    def description(self, phrase: Phrase) -> Node | None:
        """A phrase with no question round it: "Fiji's capital", "Fiji population", "Suva"."""
        if not isinstance(node := self.node(phrase), Given):
            return node
        if phrase.number:
            return None if phrase.words or phrase.links else node
        gap, options = Phrase(gap="what"), []
        if phrase.words:
            noun = Phrase(
                words=phrase.words, links=[("of", named(phrase.name))] if phrase.name else []
            )
            options.append(self.lookup(phrase.text, list(noun_frames(noun, gap)), gap))
        if not (phrase.words and phrase.name):
            options.append(self.lookup(f"what {phrase.text} is", [is_kind(phrase, gap)], gap))
        return first_of(*options)

    def node(self, phrase: Phrase) -> Node | None:
        """How to get the value of a phrase."""
        if phrase.pronoun:
            return self._pronoun(phrase.pronoun)
        if not phrase.is_description:
            return None if phrase.gap else Given(phrase)
        if phrase.clause:
            return self._picked_out_by(phrase.clause, phrase)
        if [link for link, linked in phrase.links if linked.is_amount] == ["of"]:
            amount = phrase.links[0][1]  # "A bill of 80" is 80.
            return Given(replace(amount, words=(*amount.words, *phrase.words)))
        only_dated = all(linked.is_time for _, linked in phrase.links)
        if only_dated and not any(map(is_superlative, phrase.words)):
            return Given(phrase)  # "The otter" is as good as a name.
        if len(phrase.words) == 1 and phrase.words[0].stem in PEOPLE:
            phrase = replace(phrase, words=(word("population"),))
        in_a_place = (
            phrase.links and phrase.links[0][0] != "of"
        )  # "The museum in Suva" is a museum.
        gap = Phrase(gap="what", words=phrase.words[-1:] if in_a_place else ())
        return self.lookup(phrase.text, list(noun_frames(phrase, gap)), gap)

    def lookup(
        self, text: str, readings: list[Frame], gap: Phrase, subject: Phrase | None = None
    ) -> Lookup | None:
        """A look-up for the gap in these frames, with a plan for each of their other phrases."""
        readings = [each for each in readings if each.words and each.role_of(gap)]
        if not readings:
            return None
        if readings[0].form == "noun":  # No other reading may lose the "second" of "second mayor".
            narrowing = [each for each in readings[0].words[:-1] if each.lower != "home"]
            readings = [
                r for r in readings if all(w.among((*r.words, *gap.words)) for w in narrowing)
            ]
        if spell(readings[0].words).lower() in _VAGUE_SIZES:
            readings = [replace(readings[0], words=(word(each),)) for each in DATA["sizes"].split()]
        if self.about_the_past:
            readings = [replace(each, any_time=True) for each in readings]
        phrases = [phrase for each in readings for _, phrase in each.roles if phrase is not gap]
        parts: dict[Phrase, Node] = {}
        for phrase in sorted(dict.fromkeys(phrases), key=lambda each: each is not subject):
            # In "Where does it lay its eggs?", the eggs are no fact to look up.
            its_own = phrase is not subject and phrase.links and phrase.links[0][1].pronoun
            if not (node := Given(phrase) if its_own else self.node(phrase)):
                return None
            parts[phrase] = node
        return Lookup(text, readings, gap, parts)

    def _picked_out_by(self, clause: Clause, phrase: Phrase) -> Node | None:
        """As in "the firm that makes jam". "The oldest firm that..." would take a list of them."""
        limited = any(
            is_superlative(each) or each.stem in RESTRICTIVE for each in phrase.words[:-1]
        )
        if limited or phrase.links or clause.doubtful or clause.negated or not clause.gap:
            return None
        return self.lookup(phrase.text, frames(clause), clause.gap, clause.subject)

    def _pronoun(self, pronoun: str) -> Node | None:
        """After "Who wrote Tides?", "she" is the answer and "it" is Tides."""
        if pronoun in _SPEAKER:
            return None
        if self.meant or not self.earlier:
            return self.meant
        answer = self.earlier
        asked = answer.options[0] if isinstance(answer, FirstOf) else answer
        if not isinstance(asked, Lookup) or not asked.parts:
            return answer
        is_a_thing = pronoun in {"it", "its"}
        if _asks_for_a_person(asked):
            return asked.subject if is_a_thing else answer
        return It(answer, asked.subject) if is_a_thing else asked.subject


def _only_asks_for_its_subject(clause: Clause, asked: Phrase) -> bool:
    """As "Which city is the capital of Fiji?" does, and "What colour is the flag of Fiji?" not."""
    subject = clause.subject
    if clause.verb or clause.complements != [asked] or clause.links or asked.is_amount:
        return False
    if not subject.is_description or not (subject.clause or subject.links):
        return False
    return not asked.words or bool(asked.words[-1].kind) or subject.words[-1].like(asked.words[-1])


def _asks_for_a_person(lookup: Lookup) -> bool:
    asked_who = lookup.gap.gap == "who" or lookup.text.lower().startswith("who")
    return asked_who or lookup.relation.kind == "person"
