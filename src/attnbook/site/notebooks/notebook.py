"""A notebook of the book: its prose, its outputs, and the files to download."""

import json
import posixpath
import re
import textwrap
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from attnbook.book import ASSIGNMENT_VERSIONS, Book
from attnbook.prose import strip_comments
from attnbook.site.cache import Task, read
from attnbook.site.notebooks.assignment import (
    Cell,
    cleared,
    folded,
    is_task,
    unmarked,
    why_mismarked,
)

Output = dict[str, Any]  # in Jupyter's format

SOLVED_ONLY, EXERCISE_ONLY = "solved-only", "exercise-only"  # tags of a cell
HEADING_ID = re.compile(r" *\{#[\w-]+\}$", re.MULTILINE)
FOLD_OUT = re.compile(r'^\?\?\? \w+ "(.*)"\n((?:\n* {4}.*)+)', re.MULTILINE)
BOOK_LINK = re.compile(r"\[([^\[\]]*)\]\(([\w./-]+)\.(?:md|ipynb)(#[\w-]+)?\)")


class Notebook:
    def __init__(self, book: Book, path: Path) -> None:
        self.book, self.path, self.name = book, path, path.relative_to(book.root).as_posix()
        # Not nbformat.read: importing it would cost a warm build more than all the rest here.
        try:
            self.content: dict[str, Any] = json.loads(path.read_text(encoding="utf-8-sig"))
            self.cells = [c | {"source": "".join(c["source"])} for c in self.content["cells"]]
            # The page does not run an exercise's checks, so its languages can still share a run.
            code = [
                "pass" if has_tag(cell, EXERCISE_ONLY) else cell["source"]
                for cell in self.cells
                if cell["cell_type"] == "code"
            ]
            self.description = strip_comments(self.content["metadata"].get("description", ""))
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{self.name}: not a Jupyter notebook ({error})") from None
        for number, cell in enumerate(self.cells, start=1):
            if fault := why_mismarked(cell):
                raise ValueError(f"{self.name}: cell {number} {fault}")
        self.run = Task("attnbook.site.notebooks.run:execute", book.root, code=code)

    def outputs(self) -> list[list[Output]]:
        """Of each code cell, from a real run."""
        try:
            return list(json.loads(read(self.run.files()["json"])))
        except ValueError as error:
            raise ValueError(f"{self.name}: {error}") from None

    def printed(self) -> list[str]:
        """The text that each code cell shows."""

        def text(output: Output) -> str:
            data = output.get("data", {})
            return str(output.get("text") or data.get("text/plain", "") * (len(data) == 1))

        return ["".join(map(text, outputs)) for outputs in self.outputs()]

    @property
    def versions(self) -> dict[str, str]:
        """Each download's version, and its file's name."""
        others = ASSIGNMENT_VERSIONS if any(map(is_task, self.cells)) else ()
        return {"solved": self.path.name} | {v: f"{self.path.stem}-{v}.ipynb" for v in others}

    def download(self, edition_url: str | None, version: str = "solved") -> str:
        """Without the book's syntax. With no address to go to, a link becomes text."""

        def link(match: re.Match[str]) -> str:
            text, page, anchor = match.groups("")
            if not edition_url:
                return text
            here = self.name.split("/")[2:-1]  # below docs/<language>/
            folder = posixpath.normpath(posixpath.join(*here, page)).removesuffix("index")
            return f"[{text}]({urljoin(edition_url, posixpath.join(folder, ''))}{anchor})"

        def plain(cell: Cell) -> Cell:
            kept = {"nbgrader"} & cell["metadata"].keys() if version != "solved" else ()
            cell = cell | {"metadata": {key: cell["metadata"][key] for key in kept}}
            if cell["cell_type"] == "code":
                return cell | {"outputs": [], "execution_count": None}
            text = BOOK_LINK.sub(link, HEADING_ID.sub("", strip_comments(cell["source"])))
            return cell | {"source": FOLD_OUT.sub(_details, text)}

        left_out = EXERCISE_ONLY if version == "solved" else SOLVED_ONLY
        cells = [plain(cell) for cell in self.cells if not has_tag(cell, left_out)]
        if version == "solved":
            cells = [unmarked(cell) for cell in cells]
        else:
            cells = [folded(cell) for cell in cells]
        if version == "exercise":
            cells = [cleared(cell, self.name.split("/")[1]) for cell in cells]
        metadata = self.content["metadata"] | {"description": self.description}
        notebook = self.content | {"cells": cells, "metadata": metadata}
        return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"


def has_tag(cell: Cell, tag: str) -> bool:
    return tag in cell["metadata"].get("tags", ())


def _details(fold_out: re.Match[str]) -> str:
    """Jupyter folds HTML's own element, and reads Markdown in it between blank lines."""
    title, body = fold_out.groups()
    return f"<details><summary>{title}</summary>\n\n{textwrap.dedent(body).strip()}\n\n</details>"
