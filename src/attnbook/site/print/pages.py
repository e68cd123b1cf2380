"""The pages of a built edition, made ready to share one document."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag

SCREEN_PAGES = ("lab/", "chat-lab/", "figures/")  # for touching, or repeating the figures
SCREEN_PARTS = (
    "script, .on-screen, .headerlink, .controls, .handle, .widget, .status, p:has(> .md-button)"
)

MARKS = re.compile(r'(?s)(<div class="panel"[^>]*><svg\b[^>]*>)(.*?)(?=</svg>)')
UNBUILT = re.compile(r"^([^#]*)\.(?:md|ipynb)(?=#|$)")  # a link to a page that a preview left out


@dataclass
class Page:
    path: str  # from the edition's folder: "basics/", or "" for the home page
    part: str  # the title of its group in the site's contents
    article: Tag

    @property
    def label(self) -> str:
        """Such as "Chapter 3", or nothing."""
        return text_of(self.article.select_one(".chapter-label"))

    @property
    def title(self) -> str:
        return text_of(self.article.h1)

    def anchor(self, name: str = "") -> str:
        """The id of the page, or what one of its ids becomes among those of other pages."""
        stem = self.path.strip("/").replace("/", "-") or "home"
        anchor = f"{stem}--{name}" if name and name != "top" else stem
        return quote(unquote(anchor)).replace("%", "_")  # a PDF's names keep only ASCII as it is


@dataclass
class Site:
    """One built edition."""

    language: str
    title: str
    description: str
    address: str  # where it is published, if the build knew
    styles: list[str]
    pages: list[Page]


def read_site(folder: Path, only: Sequence[str] = ()) -> Site:
    """Every page that paper can show, or those with the paths in `only`."""
    home = _parsed(folder / "index.html")

    def first(selector: str, attribute: str) -> str:
        return next((str(tag[attribute]) for tag in home.select(selector)), "")

    pages = [
        Page(path, part, _parsed(folder / unquote(path) / "index.html").select("article")[0])
        for path, part in _reading_order(home)
        if path not in SCREEN_PAGES and (folder / unquote(path) / "index.html").is_file()
        if not only or unquote(path) in only
    ]
    site = Site(
        language=first("html", "lang"),
        title=first('meta[property="og:site_name"]', "content"),
        description=first('meta[name="description"]', "content"),
        address=first('link[rel="canonical"]', "href"),
        styles=[str(link["href"]) for link in home.select('link[rel="stylesheet"]')],
        pages=pages,
    )
    for page in pages:
        _still(page.article, site.language)
        _relink(page, site)
    return site


def text_of(tag: Tag | None) -> str:
    return " ".join(tag.get_text().split()) if tag else ""


def section(heading: Tag, ends: tuple[str, ...] = ("h1", "h2")) -> list[Tag]:
    """The blocks under a heading, up to the next that is one of `ends`."""
    blocks: list[Tag] = []
    for block in heading.find_next_siblings():
        if block.name in ends:
            break
        blocks.append(block)
    return blocks


def element(markup: str) -> Tag:
    return BeautifulSoup(markup, "html.parser").select("*")[0]


def parsed(html: str) -> BeautifulSoup:
    """The figures' marks, which are slow to parse, are kept as comments until `with_marks`."""
    return BeautifulSoup(MARKS.sub(r"\1<!--marks\2marks-->", html), "html.parser")


def with_marks(document: Tag) -> str:
    return str(document).replace("<!--marks", "").replace("marks-->", "")


def _parsed(path: Path) -> BeautifulSoup:
    return parsed(path.read_text("utf-8"))


def _reading_order(home: BeautifulSoup) -> Iterator[tuple[str, str]]:
    for item in home.select(".md-nav--primary > ul > li"):
        nested = "md-nav__item--nested" in item["class"]
        for link in item.select("a.md-nav__link:not([href^='#'])"):
            path = urljoin("/", str(link["href"])).removeprefix("/")
            yield path, text_of(item.label) if nested else ""


def _still(article: Tag, language: str) -> None:
    """Without controls, a figure has to say which of its states it shows."""
    for control in article.select(".picker, .slider:has([name=state])"):
        name, chosen = control.span, control.select_one("[checked] + span, .shown")
        assert name
        assert chosen
        colon = "：" if language == "ja" else ": "
        setting = f"{name.decode_contents()}{colon}{chosen.decode_contents()}"
        control.find_parents("form")[0].insert_before(element(f'<p class="setting">{setting}</p>'))
    for part in article.select(SCREEN_PARTS):
        part.extract()
    for box in article.select(".practice"):  # what is left is one more exercise
        box.unwrap()
    for paragraph in article.select("p:not(:has(*))"):
        if not text_of(paragraph):
            paragraph.extract()
    for box in article.select("details"):
        box["open"] = ""


def _relink(page: Page, site: Site) -> None:
    """Links lead within the document, or else to the published site."""
    printed = {other.path: other for other in site.pages}
    for tag in page.article.find_all(id=True):
        if not tag.find_parent("svg"):  # its own marks refer to those
            tag["id"] = page.anchor(str(tag["id"]))
    page.article.select("h1")[0]["id"] = page.anchor()  # a teacher's title need not be #top
    for image in page.article.select("img[src]"):
        image["src"] = urljoin(page.path, str(image["src"]))
    for link in page.article.select("a[href]"):
        if urlsplit(str(link["href"])).scheme:
            continue
        if not page.path.startswith("notebooks/") and not link.has_attr("download"):
            link["href"] = UNBUILT.sub(r"../\1/", str(link["href"])).replace("../index/", "../")
        target = urlsplit(urljoin(f"/{page.path}", str(link["href"])))
        if other := printed.get(re.sub(r"^/|index\.html$", "", target.path)):
            link["href"] = f"#{other.anchor(unquote(target.fragment))}"
        elif site.address:
            link["href"] = urljoin(site.address + page.path, str(link["href"]))
        else:
            link.unwrap()
