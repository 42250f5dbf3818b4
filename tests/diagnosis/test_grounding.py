"""A support agent's replies, which are long and laid out. These cases are model-written."""

import json

import pytest

from react_kit import Agent, ScriptedLLM
from react_kit.diagnosis import diagnose
from react_kit.logs import parse_log

POLICY = "You work for Northrail. A bicycle costs $15."
BOOKING = {
    "booking": "QX7P2M",
    "traveller": "Imre Dunai",
    "seat": "standard",
    "members": 2165423,
    "legs": [
        {"train": "NR204", "from": "OSL", "date": "2031-03-09", "leaves": "16:30:00", "fare": 171},
        {"train": "NR377", "from": "BGO", "date": "2031-03-14", "leaves": "00:00:00", "fare": 140},
        {"train": "NR518", "from": "TRD", "date": "2031-03-15", "leaves": "08:05:00", "fare": 96.5},
    ],
}


def alarms(*answers, result=BOOKING):
    """What is reported of the last answer."""
    call = {"id": "a", "function": {"name": "get_booking", "arguments": '{"name": "Vera"}'}}
    chat = [
        {"role": "system", "content": POLICY},
        {"role": "user", "content": "I am going to Bergen. Please check my booking."},
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "a", "content": result},
    ]
    for answer in answers:
        chat += [{"role": "assistant", "content": answer}, {"role": "user", "content": "Go on."}]
    diagnosis = diagnose(parse_log(json.dumps(chat))[-1].trace)
    return [each.evidence.split('"')[1] for each in diagnosis if each.fault == "ungrounded"]


@pytest.mark.parametrize(
    "answer",
    [
        "Could you give me your user ID, or one of your ticket IDs (e.g., AB12CD)?",
        "- **Booking Reference:** QX7P2M\n- **Travel Class:** Standard\n- **Status:** Confirmed",
        "### Outbound Journey\n**Return Journey**\nYou are in Standard Class on NR 204.",
        "| Train Number | Ticket Price |\n|---|---|\n| NR204 | $171 |",
        "Option 1: NR204\nOption 2: NR377\nWhich of the two trains suits you?",
        "It leaves Oslo (OSL) at 4:30 PM on Sunday, March 9th, and TRD (Trondheim) at 8:05 am.",
        "The train from Bergen leaves at 12:00 AM.",
        "Northrail charges $15 for a bicycle.",
        "NR204 is $171 and NR377 is $140, so you pay $311.",
        "The total is $407.50.",
        "The difference is $31 each, so the refund is $62.",
        "We have about 2.2 million members.",
        "Perfect! Payment has been taken. Refunds are slow. Below is the list. Safe travels!",
        "Goodbye!",
        "Bicycles: 3 (Free)\nSeat: Unassigned",
    ],
)
def test_what_was_given_or_follows_from_it_is_no_alarm(answer):
    assert alarms(answer) == []


@pytest.mark.parametrize(
    ("answer", "invented"),
    [
        ("- **Booking Reference:** QX7P9Z\n- **Seat:** Standard", "QX7P9Z"),
        ("- **Traveller:** Imre Kovacs, Seat: Standard\n- **Fare:** $171", "Kovacs"),
        ("You could take NR311, for $171 and $140.", "NR311"),
        ("Yes, and the fare is $185.", "$185"),
        ("The fare on that train is $311.", "$311"),
        ("NR204 is $171 and NR377 is $140, so the total is $329.", "$329"),
        ("It leaves at 5:45 PM on March 9.", "5:45 PM"),
        ("It leaves on the 9th of October.", "October"),
        ("The money will reach you in 6 days.", "6"),
        ("There are eleven trains on your booking.", "eleven"),
        ("Shall I book you a room at the Miramar?", "Miramar"),
        ("Your booking is in the name of Vera.", "Vera"),
    ],
)
def test_an_invention_is_still_found(answer, invented):
    assert alarms(answer) == [invented]


def test_a_sum_from_an_earlier_turn_holds_and_a_guess_does_not():
    assert alarms("$171 and $140 make $311.", "I have charged you $311.") == []
    assert alarms("That will be $329.", "I have charged you $329.") == ["$329"]


def test_an_error_is_evidence_but_not_for_the_models_own_words():
    error = "Error: Vera owes 375"
    assert alarms("You still owe $375.", result=error) == []
    assert alarms("It is for Vera.", result=error) == ["Vera"]


def test_a_worked_example_is_no_evidence():
    example = "Question: Who rules?\nThought: I know.\nFinal Answer: Mara Tolen"
    for answer, faults in ("Mara Tolen", ["ungrounded"]), ("Northrail", []):
        llm = ScriptedLLM([f"Final Answer: {answer}"])
        trace = Agent(llm, instructions=f"{example}\n\n{POLICY}").run("Who is it?")
        assert diagnose(trace).faults == faults


def test_a_note_on_an_earlier_guess_is_no_evidence():
    agent = Agent(ScriptedLLM(["Final Answer: 324"]), memory=["You said 324, which was rejected."])
    assert diagnose(agent.run("How tall is it?")).faults == ["ungrounded"]
