"""Most heads rest on the first token, whose value is near the origin."""

import numpy as np
from _chat import NOTICEABLE, head_map, heaviest, plane_for, real_hull, token

from attnbook.examples.chat.in_context import copiers, dog_name, sink
from attnbook.plot.marks import line
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import outline, wrapped
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "Resting on the first token",
        "map": "Each head's weight on the first token",
        "hull": "Head {} at rest and at work",
        "first": "{} (first)",
        "slider": "Query of",
        "spoken": "The star is at {}, which has a weight of {}.",
        "lessons": [
            "With nothing to copy, “{}” rests on the first token.",
            "At the second “{}”, the star leaves for what followed last time.",
        ],
    },
    "ja": {
        "title": "先頭のトークンで休む",
        "map": "各ヘッドが先頭のトークンに置く重み",
        "hull": "ヘッド{}が休むとき、働くとき",
        "first": "{}（先頭）",
        "slider": "クエリ",
        "spoken": "星印は{}の位置にあり、その重みは{}です。",
        "lessons": [
            "コピーするものがない「{}」は、先頭のトークンで休みます。",
            "2度目の「{}」では、前回その次に来たトークンへ星印が動きます。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    name, head = dog_name(), copiers().best
    grid = head_map(sheet.stack(text.map), sink().by_head, sheet.language)
    outline(grid[head.at[::-1]].padded(0.5))

    page = sheet.stack(text.hull.format(head.name))
    places = wrapped(page, name.tokens)
    plane = plane_for(sheet, page.take(170), name.points)
    for axis in ([(0, y) for y in plane.get_ylim()], [(x, 0) for x in plane.get_xlim()]):
        line(plane, axis, colour.muted, 0.5, zorder=0)
    askers = range(name.first + name.size, len(name.tokens) - 1)
    spelling = range(name.first + 1, name.first + name.size)
    names = [text.first.format(name.tokens[0]), *name.tokens[1:]]

    def show(option: int) -> None:
        asker = askers[option]
        weights = name.induction[asker, : asker + 1]
        for i, weight in enumerate(weights):
            token(places[i], name.tokens[i], weight, colour.query if i == asker else None)
        labelled = {i: names[i] for i in [*spelling, *np.flatnonzero(weights >= NOTICEABLE), 0]}
        real_hull(plane, name.points[: asker + 1], weights, labelled)

    stops = [name.tokens[i] for i in askers]
    slider = sheet.slider(text.slider, stops, show, start=stops.index("here"), on_use=True)
    slider.say([text.spoken.format(*heaviest(names, name.induction[i])) for i in askers])
    for option, asker in enumerate(askers):
        slider.tap(option, page.ax, *places[asker].corners)
    sheet.teach(text.lessons, slider.start, askers.index(name.second))
