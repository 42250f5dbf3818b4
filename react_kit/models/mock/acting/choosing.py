"""Choose a tool for a goal, from nothing but its name, its parameters and its description."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from react_kit.english.lexicon import OPTIONAL, UNITS, Lexicon, listed, stems
from react_kit.english.words import Words, content, is_superlative, spell
from react_kit.models.mock.acting.goals import Goal
from react_kit.models.mock.acting.sql import read_schema, write_select
from react_kit.protocol.tool_spec import Parameter, ToolSpec

_SEARCHING, _BROAD = stems(listed("searching")), stems(listed("broad"))
_CALCULATING, _CHANGING = stems(listed("calculating")), listed("changing")
_ANY_TOOL = stems(listed("any_tool"))
_QUERIES = {name for role in ("query", "page", "keyword") for name in listed("parameters", role)}
_EXPRESSIONS = listed("parameters", "expression") | _QUERIES

Sort = Literal["search", "calculator", "sql", "special"]
GOOD_FIT = 3  # The score of a tool that is made for the goal. A search scores less.


@dataclass(frozen=True, eq=False)
class Reading:
    """What the mock makes of one tool."""

    spec: ToolSpec
    name: Words
    words: Words  # Of its name and description, without those that only name its parameters.
    sort: Sort
    changes_things: bool
    lexicon: Lexicon


@lru_cache(maxsize=1024)
def read_tool(spec: ToolSpec, lexicon: Lexicon) -> Reading:
    whole_name, described = content(spec.name, lexicon), content(spec.description, lexicon)
    name = tuple(each for each in whole_name if each.stem not in _ANY_TOOL) or whole_name
    inputs = {w.stem for each in spec.parameters for w in content(each.name, lexicon)}
    passed_over = inputs | _ANY_TOOL
    words = (*name, *(each for each in described if each.stem not in passed_over))
    changes = any(each.lower.removesuffix("s") in _CHANGING for each in (*name[:1], *described[:1]))
    said = {each.stem for each in (*whole_name, *described)}
    return Reading(spec, name, words, _sort(spec, said, changes), changes, lexicon)


def _sort(spec: ToolSpec, said: set[str], changes_things: bool) -> Sort:
    needed = required(spec)
    if not needed or any(each.type != "str" for each in needed):
        return "special"
    if len(needed) == 1 and read_schema(spec.description):
        return "sql"
    if len(needed) == 1 and said & _CALCULATING and needed[0].name in _EXPRESSIONS:
        return "calculator"
    if said & _SEARCHING and not changes_things and all(map(_is_a_query, needed)):
        return "search"
    return "special"


def _is_a_query(parameter: Parameter) -> bool:
    return parameter.name.lower() in _QUERIES or parameter.name.endswith(("query", "term"))


def required(spec: ToolSpec) -> list[Parameter]:
    return [each for each in spec.parameters if each.default is None]


def select_for(tool: Reading, goal: Goal) -> str:
    return write_select(read_schema(tool.spec.description), goal, tool.lexicon)


def score(tool: Reading, goal: Goal, question: Words) -> float:
    """How well a tool fits a goal. At 0 it is never tried."""
    if tool.changes_things and goal.purpose != "command":
        return 0  # Asking about a flight must never book one.
    match tool.sort:
        case "calculator":
            return GOOD_FIT if goal.purpose == "sum" else 0
        case "sql":
            return GOOD_FIT if goal.purpose in {"fact", "advice"} and select_for(tool, goal) else 0
        case "search":
            return _score_search(tool, (*goal.words, *question)) if goal.purpose == "fact" else 0
        case "special":
            return _score_special(tool, goal) if _converts_the_right_way(tool, goal) else 0


def _score_search(tool: Reading, asked: Words) -> float:
    """Any search may know a fact. Best is one that names the topic, and then a general one."""
    on_topic = {each.stem for each in asked if each.among(tool.words)} - _SEARCHING
    fit = 1 + 0.5 * min(len(on_topic), 3)
    if any(each.stem in _BROAD for each in tool.words):
        fit += 0.25
    return fit - 0.5 if len(required(tool.spec)) > 1 else fit


def _score_special(tool: Reading, goal: Goal) -> float:
    wanted = [each for each in goal.words if each.stem not in OPTIONAL and not is_superlative(each)]
    choices = " ".join(each.type for each in tool.spec.parameters)
    wanted = [each for each in wanted if f"'{each.lower}'" not in choices]  # Those are inputs.
    covered = [each for each in wanted if each.among(tool.words)]
    verbs = [each for each in wanted if each.tag == "verb"]
    if goal.purpose == "fact":
        fits = covered == wanted  # A tool for the price is no tool for the *old* price.
    elif goal.purpose == "command" and verbs:
        fits = verbs[0] in covered
    else:
        fits = 2 * len(covered) >= len(wanted)
    if not covered or not fits:
        return 0
    extras = [each for _, phrase in goal.given for each in phrase.words if each.among(tool.words)]
    bonus = 0.5 * len(covered) + 0.25 * len(extras)
    if any(each.among(tool.name) for each in covered):
        bonus += 0.5
    if goal.purpose == "sum":
        return GOOD_FIT - 1 + min(bonus, 0.9)  # A calculator comes first, if there is one.
    return GOOD_FIT + min(bonus, 9)


def _converts_the_right_way(tool: Reading, goal: Goal) -> bool:
    """A tool from metres to feet is no use for feet to metres, or for miles to feet."""
    target = _units(" ".join(value.text for link, value in goal.given if link in {"to", "into"}))
    if not target or len(required(tool.spec)) > 1:
        return True
    source = _units(" ".join(spell(value.words) for _, value in goal.given if value.number))
    own = _units(tool.spec.name.replace("_", " "))
    if len(own) < 2:
        own = max(own, _units(tool.spec.description), key=len)
    starts_right = len(own) < 2 or not source or source[0] == own[0]
    return not own or (starts_right and own[-1] == target[0])


def _units(text: str) -> list[str]:
    found = [UNITS[each].name for each in re.findall(r"°?[\w/]+", text.lower()) if each in UNITS]
    return list(dict.fromkeys(each for each in found if each != "degree"))
