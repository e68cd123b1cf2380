"""One language of the book: its pages in reading order, and its numbered figures."""

import functools
import html
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mkdocs.utils.meta import get_data

from attnbook.book import Book, figure_languages
from attnbook.prose import Markup
from attnbook.site.cache import Files, Task, read


def figure_task(book: Book, script: Path, language: str, **options: object) -> Task:
    recipe = "attnbook.plot.render.files:render_figure"
    return Task(recipe, book.root, [script], script=script, language=language, **options)


@dataclass
class Drawing:
    """A figure in one language, as the pages use it."""

    id: str
    script: Path
    task: Task

    @functools.cached_property
    def files(self) -> Files:
        """What `render_figure` wrote, or nothing if it fails, which the build reports."""
        try:
            return self.task.files()
        except Exception:
            return {}

    @property
    def downloads(self) -> Files:
        """With the data that loads on use, but not the pieces that go inside the pages."""
        inside = (".html", f"{self.id}.json")
        return {name: file for name, file in self.files.items() if not name.endswith(inside)}

    @property
    def about(self) -> dict[str, str]:
        """Its "title", "kind" and "kind_label"."""
        return dict(json.loads(read(self.files[f"{self.id}.json"])))

    def markup(self, alt: str, files: str, *, still: bool = False) -> str:
        """What goes inside <figure>. `files` is the URL of the folder with the downloads."""
        picture = read(self.files[f"{self.id}.{'still.html' if still else 'html'}"])
        described = html.escape(" ".join(alt.split()))
        return picture.replace("{{files}}", files).replace("{{alt}}", described)


@dataclass(frozen=True)
class Placement:
    """A figure where a page shows it."""

    id: str
    page: str  # "context-vector.md"
    number: str | None  # "3.4", or None outside the chapters
    alt: str


@dataclass
class Edition:
    book: Book
    language: str
    only: Sequence[str] = ()  # the pages of a quick preview; empty for the whole book
    chapters: dict[str, int] = field(init=False, default_factory=dict)
    placements: list[Placement] = field(init=False, default_factory=list)  # chapters first
    samples: list[tuple[str, str]] = field(init=False, default_factory=list)  # scheme and name
    practice: list[str] = field(init=False, default_factory=list)  # by chapter

    def __post_init__(self) -> None:
        texts = {}  # a page that is not UTF-8 is for the check to report
        for page, path in self.sources.items():
            if path.suffix == ".md":
                texts[page], meta = get_data(path.read_text("utf-8-sig", "replace"))
                if isinstance(meta.get("chapter"), int):
                    self.chapters[page] = meta["chapter"]
        self.chapters = dict(sorted(self.chapters.items(), key=lambda item: item[1]))
        for page in {**self.chapters, **texts}:
            markup = Markup(texts[page])
            for count, (image, name) in enumerate(markup.embeds("figure"), start=1):
                number = f"{self.chapters[page]}.{count}" if page in self.chapters else None
                alt = texts[page][slice(*image.span("label"))]
                self.placements.append(Placement(name, page, number, alt))
            for scheme in ("picture", "sample") if self.includes(page) else ():
                self.samples += [(scheme, name) for _, name in markup.embeds(scheme)]
            if self.includes(page):
                self.practice += [name for _, name in markup.embeds("practice")]

    @functools.cached_property
    def sources(self) -> dict[str, Path]:
        """A page, such as `notebooks/x.ipynb`, to its file."""
        folder = self.book.docs / self.language
        paths = self.book.pages(self.language)
        return {path.relative_to(folder).as_posix(): path for path in paths}

    @functools.cached_property
    def drawings(self) -> dict[str, Drawing]:
        """By id: every figure that has this language, or in a quick preview those that it shows."""
        shown = {figure.id for figure in self.placements if self.includes(figure.page)}
        return {
            name: Drawing(name, script, figure_task(self.book, script, self.language))
            for name, script in self.book.figure_scripts().items()
            if name in shown or (not self.only and self.language in figure_languages(script))
        }

    @property
    def notebooks(self) -> dict[str, Path]:
        sources = self.sources.items()
        return {page: p for page, p in sources if p.suffix == ".ipynb" and self.includes(page)}

    def includes(self, page: str) -> bool:
        return not self.only or Path(page).stem in (Path(name).stem for name in self.only)

    def locate(self, page: str, snippet: str) -> str:
        """`docs/ja/page.md:42`, for the line where `snippet` first appears."""
        if page not in self.sources:
            return f"{self.language}/{page}:1"
        text = self.sources[page].read_text("utf-8-sig", "replace")
        line = text.count("\n", 0, max(text.find(snippet.split("\n")[0]), 0)) + 1
        return f"{self.sources[page].relative_to(self.book.root).as_posix()}:{line}"
