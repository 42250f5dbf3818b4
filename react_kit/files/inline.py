"""Remove the Markdown markup from a line of text, and keep the words."""

import html
import re

from react_kit.files.text import tidy

# No pattern may look past the next opener of its own kind, which keeps the time linear.
MARKUP = re.compile(r"[\\`*_~<\[&]")
LITERAL = re.compile(r"\\([!-/:-@\[-`{-~])|(`{1,3})([^`]++)\2")
ENTITY = re.compile(r"&#?\w{1,30};")
ATTRIBUTE = r"""\s++[\w-]++=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++)"""
BREAK = re.compile(rf"</?(?:br|hr|p|div|li|[uo]l|t[dhr]|h[1-6])(?>(?:{ATTRIBUTE})*) ?/?>", re.I)
TAGS = "a|b|i|u|em|strong|span|sub|sup|small|mark|code|kbd|img|font|center|details|summary|table"
LINK = re.compile(r"!?\[([^\[\]]*+)\]\((?>(?:[^()]|\([^()]*+\))*)\)")
# Each rule: a sign that the text must hold (a quick test), the pattern, and what to keep.
RULES = [
    ("<", re.compile(r"<(del|s|strike)>[^<]*+</\1>", re.I), ""),  # Struck out
    ("<", re.compile(r"(?<=\b10)<sup>([-−]?\d++)</sup>", re.I), r"^\1"),
    # A raised mark is a footnote's, except after a unit or a symbol (km², x²) and in 1st.
    ("<", re.compile(r"(?<!\b[a-z])(?<!\b[a-z]{2})<sup>(?!st|nd|rd|th)[^<]*+</sup>", re.I), ""),
    ("<", BREAK, " "),
    ("<", re.compile(rf"</?(?:{TAGS}|thead|tbody)(?>(?:{ATTRIBUTE})*) ?/?>", re.I), ""),
    ("<", re.compile(r"<(\w++[:@][^\s<>]++)>"), r"\1"),  # <https://example.org>
    ("[[", re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]++)\]\]"), r"\1"),  # [[wiki page|words]]
    ("](", LINK, r"\1"),
    ("[", re.compile(r"\[\^\w++\]:?|(?<=[.,\d])(?>(?:\[\d++\])+)"), ""),  # Footnote marks
    ("][", re.compile(r"(?<!\w)!?\[([^\[\]]++)\]\[[^\[\]]*+\]"), r"\1"),  # [words][reference]
    # Emphasis starts at the edge of a word, so 2*3*4 and snake_case_name survive.
    ("*", re.compile(r"(?<!\w)(\*{1,3})(?=[^\s*])([^*]++)(?<=\S)\1"), r"\2"),
    ("_", re.compile(r"(?<!\w)(_{1,3})(?=[^\s_])([^_]++)(?<=\S)\1(?!\w)"), r"\2"),
    ("~~", re.compile(r"~~[^~]++~~"), ""),  # Struck out
]


def plain(text: str) -> str:
    if MARKUP.search(text):
        text = LITERAL.sub(protect, text)
        for _ in range(3):  # Markup nests: a bold phrase that holds an image inside a link.
            for sign, pattern, words in RULES:
                if sign in text:
                    text = pattern.sub(words, text)
        text = ENTITY.sub(lambda match: html.unescape(match[0]), text)
    return tidy(text)


def protect(match: re.Match[str]) -> str:
    """Hide code and escaped signs from the rules as entities, which the last step turns back."""
    return MARKUP.sub(lambda sign: f"&#{ord(sign[0])};", match[1] or match[3])
