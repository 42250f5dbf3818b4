import re
from importlib.resources import files

import pytest

from react_kit import Agent, KnowledgeBase, MockLLM, ToolError


@pytest.fixture
def kb():
    return KnowledgeBase(
        {
            "Évreux": "Évreux is a town. Its mayor is Ada Orrin.",
            "The Long Tide": "The Long Tide is a novel. It has 90 pages. Ada Orrin wrote it.",
            "C": "C is a language.",
            "C++": "C++ is a bigger language.",
            "Log": "It starts here. " + "The sea was calm. " * 200 + "The cook is Bo. It ends.",
            "Mars": "Planet: Mars. Moons: 2.",
            "Venus": "Planet: Venus. Moons: 0.",
        }
    )


@pytest.mark.parametrize(
    ("query", "title"),
    [("mayor of evreux", "Évreux"), ("long tide", "The Long Tide"), ("C++", "C++"), ("c", "C")],
)
def test_search_finds_the_page_that_a_query_names(kb, query, title):
    assert kb.search(query).startswith(f"[{title}] ")


def test_a_name_with_no_page_gives_the_sentences_that_mention_it(kb):
    assert sorted(re.findall(r"\[(.*?)\]", kb.search("Ada Orrin"))) == ["The Long Tide", "Évreux"]


def test_a_miss_gives_similar_titles(kb):
    assert kb.search("Evreus") == 'Nothing matches "Evreus". Similar titles: [Évreux].'


@pytest.mark.parametrize("query", ["what's", 'a "b', "x AND", "NEAR(", "title:*", "the", "\ud800x"])
def test_no_query_is_taken_for_syntax(kb, query):
    assert kb.search(query).startswith("Nothing matches")


@pytest.mark.parametrize("query", ["", "?", "word " * 61])
def test_a_query_outside_the_limits_is_refused(kb, query):
    with pytest.raises(ToolError, match="1 to 60 words"):
        kb.search(query)


def test_a_long_page_is_cut_to_what_was_asked(kb):
    assert "cook" not in kb.search("Log")
    assert "The cook is Bo." in kb.search("cook of the Log")
    assert len(kb.search("cook of the Log")) < 1200
    assert kb.lookup("log", "cooks") == "[Log] … The cook is Bo. …"
    assert kb.lookup("Log", "whale").startswith("Nothing on the page")


def test_a_table_can_be_listed(kb):
    assert kb.search("planets").splitlines()[0] == 'All 2 entries for "planets":'


def test_edits_reach_the_search_and_leave_other_copies_alone(kb):
    edited = kb.copy()
    for _ in range(2):  # As when a cell is run twice.
        edited.edit("evreux", "Ada Orrin", "Ada Orrin Junior")
        edited.add("Évreux", "It lies on the Iton.")
    assert (
        edited["Évreux"] == "Évreux is a town. Its mayor is Ada Orrin Junior.\nIt lies on the Iton."
    )
    assert edited.search("Iton").startswith("[Évreux]")
    assert kb.search("Iton").startswith("Nothing")
    with pytest.raises(ValueError, match="does not say 'village'"):
        edited.edit("Évreux", "village", "city")


def test_titles_and_text_stay_text_when_browsed():
    assert "<script>" not in KnowledgeBase({"<script>a": "<script>b"})._repr_html_()


def test_the_bundled_articles_link_up():
    kb = KnowledgeBase.load()
    agent = Agent(MockLLM(), [kb.search])
    countries = [title for title in kb if " is a country" in kb[title]]
    assert len(kb) >= 80
    assert len(countries) >= 30
    for country in countries:
        assert agent.run(f"What is the population of the capital of {country}?").answer, country


def test_a_cell_that_adds_and_edits_can_be_run_again(kb):
    def cell(kb, value):
        kb.add("Tarn", "Tarn has 8,400 inhabitants.")
        kb.edit("Tarn", "8,400", value)

    cell(kb, "9,100")
    kb.add("Tarn", "Its mayor is Al.")
    kb.edit("Tarn", "Al", "Bo")
    for each in kb, kb.copy():
        for value in "9,100", "9,100", "7,000":
            cell(each, value)
            assert each["Tarn"] == f"Tarn has {value} inhabitants.\nIts mayor is Bo."
    assert kb.search("9,100").startswith("Nothing")


@pytest.mark.parametrize(
    ("edits", "text"),
    [
        ([("red", "pink"), ("red", "grey")], "grey blue\ngreen"),
        ([("red", "red hot"), ("red", "red ink")], "red ink blue\ngreen"),
        ([("red", "pink"), ("blue", "tan"), ("red", "grey")], "grey tan\ngreen"),
        ([("red", "pink"), ("pink", "grey")] * 2, "grey blue\ngreen"),
        ([("red", "pink"), ("pink", "red"), ("red", "pink")], "pink blue\ngreen"),
        ([("red", "pink"), ("blue", "red"), ("red", "grey")], "pink grey\ngreen"),
        ([("red ", "")] * 2, "blue\ngreen"),
        ([("blue\ngreen", "teal")] * 2, "red teal"),
    ],
)
def test_a_second_edit_of_the_same_words_replaces_the_first(edits, text):
    kb = KnowledgeBase({"Paint": "red blue"})
    kb.add("Paint", "green")
    for old, new in edits:
        kb.edit("Paint", old, new)
    assert kb["Paint"] == text


def test_a_question_in_other_words_finds_its_passage(kb):
    assert "Ada Orrin wrote it" in kb.search("Which novel was it that Ada Orrin once wrote?")
    for absent in "mayor of Atlantis", "town mayor of atlantis", "Which novel has pages by Bo Zed?":
        assert kb.search(absent).startswith("Nothing matches")


def test_a_table_is_listed_by_its_file_name_or_any_column(tmp_path):
    (tmp_path / "about.md").write_text("# Rex\nRex is a dog.")
    (tmp_path / "pets.csv").write_text("Name,Legs\nRex,4\nPip,2")
    (tmp_path / "people.csv").write_text("Name,Hobby\nAda,chess\nBo,golf")
    kb = KnowledgeBase.load(tmp_path)
    rows = ["[Rex] Name: Rex. Legs: 4.", "[Pip] Name: Pip. Legs: 2."]
    for query in "pets", "pet", "legs":
        assert kb.search(query).splitlines() == [f'All 2 entries for "{query}":', *rows]
    assert kb.search("hobbies").startswith("All 2 entries")


def test_it_shows_what_it_made_of_each_file(tmp_path, caplog):
    (tmp_path / "a.csv").write_bytes("Town,Size\nÉlan,1\nVel,2\nTotal,3".encode("cp1252"))
    (tmp_path / "b&c.md").write_text("Fine.")
    kb = KnowledgeBase.load([tmp_path / "a.csv", tmp_path / "b&c.md"])
    assert repr(kb).splitlines()[1] == (
        "  File: a.csv; Pages: 2 (Élan, Vel); Title column: Town; Encoding: Windows-1252; "
        "Left out: line 4: the totals row 'Total'"
    )
    assert "b&amp;c.md" in kb._repr_html_()
    assert "a.csv: line 4: the totals row" in caplog.text


def test_the_glossary_defines_each_of_its_terms_in_full():
    kb = KnowledgeBase.load()
    agent = Agent(MockLLM(), [kb.search])
    glossary = KnowledgeBase.load(str(files("react_kit.mock_data") / "articles" / "glossary.md"))
    for term in glossary:
        definition = kb[term].partition(" is ")[2].partition(".")[0].removeprefix("the ")
        for question in f"What is {term}?", f"What does {term.lower()} mean?":
            assert agent.run(question).answer == definition, question
