"""A figure as pictures for a deck, whose slides have their own titles.

Panels stay in their pairs, as a cause and its effect must be seen together. So small labels grow
toward 18 points only as far as they fit.
"""

import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matplotlib.figure import Figure

from attnbook.plot.render.downloads import SAVE
from attnbook.plot.sheet import WIDTH
from attnbook.plot.slides.layout import GUTTER, LARGEST_SCALE, SMALLEST, Piece, pieces, whole
from attnbook.plot.slides.lessons import Lesson
from attnbook.plot.slides.lettering import OVERHANG, covering, crowding
from attnbook.plot.text import SMALL
from attnbook.plot.theme import colour


class Still(NamedTuple):
    png: bytes
    width: float  # in points
    height: float
    lettering: float  # the size of its smallest label


def stills(lessons: Sequence[Lesson], width: float, height: float) -> Iterator[list[Still]]:
    """For each lesson, a picture of each pair of panels. Only what the control moves differs."""
    pairs = [_pairs(lesson) for lesson in lessons]
    drawn = [_alike(states, width, height) for states in zip(*pairs, strict=True)]
    return map(list, zip(*drawn, strict=True))


def _pairs(lesson: Lesson) -> list[list[Piece]]:
    _, pictures, state = lesson
    parts = [whole(p, state) for p in pictures] if pictures[1:] else [*pieces(pictures[0], state)]
    return [parts[first : first + 2] for first in range(0, len(parts), 2)]


def _alike(states: Sequence[list[Piece]], width: float, height: float) -> list[Still]:
    """One pair in each of its states, all at one scale and with one size of lettering."""
    tallest, count = max(piece.height for piece in states[0]), len(states[0])
    across = (width - 2 * OVERHANG - GUTTER * (count - 1)) / (count * WIDTH)
    scale = min(across, height / tallest, LARGEST_SCALE)
    step = WIDTH * scale + GUTTER
    least = float(SMALLEST)
    while least > SMALL * scale and any(
        any(crowding(piece.marks, least / scale)) or covering(piece.marks, least / scale)
        for pair in states
        for piece in pair
    ):
        least -= 1
    size, found = (count * step - GUTTER + 2 * OVERHANG, tallest * scale), []
    for pair in states:
        figure, png = Figure((size[0] / 72, size[1] / 72), facecolor=colour.paper), io.BytesIO()
        for index, piece in enumerate(pair):
            piece.draw(figure, OVERHANG + index * step, 0, scale, least)
        figure.savefig(png, format="png", **SAVE["png"])
        found.append(Still(png.getvalue(), *size, max(least, SMALL * scale)))
    return found
