"""The invented worlds in tests/worlds: a sample, or all of them with ALL_WORLDS=1."""

import json
import math
import os
import re
from pathlib import Path

import pytest

from react_kit import Agent, KnowledgeBase, MockLLM, calculator
from react_kit.spelling import fold

WORLDS = Path(__file__).parents[1] / "worlds"
# The agent must get 92 of 100 right, except where the prose is dense. There it must not be wrong.
DENSE = {"canals_and_breweries", "comics_and_radio", "dragons_and_games", "mines_and_dams"}
DENSE |= {"motor_racing", "universities"}
EVERY = sorted(each.parent.name for each in WORLDS.glob("*/kb"))
SAMPLE = ["archipelago", "hospitals", "kingdoms", "railways"]
SCALES = {"": 1, "thousand": 1e3, "million": 1e6, "billion": 1e9}
SPARE_WORDS = 3  # An answer is a value. Quoting the whole passage does not count.


def words(text):
    return [each for each in re.findall(r"\w+", fold(text)) if each not in {"a", "an", "the"}]


def mentions(answer, name):
    return f" {' '.join(words(name))} " in f" {' '.join(words(answer))} "


def is_right(answer, expect):
    if "number" in expect:
        found = re.findall(r"(-?\d[\d,]*(?:\.\d+)?) ?(thousand|million|billion)?", answer)
        values = [float(digits.replace(",", "")) * SCALES[scale] for digits, scale in found]
        tolerance = 1e-3 if expect["number"] % 1 else 1e-9
        return len(values) == 1 and math.isclose(values[0], expect["number"], rel_tol=tolerance)
    named = any(
        mentions(answer, name) and len(words(answer)) <= len(words(name)) + SPARE_WORDS
        for name in expect.get("text", [])
    )
    return named and not any(mentions(answer, name) for name in expect.get("not", []))


@pytest.mark.parametrize("world", EVERY if os.environ.get("ALL_WORLDS") else SAMPLE)
def test_no_answer_is_wrong_and_most_are_right(world):
    kb = KnowledgeBase.load(WORLDS / world / "kb")
    agent = Agent(MockLLM(), [kb.search, calculator], max_steps=15)
    right, wrong = 0, []
    for line in (WORLDS / world / "questions.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        trace = agent.run(case["question"])
        assert trace.stop_reason in {"answered", "gave_up", "max_steps"}, trace.stop_detail
        if trace.answer is None:
            right += "abstain" in case["expect"]
        elif is_right(trace.answer, case["expect"]):
            right += 1
        else:
            wrong.append((case["question"], trace.answer))
    assert wrong == []
    assert right >= (50 if world in DENSE else 92)
