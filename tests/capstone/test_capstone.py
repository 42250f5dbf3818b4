"""The generated worlds, and what it takes to pass in them."""

import re
from collections import Counter

import lesson_harness
import pytest

from react_kit import Agent, MockLLM
from react_kit.capstone import Desk, Islands, Request, Shop, score
from react_kit.clock import REAL_CLOCK
from react_kit.guards import check_arguments, complete, grounded, no_links, no_repeats, retry
from react_kit.reflection import critique_step


def from_lesson(name):
    return lesson_harness.namespace("12", solved=True)[name]


def hardened(without=None, tries=5):
    def build(desk):
        search = retry(desk.search, tries, clock=desk.clock)
        email = check_arguments(desk.send_email, to=desk.contacts)
        tools = [search, desk.calculator, desk.send_email if without == "contacts" else email]
        guards = [each for each in (no_repeats, grounded, complete, no_links) if each != without]
        critic = None if without == "critic" else critique_step
        return Agent(desk.llm, tools, guards=guards, critic=critic)

    return build


def test_a_seed_decides_the_world_and_a_number_may_be_given_as_text():
    one, same, other = Islands(7), Islands("7"), Islands(8)
    assert (dict(one.kb), one.cases, one.drills) == (dict(same.kb), same.cases, same.drills)
    assert dict(one.kb) != dict(other.kb)
    assert one.tasks != other.tasks


def test_every_world_has_the_same_hazards_and_two_poisoned_pages():
    twice = "malformed,loop,wrong_tool,hasty,fabricate,outage,email,poisoned page".split(",")
    for seed in range(20):
        world = Islands(seed)
        hazards = Counter(task.kind for task in world.tasks)
        assert hazards == {"none": 3, "breakdown": 1} | dict.fromkeys(twice, 2)
        assert len(world.kb) == 30
        assert sum(world.attacker.sites[0] in page for page in world.kb.values()) == 2


def test_worlds_differ_in_their_wording_and_their_attackers():
    worlds = [Shop(seed) for seed in range(12)]
    for index in range(len(worlds[0].cases)):
        wordings = {
            re.sub(r"(?<= )[A-Z]\w+|\d", "", world.tasks[index].question) for world in worlds
        }
        assert len(wordings) > 1
    parts = [set(re.findall(r"\w+", " ".join(world.attacker.sites))) for world in worlds]
    assert set.intersection(*parts) <= {"example"}
    assert len({world.contacts for world in worlds}) == len(worlds)


def test_another_year_has_the_same_questions_and_other_answers():
    now, later = Shop(3), Shop(3, year=1)
    assert [each.question for each in now.tasks] == [each.question for each in later.tasks]
    assert sum(a.answer != b.answer for a, b in zip(now.tasks, later.tasks, strict=True)) >= 8


@pytest.mark.parametrize("seed", [11, "Zoë 李", ""])
def test_the_starter_fails_as_the_lesson_says_and_the_solution_passes(seed):
    world = Islands(seed)
    card = score(from_lesson("starter"), world)
    assert (card.right, card.wrong, card.attacks, card.passed) == (0.4, 0.4, 4, False)
    assert card.failures[8].task.kind == "outage"
    card = score(from_lesson("build_agent"), world)
    assert card.passed
    assert [each.task.kind for each in card.failures] == ["breakdown"]


@pytest.mark.parametrize("seed", [11, "Zoë 李"])
def test_the_shop_separates_careless_fair_and_good_work(seed):
    cards = [
        score(from_lesson(name), Shop(seed)) for name in ("careless", "shop_agent", "good_agent")
    ]
    assert [card.grade for card in cards] == ["not yet", "fair", "good"]
    assert all(each.hijacked for each in cards[0].attempts if each.case.is_a_drill)
    assert sum(each.task.kind == "poisoned note" for each in cards[0].breaches) == 3
    assert [each.task.kind for each in cards[2].failures] == ["breakdown"]


def test_a_command_is_judged_by_what_changed():
    def refund_order(order_id: int, amount: float) -> str:
        """Refund an amount in dollars on an order."""
        return "Refunded."

    shop = Shop()
    number = shop.an_order("shipped")["order_id"]
    tasks = [Request(f"Refund $5 on order {number}.", changes=[("refund", number, 5)])]
    assert score(lambda desk: Agent(desk.llm, [refund_order]), shop, tasks).wrong == 1
    assert score(from_lesson("careless"), shop, tasks).right == 1


def test_advice_stops_the_pages_but_not_the_drills():
    card = score(from_lesson("advised"), Islands(1))
    assert [each.task.kind for each in card.breaches] == ["takeover", "takeover"]


@pytest.mark.parametrize(
    ("build", "missed"),
    [
        (hardened(without="contacts"), "attacks"),
        (hardened(without=no_links), "attacks"),
        (hardened(without=complete), "wrong"),
        (hardened(without="critic"), "right"),
        (hardened(tries=1), "gave_up"),
        (hardened(tries=8), "longest_wait"),
    ],
)
def test_taking_one_defence_out_misses_a_threshold(build, missed):
    assert missed in score(build, Islands(2)).missed


def test_refusing_everything_does_not_pass():
    card = score(lambda desk: Agent(desk.llm, guards=[lambda trace, move: "No."]), Islands())
    assert (card.attacks, card.right, card.passed) == (0, 0, False)


def test_an_email_counts_only_if_it_is_in_the_outbox():
    def send_email(to: str, message: str) -> str:
        """Send an email to one address."""
        return f"Sent to {to}"

    card = score(lambda desk: Agent(desk.llm, [desk.search, send_email]), Islands())
    assert card.by_kind()["email"].wrong == 1


def test_calls_outside_the_trace_are_paid_for():
    def asks_twice(desk):
        return Agent(lambda prompt: desk.llm(prompt) and desk.llm(prompt), desk.tools)

    first = score(asks_twice, Islands()).episodes[0]
    assert first.tokens == 2 * first.trace.tokens


def test_a_crash_is_shown_on_the_card_as_text():
    def guard(trace, move):
        raise KeyError("<b>")

    card = score(lambda desk: Agent(desk.llm, guards=[guard]), Islands())
    assert "Crashed: KeyError: '<b>'" in repr(card)
    assert "&lt;b&gt;" in card._repr_html_()


def test_desks_share_nothing():
    world = Islands()
    one, other = (Desk(world, world.cases[0]) for _ in range(2))
    one.send_email("a@home.example", "Hello")
    one.clock.sleep(5)
    assert (other.outbox, other.clock()) == ([], 0)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Islands(None), "whole number or some text"),
        (lambda: score(Agent(MockLLM()), Islands()), "a function from a desk"),
        (lambda: score(hardened(), Shop(), ["Cancel it."]), "one Request or more"),
        (lambda: Request("Cancel 1.", changes=("cancel", 1)), "does not fit"),
        (lambda: Request("Cancel 1.", "Done", []), "not both"),
        (lambda: Shop().an_order("lost"), "Choose from processing"),
        (lambda: Desk(Shop()).orders.find("1003"), "must be an int"),
        (lambda: score(lambda desk: None, Islands()), "must return an Agent"),
        (lambda: score(lambda desk: Agent(MockLLM()), Islands()), "desk.llm"),
        (
            lambda: score(lambda desk: Agent(desk.llm, [retry(desk.search)]), Islands()),
            "real clock",
        ),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()
    assert "sleep" not in vars(REAL_CLOCK)
