"""Each token pulls the star its share of the way, and is then forgotten."""

from attnbook.examples.chat.long_on_paper import token_by_token
from attnbook.plot.marks import DASHED, dot, line, rubber_band, star
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import chip, chips, label, link, words
from attnbook.plot.text import SMALL, number, vector, write
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "Online softmax",
        "plane": "The star, one token at a time",
        "kept": "All that is carried forward",
        "tokens": ["dog", "bone", "picked up", "buried"],
        "score": "score {}",
        "state": ["maximum", "total", "star"],
        "move": "The star moves {} of the way to the new value.",
        "first": "The star starts on the first value.",
        "slider": "Read up to",
        "lessons": [
            "Only “{}” has been read, so the star is on its value.",
            "“{}” has a high score, and pulls the star most of the way.",
            "“{}” has a low score, and only nudges it.",
            "After “{}”, the star is the context vector.",
        ],
    },
    "ja": {
        "title": "オンラインsoftmax",
        "plane": "1トークンずつ動く星印",
        "kept": "次へ持ち越すのはこれだけ",
        "tokens": ["犬", "骨", "くわえて", "埋めた"],
        "score": "スコア{}",
        "state": ["最大値", "合計", "星印"],
        "move": "星印は、新しいバリューへ{}の割合だけ進む",
        "first": "星印は、最初のバリューから出発する",
        "slider": "読んだ範囲",
        "lessons": [
            "「{}」だけを読んだ時点では、星印はそのバリューの上にあります。",
            "スコアの高い「{}」が、星印を大きく引き寄せます。",
            "スコアの低い「{}」は、星印を少し動かすだけです。",
            "「{}」まで読むと、星印は文脈ベクトルに一致します。",
        ],
    },
}
NAME_OFFSETS = [(6, -14), (-4, 13), (36, -4), (-26, 0)]  # outside the band


def draw(sheet: Sheet, text: Labels) -> None:
    run = token_by_token()
    plane = sheet.plane((-1.6, 6), (-0.6, 4.7), text.plane)
    for name, value, offset in zip(text.tokens, run.values, NAME_OFFSETS, strict=True):
        dot(plane, value, colour.value, 6, markerfacecolor=colour.paper, markeredgewidth=1)
        write(plane, value, name, colour.value, offset=offset)

    page = sheet.stack(text.kept)
    page.take(16)
    tokens = chips(page, text.tokens, size=SMALL)
    for token, score in zip(tokens, run.scores, strict=True):
        label(token, "above", text.score.format(number(score, 0)), colour.muted)
    page.take(22)
    carried = page.take(26)
    slots = carried.columns([1, 1, 1.6], gap=6)
    for slot, name in zip(slots, text.state, strict=True):
        label(slot, "below", name, colour.muted)
    page.take(20)
    note = page.take(18)

    states = [
        (number(top, 0), number(total, 3), vector(at))
        for top, total, at in zip(run.tops, run.reduced, run.stars, strict=True)
    ]

    def show(i: int) -> None:
        dot(plane, run.values[: i + 1], colour.value, 7)
        if i:
            rubber_band(plane, run.values[: i + 1])
            line(plane, [run.stars[i - 1], run.values[i]], colour.muted, 0.8, linestyle=DASHED)
            line(plane, run.stars[: i + 1], colour.context, 1.8)
        star(plane, run.stars[i])

        chip(tokens[i], "", colour.value, width=tokens[i].width)
        link(tokens[i], tokens[i].level_with(carried))
        inks = colour.muted, colour.muted, colour.context
        for slot, amount, ink in zip(slots, states[i], inks, strict=True):
            chip(slot, amount, ink, width=slot.width)
        words(note, text.move.format(number(run.shares[i], 3)) if i else text.first, size=SMALL)

    slider = sheet.slider(text.slider, text.tokens, show, start=2)
    slider.say(["; ".join(map("{} {}".format, text.state, state)) for state in states])
    for i, token in enumerate(tokens):
        slider.tap(i, page.ax, *token.corners)
    sheet.teach(text.lessons, *range(len(states)))
