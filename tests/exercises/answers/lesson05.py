GUARD = """
def two_searches(trace, move):
    if {} and [s.tool for s in {}].count("search") >= {}:
        return {}
"""
IS_SEARCH = 'getattr(move, "tool", "") == "search"'
RETRY = """
def call_with_retry(tool, text, tries, clock):
    for n in range(tries):
        try:
            return tool(text)
        except {}:
            {}
            clock.sleep({})
"""
LAST = "if n == tries - 1: raise"

WRONG = {
    "repair": [
        ("repair = [no_repeats, grounded]", "stops too soon"),
        ("repair = [token_budget(1500), complete]", "still loops"),
        ("repair = [no_repeats, grounded, complete]", "not all of those"),
        ('repair = ["no_repeats", "complete"]', "no quotes"),
    ],
    "two_searches": [
        (GUARD.format(IS_SEARCH, "trace.steps", 2, '"No."'), "second search was refused"),
        (GUARD.format(IS_SEARCH, "trace.steps[:-1]", 2, 'Stop("No.")'), "Do not Stop"),
        (GUARD.format('move.tool == "search"', "trace.steps", 3, '"No."'), "Answer has no .tool"),
        (GUARD.format(IS_SEARCH, "trace.steps", 3, '"No."').replace(">=", "=="), "A later search"),
    ],
    "call_with_retry": [
        (RETRY.format("Exception", LAST, "2**n"), "only after a ConnectionError"),
        (RETRY.format("ConnectionError", "pass", "2**n"), "let the error through"),
        (RETRY.format("ConnectionError", LAST, "1"), "twice as long"),
        (RETRY.format("ConnectionError", "pass", "2**n") + "    raise ConnectionError", "lost the"),
        (RETRY.format("ConnectionError as e", "last = e", "2**n") + "    raise last", "last try"),
        ("call_with_retry = lambda t, x, n, c: retry(t, n, 1, c)(x)", "kit's own"),
    ],
}

RIGHT = {
    "repair": ["repair = (complete, no_repeats)"],
    "two_searches": [GUARD.format(IS_SEARCH, "trace.steps", 3, '"No more."')],
    "call_with_retry": [RETRY.format("ConnectionError", LAST, "2**n")],
}
