import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from react_kit.files import FileError, folders
from react_kit.files.pages import read_pages


def test_json(pages):
    text = r"""{
        "Aldwen": "A long\nriver.\n\nIt floods.",
        "Ce\u0301lune": {"length_km": 57.50, "towns": ["A", "B"], "tidal": true, "mouth": null},
        "Brusk": ["One.", "Two."],
        "Aldwen": "Again."
    }"""
    assert pages("a.json", text) == {
        "Aldwen": "A long river.\nIt floods.\nAgain.",
        "Célune": "Length: 57.50 km. Towns: A, B. Tidal: yes.",
        "Brusk": "One.\nTwo.",
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"a": "b"\n"c": "d"}', "line 3: this is not valid JSON"),
        ('["a"]', "needs a title"),
        ('{" ": "b"}', "needs a title"),
        ("{}", "no text"),
        pytest.param("[" * 200_000, "nested too deeply", id="deep"),
        pytest.param("[" + "1," * 1_000_001, "limit of 1,000,000 items", id="long"),
    ],
)
def test_json_refusals(refusal, text, message):
    assert message in refusal("a.json", text)


@pytest.mark.parametrize("kind", ["md", "txt", "csv", "tsv", "json"])
@pytest.mark.parametrize("content", ["", "\ufeff \r\n"])
def test_empty_files(refusal, kind, content):
    assert "Fill it in" in refusal(f"a.{kind}", content)


def test_a_folder_is_read_in_order_and_titles_merge(save, tmp_path):
    save("B.TSV", "River\tLength (km)\nALDWEN\t184")
    save("a/z.md", "# Aldwen\nFirst.")
    save("a b.txt", "aldwen\nSecond.")
    save("c/E\u0301vrane.md", "A city.")
    for clutter in [".DS_Store", ".git/x", "__MACOSX/a.md", "Thumbs.db", "Desktop.ini", "~$a.docx"]:
        save(clutter, b"\0")
    assert list(read_pages(tmp_path)[0].items()) == [
        ("Aldwen", "First.\nSecond.\nRiver: ALDWEN. Length: 184 km."),
        ("Évrane", "A city."),
    ]


def test_what_cannot_be_read_is_left_out_of_a_folder_but_refused_by_name(save, tmp_path):
    save("a.md", "Fine.")
    broken, picture = save("b.json", "{"), save("more/map.png", b"PNG")
    pages, reports = read_pages(tmp_path)
    assert pages == {"a": "Fine."}
    assert [each.left_out[0][:17] for each in reports[1:]] == [
        "line 1: this is n",
        "this kind of file",
    ]
    for path in broken, picture, picture.parent:
        with pytest.raises(FileError, match=r"b\.json, line 1|map\.png: this kind of file"):
            read_pages(tmp_path / "a.md", path)


def test_several_paths_and_each_file_once(save, tmp_path):
    paths = save("a.md", "One."), save("b.txt", "Two."), tmp_path
    assert read_pages(*paths)[0] == {"a": "One.", "b": "Two."}


@pytest.mark.parametrize("around", ["%s", '{"towns": %s}'])
def test_a_json_list_of_records_is_a_table(pages, around):
    records = '[{"name": "Orn", "size": 1.250}, {"name": "Vel", "mayor": {"age": 40}}]'
    assert pages("a.json", around % records) == {
        "Orn": "Name: Orn. Size: 1.250.",
        "Vel": "Name: Vel. Mayor age: 40.",
    }


def test_nothing_to_read(tmp_path):
    for path, message in [(tmp_path, "no files"), (tmp_path / "gone", "no such"), ("", "empty")]:
        with pytest.raises(FileError, match=message):
            read_pages(path)


def test_home_is_expanded(save, tmp_path, monkeypatch):
    save("kb/a.md", "Fine.")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    assert read_pages("~/kb")[0] == {"a": "Fine."}


@pytest.mark.skipif(os.name == "nt", reason="links need special rights on Windows")
def test_links(save, tmp_path):
    save("a.md", "Fine.")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert read_pages(tmp_path)[0] == {"a": "Fine."}
    (tmp_path / "broken.md").symlink_to(tmp_path / "gone")
    assert "no such file" in read_pages(tmp_path)[1][1].left_out[0]


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_FOLDER_BYTES"])
def test_folder_limits(save, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(folders, limit, 2)
    for name in "abc":
        save(f"{name}.md", "Fine.")
    with pytest.raises(FileError, match="over the limit"):
        read_pages(tmp_path)


BITS = [
    *'#*_`|-=>[]()<,;:."\\\t \n\n\n',
    "\n|-|-|\n",
    "a",
    "B",
    "id",
    "1",
    "234",
    "é",
    "```",
    "E+5",
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None)
@given(st.lists(st.sampled_from(BITS), max_size=60), st.sampled_from(["md", "txt", "csv"]))
def test_any_file_gives_tidy_pages_or_a_message(pages, bits, kind):
    try:
        found = pages(f"a.{kind}", "".join(bits))
    except FileError as error:
        assert f"a.{kind}" in str(error)
    else:
        assert found
        for title, text in found.items():
            assert title.strip() == title != ""
            assert "\n\n" not in text
