import pytest


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("One\nline.  \nStill.\n\nNext.", "One line. Still.\nNext."),
        ("**Bold *and* more**, _it_, ***all*** ~~old~~", "Bold and more, it, all"),
        ("**two\nlines**", "two lines"),
        (
            "2*3*4, 2 * 3 * 4, a_b_c, a < b, R&D, x[i][j]",
            "2*3*4, 2 * 3 * 4, a_b_c, a < b, R&D, x[i][j]",
        ),
        (r"`*a* <b>` \*b\* &amp; `&amp;` caf&eacute;", "*a* <b> *b* & &amp; café"),
        ("[a](http://x/y_(z)) [![b](b.png)](u) [c][1]\n\n[1]: http://x", "a b c"),
        ("See <http://x.org> and [[Brusk|it]].[1] So.[^n]", "See http://x.org and it. So."),
        ('<span class="x">a</span><br>b', "a b"),
        (
            "Towns:\n- one\n  more\n  * [x] two\n\n1. three\n2) four",
            "Towns:\none more\ntwo\nthree\nfour",
        ),
        (
            "Its height is\n212. It opened in\n1958. Yes.",
            "Its height is 212. It opened in 1958. Yes.",
        ),
        ("> Quoted\n> > words.\n>\n> - item", "Quoted words.\nitem"),
        ("A <!-- no --> b.\n\n<!--\n## Hidden\n-->\n`<!--`", "A b.\n<!--"),
        ("Code:\n```\n# no heading\n```\nEnd.", "Code:\n# no heading\nEnd."),
        ("A sentence.\n---\nMore.\n\n* * *", "A sentence.\nMore."),
        ("**Size:** 4\n**Mouth:** the sea", "Size: 4\nMouth: the sea"),
        ("\tIn\xa0dent\u200bed.", "In dented."),
    ],
)
def test_markup_goes_and_words_stay(pages, markdown, text):
    assert pages("a.md", "## Aldwen\n" + markdown) == {"Aldwen": text}


@pytest.mark.parametrize(
    "heading",
    ["# C#", "## C# ##", "##C#", "##\xa0**C#**", "## C#:", "C#\n===", "C#\n--", "\ufeff # C#"],
)
def test_headings(pages, heading):
    assert pages("a.md", heading + "\nIt is a language.") == {"C#": "It is a language."}


ALDWEN, BRUSK = "The Aldwen is a river.", "Brusk is long."
TWO = {"Aldwen": ALDWEN, "Brusk": BRUSK}


@pytest.mark.parametrize(
    "layout",
    [
        "## Aldwen\n{}\n## Brusk\n{}",
        "# Aldwen\n{}\n# Brusk\n{}",
        "Aldwen\n---\n{}\nBrusk\n---\n{}",
        "# Rivers\n## Aldwen\n{}\n## Brusk\n{}",
        "# Geography\n## Aldwen\n{}\n# History\n## Brusk\n{}",
        "# Atlas\n## Geography\n### Aldwen\n{}\n## History\n### Brusk\n{}",
        "# Atlas\n## Rivers\n### Aldwen\n{}\n### Brusk\n{}",
        "---\nauthor: Me\n---\n## Aldwen\n{}\n## Brusk\n{}",
        "```markdown\n## Aldwen\n{}\n## Brusk\n{}\n```",
    ],
)
def test_many_articles_in_a_file(pages, layout):
    assert pages("a.md", layout.format(ALDWEN, BRUSK)) == TWO


@pytest.mark.parametrize(
    ("markdown", "found"),
    [
        (
            "# Orvessa\nOrvessa is small.\n## History\nIt is old.\n## Fishing\nFishing is big.",
            {"Orvessa": "Orvessa is small.\nHistory\nIt is old.\nFishing\nFishing is big."},
        ),
        (
            "# Orvessa\nOrvessa is small.\n## Kings\nThe kings left.\n## Wars\nIt won.",
            {"Orvessa": "Orvessa is small.\nKings\nThe kings left.\nWars\nIt won."},
        ),
        (
            "# Orvessa\n## Geography\nIt is flat.\n## Kings\nIt had two.",
            {"Orvessa": "Geography\nIt is flat.\nKings\nIt had two."},
        ),
        (
            "## Aldwen\nIt is long.\n### Floods\nMany.\n## Brusk\nIt is short.",
            {"Aldwen": "It is long.\nFloods\nMany.", "Brusk": "It is short."},
        ),
        (
            "# Rivers\nFor class 7.\n## Aldwen\nIt is long.\n## Brusk\nA river.",
            {"Rivers": "For class 7.", "Aldwen": "It is long.", "Brusk": "A river."},
        ),
        (
            f"# Orvessa\nOrvessa is wet.\n## Aldwen\n{ALDWEN}\n## Brusk\n{BRUSK}\n## Notes\nMine.",
            {"Orvessa": "Orvessa is wet.\nNotes\nMine.", **TWO},
        ),
        (
            f"# Rivers\n## Introduction\nHello.\n## Aldwen\n{ALDWEN}\n## Sources\nMaps.",
            {"Introduction": "Hello.", "Aldwen": ALDWEN, "Sources": "Maps."},
        ),
        (
            "# Subjects\n## History\nHistory is the past.\n## Maths\nMaths is exact.",
            {"History": "History is the past.", "Maths": "Maths is exact."},
        ),
        ("It is a city.", {"Port Ysolm": "It is a city."}),
        ("It is a city.\n## History\nOld.", {"Port Ysolm": "It is a city.\nHistory\nOld."}),
        ('---\ntitle: "Calduin"\n---\nIt is a city.', {"Calduin": "It is a city."}),
        (f"## Aldwen\n{ALDWEN}\n## Brusk", {"Aldwen": ALDWEN, "Brusk": ""}),
    ],
)
def test_articles_and_sub_sections(pages, markdown, found):
    assert pages("Port_Ysolm.md", markdown) == found


def test_a_table_of_entities(pages):
    table = "## Rivers\n| River | Length (km) |\n|:--|--:|\n| **Aldwen** | 1,840 |\n| A\\|B | |"
    assert pages("a.md", table) == {
        "Aldwen": "River: Aldwen. Length: 1840 km.",
        "A|B": "River: A|B.",
    }


@pytest.mark.parametrize(
    "top",
    [
        "| Property | Value |\n|---|---|\n| Capital | Calduin |",
        "| | |\n|-|-|\n| Capital: | Calduin |",
        "Capital | Calduin\n--- | ---",
    ],
)
def test_a_table_of_attributes(pages, top):
    assert pages("a.md", f"# Orvessa\nIt is small.\n{top}\n| Area (km²) | 8,400 |\n\nEnd.") == {
        "Orvessa": "It is small.\nCapital: Calduin. Area: 8400 km².\nEnd."
    }


@pytest.mark.parametrize(
    ("markdown", "message"),
    [
        ("# A\n\n<!-- open\n# B", "line 3: the comment is never closed"),
        ("---\na: b\n---\n```\n# B", "line 4: the code block is never closed"),
        ("A|B\n-|-\nx|1|2", "line 3: in this row, '2' is in column 3"),
        ("# " + "word " * 70, "line 1: the title"),
        ("# Only a title\n<!-- todo -->", "no text"),
    ],
)
def test_refusals(refusal, markdown, message):
    assert message in refusal("a.md", markdown)


@pytest.mark.parametrize(
    "layout",
    [
        "Aldwen\n{}\n\nBrusk\n{}",
        "Aldwen\n\n{}\n\n\nBrusk\n\n{}\n",
        "Aldwen\n{}\nBrusk\n{}",
        "Aldwen:\n{}\n\nBrusk:\n{}",
        "Aldwen\n------\n{}\n\nBrusk\n------\n{}",
        "## Aldwen\n{}\n## Brusk\n{}",
    ],
)
def test_text_with_title_lines(pages, layout):
    assert pages("a.txt", layout.format(ALDWEN, BRUSK)) == TWO


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("It is the capital of\nOrvessa.", {"Port Ysolm": "It is the capital of Orvessa."}),
        ("Many ships\nsail here.", {"Port Ysolm": "Many ships sail here."}),
        ("Size: 4\nMayor: Dessa", {"Port Ysolm": "Size: 4\nMayor: Dessa"}),
        ("Towns:\n- Calduin", {"Port Ysolm": "Towns:\nCalduin"}),
        ("Aldwen\nIt is long.\n\nHistory\nOld.", {"Aldwen": "It is long.\nHistory\nOld."}),
        ("Aldwen\n184 km long.", {"Aldwen": "184 km long."}),
    ],
)
def test_text_lines_that_may_be_titles(pages, text, found):
    assert pages("Port_Ysolm.txt", text) == found


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("It has 500<sup>2</sup> inns[^1] and 20[3] mills.", "It has 500 inns and 20 mills."),
        ("It covers 10<sup>3</sup> km<sup>2</sup>.", "It covers 10^3 km2."),
        ("It has ~~500~~ <del>700</del> 900 inns.", "It has 900 inns."),
    ],
)
def test_marks_and_struck_out_text_are_no_part_of_a_figure(pages, written, read):
    assert pages("Orn.md", written) == {"Orn": read}
