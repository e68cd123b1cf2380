"""The book's pages, each read once for all the checks."""

import ast
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

import yaml

from attnbook.book import LANGUAGES, Book
from attnbook.prose.faults import Fault, Kind, describe
from attnbook.prose.numbers.claims import Claim, Comment, read_claims, read_comments
from attnbook.prose.numbers.literals import Literal, find_literals, find_unread
from attnbook.prose.text.markup import Markup
from attnbook.prose.text.source import from_markdown, from_notebook

HOME, GLOSSARY, REFERENCES = "index.md", "glossary.md", "references.md"
#: Settings that free a page, such as a class notice, from one of the book's rules.
ONE_LANGUAGE, UNTIED_NUMBERS = "one_language", "untied_numbers"
#: The Markdown that `![](api:name)` becomes, by name and language. Only the site knows it.
Docstring = Callable[[str, str], str]


class Page:
    def __init__(self, book: Book, language: str, path: Path) -> None:
        self.path, self.language = path, language
        #: The same in both languages: `notebooks/by-hand.ipynb`.
        self.name = path.relative_to(book.docs / language).as_posix()
        self.location = locate(book, path)
        read = from_notebook if path.suffix == ".ipynb" else from_markdown
        self.source = read(path.read_bytes().decode())
        self.markup = Markup(self.source.text)

    @cached_property
    def literals(self) -> list[Literal]:
        return find_literals(self.markup)

    @cached_property
    def comments(self) -> list[Comment]:
        return read_comments(self.markup)

    @cached_property
    def claims(self) -> list[Claim]:
        return read_claims(self.markup, self.literals)

    @cached_property
    def untied(self) -> list[Literal]:
        """The numbers that no comment answers for, on a page where one must."""
        answered = {literal for claim in self.claims for literal in claim.literals}
        return [] if self.says(UNTIED_NUMBERS) else [n for n in self.literals if n not in answered]

    @cached_property
    def unread(self) -> list[tuple[int, str]]:
        """The same for those that are spelt out, by offset and text."""
        return [] if self.says(UNTIED_NUMBERS) else list(find_unread(self.markup))

    @cached_property
    def anchors(self) -> set[str]:
        return {anchor for _, anchor in self.markup.anchors}

    @cached_property
    def settings(self) -> dict[str, Any] | None:
        """The front matter, or None if it is not YAML, which MkDocs would print as text."""
        if self.source.metadata is not None:
            return self.source.metadata
        text = self.source.text[: len(self.markup.front_matter)].rstrip().removesuffix("---")
        try:
            settings = yaml.safe_load(text) or {}
        except yaml.YAMLError:
            return None
        return settings if isinstance(settings, dict) else None

    @property
    def chapter(self) -> int | None:
        number = (self.settings or {}).get("chapter")
        return number if type(number) is int else None

    def says(self, setting: str) -> bool:
        return (self.settings or {}).get(setting) is True

    def way_out(self, setting: str) -> str:
        """The end of a fault's message, for the author of a page that is not the book's."""
        is_notebook = self.source.metadata is not None
        place = "the notebook's metadata" if is_notebook else "the front matter"
        line = f'"{setting}": true' if is_notebook else f"{setting}: true"
        return f" (on a page of your own, put `{line}` in {place})"

    def fault(self, offset: int, message: str, kind: Kind) -> Fault:
        return Fault(self.location, self.source.line(offset), message, kind)


class Pages:
    """Every page that could be read, and a fault for each one that could not."""

    def __init__(self, book: Book, docstring: Docstring | None = None) -> None:
        self.book, self.docstring = book, docstring
        self.unreadable: list[Fault] = []
        self._pages: dict[tuple[str, str], Page] = {}
        for language in LANGUAGES:
            for path in book.pages(language):
                try:
                    page = Page(book, language, path)
                    self._pages[language, page.name] = page
                except (OSError, ValueError, LookupError, TypeError) as error:
                    form = "a notebook" if path.suffix == ".ipynb" else "UTF-8 text"
                    message = f"cannot be read as {form}: {describe(error)}"
                    line = getattr(error, "lineno", 1)
                    self.unreadable.append(Fault(locate(book, path), line, message, Kind.SYNTAX))

    def __iter__(self) -> Iterator[Page]:
        return iter(self._pages.values())

    def get(self, language: str, name: str) -> Page | None:
        return self._pages.get((language, name))

    @cached_property
    def figure_scripts(self) -> dict[str, ast.Module | SyntaxError]:
        """Each script in figures/ by its location, parsed and not run."""
        scripts: dict[str, ast.Module | SyntaxError] = {}
        for path in sorted(self.book.figures.rglob("[!.]*.py")):
            try:
                scripts[locate(self.book, path)] = ast.parse(path.read_bytes())
            except SyntaxError as error:
                scripts[locate(self.book, path)] = error
        return scripts

    def untied_embeds(self, *schemes: str) -> set[str]:
        """The figures or samples that are shown only where numbers need no tie."""
        shown: dict[bool, set[str]] = {True: set(), False: set()}
        for page, scheme in product(self, schemes):
            shown[page.says(UNTIED_NUMBERS)] |= {name for _, name in page.markup.embeds(scheme)}
        return shown[True] - shown[False]

    def pairs(self) -> list[tuple[Page, Page]]:
        """The pages that exist in both languages."""
        first, second = LANGUAGES
        return [
            (page, twin)
            for page in self
            if page.language == first and (twin := self.get(second, page.name))
        ]


def locate(book: Book, path: Path) -> str:
    return path.relative_to(book.root).as_posix()
