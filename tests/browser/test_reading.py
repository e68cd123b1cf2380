"""Finding one's way: the entrance, the contents, light and dark, copying, the 404 and paper."""

import pytest
from playwright.sync_api import expect

from browser import tabs
from browser.audits import inaccessible, settle

pytestmark = pytest.mark.browser
visit = tabs.visit

DRAWER, SWITCH = ".md-sidebar--primary", "[data-md-component=palette] label:not([hidden])"
LIGHT, DARK = "rgb(255, 255, 255)", "rgb(27, 29, 35)"
CLIPBOARD = ("clipboard-read", "clipboard-write")
DARK_INK = "rgb(232, 234, 240)"
STYLE = "([selector, name]) => getComputedStyle(document.querySelector(selector))[name]"


def test_the_entrance_offers_both_languages(visit, site_url):
    for name, language in [("日本語で読む", "ja"), ("Read in English", "en")]:
        page = visit("")
        page.get_by_text(name).click()
        expect(page).to_have_url(f"{site_url}{language}/")
        expect(page.locator("html")).to_have_attribute("lang", language)


def test_a_phone_gets_around_without_javascript(visit, site_url):
    page = visit("en/", width=360, java_script_enabled=False)
    expect(page.locator(DRAWER)).to_be_hidden()
    page.click(".open-contents")
    page.click(f"{DRAWER} a[href^='notebooks/'] >> nth=0")
    path = page.url.removeprefix(f"{site_url}en/")
    page.click(".other-language")
    expect(page).to_have_url(f"{site_url}ja/{path}")


def test_the_open_drawer_is_accessible(visit):
    page = visit("ja/references/", width=360)
    page.click(".open-contents")
    settle(page)
    assert inaccessible(page) == []


def test_the_drawer_leaves_the_text_its_width_and_closes_on_a_choice_or_escape(browse):
    page = browse("ja/basics/", width=360)
    assert page.evaluate("document.querySelector('article').offsetWidth") > 310
    assert not page.is_visible(DRAWER)
    page.click(".open-contents")
    page.click(f"{DRAWER} a[href='#softmax']")
    page.wait_for_selector(DRAWER, state="hidden")
    page.focus(".open-contents")
    page.keyboard.press("Enter")
    page.wait_for_function(f"!!document.activeElement.closest('{DRAWER}')")
    page.keyboard.press("Escape")
    page.wait_for_selector(DRAWER, state="hidden")
    assert page.evaluate("document.activeElement.matches('.open-contents')")


def test_a_tap_beside_the_drawer_only_closes_it(browse):
    page = browse("en/basics/", width=360)
    address = page.url
    spot = page.evaluate("""() => {
        const { right, top } = document.querySelector(".other-language").getBoundingClientRect();
        return [right - 25, top + 10];
    }""")
    page.click(".open-contents")
    page.wait_for_selector(DRAWER)
    page.mouse.click(*spot)
    page.wait_for_selector(DRAWER, state="hidden")
    assert page.url == address


def test_the_contents_mark_the_section_that_a_link_led_to(browse):
    page = browse("en/basics/#softmax")
    page.wait_for_selector(".md-nav__link--active[href='#softmax']")


def test_links_and_checked_numbers_are_underlined(browse):
    page = browse("en/basics/")
    for selector, style in [("article p a", "solid"), (".checked:not(:has(math))", "dotted")]:
        assert page.evaluate(STYLE, [selector, "textDecorationLine"]) == "underline"
        assert page.evaluate(STYLE, [selector, "textDecorationStyle"]) == style


@pytest.mark.parametrize("path", ["nothing", "ja/nothing/", "en/a/b/c.html", "a/b/c/"])
def test_the_404_finds_the_site_from_any_depth(open_page, site_url, path):
    page = open_page(site_url + path)
    for language in ("ja", "en"):
        link = page.locator(f"a[hreflang={language}]")
        expect(link).to_have_attribute("href", f"{site_url}{language}/")


def test_colours_follow_the_system_as_it_changes_and_on_the_next_visit(visit):
    page = visit("en/glossary/", color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", DARK)
    page.emulate_media(color_scheme="light")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", LIGHT)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", DARK)


def test_the_switch_holds_for_figures_both_editions_and_the_frameless_pages(browse):
    page = browse("en/basics/")
    page.click(SWITCH)
    page.wait_for_function(
        f"(what) => ({STYLE})(what) === '{DARK}'", arg=["body", "background-color"]
    )
    assert (
        page.evaluate("getComputedStyle(document.body).getPropertyValue('--fig-ink')") == "#e8eaf0"
    )
    for path in ("ja/glossary/", "", "404.html", "ja/source/figures/hull.html"):
        assert browse(path).evaluate(STYLE, ["body", "background-color"]) == DARK


def test_the_switch_overrules_a_dark_system_in_the_reader_s_language(visit):
    page = visit("ja/basics/", color_scheme="dark")
    expect(page.locator(SWITCH)).to_have_attribute("title", "ライトモードに切り替える")
    page.click(SWITCH)
    expect(page.locator("body")).to_have_css("background-color", LIGHT)
    assert inaccessible(page, ["color-contrast"]) == []
    page.click(SWITCH)
    expect(page.locator("body")).to_have_css("background-color", DARK)
    expect(page.locator(SWITCH)).to_have_attribute("title", "端末の設定に合わせる")


def test_the_dark_scheme_needs_no_script(visit):
    page = visit("en/basics/", color_scheme="dark", java_script_enabled=False)
    expect(page.locator("body")).to_have_css("background-color", DARK)
    expect(page.locator(".panel text[style*='--fig-ink']").first).to_have_css("fill", DARK_INK)


def test_with_no_script_no_caption_offers_a_control(visit):
    page = visit("en/context-vector/", java_script_enabled=False)
    assert "drag" in page.text_content("#fig-hull figcaption")
    assert "drag" not in page.inner_text("#fig-hull figcaption")


def test_code_is_clear_of_its_button_and_of_one_width_with_none_of_the_named_fonts(visit):
    page = visit("ja/context-vector/")
    covered = """() => [...document.querySelectorAll(".md-code__button")].map((button) => {
        const code = button.closest("pre").querySelector("code");
        const [icon, box] = [button, code].map((element) => element.getBoundingClientRect());
        const firstLine = box.top + parseFloat(getComputedStyle(code).paddingTop);
        return icon.left < box.right && icon.bottom > firstLine;
    })"""
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 800})
        assert set(page.evaluate(covered)) == {False}
    narrow, wide = page.evaluate("""() => {
        const stack = getComputedStyle(document.querySelector("pre code")).fontFamily;
        const pen = document.createElement("canvas").getContext("2d");
        pen.font = `20px ${stack.replace(/^.*"Liberation Mono",/, "")}`;
        return ["iiii", "MMMM"].map((text) => pen.measureText(text).width);
    }""")
    assert narrow == wide


def test_a_reader_who_blocks_storage_loses_only_what_is_remembered(open_page, site_url):
    page = open_page(site_url + "en/basics/")
    page.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new Error("blocked"); } });""")
    page.reload()
    page.click(SWITCH)
    expect(page.locator("body")).to_have_css("background-color", DARK)
    assert page.traffic.faults == []


def test_paper_is_light_with_only_the_opened_answers_and_no_frame(visit):
    page = visit("en/context-vector/", color_scheme="dark")
    page.locator("details.answer summary").first.click()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("details.answer:visible")).to_have_count(1)
    expect(page.locator("body")).to_have_css("background-color", LIGHT)
    for part in (".md-header", DRAWER, ".page-end"):
        expect(page.locator(part)).to_be_hidden()


@pytest.mark.parametrize(("width", "least"), [(360, 328), (1280, 720)])
def test_figures_have_room(visit, width, least):
    page = visit("ja/context-vector/", width=width)
    assert page.locator("#fig-hull").bounding_box()["width"] >= least


@pytest.mark.parametrize("path", ["en/context-vector/", "en/notebooks/attention-from-scratch/"])
def test_code_scrolls_by_keyboard_and_can_be_copied(visit, path):
    page = visit(path, width=240, permissions=CLIPBOARD)
    block = page.locator(".highlight").last
    settle(page)
    expect(block.locator("code")).to_have_attribute("tabindex", "0")
    block.get_by_title("Copy to clipboard").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == block.locator("code").text_content().rstrip()


def test_a_command_is_copied_without_its_prompt(visit):
    page = visit("en/toolkit/", permissions=CLIPBOARD)
    page.locator(".highlight:has(.gp)", has_text="--help").first.locator("button").click()
    assert page.evaluate("navigator.clipboard.readText()") == "attnbook --help"
