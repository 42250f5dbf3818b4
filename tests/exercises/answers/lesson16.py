FILL = """
def fill_in(value, results):
    if type(value) is not str:
        return value
    if match := re.fullmatch(REFERENCE, value):
        return look_up(match, results)
    return re.sub(REFERENCE, lambda match: f"{look_up(match, results)}", value)
"""
EXECUTE = """
def execute(steps, answer, functions):
    if {tool for _, tool, _ in steps} - set(functions):
        raise ValueError("No such tool.")
    results = {}
    for name, tool, given in steps:
        if tool not in functions:
            raise ValueError("No such tool.")
        results[name] = functions[tool](**{k: fill_in(v, results) for k, v in given.items()})
    return fill_in(answer, results)
"""
TOOL = '''
def make_tool(agent):
    def ask_helper(question: str):
        """Ask."""
        run = agent.run(question)
        if run.stop_reason != "answered":
            raise ToolError(run.stop_reason)
        return run.answer

    return ask_helper
'''

WRONG = {
    "fill_in": [
        (FILL.replace("match := re.fullmatch(REFERENCE, value)", "False"), "keeps its type"),
        (FILL.replace("fullmatch", "match"), "only starts with"),
        (FILL.replace('", value)', '", value, count=1)'), "every reference"),
    ],
    "execute": [
        (EXECUTE.replace("- set(functions)", "== 0"), "before you run the first"),
        (EXECUTE.replace("fill_in(answer, results)", "answer"), "answer too"),
        ("execute = borrowed_execute", "kit's own"),
    ],
    "make_tool": [
        (TOOL.replace("return run.answer", "return run"), "only the answer"),
        (TOOL.replace('!= "answered"', '== "gave_up"'), "should raise ToolError"),
        (TOOL.replace('"""Ask."""', ""), "docstring"),
    ],
}

RIGHT = {"fill_in": [FILL], "execute": [EXECUTE], "make_tool": [TOOL]}
