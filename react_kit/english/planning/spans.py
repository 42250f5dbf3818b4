"""Plan spans of time: the years between two events, an age, or how long something lasted."""

from dataclasses import replace

from react_kit.english.planning.comparisons import Comparisons, began, is_vague
from react_kit.english.planning.patterns import bindings, fitting
from react_kit.english.planning.plan import Arithmetic, Lookup, Node, first_of, subject_of
from react_kit.english.words import AUXILIARIES, Words, word, wording

_ORDERED = {
    "how many years after {a} {b}": "{1} - {0}",
    "how long after {a} {b}": "{1} - {0}",
    "how many years before {a} {b}": "{0} - {1}",
}
_BETWEEN = [
    "how many years {passed} between {a} and {b}",
    "how many years between {a} and {b}",
    "how many years separate {a} and|from {b}",
    "how many years {passed} from {a} to|until {b}",
]
_HOW_LONG = ["for? how many years did|was {event} for?", "for? how long did|was {event} for?"]


class Spans(Comparisons):
    def span(self, words: Words) -> Node | None:
        return self._years_between(words) or self._age_at(words) or self._how_long(words)

    def _years_between(self, words: Words) -> Node | None:
        for pattern, slots in fitting(_ORDERED, words):
            if slots["b"][0].tag in AUXILIARIES and (
                pair := self._two_events(slots["a"], slots["b"])
            ):
                return Arithmetic(_ORDERED[pattern], pair)
        for _, slots in fitting(_BETWEEN, words):
            if pair := self._two_events(slots["a"], slots["b"]):
                return Arithmetic("abs({0} - {1})", pair)
        for slots in bindings("how many years apart were|did {a} and {b}", words):
            were = words[4]
            if pair := self._two_events(slots["a"], (were, *slots["b"])):
                return Arithmetic("abs({0} - {1})", pair)
        return None

    def _age_at(self, words: Words) -> Node | None:
        if slots := next(bindings("how old was {who} when|in|at {event}", words), None):
            return self._age(slots["who"], slots["event"])
        for slots in bindings("at what age did|was {who} {rest}", words):
            did = words[3]
            if age := self._age(slots["who"], (did, word("it"), *slots["rest"])):
                return age
        return None

    def _how_long(self, words: Words) -> Node | None:
        """A page may say how long, or it may say from when to when."""
        for _, slots in fitting(_HOW_LONG, words):
            return first_of(self.wh_question(words), self._from_start_to_end(slots["event"]))
        return None

    def _from_start_to_end(self, words: Words) -> Node | None:
        if words[-1].lower == "live":
            return self._age(words[:-1], wording("it died"))
        if not (event := self.event((word("did"), *words))):
            return None
        return Arithmetic("{0} - {1}", [_asking(event, "to", "until"), _asking(event, "from")])

    def _age(self, who: Words, event: Words) -> Node | None:
        age = self.wh_question((*wording("how old is"), *who))
        if not age or not age.parts:
            return None
        then = self._event_about(age.subject, event) or self.quantity(event)
        return Arithmetic("{0} - {1}", [then, began(age)], is_age=True) if then else None

    def _two_events(self, first: Words, second: Words) -> list[Node] | None:
        """Either may lean on the other: "after A was B built", "after A opened did it close"."""
        one = self.event(first)
        if not (two := self._event_about(subject_of(one), second)):
            return None
        if not one:
            return self._leaning_on(two, first)
        if is_vague(one) and first[0].tag != "be":
            return [first_of(self.event_like(two, first), one) or one, two]
        if is_vague(two) and second[0].tag not in AUXILIARIES:
            return [one, first_of(self.event_like(one, second), two) or two]
        return [one, two]

    def _leaning_on(self, event: Lookup, words: Words) -> list[Node] | None:
        """As in "How long after her birth did Ada move?"."""
        if not event.parts:
            return None
        other = self._event_about(event.subject, words) or self.thing(words)
        if isinstance(other, Lookup) and other.gap.gap == "when":
            return [other, event]
        return [event.about(other), event] if other else None

    def _event_about(self, subject: Node | None, words: Words) -> Lookup | None:
        """An event in which "he", "she" and "it" mean this subject."""
        if len(words) == 1 and words[0].number:
            return None
        with self.meaning(subject):
            return self.event(words)


def _asking(event: Lookup, *links: str) -> Lookup:
    """Ask "until when" or "from when" in place of "when"."""
    frames = [
        replace(
            frame,
            roles=tuple((link if each is event.gap else role, each) for role, each in frame.roles),
        )
        for frame in event.frames
        for link in links
    ]
    return replace(event, frames=frames)
