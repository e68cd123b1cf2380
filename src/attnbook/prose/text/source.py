"""The Markdown inside a file, and the way back from a place in it to a place in the file."""

import json
import re
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"')
_STRINGS = rf"(\[(?:[\s,]*{_STRING.pattern})*\s*\]|{_STRING.pattern})"
_CELL_SOURCE = re.compile(rf'"source"\s*:\s*{_STRINGS}')
_DESCRIPTION = re.compile(rf'"(?:alt|description)"\s*:\s*{_STRINGS}')
_RUN_OR_ESCAPE = re.compile(r"[^\\]+|\\r\\n|\\u[dD][89abAB]..\\u....|\\u....|\\.")


class CodeCell(NamedTuple):
    start: int
    code: str
    tags: list[str]
    prints: str  # the reference that its output is tied to
    is_task: bool  # for a student to write


@dataclass
class Source:
    """`text` is clean Markdown; `raw` is the file as saved, with its BOM, CRLF or JSON."""

    raw: str
    text: str = ""
    code_cells: list[CodeCell] = field(default_factory=list)
    metadata: dict[str, Any] | None = None  # of a notebook, which has no front matter
    _starts: list[int] = field(default_factory=lambda: [0])
    _raw_starts: list[int] = field(default_factory=lambda: [0])

    def append(self, text: str, raw_start: int) -> None:
        self._starts.append(len(self.text))
        self._raw_starts.append(raw_start)
        self.text += text

    def raw_offset(self, offset: int) -> int:
        piece = bisect_right(self._starts, offset) - 1
        return self._raw_starts[piece] + offset - self._starts[piece]

    def line(self, offset: int) -> int:
        return self.raw.count("\n", 0, self.raw_offset(offset)) + 1


def from_markdown(raw: str) -> Source:
    source = Source(raw)
    for run in re.finditer(r"[^\r\ufeff]+", raw):
        source.append(run[0], run.start())
    return source


def from_notebook(raw: str) -> Source:
    """The Markdown cells and the descriptions as one page, with the code cells noted in it."""
    notebook = json.loads(raw.removeprefix("\ufeff"))
    cells = notebook["cells"]
    source = Source(raw, metadata=dict(notebook.get("metadata", {})))
    parts = [
        *zip(_CELL_SOURCE.finditer(raw), cells, strict=True),
        *((saved, None) for saved in _DESCRIPTION.finditer(raw)),
    ]
    for saved, cell in sorted(parts, key=lambda part: part[0].start()):
        strings = list(_STRING.finditer(raw, *saved.span(1)))
        if cell is None:
            for string in strings:
                _append_paragraph(source, [string])
        elif cell["cell_type"] == "markdown" and strings:
            _append_paragraph(source, strings)
        elif cell["cell_type"] == "code":
            code, settings = "".join(cell["source"]), cell["metadata"]
            tags, prints = settings.get("tags", []), str(settings.get("prints", ""))
            is_task = bool(settings.get("nbgrader", {}).get("solution"))
            source.code_cells.append(CodeCell(len(source.text), code, tags, prints, is_task))
            source.append("\n", strings[0].start() if strings else saved.start())
    return source


def _append_paragraph(source: Source, strings: list[re.Match[str]]) -> None:
    for string in strings:
        for part in _RUN_OR_ESCAPE.finditer(source.raw, *string.span(1)):
            source.append(json.loads(f'"{part[0]}"').replace("\r", ""), part.start())
    source.append("\n\n", strings[-1].end() - 1)
