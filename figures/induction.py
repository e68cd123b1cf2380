"""Two real heads share the work of spelling a name that the model has seen once."""

from collections.abc import Mapping

from _chat import candidates, heaviest, quoted, token

from attnbook.examples import Results
from attnbook.examples.chat.in_context import copiers, dog_name
from attnbook.plot.layout import Place
from attnbook.plot.marks import flow
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import words
from attnbook.plot.text import SMALL, number
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "Induction in the chat model",
        "heads": "Two heads, in two layers",
        "previous": "① Head {}: note the token just before",
        "induction": "② Head {}: find the note about me",
        "next": "Probabilities for the next token",
        "times": ["after the first {}", "after the second {}"],
        "weight": "weight {}",
        "pick": "Query of",
        "spoken": "The induction head finds {}, with {}. It comes next with probability {}.",
        "lessons": [
            "The second “{}” finds the piece that followed the first.",
            "Then “{}” asks, and both arcs move along the name.",
        ],
    },
    "ja": {
        "title": "チャットモデルの誘導ヘッド",
        "heads": "2つの層の、2つのヘッド",
        "previous": "① ヘッド{}：直前のトークンをメモする",
        "induction": "② ヘッド{}：「自分の次」というメモを探す",
        "next": "次のトークンの確率",
        "times": ["1回目の{}の次", "2回目の{}の次"],
        "weight": "重み {}",
        "pick": "クエリ",
        "spoken": "誘導ヘッドは{}を見つけ、重みは{}です。それが次に来る確率は{}です。",
        "lessons": [
            "2度目の「{}」が、1度目の次に来たトークンを見つけます。",
            "次に「{}」が問うと、どちらの弧も1つ先へ進みます。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    name, heads = dog_name(), copiers()
    page = sheet.stack(text.heads)
    strips = []
    for heading, head, rise in (
        (text.previous, heads.previous, 24),
        (text.induction, heads.best, 42),
    ):
        words(page, heading.format(head.name), align="left", size=SMALL)
        page.take(rise)
        strips.append(_strip(page, name))
        page.take(22)

    page = sheet.stack(text.next)
    tables = [(page.take(18), page.take(64)) for _ in text.times]

    def show(step: int) -> None:
        first, second = name.first + step, name.second + step
        _look(strips[0], first + 1, first, name.previous[first + 1, first], 26, text.weight)
        _look(strips[1], second, first + 1, name.induction[second, first + 1], 48, text.weight)
        for (heading, rows), time, i in zip(tables, text.times, (first, second), strict=True):
            asker = quoted(name.tokens[i], sheet.language)
            words(heading, time.format(asker), colour.muted, "left", SMALL)
            top = name.next[i]
            candidates(rows.padded(0, -4), top.tokens, top.probabilities)

    picker = sheet.picker(text.pick, name.tokens[name.second : -1], show)
    picker.say(
        [
            text.spoken.format(*heaviest(name.tokens, row), number(chance))
            for row, chance in zip(name.induction[name.second : -1], name.second_time, strict=True)
        ]
    )
    for step in range(name.size - 1):
        for asker in (strips[0][name.first + step + 1], strips[1][name.second + step]):
            picker.tap(step, asker.ax, *asker.corners)
    sheet.teach(text.lessons, 0, 1)


def _strip(page: Place, name: Results) -> dict[int, Place]:
    """The name's two appearances on one line, by each token's index."""
    first, second = (range(start, start + name.size) for start in (name.first, name.second))
    shown = [*first, None, *second[:-1]]
    places = page.take(19).columns(len(shown), gap=4)
    for i, place in zip(shown, places, strict=True):
        if i is None:
            words(place, "…", colour.muted)
        else:
            token(place, name.tokens[i])
    return {i: place for i, place in zip(shown, places, strict=True) if i is not None}


def _look(
    strip: Mapping[int, Place], query: int, key: int, weight: float, rise: float, caption: str
) -> None:
    start, end = strip[query].edge("above"), strip[key].edge("above")
    flow(strip[key].ax, [start, start - (0, rise), end - (0, rise), end], weight)
    token(strip[query], "", edge=colour.query)
    token(strip[key], "", weight)
    below = strip[key].next_to("below", 16).padded(1, 0)
    words(below, caption.format(number(weight)), colour.weight, "left", SMALL)
