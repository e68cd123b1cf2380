"""Cooling moves the context vector from the mean to the top value."""

import numpy as np

from attnbook.examples.context_vector import temperature
from attnbook.plot import temperature_path
from attnbook.plot.marks import dot, line, readout
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.text import SMALL, subscripted, write
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "Temperature",
        "plane": "From the top value to the mean",
        "chart": "The weights at each temperature",
        "axis": "← cold      temperature T      hot →",
        "slider": "Temperature T",
        "lessons": [
            "Cold, T = {}: the top score takes everything, as in a lookup.",
            "Middling, T = {}: plain softmax.",
            "Hot, T = {}: the weights even out, and the star nears the mean.",
        ],
    },
    "ja": {
        "title": "温度",
        "plane": "スコアが最大のバリューから平均まで",
        "chart": "温度ごとの重み",
        "axis": "← 低温　　温度T　　高温 →",
        "slider": "温度T",
        "lessons": [
            "低温（T = {}）：辞書を引くときのように、最大のスコアが重みを独り占めします。",
            "中間（T = {}）：ふつうのsoftmaxです。",
            "高温（T = {}）：重みは均等に近づき、星印は平均に寄ります。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    example = temperature()
    steps, xs = sorted(example.at), example.sweep
    plane = sheet.plane((-0.9, 6.9), (-1.2, 4.9), text.plane)
    chart = sheet.chart(200, text.chart, text.axis)
    chart.set(xscale="log", xlim=xs[[0, -1]], ylim=(0, 1), yticks=(0, 0.25, 0.5, 0.75, 1))

    # Equal scores share a curve, and so a label.
    sides = ((10, 5), (-10, 6), (14, -6))
    for score, side in zip(np.unique(example.scores)[::-1], sides, strict=True):
        tied = np.flatnonzero(example.scores == score)
        weights = example.sweep_weights[:, tied[0]]
        line(chart, np.c_[xs, weights], colour.weight, 1.6)
        middle = np.abs(weights - weights[[0, -1]].mean()).argmin()
        name = ", ".join(subscripted("a", int(i)) for i in tied)
        ha = "left" if side[0] > 0 else "right"
        write(chart, (xs[middle], weights[middle]), name, colour.weight, ha=ha, offset=side)

    def show(i: int) -> None:
        given, x = (example.values, example.scores), steps[i]
        temperature_path(*given, temperature=steps[i], language=sheet.language, ax=plane)
        weights = example.at[steps[i]].weights
        line(chart, [(x, 0), (x, 1)], colour.muted, 0.7)
        dot(chart, [(x, weight) for weight in weights], colour.ink, 5)
        for j, weight in enumerate(weights):
            at, name = (12, 0.93 - 0.1 * j), f"{subscripted('a', j)} = "
            backing = {"fc": colour.paper, "ec": "none", "pad": 2}
            readout(chart, at, name, weight, ha="left", size=SMALL, bbox=backing)

    sheet.slider(text.slider, [f"{step:g}" for step in steps], show, start=steps.index(1))
    sheet.teach(text.lessons, 1, steps.index(1), len(steps) - 2)
