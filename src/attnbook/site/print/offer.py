"""The PDFs as part of the site. They are there, and linked, only while they match its pages."""

import re
import tomllib
from concurrent.futures import Executor
from importlib import resources

from attnbook.book import LANGUAGES, Book
from attnbook.site.cache import Files, Task

WORDS = tomllib.loads((resources.files(__package__) / "words.toml").read_text("utf-8"))
PRINTED = re.compile(r"(?!source/|figures/).*\.(html|css|woff2|svg|png|jpe?g|webp|gif)")


def pdf_names(language: str) -> tuple[str, str]:
    return f"attnbook-{language}.pdf", f"exercises-{language}.pdf"


def edition_of(site: Files, language: str) -> Files:
    folder = f"{language}/"
    return {path.removeprefix(folder): site[path] for path in site if path.startswith(folder)}


def handout_task(book: Book, language: str, chapter: str, edition: Files) -> Task:
    recipe = f"{__package__}.press:print_handout"
    return Task(recipe, book.root, edition=_printed(edition), chapter=chapter)


def printed_files(book: Book, site: Files, workers: Executor | None = None) -> Files:
    """What to add to `site`. Without `workers`, only what has been printed before."""
    tasks = {}
    for language in LANGUAGES:
        edition = _printed(edition_of(site, language))
        if "index.html" in edition:
            tasks[language] = Task(f"{__package__}.press:print_edition", book.root, edition=edition)
    made = workers.map(Task.files, tasks.values()) if workers else map(Task.stored, tasks.values())
    return {
        f"{language}/{name}": file
        for language, files in zip(tasks, made, strict=True)
        for name, file in (files or {}).items()
    }


def with_offer(home: str, language: str) -> str:
    """The home page, with the links at the end of its introduction."""
    words = WORDS[language]
    links = {
        kind: f'<a href="{name}">{words[kind]}</a>'
        for kind, name in zip(("book", "exercises"), pdf_names(language), strict=True)
    }
    offer = f'<p class="on-screen">{words["offer"].format(**links)}</p>'
    return re.sub(r"(?s)(<article\b.*?)(?=<h2\b|</article>)", rf"\1{offer}", home, count=1)


def _printed(edition: Files) -> Files:
    return {name: edition[name] for name in sorted(edition) if PRINTED.fullmatch(name)}
