"""A key that names the token before lets a query find what followed it last time."""

import numpy as np
from _chat import heaviest, plane_for, real_hull

from attnbook.examples.chat.on_paper import VOCABULARY, tiny_induction
from attnbook.plot.panels.bars import bars
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import chip, link, outline, words
from attnbook.plot.text import SMALL, number
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "An induction head on paper",
        "table": "Each key names the token before",
        "hull": "The star goes to the token that matched",
        "columns": ["token", "key", "score", "weight"],
        "start": "start",
        "keyless": ["(sink)", "(no note)"],
        "after": "after {}",
        "query": "query: who comes after {}?",
        "pick": "Query of",
        "twice": ["first {}", "second {}"],
        "spoken": "The star is near {}, which has a weight of {}.",
        "lessons": [
            "The first time, no key matches, and the star stays near the sink.",
            "The second time, one key matches, and the star goes to its value.",
        ],
    },
    "ja": {
        "title": "紙の上の誘導ヘッド",
        "table": "キーは、直前のトークンを名乗る",
        "hull": "星印は、合ったトークンへ向かう",
        "columns": ["トークン", "キー", "スコア", "重み"],
        "start": "先頭",
        "keyless": ["（シンク）", "（メモなし）"],
        "after": "{}の次",
        "query": "クエリ：{}の次はどれ？",
        "pick": "クエリ",
        "twice": ["1回目の{}", "2回目の{}"],
        "spoken": "星印は{}の近くにあり、その重みは{}です。",
        "lessons": [
            "1度目は合うキーがなく、星印はシンクの近くにとどまります。",
            "2度目は合うキーが見つかり、星印はそのバリューへ動きます。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    example = tiny_induction()
    tokens = [text.start, *example.text]
    page = sheet.stack(text.table)
    question, heading = page.take(20), page.take(18)
    rows = [page.take(27) for _ in tokens]
    columns = heading.padded(-4, 0).columns([46, 22, 62, 44, 96])
    named, _, keyed, scored, weighted = columns
    inks = (colour.ink, colour.key, colour.ink, colour.weight)
    for column, name, ink in zip((named, *columns[2:]), text.columns, inks, strict=True):
        words(column, name, ink, size=SMALL)
    boxes = [chip(named.level_with(row), x, width=40) for row, x in zip(rows, tokens, strict=True)]
    for row, note in zip(rows, text.keyless, strict=False):
        words(keyed.level_with(row), note, colour.muted, size=SMALL)
    for before, name, row in zip(boxes[1:], tokens[1:], rows[2:], strict=False):
        key = chip(keyed.level_with(row), text.after.format(name), colour.key, width=58, size=SMALL)
        link(before, key.narrowed(0, "left").take(0), colour.key)

    # Seen along the diagonal, one-hot values make a triangle with the origin at its middle.
    angles = np.radians([210, 90, 330])
    points = example.values @ np.c_[np.cos(angles), np.sin(angles)]
    plane = plane_for(sheet, sheet.stack(text.hull).take(175), points)

    def show(option: int) -> None:
        asker = option + 1
        seen = slice(asker + 1)
        words(question, text.query.format(tokens[asker]), colour.query, "left")
        outline(boxes[asker], colour.query)
        for row, score in zip(rows[seen], example.scores[asker], strict=False):
            words(scored.level_with(row), number(score, 0), size=SMALL)
        weights = example.weights[asker, seen]
        bars(page.ax, (weighted.left, weighted.right), [row.y for row in rows[seen]], weights)
        labelled = dict(enumerate(tokens[: min(asker, len(VOCABULARY)) + 1]))
        real_hull(plane, points[seen], weights, labelled)

    first, second = (each.format(example.text[0]) for each in text.twice)
    options = [first, *example.text[1:-1], second]
    picker = sheet.picker(text.pick, options, show, start=len(options) - 1)
    picker.say([text.spoken.format(*heaviest(tokens, row)) for row in example.weights[1:]])
    for option, place in enumerate(boxes[1:]):
        picker.tap(option, place.ax, *place.corners)
    sheet.teach(text.lessons, 0, picker.start)
