import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from react_kit import Action, Answer, Malformed, parse_reply
from react_kit.protocol.formats import FORMATS
from react_kit.protocol.reply import parse_moves

LINES = (Path(__file__).parents[1] / "cases" / "replies.jsonl").read_text("utf-8").splitlines()
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)


@pytest.mark.parametrize("case", [json.loads(line) for line in LINES], ids=lambda case: case["id"])
def test_the_recorded_kinds_of_reply(case):
    move, expect = parse_reply(case["text"]), case["expect"]
    if expect["type"] == "error":
        assert isinstance(move, Malformed)
        assert move.reason
    elif expect["type"] == "final":
        assert move == Answer(expect["answer"])
    else:
        assert (move.tool.lower(), move.input) == (expect["tool"], expect["input"])


@pytest.mark.parametrize(
    ("text", "tool", "given"),
    [
        ("Action: search\r\nAction Input: Lima\r\n", "search", "Lima"),
        ("**Action**: search\n**Action Input**: Lima", "search", "Lima"),
        ("**Action: search**\n**Action Input: Lima**", "search", "Lima"),
        ("### Action: search\n### Action Input: Lima", "search", "Lima"),
        ("- Action: search\n- Action Input: Lima", "search", "Lima"),
        ("Action : search\nAction Input : Lima", "search", "Lima"),
        ('Action: "search"\nAction_Input: `Lima`', "search", "Lima"),
        ("Action: **search**\nAction Input:\nLima", "search", "Lima"),
        ("Action: search()\nAction Input: Lima", "search", "Lima"),
        ("Action: search.\nAction Input: Lima\nObserv", "search", "Lima"),
        ('Action: search\nAction Input: "Lima"\nObservation', "search", "Lima"),
        ("Action: search\nAction Input: Lima\n\nI will wait for the result.", "search", "Lima"),
        ("Action: search\nAction Input: Lima<|im_end|>", "search", "Lima"),
        ("Action: search Action Input: Lima", "search", "Lima"),
        ("Thought: Look it up. Action: search Action Input: Lima", "search", "Lima"),
        ("Thought: Look it up. Action: Search[Lima]", "Search", "Lima"),
        ("Action 2: search\nAction Input 2: Lima", "search", "Lima"),
        ("Action: wikipedia: Lima\nPAUSE", "wikipedia", "Lima"),
        ('Action: search\nAction Input:\n```json\n{"q": "Lima"}\n```', "search", {"q": "Lima"}),
        ('Action: search\nAction Input: ```{"q": "Lima"}```', "search", {"q": "Lima"}),
        ('Action: search\n{"q": "Lima"}', "search", {"q": "Lima"}),
        ('Action: search {"q": "Lima"}', "search", {"q": "Lima"}),
        (
            'Action: search\nAction Input: {q: "Lima", all: true,}',
            "search",
            {"q": "Lima", "all": True},
        ),
        ("Action: search\nAction Input: {'q': None}", "search", {"q": None}),
        ('Action: search\nAction Input: {"q": "Action: x"}', "search", {"q": "Action: x"}),
        ('Action: search\nAction Input: {"q": "a\nAction: b"}', "search", {"q": "a\nAction: b"}),
        ('Action: search\nAction Input: "Alien" or "Aliens"', "search", '"Alien" or "Aliens"'),
        ('Action: search\nAction Input: "Alien" director', "search", '"Alien" director'),
        ("Action: search\nAction Input: 'Tis the season", "search", "'Tis the season"),
        ('Action: search\nAction Input: 12" vinyl', "search", '12" vinyl'),
        ("Action: sql\nAction Input: SELECT a\nFROM b", "sql", "SELECT a\nFROM b"),
        (
            "Action: sql\nAction Input:\n```sql\nSELECT a\n\nFROM b\n```",
            "sql",
            "SELECT a\n\nFROM b",
        ),
        ("Action: now\nAction Input: {}", "now", {}),
        ("Action: now()", "now", ""),
        ("Action: calculator((2 + 3) * 4)", "calculator", "(2 + 3) * 4"),
        ('Action: search("a smile :)")', "search", "a smile :)"),
        (r'Action: search("the \"Nile\"")', "search", 'the "Nile"'),
        ("Action: search(St Paul's (London))", "search", "St Paul's (London)"),
        ("Action: add(2, 3)", "add", "2, 3"),
        ('Action: Search["Lima"]', "Search", "Lima"),
        ("Action: Search[Lima] then Lookup[river]", "Search", "Lima"),
        ("Action: None\nAction: search\nAction Input: Lima", "search", "Lima"),
        ("Thought: My Final Answer: comes later.\nAction: Search[Lima]", "Search", "Lima"),
        ('Sure! {"action": "search", "action_input": "Lima"} Done.', "search", "Lima"),
        ('I will call {"tool": "search", "tool_input": "Lima"} now', "search", "Lima"),
        ('{"action": {"name": "search", "input": "Lima"}}', "search", "Lima"),
        ('{"name": "search", "arguments": "{\\"q\\": \\"Lima\\"}"}', "search", {"q": "Lima"}),
        ('<tool_call>{"name": "search", "arguments": {"q": 1}}</tool_call>', "search", {"q": 1}),
        ('[{"action": "search", "action_input": "Lima"}]', "search", "Lima"),
        ('{"action": "calculator", "action_input": 42}', "calculator", "42"),
        (
            '{\n  "Thought": "x",\n  "Action": "search",\n  "Action Input": "Lima"\n}',
            "search",
            "Lima",
        ),
        ('{"action": "search", "action_input": "Lima", "final_answer": "1"}', "search", "Lima"),
        ("Action: search\nAction Input: the </think> tag", "search", "the </think> tag"),
    ],
)
def test_other_ways_to_write_an_action(text, tool, given):
    assert parse_reply(text) == Action(tool, given)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Thought: I can answer.\nAnswer: Lima", "Lima"),
        ("Thought: I know it. Final Answer: Lima", "Lima"),
        ("**Final Answer: Lima**", "Lima"),
        ("Final Answer:\nLima", "Lima"),
        ("Final Answer: Lima\nQuestion: And Chile?\nAction: Search[Chile]", "Lima"),
        ("Final Answer: Run:\n```python\nprint(2)\n```", "Run:\n```python\nprint(2)\n```"),
        ('Final Answer: {"action": "search"}', '{"action": "search"}'),
        ("Final Answer: Use the <think> tag.", "Use the <think> tag."),
        ("Final Answer: Wrap it in <s> and </s> tags.", "Wrap it in <s> and </s> tags."),
        ("Action: Final Answer\nAction Input: Lima", "Lima"),
        ("Action: Final Answer: Lima", "Lima"),
        ('Action: finish(answer="Lima")', "Lima"),
        ("Action: N/A\nAction Input: N/A\nFinal Answer: Lima", "Lima"),
        ('{"thought": "Done.", "final_answer": 7}', "7"),
        ('{"action": "none", "answer": "Lima"}', "Lima"),
    ],
)
def test_other_ways_to_write_an_answer(text, answer):
    assert parse_reply(text) == Answer(answer)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "empty"),
        ("It is Lima.", "no tool"),
        ("Search[Lima]", "no tool"),
        ("Action: search", "no input"),
        ("Action: search\nAction Inp", "no input"),
        ("Action: search\nAction Input:", "empty"),
        ("Action Input: Lima", "no tool"),
        ("Action: I will search for Lima", "sentence"),
        ("Action: I should use the search tool now\nAction Input: Lima", "sentence"),
        ('Action: search\nAction Input: "capital of', "cut off"),
        ('ACTION: search("capital (of', "cut off"),
        ('ACTION: search("a (b)', "cut off"),
        ('ACTION: search("a) b', "cut off"),
        ('{"action": "search", "action_input": "a } b', "cut off"),
        ('Action: search\nAction Input: ["a", "b', "cut off"),
        ('Act: Search: "capital of', "cut off"),
        ("Action: Finish[Li", "cut off"),
        ("Final Answer:", "empty"),
        ('{"thought": "Hmm."}', "no tool"),
        ('{"action": "search"}', "no input"),
        ('Action: f\nAction Input: {"a": __import__("os")}', "not valid JSON"),
        ("Action: None\nObservation: 5\nFinal Answer: 5", "observation"),
    ],
)
def test_what_cannot_be_read_says_why(text, reason):
    move = parse_reply(text)
    assert isinstance(move, Malformed), move
    assert reason in move.reason


def test_the_thought_is_kept():
    assert parse_reply("Thought: One.\nTwo.\nAction: Search[x]").thought == "One.\nTwo."


PIECES = ["Action", " Input", "Final Answer", "Thought", "Observation", "Finish", "<think>"]
PIECES += ["</think>", "```", "**", "search", '"act"', "1", *":\n {}[]()\"'\\,="]


@seeded
@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=40).map("".join)))
def test_any_text_gives_a_move(text):
    assert isinstance(parse_reply(text), Action | Answer | Malformed)


@seeded
@given(
    st.sampled_from(list(FORMATS.values())),
    st.from_regex(r"[a-z0-9]([a-z0-9 +*,.:]|\([0-9]\)){0,20}[a-z0-9]", fullmatch=True),
)
def test_what_a_format_writes_is_read_back(form, text):
    for move in Action("tool", text, "Why."), Action("tool", {"a": text, "b": 2}), Answer(text):
        assert parse_reply(form.write(move)) == move


HERMES = '<tool_call>\n{{"name": "add", "arguments": {{"a": {}}}}}\n</tool_call>\n'


@pytest.mark.parametrize(
    ("text", "inputs"),
    [
        (HERMES.format(1) + HERMES.format(2), [{"a": 1}, {"a": 2}]),
        (HERMES.format(1) + "<tool_response>3</tool_response>" + HERMES.format(2), [{"a": 1}]),
        ('[TOOL_CALLS]add[ARGS]{"a": 1}[TOOL_CALLS]add[ARGS]{"a": 2}', [{"a": 1}, {"a": 2}]),
        ('<function=add>{"name": "Bo"}</function>', [{"name": "Bo"}]),
        ('<invoke name="add"><parameter name="a">007</parameter></invoke>', [{"a": "007"}]),
        ('{"tool_calls": [{"function": {"name": "add", "arguments": "{}"}}]}', [{}]),
        ("Action: add\nAction Input: SELECT a\n\nFROM b", ["SELECT a\n\nFROM b"]),
        (
            "Action: add\nAction Input: def f():\n\n    return 1\n\nThat is it.",
            ["def f():\n\n    return 1"],
        ),
        ("Action: add\nAction Input: Dear Bo,\n\nCome soon.", ["Dear Bo,\n\nCome soon."]),
        ("Action: add\nAction Input: rivers of Peru\n\nNow I wait", ["rivers of Peru"]),
    ],
)
def test_several_calls_native_markup_and_inputs_with_blank_lines(text, inputs):
    assert parse_moves(text) == tuple(Action("add", each) for each in inputs)


def test_markup_that_is_cut_off_or_only_mentioned_is_no_call():
    assert isinstance(parse_reply("<function=add>\n<parameter=a>\n12"), Malformed)
    said = "Write <function=add> and </function>."
    assert parse_reply(f"Final Answer: {said}") == Answer(said)


WORDS = st.text("ab F1_{}\"':,[]<>`*\t", max_size=12) | st.sampled_from(['{"a": 1}', "{}", "x"])


@given(WORDS, st.sampled_from(["add", "finish", "none", "note", "answer", "a_1"]), WORDS)
@settings(derandomize=True, max_examples=1000, deadline=None)
def test_the_short_cut_for_the_usual_reply_changes_nothing(thought, tool, text):
    reply = f"Thought: a{thought}\nAction: {tool}\nAction Input: {text}"
    quick, slow = parse_reply(reply), parse_reply(f" {reply}")
    assert (quick, quick.thought) == (slow, slow.thought)
