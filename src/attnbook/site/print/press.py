"""Prints an edition's two documents with Chromium, and adds page numbers and bookmarks."""

import io
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from fontTools.ttLib import TTFont
from playwright.sync_api import Page
from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit

from attnbook.plot.fonts import japanese_font
from attnbook.site.print.chromium import printing
from attnbook.site.print.documents import (
    REFERENCES,
    Document,
    Entry,
    handout,
    whole_book,
    worksheet,
)
from attnbook.site.print.offer import pdf_names, with_offer
from attnbook.site.print.pages import read_site

RADICALS = range(0x2E80, 0x2FE0)

SHRINK_WHAT_IS_WIDE = """async () => {
  await document.fonts.ready;
  for (const box of document.querySelectorAll(".formula, .table, .picture, pre.output")) {
    const fit = box.clientWidth / box.scrollWidth;
    if (fit < 1) box.firstElementChild.style.zoom = 0.99 * fit;
  }
}"""
# A number's room only ever grows, so that the pages must settle.
NUMBER_PAGES = """(pages) => {
  let moved = false;
  for (const slot of document.querySelectorAll("a > data")) {
    const page = String(pages[decodeURIComponent(slot.parentElement.hash.slice(1))]);
    moved ||= page !== slot.textContent;
    slot.textContent = page;
    slot.style.minWidth = `${Math.max(parseInt(slot.style.minWidth) || 0, page.length)}ch`;
  }
  return moved;
}"""


def print_edition(out: Path, edition: Mapping[str, Path]) -> None:
    """Write both PDFs, and the home page with links to them. `edition` is the built files."""
    with _copied(edition) as folder:
        site = read_site(folder)
        documents = zip(pdf_names(site.language), (whole_book(site), worksheet(site)), strict=True)
        with printing() as browser:
            for name, document in documents:
                _print(browser.new_page(offline=True), document, folder).write(out / name)
    home = edition["index.html"].read_text("utf-8")
    (out / "index.html").write_text(with_offer(home, site.language), "utf-8")


def print_handout(out: Path, edition: Mapping[str, Path], chapter: str) -> None:
    with _copied(edition) as folder, printing() as browser:
        site = read_site(folder, only=[f"{chapter}/", REFERENCES])
        printed = _print(browser.new_page(offline=True), handout(site), folder)
        printed.write(out / f"{Path(chapter).name}-{site.language}.pdf")


@contextmanager
def _copied(edition: Mapping[str, Path]) -> Iterator[Path]:
    """A folder with the edition, and what paper adds to it."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        paper = Path(str(files(__package__) / "templates" / "paper.css"))
        for name, file in {**edition, "paper.css": paper}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / name)
        write_searchable_font(folder / "japanese.ttf")
        yield folder


def write_searchable_font(path: Path) -> None:
    """目 shares its glyph with the radical ⽬, and a search of the PDF would find only that."""
    font = TTFont(japanese_font(), recalcBBoxes=False)
    for table in font["cmap"].tables:
        table.cmap = {code: glyph for code, glyph in table.cmap.items() if code not in RADICALS}
    font.save(path)


def _print(tab: Page, document: Document, folder: Path) -> PdfWriter:
    """Chromium cannot say on which page a link ends, so print, look, and print again."""
    (folder / "paper.html").write_text(document.html, "utf-8")
    tab.emulate_media(media="print")
    tab.goto((folder / "paper.html").as_uri(), timeout=0)
    tab.evaluate(SHRINK_WHAT_IS_WIDE)
    tagged = not tab.locator("a > data").count()  # tags are slow, and a first look is thrown away
    while True:
        printed = tab.pdf(prefer_css_page_size=True, print_background=True, tagged=tagged)
        reader = PdfReader(io.BytesIO(printed))
        places = {name.lstrip("/"): place for name, place in reader.named_destinations.items()}
        pages = {n: (reader.get_destination_page_number(p) or 0) + 1 for n, p in places.items()}
        if not tab.evaluate(NUMBER_PAGES, pages) and tagged:
            break
        tagged = True
    writer = PdfWriter(clone_from=reader)

    def bookmark(entries: Sequence[Entry], parent: Any = None) -> None:
        for entry in entries:
            mark = writer.add_outline_item(
                title=f"{entry.label} {entry.title}".strip(),
                page_number=pages[entry.anchor] - 1,
                parent=parent,
                fit=Fit.xyz(top=places[entry.anchor].top),
                is_open=entry.is_part,
            )
            bookmark(entry.entries, mark)

    bookmark(document.outline)
    writer.page_mode = "/UseOutlines"
    writer.metadata = {"/Title": document.title, "/Creator": "attnbook"}
    return writer
