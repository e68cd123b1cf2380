"""As the loss on unseen sentences falls, noise turns into words, and words into sentences."""

import re
from typing import Any

import numpy as np

from attnbook.examples.pochi.measured import pre_training
from attnbook.plot.layout import Place
from attnbook.plot.marks import DASHED, box, dot, line
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import rule
from attnbook.plot.text import SMALL, literal, number, text_width, write
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "Learning to write",
        "samples": "How Pochi goes on from an opening",
        "chart": "Loss on sentences that it has not seen",
        "axis": "step of pre-training (log scale)",
        "guessing": "guessing evenly",
        "frequency": "by frequency alone",
        "now": "loss at this step: {}",
        "slider": "Step",
        "spoken": "Loss {}. {}",
        "lessons": [
            "Before training: noise.",
            "After {} steps: words, and pieces of sentences.",
            "After {} steps: sentences.",
        ],
    },
    "ja": {
        "title": "書けるようになるまで",
        "samples": "書き出しに続けてポチが書いた文",
        "chart": "学習に使っていない文での損失",
        "axis": "事前学習のステップ（対数目盛）",
        "guessing": "均等に予測",
        "frequency": "頻度だけで予測",
        "now": "このステップの損失：{}",
        "slider": "ステップ",
        "spoken": "損失は{}です。{}",
        "lessons": [
            "学習前は、でたらめです。",
            "{}ステップ後には、単語や文の断片が現れます。",
            "{}ステップ後には、文になります。",
        ],
    },
}
LEADING, TICKS = 15, (0, 10, 100, 1000)


def draw(sheet: Sheet, text: Labels) -> None:
    run, page = pre_training(), sheet.stack(text.samples)
    stages, other = list(run.at.values()), {"en": "ja", "ja": "en"}[sheet.language]
    chosen = [(sheet.language, i) for i in range(len(run.openings[other]))] + [(other, 0)]
    rows = []
    for language, i in chosen:
        rule(page, 6)
        opening, rest = page.take(2 * LEADING + 4).columns([1, 3.9], 5)
        name = run.openings[language][i]
        middle = (opening.right - text_width(name, SMALL) / 2 - 3, opening.top + 2 + LEADING / 2)
        box(page.ax, middle, (text_width(name, SMALL) + 7, LEADING + 1), name, text_size=SMALL)
        rows.append(rest)

    chart = sheet.chart(165, text.chart, text.axis)
    curve = np.array([(_along(stage.step), stage.loss) for stage in stages])
    end = curve[-1, 0] + 0.15
    chart.set(xlim=(-0.1, end), ylim=(0, 10), yticks=range(0, 11, 2))
    chart.set_xticks(_along(np.array(TICKS)), [f"{tick:,}" for tick in TICKS])
    for level, name in ((run.guessing, text.guessing), (run.by_frequency, text.frequency)):
        line(chart, [(-0.1, level), (end, level)], colour.muted, 0.8, linestyle=DASHED)
        write(chart, (end, level), name, colour.muted, ha="right", size=SMALL, offset=(0, 8))
    line(chart, curve, colour.ink, 1.6)
    dot(chart, curve, colour.ink, 4)

    def written(state: int) -> list[str]:
        return [_legible(stages[state].samples[language][i]) for language, i in chosen]

    def show(state: int) -> None:
        for place, sample in zip(rows, written(state), strict=True):
            _two_lines(place, sample)
        dot(chart, curve[state], colour.ink, 11, markerfacecolor="none", markeredgewidth=1.3)
        write(chart, (0, 1), text.now.format(number(curve[state, 1], 1)), ha="left")

    stops = [f"{stage.step:,}" for stage in stages]
    slider = sheet.slider(text.slider, stops, show, start=len(stages) - 1)
    slider.say(
        [
            text.spoken.format(
                number(stage.loss, 1), run.openings[sheet.language][0] + written(i)[0]
            )
            for i, stage in enumerate(stages)
        ]
    )
    sheet.teach(text.lessons, 0, len(stops) // 2, slider.start)


def _along(step: Any) -> Any:
    """Logarithmic, but with a place for step 0."""
    return np.log10(1 + step / 3)


def _legible(sample: dict[str, Any]) -> str:
    """An untrained model writes stray bytes too."""
    shown = "".join(c if c.isprintable() else "\ufffd" for c in sample["text"])
    return shown + ("" if sample["ended"] else "…")


def _two_lines(place: Place, sample: str) -> None:
    lines = [""]
    for part in re.findall(r" ?[!-~]+|.[、。？…]?", sample):
        if text_width(literal(lines[-1] + part), SMALL) > place.width - 8:
            lines.append("")
        lines[-1] += part
    for i, shown in enumerate(lines[:2]):
        at = (place.left, place.top + 2 + LEADING * (i + 0.5))
        cut = "…" if i and lines[2:] else ""
        write(place.ax, at, literal(shown.strip() + cut), ha="left", size=SMALL)
