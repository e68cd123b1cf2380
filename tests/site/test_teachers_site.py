"""A class notice in Japanese alone, with a figure of its own, through the whole build."""

import json
import re

import pytest
from bs4 import BeautifulSoup
from small_book import FIGURE

from attnbook.site.print.documents import whole_book
from attnbook.site.print.pages import read_site

NOTICE = """\
---
one_language: true
untied_numbers: true
---
# 期末試験のお知らせ

試験は2月15日、301号室です。

## 座席

![座席の図](figure:seats)
前から詰めて座ってください。
"""


@pytest.fixture(scope="module")
def built(built_book, tmp_path_factory):
    book = built_book.copy(tmp_path_factory.mktemp("notice"))
    book.write("docs/ja/notice.md", NOTICE)
    book.write("docs/ja/休講.md", "---\none_language: true\n---\n## 補講 {#補講}")
    for language in ("ja", "en"):
        book.write(f"docs/{language}/figures.md", "# Gallery {#top}")
    labels = 'LABELS = {"ja": {"title": "301号室"}}'
    book.write("figures/seats.py", re.sub("LABELS = .*", labels, FIGURE.format(kind="measured")))
    assert not re.search(r"notice\.md|seats\.py", book.run("build"))
    return book


@pytest.mark.parametrize(("language", "has_it"), [("ja", True), ("en", False)])
def test_only_its_own_edition_lists_finds_and_draws_it(built, language, has_it):
    found = json.loads(built.read(f"site/{language}/search.json"))["sections"]
    assert any("2月15日" in section["text"] for section in found) == has_it
    assert ('href="notice/"' in built.read(f"site/{language}/index.html")) == has_it
    assert ("fig-seats" in built.read(f"site/{language}/figures/index.html")) == has_it
    assert (built.site / language / "figures/seats.png").exists() == has_it


def test_nothing_leads_to_the_twin_that_it_lacks(built):
    def switch(page):
        html = BeautifulSoup(built.read(f"site/ja/{page}/index.html"), "html.parser")
        return (built.site / "ja" / page / html.select_one(".other-language")["href"]).resolve()

    assert (switch("notice"), switch("apple")) == (built.site / "en", built.site / "en/apple")
    assert "ja/notice/" in built.read("site/sitemap.xml")
    assert "en/notice/" not in built.read("site/sitemap.xml")


def test_it_has_its_place_on_paper_whatever_its_names_and_ids(built):
    document = whole_book(read_site(built.site / "ja"))
    html = BeautifulSoup(document.html, "html.parser")
    pages = {entry.title: entry for entry in document.outline[-1].entries}
    for page in (pages["期末試験のお知らせ"], pages["休講"]):
        for entry in (page, *page.entries):
            assert re.fullmatch(r"[\w-]+", entry.anchor, re.ASCII)
            assert html.find(id=entry.anchor)


def test_its_figure_is_exported_in_its_one_language(built, tmp_path):
    built.run("figures", "seats", "--out", tmp_path)
    assert {path.parent.name for path in tmp_path.glob("*/seats.*")} == {"ja"}
    said = built.run("figures", "seats", "--language", "en", "--out", tmp_path, code=1)
    assert "seats has no LABELS in en" in said
