"""The MkDocs plugin, which joins the book's parts into one edition. The logic lives elsewhere."""

import functools
import logging
import posixpath
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, Environment
from jinja2.bccache import Bucket
from mkdocs.config import Config
from mkdocs.config import config_options as option
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

from attnbook.book import LANGUAGES, Book
from attnbook.plot.theme import stylesheet
from attnbook.prose import mark_numbers, strip_comments
from attnbook.site import material, prepare, sources
from attnbook.site.cache import require_cache
from attnbook.site.edition import Edition
from attnbook.site.markdown.api import Reference
from attnbook.site.markdown.embeds import Embeds
from attnbook.site.markdown.figures import Figures
from attnbook.site.markdown.font import formula_characters, subset_font
from attnbook.site.markdown.formulas import Formulas
from attnbook.site.markdown.japanese import JoinLines
from attnbook.site.markdown.practice import practice_characters, practice_files
from attnbook.site.markdown.repository import with_repository
from attnbook.site.markdown.typesetting import bind_punctuation, box_tables
from attnbook.site.notebooks.notebook import Notebook
from attnbook.site.notebooks.page import NotebookFile, NotebookPage
from attnbook.site.pages import gallery
from attnbook.site.pages.card import card
from attnbook.site.pages.navigation import contents, number_chapters
from attnbook.site.pages.search import search_index
from attnbook.site.pages.source import example_addresses, source_pages
from attnbook.site.workers import pool

log = logging.getLogger("mkdocs.attnbook")  # a warning here fails a strict build

DOWNLOADS = "figures"
THEME_FILES = re.compile(r".*(\.css|/bundle\.\w+\.min\.js)")

marked = functools.lru_cache(maxsize=500)(mark_numbers)  # a preview converts every page again


class Templates(BytecodeCache):
    """Compiles each template once, and not for every build of a preview."""

    def __init__(self) -> None:
        self.code: dict[tuple[str, str], Any] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self.code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.code[bucket.key, bucket.checksum] = bucket.code


class Words(Config):
    name = option.Type(str)
    figure = option.Type(str)
    notebooks = option.Type(str)
    look_up = option.Type(str)
    source = option.Type(str)
    in_the_book = option.Type(str)
    parts = option.Type(dict, default={})  # a title under the number of its first chapter


class Settings(Config):
    language = option.Choice(LANGUAGES, default=LANGUAGES[0])
    address = option.Optional(option.URL(is_dir=True))  # of the folder that holds ja/ and en/
    editions = option.DictOfItems(option.SubConfig(Words))
    order = option.ListOfItems(option.Type(str), default=[])
    only = option.ListOfItems(option.Type(str), default=[])  # the pages of a quick preview


class BookPlugin(BasePlugin[Settings]):
    command: str | None = None  # which of MkDocs' own commands is running, if any
    templates = Templates()

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.command = command

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        material.check_settings(config)
        self.brand = config.site_name
        book, language = Book(Path(config.config_file_path).parent), self.config.language
        if book.other_package:
            raise PluginError(f"this attnbook is not {book.other_package}: pip install -e . first")
        sources.shared.cache_clear()
        self.edition = Edition(book, language, self.config.only)
        self.words, self.extensions = self.config.editions[language], config.markdown_extensions
        config.site_name, config.theme["language"] = self.words.name, language
        config.docs_dir = str(book.docs / language)
        config.watch += [str(book.docs), str(book.figures)]
        config.theme.static_templates.clear()  # the 404 page and the sitemap cover both editions
        if (address := self.config.address or config.site_url) and self.command != "serve":
            config.site_url = f"{address}{language}/"
        if language == "en":  # a Japanese font draws curly quotes full-width
            self.extensions.append("smarty")
            config.mdx_configs.setdefault("smarty", {"smart_dashes": False})
        if self.config.only:  # links to the pages left out are no faults
            config.validation.links.not_found = logging.DEBUG

    def on_pre_build(self, config: MkDocsConfig) -> None:
        """Under MkDocs' own commands, nobody has taken the steps that come before it."""
        if self.command:
            try:
                require_cache()
            except (ValueError, OSError) as error:
                raise PluginError(str(error)) from error
            with pool() as workers:
                check = workers.submit(prepare.check, self.edition.book, self.config.only)
                faults = [*chain(*prepare.draw(workers, [self.edition])), *check.result()[0]]
            if faults and self.command != "serve":
                raise PluginError("\n".join(faults))
            for fault in faults:
                log.warning(fault)
            for advice in check.result()[1]:
                log.info(advice)

    @event_priority(100)  # before mkdocs-jupyter, which would take the notebooks as they are
    def on_files(self, files: Files, /, config: MkDocsConfig) -> None:
        self.linked = material.linked(config)
        for file in [file for file in files if not self._is_published(file, config)]:
            files.remove(file)
        for uri, source in self._generated(config):
            given: Any = {"abs_src_path" if isinstance(source, Path) else "content": str(source)}
            files.append(File.generated(config, uri, **given))
        self._add_notebooks(files, config)
        for address, setting in self.linked.items():
            if address not in files.src_uris:
                log.warning(f"mkdocs.yml: `{setting}` names docs/{address}, which does not exist")
        for file in files.documentation_pages():
            file.edit_uri = f"{self.edition.language}/{file.src_uri}"
        names, words = [file.src_uri for file in files], self.words
        config.nav = config.nav or contents(
            self.edition, names, self.config.order, words, words.parts
        )

    def on_page_markdown(
        self, markdown: str, /, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        edition, name = self.edition, page.file.src_uri

        def report(snippet: str, message: str) -> None:
            log.warning(f"{edition.locate(name, snippet)}: {message}")

        downloads = get_relative_url(DOWNLOADS, page.url).rstrip("/")
        config["markdown_extensions"] = [
            *self.extensions,
            Formulas(report),
            Figures(edition, name, downloads, self.words, report),
            Embeds(edition.book.docs / "samples", report, edition.language),
            Reference(edition.language, report),
            JoinLines(),
        ]
        if "description" in page.meta:
            page.meta["description"] = strip_comments(str(page.meta["description"]))
        markdown = marked(with_repository(markdown, config.repo_url or ""))
        return f"{markdown}\n\n{gallery.outline(edition)}" if name == gallery.PAGE else markdown

    def on_page_content(self, html: str, /, page: Page, config: MkDocsConfig, files: Files) -> str:
        if notebook := self.notebooks.get(page.file.src_uri):
            html = notebook.with_cells(html, config.plugins["mkdocs-jupyter"].config)
        if page.file.src_uri == gallery.PAGE:
            html = gallery.fill(html, self.edition, self.words)
        return bind_punctuation(box_tables(html))

    def on_env(self, env: Environment, /, config: MkDocsConfig, files: Files) -> None:
        """Every page has been rendered by now, so its words and its formulas are known."""
        pages = [file.page for file in files.documentation_pages() if file.page]
        env.bytecode_cache = self.templates
        number_chapters(files)
        index = search_index(pages, self.edition.book, self.edition.language)
        write_file(index.encode(), f"{config.site_dir}/search.json")
        used = {page.file.src_uri: formula_characters(page.content or "") for page in pages}
        used |= practice_characters(self.edition)
        font, missing = subset_font(set().union(*used.values()))
        write_file(font.read_bytes(), f"{config.site_dir}/assets/maths/maths.woff2")
        for name, characters in used.items():
            for character in sorted(characters & missing):
                where = self.edition.locate(name, character)
                log.warning(f"{where}: the maths font has no {character}; keep it out of formulas")
        self.examples = example_addresses()

    def on_page_context(self, context: Any, /, page: Page, config: MkDocsConfig, nav: Any) -> None:
        context["book"] = {"brand": self.brand, "language": self.config.language}
        context["page_source"] = f"docs/{page.file.edit_uri}"
        used = " ".join(re.findall(r'data-example="([\w ]+)"', page.content or "")).split()
        context["number_sources"] = {n: self.examples[n] for n in used if n in self.examples}

    def _is_published(self, file: File, config: MkDocsConfig) -> bool:
        """Of the files that MkDocs finds by itself."""
        if file.src_dir in config.theme.dirs and file.src_dir != config.theme.custom_dir:
            return bool(THEME_FILES.fullmatch(file.src_uri)) or file.src_uri in self.linked
        if file.src_uri in self.edition.sources:  # a notebook's page is made below
            return self.edition.includes(file.src_uri) and file.is_documentation_page()
        if file.is_documentation_page():
            log.warning(f"{file.abs_src_path} would go unchecked: end its name in .md")
        return not file.src_uri.endswith("~")

    def _generated(self, config: MkDocsConfig) -> Iterator[tuple[str, Path | str]]:
        book = self.edition.book
        yield from material.assets(book.docs, config)
        yield "assets/figures/palette.css", stylesheet()
        yield from practice_files(self.edition)
        yield from card(config.site_name).items()
        yield from () if self.config.only else source_pages(book).items()
        for drawing in self.edition.drawings.values():
            yield from ((f"{DOWNLOADS}/{name}", file) for name, file in drawing.downloads.items())

    def _add_notebooks(self, files: Files, config: MkDocsConfig) -> None:
        """Each is a page, with its downloads beside it."""
        self.notebooks: dict[str, NotebookPage] = {}
        if self.edition.notebooks and "mkdocs-jupyter" not in config.plugins:
            raise PluginError("the book has notebooks, so list mkdocs-jupyter among the plugins")
        for name, path in self.edition.notebooks.items():
            try:
                notebook = Notebook(self.edition.book, path)
                self.notebooks[name] = NotebookPage(notebook, self.edition.language)
            except ValueError as error:
                log.warning(str(error))
            else:
                prose = self.notebooks[name].markdown()
                files.append(NotebookFile.generated(config, name, content=prose))
                for version, file in notebook.versions.items():
                    uri = posixpath.join(posixpath.dirname(name), file)
                    if uri != name and uri in self.edition.sources:
                        log.warning(f"{notebook.name} has a download {file}: rename that notebook")
                    # A link to the notebook's own name leads to its page.
                    linked = f"{uri}.download" if uri == name else uri
                    text = notebook.download(config.site_url, version)
                    files.append(download := File.generated(config, linked, content=text))
                    download.dest_uri = uri
