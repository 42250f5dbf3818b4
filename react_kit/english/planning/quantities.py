"""Plan arithmetic, over numbers and over facts: "twice the height of the tower"."""

from dataclasses import replace

from react_kit.english.grammar import Phrase, members
from react_kit.english.lexicon import DATA, UNITS, Lexicon, listed
from react_kit.english.planning.lookups import Lookups
from react_kit.english.planning.patterns import bindings, fitting
from react_kit.english.planning.plan import (
    Arithmetic,
    Given,
    InUnit,
    Lookup,
    Node,
    is_quantity,
    subject_of,
)
from react_kit.english.words import Word, Words, at, spell, word

_BETWEEN = ["the? difference in {what} between {all}", "the? {what} difference|gap between {all}"]
_THE_RESULT, _MATHS = listed("the_result"), listed("maths")


class Quantities(Lookups):
    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon)
        # The many ways to split a long sum share the same pieces.
        self._planned: dict[tuple[Words, Node | None], Node | None] = {}

    def quantity(self, words: Words) -> Node | None:
        """Arithmetic if the words are arithmetic, or else the one thing that they name."""
        key = words, self.meant or self.earlier
        if key not in self._planned:
            self._planned[key] = self.arithmetic(words) or self._operand(words)
        return self._planned[key]

    def arithmetic(self, words: Words) -> Node | None:
        typed = _as_typed(words)
        # A plain "3 * 4" is taken apart, since a tool called multiply could do it too.
        if typed and (len(words) > 3 or any(w.lower in _MATHS or w.text == "!" for w in words)):
            return typed
        node = self._in_words(words) or self._over_a_list(words) or self._in_a_unit(words)
        return node or (typed if len(words) > 1 else None)

    def like(self, model: Node, words: Words) -> Node | None:
        """An amount to set beside `model`. If the words only name a thing, it is that thing's."""
        if spell(words[:2]).lower() in {"that of", "those of"}:
            words = words[2:]
        if words and words[-1].tag == "possessive":
            words = words[:-1]
        if not (node := self.quantity(words)):
            return None
        if not isinstance(model, Lookup) or not model.parts:
            return node if is_quantity(node) else None
        return node if self._is_an_amount_already(node, model) else model.about(node)

    def _is_an_amount_already(self, node: Node, model: Lookup) -> bool:
        if not isinstance(node, Lookup):
            return is_quantity(node)
        own = node.relation
        return own.among(model.frames[0].words) or self.lexicon.is_measure(own.lower)

    def _in_words(self, words: Words) -> Node | None:
        """As in "A divided by B". The forms are in the lexicon."""
        for pattern, slots in fitting(DATA["arithmetic"], words):
            self.spend(words)
            if operands := self._operands([slots[name] for name in sorted(slots)]):
                return Arithmetic(DATA["arithmetic"][pattern].format(a="{0}", b="{1}"), operands)
        return None

    def _over_a_list(self, words: Words) -> Node | None:
        """As in "the difference in height between A and B", or "the sum of A, B and C"."""
        for _, slots in fitting(_BETWEEN, words):
            if amounts := self._several((*slots["what"], word("of"), *slots["all"])):
                return total("difference", amounts)
        for pattern, slots in fitting(DATA["totals"], words):
            if amounts := self._several(slots["all"]):
                return total(DATA["totals"][pattern], amounts)
        return None

    def _in_a_unit(self, words: Words) -> Node | None:
        for slots in bindings("convert? {amount} in|to|into {unit}", words):
            amount = self.quantity(slots["amount"]) if is_a_unit(slots["unit"]) else None
            if amount and is_quantity(amount):
                return InUnit(amount, slots["unit"])
        return None

    def _several(self, words: Words) -> list[Node] | None:
        """As in "the height of A and the height of B", or "the heights of A and B"."""
        self.spend(words)
        if not (slots := next(bindings("{first} and|, {last}", words), None)):
            return None
        start = slots["first"][:-1] if slots["first"][-1].text == "," else slots["first"]
        amounts = self._several(start)
        if not amounts:
            if not (first := self.quantity(start)) or not is_quantity(first):
                return None
            amounts = [first]
        if not (last := self.like(amounts[0], slots["last"])):
            return None
        if len(amounts) > 1 and isinstance(amounts[0], Lookup):
            amounts[0] = replace(amounts[0], query=spell(words))  # One "and" may be in a name.
        return [*amounts, last]

    def _operands(self, pieces: list[Words]) -> list[Node] | None:
        first = self.quantity(pieces[0])
        if not first or not is_quantity(first):
            return None
        with self.meaning(subject_of(first) or self.meant):  # "... divided by its area"
            rest = [self.like(first, piece) for piece in pieces[1:]]
        return [first, *filter(None, rest)] if all(rest) else None

    def _operand(self, words: Words) -> Node | None:
        if self.earlier and spell(words).lower() in _THE_RESULT:
            return self.earlier
        if len(words) > 2 and (words[0].text, words[-1].text) == ("(", ")"):
            return self.quantity(words[1:-1])
        if (
            len(words) == 2
            and words[0].lower in {"negative", "minus"}
            and words[1].number[:1].isdigit()
        ):
            return Given(Phrase(f"-{words[1].text}", number=f"-{words[1].number}"))
        return self.thing(words)


def is_a_unit(words: Words) -> bool:
    return all(each.lower in UNITS for each in words)


def spread(lookup: Lookup) -> list[Node]:
    """One look-up for each name in "the capitals of Fiji and Samoa"."""
    for phrase, node in lookup.parts.items():
        if isinstance(node, Given) and node.value.others:
            first, *others = members(node.value)
            first = replace(first, text=first.name or spell(first.words))
            head, *rest = (
                replace(lookup, parts=lookup.parts | {phrase: Given(each)})
                for each in (first, *others)
            )
            return [
                replace(head, query=node.value.text),
                *rest,
            ]  # It may be one name: try it whole.
    return [lookup]


def total(operation: str, amounts: list[Node]) -> Node | None:
    slots = [f"{{{number}}}" for number in range(len(amounts))]
    if operation == "mean":
        return Arithmetic(f"({' + '.join(slots)}) / {len(slots)}", amounts)
    if operation in {"+", "*"}:
        return Arithmetic(f" {operation} ".join(slots), amounts)
    template = "abs({0} - {1})" if operation == "difference" else "{0} / {1}"
    return Arithmetic(template, amounts) if len(amounts) == 2 else None


def _as_typed(words: Words) -> Node | None:
    """Digits and symbols go to the calculator as they are. It knows them better than we do."""
    if not all(map(_is_maths, words)) or at(words, 0).lower == "of":
        return None
    if any(each.number for each in words) and any(map(_is_an_operator, words)):
        return Arithmetic(spell(words).replace("{", "(").replace("}", ")"), [])
    return None


def _is_maths(each: Word) -> bool:
    return each.lower in _MATHS or each.tag == "symbol" or each.text[-1].isdigit()


def _is_an_operator(each: Word) -> bool:
    return each.text[0] in "-−" or (each.tag != "number" and each.text not in {",", "of"})
