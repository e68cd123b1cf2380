"""Labels made larger than the picture around them, and whether they then still fit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from matplotlib.cbook import is_math_text
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from attnbook.plot.render.capture import Drawn
from attnbook.plot.render.recorder import ALIGNED, Extents, Label, Shape
from attnbook.plot.sheet import WIDTH
from attnbook.plot.text import extent, text_width

SCRIPT = re.compile(r"(?<!\\)\$([_^])\{?([^${}\\]+)\}?\$")
DROP = {"": 0, "_": 0.28, "^": -0.38}  # of the baseline, in ems
OVERHANG = 5  # points that a label may stand out of its panel
SPACE = 1.5  # points between neighbours on a line
# A word with its space, or Japanese up to the end of its particle.
PHRASE = re.compile(r"[^\sぁ-ん、]+[ぁ-ん、]*\s*|[ぁ-ん、]+\s*")


def enlarged(marks: Sequence[Drawn], least: float) -> list[Drawn]:
    """The marks with no text under `least` points, not even a subscript."""
    return [
        replace(drawn, mark=mark)
        for drawn in marks
        for mark in (runs(drawn.mark, least) if isinstance(drawn.mark, Label) else [drawn.mark])
    ]


def runs(label: Label, least: float) -> list[Label]:
    """The label grown about its anchor, with each subscript or superscript as a label apart."""
    if label.size >= least and not is_math_text(label.text):
        return [label]
    return _set(label, least)


def anchored(label: Label) -> Label:
    """The label after its anchor or its words have changed."""
    parts = _set(label, 0)
    return label._replace(start=parts[0].start, ink=tuple(_around([run.ink for run in parts])))


def _set(label: Label, least: float) -> list[Label]:
    size = max(label.size, least)
    first, *rest = SCRIPT.split(label.text)
    parts = [("", first)]
    for kind, script, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        parts += [(kind, script), ("", after)]
    sized = [(kind, text, max(0.7 * size, least) if kind else size) for kind, text in parts if text]
    x = -ALIGNED[label.align] * sum(text_width(text, each) for _, text, each in sized)
    placed = Affine2D().rotate_deg(-label.angle).translate(*label.anchor)
    found = []
    for kind, text, each in sized:
        width, height, descent = np.multiply(extent(text), each)
        y = 0.36 * (size - label.size) + DROP[kind] * size  # its middle stays where it was
        start, *corners = placed.transform(
            [(x, y), (x, y + descent - height), (x + width, y + descent)]
        )
        ink = (*np.min(corners, axis=0), *np.max(corners, axis=0))
        found.append(label._replace(text=text, size=each, start=tuple(start), ink=ink, clip=None))
        x += width
    return found


def crowding(marks: Sequence[Drawn], least: float) -> Iterator[str]:
    """What labels of `least` points would run into, that they are clear of now."""
    labels = [drawn.mark for drawn in marks if isinstance(drawn.mark, Label)]
    now = np.array([label.ink for label in labels])
    then = np.array([_around([run.ink for run in runs(label, least)]) for label in labels])
    boxes = [box for d in marks if isinstance(d.mark, Shape) and (box := _as_box(d.mark))]
    frames = np.array([(-OVERHANG, -np.inf, WIDTH + OVERHANG, np.inf), *boxes])
    room = np.array([-SPACE, 0, SPACE, 0])
    for label, before, after in zip(labels, now, then, strict=True):
        if (_meets(then, after + room) & ~_meets(now, before)).any() and (before != after).any():
            yield f"{label.text!r} touches another label"
        holding = frames[((frames[:, :2] <= before[:2]) & (before[2:] <= frames[:, 2:])).all(1)]
        if ((after[0] < holding[:, 0]) | (holding[:, 2] < after[2])).any():
            yield f"{label.text!r} outgrows its box"


def covering(marks: Sequence[Drawn], least: float) -> bool:
    """Whether a label of `least` points would reach a bar or a disc that it is clear of now."""
    shapes = (d.mark for d in marks if isinstance(d.mark, Shape) and d.mark.fill)
    solid = [shape for shape in shapes if shape.fill and shape.fill.role not in ("paper", "faint")]
    boxes = np.array([box for shape in solid if (box := _as_box(shape))]).reshape(-1, 4)
    return any(
        (
            _meets(boxes, _around([run.ink for run in runs(label, least)]))
            & ~_meets(boxes, np.array(label.ink))
        ).any()
        for label in (drawn.mark for drawn in marks if isinstance(drawn.mark, Label))
    )


def wrapped(text: str, size: float, width: float) -> str:
    lines = [""]
    for phrase in PHRASE.findall(text):
        for piece in [phrase] if text_width(phrase.rstrip(), size) <= width else phrase:
            if text_width((lines[-1] + piece).rstrip(), size) > width:
                lines.append("")
            lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines)


def _as_box(shape: Shape) -> Extents | None:
    """The extents of a closed shape, unless it is only the patch of paper behind a label."""
    closing = np.asarray(shape.path.codes) == Path.CLOSEPOLY
    if not closing.any() or not (shape.stroke or (shape.fill and shape.fill.role != "paper")):
        return None
    left, top, right, bottom = _around(np.tile(np.asarray(shape.path.vertices)[~closing], 2))
    return left, top, right, bottom


def _around(boxes: Sequence[Extents] | np.ndarray) -> np.ndarray:
    return np.concatenate([np.min(boxes, axis=0)[:2], np.max(boxes, axis=0)[2:]])


def _meets(boxes: np.ndarray, box: np.ndarray) -> np.ndarray:
    return np.asarray(((boxes[:, :2] < box[2:]) & (box[:2] < boxes[:, 2:])).all(axis=1))
