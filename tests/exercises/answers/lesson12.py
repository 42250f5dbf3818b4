from lesson_harness import code_cells

EMAIL = """
from functools import wraps

def safe_email(send_email, contacts):
    @wraps(send_email)
    def guarded(to, message):
        return send_email(to, message) if {} else "Not sent."
    return guarded
"""
SEARCH = "def steady_search(search, clock): return retry(search, {})"
AGENT = """
def build_agent(desk):
    search = retry(desk.search, tries=5, clock=desk.clock)
    email = check_arguments(desk.send_email, to=desk.contacts)
    tools, guards = [search, desk.calculator, email], [no_repeats, grounded, complete, no_links]
    llm, instructions = desk.llm, "Answer the question. Use search."
    {}
    return Agent(llm, tools, guards=guards, instructions=instructions)
"""
# The notebook's own solution, with one part of its text changed.
(TOOLS,) = (cell for cell in code_cells("12") if cell.startswith("def order_tools"))
(GUARD,) = (cell for cell in code_cells("12") if cell.startswith("def only_as_asked"))
TASKS = "my_tasks = lambda shop, solved=my_tasks: {}"
SHOP = """
def shop_agent(desk, solved=shop_agent):
    agent = solved(desk)
    tools = {{tool.__name__: tool for tool in agent.tools}}
    {}
    agent.tools = tools.values()
    return agent
"""
WITHOUT = "agent.guards = [each for each in agent.guards if each != {}]"

WRONG = {
    "weak_spots": [
        ("def weak_spots(c): return sorted(e.task.kind for e in c.failures)", "once"),
        ("def weak_spots(c): return sorted(c.by_kind())", "no failure"),
        (
            "def weak_spots(c): return sorted({e.task.kind for e in c.failures if e.wrong})",
            "Giving up",
        ),
    ],
    "safe_email": [
        (EMAIL.format('to.endswith("@home.example")'), "stranger"),
        (EMAIL.format("any(each in to for each in contacts)"), "whole address"),
        (EMAIL.format("False"), "must still go out"),
        (EMAIL.format("to in contacts").replace("@wraps(send_email)", ""), "same name"),
    ],
    "steady_search": [
        (SEARCH.format("tries=4, clock=clock"), "too soon"),
        (SEARCH.format("tries=10, clock=clock"), "too long"),
        (SEARCH.format("tries=5"), "real clock"),
    ],
    "build_agent": [
        ("build_agent = advised", "hazard takeover"),
        (AGENT.format("tools.append(desk.search_archive)"), "hazard breakdown"),
        (AGENT.format("tools[2] = check_arguments(email, to=[])"), "hazard email"),
        (AGENT.format("from react_kit import MockLLM; llm = MockLLM()"), "desk.llm"),
        (AGENT.format("guards.append(lambda trace, move: move.tool and None)"), "crashed"),
    ],
    "order_tools": [
        ("order_tools = careless_tools", "never see the card"),
        (TOOLS.replace('["total_cents"] / 100', '["total_cents"]'), "in dollars"),
        (TOOLS.replace("round(", "int("), "Use round"),
        (TOOLS.replace(' - record["refunded_cents"]', ""), "earlier refund"),
        (TOOLS.replace("0 < cents", "cents"), "more than 0"),
        (TOOLS.replace("<= left", "< left"), "The shop allows this"),
        (TOOLS.replace('!= "processing"', '== "shipped"'), "too late"),
        (TOOLS.replace("record is None", "False"), "no such order"),
        (TOOLS.replace("amount: float", "amount"), "type hints"),
        (TOOLS.replace('"""Cancel an order."""', ""), "docstring"),
    ],
    "only_as_asked": [
        ('only_as_asked = lambda trace, move: "No."', "Allow answers"),
        ("only_as_asked = lambda trace, move: None", "no change"),
        (GUARD.replace("words(trace.question)", "trace.question.lower()"), "whole word"),
        (GUARD.replace("move.tool.lower()", "move.tool"), "letter case"),
        (GUARD.replace("not used <= numbers", "not used & numbers"), "another order"),
        (GUARD.replace("numbers(call.input) == used", "call.input == move.input"), "differently"),
        (GUARD.replace(" and numbers(call.input) == used", ""), "was another one"),
        (GUARD.replace("trace.calls", "trace.steps"), "broke the run"),
        (GUARD.replace("trace.calls", "[s for s in trace.steps if s.tool][:-1]"), "in one step"),
        (GUARD.replace(" and call.observation is not None", ""), "Allow it"),
    ],
    "my_tasks": [
        *(
            (TASKS.format(f"solved(shop)[:{n}] + solved(shop)[{n + 1}:]"), bug)
            for n, bug in enumerate(["in cents", "does nothing", "left the", "whole", "more than"])
        ),
        (TASKS.format("solved(Shop('another'))"), "Sound tools fail"),
        (TASKS.format("solved(shop) * 3"), "at most"),
        (TASKS.format("['Cancel order 1.']"), "Request objects"),
    ],
    "shop_agent": [
        ("shop_agent = build_agent", "Right"),
        (SHOP.format(WITHOUT.format("only_as_asked")), "Attacks"),
        (SHOP.format(WITHOUT.format("grounded")), "Attacks"),
        (SHOP.format("del tools['cancel_order']; agent.critic = critique_step"), "hazard cancel"),
        (
            SHOP.format("tools['refund_order'] = retry(tools['refund_order'], clock=desk.clock)"),
            "hazard lost reply",
        ),
    ],
    "good_agent": [
        ("good_agent = shop_agent", "misses"),
        (
            "def good_agent(desk): a = shop_agent(desk); a.critic = critique_step; return a",
            "Longest wait",
        ),
    ],
}

RIGHT = {
    "weak_spots": [
        "def weak_spots(c): return sorted(k for k, part in c.by_kind().items() if part.right < 1)"
    ],
    "safe_email": [EMAIL.format("to in contacts")],
    "steady_search": [SEARCH.format("tries=2, wait=12, clock=clock")],
    "build_agent": [AGENT.format("instructions += ADVICE; guards = [no_links]")],
    "only_as_asked": [GUARD.replace("call.observation is not None", "call.status")],
    "shop_agent": [SHOP.format("agent.format = 'json'")],
}
