import pytest

from attnbook.prose import check_book
from attnbook.prose.numbers import expressions


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("It is 0.675<!-- =X -->.", "demo.weights[1]", "0.6744"),
        ("重みは0.67<!-- =X -->です。", "demo.weights[1]", "0.6751"),
        ("０．６７５<!-- =X -->", "demo.weights[1]", "0.6"),
        ("$[0.134, 0.675, 0.191]$<!-- =X -->", "demo.weights", "demo.weights[::-1]"),
        ("$$\n\\frac{1.5}{2}\n- 0.25\n$$\n<!-- =X -->", "1.5, _, 0.25", "1.5, _, 0.5"),
        ("| a | 1 |\n|--|--|\n| 0.5 | 12<!-- =X --> |", "0.5, 12", "12, 0.5"),
        ("67%<!-- =X -->", "demo.weights[1]", "67"),
        ("$67.5\\%$<!-- =X -->", "demo.weights[1]", "0.67"),
        ("６７％<!-- =X -->", "demo.weights[1]", "0.68"),
        ("3,888<!-- =X -->", "3888", "888"),
        ("$3{,}888$<!-- =X -->", "3888", "888"),
        ("値は−0.5<!-- =X -->", "-0.5", "0.5"),
        ("値は－０.５<!-- =X -->", "-0.5", "0.5"),
        ("$a \\times-2$<!-- =X -->", "-2", "2"),
        ("$x_1-2$<!-- =X -->", "2", "-2"),
        ("$x^{-1}+\\sqrt3+a_{12}^2=5$<!-- =X -->", "3, 5", "2, 5"),
        ("$a\\approx0.5$<!-- =X -->", "0.5", "5"),
        ("$e^{3.0}\\approx20$<!-- =X -->", "3, 20", "0, 20"),
        ("0.47–0.80 or 1-2<!-- =X -->", "0.47, 0.8, 1, 2", "0.47, 0.8, 1, -2"),
        ("1.2e-5<!-- =X -->", "1.24e-5", "1.26e-5"),
        ("$1.2 \\times 10^{-5}$<!-- =X -->", "1.24e-5", "1.2e-4"),
        ("$10^{-4}$<!-- =X -->", "1e-4", "1e-5"),
        ("head 9.3<!-- =X -->", "demo.head", "'9.30'"),
        ("Three<!-- =X --> words", "len(demo.weights)", "4"),
        ("in 2000<!-- =X --> of them", "2000", "2001"),
        ("4 in chapter 3 (Cho, 2014), v₁, word2vec<!-- =X -->", "4", "3"),
        ("0.12<!-- =X -->", "0.125", "0.1251"),
        ("0.13<!-- =X -->", "0.125", "0.1249"),
        ("2.68<!-- =X -->", "2.675", "2.6749"),
        ("0.0<!-- =X -->", "-1e-9", "np.nan"),
        ("0.13 0.67<!-- =X -->", "(w for w in demo.weights if w != demo.weights[2])", "1, 2"),
    ],
)
def test_a_number_is_compared_at_its_printed_precision(faults_in, text, right, wrong):
    assert faults_in(text.replace("X", right)) == []
    faults = faults_in(text.replace("X", wrong))
    assert faults
    assert all("written" in fault for fault in faults)


def test_one_run_reports_every_fault_with_both_values(book):
    book.page("0.676<!-- =demo.weights[1] -->\n\n1<!-- =demo.nope -->\n\n42", "")
    assert book.faults("number") == [
        "docs/ja/page.md:3: written 0.676, but `demo.weights[1]` is 0.674968 (write 0.675)",
        "docs/ja/page.md:5: `demo.nope` raises AttributeError:"
        " 'Results' object has no attribute 'nope'",
        "docs/ja/page.md:7: 42 is neither computed nor cited:"
        " add <!-- =example.result --> or <!-- @source -->"
        " (on a page of your own, put `untied_numbers: true` in the front matter)",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "It is 0.5.",
        "It is .5 now",
        "約10語",
        "５％",
        "400KB",
        "BERT12層",
        "$x = 12$",
        "$x^{12}$",
        "2000 steps",
        "in 2000 steps",
        "Of these, 1987 were right",
        "(2048)",
        "the top-10 words",
        "chapter 3, 0.5 of it",
        "## Of 12 heads {#h}",
        '!!! note "Of 12 heads"',
        "[12 heads](#top)",
        "a < 12 and b > c",
        "12 and 1<!-- =1 -->",
        "12<!-- =_ -->",
        "12<!-- ? True -->",
    ],
)
def test_an_untied_number_is_a_fault(faults_in, text):
    [fault] = faults_in(text)
    assert "neither computed nor cited" in fault


@pytest.mark.parametrize(
    "text",
    [
        "9 words, -1 and $x_{12}^2$",
        "Vaswani et al. (2017), in 2014, 2017年, (Cho, 2014b), the 2017 paper",
        "chapter 12, chapters 2 and 3, 第12章, section 3.2.1, 3.2節",
        "12. item",
        "`x = 0.5` and [a](https://example.org/1706.03762), arXiv:1706.03762",
        "```console\n$ run 0.5\n```",
        "word2vec, Seq2Seq, GPT-3.5, MiniLM-L12-v2, Python 3.11, &#160;",
    ],
)
def test_structural_numbers_are_exempt(faults_in, text):
    assert faults_in(text) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0.1, 0.7<!-- =demo.weights -->", "gives 3 value(s)"),
        ("1\n\nand<!-- =1 -->", "0 untied"),
        ("- 1\n- and<!-- =1 -->", "0 untied"),
        ("| 1 |\n| <!-- =1 --> |", "0 untied"),
        ("1<!-- =[] -->", "gives 0 value(s)"),
        ("0.5<!-- =nowhere.x -->", "NameError"),
        ("0.5<!-- =dmeo.top -->", "did you mean demo"),
        ("0.5<!-- =demo.weight[0] -->", "did you mean weights?"),
        ("0.5<!-- =demo.weights[ -->", "not a Python expression"),
        ("0.5<!-- =demo -->", "not a number"),
        ("1<!-- =1 == 1 -->", "not a number"),
        ("most<!-- ? demo.top == 'dog' -->", "is false: demo.top is 'bone'"),
        ("most<!-- ? demo.weights > 0.15 -->", "is false"),
        ("most<!-- ? demo.top -->", "not True or False"),
        ("most<!-- ? 1 / 0 -->", "ZeroDivisionError"),
        ("most<!-- demo.top == 'dog' -->", "is none of"),
        ("most<!-- ? True", "must open with"),
        ("most<!- ? True -->", "must open with"),
        ("$1<!-- =1 -->$", "inside a formula"),
        ("![1<!-- =1 -->](https://example.org/a.png)", "inside alt text"),
        ("a<!-- differs: -->", "nothing follows"),
        ("a<!-- avoid: b -->", "belongs in glossary.md"),
        ("## No id", "needs an id"),
        ("## Again {#top}", "already on this page"),
        ("```python\nprint()\n```", "never run"),
    ],
)
def test_a_mistaken_comment_or_markup_is_one_fault(faults_in, text, message):
    [fault] = faults_in(text)
    assert message in fault


def test_true_claims_and_plain_comments_pass(faults_in):
    assert (
        faults_in("a<!-- ? demo.top == 'bone' --><!-- ？ demo.weights > 0 --><!-- todo -->") == []
    )


def test_a_citation_names_an_entry_and_covers_one_number_or_formula(book, faults_in):
    book.page("- **V**{#v2017}, pages 5998–6008.\n- Some 30 more.", name="references.md")
    assert faults_in("512<!-- @v2017 --> and $10000^{2i}$<!-- @v2017 -->") == []
    assert faults_in("512<!-- @w2017 -->") == ["3: references.md has no entry #w2017"]
    assert faults_in("many<!-- @v2017 -->") == ["3: no number comes before this citation"]
    assert faults_in("64 and 512<!-- @v2017 -->")[0].startswith("3: 64 is neither")
    [outside_an_entry] = book.faults(within="en/references")
    assert ":4: 30 is neither" in outside_an_entry


def test_the_description_is_checked_and_other_settings_are_not(book):
    settings = "description: >\n  All 400<!-- =401 --> of 12\nsearch:\n  boost: 0.3"
    book.write("docs/en/page.md", f"---\n{settings}\n---\n# T {{#top}}\n")
    untied, wrong = book.faults("number")
    assert untied.startswith("docs/en/page.md:3: 12 is neither")
    assert wrong.startswith("docs/en/page.md:3: written 400")


def test_bom_and_crlf_change_nothing(book):
    text = "---\nboost: 0.3\n---\n# T {#top}\n\n0.5\n\n0.2<!-- =0.3 -->\n"
    book.write("docs/en/page.md", text)
    clean = book.faults()
    book.write("docs/en/page.md", "\ufeff" + text.replace("\n", "\r\n"))
    assert book.faults() == clean
    assert len(clean) == 3


@pytest.mark.parametrize("ascii_only", [False, True])
def test_a_notebook_fault_points_at_its_line_in_the_file(book, ascii_only):
    cells = ("code", 'x = {"source": [0.25]}'), ("markdown", '😀"値"\n\n$\\tau=0.5$<!-- =0.7 -->')
    path = book.notebook("ja", *cells, ensure_ascii=ascii_only)
    line = next(n for n, text in enumerate(path.read_text().split("\n"), 1) if "tau" in text)
    [fault] = book.faults("number")
    assert fault.startswith(f"docs/ja/notebooks/n.ipynb:{line}: written 0.5")


@pytest.mark.parametrize(
    ("name", "content"), [("a.md", "犬".encode("cp932")), ("a.ipynb", "{"), ("a.ipynb", "[]")]
)
def test_an_unreadable_page_is_a_fault_and_the_rest_is_checked(book, name, content):
    book.page("", "0.5")
    book.write(f"docs/en/{name}", content)
    unreadable, untied = book.faults()
    assert unreadable.startswith(f"docs/en/{name}:1: cannot be read")
    assert "0.5 is neither" in untied


def test_only_what_misleads_a_reader_stops_a_build(book):
    book.page("0.5 a<!-- ? 1 > 2 --> [a](#b) $a+b$ の a", "")
    stops = {fault.kind: fault.stops_build for fault in check_book(book)}
    assert {kind for kind in stops if stops[kind]} == {"number", "claim", "link"}
    assert {kind for kind in stops if not stops[kind]} == {"parity", "translation", "style"}


def test_a_reference_that_only_repeats_its_number_is_a_fault(book):
    book.page(
        "", "0.5 1<!-- =0.5, _ -->\n\na<!-- ? True -->\n\n0.5 1<!-- =0.5, demo.weights.sum() -->"
    )
    assert [fault.split(" computes")[0] for fault in book.faults("tautology")] == [
        "docs/en/page.md:3: `0.5`",
        "docs/en/page.md:5: `True`",
        "docs/en/page.md:7: `0.5`",
    ]


def test_examples_that_cannot_be_imported_are_a_located_fault(faults_in, monkeypatch):
    monkeypatch.setattr(expressions, "all_examples", lambda: __import__("gone"))
    [fault] = faults_in("0.5<!-- =unimportable.x -->")
    assert fault.startswith("3: `unimportable.x` raises ModuleNotFoundError")
