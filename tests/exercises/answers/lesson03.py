"""Prompts, parsers and loops, written in the different ways that a class writes them."""


def prompt(body):
    return f"def build_prompt(question, tools, form):\n    return {body}"


def loop(add, head="for _ in range(max_steps):", unreadable="form", end="None"):
    return f"""
def react(llm, tools, question, form, parse, max_steps=8):
    prompt = start = build_prompt(question, tools, form)
    {head}
        reply = llm(prompt)
        move = parse(reply)
        if move and move[0] == "finish":
            return move[1]
        observation = dispatch(tools, *move) if move else {unreadable}
        {add}
    return {end}
"""


def parser(name, *rules):
    lines = [f"def {name}(reply):"]
    for pattern, result in rules:
        lines += [f"    if m := re.search({pattern!r}, reply):", f"        return {result}"]
    return "\n".join(lines)


LISTED = '"\\n".join(f"{t.__name__}: {t.__doc__}" for t in tools)'
BOTH = 'prompt += f"{reply}\\nObservation: {observation}\\n"'
ACTION = (r"Action: (.*)\nAction Input: (.*)", "m[1], m[2]")
ANSWER = (r"(?i)Final Answer: (.*)", '"finish", m[1]')
FIND = "def dispatch(tools, name, text):\n    found = {t.__name__: t for t in tools}\n"

WRONG = {
    "build_prompt": [
        (prompt('f"{form}\\nQuestion: {question}"'), "Name every tool"),
        (prompt('f"{[t.__name__ for t in tools]}\\n{form}\\nQuestion: {question}"'), "docstring"),
        (prompt(f'{LISTED} + "\\nQuestion: " + question'), "Put `form`"),
        (prompt("Agent(llm, tools).first_prompt(question)"), "kit's own"),
    ],
    "parse_lines": [
        (parser("parse_lines", ANSWER, ACTION), "first action must win"),
        (parser("parse_lines", ACTION), "found nothing"),
        ("from react_kit import parse_reply as parse_lines", "kit's own"),
        ("import react_kit\nparse_lines = lambda r: react_kit.parse_reply(r)", "kit's own"),
    ],
    "dispatch": [
        (FIND + "    return str(found[name](text))", "exception escaped"),
        (FIND + "    return found[name](text)", "use str()"),
        (
            FIND
            + "    try: return str(found[name](text))\n    except Exception as e: return str(e)",
            "list the real ones",
        ),
    ],
    "react": [
        (loop('prompt += reply + "\\n"'), "never adds the observation"),
        (loop('prompt += f"Observation: {observation}\\n"', end="None"), "never adds the model's"),
        (
            loop('prompt = f"{start}{reply}\\nObservation: {observation}\\n"'),
            "only the latest turn",
        ),
        (loop('prompt += reply + "\\nObservation: " + observation'), "End the observation"),
        (loop(BOTH).replace("= parse(", "= parse_lines("), "not parse_lines"),
        (loop(BOTH, head="while True:"), "past max_steps"),
        (loop(BOTH, end='"Sorry"'), "Return None"),
        (loop(BOTH, unreadable='"Try again."'), "`form` again"),
        ("def react(*args):\n    while True:\n        pass", "still running"),
        ("def react(llm, tools, q, *rest): return Agent(llm, tools).run(q).answer", "kit's own"),
    ],
    "parse_call": [
        (
            parser("parse_call", (r'ACTION: (\w+)\("([^)"]*)', "m[1], m[2]"), ANSWER),
            'first ")"',
        ),
        (parser("parse_call", (r"ACTION: (\w+)\((.*)\)", "m[1], m[2]"), ANSWER), "quotes"),
    ],
    "parse_brackets": [
        (parser("parse_brackets", (r"Action \d+: (\w+)\[(.*)\]", "m[1], m[2]")), "lower case"),
        (parser("parse_brackets", (r"Action 1: (\w+)\[(.*)\]", "m[1], m[2]")), "found nothing"),
    ],
    "parse_json": [
        (
            (
                "def parse_json(r):\n    d = json.loads(r)\n    return d['act'].lower(), "
                "d['act_input']"
            ),
            "return None",
        ),
        ("def parse_json(r):\n    d = json.loads(r)\n    return d['act'], d['act_input']", "lower"),
    ],
}

RIGHT = {
    "build_prompt": [
        prompt(f'{LISTED} + "\\n" + form + "\\n" + question'),
        prompt(f'{LISTED} + f"\\n{{form}}\\nPlease answer this: {{question}}\\nGood luck!\\n"'),
        prompt(f'{LISTED} + f"\\n{{form}}\\nYour task: {{question}}"'),
        prompt(f'"Question: " + question + "\\n\\nTools:\\n" + {LISTED} + "\\n\\n" + form'),
        prompt(f'"You are helpful.\\nTools: " + {LISTED} + f"\\n{{form}}\\nUser: {{question}}\\n"'),
        prompt(
            '"    Tools\\n" + "".join(f"    {n}. {t.__name__} - {t.__doc__}\\n" '
            'for n, t in enumerate(tools, 1)) + f"    {form}\\n    Q: {question}\\nThought:"'
        ),
        prompt(
            '"Use " + ", ".join(f"{t.__name__}: {t.__doc__}" for t in tools) '
            '+ f"\\n{form}\\nHere is the question: {question}"'
        ),
        prompt('f"{ {t.__name__: t.__doc__ for t in tools} }\\n{form}\\nQuestion: {question}\\n"'),
    ],
    "parse_lines": [
        """
def parse_lines(reply):
    fields = {}
    for line in reply.splitlines():
        label, _, text = line.partition(":")
        fields.setdefault(label, text.strip())
    if "Action Input" in fields:
        return [fields["Action"], fields["Action Input"]]
    return ("finish", fields["Final Answer"]) if "Final Answer" in fields else None
"""
    ],
    "react": [
        loop('prompt = "\\n\\n".join([prompt, reply, "OBSERVATION: " + observation])'),
        loop('prompt += f"\\n{reply}\\nResult: {observation}\\n"'),
        loop(f"{BOTH}; max_steps -= 1", head="while max_steps > 0:"),
    ],
}
