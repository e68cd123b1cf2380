"""Shrink each value by its weight, then add them tip to tail."""

from typing import Any

import numpy as np

from attnbook.examples.context_vector import weighted_sum
from attnbook.plot.marks import DASHED, arrow, line, readout, star
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.text import number, subscripted, vector, write
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "A weighted sum",
        "shrink": "Shrink each value by its weight",
        "add": "Add the pieces, tip to tail",
    },
    "ja": {
        "title": "重み付き和",
        "shrink": "バリューを重みの分だけ縮める",
        "add": "縮めた矢印をつなぐ",
    },
}
LIMITS = (-3.2, 5.2), (-0.7, 4.9)


def draw(sheet: Sheet, text: Labels) -> None:
    example = weighted_sum()
    apart, joined = sheet.plane(*LIMITS, text.shrink), sheet.plane(*LIMITS, text.add)
    corners = np.vstack([(0, 0), example.parts.cumsum(axis=0)])
    offsets_apart, offsets_joined = [(0, -15), (22, 2), (-22, 0)], [(14, -12), (22, 0), (20, 8)]
    for i, (value, part) in enumerate(zip(example.values, example.parts, strict=True)):
        name = subscripted("v", i)
        piece = f"{number(example.weights[i], 1)} {name}"
        arrow(apart, [(0, 0), value], colour.value, 1, alpha=0.6)
        write(apart, value, f"{name} = {vector(value, 0)}", colour.value, offset=(0, 13))
        arrow(apart, [(0, 0), part], colour.weight, 2.2)
        write(apart, part, piece, colour.weight, offset=offsets_apart[i])

        arrow(joined, [(0, 0), value], colour.value, 0.5, alpha=0.6)
        arrow(joined, corners[i : i + 2], colour.weight, 2.2)
        write(joined, corners[i : i + 2].mean(0), piece, colour.weight, offset=offsets_joined[i])
    line(joined, [(0, 0), example.context], colour.context, 1.2, linestyle=DASHED)
    star(joined, example.context, size=13)
    label: dict[str, Any] = {"ha": "left", "offset": (-8, 22)}
    readout(joined, example.context, "c = ", example.context, colour.context, None, 1, **label)
