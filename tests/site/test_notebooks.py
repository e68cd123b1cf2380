import json
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell
from small_book import SmallBook

from attnbook.book import Book
from attnbook.site.notebooks.notebook import Notebook

PLOT = """
import matplotlib.pyplot as plt
plt.plot([0, 1], "o-", color="tab:red")
plt.title("<b>")
plt.show()
"""
PROSE = (
    "# Title {#top}\n\nIt is $[1, 2]$<!-- =x -->, see [the hull](../context-vector.md#hull), "
    "[home](../index.md), [the next](next.ipynb) and [a paper](https://example.org/a.md)."
)
MORE = "## More {#more}\n\n$x = 0.5$<!-- =small.half -->, in [](../zebra.md#fig-first)."


def notebook(root, *cells, prose=PROSE, language="en"):
    SmallBook(root).add_notebook(*cells, prose=prose, languages=[language])
    return Notebook(Book(root), root / f"docs/{language}/notebooks/notes.ipynb")


TASK = "def half(x):\n    ### BEGIN SOLUTION\n    return x / 2\n    ### END SOLUTION"
TEST = "assert half(0) == 0\n### BEGIN HIDDEN TESTS\nassert half(2) == 1\n### END HIDDEN TESTS"


def assignment_cells(task=TASK):
    return [
        new_markdown_cell("Write it.", metadata={"tags": ["exercise-only"]}),
        new_code_cell(task, metadata={"nbgrader": {"solution": True}}),
        new_code_cell(TEST, metadata={"nbgrader": {"grade": True}, "tags": ["exercise-only"]}),
        new_markdown_cell("It divides.", metadata={"tags": ["solved-only"]}),
    ]


def demo_cells(alt='A "line".'):
    return [
        new_code_cell("print('犬 <i>', 1 / 2)", metadata={"prints": "small.half"}),
        new_markdown_cell(MORE),
        new_code_cell(PLOT, metadata={"alt": alt}),
    ]


@pytest.fixture(scope="module")
def built(built_book, tmp_path_factory):
    book = built_book.copy(tmp_path_factory.mktemp("notebook"))
    book.add_notebook(*demo_cells(), *assignment_cells(), languages=("ja", "en"))
    links = "[Notes](notebooks/notes.ipynb#more), [yours](notebooks/notes-exercise.ipynb)"
    book.edit("docs/en/apple.md", "Plain text.", links)
    book.run("build")
    return book


@pytest.fixture(scope="module")
def page(built):
    return BeautifulSoup(built.read("site/en/notebooks/notes/index.html"), "html.parser").article


def test_the_page_shows_real_output_as_text(page):
    assert page.select_one(".sample pre.output samp").text == "犬 <i> 0.5"
    assert "1 / 2" in page.select_one(".sample pre > code").text


def test_the_prose_has_the_books_syntax_and_keeps_its_place(page):
    assert [part.name for part in page.select("h1, h2, samp, svg[role=img]")] == [
        *("h1", "samp", "h2", "svg")
    ]
    assert page.select_one("h2#more ~ p .checked math")
    assert page.select_one("a.figure-reference")["href"] == "../../zebra/#fig-first"


def test_jupyters_frame_is_gone(page):
    assert not page.select("script, style")
    assert not re.search("jp-|cdnjs", str(page))


def test_a_link_to_a_notebook_opens_its_page_and_the_button_downloads_it(built, page):
    assert 'href="../notebooks/notes/#more"' in built.read("site/en/apple/index.html")
    download = built.site / "en/notebooks/notes" / page.select_one("a[download]")["href"]
    assert len(nbformat.read(download, 4).cells) == 6


def test_an_assignment_is_linked_and_its_page_has_the_solution_without_markers(built, page):
    assert 'href="../notebooks/notes-exercise.ipynb"' in built.read("site/en/apple/index.html")
    files = [built.site / "en/notebooks/notes" / a["href"] for a in page.select("a[download]")]
    assert [(file.name, "x / 2" in file.read_text("utf-8")) for file in files] == [
        *(("notes.ipynb", True), ("notes-exercise.ipynb", False), ("notes-source.ipynb", True))
    ]
    assert "def half(x):\n    return x / 2\n" in page.text
    assert "It divides." in page.text
    assert not re.search("SOLUTION|Write it|assert", page.text)


def test_each_version_has_its_own_cells(tmp_path):
    def sources(version, *cells):
        download = notebook(tmp_path, *cells).download(None, version)
        return [cell["source"] for cell in json.loads(download)["cells"][1:]]

    stub = "# YOUR CODE HERE\nraise NotImplementedError()"
    assert sources("solved", *assignment_cells()) == [
        "def half(x):\n    return x / 2",
        "It divides.",
    ]
    assert sources("source", *assignment_cells()) == ["Write it.", TASK, TEST]
    assert sources("exercise", *assignment_cells()) == [
        *("Write it.", "def half(x):\n    " + stub.replace("\n", "\n    "), "assert half(0) == 0")
    ]
    assert sources("exercise", *assignment_cells("half = 0.5"))[1] == stub
    assert [*notebook(tmp_path, "1").versions] == ["solved"]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (assignment_cells(TASK.replace("END", "FIN"))[1], "`### BEGIN SOLUTION` without its"),
        (assignment_cells(TASK.replace("BEGIN", "START"))[1], "`### END SOLUTION` without its"),
        (new_code_cell(TASK), 'a solution, so it needs "nbgrader"'),
    ],
)
def test_marks_that_would_let_an_answer_out_are_refused(tmp_path, cell, message):
    with pytest.raises(ValueError, match=f"notes.ipynb: cell 2 has {message}"):
        notebook(tmp_path, cell)


def test_a_plot_is_described_and_takes_the_pages_colours(page):
    plot = page.select_one(".notebook-plot svg")
    assert plot["aria-label"] == 'A "line".'
    assert "var(--fig-context)" in str(plot)
    assert ">&lt;b&gt;</text>" in str(plot)
    assert not re.search("#000000|#ffffff|<style|DejaVu", str(plot))
    ids = {part["id"] for part in plot.select("[id]")}
    assert all(name.startswith("plot0-") for name in ids)
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', str(plot))) == ids


def test_mkdocs_jupyters_own_settings_hold(built, tmp_path):
    book = built.copy(tmp_path)
    book.edit("mkdocs.yml", "execute: false", "execute: false\n      show_input: false")
    book.run("build", "--language", "en")
    shown = book.read("site/en/notebooks/notes/index.html")
    assert ("matplotlib" in shown, "<samp>犬" in shown) == (False, True)


def test_a_plot_without_alt_text_or_an_output_that_has_changed_stops_the_build(built, tmp_path):
    book = built.copy(tmp_path)
    book.add_notebook(*demo_cells(alt=[]))
    assert "notes.ipynb: cell 4 draws 1 plot" in book.run("build", "--language", "en", code=1)
    book.add_notebook(new_code_cell("print(1 / 4)", metadata={"prints": "small.half"}))
    assert "prints 0.25, but `small.half` is 0.5" in book.run("build", code=1)


def test_a_translation_shares_the_run_and_new_code_does_not(tmp_path):
    english = notebook(tmp_path, "1").run.key
    assert notebook(tmp_path, "1", language="ja", prose="# 題").run.key == english
    assert notebook(tmp_path, "2").run.key != english


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = 1\nx / 0", "code cell 1, line 2: ZeroDivisionError: division by zero"),
        ("import warnings; warnings.warn('rotting')", "code cell 1 may only print.*rotting"),
    ],
)
def test_an_error_or_a_warning_fails_in_one_line_and_is_not_cached(tmp_path, code, message):
    failing = notebook(tmp_path, code)
    with pytest.raises(ValueError, match=f"^docs/en/notebooks/notes.ipynb: {message}") as caught:
        failing.outputs()
    assert "\n" not in str(caught.value)
    assert failing.run.stored() is None


def test_a_broken_file_is_named(tmp_path):
    path = notebook(tmp_path).path
    path.write_text("{")
    with pytest.raises(ValueError, match=r"notes\.ipynb: not a Jupyter notebook"):
        Notebook(Book(tmp_path), path)


@pytest.mark.parametrize(
    ("url", "links"),
    [
        (None, "the hull, home, the next"),
        (
            "https://a.org/b/en/",
            "[the hull](https://a.org/b/en/context-vector/#hull), [home](https://a.org/b/en/), "
            "[the next](https://a.org/b/en/notebooks/next/)",
        ),
    ],
)
def test_the_download_has_no_book_syntax_and_no_dead_link(tmp_path, url, links):
    download = json.loads(notebook(tmp_path, *demo_cells()).download(url))
    nbformat.validate(download)
    assert download["cells"][0]["source"] == (
        f"# Title\n\nIt is $[1, 2]$, see {links} and [a paper](https://example.org/a.md)."
    )


def test_a_fold_out_still_folds_in_the_download(tmp_path):
    prose = 'Why?\n\n??? answer "解答"\n\n    It is 2<!-- =x -->.\n\n    So `a`.\n\nNext.'
    download = json.loads(notebook(tmp_path, prose=prose).download(None))
    assert download["cells"][0]["source"] == (
        "Why?\n\n<details><summary>解答</summary>\n\nIt is 2.\n\nSo `a`.\n\n</details>\n\nNext."
    )
