"""Each label is by its own mark, nearer to it than to any like it, and covers no other.

A label's own mark is the dot, star or arrowhead at the point that it was written for, or else the
line through that point. The boxes may come from Python's drawing, or from a browser that moved it.
"""

from typing import NamedTuple

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.text import Text

from attnbook.plot.render.recorder import Label, extents_of

# In points.
FARTHEST = 20  # from a mark's edge to its label, unless a leader joins them
SAME = 1.5  # marks this close are one to the eye, as is a mark that lies on another
SLACK = 1  # a rival may be this much nearer, and a label may lap this far over a mark's rim


class Naming(NamedTuple):
    """Indices into a panel's marks."""

    label: list[int]  # each of its lines
    own: list[int]  # those in the label's colour first, and then the smallest
    rivals: list[int]
    leaders: list[int]


def is_point(drawn):
    return isinstance(drawn.artist, Line2D) and drawn.artist.get_linestyle() == "None"


def is_disc(drawn):
    """A weight's disc or a halo: a tint around a point."""
    fill = is_point(drawn) and drawn.mark.fill
    return bool(fill) and (fill.role == "heat" or fill.opacity < 0.2)


def is_line(drawn):
    return isinstance(drawn.artist, Line2D) and not is_point(drawn)


def is_bar(drawn):
    return is_line(drawn) and drawn.mark.stroke.width >= 9


class Layout:
    """One panel in one state."""

    def __init__(self, picture, state):
        self.marks = marks = picture.states[state]
        self.to_panel = picture.to_panel
        self.boxes = np.reshape([extents_of(drawn.mark) for drawn in marks], (-1, 4))
        self.points = [i for i, drawn in enumerate(marks) if is_point(drawn)]
        self.lines = [i for i, drawn in enumerate(marks) if is_line(drawn)]
        labels = {}
        for i, drawn in enumerate(marks):
            if isinstance(drawn.mark, Label) and isinstance(drawn.artist, Text):
                labels.setdefault(drawn.artist, []).append(i)
        self.namings = [*filter(None, (self._naming(label) for label in labels.values()))]

    def strays(self, moved=None):
        """The faults, with the marks as they were drawn, or in the boxes of `moved`."""
        boxes = self.boxes if moved is None else moved
        centres, radii = middles(boxes), (boxes[:, 2:] - boxes[:, :2]).min(axis=1) / 2
        solid = [i for i in self.points if not is_disc(self.marks[i])]
        for label, own, rivals, leaders in self.namings:
            text, box = " ".join(self.marks[i].mark.text for i in label), union(boxes[label])
            # A second label may continue the first.
            block = union(boxes[[i for n in self.namings if {*n.own} == {*own} for i in n.label]])
            if own[0] in self.points:
                away, gap = gaps(centres, box) - radii, (gaps(centres, block) - radii)[own].min()
                apart = np.hypot(*(centres - centres[own[0]]).T)
                rivals = [i for i in rivals if i in solid and apart[i] > max(SAME, radii[i])]
                backed = self.marks[label[0]].artist.get_bbox_patch()  # to lie on a cloud of dots
                if any(away[i] < -SLACK for i in solid if i not in own) and not backed:
                    yield f"{text!r} covers a mark"
            else:
                away = {i: gaps(self._along(i), box).min() for i in (*own, *rivals)}
                gap = away[own[0]]
            others = [i for naming in self.namings if naming.label != label for i in naming.label]
            if any(not gaps(self._along(i), boxes[j]).all() for i in leaders for j in others):
                yield f"the leader of {text!r} crosses a label"
            if gap > FARTHEST and not leaders:
                yield f"{text!r} is far from its mark"
            nearest = min(away[i] for i in own if self._look(i) == self._look(own[0]))
            if any(away[i] < nearest - SLACK for i in rivals) and not leaders:
                yield f"{text!r} is nearer to another mark than to its own"

    def _naming(self, label):
        drawn, box = self.marks[label[0]], union(self.boxes[label])
        if drawn.artist.get_transform() is drawn.axes.transAxes:
            return None  # in a corner
        at = drawn.axes.transData.transform(drawn.artist.get_unitless_position())
        at, role = self.to_panel.transform(at), drawn.mark.paint.role
        if gaps(at, box) == 0:  # written on its place, as in a box or a table
            moving = [i for i in self.points if self.marks[i].tie and self._look(i)[0] == role]
            if "at" not in drawn.tie or not moving:
                return None
            at = min((self._places(i)[0] for i in moving), key=lambda point: gaps(point, box))
        points = [i for i in self.points if self._is_at(i, at)]
        through = [i for i in self.lines if self._passes(i, at)]
        leaders = [i for i in through if self._leads(i, at, box)]
        own = points or [i for i in through if i not in leaders]
        if not own:
            return None
        own.sort(key=lambda i: (self._look(i)[0] != role, self.boxes[i, 2] - self.boxes[i, 0]))
        others = [i for i in (self.points if points else self.lines) if i not in own + through]
        rivals = [i for i in others if self._look(i) == self._look(own[0])]
        return Naming(label, own, rivals, leaders)

    def _places(self, point):
        """Those of all the points that were drawn with it."""
        artist = self.marks[point].artist
        return self.to_panel.transform(artist.get_transform().transform(artist.get_xydata()))

    def _is_at(self, point, at):
        if gaps(at, self.boxes[point]):
            return False
        own = min(self._places(point), key=lambda xy: np.hypot(*xy - middles(self.boxes[point])))
        return np.hypot(*own - at) < 0.01

    def _passes(self, line, at):
        return gaps(at, self.boxes[line]) < 0.1 and np.hypot(*(self._along(line) - at).T).min() < 1

    def _leads(self, line, at, box):
        ends = self.marks[line].mark.path.vertices
        return len(ends) == 2 and np.allclose(ends[0], at) and gaps(ends[1], box) < 8

    def _look(self, i):
        shape, marker = self.marks[i].mark, self.marks[i].artist.get_marker()
        return (shape.fill or shape.stroke.paint).role, isinstance(marker, str) and marker

    def _along(self, line):
        corners = self.marks[line].mark.path.vertices
        lengths = np.r_[0, np.hypot(*np.diff(corners, axis=0).T).cumsum()]
        steps = np.linspace(0, lengths[-1], int(lengths[-1]) + 2)
        return np.transpose([np.interp(steps, lengths, axis) for axis in corners.T])


def middles(boxes):
    return (boxes[..., :2] + boxes[..., 2:]) / 2


def union(boxes):
    return np.r_[boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)]


def gaps(points, box):
    """From each point to a box; 0 inside it."""
    return np.hypot(*np.maximum(np.maximum(box[:2] - points, points - box[2:]), 0).T)
