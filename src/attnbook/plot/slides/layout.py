"""Shares a figure's panels among slides.

Two panels fit side by side only if their small labels grow more than the picture does. Where that
would crowd a label, each panel has a slide to itself. A panel that is too tall is cut into steps.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from matplotlib.figure import Figure

from attnbook.plot.render.capture import Drawn, Picture
from attnbook.plot.render.downloads import Replay
from attnbook.plot.render.recorder import Label, Paint
from attnbook.plot.sheet import WIDTH
from attnbook.plot.slides.lettering import crowding, enlarged, runs, wrapped
from attnbook.plot.text import SMALL
from attnbook.plot.theme import colour

SLIDE_WIDTH, SLIDE_HEIGHT = 960, 540  # points: 13.33 by 7.5 inches
SMALLEST, TITLE = 18, 26  # points
MARGIN, HEAD, GUTTER = 36, 24, 24  # at the sides; above and below; between panels
BAND = HEAD + 28  # above and below a pair of panels, for the words
COLUMN = 250  # beside a single panel, for the words
PAIR_SCALE = (SLIDE_WIDTH - 2 * MARGIN - GUTTER) / (2 * WIDTH)
LARGEST_SCALE = (SLIDE_WIDTH - COLUMN - 2 * MARGIN - 2 * GUTTER) / WIDTH
TALLEST = (SLIDE_HEIGHT - 2 * HEAD) * SMALL / SMALLEST


@dataclass
class Piece:
    """A panel, or the rows of it from `top` down."""

    marks: list[Drawn]
    top: float
    height: float

    @property
    def can_share(self) -> bool:
        return self.height * PAIR_SCALE <= SLIDE_HEIGHT - 2 * BAND and not any(
            crowding(self.marks, SMALLEST / PAIR_SCALE)
        )

    def draw(
        self, slide: Figure, left: float, top: float, scale: float, least: float = SMALLEST
    ) -> None:
        marks = enlarged(self.marks, least / scale)
        slide.add_artist(Replay(marks, (left, top - self.top * scale), scale))


def lay_out(
    pictures: Sequence[Picture], state: int, title: str, setting: str, credit: str
) -> list[Figure]:
    """`setting` says on the first slide which state this is, and `credit` what kind of figure."""
    groups: list[list[Piece]] = []
    for piece in (piece for picture in pictures for piece in pieces(picture, state)):
        if groups and len(groups[-1]) == 1 and groups[-1][0].can_share and piece.can_share:
            groups[-1].append(piece)
        else:
            groups.append([piece])
    slides = []
    for number, group in enumerate(groups, start=1):
        slides.append(Figure((SLIDE_WIDTH / 72, SLIDE_HEIGHT / 72), facecolor=colour.paper))
        name = f"{title} ({number}/{len(groups)})" if len(groups) > 1 else title
        (_pair if len(group) == 2 else _single)(slides[-1], group, name, setting, credit)
        setting = ""
    return slides


def _pair(slide: Figure, group: list[Piece], title: str, setting: str, credit: str) -> None:
    top = (SLIDE_HEIGHT - PAIR_SCALE * max(piece.height for piece in group)) / 2
    for index, piece in enumerate(group):
        piece.draw(slide, MARGIN + index * (WIDTH * PAIR_SCALE + GUTTER), top, PAIR_SCALE)
    line = HEAD + 0.8 * TITLE
    _write(slide, MARGIN, line, title, TITLE, "ink")
    _write(slide, SLIDE_WIDTH - MARGIN, line, credit, SMALLEST, "muted", "right")
    _write(slide, MARGIN, SLIDE_HEIGHT - HEAD - 6, setting, SMALLEST, "ink")


def _single(slide: Figure, group: list[Piece], title: str, setting: str, credit: str) -> None:
    [piece] = group
    scale = min((SLIDE_HEIGHT - 2 * HEAD) / piece.height, LARGEST_SCALE)
    left = (SLIDE_WIDTH + MARGIN + COLUMN - WIDTH * scale) / 2
    piece.draw(slide, left, (SLIDE_HEIGHT - piece.height * scale) / 2, scale)
    y = HEAD + 0.8 * TITLE
    for text, size in ((title, TITLE), (setting, SMALLEST)):
        for line in wrapped(text, size, COLUMN).splitlines():
            _write(slide, MARGIN, y, line, size, "ink")
            y += 1.35 * size
    _write(slide, MARGIN, SLIDE_HEIGHT - HEAD - 2, credit, SMALLEST, "muted")


def _write(
    slide: Figure, x: float, y: float, text: str, size: float, role: str, align: str = "left"
) -> None:
    label = Label(
        text, 0, Paint(role, 1), (x, y), (x, y - 0.36 * size), align, 0, (x, y, x, y), None
    )
    slide.add_artist(Replay([Drawn(run, slide) for run in runs(label, size)], (0, 0)))


def whole(picture: Picture, state: int) -> Piece:
    return Piece([d for d in picture.states[state] if d.opacity], 0, picture.panel.height)


def pieces(picture: Picture, state: int) -> Iterator[Piece]:
    """The panel, cut into steps if it is too tall for a slide."""
    marks, height = whole(picture, state).marks, picture.panel.height
    scale = (SLIDE_HEIGHT - 2 * HEAD) / height
    if height <= TALLEST or (scale >= PAIR_SCALE and not any(crowding(marks, SMALLEST / scale))):
        yield Piece(marks, 0, height)
        return
    spans = np.array([_span(drawn) for drawn in marks])
    for top, bottom in pairwise(_cuts(marks, spans, height)):
        shown = [
            replace(drawn, mark=drawn.mark._replace(clip=_within(drawn, top, bottom)))
            for drawn, (upper, lower) in zip(marks, spans, strict=True)
            if upper < bottom and lower > top
        ]
        yield Piece(shown, top, bottom - top)


def _cuts(marks: list[Drawn], spans: np.ndarray, height: float) -> list[float]:
    """Rows that cut no label and as little else as can be, into about equal parts."""
    harm = [1000 if isinstance(d.mark, Label) else 10 if d.mark.fill else 1 for d in marks]
    cuts = [0.0]
    while (left := height - cuts[-1]) > TALLEST:
        even = cuts[-1] + left / math.ceil(left / TALLEST)
        rows = np.arange(cuts[-1] + TALLEST / 3, min(cuts[-1] + TALLEST, height - TALLEST / 3))
        crossed = (spans[:, 0] - 2 < rows[:, None]) & (rows[:, None] < spans[:, 1] + 2)
        cuts.append(float(rows[np.argmin(crossed @ harm + abs(rows - even) / 40)]))
    return [*cuts, height]


def _span(drawn: Drawn) -> tuple[float, float]:
    if isinstance(drawn.mark, Label):
        return drawn.mark.ink[1], drawn.mark.ink[3]
    box = drawn.mark.path.get_extents()
    return box.y0, box.y1


def _within(drawn: Drawn, top: float, bottom: float) -> tuple[float, float, float, float]:
    left, upper, right, lower = drawn.mark.clip or (-MARGIN, top, WIDTH + MARGIN, bottom)
    return left, max(upper, top), right, min(lower, bottom)
