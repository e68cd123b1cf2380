"""Links and anchors resolve, and every figure is shown with alt text and a caption."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from attnbook.book import ASSIGNMENT_VERSIONS, figure_languages
from attnbook.prose.faults import Fault, Kind
from attnbook.prose.pages import HOME, REFERENCES, Page, Pages, locate
from attnbook.prose.text.markup import COMMENT, EMBEDS, Match

_TYPED_FIGURE_NUMBER = re.compile(r"(?:\b[Ff]ig(?:ures?|\.)|図) ?\d+[.-]\d+", re.ASCII)
_CHAPTER_LABEL = re.compile(r"(?:[Cc]hapter |第)(\d+)")
_OTHER_TARGET = re.compile(r'^ *\[(?!\^)[^\]\n]+\]: +(\S+)|<a\s[^<>]*href="([^"]*)"', re.MULTILINE)
_ASSIGNMENT = re.compile(rf"-(?:{'|'.join(ASSIGNMENT_VERSIONS)})(?=\.ipynb$)")
_CAPTION = re.compile(rf"[ \t{COMMENT}]*(?:\n[ \t]*{COMMENT}[ {COMMENT}]*)*\n?[ \t]*[^\s{COMMENT}]")


def check_links(pages: Pages) -> Iterator[Fault]:
    for page in pages:
        links = [(m.start(), m["target"], m["image"] + m["label"]) for m in page.markup.links]
        links += [
            (m.start(), m[1] or m[2] or "", "…")
            for m in _OTHER_TARGET.finditer(page.markup.outline)
        ]
        for offset, target, label in links:
            if message := _why_broken(pages, page, target, label):
                yield page.fault(offset, message, Kind.LINK)
        for typed in _TYPED_FIGURE_NUMBER.finditer(page.markup.words):
            message = f'"{typed[0]}" would go stale: write [](#fig-id), which is numbered for you'
            yield page.fault(typed.start(), message, Kind.LINK)


def check_figures(pages: Pages) -> Iterator[Fault]:
    scripts = pages.book.figure_scripts()
    for page in pages:
        for image, name in page.markup.embeds("figure"):
            if name not in scripts:
                message = f"the figure {name} has no script figures/{name.replace('-', '_')}.py"
                yield page.fault(image.start(), message, Kind.LINK)
            elif page.language not in figure_languages(scripts[name]):
                message = f'{locate(pages.book, scripts[name])} needs "{page.language}" in LABELS'
                yield page.fault(image.start(), f"{message}, to be shown here", Kind.LINK)
            for lack in _lacks(page, image):
                yield page.fault(image.start(), f"the figure {name} needs {lack}", Kind.SYNTAX)
    shown = {name for page in pages for _, name in page.markup.embeds("figure")}
    for name in scripts.keys() - shown:
        message = f"no page shows ![…](figure:{name})"
        yield Fault(locate(pages.book, scripts[name]), 1, message, Kind.UNUSED)


def check_contents(pages: Pages) -> Iterator[Fault]:
    for page in pages:
        if page.chapter and (home := pages.get(page.language, HOME)):
            linked = {link["target"].partition("#")[0] for link in home.markup.links}
            if page.name not in linked:
                yield page.fault(0, f"{home.location} has no link to this chapter", Kind.UNUSED)


def _lacks(page: Page, image: Match) -> Iterator[str]:
    if not image["label"].strip():
        yield "alt text"
    if not _CAPTION.match(page.markup.outline, image.end()):
        yield "a caption, on the line below it"


def _why_broken(pages: Pages, page: Page, target: str, label: str) -> str | None:
    scheme, colon, rest = target.partition(":")
    if colon and scheme in EMBEDS:
        if not label.startswith("!"):
            return f"{target} needs the form ![…]({target})"
        script = pages.book.docs / "samples" / f"{rest}.py"
        missing = scheme in ("sample", "picture") and not script.is_file()
        return f"there is no docs/samples/{rest}.py" if missing else None
    if colon and scheme in ("http", "https", "mailto"):
        return None if label else f"the link to {target} has no text"

    file, _, anchor = unquote(target).partition("#")
    here = f"{page.language}/{page.name}"
    path = posixpath.normpath(posixpath.join(posixpath.dirname(here), file)) if file else here
    language, _, name = path.partition("/")
    if not label and not anchor.startswith("fig-"):
        return f"the link to {target} has no text, which only a #fig- link may omit"
    if not (linked := pages.get(language, name)):
        published = language not in ("", "..") and (pages.book.docs / path).is_file()
        if notebook := pages.get(language, _ASSIGNMENT.sub("", name)):
            published = any(cell.is_task for cell in notebook.source.code_cells)
        return None if published else f"the link to {target} leads to no file in docs/"
    if anchor and anchor not in linked.anchors:
        return f"{linked.location} has no #{anchor}"
    return _why_mislabelled(label, linked, anchor)


def _why_mislabelled(label: str, linked: Page, anchor: str) -> str | None:
    if not label and not linked.chapter:
        return f"#{anchor} has no number, as {linked.name} is no chapter: give the link a text"
    year = re.search(r"\d{4}", label)
    if year and linked.name == REFERENCES and anchor and year[0] not in anchor:
        return f"the link says {year[0]}, but leads to #{anchor}"
    named = _CHAPTER_LABEL.match(label)
    if named and linked.chapter and int(named[1]) != linked.chapter:
        return f"the link says chapter {named[1]}, but {linked.name} is chapter {linked.chapter}"
    return None
