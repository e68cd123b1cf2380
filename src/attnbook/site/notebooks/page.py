"""A notebook's page. mkdocs-jupyter renders the cells, with a slot for each one of prose.

The prose goes through MkDocs, so maths, links and checked numbers work as in a chapter.
"""

import html
import inspect
import json
import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from mkdocs.structure.files import File

from attnbook.book import PACKAGE
from attnbook.prose import strip_comments
from attnbook.prose.pages import ONE_LANGUAGE
from attnbook.site.cache import Task, read
from attnbook.site.notebooks.assignment import Cell, unmarked
from attnbook.site.notebooks.notebook import EXERCISE_ONLY, Notebook, Output, has_tag
from attnbook.site.notebooks.plots import inline_plot

DOWNLOADS = {
    "solved": {"ja": "ノートブックをダウンロード", "en": "Download the notebook"},
    "exercise": {"ja": "課題版：関数を自分で書く", "en": "Exercise version: write it yourself"},
    "source": {"ja": "教員向け：nbgrader用の原本", "en": "For teachers: nbgrader source"},
}
BREAK = '<hr class="cell">'
SLOT = re.compile(r"<p>PROSE(\d+)</p>|ALT(\d+)TEXT")
# What JupyterLab's frame brings: 600 KB of styles and scripts, two from other hosts, and buttons.
FRAME = "script, style, .jp-Collapser, .jp-InputPrompt, .jp-OutputPrompt, .celltoolbar"
COPY_BUTTONS = ".zeroclipboard-container, .clipboard-copy-txt"


class NotebookFile(File):
    """A notebook's prose, under the notebook's own name so that links to it work."""

    def is_documentation_page(self) -> bool:
        return True


class NotebookPage:
    def __init__(self, notebook: Notebook, language: str) -> None:
        self.notebook, self.language = notebook, language
        self.prose: list[str] = []
        self.alts: list[str] = []
        outputs = iter(notebook.outputs())
        self.cells: list[Cell] = []
        for number, cell in enumerate(map(unmarked, notebook.cells), start=1):
            is_code = cell["cell_type"] == "code"
            shown = next(outputs) if is_code else []
            if not has_tag(cell, EXERCISE_ONLY):
                self.cells.append(self._code(cell, shown, number) if is_code else self._slot(cell))
        if not self.prose:
            raise ValueError(f"{notebook.name}: start it with a Markdown cell that has its title")

    def markdown(self) -> str:
        links, prose = [], [*self.prose]
        for version, name in self.notebook.versions.items():
            look = "" if version == "source" else ' class="md-button"'
            label = DOWNLOADS[version][self.language]
            links.append(f'<a{look} href="../{name}" download>{label}</a>')
        prose[0] += f'\n\n<p class="notebook-downloads">{" ".join(links)}</p>'
        is_alone = self.notebook.content["metadata"].get(ONE_LANGUAGE, False)
        settings = {"description": self.notebook.description, ONE_LANGUAGE: is_alone}
        front_matter = yaml.safe_dump(settings, allow_unicode=True, width=math.inf)
        return f"---\n{front_matter}---\n" + f"\n\n{BREAK}\n\n".join(prose) + "\n"

    def with_cells(self, converted: str, settings: Mapping[str, Any]) -> str:
        """`converted` is what MkDocs made of `markdown`. The settings are mkdocs-jupyter's."""
        task = Task(f"{__name__}:write_cells", PACKAGE, cells=self.cells, settings=dict(settings))
        prose = converted.split(BREAK)
        return SLOT.sub(
            lambda slot: prose[int(slot[1])] if slot[1] else self.alts[int(slot[2])],
            read(task.files()["html"]),
        )

    def _slot(self, cell: Cell) -> Cell:
        self.prose.append(cell["source"])
        return {"cell_type": "markdown", "metadata": {}, "source": f"PROSE{len(self.prose) - 1}"}

    def _code(self, cell: Cell, outputs: list[Output], number: int) -> Cell:
        alt = cell["metadata"].get("alt", [])
        alts = [alt] if isinstance(alt, str) else alt
        plots = [output for output in outputs if "image/svg+xml" in output.get("data", {})]
        if len(alts) != len(plots):
            raise ValueError(
                f"{self.notebook.name}: cell {number} draws {len(plots)} plot(s), "
                f'but "alt" in its metadata describes {len(alts)}'
            )
        for plot, alt in zip(plots, alts, strict=True):
            svg, index = plot["data"]["image/svg+xml"], len(self.alts)
            plot["data"] = {"text/html": inline_plot(svg, f"ALT{index}TEXT", f"plot{index}-")}
            self.alts.append(html.escape(strip_comments(alt)))
        tags = {"tags": cell["metadata"].get("tags", [])}
        shown = {"source": cell["source"], "outputs": outputs, "execution_count": None}
        return {"cell_type": "code", "metadata": tags, **shown}


def write_cells(out: Path, cells: list[Cell], settings: Mapping[str, Any]) -> None:
    """Not by way of its plugin, whose cache two builds cannot share, and trusts a damaged file."""
    from mkdocs_jupyter.convert import nb2html

    executed = out.with_name("executed.ipynb")
    version = {"nbformat": 4, "nbformat_minor": 4}
    executed.write_text(json.dumps({"cells": cells, "metadata": {}, **version}))
    known = inspect.signature(nb2html).parameters
    page = nb2html(str(executed), **{name: settings[name] for name in known if name in settings})
    (out / "html").write_text(_restyled(page), "utf-8")


def _restyled(page: str) -> str:
    """In Material's classes and the book's, so that a cell looks like a chapter's sample."""
    from bs4 import BeautifulSoup

    soup = BeautifulSoup(page, "html.parser")
    for element in soup.select(f"{FRAME}, {COPY_BUTTONS}"):
        element.decompose()
    for code in soup.select(".highlight-ipynb > pre"):
        code.name = "code"
        code.wrap(soup.new_tag("pre")).parent.attrs = {"class": "highlight"}  # type: ignore[union-attr]
    for text in soup.select(".jp-RenderedText > pre"):
        text.name, text.string = "samp", text.get_text().rstrip()
        text.wrap(soup.new_tag("pre", attrs={"class": "output"}))
    for cell in soup.select(".jp-CodeCell .jp-CodeCell"):
        cell.attrs = {"class": "sample"}
        cell.insert_after(*cell.select(".notebook-plot"))
    for wrapper in soup.select('[class^="jp-"], .jupyter-wrapper, .CodeMirror'):
        wrapper.unwrap()
    return re.sub(r"\s*<!--.*?-->", "", str(soup))
