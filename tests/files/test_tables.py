from datetime import date

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from react_kit.files.pages import read_pages
from react_kit.files.tables import csv_tables

CLEAN = "River,Length (km),Main city\nAldwen,184.5,Calduin\nCélune,1057,Évrane\n"
PAGES = {
    "Aldwen": "River: Aldwen. Length: 184.5 km. Main city: Calduin.",
    "Célune": "River: Célune. Length: 1057 km. Main city: Évrane.",
}
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
AS_SAVED = {
    "clean": CLEAN,
    "excel": SEMICOLONS.replace("\n", "\r\n").encode("cp1252"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "bom and sep": "\ufeffsep=;\n" + SEMICOLONS,
    "thousands points": SEMICOLONS.replace("1057", "1.057"),
    "thousands spaces": SEMICOLONS.replace("1057", "1\u202f057"),
    "thousands commas": CLEAN.replace("1057", '"1,057"'),
    "exponent": CLEAN.replace("1057", "1.057E+03"),
    "title": "Rivers\n\n" + CLEAN,
    "padded title": "Rivers,,\n,,\n" + CLEAN,
    "title with a comma": "Rivers, 2024\n" + CLEAN,
    "comma title above semicolons": "Rivers, lakes, seas\n" + SEMICOLONS,
    "export notes": "# Made by us, today\nExported:,today\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,\n \n"),
    "empty columns": "".join(f",{line.replace(',', ',,')},\n" for line in CLEAN.splitlines()),
    "spaces": CLEAN.replace(",", " ,\xa0").replace("Main city", ' "Main\xa0 city" '),
    "decomposed": CLEAN.replace("é", "e\u0301"),
    "square brackets": CLEAN.replace("(km)", "[km]"),
    "snake case": CLEAN.replace("River,Length (km),Main city", "river,length_km,main_city"),
    "units in cells": CLEAN.replace("184.5", "184.5 km"),
    "pandas index": "," + CLEAN.replace("Aldwen", "0,Aldwen").replace("Célune", "1,Célune"),
    "repeated header": CLEAN.replace("Célune", "River,Length (km),Main city\nCélune"),
    "from a chat": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("name", AS_SAVED)
def test_as_people_save_it(pages, name):
    assert pages("rivers.CSV", AS_SAVED[name]) == PAGES


def test_cells_are_left_as_written():
    text = 'Quiz\nquestion,answer\n"What is 1,5; or ""x""\nplus 1?","1,200"\n\nWho?\n'
    (table,) = csv_tables(text, "tasks.csv")
    assert table.header == ["question", "answer"]
    assert table.rows == [(3, ['What is 1,5; or "x" plus 1?', "1,200"]), (6, ["Who?", ""])]


def test_semicolons_inside_cells():
    (table,) = csv_tables("River,Towns\nAldwen,a;b;c\nBrusk,d;e;f\n", "a.csv")
    assert table.rows[0].cells == ["Aldwen", "a;b;c"]


@pytest.mark.parametrize(
    ("name", "cell", "field"),
    [
        ("Length (km)", "about 184", " Length: about 184 km."),
        ("Length (km)", "3-4", " Length: 3-4 km."),
        ("Length (km)", "12 miles", " Length (km): 12 miles."),
        ("Length in km", "5", " Length: 5 km."),
        ("area_sq_km", "5", " Area: 5 sq km."),
        ("number_of_days", "5", " Number of days: 5."),
        ("Low (°C)", "−4", " Low: -4 °C."),
        ("Forest (%)", "12", " Forest: 12%."),
        ("Population (millions)", "2.2", " Population: 2.2 million."),
        ("Population (2020)", "5", " Population (2020): 5."),
        ("Capital (official)", "Sucre", " Capital (official): Sucre."),
        ("pH", "7.10", " pH: 7.10."),
        ("Opened", "31.01.2024", " Opened: 31.01.2024."),
        ("Code", "007", " Code: 007."),
        ("Owner", "Tamsk Inc.", " Owner: Tamsk Inc."),
        ("Length (km)", "", ""),
        ("Length (km)", "#N/A", ""),
    ],
)
def test_fields(pages, name, cell, field):
    assert pages("a.csv", f"River,{name}\nAldwen,{cell}\n") == {"Aldwen": "River: Aldwen." + field}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('N,V\nA,1.234\nB,"1,234"', ["1.234", "1234"]),
        ("N;V\nA;1,234\nB;0,5", ["1.234", "0.5"]),
        ("N;V\nA;1.234\nB;1.200.000", ["1234", "1200000"]),
        ("N\tV\nA\t1,234\nB\t2.5", ["1234", "2.5"]),
        ('N,V\nA,"1,234"\nB,"2,5"', ["1.234", "2.5"]),
        ("N;W;V\nA;2,5;1.234\nB;1;1.234,5 kg", ["1234", "1234.5 kg"]),
    ],
)
def test_the_table_settles_the_decimal_mark(pages, text, values):
    assert [page.split("V: ")[1][:-1] for page in pages("a.csv", text).values()] == values


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("id,River\n17,Aldwen", {"Aldwen": "River: Aldwen. Id: 17."}),
        ("river_id,River\nR7,Aldwen", {"Aldwen": "River: Aldwen. River id: R7."}),
        ("#,River\n4,Aldwen", {"Aldwen": "River: Aldwen."}),
        ("Pos,River\n1,Aldwen", {"Aldwen": "River: Aldwen. Pos: 1."}),
        ("id,Size\nAldwen,4", {"Aldwen": "Id: Aldwen. Size: 4."}),
        (",Size\nAldwen,4", {"Aldwen": "Name: Aldwen. Size: 4."}),
        ("Country,Name\nOrvessa,Aldwen", {"Aldwen": "Name: Aldwen. Country: Orvessa."}),
        ("Size (km),River\n4,Aldwen", {"Aldwen": "River: Aldwen. Size: 4 km."}),
        ("Room,Teacher\n101,Dessa", {"101": "Room: 101. Teacher: Dessa."}),
        ("Year,Event\n1922,Freedom", {"1922": "Year: 1922. Event: Freedom."}),
        ("order_id,Buyer\nA17,Ada", {"A17": "Order id: A17. Buyer: Ada."}),
        ("Town,1990\nCalduin,5", {"Calduin": "Town: Calduin. 1990: 5."}),
    ],
)
def test_the_entity_column(pages, text, found):
    assert pages("a.csv", text) == found


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('N,V\nA,"open\nB,2', "line 2: a cell opens with a quote"),
        ("Aldwen,184\nBrusk,342", "line 1: the header holds the number 184"),
        ("N,V\n", "no rows follow"),
        ("Aldwen\nBrusk\n", "two or more columns"),
        (" \n\n", "nothing in the file"),
        pytest.param("N," + "v" * 301 + "\nA,1", "over 300 characters", id="long name"),
        pytest.param("a," * 2000 + "\nA,1" * 2000, "limit of 2,000,000 cells", id="many cells"),
    ],
)
def test_refusals(refusal, text, message):
    assert message in refusal("a.csv", text)


@pytest.mark.parametrize(
    ("name", "cell", "field"),
    [
        ("GDP ($bn)", "12", "GDP: $12 billion."),
        ("GDP ($bn)", "$12", "GDP: $12 billion."),
        ("GDP ($bn)", "12bn", "GDP: $12 billion."),
        ("GDP (£m)", "5m", "GDP: £5 million."),
        ("GDP (£m)", "about 5", "GDP: about £5 million."),
        ("GDP (€ million)", "12", "GDP: €12 million."),
        ("GDP (USD millions)", "12", "GDP: 12 million USD."),
        ("GDP (EURm)", "12", "GDP: 12 million EUR."),
        ("GDP ($000)", "12", "GDP: $12 thousand."),
        ("GDP in $bn", "12", "GDP: $12 billion."),
        ("sales_usd_bn", "12", "Sales: 12 billion USD."),
        ("Cost", "£3m", "Cost: £3 million."),
        ("People (000s)", "12", "People: 12 thousand."),
        ("People (millions) (2020)", "12", "People (2020): 12 million."),
        ("Fans (million Europeans)", "12", "Fans: 12 million Europeans."),
        ("Height (m)", "12", "Height: 12 m."),
        ("Height", "12m", "Height: 12m."),
        ("Price ($/m)", "12", "Price: 12 $/m."),
        ("Cases (per million)", "12", "Cases: 12 per million."),
        ("Cases per 100 000", "12", "Cases per 100 000: 12."),
        ("Cases (100 000)", "12", "Cases (100 000): 12."),
    ],
)
def test_scales(pages, name, cell, field):
    assert pages("a.csv", f"Land,{name}\nOrn,{cell}\n") == {"Orn": f"Land: Orn. {field}"}


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("Surname,Forename\nLee,Ada\n,Bo", ["Ada Lee", "Bo"]),
        ("Name,Surname\nAda,Lee\nBo Ray,Ray", ["Ada Lee", "Bo Ray"]),
        ("Book,First name,Last name\nTides,Ada,Lee", ["Tides"]),
        ("Year,Land,Size\n2000,Orn,1\n2000,Vel,2\n2020,Orn,3", ["Orn", "Vel"]),
        ("Year,Winner,Score\n2000,Orn,1\n2020,Orn,3", ["2000", "2020"]),
    ],
)
def test_titles_that_are_not_just_the_first_column(pages, text, titles):
    assert list(pages("a.csv", text)) == titles


def test_one_remake_leaves_the_other_films_their_years(pages):
    found = pages("a.csv", "Film,Year,Star\nTides,1980,Al\nTides,2020,Bo\nFog,1990,Cy\nIce,1991,Di")
    assert found["Tides"] == "Film: Tides.\nStar (2020): Bo. Star (1980): Al."
    assert found["Fog"] == "Film: Fog. Year: 1990. Star: Cy."


@pytest.mark.parametrize(
    ("text", "titles", "why"),
    [
        ("N;V\nA;5\nB;1.234", "A B", "line 3: 1.234 could mean 1.234 or 1234"),
        ('N,W,V\nA,"2,5","1,234"', "A", "line 2: 1,234 could mean"),
        ("N,V\nA,1,200\nB,3", "B", "line 2: in this row, '200' is in column 3"),
        ("N,V,\nA,1,check\nB,3,", "A B", "line 2: 'check' is in column 3"),
        ("N,V\nA,1\nB,2\nTotal,3", "A B", "line 4: the totals row 'Total'"),
        ("Town,V\nAll towns,9\nA,1\nB,2", "A B", "line 2: the totals row 'All towns'"),
        ("N,V\nA,1\nB,2\nAll of Orn,3", "A B", "line 4: the totals row"),
        ("N,V\nA,1\nB,2\n\nSource: the census", "A B", "line 5: the note 'Source: the census'"),
    ],
)
def test_what_is_left_out_is_reported(report, text, titles, why):
    found = report("a.csv", text)
    assert found.pages == titles.split()
    assert [each[: len(why)] for each in found.left_out] == [why]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("School,Size\nOak,1\nElm,2\nAll Saints,7", "School: All Saints. Size: 7."),
        ("River,Length\nOrn,9\n\nPeak,Height (m)\nZed,3", "Peak: Zed. Height: 3 m."),
        ("River,Length\nOrn,9\nPeak,Height (m)\nZed,3", "Peak: Zed. Height: 3 m."),
        ("Land,Capital\nOrn,Vel\n\nRivers\nRiver,Mouth\nZed,Yak", "River: Zed. Mouth: Yak."),
        ("River,Length\nOrn,9\n\nVel,unknown\nZed,3", "River: Zed. Length: 3."),
        ("Item,Weight,Unit\nOrn,900,g\nVel,2,kg", "Item: Vel. Weight: 2 kg. Unit: kg."),
        ("Nurse,Age,Unit\nAda,40,Surgery", "Nurse: Ada. Age: 40. Unit: Surgery."),
        ("River,Length\n,km\nOrn,3", "River: Orn. Length: 3 km."),
        ("Town,Population\nYak,12k", "Town: Yak. Population: 12 thousand."),
        ("Runner,Race\nAda,10k", "Runner: Ada. Race: 10k."),
        (
            "People in thousands\nTown,People,Inns\nOrn,6,2",
            "Town: Orn. People: 6 thousand. Inns: 2.",
        ),
        ("Firm,Sales\nOrn,6\nAll figures in £m", "Firm: Orn. Sales: £6 million."),
        ("Million sellers\nSong,Weeks\nOrn,6", "Song: Orn. Weeks: 6."),
        ("Town,Size,Grade\nOrn[1],500²,A*", "Town: Orn. Size: 500. Grade: A*."),
        ("Town,Size\nOrn,1\nVel,2\n–,3", "Town: Row 3. Size: 3."),
        ("sex,age\n0,41\n1,41\n1,50\n0,50", "Row: Row 4. Sex: 0. Age: 50."),
    ],
)
def test_shapes(pages, text, last):
    assert list(pages("a.csv", text).values())[-1] == last


def test_a_workbook(tmp_path):
    book = Workbook()
    sheet = book.active
    sheet.append(["Towns"])
    sheet.append(["Town", "Founded", "Forest", "Budget", "Walled", "Mayor", "Twice"])
    sheet.append(["Orn", date(1901, 2, 3), 0.1 + 0.025, 1200.5, True, "Al", "=D3*2"])
    sheet["C3"].number_format, sheet["D3"].number_format = "0.0%", "[$€-407]#,##0.00"
    sheet["F3"].font = Font(strike=True)
    book.create_sheet("Notes").append(["Ask Bo"])
    book.create_sheet("Old").append(["Town", "Size"])
    book["Old"].sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    pages, (report,) = read_pages(tmp_path / "a.xlsx")
    assert pages == {
        "Orn": "Town: Orn. Founded: 1901-02-03. Forest: 12.5%. Budget: €1200.5. Walled: yes."
    }
    assert [each[:30] for each in report.left_out] == [
        "sheet Sheet, line 3: a formula",
        "sheet Notes: no row names two ",
    ]


def test_a_damaged_workbook(refusal):
    assert "damaged" in refusal("a.xlsx", b"PK")
