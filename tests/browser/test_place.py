"""The reader's place, and their open answers, last over the language switch, Back and reload."""

import pytest

from browser.audits import settle

pytestmark = pytest.mark.browser

TOP = "(selector) => document.querySelector(selector).getBoundingClientRect().top"
OPEN = "[...document.querySelectorAll('details.answer')].map((answer) => answer.open)"


def arrive(page, path):
    page.wait_for_function(
        f"location.pathname.endsWith('{path}') && document.readyState === 'complete'"
    )
    settle(page)


def put(page, selector, top):
    settle(page)
    page.evaluate(f"(selector) => scrollBy(0, ({TOP})(selector) - {top})", selector)


def is_at(page, selector, top):
    page.wait_for_function(f"(s) => Math.abs(({TOP})(s) - {top}) < 4", arg=selector, timeout=10_000)


def switch(page, path):
    """By the mouse alone: a driver's click would first scroll to the header."""
    box = page.evaluate(
        "document.querySelector('.other-language').getBoundingClientRect().toJSON()"
    )
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    arrive(page, path)


def test_the_switch_shows_the_figure_that_a_link_led_to(browse):
    page = browse("ja/attention-formula/#fig-scaling", width=360)
    settle(page)
    top = page.evaluate(TOP, "#fig-scaling")
    switch(page, "en/attention-formula/")
    assert page.url.endswith("#fig-scaling")
    is_at(page, "#fig-scaling", top)


@pytest.mark.parametrize("width", [360, 1280])
def test_the_switch_shows_the_same_paragraph(browse, width):
    page, paragraph = browse("en/basics/#top", width=width), "#softmax + p + p"
    put(page, paragraph, 20)
    switch(page, "ja/basics/")
    is_at(page, paragraph, 20)


def test_the_switch_keeps_a_section_too_near_the_end_to_reach_the_top(browse):
    last = browse("en/glossary/").evaluate("[...document.querySelectorAll('h3')].at(-1).id")
    page = browse(f"en/glossary/#{last}")
    switch(page, "ja/glossary/")
    assert page.url.endswith(f"#{last}")


def test_an_open_answer_stays_open_until_a_new_visit(browse):
    page = browse("en/basics/#exercises", width=360)
    page.click("details.answer summary")
    put(page, "details.answer > p", 20)
    opened = page.evaluate(OPEN)
    assert opened.count(True) == 1

    def is_as_left():
        assert page.evaluate(OPEN) == opened
        is_at(page, "details.answer > p", 20)

    page.reload()
    is_as_left()
    browse("", width=360).go_back()
    arrive(page, "en/basics/")
    is_as_left()
    switch(page, "ja/basics/")
    is_as_left()
    assert not any(browse("en/basics/").evaluate(OPEN))


def test_the_place_is_held_while_something_above_grows_back_but_not_after_a_move(browse):
    page = browse("en/basics/", width=360)
    put(page, "#softmax", 20)
    page.reload()
    grow = """(height) => {
        document.body.style.overflowAnchor = "none";
        document.querySelector("article p").style.height = height;
    }"""
    page.evaluate(grow, "1500px")
    is_at(page, "#softmax", 20)
    page.keyboard.press("Shift")
    page.evaluate("scrollTo(0, 0)")
    page.evaluate(grow, "900px")
    settle(page)
    assert page.evaluate("scrollY") == 0


def test_back_reopens_the_explorer_and_shows_what_was_below_it(browse):
    page = browse("en/real-models/", width=360)
    page.click(".widget > button")
    page.wait_for_selector(".explorer")
    put(page, "#summary", 80)
    browse("", width=360).go_back()
    page.wait_for_selector(".explorer")
    is_at(page, "#summary", 80)
    page.reload()
    page.wait_for_selector(".explorer")
    is_at(page, "#summary", 80)
