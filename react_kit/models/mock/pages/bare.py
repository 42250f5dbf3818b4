"""Read a result that is simply the value, with no sentence round it: "42", or "Vel"."""

from react_kit.english.grammar import Phrase, named
from react_kit.english.lexicon import Lexicon
from react_kit.english.reading.observations import TITLE, is_a_miss, read_value
from react_kit.english.reading.values import as_amount
from react_kit.english.signatures import Signature, on_topic
from react_kit.english.splitting import split
from react_kit.english.terms import words_of
from react_kit.english.verbs import mark_verbs
from react_kit.english.words import VERBS
from react_kit.models.mock.goals import Goal
from react_kit.protocol.moves import Action
from react_kit.protocol.transcript import Turn


def bare_value(goal: Goal, tool: Signature, turn: Turn, lexicon: Lexicon) -> Phrase | None:
    """What a database or a search returned, if that is only the answer."""
    text = turn.observation.strip()
    if is_a_miss(text):
        return None
    if tool.sort == "sql":
        return read_value(text.replace("\n", " "), lexicon)
    is_a_report = text.startswith(("It's ", "It is ")) and len(text) < 80 and ". " not in text
    if is_a_report and any(each.among(on_topic(goal.words)) for each in words_of(text)):
        return named(text)  # "It's 60 degrees and foggy" is the weather.
    # A search for the whole goal may return only the answer. A search for a name returns anything.
    query = turn.move.input if isinstance(turn.move, Action) else ""
    if len(goal.queries) < 2 or query != goal.queries[0] or not _is_only_a_value(text, lexicon):
        return None
    value = read_value(text.rstrip("."), lexicon)
    return as_amount(value) or value


def _is_only_a_value(text: str, lexicon: Lexicon) -> bool:
    if len(text) > 200 or TITLE.search(text):
        return False
    words = mark_verbs(split(text, (), lexicon), lexicon)
    return len(words) <= 6 and not any(each.tag in VERBS or each.text == ":" for each in words)
