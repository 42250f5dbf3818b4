TRIM = """
def trim_to_fit(messages, budget):
    system, rest = messages[:1], messages[1:]
    while count_tokens({}) > budget and len(rest) > 1:
        rest = rest[{}:]
    return {}
"""
BOTH, EXCHANGE = "system + rest", "starts(rest)[1]"
CLEAR = """
def clear_old_results(messages):
    cut = starts(messages)[{}:][0]
    return [{} if m["role"] == "tool" and n < cut else m for n, m in enumerate(messages)]
"""
COPY = '{**m, "content": "(cleared)"}'
COMPACT = """
def compact(messages, budget, summarise):
    cut = starts(messages)[-2]
    {}
    if count_tokens(messages) <= budget:
        return messages
    cleared = clear_old_results(messages)
    if count_tokens(cleared) <= budget:
        return cleared
    return [dict(messages[0], content={})] + messages[cut:]
"""
SUMMARY = 'messages[0]["content"] + " Summary: " + summarise(messages[:cut])'

WRONG = {
    "trim_to_fit": [
        (TRIM.format(BOTH, 1, BOTH), "exchange starts"),
        (TRIM.format("rest", EXCHANGE, BOTH), "Count the system message"),
        (TRIM.format(BOTH, EXCHANGE, "rest"), "system message first"),
        ("trim_to_fit = lambda messages, budget: trim(messages)", "would fit"),
    ],
    "clear_old_results": [
        (CLEAR.format(-1, COPY), "previous exchange"),
        (CLEAR.format(-2, '{"role": "tool", "content": "(cleared)"}'), "tool_call_id"),
        (CLEAR.format(-2, 'm.update(content="(cleared)") or m'), "Make copies"),
        ('clear_old_results = lambda ms: [m for m in ms if m["role"] != "tool"]', "every message"),
    ],
    "compact": [
        (COMPACT.format("summarise(messages[:cut])", SUMMARY), "only if you need it"),
        (COMPACT.format("messages = clear_old_results(messages)", SUMMARY), "cache"),
        (COMPACT.format("", "summarise(messages[:cut])"), "Keep the instructions"),
        (COMPACT.format("", SUMMARY.replace("(messages[:", "(cleared[:")), "original messages"),
    ],
}

RIGHT = {
    "trim_to_fit": [TRIM.format(BOTH, EXCHANGE, BOTH)],
    "clear_old_results": [CLEAR.format(-2, COPY)],
    "compact": [COMPACT.format("", SUMMARY)],
}
