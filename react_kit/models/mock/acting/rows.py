"""Choose among listed rows: the lightest boat, the town with the most mills."""

import re
from typing import NamedTuple

from react_kit.english.frames import BEGAN
from react_kit.english.grammar import Phrase, named
from react_kit.english.lexicon import DATA, DIRECTIONS, Lexicon, comparative, listed
from react_kit.english.reading.observations import TITLE, fields, lines, read_value
from react_kit.english.reading.values import as_amount, dimension, size_of, units
from react_kit.english.words import Words, content, is_superlative, word


class Ranking(NamedTuple):
    """One thing to measure, and which end of it wins."""

    scale: Words
    largest: bool


def rankings_asked(words: Words, lexicon: Lexicon) -> list[Ranking]:
    """Ways to take "cheapest boat", "most expensive boat" or "highest price boat"."""
    degree = comparative(words[0].lower) if len(words) > 1 and is_superlative(words[0]) else None
    if not degree:
        return []
    (plain, direction), between = degree, words[1:-1]
    largest = direction in {"more", "later"}
    if plain in {"most", "least"} and between and between[0].lower in DIRECTIONS:
        rises = DIRECTIONS[between[0].lower] in {"more", "later"}  # "Cheap" falls, "heavy" rises.
        return [Ranking(between, largest == rises)]
    if between:
        return [Ranking(between, largest)]
    if plain in {"old", "young", "new"}:  # The oldest has the greatest age, and the earliest year.
        dates = [Ranking((each,), largest) for each in (BEGAN, word("year"))]
        return [Ranking((word("age"),), not largest), *dates]
    names = DATA["sizes"].split() if plain in listed("vague_sizes") else [plain]
    rankings = [Ranking((word(name, lexicon),), largest) for name in names]
    if word(plain).like(word("speed")):  # The fastest takes the least time.
        rankings.append(Ranking((word("duration"),), not largest))
    return rankings


def best_row(observation: str, rankings: list[Ranking], lexicon: Lexicon) -> Phrase | None:
    """The first cell of the winning row. None if there is a tie, or the rows cannot be compared."""
    rows = [cells for line in lines(observation) if len(cells := _cells(line)) > 1]
    for scale, largest in rankings:
        amounts = [(_measure(cells, scale, lexicon), cells[0][1]) for cells in rows]
        found = [(amount, name) for amount, name in amounts if amount]
        if len({tuple(units(amount)) for amount, _ in found}) == 1:
            best = (max if largest else min)(size_of(amount) for amount, _ in found)
            winners = [name for amount, name in found if size_of(amount) == best]
            return named(winners[0]) if len(winners) == 1 else None
    return None


def _cells(line: str) -> list[tuple[str, str]]:
    line = TITLE.sub("", line, count=1).lstrip("-* ")
    return fields(line) or [("", cell.strip()) for cell in re.split(r", |[|;\t]| - ", line)]


def _measure(cells: list[tuple[str, str]], scale: Words, lexicon: Lexicon) -> Phrase | None:
    for label, cell in cells[1:]:
        as_number = re.sub(r"^(\d\d?):(\d\d)$", r"\1.\2", cell)  # 06:10 sorts as 6.10 does.
        if amount := as_amount(read_value(as_number, lexicon)):
            about = content(label, lexicon) or tuple(map(word, dimension(amount)))
            if all(each.among(about) for each in scale):
                return amount
    return None
