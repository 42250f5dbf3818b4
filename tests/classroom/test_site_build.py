"""The site's own logic. The real build needs the registries: see tests/browser/test_site.py."""

import re
import sys
from dataclasses import replace
from importlib import import_module

import nbformat
import pytest

from react_kit.classroom.assignment import Assignment, find_assignments
from react_kit.classroom.site import building, programs
from react_kit.classroom.site.pages import Listing, write_pages
from react_kit.classroom.site.reading import as_page_to_read
from react_kit.cli import main
from react_kit.course.library import lessons


def own_lesson(name, opening):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(opening)])
    return Assignment(name, {name: nbformat.writes(notebook).encode()})


def contents(folder):
    files = (each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in files}


@pytest.fixture
def lite(monkeypatch):
    """Stands in for the downloads and JupyterLite's build."""
    pytest.importorskip("jupyterlite_pyodide_kernel")

    def build_lite(source, site, assignments):
        site.mkdir()
        (site / "jupyter-lite.json").write_text("{}")
        return {}

    module = import_module("react_kit.classroom.site.lite")
    monkeypatch.setattr(module, "build_lite", build_lite)
    monkeypatch.setattr(building, "check_prerequisites", lambda: None)
    return module


def test_every_lesson_is_listed_with_its_puzzle_and_length():
    listings = [Listing.of(each) for each in find_assignments()]
    for each in listings:
        assert each.title.startswith(f"{each.file[:2]} · ")
        assert each.puzzle.endswith((".", "?")) and "*" not in each.puzzle
        assert each.minutes >= 10


def test_a_lesson_with_no_heading_is_listed_by_its_file_name():
    listing = Listing.of(own_lesson("week 1.ipynb", "Hello."))
    assert (listing.title, listing.puzzle, listing.minutes) == ("week 1", "", None)


def test_titles_and_file_names_stay_text(tmp_path):
    write_pages(
        tmp_path, [Listing.of(own_lesson("a&b #1.ipynb", "# <b>Tags</b>\n\nIs 1 < 2 * 3 * 4?"))]
    )
    front = (tmp_path / "index.html").read_text("utf-8")
    assert "&lt;b&gt;Tags&lt;/b&gt;" in front and "<b>Tags" not in front
    assert "Is 1 &lt; 2 * 3 * 4?" in front
    assert "lab/index.html?path=a%26b%20%231.ipynb" in front
    assert 'href="read/a%26b%20%231.html"' in front
    assert (tmp_path / "read" / "a&b #1.html").is_file()


def test_a_lesson_that_cannot_run_says_why_and_offers_no_run(tmp_path):
    write_pages(tmp_path, [replace(Listing.of(own_lesson("a.ipynb", "# A")), lacks="mcp")])
    for page in "index.html", "read/a.html":
        html = (tmp_path / page).read_text("utf-8")
        assert "a browser cannot run mcp" in html and "lab/index.html" not in html


def test_lessons_are_grouped_by_part_and_linked_in_order(tmp_path):
    listings = [*map(Listing.of, find_assignments(["05", "06", "07"]))]
    write_pages(tmp_path, [*listings, Listing.of(own_lesson("13_mine.ipynb", "# Mine"))])
    front = (tmp_path / "index.html").read_text("utf-8")
    order = re.findall(r"<h2>(Part \d|Lessons)|<h3>(\d\d|Mine)", front)
    assert [*map("".join, order)] == ["Part 1", "05", "06", "Part 2", "07", "Lessons", "Mine"]
    assert "LICENSE.txt" in front and "MIT License" in (tmp_path / "LICENSE.txt").read_text()
    links = re.findall(
        r'href="(\d\d)[^>]*rel="(\w+)"', (tmp_path / "read" / listings[1].page).read_text("utf-8")
    )
    assert links == [("05", "prev"), ("07", "next")]


def test_a_page_to_read_drops_talk_of_jupyter_and_folds_a_predicted_output():
    words = "Short. To run it, press **Shift+Enter**. Go on. Or choose *Edit > Clear All*."
    hidden = {"hidden_outputs": [nbformat.v4.new_output("stream", text="forty-two")]}
    cells = [nbformat.v4.new_markdown_cell(words), nbformat.v4.new_code_cell("1", metadata=hidden)]
    page = as_page_to_read(nbformat.v4.new_notebook(cells=cells))
    assert "<p>Short. Go on.</p>" in page
    assert re.search(r"<details.*Show the output.*forty-two.*</details>", page, re.S)


def test_an_installed_copy_that_differs_from_the_clone_is_not_published(
    tmp_path, monkeypatch, capsys
):
    for name in "react_kit", "mock_data", "notebooks":
        (tmp_path / name).mkdir()
    lesson = tmp_path / "notebooks" / lessons()[0].name
    lesson.write_bytes(lessons()[0].read_bytes())
    monkeypatch.chdir(tmp_path)
    building.check_installed_kit_is_current()
    lesson.write_bytes(lesson.read_bytes().replace(b"loop", b"cycle"))
    assert main(["site", "site"]) == 2
    assert f'pip install -e "{tmp_path}"' in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_damaged_lesson_is_named():
    content = own_lesson("13.ipynb", "# Hi").files["13.ipynb"].replace(b"markdown", b"prose")
    with pytest.raises(ValueError, match=r"13\.ipynb is not a valid notebook"):
        Listing.of(Assignment("13.ipynb", {"13.ipynb": content}))


def test_all_that_is_missing_is_named_at_once(monkeypatch, tmp_path, capsys):
    monkeypatch.setitem(sys.modules, "jupyterlite_core", None)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["site", str(tmp_path / "site")]) == 2
    message = capsys.readouterr().err
    assert "jupyterlite-core" in message and "[site]" in message and "Node.js" in message
    assert not (tmp_path / "site").exists()


def test_a_program_that_fails_is_quoted(tmp_path):
    with pytest.raises(OSError, match=r"could not fetch:\s+no such version"):
        programs.run([sys.executable, "-c", "exit('no such version')"], tmp_path, "could not fetch")


@pytest.mark.parametrize(("name", "cause"), [(".", "holds other files"), ("notes", "is a file")])
def test_other_work_is_never_replaced(name, cause, tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["site", str(tmp_path / name), "--overwrite"]) == 2
    assert cause in capsys.readouterr().err
    assert contents(tmp_path) == {"notes": b"mine"}


def test_a_rebuild_must_be_asked_for_and_keeps_the_teachers_files(lite, tmp_path, capsys):
    assert main(["site", str(tmp_path), "--lesson", "1"]) == 0
    (tmp_path / "CNAME").write_text("course.example")
    assert main(["site", str(tmp_path), "--lesson", "2"]) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert main(["site", str(tmp_path), "--lesson", "2", "--overwrite"]) == 0
    kept = {".nojekyll", "CNAME", "index.html", "jupyter-lite.json", "read/02_tools.html"}
    kept.add("LICENSE.txt")
    assert set(contents(tmp_path)) == kept


def test_a_failed_rebuild_leaves_the_old_site(lite, monkeypatch, tmp_path):
    assert main(["site", str(tmp_path), "--lesson", "1"]) == 0
    before = contents(tmp_path)

    def fail(*_):
        raise OSError("no network")

    monkeypatch.setattr(lite, "build_lite", fail)
    assert main(["site", str(tmp_path), "--overwrite"]) == 2
    assert contents(tmp_path) == before
