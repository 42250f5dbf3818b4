"""Turn a request into a plan with no grammar: only its clauses, and the mood of each."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from react_kit.english import lexicon as prose
from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import ENGLISH, Lexicon
from react_kit.english.planning.patterns import fitting
from react_kit.english.planning.plan import (
    Arithmetic,
    Do,
    Find,
    FirstOf,
    Given,
    If,
    Node,
    Parts,
    Say,
)
from react_kit.english.signatures import READING
from react_kit.english.terms import CHANGING, DATA, EDGE, Terms, listed, read_terms
from react_kit.english.words import Word, Words, word

MAX_TERMS = 400
_HEDGES = listed("hedges")
_THE_RESULT = prose.listed("the_result") | {"the sum", "the product", "this number"}
_ARITHMETIC = DATA["arithmetic"] | prose.DATA["arithmetic"]
_CONTRACTIONS = re.compile(r"(?i)\b(what|who|where|when|how|it|there|that)(?:['’]s|(?<=what)s)\b")
_POLITE = re.compile(
    r"(?i)(?:(?:hi|hey|hello|ok|okay|so|and|but|also|then|now|next|first|finally|just|please|pls"
    r"|kindly|thanks|great|yes|actually|lastly|go ahead|let['’]s|quick (?:question|one))\b[ ,:!]*"
    r"|whatever you do, |when you (?:get|have) a \w+[,:] "
    r"|(?:can|could|would|will) (?:you|u)\b(?: mind)? *|help me(?: to)? |do you know |any idea "
    r"|(?:i|we)(?: would|['’]d)?(?: just| only| also)? (?:like|want|need)(?: you)? to "
    r"|using (?:the|your) \w+, |use (?:the|your) \w+ to )*"
)
_ASKING = re.compile(
    r"(?i)(?:(?:tell|telling|give|show|remind|get|find) (?:me|us)\b(?! to\b)|let me know|know\b"
    r"|(?:find|work|figure) out|look up|name(?= the)|(?:can|could|may) i (?:get|have|see)"
    r"|(?:add|sum|total) up(?= the [a-z])"
    r"|calculate|compute|evaluate|check(?= if| whether| wh| how)"
    r"|see\b|i (?:wonder|was wondering)"
    r"|(?:i|we)(?: would|['’]d)?(?: just| only)? (?:need|want|like)\b)"
    r"(?: about\b)?[ :]*"
)
_CONDITION = re.compile(
    r"(?i)[, ]*\b(?:but |and )?(?:only )?"
    r"(if|unless|provided(?: that)?|as long as|so long as|assuming|in case)\b "
)
_REASON = re.compile(r"(?i),? \b(?:because|since|so that|as (?=it|they|he|she|i)\b)")
_ONLY_WONDERS = re.compile(
    r"(?i)what (?:would|will) happen|what happens|what if"
    r"|(?:should|shall|can|could|may) (?:i|we)\b(?! get| have)"
    r"|how (?:do|can|would) (?:i|we|you)\b|how to\b|do you think"
    r"|(?:is|would) it (?:be |even )?(?:possible|safe|ok|worth|make sense|a good)"
)
_PASSED_ON = re.compile(
    r"(?i)\b(?:know|asking|asks|wondering|forgotten|forget|remember) (?=wh|how|if)"
    r"|^i(?: am|['’]m)(?: only| just)? (?:after|looking for) "
)
_NEEDED = re.compile(
    r"(?P<thing>[\w #-]{1,40}?) needs? (?:to be )?(?P<verb>\w+(?:ing|ed))(?P<rest>.*)"
)
_IF_SO = re.compile(
    r"(?i)(^|[.?!] )((?:is|are|does|do|has|have) [^.?!]{1,200})\? "
    r"if (so|yes|it is|it has|it does|not),? "
)
_NOT_YET = re.compile(
    r"(?i)\bnot (?:yet|now)\b|\b(?:(?:check|confirm) with|ask) (?:me|us)\b|\bon second"
)
# After a command, these take it back or correct it.
_SECOND_THOUGHTS = re.compile(
    r"(?i)[.,;!?…—-] *(?:(?:oh|ah|um|er|hm+|but)[ ,]+)?"
    r"(?:(?:no|nope|nah|wait|stop)(?: *[.,!…—-]|$| wait)|sorry(?! for| about| to)|w?h?oops"
    r"|actually|hang on|or rather|correction|make that"
    r"|(?:forget|scratch|ignore|disregard) (?:it|that)|(?:i(?: am|['’]m) |just |only )+"
    r"(?:kidding|joking))"
)
# These say how to answer, and ask for nothing.
_MANNER = re.compile(
    r"(?i)(?:\w+ (?:it )?)?step by step|use (?:a|the|your) (?:\w+ )?(?:tools?|calculator)"
    r"|be (?:brief|concise)|show your work\w*"
)
_FORBIDS = re.compile(
    r"(?i)(?:do not|don['’]?t|never|no need|not|no)\b|i (?:do not|don['’]t) want"
    r"|(?:otherwise,? |just )?(?:leave \w+(?: alone| be| as| for now|$)|do nothing)"
    r"|without \w+ing\b|hold (?:off|on)\b"
)


class Clause(NamedTuple):
    mood: str  # question, command, fragment, statement, prohibition or musing.
    text: str
    condition: str = ""
    unless: bool = False


@lru_cache(maxsize=1024)  # Each turn asks again. A plan is shared, so nothing may change it.
def plan_request(
    request: str, earlier: tuple[str, ...] = (), lexicon: Lexicon = ENGLISH
) -> Node | None:
    """The plan for a request. `earlier` holds what was said before it, latest first."""
    request = (
        _CONTRACTIONS.sub(r"\1 is", request.strip()) if '"' not in request else _expand(request)
    )
    request = re.sub(
        r"\b(\d[\d.]*) or (more|higher|less|fewer|lower)\b",
        lambda found: f"at {'least' if found[2] in {'more', 'higher'} else 'most'} {found[1]}",
        request,
    )
    request = _IF_SO.sub(
        lambda found: f"{found[1]}{'Unless' if found[3] == 'not' else 'If'} {found[2]}, ", request
    )
    request = request if '"' in request else request.replace(" as well as ", " and ")
    request = re.sub(r"(?i)\b(they|we|you)['’]re\b", r"\1 are", request)
    if len(request) > 20 * MAX_TERMS or len(read_terms(request, lexicon)) > MAX_TERMS:
        return None
    clauses = [
        each for sentence in _sentences(request, lexicon) for each in _clauses(sentence, lexicon)
    ]
    clauses = [_as_an_aside(each, lexicon) for each in clauses[:-1]] + clauses[-1:]
    is_taken_back = _is_taken_back(request, clauses)
    if is_taken_back or _is_called_off(clauses, lexicon):
        clauses = [
            each._replace(mood="prohibition") if each.mood == "command" else each
            for each in clauses
        ]
    told = " ".join(f"{each.text}." for each in clauses if each.mood == "statement")
    parts: list[Node] = []
    number = _last_number(earlier, lexicon)
    for index, clause in enumerate(clauses):
        before = [
            each
            for each in clauses[:index]
            if each.mood != "prohibition" or clause.mood != "command"
        ]
        context = (*(each.text for each in reversed(before) if each.mood != "statement"), *earlier)
        if clause.mood in {"question", "fragment", "command"}:
            node = _plan(clause, told, context, parts[-1] if parts else number, lexicon)
            if (
                clause.text.lower().startswith(("otherwise", "else"))
                and parts
                and isinstance(parts[-1], If)
            ):
                parts[-1] = replace(
                    parts[-1],
                    otherwise=_plan(
                        clause._replace(text=clause.text.partition(" ")[2].strip(", ")),
                        told,
                        context,
                        None,
                        lexicon,
                    ),
                )
            elif (
                isinstance(node, If)
                and parts
                and isinstance(parts[-1], If)
                and clauses[index - 1].condition == clause.condition
            ):
                first = parts[-1].then
                parts[-1] = replace(
                    parts[-1],
                    then=Parts(
                        [*(first.parts if isinstance(first, Parts) else [first]), node.then]
                    ),
                )
            elif parts and _continues(node, parts[-1]):
                parts[-1] = node
            else:
                parts.append(node)
        elif clause.mood == "musing":
            parts.append(Find(clause.text, told, context, hypothetical=True))
    if not parts and is_taken_back:
        return Say("I have changed nothing. What would you like me to do?")
    if not parts:
        forbids = any(each.mood == "prohibition" for each in clauses)
        return Say("Understood. I have changed nothing.") if forbids else None
    return _as_one_command(parts, told, earlier) or (Parts(parts) if len(parts) > 1 else parts[0])


def _as_an_aside(clause: Clause, lexicon: Lexicon) -> Clause:
    """Before another clause, what neither asks nor commands is said in passing: "Order 5: ..."."""
    first, *rest = read_terms(clause.text, lexicon) or [EDGE]
    is_only_a_name = first.lower in listed("things") and len(rest) == 1 and rest[0].is_value
    is_a_remark = not rest and first.lower not in CHANGING | READING
    if clause.mood == "fragment" or (clause.mood == "command" and (is_only_a_name or is_a_remark)):
        return clause._replace(mood="statement")
    return clause


def _expand(request: str) -> str:
    """Spell out "what's", but not inside quotes."""
    pieces = request.split('"')
    pieces[::2] = [_CONTRACTIONS.sub(r"\1 is", each) for each in pieces[::2]]
    text = '"'.join(pieces).strip()
    return text[1:-1] if len(pieces) == 3 and text[0] == text[-1] == '"' else text


def _plan(
    clause: Clause, told: str, context: tuple[str, ...], last: Node | None, lexicon: Lexicon
) -> Node:
    if clause.condition:
        action = Do(clause.text, told, (clause.condition, *context))
        tests = [
            each
            for part in _split(clause.condition, lexicon, at_any_and=True)
            if (each := part.strip())
        ]
        claims = [
            Find(each, told, (*reversed(tests[:n]), clause.text, *context), is_claim=True)
            for n, each in enumerate(tests)
        ]
        return If(claims, action, unless=clause.unless)
    plain: Node = (Do if clause.mood == "command" else Find)(clause.text, told, context)
    sums = _Sums(told, context, last, lexicon).read(clause.text)
    if not sums:
        return plain
    if not any(isinstance(each, Find) for each in _operands(sums)):
        return FirstOf([sums, plain], in_order=True)
    # "Add 5 to my order" is no sum.
    is_vague = clause.mood == "command" and clause.text.split()[0].lower() in CHANGING
    return plain if is_vague else FirstOf([plain, sums], in_order=True)


def _operands(node: Node) -> Iterator[Node]:
    """A sum, and all that goes into it. A step that is used twice comes only once."""
    waiting, seen = [node], set()
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            yield node
            waiting += (
                node.operands
                if isinstance(node, Arithmetic)
                else node.options[:1]
                if isinstance(node, FirstOf)
                else []
            )


def _continues(node: Node, last: Node) -> bool:
    """In "Add 2 and 3, then double it", the first sum is only a step."""
    is_a_sum = isinstance(last, FirstOf) and isinstance(last.options[0], Arithmetic)
    return is_a_sum and any(each is last for each in _operands(node))


def _last_number(earlier: tuple[str, ...], lexicon: Lexicon) -> Node | None:
    """The number in the last answer, if it has just one."""
    numbers = (
        [each for each in read_terms(earlier[0], lexicon) if each.kind == "number"]
        if earlier
        else []
    )
    return (
        Given(Phrase(numbers[0].text, number=str(numbers[0].value))) if len(numbers) == 1 else None
    )


def _as_one_command(parts: list[Node], told: str, earlier: tuple[str, ...]) -> Node | None:
    """ "Refund it, and give "late" as the reason" may be one call, or two."""
    commands = [each for each in parts if isinstance(each, Do)]
    if len(commands) < max(2, len(parts)):
        return None
    return FirstOf(
        [Do("; ".join(each.text for each in commands), told, earlier), Parts(parts)], in_order=True
    )


def _is_taken_back(request: str, clauses: list[Clause]) -> bool:
    """As by "Send 20. Sorry, 25.". Which part still holds would be a guess."""
    verbs = [each.text.split()[0] for each in clauses if each.mood == "command"]
    unquoted = re.sub(r'"[^"]*"', "", request)
    return bool(verbs and _SECOND_THOUGHTS.search(unquoted, max(unquoted.find(verbs[0]), 0)))


def _is_called_off(clauses: list[Clause], lexicon: Lexicon) -> bool:
    """As by "Actually, don't" or "Wait until I confirm"."""
    for clause in clauses:
        terms = read_terms(clause.text, lexicon)
        if any(each.lower in _HEDGES for each in terms) or clause.text.lower() == "never mind":
            return True
        if _NOT_YET.search(re.sub(r'"[^"]*"', "", clause.text)):
            return True
        has_an_object = any(each.is_value or each.tag in {"determiner", "owner"} for each in terms)
        if (
            clause.mood == "prohibition"
            and not has_an_object
            and not clause.text.lower().startswith("otherwise")
        ):
            return True
        if clause.mood == "statement" and any(
            each.lower in {"if", "unless", "until", "once", "only"} for each in terms
        ):
            return True
    return False


# Clauses


def _sentences(request: str, lexicon: Lexicon) -> Iterator[str]:
    start = 0
    for term in read_terms(request, lexicon):
        is_a_factorial = term.text == "!" and term.left.kind == "number" and len(request) < 20
        if (
            term.text in {".", "?", "!", ";"}
            and not is_a_factorial
            and request[term.end : term.end + 1] in " \n"
        ) and (not _CONDITION.match(request[term.end :]) or "," in request[term.end :]):
            yield request[start : term.end].strip()
            start = term.end
    yield request[start:].strip()


def _split(text: str, lexicon: Lexicon, at_any_and: bool = False) -> Iterator[str]:
    """Cut a sentence wherever a comma, "and" or "then" is followed by a new clause."""
    start = 0
    for term in read_terms(text, lexicon):
        if (
            term.start < start
            or term.right.kind == "quoted"
            or term.lower not in {",", "and", "then", "so", "but", "-", "—", ":"}
        ):
            continue
        rest = text[term.end :].lstrip(" ,")
        opener = read_terms(_without(_POLITE, text[start:].lstrip(" ,")), lexicon)[:1]
        if (
            term.text == ","
            and opener
            and opener[0].tag == "preposition"
            and opener[0].lower != "without"
            and not re.match(r"(?i)wh|how", rest)
        ):
            continue  # "On Monday, book it."
        if (at_any_and and term.lower == "and") or (
            term.start > start and _opens_a_clause(rest, term.lower, lexicon)
        ):
            yield text[start : term.start].strip(" ,")
            start = term.end
    yield text[start:].strip(" ,")


def _opens_a_clause(text: str, after: str, lexicon: Lexicon) -> bool:
    text = _without(_POLITE, text)
    first, second, *_ = *read_terms(text, lexicon), EDGE, EDGE
    if (
        _ASKING.match(text)
        or _PASSED_ON.match(text)
        or (_FORBIDS.match(text) and first.lower not in {"not", "no"})
    ):
        return True
    if (
        first.lower == "otherwise"
        or (first.tag == "wh" and after == ":")
        or (first.tag in {"wh", "be", "do"} and first.lower != "that")
    ):
        return second is not EDGE and (
            after != ","
            or first.lower in {"what", "how"}
            or second.tag in {"be", "do"}
            or second.right.tag in {"be", "do"}
        )
    if first.lower in {"it", "they", "he", "she", "i", "we", "there"} and after in {",", "-", "—"}:
        return True  # "Cancel it, I have changed my mind."
    has_an_object = second.is_value or second.tag in {"determiner", "owner", "pronoun", "particle"}
    has_an_object = (
        has_an_object
        or second.lower in {"that", "by", "off", "on"}
        or after == "then"
        or (
            after == ","
            and first.lower in CHANGING - listed("things")
            and second.right is EDGE
            and second is not EDGE
        )
    )
    is_a_verb = first.lower in CHANGING | READING | lexicon.verbs
    is_a_label = (
        first.lower in listed("things") | {"rate", "name", "end", "start"} and second.is_value
    )
    return (
        is_a_verb
        and (
            has_an_object
            or (
                second.kind == "word"
                and second.right.is_value
                and first.lower not in listed("things")
            )
        )
        and not is_a_label
    )


def _without(opening: re.Pattern[str], text: str) -> str:
    found = opening.match(text)
    return text[found.end() :] if found else text


def _clauses(sentence: str, lexicon: Lexicon) -> list[Clause]:
    asks = sentence.endswith("?") and not re.search(
        r"(?i)\b(?:can|could|would|will) you\b", sentence
    )
    text = _without(
        _POLITE,
        sentence
        if re.fullmatch(r".*\d!", sentence) and len(sentence) < 20
        else sentence.rstrip(".?!; "),
    )
    if _ONLY_WONDERS.match(text) and any(
        ENGLISH.stem(each.lower) in prose.stems(CHANGING) for each in read_terms(text, lexicon)[2:]
    ):
        return [Clause("musing", text)]
    rest, condition, unless = _without_condition(text, lexicon)
    *parts, last = _split(rest, lexicon)
    clauses = [each for part in parts for each in _clause(part, False, lexicon)]
    clauses += _clause(last, asks, lexicon)
    if not condition:
        return clauses
    if not any(
        each.mood == "command"
        and (
            each.text.split()[0].lower() not in READING
            or re.match(r"(?i)check (?:\w+ )?(?:out|in|off)\b", each.text)
        )
        for each in clauses
    ):
        # "What should I wear if it rains?" only gives a value.
        return [
            each
            for part in _split(text.replace(", ", " ", text.lower().startswith("if")), lexicon)
            for each in _clause(part, True, lexicon)
        ]
    test, *after = _split(condition, lexicon)
    clauses += [each for part in after for each in _clause(part, asks, lexicon)]
    # The condition holds for every command in its sentence.
    return [
        each._replace(condition=test, unless=unless)
        if each.mood == "command" and not each.text.lower().startswith("otherwise")
        else each
        for each in clauses
    ]


def _without_condition(text: str, lexicon: Lexicon) -> tuple[str, str, bool]:
    """The rest of a sentence, its condition, and whether that is an "unless"."""
    terms = read_terms(text, lexicon)
    starts = {
        each.start
        for each in terms
        if each.kind != "quoted" and each.left.lower not in {"check", "see", "me", "know"}
    }
    found = next((each for each in _CONDITION.finditer(text) if each.start(1) in starts), None)
    if not found:
        return text, "", False
    unless, before = found[1].lower() == "unless", text[: found.start()].rstrip(". ")
    if before:
        return before, text[found.end() :], unless
    ends = [each for each in terms if each.lower in {",", "then"}]
    ends += [
        each
        for each in terms[3:]
        if each.lower in CHANGING and _opens_a_clause(text[each.start :], "", lexicon)
    ]
    if not ends:
        return text, "", False
    return text[ends[0].start :].lstrip(", "), text[found.end() : ends[0].start].strip(), unless


def _clause(text: str, asks: bool, lexicon: Lexicon) -> Iterator[Clause]:
    text = re.sub(
        r"(?i)(?:[, ]+(?:please|thanks|thank you|for me|for us|too|as well"
        r"|(?:would|will|can|could) you))+$",
        "",
        _without(_POLITE, text),
    )
    if not (terms := read_terms(text, lexicon)) or _MANNER.fullmatch(text):
        return
    first = terms[0]
    if (
        (passed_on := _PASSED_ON.search(text))
        and '"' not in text[: passed_on.start()]
        and first.lower not in CHANGING
    ):
        yield Clause("question", text[passed_on.end() :])
    elif (
        (needed := _NEEDED.fullmatch(text))
        and (verb := _plain_verb(needed["verb"]))
        and not asks
        and not _FORBIDS.match(text)
    ):
        yield Clause("command", f"{verb} {needed['thing']}{needed['rest']}")
    elif _FORBIDS.match(text):
        yield Clause("prohibition", text)
    elif _ASKING.match(text):
        yield Clause(
            "question",
            "the total " * ("up" in text.split()[1:2] and first.lower != "look")
            + _without(_ASKING, text),
        )
    elif asks or (first.tag in {"wh", "be", "do", "have", "modal"} and first.lower != "that"):
        yield Clause("question", text)
    elif first.tag == "preposition" and (comma := next((t for t in terms if t.text == ","), None)):
        # "On Monday, book it" is "book it on Monday".
        yield from _clause(
            f"{text[comma.end :].strip()} {text[: comma.start]}".replace(first.text, first.lower),
            asks,
            lexicon,
        )
    elif _is_a_statement(terms):
        yield Clause("statement", text)
    elif first.kind == "word":
        reason = next(
            (each for each in _REASON.finditer(text) if text.count('"', 0, each.start()) % 2 == 0),
            None,
        )
        has_a_condition = reason and _CONDITION.search(text, reason.end())
        yield Clause("command", text[: reason.start()] if reason and not has_a_condition else text)
    else:
        yield Clause("fragment", text)


def _plain_verb(inflected: str) -> str:
    """The verb of change that a word such as "moving" or "cancelled" is a form of, if any."""
    return next(
        (each for each in sorted(CHANGING) if ENGLISH.stem(each) == ENGLISH.stem(inflected)), ""
    )


def _is_a_statement(terms: Terms) -> bool:
    """Does a subject come first, as in "I am late" or "Order 5 never came"?"""
    if terms[0].tag == "pronoun" or terms[0].lower.partition("'")[0] in {
        "i",
        "we",
        "there",
        "that",
    }:
        return True
    if terms[0].lower in (CHANGING | READING) - listed("things"):
        return False
    for term in terms[1:]:
        if term.tag == "wh" or (
            term.tag == "determiner" and terms[0].kind == "word" and term is terms[1]
        ):
            return False
        is_finite = term.tag in {"be", "have", "do", "modal", "negation"}
        if (
            is_finite
            or (
                term.tag == "possessive"
                and term.right.right is EDGE
                and terms[0].tag == "determiner"
                and not term.right.matters
            )
            or (
                term.kind == "word"
                and ENGLISH.is_past(term.lower)
                and term.right is not EDGE
                and term.lower not in {"called", "named", "titled", "added"}
                and term.left.is_value
            )
        ):
            return True
    return False


class _Sums(NamedTuple):
    """Reads arithmetic over numbers, over the last result, and over things to find."""

    told: str
    context: tuple[str, ...]
    last: Node | None
    lexicon: Lexicon

    def read(self, text: str) -> Node | None:
        text = re.sub(
            r"(?i)^(?:(?:what|how much) (?:is|are|does)(?: the (?:value|result) of)?"
            r"|take(?= \d+ to)) | equal$| ?= ?$",
            "",
            text,
        )
        terms = [each for each in read_terms(text, self.lexicon) if each.end > each.start]
        if all(
            each.kind in {"number", "symbol"} or each.lower in prose.listed("maths")
            for each in terms
        ):
            is_a_sum = (
                any(each.kind == "number" for each in terms)
                and len(terms) > 1
                and terms[-1].lower != "factorial"
            )
            if (
                is_a_sum
                and not any(each.lower in {"of", "x", ","} for each in terms[:1])
                and all(each.kind != "number" or each.text[-1].isdigit() for each in terms)
            ):
                return Arithmetic(text.replace("{", "(").replace("}", ")"), [])
        if len(terms) > 40:
            return None
        words = tuple(
            word("%" if each.text == "%" or each.lower == "percent" else each.text)._replace(
                number=str(each.value) if each.kind == "number" else "",
                spaced=text[each.start - 1 : each.start] == " ",
            )
            for each in terms
        )
        known: dict[Words, Node | None] = {}
        found = self._sum(words, known)
        if not found and self.last:  # "Add 5", or "divided by 2".
            that = (word("that"),)
            for whole in (
                (*words, word("to"), *that),
                (*words, word("from"), *that),
                (*words[:1], *that, *words[1:]),
                (*that, *words),
            ):
                if found := self._sum(whole, known):
                    break
        return found

    def _sum(self, words: Words, known: dict[Words, Node | None]) -> Node | None:
        for pattern, slots in fitting(_ARITHMETIC, words):
            operands = [self._operand(slots[name], known) for name in sorted(slots)]
            # "Orders over 100" is no division.
            is_loose = "over" in pattern or (
                "less" in pattern and any(w.lower == "less" for w in words)
            )
            if all(operands) and not (
                is_loose
                and any(isinstance(each, Find) for each in operands)
                and any(w.lower in {"over", "less"} for w in words)
            ):
                return Arithmetic(
                    _ARITHMETIC[pattern].format(a="{0}", b="{1}"), list(filter(None, operands))
                )
        for pattern, slots in fitting(prose.DATA["totals"], words):
            operation = prose.DATA["totals"][pattern]
            numbers = [self._operand(each, known) for each in _listed(slots["all"])]
            if (
                len(numbers) > 1
                and operation in {"+", "*", "mean"}
                and all(each and not isinstance(each, Find) for each in numbers)
            ):
                places = [f"{{{n}}}" for n in range(len(numbers))]
                template = (
                    f"({' + '.join(places)}) / {len(places)}"
                    if operation == "mean"
                    else f" {operation} ".join(places)
                )
                return Arithmetic(template, list(filter(None, numbers)))
        return None

    def _operand(self, words: Words, known: dict[Words, Node | None]) -> Node | None:
        if words not in known:
            text = "".join(" " * each.spaced + each.text for each in words).strip()
            if len(words) == 1 and words[0].number:
                known[words] = Given(Phrase(words[0].number, number=words[0].number))
            elif text.lower() in _THE_RESULT:
                known[words] = self.last
            elif words[0].text == "(" and words[-1].text == ")" and len(words) > 2:
                known[words] = self._operand(words[1:-1], known)
            else:
                names_a_thing = words[0].lower in {"the", "my", "its", "our"} and len(words) > 1
                found = Find(text, self.told, self.context) if names_a_thing else None
                known[words] = self._sum(words, known) or found
        return known[words]


def _listed(words: Words) -> list[Words]:
    """A, B and C for "A, B and C"."""
    things: list[list[Word]] = [[]]
    for each in words:
        if each.lower in {",", "and"}:
            things.append([])
        else:
            things[-1].append(each)
    return [tuple(each) for each in things if each]
