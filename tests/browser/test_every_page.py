"""The promises that hold on every page, in both languages."""

import pytest

from attnbook.book import LANGUAGES
from browser.audits import (
    LAB_BYTES,
    PAGE_BYTES,
    faults_in_every_view,
    idle,
    layout_shift,
    misplaced_formulas,
    overweight,
    scroll_to_end,
    settle,
    sideways_scroll,
)
from browser.pages import PAGES
from browser.server import TricklingHandler, hosting

pytestmark = pytest.mark.browser

FRAMELESS = [
    "",
    "404.html",
    "en/source/examples/context_vector.html#worked",
    "ja/source/figures/hull.html",
]


def misfits(page, widths):
    page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    faults = []
    for width in widths:
        page.set_viewport_size({"width": width, "height": 800})
        settle(page)
        faults += [
            f"{width} px: {fault}" for fault in sideways_scroll(page) + misplaced_formulas(page)
        ]
    return faults


@pytest.mark.parametrize("path", PAGES + FRAMELESS)
def test_page_is_light_accessible_and_self_contained(visit, path):
    page = visit(path)
    idle(page)
    scroll_to_end(page)
    limit = LAB_BYTES if path.endswith("lab/") else PAGE_BYTES
    faults = overweight(page, limit) + layout_shift(page) + faults_in_every_view(page)
    faults += misfits(page, (360, 640))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("path", ["en/", "ja/lab/"])
def test_a_figure_at_the_top_holds_still_while_its_page_arrives(open_page, built_site, path):
    with hosting(built_site, TricklingHandler) as host:
        page = open_page(host.address + path)
        settle(page)
        assert layout_shift(page) == []


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_fits_and_runs_in_the_other_browsers(browse, language):
    faults, widths = [], [640, 360]
    for path in (path for path in PAGES if path.startswith(language)):
        faults += [f"{path} at {fault}" for fault in misfits(browse(path, width=widths[0]), widths)]
        widths.reverse()  # the next page opens at the width that the window has
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("engine", ["webkit"])
def test_webkit_sets_no_gap_beside_a_digit_as_it_would_overprint_the_kanji(browse):
    width = """(spacing) => {
        const words = document.querySelector("article").appendChild(document.createElement("span"));
        words.textContent = "第1成分と第2成分";
        words.style.cssText = `display: inline-block; text-autospace: ${spacing}`;
        return words.getBoundingClientRect().width;
    }"""
    page = browse("ja/references/")
    assert page.evaluate(width, "inherit") == page.evaluate(width, "no-autospace")
