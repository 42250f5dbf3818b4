"""What a tool's name, description and parameters say: what it gives, takes and changes."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, Literal

from react_kit.english import lexicon as prose
from react_kit.english.lexicon import ENGLISH, Lexicon, stems
from react_kit.english.terms import (
    CHANGING,
    DATA,
    SYNONYMS,
    groups,
    likeness,
    listed,
    read_terms,
    words_of,
)
from react_kit.english.words import Words
from react_kit.protocol import schemas
from react_kit.protocol.tool_spec import Parameter, ToolSpec

Sort = Literal["search", "calculator", "sql", "operator", "agent", "function"]

READING, LIGHT = listed("reading"), listed("light")
PARTICLES = {"on", "off", "in", "out", "up", "down", "back", "away", "rid"}
_REPORTS, _THINGS, _REWORKING = listed("reports"), listed("things"), listed("reworking")
_ACTIONS, _TOPICS = groups("actions"), [line.split() for line in DATA["topics"].splitlines()]
_TAKES = {name: kind for kind, names in DATA["takes"].items() for name in names.split()}
_LINKS = {name: link for link, names in DATA["links"].items() for name in names.split()}
_OPERATORS = {name: sign for sign, names in DATA["operators"].items() for name in names.split()}
_SEARCHING, _CALCULATING = stems(prose.listed("searching")), stems(prose.listed("calculating"))
_GENERAL = stems(prose.listed("broad") | listed("prose"))
_QUERIES = {n for role in ("query", "page", "keyword") for n in prose.listed("parameters", role)}
_EXPRESSIONS = prose.listed("parameters", "expression") | _QUERIES
_OPENS_A_REPORT, _FORMULAS = listed("opens_a_report"), listed("formulas")
_UNCHANGING = listed("unchanging")
_EITHER = {"return", "give", "tell", "take", "like"}  # Some tools with these verbs only read.
_SAYS_WHICH = {"id", "ids", "number", "no", "num", "name", "title", "code", "key", "ref"}
_LEAD_IN = re.compile(
    r"(?i)^(?:(?:use|call) (?:this|it)(?: tool| function)?(?: to| for| when)?"
    r"|use(?:ful)? (?:for|to|when)"
    r"|(?:this|an?) (?:tool|function)(?: that| to| for| will)?)\W+"
)
_LATER_VERB = re.compile(
    r"(?i)(?:\b(?:and|then|also|which|this)|[.;,]) (\w+?)(?:s|ing)? "
    r"(?:it|the|an?|them|every|all|your)\b"
)
# "Removes" or "removing", but not "to remove", "never removes" or "those that were removed".
_DESTROYS = re.compile(
    r"(?i)(?<!\bto )(?<!not )(?<!n't )(?<!never )(?<!without )(?<!before )(?<!can )"
    r"\b(?:(?:delet|eras|wip|purg|remov|overwrit)(?:es?|ing)|destroy(?:s|ing)?|empties)\b"
    r"|(?<!that )(?<!which )\b(?:is|are|will be) (?:deleted|erased|wiped|purged|removed)\b"
)
_WARNS = re.compile(
    r"(?i)\b(?:permanently|irreversibl[ey]|destructive|for good(?! \w)|no undo|be undone)\b"
    r"|^reports? an? [\w ]{1,30}\b(?:as (?!an? |json|text)|to the )"
)
_EXAMPLES = re.compile(
    r"(?i)\b(?:e\.g\.?|such as|like|for example|example:)[ ,:]*(.+?)(?:\)|\. |$)"
)
_BRACKETED = re.compile(r"\(((?:[\w -]+(?:, | or )){1,20}[\w -]+)\)")
_ALTERNATIVES = re.compile(
    r"(?:[:(]| (?:with|using|as|on|in|to|at|is)) ?(?:the )?((?:[\w-]+, ){0,20}[\w-]+,? or [\w-]+)"
)
_QUESTIONS = {"question", "task", "request", "prompt", "instruction", "instructions"}
_CHOICES = re.compile(
    r"(?i)\b(?:one of|either|options(?: are)?|(?:allowed|possible) values)\b:?(.+)"
)


@dataclass(frozen=True, eq=False)
class Slot:
    """What we make of one parameter."""

    name: str
    required: bool
    type: str  # A JSON Schema type: for a list, that of its items.
    is_list: bool
    words: Words  # Of its name. For a bare `id` or `name`, those of the thing that the tool is for.
    description: str
    described: Words
    takes: str  # A key under [takes] in requests.toml, "name", or nothing.
    link: str  # The preposition that leads to its value: "to" for `destination`.
    options: tuple[Any, ...]
    thing: Words  # What the tool is about, if this is its only parameter.
    shapes: frozenset[str]  # Of the ids given as examples.

    @property
    def is_numeric(self) -> bool:
        return self.type in {"integer", "number"}

    @property
    def spoken(self) -> str:
        return self.name.replace("_", " ")


@dataclass(frozen=True, eq=False)
class Signature:
    """What we make of one tool."""

    spec: ToolSpec
    sort: Sort
    changes_things: bool
    verbs: tuple[str, ...]  # What it does: the verbs that open its name and its description.
    topic: Words  # The other words of its name.
    gives: Words  # What its name and description say that it returns.
    words: Words  # All those of its name, description and parameters.
    slots: tuple[Slot, ...]
    examples: Words  # Values that its description gives as examples.
    operator: str = ""  # "+" for a tool such as add(a, b).

    @property
    def name(self) -> str:
        return self.spec.name

    @cached_property
    def required(self) -> list[Slot]:
        return [each for each in self.slots if each.required]

    @cached_property
    def lists(self) -> bool:
        """Is it likely to return several records, as `list_orders` is?"""
        plural = any(re.search("[^su]s$", each.lower) for each in self.topic[-1:])
        return plural or not self.required or not {"list", "search"}.isdisjoint(self.verbs)

    @cached_property
    def describes(self) -> bool:
        """Is it likely to return many fields of the thing it is given, as `get_order(order)` is?"""
        said = {each.lower for each in (*self.topic, *self.gives)}
        things = [each for slot in self.required for each in slot.words]
        is_its_topic = any(each.among(things) for each in self.topic[-1:])
        return is_its_topic or not said.isdisjoint(
            _REPORTS - {"count", "calculator", "data", "lookup", "search", "list"}
        )


def same_action(one: str, other: str) -> bool:
    """Do two verbs ask for the same change, as "remove" and "deletes" do?"""
    first, second = ENGLISH.stem(one), ENGLISH.stem(other)
    return first == second or not _ACTIONS.get(first, set()).isdisjoint(_ACTIONS.get(second, ()))


def shape(text: str) -> str:
    """B-0 for B-104."""
    return re.sub(r"\d+", "0", text.upper())


@lru_cache(maxsize=1024)
def read_signature(spec: ToolSpec, lexicon: Lexicon = ENGLISH) -> Signature:
    """All that can be told about a tool without calling it."""
    description = _LEAD_IN.sub("", spec.summary.replace(":returns:", "Returns"))
    description = description.removeprefix(spec.signature).strip()
    description = re.sub(r"^(?:Search|Look)(?:e?s)? for (?=the )", "Find ", description)
    name = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", spec.name).lower())
    if (
        len(name) > 1
        and not _verb(name)
        and name[1] in (READING | CHANGING) - _THINGS - _REPORTS | {"list", "search"}
        and name[1] not in {"rate", "score", "estimate", "forecast"}
    ):
        name = name if re.match("All |The |An? ", description) else [name[1], name[0], *name[2:]]
    opening = re.findall(r"[a-z]+", description.lower())
    if opening and opening[0].endswith("ly") and not _verb(opening) and _verb(opening[1:]):
        opening = opening[1:]  # "Quietly drops them."
    name_verb, described_verb = _verb(name), _verb(opening)
    verbs = tuple(each for each in (name_verb, described_verb) if each)
    if described_verb and opening[1:2] in (["or"], ["and"]):  # "Locks or unlocks a door."
        verbs += (_verb(opening[2:]),)
    topic = words_of(" ".join(name[1:] if name_verb else name), lexicon)
    thing = tuple(each for each in topic if each.lower not in _REPORTS)
    if not thing:  # cancel(id): "Cancel a booking."
        thing = words_of(description, lexicon)[bool(described_verb) :][:1]
    slots = tuple(_slot(each, thing, description, spec, lexicon) for each in spec.parameters)
    # A list of alternatives holds values, such as "oxalic or thymol", and not the tool's own words.
    listings = [*_BRACKETED.findall(description), *_ALTERNATIVES.findall(spec.description)]
    examples = words_of(" ".join([*_EXAMPLES.findall(spec.description), *listings]), lexicon)
    plain = _EXAMPLES.sub(" ", description)
    words = words_of(f"{spec.name} {plain}", lexicon)
    sort, operator = _sort(spec, name, slots, words, thing)
    changes = sort == "function" and _changes(name, name_verb, described_verb, description, slots)
    if changes and not name_verb and name:  # Then its name opens with a verb that we do not know.
        verbs, topic = (
            (name[0], *verbs),
            topic[len(name) > 1 and bool(words_of(name[0])) :] if len(name) > 1 else (),
        )
    gives = _gives(name, topic, plain, lexicon)
    words += tuple(each for slot in slots for each in (*slot.words, *slot.described))
    if changes:
        own = {each.stem for each in (*topic, *(w for slot in slots for w in slot.words))}
        words = tuple(each for each in words if each.stem in own or likeness(each, examples) < 2)
    words += words_of("convert" * ("to" in name))
    return Signature(spec, sort, changes, verbs, topic, gives, words, slots, examples, operator)


def _verb(words: list[str]) -> str:
    """The verb that opens a name or a description, in its plain form. Empty if none does."""
    if not words:
        return ""
    if " ".join(words[:2]) in DATA["phrasal"]:
        return str(DATA["phrasal"][" ".join(words[:2])])
    known = CHANGING | READING | _REWORKING | ENGLISH.verbs
    forms = words[0], words[0].removesuffix("s"), words[0].removesuffix("es")
    verb = next((each for each in forms if each in known), "")
    if words[1:2] == ["of"] or (verb in _THINGS | {"name"} and words[-1] in _REPORTS):
        return ""  # "Name of the...", or order_status.
    if verb not in CHANGING | READING and words[-1] in _REPORTS:
        return ""
    particle = next((each for each in words[1:4] if each in PARTICLES), "")
    is_next = words[1:2] == [particle] or verb in {"turn", "switch", "take"}
    return str(DATA["phrasal"].get(f"{verb} {particle}", verb) if is_next else verb)


def _changes(
    name: list[str], verb: str, described: str, description: str, slots: tuple[Slot, ...]
) -> bool:
    """A tool changes things unless it plainly only reads."""
    is_on_text = verb in _REWORKING and all(each.takes != "id" for each in slots)
    if _WARNS.search(description) or (_DESTROYS.search(description) and not is_on_text):
        return True
    if "to" in name and re.match(r"(?i)(?:turn|change)s? .+ (?:in)?to ", description):
        is_on_a_number = len(slots) == 1 and slots[0].is_numeric and slots[0].takes != "id"
        if is_on_a_number and not verb:
            return False  # to_miles: "Turn km into miles."
    later = _LATER_VERB.findall(description)
    later += [after for before, after in pairwise(name) if before in {"and", "or"}]
    if not (CHANGING - _EITHER).isdisjoint(map(str.lower, later)):
        return True  # "Find the next ticket and assign it."
    has_an_id = any(each.takes == "id" for each in slots)
    reading = READING - _EITHER | (set() if has_an_id else _REWORKING)
    has_an_object = bool(re.match(r"\w+ (?:an?|the|one|it|some)\b", description))
    if described in CHANGING - _EITHER - reading and (has_an_object or described not in _THINGS):
        return True
    if verb in reading or (name[-1:] and name[-1] in _UNCHANGING and not described):
        return False
    on_numbers = bool(slots) and not has_an_id and all(each.is_numeric for each in slots)
    if _says_what_it_gives(description, described in reading):
        if (
            verb in CHANGING
            and not on_numbers
            and (len(name) > 1 or not re.match(r"(?i)(?:an?|the|all) ", description))
        ):
            return True
        # A thing and a value for it is the shape of a change, so then the name has to agree.
        is_a_field = bool(name) and (
            name[-1] in _REPORTS
            or ENGLISH.stem(name[-1]) in SYNONYMS
            or ENGLISH.is_measure(name[-1])
        )
        needed = sum(each.required for each in slots)
        return needed > 1 and not (
            on_numbers or described in reading or (is_a_field and not verb and not has_an_id)
        )
    if (
        verb in CHANGING
        or (has_an_object and not on_numbers)
        or not name
        or name[-1] in CHANGING - _THINGS - {"rate", "score"}
    ):
        return True
    # With nothing else to go on, its name has to be that of a report, a field or a formula.
    is_a_field = len(name) == 1 and (
        ENGLISH.stem(name[0]) in SYNONYMS or ENGLISH.is_measure(name[0])
    )
    is_a_report = (
        name[-1] in _REPORTS or name[0] in _OPENS_A_REPORT or ("to" in name and on_numbers)
    )
    names_its_input = len(name) > 1 and len(slots) == 1 and slots[0].name.startswith(name[0])
    is_a_formula = on_numbers and (
        all(len(each.name) == 1 for each in slots)
        or ((len(slots) > 1 or slots[0].is_list) and slots[0].type == "number")
        or name[-1] in _FORMULAS
        or ENGLISH.is_measure(name[-1])
    )
    return not (is_a_field or is_a_report or names_its_input or is_a_formula)


def _says_what_it_gives(description: str, opens_with_reading: bool) -> bool:
    """As "Find a page", "Returns the price" and "The price of a share" do."""
    if opens_with_reading or re.match(
        r"(?i)(?:returns?|gives?|tells?) (?:you|the|how|wh)|returns? ", description
    ):
        return (
            not re.match(r"(?i)\w+ (?:the|an?) \w+ (?:an?|back|to)\b", description)
            or opens_with_reading
        )
    terms = read_terms(re.split(r"[.;:(]| (?:that|which|who|whose|with)\b", description)[0].lower())
    if not terms or any(
        each.lower == "new" or (each.left.lower == "to" and each.lower in CHANGING)
        for each in terms
    ):
        return False
    acts = any(
        ENGLISH.is_present(each.lower)
        and each.lower[:-1] in CHANGING - _THINGS
        and each.right.matters
        for each in terms
    )
    first, second = terms[0], terms[0].right
    is_a_noun = (
        first.tag in {"determiner", "wh", "owner"}
        or first.lower in {"about", "one", "whether"}
        or second.lower in _REPORTS
        or first.lower in _OPENS_A_REPORT
        or first.lower.startswith("every")
        or first.right.tag == "possessive"
    )
    is_a_list = second.lower in {",", "and", "of", "about", "for"} or second.right.lower in {
        ",",
        "and",
        "of",
        "for",
    }
    is_a_verb = first.lower in CHANGING - _THINGS or second.tag == "determiner"
    return not acts and (
        is_a_noun
        or (
            not is_a_verb
            and (
                is_a_list or first.lower.endswith("s") or first.words[0].stem in SYNONYMS
                if first.words
                else False
            )
        )
    )


def _gives(name: list[str], topic: Words, description: str, lexicon: Lexicon) -> Words:
    """The price, and not the share, in "The price of a share"."""
    found = [each for each in topic if each.lower not in _REPORTS - {"status", "count"}][-1:]
    found += words_of(" ".join(each for each in name[:1] if each not in LIGHT), lexicon)[
        : len(name) < 3
    ]
    for part in re.split(r"[.:;!]", description):
        if not re.match(r"\s*(?:Takes|Pass|Only|Needs|Requires)\b", part):
            head = re.split(
                r"(?i)\b(?:of|for|in|from|given|using|based|by|with|on|between)\b", part
            )
            found += words_of(head[0], lexicon) or words_of(part, lexicon)
    return tuple(found)


def covered(tool: Signature) -> Words:
    """Words that go with a tool's topic: "humidity", for the weather."""
    languages = DATA["languages"] * any("lang" in each.name for each in tool.slots)
    return words_of(languages) + on_topic(tool.gives)


def on_topic(topic: Words) -> Words:
    """Words that a sentence about this topic may use."""
    said = {each.lower for each in topic}
    return words_of(" ".join(each for name, *more in _TOPICS if name in said for each in more))


def _sort(
    spec: ToolSpec, name: list[str], slots: tuple[Slot, ...], words: Words, thing: Words
) -> tuple[Sort, str]:
    needed, said = [each for each in slots if each.required], {each.stem for each in words}
    named = [each for each in name if each not in {"number", "numbers", "two", "tool", "square"}]
    operands = all(len(each.name) < 3 or each.is_numeric for each in slots)
    if named and named[-1] in _OPERATORS and set(named[:-1]) <= READING | {"math"} and operands:
        operator = _OPERATORS[named[-1]]
        is_binary = len(slots) >= 2 or any(each.is_list for each in slots)
        if slots and is_binary != operator.isalpha() and all(each.takes != "id" for each in slots):
            return "operator", operator
    if not needed or any(each.type != "string" or each.is_list for each in needed):
        return "function", ""
    if (
        len(needed) == 1
        and "sql" in said | {"sql" * ("sqlite" in said)}
        and "(" in spec.description
    ):
        return "sql", ""
    if len(needed) == 1 and said & _CALCULATING and needed[0].name in _EXPRESSIONS:
        return "calculator", ""
    is_asked = name[:1] in (["ask"], ["delegate"], ["consult"]) or name[-1:] in (
        ["agent"],
        ["assistant"],
        ["expert"],
    )
    if (
        len(needed) == 1
        and (is_asked or needed[0].name in _QUESTIONS)
        and not said & _SEARCHING - {"find", "look"}
        and name[0] not in CHANGING | {"search"}
    ):
        return "agent", ""
    takes_a_query = all(s.name.lower() in _QUERIES or s.name.endswith("query") for s in needed)
    has_a_topic = (len(name) > 1 or needed[0].takes == "name") and any(
        each.stem not in _SEARCHING and each.lower != "tool" for each in thing
    )
    if said & _SEARCHING and takes_a_query and name[0] not in CHANGING:
        is_general = not has_a_topic or any(each.stem in _GENERAL - {"inform"} for each in words)
        return ("search" if is_general else "function"), ""
    return "function", ""


def _slot(parameter: Parameter, thing: Words, about: str, spec: ToolSpec, lexicon: Lexicon) -> Slot:
    schema = _without_null(parameter.schema)
    is_list = schema.get("type") == "array"
    schema = _without_null(schema.get("items") or {}) if is_list else schema
    parts = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", parameter.name).lower())
    words = words_of(" ".join(each for each in parts if each not in _SAYS_WHICH), lexicon)
    last = parts[-1] if parts else ""
    if last.endswith("name") and len(last) > 4:  # username
        words = (*words, *words_of(f"{last.removesuffix('name')} name", lexicon))
    description = parameter.description
    kind = schema.get("type", "string")
    takes = _takes(parts, kind, f"{description} {schema.get('format', '')}", about)
    words = words or words_of("email address" * (takes == "email") or DATA["fields"].get(last, ""))
    if takes == "text" and len(spec.parameters) == 1 and re.match(r"(?i)find|search", spec.name):
        takes = "query"
    if last in _SAYS_WHICH and not words:
        words = thing
    words += words_of(last, lexicon) if last in {"name", "title"} else ()
    examples = " ".join(_EXAMPLES.findall(f"{description}. {about}"))
    shapes = frozenset(
        shape(each.text)
        for each in read_terms(examples.replace('"', " ").replace("'", " "))
        if each.kind == "code"
    )
    options = tuple(schema.get("enum", ())) or (_options(description) if kind == "string" else ())
    described = words_of(
        _EXAMPLES.sub(" ", re.split(r"(?i)\bdefaults?\b", description)[0]), lexicon
    )
    link = next((_LINKS[each] for each in parts if each in _LINKS), "")
    if not link and len(spec.parameters) > 1 and parts:
        # By "a letter in a word", "in" leads to `word`.
        leads = rf"(?i)\b(in|from|to|with|by|on|at|for) (?:(?:an?|the|some|given) )*{parts[0]}\b"
        link = found[1].lower() if len(parts[0]) > 1 and (found := re.search(leads, about)) else ""
    return Slot(
        parameter.name, parameter.required, kind, is_list, words, description, described,
        takes, link, options, thing * (len(spec.parameters) == 1), shapes,
    )  # fmt: skip


def _without_null(schema: dict[str, Any]) -> dict[str, Any]:
    """The schema of X, for an optional X."""
    choices = [each for each in schemas.options(schema) if each.get("type") != "null"]
    schema = dict(choices[0] if choices else {})
    if isinstance(schema.get("type"), list):
        schema["type"] = next((each for each in schema["type"] if each != "null"), "string")
    return schema


def _takes(parts: list[str], kind: str, description: str, about: str) -> str:
    last = parts[-1] if parts else ""
    if kind in {"integer", "number"}:
        is_an_id = _TAKES.get(last) == "id" and (
            len(parts) > 1 or last == "id" or kind == "integer"
        )
        return (
            "id"
            if is_an_id and not (last.startswith("num") and "number" in about and len(parts) == 1)
            else ""
        )
    if re.search(r"(?i)yyyy|\bdate(?:-time)?$|iso.?8601", description):
        return "date"
    if re.search(r"(?i)hh:mm", description):
        return "time"
    if last in {"to", "recipient", "recipients", "address", "cc"} and "mail" in about + description:
        return "email"
    if last in {"name", "title"} and parts[0] not in {"file"}:
        return "name"
    if last not in _TAKES and re.search(
        r"(?i)^(?:the )?(?:\w+(?:'s)? ){0,2}(?:id|identifier)\b", description
    ):
        return "id"
    return "path" if parts[:1] == ["file"] and last != "id" else _TAKES.get(last, "")


def _options(description: str) -> tuple[str, ...]:
    """The choices in "One of: small, large" or in "'celsius' or 'fahrenheit'"."""
    listing = _CHOICES.search(description)
    if not listing and (
        _EXAMPLES.search(description) or not re.search(r"""['"],? or ['"]""", description)
    ):
        return ()
    text = (listing[1] if listing else description).split(". ")[0]
    found = re.findall(r"""['"]([^'"]+)['"]""", text) or re.split(r",? or |, ", text.strip(" ."))
    return tuple(dict.fromkeys(found)) if len(found) > 1 else ()
