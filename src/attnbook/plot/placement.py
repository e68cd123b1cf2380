"""Puts each label beside its point, clear of the other labels and marks."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text

from attnbook.maths import Array, hull_outline
from attnbook.plot.axes import size_of
from attnbook.plot.marks import line
from attnbook.plot.text import NORMAL, Point, extent, text_width, write
from attnbook.plot.theme import colour

_TURNS = np.radians([0, *(sign * angle for angle in range(20, 181, 20) for sign in (1, -1))])
_GAPS = np.array([0, 5, *range(14, 260, 12)])
_NEAR = 2  # at the later gaps, a line joins the label to its point
_SAME = 1.5  # marks this close are one to the eye


class Placer:
    """Keeps the rectangles that are taken, in points from the axes' lower left corner."""

    def __init__(self, ax: Axes) -> None:
        self._ax, self._size = ax, np.array(size_of(ax))
        self._taken = np.empty((0, 4))  # centre, half-size
        self._labels = np.empty((0, 4))
        self._kinds: list[Array] = []

    def keep_clear(self, points: Point, radius: float | Sequence[float] | Array) -> None:
        """Marks of one kind, so that the label of one could be taken for another's."""
        self._kinds.append(self._take(points, radius))

    def keep_outline_clear(self, values: Array) -> None:
        corners = hull_outline(values)
        self.keep_line_clear(corners, np.roll(corners, 1, axis=0))

    def keep_line_clear(self, start: Point, end: Point) -> None:
        """One line, or several from each start to its end."""
        self._take(np.linspace(start, end, 30).reshape(-1, 2), 0.5)

    def keep_corner_clear(self, width: float) -> None:
        """Reserve one line of text at the lower right."""
        self._taken = np.vstack([self._taken, [self._size[0], 0, width + 4, 16]])

    def label(
        self, at: Point, text: str, color: str, radius: float, away: Point, size: float = NORMAL
    ) -> Text:
        """The nearest free place to `at`, by preference on the side facing away from `away`."""
        origin = self._in_points(at)
        half = np.array([text_width(text, size) / 2 + 1.5, size * 0.65 * (text.count("\n") + 1)])
        angles = np.arctan2(*(origin - self._in_points(away))[::-1]) + _TURNS
        rays = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        to_edge = rays / np.abs(rays / half).max(axis=-1, keepdims=True)
        leaders = rays * (radius + 2.5 + _GAPS[:, None, None])
        offsets, leaders = (leaders + to_edge).reshape(-1, 2), leaders.reshape(-1, 2)
        centres = origin + offsets
        near, (middle, letters) = centres[: _NEAR * len(rays)], _ink(text, size)
        doubt = self._mistakable(near + middle, letters, origin)
        crowding = self._crowding(near, half) + doubt / 100
        if crowding.min():  # usually there is room nearby
            far = self._crowding(centres[len(near) :], half)
            crowding = np.append(crowding, far + self._crossings(origin, leaders[len(near) :]))
        best = int(crowding.argmin())
        self._taken = np.vstack([self._taken, [*centres[best], *half]])
        self._labels = np.vstack([self._labels, self._taken[-1]])
        if best >= len(near) or doubt[best]:
            edge = (origin + leaders[best]) / self._size
            ends = at, self._ax.transLimits.inverted().transform(edge)
            line(self._ax, ends, colour.muted, 0.6, zorder=2.5)
            self.keep_line_clear(*ends)
        return write(self._ax, at, text, color, size=size, offset=offsets[best], zorder=7)

    def _take(self, points: Point, radius: float | Sequence[float] | Array) -> Array:
        centres = self._in_points(np.atleast_2d(points))
        halves = np.broadcast_to(np.reshape(radius, (-1, 1)), centres.shape)
        self._taken = np.vstack([self._taken, np.hstack([centres, halves])])
        return centres

    def _mistakable(self, centres: Array, half: Array, own: Array) -> Array:
        """For a label at each of `centres`, whether a mark like its own would be the nearer."""
        kin = [kind for kind in self._kinds if np.isclose(kind, own).all(axis=1).any()]
        marks = np.vstack([own, *(kind[np.hypot(*(kind - own).T) > _SAME] for kind in kin)])
        gaps = np.linalg.norm(np.clip(np.abs(centres[:, None] - marks) - half, 0, None), axis=-1)
        nearer: Array = (gaps[:, 1:] < gaps[:, :1] + 0.5).any(axis=1)
        return nearer

    def _crossings(self, origin: Array, leaders: Array) -> Array:
        """How many labels each line from `origin` would run through."""
        centres, halves = self._labels[:, :2] - origin, self._labels[:, 2:]
        steps = np.where(leaders == 0, 1e-9, leaders)[:, None]
        enter, leave = np.sort([(centres - halves) / steps, (centres + halves) / steps], axis=0)
        crossed: Array = (enter.max(axis=-1).clip(0) < leave.min(axis=-1).clip(None, 1)).sum(axis=1)
        return crossed

    def _crowding(self, centres: Array, half: Array) -> Array:
        """For a label at each of `centres`, the area that it would cover; 0 if it is free."""
        apart = np.abs(centres[:, None] - self._taken[:, :2]) - (half + self._taken[:, 2:])
        outside = ((centres < half) | (centres > self._size - half)).any(axis=-1)
        covered: Array = np.clip(-apart, 0, None).prod(axis=-1).sum(axis=-1) + 1e6 * outside
        return covered

    def _in_points(self, data: Point) -> Array:
        points: Array = self._ax.transLimits.transform(data) * self._size
        return points


def _ink(text: str, size: float) -> tuple[Array, Array]:
    """The centre and half-size of the letters alone: a full stop fills little of its line."""
    _, height, descent = extent(text.split("\n")[0])
    half = np.array([text_width(text, size), size * (height + 1.35 * text.count("\n"))]) / 2
    return np.array([0, size * (height / 2 - descent - 0.36)]), half
