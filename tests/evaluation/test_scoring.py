from random import Random
from statistics import fmean

import pytest

from react_kit.evaluation import Task, exact_match, f1, normalise
from react_kit.evaluation.intervals import difference_interval, mean_interval, share_interval

TALLER = "Which is taller, Big Ben or the Eiffel Tower?"
CASES = [  # A question, its answer, some right answers, and some wrong ones.
    (
        "What is the population of Paris?",
        "2.2 million",
        ["2200000", "2,200,000", "About 2.2 million people.", "Paris has 2.2 million people"],
        ["22 million", "2.2", "2.2 billion", "-2200000", "not 2.2 million", "over 2.2 million"],
    ),
    (
        "How tall is it?",
        "330 metres",
        ["330", "330 m", "330m", "330.0 meters", "330 metres (1,083 feet) tall"],
        ["330 feet", "330 km", "3300", "324 or 330 metres", "330 metres (324 metres)", "330%", ""],
    ),
    ("How many?", "26", ["twenty-six", "26."], ["26.4", "260", "26k", "26 dozen", "26 hundred"]),
    ("What is 62^0.43?", "5.898", ["5.89832130334", "62^0.43 = 5.898"], ["5.9", "6", "5.899"]),
    ("What is 23 * 47?", "1081", ["23 * 47 = 1,081"], ["23 * 47", "1082", "1081.4"]),
    ("When?", "1876", ["In 1876."], ["1876 BC", "before 1876", "1867", "the 1876s or so"]),
    ("What day?", "5 May 1821", ["May 5, 1821"], ["5 June 1821", "6 May 1821", "1821"]),
    ("How fast?", "343 metres per second", ["343 m/s"], ["343 km/h", "343 metres"]),
    ("What price?", "$5", ["5 dollars", "5"], ["€5", "$50"]),
    ("How warm?", "22 °C", ["22 degrees Celsius", "22"], ["22 °F", "-22 °C"]),
    (
        "What is the capital of Brazil?",
        "Brasília",
        ["brasilia.", "The capital of Brazil is Brasilia", "**Brasília**"],
        ["Brazil", "Brasília or Rio", "not Brasília", "Rio, Brasília", "I don't know", None],
    ),
    ("Which city?", "York", ["york"], ["New York", "Yorkshire"]),
    ("Which?", "Ada Li and Bo Wu", ["Bo Wu, Ada Li"], ["Ada Li", "Ada Wu and Bo Li"]),
    ("Who and when?", "Bell, 1876", ["Bell in 1876"], ["Bell", "1876", "Edison, 1876"]),
    ("Which symbol?", "He", ["he"], ["H", "It"]),
    ("Which vitamin?", "Vitamin A", ["vitamin a"], ["Vitamin C", "Vitamin"]),
    ("Which language?", "C++", ["c++"], ["C", "C#"]),
    (
        TALLER,
        "Eiffel Tower",
        ["the Eiffel Tower", "The Eiffel Tower is taller."],
        ["Big Ben", TALLER, "Big Ben is taller than the Eiffel Tower", "Big Ben, Eiffel Tower"],
    ),
    (
        "Who wrote Hamlet?",
        "William Shakespeare",
        ["Hamlet was written by William Shakespeare."],
        [
            "Hamlet was not written by William Shakespeare.",
            "Hamlet was perhaps written by William Shakespeare.",
            "Hamlet was read by William Shakespeare.",
            "Hamlet was written by Marlowe.",
        ],
    ),
    (
        "Which is taller, K2 or Everest?",
        "Everest",
        ["Everest is taller than K2."],
        [
            "K2 is taller than Everest.",
            "Everest is shorter than K2.",
            "Everest is not taller than K2.",
            "Everest is less tall than K2.",
            "Maybe Everest is taller than K2.",
            "Everest is taller than K2, or not.",
            "Everest is taller than Everest.",
        ],
    ),
    (
        "Which is larger, 9.9 or 9.11?",
        "9.9",
        ["9.9 is larger than 9.11"],
        ["9.11 is larger than 9.9", "9.9 is smaller than 9.11"],
    ),
    ("Is it?", "no", ["No.", "No, it is not."], ["yes", "No idea", "Yes, no doubt"]),
    (
        "Who?",
        None,
        [None, "I don't know.", "Sorry, I couldn't find that.", "I am unable to determine who."],
        ["Ada", "0", "I couldn't find it, but probably Ada.", "I Can't Tell You Why"],
    ),
    ("How many moons has Orn?", "4", ["Orn has 4 moons."], ["4 is wrong", "4, I doubt it", "4%"]),
    ("What percentage is it?", "5", ["5%", "5 percent"], ["50%"]),
]


@pytest.mark.parametrize(("question", "answer", "right", "wrong"), CASES)
def test_accepts(question, answer, right, wrong):
    task = Task(question, answer)
    assert [each for each in [answer, *right] if not task.accepts(each)] == []
    assert [each for each in wrong if task.accepts(each)] == []


@pytest.mark.parametrize("arguments", [("", "4"), ("Why?", 4), ("Why?", " "), (None, "4")])
def test_a_task_refuses_what_is_not_text(arguments):
    with pytest.raises(ValueError, match="must be"):
        Task(*arguments)


def test_the_papers_normalisation():
    assert normalise("  The Anne-Marie,  an A.I. theatre! ") == "annemarie ai theatre"
    assert exact_match("the Nile.", "Nile")
    assert exact_match("1,000.", "1000")
    assert not any(exact_match("22", each) for each in ["2.2", "-22", "2/2", "22%"])
    assert not exact_match("Brasilia", "Brasília")
    assert f1("Graham Bell", "Alexander Graham Bell") == pytest.approx(0.8)
    assert f1("go go go", "go home") == pytest.approx(0.4)
    assert f1("yes it is", "yes") == f1("", "") == 0


def test_with_one_run_a_task_the_interval_is_wilsons():
    assert share_interval([1] * 8 + [0] * 2, 10) == pytest.approx((0.490, 0.943), abs=0.001)


def test_seeds_narrow_the_interval_only_if_they_change_results():
    assert share_interval([1, 0] * 10, 2000) == share_interval([1, 0] * 10, 20)
    assert share_interval([0.5] * 20, 2000).low > share_interval([1, 0] * 10, 2000).low + 0.1


@pytest.mark.parametrize("alike", [0.1, 1, 20])
@pytest.mark.parametrize(("tasks", "truth"), [(5, 0.5), (30, 0.5), (30, 0.9)])
def test_intervals_cover_the_truth_when_seeds_of_a_task_agree(alike, tasks, truth):
    random, hits = Random(1), []
    for _ in range(200):
        chances = [random.betavariate(truth * alike, (1 - truth) * alike) for _ in range(tasks)]
        shares = [sum(random.random() < chance for _ in range(10)) / 10 for chance in chances]
        low, high = share_interval(shares, tasks * 10)
        hits.append(low <= truth <= high)
    assert fmean(hits) >= 0.9  # 95%, less the noise of 200 draws.


def test_a_few_wins_may_be_luck():
    assert difference_interval([1, 1, 0]).low < 0 < difference_interval([1, 1, 0] * 10).low


def test_the_bootstrap_is_near_two_standard_errors():
    assert mean_interval([0, 20] * 50) == pytest.approx((8.04, 11.96), abs=0.4)
