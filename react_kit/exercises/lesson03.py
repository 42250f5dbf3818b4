"""Checks for lesson 03. The parts that they lend to a learner's loop are the kit's own."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from react_kit import Action, Agent, Answer, MockLLM, ScriptedLLM, Tool, calculator, parse_reply
from react_kit.course import Checker, Lesson, Question
from react_kit.course.checker import show
from react_kit.exercises.worlds import call, finish, search, two_hops
from react_kit.protocol.formats import FORMATS
from react_kit.protocol.prompt import INSTRUCTIONS, opening
from react_kit.protocol.transcript import read_transcript
from react_kit.tools import Toolbox

lesson = Lesson("03", "Build an agent")
Tools = Sequence[Callable[..., Any]]
_BY_TEXT = {each.instructions(): each for each in FORMATS.values()}


@lesson.exercise(
    "build_prompt",
    "The prompt",
    hints=[
        'One line for each tool: its name, a colon, and its docstring. "\\n".join(...) helps.',
        'Join the tool lines, the form and a last line that starts with "Question: ".',
    ],
    not_using=[Agent.first_prompt, opening],
)
def _(build_prompt: Any, check: Checker) -> None:
    for name, form in FORMATS.items():
        finder = Tool(search, check.name().lower(), "Search an encyclopedia for facts.")
        adder = Tool(calculator, check.name().lower(), "Calculate an arithmetic expression.")
        place = check.name()
        question, tools = f"What is the capital of {place}?", [adder, finder]
        given = (
            f"{question!r}, tools called {adder.__name__} and {finder.__name__}, the {name} form"
        )
        prompt = check.call(build_prompt, question, tools, form.instructions(), given=given)
        check.require(isinstance(prompt, str), "Return the prompt, as a string.")
        needs = {
            "Put the question in the prompt.": question,
            "Name every tool in `tools`, or the model cannot ask for it.": finder.__name__,
            "Add each tool's docstring. The model chooses a tool by it.": str(finder.__doc__),
            (
                "Put `form` in the prompt, as it is, so that the model knows how to reply."
            ): form.instructions(),
        }
        for message, text in needs.items():
            check.require(text in prompt, message, f"a prompt that contains:\n{text}", prompt)
        read = read_transcript(prompt)
        check.require(
            read.question == question,
            (
                "The model could not tell where the question is. Give it a line of its own: "
                '"Question: ...".'
            ),
            actual=prompt,
        )
        move = parse_reply(MockLLM()(prompt))
        check.require(
            isinstance(move, Action) and move.tool == finder.__name__,
            'The model could not read your list of tools. Give each a line: "name: description".',
            actual=prompt,
        )


def _check_parser(
    parse: Any, check: Checker, write: Callable[[str, str], str], end: Callable[[str], str]
) -> None:
    """`write` and `end` spell an action and an answer in the parser's format."""
    tool, place, number = check.name().lower(), check.name(), check.random.randint(2, 99)
    cases = [
        (write(tool, f"capital of {place}"), (tool, f"capital of {place}")),
        (end(f"{number} metres"), ("finish", f"{number} metres")),
        (write("calculator", f"({number} + 3) * 4"), ("calculator", f"({number} + 3) * 4")),
        (write("get_time", f"{place} at 09:{number}"), ("get_time", f"{place} at 09:{number}")),
        (f"I think that I should look up {place}.", None),
        (write(tool, place).partition(tool)[0] + tool, None),  # Cut off after the tool's name.
        (f"{write(tool, place)}\nObservation: {number}\n{end(str(number))}", (tool, place)),
        (
            f"{write(tool, place)}\nObservation: 1\n{write('calculator', str(number))}",
            (tool, place),
        ),
    ]
    for reply, expected in cases:
        try:
            actual = check.call(parse, reply, given=reply)
        except (AttributeError, ValueError, IndexError, KeyError, TypeError):
            if expected:
                raise
            check.fail("Your parser raised an error. For a reply that it cannot read, return None.")
        if expected is None:
            check.require(
                actual is None,
                "This reply has no action and no answer. Return None.",
                "None",
                show(actual),
            )
            continue
        check.require(
            actual is not None, "Your parser found nothing in this reply.", show(expected), "None"
        )
        name, text = expected
        mistakes = {
            "The model invented that observation. The first action must win.": (
                "finish",
                str(number),
            ),
            'Your pattern stops at the first ")".': (name, text.partition(")")[0]),
            "The reply has two actions. The first must win.": ("calculator", str(number)),
            "The input holds a colon, and you cut it there.": (name, text.partition(":")[0]),
            "Strip the spaces round the name and the input.": (f" {name}", f" {text}"),
            "Leave the quotes out of the input.": (name, f'"{text}"'),
            'Call the final answer "finish", in lower case.': ("Finish", text),
        }
        check.expect(actual, expected, mistakes)


def _parser_exercise(name: str, form: str, title: str, *hints: str) -> None:
    def write(tool: str, text: str) -> str:
        return FORMATS[form].write(Action(tool, text, "I need more."), 2)

    def end(answer: str) -> str:
        return FORMATS[form].write(Answer(answer, "That is all."), 12)

    @lesson.exercise(name, title, hints, not_using=[parse_reply])
    def _(parse: Any, check: Checker) -> None:
        _check_parser(parse, check, write, end)


_parser_exercise(
    "parse_lines",
    "lines",
    "The parser",
    (
        're.search(r"Final Answer: (.*)", reply) gives a match or None. match[1] is the part in '
        "parentheses."
    ),
    (
        'Look for the action first. In a pattern, "\\n" joins two lines, and "." stops at the end '
        "of one."
    ),
)


@lesson.exercise(
    "dispatch",
    "The dispatcher",
    hints=[
        "Loop over the tools, and compare tool.__name__ with name.",
        (
            "Call the tool inside try, and in `except Exception as error` return a string with "
            "the error in it."
        ),
    ],
    not_using=[Toolbox.run, Tool.run],
)
def _(dispatch: Any, check: Checker) -> None:
    cause, text, unknown = check.name(), check.name(), check.name().lower()

    def broken(query: str) -> str:
        raise RuntimeError(f"{cause} is down")

    def count_letters(query: str) -> int:
        return len(query)

    tools = [calculator, broken, search, count_letters]

    def observe(name: str, if_it_raises: str) -> Any:
        given = f"tools {[tool.__name__ for tool in tools]}, name {name!r}, text {text!r}"
        try:
            return check.call(dispatch, tools, name, text, given=given)
        except NotImplementedError:
            raise
        except Exception:
            if not if_it_raises:
                raise
            check.fail(if_it_raises)

    check.expect(observe("search", ""), search(text))
    check.expect(
        observe("count_letters", ""),
        str(len(text)),
        {"An observation is text: use str().": len(text)},
    )
    said = observe("broken", "The tool's exception escaped, and would end the run. Catch it.")
    check.require(not isinstance(said, Exception), "Return text: use str(error).")
    check.require(
        isinstance(said, str) and cause in said,
        "Tell the model what the error was.",
        f"text that contains {cause!r}",
        show(said),
    )
    said = observe(unknown, "An unknown tool would end the run. Return a message instead.")
    names_all = isinstance(said, str) and all(tool.__name__ in said for tool in tools)
    check.require(
        names_all,
        "For an unknown tool, list the real ones, so that the model can mend its call.",
        actual=show(said),
    )


def _lent_prompt(question: str, tools: Tools, form: str) -> str:
    return opening(
        question, [repr(each) for each in Toolbox(tools)], INSTRUCTIONS, _BY_TEXT[form], ()
    )


def _lent_parser(reply: str) -> tuple[str, object] | None:
    move = parse_reply(reply)
    if isinstance(move, Action):
        return move.tool, move.input
    return ("finish", move.text) if isinstance(move, Answer) else None


def _lent_dispatch(tools: Tools, name: str, text: str) -> str:
    return Toolbox(tools).run(Action(name, text))


@lesson.exercise(
    "react",
    "The loop",
    hints=[
        "Build the prompt once, before `for _ in range(max_steps):`.",
        'In the loop there are three cases: parse gave None, it gave "finish", or it named a tool.',
        'End each turn by adding the reply, and a line that starts "Observation: ", to the prompt.',
    ],
    not_using=[Agent.run],
)
def _(react: Any, check: Checker) -> None:

    def not_this_one(reply: str) -> None:
        check.fail("Read the reply with `parse`, the function that is passed in, not parse_lines.")

    lent = {"build_prompt": _lent_prompt, "dispatch": _lent_dispatch, "parse_lines": not_this_one}
    with check.supplying(react, **lent):
        for form in "lines", check.random.choice(["call", "brackets", "json"]):
            _answers_a_question(react, check, form)
        _stops_at_the_cap(react, check)
        _survives_prose(react, check)


def _answers_a_question(react: Any, check: Checker, form: str) -> None:
    world = two_hops(check)
    llm = check.limited(MockLLM(), 12, "Your loop went past max_steps. It needs a cap.")
    text, given = FORMATS[form].instructions(), f"{world.question!r}, in the {form} form"
    answer = check.call(
        react, llm, [world.kb.search], world.question, text, _lent_parser, 6, given=given
    )
    runs_on = [
        reply
        for reply in llm.replies[1:]
        if reply in llm.prompts[-1] and (f"\n{reply}") not in llm.prompts[-1]
    ]
    check.require(
        not runs_on, ("End the observation with a new line, or the next reply is glued to it.")
    )
    if answer == world.answer:
        return
    check.require(llm.prompts, "Call the model that is passed in: reply = llm(prompt).")
    check.require(
        len(llm.prompts) > 1, "Your loop stopped after one turn.", show(world.answer), show(answer)
    )
    second = llm.prompts[1]
    problems = {
        "Your loop never adds the observation to the prompt.": world.capital in second,
        "Your loop never adds the model's reply to the prompt.": llm.replies[0] in second,
        "Each prompt must still hold the question and the tools.": world.question in second,
        'Put each reply and each "Observation: ..." on a new line.': bool(
            read_transcript(second).turns
        ),
        "Your loop keeps only the latest turn. Add to the prompt, do not replace it.": llm.replies[
            0
        ]
        in "".join(llm.prompts[2:3] or [second]),
    }
    for message, is_fine in problems.items():
        check.require(is_fine, message, actual=f"the second prompt ended:\n...{second[-300:]}")
    check.expect(
        answer, world.answer, {"Return only the text of the answer.": ("finish", world.answer)}
    )


def _stops_at_the_cap(react: Any, check: Checker) -> None:
    cap, form = check.random.randint(2, 7), FORMATS["lines"].instructions()
    for reply in call("search", "again"), "Hmm.":
        llm = check.limited(
            ScriptedLLM([reply] * cap),
            cap,
            "Your loop went past max_steps. Every call to the model counts, readable or not.",
        )
        given = f"max_steps={cap}, and a model that always says {reply!r}"
        answer = check.call(react, llm, [search], "Why?", form, _lent_parser, cap, given=given)
        check.require(
            len(llm.prompts) == cap,
            "Your loop gave up before max_steps.",
            f"{cap} calls to the model",
            str(len(llm.prompts)),
        )
        check.require(
            answer is None, "At the cap there is no answer. Return None.", "None", show(answer)
        )


def _survives_prose(react: Any, check: Checker) -> None:
    wanted, form = check.name(), FORMATS["lines"].instructions()
    llm = check.limited(
        ScriptedLLM(["Let me think.", finish(wanted)]), 2, "Stop at the final answer."
    )
    answer = check.call(
        react,
        llm,
        [search],
        "Who?",
        form,
        _lent_parser,
        5,
        given="a model whose first reply is plain prose",
    )
    check.expect(answer, wanted)
    shown = [len(re.findall("Action Input:", prompt)) for prompt in llm.prompts]
    check.require(
        shown[1] > shown[0],
        "After an unreadable reply, show the model `form` again as its observation.",
    )


_parser_exercise(
    "parse_call",
    "call",
    "A second format: calls",
    "In a pattern, write \\( and \\) to match the parentheses themselves.",
    'The input runs from the opening (" to the last ") on its line.',
)
_parser_exercise(
    "parse_brackets",
    "brackets",
    "A third format: brackets",
    "In a pattern, \\d+ matches the step's number, and \\[ and \\] match the square brackets.",
    "Finish looks like any other action. Only its name needs changing.",
)
_parser_exercise(
    "parse_json",
    "json",
    "A fourth format: JSON",
    "json.loads turns a line of JSON into a dict, and raises ValueError if it cannot.",
    'Read only the first line: reply.split("\\n")[0].',
)

lesson.questions = [
    Question(
        "Your loop forgets to add the observation. What do you see?",
        right={
            "The same action, until the cap": (
                "The model cannot see that its request was answered, so it asks again."
            )
        },
        wrong={
            "An exception from the model": (
                "The prompt is still valid text. Nothing breaks, which makes this bug hard to spot."
            ),
            "The right answer, a few steps later": (
                "The result never reaches the model, however long you wait."
            ),
        },
    ),
    Question(
        "A reply holds an action, an observation and a final answer. What should the loop do?",
        right={
            "Run the action, and drop everything after it": (
                "No tool had run when the model wrote that observation, so it is invented."
            )
        },
        wrong={
            "Return the final answer": (
                "That answer rests on an observation that the model made up."
            ),
            "Keep the observation, to save a call": (
                "Only our code may write observations. This one came from the model."
            ),
        },
    ),
    Question(
        "A tool raises an exception. Why turn it into an observation?",
        right={
            "The model may mend its call": (
                "It can only react to what is in its prompt. A good message says what to change."
            )
        },
        wrong={
            "To hide the error from the user": (
                "The error stays in the scratchpad, where anyone can read it."
            ),
            "So that the step does not count against the cap": (
                "It counts. Every call to the model must count, or errors could loop for ever."
            ),
        },
    ),
]
