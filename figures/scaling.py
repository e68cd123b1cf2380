"""Undivided, scores spread as √d_k and softmax sticks to one key."""

import numpy as np

from attnbook.examples.attention_formula import scaling
from attnbook.plot.marks import DASHED, dot, line
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import CHIP, bars_in, listing, words
from attnbook.plot.text import SMALL, number, write
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "Why divide by the square root",
        "spread": "Standard deviation of the scores",
        "dimension": "dimension d$_k$",
        "weights": "Mean weights, largest first",
        "spoken": "Standard deviation {}. The 1st weight: undivided {}, divided by √d$_k$ {}.",
        "plain": "undivided",
        "scaled": "divided by √d$_k$",
        "level": "divided by √d$_k$: {}",
        "ranks": ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"],
        "lessons": [
            "d$_k$ = {}: the division makes a modest difference.",
            "d$_k$ = {}: undivided, one key takes most of the weight.",
            "d$_k$ = {}: undivided, it takes nearly all. Divided, the weights keep their shape.",
        ],
    },
    "ja": {
        "title": "平方根で割る理由",
        "spread": "スコアの標準偏差",
        "dimension": "次元数d$_k$",
        "weights": "重みの平均（大きい順）",
        "spoken": "標準偏差は{}。1位の重みは「割らない」が{}、「√d$_k$で割る」が{}。",
        "plain": "割らない",
        "scaled": "√d$_k$で割る",
        "level": "√d$_k$で割ると{}",
        "ranks": ["1位", "2位", "3位", "4位", "5位", "6位", "7位", "8位"],
        "lessons": [
            "d$_k$ = {}：割っても割らなくても、差はまだ小さめです。",
            "d$_k$ = {}：割らないと、1つのキーが重みの大半を取ります。",
            "d$_k$ = {}：割らないとほぼ独り占めですが、割れば重みの形は変わりません。",
        ],
    },
}
ROW = 17


def draw(sheet: Sheet, text: Labels) -> None:
    example = scaling()
    sizes = example.d_k
    chart = sheet.chart(180, text.spread, text.dimension, right=14)
    chart.set(xlim=(-12, sizes[-1]), ylim=(0, 25), xticks=np.linspace(0, sizes[-1], 5))
    line(chart, np.c_[sizes, example.plain.spread], colour.ink, 1.6)
    line(chart, np.c_[sizes, example.scaled.spread], colour.muted, 1.6, linestyle=DASHED)
    write(chart, (sizes[-2], example.plain.spread[-2]), text.plain, ha="right", offset=(0, 11))
    level = text.level.format(number(example.scaled.spread.mean(), 1))
    write(chart, (sizes[-1], 1), level, colour.muted, ha="right", offset=(-6, 10))

    table = sheet.stack(text.weights)
    remark = table.take(CHIP)
    headings = [(text.plain, colour.ink, 1), (text.scaled, colour.ink, 1)]
    plain, scaled = listing(table, text.ranks, headings, colour.muted, ROW)

    def show(i: int) -> None:
        spread = (sizes[i], example.plain.spread[i])
        words(remark, f"d$_k$ = {sizes[i]}", colour.muted)
        line(chart, [(sizes[i], 0), spread], colour.muted, 0.5, zorder=0)
        bars_in(plain, example.plain.ranked[i])
        bars_in(scaled, example.scaled.ranked[i])
        dot(chart, (sizes[i], example.scaled.spread[i]), colour.muted)
        dot(chart, spread, colour.ink)
        offset = (19, 9) if spread[1] < 3 else (-1, 11) if i == len(sizes) - 1 else (16, -5)
        write(chart, spread, number(spread[1], 1), size=SMALL, offset=offset)

    slider = sheet.slider(text.dimension, [str(d) for d in sizes], show, start=example.at[64])
    slider.say(
        [
            text.spoken.format(number(spread, 1), number(undivided[0]), number(divided[0]))
            for spread, undivided, divided in zip(
                example.plain.spread, example.plain.ranked, example.scaled.ranked, strict=True
            )
        ]
    )
    sheet.teach(text.lessons, example.at[4], example.at[64], example.at[512])
