import pytest

from react_kit import Agent, KnowledgeBase, MockLLM
from react_kit.checking.differences import Kind, compare
from react_kit.checking.varying import Run

ONE, TWO = "68d3090e-58a9-4c7b-833a-5d54ce3e7760", "11b59729-584c-4625-861f-a8102f80adc2"


def printed(text, name="stdout"):
    return [{"output_type": "stream", "name": name, "text": text}]


def shown(text="<Thing>", **others):
    data = {kind.replace("_", "/"): value for kind, value in others.items()}
    return [{"output_type": "display_data", "data": {"text/plain": text, **data}}]


def between(template, old, new, code=""):
    texts = (printed(template.replace("@", value)) for value in (old, new))
    return compare(*texts, Run(code, seconds=5))


@pytest.mark.parametrize(
    ("template", "old", "new"),
    [
        ("id='lc_run--@-0'", ONE, TWO),
        ("{'id': 'call_@'}", "Qx7hTg0aPzLm3VbN8cYw2RkD", "1a994f1ef40"),
        ("chatcmpl-@", "BxKqTgwaPzLmeVbNrcYwsRkD", "e34b0fbd52397fee"),
        ("<openai.OpenAI at @>", "0x7f0445428290", "0x000001F2A45C7D90"),
        ("http://127.0.0.1:@/v1", "40123", "51877"),
        ("created=@,", "1736000000", "1700000000"),
        ("@:3: UserWarning", "/tmp/ipykernel_12/345.py", r"C:\Temp\ipykernel_98\76.py"),
        ("@/site-packages/a.py:1: Warning", "/home/a/lib/python3.11", "/opt/lib/python3.13"),
        ("@ - INFO - started", "2026-01-04 17:45:08,214", "2027-02-05 09:00:00,000"),
        ("'at': '@+00:00'", "2026-01-04T17:45:08.214312", "2027-02-05T09:00:01.000007"),
        ("Took @", "12.5s", "310 ms"),
        ("[Step 1: Duration @ seconds]", "1.52", "0.03"),
        ("3 passed in @s", "0.12", "1.40"),
        ("{'latency_ms': @}", "812.5", "90"),
        ("Wall time: @", "1min 3s", "2.93 ms"),
        ("100%|██| 5/5 [@]", "00:02<00:00,  1.91s/it", "00:00<00:00, 19.16it/s"),
    ],
)
def test_what_moves_by_itself_does_not_count_and_hides_nothing_beside_it(template, old, new):
    assert between(template, old, new).kind is Kind.VARYING
    old, new = template.replace("@", old), template.replace("@", new)
    assert between("@", f"$5 \n{old}", f"$6 \n{new}").lines == ["- $5 ", "+ $6 "]


@pytest.mark.parametrize(
    ("template", "old", "new"),
    [
        ("price: $@", "24.50", "26.50"),
        ("order_id=@", "1003", "1004"),
        ("{'id': '@'}", "A1001", "A1002"),
        ("phone @", "4155550123", "4155550124"),
        ("call_@()", "weathertool", "calculatortool"),
        ("departs @", "2027-01-04T09:30:00.000Z", "2027-01-04T10:30:00.000Z"),
        ("@ Departure", "09:30:00", "10:30:00"),
        ("cooking time: @ seconds", "3", "4"),
        ("The half-life is @ s", "0.52", "0.61"),
        ("Bolt finished in @ seconds", "9.58", "9.69"),
        ("Final Answer: The fall took @ s", "1.4", "2.1"),
        ("{'duration': @}", "1.5", "2.5"),
        ("0x@", "deadbeef", "deadbeee"),
        ("5 tokens cost @", "20", "25"),
        ("max_tokens=@", "100", "200"),
        ("a@b", " ", "  "),
        ("a@", "", "\nb"),
    ],
)
def test_a_real_change_counts(template, old, new):
    assert between(template, old, new).kind is Kind.CHANGED


def test_a_value_that_the_code_spells_out_is_not_random():
    assert between("order @", ONE, TWO, code=f"order = '{TWO}'").kind is Kind.CHANGED
    assert between("lap time: @ s", "1.31", "1.42", code="laps = [1.42]").kind is Kind.CHANGED
    assert between("took @s", "0.26", "0.25", code="time.sleep(0.25)").kind is Kind.VARYING


@pytest.mark.parametrize(
    "template",
    [
        "about @ tokens",
        "Usage(prompt_tokens=@)",
        "{'total_tokens': @}",
        "Input tokens: @",
        "Run | Tokens | Steps\nplain | @ | 2",
        "Set-up  Tokens  Steps\nplain   @  2",
    ],
)
def test_it_says_when_only_token_counts_moved(template):
    assert between(template, "1,028", "510") == (Kind.TOKENS, ["1,028 → 510"])
    assert (
        between("@", *(template.replace("@", n) + n for n in ("\n7", "\n8"))).kind is Kind.CHANGED
    )


def test_a_trace_is_shown_where_it_parts_and_where_it_ends():
    def run(population, instructions=""):
        pages = {
            "France": "The capital of France is Paris.",
            "Paris": f"Paris has a population of {population}.",
        }
        agent = Agent(MockLLM(), [KnowledgeBase(pages).search], instructions=instructions)
        trace = agent.run("What is the population of the capital of France?")
        return shown(repr(trace), text_html=trace._repr_html_())

    lines = compare(run("2 million"), run("3 million")).lines
    assert lines[0].startswith('the runs part at step 2 of "What is the population')
    assert lines[-2:] == ["-   Final Answer: 2 million", "+   Final Answer: 3 million"]
    assert len(lines) == 6
    assert compare(run("2 million"), run("2 million", "Be brief.")).kind is Kind.TOKENS


def test_a_long_output_gives_a_short_difference_at_the_right_place():
    line = f"{ONE} {'x' * 5000} @ {'y' * 5000}"
    old, new = between(line, "24.5", "26.5").lines
    assert ("24.5" in old, "26.5" in new, len(old) < 120) == (True, True, True)
    many = ["\n".join(str(n * k) for n in range(20_000)) for k in (1, -1)]
    assert len(between("@", *many).lines) < 12


def test_a_change_behind_the_same_plain_text_is_found():
    table = "<table><tr><td>kettle</td>\n<td>{}</td></tr></table>".format
    difference = compare(shown(text_html=table(5)), shown(text_html=table(6)))
    assert difference.lines == ["- kettle | 5", "+ kettle | 6"]
    link = '<a href="{}">here</a>'.format
    assert compare(shown(text_html=link("a")), shown(text_html=link("b"))).kind is Kind.CHANGED
    assert compare(shown(application_json=[1]), shown(application_json=[2])).kind is Kind.CHANGED
    assert compare(shown(image_png="AA"), shown(image_png="AB")).kind is Kind.PICTURE
    assert compare(shown(image_png="AA"), shown()).kind is Kind.CHANGED
    assert compare(printed("a"), printed("a", "stderr")).kind is Kind.CHANGED


def test_streams_are_compared_as_they_look_and_shown_safely():
    assert (
        compare(printed("1%\r\x1b[31mdone\x1b[0m\r\n"), printed("do") + printed(["ne\n"])) is None
    )
    assert between("@", "a", "\x1b]0;b\x07").lines[1] == r"+ \x1b]0;b\x07"
