"""The same values give a different context vector for each query."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text

from attnbook.examples.context_vector import queries
from attnbook.plot.axes import as_plane
from attnbook.plot.layout import Place
from attnbook.plot.live import follow
from attnbook.plot.marks import FADED, arrow, dot, readout, star
from attnbook.plot.panels.geometry import value_points, weight_discs
from attnbook.plot.placement import Placer
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import bars_in, listing
from attnbook.plot.text import LARGE, SMALL, subscripted, write
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "One point per query",
        "keys": "① Match the query q with the keys k",
        "values": "② Mix the values v by those weights",
        "score": "score",
        "weight": "weight",
        "query": "query q",
        "lessons": [
            "Queries A, B and C meet the same keys, and give three points in one hull.",
        ],
    },
    "ja": {
        "title": "クエリごとに1つの点",
        "keys": "① クエリqをキーkと照合する",
        "values": "② その重みでバリューvを混ぜる",
        "score": "スコア",
        "weight": "重み",
        "query": "クエリq",
        "lessons": [
            "同じキーでも、クエリA、B、Cは1つの凸包の中の別々の点を選びます。",
        ],
    },
}
COLUMNS = (19, 160, 107)  # the ticks, the plane and the table
HEIGHT, ROW = 184, 15
SCORES = (-2.4, 2.4)


def draw(sheet: Sheet, text: Labels) -> None:
    example = queries()
    _, plane, table = sheet.stack(text.keys).take(HEIGHT).columns(COLUMNS)
    asking = sheet.axes(plane.padded(0, -LARGE))
    _asking(asking)
    _table(table, text)
    answering = sheet.plane((-1.1, 7.1), (-0.7, 4.7), text.values)
    _answering(answering, text)
    live = sheet.inputs(query=example.free_query, keys=example.keys, values=example.values)
    live.drag(asking, text.query, "query")
    live.pull(answering, "context", "query")
    sheet.teach(text.lessons, {})


def _asking(ax: Axes) -> None:
    example = queries()
    as_plane(ax, (-2, 2), (-2, 2))
    ax.set(xticks=(-1, 0, 1), yticks=(-1, 0, 1))
    for i, key in enumerate(example.keys):
        arrow(ax, [(0, 0), key], colour.key, 1.2)
        _yielding(write(ax, key, subscripted("k", i), colour.key, offset=10 * key))
    for name, fixed in zip(example.names, example.queries, strict=True):
        dot(ax, fixed, colour.query, 4, alpha=FADED)
        _yielding(write(ax, fixed, name, colour.query, size=SMALL, offset=(-8, 0)))

    query = example.free_query
    arrow(ax, [(0, 0), query], colour.query, 2.6, "query")
    for mark in (
        dot(ax, query, colour.query, 21, alpha=0.18, zorder=2),
        write(ax, query, "q", colour.query, size=LARGE, offset=(-17, 6)),
    ):
        follow(mark, "query")


def _table(place: Place, text: Labels) -> None:
    example, (top, scores, weights) = queries(), place.rows([1, 4, 4])
    names, at = [subscripted("k", i) for i in range(len(example.keys))], top.edge("right")
    readout(
        top.ax, at, "q = ", example.free_query, colour.query, "query", 1, ha="right", size=SMALL
    )
    [cells] = listing(scores, names, [(text.score, colour.ink, 1)], colour.key, ROW)
    bars_in(cells, example.free.scores, limits=SCORES, color=colour.muted, source="scores")
    [cells] = listing(weights, names, [(text.weight, colour.weight, 1)], colour.key, ROW)
    bars_in(cells, example.free.weights, source="weights")


def _answering(ax: Axes, text: Labels) -> None:
    example = queries()
    radii = weight_discs(ax, example.values, example.free.weights)
    names = [subscripted("v", i) for i in range(len(example.values))]
    value_points(ax, example.values, names, Placer(ax), np.maximum(radii, 11))
    for name, fixed in zip(example.names, example.context, strict=True):
        star(ax, fixed, size=10, alpha=FADED)
        _yielding(write(ax, fixed, name, colour.context, size=SMALL, offset=(9, 2)))

    context = example.free.context
    star(ax, context, "context", size=29)
    label = write(ax, context, "c(q)", colour.context, offset=(0, -22), zorder=7)
    follow(label, "context")
    readout(ax, (7, -0.4), "c = ", context, colour.context, "context", ha="right", size=SMALL)


def _yielding(label: Text) -> None:
    """Tied to the point where it is, a label steps aside for the marks that move."""
    follow(label, np.array(label.get_position(), float).tolist())
