REPEAT = """
def first_repeat(trace):
    seen = set()
    for index, step in enumerate(trace.steps):
        if {} and {key} in seen:
            return {}
        seen.add({key})
"""
LAST_REPEAT = """
def first_repeat(trace):
    pairs = [(step.tool, step.observation) for step in trace.steps if step.tool]
    return max((n + 1 for n, pair in enumerate(pairs) if pair in pairs[:n]), default=None)
"""
PAIR = "(step.tool, step.observation)"

WRONG = {
    "verdicts": [
        ('verdicts = ["unknown_tool", "hasty", "loop"]', "Every tool that it called exists"),
        ('verdicts = ["wrong_tool", "hasty", "lost_context"]', "Nothing was trimmed"),
        ('verdicts = "loop"', "list of three"),
    ],
    "cut_reply": [
        ('cut_reply = lambda r: r.split("Observation:")[0]', "starts a line"),
        ('cut_reply = lambda r: r.rsplit("\\nObservation:", 1)[0]', "not the last"),
        ('cut_reply = lambda r: r[: r.find("\\nObservation:")]', "come back whole"),
    ],
    "first_repeat": [
        (REPEAT.format("step.tool", "step.number", key="(step.tool, step.input)"), "not inputs"),
        (REPEAT.format("step.tool", "index", key=PAIR), "count from 1"),
        (REPEAT.format("step.tool", "step.number", key="step.observation"), "different tools"),
        (REPEAT.format("True", "step.number", key=PAIR), "call no tool"),
        (LAST_REPEAT, "not a later one"),
    ],
}

RIGHT = {
    "verdicts": ['verdicts = ("Wrong tool", "hasty", "loop")'],
    "cut_reply": ['cut_reply = lambda r: re.split(r"(?m)^Observation:", r)[0]'],
    "first_repeat": [REPEAT.format("step.tool", "index + 1", key=PAIR)],
}
