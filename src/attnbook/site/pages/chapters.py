"""What a command's CHAPTER, or a figure's printed number, stands for."""

import re
import unicodedata
from collections.abc import Sequence

from attnbook.site.edition import Edition


def chosen_chapters(edition: Edition, names: Sequence[str]) -> list[str]:
    """The pages' names, such as "basics", once each in the order given. No names means all."""
    known = {page.removesuffix(".md"): number for page, number in edition.chapters.items()}
    found = [_chapter(edition, name) for name in names]
    if None in found:
        listed = ", ".join(f"{number} {page}" for page, number in known.items())
        choice = f"choose by number or name from {listed}" if known else "this book has none"
        raise ValueError(f"there is no chapter {names[found.index(None)]}; {choice}")
    return [*dict.fromkeys(filter(None, found))] or [*known]


def chapters_by_language(editions: Sequence[Edition], names: Sequence[str]) -> dict[str, list[str]]:
    """The same for each edition that has any of them, as a teacher's may have one language."""
    chosen_chapters(editions[0], [n for n in names if not any(_chapter(e, n) for e in editions)])
    own = ((e, [name for name in names if _chapter(e, name)]) for e in editions if e.chapters)
    return {e.language: chosen_chapters(e, found) for e, found in own if found or not names}


def chosen_figures(edition: Edition, names: Sequence[str]) -> list[str]:
    """Ids, for ids, chapters and numbers such as 2.4. An id comes before a chapter of that name."""
    known, found = edition.book.figure_scripts(), []
    for name in names:
        page, number = f"{_chapter(edition, name)}.md", _plain(name)
        placed = [p.id for p in edition.placements if page == p.page or number == p.number]
        ids = [each for each in ([name] if name in known else placed) if each in known]
        if not ids:
            raise ValueError(_no_figure(edition, name))
        found += ids
    return [*dict.fromkeys(found or known)]


def _chapter(edition: Edition, name: str) -> str | None:
    plain = _plain(name)
    for page, number in edition.chapters.items():
        if plain in (page, page.removesuffix(".md")) or re.fullmatch(f"0*{number}", plain):
            return page.removesuffix(".md")
    return None


def _plain(name: str) -> str:
    """A Japanese keyboard types ２．４."""
    return unicodedata.normalize("NFKC", name)


def _no_figure(edition: Edition, name: str) -> str:
    page = _chapter(edition, re.sub(r"\.\d+$", "", _plain(name)))
    if page is None:
        ids = ", ".join(edition.book.figure_scripts())
        return f"there is no figure {name}; choose from {ids}, or a chapter, or a number like 2.4"
    shown = [f"{p.number} {p.id}" for p in edition.placements if p.page == f"{page}.md"]
    return f"there is no figure {name}; the chapter {page} has {', '.join(shown) or 'none'}"
