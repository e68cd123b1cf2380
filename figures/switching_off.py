"""Random tokens are not copied without the induction heads, but are without as many others."""

import numpy as np
from _chat import head_map

from attnbook.examples.chat.in_context import copiers, dog_name, switched_off
from attnbook.plot.marks import dot, line
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import words
from attnbook.plot.text import SMALL, number, write
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "Switching heads off",
        "map": "Weight on what followed last time",
        "chart": "Random tokens copied correctly (%)",
        "axis": "heads switched off",
        "induction": "induction\nheads",
        "matched": "others in the\nsame layers",
        "anywhere": "others,\nanywhere",
        "previous": "includes\nhead {}",
        "call": 'The model writes: "Come here, {}"',
        "slider": "Heads off",
        "spoken": "{} of the random tokens are copied. {}",
        "lessons": [
            "With every head on, the model copies the name.",
            "With {} induction heads off, the name is lost.",
        ],
    },
    "ja": {
        "title": "ヘッドを止める",
        "map": "「前回の続き」に置く重み",
        "chart": "ランダムなトークンをコピーできた割合（%）",
        "axis": "止めたヘッドの数",
        "induction": "誘導ヘッド",
        "matched": "同じ層の\n別のヘッド",
        "anywhere": "全層から選んだ\n別のヘッド",
        "previous": "ヘッド{}\nを含む",
        "call": "モデルの出力：Come here, {}",
        "slider": "止める数",
        "spoken": "コピーできた割合は{}です。{}",
        "lessons": [
            "すべてのヘッドが働いていれば、名前をコピーできます。",
            "誘導ヘッドを{}個止めると、名前を書けなくなります。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    heads, runs, name = copiers(), switched_off(), dog_name()
    page = sheet.stack(text.map)
    grid, call = head_map(page, heads.scores, sheet.language), page.take(22)

    chart = sheet.chart(190, text.chart, text.axis)
    most = runs.anywhere.count
    chart.set(xlim=(-0.5, most + 1), ylim=(-5, 106), xticks=range(0, most + 1, 4))
    chart.set(yticks=(0, 50, 100))
    falling = np.c_[np.arange(len(runs.strongest.right)), 100 * runs.strongest.right]
    line(chart, falling, colour.ink, 1.6)
    dot(chart, falling, colour.ink, 5)
    write(chart, falling[3:5].mean(axis=0), text.induction, size=SMALL, ha="left", offset=(7, 0))
    for control, label, shift in (
        (runs.matched, text.matched, 0),
        (runs.anywhere, text.anywhere, -16),
    ):
        spread = np.linspace(-0.5, 0.5, len(control.right))  # so that equal results all show
        points = np.c_[control.count + spread, 100 * control.right]
        dot(chart, points, colour.muted, 5, "s", markerfacecolor="none", markeredgewidth=1)
        below = points[~control.has_previous, 1].min() - 6
        write(
            chart,
            (control.count, below),
            label,
            colour.muted,
            size=SMALL,
            va="top",
            offset=(shift, 0),
        )
        for point in points[control.has_previous]:
            note = text.previous.format(heads.previous.name)
            write(chart, point, note, colour.muted, size=SMALL, offset=(-10, -19))

    calls = [text.call.format(name.tokens[name.second] + rest.rstrip(",")) for rest in runs.calls]
    shares = [f"{number(percent, 0)}%" for percent in falling[:, 1]]

    def show(count: int) -> None:
        for head in heads.strongest[:count]:
            dot(page.ax, grid[head.at[::-1]].centre, colour.ink, 6.5, "x", markeredgewidth=1.5)
        words(call, calls[count], align="left")
        dot(chart, falling[count], colour.ink, 12, markerfacecolor="none", markeredgewidth=1.3)
        offset = (4, 14) if falling[count, 1] < 10 else (17, 11)  # clear of the line
        write(chart, falling[count], shares[count], offset=offset)

    stops = [str(count) for count in range(len(falling))]
    slider = sheet.slider(text.slider, stops, show, start=len(stops) - 1)
    slider.say([text.spoken.format(*each) for each in zip(shares, calls, strict=True)])
    sheet.teach(text.lessons, 0, slider.start)
