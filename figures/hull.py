"""The context vector lies inside the convex hull of the values."""

import numpy as np

from attnbook.examples.context_vector import hull
from attnbook.plot.marks import readout
from attnbook.plot.panels.geometry import mixture
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import CHIP, bars_in, listing, rule, words
from attnbook.plot.text import SMALL, subscripted
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "Inside the convex hull",
        "plane": "The values and their convex hull",
        "table": "Where the star comes from",
        "weight": "weight a",
        "value": "value v",
        "part": "its part",
        "total": "sum: c = ",
        "lessons": [
            "The star is pulled toward the value with the largest weight.",
            "With equal weights, it is at the mean of the values.",
            "With all the weight on one value, it reaches that corner, and goes no further.",
        ],
    },
    "ja": {
        "title": "凸包の内側",
        "plane": "バリューとその凸包",
        "table": "星印の位置の計算",
        "weight": "重みa",
        "value": "バリューv",
        "part": "掛けた結果",
        "total": "合計 c = ",
        "lessons": [
            "星印は、重みが最も大きいバリューに引き寄せられます。",
            "重みが均等なら、バリューの平均の位置に来ます。",
            "重みを1つに集めても、その頂点で止まり、外へは出ません。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    example = hull()
    names = [subscripted("v", i) for i in range(len(example.values))]
    plane = sheet.plane((-0.9, 6.9), (-0.9, 4.9), text.plane)
    mixture(plane, example.values, example.weights, names)

    live = sheet.inputs(values=example.values, weights=example.weights)
    for i, name in enumerate(names):
        live.drag(plane, name, f"values.{i}")
    live.shares([subscripted("a", i) for i in range(len(names))], "weights")

    table, sign = sheet.stack(text.table), ("", colour.muted, 1)
    weight, value = (text.weight, colour.weight, 9), (text.value, colour.value, 7)
    headings = [weight, sign, value, sign, (text.part, colour.ink, 10)]
    weights, times, values, equals, parts = listing(table, names, headings, colour.value)
    bars_in(weights, example.weights, source="weights")
    for i, (point, part) in enumerate(zip(example.values, example.parts, strict=True)):
        words(times[i], "×", colour.muted, size=SMALL)
        readout(table.ax, values[i].centre, "", point, colour.value, f"values.{i}", 1, size=SMALL)
        words(equals[i], "=", colour.muted, size=SMALL)
        readout(table.ax, parts[i].centre, "", part, None, f"parts.{i}", size=SMALL)
    rule(table)
    total = table.take(CHIP).edge("right")
    readout(table.ax, total, text.total, example.context, colour.context, "context", ha="right")
    sheet.teach(
        text.lessons,
        {},
        {"weights": np.full(len(names), 1 / len(names))},
        {"weights": np.eye(len(names))[0]},
    )
