"""Plan a request that only a tool could make sense of: "Reverse it", "What should I bring?"."""

from react_kit.english.clauses import Parser
from react_kit.english.grammar import Phrase
from react_kit.english.phrases import Setting
from react_kit.english.planning.lookups import Lookups
from react_kit.english.planning.plan import Call, Given, Node, subject_of
from react_kit.english.verbs import mark_verbs
from react_kit.english.words import Word, Words, at, has, spell


def call(planner: Lookups, words: Words) -> Call | None:
    """The phrases are values for a tool's parameters. The other words say which tool."""
    if has(words[:1], "i", "we") and not any(each.tag == "wh" for each in words):
        return None  # "I am going to Suva" asks for nothing.
    marked = mark_verbs(_quoted_after_colon(words), planner.lexicon)
    topic, given = _topic_and_values(planner, Parser(marked, asking=True, gap_allowed=False))
    earlier = planner.earlier
    carried_over = earlier if isinstance(earlier, Given) else subject_of(earlier)
    if carried_over and not any(each.name or each.pronoun or each.links for _, each, _ in given):
        given.append(("in", Phrase(), carried_over))  # "How cold is Suva, and what should I bring?"
    if not (topic or given):
        return None
    return Call(spell(words), tuple(topic), given, is_command=at(marked, 0).tag == "verb")


def _quoted_after_colon(words: Words) -> Words:
    """In "Count the words in: I love jam", all that follows the colon is one text."""
    for index, each in enumerate(words[:-1]):
        if each.text == ":":
            text = words[index + 1]._replace(text=spell(words[index + 1 :]), tag="name", number="")
            return (*words[:index], text._replace(quoted=False))
    return words


def _topic_and_values(
    planner: Lookups, parser: Parser
) -> tuple[list[Word], list[tuple[str, Phrase, Node]]]:
    topic, given = [], []
    while not parser.done:
        link = parser.take_link()
        is_a_verb = parser.peek().lower in planner.lexicon.verbs and parser.peek(1).tag != "symbol"
        if link == "to" and is_a_verb:
            topic.append(parser.next()._replace(tag="verb"))  # "what to bring there"
        elif phrase := parser.phrase(Setting.OBJECT):
            if node := planner.node(phrase):
                given.append((link, phrase, node))
            elif link and parser.peek().tag != "symbol" and link not in {"for", "to"}:
                return [], []  # "Count the words in I love jam": a text that needed its quotes.
        elif not link and (each := parser.next()).tag in {"word", "verb"}:
            topic.append(each)
    return topic, given
