import pytest

from react_kit import Agent, KnowledgeBase, MockLLM, calculator
from react_kit.diagnosis import diagnose
from react_kit.logs import parse_log, read_log
from react_kit.models.mock import FAULTS
from react_kit.protocol.formats import FORMATS
from react_kit.protocol.prompt import labelled

TOOLS = [KnowledgeBase.load().search, calculator]
QUESTIONS = ["What is the population of the capital of France?", "What is 23 * 47?"]

MARKED = """\
##########
BEGIN TRIAL 1
------ BEGIN CORRECT AGENTS ------

Question: What is the capital of Veloria?
Thought 1: I need Veloria.
Action 1: Search[Veloria]
Observation 1: Veloria is an island.

Its capital is Port Ash.
Thought 2: It is Port Ash.
Action 2: Finish[Port Ash]
Observation 2: Answer is CORRECT
Correct answer: Port Ash

------ BEGIN HALTED AGENTS ------

Question: Who rules Veloria?You have attempted to answer following question before.
Reflections:
- I should search for the queen.
Thought 1: I need the queen.
Action 1: Search[Queen of Veloria]
Observation 1: Could not find [Queen of Veloria].
Correct answer: Mara Tolen

17 Claim: Veloria is landlocked.
Thought 1: An island is not.
Action 1:

Finish[REFUTES]
Observation 1: Invalid action: Finish[REFUTES]

Thought 2: Once more.
Action 2: Finish[SUPPORTS]
Observation 2: Episode finished, reward = 0

{'steps': 2, 'answer': 'SUPPORTS', 'gt_answer': 'REFUTES', 'em': 0}

0 1 0.0 3.2
-----------
"""
SIMPLE = """\
Question: What is the capital of Veloria?
Thought: I need Veloria.
Action: search
Action Input: Veloria
Observation: {page}
Thought: Found it.
Final Answer: Port Ash
"""


def story(trace):
    return trace.question, trace.answer, [(s.move, s.thought, s.observation) for s in trace.steps]


def test_banners_and_bookkeeping_stay_out_of_the_episodes():
    right, halted, wrong = runs = parse_log(MARKED)
    assert [(run.trace.question, run.trace.answer, run.correct, run.expected) for run in runs] == [
        ("What is the capital of Veloria?", "Port Ash", True, "Port Ash"),
        ("Who rules Veloria?", None, None, "Mara Tolen"),
        ("Veloria is landlocked.", "SUPPORTS", False, "REFUTES"),
    ]
    assert right.trace.steps[0].observation == "Veloria is an island.\n\nIts capital is Port Ash."
    assert halted.trace.steps[0].observation == "Could not find [Queen of Veloria]."
    assert halted.trace.steps[0].thought == "I need the queen."
    assert halted.trace.stop_reason == "max_steps"
    assert wrong.trace.steps[1].observation == "Episode finished, reward = 0"


def test_an_answer_that_the_logs_parser_rejected_is_malformed():
    assert [(f.fault, f.step) for f in diagnose(parse_log(MARKED)[2].trace)] == [("malformed", 1)]


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("with_instructions", [False, True])
def test_every_format_many_to_a_file(form, with_instructions):
    traces = [Agent(MockLLM(), TOOLS, format=form).run(question) for question in QUESTIONS]
    texts = [trace.steps[-1].prompt + trace.steps[-1].reply for trace in traces]
    texts = [
        text[text.index("Question:") * (n > 0 or not with_instructions) :]
        for n, text in enumerate(texts)
    ]
    assert [story(run.trace) for run in parse_log("\n\n".join(texts))] == list(map(story, traces))


@pytest.mark.parametrize("form", FORMATS)
def test_episodes_with_no_question(form):
    traces = [Agent(MockLLM(), TOOLS, format=form).run(question) for question in QUESTIONS]
    text = "\n".join(
        (t.steps[-1].prompt + t.steps[-1].reply).partition(labelled("Question", t.question))[2]
        for t in traces
    )
    runs = parse_log(text)
    assert [run.trace.answer for run in runs] == ["2.2 million", "1081"]
    assert not any(diagnose(run.trace) for run in runs)


@pytest.mark.parametrize("fault", [None, *(name for name in FAULTS if name != "fabricate")])
def test_the_kits_own_printed_traces(fault):
    agent = Agent(MockLLM({fault: 1} if fault else {}), TOOLS, max_steps=4)
    traces = [agent.run(question) for question in [*QUESTIONS, "Who rules Veloria?"]]
    runs = parse_log("\n".join(map(str, traces)))
    assert [story(run.trace)[:2] for run in runs] == [story(trace)[:2] for trace in traces]
    for run, trace in zip(runs, traces, strict=True):
        assert run.trace.stop_reason == trace.stop_reason
        assert [(s.move, s.observation) for s in run.trace.steps] == [
            (s.move, s.observation) for s in trace.steps
        ]


@pytest.mark.parametrize(
    "page",
    [
        "Answer: Port Ash",
        "A play.\nAct 1: The storm.\nAct 2: Port Ash.",
        "A quiz.\nQuestion: Where?\nAnswer: Port Ash\nQuestion: Why?\nAnswer: The harbour.",
        'Rows:\n{"name": "Port Ash", "input": "x", "answer": 1}',
        "City\n--------\nPort Ash",
        "A ticket.\nUser: Mara\nTask: visit Port Ash",
        "News.\n2024-05-01 10:00 Port Ash opens\n⛵ Boats",
    ],
)
def test_what_a_tool_returned_stays_data(page):
    (run,) = parse_log(SIMPLE.format(page=page))
    assert [step.observation for step in run.trace.steps] == [page, None]
    assert run.trace.answer == "Port Ash"


def test_in_a_numbered_log_only_numbered_labels_count():
    page = "Veloria is an island.\nThought: a school of it.\nAction: none."
    first, _ = parse_log(MARKED.replace("Veloria is an island.", page))[0].trace.steps
    assert first.observation.startswith(page)


@pytest.mark.parametrize(
    "prefix", ["    ", "2024-05-01 10:00:00,123 - agent - INFO - ", "INFO:root:", "🤔 ", "\x1b[1m"]
)
def test_prefixes_on_every_line(prefix):
    text = SIMPLE.format(page="Port Ash")
    (run,) = parse_log("".join(prefix + line for line in text.splitlines(keepends=True)))
    assert story(run.trace) == story(parse_log(text)[0].trace)


def test_the_pause_style():
    (run,) = parse_log(
        "Question: Where?\nThought: Look.\nAction: atlas: Veloria\nPAUSE\n\n"
        "Observation: Port Ash\n\nAnswer: Port Ash\n"
    )
    assert (run.trace.steps[0].input, run.trace.answer) == ("Veloria", "Port Ash")


def test_a_log_that_breaks_off_has_no_stop_reason():
    (run,) = parse_log(SIMPLE.format(page="An isl").partition("\nThought: Found")[0])
    assert (run.trace.stop_reason, run.trace.steps[0].observation) == (None, "An isl")


@pytest.mark.parametrize(
    "text", ["", "Dear diary", "Action: buy milk", "Question: Why?\nAnswer: Because.", '{"a": 1}']
)
def test_no_episode(text, tmp_path):
    (tmp_path / "log.txt").write_text(text)
    with pytest.raises(ValueError, match=r"log\.txt: no episode was found"):
        read_log(tmp_path / "log.txt")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_from_windows(encoding, tmp_path):
    (tmp_path / "log.txt").write_text(SIMPLE.format(page="Héron"), encoding, newline="\r\n")
    assert read_log(tmp_path / "log.txt")[0].trace.steps[0].observation == "Héron"


@pytest.mark.parametrize(
    ("answer", "after"),
    [
        ("p2", "2024-01-01 12:00:00 INFO Done in 3.2s\nTotal Tokens: 512"),
        ("p2", "Total Tokens: 512"),
        ("p2\nand no more", "INFO:root:Done in 3.2s"),
        ("It says:\n2024-01-01 09:00:00 ERROR disk full", "[12:00:00] INFO Done"),
    ],
)
def test_what_is_logged_after_an_answer_is_no_part_of_it(answer, after):
    page = "p2 and no more\n2024-01-01 09:00:00 ERROR disk full"
    start = f"Question: Next?\nAction: read[x]\nObservation: {page}\nThought: I know\n"
    (run,) = parse_log(f"{start}Final Answer: {answer}\n{after}\n")
    assert (run.trace.steps[0].observation, run.trace.answer) == (page, answer)
    assert not diagnose(run.trace)


@pytest.mark.parametrize(
    "pause", [" PAUSE", "\nPAUSE.", "\n**PAUSE**", "\nPAUSE\n -- running atlas Veloria"]
)
@pytest.mark.parametrize("action", ["atlas: Veloria", "atlas\nAction Input: Veloria"])
def test_pause_is_no_part_of_the_input(action, pause):
    (run,) = parse_log(f"Question: Where?\nThought: Hm.\nAction: {action}{pause}\nObservation: N")
    assert run.trace.steps[0].input == "Veloria"


def test_pause_can_be_the_input():
    (run,) = parse_log("Question: Stop it.\nThought: Hm.\nAction: player: PAUSE\nObservation: Ok")
    assert run.trace.steps[0].input == "PAUSE"


@pytest.mark.parametrize(("first", "second"), [("", ""), (" 1", " 1"), (" 1", " 2")])
def test_finishing_twice_in_one_step_is_one_episode(first, second):
    episode = (
        f"Question: Where?\nThought{first}: Done.\nAction{first}: Finish[North]\n"
        f"Thought{second}: Yes.\nAction{second}: Finish[North]\n"
        f"Observation{first}: Answer is CORRECT\n"
    )
    runs = parse_log(episode * 2)
    assert [(run.trace.answer, run.correct) for run in runs] == [("North", True)] * 2
