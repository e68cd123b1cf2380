"""The formula from the inside out, with the real matrices and their shapes."""

from typing import Any

import numpy as np
from _sentences import BONE
from matplotlib.colors import to_rgba

from attnbook.examples.attention_formula import sentence
from attnbook.maths import Array
from attnbook.plot.layout import Place
from attnbook.plot.sheet import Labels, Sheet, Stack
from attnbook.plot.sheet.diagram import (
    GAP,
    label,
    matrix,
    note,
    outline,
    weight_matrix,
    weight_scale,
    words,
)
from attnbook.plot.text import SMALL, number, text_width
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "The formula in four parts",
        "steps": ["① Scores", "② Rescale", "③ Shares", "④ Average"],
        "scores": "① Score every pair: QK$^T$",
        "scaled": "② Divide by √d$_k$ = {}",
        "weights": "③ Softmax along each row",
        "output": "④ Multiply by V",
        "result": "output",
        "weight": "weight",
        "pick": "Part",
        "short": {"picked up": "picked"},
        "lessons": [
            "The blue row is the pronoun’s. Under each part, one cell is worked out.",
        ],
    },
    "ja": {
        "title": "式の4つの部分",
        "steps": ["① スコア", "② 割り算", "③ 重み", "④ 平均"],
        "scores": "① すべての組のスコア：QK$^T$",
        "scaled": "② √d$_k$ = {}で割る",
        "weights": "③ 行ごとにsoftmax",
        "output": "④ Vを掛ける",
        "result": "出力",
        "weight": "重み",
        "pick": "部分",
        "short": {},
        "lessons": [
            "青い行が代名詞の行です。各部分の下に、1マス分の計算を示します。",
        ],
    },
}
ROW = 15
WIDE: dict[str, Any] = {"cell": (42, ROW), "align": "right"}
NARROW: dict[str, Any] = {"cell": (20, ROW), "align": "right"}


def draw(sheet: Sheet, text: Labels) -> None:
    given, names = sentence(), BONE[sheet.language]
    askers, keys = (
        [text.short.get(names[token], names[token]) for token in tokens]
        for tokens in (given.askers, given.tokens)
    )
    plain, steps, root = given.plain.scores, given.scaled, number(given.root_d_k, 3)
    titles = text.scores, text.scaled.format(root), text.weights, text.output
    scoring, scaling, sharing, mixing = parts = [sheet.stack(title) for title in titles]
    for part, result in zip(parts, (plain, *steps), strict=True):
        note(part, _shape(result))

    k = matrix(scoring, given.K.T, colour.key, columns=keys, **WIDE)
    label(k, "left", f"K$^T$ {_shape(given.K.T)}", colour.key)
    scoring.take(GAP)
    scores = matrix(scoring, plain, colour.muted, **WIDE)
    q = matrix(scoring.left_of(scores, GAP), given.Q, colour.query, rows=askers, **NARROW)
    label(q, "above", f"Q {_shape(given.Q)}", colour.query)

    scaled = matrix(scaling, steps.scores, colour.muted, 2, rows=askers, columns=keys, **WIDE)
    weights = weight_matrix(sharing, steps.weights, 3, rows=askers, columns=keys, **WIDE)
    weight_scale(sharing, text.weight)

    mixing.take(ROW)
    output = matrix(mixing, steps.context, colour.context, 2, rows=askers, **WIDE)
    label(output, "above", text.result, colour.context)
    beside = mixing.level_with(output[: len(keys)]).columns([1, 2])[0]
    v = matrix(beside, given.V, colour.value, rows=keys, row_colour=colour.key, **NARROW)
    label(v, "above", f"V {_shape(given.V)}", colour.value)

    # Each part follows the cell where "it" meets the bone: what goes in, and what comes out.
    i, j = given.askers.index("it"), given.tokens.index("bone")
    used = [q[i], k[:, j]], [scores[i, j]], [scaled[i]], [weights[i], v[:, 1]]
    made = scores[i, j], scaled[i, j], weights[i, j], output[i, 1]
    score, shrunk, powers = number(plain[i, j], 0), steps.scores[i, j], np.exp(steps.scores[i])
    total = " + ".join(map(number, powers))
    sums = [
        f"{_products(given.Q[i], given.K[j], 0)} = {score}",
        f"{score} ÷ {root} ≈ {number(shrunk)}",
        f"exp({number(shrunk)}) ÷ ({total}) ≈ {number(steps.weights[i, j])}",
        f"{_products(steps.weights[i], given.V[:, 1], 3)} ≈ {number(steps.context[i, 1])}",
    ]
    strips = [_strip(part) for part in parts]
    for row in (q[i] | scores[i], scaled[i], weights[i], output[i]):
        _band(row, askers[i])
    # Paper under the weights, so that the band does not tint their colour scale.
    outline(weights[i], width=0, fill=colour.paper, zorder=0.1)

    def show(step: int) -> None:
        for place in used[step]:
            outline(place, width=1, linestyle=(0, (2, 1.5)))
        outline(made[step], width=1.8)
        outline(strips[step], width=1.1, fill=colour.faint, zorder=1)
        for strip, worked in zip(strips, sums, strict=True):
            chosen = strip is strips[step]
            words(strip.padded(-GAP), worked, None if chosen else colour.muted, "right", SMALL)

    picker = sheet.picker(text.pick, text.steps, show)
    picker.say([f"{title}: {worked}" for title, worked in zip(titles, sums, strict=True)])
    for step, part in enumerate(parts):
        picker.tap(step, part.ax, *part.corners)
    sheet.teach(text.lessons, 0)


def _shape(values: Array) -> str:
    return "{}×{}".format(*values.shape)


def _products(left: Array, right: Array, digits: int) -> str:
    return " + ".join(f"{number(a, digits)}×{b:g}" for a, b in zip(left, right, strict=True))


def _strip(part: Stack) -> Place:
    """Room for one cell's working."""
    part.take(GAP)
    return part.take(ROW + GAP)


def _band(row: Place, name: str) -> None:
    """Marks the row of "it", with its name."""
    band = row | row.next_to("left", text_width(name, SMALL) + GAP, GAP)
    outline(band, width=0, fill=to_rgba(colour.query, 0.07), zorder=0)
    outline(band, colour.query, 0.7, zorder=1.5)
