"""Each token queries its own sentence and gets its own context vector."""

import numpy as np
from _sentences import FIVE_WORDS, weighed

from attnbook.examples.context_vector import self_attention
from attnbook.plot.marks import FADED, star
from attnbook.plot.panels.arcs import arcs_across
from attnbook.plot.panels.geometry import mixture
from attnbook.plot.placement import Placer
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.text import subscripted, vector

KIND = "illustration"
LABELS = {
    "en": {
        "title": "Self-attention",
        "arcs": "One token queries its own sentence",
        "plane": "One context vector per token",
        "pick": "Token",
        "lessons": [
            "“{}” draws mostly on itself and its neighbours.",
            "“{}” makes its own summary of the same sentence.",
        ],
    },
    "ja": {
        "title": "自己注意",
        "arcs": "トークンが自分の文に問い合わせる",
        "plane": "トークンごとに1本の文脈ベクトル",
        "pick": "トークン",
        "lessons": [
            "「{}」は、主に自分と両隣を見ます。",
            "「{}」は、同じ文から自分用の要約を作ります。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    example, tokens = self_attention(), FIVE_WORDS[sheet.language]
    arcs, plane = sheet.panel(132, text.arcs), sheet.plane((-3.6, 3.6), (-1.6, 2.8), text.plane)

    def show(i: int) -> None:
        arcs_across(arcs, tokens, example.weights[i], i, 100)
        others, placer = np.delete(example.context, i, axis=0), Placer(plane)
        star(plane, others, size=11, alpha=FADED)
        placer.keep_clear(others, 5)
        name = subscripted("c", i)
        mixture(plane, example.values, example.weights[i], tokens, placer, name=name, spokes=False)

    picker = sheet.picker(text.pick, tokens, show, start=example.dog)
    picker.say(
        [
            f"{weighed(tokens, weights)}; {subscripted('c', i)} ≈ {vector(example.context[i])}"
            for i, weights in enumerate(example.weights)
        ]
    )
    picker.tap_names(arcs)
    for i, context in enumerate(example.context):
        picker.tap(i, plane, context)
    sheet.teach(text.lessons, example.dog, len(tokens) - 1)
