"""The pronoun's attention forms, though only the answer is ever marked."""

import numpy as np
from _sentences import BONE

from attnbook.examples.learning_qkv import IT, MIDWAY, SENTENCE, pronoun_training, tiny_model
from attnbook.plot.marks import DASHED, box, dot, line
from attnbook.plot.panels.arcs import arcs_across
from attnbook.plot.panels.bars import bars, row_names
from attnbook.plot.panels.grid import heat_cells, heat_scale
from attnbook.plot.sheet import WIDTH, Labels, Sheet
from attnbook.plot.text import SMALL, write
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "Attention forming",
        "arcs": 'Where "it" looks in one sentence',
        "now": "after {} steps",
        "answer": 'Probability of "bone"',
        "chart": "Weight on the referent: mean of all test sentences",
        "step": "training step",
        "slider": "Step",
        "weight": "weight",
        "even": "even weights",
        "shown": "first run",
        "others": "other two",
        "lessons": [
            "Before training, the weights are nearly even.",
            "After {} steps, they are gathering on the bone.",
            "After {} steps, the bone has almost all the weight.",
        ],
    },
    "ja": {
        "title": "注意の重みが育つ",
        "arcs": "例文1つで「それ」が見る先",
        "now": "{}ステップ後",
        "answer": "「骨」と答える確率",
        "chart": "指示対象への重み（テスト文の平均）",
        "step": "学習ステップ",
        "slider": "ステップ",
        "weight": "重み",
        "even": "均等な重み",
        "shown": "1回目",
        "others": "2・3回目",
        "lessons": [
            "学習前の重みは、ほぼ均等です。",
            "{}ステップ後には、骨に集まり始めています。",
            "{}ステップ後には、重みのほぼすべてが骨に集まります。",
        ],
    },
}
STRIP = np.array([56, 138])


def draw(sheet: Sheet, text: Labels) -> None:
    run, names = pronoun_training(), [BONE[sheet.language][token] for token in SENTENCE]
    steps, curves = run.steps, run.on_referent
    # The end of training is long afterwards, so it stands apart, beyond a break in the axis.
    places = np.append(np.arange(len(steps) - 1), len(steps) + 1)
    ticks = [*range(0, len(steps) - 1, 5), -1]
    ax = sheet.panel(236, text.arcs)
    cell = np.array([(WIDTH - 6 - STRIP[0]) / (places[-1] + 1), 13])
    write(ax, (1, 120), text.answer, ha="left", size=SMALL)
    heat_cells(ax, STRIP, cell, run.weights[:-1].T, digits=None)
    heat_cells(ax, STRIP + cell * (places[-1], 0), cell, run.weights[-1:].T, digits=None)
    row_names(ax, STRIP[0] - 5, STRIP[1] + 13 * (np.arange(len(names)) + 0.5), names, size=SMALL)
    xs = STRIP[0] + cell[0] * (places + 0.5)
    write(ax, (xs[-2:].mean(), STRIP[1] + 32.5), "…", colour.muted, size=SMALL)
    for x, step in zip(xs[ticks], steps[ticks], strict=True):
        write(ax, (x, 212), str(step), colour.muted, size=SMALL)
    write(ax, (STRIP[0], 228), text.step, colour.muted, ha="left", size=SMALL)
    heat_scale(ax, (WIDTH - 2, 228), text.weight)

    chart = sheet.chart(200, text.chart, text.step)
    end = places[-1]
    chart.set(xlim=(0, end), ylim=(0, 1), yticks=(0, 0.5, 1))
    chart.set_xticks(places[ticks], [str(step) for step in steps[ticks]])
    write(chart, (places[-2:].mean(), 0), "…", colour.muted, size=SMALL, offset=(-1.5, -9))
    even = tiny_model().even_weight
    line(chart, [(0, even), (end, even)], colour.muted, 0.8, linestyle=DASHED)
    write(chart, (end, even), text.even, colour.muted, ha="right", size=SMALL, offset=(0, -9))
    for seed, curve in enumerate(curves):
        points, width = np.c_[places, curve], 0.8 if seed else 2.2
        line(chart, points[:-1], colour.weight, width)
        line(chart, points[-2:], colour.weight, width, linestyle=(0, (1, 1.5)))
    for y, label, width in ((0.94, text.shown, 2.2), (0.82, text.others, 0.8)):
        line(chart, [(0.7, y), (2, y)], colour.weight, width)
        write(chart, (2.5, y), label, colour.weight, ha="left", size=SMALL)

    def show(i: int) -> None:
        write(ax, (WIDTH - 2, -15), text.now.format(steps[i]), colour.muted, ha="right")
        arcs_across(ax, names, run.weights[i], IT, 74)
        bars(ax, (112, WIDTH - 2), [120], run.says_bone[[i]], color=colour.muted)
        box(ax, (xs[i], STRIP[1] + 32.5), (cell[0] + 1, 68), "", colour.ink, fill="none", zorder=2)
        dot(chart, (places[i], curves[0, i]), colour.weight, 8)

    stops = [str(step) for step in steps]
    slider = sheet.slider(text.slider, stops, show, run.at[MIDWAY], on_use=True)
    for i, place in enumerate(places):
        slider.tap(i, ax, STRIP + cell * (place, 0), STRIP + cell * (place + 1, len(names)))
    sheet.teach(text.lessons, 0, run.at[MIDWAY], len(steps) - 1)
