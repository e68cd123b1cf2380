"""The last token's vector scores the whole vocabulary, and softmax makes probabilities."""

from itertools import pairwise

import numpy as np

from attnbook.examples.chat.next_token import chat_model, conversations, next_word
from attnbook.plot.layout import Place
from attnbook.plot.marks import dot, line
from attnbook.plot.panels.bars import bars
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import chip, chips, label, link, rule, words
from attnbook.plot.text import SMALL, number
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "Choosing the next token",
        "lanes": "① Normalize the last token's vector",
        "choice": "② Score all {:,} tokens against it",
        "blocks": "{} layers",
        "unused": "these final vectors are not used",
        "columns": ["token", "logit", "probability"],
        "rest": "the other {:,}",
        "slider": "Temperature T",
        "lessons": [
            "At T = {}, the probabilities are the model’s own.",
            "Cold, T = {}: the leader takes nearly everything.",
            "Hot, T = {}: the same logits give the unlikely tokens most of the chance.",
        ],
    },
    "ja": {
        "title": "次のトークンを選ぶ",
        "lanes": "① 最後のトークンのベクトルを正規化する",
        "choice": "② 語彙の{:,}個すべてと照合する",
        "blocks": "{}層",
        "unused": "これらの出力は使わない",
        "columns": ["トークン", "ロジット", "確率"],
        "rest": "残りの{:,}個",
        "slider": "温度T",
        "lessons": [
            "T = {}では、モデルが出したままの確率です。",
            "低温（T = {}）：1位がほぼすべてを取ります。",
            "高温（T = {}）：ロジットは同じでも、確率の大半がその他のトークンへ流れます。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    example = next_word()
    _lanes(sheet.stack(text.lanes), text)

    page = sheet.stack(text.choice.format(chat_model().vocabulary))
    heading, rows = page.take(18), [page.take(21) for _ in example.tokens]
    rule(page)
    rest = page.take(21)
    columns = heading.columns([1, 1, 3], gap=8)
    for column, name in zip(columns, text.columns, strict=True):
        words(column, name, colour.muted, "left" if column is columns[2] else "right", SMALL)
    for row, name, logit in zip(rows, example.tokens, example.logits, strict=True):
        words(columns[0].level_with(row), name, align="right")
        words(columns[1].level_with(row), number(logit), align="right", size=SMALL)
    both = (columns[0] | columns[1]).level_with(rest)
    words(both, text.rest.format(example.others), align="right")

    def show(i: int) -> None:
        now = example.at[example.temperatures[i]]
        span, ys = (columns[2].left, columns[2].right), [row.y for row in (*rows, rest)]
        bars(page.ax, span, ys, np.append(now.top, now.rest), color=colour.muted, digits=3)

    stops = [f"{temperature:g}" for temperature in example.temperatures]
    slider = sheet.slider(text.slider, stops, show, start=example.temperatures.index(1))
    sheet.teach(text.lessons, slider.start, 1, len(stops) - 3)


def _lanes(page: Place, text: Labels) -> None:
    """Each token's lane through the layers, and what the last one draws from the others."""
    written = [token.strip() for token in conversations().first.tokens[: next_word().step]]
    margin, lanes = page.take(160).columns([1, 5])
    top, layers, foot = lanes.rows([22, 112, 26])
    tokens = chips(top, ["…", *written], width=42)
    levels = [row.y for row in layers.rows(4)]
    last = tokens[-1]
    for each in tokens[:-1]:
        line(page.ax, [each.edge("below"), (each.x, levels[-1])], colour.muted, 1)
        for above, below in pairwise(levels):
            line(page.ax, [(each.x, above), (last.x, below)], colour.weight, 0.7)
        dot(page.ax, [(each.x, y) for y in levels], colour.muted, 5)
    vector = chip(last.level_with(foot), "h", colour.ink, width=last.width)
    link(last, vector, colour.ink, 2)
    dot(page.ax, [(last.x, y) for y in levels], colour.ink, 7)
    words((tokens[0] | tokens[-2]).level_with(foot), text.unused, colour.muted, size=SMALL)
    line(page.ax, [(margin.right + 4, y) for y in (levels[0], levels[-1])], colour.muted, 0.6)
    depth = text.blocks.format(chat_model().depth)
    label(lanes.level_with(layers).padded(-4), "left", depth, colour.muted)
