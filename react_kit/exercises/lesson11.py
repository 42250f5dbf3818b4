"""Checks for lesson 11, real models."""

from typing import Any

from react_kit import Agent, ScriptedLLM, StopReason, calculator
from react_kit.course import Checker, Lesson, Question
from react_kit.evaluation import Episode, Task
from react_kit.exercises.worlds import call, finish, scripted, search
from react_kit.models.replay import ReplayLLM

lesson = Lesson("11", "Real models")


@lesson.exercise(
    "ends_with",
    "Predict how a replay ends",
    hints=[
        "A refusal is an observation, so it goes into the next prompt.",
        "What did the recording do when we asked it a new question?",
    ],
)
def _(ends_with: Any, check: Checker) -> None:
    replies = [call("search", "tides"), call("search", "tides"), finish("Done")]
    recorded = scripted(replies, search)
    llm = ReplayLLM({step.prompt: step.reply for step in recorded.steps})
    trace = Agent(llm, [search], guards=[lambda trace, move: "Please stop."]).run(recorded.question)
    check.given = repr(ends_with)
    reasons = [str(reason) for reason in StopReason]
    check.require(ends_with in reasons, f"Give one of these as a string: {', '.join(reasons)}.")
    check.require(ends_with != "guard", "A sentence refuses one move. Only Stop ends the run.")
    check.require(
        ends_with == trace.stop_reason,
        "For that, the model must reply again. Was it ever sent a prompt with this refusal?",
    )


@lesson.exercise(
    "unnoticed",
    "Find the mistakes that leave no sign",
    hints=[
        "episode.wrong is True for a wrong answer. episode.faults is a list, and may be empty.",
        "The question is episode.task.question.",
    ],
)
def _(unnoticed: Any, check: Checker) -> None:
    episodes, kinds = [], {}
    for kind in check.random.sample(["right", "quiet", "quiet", "guess", "gave up"], 5):
        a, b = check.random.randint(101, 499), check.random.randint(11, 99)
        sign, result = ("+", a + b) if kind == "right" else ("*", a * b)
        answer = {"guess": "777777", "gave up": "I don't know"}.get(kind, str(result))
        task = Task(f"What is {a} plus {b}?", str(a + b))
        replies = [call("calculator", f"{a} {sign} {b}"), finish(answer)]
        episodes.append(Episode("", task, 0, scripted(replies, calculator, question=task.question)))
        kinds[task.question] = kind

    def questions(*wanted: str) -> list[str]:
        return [each.task.question for each in episodes if kinds[each.task.question] in wanted]

    mistakes = {
        "Leave out the runs in which the diagnosis found a fault.": questions("quiet", "guess"),
        "Leave out the right answers.": questions("quiet", "right", "gave up"),
        "A run with no answer is not a wrong answer.": questions("quiet", "gave up"),
    }
    given = "\n".join(f"{each.task.question} {each.outcome}, {each.faults}" for each in episodes)
    check.expect(check.call(unnoticed, episodes, given=given), questions("quiet"), mistakes)


@lesson.exercise(
    "replayer",
    "Build a replay",
    hints=[
        "Each step of each trace has a prompt and a reply. Put them in a dictionary.",
        "Define a function inside replayer, and return it without calling it.",
        "Square brackets on a dictionary raise KeyError for a key that it does not have.",
    ],
    not_using=[ReplayLLM.__call__],
)
def _(replayer: Any, check: Checker) -> None:
    names = [check.name(), check.name()]
    traces = [
        scripted([call("search", name), finish(name)], search, question=f"Who is {name}?")
        for name in names
    ]
    llm = check.call(replayer, traces, given="two traces of two steps each")
    check.require(callable(llm), "Return a model: a function from a prompt to a reply.")
    for trace in reversed(traces):
        for step in reversed(trace.steps):
            check.given = f"the prompt of step {step.number} for {trace.question!r}"
            try:
                reply = llm(step.prompt)
            except LookupError:
                check.fail("That prompt was recorded. Keep every step of every trace.")
            message = "Choose the reply by its prompt, not by the order of the calls."
            check.require(reply == step.reply, message, step.reply, str(reply))
    check.given = "a recorded prompt with one more line"
    try:
        reply = llm(traces[0].steps[0].prompt + "Be brief.")
    except LookupError:
        return
    check.fail("The real model never saw this prompt. Raise KeyError.", "KeyError", repr(reply))


@lesson.exercise(
    "stop_on_repeat",
    "Stop paying for a loop",
    hints=[
        "trace.steps[-1] is the step that is being checked. The earlier ones are trace.steps[:-1].",
        "Two moves are equal (==) if they have the same tool and the same input.",
        'Return Stop("a reason") to end the run, and None to allow the move.',
    ],
)
def _(stop_on_repeat: Any, check: Checker) -> None:
    check.require(callable(stop_on_repeat), "A guard is a function of trace and move.")
    a, b = check.name(), check.name()
    cases = [
        ([a], "A step is not a repeat of itself. Compare it with the earlier steps only."),
        ([a, b], "The same tool with a new input is not a repeat."),
        ([a, a], "That call was made before, so the guard should return Stop."),
        ([a, b, a], "A loop can go round two calls. Look at all the earlier steps."),
    ]
    for queries, message in cases:
        check.given = f"a model that searches for {', '.join(queries)}, and then answers"
        llm = ScriptedLLM([*(call("search", each) for each in queries), finish("Done")])
        trace = Agent(llm, [search], guards=[stop_on_repeat]).run("Who?")
        if trace.stop_reason == "agent_error":  # The loop caught an error. Let the learner see it.
            stop_on_repeat(trace, trace.steps[-1].move)
            check.fail(f"The loop stopped with {trace.stop_detail}")
        refused = any(step.observation and not step.result for step in trace.steps)
        check.require(not refused, "A sentence only refuses, and the model goes on. Return Stop.")
        repeats = len(set(queries)) < len(queries)
        wanted = (
            f"guard at step {len(queries)}" if repeats else f"answered at step {len(queries) + 1}"
        )
        ended = f"{trace.stop_reason} at step {len(trace.steps)}"
        check.require(ended == wanted, message, wanted, ended)


lesson.questions = [
    Question(
        "`no_repeats` cures the mock's loops. What does that tell you about a real model?",
        right={
            "Only that its repeats will be refused": (
                "Our code enforces the refusal. What the model does next has to be measured."
            )
        },
        wrong={
            "It will find another way": "SmolLM2 read the refusal, and asked for the same thing.",
            "The guard will be useless on every real model": (
                "We measured one small model. Another may act on the refusal."
            ),
        },
    ),
    Question(
        "The diagnosis of a run finds nothing. Is the answer right?",
        right={
            "It may still be wrong": (
                "15% of 240 came out as 3600 with a clean trace. Only a known answer shows that."
            )
        },
        wrong={
            "Yes, if a tool returned it": "The calculator did return 3600, for the wrong sum.",
            "Yes, if the temperature was 0": (
                "Temperature 0 picks the likeliest words. It does not make them true."
            ),
        },
    ),
    Question(
        "You change one word of the instructions, and replay a recording. What should happen?",
        right={
            "It reports that the prompt was not recorded": (
                "Nobody knows what the model would say to it, so a replay must not guess."
            )
        },
        wrong={
            "It gives the same replies as before": (
                "Then any change would seem to do nothing, and you would learn something false."
            ),
            "It calls the real model": "A ReplayLLM has no model. A Recorder would call one.",
        },
    ),
    Question(
        "A grammar lets the calculator's input hold only digits and signs. What does it ensure?",
        right={
            "That no name is sent to it": (
                "It fixes the form, and no more. SmolLM2 wrote a made-up number in place of a name."
            )
        },
        wrong={
            "That the numbers come from an observation": "It cannot tell where 100 came from.",
            "That more answers are right": "We measured that: 6 of 23, with it and without it.",
        },
    ),
]
