"""Reword a follow-up so that it can be read without the question before it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from react_kit.english.signatures import READING
from react_kit.english.terms import CHANGING, EDGE, SYNONYMS, Term, Terms, read_terms

_FRAGMENT = re.compile(
    r"(?i)\W*(?:(?:ok|okay|thanks|great|now)\W+)*"
    r"(?P<lead>(?:and )?(?:what|how) about|what if it(?:['’]s| is| was| were)"
    r"|(?:and |now )?(?:do )?(?:the )?same (?:for|with)"
    r"|and(?: also)?|also|now)?"
    r",? ?(?P<rest>.+?)(?:,? (?P<too>too|as well|instead|then|please))?[?.!]*"
)
_OUR_QUESTION = re.compile(r"Wh(?:ich (.+) do you mean|at (.+) should I use)\?")
_POSSESSIVE, _PERSONAL = {"its", "his", "her", "their"}, {"he", "she", "him", "her", "his"}


def dangling(follow_up: str) -> str:
    """The "Japan" of "And Japan?", which asks nothing by itself."""
    found = re.fullmatch(r"(?i)\W*(?:(?:and )?(?:what|how) about|and) (.+?)[?.]*", follow_up)
    terms = read_terms(found[1]) if found else ()
    is_a_clause = any(
        each.tag in {"wh", "be", "do"} or each.is_verb or each.lower == "of" for each in terms
    )
    return found[1] if found and not is_a_clause and 0 < len(terms) < 4 else ""


def answering(reply: str, request: str, our_question: str) -> str:
    """The request with the missing value put in. Nothing, if the reply is not that value."""
    asked = _OUR_QUESTION.fullmatch(our_question)
    value = re.sub(
        r"(?i)^\W*(?:(?:oh|sorry|ok)\W+)*(?:it(?:['’]s| is)|I mean[t]?|use|make it) "
        r"|,? please\W*$|[.!]$",
        "",
        reply.strip(),
    )
    terms = read_terms(value)
    if not asked or not terms or value.endswith("?") or terms[0].is_denial or terms[0].tag == "wh":
        return ""
    name = asked[1] or asked[2]
    is_a_text = name.split()[-1] in {
        "message",
        "body",
        "text",
        "content",
        "title",
        "subject",
        "reason",
        "comment",
    }
    if (
        is_a_text
        and terms[0].kind != "quoted"
        and not re.match(r"(?i)never ?mind|forget it|cancel\W*$", value)
    ):
        return f'{request.rstrip(".?!")} with {name} "{value}"'
    if (
        terms[0].lower in CHANGING | READING | {"forget", "nevermind"}
        and terms[0].right.kind not in {"number", "code"}
        and len(terms) > 1
    ) or len(terms) > 12:
        return ""
    label = (
        f"with {name.removesuffix(' id')} " if len(terms) == 1 or terms[0].kind == "number" else ""
    )
    start, mark, condition = re.fullmatch(
        r"(.*?)([?]?|(?=,? (?:but )?(?:only )?(?:if|unless)\b))"
        r"((?:,? (?:but )?(?:only )?(?:if|unless)\b.*)?)[.!]?",
        request,
        re.S,
    ).groups()  # type: ignore[union-attr]
    return f"{start} {label}{value}{condition}{mark}"


def completed(follow_up: str, question: str, arguments: Sequence[str], results: str) -> str:
    """ "And in Rome?" after "How warm is it in Oslo?" is "How warm is it in Rome?".

    `arguments` and `results` are those of the calls that were made for that question.
    """
    found = _FRAGMENT.fullmatch(follow_up.strip())
    terms = read_terms(f"and {found['rest']}")[1:] if found else ()
    if (
        not found
        or not terms
        or not (
            found["lead"]
            or found["too"]
            or terms[0].tag == "preposition"
            or (len(terms) == 1 and terms[0].is_value)
        )
    ):
        return follow_up
    is_a_clause = any(each.tag in {"wh", "be", "do", "have", "modal"} for each in terms)
    if is_a_clause or (
        terms[0].lower in CHANGING | READING | {"multiply", "divide", "subtract", "double", "halve"}
        and terms[0].right.kind not in {"number", "code"}
        and len(terms) > 1
    ):
        return follow_up
    rest, old = found["rest"], read_terms(question)
    was_asked = (
        question.endswith("?")
        or not old
        or (
            old[0].lower not in CHANGING
            and not re.match(r"(?i)please|can you|could you|if\b", question)
        )
    )
    if not was_asked and "about" in (found["lead"] or "").lower():
        return f"Tell me about {rest}"  # To wonder about another is not to order the same for it.
    if terms[0].lower in CHANGING - {"order", "issue", "book", "file"} and len(terms) > 1:
        return follow_up
    values = [each for each in terms if each.is_value]
    if values:
        swapped = question
        targets = [(_counterpart(each, old), each) for each in values]
        if (
            all(target for target, _ in targets)
            and len({id(target) for target, _ in targets}) == len(targets)
            and all(
                each.is_value or not each.matters or each.lower in {t.lower for t in old}
                for each in terms
            )
        ):
            for target, value in sorted(targets, key=lambda pair: -pair[0][0].start):  # type: ignore[index]
                swapped = swapped[: target[0].start] + value.text + swapped[target[-1].end :]  # type: ignore[index]
            return swapped
    words = [each for each in terms if each.kind == "word"]
    is_a_field = terms[0].lower in _POSSESSIVE or (
        not values
        and terms[0].tag != "preposition"
        and any(
            each.words[-1].stem in SYNONYMS
            or re.search(
                rf"(?i)\b{re.escape(each.lower)}\w*\"?\s?[:=]|\bits {re.escape(each.lower)}",
                results,
            )
            for each in words
        )
    )
    if is_a_field or (
        values
        and words
        and terms[0].tag != "preposition"
        and any(each.lower == "of" for each in terms)
    ):
        is_whole = terms[0].lower in _POSSESSIVE or values
        return f"What is {rest if is_whole else 'its ' + re.sub('(?i)^the ', '', rest)}?"
    core = re.sub(r"(?i)^(?:(?:in|on|at|for|to|of|from|with) )?(?:(?:the|my) )?", "", rest)
    if (
        terms[0].tag == "preposition"
        and (phrase := _after(terms[0].lower, old))
        and (terms[-1].unit != "") == (phrase[-1].unit != "")
    ):
        return question[: phrase[0].start] + core + question[phrase[-1].end :]
    if terms[-1].unit and terms[0].tag == "preposition":
        return f"{question.rstrip('?.')} {rest}?"
    for argument in arguments:
        if place := re.search(rf"(?i)\b{re.escape(argument)}\b", question):
            tail = question[place.end() :]
            if not values and " of " in argument:
                continue  # A search for the whole question.
            label = next(
                (each for each in tail.split()[:1] if core.endswith(" " + each.strip("?.,"))), ""
            )
            return question[: place.start()] + (core.rpartition(" ")[0] if label else core) + tail
    if pronoun := next((each for each in old if each.lower in {"it", "he", "she", "its"}), None):
        return (
            question[: pronoun.start]
            + core
            + "'s" * (pronoun.lower == "its")
            + question[pronoun.end :]
        )
    names = [each for each in old if each.kind == "name"]
    return question[: names[-1].start] + core + question[names[-1].end :] if names else follow_up


def _counterpart(value: Term, old: Terms) -> Terms | None:
    """The value of the same kind, and with the same words beside it, in the earlier question."""
    alike = [each for each in old if each.kind == value.kind]
    labelled = [
        each for each in alike if each.left.lower == value.left.lower and value.left is not EDGE
    ]
    by_unit = [
        each for each in alike if each.right.lower == value.right.lower and value.right is not EDGE
    ]
    by_shape = [
        each for each in alike if re.sub(r"\d+", "0", each.text) == re.sub(r"\d+", "0", value.text)
    ]
    found = labelled or by_unit or by_shape or alike
    return (found[-1],) if found and (len(found) == 1 or value.kind == "name") else None


def _after(preposition: str, old: Terms) -> Terms:
    """The words that last followed a preposition, without their "the"."""
    start = next((each.right for each in reversed(old) if each.lower == preposition), EDGE)
    start = start.right if start.tag in {"determiner", "owner"} else start
    rest = old[old.index(start) :] if start is not EDGE else ()
    return tuple(takewhile(lambda each: each.matters and each.kind != "small", rest))


def with_names(question: str, earlier: str, answer: str) -> str:
    """Replace a pronoun with the last answer, if that is a name, or else with the last subject."""
    terms = read_terms(question)
    pronoun = next(
        (
            each
            for each in terms
            if each.lower in _POSSESSIVE | _PERSONAL | {"it", "they", "them"}
            or (each.lower == "there" and each.left.tag != "be")
        ),
        None,
    )
    if not pronoun or any(each.kind == "name" and each.start < pronoun.start for each in terms):
        return question
    subjects = [each.text for each in read_terms(earlier) if each.kind in {"name", "quoted"}]
    is_a_name = bool(re.fullmatch(r"[A-ZÀ-Þ][^\d,;]{0,60}", answer))
    fits = (pronoun.lower in _PERSONAL) == earlier.lower().startswith("who") or not subjects
    name = (
        answer
        if is_a_name and (fits or pronoun.lower in {"they", "their"})
        else next(iter(subjects[-1:]), "")
    )
    if not name:
        return question
    owns = (
        pronoun.lower in _POSSESSIVE and pronoun.right.kind == "word" and not pronoun.right.is_verb
    ) or pronoun.lower in {"its", "his", "their"}
    name = f"{name}'s" if owns else f"in {name}" if pronoun.lower == "there" else name
    return question[: pronoun.start] + name + question[pronoun.end :]
