"""Measures a topic's blocks, and shares them among slides so that none overflows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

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
    """Slides that are few and evenly filled, and that part between paragraphs where they can."""
    sized = [part for block in blocks for part in _sized(block)]
    best: list[tuple[float, list[list[Sized]]]] = [(0, [])]  # for the first 0, 1, 2... parts
    for end in range(1, len(sized) + 1):
        ways = [
            (cost + _cost(sized, start, end), [*pages, sized[start:end]])
            for start, (cost, pages) in enumerate(best)
            if start == end - 1 or _fits(sized[start:end])
        ]
        best.append(min(ways, key=lambda way: way[0]))
    return best[-1][1]


def stretches(page: Sequence[Sized]) -> list[list[Sized]]:
    """Each run of lines together, as one placeholder holds them, and each display alone."""
    runs = groupby(page, lambda part: part.is_text or id(part))
    return [[*run] for _, run in runs]


def _fits(page: Sequence[Sized]) -> bool:
    height = sum(part.height for part in page) - BODY.after
    return (
        height <= BODY_BOX.height and sum(run[0].is_text for run in stretches(page)) <= MOST_TEXTS
    )


def _cost(sized: Sequence[Sized], start: int, end: int) -> float:
    """Of one more slide, of the room left on it, of what its start parts, and of a lone block."""
    empty = 1 - sum(part.height for part in sized[start:end]) / BODY_BOX.height
    first = sized[start].block
    is_displayed = not isinstance(first, Line) or first.kind == "quotation"
    parted = 3 if start and is_displayed else 0.4 * (isinstance(first, Line) and first.follows)
    return 1 + empty**2 + parted + 0.5 * (end - start == 1)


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
        max(width_of(line, CELL.size) for cell in column for line in cell.lines()) + 2 * across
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
