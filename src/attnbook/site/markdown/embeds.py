"""Markdown extension: what the build puts in place of a paragraph that holds only an embed.

They are `![](sample:name)`, `![alt](picture:name)`, `![](code:dotted.name)` and
`![](practice:chapter)`.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor

from attnbook.site.markdown.formulas import Report
from attnbook.site.markdown.practice import practice_box
from attnbook.site.markdown.samples import definition, picture, sample

EMBED = re.compile(
    r"\s*!\[((?:(?!!\[).)*)\]\((sample|picture|code|practice):([\w.-]+)\)\s*", re.DOTALL
)


@dataclass
class Embeds(Extension):
    folder: Path
    report: Report
    language: str

    def extendMarkdown(self, md: Markdown) -> None:
        md.parser.blockprocessors.register(_Embed(md, self), "embed", 77)


class _Embed(BlockProcessor):
    def __init__(self, md: Markdown, embeds: Embeds) -> None:
        super().__init__(md.parser)
        self.stash, self.embeds = md.htmlStash, embeds

    def test(self, parent: Element, block: str) -> bool:
        return bool(EMBED.fullmatch(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        alt, scheme, name = EMBED.findall(blocks.pop(0))[0]
        script = self.embeds.folder / f"{name}.py"
        try:
            if (scheme == "picture") != bool(alt.strip()):
                raise ValueError("a picture needs alt text, and a sample takes none")
            if scheme == "code":
                markup = definition(name)
            elif scheme == "practice":
                markup = practice_box(name, self.embeds.language)
            else:
                markup = picture(script, alt) if scheme == "picture" else sample(script)
        except (OSError, ValueError) as error:
            self.embeds.report(f"({scheme}:{name})", f"the {scheme} {name} fails: {error}")
        else:  # Markdown drops a paragraph that holds only a block of HTML
            SubElement(parent, "p").text = self.stash.store(markup)
