"""A small encyclopedia, with the two tools that an agent reads it through."""

import logging
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from importlib.resources import files
from os import PathLike
from pathlib import PurePath
from typing import Self

from react_kit import markup
from react_kit.files.report import HEADINGS, FileReport, summary
from react_kit.spelling import fold, namesake_in, sentences
from react_kit.tools.edits import Piece
from react_kit.tools.errors import ToolError
from react_kit.tools.listing import list_table, singular_and_plural

PAGE_BUDGET = 1_000  # Characters. A longer page is cut down to the sentences that fit the query.
MAX_MENTIONS = 4
MAX_QUERY_WORDS = 60
GAP = "…"  # Stands where sentences were left out.
FILLERS = frozenset(
    "a an the of in on at to for by and or is are was were be do does did has have what which who "
    "whom whose when where how many much its it s".split()
)
_REFERS_BACK = re.compile(r"(He|She|His|Her) ")
_LINKING = FILLERS | frozenset(
    "about also as been can could from had he her his into kind she than that their there they "
    "this type why with would".split()
)
Source = str | PathLike[str]
_HIT = "\x02"  # SQLite puts this mark before each word that matched.


class KnowledgeBase(Mapping[str, str]):
    """Pages of text by title. Edits stay in this object: no file is ever changed."""

    def __init__(self, pages: Mapping[str, str] | None = None) -> None:
        self.files: list[FileReport] = []
        self._pages: list[tuple[str, str]] = []  # A page's place here is its row in the index.
        self._rows: dict[str, int] = {}
        self._pieces: dict[int, list[Piece]] = {}  # Only for the pages that have been changed.
        self._index = sqlite3.connect(":memory:", check_same_thread=False)
        self._index.execute(
            "CREATE VIRTUAL TABLE pages USING "
            "fts5(title, text, tokenize='porter unicode61 remove_diacritics 2')"
        )
        for title, text in (pages or {}).items():
            self.add(title, text)

    @classmethod
    def load(cls, path: Source | Iterable[Source] | None = None, *more: Source) -> Self:
        """Read files and folders of your own, or else the bundled articles.

        What cannot be read is left out, with a warning. `files` has a report on each file.
        """
        from react_kit.files.pages import read_pages  # Slow to import, and not always needed.

        if path is None:
            return cls(read_pages(str(files("react_kit.mock_data") / "articles"))[0])
        pages, reports = read_pages(*([path] if isinstance(path, str | PathLike) else path), *more)
        kb = cls(pages)
        kb.files = reports
        if left_out := [f"{each.path}: {why}" for each in reports for why in each.left_out]:
            rest = [f"... and {len(left_out) - 5:,} more, in kb.files"] * (len(left_out) > 5)
            logging.getLogger(__name__).warning("\n  ".join(["Left out:", *left_out[:5], *rest]))
        return kb

    def search(self, query: str) -> str:
        """Search the encyclopedia for facts about a person, place or thing."""
        words = _words(query)
        if not words or len(words) > MAX_QUERY_WORDS:
            raise ToolError(f"Search for 1 to {MAX_QUERY_WORDS} words, such as a name.")
        if listed := self._table(" ".join(words)):
            return listed
        title, row = self._title_in(words)
        others = [word for word in words if word not in title and word not in FILLERS]
        if row is not None:
            says_it_all = others and all(self._hits(row, word) for word in others)
            mentions = [] if says_it_all else self._mentions([" ".join(title)], others, skip=row)
            return "\n".join([self._excerpt(row, others), *mentions])
        if rows := self._find(" AND ".join(map(_quoted, others))):
            if namesakes := self._namesakes(rows, others, query):
                return "\n".join(self._excerpt(row, others) for row in namesakes)
            mentions = self._mentions(others, [], skip=rows[0])
            mentions += [each for each in self._pageless(rows[0], others) if each not in mentions]
            return "\n".join([self._excerpt(rows[0], others), *mentions])
        if (row := self._closest(query)) is not None:
            return self._excerpt(row, [word for word in words if word not in _LINKING])
        return self._miss(query)

    def lookup(self, title: str, keyword: str) -> str:
        """Look up the sentences with a keyword on one page of the encyclopedia."""
        row = self._rows.get(_key(title))
        if row is None:
            return self._miss(title)
        title, text = self._pages[row]
        hits = self._hits(row, " ".join(_words(keyword)))
        if not hits:
            return f'Nothing on the page "{title}" matches "{keyword}".'
        return _passage(title, sentences(text), hits)

    def add(self, title: str, text: str) -> None:
        """Add a page, or add sentences to the end of one that exists."""
        if not isinstance(title, str) or not isinstance(text, str) or not _key(title):
            raise ValueError(f"A page is a title with a word in it, and text: check {title!r}.")
        if (row := self._rows.get(_key(title))) is None:
            self._write(len(self._pages), " ".join(title.split()), text)
            return
        fresh, pieces = Piece(_clean(text)), self._pieces_of(row)
        if any(each.added == fresh.added for each in pieces):  # The cell is being run again.
            self._rewrite(row, [fresh if each.added == fresh.added else each for each in pieces])
        elif not f"\n{self._pages[row][1]}".endswith(f"\n{fresh.added}"):
            self._rewrite(row, [*pieces, fresh])

    def edit(self, title: str, old: str, new: str) -> None:
        """Replace some words on a page. Editing the same words again replaces that edit."""
        text, row = self[title], self._rows[_key(title)]
        pieces = self._pieces_of(row)
        edited_before = any(was == old for each in pieces for was, _ in each.edits)
        if not old or (old not in text and new not in text and not edited_before):
            raise ValueError(f"The page {title} does not say {old!r}. It says: {text}")
        if text.count(old) > sum(each.text.count(old) for each in pieces):
            pieces = [Piece(text)]  # The words run from one piece into the next.
        self._rewrite(row, [each.edited(old, new) for each in pieces])

    def copy(self) -> Self:
        other = type(self)(self)
        other._pieces, other.files = dict(self._pieces), self.files
        return other

    def __getitem__(self, title: str) -> str:
        if (row := self._rows.get(_key(title))) is None:
            raise KeyError(self._miss(title))
        return self._pages[row][1]

    def __iter__(self) -> Iterator[str]:
        return (title for title, _ in self._pages)

    def __len__(self) -> int:
        return len(self._pages)

    def __repr__(self) -> str:
        opening = f"KnowledgeBase({len(self):,} pages)"
        lines = [
            "; ".join(f"{name}: {cell}" for name, cell in zip(HEADINGS, row, strict=True) if cell)
            for row in summary(self.files)
        ]
        return "\n  ".join([opening, *lines])

    def _repr_html_(self, most: int = 500) -> str:
        titles = sorted(self, key=_key)[:most]
        heading = f"<b>{len(self):,} pages</b>. Click to browse"
        heading += f" the first {most}." if len(self) > most else "."
        pages = (markup.folded(markup.text(title), markup.text(self[title])) for title in titles)
        return markup.block(
            markup.folded(heading, f'<div style="margin-left:1.5em">{"".join(pages)}</div>'),
            markup.table(HEADINGS, summary(self.files)) if self.files else "",
        )

    def _pieces_of(self, row: int) -> list[Piece]:
        return self._pieces.get(row) or [Piece(self._pages[row][1])]

    def _rewrite(self, row: int, pieces: list[Piece]) -> None:
        self._write(row, self._pages[row][0], "\n".join(each.text for each in pieces))
        self._pieces[row] = pieces

    def _write(self, row: int, title: str, text: str) -> None:
        text = _clean(text)
        self._index.execute(
            "REPLACE INTO pages(rowid, title, text) VALUES (?, ?, ?)", (row, title, text)
        )
        self._pages[row : row + 1] = [(title, text)]
        self._rows[_key(title)] = row

    def _table(self, name: str) -> str:
        """Every row of the table that has this file name or column, if it is short enough."""
        if name in self._rows or name.count(" ") > 3:
            return ""
        forms = singular_and_plural(name)
        named = [
            each.pages
            for each in self.files
            if len(each.title_columns) == 1 and _key(PurePath(each.path).stem) in forms
        ]
        if named:
            rows = [self._rows[_key(title)] for title in named[0]]
        else:
            rows = sorted(self._find(f"text: {_quoted(name)}", limit=-1))
        partial = {_key(title) for each in self.files for title in each.partial}
        is_whole = not any(_key(self._pages[row][0]) in partial for row in rows if partial)
        return list_table((self._pages[row] for row in rows), name, bool(named), is_whole)

    def _namesakes(self, rows: list[int], words: list[str], query: str) -> list[int]:
        """Ada Lee and Ada Kim for "age of Ada". Either alone would pass for the only Ada."""
        title = _words(self._pages[rows[0]][0])
        named = set(words).intersection(title)
        if named == {title[0]} and re.search(rf"(?=[A-Z])(?i:\b{re.escape(title[0])}\b)", query):
            rows = [*rows, *self._find(f"title: ^{_quoted(title[0])}")]  # Whatever else they say.
        alike = [
            row
            for row in dict.fromkeys(rows)
            if set(words).intersection(_words(self._pages[row][0])) == named
        ]
        return alike[: MAX_MENTIONS + 1] if named and len(alike) > 1 else []

    def _pageless(self, row: int, words: list[str]) -> list[str]:
        """A mention of Ada Kim, who has no page, if the words have only the Ada of Ada Lee."""
        title = self._pages[row][0]
        first, *rest = _words(title)
        if first not in words or not rest or not set(rest).isdisjoint(words):
            return []
        mentions = self._mentions([first], [], skip=row)
        return [each for each in mentions if namesake_in(each, first, title)][:1]

    def _closest(self, query: str) -> int | None:
        """The best page for a question in other words. None if it asks about something absent."""
        terms = [word for word in dict.fromkeys(_words(query)) if word not in _LINKING]
        words = [word for word in terms if not word.isdigit()]  # "7.5 * 8.2" is about no page.
        absent = {word for word in words if not self._find(_quoted(word), limit=1)}
        capitals = re.findall(r"(?<=\s)[A-Z]\w*" if "?" in query else r"\b[A-Z]\w*", query)
        names = set(map(fold, capitals)) - _LINKING
        if absent & names:
            return None
        is_mostly_known = 2 * len(absent) <= len(words) - 2
        fitting: dict[int, int] = {}  # Each page, with the most words that one sentence has.
        for row in self._find(" OR ".join(map(_quoted, terms)), limit=3):
            hits = [found for word in words if (found := self._hits(row, word))]
            most = max(Counter(n for found in hits for n in found).values(), default=0)
            has_enough = is_mostly_known and most > 1 and 2 * len(hits) >= len(words) - 1
            is_named = "?" in query and names and names <= set(_words(self._pages[row][0]))
            if has_enough or is_named:
                fitting[row] = most
        return max(fitting, key=fitting.__getitem__, default=None)

    def _title_in(self, words: list[str]) -> tuple[list[str], int | None]:
        """The longest title that the query contains. Of two, the later: "moon of Mars"."""
        for length in range(len(words), 0, -1):
            for start in range(len(words) - length, -1, -1):
                title = words[start : start + length]
                row = self._rows.get(" ".join(title))
                if row is not None and (length == len(words) or not FILLERS.issuperset(title)):
                    return title, row
        return [], None

    def _find(self, match: str, limit: int = 25) -> list[int]:
        # A word in the title counts five times. Ties go to the earlier page, on every machine.
        sql = "SELECT rowid FROM pages(?) ORDER BY bm25(pages, 5, 1), rowid LIMIT ?"
        return [row for (row,) in self._index.execute(sql, (match, limit))] if match else []

    def _hits(self, row: int, phrase: str) -> list[int]:
        """Which sentences of a page hold a phrase, in any grammatical form that SQLite knows."""
        sql = "SELECT highlight(pages, 1, '', ?) FROM pages(?) WHERE rowid = ?"
        marked = self._index.execute(sql, (_HIT, _quoted(phrase), row)).fetchone()
        if not marked:
            return []
        text, end, hits = self._pages[row][1], 0, []
        pieces = iter(marked[0].split(_HIT)[:-1])
        position = len(next(pieces, text + " "))
        for number, sentence in enumerate(sentences(text)):
            end = text.index(sentence, end) + len(sentence)
            if position <= end:
                hits.append(number)
            while position <= end:
                position += len(next(pieces, text + " "))
        return hits

    def _excerpt(self, row: int, words: list[str]) -> str:
        title, text = self._pages[row]
        parts = sentences(text)
        matches = [0] * len(parts)
        if len(text) > PAGE_BUDGET:
            for word in dict.fromkeys(words):
                hits = self._hits(row, word)
                for number in hits:
                    matches[number] += 1 + len(parts) // len(hits)  # A rare word counts for more.
        return _passage(title, parts, sorted(range(len(parts)), key=lambda n: (n > 0, -matches[n])))

    def _mentions(self, required: list[str], optional: list[str], skip: int) -> list[str]:
        """Sentences on other pages with all the required phrases and one of the optional."""
        match = " AND ".join(map(_quoted, required))
        if optional:
            match += f" AND ({' OR '.join(map(_quoted, optional))})"
        passages: list[str] = []
        for row in self._find(match):
            if row == skip or len(passages) == MAX_MENTIONS:
                continue
            hits = set.intersection(*(set(self._hits(row, phrase)) for phrase in required))
            if optional:
                hits &= {number for word in optional for number in self._hits(row, word)}
            if hits:
                title, text = self._pages[row]
                parts = sentences(text)
                # "She won it" means nothing without the sentence that says who she is.
                hits |= {n - 1 for n in hits if n and _REFERS_BACK.match(parts[n])}
                passages.append(_passage(title, parts, [0, *sorted(hits - {0})]))
        return passages

    def _miss(self, query: str) -> str:
        words = [word for word in _words(query)[:MAX_QUERY_WORDS] if word not in FILLERS]
        # Words that start alike find the candidates, so that a misspelling is cheap to place.
        starts = " OR ".join(f"title: {_quoted(word[:3])}*" for word in words)
        candidates = {_key(self._pages[row][0]): row for row in self._find(starts, limit=200)}
        close = [candidates[key] for key in get_close_matches(" ".join(words), candidates, 3, 0.6)]
        sharing = self._find(" OR ".join(f"title: {_quoted(word)}" for word in words), limit=3)
        titles = [self._pages[row][0] for row in dict.fromkeys(close + sharing)][:3]
        similar = " Similar titles: " + ", ".join(f"[{title}]" for title in titles) + "."
        return f'Nothing matches "{query}".' + (similar if titles else "")


def _clean(text: str) -> str:
    return text.replace(_HIT, " ").replace("\0", " ").strip()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+[+#]*", fold(text))  # C, C++ and C# are three titles.


def _key(title: str) -> str:
    words = _words(title)
    return " ".join(words[1:] if len(words) > 1 and words[0] in {"the", "a", "an"} else words)


def _quoted(phrase: str) -> str:
    return f'"{phrase}"'  # So that nothing in a query is taken for FTS5 syntax.


def _passage(title: str, parts: list[str], wanted: list[int]) -> str:
    """The wanted sentences that fit the budget, best first, shown in the order of the page."""
    shown: dict[int, str] = {}
    room = PAGE_BUDGET
    for number in wanted:
        if shown and len(parts[number]) > room:
            break
        shown[number] = parts[number][:PAGE_BUDGET]
        room -= len(shown[number])
    pieces = [
        shown.get(n, GAP) for n in range(len(parts)) if n in shown or n == 0 or n - 1 in shown
    ]
    return " ".join([f"[{title}]", *pieces])
