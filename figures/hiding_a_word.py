"""Hiding the bone from "it" moves a star, and hiding it from the last token changes the answer."""

import numpy as np
from _chat import candidates, heaviest, plane_for, real_hull, token

from attnbook.examples.chat.next_token import hidden_word
from attnbook.plot.marks import DASHED, dot, line
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import outline, words, wrapped
from attnbook.plot.text import SMALL, number
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "Hiding a word",
        "text": 'What the last "the" predicts',
        "next": "Probabilities for the next token (a full bar is {})",
        "hull": 'Meanwhile, the star of "it" (head {})',
        "hidden": "{} (hidden)",
        "pick": "Hide",
        "options": [
            "nothing",
            "bone, from all",
            "picked, from all",
            'bone, from "it"',
            'bone, from the last "the"',
        ],
        "spoken": "The head looks most at {}, with {}. The top candidate is {}; bone has {}.",
        "lessons": [
            "With nothing hidden, the answer is “bone”.",
            "Hide “bone” from every token, and the answer is lost.",
            "The control: hiding “picked” also brings “bone” down.",
            "Hide “bone” from “it” alone: the star moves, but the answer stays.",
            "Hide “bone” from the last token alone: the star stays, but the answer is lost.",
        ],
    },
    "ja": {
        "title": "語を隠す",
        "text": "最後のtheが予測する語",
        "next": "次のトークンの確率（横軸の上限は{}）",
        "hull": "そのときの、itの星印（ヘッド{}）",
        "hidden": "{}（隠した）",
        "pick": "隠すもの",
        "options": [
            "なし",
            "bone（全体）",
            "picked（全体）",
            "bone（itにだけ）",
            "bone（最後のtheにだけ）",
        ],
        "spoken": "ヘッドが最も見るのは{}で、重みは{}です。第1候補は{}で、boneの確率は{}です。",
        "lessons": [
            "何も隠さなければ、答えはboneです。",
            "boneをすべてのトークンから隠すと、答えられなくなります。",
            "対照実験：pickedを隠しても、boneの確率は下がります。",
            "boneをitだけから隠すと、星印は動きますが、答えは変わりません。",
            "boneを最後のトークンだけから隠すと、星印は動かず、答えが変わります。",
        ],
    },
}
LANDMARKS = ("dog", "bone", "buried", "it")


def draw(sheet: Sheet, text: Labels) -> None:
    example = hidden_word()
    tokens, bone, it = example.tokens, example.noun, example.pronoun
    picked, n = tokens.index("picked"), len(tokens)
    states = [  # the run, the hidden token, and the tokens that cannot see it
        (example.nothing, bone, range(0)),
        (example.word["bone"], bone, range(bone + 1, n)),
        (example.word["picked"], picked, range(picked + 1, n)),
        (example.from_pronoun, bone, range(it, it + 1)),
        (example.from_last, bone, range(n - 1, n)),
    ]
    full_bar = np.ceil(20 * max(run.probabilities[0] for run, *_ in states)) / 20
    page = sheet.stack(text.text)
    places = wrapped(page, tokens)
    for place, name in zip(places, tokens, strict=True):
        token(place, name)
    page.take(10)
    words(page, text.next.format(number(full_bar)), colour.muted, "left", SMALL)
    bars = page.take(98).padded(-5, 0)
    room = sheet.stack(text.hull.format(example.head.name)).take(185)
    plane = plane_for(sheet, room, np.vstack([run.points for run, *_ in states]))

    def show(option: int) -> None:
        run, hidden, blind = states[option]
        for i in blind:
            outline(places[i], colour.muted, 0.9, linestyle=DASHED)
        if blind:
            strike = places[hidden]
            line(page.ax, [strike.edge("left"), strike.edge("right")], colour.ink, 1.3, zorder=5)

        names, chances = run.tokens, run.probabilities
        if "bone" not in names:
            names, chances = [*names[:-1], "… bone"], np.append(chances[:-1], run.bone)
        rows = candidates(bars, names, chances, limits=(0, full_bar), digits=3)
        outline(rows[names.index("bone") if "bone" in names else -1].padded(4, -1), width=0.9)

        seen = [i for i in range(it + 1) if not (i == hidden and it in blind)]
        labelled = {j: tokens[i] for j, i in enumerate(seen) if tokens[i] in LANDMARKS}
        placer = real_hull(plane, run.points[seen], run.weights[seen], labelled)
        if hidden not in seen:
            gone, name = run.points[hidden], text.hidden.format(tokens[hidden])
            dot(plane, gone, colour.muted, 7, "x", markeredgewidth=1.3)
            placer.label(gone, name, colour.muted, 5, run.points.mean(axis=0), SMALL)

    picker = sheet.picker(text.pick, text.options, show, start=1)
    picker.say(
        [
            text.spoken.format(*heaviest(tokens, run.weights), run.tokens[0], number(run.bone, 3))
            for run, *_ in states
        ]
    )
    for option, word in ((1, bone), (2, picked)):
        picker.tap(option, page.ax, *places[word].corners)
    sheet.teach(text.lessons, 0, 1, 2, 3, 4)
