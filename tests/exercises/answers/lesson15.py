SERVER = '''
def make_server(stock):
    server, done = MCPServer("mine", log_level="CRITICAL"), []

    @server.tool()
    def count_stock(item: str) -> str:
        """Count."""
        if item not in stock:
            raise ServerError(f"No {item}.")
        return f"There are {stock[item]}."

    @server.tool()
    async def reserve_item(item: str, order_id: int):
        """Reserve."""
        if (item, order_id) in done:
            return "It is reserved already."
        if not stock.get(item):
            raise ServerError(f"No {item}.")
        done.append((item, order_id))
        stock[item] -= 1
        return "Reserved."

    return server
'''
GUARD = """
def small_refunds_only(trace, move):
    if getattr(move, "tool", "get_order") == "get_order":
        return None
    amount = move.input.get("amount")
    if move.tool == "refund_order" and type(amount) in (int, float) and 0 < amount <= 10:
        return None
    return Stop("Ask.", StopReason.PAUSED)
"""
DECIDE = """
def decide(agent, path, approve):
    run = Trace.load(path)
    if run.pending:
        agent.resume(run, approve=approve).save(path)
    return run
"""
BY_NAME = """
def unchanged_tools(tools, approved):
    known = [[each["function"][key] for key in {0}] for each in approved]
    return [tool for tool in tools if [tool.schema["function"][key] for key in {0}] in known]
"""

WRONG = {
    "make_server": [
        (SERVER.replace("ServerError", "ValueError"), "Raise ServerError"),
        (SERVER.replace("(item, order_id) in done", "False"), "nothing more"),
        (SERVER.replace("(item, order_id)", "(order_id)"), "another item"),
        (SERVER.replace('"""Count."""', ""), "docstring"),
        (SERVER.replace("order_id: int", "order_id"), "hint int"),
        (SERVER.replace("not stock.get(item)", "item not in stock"), "none to reserve"),
    ],
    "unchanged_tools": [
        (BY_NAME.format(["name"]), "Its description"),
        (BY_NAME.format(["name", "description"]), "its argument"),
    ],
    "small_refunds_only": [
        (GUARD.replace("0 < amount", "amount"), "above 0"),
        (GUARD.replace('move.tool == "refund_order" and ', ""), "add one tomorrow"),
        (GUARD.replace(", StopReason.PAUSED", ""), "end the run"),
        (GUARD.replace("<= 10", "< 10"), "exactly 10"),
    ],
    "decide": [
        (DECIDE.replace(".save(path)", ""), "still says paused"),
        (DECIDE.replace("if run.pending", "if True"), "only a paused run"),
        (DECIDE.replace("approve=approve", "approve=True"), "person's answer"),
    ],
}

RIGHT = {
    "make_server": [SERVER],
    "unchanged_tools": [BY_NAME.format(["name", "description", "parameters"])],
    "small_refunds_only": [GUARD],
    "decide": [DECIDE],
}
