"""A checked number shows its exact value and leads to its code."""

import re

import pytest
from playwright.sync_api import expect

from attnbook.examples.context_vector import worked
from browser import tabs
from browser.audits import inaccessible, sideways_scroll

pytestmark = pytest.mark.browser
visit = tabs.visit

WEIGHT = ".checked[data-example~=worked][data-value*='0.6749'] >> nth=0"


def test_hovering_shows_the_exact_value_and_leads_to_the_function(visit):
    page = visit("en/context-vector/")
    page.hover(WEIGHT)
    shown = map(float, page.locator(".number-tip strong").text_content().split(","))
    assert pytest.approx(worked().weights[1], abs=1e-6) in shown
    page.click(".number-tip a")
    expect(page.locator(":target")).to_contain_text("def worked()")
    expect(page.locator(":target")).to_be_in_viewport()
    page.click(":target a:text-is('attention') >> nth=0")
    expect(page).to_have_url(re.compile("/source/maths/attention.html#attention$"))


def test_a_tap_shows_it_within_a_phone_and_a_tap_elsewhere_hides_it(visit):
    page = visit("ja/context-vector/", width=360, has_touch=True)
    page.tap(WEIGHT)
    expect(page.locator(".number-tip")).to_be_in_viewport(ratio=1)
    assert sideways_scroll(page) + inaccessible(page, ["color-contrast", "target-size"]) == []
    page.touchscreen.tap(4, 400)
    expect(page.locator(".number-tip")).to_have_count(0)


def test_numbers_are_tab_stops_only_on_request(visit):
    page = visit("en/context-vector/")
    expect(page.locator(".checked[tabindex], .checked a")).to_have_count(0)
    page.press(".number-sources summary", "Enter")
    page.press(".number-sources button", "Enter")
    expect(page.locator(".number-tip")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".number-tip")).to_have_count(0)
    page.focus(WEIGHT)
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("#worked$"))


def test_a_number_from_two_examples_links_both(browse):
    page, number = browse("en/attention-formula/"), ".checked[data-example*=' ']"
    names = page.get_attribute(number, "data-example").split()
    page.click(number)
    linked = page.evaluate("[...document.querySelectorAll('.number-tip a')].map((a) => a.hash)")
    assert linked == [f"#{name}" for name in names]
