"""Layer by layer, one word's vectors sort themselves by sense."""

from functools import partial

import numpy as np

from attnbook.examples.real_models import bert_senses
from attnbook.plot.marks import DASHED, box, dot, line
from attnbook.plot.sheet import WIDTH, Labels, Sheet
from attnbook.plot.text import SMALL, write
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "One word, two senses",
        "word": '"bank"',
        "plane": "The vector of {} in {} sentences",
        "senses": ["● of a river", "△ for money"],
        "quoted": [
            "We sat on the bank and watched the boats.",
            "She asked the bank for a small loan.",
        ],
        "count": "Sentences right, out of {}",
        "layer": "layer",
        "at": "layer {}",
        "spoken": "Layer {}: {} of {} sentences right, and {} by the full stop.",
        "stop": "the full stop",
        "chance": "guessing",
        "lessons": [
            "Layer {}, before any attention: the two senses mingle.",
            "Layer {}: the senses have parted.",
        ],
    },
    "ja": {
        "title": "1つの語、2つの意味",
        "word": "「甘い」",
        "plane": "{}のベクトル（{}文）",
        "senses": ["● 味が甘い", "△ 厳しさに欠ける"],
        "quoted": ["この桃は甘い。", "あの先生は採点が甘い。"],
        "count": "{}文中の正解数",
        "layer": "層",
        "at": "第{}層",
        "spoken": "第{0}層では、{2}文中{1}文が正解です。句点では{3}文です。",
        "stop": "句点",
        "chance": "当てずっぽう",
        "lessons": [
            "第{}層（Attentionの前）：2つの意味が入り混じっています。",
            "第{}層：意味ごとに分かれました。",
        ],
    },
}
HEIGHT = 262
FRAME = np.array([WIDTH - 2, 186])


def draw(sheet: Sheet, text: Labels) -> None:
    example = getattr(bert_senses(), sheet.language)
    layers, centre = np.arange(len(example.right)), np.array([WIDTH, HEIGHT]) / 2
    # One scale for both directions and every layer. Principal components have no units to show.
    scale = ((FRAME / 2 - 9) / np.abs(example.points).max(axis=(0, 1))).min()
    plane = sheet.panel(HEIGHT, text.plane.format(text.word, example.n))
    box(plane, centre, FRAME, color=colour.rule, fill="none")
    write(plane, (1, 10), text.senses[0], ha="left")
    write(plane, (1, 26), text.quoted[0], ha="left", size=SMALL)
    write(plane, (WIDTH - 1, HEIGHT - 26), text.quoted[1], colour.value, ha="right", size=SMALL)
    write(plane, (WIDTH - 1, HEIGHT - 10), text.senses[1], colour.value, ha="right")
    leaders = [((44, 34), colour.ink), ((WIDTH - 44, HEIGHT - 34), colour.value)]

    chart = sheet.chart(HEIGHT, text.count.format(example.n), text.layer)
    chart.set(xlim=(-0.4, layers[-1] + 0.4), ylim=(0, example.n + 1.5), xticks=layers)
    chart.set_yticks(range(0, example.n + 1, 4))
    line(chart, [(-0.4, example.chance), (layers[-1], example.chance)], colour.muted, 0.6)
    line(chart, np.c_[layers, example.stop_right], colour.muted, 1.2, linestyle=DASHED)
    line(chart, np.c_[layers, example.right], colour.ink, 1.8)
    below = partial(write, chart, color=colour.muted, offset=(0, -9), size=SMALL)
    below((layers[-1], example.chance), text.chance, ha="right")
    dip = 7  # where the two lines are well apart in both languages
    below((dip, example.stop_right[dip]), text.stop)
    write(chart, (5, example.n), text.word, offset=(0, 12))

    def show(layer: int) -> None:
        points = centre + scale * example.points[layer] * (1, -1)
        dot(plane, points[~example.second], colour.ink, 7.5, alpha=0.85)
        hollow = {"markerfacecolor": "none", "markeredgewidth": 1.4}
        dot(plane, points[example.second], colour.value, 8.5, "^", **hollow)
        for sentence, (start, ink) in zip(text.quoted, leaders, strict=True):
            line(plane, [start, points[example.texts.index(sentence)]], ink, 0.6, alpha=0.6)
        dot(chart, (layer, example.right[layer]), colour.ink, 8)
        write(plane, (WIDTH - 1, 10), text.at.format(layer), colour.muted, ha="right")

    slider = sheet.slider(text.layer, [str(layer) for layer in layers], show, start=int(layers[-1]))
    slider.say(
        [text.spoken.format(i, example.right[i], example.n, example.stop_right[i]) for i in layers]
    )
    sheet.teach(text.lessons, 0, int(layers[-1]))
