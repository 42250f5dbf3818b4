"""Checks for lesson 06, self-reflection."""

from typing import Any

from react_kit import Agent, KnowledgeBase, MockLLM, Tool, Trace
from react_kit.course import Checker, Lesson, Question
from react_kit.course.checker import show
from react_kit.english.advice import read_advice
from react_kit.exercises.worlds import finish, scripted, two_hops
from react_kit.protocol.transcript import read_transcript
from react_kit.reflection import critique_step, critique_trial, reflexion

lesson = Lesson("06", "Self-reflection")


def _sources(old: dict[str, int], new: dict[str, int], called: str = "guidebook") -> list[Tool]:
    """A guidebook, which the mock tries first, and an encyclopedia."""
    old_book, new_book = (
        KnowledgeBase(
            {name: f"The {name} is {metres} metres tall." for name, metres in heights.items()}
        )
        for heights in (old, new)
    )
    return [
        Tool(old_book.search, called, "Search a guidebook to towers."),
        Tool(new_book.search),
    ]


def _understood(agent: Agent) -> list[str]:
    """The sentences of an agent's prompt that the mock takes as advice."""
    return read_advice(read_transcript(agent.first_prompt("Why?"))).sentences


@lesson.exercise(
    "note",
    "Write a note",
    hints=[
        "Choose one of the kinds in the table above.",
        "Give it a scope: name the one tower, or the one value, that it is about.",
    ],
)
def _(note: Any, check: Checker) -> None:
    check.require(isinstance(note, str), "The note is a string, in quotes.")
    check.require("330" not in note, "That gives the answer away. A real critic would not know it.")
    other, height = f"{check.name()} Tower", check.random.randint(40, 200)
    tools = _sources({"Eiffel Tower": 324, other: height}, {"Eiffel Tower": 330})
    agent = Agent(MockLLM(), tools, memory=[note])
    unchanged = "It still took the guidebook's value. "
    too_broad = "Your note is too broad. Now the agent will not use the guidebook at all."
    reword = "It reads only a few forms, so keep close to one in the table."
    if _understood(agent) != _understood(Agent(MockLLM(), tools)):
        unchanged += f"Either this kind of note cannot stop that, or the mock misread it. {reword}"
    else:
        unchanged += f"The mock did not understand your wording. {reword}"
    if "eiffel" in note.lower():
        too_broad += f" You named the tower, but the mock missed that in your wording. {reword}"
    cases = [("Eiffel Tower", 330, unchanged), (other, height, too_broad)]
    for name, metres, message in cases:
        check.given = f"How tall is the {name}?"
        answer = agent.run(check.given).answer
        check.require(answer == f"{metres} metres", message, f"{metres} metres", str(answer))


@lesson.exercise(
    "my_critic",
    "Write a critic",
    hints=[
        "Use an if on trace.stop_reason, and take a kind of note from the table for each case.",
        "The wrong value is different each time. An f-string can put trace.answer in your note.",
    ],
    not_using=[critique_trial, critique_step],
)
def _(critic: Any, check: Checker) -> None:
    world, tower, height = two_hops(check), f"{check.name()} Tower", check.random.randint(40, 200)
    looping = Agent(MockLLM({"loop": 1}), [world.kb.search], 4)
    misled = Agent(MockLLM(), _sources({tower: height - 7}, {tower: height}, check.name().lower()))
    cases = [
        (looping, world.question, world.answer, "it still loops"),
        (
            misled,
            f"How tall is the {tower}?",
            f"{height} metres",
            "it still misses the right value",
        ),
    ]
    for agent, question, right, still in cases:
        failed = agent.run(question)
        given = (
            f"{question!r}, with stop_reason {failed.stop_reason!r} and answer {failed.answer!r}"
        )
        note = check.call(critic, failed, given=given)
        check.require(isinstance(note, str), "Return the note, as a string.", actual=show(note))
        agent.memory = [note]
        answer = agent.run(question).answer
        check.require(
            answer == right,
            f"With your note in its prompt, {still}.",
            right,
            f"{answer}, after {note!r}",
        )


@lesson.exercise(
    "learn",
    "Write the outer loop",
    hints=[
        "Make an empty list before the loop, and pass that same list to every attempt.",
        "In the loop: attempt, return if it is accepted, and otherwise append the critic's note.",
    ],
    not_using=[reflexion],
)
def _(learn: Any, check: Checker) -> None:
    needed = check.random.randint(3, 5)
    for succeeds_at, trials in (needed, needed + 2), (1, 3), (needed, needed - 1):
        _try_learning(learn, check, succeeds_at, trials)


def _try_learning(learn: Any, check: Checker, succeeds_at: int, trials: int) -> None:
    answers = [check.name() for _ in range(succeeds_at)]
    attempts: list[list[str]] = []

    def accept(answer: object) -> bool:
        check.require(not isinstance(answer, Trace), "Give accept the answer: trace.answer.")
        return answer == answers[-1]

    def critic(trace: Trace) -> str:
        return f"Not {trace.answer}."

    def attempt(notes: list[str]) -> Trace:
        made = len(attempts)
        check.require(made < succeeds_at, "Stop as soon as an answer is accepted.")
        check.require(made < trials, "You made more attempts than `trials`.")
        wanted = [f"Not {each}." for each in answers[:made]]
        mistakes = {
            "The critic's note never reaches the next attempt.": [],
            "Keep all the notes, and not only the latest.": wanted[-1:],
        }
        check.require(
            made or not notes, "Start each call to learn with no notes.", "[]", show(notes)
        )
        check.expect(notes, wanted, mistakes)
        attempts.append(wanted)
        return scripted([finish(answers[made])])

    given = f"trials={trials}, and an agent that is right at attempt {succeeds_at}"
    result = check.call(learn, attempt, accept, critic, trials, given=given)
    check.require(
        len(attempts) == min(trials, succeeds_at), "You gave up before using all the trials."
    )
    if trials < succeeds_at:
        check.require(
            result is None, "No answer was accepted, so return None.", "None", show(result)
        )
    else:
        check.require(not isinstance(result, Trace), "Return the answer, and not the whole trace.")
        check.expect(result, answers[-1])


lesson.questions = [
    Question(
        "After Reflexion, the agent does better. What has changed?",
        right={
            "Its prompt": (
                "The notes are text in the next prompt. Take them out, and the gain is gone."
            )
        },
        wrong={
            "The model itself": "Nothing is trained. It is the same model in every trial.",
            "Its tools": (
                "The guidebook is as stale as before. The agent has been told not to trust it."
            ),
        },
    ),
    Question(
        "Why did we also try a note about bananas?",
        right={
            "To see if any extra text would do": (
                "If the placebo had helped as much, the content of the reflections would not be "
                "the cause."
            )
        },
        wrong={
            "To check that the model ignores fruit": (
                "The subject does not matter. What matters is that the note holds no information."
            ),
            "To make the prompts longer": (
                "Length is one thing that it controls for, but a longer prompt was not the aim."
            ),
        },
    ),
    Question(
        "Why must the critic not see the right answer?",
        right={
            "It could just pass the answer on": (
                "We would then be measuring a leak. In real use, nobody has the answer to give it."
            )
        },
        wrong={
            "The prompt would get too long": "An answer is a few words. Length is not the problem.",
            "It would make the critic too harsh on the actor": (
                "Tone is not the problem. The score would simply stop meaning anything."
            ),
        },
    ),
]
