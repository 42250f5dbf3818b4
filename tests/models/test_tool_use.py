"""The mock with the tools that people write: records, commands, follow-ups and examples."""

import subprocess
import sys
from dataclasses import dataclass
from datetime import date

import pytest

from react_kit import Agent, KnowledgeBase, MockLLM, ScriptedLLM, Tool, calculator
from react_kit.english.grammar import named
from react_kit.english.planning.plan import Call, Field, Given
from react_kit.english.signatures import read_signature

ORDERS = {
    "A1001": {"status": "shipped", "total": 20.5, "customer_id": "C7", "coupon": None},
    "A1002": {"status": "pending", "total": 7, "customer_id": "C8", "coupon": None},
    "A1003": {"status": "delivered", "total": 40, "customer_id": "C8", "coupon": None},
}


def get_order(order_id: str):
    """Look up an order."""
    return ORDERS.get(order_id, {"error": "No such order"})


def get_customer(customer_id: str):
    """Look up a customer."""
    return {"C7": {"name": "Ada Lee", "city": "Vel"}, "C8": {"name": "Bo Ng", "city": "Tay"}}[
        customer_id
    ]


def cancel_order(order_id: str):
    """Cancel an order."""
    return f"Cancelled {order_id}"


def refund(order_id: str, amount: float):
    """Refund an amount in dollars."""


SHOP = [get_order, get_customer, cancel_order, refund]
BOTH_FORMATS = pytest.mark.parametrize("form", ["lines", "native"])


def talk(tools, *requests, faults=None, **settings):
    agent, trace = Agent(MockLLM(faults), tools, **settings), None
    for request in requests:
        trace = agent.run(request, after=trace)
    assert trace.stop_reason != "model_error", trace.stop_detail
    return trace


def changes(trace):
    specs = {tool.__name__: Tool(tool).spec for tool in (cancel_order, refund)}
    calls = [call for call in trace.calls if call.tool in specs]
    return [(call.tool, *specs[call.tool].arguments(call.input).values()) for call in calls]


@BOTH_FORMATS
@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What is the status of order A1001?", "shipped"),
        ("Who placed order A1002?", "Bo Ng"),
        ("What do orders A1001 and A1002 come to together?", "27.5"),
        ("What is twice the total of order A1002?", "14"),
        ("Has order A1002 shipped?", "No, the status is pending."),
        ("What is the coupon of order A1001?", None),
        ("What is twice the coupon of order A1001?", None),
        ("What is the status of order A9?", None),
        ("What is the old total of order A1001?", None),
        ("What is the city of the courier of order A1001?", None),
    ],
)
def test_it_answers_with_the_value_asked_for_or_not_at_all(question, answer, form):
    assert talk(SHOP, question, format=form).answer == answer


@dataclass
class Parcel:
    weight: float
    sent: date


@pytest.mark.parametrize(
    "result",
    [
        {"weight": 2.5, "paid": True},
        {"ok": True, "data": {"weight": 2.5, "paid": True}},
        "{'weight': 2.5, 'paid': None}",
        Parcel(2.5, date(2027, 3, 4)),
        "Weight: 2.5\nPaid: yes",
        "It is paid for. Its weight is 2.5.",
        [{"weight": 2.5, "paid": True}],
    ],
)
def test_any_shape_of_result_is_a_record(result):
    def get_parcel(parcel_id):
        return result

    assert talk([get_parcel], "What is the weight of parcel P7?").answer == "2.5"


@BOTH_FORMATS
@pytest.mark.parametrize(
    ("said", "made"),
    [
        ("Cancel order A1002.", [("cancel_order", "A1002")]),
        ("Refund $20 for order A1003", [("refund", "A1003", 20)]),
        ("Cancel order A1002 unless it has shipped.", [("cancel_order", "A1002")]),
        ("Is order A1002 pending? If so, cancel it.", [("cancel_order", "A1002")]),
        ("Cancel order A1001 unless it has shipped.", []),
        ("Cancel order A1003 unless it has shipped.", []),
        ("Cancel order A1002 unless it is fragile.", []),
        ("Cancel order A1002 when Bo rings.", []),
        ("Cancel order A1002 tomorrow.", []),
        ("Cancel order A1002. Actually, don't.", []),
        ("Cancel order A1002. Hang on, no.", []),
        ("Refund $20 for order A1003. Sorry, 25.", []),
        ("Cancel order A1002. Sorry for the trouble.", [("cancel_order", "A1002")]),
        ("Cancel order A1002. But check with me first.", []),
        ("Cancel order A1002. Sorry, it is order A1003.", []),
        ("Cancel order A1002; he may ring, so not yet.", []),
        ("Cancel customer C8.", []),
        ("Don't cancel order A1002.", []),
        ("Can I cancel order A1002?", []),
        ("Why would anyone cancel order A1002?", []),
        ("Bo wanted to cancel order A1002.", []),
        ("Refund 20% on order A1003.", []),
        ("Refund 20 euros on order A1003.", []),
        ("Refund order A1003.", []),
    ],
)
def test_it_changes_things_only_on_a_clear_command(said, made, form):
    assert changes(talk(SHOP, said, format=form)) == made


@pytest.mark.parametrize(
    ("name", "description", "changes_things"),
    [
        ("order_status", "", False),
        ("orders_list", "", False),
        ("price", "The price of a thing.", False),
        ("frobnicate", "", True),
        ("check_out", "", True),
        ("return_book", "Return a book.", True),
        ("give_gold", "One hero hands gold to another.", True),
        ("next_ticket", "Get the next ticket and assign it.", True),
    ],
)
def test_a_tool_changes_things_unless_it_plainly_only_reads(name, description, changes_things):
    spec = Tool(get_order, name, description).spec
    assert read_signature(spec).changes_things == changes_things


def test_it_asks_for_a_missing_value_and_uses_the_reply():
    assert talk(SHOP, "Refund order A1003.").answer == "What amount should I use?"
    assert changes(talk(SHOP, "Refund order A1003.", "$5")) == [("refund", "A1003", 5)]
    assert changes(talk(SHOP, "Refund order A1003.", "No, forget it.")) == []
    assert talk(SHOP, "What is the status of my order?", "A1002").answer == "pending"


def test_it_does_not_guess_which_of_two_things_it_is():
    trace = talk(SHOP, "What are the totals of orders A1001 and A1002?", "Cancel it.")
    assert (trace.answer, changes(trace)) == ("Which order id do you mean?", [])


@BOTH_FORMATS
@pytest.mark.parametrize(
    ("follow_up", "answer"),
    [("What is its population?", "700"), ("And Tay?", "Ost"), ("What about its area?", None)],
)
def test_follow_ups_on_pages(follow_up, answer, form):
    pages = {"Orn": "Its capital is Vel.", "Tay": "Its capital is Ost."}
    kb = KnowledgeBase(pages | {"Vel": "Its population is 700."})
    assert talk([kb.search], "What is the capital of Orn?", follow_up, format=form).answer == answer


def test_small_talk():
    assert talk(SHOP, "Hello!").answer.startswith("Hello")
    assert "cancel_order (Cancel an order)" in talk(SHOP, "What can you do?").answer
    assert talk(SHOP, "Hi, I'm Ada.", "What is my name?").answer == "Ada"
    assert talk(SHOP, "What is my name?").answer != "Ada"


def test_independent_calls_share_a_native_step():
    trace = talk(SHOP, "What are the totals of orders A1001 and A1002?", format="native")
    assert [len(step.calls) for step in trace.steps] == [2, 0]


def test_arithmetic_goes_through_the_tools_that_there_are():
    def add(a: int, b: int):
        return a + b

    def multiply(a: int, b: int):
        return a * b

    trace = talk([add, multiply], "What is (3 + 4) * 5?")
    assert (trace.answer, [call.tool for call in trace.calls]) == ("35", ["add", "multiply"])
    assert talk([add, multiply], "What is 12 / 4?").answer is None


BLANK = [Tool(get_order, "f", ""), Tool(get_customer, "g", "")]
SCRIPT = ["Action: f\nAction Input: A1001", "Action: g\nAction Input: C7", "Final Answer: Vel"]


@BOTH_FORMATS
@pytest.mark.parametrize(
    ("question", "answer"),
    [("Where is A1002 going?", "Tay"), ("Where is A1002 not going?", None), ("Who is C8?", None)],
)
def test_an_example_teaches_only_questions_of_its_own_shape(question, answer, form):
    example = Agent(ScriptedLLM(SCRIPT), BLANK).run("Where is A1001 going?")
    assert talk(BLANK, question, format=form).answer is None
    assert talk(BLANK, question, examples=[example], format=form).answer == answer


def test_a_plan_can_be_built_by_hand():
    order = Call("f", {"order_id": Given(named("A1002"))})
    plan = Field(Call("g", {"customer_id": Field(order, ("customer_id",))}), ("name",))
    assert Agent(MockLLM(plan=plan), BLANK).run("Go.").answer == "Bo Ng"


@BOTH_FORMATS
def test_faults_strike_on_records_too(form):
    def run(fault):
        question = "Which city does the customer of order A1002 live in?"
        return talk([*SHOP, calculator], question, faults={fault: 1}, format=form)

    assert run("loop").stop_reason == "max_steps"
    assert run("hasty").answer == "C8"
    assert run("wrong_tool").calls[0].tool != "get_order"
    made_up = run("fabricate")
    assert made_up.answer != "Tay" or "\nObservation: " in made_up.steps[0].reply


def test_explain_says_why_each_tool_was_passed_over():
    trace = talk([get_order, cancel_order, calculator], "What is the weight of order A1001?")
    lines = MockLLM().explain(trace.steps[-1].prompt).splitlines()
    scores = [line.strip() for line in lines[lines.index("Tool scores") + 1 :][:3]]
    assert 'could not place "weight"' in scores[0]
    assert scores[1:] == [
        "cancel_order: 0 (it may change things, and I was not told to use it)",
        "calculator: 0 (it only does sums)",
    ]


def test_a_run_that_reads_no_prose_does_not_load_the_grammar():
    script = """
import sys
from react_kit import Agent, MockLLM
assert "react_kit.english.lexicon" not in sys.modules
def get_order(order_id):
    return {"status": "shipped"}
assert Agent(MockLLM(), [get_order]).run("What is the status of order 5?").answer == "shipped"
assert "react_kit.english.clauses" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("description", "is_called"),
    [
        ("Get the number of bounces.", True),
        ("Get the number of bounces. It never deletes any.", True),
        ("Get the number of bounces, deleting the old ones.", False),
        ("Get the number of bounces. They are erased afterwards.", False),
        ("Get the number of bounces. This charges your card.", False),
        ("Permanently drops all the bounces.", False),
    ],
)
def test_a_question_calls_no_tool_whose_description_tells_of_a_change(description, is_called):
    def check_bounces() -> int:
        return 3

    agent = Agent(MockLLM(), [Tool(check_bounces, description=description)])
    assert bool(agent.run("What is the number of bounces?").steps[0].tool) == is_called
