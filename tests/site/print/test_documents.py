"""What the book and the worksheet say, before they are printed."""

import re
from dataclasses import replace

import pytest

from attnbook.book import LANGUAGES, own_book
from attnbook.site.print.documents import REFERENCES, handout, whole_book, worksheet
from attnbook.site.print.pages import parsed, read_site, text_of

# Anywhere, and then in a caption, where an order can only be about the figure.
FOR_A_SCREEN = re.compile(
    r"(?i:\b(drag|dragging|tap|click|hover|slider)\b)|\bOpen the explorer"
    r"|ドラッグ|タップ|クリック|スライダー"
)
AN_ORDER = re.compile(
    r"(^|[.:;] )(?i:pick|slide|move|change|raise|switch|choose|turn|try to|press)\b"
    r"|(選んで|動かして|変えて|切り替えて|進めて|試して|上げて)(みて)?ください"
)


def instructions(document):
    """The toolkit's page and the glossary are about programs, and may say how those are used."""
    for block in document.select("article:not(.toolkit, .glossary) :is(p, li, figcaption)"):
        words = text_of(block)
        if FOR_A_SCREEN.search(words) or (block.name == "figcaption" and AN_ORDER.search(words)):
            yield words


@pytest.fixture(scope="module", params=LANGUAGES)
def site(request, built_site):
    return read_site(built_site / request.param)


@pytest.fixture(scope="module")
def printed(site):
    return parsed(whole_book(site).html)


@pytest.fixture(scope="module")
def sheet(site):
    return parsed(worksheet(site).html)


@pytest.fixture(scope="module")
def answers(site):
    found = [a for page in site.pages for a in page.article.select("details.answer > p")]
    assert len(found) > 40
    return [text_of(answer) for answer in found]


def test_paper_gives_no_instruction_for_a_screen(printed, sheet):
    found = [*instructions(printed), *instructions(sheet)]
    assert not found, 'put the words for a screen in <span class="on-screen">'


@pytest.mark.parametrize(
    "html",
    [
        "<p>Now drag the star.</p>",
        "<li>星印をドラッグします。</li>",
        "<figcaption>A star. Pick a word.</figcaption>",
        "<figcaption>語を選んでみてください。</figcaption>",
    ],
)
def test_an_instruction_is_found(html):
    assert [*instructions(parsed(f"<article>{html}</article>"))]


def test_the_book_has_every_page_and_figure_in_order(site, printed):
    labs = {"lab", "chat-lab"}
    names = {page.stem for page in own_book().pages(site.language)} - {"index", "figures", *labs}
    articles = [article["class"] for article in printed.select("article")]
    assert {name.removeprefix("notebooks-") for [name] in filter(None, articles)} == {
        "home",
        *names,
    }
    chapters = [int(re.search(r"\d+", text_of(p))[0]) for p in printed.select(".chapter-label")]
    assert chapters == [*range(1, len(chapters) + 1)]
    shown = {figure["id"].partition("--fig-")[2] for figure in printed.select("figure")}
    assert shown == set(own_book().figure_scripts()) - labs
    assert not printed.select("script, form, button, details:not([open])")
    assert printed.select_one("#context-vector--fig-temperature .setting")


def test_the_answers_are_at_the_back_and_only_there(printed, sheet, answers):
    *text, back = map(text_of, printed.select("article"))
    elsewhere = " ".join([*text, text_of(sheet)])
    back = re.sub(r" ?[(（]p\.\s?00[)）]", "", back)
    assert [answer for answer in answers if answer not in back] == []
    assert [answer for answer in answers if len(answer) > 40 and answer in elsewhere] == []


def test_the_worksheet_has_every_question(printed, sheet):
    names = [text_of(name) for name in printed.select(".answer-name")]
    assert names == [text_of(name) for name in sheet.select(".questions > p > strong:first-child")]


def test_the_worksheet_has_what_the_questions_refer_to(sheet):
    def materials(name):
        return sheet.select_one(f"article:has(#{name}) .materials")

    assert "(2, 0, 0)" in text_of(materials("attention-formula").table)
    assert materials("context-vector").select("[data-copy-of$=fig-hull] svg")
    assert "softmax" in text_of(materials("context-vector").select_one(".sample"))
    assert materials("learning-qkv").select(".formula")
    assert "white cat" in text_of(materials("translation"))
    for reference in sheet.select(".questions a.figure-reference"):
        assert reference.find_parent("article").find("figure", id=reference["href"][1:])


def test_no_link_is_lost_and_no_id_is_shared(site, printed, sheet):
    links = {a["href"] for page in site.pages[1:] for a in page.article.select("a[href^='#']")}
    assert links - {a["href"] for a in printed.select("a[href]")} <= {"#home--contents"}
    for document in (printed, sheet):
        ids = [tag["id"] for tag in document.select("article [id]:not(svg *)")]
        assert len(ids) == len({*ids})
        assert all(re.match("#|https?://", a["href"]) for a in document.select("a[href]"))


def test_the_figures_keep_their_marks(built_site):
    html = handout(read_site(built_site / "en", only=["basics/"])).html
    assert "<!--marks" not in html
    page = (built_site / "en/basics/index.html").read_text("utf-8")
    assert html.count("<text") == page.count("<text") > 0


def test_a_handout_has_one_chapter_its_sources_and_its_answers(site):
    pages = [page for page in site.pages if page.path in ("learning-qkv/", REFERENCES)]
    document = parsed(handout(replace(site, pages=pages)).html)
    text, back = document.select("article")
    assert len(back.select(".answer-name")) == len(text.select(".answer-page")) >= 3
    assert not text.select("details.answer")
    ids = {tag["id"] for tag in document.select("[id]")}
    assert "references--elhage2021" in ids
    assert "references--su2021" not in ids
    assert {a["href"][1:] for a in document.select("a[href^='#']")} <= ids
    assert len(document.select("data")) == len(document.select("a[href^='#'] > data")) > 3
    assert not re.search(r"[(（]p\.\s?[)）]", text_of(document))


def test_a_link_to_a_page_that_was_not_built_leads_to_the_published_one(tmp_path):
    home = '<link rel="canonical" href="https://example.org/en/"><nav class="md-nav--primary"><ul>'
    home += '<li class="item"><a class="md-nav__link" href="one/">One</a></li></ul></nav>'
    links = [
        "two.md#part",
        "index.md",
        "notebooks/a.ipynb",
        "../three/",
        "https://example.com/a.md",
    ]
    (tmp_path / "one").mkdir()
    (tmp_path / "index.html").write_text(home)
    anchors = "".join(f'<a href="{link}">link</a>' for link in links)
    (tmp_path / "one/index.html").write_text(f"<article><h1>One</h1>{anchors}</article>")
    [page] = read_site(tmp_path).pages
    found = [a["href"].removeprefix("https://example.org/en/") for a in page.article.select("a")]
    assert found == ["two/#part", "", "notebooks/a/", "three/", links[-1]]
