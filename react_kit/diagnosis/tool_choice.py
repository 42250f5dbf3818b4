"""Which tools suit a question, judged by their descriptions alone."""

import re

from react_kit.english.orders import changes_things
from react_kit.english.words import content
from react_kit.protocol.tool_spec import ToolSpec
from react_kit.trace import Trace

_SEARCHES = re.compile(r"search|look.?up|encyclop|wiki|retriev", re.I)
_CALCULATES = re.compile(r"calculator|arithmetic|math\w* expression", re.I)
_QUERIES = re.compile(r"(?:\w*_)?(?:query|term|topic|question|q|input|text|title|keywords?)")


def fitting_tools(trace: Trace) -> list[str]:
    """Any search, and the tools that share words with the question. The best comes first."""
    asked = content(trace.question)
    scores = {}
    for tool in trace.tools:
        job = content(f"{tool.name} {tool.summary}")
        scores[tool.name] = sum(word.among(job) for word in asked) + 1.5 * _is_a_search(tool)
    return sorted(filter(scores.get, scores), key=lambda name: -scores[name])


def calculators(trace: Trace) -> list[str]:
    return [tool.name for tool in trace.tools if _CALCULATES.search(f"{tool.name} {tool.summary}")]


def _is_a_search(tool: ToolSpec) -> bool:
    needed = [parameter.name for parameter in tool.parameters if parameter.required]
    takes_any_words = len(needed) == 1 and _QUERIES.fullmatch(needed[0])
    searches = _SEARCHES.search(f"{tool.name} {tool.summary}") and not changes_things(tool)
    return bool(takes_any_words and searches)
