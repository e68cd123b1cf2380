"""Every line, point and label stands out from what lies beneath it, in light and in dark.

The ratios are WCAG 2.2's. Areas need none: bars, discs and cells are tints under a number or a dot.
"""

import functools

import numpy as np
from matplotlib.colors import to_rgb
from pictures.naming import is_bar, is_disc, is_line, is_point, middles

from attnbook.plot.render.recorder import Label
from attnbook.plot.theme import PALETTES

FOR_MARKS, FOR_LABELS = 3, 4.5
GROUND = ("paper", "faint", "rule")


def faint_marks(layout):
    marks, boxes = layout.marks, layout.boxes
    named = {i for naming in layout.namings for i in (naming.own[0], *naming.leaders)}
    areas = np.array([i for i, drawn in enumerate(marks) if _is_area(drawn)], int)
    for i, drawn in enumerate(marks):
        if not (paints := _paints(drawn, i in named)):
            continue
        at, under = _spot(drawn, boxes[i]), areas[areas < i]
        under = under[((boxes[under, :2] < at) & (at < boxes[under, 2:])).all(axis=1)]
        ground = tuple(marks[j].mark.fill for j in under if marks[j].mark.path.contains_point(at))
        if paints[-1].role == "paper":  # a rim, which is what the eye compares the mark with
            ground += (paints[-1],)
        is_label = isinstance(drawn.mark, Label)
        for theme in PALETTES:
            ratio = max(_ratio(paint, ground, theme) for paint in paints)
            if ratio < (FOR_LABELS if is_label else FOR_MARKS):
                kind = repr(drawn.mark.text) if is_label else "point" if is_point(drawn) else "line"
                yield f"the {paints[0].role} {kind} has a contrast of {ratio:.1f} in the {theme}"


def contrast(a, b):
    low, high = sorted(linear(colour) @ (0.2126, 0.7152, 0.0722) + 0.05 for colour in (a, b))
    return high / low


def linear(colour):
    rgb = np.array(to_rgb(colour))
    return np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def _is_area(drawn):
    """A point is not: what is painted over one is only in its way."""
    fill = getattr(drawn.mark, "fill", None)
    return fill and (not is_point(drawn) or is_disc(drawn))


def _paints(drawn, named):
    """Those of which one must stand out. None, for an area or for the ruling of the paper."""
    mark = drawn.mark
    if isinstance(mark, Label):
        return [mark.paint]
    stroke = mark.stroke
    if is_point(drawn) and not _is_area(drawn):
        return [paint for paint in (mark.fill, stroke and stroke.paint) if paint]
    if not stroke or is_bar(drawn):
        return []
    if stroke.paint.role in GROUND and not (named or stroke.dashes or _slants(drawn)):
        return []
    return [stroke.paint]


def _slants(drawn):
    steps = np.abs(np.diff(drawn.mark.path.vertices, axis=0))
    return is_line(drawn) and (steps.min(axis=1) > 0.01).any()


def _spot(drawn, box):
    """A point in the middle of its ink."""
    if isinstance(drawn.mark, Label) or is_point(drawn):
        return middles(box)
    corners = drawn.mark.path.vertices
    return corners[(len(corners) - 2) // 2 :][:2].mean(axis=0)


@functools.cache
def _ratio(paint, ground, theme):
    def over(below, paint):
        return below + paint.opacity * (np.array(to_rgb(PALETTES[theme][paint.role])) - below)

    below = functools.reduce(over, ground, np.array(to_rgb(PALETTES[theme]["paper"])))
    return contrast(tuple(over(below, paint).clip(0, 1)), tuple(below.clip(0, 1)))
