"""The book's vocabulary of marks. Sizes are in points; `source` is explained in `live`."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import FancyBboxPatch, PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox

from attnbook.maths import Array, hull_outline
from attnbook.plot.inputs import require_shares
from attnbook.plot.layout import Place
from attnbook.plot.live import Page, approximate, exact_places, follow
from attnbook.plot.text import NORMAL, Point, number, vector, write
from attnbook.plot.theme import colour

DASHED = (0, (3, 2.5))
FADED = 0.78  # the least opacity at which a line or a point in a role's colour is plain to see


def line(ax: Axes, points: Any, color: str, width: float = 1, **style: Any) -> Line2D:
    """On a chart or a plane it is cut off just past the limits, so one along an edge is whole."""
    style = {"solid_capstyle": "butt", "linestyle": "-", **style}
    style.setdefault("clip_on", ax.axison and not style.keys() & {"marker", "transform"})
    drawn = Line2D(*np.transpose(points), color=color, linewidth=width, **style)
    ax.add_artist(drawn)
    if style["clip_on"]:
        drawn.set_clip_box(TransformedBbox(Bbox.unit().padded(0.015), ax.transAxes))
    return drawn


def dot(
    ax: Axes, at: Point, color: str, size: float = 7, marker: Any = "o", **style: Any
) -> Line2D:
    """One marker, or one at each of several points."""
    style = {"markeredgewidth": 0, "zorder": 4, "linestyle": "none", **style}
    return line(ax, np.atleast_2d(at), color, marker=marker, markersize=size, **style)


def star(ax: Axes, at: Point, source: str | None = None, size: float = 17, **style: Any) -> Line2D:
    """A context vector."""
    rim = {"markeredgecolor": colour.paper, "markeredgewidth": 0.7, "zorder": 6}
    return follow(dot(ax, at, colour.context, size, "*", **rim, **style), source)


def arrow(
    ax: Axes, points: Any, color: str, width: float = 1.2, source: str | None = None, **style: Any
) -> None:
    """A line through `points` with a head on the last."""
    ax.apply_aspect()
    before, tip = ax.transData.transform(points[-2:])
    angle = np.arctan2(*(tip - before)[::-1])
    # The tip juts just past the line, to hide its square end.
    shape = Path([(0.3, 0), (-1, 0.5), (-1, -0.5), (0.3, 0)], closed=True)
    turned = MarkerStyle(shape, transform=Affine2D().rotate(angle))
    follow(line(ax, points, color, width, **style), source, path=[points[0], source])
    head = dot(ax, points[-1], color, 6 + 3.5 * width, turned, alpha=style.get("alpha"), zorder=3)
    follow(head, source, at=source, tail=points[0])


def curve(ax: Axes, points: Any, color: str, width: float = 1, **style: Any) -> None:
    """A cubic Bézier curve: start, two control points, end."""
    path = Path(points, [Path.MOVETO, *[Path.CURVE4] * 3])
    ax.add_artist(PathPatch(path, fill=False, color=color, lw=width, clip_on=False, **style))


def flow(ax: Axes, points: Any, weight: float) -> None:
    """A curve whose thickness is an attention weight."""
    require_shares(weight)
    curve(ax, points, colour.weight, 0.4 + 7 * weight, alpha=FADED, zorder=0.5)


def box(
    ax: Axes,
    centre: Point,
    size: Point,
    text: str = "",
    color: str | None = None,
    *,
    fill: Any = None,
    text_size: float = NORMAL,
    **style: Any,
) -> Place:
    """A rounded box on a canvas: grey, or outlined and tinted in a role's colour."""
    corner = (centre[0] - size[0] / 2, centre[1] - size[1] / 2)
    face = fill or (to_rgba(color, 0.1) if color else colour.faint)
    style = {"facecolor": face, "edgecolor": color or "none", "linewidth": 1.1, **style}
    shape = "round,pad=0,rounding_size=4"
    ax.add_artist(FancyBboxPatch(corner, size[0], size[1], shape, clip_on=False, **style))
    if text:
        write(ax, centre, text, size=text_size)
    return Place.around(ax, centre, size)


def rubber_band(ax: Axes, values: Array, source: str | None = None) -> None:
    """The convex hull of the values."""
    colours: Any = {"fc": to_rgba(colour.value, 0.07), "ec": to_rgba(colour.value, 0.6)}
    band = Polygon(hull_outline(values), linewidth=1.1, joinstyle="round", zorder=1, **colours)
    follow(ax.add_artist(band), source, outline=source)


def readout(
    ax: Axes,
    at: Point,
    name: str,
    value: Any,
    color: str | None = None,
    source: str | None = None,
    digits: int = 2,
    **style: Any,
) -> Text:
    """`name` followed by a number, a vector or a string. In the book, rounding makes = ≈."""
    many = np.ndim(value) > 0
    shown = value if isinstance(value, str) else (vector if many else number)(value, digits)
    blanks = f"({', '.join(['{}'] * len(value))})" if many else "{}"
    rounded = isinstance(ax.figure, Page) and exact_places(value, digits) != digits
    label = write(ax, at, (approximate(name) if rounded else name) + shown, color, **style)
    return follow(label, source, text=name + blanks, of=source, digits=digits)
