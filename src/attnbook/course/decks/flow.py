"""Measures a topic's blocks, and shares them among slides so that none overflows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from attnbook.course.decks.formulas import typeset
from attnbook.course.decks.outline import Block, Formula, Line, Table
from attnbook.course.decks.paragraphs import height_of, width_of
from attnbook.course.decks.template import BODY, BODY_BOX, CELL, MOST_TEXTS
from attnbook.plot.slides.stills import Still

ABOVE, GAP = 4, 20  # points over a formula or a table, and over and under it together
PADDING = (12, 4)  # of a cell, across and down


@dataclass
class Sized:
    block: Block
    height: float  # with the space after it
    picture: Still | None = None  # of a formula
    columns: Sequence[float] = ()  # of a table, and its rows' heights
    rows: Sequence[float] = ()

    @property
    def is_text(self) -> bool:
        return isinstance(self.block, Line)


def paginate(blocks: Sequence[Block]) -> list[list[Sized]]:
    """On as few slides as will hold them, and on those as evenly as can be."""
    sized = [part for block in blocks for part in _sized(block)]
    room = round(BODY_BOX.height + BODY.after)
    fewest = len(_filled(sized, room))
    tries = (_filled(sized, height) for height in range(room // 2, room, 10))
    even = (pages for pages in tries if len(pages) == fewest and not _strands(pages))
    return next(even, _filled(sized, room))


def stretches(page: Sequence[Sized]) -> list[list[Sized]]:
    """Each run of lines together, as one placeholder holds them, and each display alone."""
    runs = groupby(page, lambda part: part.is_text or id(part))
    return [[*run] for _, run in runs]


def _filled(sized: Sequence[Sized], room: float) -> list[list[Sized]]:
    def fits(page: Sequence[Sized]) -> bool:
        texts = sum(run[0].is_text for run in stretches(page))
        return sum(part.height for part in page) <= room and texts <= MOST_TEXTS

    pages: list[list[Sized]] = [[]]
    for part in sized:
        page = pages[-1]
        if page and not fits([*page, part]):
            leads_in = page[1:] and _leads(page[-1], part) and fits([page[-1], part])
            pages.append([page.pop()] if leads_in else [])
        pages[-1].append(part)
    return pages


def _leads(first: Sized, second: Sized) -> bool:
    is_displayed = not isinstance(second.block, Line) or second.block.kind == "quotation"
    return first.is_text and is_displayed


def _strands(pages: Sequence[Sequence[Sized]]) -> bool:
    return any(_leads(page[-1], following[0]) for page, following in pairwise(pages))


def _sized(block: Block) -> Iterator[Sized]:
    if isinstance(block, Formula):
        picture = typeset(block.math, BODY_BOX.width)
        yield Sized(block, picture.height + GAP, picture)
    elif isinstance(block, Table):
        yield from _tables(block)
    elif (height := height_of(block, BODY, BODY_BOX.width)) <= BODY_BOX.height:
        yield Sized(block, height)
    else:  # longer than a slide
        half = len(block.words.text) // 2
        cut = max(block.words.text.rfind(mark, 0, half) for mark in " 。") + 1 or half
        for words in (block.words[:cut], block.words[cut:]):
            yield from _sized(Line(words, block.kind))


def _tables(table: Table) -> Iterator[Sized]:
    """A table too long for a slide goes on under its header again."""
    across, down = (2 * each for each in PADDING)
    columns = [
        max(width_of(cell, CELL.size) for cell in column) + 2 * across
        for column in zip(*table.rows, strict=True)
    ]
    while sum(columns) > BODY_BOX.width:
        columns[columns.index(max(columns))] -= 2
    rows = [
        down
        + max(
            height_of(Line(cell, "plain"), CELL, width - across)
            for cell, width in zip(row, columns, strict=True)
        )
        for row in table.rows
    ]
    if sum(rows) + GAP <= BODY_BOX.height or len(rows) <= 2:
        yield Sized(table, sum(rows) + GAP, None, columns, rows)
    else:
        header, half = table.rows[0], len(rows) // 2 + 1
        for part in (table.rows[1:half], table.rows[half:]):
            yield from _tables(Table([header, *part], table.numeric))
