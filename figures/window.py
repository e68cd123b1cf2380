"""A window does its worst harm when the first token drops out of it."""

import numpy as np

from attnbook.examples.chat.long_context import windowed
from attnbook.plot.marks import DASHED, line
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import words
from attnbook.plot.text import SMALL, number, write
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "Looking through a window",
        "seen": "What the last token sees",
        "chart": "Perplexity, relative to no window",
        "axis": "position in the text",
        "kinds": ["no window", "window", "window + first token"],
        "perplexity": "perplexity",
        "ends": ["first token", "last token"],
        "picker": "Window size",
        "lessons": [
            "With a window of {} tokens, perplexity jumps as the first token drops out.",
            "With {} tokens, the jump only comes later.",
        ],
    },
    "ja": {
        "title": "窓越しに見る",
        "seen": "最後のトークンから見える範囲",
        "chart": "パープレキシティ（窓なしの何倍か）",
        "axis": "文章の中の位置",
        "kinds": ["窓なし", "窓だけ", "窓と先頭のトークン"],
        "perplexity": "パープレキシティ",
        "ends": ["先頭", "最後"],
        "picker": "窓の幅",
        "lessons": [
            "{}トークンの窓から先頭が外れると、パープレキシティが跳ね上がります。",
            "{}トークンに広げても、跳ね上がる位置が後ろへずれるだけです。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    runs, page = windowed(), sheet.stack(text.seen)
    view, result = page.take(0).columns([2, 1], gap=6)
    rows = [view.level_with(page.take(40)).rows([22, 18]) for _ in text.kinds]
    words(result.level_with(rows[0][0]), text.perplexity, colour.muted, "right", SMALL)
    for name, (heading, strip) in zip(text.kinds, rows, strict=True):
        words(heading, name, align="left", size=SMALL)
        line(page.ax, [strip.edge("left"), strip.edge("right")], colour.faint, 13)
    foot = view.level_with(page.take(16))
    words(foot, text.ends[0], colour.muted, "left", SMALL)
    words(foot, text.ends[1], colour.muted, "right", SMALL)

    chart = sheet.chart(170, text.chart, text.axis)
    most = max(run.ratio.max() for run in runs.recent.values())
    chart.set(xlim=(0, runs.length), ylim=(0, 1.05 * most), yticks=range(1, int(most) + 1))
    chart.set(xticks=range(0, runs.length + 1, runs.size))

    def show(option: int) -> None:
        size, end = runs.sizes[option], runs.length
        results = runs.full, runs.recent[size], runs.first[size]
        spans = [(0, end)], [(end - size, end)], [(0, 1), (end - size + 1, end)]
        for (_, strip), run, seen in zip(rows, results, spans, strict=True):
            words(result.level_with(strip), number(run.perplexity, 1), align="right")
            for start, stop in seen:
                xs = strip.left + strip.width * np.array([start, max(stop, 3)]) / end
                line(page.ax, [(x, strip.y) for x in xs], colour.key, 13)
        for run, name, dashes in zip(results[1:], text.kinds[1:], ("-", DASHED), strict=True):
            steps = np.c_[np.repeat(runs.edges, 2)[1:-1], np.repeat(run.ratio, 2)]
            line(chart, steps, colour.ink, 1.4, linestyle=dashes)
            level = run.ratio[len(run.ratio) // 2 :].max() + 0.5 if dashes == "-" else 0.5
            write(chart, (end, level), name, ha="right", size=SMALL)

    def spoken(size: int) -> str:
        return "; ".join(
            f"{kind}: {text.perplexity} {number(run[size].perplexity, 1)}"
            for kind, run in zip(text.kinds[1:], (runs.recent, runs.first), strict=True)
        )

    options = [str(size) for size in runs.sizes]
    picker = sheet.picker(text.picker, options, show, runs.sizes.index(runs.size))
    picker.say([spoken(size) for size in runs.sizes])
    sheet.teach(text.lessons, picker.start, len(options) - 1)
