"""Choose a tool for a goal, from nothing but its name, its parameters and its description."""

from functools import lru_cache
from typing import NamedTuple

from react_kit.english.asking import ASKS, what_is_asked
from react_kit.english.lexicon import ENGLISH, listed, stems
from react_kit.english.signatures import LIGHT, PARTICLES, Signature, covered, same_action
from react_kit.english.terms import (
    CHANGING,
    DATA,
    EDGE,
    SYNONYMS,
    Term,
    Terms,
    has_pronoun,
    likeness,
    mentions,
    words_of,
)
from react_kit.english.words import Words, content
from react_kit.models.mock.arguments import STRONG, Assignment, assignments
from react_kit.models.mock.goals import Goal, cannot_place
from react_kit.models.mock.recalling import recall
from react_kit.models.mock.scratchpad import Scratchpad
from react_kit.models.mock.sql import write_select

_CHANGES = stems(CHANGING)
GOOD_FIT = 3  # The score of a tool that is made for the goal. A search scores less.
GUESS = 1  # The score of a tool that only might know. It is tried if no better one has answered.
_SCORES: dict[tuple[object, ...], float | str] = {}
_WAS_MEANT = ("it has no place", "I cannot tell")  # The tool fits, and the arguments do not.
_ADVISED = 10  # Added to the score of a tool that advice prefers.
_SEARCHING, _BROAD = stems(listed("searching")), stems(listed("broad"))


class Choice(NamedTuple):
    tool: Signature
    score: float  # At 0 it is never tried.
    why_not: str = ""


def rank(pad: Scratchpad, goal: Goal) -> list[Choice]:
    """Every tool with its score, best first. Advice outranks descriptions."""
    avoided, preferred = (pad.advice.tools(kind, goal.text) for kind in ("avoid", "prefer"))
    choices = []
    for tool in pad.tools:
        name = tool.name.lower()
        score = "advice says to avoid it" if name in avoided else _known_score(pad, tool, goal)
        if isinstance(score, str):
            choices.append(Choice(tool, 0, score))
        else:
            choices.append(Choice(tool, score + _ADVISED * (name in preferred)))
    if meant := [each.tool for each in choices if each.why_not.startswith(_WAS_MEANT)]:
        said = tuple(word for each in goal.terms for word in each.words)
        # A tool that the request calls by its name is not replaced by one that it never names.
        is_named = any(_overlap(tool.topic, said) >= 4 for tool in meant)
        choices = [
            Choice(tool, 0, "another tool is meant")
            if tool.sort == "function"
            and tool.required
            and score > 0
            and (score <= GUESS or (is_named and _overlap(tool.topic, said) < 2))
            else Choice(tool, score, why_not)
            for tool, score, why_not in choices
        ]
    return sorted(choices, key=lambda each: -each.score)


def _known_score(pad: Scratchpad, tool: Signature, goal: Goal) -> float | str:
    """Each turn scores the same tools again, and only what "it" means can have changed."""
    if tool.sort != "function" or (goal.purpose != "command" and (goal.context or pad.topics)):
        return _score(pad, tool, goal)
    key = tool, pad.tools, goal.purpose, goal.terms, goal.told, goal.is_claim
    if key not in _SCORES:
        if len(_SCORES) > 20_000:
            _SCORES.clear()
        _SCORES[key] = _score(pad, tool, goal)
    return _SCORES[key]


def _score(pad: Scratchpad, tool: Signature, goal: Goal) -> float | str:
    """How well a tool fits a goal, or why it does not."""
    if tool.sort == "agent":
        return _score_agent(pad, tool, goal)
    if goal.purpose == "command":
        return _score_change(pad, tool, goal) if tool.changes_things else "it only reads"
    if tool.changes_things:
        return "it may change things, and I was not told to use it"
    if goal.purpose == "sum":
        if tool.sort == "operator" and goal.words and tool.operator == goal.words[0].text:
            return GOOD_FIT - 1
        return GOOD_FIT if tool.sort == "calculator" and goal.queries else "it cannot do this sum"
    match tool.sort:
        case "calculator" | "operator":
            return "it only does sums"
        case "sql":
            return GOOD_FIT if write_select(tool, goal, pad.lexicon) else "no table fits every word"
        case "search":
            return (
                _score_search(pad, tool, goal) if goal.queries else "I have nothing to search for"
            )
    return _score_function(pad, tool, goal)


def _score_search(pad: Scratchpad, tool: Signature, goal: Goal) -> float:
    """Any search may know a fact. Best is one that names the topic, and then a general one."""
    asked = (*goal.words, *content(pad.transcript.question, pad.lexicon))
    inputs = {each.stem for slot in tool.slots for each in content(slot.name)}
    own = [
        each
        for each in content(f"{tool.name} {tool.spec.description}", pad.lexicon)
        if each.stem not in inputs | stems(listed("any_tool"))
    ]
    on_topic = {each.stem for each in asked if each.among(own)} - _SEARCHING
    score = 1 + 0.5 * min(len(on_topic), 3) + 0.25 * any(each.stem in _BROAD for each in own)
    return score - 0.5 if len(tool.required) > 1 else score


def _score_agent(pad: Scratchpad, tool: Signature, goal: Goal) -> float | str:
    """A tool that takes a whole request is judged by its description alone."""
    said = tuple(word for each in goal.terms if each.matters for word in each.words)
    if goal.purpose == "sum" or goal.slot or not goal.terms:
        return "it takes only whole requests"
    if about := _overlap(tool.words, said):
        return GOOD_FIT - 1 + min(about, 9) / 2
    return (
        GUESS / 2
        if goal.purpose == "fact"
        else "its description does not mention what is to be done"
    )


# Tools that read


def _score_function(pad: Scratchpad, tool: Signature, goal: Goal) -> float | str:
    found = next(assignments(tool, goal, pad.things))
    values = {
        term
        for each in found.values.values()
        for value in each
        for term in value.terms
        if value.kind != "unit"
    }
    asked = [
        each
        for each in goal.terms
        if each.kind in {"word", "name"} and each.matters and each not in values
    ]
    said = tuple(word for each in asked for word in each.words)
    gives = _overlap(tool.gives, said) + 0.5 * _overlap(
        covered(tool), tuple(word for each in goal.terms for word in each.words)
    )
    implied = ASKS.get(what_is_asked(goal.terms), ())[:3] if not goal.slot else goal.slot.words
    gives += (1 if goal.slot else 0.4) * min(2, _overlap(tool.gives, implied))
    hinted = tuple(word for each in goal.hints if each.kind == "word" for word in each.words)
    about = (
        _overlap(tool.topic, said)
        + 0.4 * _overlap(tool.words, said)
        + 0.1 * _overlap(tool.words, hinted)
    )
    evidence = max(found.evidence.values(), default=0)
    points_back = has_pronoun(goal.terms) or not any(each.is_value for each in goal.terms)
    recalled = [
        slot for slot in found.missing if points_back and recall(pad, tool, slot, goal, set())
    ]
    missing = [slot for slot in found.missing if slot not in recalled]
    is_keyed = any(
        found.evidence[slot] >= STRONG
        and (len(tool.required) < 2 or given[0].kind not in {"name", "phrase", "quoted", "date"})
        for slot, given in found.values.items()
    ) or any(slot.takes in {"id", "path"} for slot in (*found.values, *recalled))
    unused = [
        each
        for each in goal.terms
        if each.is_value and each not in found.placed and not mentions(each, tool.words)
    ]
    has_many_fields = tool.lists or tool.describes or is_keyed

    # With several tools to choose from, one that takes the value is worth a look whatever it says.
    is_worth_a_look = (
        len(pad.tools) > 2
        and len(tool.required) == 1
        and (len(tool.slots) == 1 or bool(about))
        and not missing
        and any(each.kind != "number" for given in found.values.values() for each in given)
    ) or bool(recalled)
    if (
        not gives
        and not is_worth_a_look
        and not (has_many_fields and (about or (not missing and goal.terms)))
    ):
        return f"its description does not mention {_quoted(asked)}"
    if (
        unused
        and not found.missing
        and not (tool.lists or tool.describes or goal.is_claim)
        and any(_may_be_dropped(each, goal) is False for each in unused)
    ):
        return f"it has no place for {unused[-1].text}"
    told = [each for each in goal.told if each.kind == "number" and each not in found.placed]
    if (
        told
        and any(slot.is_numeric for slot in found.values)
        and not (tool.describes or found.missing)
    ):
        return f"it has no place for {told[-1].text}"
    # Only a list can be narrowed afterwards, and a tool with this many inputs narrows its own.
    if (
        unused
        and len(tool.required) > 1
        and not (found.missing or goal.is_claim or any(each.is_degree for each in goal.terms))
    ):
        return f"it has no place for {unused[-1].text}"
    if len(tool.required) > 1 and not (gives or about >= 2 or is_keyed):
        return f"its description does not mention {_quoted(asked)}"
    if stray := _may_be_an_argument(found, asked):
        return f'I cannot tell which parameter "{stray.text}" is for'
    if rival := _another_kind(tool, asked):
        return f'it is not for "{rival.text}"'
    if pad.has("search") and not is_keyed:
        # The search can be asked anything, so this tool has to be made for the very question.
        unknown = [
            each
            for each in asked
            if not mentions(each, (*tool.words, *covered(tool)))
            and not each.is_degree
            and not each.is_verb
        ]
        if not gives or (unknown and not found.missing) or (unused and not found.missing):
            return f"its description does not mention {_quoted(unknown or unused or asked)}"
    if not (gives or about or found.values or recalled):
        return 0.1  # A list of things is worth a look, if nothing else is.
    if not (gives or about or is_keyed or recalled):
        return (
            round(GUESS - 0.5 + evidence / 10 + 0.1 * tool.describes, 2)
            if len(tool.required) < 2
            else f"its description does not mention {_quoted(asked)}"
        )
    is_about_many = any(
        each.is_degree or each.lower in {"many", "all", "which", "any", "anything", "nothing"}
        for each in goal.terms
    )
    score = gives + about + 0.5 * sum(min(each, 5) for each in found.evidence.values())
    score += tool.lists * is_about_many - (1.5 if tool.lists else 2.5) * len(unused) * (
        not found.missing
    )
    score += (2 if has_pronoun(goal.terms) else 0.5) * len(recalled) - 3 * len(missing)
    return round(GOOD_FIT + max(score, -2.5), 2)


def _may_be_dropped(term: Term, goal: Goal) -> bool:
    """The 3 of "What do 3 lamps cost?" is for a sum afterwards, and not for the tool."""
    return (
        term.is_a_count
        and what_is_asked(goal.terms) in {"much", ""}
        and any(each.lower in {"cost", "worth", "much"} for each in goal.terms)
    )


def _may_be_an_argument(found: Assignment, asked: list[Term]) -> Term | None:
    """An unknown word, where the tool has a free parameter that could be meant for it."""
    tool = found.tool
    free = [
        each
        for each in tool.slots
        if each not in found.values and each.type == "string" and each.takes in {"", "name"}
    ]
    if not free or not tool.required or found.missing or (tool.describes and len(tool.slots) < 3):
        return None
    unknown = [
        each
        for each in asked
        if each not in found.placed
        and not (each.is_verb or each.is_degree or mentions(each, tool.words))
    ]
    return next(
        (each for each in unknown if each.words and each.words[-1].stem not in SYNONYMS), None
    )


def _another_kind(tool: Signature, asked: list[Term]) -> Term | None:
    """The circle of "the area of a circle", for a tool called triangle_area."""
    said = [word for each in asked for word in each.words]
    if (
        (tool.lists and not tool.required)
        or all(likeness(each, said) for each in tool.topic)
        or tool.describes
    ):
        return None
    for term in asked:
        if mentions(term, tool.topic) == 2:
            after = (
                term.right.right.right
                if (term.right.lower, term.right.right.lower) in {("of", "a"), ("of", "an")}
                else EDGE
            )
            for other in term.left, after:
                if (
                    other in asked
                    and other.kind == "word"
                    and not other.is_verb
                    and not other.is_degree
                    and not mentions(other, tool.words)
                    and not tool.lists
                ):
                    return other
    return None


def _overlap(own: Words, said: Words) -> float:
    """2 for each of a tool's words that was said, and 1 for each that has a synonym there."""
    stems_said = {each.stem: each for each in said}
    return sum(likeness(each, own) for each in stems_said.values())


def _quoted(terms: list[Term]) -> str:
    return cannot_place(terms) or "what is asked for"


# Tools that change things


def _score_change(pad: Scratchpad, tool: Signature, goal: Goal) -> float | str:
    found = next(assignments(tool, goal, pad.things))
    verb, _ = verb_fit(tool, goal.terms, found)
    if not verb:
        return f'it does not "{goal.terms[0].lower}" anything'
    values = {term for each in found.values.values() for value in each for term in value.terms}
    said = tuple(word for each in goal.terms[1:] if each not in values for word in each.words)
    about = _overlap(tool.topic, said) + 0.25 * _overlap(tool.words, said)
    if verb < 2 and not about and not tool.slots:
        return "I was not told to use it"
    score = 2 * verb + about + 0.25 * sum(min(each, 5) for each in found.evidence.values())
    unused = [each for each in goal.terms if each.is_value and each not in found.placed]
    return round(GOOD_FIT + max(score - 0.25 * len(found.missing) - 0.5 * len(unused), -2.5), 2)


@lru_cache(maxsize=4096)
def verb_fit(tool: Signature, terms: Terms, found: Assignment) -> tuple[int, Terms]:
    """The best fit of any command's verb, where several are joined with ";"."""
    starts = [
        n
        for n, each in enumerate(terms)
        if n == 0 or (each.left.text == ";" and terms[0].lower in LIGHT)
    ]
    return max((_verb_fit(tool, terms[n:], found) for n in starts), key=lambda pair: pair[0])


def _verb_fit(tool: Signature, terms: Terms, found: Assignment) -> tuple[int, Terms]:
    """2 if the verb is the tool's own, 1 if it is like it, or else 0. And the verb's terms."""
    verb = terms[0]
    particles = [
        each
        for each in terms[1:]
        if each.lower in PARTICLES
        and (
            each.is_switch
            or each.left is verb
            or each.left.tag == "pronoun"
            or (not each.right.matters and each.right.kind != "small")
            or each.lower in {"back", "off", "away", "out"}
        )
    ]
    phrasal = next(
        (
            (DATA["phrasal"][f"{verb.lower} {each.lower}"], each)
            for each in particles
            if f"{verb.lower} {each.lower}" in DATA["phrasal"]
        ),
        None,
    )
    wordings: list[tuple[str, Terms]] = [(phrasal[0], (verb, phrasal[1]))] if phrasal else []
    if (
        not phrasal
        or phrasal[1] in found.placed
        or (phrasal[1].lower in {"up", "down"} and phrasal[1].right.lower == "to")
    ):
        wordings.append((verb.lower, (verb,)))
    if verb in found.placed and verb.right.lower in tool.verbs:  # A flag may come before the verb.
        wordings.append((verb.right.lower, (verb.right,)))
    is_vague = any(each in LIGHT or same_action(each, "set") for each in tool.verbs[:1])
    if verb.lower in LIGHT and not phrasal:  # "Give a refund", or "Mark it as returned".
        nouns = [
            each
            for each in terms[1:]
            if each.kind == "word"
            and each.left.lower != "the"
            and each.left.tag != "owner"
            and each.right.kind not in {"number", "code"}
        ]
        wordings += [(each.lower, (verb, each)) for each in nouns]
    best: tuple[int, Terms] = 0, ()
    for said, used in wordings:
        words = words_of(said)
        fit = 0
        if any(likeness(each, words_of(" ".join(tool.verbs) or tool.name)) == 2 for each in words):
            fit = 2
        elif (is_vague and any(likeness(each, tool.topic[-1:]) == 2 for each in words)) or (
            used[-1] in found.placed
            and used[-1].kind == "word"
            and is_vague
            and ENGLISH.stem(said.removeprefix("un")) in _CHANGES
            and len(used) == 1 + (verb.lower == "mark")
        ):
            fit = 2  # "Refund it" for issue_refund, and "Lock it" for set_door(action="lock").
        elif any(same_action(said, each) for each in tool.verbs) and (
            len(used) == 1
            or used[1].kind != "word"
            or used[1].left.lower in {"a", "an", "as"}
            or used[1].right.lower == "of"
            or used[1].lower in PARTICLES
        ):
            fit = 1
        elif verb in found.placed and any(same_action(each, "write") for each in tool.verbs):
            fit = 1  # "Append it", for write(append=True).
        elif (
            (is_vague or not CHANGING.intersection(tool.verbs[:1]))
            and said == "mark"
            and any(slot.options or slot.type == "boolean" for slot in found.values)
        ):
            fit = 1
        best = max(best, (fit, used), key=lambda pair: pair[0])
    return best
