"""Heads that share their keys and values put several stars in one hull."""

import numpy as np
from _chat import plane_for
from matplotlib.axes import Axes

from attnbook.examples.chat.long_context import cache_size, one_hull
from attnbook.examples.chat.next_token import chat_model
from attnbook.plot.layout import Place
from attnbook.plot.marks import box, dot, line, rubber_band
from attnbook.plot.placement import Placer
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import bars_in, words
from attnbook.plot.text import SMALL, Point, number
from attnbook.plot.theme import colour

# Each head's star: its size, its points and whether it is hollow. One may lie within another.
LOOKS = (23, 5, True), (12, 5, False), (15, 8, False)

KIND = "measured"
LABELS = {
    "en": {
        "title": "Sharing keys and values",
        "designs": "Cached for each token: the coloured boxes",
        "hull": "Three real heads, one hull",
        "names": ["multi-head (MHA)", "grouped-query (GQA)", "multi-query (MQA)", "latent (MLA)"],
        "numbers": "{:,} numbers a layer",
        "head": "head {}",
        "heaviest": "Each head's largest weight",
        "short": "one short vector",
        "slider": "Query of",
        "spoken": "Head {} gives {} most weight: {}.",
        "lessons": [
            "Three heads share their values, and “{}” still gets three stars.",
        ],
    },
    "ja": {
        "title": "キーとバリューの共有",
        "designs": "トークンごとに残すのは、色付きの箱",
        "hull": "本物の3つのヘッドと、1つの凸包",
        "names": [
            "マルチヘッド（MHA）",
            "グループ化クエリ（GQA）",
            "マルチクエリ（MQA）",
            "潜在注意（MLA）",
        ],
        "numbers": "各層で{:,}個の数",
        "head": "ヘッド{}",
        "heaviest": "各ヘッドの最大の重み",
        "short": "短いベクトル1本",
        "slider": "クエリ",
        "spoken": "ヘッド{}の重みは{}が最大で、{}です。",
        "lessons": [
            "3つのヘッドはバリューを共有しますが、「{}」の星印は別々です。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    model, page = chat_model(), sheet.stack(text.designs)
    for name, sets in zip(text.names, (model.heads, cache_size().small.groups, 1, 0), strict=True):
        heading = page.take(18)
        words(heading, name, align="left", size=SMALL)
        amount = text.numbers.format(2 * sets * model.d_k) if sets else text.short
        words(heading, amount, colour.muted, "right", SMALL)
        if sets:
            _shared(page.take(42), model.heads, sets)
        else:
            _latent(page.take(62), model.heads)
        page.take(8)

    group = one_hull()
    page = sheet.stack(text.hull)
    plane = plane_for(sheet, page.take(222), group.points, margin=26)
    heading, rows = page.take(18), page.take(17 * len(group.heads))
    heads = [text.head.format(head.name) for head in group.heads]
    words(heading, text.heaviest, colour.muted, "left", SMALL)
    keyed, titled, named, barred = rows.columns([20, 58, 42, 150], gap=4)
    for row, name, look in zip(rows.rows(len(heads)), heads, LOOKS, strict=True):
        _star(page.ax, keyed.level_with(row).centre, (min(look[0], 16), *look[1:]))
        words(titled.level_with(row), name, colour.context, "left", SMALL)
    askers = range(group.tokens.index("and"), len(group.tokens))

    def show(option: int) -> None:
        seen = askers[option] + 1
        points, weights = group.points[:seen], group.weights[:, seen - 1, :seen]
        stars, placer = weights @ points, Placer(plane)
        rubber_band(plane, points)
        dot(plane, points, colour.value, 5, zorder=7)
        placer.keep_clear(points, 3)
        placer.keep_clear(stars, [0.4 * size for size, *_ in LOOKS])
        placer.keep_outline_clear(points)
        for at, name, look in zip(stars, heads, LOOKS, strict=True):
            _star(plane, at, look)
            placer.label(at, name, colour.context, look[0] / 2, stars.mean(axis=0), SMALL)
        # Values that almost touch share a label, as two labels could each belong to either.
        near = np.linalg.norm(points[:, None] - points, axis=-1) < 0.04 * np.ptp(group.points)
        for cluster in np.unique(near, axis=0):
            name = "\n".join(group.tokens[i] for i in np.flatnonzero(cluster))
            at, room = points[cluster].mean(axis=0), 4 * cluster.sum()
            placer.label(at, name, colour.value, room, points.mean(axis=0), SMALL)
        for row, token in zip(named.rows(len(heads)), weights.argmax(axis=1), strict=True):
            words(row, group.tokens[token], align="right", size=SMALL)
        bars_in(barred.rows(len(heads)), weights.max(axis=1))

    stops = [group.tokens[i] for i in askers]
    slider = sheet.slider(text.slider, stops, show, start=len(stops) - 1)
    slider.say([_favourites(asker, text) for asker in askers])
    sheet.teach(text.lessons, slider.start)


def _star(ax: Axes, at: Point, look: tuple[int, int, bool]) -> None:
    size, tips, hollow = look
    style = {"markerfacecolor": "none", "markeredgewidth": 1.1} if hollow else {}
    dot(ax, at, colour.context, size, (tips, 1), zorder=6, **style)


def _favourites(asker: int, text: Labels) -> str:
    group = one_hull()
    return " ".join(
        text.spoken.format(head.name, group.tokens[weights.argmax()], number(weights.max()))
        for head, weights in zip(group.heads, group.weights[:, asker], strict=True)
    )


def _shared(place: Place, heads: int, sets: int, *, cached: bool = True) -> list[Place]:
    """A row of queries over the sets of keys and values that they read, which it returns."""
    above, _, below = place.rows([14, place.height - 28, 14])
    stores = [column.narrowed(28) for column in below.columns(sets)]
    inks = (colour.key, colour.value) if cached else (None, None)
    for store in stores:
        for half, name, ink in zip(store.columns(2), "kv", inks, strict=True):
            box(place.ax, half.centre, half.size - (1, 0), name, ink, text_size=SMALL)
    for head, column in enumerate(above.columns(heads)):
        box(place.ax, column.centre, (16, column.height), "q", text_size=SMALL)
        _wire(column, stores[head * sets // heads])
    return stores


def _latent(place: Place, heads: int) -> None:
    """Each head has a key and a value of its own, made from the one vector that is cached."""
    above, _, below = place.rows([34, 14, 14])
    box(place.ax, below.centre, (27, below.height), "z", colour.value, text_size=SMALL)
    for store in _shared(above, heads, heads, cached=False):
        _wire(store, below)


def _wire(upper: Place, lower: Place) -> None:
    line(upper.ax, [upper.edge("below"), lower.edge("above")], colour.muted, 0.6)
