"""Markdown extension: numbered figures, and links that name them."""

import html
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.treeprocessors import Treeprocessor

from attnbook.site.edition import Edition, Placement
from attnbook.site.markdown.formulas import Report

FIGURE = re.compile(r"!\[(?P<alt>(?:(?!!\[).)*?)\]\(figure:(?P<id>[^)\s]+)\)", re.DOTALL)
REFERENCE = re.compile(r"(?P<page>[^#]*)#fig-(?P<id>.+)")


@dataclass
class Figures(Extension):
    edition: Edition
    page: str
    files: str  # the URL, from this page, of the folder with the downloads
    words: Mapping[str, str]
    report: Report

    def extendMarkdown(self, md: Markdown) -> None:
        md.parser.blockprocessors.register(_Figure(md, self), "figure", 78)
        md.treeprocessors.register(_References(md, self), "figure_references", 15)

    def find(self, page: str, name: str) -> Placement | None:
        return next((p for p in self.edition.placements if (p.page, p.id) == (page, name)), None)


class _Figure(BlockProcessor):
    def __init__(self, md: Markdown, figures: Figures) -> None:
        super().__init__(md.parser)
        self.stash, self.figures = md.htmlStash, figures
        self.seen: set[str] = set()

    def test(self, parent: Element, block: str) -> bool:
        return bool(FIGURE.match(block.lstrip()))

    def run(self, parent: Element, blocks: list[str]) -> None:
        block, figures = blocks.pop(0).lstrip(), self.figures
        found = FIGURE.match(block)
        assert found
        name, source = found["id"], f"(figure:{found['id']})"
        if name in self.seen:
            figures.report(source, f"the figure {name} is on this page twice")
        self.seen.add(name)

        figure = SubElement(parent, "figure", {"id": f"fig-{name}", "class": "figure"})
        labels = {}
        if (placement := figures.find(figures.page, name)) and placement.number:
            labels["figure-number"] = figures.words["figure"].format(placement.number)
        elif figures.page in figures.edition.chapters:
            figures.report(source, f"{name} gets no number: escape a lone ` or $ in its alt text")
        drawing = figures.edition.drawings.get(name)
        if drawing and drawing.files:
            picture, kind = drawing.markup(found["alt"], figures.files), drawing.about["kind"]
            figure.set("data-kind", kind)
            labels["figure-kind"] = drawing.about["kind_label"]
        else:
            script = f"figures/{name.replace('-', '_')}.py"
            figures.report(source, f"{script} {'was not drawn' if drawing else 'does not exist'}")
            picture = f'<code class="fault">{html.escape(script)}</code>'
        figure.text = self.stash.store(picture)
        spans = "".join(f'<span class="{kind}">{text}</span> ' for kind, text in labels.items())
        SubElement(figure, "figcaption").text = spans + block[found.end() :].strip()


class _References(Treeprocessor):
    """Fills `[](#fig-hull)` with "Figure 3.4"."""

    def __init__(self, md: Markdown, figures: Figures) -> None:
        super().__init__(md)
        self.figures = figures

    def run(self, root: Element) -> None:
        figures = self.figures
        for source in (image.get("src", "") for image in root.iter("img")):
            if source.startswith(
                ("figure:", "sample:", "picture:", "code:", "practice:")
            ):  # not taken as a block
                figures.report(f"({source})", f"{source} needs a paragraph of its own")
        for link in root.iter("a"):
            found = REFERENCE.fullmatch(link.get("href", ""))
            if not found or link.text or len(link):
                continue
            relative = posixpath.join(posixpath.dirname(figures.page), found["page"])
            page = posixpath.normpath(relative) if found["page"] else figures.page
            placement = figures.find(page, found["id"])
            if not placement or not placement.number:
                figures.report(f"[]({found[0]})", f"{page} has no numbered figure {found['id']}")
            link.text = figures.words["figure"].format((placement and placement.number) or "?")
            link.set("class", "figure-reference")
