"""The faults that readers report in other explainers. Each is planted here, and must be caught."""

import nbformat
import pytest
from browser.audits import Traffic
from browser.server import serving
from browser.session import started_chromium
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from repeat import unrepeatable

MODELS = "src/attnbook/models/**/*.py"


def failures(book, *test_files):
    """The names of the tests in one of the project's own files that fail in this copy."""
    files = (f"tests/{file}" for file in test_files)
    output = book.pytest(*files, options=["tests", "-rf", "-o", "pythonpath=tests"], code=1)
    failed = (line.split()[1] for line in output.splitlines() if line.startswith("FAILED"))
    return {name.partition("::")[2].partition("[")[0] for name in failed}


def refusal(book, language="en"):
    return book.run("build", "--language", language, code=1)


def add_notebook(book, code, **metadata):
    cell = new_code_cell(code, metadata=metadata)
    notebook = new_notebook(cells=[new_markdown_cell("# Notes {#top}"), cell])
    book.write("docs/en/notebooks/notes.ipynb", nbformat.writes(notebook))


def test_a_figure_that_outlives_its_fix(book):
    assert "old mark 111" in book.read("site/en/zebra/index.html")
    download = book.read("site/en/figures/first.svg")
    book.write("src/attnbook/measurements/small/recorded/result.json", "222")
    book.run("build", "--language", "en")
    assert "old mark 222" in book.read("site/en/zebra/index.html")
    assert book.read("site/en/figures/first.svg") != download


def test_an_impossible_number(book):
    book.edit("src/attnbook/examples/small.py", "half=", "weights=[1.1], half=")
    bars = "bars(panel, (0, 99), [9], small().weights)"
    plot = f"from attnbook.plot.panels.bars import bars\n    {bars}\n"
    book.edit("figures/first.py", "    write(", f"    {plot}    write(")
    assert "a weight must be from 0 to 1, not 1.1" in refusal(book)


def test_text_and_code_that_disagree(book):
    sample = "docs/samples/transformer_block.py"
    book.borrow(sample, "src/attnbook/examples/transformer_block.py", MODELS)
    book.edit(sample, "layer_norm(X + multi_head(X))", "X + multi_head(layer_norm(X))")
    assert "test_the_sample_is_berts_layer" in failures(book, "examples/test_transformer_block.py")


def test_printed_output_that_contradicts_the_prose(book):
    book.write("docs/samples/half.py", "print(1 / 4)")
    book.edit("docs/en/apple.md", "Plain text.", "![](sample:half)<!-- prints: small.half -->")
    fault = "docs/en/apple.md:7: the sample half prints 0.25, but `small.half` is 0.5"
    assert fault in book.check(code=1)
    assert fault in refusal(book)

    book.write("docs/samples/half.py", "print(1 / 2)")
    add_notebook(book, "print(1 / 4)", prints="small.half")
    assert "code cell 1 prints 0.25, but `small.half` is 0.5" in refusal(book)


def test_output_that_does_not_reproduce(book):
    dropout = "np.random.default_rng().random(64) < 0.5"
    book.write("docs/samples/hello.py", f"import numpy as np\nprint({dropout})")
    assert "docs/samples/hello.py:1: the output changes between runs" in refusal(book)

    # The order of a set is the same all through one process, so only a second one shows it.
    book.edit("src/attnbook/examples/small.py", "half=", "order=list(set('attention')), half=")
    add_notebook(book, f"import numpy as np\nprint({dropout})")
    expected = ["the example small", "the sample hello", "the notebook en/notes"]
    assert unrepeatable(book.root) == expected


def test_a_formula_that_is_right_only_for_its_example(book):
    # Half of d_k is its square root when d_k is 4, as it is in the case worked by hand.
    book.edit("src/attnbook/maths/attention.py", "math.sqrt(k.shape[-1])", "(k.shape[-1] / 2)")
    failed = failures(book, "maths/test_attention.py")
    assert "test_hand_worked_case" not in failed
    assert "test_the_matrix_form_is_one_query_at_a_time" in failed


def test_a_wrong_figure_reference(book):
    book.edit("docs/en/apple.md", "Plain text.", "See Figure 1.2, or [](zebra.md#fig-second).")
    output = refusal(book)
    assert 'docs/en/apple.md:7: "Figure 1.2" would go stale' in output
    assert "docs/en/apple.md:7: docs/en/zebra.md has no #fig-second" in output


def test_a_notebook_that_rots(book):
    add_notebook(book, "import numpy as np\nnp.float_(1)")
    assert "notes.ipynb: code cell 1, line 2: AttributeError" in refusal(book)


@pytest.mark.browser
def test_a_view_that_is_blank_without_a_cdn(book, tmp_path):
    (tmp_path / "library.js").write_text("")
    with serving(tmp_path) as cdn, serving(book.site) as site:
        book.edit("docs/en/apple.md", "Plain text.", f'<script src="{cdn}library.js"></script>')
        book.run("build", "--language", "en")
        with started_chromium() as chromium:
            page = chromium.new_page()
            traffic = Traffic(page, site)
            page.goto(f"{site}en/apple/")
    assert f"another host: {cdn}library.js" in traffic.faults


def test_broken_cjk_tokens(book):
    book.edit("figures/first.py", "日本語のラベル", "한글")
    assert "missing from font" in refusal(book, "ja")

    book.borrow(MODELS)
    # As the tokenizer spells them: with ## in front, or as [UNK].
    book.edit("src/attnbook/models/loading/tokens.py", "Piece(label,", "Piece(self.pieces[index],")
    failed = failures(book, "models/test_tokens.py", "tiny_bert.py", "tiny_llama.py")
    assert "test_tokens_are_shown_as_they_were_typed" in failed


def test_a_stale_translation_and_drifting_terms(book):
    glossary = "# Terms {#top}\n\n## Dot product {#dot}\n\n<!-- avoid: inner product -->\n"
    book.write("docs/en/glossary.md", glossary)
    book.run("accept")
    book.edit("docs/en/apple.md", "Plain text.", "The inner product.")
    output = book.check(code=1)
    assert "docs/en/apple.md:5: #top changed here but not in docs/ja/apple.md" in output
    assert 'docs/en/apple.md:7: "inner product": the glossary\'s term is "Dot product"' in output
