"""With one-hot values, the context vector is the weights themselves."""

from typing import Any

from matplotlib.axes import Axes

from attnbook.examples.context_vector import worked
from attnbook.plot.live import follow
from attnbook.plot.marks import DASHED, dot, line, readout, rubber_band, star
from attnbook.plot.panels.steps import score_table
from attnbook.plot.sheet import WIDTH, Labels, Sheet
from attnbook.plot.text import subscripted, vector, write
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "The worked example",
        "tokens": {"I": "I", "dog": "dog", "saw": "saw"},
        "weights": "The weights",
        "context": "The context vector, in its hull",
        "columns": ["score", "weight"],
        "scaled": "Divide by √d$_k$",
        "lessons": [
            "Unscaled: with one-hot values, the context vector copies the weights.",
            "Divided by √d$_k$: the same scores at a higher temperature.",
        ],
    },
    "ja": {
        "title": "計算例",
        "tokens": {"I": "私", "dog": "犬", "saw": "見た"},
        "weights": "重み",
        "context": "凸包の中の文脈ベクトル",
        "columns": ["スコア", "重み"],
        "scaled": "√d$_k$で割る",
        "lessons": [
            "スケール化なし：バリューがone-hotなら、文脈ベクトルは重みと同じです。",
            "√d$_k$で割った場合：同じスコアを、高めの温度で見ることになります。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    example = worked()
    names = [text.tokens[token] for token in example.tokens]
    table = sheet.panel(110, text.weights)
    style: dict[str, Any] = {"limits": (-1.5, 3), "digits": (3, 3)}
    score_table(table, names, example.scores, example.weights, text.columns, **style)
    readout(table, (WIDTH - 2, -15), "q = ", example.query, colour.query, "query", 1, ha="right")

    result = sheet.panel(162, text.context)
    readout(
        result, (WIDTH - 2, 42), "c = ", example.context, colour.context, "context", 3, ha="right"
    )
    _triangle(sheet.area(64, 12, 128, 128), names)

    live = sheet.inputs(query=example.query, keys=example.keys, values=example.values, scaled=False)
    for i in range(len(example.query)):
        live.slider(subscripted("q", i), f"query.{i}", (-1, 2), 0.1)
    live.switch(text.scaled, "scaled")
    sheet.teach(text.lessons, {}, {"scaled": True})


def _triangle(ax: Axes, names: list[str]) -> None:
    """Seen along the first axis: the second component runs across, and the third up."""
    example = worked()
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.set_axis_off()
    corners, (across, up) = example.values[:, 1:], example.context[1:]
    rubber_band(ax, corners)
    dot(ax, corners, colour.value, 6)
    offsets = [(-8, -14), (8, -14), (44, 4)]
    for name, value, offset in zip(names, example.values, offsets, strict=True):
        write(ax, value[1:], f"{name} {vector(value, 0)}", colour.value, offset=offset)

    moving: Any = ("context.1", "context.2")
    guide = line(ax, [(across, 0), (across, up), (0, up)], colour.muted, 0.8, linestyle=DASHED)
    follow(guide, path=[(moving[0], 0), moving, (0, moving[1])])
    star(ax, (across, up), moving)
