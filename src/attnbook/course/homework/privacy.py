"""Keeps names and answers out of what is published."""

from pathlib import Path

from attnbook.book import own_book
from attnbook.site.publish import published, require_outside_sources, require_writable


def require_unpublished(folder: Path) -> None:
    book = own_book()
    require_outside_sources(book, folder)
    for place in (folder, *folder.parents):
        if place == book.root / "site" or published(place, "site"):
            raise ValueError(f"{place} is the site, which anyone may read: choose another --out")
    require_writable(folder)
