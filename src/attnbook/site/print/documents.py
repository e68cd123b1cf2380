"""The book and the worksheet as HTML, put together from an edition's pages."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html import escape
from itertools import groupby

from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, PackageLoader

from attnbook.site.print.exercises import exercises, materials, questions
from attnbook.site.print.offer import WORDS
from attnbook.site.print.pages import Page, Site, element, section, text_of, with_marks

REFERENCES = "references/"
COVER = "[id$='--fig-hull'] .panel"
# Citations are found by name, and chapters and figures by number.
NEEDS_A_PAGE = "a[href^='#'][href*='--']:not(.figure-reference, [href^='#references--'])"


@dataclass
class Entry:
    """A line of the contents, and a bookmark."""

    title: str
    anchor: str
    label: str = ""
    entries: list["Entry"] = field(default_factory=list)
    is_part: bool = False


@dataclass
class Document:
    title: str
    html: str
    outline: list[Entry]


def whole_book(site: Site) -> Document:
    words = WORDS[site.language]
    pages = [Page(page.path, page.part, copy.copy(page.article)) for page in site.pages]
    _as_preface(pages[0], words["preface"])
    for page in pages:
        _add_page_numbers(page, words)
    answered = [(page, found) for page in pages if (found := [*_take_answers(page, words)])]
    outline = []
    for part, members in groupby(pages, lambda page: page.part):
        entries = [_entry(page) for page in members]
        outline += [Entry(part, entries[0].anchor, "", entries, True)] if part else entries
    if answered:
        listed = [Entry(p.title, p.anchor("all-answers"), p.label) for p, _ in answered]
        outline.append(Entry(words["answers"], "answers", "", listed))
    cover = next(filter(None, (page.article.select_one(COVER) for page in pages)), "")
    html = _render("book", site, pages=pages, answered=answered, outline=outline, cover=cover)
    return Document(site.title, html, [Entry(words["contents"], "contents"), *outline])


def handout(site: Site) -> Document:
    """The site's one chapter with the works that it cites, and then its answers on a new page."""
    words = WORDS[site.language]
    [page] = (replace(p, article=copy.copy(p.article)) for p in site.pages if p.path != REFERENCES)
    _add_page_numbers(page, words)
    cited = {str(link["href"])[1:] for link in page.article.select("a[href^='#']")}
    for other in (other for other in site.pages if other.path == REFERENCES):
        items = other.article.select("li:has([id])")
        if works := [str(li) for li in items if li.select("[id]")[0]["id"] in cited]:
            page.article.append(element(f'<h2 id="{other.anchor()}">{escape(other.title)}</h2>'))
            page.article.append(element(f"<ul>{''.join(works)}</ul>"))
    answers = [*_take_answers(page, words)]
    outline = [*_entry(page).entries, *[Entry(words["answers"], "answers")] * bool(answers)]
    title = f"{page.label} {page.title}"
    html = _render("handout", site, title=title, page=page, answers=answers, outline=outline)
    return Document(title, html, outline)


def worksheet(site: Site) -> Document:
    asked = [(page, blocks) for page in site.pages if (blocks := questions(page))]
    sheets = [(page, blocks, materials(blocks, site.pages)) for page, blocks in asked]
    for page, _, needed in sheets:
        for block in (block for whole in needed for block in whole):
            if block.get("id"):  # two chapters may need the same table
                block["data-copy-of"], block["id"] = block["id"], page.anchor(str(block["id"]))
    title = WORDS[site.language]["worksheet"].format(site.title)
    outline = [Entry(page.title, page.anchor(), page.label) for page, _ in asked]
    html = _render("worksheet", site, title=title, sheets=sheets, outline=outline)
    return Document(title, html, outline)


def _render(template: str, site: Site, **values: object) -> str:
    """Links whose targets are not in the document become plain words."""
    templates = Environment(loader=PackageLoader(__package__), autoescape=True)
    templates.filters["code_point"] = lambda character: f"{ord(character):x}"
    say = WORDS[site.language]
    html = templates.get_template(f"{template}.html").render(site=site, say=say, **values)
    document = BeautifulSoup(html, "html.parser")
    present = {tag["id"] for tag in document.find_all(id=True)}
    copies = {
        (id(tag.find_parent("article")), tag["data-copy-of"]): tag["id"]
        for tag in document.find_all(True, {"data-copy-of": True})
    }
    for link in document.select("a[href^='#']"):
        name = str(link["href"])[1:]
        if near := copies.get((id(link.find_parent("article")), name)):
            link["href"] = f"#{near}"
        elif name not in present:
            link.extract() if link.css.match(".see-page") else link.unwrap()
    return with_marks(document)


def _as_preface(home: Page, title: str) -> None:
    """The cover has the home page's title, and the book has contents of its own."""
    home.article.select("h1")[0].string = title
    if heading := home.article.find(id=home.anchor("contents")):
        for block in [heading, *section(heading)]:
            block.extract()


def _add_page_numbers(page: Page, words: dict[str, str]) -> None:
    for link in page.article.select(NEEDS_A_PAGE):
        link.insert_after(_page_number(str(link["href"]), words["see_page"]))


def _take_answers(page: Page, words: dict[str, str]) -> Iterator[tuple[str, Tag]]:
    """Each answer with its exercise's name. Question and answer lead to each other."""
    for number, exercise in enumerate([*exercises(page)], start=1):
        answer, there = exercise.answer, page.anchor(f"answer-{number}")
        back = exercise.question.attrs.setdefault("id", page.anchor(f"question-{number}"))
        name = f'<a id="{there}" href="#{back}">{exercise.name or number}</a>'
        note = element('<p class="answer-page"></p>')
        note.append(_page_number(f"#{there}", words["answer_page"]))
        answer.replace_with(note)
        answer.select("summary")[0].extract()
        yield name, answer


def _page_number(target: str, words: str) -> Tag:
    return element(f'<a class="see-page" href="{target}">{words.format("<data>00</data>")}</a>')


def _entry(page: Page) -> Entry:
    sections = [Entry(text_of(h2), str(h2["id"])) for h2 in page.article.select("h2[id]")]
    return Entry(page.title, page.anchor(), page.label, sections)
