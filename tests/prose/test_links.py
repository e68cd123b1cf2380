import pytest


@pytest.fixture(autouse=True)
def chapter(book):
    book.write("figures/two_words.py", "")
    book.write("docs/assets/a.svg", "")
    book.page("- **Luong**{#luong2015}", name="references.md")
    text = "---\nchapter: 3\n---\n# T {#top}\n\n![Alt](figure:two-words)\nCaption\n"
    for language in ("ja", "en"):
        book.write(f"docs/{language}/other.md", text)


def test_sound_links_pass(book):
    book.page(
        "[a](#top) [chapter 3](other.md#top) [](other.md#fig-two-words) [a](../ja/other.md)"
        " ![a](../assets/a.svg) [a](https://example.org/a_(b)) `[a](gone.md)` their Figure 2"
        " [Luong (2015)](references.md#luong2015)"
    )
    for language in ("ja", "en"):
        book.notebook(language, ("markdown", "[a](../other.md#top)"))
    assert book.faults() == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[a](gone.md)", "leads to no file"),
        ("[a]: gone.md", "leads to no file"),
        ('<a href="gone.md">a</a>', "leads to no file"),
        ("[$x$ [b]](#gone)", "docs/en/page.md has no #gone"),
        ("[a](other.md#gone)", "docs/en/other.md has no #gone"),
        ("[](#fig-two-words)", "has no #fig-two-words"),
        ("[](other.md#top)", "has no text"),
        ("[第2章](other.md)", "is chapter 3"),
        ("[Cho (2014)](references.md#luong2015)", "says 2014"),
        ("![Alt](figure:two-words) See [](#fig-two-words)", "has no number"),
        ("See Figure 3.2.", "would go stale"),
        ("図３．２を見る", "would go stale"),
        ("![](sample:gone)", "no docs/samples/gone.py"),
        ("[Alt](figure:two-words)", "needs the form"),
        ("![Alt](figure:no-script)\nCaption", "figures/no_script.py"),
        ("![](figure:two-words)\nCaption", "needs alt text"),
        ("![Alt](figure:two-words)<!-- ? True -->\n\nText", "needs a caption"),
    ],
)
def test_a_broken_link_or_figure_is_one_fault(faults_in, text, message):
    [fault] = faults_in(text)
    assert fault.startswith("3: ")
    assert message in fault


def test_every_figure_is_on_a_page(book):
    book.write("figures/spare.py", "")
    book.write("figures/_helper.py", "")
    book.page("Text")
    assert book.faults() == ["figures/spare.py:1: no page shows ![…](figure:spare)"]
    book.page("![Alt](figure:spare)\nCaption")
    assert book.faults() == []


def test_the_home_page_links_to_every_chapter(book):
    book.page("[a](other.md#top)", "Nothing.", name="index.md")
    assert book.faults() == ["docs/en/other.md:1: docs/en/index.md has no link to this chapter"]


def test_only_a_notebook_with_a_task_has_an_exercise_to_link_to(book):
    book.page("[a](notebooks/n-exercise.ipynb), [b](notebooks/n-source.ipynb)", "")
    path = book.notebook("ja", ("code", "x = 1"))
    assert len(book.faults("link")) == 2
    task = '"nbgrader": {"solution": true}, "tags"'
    path.write_text(path.read_text().replace('"tags"', task))
    assert book.faults("link") == []
