"""Turn a question into a plan. This is the front door; the other planners do the detail."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from react_kit.english.clauses import Parser
from react_kit.english.cursor import TooHardError
from react_kit.english.frames import KIND, Frame
from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import UNITS, Lexicon
from react_kit.english.planning.claims import yes_or_no
from react_kit.english.planning.patterns import bindings, fitting
from react_kit.english.planning.pieces import pieces, trimmed
from react_kit.english.planning.plan import (
    Arithmetic,
    Given,
    InUnit,
    Lookup,
    Node,
    Parts,
    is_quantity,
)
from react_kit.english.planning.quantities import is_a_unit, spread, total
from react_kit.english.planning.spans import Spans
from react_kit.english.splitting import split
from react_kit.english.verbs import mark_verbs
from react_kit.english.words import (
    AUXILIARIES,
    Words,
    at,
    has,
    is_superlative,
    name_key,
    spell,
    word,
    wording,
)

MAX_WORDS, MAX_LENGTH = 500, 10_000
_HOW_MUCH_IS, _BARE = "how much is {x}", "{x}"
_WHAT_IS = [
    "what|who is|are|was|were the value|result|answer of|to {x}",
    "what|who|which is|are|was|were {x}",
    "what|who {x} is|are|was|were|equals",
    _HOW_MUCH_IS,
    "what does {x} equal|make|mean",
    "what does {x} come to",
    "what do you|i get if|when you|i {x}",
    "{x} is|equals|= what",
    "{x} =",
    _BARE,
]
_SHARES = {
    "what percentage|% of {whole} {rest}": "{1} / {0} * 100",
    "what fraction|share|proportion of {whole} {rest}": "{1} / {0}",
}
_SUPERLATIVES = [
    "which|what {kind} is|has|was|had the? {best}",
    "what? is? the {kind} with the {best}",
]
_IN_TOTAL = {"in total", "in all", "combined", "altogether", "together", "between them"}


def plan_question(question: str, names: Iterable[str], lexicon: Lexicon) -> Node | None:
    """None if the question is in no form that we read. `names` are those seen in observations."""
    if len(question) > MAX_LENGTH:
        return None
    if _has_capitals_everywhere(question):
        question = question.lower()
    letters = f" {name_key(question)} "
    words = split(question, [name for name in names if f" {name_key(name)}" in letters], lexicon)
    if has(words[-2:], "originally") and has(words, "was", "were"):
        # "What was its name originally?" asks for a fact that is no longer so.
        return None
    words = tuple(each for each in words if each.tag != "filler" or each.lower in {"later", "then"})
    return _plan(words, lexicon) if len(words) <= MAX_WORDS else None


@lru_cache(maxsize=1024)  # Each turn asks again. A plan is shared, so nothing may change it.
def _plan(words: Words, lexicon: Lexicon) -> Node | None:
    try:
        return Planner(lexicon).plan(words)
    except TooHardError:
        return None


def _has_capitals_everywhere(question: str) -> bool:
    """Then they mark no names."""
    small_words = re.findall(r" (?:Is|Of|The|Was|Did|Does)\b", question)
    return question.isupper() or (question.istitle() and len(small_words) > 1)


class Planner(Spans):
    def plan(self, words: Words) -> Node | None:
        parts: list[Node] = []
        self.about_the_past = has(words, "was", "were", "did", "had") or (
            any(each.is_past for each in words) and not has(words, "is", "are")
        )
        for piece in pieces(words, self.lexicon):
            names = tuple(each for each in piece if each.tag == "name")
            if node := self._follow_up(piece) or self._question(piece):
                parts += node.parts if isinstance(node, Parts) else [node]
                self.earlier = parts[-1]
            elif names and has(piece[:1], "i", "we"):  # "I am going to Suva." sets the scene.
                self.earlier = self.thing(names[-1:])
            else:
                return None
        return Parts(parts) if len(parts) > 1 else next(iter(parts), None)

    def _question(self, words: Words) -> Node | None:
        """Try the forms of question, the most particular first."""
        if words[0].lower in {"if", "whether"}:
            return yes_or_no(self, words[1:])
        words = _as_superlative(words)
        forms = self.choice, self.span, self.than, self._share, self._what_is
        for form in *forms, self._so_many, self._in_total, self._what_kind:
            if node := form(words):
                return node
        if has(words, "why", "or", "than") or any(each.tag == "negation" for each in words):
            return None  # To go on would be to ignore the word that matters most.
        if node := self._conversion(words):
            return node
        if lookup := self.wh_question(words):
            return _one_for_each(lookup)
        # "Is Suva a port?" is a fact to check, but "Is 17 prime?" needs a tool.
        is_a_claim = words[0].tag in AUXILIARIES and at(words, 1).tag != "number"
        return yes_or_no(self, words) if is_a_claim else None

    def _follow_up(self, words: Words) -> Node | None:
        """A closing "and when?" asks the last question again, with another gap."""
        parser, earlier = Parser(words, asking=True), self.earlier
        parser.take_link()
        if not isinstance(earlier, Lookup) or not (gap := parser.gap()) or not parser.done:
            return None
        role = {"when": "when", "who": "doer"}.get(gap.gap, "where")
        frames = []
        for frame in earlier.frames:
            kept = [(name, each) for name, each in frame.roles if each is not earlier.gap]
            frames.append(replace(frame, roles=((role, gap), *kept)))
        return Lookup(f"{spell(words)} that was", frames, gap, earlier.parts)

    def _what_is(self, words: Words) -> Node | None:
        """A sum or a description, with "what is" round it or with nothing."""
        marked = mark_verbs(words, self.lexicon)
        for pattern, slots in fitting(_WHAT_IS, words):
            if node := self.arithmetic(slots["x"]):
                return node
            is_a_command = pattern == _BARE and at(marked, 0).tag == "verb"
            if pattern == _HOW_MUCH_IS or is_a_command:
                continue
            if node := self._two_things(slots["x"]):
                return node
            if pattern != _BARE and at(marked, 2).tag == "verb":
                continue  # "Who was born in Suva?" is no "who is X".
            if (phrase := self.phrase(slots["x"])) and (node := self.description(phrase)):
                if not isinstance(node, Lookup):
                    return node
                return _one_for_each(_as_asked(node, words))
        return None

    def _two_things(self, words: Words) -> Node | None:
        """As in "the capital and currency of Fiji", or "the capital of A and the area of B"."""
        for slots in bindings("the? {one} and the? {two} of {owner}", words):
            if all(each.tag == "word" for each in slots["one"]):
                one, two = (
                    self.thing((*slots[key], word("of"), *slots["owner"])) for key in ("one", "two")
                )
                if one and two:
                    return Parts([one, two])
        for slots in bindings("{one} and the {two}", words):
            one, two = self.thing(slots["one"]), self.thing((word("the"), *slots["two"]))
            if isinstance(one, Lookup) and isinstance(two, Lookup):
                return Parts([one, two])
        return None

    def _in_total(self, words: Words) -> Node | None:
        """As in "How many rooms do A and B have altogether?"."""
        for length in 1, 2:
            for start in range(len(words)):
                if " ".join(each.lower for each in words[start : start + length]) in _IN_TOTAL:
                    lookup = self.wh_question(trimmed((*words[:start], *words[start + length :])))
                    if lookup and lookup.gap.gap == "how":
                        amounts = spread(lookup)
                        return total("+", amounts) if len(amounts) > 1 else lookup
        return None

    def _so_many(self, words: Words) -> Node | None:
        """What 6 tickets would cost is 6 times what a ticket costs."""
        for index, (count, things) in enumerate(pairwise(words)):
            is_plural = things.tag == "word" and things.lower.endswith("s")
            if not count.number or not is_plural or things.lower in UNITS:
                continue
            before = tuple(word("does") if each.tag == "modal" else each for each in words[:index])
            if has(before[:1], "what"):
                before = (*wording("how much"), *before[1:])
            one = (word("a"), word(things.lower.removesuffix("s")), *words[index + 2 :])
            if things.lower == "copies":  # A copy of Tides is Tides.
                one = words[index + 3 :]
            lookup = self.wh_question((*before, *one))
            if lookup and lookup.gap.gap == "how" and len(lookup.parts) == 1:
                return Arithmetic(
                    "{0} * {1}", [Given(Phrase(count.text, number=count.number)), lookup]
                )
        return None

    def _share(self, words: Words) -> Node | None:
        """As in "What percentage of Fiji's population lives in Suva?"."""
        if slots := next(bindings("{part} is what percentage|% of {whole}", words), None):
            words = (*wording("what % of"), *slots["whole"], word("is"), *slots["part"])
        for pattern, slots in fitting(_SHARES, words):
            part = self._without_its_verb(slots["rest"])
            whole = self.quantity(slots["whole"]) if part else None
            if whole and is_quantity(whole) and (amount := self.like(whole, part)):
                return Arithmetic(_SHARES[pattern], [whole, amount])
        return None

    def _without_its_verb(self, words: Words) -> Words:
        """The Suva of "lives in Suva" or "does Suva make up". Nothing, if no verb opens them."""
        first, lexicon = words[0], self.lexicon
        if not (
            first.tag in AUXILIARIES
            or first.stem in lexicon.verbs
            or lexicon.is_present(first.lower)
        ):
            return ()
        rest = mark_verbs(words, lexicon)[1:]
        while at(rest, 0).tag in {"preposition", "verb", "particle"}:
            rest = rest[1:]
        while rest and rest[-1].tag in {"preposition", "verb", "particle", "have"}:
            rest = rest[:-1]
        return rest

    def _what_kind(self, words: Words) -> Node | None:
        """As in "What kind of bird is the kea?"."""
        if not (slots := next(bindings("what|which kind|type|sort of {rest}", words), None)):
            return None
        lookup = self.wh_question((words[0], *slots["rest"]))
        asks_what_it_is = any(each.tag == "be" for each in slots["rest"][:3])
        if lookup and lookup.parts and asks_what_it_is and len(lookup.frames) == 1:
            lookup.frames.append(Frame((KIND,), lookup.frames[0].roles, "noun"))
            lookup.gap.words = ()
        return lookup

    def _conversion(self, words: Words) -> Node | None:
        """As in "How many miles is 12 km?", or "How tall is it in feet?"."""
        for slots in bindings("how many {unit} is|are|in in? {amount}", words):
            if slots["amount"][0].number:
                return self.arithmetic((*slots["amount"], word("in"), *slots["unit"]))
        for slots in bindings("{asked} ,? in {unit}", words):
            if is_a_unit(slots["unit"]) and (amount := self.wh_question(slots["asked"])):
                return InUnit(amount, slots["unit"])
        return None


def _as_asked(lookup: Lookup, words: Words) -> Lookup:
    """The "Who was" of "Who was its mayor?" asks for a person, who may be mayor no longer."""
    if words[0].lower == "who" and not lookup.gap.words:
        lookup.gap.gap = "who"
    if at(words, 1).lower in {"was", "were"}:
        return replace(lookup, frames=[replace(each, past=True) for each in lookup.frames])
    return lookup


def _one_for_each(lookup: Lookup) -> Node:
    lookups = spread(lookup)
    return Parts(lookups) if len(lookups) > 1 else lookup


def _as_superlative(words: Words) -> Words:
    """Reword "Which town has the most mills?" as "the most mills town"."""
    if len(words) == 4 and has(words[:1], "who", "which") and is_superlative(words[3]):
        return (*words[2:], word("name"))  # "Who is the oldest?", of a table of names.
    for _, slots in fitting(_SUPERLATIVES, words):
        plain = all(each.tag == "word" for each in (slots["kind"][0], *slots["best"]))
        if plain and is_superlative(slots["best"][0]):
            return (word("the"), *slots["best"], *slots["kind"])
    return words
