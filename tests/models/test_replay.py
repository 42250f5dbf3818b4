import pytest

from react_kit import Agent, MockLLM, calculator
from react_kit.models.errors import CutOff, NotRecorded
from react_kit.models.replay import Recorder, ReplayLLM

QUESTION = "What is 23 * 47?"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "calls.jsonl"


def test_a_replay_is_the_same_run(path):
    live = Agent(Recorder(MockLLM(), path), [calculator]).run(QUESTION)
    assert live.answer == "1081"
    assert Agent(ReplayLLM.load(path), [calculator]).run(QUESTION) == live


def test_replay_goes_by_the_prompt_and_keeps_every_character(path):
    prompts = ["a", "b\r\n\u2028", "e\u0301\x1b\ud800"]
    recorder = Recorder(str.upper, path)
    for prompt in prompts:
        recorder(prompt)
    replay = ReplayLLM.load(path)
    assert [replay(each) for each in reversed(prompts)] == [p.upper() for p in reversed(prompts)]


def test_another_prompt_is_an_error_that_shows_the_difference():
    with pytest.raises(NotRecorded, match=r"not recorded.*line 2: 'Question: Why\?'"):
        ReplayLLM({"Hi\nQuestion: Who?\n": "Me", "Other": "x"})("Hi\nQuestion: Why?\n")
    with pytest.raises(NotRecorded, match="empty"):
        ReplayLLM({})("Hi")


def test_a_prompt_is_paid_for_once_even_across_runs(path):
    asked = []

    def llm(prompt):
        asked.append(prompt)
        return f"reply {len(asked)}"

    assert [Recorder(llm, path)(each) for each in "abab"] == ["reply 1", "reply 2"] * 2
    assert asked == ["a", "b"]


def test_a_failure_is_not_kept(path):
    def mistyped(prompt):
        raise CutOff("Too long.") if prompt == "long" else ConnectionError

    for prompt, error in ("long", CutOff), ("down", ConnectionError):
        with pytest.raises(error):
            Recorder(mistyped, path)(prompt)
    assert Recorder(str.upper, path)("long") == "LONG"


class Sampler:
    def __init__(self, temperature):
        self.settings, self.asked = {"temperature": temperature}, 0

    def __call__(self, prompt):
        self.asked += 1
        return f"at {self.settings['temperature']}"

    def __repr__(self):
        return "Sampler()"


def test_each_setting_has_its_own_replies(path):
    cold, warm = Recorder(Sampler(0), path), Recorder(Sampler(1), path)
    assert [cold("a"), warm("a"), cold("b")] == ["at 0", "at 1", "at 0"]
    again = Recorder(Sampler(0), path)
    assert (again("a"), again("b"), again.llm.asked) == ("at 0", "at 0", 0)
    assert ReplayLLM.load(path)("a") == "at 1"
    assert ReplayLLM.load(path, temperature=0).replies == {"a": "at 0", "b": "at 0"}
    with pytest.raises(ValueError, match="no reply that was recorded with"):
        ReplayLLM.load(path, temperature=2)


def test_a_native_run_replays(path):
    live = Agent(Recorder(MockLLM(), path), [calculator], format="native").run(QUESTION)
    assert live.answer == "1081"
    assert Agent(ReplayLLM.load(path), [calculator], format="native").run(QUESTION) == live


def test_two_models_do_not_share_a_file(path):
    Recorder(MockLLM(), path)("a")
    with pytest.raises(ValueError, match="Use a new file"):
        Recorder(MockLLM({"loop": 1}), path)


def test_recording_goes_on_after_an_editor_has_saved_the_file(path):
    Recorder(str.upper, path)("a")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().rstrip().replace(b"\n", b"\r\n"))
    Recorder(str.upper, path)("b")
    assert ReplayLLM.load(path).replies == {"a": "A", "b": "B"}


HEADER = '{"format": "react-kit-recording", "version": 1}\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("My essay", "wrong kind of file"),
        (HEADER.replace("1", "3"), "version 3"),
        (HEADER + '{"prompt": "a", "rep', "line 2: this line is damaged"),
        (HEADER + '{"prompt": "a", "reply": 3}', "call 1 needs"),
    ],
)
def test_a_bad_file_is_refused_and_left_alone(path, text, message):
    path.write_text(text)
    with pytest.raises(ValueError, match=message):
        ReplayLLM.load(path)
    with pytest.raises(ValueError, match=r"calls\.jsonl"):
        Recorder(str.upper, path)
    assert path.read_text() == text
