"""Where on a panel a tap chooses an option. docs/assets/figures/choice.js carries it out."""

from collections.abc import Sequence

import numpy as np
from matplotlib.transforms import Bbox

from attnbook.plot.render.capture import Drawn, Picture
from attnbook.plot.render.recorder import Label, Shape, extents_of
from attnbook.plot.sheet.controls import Choice

AROUND = 8, 6  # points across and down, for a name that has no box


def spots_on(picture: Picture, choice: Choice) -> list[list[int]]:
    """Each is its option, left, top, right and bottom, then the states in which it is not there."""
    placed = [
        (option, Bbox.from_extents(*corners.min(axis=0), *corners.max(axis=0)))
        for option, ax, points in choice.spots
        if ax in picture.panel.axes
        for corners in [(ax.transData + picture.to_panel).transform(points)]
    ]
    names = choice.options if set(choice.named) & set(picture.panel.axes) else ()
    present: dict[tuple[int, ...], list[int]] = {}
    for state, marks in picture.states.items() if placed or names else ():
        middles = np.reshape([extents_of(drawn.mark) for drawn in marks], (-1, 2, 2)).mean(axis=1)
        shown = [(i, box) for i, box in placed if not box.width or box.count_contains(middles)]
        for option, box in shown + [(i, _around(name, marks)) for i, name in enumerate(names)]:
            present.setdefault((option, *map(round, box.extents)), []).append(state)
    return [[*spot, *sorted(picture.states.keys() - states)] for spot, states in present.items()]


def _around(name: str, drawn: Sequence[Drawn]) -> Bbox:
    """A name with the box that it is in, or with the row that it heads."""
    marks = [each.mark for each in drawn]
    found = [mark for mark in marks if isinstance(mark, Label) and mark.text == name]
    if len(found) != 1:
        raise ValueError(f"tap_names needs {name!r} once on its panel, not {len(found)} times")
    word = Bbox.from_extents(*found[0].ink)
    x, y = word.get_points().mean(axis=0)
    boxes = [Bbox.from_extents(*extents_of(m)) for m in marks if isinstance(m, Shape) and m.fill]
    level = [box for box in boxes if box.containsy(y)]
    if level and all(x < box.x0 for box in level):
        return Bbox.union([word, *level])
    return next((box for box in level if box.containsx(x)), word.padded(*AROUND))
