"""Questions about a whole table, from the file to the answer. None means giving up."""

import pytest
from openpyxl import Workbook

from react_kit import Agent, KnowledgeBase, MockLLM, calculator

TRAILS = """Trail,Region,Distance (km),Ascent (m),Dogs allowed,Month,Largest town
Crow Edge,North,5.7,451,Yes,May,Orn
High Stile,North,14.5,950,No,June,Vel
Mill Tor,South,4.8,210,Yes,July,Tay"""
PLANETS = "Planet,Distance from the Sun (km),Rings\nOrn,58,No\nVel,108,Yes"
FILMS = "Name,Director,Runtime\nTides,Eva Lund,118\nMarrow,Raj Sen,141"
ORDERS = "order_id,customer,status\nA1001,Ada Lee,shipped\nA1002,Bo Ng,pending"


@pytest.mark.parametrize(
    ("table", "question", "answers"),
    [
        (TRAILS, "Which trail is the shortest?", ["Mill Tor"]),
        (TRAILS, "How many trails are in the North?", ["2"]),
        (TRAILS, "Are dogs allowed on High Stile?", ["no"]),
        (TRAILS, "Are dogs allowed on Mill Tor?", ["yes"]),
        (PLANETS, "Does Orn have rings?", ["no"]),
        (PLANETS, "Which planet is closest to the Sun?", ["Orn"]),
        (FILMS, "Which film has the longest runtime?", ["Marrow"]),
        (ORDERS, "What is the status of A1002?", ["pending"]),
        # Here it may give up, but must not answer another question.
        (TRAILS, "What is the biggest region?", [None]),
        (TRAILS, "Which region should I visit?", [None]),
        (TRAILS, "In which month is Mill Tor?", ["July", None]),
        (TRAILS, "Which region does Mill Tor cross?", ["South", None]),
        (TRAILS, "Where was the ascent lower, Crow Edge or High Stile?", ["Crow Edge", None]),
    ],
)
def test_answers(tmp_path, table, question, answers):
    path = tmp_path / "table.csv"
    path.write_text(table, encoding="utf-8")
    answer = Agent(MockLLM(), [KnowledgeBase.load(path).search, calculator]).run(question).answer
    assert (answer and answer.lower().split(",")[0]) in [each and each.lower() for each in answers]


def test_a_table_that_lost_a_row_is_not_counted_or_ranked(tmp_path):
    path = tmp_path / "towns.csv"
    path.write_text("Town,Population\nOrn,900\nVel,1,200\nTay,500\n", encoding="utf-8")
    kb = KnowledgeBase.load(path)
    assert "more rows" in kb.search("towns")
    agent = Agent(MockLLM(), [kb.search])
    assert agent.run("How many towns are there?").answer is None
    assert agent.run("Which town has the largest population?").answer is None
    assert agent.run("What is the population of Orn?").answer == "900"


def test_a_merged_cell_counts_for_each_of_its_rows(tmp_path):
    book = Workbook()
    for row in ["Towns"], ["Town", "Region"], ["Orn", "North"], ["Vel"], ["Mur"], ["Tay", "South"]:
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("B3:B5")
    book.save(tmp_path / "towns.xlsx")
    agent = Agent(MockLLM(), [KnowledgeBase.load(tmp_path / "towns.xlsx").search])
    assert agent.run("How many towns are in the North?").answer == "3"
