"""An answer that is not in the prompt appears in the last token's vector only in late layers."""

import numpy as np
from _chat import candidates, token

from attnbook.examples.chat.next_token import known_facts
from attnbook.plot.marks import DASHED, dot, line
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import outline, words, wrapped
from attnbook.plot.text import SMALL, number, write
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "An answer, layer by layer",
        "example": "What the last token would answer",
        "after": "After layer {}: probabilities among {} capitals",
        "chart": "Facts answered correctly (%)",
        "axis": "layer after which the answer is read",
        "kinds": ["{} capitals", "{} chemical symbols", "{} opposites"],
        "slider": "Layer",
        "spoken": "After layer {}, {} leads. {} has a probability of {}.",
        "lessons": [
            "After layer {}, the lens has yet to find Tokyo.",
            "After layer {}, Tokyo leads.",
        ],
    },
    "ja": {
        "title": "答えが現れる層",
        "example": "最後のトークンに途中で答えさせる",
        "after": "第{}層の後の確率（候補は{}都市）",
        "chart": "知識を問う問題の正解率（%）",
        "axis": "答えを読み出す層",
        "kinds": ["首都（{}問）", "元素記号（{}問）", "反対語（{}問）"],
        "slider": "層",
        "spoken": "第{}層の後の第1候補は{}です。{}の確率は{}です。",
        "lessons": [
            "第{}層の後では、Tokyoはまだ見つかりません。",
            "第{}層の後で、Tokyoが先頭に立ちます。",
        ],
    },
}
SHOWN = 4  # candidates
DASHES = ("-", DASHED, (0, (1, 1.5)))


def draw(sheet: Sheet, text: Labels) -> None:
    facts = known_facts()
    example, layers = facts.example, np.arange(len(facts.example.by_layer)) + 1
    page = sheet.stack(text.example)
    for place, word in zip(wrapped(page, example.prompt), example.prompt, strict=True):
        token(place, word, edge=colour.query if word == example.prompt[-1] else None)
    page.take(8)
    heading, bars = page.take(18), page.take(19 * SHOWN).padded(-5, 0)

    chart = sheet.chart(165, text.chart, text.axis)
    chart.set(xlim=(0, layers[-1] + 1), ylim=(-4, 106), yticks=(0, 50, 100))
    chart.set(xticks=[1, *layers[4::5]])
    curves = [100 * kind.by_layer / kind.count for kind in facts.kinds]
    # The curves run together for most of their length, so they are named in a key.
    for kind, curve, name, dashes, y in zip(
        facts.kinds, curves, text.kinds, DASHES, (95, 79, 63), strict=True
    ):
        line(chart, np.c_[layers, curve], colour.ink, 1.4, linestyle=dashes)
        line(chart, [(1, y), (4, y)], colour.ink, 1.4, linestyle=dashes)
        write(chart, (4, y), name.format(kind.count), ha="left", size=SMALL, offset=(5, 0))

    def show(i: int) -> None:
        words(heading, text.after.format(i + 1, len(example.answers)), colour.muted, "left", SMALL)
        shown = np.argsort(-example.by_layer[i])[:SHOWN].tolist()
        names = [example.answers[j] for j in shown]
        if 0 not in shown:
            shown[-1], names[-1] = 0, f"… {example.answers[0]}"
        rows = candidates(bars, names, example.by_layer[i, shown], share=2.5)
        outline(rows[shown.index(0)].padded(4, -1), width=0.9)
        dot(chart, (i + 1, curves[0][i]), colour.ink, 9)

    stops = [str(layer) for layer in layers]
    slider = sheet.slider(text.slider, stops, show, start=facts.carrier.layer - 1, on_use=True)
    slider.say(
        [
            text.spoken.format(n, example.answers[row.argmax()], example.answers[0], number(row[0]))
            for n, row in zip(layers, example.by_layer, strict=True)
        ]
    )
    sheet.teach(text.lessons, slider.start - 1, slider.start)
