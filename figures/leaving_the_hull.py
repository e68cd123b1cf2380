"""Each head stays in its own hull and their concatenation does not: a toy, and then BERT."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.markers import TICKDOWN

from attnbook.examples import Results
from attnbook.examples.transformer_block import bert_blocks, two_heads
from attnbook.plot.layout import Place
from attnbook.plot.marks import DASHED, FADED, dot, line, star
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import CHIP, GAP, words
from attnbook.plot.text import SMALL, Point, number, vector, write
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "Leaving the hull",
        "toy": "An invented example: two heads",
        "heads": ["head 1", "head 2"],
        "hull": "hull of the\nconcatenated values",
        "joined": "output",
        "bert": "Measured in BERT: {} heads",
        "rows": [
            "One head's output",
            "Concatenated output",
            "For scale: a value, from the others' hull",
        ],
        "zero": "all {:,} at 0",
        "median": "median {}",
        "axis": "distance from the hull (the values' spread is 1)",
    },
    "ja": {
        "title": "凸包の外へ",
        "toy": "説明用の例：2つのヘッド",
        "heads": ["ヘッド1", "ヘッド2"],
        "hull": "連結した\nバリューの凸包",
        "joined": "出力",
        "bert": "BERTでの実測：{}個のヘッド",
        "rows": ["1つのヘッドの出力", "連結した出力", "比較用：1本のバリューから、残りの凸包まで"],
        "zero": "{:,}本すべてが0",
        "median": "中央値 {}",
        "axis": "凸包からの距離（バリューのばらつきを1とする）",
    },
}
SIDE = 176  # of the unit square, in points
RAIL = -0.13  # where each head's own line runs, beside the square
PEAK, EDGES = 36, np.linspace(0, 1.4, 29)  # the histograms' height, and their bins


def draw(sheet: Sheet, text: Labels) -> None:
    toy = sheet.stack(text.toy)
    toy.take(CHIP)
    square = toy.take(SIDE).padded(-PEAK, 0).narrowed(SIDE, "right")
    toy.take(2 * CHIP + GAP)
    _square(_bare(sheet, square, (0, 1)), two_heads(), text)

    bert = bert_blocks()
    page = sheet.stack(text.bert.format(bert.heads))
    rows = (bert.one_head, bert.joined, bert.yardstick)
    inks = (colour.context, colour.context, colour.value)
    for name, distances, ink in zip(text.rows, rows, inks, strict=True):
        words(page.take(PEAK), name, ink, "left")
        ax = _bare(sheet, page.take(PEAK).padded(-GAP, 0), EDGES[[0, -1]])
        _histogram(ax, distances, ink, text)
    for tick in (0, 0.5, 1):
        dot(ax, (tick, 0), colour.muted, 3, TICKDOWN, markeredgewidth=0.8)
        write(ax, (tick, 0), f"{tick:g}", colour.muted, size=SMALL, offset=(0, -SMALL - 1))
    page.take(CHIP)
    words(page, text.axis, colour.muted, size=SMALL)


def _bare(sheet: Sheet, place: Place, xlim: Point) -> Axes:
    ax = sheet.axes(place)
    ax.set(xlim=xlim, ylim=(0, 1))
    ax.set_axis_off()
    return ax


def _square(ax: Axes, toy: Results, text: Labels) -> None:
    line(ax, [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], colour.rule, 0.8)
    across, up = toy.joined
    below, beside = (0, -15), (-18, 0)
    rails: list[Any] = [
        ([(0, RAIL), (1, RAIL)], (across, RAIL), below),
        ([(RAIL, 0), (RAIL, 1)], (RAIL, up), beside),
    ]
    for (ends, own, aside), output in zip(rails, toy.joined, strict=True):
        _segment(ax, ends)
        line(ax, [own, toy.joined], colour.muted, 0.6, linestyle=(0, (2, 4)))
        star(ax, own, size=13)
        write(ax, own, number(output, 1), colour.context, size=SMALL, offset=aside)
        for end, name in zip(ends, "01", strict=True):
            write(ax, end, name, colour.value, size=SMALL, offset=aside)
    write(ax, (0.45, RAIL), text.heads[0], offset=below)
    write(ax, (RAIL, 0.6), text.heads[1], ha="right", offset=(-GAP, 0))

    _segment(ax, toy.values)
    write(ax, (0.37, 0.82), text.hull, colour.value)
    gap = np.array([toy.joined, toy.nearest])
    line(ax, gap, colour.context, 1.2, linestyle=DASHED)
    write(ax, gap.mean(axis=0), number(toy.distance), colour.context, size=SMALL, offset=(14, 8))
    star(ax, toy.joined)
    name = f"{text.joined} {vector(toy.joined, 1)}"
    write(ax, toy.joined, name, colour.context, ha="right", size=SMALL, offset=(-8, -13))


def _segment(ax: Axes, ends: Point) -> None:
    """The hull of two values."""
    line(ax, ends, colour.value, 2.4, alpha=FADED)
    dot(ax, ends, colour.value, 6)


def _histogram(ax: Axes, distances: Results, color: str, text: Labels) -> None:
    line(ax, [(0, 0), (EDGES[-1], 0)], colour.muted, 0.8)
    if getattr(distances, "inside", 0) == distances.count:
        line(ax, [(0, 0), (0, 1)], color, 3)
        remark, x = text.zero.format(distances.count), 0
    else:
        counts = np.histogram(distances.each, EDGES)[0]
        ax.stairs(0.62 * counts / counts.max(), EDGES, fill=True, color=color, alpha=0.55)
        line(ax, [(distances.median, 0), (distances.median, 1)], colour.ink, 1)
        remark, x = text.median.format(number(distances.median)), distances.median
    write(ax, (x, 1), remark, ha="left", va="top", size=SMALL, offset=(GAP, 0))
