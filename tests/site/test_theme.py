"""The gallery, the social card and the links that depend on where the book is published."""

import html
import os
import re
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from matplotlib.image import imread

from attnbook.book import LANGUAGES, figure_languages, own_book


def tag(page, name):
    return html.unescape(re.search(f'="{name}" content="([^"]*)">', page)[1])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_gallery_has_every_figure_with_working_links(built_site, language):
    folder = built_site / language / "figures"
    gallery = (folder / "index.html").read_text("utf-8")
    entries = dict(re.findall(r'<figure id="fig-([\w-]+)"(.*?)</figure>', gallery, re.DOTALL))
    scripts = own_book().figure_scripts()
    assert {*entries} == {name for name in scripts if language in figure_languages(scripts[name])}
    for name, entry in entries.items():
        assert "<svg" in entry
        assert "{{" not in entry
        *downloads, source, place = re.findall(r'<a href="([^"]+)"', entry)
        assert downloads == [f"{name}.svg", f"{name}.png", f"{name}.pdf", f"{name}-slides.pdf"]
        assert all((folder / link).is_file() for link in [*downloads, source])
        chapter, anchor = place.split("#")
        assert f'id="{anchor}"' in (folder / chapter / "index.html").read_text("utf-8")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_has_its_own_description_and_a_card(built_site, language):
    paths = list((built_site / language).rglob("index.html"))
    assert len({tag(path.read_text("utf-8"), "description") for path in paths}) == len(paths)
    for path in paths:
        assert (path.parent / tag(path.read_text("utf-8"), "og:image")).is_file()
    assert imread(built_site / language / "card.png").shape[:2] == (630, 1200)


def test_the_addresses_add_absolute_cards_and_repository_links(built_site, tmp_path):
    assert "Report an error" not in (built_site / "en/glossary/index.html").read_text("utf-8")
    site, repository = "https://example.org/book", "https://example.org/us/attnbook"
    command = ["build", "--only", "glossary", "--language", "en", "--out", tmp_path]
    addresses = {"ATTNBOOK_SITE_URL": site, "ATTNBOOK_REPO_URL": f"{repository}/"}
    subprocess.run(
        [sys.executable, "-m", "attnbook", *command], env=os.environ | addresses, check=True
    )
    page = (tmp_path / "en/glossary/index.html").read_text("utf-8")
    assert tag(page, "og:url") == f"{site}/en/glossary/"
    assert tag(page, "og:image") == f"{site}/en/card.png"
    assert f'href="{repository}/blob/HEAD/docs/en/glossary.md"' in page
    assert f'href="{repository}/issues/new?title=docs%2Fen%2Fglossary.md' in page
    assert f'href="{site}/ja/"' in (tmp_path / "404.html").read_text("utf-8")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_contents_begin_with_the_lab_and_group_the_chapters_into_parts(built_site, language):
    home = BeautifulSoup((built_site / language / "index.html").read_text("utf-8"), "html.parser")
    _, lab, chat_lab, *sections = home.select(".md-nav--primary > ul > li")
    assert [lab.a["href"], chat_lab.a["href"]] == ["lab/", "chat-lab/"]
    numbers = [[int(number.text) for number in section.select("b")] for section in sections]
    assert numbers[:4] == [[1, 2, 3], [4, 5, 6, 7], [8, 9, 10], [11]]
    parts = [heading.contents[0] for heading in home.select("h3[id^=part-]")]
    assert [section.label.text.strip() for section in sections[:4]] == parts
