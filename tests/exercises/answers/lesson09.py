F1 = """
def my_f1(answer, expected):
    a, b = normalise(answer).split(), normalise(expected).split()
    return {}
"""
RIGHT_F1 = "2 * sum(min(a.count(w), b.count(w)) for w in set(a)) / len(a + b)"
CHOOSE = """
def choose(report, bar):
    good = [name for name, score in report.items() if score.{} >= bar]
    return {}(good, key=lambda name: report[name].tokens, default=None)
"""
TEST = """
def test_no_half_answers():
    trace = {}.run("What is the population of the capital of France?")
    assert {}
"""

WRONG = {
    "total_tokens": [
        ("def total_tokens(f, g, n): return f * n", "longer than the one before"),
        ("def total_tokens(f, g, n): return f + g * (n - 1)", "only the last prompt"),
        ("def total_tokens(f, g, n): return sum(f + g * (i + 1) for i in range(n))", "not grown"),
    ],
    "my_f1": [
        (F1.format("sum(word in b for word in a) / len(a)"), "Missing words"),
        (F1.format("2 * sum(word in b for word in a) / len(a + b)"), "three times"),
        (F1.format("2 * len(set(a) & set(b)) / len(a + b)"), "shared twice"),
        (F1.format(RIGHT_F1).replace("normalise(expected)", "expected.lower()"), "expected answer"),
        (F1.format("f1(answer, expected)"), "the kit's own"),
    ],
    "choose": [
        (CHOOSE.format("right", "min"), "Use the low end"),
        (CHOOSE.format("interval().low", "max"), "a cheaper one"),
        (CHOOSE.format("interval().low", "min").replace(">=", ">"), "equal to the bar"),
        (CHOOSE.format("interval().low", "min").replace(".tokens", ".right"), "their tokens"),
    ],
    "test_no_half_answers": [
        (TEST.format("build_agent(MockLLM())", 'trace.answer == "2.2 million"'), "guard gone"),
        (TEST.format("build_agent(hasty)", 'trace.answer != "Paris"'), "no answer at all"),
        (TEST.format("build_agent(hasty)", 'trace.answer == "Paris"'), "fails on the mended"),
        (TEST.format("build_agent(hasty)", 'trace == "2.2 million"'), "`.answer`"),
        (TEST.format("build_agent(hasty)", '"2.2 million" in trace'), "`.answer`"),
        (TEST.format("agent", 'trace.answer == "2.2 million"'), "Call build_agent"),
    ],
}

RIGHT = {
    "total_tokens": ["def total_tokens(f, g, n): return n * f + g * n * (n - 1) / 2"],
    "my_f1": [F1.format(RIGHT_F1)],
    "test_no_half_answers": [
        TEST.format("build_agent(hasty)", '"2.2" in trace.answer'),
        "from react_kit import ScriptedLLM"
        + TEST.format(
            "build_agent(ScriptedLLM("
            "[step.reply for step in build_agent(hasty).run(question).steps]))",
            "three[2].accepts(trace.answer)",
        ),
    ],
}
