"""However the weights fall, the context vector stays inside."""

import numpy as np
from matplotlib.axes import Axes

from attnbook.examples.context_vector import hull, hull_samples, ruler
from attnbook.plot.marks import FADED, arrow, dot, line, rubber_band, star
from attnbook.plot.panels.geometry import value_points
from attnbook.plot.placement import Placer
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.text import SMALL, subscripted, vector, write
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "Random weightings, and the proof",
        "plane": "Each small dot is one context vector",
        "count": "inside: {inside}   outside: {outside}",
        "proof": "The proof: nothing passes the ruler",
        "ruler": "ruler: b = {:g}",
    },
    "ja": {
        "title": "ランダムな重みと、その証明",
        "plane": "小さな点の一つひとつが文脈ベクトル",
        "count": "内側：{inside}　外側：{outside}",
        "proof": "証明：どの点も定規を越えない",
        "ruler": "定規：b = {:g}",
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    example = hull_samples()
    plane = sheet.plane((-0.8, 6.8), (-0.9, 5.2), text.plane)
    dot(plane, example.contexts, colour.context, 2.3, alpha=FADED, zorder=2)
    names = [subscripted("v", i) for i in range(example.n_values)]
    labels = value_points(plane, example.values, names, Placer(plane))
    # The last value lies among the dots.
    labels[-1].set_bbox({"fc": colour.paper, "ec": "none", "boxstyle": "round,pad=0.25"})
    count = text.count.format(inside=example.inside, outside=example.outside)
    write(plane, (-0.6, -0.55), count, colour.context, ha="left", size=SMALL)
    _proof(sheet.plane((-1.3, 8.3), (-1.5, 6.2), text.proof), text)


def _proof(ax: Axes, text: Labels) -> None:
    """Each point is labelled with its dot product with u: how far out it lies."""
    points, out = hull(), ruler()
    rubber_band(ax, points.values)
    dot(ax, points.values, colour.value, 6)
    offsets = [(-8, 13), (-36, -5), (0, -13), (-4, -19)]
    for i, (value, offset) in enumerate(zip(points.values, offsets, strict=True)):
        label = f"u·{subscripted('v', i)} = {out.values[i]:g}"
        write(ax, value, label, colour.value, size=SMALL, offset=offset)
    star(ax, points.context)
    label = f"u·c = {out.context:g}"
    write(ax, points.context, label, colour.context, size=SMALL, offset=(4, -15))

    touched, along = points.values[out.values.argmax()], out.u[::-1] * (1, -1)
    edge = touched + np.outer(np.linspace(-2.5, 1.9, 23), along)
    line(ax, edge[[0, -1]] + 0.19 * out.u, colour.rule, 14.5, alpha=0.6)
    line(ax, edge[[0, -1]], colour.ink, 1.3)
    for i, tick in enumerate(edge[1:-1]):
        line(ax, [tick, tick + (0.1 if i % 5 else 0.2) * out.u], colour.muted, 0.6)
    write(ax, edge[0], text.ruler.format(out.b), ha="right", offset=(-7, 0))
    foot = touched - along
    arrow(ax, [foot, foot + out.u], colour.ink, 1.8)
    write(ax, foot + out.u, f"u = {vector(out.u, 0)}", ha="left", offset=(6, 7))
