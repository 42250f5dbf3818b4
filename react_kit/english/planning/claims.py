"""Plan a yes-or-no question: ask for one part of the claim, and see whether the answer agrees."""

from react_kit.english.grammar import Clause, Phrase, named
from react_kit.english.lexicon import PLACE_LINKS
from react_kit.english.meaning import frames
from react_kit.english.planning.lookups import Lookups
from react_kit.english.planning.plan import Check, Given
from react_kit.english.words import Words, spell


def yes_or_no(planner: Lookups, words: Words) -> Check | None:
    clause, gap = planner.clause(words), Phrase(gap="what")
    if not clause or clause.gap or not (claim := _open_a_gap(clause, gap)):
        return None
    text = f"whether this is true: {spell(words)}"
    lookup = planner.lookup(text, frames(clause), gap, clause.subject)
    claimed = Given(claim) if _is_a_sort_of_thing(claim, words) else planner.node(claim)
    return Check(lookup, claimed) if lookup and claimed else None


def _open_a_gap(clause: Clause, gap: Phrase) -> Phrase | None:
    """Put the gap in place of one phrase, and return that phrase."""
    subject = clause.subject
    if subject.name and subject.words and not (clause.verb or clause.complements):  # "Is Suva dry?"
        clause.objects = [Phrase(spell(subject.words), words=subject.words, determiner="a")]
        clause.subject = named(subject.name)
    if not clause.complements:
        return None
    claim = clause.complements[-1]
    if clause.links:  # "Was Ada born in Suva?" asks where she was born.
        link, _ = clause.links[-1]
        clause.links[-1] = (link, gap)
        if claim.is_time or link in PLACE_LINKS:
            gap.gap = "when" if claim.is_time else "where"
    elif claim.name if clause.verb else (claim.links and not clause.subject.links):
        claim, clause.subject = clause.subject, gap  # "Did Ada write Tides?" asks who wrote it.
    else:
        clause.objects[-1] = gap  # "Is Suva a port?" asks what it is.
    if claim.is_amount and (claim.words or clause.verb):
        gap.gap, gap.words = "how", claim.words
    return claim


def _is_a_sort_of_thing(claim: Phrase, question: Words) -> bool:
    """There is nothing to look up in "a port", or in "goat's milk" where names have capitals."""
    has_capitals = not spell(question[1:]).islower()
    common_owner = "'s " in claim.text and claim.text.islower() and has_capitals
    return claim.determiner in {"a", "an"} or common_owner
