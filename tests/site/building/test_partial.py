"""A partial build, and `clean`, leave alone what they were not asked about."""

import shutil

from small_book import snapshot


def test_one_page_over_a_whole_site_leaves_it_whole(book):
    before = snapshot(book.site)
    book.edit("docs/en/apple.md", "Plain text", "New text")
    book.run("build", "--only", "apple")
    after = snapshot(book.site)
    assert after.keys() == before.keys()
    changed = {path for path in after if after[path] != before[path]}
    assert changed == {"en/apple/index.html", "en/search.json", ".attnbook/site.json"}

    book.edit("docs/en/apple.md", "New text", "An untied 0.25")
    book.run("build", "--only", "apple", code=1)
    assert snapshot(book.site) == after


def test_one_language_over_a_whole_site_leaves_the_other(book):
    before = snapshot(book.site)
    book.run("build", "--language", "en")
    assert snapshot(book.site) == before


def test_clean_removes_what_we_wrote_and_nothing_else(book):
    book.run("figures")
    book.run("figures", "--out", "build/talk")
    backup = shutil.copytree(book.root / "build/figures", book.root / "build/backup")
    copied = {f"build/backup/{path}" for path in snapshot(backup)}
    mine = ["site/CNAME", "build/figures/en/talk.pptx", "build/notes.md", ".cache/store/mine"]
    mine.append("site/en/apple/index.html")  # ours until it was edited
    for path in mine:
        book.write(path, "mine")
    book.run("clean")
    left = {f"{top}/{p}" for top in ("site", "build", ".cache") for p in snapshot(book.root / top)}
    assert left == {*mine, *copied}


def test_clean_leaves_no_empty_site(book):
    book.run("clean")
    assert not book.site.exists()
