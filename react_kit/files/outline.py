"""Decide which headings begin an article, and which only divide one.

Levels alone cannot tell: under `# Rivers`, `## Aldwen` is an article, while under `# Orvessa`,
`## History` is a sub-section. So the headings under each parent vote.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from react_kit.files.markdown import Block, Heading
from react_kit.files.report import Pieces
from react_kit.files.rows import attribute_fields, row_pages
from react_kit.files.tables import Table
from react_kit.files.words import BOOKENDS, SECTIONS

LEADING_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)
VERB = re.compile(r"\b(?:is|was|has|had|lies)\b")


class Section(NamedTuple):
    level: int
    title: str
    body: list[Table | str]
    parts: list["Section"]


def articles(blocks: Iterable[Block], title: str) -> Pieces:
    """Each piece of text with the title of its page. Text above every heading goes to `title`."""
    trail = [Section(0, title, [], [])]
    for block in blocks:
        if isinstance(block, Heading):
            while trail[-1].level >= block.level:
                trail.pop()
            section = Section(block.level, block.title, [], [])
            trail[-1].parts.append(section)
            trail.append(section)
        else:
            trail[-1].body.append(block)
    return pieces(trail[0], title, is_article=True)


def pieces(section: Section, page: str, is_article: bool) -> Pieces:
    # Under a sub-section, or an article that introduces its subject, expect sub-sections.
    settled = not is_article or introduces_itself(section)
    votes = sum(vote(part, section, settled) for part in section.parts)
    holds_articles = votes > (3 if settled and is_article else 0)
    if not is_article and (section.body or not holds_articles):
        yield page, section.title
    elif section.level and not section.body and not section.parts:
        yield page, ""
    for block in section.body:
        if isinstance(block, str):
            yield page, block
        elif (fields := attribute_fields(block)) is not None:
            yield from ((page, each) if isinstance(each, str) else each for each in fields)
        elif block.rows or block.skipped:
            yield from row_pages(block)
        else:
            yield page, ", ".join(filter(None, block.header))
    for part in section.parts:
        stays = settled and is_stock(part) and not names(part.title, opening(part))
        on_its_own = part.level == 1 or (section.level == 0 and introduces_itself(part))
        if on_its_own or (holds_articles and not stays):
            yield from pieces(part, part.title, is_article=True)
        else:
            yield from pieces(part, page, is_article=False)


def vote(part: Section, parent: Section, settled: bool) -> int:
    """Above zero if the part looks like an article, below if it looks like a sub-section."""
    first = opening(part)
    if is_stock(part):
        return 0 if part.title.casefold() in BOOKENDS or starts_with(part.title, first) else -3
    if names(part.title, first) or (starts_with(part.title, first) and not settled):
        return 3
    if starts_with(parent.title, first) and parent.level:
        return -3
    if first.startswith(("A ", "An ")):  # "A river in Orvessa."
        return 1
    return -1 if settled or (parent.level > 1 and parent.body) else 1


def opening(section: Section) -> str:
    """The start of the first paragraph."""
    return next((block[:200] for block in section.body if isinstance(block, str)), "")


def is_stock(section: Section) -> bool:
    """Whether the heading is one that any article might have, such as '2. History and culture'."""
    return section.title.casefold().lstrip("0123456789. ").split(" and ")[0] in SECTIONS


def introduces_itself(section: Section) -> bool:
    first = opening(section)
    return starts_with(section.title, first) and bool(VERB.search(first.split(". ")[0]))


def names(title: str, text: str) -> bool:
    """Whether the text uses the title as a name, capitals and all."""
    return f" {bare(title)} " in " " + re.sub(r"[.,;]? |['’]s ", " ", text + " ")


def starts_with(title: str, text: str) -> bool:
    name, text = bare(title).casefold(), LEADING_ARTICLE.sub("", text).casefold()
    return text.startswith(name) and not text[len(name) : len(name) + 1].isalnum()


def bare(title: str) -> str:
    """'The Aldwen (river)' is 'Aldwen' in a sentence."""
    return LEADING_ARTICLE.sub("", title).split(" (")[0]
