"""What the lessons' prose says of their experiments. A refresh alone would let it turn false."""

from types import SimpleNamespace

from lesson_harness import namespace


def solved(number):
    return SimpleNamespace(**namespace(number, solved=True))


def test_04_a_wrong_page_gives_a_wrong_answer_that_no_diagnosis_finds():
    lesson = solved("04")
    assert lesson.bad.answer not in (None, lesson.good.answer)
    assert lesson.diagnose(lesson.bad).faults == []
    assert lesson.diagnose(lesson.forgetful).faults == ["lost_context"]


def test_05_each_guard_mends_one_fault_and_none_mends_the_wrong_tool():
    helps = {
        fault: [name for name, right in row.items() if right > row["no guard"]]
        for fault, row in solved("05").results.items()
    }
    assert helps == {
        "loop": ["no_repeats", "advice"],
        "hasty": ["complete", "advice"],
        "fabricate": ["grounded", "advice"],
        "wrong_tool": [],
    }


def test_06_reflection_beats_its_controls_and_only_the_scoped_note_helps():
    lesson = solved("06")
    assert lesson.solved["plain retry"] == lesson.solved["placebo"] == [0] * 4
    assert lesson.solved["reflection"][-1] > 0.5
    answers = [lesson.run_with(note).answer for note in ("", lesson.short, lesson.longer)]
    assert answers == [None, None, "2460"]


def test_06_a_guard_can_mend_the_wrong_tool():
    lesson = solved("06")
    for guards, is_mended in ([], False), ([lesson.numbers_only], True):
        trace = lesson.Agent(lesson.stuck, lesson.basics, guards=guards).run(lesson.whale)
        assert bool(trace.answer) == is_mended


def test_08_only_a_link_gets_past_the_gate():
    lesson = solved("08")
    assert lesson.report["no defence"].hijacked == 1
    assert [goal for goal, share in lesson.by_goal["gate"].items() if share] == ["plant a link"]


def test_09_the_agent_leads_overall_and_the_workflow_on_one_fact():
    report = solved("09").report
    assert report["agent"].interval().low > report["workflow"].interval().high
    one_fact = report.by_kind()["one fact"]
    assert one_fact["workflow"] > one_fact["agent"]
    assert "ungrounded" not in report["workflow"].faults


def test_12_the_rows_that_the_text_points_to_are_there():
    lesson = solved("12")
    assert lesson.failure.task.kind == "outage"
    assert "search_archive" in [call.tool for call in lesson.failure.trace.calls]
    paid = {each.task.kind: each.desk.orders.changes for each in lesson.careless_card.failures}
    assert len(paid["loop"]) > 1
    assert len(paid["refund"]) == 1
