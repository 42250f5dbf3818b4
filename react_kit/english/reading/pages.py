"""Read an observation into pages of frames, one sentence at a time."""

import re
from collections import deque
from collections.abc import Iterator
from functools import lru_cache

from react_kit.english.frames import Frame
from react_kit.english.grammar import Clause, Phrase
from react_kit.english.lexicon import Lexicon
from react_kit.english.meaning import frames
from react_kit.english.reading.labels import field_frames
from react_kit.english.reading.observations import TITLE, fields, is_a_miss, lines
from react_kit.english.reading.references import Page, name_the_subject, resolve, turns_to_another
from react_kit.english.reading.statements import statements
from react_kit.spelling import sentences

_BRINGS_IN = re.compile(r"\b[Aa]n? [a-z]")


def read_pages(
    observation: str, about: str, titles: tuple[str, ...], lexicon: Lexicon
) -> Iterator[Page]:
    """Each line is a page. `about` is what "it" means in one that has no [Title] of its own."""
    all_lines = lines(observation)
    for line in all_lines:
        if is_a_miss(line):
            continue
        heading = TITLE.match(line)
        title, text = (heading[1], line[heading.end() :]) if heading else ("", line)
        if not title and len(all_lines) > 1 and len(cells := fields(text)) > 1:
            title = cells[0][1]  # One row of several is about its first cell.
        mentioned = tuple(each for each in titles if each == title or each in text)
        yield _read_page(title, "" if title else about, text, mentioned, lexicon)


# Each turn's prompt repeats the earlier observations. A page is shared from here on, so its
# phrases may be changed only while this function runs.
@lru_cache(maxsize=4096)
def _read_page(
    title: str, about: str, text: str, titles: tuple[str, ...], lexicon: Lexicon
) -> Page:
    page = Page(title)
    for sentence in sentences(text):
        if sentence.startswith("…"):  # What came just before was left out.
            sentence, page.last_named = sentence.lstrip("… "), Phrase()
        page.add(_read_sentence(page, sentence, about, titles, lexicon), sentence)
    return page


def _read_sentence(
    page: Page, sentence: str, about: str, titles: tuple[str, ...], lexicon: Lexicon
) -> list[Frame]:
    if cells := fields(sentence):
        label, value = cells[0]
        if not page.title and (clauses := statements(value, titles, lexicon)):
            page.title = label  # "Suva: It is a city."
            return _read_clauses(page, clauses)
        if label.count(" ") < 3 or not statements(label, titles, lexicon):
            page.title = page.title or about
            return [frame for cell in cells for frame in field_frames(page.topic, *cell, lexicon)]
    clauses = statements(sentence, titles, lexicon)
    if clauses and not page.title:
        page.title = clauses[0].subject.name or about
    found = _read_clauses(page, clauses)
    if not found and page.is_person is False and _BRINGS_IN.search(sentence):
        page.other_subject = True  # We could not read it, but "it" may mean what it brought in.
    return found


def _read_clauses(page: Page, clauses: list[Clause]) -> list[Frame]:
    found: list[Frame] = []
    others_named: list[Phrase] = []
    waiting = deque(clauses)
    while waiting:
        clause = waiting.popleft()
        name_the_subject(page, clause)
        page.other_subject &= bool(page.is_person or not clause.subject.name)
        phrases = list(_with_links([clause.subject, *clause.complements]))
        for phrase in phrases:
            acted_on = phrase in clause.objects and clause.subject.name != page.title
            resolve(page, phrase, central=phrase is clause.subject or acted_on)
            if phrase.name and phrase.name != page.title:
                others_named.append(phrase)
            waiting += _detach_clauses(phrase, clause)
        if clause in clauses:
            # After "Ada founded it", "it" is still the topic. After "The Vel is old", who knows?
            named_again = not page.is_person and any(each.name == page.title for each in phrases)
            page.other_subject = turns_to_another(page, clause) or (
                clause.subject.name not in {"", page.title} and not named_again
            )
        if not clause.doubtful:
            found += frames(clause)
    page.last_named = others_named[0] if others_named else None
    return found


def _with_links(phrases: list[Phrase]) -> Iterator[Phrase]:
    for phrase in phrases:
        yield phrase
        yield from _with_links([linked for _, linked in phrase.links])


def _detach_clauses(phrase: Phrase, clause: Clause) -> list[Clause]:
    """Take out what a phrase says in passing, to be read as clauses of their own."""
    detached = []
    if phrase.name and phrase.words and phrase.links:  # "Her brother Bo": her brother is Bo.
        role = Phrase(phrase.text, words=phrase.words, links=phrase.links)
        phrase.text, phrase.words, phrase.links = phrase.name, (), []
        detached.append(Clause(role, objects=[phrase]))
    if (relative := phrase.clause) and (gap := relative.gap):
        # In "Acme is a firm that makes jam", the one that makes jam is Acme.
        describes_the_subject = phrase in clause.objects and not clause.verb and not phrase.name
        meant = clause.subject if describes_the_subject else phrase
        gap.text, gap.name, gap.gap = meant.text, meant.name, ""
        gap.words = () if meant.name else meant.words
        phrase.clause = relative.gap = None
        detached.append(relative)
    return detached
