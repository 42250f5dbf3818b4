"""Read a result that is simply the value, with no sentence round it: "42", "9 °C and wet"."""

from react_kit.english.grammar import Phrase
from react_kit.english.lexicon import Lexicon
from react_kit.english.reading.facts import MAX_READ, from_a_tool
from react_kit.english.reading.observations import TITLE, is_a_miss, read_value
from react_kit.english.reading.values import as_amount, calculated
from react_kit.english.splitting import split
from react_kit.english.verbs import mark_verbs
from react_kit.english.words import VERBS
from react_kit.models.mock.acting.choosing import Reading
from react_kit.models.mock.acting.goals import Goal
from react_kit.models.mock.acting.rows import best_row, rankings_asked
from react_kit.protocol.moves import Action
from react_kit.protocol.transcript import Turn


def bare_result(goal: Goal, tool: Reading, turn: Turn) -> Phrase | None:
    text, lexicon = (turn.observation or "").strip(), tool.lexicon
    if not from_a_tool(turn) or is_a_miss(text):
        return None
    if goal.purpose == "sum":
        return calculated(text)
    if lists_the_candidates(goal, tool, text):
        # The best of half a list need not be the best.
        rankings = rankings_asked(goal.words, lexicon)
        return best_row(text, rankings, lexicon) if len(text) <= MAX_READ else None
    if tool.sort != "search":
        return read_value(text.replace("\n", " "), lexicon)
    # A search for the whole goal may return only the answer. A search for a name returns anything.
    query = turn.move.input if isinstance(turn.move, Action) else ""
    if len(goal.queries) < 2 or query != goal.queries[0] or not _is_only_a_value(text, lexicon):
        return None
    value = read_value(text.rstrip("."), lexicon)
    return as_amount(value) or value


def lists_the_candidates(goal: Goal, tool: Reading, text: str) -> bool:
    """For a superlative. A search shows only some pages, unless it says that it lists them all."""
    if tool.sort == "sql" or not rankings_asked(goal.words, tool.lexicon):
        return False
    return tool.sort == "special" or (text.startswith("All ") and not goal.given)


def _is_only_a_value(text: str, lexicon: Lexicon) -> bool:
    if len(text) > 200 or TITLE.search(text):
        return False
    words = mark_verbs(split(text, (), lexicon), lexicon)
    return len(words) <= 6 and not any(each.tag in VERBS or each.text == ":" for each in words)
