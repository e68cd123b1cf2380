"""Slides: 16:9, no text under 18 points, and nothing lost."""

import pytest
from matplotlib.backends.backend_pdf import RendererPdf
from matplotlib.patches import Rectangle
from PIL import Image
from pypdf import PdfReader
from small_book import snapshot

from attnbook.book import LANGUAGES, figure_languages, own_book
from attnbook.plot.fonts import fixed_fonts
from attnbook.plot.marks import line
from attnbook.plot.render.capture import capture
from attnbook.plot.sheet import Sheet
from attnbook.plot.slides.files import write_slides
from attnbook.plot.slides.layout import HEAD, MARGIN
from attnbook.plot.slides.lettering import OVERHANG, wrapped
from attnbook.plot.text import SMALL, text_width, write
from attnbook.plot.theme import colour


def lettering(path):
    """For each page: its size, and the size, x and y of each run of text."""
    for page in PdfReader(path).pages:
        runs, place = [], (0, 0)
        for operands, operator in page.get_contents().operations:
            if operator == b"cm":
                place = operands[4:]
            elif operator == b"Tf":
                runs.append((operands[1], *place))
        yield (page.mediabox.width, page.mediabox.height), runs


def _in_margins(x, y):
    return MARGIN - 2 * OVERHANG < x < 960 - MARGIN and HEAD <= y < 540 - HEAD


def faults(path):
    for size, runs in lettering(path):
        yield from [f"a page is {size}"] * (size != pytest.approx((960, 540)))
        yield from ["a page has no text"] * (not runs)
        yield from (f"text of {points:.1f} pt" for points, *_ in runs if points < 17.999)
        yield from (f"text at {x}, {y}" for _, x, y in runs if not _in_margins(x, y))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_gallery_offers_every_figure_as_legible_slides(built_site, language):
    folder = built_site / language / "figures"
    gallery = (folder / "index.html").read_text("utf-8")
    for name, script in own_book().figure_scripts().items():
        if language not in figure_languages(script):  # a teacher's own
            continue
        assert f'href="{name}-slides.pdf"' in gallery
        assert [*faults(folder / f"{name}-slides.pdf")] == [], name


def test_a_figure_as_the_book_has_it_is_no_slide(built_site):
    found = " ".join(faults(built_site / "en/figures/hull.pdf"))
    assert "a page is" in found
    assert "text of 10.0 pt" in found


@pytest.fixture
def slides(tmp_path, monkeypatch):
    """The words on each slide that a drawing becomes."""
    pages, draw_text = {}, RendererPdf.draw_text

    def spy(renderer, gc, x, y, text, *rest):
        pages.setdefault(len(renderer.file.pageList), []).append(text)
        draw_text(renderer, gc, x, y, text, *rest)

    monkeypatch.setattr(RendererPdf, "draw_text", spy)

    def slides(draw):
        with fixed_fonts():
            sheet, about = Sheet("en", draw), {"title": "Title", "kind_label": "measured"}
            write_slides(sheet, capture(sheet), about, tmp_path / "x", ["pdf"])
        assert [*faults(tmp_path / "x-slides.pdf")] == []
        return [[*filter(None, words)] for words in pages.values()]

    return slides


def two_panels(second):
    def draw(sheet):
        write(sheet.panel(100), (100, 50), "left", size=SMALL)
        panel = sheet.panel(100)
        write(panel, (100, 50), "a long small label", size=SMALL, ha="left")
        second(panel, 100 + text_width("a long small label", SMALL))

    return draw


def test_two_panels_share_a_slide_where_they_fit(slides):
    [words] = slides(two_panels(lambda panel, end: None))
    assert {"Title", "left", "a long small label", "measured | attnbook"} == {*words}


@pytest.mark.parametrize(
    "crowd",
    [
        lambda panel, end: write(panel, (end + 3, 50), "next", size=SMALL, ha="left"),
        lambda panel, end: panel.add_patch(Rectangle((98, 40), end - 96, 20, color=colour.faint)),
    ],
)
def test_panels_part_where_larger_labels_would_collide(slides, crowd):
    first, second = slides(two_panels(crowd))
    assert {"left", "Title (1/2)"} <= {*first}
    assert {"a long small label", "Title (2/2)"} <= {*second}


def test_a_tall_panel_is_cut_between_its_labels(slides):
    rows = [f"row {number}" for number in range(30)]

    def draw(sheet):
        panel = sheet.panel(760)
        line(panel, [(10, 0), (10, 760)], colour.ink)
        for number, row in enumerate(rows):
            write(panel, (100, 15 + 25 * number), row)

    pages = slides(draw)
    assert len(pages) == 2
    assert [word for words in pages for word in words if word.startswith("row")] == rows


def test_a_panel_a_little_too_tall_stays_whole(slides):
    def draw(sheet):
        write(sheet.panel(100), (100, 50), "other")
        panel = sheet.panel(310)
        write(panel, (100, 10), "top", size=SMALL)
        write(panel, (100, 302), "bottom", size=SMALL)

    _, second = slides(draw)
    assert {"top", "bottom"} <= {*second}


def test_subscripts_are_large_enough_and_the_state_is_named(slides):
    def draw(sheet):
        panel = sheet.panel(60)
        sheet.picker("d$_k$", ["$1", "2"], lambda i: write(panel, (99, 30), f"K$^T$ {i}"))

    [words] = slides(draw)
    assert {"K", "T", " 0", "d", "k", ": $1"} <= {*words}


def test_a_state_that_is_taught_has_its_sentence_in_place_of_the_controls_label(slides):
    def draw(sheet):
        panel = sheet.panel(60)
        sheet.picker("Pick", ["a", "b"], lambda i: write(panel, (99, 30), f"state {i}"), start=1)
        sheet.teach(["First {}.", "Then {}."], 0, 1)

    [words] = slides(draw)
    assert {"Title", "Then b.", "state 1", "measured | attnbook"} == {*words}


def test_a_title_wraps_between_words_or_after_a_particle():
    assert wrapped("先頭のトークンで休む", 10, 85) == "先頭のトークンで\n休む"
    assert wrapped("one two three", 10, 45) == "one two\nthree"
    assert wrapped("ア" * 10, 10, 65) == "アアアアアア\nアアアア"


def test_the_command_writes_each_theme_and_format_and_drops_a_slide_that_is_no_more(book):
    def written():
        return {path for path in snapshot(book.root / "out") if not path.startswith(".")}

    more = "    sheet.panel(40), sheet.panel(40)\n"
    book.write("figures/first.py", book.read("figures/first.py") + more)
    common = "figures", "--slides", "--out", "out", "--language", "ja"
    book.run(*common, "--theme", "dark", "--theme", "light")
    names = ["slides{}.pdf", *(f"slide-{n}{{}}.{kind}" for n in (1, 2) for kind in ("svg", "png"))]
    everything = {f"ja/first-{name.format(theme)}" for name in names for theme in ("", "-dark")}
    assert written() == everything
    light, dark = (Image.open(book.root / f"out/ja/first-slide-1{t}.png") for t in ("", "-dark"))
    assert light.size == dark.size == (1920, 1080)
    assert sum(light.getpixel((0, 0))[:3]) > 700 > 200 > sum(dark.getpixel((0, 0))[:3])

    book.edit("figures/first.py", more, "")
    book.run(*common, "--format", "png")
    assert written() == everything - {"ja/first-slide-2.png"}
