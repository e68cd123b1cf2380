"""Values in the plane, and the context vector among them."""

import math
import textwrap
from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from numpy.typing import ArrayLike

from attnbook.maths import Array
from attnbook.plot import inputs
from attnbook.plot.axes import frame_points
from attnbook.plot.live import follow, part
from attnbook.plot.marks import DASHED, dot, line, readout, rubber_band, star
from attnbook.plot.panels.cooling import hot_to_cold, weights_at
from attnbook.plot.panels.fitting import fitted, new_axes
from attnbook.plot.panels.styling import themed
from attnbook.plot.placement import Placer
from attnbook.plot.text import NORMAL, SMALL, Point, number, text_width
from attnbook.plot.theme import colour

FULL_WEIGHT = 38  # the diameter, in points, of the disc for a weight of 1
FEW = 12  # more values than this get smaller labels and no spokes
WORDS = {
    "en": {"hot": "hot: the mean", "cold": "cold"},
    "ja": {"hot": "高温：平均", "cold": "低温"},
}


@themed
def hull(
    values: ArrayLike,
    weights: ArrayLike,
    labels: Iterable[str] | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Draw the values, their convex hull, and the context vector as a star.

    Args:
        values: One 2-D point per token.
        weights: One weight per value, shown as the area of a disc. A total that is off
            through rounding is scaled to 1.
        labels: One label per value. The default is v₁, v₂ and so on.
        ax: Where to draw. The default is a new figure.
    """
    shares = inputs.shares(inputs.masked(weights, "weights", 1), to_mix=True).filled(0)
    points = inputs.plane_points(values, len(shares), "weights")
    names = inputs.names(labels, len(points), "labels")
    ax = _new_plane(names) if ax is None else ax
    with fitted(ax, least_plane(names)):
        frame_values(ax, points, names)
        mixture(ax, points, shares, names)
    return ax


@themed
def temperature_path(
    values: ArrayLike,
    scores: ArrayLike,
    labels: Iterable[str] | None = None,
    *,
    temperature: float = 1.0,
    language: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """Draw the path of the context vector from the mean (hot) to the top value (cold).

    Args:
        values: One 2-D point per token.
        scores: One score per value, before softmax.
        labels: One label per value. The default is v₁, v₂ and so on.
        temperature: Where on the path to put the star. It must be above 0.
        language: "en" or "ja", for the panel's own words.
        ax: Where to draw. The default is a new figure.
    """
    logits = inputs.scores(scores)
    points = inputs.plane_points(values, len(logits), "scores")
    names = inputs.names(labels, len(points), "labels")
    words = inputs.words(WORDS, language)
    temperature = inputs.positive(temperature, "temperature")
    weights = weights_at(logits, np.log([temperature]))[0]
    ax = _new_plane(names) if ax is None else ax
    with fitted(ax, least_plane(names)):
        frame_values(ax, points, names)
        placer = _hot_to_cold(ax, points, logits, words)
        mixture(ax, points, weights, names, placer, spokes=False, note=f"T = {temperature:g}")
    return ax


def _hot_to_cold(ax: Axes, points: Array, logits: Array, words: dict[str, str]) -> Placer:
    path = hot_to_cold(logits) @ points
    mean = path[0]
    line(ax, path, colour.context, 1.3, linestyle=DASHED)
    dot(ax, mean, colour.ink, 7, "P")
    placer = Placer(ax)
    placer.keep_clear(path, 2)
    placer.keep_clear(points, 8)
    placer.label(mean, words["hot"], colour.ink, 8, path[-1], SMALL)
    if np.abs(path[-1] - mean).max() > 1e-6 * np.ptp(points, axis=0).max():
        placer.label(path[-1], words["cold"], colour.ink, FULL_WEIGHT / 2, mean, SMALL)
    return placer


def _new_plane(names: Sequence[str]) -> Axes:
    return new_axes(plane_side(names), plane_side(names) * 0.8, margin=44)


def frame_values(ax: Axes, points: Array, names: Sequence[str]) -> None:
    """Limits that the user chose, or a shared axis brought, stay if they show every value."""
    free = ax.get_autoscalex_on(), ax.get_autoscaley_on()
    if any(free) or not all(ax.viewLim.contains(*point) for point in points):
        corners = np.where(free, points[0], ax.viewLim.get_points())
        points = np.vstack([points, corners])
        ax.set_autoscale_on(True)
    frame_points(ax, points, room=max(text_width(_wrapped(name)) for name in names) + 26)


def least_plane(names: Sequence[str]) -> Point:
    """The smallest plane, in points, in which these labels do not collide."""
    width = np.sqrt(40_000 + 70 * sum(text_width(name) for name in names))
    return width, 0.75 * width


def plane_side(names: Sequence[str]) -> float:
    """How wide, in points, a plane must be for these labels to have ample room."""
    return float(280 + 7 * np.sqrt(sum(text_width(name) for name in names)))


def value_points(
    ax: Axes, values: Array, names: Sequence[str], placer: Placer, radii: Array | float = 4
) -> list[Text]:
    """The values as dots inside their rubber band. Returns their labels."""
    rubber_band(ax, values, "values")
    placer.keep_clear(values, radii)
    size, labels = NORMAL if len(values) <= FEW else SMALL, []
    for i, radius in enumerate(np.broadcast_to(radii, len(values))):
        source = part("values", i)
        follow(dot(ax, values[i], colour.value, 6), source, at=source)
        name = _wrapped(names[i])
        labels.append(placer.label(values[i], name, colour.value, radius, values.mean(0), size))
        follow(labels[-1], source, at=source)
    return labels


def weight_discs(ax: Axes, values: Array, weights: Array) -> Array:
    """A disc on each value, whose area is its weight. Returns their radii."""
    diameters: Array = FULL_WEIGHT * np.sqrt(weights)
    for i, value in enumerate(values):
        disc = dot(ax, value, colour.heat, diameters[i], zorder=3, alpha=0.75)
        follow(disc, "weights", at=part("values", i), area=part("weights", i))
    return diameters / 2


def mixture(
    ax: Axes,
    values: Array,
    weights: Array,
    names: Sequence[str],
    placer: Placer | None = None,
    *,
    name: str = "c",
    spokes: bool = True,
    note: str = "",
) -> None:
    """The values, a disc for each weight, and the star where they balance."""
    placer = placer or Placer(ax)
    context = weights @ values / weights.sum()
    discs, few = weight_discs(ax, values, weights), len(values) <= FEW
    if spokes and few:
        for i, value in enumerate(values):
            spoke = line(ax, [value, context], colour.muted, 0.6, linestyle=(0, (2, 4)))
            follow(spoke, "values", path=[part("values", i), "context"])
    star(ax, context, "context")
    placer.keep_clear(context, 7)

    corner = {"transform": ax.transAxes, "ha": "right", "va": "bottom", "size": SMALL}
    digits = max(2, 2 - int(np.floor(np.log10(np.abs(values).max() or 1))))
    prefix = f"{note}   {name} = " if note else f"{name} = "
    readout(ax, (0.99, 0.015), prefix, context, colour.context, "context", digits, **corner)
    placer.keep_corner_clear(text_width(prefix + 2 * f"({number(-1, digits)})", SMALL))

    radii, top = np.maximum(discs, 9 if few else 4), values[weights.argmax()]
    if few:
        value_points(ax, values, names, placer, radii)
        placer.keep_outline_clear(values)
        label = placer.label(context, name, colour.context, 7, top)
    else:  # in a crowd the star's label goes first, or it would end up far from the star
        placer.keep_clear(values, radii)
        label = placer.label(context, name, colour.context, 7, top)
        value_points(ax, values, names, placer, radii)
    follow(label, "context", at="context")


def _wrapped(label: str) -> str:
    """Long labels go on several lines, broken between words where there are spaces."""
    lines = math.ceil(text_width(label) / 130)
    if lines < 2 or "$" in label:
        return label
    return textwrap.fill(label, len(label) // lines + 2, break_long_words=not label.isascii())
