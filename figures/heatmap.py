"""Each output word is one row of weights, and so one context vector."""

import numpy as np
from _sentences import GLOSSES, weighed

from attnbook.examples.context_vector import alignment
from attnbook.plot import heatmap
from attnbook.plot.marks import FADED, star
from attnbook.plot.panels.geometry import mixture
from attnbook.plot.placement import Placer
from attnbook.plot.sheet import Labels, Sheet

KIND = "illustration"
LABELS = {
    "en": {
        "title": "One row per output word",
        "table": "Outputs down, inputs across",
        "plane": "Five rows, five context vectors",
        "pick": "Output word",
        "lessons": [
            "To write {}, the model draws on “I”.",
            "To write {}, it draws on “dog”.",
            "To write {}, it reaches back to “saw”.",
        ],
    },
    "ja": {
        "title": "出力する語ごとに1行",
        "table": "縦が出力、横が入力",
        "plane": "1行につき1本の文脈ベクトル",
        "pick": "出力する語",
        "lessons": [
            "「{}」を書くときは、Iを見ます。",
            "「{}」を書くときは、dogを見ます。",
            "「{}」を書くときは、sawまで戻ります。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    example = alignment()
    table = sheet.panel(190, text.table)
    plane = sheet.plane((-1.4, 7.6), (-1, 5), text.plane)

    glossed = [f"{word} ({GLOSSES[word]})" for word in example.outputs]
    outputs = glossed if sheet.language == "en" else example.outputs

    def show(row: int) -> None:
        labels = outputs, example.inputs
        heatmap(example.weights, *labels, highlight=row, language=sheet.language, ax=table)
        others, placer = np.delete(example.context, row, axis=0), Placer(plane)
        star(plane, others, size=11, alpha=FADED)
        placer.keep_clear(others, 5)
        mixture(plane, example.values, example.weights[row], example.inputs, placer, spokes=False)

    picker = sheet.picker(text.pick, outputs, show, start=example.outputs.index("犬"))
    picker.say([weighed(example.inputs, row) for row in example.weights])
    picker.tap_names(table)
    for row, context in enumerate(example.context):
        picker.tap(row, plane, context)
    sheet.teach(text.lessons, 0, picker.start, len(outputs) - 1)
