"""Reads a CSV file or a workbook as rows of text, and writes workbooks in which text stays text."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
import xlsxwriter

Grid = list[list[str]]
Cells = Sequence[str | float | None]


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def plain(text: str) -> str:
    """For comparing: half-width, lower case, and with single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def read_table(path: Path, likeness: Callable[[Row], int]) -> list[Row]:
    """The row that is most like the headings, and those below it that are not empty."""
    tables: dict[str, list[Row]] = {}
    for name, grid in _grids(path, likeness):
        rows = [row for row in _rows(grid) if any(row.cells)]
        if rows and likeness(headings := max(rows, key=likeness)):
            # A long list may repeat its headings on each printed page.
            below = [r for r in rows if r.number > headings.number and r.cells != headings.cells]
            tables[name] = [headings, *below]
    best = max((likeness(rows[0]) for rows in tables.values()), default=0)
    alike = [name for name, rows in tables.items() if likeness(rows[0]) == best]
    if len(alike) > 1:
        raise ValueError(f"{path} has a list on each of {', '.join(alike)}: save one sheet alone")
    return tables[alike[0]] if alike else []


def _rows(grid: Iterable[Iterable[str]]) -> list[Row]:
    return [Row(number, [*map(_tidy, cells)]) for number, cells in enumerate(grid, start=1)]


def _grids(path: Path, likeness: Callable[[Row], int]) -> Iterator[tuple[str, Grid]]:
    """Each sheet of a workbook by name, or a text file's one."""
    content = path.read_bytes()
    if (kind := path.suffix.lower()) in (".xls", ".ods", ".numbers", ".zip"):
        advice = "unpack it first" if kind == ".zip" else "save it as .xlsx"
        raise ValueError(f"{path} is neither CSV nor .xlsx: {advice}")
    if kind != ".xlsx":
        yield "", _split(_decoded(content, path), likeness, path)
        return
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    except Exception as error:  # of any kind, from the zip, the XML or the cells
        raise ValueError(f"{path} is damaged, has a password or is not a workbook") from error
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, [[*map(_shown, row)] for row in sheet.iter_rows()]


def _split(text: str, likeness: Callable[[Row], int], path: Path) -> Grid:
    """By the separator that gives the best headings."""

    def reader(separator: str, *, strict: bool = False) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline="")
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)

    def best_headings(separator: str) -> tuple[int, int]:
        rows = _rows(islice(reader(separator), 50))
        return max(((likeness(row), len(row.cells)) for row in rows), default=(0, 0))

    grid: Grid = []
    try:
        # Strictly, or a stray quotation mark would swallow the students below it.
        grid.extend(reader(max(",\t;", key=best_headings), strict=True))
    except csv.Error as error:
        raise ValueError(f"{path}:{len(grid) + 1}: a quotation mark is amiss ({error})") from None
    return grid


def _decoded(content: bytes, path: Path) -> str:
    for encoding in ("utf-8-sig", "cp932"):
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := content.decode(encoding)):  # as it is in UTF-16
                return text
    raise ValueError(f'{path} is not UTF-8 or Shift JIS: save it as "CSV UTF-8" or as .xlsx')


def _shown(cell: Any) -> str:
    if type(cell.value) in (int, float) and not cell.value % 1:  # Google writes 123 as 123.0
        is_padded = re.fullmatch("0+", cell.number_format)
        return str(int(cell.value)).zfill(len(cell.number_format) if is_padded else 0)
    return "" if cell.value is None else str(cell.value).removesuffix(" 00:00:00")


def _tidy(cell: str) -> str:
    """Some systems export `="007"`, so that Excel keeps the zeros."""
    cell = re.sub(r"[\x01-\x08\x0e-\x1f\u200b\ufeff]", "", cell).strip()
    return re.sub(r'^="([^"]*)"$', r"\1", cell)


def workbook(sheets: Mapping[str, Sequence[Cells]], percent: str = "") -> bytes:
    """Each sheet's first row is its headings. Under the heading `percent`, 0.5 shows as 50%."""
    file = io.BytesIO()
    as_given = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(file, as_given) as book:
        book.set_properties({"created": datetime.datetime(2000, 1, 1)})  # the same bytes each time
        # A cell formatted as text also keeps what is typed into it later: 007, or 1/2.
        text = book.add_format({"num_format": "@"})
        heading = book.add_format({"num_format": "@", "bold": True, "bg_color": "#e8eaee"})
        share = book.add_format({"num_format": "0%"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):
                    if isinstance(cell, str) and cell:
                        sheet.write_string(down, across, cell, text if down else heading)
                    elif cell == "":
                        sheet.write_blank(down, across, None, text)
                    elif cell is not None:
                        sheet.write_number(
                            down, across, cell, share if rows[0][across] == percent else None
                        )
            for across, column in enumerate(zip(*rows, strict=True)):
                widest = max(_width(cell) for cell in column if isinstance(cell, str))
                sheet.set_column(across, across, min(max(widest + 2, 7), 90))
            sheet.freeze_panes(1, 0)
            sheet.ignore_errors({"number_stored_as_text": "A:XFD"})
    return file.getvalue()


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
