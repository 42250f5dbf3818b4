EDIT = """
import copy
refund_schema = copy.deepcopy(refund_schema)
parameters = refund_schema["function"]["parameters"]
properties = parameters["properties"]
"""
CALL = """
def run_call(call, functions):
    try:
        given = json.loads(call.function.arguments)
        content = {}
    except {} as error:
        content = {}
    return {{"role": "tool", "tool_call_id": call.id, "content": content}}
"""
RUN, ERROR = "functions[call.function.name](**given)", 'f"Error: {error}"'
LOOP = """
def run_agent(client, question, schemas, functions, max_steps=10):
    messages = [{{"role": "system", "content": "Hi"}}, {{"role": "user", "content": question}}]
    {}:
        response = client.chat.completions.create(model=MODEL, messages=messages, tools=schemas)
        reply = response.choices[0].message
        if response.choices[0].finish_reason != "tool_calls":
            return reply.content
        {}
        messages += [run_call(call, functions) for call in {}]
"""
CAPPED, KEEP = "for _ in range(max_steps)", "messages.append(reply.model_dump())"

WRONG = {
    "refund_schema": [
        (EDIT + 'properties["amount"]["type"] = "float"', "Python's name"),
        (EDIT + 'properties["amount"]["type"] = "integer"', "4.50"),
        (EDIT + 'parameters["required"].append("reason")', "has a default"),
        (EDIT + 'del properties["reason"]["enum"]', '"enum"'),
        ('refund_schema = refund_schema["function"]', "Compare it with order_schema"),
    ],
    "run_call": [
        (CALL.format(RUN, "Exception", ERROR), "must be text"),
        (CALL.format(f"str({RUN})", "Exception", ERROR), "not JSON"),
        (CALL.format(f"json.dumps({RUN})", "ToolError", ERROR), "KeyError"),
        (CALL.format(f"json.dumps({RUN})", "Exception", '"Error: oops"'), "own text"),
        (
            CALL.format(
                f"json.dumps({RUN})".replace("**given", "*given.values()"), "Exception", ERROR
            ),
            "by name",
        ),
    ],
    "run_agent": [
        (LOOP.format(CAPPED, "", "reply.tool_calls"), "own reply"),
        (LOOP.format(CAPPED, KEEP, "reply.tool_calls[:1]"), "not only the first"),
        (LOOP.format("while True", KEEP, "reply.tool_calls"), "Stop after max_steps"),
        (
            LOOP.format(CAPPED, "messages = messages[:2] + [reply]", "reply.tool_calls"),
            "whole list",
        ),
    ],
}

RIGHT = {
    "run_call": [CALL.format(f"json.dumps({RUN})", "Exception", 'f"Error: {error!r}"')],
    "run_agent": [LOOP.format(CAPPED, KEEP, "reply.tool_calls")],
}
