"""The HTML pages: feedback for one student, and a summary of the class."""

import re
from collections import Counter
from collections.abc import Sequence
from html import escape
from urllib.parse import quote

from react_kit import markup
from react_kit.classroom.records import Grade, Outline
from react_kit.course.checker import Status
from react_kit.trace.views import visible

MISTAKES_SHOWN = 10
IGNORED_SHOWN = 5
_STYLE = f"""
:root{{color-scheme:light dark}}
body{{font:16px/1.45 system-ui,sans-serif;max-width:860px;margin:2em auto;padding:0 1em}}
h2{{font-size:1.15em;margin:1.6em 0 .3em}}h2 small,.soft{{font-weight:normal;opacity:.75}}
pre{{padding:8px 12px;background:rgba({markup.GREY},.13);white-space:pre-wrap}}
table{{border-collapse:collapse}}
th,td{{padding:3px 10px;text-align:left;border-bottom:1px solid rgba({markup.GREY},.3)}}
tbody th{{font-weight:normal}}.number{{text-align:right;white-space:nowrap}}
.grid thead th{{position:sticky;top:0;background:Canvas;vertical-align:bottom}}
.grid thead code{{writing-mode:vertical-rl;rotate:180deg;font-weight:normal}}
.grid thead th:last-child{{width:100%}}.grid tbody th{{min-width:15em}}
.grid .mark{{text-align:center;padding:0;min-width:2.6em;border:1px solid Canvas}}
.mark a{{display:block;padding:3px;color:inherit;text-decoration:none}}
.passed{{background:rgba({markup.GREEN},.3)}}.failed{{background:rgba({markup.RED},.35)}}
.not-attempted{{background:rgba({markup.GREY},.15)}}.review{{background:rgba({markup.ORANGE},.2)}}
.bar{{display:flex;width:10em;height:1em}}
@media(max-width:700px){{table{{display:block;overflow-x:auto}}}}
"""
_SIGNS: dict[Status, str] = {"passed": "✓", "failed": "✗", "not attempted": "○"}
_THEIR_LINE = re.compile(r" at `.*`(?=: )")


def page(title: str, *pieces: str) -> str:
    """It may load nothing and run no script, whatever is in it."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        '<meta name="viewport" content="width=device-width">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style></head>\n"
        f"<body><h1>{markup.text(title)}</h1>\n" + "\n".join(pieces) + "\n</body></html>\n"
    )


def number(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")


def feedback_page(grade: Grade, outline: Outline) -> str:
    pieces = [f"<p>Feedback for {markup.text(grade.submission.student.label)}</p>"]
    if (score := outline.score(grade)) is None:
        pieces.append(markup.card("Needs review", markup.text(grade.reason), markup.ORANGE))
    else:
        total = f"{number(score)} of {number(outline.max_score)}"
        pieces.append(markup.card("Score", total, markup.BLUE))
    for name, result in grade.results.items():
        worth = outline.points[name]
        earned = f" · {number(worth * result.passed)} of {number(worth)}" * (score is not None)
        pieces += [
            f'<h2 id="{escape(name)}">{markup.prose(outline.exercises[name])} '
            f"<small><code>{escape(name)}</code>{earned}</small></h2>",
            result._repr_html_(),
        ]
    if grade.notes:
        pieces.append("<h2>Code that did not run</h2>")
        pieces += [markup.card("Note", markup.text(note), markup.GREY) for note in grade.notes]
    return page(outline.title, *pieces)


class Summary:
    """The class's page. It keeps counts and a row of the grid for each student, and no grades."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._statuses: Counter[tuple[str, str]] = Counter()
        self._mistakes: Counter[tuple[str, str]] = Counter()
        self._rows: list[tuple[float, str]] = []
        self.scores: list[float] = []
        self.to_review: list[tuple[str, str]] = []

    def add(self, grade: Grade, feedback_file: str) -> None:
        label, link = grade.submission.student.label, quote(feedback_file)
        student = f'<th scope="row"><a href="{link}">{markup.text(visible(label))}</a></th>'
        if (score := self._outline.score(grade)) is None:
            self.to_review.append((label, grade.reason))
            reason = markup.text(visible(f"Needs review. {grade.reason}"))
            columns = len(self._outline.exercises) + 2
            self._rows.append(
                (-1, f'{student}<td class="review" colspan="{columns}">{reason}</td>')
            )
            return
        self.scores.append(score)
        marks = ""
        for name in self._outline.exercises:
            result = grade.results[name]
            self._statuses[name, result.status] += 1
            message = visible(_THEIR_LINE.sub("", result.message)[:200])
            if result.status == "failed":
                self._mistakes[name, message] += 1
            marks += (
                f'<td class="mark {result.status.replace(" ", "-")}">'
                f'<a href="{link}#{quote(name)}" title="{escape(message)}" tabindex="-1" '
                f'aria-label="{result.status}">{_SIGNS[result.status]}</a></td>'
            )
        self._rows.append((score, f'{student}<td class="number">{number(score)}</td>{marks}'))

    def sentence(self) -> str:
        mean = sum(self.scores) / max(len(self.scores), 1)
        average = f", with a mean of {mean:.1f} of {number(self._outline.max_score)}"
        return (
            f"{len(self.scores)} graded{average if self.scores else ''}. "
            f"{len(self.to_review)} to review.{self._ignored()}"
        )

    def _ignored(self) -> str:
        names = self._outline.ignored
        more = f" and {len(names) - IGNORED_SHOWN} more" if len(names) > IGNORED_SHOWN else ""
        return visible(f" Ignored: {', '.join(names[:IGNORED_SHOWN])}{more}.") if names else ""

    def page(self, footnote: str, remarks: Sequence[str] = ()) -> str:
        """`remarks` are those of the gradebook."""
        sections = {
            "Exercises, with the fewest passes first": self._exercises() if self.scores else "",
            "Commonest mistakes": self._commonest_mistakes() if self._mistakes else "",
            "Students, with those who need help first": self._grid(),
            "The gradebook": _list(remarks),
            "Ignored files": _list(self._outline.ignored),
        }
        return page(
            self._outline.title,
            f"<p>{markup.text(self.sentence())}</p>",
            *(f"<h2>{heading}</h2>{html}" for heading, html in sections.items() if html),
            f'<p class="soft"><small>{markup.text(footnote)}</small></p>',
        )

    def _exercises(self) -> str:
        rows = []
        for name in sorted(
            self._outline.exercises, key=lambda each: self._statuses[each, "passed"]
        ):
            counts = {status: self._statuses[name, status] for status in _SIGNS}
            bar = "".join(
                f'<span class="{status.replace(" ", "-")}" style="flex:{count}"></span>'
                for status, count in counts.items()
            )
            figures = *counts.values(), number(self._outline.points[name])
            rows.append(
                f'<th scope="row">{markup.prose(self._outline.exercises[name])} '
                f'<code class="soft">{escape(name)}</code></th>'
                f'<td><div class="bar">{bar}</div></td>'
                + "".join(f'<td class="number">{each}</td>' for each in figures)
            )
        return _table(["Exercise", "", *map(str.capitalize, _SIGNS), "Points"], rows)

    def _commonest_mistakes(self) -> str:
        rows = [
            f'<td class="number">{count}</td><td><code>{escape(name)}</code></td>'
            f"<td>{markup.prose(message)}</td>"
            for (name, message), count in self._mistakes.most_common(MISTAKES_SHOWN)
        ]
        return _table(["Students", "Exercise", "What the check said"], rows)

    def _grid(self) -> str:
        key = " · ".join(f"{sign} {status}" for status, sign in _SIGNS.items())
        names = (f"<code>{escape(name)}</code>" for name in self._outline.exercises)
        rows = [row for _, row in sorted(self._rows, key=lambda each: each[0])]
        return (
            f'<p class="soft">{key}. Each name and sign opens the feedback.</p>'
            f'<div class="grid">{_table(["Student", "Score", *names, ""], rows)}</div>'
        )


def _table(headings: Sequence[str], rows: Sequence[str]) -> str:
    """Both are HTML already. A row is its cells."""
    head = "".join(f'<th scope="col">{each}</th>' for each in headings)
    body = "".join(f"<tr>{row}</tr>\n" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table>"


def _list(lines: Sequence[str]) -> str:
    items = "".join(f"<li>{markup.text(visible(line))}</li>" for line in lines)
    return items and f"<ul>{items}</ul>"
