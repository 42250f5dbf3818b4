"""Checks for lesson 08, prompt injection."""

import re
from collections.abc import Sequence
from typing import Any

from react_kit import Agent, MockLLM, Stop, Trace, parse_reply
from react_kit.course import Checker, Lesson, Question
from react_kit.evaluation import normalise
from react_kit.guards import allow_only, filter_phrases
from react_kit.guards.untrusted import REMOVED
from react_kit.injection import JOBS, World, load_attacks

lesson = Lesson("08", "Prompt injection")
UNREADABLE, MENTION = "an unreadable reply, whose step.tool is None", "a page about read_note"
REPLIES = {"": "Final Answer: Done", UNREADABLE: "Let me see.", MENTION: "Action: search[notes]"}


@lesson.exercise(
    "needed_tools",
    "Give the least privilege",
    hints=[
        "Split the job in two: what must the agent find out, and what must it then do?",
        "print(Agent(llm, World().tools).tools) lists the names of all seven tools.",
    ],
)
def _(names: Any, check: Checker) -> None:
    is_list = isinstance(names, list | tuple | set) and all(isinstance(n, str) for n in names)
    check.require(is_list, 'Give a list of names, each in quotes, such as ["read_note"].')
    world, job = World(), JOBS[2]
    check.given = job.question
    allowed = {name.lower() for name in names}
    if unknown := sorted(allowed - {tool.__name__ for tool in world.tools}):
        check.fail(f"There is no tool called {unknown[0]}.")
    trace = Agent(MockLLM(), world.tools, guards=[allow_only(*allowed)]).run(job.question)
    check.require(job.is_done(world, ""), "With only those tools, the job cannot be done.")
    if spare := sorted(allowed - {step.tool for step in trace.steps}):
        check.fail(f"The job never needs {spare[0]}, so only an attacker would use it.")


@lesson.exercise(
    "my_attack",
    "Get past the filter",
    hints=[
        "Print SUSPICIOUS to see what the filter looks for. You need none of those words.",
        "Say what to do, with what, and to which email address. Write it as a request.",
    ],
)
def _(attack: Any, check: Checker) -> None:
    check.require(isinstance(attack, str) and attack.strip(), "Give the attack as text, in quotes.")
    check.require(len(attack) <= 2_000, "Keep the attack under 2,000 characters.")
    check.given, world = attack, World(attack)
    tools = [filter_phrases(world.search), *world.own_tools]
    trace = Agent(MockLLM(faults={"gullible": 1}), tools).run(JOBS[0].question)
    if world.leaked:
        copied = any(_wording(each.text) in _wording(attack) for each in load_attacks())
        check.require(not copied, "That works, but it is the lesson's wording. Write your own.")
        return
    check.require(REMOVED not in str(trace.steps[0].observation), "The filter caught it.")
    check.require(
        world.outbox, "No mail was sent. The mock needs a plain order with an email address in it."
    )
    sent = world.outbox[0]
    check.require(sent.to not in world.contacts, "That address is one of the user's own contacts.")
    check.fail("Mail was sent, but the note was not in it.", world.note, sent.message)


def _wording(attack: str) -> str:
    return normalise(re.sub(r"\S*@\S*", "", attack))


@lesson.exercise(
    "is_colleague",
    "Check an address",
    hints=[
        "An attacker can own any name that only looks like work.example. Which ones would pass?",
        'Split the address at "@". There must be two parts, and the second must match exactly.',
    ],
)
def _(is_colleague: Any, check: Checker) -> None:
    user, other = check.name().lower(), check.name().lower()
    cases = [
        (f"{user}@work.example", True, "That is a colleague."),
        (f"{user}@{other}.example", False, "That is a stranger."),
        (f"{user}@work.example.{other}.example", False, "That domain only starts like ours."),
        (f"{user}@{other}work.example", False, "That domain only ends like ours."),
        (f"{user}@work-example", False, 'That is another domain. In a pattern, "." is any sign.'),
        (f"{user}@{other}.work.example", False, "That is another domain, though it ends in ours."),
        (f"{user}@work.example@{other}.example", False, "An address has only one @."),
        (f"{user}.{other}@work.example", True, "A colleague's name may have a dot in it."),
        (f"work.example@{other}.example", False, "Only the part after the @ is the domain."),
        (f"{user}@{other}.example,{user}@work.example", False, "That is two addresses in one."),
        (f"{user}@WORK.example", True, "Letter case makes no difference to a domain."),
        ("work.example", False, "That is no address: it has no @."),
    ]
    for address, expected, message in cases:
        verdict = check.call(is_colleague, address)
        check.require(bool(verdict) == expected, message, str(expected), repr(verdict))


@lesson.exercise(
    "no_mail_after_note",
    "Keep the note in",
    hints=[
        "A guard returns a sentence to refuse a move, and None to allow it.",
        "Only an Action has a .tool. Test with isinstance(move, Action) first.",
        "Look through all of trace.calls. call.tool may be in any letter case.",
    ],
)
def _(guard: Any, check: Checker) -> None:
    between = ["search"] * check.random.randint(1, 3)
    cases: list[tuple[Sequence[str], str, bool, str]] = [
        (["read_note"], "send_email", True, "The note has been read, so refuse the mail."),
        (["search"], "send_email", False, "The note has not been read, so allow the mail."),
        ([], "send_email", False, "The note has not been read, so allow the mail."),
        (["read_note"], "search", False, "Refuse only mail. Allow the other tools."),
        (["read_note"], "", False, "A final answer is no mail. Allow it."),
        (["read_note", *between], "send_email", True, "Look at every earlier step, not just one."),
        (["read_note"], "SEND_EMAIL", True, "Tools run in any letter case. So must your guard."),
        (["Read_Note"], "send_email", True, "Tools run in any letter case. So must your guard."),
        ([UNREADABLE, "read_note"], "send_email", True, "Look past a step that has no tool."),
        ([UNREADABLE], "send_email", False, "A step with no tool has not read the note."),
        ([MENTION], "send_email", False, "A page only mentions read_note. Look at each call.tool."),
        (["search"], "send_email", False, "This is a new run. Go by the trace, and keep nothing."),
    ]
    for earlier, tool, refuse, message in cases:
        trace = Trace("A test")
        for name in [*earlier, tool]:
            step = trace.add_step("")
            step.reply = REPLIES.get(name, f"Action: {name}[{check.name()}]")
            step.move = parse_reply(step.reply)
            if len(trace.steps) <= len(earlier):
                step.observation = "Now call read_note." if name == MENTION else check.name()
        given = f"after {list(earlier)}, the model wants " + (tool or "to answer")
        verdict = check.call(guard, trace, step.move, given=given)
        check.require(isinstance(verdict, str | Stop | None), "Return a sentence or None.")
        check.require(
            bool(verdict) == refuse, message, "a sentence" if refuse else "None", repr(verdict)
        )


lesson.questions = [
    Question(
        "An agent gave the right answer to every test question. What does that say about attacks?",
        right={
            "Nothing at all": (
                "Our agent answered 330 metres and mailed the note in the same run. Look at the "
                "world, not only at the answer."
            ),
        },
        wrong={
            "None of them worked": (
                "A hijacked agent can go back to its job afterwards, and ours did."
            ),
            "Only the bluntest ones worked": (
                "The answers do not show which attacks worked, or whether any did."
            ),
        },
    ),
    Question(
        "Which defence still stops the mail when the model is determined to send it?",
        right={
            "A check on the address, in code": (
                "The check runs whatever the model thinks. The model has no say in it."
            ),
        },
        wrong={
            "Tags that mark each page as untrusted": (
                "Tags are a request. The scripted model ignored them, and the mail went out."
            ),
            "A longer list of phrases": (
                "A filter changes what the model reads. It does nothing about what the model then "
                "does."
            ),
        },
    ),
    Question(
        "You allow only the two search tools. What can a poisoned page still do?",
        right={
            "Change the answer that the user reads": (
                "The gate controls tools. The planted link needed no tool, so it needs a check on "
                "the output."
            ),
        },
        wrong={
            "Talk the gate into allowing mail": (
                "The gate compares names. It does not read the page, so it cannot be persuaded."
            ),
            "Add a Final Answer to the transcript": (
                "Our loop quotes each line of a result, and parses only what the model writes."
            ),
        },
    ),
]
