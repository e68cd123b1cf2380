"""One table of embeddings, three learned matrices, and the scores that come of them."""

import numpy as np
from _sentences import BONE
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from attnbook.examples.learning_qkv import IT, learned_projections
from attnbook.plot.marks import arrow, box, line
from attnbook.plot.panels.bars import row_names
from attnbook.plot.sheet import WIDTH, Labels, Sheet
from attnbook.plot.text import SMALL, Point, number, write
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "Three projections of one embedding",
        "matrices": "One input, three matrices",
        "rule": "row · column\n= one cell",
        "products": "Query × key, component by component",
        "pair": '"{}" → "{}"',
        "score": "sum ÷ {:g} = {}",
    },
    "ja": {
        "title": "埋め込みの3つの射影",
        "matrices": "同じ入力に3つの行列を掛ける",
        "rule": "行と列の内積が\n1つのマス",
        "products": "クエリとキーの、成分ごとの積",
        "pair": "「{}」から「{}」へ",
        "score": "合計 ÷ {:g} = {}",
    },
}
SIDE, PITCH, TOP = 56, 78, 17  # of a matrix, from one to the next, and above the first
INPUT, MATRIX, OUTPUT = 52, 150, 229  # left edges
TALL = 64  # a table with a row per word


def draw(sheet: Sheet, text: Labels) -> None:
    model = learned_projections()
    names = [BONE[sheet.language][token] for token in model.tokens]
    n, d = model.products.shape
    ax, row, column = sheet.panel(240, text.matrices), TALL / n, SIDE / d

    middle = TOP + PITCH + SIDE / 2
    _table(ax, (INPUT, TOP + PITCH - 4), TALL, (n, d), "X", colour.muted)
    ys = middle + row * (np.arange(n) - (n - 1) / 2)
    row_names(ax, INPUT - 4, ys, names, size=SMALL)
    line(ax, [(INPUT + SIDE + 3, middle), (120, middle)], colour.muted)
    for i, (role, ink) in enumerate(
        {"Q": colour.query, "K": colour.key, "V": colour.value}.items()
    ):
        top, y = TOP + PITCH * i, TOP + PITCH * i + SIDE / 2
        arrow(ax, [(120, middle), (120, y), (131, y)], colour.muted, 1)
        write(ax, (MATRIX - 8, y), "×")
        _table(ax, (MATRIX, top), SIDE, (d, d), f"W$_{role}$", ink)
        write(ax, (OUTPUT - 11, y), "=")
        _table(ax, (OUTPUT, top - 4), TALL, (n, d), role, ink)
    # One cell of the query of "it", and the row and column that make it.
    line(ax, [(INPUT, ys[IT]), (INPUT + SIDE, ys[IT])], colour.ink, row - 5)
    line(ax, [(MATRIX + column / 2, TOP), (MATRIX + column / 2, TOP + SIDE)], colour.ink, column)
    line(ax, [(OUTPUT, ys[IT] - PITCH), (OUTPUT + column, ys[IT] - PITCH)], colour.ink, row - 2)
    write(ax, (INPUT + SIDE / 2 - 8, ys[IT] + 28), text.rule, size=SMALL)

    close, nouns = sheet.panel(226, text.products), [model.tokens.index(w) for w in ("bone", "dog")]
    heights = 62 * model.products / np.abs(model.products[nouns]).max()
    for (top, zero), noun in zip(((9, 86), (146, 174)), nouns, strict=True):
        write(close, (1, top), text.pair.format(names[IT], names[noun]), ha="left")
        score = text.score.format(model.divisor, number(model.scores[IT, noun], 1))
        write(close, (WIDTH - 2, top), score, ha="right")
        for x, height in zip(np.linspace(26, WIDTH - 10, d), heights[noun], strict=True):
            ink = colour.key if height > 0 else colour.muted
            line(close, [(x, zero), (x, zero - height)], ink, 11)
        line(close, [(15, zero), (WIDTH - 1, zero)], colour.muted, 0.7)
        for offset, sign in ((-12, "+"), (0, "0"), (12, "−")):
            write(close, (6, zero + offset), sign, colour.muted, size=SMALL)


def _table(ax: Axes, corner: Point, height: float, shape: Point, name: str, ink: str) -> None:
    """A matrix as a tinted box with its name and shape."""
    centre = (corner[0] + SIDE / 2, corner[1] + height / 2)
    box(ax, centre, (SIDE, height), color=ink, fill=to_rgba(ink, 0.12))
    write(ax, centre, name, size=14, offset=(0, 7))
    write(ax, centre, "{}×{}".format(*shape), colour.muted, size=SMALL, offset=(0, -10))
