def pages(title, text):
    return f"to_pages = lambda rs: {{r[{title!r}]: {text!r}.format(**r) for r in rs}}"


BEST = """
def best_page(pages, query):
    best, most = {start}, 0
    for title, text in pages.items():
        if (count := {count}) > most:
            best, most = {keep}, count
    return best
"""
NOTHING, SHARED = '"Nothing found."', "len(words(text) & words(query))"
IN_QUERY = 'sum(w in words(text) for w in re.findall(r"\\w+", query.lower()))'
EVERY = 'sum(w in words(query) for w in re.findall(r"\\w+", text.lower()))'

WRONG = {
    "route": [
        ('route = ["search", "search", "calculator"]', "Not at step 1"),
        ('route = ["run_sql", "search"]', "more to do"),
    ],
    "to_pages": [
        (pages("town", "The mayor of {town} is {mayor}."), "could not answer"),
        (pages("town", "Its mayor is {mayor}. It was born in {born}."), "could not answer"),
        ("to_pages = lambda rs: {r['town']: r for r in rs}", "each text is a string"),
    ],
    "best_page": [
        (BEST.format(start=NOTHING, count=SHARED, keep="title"), "not its title"),
        (BEST.format(start=NOTHING, count=EVERY, keep="text"), "most different words"),
        (BEST.format(start='pages["One"]', count=SHARED, keep="text"), "Say so"),
        (
            BEST.format(start=NOTHING, count=SHARED, keep="text").replace("> most", "> 0"),
            "the last",
        ),
        (BEST.format(start=NOTHING, count=IN_QUERY, keep="text"), "counts once"),
    ],
}

RIGHT = {
    "route": ['route = ("run_sql", "kb.search", "calculator")'],
    "to_pages": [
        pages("town", "{town} is a town. Its mayor is {mayor}. She was born in {born}."),
        pages("mayor", "{mayor} is the mayor of {town} and was born in {born}."),
        pages("town", "The mayor of {town}, {mayor}, was born in {born}."),
    ],
    "best_page": [BEST.format(start=NOTHING, count=SHARED, keep="text")],
}
