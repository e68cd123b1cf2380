"""The contents, derived from the pages, so that a new chapter needs no edit elsewhere."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath

from mkdocs.structure.files import Files

from attnbook.site.edition import Edition

FIRST = ("index.md", "lab.md", "chat-lab.md")
Entry = str | dict[str, list[str]]


def contents(
    edition: Edition,
    pages: Iterable[str],
    order: Sequence[str],
    words: Mapping[str, str],
    parts: Mapping[int, str],
) -> list[Entry]:
    """Home, the labs, chapters by number, notebooks, then the look-up pages, as MkDocs' `nav`.

    `parts` gives the title of each part under the number of its first chapter.
    """

    def position(page: str) -> tuple[int, str]:
        name = PurePosixPath(page).stem
        return order.index(name) if name in order else len(order), page

    present = set(pages) & set(edition.sources)
    loose = [page for page in FIRST if page in present]
    sections: dict[str, list[str]] = {}
    for page in (page for page in edition.chapters if page in present):
        number = edition.chapters[page]
        begun = [title for first, title in sorted(parts.items()) if first <= number]
        (sections.setdefault(begun[-1], []) if begun else loose).append(page)
    rest = sorted(present - {*FIRST, *edition.chapters}, key=position)
    sections[words["notebooks"]] = [page for page in rest if page.startswith("notebooks/")]
    sections[words["look_up"]] = [page for page in rest if not page.startswith("notebooks/")]
    return [*loose, *({title: section} for title, section in sections.items() if section)]


def number_chapters(files: Files) -> None:
    """Material's contents show a page's `typeset` title, where it has one."""
    for page in (file.page for file in files.documentation_pages() if file.page):
        if chapter := page.meta.get("chapter"):
            vars(page)["typeset"] = {"title": f"<b>{chapter}</b> {page.title}"}
