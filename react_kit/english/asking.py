"""What a question's own words say about its answer."""

from react_kit.english.terms import DATA, EDGE, Terms, words_of

# For each question word, what a field that answers it may be called, likeliest first.
ASKS = {asks: words_of(names) for asks, names in DATA["asks"].items()}
_OPENINGS = {
    "how much": "much", "how many": "many", "what time": "when", "what is in": "in",
    "the number of": "many", "total number of": "many",
}  # fmt: skip


def what_is_asked(terms: Terms) -> str:
    """One of who, where, when, which, much, many, how (tall), in (what is in it), or nothing."""
    for term in terms:
        ahead = f"{term.lower} {term.right.lower} {term.right.right.lower} "
        if found := next(
            (asks for said, asks in _OPENINGS.items() if ahead.startswith(f"{said} ")), ""
        ):
            return found
        if term.left is EDGE and (term.lower == "count" or ahead.startswith("number of ")):
            return "many"
        if (
            term.tag == "wh"
            and term.lower != "that"
            and (term.left is EDGE or term.left.tag == "preposition")
        ):
            if term.lower not in {"what", "how"}:
                return {"whose": "who", "whom": "who"}.get(term.lower, term.lower)
            if term.right.kind == "word":
                return "which" if term.lower == "what" else "how"
    return ""
