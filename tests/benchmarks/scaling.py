"""Work of each kind at a given size. Each function prepares the input, and returns what to time."""

import csv
import json
import random
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from react_kit import (
    Agent,
    KnowledgeBase,
    MockLLM,
    ScriptedLLM,
    ToolError,
    Trace,
    calculator,
    guards,
    parse_reply,
)
from react_kit.branching import what_if
from react_kit.diagnosis import diagnose
from react_kit.display import to_html
from react_kit.evaluation import Task, evaluate
from react_kit.logs import parse_log

SCRATCH = tempfile.TemporaryDirectory()
RANDOM = random.Random(0)  # It runs on, so that no measurement meets a name that a cache has seen.


def name():
    return "".join(RANDOM.choice("bdgklmnprtvz") + RANDOM.choice("aiou") for _ in range(5)).title()


def world(pages):
    """Countries and their capitals, and a two-hop task for each country."""
    articles, tasks = {}, []
    for _ in range(pages // 2):
        country, city, people = name(), name(), f"{RANDOM.randint(11_000, 990_000):,}"
        articles[country] = (
            f"{country} is a country. The capital of {country} is {city}. It has an area of "
            f"{RANDOM.randint(900, 9000)} square kilometres. Its currency is the {name().lower()}."
        )
        articles[city] = (
            f"{city} is a city in {country}. It has a population of {people}. It was founded in "
            f"{RANDOM.randint(1100, 1900)}. Its mayor is {name()} {name()}."
        )
        tasks.append(Task(f"What is the population of the capital of {country}?", people))
    return articles, tasks


def knowledge_file(pages, kind):
    articles, _ = world(pages)
    path = Path(SCRATCH.name, f"{name()}.{kind}")
    with path.open("w", encoding="utf-8", newline="") as file:
        if kind == "md":
            file.writelines(f"## {title}\n{text}\n\n" for title, text in articles.items())
        elif kind == "json":
            json.dump(articles, file)
        else:
            rows = [(title, RANDOM.randint(1, 999), name()) for title in articles]
            csv.writer(file).writerows([("River", "Length (km)", "Source"), *rows])
    return path


def long_run(steps):
    replies = [f"Thought: More.\nAction: calculator\nAction Input: {n} * 7" for n in range(steps)]
    return Agent(ScriptedLLM(replies), [calculator], steps).run(f"Count to {name()}.")


def looping(form):
    def prepare(steps):
        articles, (task,) = world(2)
        agent = Agent(MockLLM({"loop": 1}), [KnowledgeBase(articles).search], steps, format=form)
        return partial(agent.run, task.question)

    return prepare


def guarded(steps):
    replies = [f"Action: calculator\nAction Input: {RANDOM.random()} * 7" for _ in range(steps)]
    checks = [guards.no_repeats, guards.grounded, guards.token_budget(10**12)]
    agent = Agent(ScriptedLLM([*replies, "Answer: 7"]), [calculator], steps + 1, guards=checks)
    return partial(agent.run, "Multiply by 7.")


def reply(unit, head=""):
    return lambda size: partial(parse_reply, head + unit * (size // len(unit)))


def sums(unit):
    def calculate(text):
        with suppress(ToolError):
            calculator(text)

    return lambda size: partial(calculate, unit * (size // len(unit)) + "1")


def load(kind):
    return lambda pages: partial(KnowledgeBase.load, knowledge_file(pages, kind))


def on_a_trace(work):
    return lambda steps: partial(work, long_run(steps))


def log(episodes):
    episode = "Question: Q{0}?\nThought 1: T.\nAction 1: Search[{0}]\nObservation 1: O.\n"
    text = "".join(f"{episode.format(n)}Action 2: Finish[{n}]\n\n" for n in range(episodes))
    return lambda: parse_log(text)


def hostile_log(size):
    text = "Question: Q?\nAction 1: Search[x]\nObservation 1: " + '{"a": [(\n' * (size // 9)
    return lambda: parse_log(text)


def episodes(count):
    articles, tasks = world(2 * count)
    agent = Agent(MockLLM(), [KnowledgeBase(articles).search, calculator])
    return lambda: evaluate({"agent": agent}, tasks, seeds=[0])


def branch(trace):
    what_if(Agent(ScriptedLLM(["Final Answer: 1"]), [], 10**6), trace, len(trace.steps), "1")


# What is measured, in what unit, the small size, and how to prepare it.
WORK = [
    ("Parser", "characters", 100_000, reply("Thought: Let me think.\n")),
    ("Parser, hostile", "characters", 100_000, reply('{"a": [(', "Action: f\nAction Input: ")),
    ("Calculator", "characters", 99, sums("12.5 * 3 + ")),
    ("Calculator, hostile", "characters", 99, sums("9^0.9*")),
    ("Log reader", "episodes", 500, log),
    ("Log reader, hostile", "characters", 100_000, hostile_log),
    ("Load Markdown", "articles", 3_000, load("md")),
    ("Load CSV", "rows", 3_000, load("csv")),
    ("Load JSON", "articles", 3_000, load("json")),
    ("A looping mock", "steps", 20, looping("lines")),
    ("A looping mock, native", "steps", 20, looping("native")),
    ("A script with three guards", "steps", 100, guarded),
    ("Trace as cards", "steps", 200, on_a_trace(lambda trace: trace._repr_html_())),
    ("Save and load", "steps", 200, on_a_trace(lambda trace: Trace.from_json(trace.to_json()))),
    ("Diagnosis", "steps", 200, on_a_trace(diagnose)),
    ("Export as HTML", "steps", 200, on_a_trace(to_html)),
    ("What if", "steps", 200, on_a_trace(branch)),
    ("Evaluation, all questions new", "episodes", 100, episodes),
]
