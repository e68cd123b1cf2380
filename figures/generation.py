"""The reply grows by one token a pass, and one head's star moves to what is needed next."""

import numpy as np
from _chat import NOTICEABLE, candidates, heaviest, plane_for, printable, real_hull, token

from attnbook.examples.chat.next_token import conversations, reply_head
from attnbook.plot.marks import DASHED, box
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import weight_scale, words, wrapped
from attnbook.plot.text import SMALL, number
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "Writing a reply",
        "text": "Read the text so far, then add a token",
        "weight": "weight in head {}",
        "next": "Probabilities for the next token",
        "hull": "The values and the star of head {}",
        "first": "first token",
        "slider": "Pass",
        "spoken": "The head looks most at {}, with {}. The model chooses {}, with probability {}.",
        "lessons": [
            "Pass {}: the star moves toward “bury”, and “buried” is written.",
            "Pass {}: the star moves toward “bone”, and “bone” is written.",
        ],
    },
    "ja": {
        "title": "返事ができるまで",
        "text": "ここまでを読み、トークンを1つ付け加える",
        "weight": "ヘッド{}の重み",
        "next": "次のトークンの確率",
        "hull": "ヘッド{}のバリューと星印",
        "first": "先頭のトークン",
        "slider": "ステップ",
        "spoken": "ヘッドが最も見るのは{}で、重みは{}です。モデルは{}を選び、その確率は{}です。",
        "lessons": [
            "{}回目：星印がburyに寄り、buriedが書かれます。",
            "{}回目：星印がboneに寄り、boneが書かれます。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    chat, head = conversations().first, reply_head()
    names = [printable(each) for each in head.tokens]
    question = names.index("The")  # all before it but the first token is folded into "…"
    shown = [names[0], "…", *names[question:]]

    page = sheet.stack(text.text)
    places = wrapped(page, shown, leading=3)
    weight_scale(page, text.weight.format(head.name))
    words(page, text.next, colour.muted, "left", SMALL)
    bars = page.take(52)
    room = sheet.stack(text.hull.format(head.name)).take(200)
    plane = plane_for(sheet, room, head.points, margin=24)
    landmarks = [names.index(word) for word in ("dog", "bone", "bury")]

    def show(step: int) -> None:
        seen = chat.n + step
        weights = head.weights[step, :seen]
        folded = [weights[0], weights[1:question].sum(), *weights[question:]]
        for i, weight in enumerate(folded):
            token(places[i], shown[i], weight, colour.query if i == len(folded) - 1 else None)
        new, style = places[len(folded)], {"fill": "none", "linestyle": DASHED}
        box(new.ax, new.centre, new.size, names[seen], colour.ink, text_size=SMALL, **style)

        top = chat.steps[step]
        candidates(bars, top.tokens[:3], top.probabilities[:3])
        labelled = {i: names[i] for i in [*landmarks, *np.flatnonzero(weights >= NOTICEABLE)]}
        real_hull(plane, head.points[:seen], weights, labelled | {0: text.first})

    stops = [str(step + 1) for step in range(len(chat.tokens))]
    slider = sheet.slider(text.slider, stops, show, start=chat.tokens.index(" bone"), on_use=True)
    slider.say(
        [
            text.spoken.format(*heaviest([text.first, *names[1:]], row), top.tokens[0], number(p))
            for row, top, p in zip(head.weights, chat.steps, chat.chances, strict=True)
        ]
    )
    for step, asker in enumerate(places[chat.n - question + 1 :][: len(stops)]):
        slider.tap(step, page.ax, *asker.corners)
    sheet.teach(text.lessons, chat.tokens.index(" buried"), slider.start)
