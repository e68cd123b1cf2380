"""The decks as part of the site. They are there, and linked, only while they match its pages."""

import html
import re
from concurrent.futures import Executor
from itertools import takewhile
from pathlib import Path

from attnbook.book import LANGUAGES, Book
from attnbook.prose.pages import HOME
from attnbook.site.cache import Files, Task, read
from attnbook.site.edition import Edition
from attnbook.site.print.offer import edition_of
from attnbook.site.sources import SCRIPTS, declared

PAGE = "teaching/index.html"
SLOT = '<div data-decks=""></div>'
TITLE = re.compile(r'<h1\b[^>]*>(.*?)(?:<a class="headerlink|</h1>)')
FOLDER = "decks"


def deck_task(book: Book, language: str, chapter: str, edition: Files) -> Task:
    """`edition` is the built files. The question is the chapter's line in the home page's list."""
    home = book.docs / language / HOME
    listed = re.search(rf"\]\({re.escape(chapter)}\.md\)<br>(.*)", home.read_text("utf-8-sig"))
    return Task(
        f"{__package__}.chapter:write_deck",
        book.root,
        declared(book.root, SCRIPTS),
        book=book,
        language=language,
        chapter=chapter,
        page=edition[f"{chapter}/index.html"],
        question=listed[1] if listed else "",
    )


def deck_files(book: Book, site: Files, workers: Executor | None = None) -> Files:
    """What to add to `site`. Without `workers`, only decks that have all been made before."""
    added: Files = {}
    for language in LANGUAGES:
        edition = edition_of(site, language)
        if PAGE not in edition:
            continue
        numbers = {p.removesuffix(".md"): n for p, n in Edition(book, language).chapters.items()}
        pages = {name: edition.get(f"{name}/index.html") for name in numbers}
        if not all(pages.values()):  # a preview
            continue
        tasks = (deck_task(book, language, name, edition) for name in numbers)
        found = workers.map(Task.files, tasks) if workers else map(Task.stored, tasks)
        made = [*takewhile(bool, found)]
        if len(made) < len(numbers):
            continue
        decks = {name: file for files in made if files for name, file in files.items()}
        listed = [*zip(numbers.values(), pages.values(), decks, strict=True)]
        offer = Task(f"{__name__}:write_offer", book.root, page=edition[PAGE], listed=listed)
        added |= {f"{language}/{FOLDER}/{name}": file for name, file in decks.items()}
        added[f"{language}/{PAGE}"] = offer.files()["index.html"]
    return added


def write_offer(out: Path, page: Path, listed: list[tuple[int, Path, str]]) -> None:
    """The page with a link to each deck. `listed` has each chapter's number, page and deck."""
    items = "".join(
        f'<li value="{number}"><a href="../{FOLDER}/{html.escape(deck)}" download>'
        f"{TITLE.findall(read(chapter))[0]}</a> (.pptx)</li>"
        for number, chapter, deck in listed
    )
    links = f'<ol class="on-screen">{items}</ol>'
    (out / "index.html").write_text(read(page).replace(SLOT, links), "utf-8")
