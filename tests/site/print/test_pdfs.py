"""The PDFs themselves, and the command that makes them."""

import os
import re
from dataclasses import replace

import pytest
from browser.session import started_chromium
from pypdf import PdfReader
from small_book import snapshot

from attnbook.book import LANGUAGES
from attnbook.site.print import press
from attnbook.site.print.chromium import find_chromium
from attnbook.site.print.documents import Document
from attnbook.site.print.offer import PRINTED
from attnbook.site.print.pages import parsed, with_marks

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(not (find_chromium() or os.environ.get("CI")), reason="needs Chromium"),
]

WIDER_THAN_THE_PAGE = """() => [...document.querySelectorAll("article :is(math, table, svg, pre)")]
    .filter((part) => {
        const edge = part.closest("article").getBoundingClientRect().right + 1;
        return part.getBoundingClientRect().right > edge || part.scrollWidth > part.clientWidth + 4;
    })
    .map((part) => part.textContent)"""


def probed(document):
    """With an empty link to each pair of places that must share a page, so the PDF names them."""
    html = parsed(document.html)
    pairs = [(f, f.figcaption) for f in html.select("figure:has(figcaption)")]
    pairs += [(table, table.select("tr")[-1]) for table in html.select("table")]
    pairs += [(h, h.find_next_sibling()) for h in html.select("article :is(h1, h2, h3):has(+ *)")]
    for number, pair in enumerate(pairs):
        for side, tag in zip("ab", pair, strict=True):
            tag.attrs.setdefault("id", f"probe-{number}{side}")
            html.body.insert(0, html.new_tag("a", href=f"#{tag['id']}"))
    return replace(document, html=with_marks(html)), [(a["id"], b["id"]) for a, b in pairs]


def page_numbers(reader):
    places = reader.named_destinations.items()
    return {name[1:]: reader.get_destination_page_number(place) + 1 for name, place in places}


def parted(reader, pairs):
    pages = page_numbers(reader)
    return [(first, pages[first]) for first, second in pairs if pages[first] != pages[second]]


@pytest.fixture(scope="module", params=LANGUAGES)
def printed(request, built_site, tmp_path_factory):
    """For the book and the worksheet: the PDF, its pairs of places, and what is too wide."""
    out, folder, seen = tmp_path_factory.mktemp("pdf"), built_site / request.param, []
    edition = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    print_document = press._print

    def watched(tab, document, folder):
        document, pairs = probed(document)
        writer = print_document(tab, document, folder)
        seen.append((pairs, tab.evaluate(WIDER_THAN_THE_PAGE)))
        return writer

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(press, "_print", watched)
        press.print_edition(out, {n: path for n, path in edition.items() if PRINTED.fullmatch(n)})
    return [(PdfReader(pdf), *s) for pdf, s in zip(sorted(out.glob("*.pdf")), seen, strict=True)]


def test_nothing_is_split_stranded_or_clipped(printed):
    for reader, pairs, too_wide in printed:
        assert len(pairs) > 10
        assert parted(reader, pairs) == []
        assert too_wide == []


def test_a_split_figure_and_a_wide_table_are_found_and_a_wide_formula_shrinks(tmp_path):
    wide = '<div style="width: 2000px">{}</div>'
    html = (
        "<body><article>"
        '<figure><div style="height: 1200mm"></div><figcaption>A</figcaption></figure>'
        f"<table><tr><td>{wide.format('table')}</td></tr></table>"
        '<div class="formula"><pre style="width: 2000px">formula</pre></div>'
    )
    document, pairs = probed(Document("", html, []))
    with started_chromium() as browser:
        tab = browser.new_page()
        press._print(tab, document, tmp_path).write(tmp_path / "x.pdf")
        assert tab.evaluate(WIDER_THAN_THE_PAGE) == ["table"]
    assert parted(PdfReader(tmp_path / "x.pdf"), pairs) == [("probe-0a", 1)]


def test_contents_and_bookmarks_give_the_page_of_each_heading(printed):
    def words(*pages):
        return "".join("".join(reader.pages[page].extract_text().split()) for page in pages)

    reader = printed[0][0]
    contents, preface, *_ = (reader.get_destination_page_number(m) for m in reader.outline[:2])
    listed = words(*range(contents, preface))
    groups = [group for group in reader.outline[2:] if isinstance(group, list)]
    marks = [mark for group in groups for mark in group if not isinstance(mark, list)]
    assert len(marks) > 20
    for mark in marks:
        title, page = "".join(mark.title.split()), reader.get_destination_page_number(mark)
        assert f"{title}{page + 1}" in listed
        assert title.casefold() in words(page).casefold()


def test_the_pdfs_are_tagged_for_screen_readers(printed):
    assert all("/StructTreeRoot" in reader.root_object for reader, *_ in printed)


def test_fonts_are_embedded_and_figures_are_vectors(printed):
    for page in (page for reader, *_ in printed for page in reader.pages):
        resources = page["/Resources"]
        for font in (font.get_object() for font in resources["/Font"].values()):
            [face] = font.get("/DescendantFonts", [font])
            described = face.get_object().get("/FontDescriptor", {})
            assert "/CharProcs" in font or {"/FontFile2", "/FontFile3"} & described.keys()
            assert "/ToUnicode" in font
        drawn = resources.get("/XObject", {}).values()
        assert "/Image" not in [thing.get_object()["/Subtype"] for thing in drawn]


def test_the_site_links_the_pdfs_and_the_decks_while_they_match_it(book):
    def offered():
        linked = 'href="attnbook-en.pdf"' in book.read("site/en/index.html")
        assert linked == (book.site / "en/attnbook-en.pdf").exists()
        decks = re.findall(r'href="\.\./(decks/.*?)"', book.read("site/en/teaching/index.html"))
        assert decks == ["decks/zebra-en.pptx", "decks/apple-en.pptx"] * linked
        assert sorted(book.site.glob("en/decks/*")) == sorted(book.site / "en" / d for d in decks)
        return linked

    for language in LANGUAGES:
        page = '---\ndescription: Teaching\n---\n# Teaching {#top}\n\n<div data-decks=""></div>\n'
        book.write(f"docs/{language}/teaching.md", page)
    book.write("build/pdf/exercises-en.pdf", "mine")
    before = snapshot(book.site), snapshot(book.root / "build")
    command, chromium = ("pdf", "--language", "en"), {"ATTNBOOK_CHROMIUM": find_chromium()}
    assert "would overwrite" in book.run(*command, code=1, **chromium)
    assert (snapshot(book.site), snapshot(book.root / "build")) == before

    (book.root / "build/pdf/exercises-en.pdf").unlink()
    book.run(*command, **chromium)
    made = sorted(path.name for path in (book.root / "build/pdf").glob("*.pdf"))
    assert made == ["attnbook-en.pdf", "exercises-en.pdf"]
    assert offered()
    book.run("build", "--language", "en")
    assert offered()
    book.edit("docs/en/apple.md", "Plain text.", "Other text.")
    book.run("build", "--draft", "--language", "en")
    assert not offered()


def test_a_handout_numbers_its_own_pages_and_leaves_the_site_alone(book):
    more = "\n## Sums {#sums}\n\nSee [below](#end) and [apples](apple.md#top).\n\n## End {#end}\n"
    more += '\n**Ask.** Why?\n\n??? answer "Answer"\n\n    Because.\n'
    for language in LANGUAGES:
        book.write(f"docs/{language}/zebra.md", book.read(f"docs/{language}/zebra.md") + more)
    before, chromium = snapshot(book.site), {"ATTNBOOK_CHROMIUM": find_chromium()}
    book.run("pdf", "--only", "1", "--language", "en", **chromium)
    [pdf] = (book.root / "build/pdf").glob("*.pdf")
    text, answers = (" ".join(page.extract_text().split()) for page in PdfReader(pdf).pages)
    assert pdf.name == "zebra-en.pdf"
    assert re.search(r"See below \(p\. ?1 ?\) and apples ?\.", text)
    assert "Answer on page 2" in text
    assert "Because" in answers
    assert snapshot(book.site) == before


def test_without_chromium_one_line_says_how_to_get_it(book):
    [line] = book.run("pdf", code=1, ATTNBOOK_CHROMIUM="no-such-browser").splitlines()
    assert "apt install chromium" in line
