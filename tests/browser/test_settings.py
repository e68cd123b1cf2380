"""Material's settings and Markdown do what its users expect, with no request to another host."""

import pytest
from playwright.sync_api import expect
from small_book import SmallBook

from browser.audits import idle, sideways_scroll
from browser.server import serving

pytestmark = pytest.mark.browser

SETTINGS = """INHERIT: book.yml
site_name: My fork
site_author: A. Writer
copyright: Copyright us
repo_url: https://github.com/us/book
edit_uri: edit/main/docs/
nav: [index.md, {Fruit first: [apple.md, {Stripes: zebra.md}]}]
extra: {social: [{icon: fontawesome/brands/github, link: "https://github.com/us"}]}
theme:
  palette: {scheme: slate, primary: teal}
  features: [content.code.annotate, content.action.edit, navigation.tabs, navigation.top]
"""
PAGE = """
## Tabs {#tabs}

=== "Left"

    On the left.

=== "Right"

    On the right.

![](sample:noted)

1. A note on that line.
"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    book = SmallBook.create(tmp_path_factory.mktemp("settings"))
    book.write("book.yml", book.read("mkdocs.yml"))
    book.write("mkdocs.yml", SETTINGS)
    book.write("docs/samples/noted.py", 'print("hello")  # (1)!\n')
    for language in ("ja", "en"):
        book.write(f"docs/{language}/apple.md", book.read(f"docs/{language}/apple.md") + PAGE)
    book.run("build", "--language", "en")
    with serving(book.site) as address:
        yield f"{address}en/apple/"


def test_the_frame_follows_the_settings(open_page, address):
    page = open_page(address)
    expect(page.locator(".brand")).to_have_text("My fork")
    expect(page.locator(".md-tabs__link")).to_have_text(["Home", "Fruit first"])
    expect(page.locator(".colophon")).to_contain_text("Copyright us")
    expect(page.locator(".md-sidebar--secondary a")).to_have_text(["Tabs"])
    expect(page.locator(".md-header")).to_have_css("background-color", "rgb(0, 148, 133)")
    expect(page.locator("html")).to_have_attribute("data-scheme", "dark")
    expect(page.locator("meta[name=author]")).to_have_attribute("content", "A. Writer")
    for path in ("us", "us/book", "us/book/edit/main/docs/en/apple.md"):
        expect(page.locator(f"a[href='https://github.com/{path}']").first).to_be_visible()
    expect(page.locator(".pager, .md-code__button")).to_have_count(0)
    idle(page)
    assert page.traffic.faults + sideways_scroll(page) == []


def test_tabs_and_annotations_work(open_page, address):
    page = open_page(address, width=360)
    page.get_by_text("Right", exact=True).click()
    expect(page.get_by_text("On the right.")).to_be_visible()
    expect(page.get_by_text("On the left.")).to_be_hidden()
    page.click(".md-annotation__index", force=True)  # it pulses
    expect(page.locator(".md-tooltip--active")).to_have_text("A note on that line.")
    assert "(1)" not in page.inner_text(".sample")
    assert page.traffic.faults == []
