"""The marks that the chat model's figures share: running tokens, a real hull, all the heads."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from attnbook.maths import Array
from attnbook.plot.layout import Place
from attnbook.plot.marks import box, dot, rubber_band, star
from attnbook.plot.panels.bars import bars, row_names
from attnbook.plot.panels.geometry import FULL_WEIGHT
from attnbook.plot.placement import Placer
from attnbook.plot.sheet import Sheet
from attnbook.plot.sheet.diagram import Matrix, label, weight_matrix, weight_scale, words
from attnbook.plot.text import SMALL, number, write
from attnbook.plot.theme import colour

WORDS = {"en": ("layer", "head", "weight"), "ja": ("層", "ヘッド", "重み")}
NOTICEABLE = 0.1  # a value with this much weight has it printed


def printable(token: str) -> str:
    return token.replace("\n", "↵").strip()


def token(place: Place, text: str, weight: float = 0, edge: str | None = None) -> None:
    """A token's box, shaded by the weight that it gets."""
    box(place.ax, place.centre, place.size, text, text_size=SMALL)
    if weight > 0.01 or edge:
        shade = to_rgba(colour.heat, min(float(weight), 1))
        box(place.ax, place.centre, place.size, "", edge, fill=shade, linewidth=1.5)


def candidates(
    within: Place, names: Sequence[str], probabilities: Array, share: float = 3.4, **style: Any
) -> list[Place]:
    """Bars for the next token. They take `share` times the room of the names, however long."""
    rows, (named, barred) = within.rows(len(names)), within.columns([1, share], gap=6)
    ys = [row.y for row in rows]
    row_names(within.ax, named.right, ys, names)
    bars(within.ax, (barred.left, barred.right), ys, probabilities, color=colour.muted, **style)
    return rows


def plane_for(sheet: Sheet, place: Place, points: Array, margin: float = 34) -> Axes:
    """Equal axes that fit `points`. They have no ticks, as a projection's numbers mean nothing."""
    per_point = (np.ptp(points, axis=0) / (place.size - (3 * margin, 1.6 * margin))).max()
    centre, half = (points.min(axis=0) + points.max(axis=0)) / 2, place.size * per_point / 2
    ax = sheet.axes(place)
    xlim, ylim = np.transpose([centre - half, centre + half])
    ax.set(xlim=xlim, ylim=ylim)
    ax.set_axis_off()
    return ax


def real_hull(ax: Axes, points: Array, weights: Array, names: Mapping[int, str]) -> Placer:
    """The values, their hull and the star. The values in `names` are labelled."""
    context, radii = weights @ points, FULL_WEIGHT / 2 * np.sqrt(weights)
    rubber_band(ax, points)
    dot(ax, points, colour.value, 4.5)
    for point, radius in zip(points[radii > 3], radii[radii > 3], strict=True):
        dot(ax, point, colour.heat, 2 * radius, zorder=3, alpha=0.75)
    star(ax, context, size=20)

    placer = Placer(ax)
    placer.keep_clear(points, np.maximum(radii * 0.8, 2.5))
    placer.keep_clear(context, 8)
    for i in sorted(names, key=lambda i: -weights[i]):
        name = f"{names[i]} {number(weights[i])}" if weights[i] >= NOTICEABLE else names[i]
        placer.label(points[i], name, colour.value, max(radii[i], 3), points.mean(axis=0), SMALL)
    return placer


def head_map(page: Place, weights: Array, language: str) -> Matrix:
    """`weights` [layer, head] with the layers across. `grid[head, layer]` is a head's place."""
    layer_name, head_name, scale_name = WORDS[language]
    heading, heads = page.take(14), [str(i + 1) for i in range(weights.shape[1])]
    words(heading, head_name, colour.muted, "left", SMALL)
    grid = weight_matrix(page, weights.T, None, (None, 12), rows=heads, row_colour=colour.muted)
    for layer in (1, *range(5, len(weights) + 1, 5)):
        at = grid[:, layer - 1].edge("below", 8)
        write(grid.ax, at, str(layer), colour.muted, size=SMALL, offset=(-2 * (layer > 25), 0))
    page.take(14)
    label(weight_scale(page, scale_name).narrowed(0), "left", f"{layer_name} →", colour.muted)
    return grid


def heaviest(names: Sequence[str], weights: Array) -> tuple[str, str]:
    """For a screen reader: the token with the most weight, and that weight."""
    return names[int(weights.argmax())], number(weights.max())


def quoted(word: str, language: str) -> str:
    return f"「{word}」" if language == "ja" else f'"{word}"'
