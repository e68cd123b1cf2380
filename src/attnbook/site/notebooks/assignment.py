"""nbgrader's markers and metadata, by which one notebook is both a solution and an assignment."""

import re
import textwrap
from typing import Any

Cell = dict[str, Any]  # in Jupyter's format, with its source as one string

_KINDS = "SOLUTION|HIDDEN TESTS|MARK SCHEME"
_MARKER = re.compile(rf"^.*(?:BEGIN|END) (?:{_KINDS}).*\n?", re.MULTILINE)
_REGION = re.compile(rf"^([ \t]*).*BEGIN ({_KINDS})(?s:.*?)END \2.*\n?", re.MULTILINE)
_STUBS = {
    "en": ("# YOUR CODE HERE", "YOUR ANSWER HERE"),
    "ja": ("# ここにコードを書いてください", "ここに解答を書いてください"),
}


def is_task(cell: Cell) -> bool:
    return bool(cell["metadata"].get("nbgrader", {}).get("solution"))


def why_mismarked(cell: Cell) -> str | None:
    """Either slip would publish an answer."""
    if marker := _MARKER.search(_REGION.sub("", cell["source"])):
        return f"has `{marker[0].strip()}` without its partner"
    if "BEGIN SOLUTION" in cell["source"] and not is_task(cell):
        return 'has a solution, so it needs "nbgrader": {"solution": true, …} in its metadata'
    return None


def unmarked(cell: Cell) -> Cell:
    return cell | {"source": _MARKER.sub("", cell["source"]).rstrip("\n")}


def folded(cell: Cell) -> Cell:
    """A check's list of slips outlines the solution, so Jupyter shows only its first line."""
    if cell["cell_type"] != "code" or "nbgrader" not in cell["metadata"] or is_task(cell):
        return cell
    return cell | {"metadata": cell["metadata"] | {"jupyter": {"source_hidden": True}}}


def cleared(cell: Cell, language: str) -> Cell:
    """As `nbgrader generate_assignment` would release it, but in the student's language."""
    comment, words = _STUBS[language]
    stub = f"{comment}\nraise NotImplementedError()" if cell["cell_type"] == "code" else words

    def replace(region: re.Match[str]) -> str:
        return textwrap.indent(f"{stub}\n", region[1]) if region[2] == "SOLUTION" else ""

    is_whole = is_task(cell) and "BEGIN SOLUTION" not in cell["source"]
    source = stub if is_whole else _REGION.sub(replace, cell["source"]).rstrip("\n")
    if "nbgrader" not in cell["metadata"]:
        return cell | {"source": source}
    locks = {"deletable": False} | ({} if is_task(cell) else {"editable": False})
    return cell | {"source": source, "metadata": cell["metadata"] | locks}
