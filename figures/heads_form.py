"""Chapter 3's invented table appears in a real head, and each star sets off for its word."""

import numpy as np
from _chat import plane_for
from _sentences import GLOSSES

from attnbook.examples.pochi.measured import tuning, word_head
from attnbook.maths import Array
from attnbook.plot.marks import FADED, dot, rubber_band, star
from attnbook.plot.placement import Placer
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import table, weight_matrix, weight_scale
from attnbook.plot.text import SMALL, number
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "A head learns where to look",
        "table": "The weights of head {} during tuning",
        "plane": "Its values, and a star for three rows",
        "rest": "other",
        "weight": "weight",
        "slider": "Step",
        "spoken": "For {}, {} gets {}.",
        "lessons": [
            "Before tuning, the head does not single out the word being translated.",
            "After {} steps, it looks at the request, but not always at the right word.",
            "After {} steps, it looks at the word being translated.",
        ],
    },
    "ja": {
        "title": "ヘッドが見る先を覚える",
        "table": "チューニング中のヘッド{}の重み",
        "plane": "そのバリューと、3つの行の星印",
        "rest": "その他",
        "weight": "重み",
        "slider": "ステップ",
        "spoken": "{}を書くとき、{}の重みは{}です。",
        "lessons": [
            "チューニングの前は、訳している単語を見分けていません。",
            "{}ステップ後には、依頼の単語を見ていますが、まだ取り違えます。",
            "{}ステップ後には、訳している単語を見ています。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    head, stages = word_head(), list(tuning().at.values())
    glosses = (GLOSSES | {"見": "see", "た": "past"}) if sheet.language == "en" else {}
    rows = [f"{each} ({glosses[each]})" if each in glosses else each for each in head.written]
    columns = [*(head.read[i] for i in head.request), text.rest]

    page = sheet.stack(text.table.format(head.name))
    grid = table(page, (len(rows), len(columns)), (None, 18), rows=rows, columns=columns)
    weight_scale(page, text.weight)
    everywhere = head.points.reshape(-1, 2)
    plane = plane_for(sheet, sheet.stack(text.plane).take(165), everywhere, margin=24)

    def show(state: int) -> None:
        weights, points = head.weights[state], head.points[state]
        on_request = weights[:, head.request]
        rest = np.delete(weights, head.request, axis=1).sum(axis=1)
        weight_matrix(grid, np.c_[on_request, rest], cell=grid.cell)

        rubber_band(plane, points)
        dot(plane, points, colour.value, 3.5, alpha=FADED)
        dot(plane, points[head.corners], colour.value, 7)
        stars = head.stars[state, [head.written.index(word) for word in head.matching]]
        star(plane, stars, size=16)
        placer, middle = Placer(plane), points.mean(axis=0)
        placer.keep_clear(points, 3)
        placer.keep_clear(stars, 7)
        corners = points[head.corners]
        placer.keep_line_clear(corners, np.roll(corners, 1, axis=0))
        for i in head.corners:
            placer.label(points[i], head.read[i], colour.value, 5, middle, SMALL)
        for at, word in zip(stars, head.matching, strict=True):
            placer.label(
                at, rows[head.written.index(word)], colour.context, 8, stars.mean(axis=0), SMALL
            )

    def spoken(weights: Array) -> str:
        return " ".join(
            text.spoken.format(ja, en, number(weights[head.written.index(ja), head.read.index(en)]))
            for ja, en in head.matching.items()
        )

    stops = [f"{stage.step:,}" for stage in stages]
    slider = sheet.slider(text.slider, stops, show, start=len(stops) - 1, on_use=True)
    slider.say([spoken(weights) for weights in head.weights])
    sheet.teach(text.lessons, 0, len(stops) // 2 + 1, slider.start)
