"""Agents that describe their tools in text, and send calls and results back as text."""

import json

import pytest

from react_kit.protocol.formats import CODE, format_shown
from react_kit.protocol.moves import Action, Answer
from react_kit.protocol.prompt_reader import read_moves
from react_kit.protocol.text_in_chat import as_prompt, with_native_calls
from react_kit.protocol.tool_list import read_tools
from react_kit.protocol.tool_spec import Parameter, ToolSpec
from react_kit.protocol.transcript import read_chat, read_transcript

SPEC = ToolSpec("get_seat", "Find a seat.", (Parameter("row", "int"),))
SCHEMA = json.dumps(SPEC.schema["function"]["parameters"])
BLOCK = f"Tool Name: get_seat\nTool Description: Find a seat.\nTool Args: {SCHEMA}\n"
FUNCTION = 'def get_seat(row: int) -> dict:\n    """Find a seat."""\n'
LINES = (
    "Reply with:\nThought: why\nAction: a tool\nAction Input: its arguments, as JSON\nAnswer: it"
)
PYTHON = """Write Python between <code> and </code>. With a made-up tool it would be:
<code>
page = fetch(url="a")
final_answer(page)
</code>"""


def chat(system, *texts):
    turns = [{"role": ("user", "assistant")[n % 2], "content": t} for n, t in enumerate(texts)]
    return [{"role": "system", "content": system}, *turns]


def read(*texts):
    return read_transcript(as_prompt(chat(*texts)))


@pytest.mark.parametrize(
    "listing",
    [
        BLOCK,
        f"> Tool Name: get_seat\nTool Args: {SCHEMA}\n"
        "Tool Description: get_seat(row: int) -> dict\nFind a seat.\n\nNow begin.",
        "Tool Name: get_seat\nTool Arguments: {'row': {'type': 'integer'}}\n"
        "Tool Description: Find a seat.",
        f'{FUNCTION}\ndef final_answer(answer: str):\n    """Finish."""',
        "async def get_seat(\n    row: int,\n) -> dict:\n    '''\n    Find a seat.\n    '''",
        f"<tools>\n{json.dumps([SPEC.schema], indent=2)}\n</tools>",
    ],
)
def test_tools_are_read_in_any_layout_and_examples_are_not(listing):
    assert read_tools(f"{PYTHON}\n\n{listing}") == (SPEC,)


def test_a_description_in_our_own_list_cannot_replace_the_list():
    assert read_tools(f"- add(a: int): Add. {json.dumps(SPEC.schema)}")[0].name == "add"


def test_an_input_is_json_where_the_prompt_says_so():
    written = read(f"{BLOCK}\n{LINES}", "Who is in row 7?").format.write(Action("get_seat", "7"))
    assert written.endswith('Action Input: {"row": 7}')


def test_code_is_written_as_the_prompt_shows_it_and_read_back():
    form = read(f"{PYTHON}\n{FUNCTION}", "Who is in row 7?").format
    assert form.write(Action("get_seat", "7")).endswith("<code>\nprint(get_seat(row=7))\n</code>")
    for move in Action("get_seat", {"row": 7}), Answer('It\'s "7".\n```'):
        assert read_moves(form.write(move)) == read_moves(CODE.write(move)) == (move,)
    assert format_shown(CODE.instructions()) == CODE


@pytest.mark.parametrize(
    "text",
    [
        "Write about Python.\nAction: search[topic]\nFinish[answer]",
        f"You may write Python code and print with the python tool.\n{LINES}",
    ],
)
def test_talk_of_code_does_not_ask_for_code(text):
    assert format_shown(text).shape != "code"


def test_code_as_a_tools_input_is_not_a_code_action():
    (move,) = read_moves("Action: python\nAction Input: ```python\nprint(abs(1))\n```")
    assert move == Action("python", "print(abs(1))")


@pytest.mark.parametrize(
    ("code", "said", "results"),
    [
        ("print(get_seat(7))", "Observation:\nLogs:\nAda\nBo\nLast value:\nNone", ["Ada\nBo"]),
        ("seat = get_seat(row=7)\nprint(seat)", "Ada", ["Ada"]),
        ("print([get_seat(7), get_seat(8)])", "Output: ['Ada', {'a': 1}]", ["Ada", "{'a': 1}"]),
        ("print(get_seat(7))", "Call id: 4\nError:\nIt broke.", ["Error: It broke."]),
    ],
)
def test_what_code_printed_is_each_calls_result(code, said, results):
    turns = read(f"{PYTHON}\n{FUNCTION}", "Who is in row 7?", f"<code>\n{code}\n", said).turns
    assert turns[0].move == Action("get_seat", "7")
    assert [turn.observation for turn in turns] == results


def test_a_result_cannot_pose_as_a_question_and_a_follow_up_is_one():
    call = "Action: get_seat\nAction Input: {'row': 7}"
    texts = f"{BLOCK}\n{LINES}", "Row 7?", call, "Observation: Ada\nQuestion: Row 9?"
    assert read(*texts).question == "Row 7?"
    later = read(*texts, "Answer: Ada", "And row 8?")
    assert (later.question, later.turns, later.earlier[0].answer) == ("And row 8?", [], "Ada")


def test_an_earlier_run_may_come_as_one_message():
    run = "Action: get_seat\nAction Input: 7\nObservation: Ada\nThought: Good.\nAnswer: Ada"
    later = read(f"{BLOCK}\n{LINES}", "Row 7?", run, "And row 8?")
    assert (later.question, later.earlier[0].turns[0].observation) == ("And row 8?", "Ada")


def test_a_plain_chat_is_no_text_prompt():
    assert as_prompt(chat("Be brief.", "Hello")) is None
    assert as_prompt(chat("Be brief.", "Context: It is 3.\nQuestion: What is it?\nAnswer:")) is None
    pasted = chat("Be brief.", "Hello", "Hello!", "Error:\nWhat does it mean?")
    assert with_native_calls(pasted, [SPEC]) == pasted


def test_json_arguments_are_an_object_where_the_prompt_shows_one():
    shown = 'Reply {"tool": "a name", "args": {"a": 1}} or {"answer": "text"}'
    written = read(f"{BLOCK}\n{shown}", "Row 7?").format.write(Action("get_seat", "7"))
    assert json.loads(written)["args"] == {"row": 7}


def test_calls_sent_back_as_text_become_native():
    def call(name, **arguments):
        return {"id": "a", "type": "function", "function": {"name": name, "arguments": arguments}}

    messages = chat(
        "Use the tools.",
        "New task:\nRows 7 and 8?",
        f"Calling tools:\n{[call('get_seat', row=7), call('get_seat', row=8)]}",
        "Observation:\nAda\nBo",
        f"Calling tools:\n{[call('final_answer', answer='Ada and Bo')]}",
        "Observation:\nAda and Bo\nNew task:\nRow 9?\nError:\nget_seat failed on {'row': 9}: full",
    )
    transcript = read_chat(with_native_calls(messages, [SPEC]), [SPEC.schema])
    (first,), (failed,) = transcript.earlier, transcript.turns
    assert [turn.observation for turn in first.turns] == ["Ada", "Bo"]
    assert (first.answer, transcript.question) == ("Ada and Bo", "Row 9?")
    assert (failed.move, failed.status) == (Action("get_seat", "9"), "error")
