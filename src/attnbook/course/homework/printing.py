"""Prints the sheets and the worked solutions with Chromium, some students at a time."""

import io
import shutil
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown import Markdown
from markupsafe import Markup
from pypdf import PageObject, PdfReader, PdfWriter

from attnbook.book import PACKAGE, own_book
from attnbook.course.homework.key import Key, Sheet
from attnbook.course.homework.tables import TABLES
from attnbook.course.homework.words import WORDS
from attnbook.site.markdown.formulas import Formulas
from attnbook.site.markdown.typesetting import bind_punctuation
from attnbook.site.print.press import write_searchable_font

TEMPLATES = Path(str(files(__package__) / "templates"))
PROBLEMS_AT_ONCE = 120  # Chromium slows down on a long document, and each one embeds the fonts


class Printed(NamedTuple):
    sheet: Sheet
    questions: Sequence[PageObject]
    solutions: Sequence[PageObject]


def open_tab(browser: Any, scratch: Path) -> Any:
    """An empty page with the book's fonts. The students reach it without touching the disk."""
    styles = [
        own_book().docs / "assets/maths/maths.css",
        PACKAGE / "site/print/templates/paper.css",
        PACKAGE / "fonts/STIXTwoMath-Regular.ttf",
    ]
    for file in (*styles, *(TEMPLATES / name for name in ("blank.html", "sheets.css", "pages.js"))):
        shutil.copyfile(file, scratch / file.name)
    write_searchable_font(scratch / "japanese.ttf")
    tab = browser.new_page(offline=True)
    tab.emulate_media(media="print")
    tab.goto((scratch / "blank.html").as_uri(), timeout=0)
    return tab


def print_sheets(tab: Any, key: Key, chapters: dict[int, str]) -> Iterator[Printed]:
    """`chapters` gives the title of each by its number."""
    sheets = key.sheets
    size = max(1, PROBLEMS_AT_ONCE // len(sheets[0].questions))
    for start in range(0, len(sheets), size):
        batch = sheets[start : start + size]
        kinds = "questions", "solutions"
        pages = (
            _pages(tab, render(kind, key.language, batch, chapters, key.title)) for kind in kinds
        )
        yield from map(Printed, batch, *pages)


def render(
    template: str, language: str, sheets: Sequence[Sheet], chapters: dict[int, str], title: str = ""
) -> str:
    page, say = _templates.get_template(f"{template}.html"), WORDS[language]
    return page.render(
        language=language, say=say, tables=TABLES, sheets=sheets, chapters=chapters, title=title
    )


def _pages(tab: Any, html: str) -> Iterator[Sequence[PageObject]]:
    """Each student's own."""
    counts = tab.evaluate("(html) => makePages(html)", html)
    reader = PdfReader(io.BytesIO(tab.pdf(prefer_css_page_size=True, print_background=True)))
    if len(reader.pages) != sum(counts):  # else a student could be given another's page
        raise ValueError(f"Chromium printed {len(reader.pages)} pages in place of {sum(counts)}")
    pages = iter(reader.pages)
    return ([next(pages) for _ in range(count)] for count in counts)


def write_pdf(path: Path, title: str, parts: Sequence[tuple[Sheet, Sequence[PageObject]]]) -> None:
    """With a bookmark for each student, if there are several."""
    writer, start = PdfWriter(), 0
    for sheet, pages in parts:
        for page in pages:
            writer.add_page(page)
        if len(parts) > 1:
            writer.add_outline_item(title=f"{sheet.id} {sheet.name}".strip(), page_number=start)
        start += len(pages)
    writer.metadata = {"/Title": title, "/Creator": "attnbook"}
    writer.write(path)


def _bad_tex(source: str, fault: str) -> None:
    raise ValueError(f"{source}: {fault}")


_markdown = Markdown(extensions=["tables", Formulas(_bad_tex)])


@lru_cache(maxsize=1000)  # labels and instructions recur
def _typeset(text: str) -> Markup:
    return Markup(bind_punctuation(_markdown.reset().convert(text)))


_templates = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined
)
_templates.filters["typeset"] = _typeset
