"""What the search box matches against: the pages' sections as text, and the glossary's terms."""

import html
import json
import re
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict
from urllib.parse import urljoin

from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page

from attnbook.book import LANGUAGES, Book
from attnbook.prose import other_names
from attnbook.prose.pages import GLOSSARY

# These mention what other sections teach, so they count for less.
PAGE_BOOSTS = {"notebooks": 0.75, "references": 0.75, "api": 0.8}
SECTION_BOOSTS = {"summary": 0.8, "exercises": 0.7, "practice": 0.6, "contents": 0.7, "api": 0.8}
# Words that are said of more sections than this, such as "The reason", are about none of them.
BOILERPLATE = 5
CHAPTER = {"en": "Chapter {}", "ja": "第{}章"}

HEADING = re.compile(r'<h([1-3])\b[^>]*?\bid="([^"]+)"[^>]*>(.*?)</h\1>', re.DOTALL)
UNREAD = re.compile(
    r"<(script|style|annotation|template|form)\b.*?</\1>"
    r'|<a class="headerlink".*?</a>|<!--.*?-->',
    re.DOTALL,
)
DRAWING = re.compile(r"<svg\b.*?</svg>", re.DOTALL)
LISTING = re.compile(r"<pre\b.*?</pre>", re.DOTALL)
LABEL = re.compile(r"<text\b.*?</text>", re.DOTALL)
# Tags that can stand inside a word or a Japanese phrase. Any other tag separates words.
INLINE = re.compile(r"</?(?:a|b|i|em|strong|span|tspan|code|sub|sup|m(?!ath|t[dr])[a-z]+)\b[^>]*>")
LINE_END = re.compile(r"<br ?/?>|</(?:p|li|tr|dd|summary|figcaption)>")
TAG = re.compile(r"<[^>]*>")
LINK = re.compile(r'<a\b[^>]*?\bhref="([^"]+)"[^>]*>(.*?)</a>', re.DOTALL)
STRESSED = re.compile(r"<(strong|summary)\b[^>]*>(.*?)</\1>", re.DOTALL)
ID = re.compile(r'\bid="([^"]+)"')
NUMBERED = re.compile(r"[(（]?(?:(?:chapter|figure)\s|[第図])[\d.]+章?[)）]?", re.IGNORECASE)


class Section(TypedDict):
    url: str
    chapter: str
    page: str
    heading: str
    #: What it is about, in a sentence from `docs/search/`.
    subject: str
    #: The prose, a paragraph to a line.
    text: str
    #: Its code, and the labels of its figures.
    extra: str
    #: What it is said to be about: its words in bold, and those of the links that lead to it.
    about: list[str]
    boost: float


class Term(TypedDict):
    #: The glossary's own name comes first.
    names: list[str]
    #: A chapter is found by its number as a term is, and has no entry.
    entry: str
    taught: str


class Index:
    """Gathers an edition's pages."""

    def __init__(self) -> None:
        self.sections: list[Section] = []
        #: The section that each address falls in, be it a page's, a heading's or a figure's.
        self.places: dict[str, Section] = {}
        self.links: list[tuple[str, str]] = []

    def add(
        self, content: str, *, url: str, title: str, chapter: str = "", boost: float = 1
    ) -> None:
        """One section for each heading of a page's HTML, with the text up to the next one."""
        preamble, *parts = HEADING.split(UNREAD.sub("", content))
        found = [("1", "", title, preamble)] if plain_text(preamble) else []
        found += zip(parts[::4], parts[1::4], parts[2::4], parts[3::4], strict=True)
        above = ""
        for level, anchor, heading, body in found:
            above = above if level == "3" else anchor
            extras = [*map(_labels, DRAWING.findall(body)), *map(plain_text, LISTING.findall(body))]
            section = Section(
                url=f"{url or './'}#{anchor}",
                chapter=chapter,
                page=plain_text(title),
                heading=plain_text(heading),
                subject="",
                text=plain_text(LISTING.sub("", DRAWING.sub("", body))),
                extra="\n".join(filter(None, extras)),
                about=[plain_text(words) for _, words in STRESSED.findall(body)],
                boost=boost * SECTION_BOOSTS.get(above, 1),
            )
            self.sections.append(section)
            for inside in ["", anchor, *ID.findall(body)]:
                self.places.setdefault(urljoin(f"/{url}", f"#{inside}"), section)
            self.links += [(urljoin(f"/{url}", to), words) for to, words in LINK.findall(body)]

    def finished(self) -> list[Section]:
        """The sections, each with the words of the links that lead to it."""
        for address, words in self.links:
            if section := self.places.get(address):
                section["about"].append(NUMBERED.sub("", plain_text(words)).strip())
        uses = Counter(words for section in self.sections for words in set(section["about"]))
        for section in self.sections:
            worded = filter(_has_words, dict.fromkeys(section["about"]))
            section["about"] = [words for words in worded if uses[words] <= BOILERPLATE]
        return self.sections


def search_index(pages: Sequence[Page], book: Book, language: str) -> str:
    """An edition's search.json, from its rendered pages."""
    index = Index()
    terms: list[Term] = []
    for page in pages:
        content, settings = page.content or "", page.meta.get("search") or {}
        chapter = ""
        if number := page.meta.get("chapter"):
            chapter = CHAPTER[language].format(number)
            terms.append(Term(names=[chapter], entry="", taught=page.url))
        if not settings.get("exclude"):
            boost = settings.get("boost", PAGE_BOOSTS.get(page.url.split("/")[0], 1))
            index.add(content, url=page.url, title=page.title or "", chapter=chapter, boost=boost)
            index.links.append((f"/{page.url}", html.escape(page.meta.get("description") or "")))
        if page.file.src_uri == GLOSSARY:
            names = [other_names(book, written_in) for written_in in LANGUAGES]
            terms += glossary_terms(content, url=page.url, names=names)
    for term in terms:
        if section := index.places.get(f"/{term['taught']}"):
            term["taught"] = section["url"]
    written = _guide(book, language)
    for name, subjects in written.get("subjects", {}).items():
        for anchor, subject in subjects.items():
            if section := index.places.get(f"/{name}/#{anchor}".removeprefix("/index")):
                section["subject"] = subject
    synonyms = [group.split(",") for group in written.get("synonyms", [])]
    found = {"sections": index.finished(), "terms": terms, "synonyms": synonyms}
    return json.dumps(found, ensure_ascii=False, separators=(",", ":"))


def glossary_terms(
    content: str, *, url: str, names: Sequence[Mapping[str, list[str]]]
) -> list[Term]:
    """Each entry with its names in every language, and its first link: where it is taught."""
    _, *parts = HEADING.split(UNREAD.sub("", content))
    terms = []
    for level, anchor, heading, body in zip(*(parts[i::4] for i in range(4)), strict=True):
        if level == "3":
            written = [plain_text(heading), *(n for known in names for n in known.get(anchor, []))]
            # "recurrent neural network (RNN)" is two names.
            split = (part.strip() for name in written for part in re.split("[()（）]", name))
            link = LINK.search(body)
            taught = urljoin(url, link[1]) if link else ""
            unique = list(dict.fromkeys(filter(None, split)))
            terms.append(Term(names=unique, entry=f"{url}#{anchor}", taught=taught))
    return terms


def plain_text(markup: str) -> str:
    lines = LINE_END.split(INLINE.sub("", markup.replace("<msqrt>", "√")))
    texts = (" ".join(html.unescape(TAG.sub(" ", line)).split()) for line in lines)
    return "\n".join(filter(None, texts))


def _guide(book: Book, language: str) -> dict[str, Any]:
    """The sections' subjects and the synonyms, which a book may do without."""
    path = book.docs / "search" / f"{language}.toml"
    try:
        return tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise PluginError(f"{path.relative_to(book.root).as_posix()}: {error}") from error


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, text))


def _labels(drawing: str) -> str:
    """A figure's worded labels, once each. Its ticks and its many states would be noise."""
    return " ".join(filter(_has_words, dict.fromkeys(map(plain_text, LABEL.findall(drawing)))))
