"""The cache never shows something stale: after any edit, a warm build equals a cold one."""

import shutil

import pytest
from small_book import SmallBook, shown, snapshot

EDITS = {
    "figure script": ("figures/first.py", "(100, 20)", "(120, 20)"),
    "helper": ("figures/_marks.py", "old mark", "new mark"),
    "label": ("figures/first.py", "English label", "Changed label"),
    "figure theme": ("src/attnbook/plot/theme.py", '"query": "#', '"query": "#123456", "_": "#'),
    "site theme": ("docs/theme/main.html", "{% endblock %}", "edited{% endblock %}"),
    "measurement": ("src/attnbook/measurements/small/recorded/result.json", "111", "222"),
    "example": ("src/attnbook/examples/small.py", "1 / 2", "501 / 1000"),
    "sample": ("docs/samples/hello.py", "<b>", "<i>"),
}
IMPORT = "from marks import MARK"


def reached(book):
    """The page and the download that every edit here must reach."""
    return book.read("site/en/zebra/index.html"), book.read("site/en/figures/first.svg")


def assert_warm_equals_cold(book, before):
    arguments = "build", "--language", "en", "--out"
    book.run(*arguments, "site")
    book.run(*arguments, "cold", ATTNBOOK_CACHE=str(book.root.with_name("empty cache")))
    assert snapshot(book.site / "en") == snapshot(book.root / "cold/en")
    assert reached(book) != before


@pytest.mark.parametrize("edit", EDITS)
def test_after_an_edit(book, edit):
    before = reached(book)
    book.edit(*EDITS[edit])
    assert_warm_equals_cold(book, before)


def test_after_a_dependency_changes_version(book):
    def install(version):
        book.write("src/site-packages/marks.py", f'MARK = "version {version}"\n')
        book.write(f"src/marks-{version}.dist-info/METADATA", f"Name: marks\nVersion: {version}\n")

    install("1.0")
    book.write("figures/_marks.py", "import sys; sys.path += ['src/site-packages']\n" + IMPORT)
    book.run("build", "--language", "en")
    before = reached(book)
    install("1.10")
    assert_warm_equals_cold(book, before)


def test_after_an_edit_of_a_figure_that_another_imports(book):
    book.add_figure("second")
    book.edit("figures/second.py", "from _marks import MARK", 'MARK = "old mark"')
    book.edit("figures/first.py", "from _marks", "from second")
    book.run("build", "--language", "en")
    book.edit("figures/second.py", "old mark", "new mark")
    book.run("build", "--language", "en")
    assert "new mark 111" in book.read("site/en/zebra/index.html")


def test_after_an_edit_of_what_a_sample_reads_or_a_notebook_imports(book):
    beside = "import pathlib\nprint(pathlib.Path(__file__).with_name('word.txt').read_text(), 42)"
    book.write("docs/samples/hello.py", beside)
    book.add_notebook("from attnbook.maths.word import word\nprint(word())")
    for word in ("apricot", "blueberry"):
        book.write("docs/samples/word.txt", word)
        book.write("src/attnbook/maths/word.py", f"def word(): return {word!r}")
        book.run("build", "--language", "en")
        assert f"<samp>{word} 42" in book.read("site/en/zebra/index.html")
        assert f"<samp>{word}" in book.read("site/en/notebooks/notes/index.html")


def test_after_a_variable_that_the_settings_read_changes(book):
    book.write("mkdocs.yml", book.read("mkdocs.yml") + "\ncopyright: !ENV NOTICE\n")
    for notice in ("Apricot", "Blueberry"):
        book.run("build", "--language", "en", NOTICE=notice)
        assert notice in book.read("site/en/zebra/index.html")


def test_after_every_file_in_the_cache_is_damaged(book):
    before = shown(book.site)
    for number, file in enumerate(sorted((book.root / ".cache/store").glob("?" * 64))):
        file.write_bytes(file.read_bytes()[: number % 2 * 9]) if number % 3 else file.unlink()
    book.run("build", "--out", "again")
    assert shown(book.root / "again") == before


def test_a_book_under_a_folder_named_like_a_librarys_is_followed(built_book, tmp_path):
    book = SmallBook(shutil.copytree(built_book.root, tmp_path / "my-site-packages/book"))
    for old, new in (("Plain", "First"), ("First", "Second")):
        book.edit("docs/en/apple.md", old, new)
        book.run("build", "--language", "en")
        assert f"{new} text" in book.read("site/en/apple/index.html")
    book.edit("docs/en/apple.md", "Second", "0.7<!-- =small.half -->")
    assert "written 0.7" in book.run("build", "--language", "en", code=1)


def test_only_what_an_edit_can_reach_is_made_again(book, tmp_path):
    """The figures and a hook each write down that they ran."""
    log = tmp_path / "log"
    note = "import os; print({}, file=open(os.environ['RUNS_LOG'], 'a'), flush=True)"
    book.add_figure("second")
    for name in ("first", "second"):
        book.edit(f"figures/{name}.py", "KIND =", f"{note.format(repr(name))}\nKIND =")
    book.write("hook.py", "def on_post_build(config): " + note.format("config.theme['language']"))
    book.write("mkdocs.yml", book.read("mkdocs.yml") + "\nhooks: [hook.py]\n")

    def made(**settings):
        log.write_text("")
        book.run("build", RUNS_LOG=str(log), **settings)
        return set(log.read_text().split())

    assert made(_="/usr/bin/make") == {"first", "second", "ja", "en"}
    assert made(fresh=True, _="attnbook", MAKELEVEL="1", language="any", name="any") == set()
    book.edit("docs/en/apple.md", "Plain text", "New text")
    assert made() == {"en"}
    book.edit("figures/second.py", "English label", "New label")
    assert made() == {"second", "ja", "en"}


def test_the_other_languages_glossary_reaches_the_search(book):
    for language in ("ja", "en"):
        book.write(f"docs/{language}/glossary.md", "# Terms {#top}\n\n### Apricot {#fruit}\n")
    book.run("build", "--language", "en")
    book.edit("docs/ja/glossary.md", "Apricot", "あんず")
    book.run("build", "--language", "en")
    assert "あんず" in book.read("site/en/search.json")


def test_a_deleted_figure_and_page_leave_the_site(book):
    before = snapshot(book.site)
    book.add_figure("second")
    for language in ("ja", "en"):
        page = "---\nchapter: 3\n---\n# New {#top}\n\n![Alt.](figure:second)\nCaption.\n"
        book.write(f"docs/{language}/new.md", page)
    book.run("build")
    assert "図3.1" in book.read("site/ja/new/index.html")
    assert 'href="new/"' in book.read("site/en/index.html")
    assert (book.site / "en/figures/second.png").exists()

    for path in ("figures/second.py", "docs/ja/new.md", "docs/en/new.md"):
        (book.root / path).unlink()
    book.run("build")
    assert snapshot(book.site) == before


def test_a_notebook_that_failed_by_chance_is_checked_when_it_runs(book):
    book.write(".unlucky", "")
    book.add_notebook(
        f"import os\nassert not os.path.exists({str(book.root / '.unlucky')!r})\n0.25"
    )
    assert "AssertionError" in book.run("build", "--language", "en", "--draft")
    (book.root / ".unlucky").unlink()
    assert "tied to nothing" in book.run("build", "--language", "en", code=1)
