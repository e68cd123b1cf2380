import pytest


@pytest.mark.parametrize(
    ("extra", "named"),
    [
        ("## More {#more}", "the heading #more"),
        ("![Alt](figure:a)\nCaption", "the figure a"),
        ("![](sample:a)", "the sample a"),
        ("$q \\cdot k$", "the formula $q \\cdot k$"),
        ("$QK^\\top$", "the formula"),
        ("$a_i \\ge 0$", "the formula"),
        ("0.5<!-- =0.5 -->", "the number 0.5"),
        ("512<!-- @v2017 -->", "the number 512"),
        ("most<!-- ? demo.top == 'bone' -->", "the claim"),
    ],
)
def test_what_one_language_lacks_is_a_fault_unless_declared(book, extra, named):
    for language, texts in (("ja", (extra, "")), ("en", ("", extra))):
        book.page(*texts)
        [fault] = book.faults("parity")
        assert fault.startswith(f"docs/{language}/page.md:3: {named}")
    for declared in (f"{extra} <!-- differs: why -->", f"<!-- differs: why -->\n\n{extra}"):
        book.page(declared, "")
        assert book.faults("parity") == []
    book.page(f"A<!-- differs: why -->\n\n{extra}", "")
    assert len(book.faults("parity")) == 1


@pytest.mark.parametrize(
    ("ja", "en"),
    [
        ("$d_k$と$\\sqrt{d_k}$、$\\mathbf{v}_1, \\dots, \\mathbf{v}_n$", "$K^\\top$"),
        ("$a+b$、$a+b$、$c=d$", "$c = d$\n\n$$a + b.$$"),
        ("$[0.1, 0.7]$<!-- =0.1, 0.7 -->", "0.7<!-- =0.7 --> and 0.1<!-- =0.1 -->"),
        ("4つ<!-- =4 -->", "four<!-- =4 -->"),
        ("1.1<!-- @v2017 -->億", "110<!-- @v2017 --> million"),
        ("骨<!-- ? demo.top=='bone' -->", 'bone<!-- ? demo.top == "bone" -->'),
        ("0.6<!-- =0.5 -->", "0.5<!-- =0.5 -->"),
        ("0.5<!-- =broken( -->", "0.5<!-- =0.5 -->"),
    ],
)
def test_each_language_may_put_it_its_own_way(book, ja, en):
    book.page(ja, en)
    assert book.faults("parity") == []


@pytest.mark.parametrize(
    ("ja", "en"),
    [
        ("$a+b$", "$a-b$"),
        ("512<!-- @v2017 -->", "521<!-- @v2017 -->"),
        ("$a+b$\n\n## B {#b}", "## B {#b}\n\n$a+b$"),
    ],
)
def test_a_changed_or_moved_item_is_reported_on_both_sides(book, ja, en):
    book.page(ja, en)
    assert [fault[:7] for fault in book.faults("parity")] == ["docs/en", "docs/ja"]


def test_pages_chapters_and_section_order_agree(book):
    book.write("docs/ja/alone.md", "# T {#top}")
    book.write("docs/ja/a.md", "---\nchapter: 1\n---\n# T {#top}\n## A {#a}\n## B {#b}")
    book.write("docs/en/a.md", "---\nchapter: 2\n---\n# T {#top}\n## B {#b}\n## A {#a}")
    assert book.faults() == [
        "docs/en/a.md:1: chapter is 2, but 1 in docs/ja/a.md",
        "docs/en/a.md:5: the heading #b comes later in docs/ja/a.md",
        "docs/ja/alone.md:1: there is no docs/en/alone.md"
        " (on a page of your own, put `one_language: true` in the front matter)",
    ]


def test_notebooks_share_their_code_but_for_comments_and_tagged_cells(book):
    book.notebook("ja", ("code", "x = 1  # 一"), ("code", "w = '犬'", "differs"), ("code", "y"))
    book.notebook("en", ("code", "x = 1  # one"), ("code", "w = 'dog'", "differs"), ("code", "y"))
    assert book.faults() == []
    book.notebook("en", ("code", "y"), ("code", "x = 1"))
    assert "the code cell `y` comes later" in book.faults()[0]
    path = book.notebook("en", ("code", "x = 1"), ("code", "y"), ("code", "z = 2"))
    [fault] = book.faults()
    assert "z = 2" in path.read_text().split("\n")[int(fault.split(":")[1]) - 1]
