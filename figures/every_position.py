"""One sentence sets a question at every position, and one pass answers them all."""

import numpy as np
from _chat import printable, token

from attnbook.examples.pochi.measured import pre_training
from attnbook.plot.marks import DASHED, box
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import bars_in, listing, rule, words
from attnbook.plot.text import SMALL, number, text_width
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "A question at every position",
        "questions": "One sentence, one question a row",
        "given": "The text so far, and then the answer",
        "marks": "How Pochi did on each",
        "probability": "probability",
        "loss": "loss",
        "mean": "mean loss {}",
        "markers": {"<|text|>": "start", "<|end|>": "end"},
        "pick": "Steps of training",
        "lessons": [
            "Untrained, the model is about equally surprised by everything.",
            "After {} steps, some questions have become easy.",
        ],
    },
    "ja": {
        "title": "すべての位置が問題になる",
        "questions": "1つの文から、1行に1問",
        "given": "そこまでのテキストと、その答え",
        "marks": "各問でのポチの成績",
        "probability": "確率",
        "loss": "損失",
        "mean": "損失の平均 {}",
        "markers": {"<|text|>": "文頭", "<|end|>": "文末"},
        "pick": "学習ステップ",
        "lessons": [
            "学習前は、どのトークンにも同じくらい驚きます。",
            "{}ステップ後には、簡単に答えられる問題も出てきます。",
        ],
    },
}
PITCH, EARLY = 22, 50


def draw(sheet: Sheet, text: Labels) -> None:
    run = pre_training()
    steps = [0, EARLY, run.last.step]
    stages = [getattr(run.at[step].dog, sheet.language) for step in steps]
    names = [text.markers.get(each, printable(each)) for each in stages[0].tokens]

    page = sheet.stack(text.questions)
    words(page, text.given, colour.muted, "left", SMALL)
    widths = [max(text_width(name, SMALL) + 10, 28) for name in names]
    for asking in range(len(names) - 1):
        row = page.take(PITCH).narrowed(sum(widths), "left").padded(0, -2)
        *given, answer = row.columns(widths, gap=3)[: asking + 2]
        for i, place in enumerate(given):
            token(place, names[i], edge=colour.query if i == asking else None)
        style = {"fill": "none", "linestyle": DASHED}
        box(
            page.ax,
            answer.centre,
            answer.size,
            names[asking + 1],
            colour.ink,
            text_size=SMALL,
            **style,
        )

    marks = sheet.stack(text.marks)
    headings = [(text.probability, colour.muted, 1), (text.loss, colour.muted, 2.4)]
    chances, losses = listing(marks, names[1:], headings, pitch=PITCH)
    rule(marks)
    total = marks.take(16)
    worst = np.ceil(max(stage.losses.max() for stage in stages))

    def show(option: int) -> None:
        stage = stages[option]
        for place, chance in zip(chances, stage.chances, strict=True):
            figures = 1 - int(np.floor(np.log10(chance)))  # two, however small it is
            words(place, number(chance, figures), size=SMALL)
        bars_in(losses, stage.losses, limits=(0, worst), color=colour.muted, digits=1)
        words(total, text.mean.format(number(stage.loss, 1)), align="right")

    picker = sheet.picker(text.pick, [f"{step:,}" for step in steps], show, start=len(steps) - 1)
    picker.say([text.mean.format(number(stage.loss, 1)) for stage in stages])
    sheet.teach(text.lessons, 0, len(steps) - 1)
