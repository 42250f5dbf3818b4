"""Find the sentences that come closest to a question, for when no value can be worked out."""

import math
import re
from collections.abc import Iterable

from react_kit.english.lexicon import Lexicon
from react_kit.english.reading.facts import from_a_tool, readable
from react_kit.english.reading.observations import TITLE, fields
from react_kit.english.words import content
from react_kit.protocol.transcript import Turn
from react_kit.spelling import sentences

MAX_QUOTED = 70  # Words.
MAX_ASKED = 60


def closest_passage(question: str, turns: Iterable[Turn], lexicon: Lexicon) -> str:
    """A sentence that quotes the best passage with its page's title. Empty if none is close."""
    lines = (
        line
        for turn in turns
        if from_a_tool(turn)
        for line in readable(turn.observation or "").split("\n")
    )
    passages: dict[tuple[str, str], None] = {}
    for line in lines:
        if heading := TITLE.match(line):
            text = line[heading.end() :].strip()
            is_a_row = len(fields(text)) == len(sentences(text))
            for part in [text] if is_a_row else sentences(text):
                passages[heading[1], part.strip("… ")] = None
    asked = list({each.stem: each for each in content(question[:1000], lexicon)}.values())
    scores = dict.fromkeys(passages, 0.0)
    for wanted in asked[:MAX_ASKED]:
        holding = [each for each in passages if wanted.among(content(" ".join(each), lexicon))]
        for passage in holding:  # A rare word counts for more, and so does the very word.
            is_exact = any(wanted.stem == each.stem for each in content(passage[1], lexicon))
            scores[passage] += math.log(1 + len(passages) / len(holding)) * (1 + is_exact)
    ranked = sorted(passages, key=lambda each: -round(scores[each], 6))
    if not ranked or not scores[ranked[0]]:
        return ""
    title, quote = ranked[0]
    for other in ranked[1:2]:  # The runner-up too, if it is nearly as good and there is room.
        is_close = other[0] == title and scores[other] >= 0.6 * scores[ranked[0]]
        if is_close and len(f"{quote} {other[1]}".split()) <= MAX_QUOTED:
            quote = " … ".join(text for _, text in passages if text in (quote, other[1]))
    return f'The closest passage, from [{title}], is: "{_shortened(quote, question)}"'


def _shortened(quote: str, question: str) -> str:
    """The stretch of a long quotation that has most of the question's words."""
    words, asked = quote.split(), set(re.findall(r"\w{4,}", question.lower()))
    start = max(
        range(0, max(1, len(words) - MAX_QUOTED + 10), 10),
        key=lambda at: len(asked.intersection(map(str.lower, words[at : at + MAX_QUOTED]))),
    )
    cut_at_the_end = start + MAX_QUOTED < len(words)
    return "… " * bool(start) + " ".join(words[start : start + MAX_QUOTED]) + " …" * cut_at_the_end
