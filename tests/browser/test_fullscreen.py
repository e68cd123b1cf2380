"""A figure or the lab fills the screen with its controls, with or without the Fullscreen API."""

import pytest
from playwright.sync_api import expect

from browser import tabs

pytestmark = pytest.mark.browser
visit = tabs.visit

AS_AN_IPHONE = "() => { delete Element.prototype.requestFullscreen; }"
# Of the figure's parts, those that are off the screen or under something else.
OUT_OF_REACH = """(figure) => [...figure.querySelectorAll(".panel, .controls, .fullscreen")]
    .filter((part) => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        const seen = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        const beyond = Math.max(-left, -top, right - innerWidth, bottom - innerHeight);
        return beyond > 1 || !part.contains(seen);
    })
    .map((part) => part.className)"""
FILLING = "() => document.querySelector('.filling')?.id ?? null"


def test_every_figure_of_a_chapter_fills_a_projector(visit):
    page = visit("ja/context-vector/")
    page.evaluate(AS_AN_IPHONE)
    figures = page.locator("figure.figure").all()
    assert len(figures) > 5
    for figure in figures:
        figure.get_by_role("button", name="全画面で表示").click()
        assert figure.evaluate(OUT_OF_REACH) == []
        assert figure.locator(".panel").first.bounding_box()["width"] > 500
        figure.get_by_role("button", name="全画面を終了").click()
    # In one step, as the history may still be taking the page back to the figure.
    assert figure.evaluate(f"(figure) => (scrollTo(0, 0), ({OUT_OF_REACH})(figure))") != []


def test_the_keyboard_enters_works_the_figure_and_returns_to_the_same_place(browse):
    page = browse("en/context-vector/")
    page.evaluate(AS_AN_IPHONE)
    page.focus("#fig-temperature .fullscreen")
    top, before = page.evaluate("() => scrollY"), page.text_content("#fig-temperature .panels")
    page.keyboard.press("Enter")
    assert page.evaluate(FILLING) == "fig-temperature"
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")
    page.wait_for_function(
        "(before) => document.querySelector('.filling .panels').textContent !== before", arg=before
    )
    assert page.evaluate("() => !!document.querySelector('.md-header').closest('[inert]')")
    page.keyboard.press("Escape")
    assert page.evaluate(FILLING) is None
    assert page.evaluate("() => document.activeElement.matches('#fig-temperature .fullscreen')")
    assert page.evaluate("() => scrollY") == pytest.approx(top, abs=1)
    assert not page.evaluate("() => !!document.querySelector('.md-header').closest('[inert]')")


def test_back_closes_the_figure_and_closing_it_leaves_no_step_to_take_back(browse):
    browse("404.html")
    page, button = browse("en/"), ".fullscreen"
    page.evaluate(AS_AN_IPHONE)
    page.click(button)
    page.evaluate("history.back()")
    page.wait_for_selector(".filling", state="detached")
    page.click(button)
    page.evaluate(
        """(button) => new Promise((done) => {
            addEventListener("popstate", () => done());
            document.querySelector(button).click();
        })""",
        button,
    )
    page.go_back()
    page.wait_for_function("location.pathname.endsWith('/404.html')")


def test_a_phone_can_be_turned_and_a_point_moved(visit):
    page = visit("en/context-vector/", width=390, has_touch=True, is_mobile=True)
    page.evaluate(AS_AN_IPHONE)
    figure = page.locator("#fig-queries")
    figure.locator(".fullscreen").tap()
    assert figure.evaluate(OUT_OF_REACH) == []
    page.set_viewport_size({"width": 800, "height": 390})
    expect(figure).to_have_css("--columns", "2")
    assert figure.evaluate(OUT_OF_REACH) == []
    handle = figure.locator(".handle").first
    start = handle.bounding_box()
    handle.hover()
    page.mouse.down()
    page.mouse.move(start["x"] + 22 + 50, start["y"] + 22)
    page.mouse.up()
    assert handle.bounding_box()["x"] == pytest.approx(start["x"] + 50, abs=4)
    figure.locator(".fullscreen").tap()
    assert page.evaluate(FILLING) is None


def test_the_lab_takes_the_real_full_screen_and_ends_with_it(visit):
    page = visit("en/lab/")
    expect(page.locator("#lab-run")).to_be_visible()
    page.get_by_role("button", name="Full screen").click()
    page.wait_for_function("() => document.fullscreenElement")
    for part in ("#lab-sentence", "#lab-run", ".ex-frame", "[type=range]"):
        expect(page.locator(f".filling {part}")).to_be_in_viewport()
    page.select_option("[name=heads]", "2.3")
    page.evaluate("""() => new Promise((done) => {
        addEventListener("hashchange", () => done());
        document.exitFullscreen();
    })""")
    expect(page.locator(".filling")).to_have_count(0)
    assert "head=2.3" in page.evaluate("location.hash")
    expect(page.locator("[name=heads]")).to_have_value("2.3")


def test_on_a_projector_the_lab_is_large_fills_the_screen_and_zooms(open_page, site_url):
    page = open_page(site_url + "en/lab/")
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.evaluate(AS_AN_IPHONE)
    page.wait_for_selector(".ex-star")
    page.click(".fullscreen")
    size = "parseFloat(getComputedStyle(document.querySelector(':checked + bdi')).fontSize)"
    assert page.evaluate(size) == pytest.approx(36, abs=1)
    frame, words = (page.locator(part).bounding_box() for part in (".ex-frame", ".ex-tokens"))
    assert frame["x"] + frame["width"] - words["x"] > 0.9 * 1920
    assert frame["height"] > 0.6 * 1080
    expect(page.locator("[name=temperature]")).to_be_in_viewport(ratio=1)
    expect(page.locator(".ex-options")).not_to_be_in_viewport()
    page.get_by_role("button", name="One it gets wrong").click()
    expect(page.locator("#lab-message")).to_contain_text("must be the box")
    expect(page.locator("[name=temperature]")).to_be_in_viewport(ratio=1)

    zoomed = {"width": 1280, "height": 720, "deviceScaleFactor": 1.5, "mobile": False}
    page.context.new_cdp_session(page).send("Emulation.setDeviceMetricsOverride", zoomed)
    page.wait_for_function(f"{size} * devicePixelRatio > 1.5 * 36")
    assert page.traffic.faults == []
