"""Heads attend in parallel; their outputs are concatenated and mapped linearly."""

from _sentences import FIVE_WORDS

from attnbook.examples.context_vector import multi_head
from attnbook.plot.layout import Place
from attnbook.plot.marks import dot, rubber_band, star
from attnbook.plot.panels.arcs import arcs_across
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import (
    CHIP,
    GAP,
    label,
    link,
    matrix,
    outline,
    weight_matrix,
    weight_scale,
    words,
)
from attnbook.plot.text import NORMAL, SMALL, write
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "Multi-head attention",
        "heads": "Each head weights the sentence its own way",
        "merge": "Three hulls, three stars, one output",
        "roles": {"syntax": "syntax", "meaning": "meaning", "position": "position"},
        "weight": "weight",
        "join": "concatenate",
        "map": "multiply by W$_O$",
        "output": "output",
        "pick": "Head",
        "lessons": [
            "One head follows syntax, and looks at the verb.",
            "One follows meaning, and looks at the other living thing.",
            "One follows position, and looks at the token before.",
        ],
    },
    "ja": {
        "title": "マルチヘッド注意",
        "heads": "ヘッドごとに重みの付け方が違う",
        "merge": "3つの凸包の星印を、1本の出力に",
        "roles": {"syntax": "構文", "meaning": "意味", "position": "位置"},
        "weight": "重み",
        "join": "連結する",
        "map": "W$_O$を掛ける",
        "output": "出力",
        "pick": "ヘッド",
        "lessons": [
            "構文を追うヘッドは、動詞を見ます。",
            "意味を追うヘッドは、もう一方の生き物を見ます。",
            "位置を追うヘッドは、直前のトークンを見ます。",
        ],
    },
}
CELL, ARCS, HULL, ARROW = (38, CHIP), 76, 86, 28
UNIT = 14, -14  # of the small hulls, on a canvas whose y runs down


def draw(sheet: Sheet, text: Labels) -> None:
    example, tokens = multi_head(), FIVE_WORDS[sheet.language]
    names = [f"{i + 1} {text.roles[role]}" for i, role in enumerate(example.roles)]

    heads = sheet.stack(text.heads)
    weights = weight_matrix(
        heads, example.weights, rows=names, columns=tokens, row_colour=colour.ink, size=NORMAL
    )
    weight_scale(heads, text.weight)
    heads.take(ARCS)
    sentence = heads.take(CHIP)
    heads.take(CHIP)  # for each token's weight

    merge = sheet.stack(text.merge)
    hulls = merge.take(HULL + NORMAL).columns(example.heads)
    contexts = []
    for head, place in enumerate(merge.take(CHIP).columns(example.heads)):
        _hull(hulls[head], names[head], head, tokens)
        contexts.append(matrix(place, example.contexts[head], colour.context, 2, CELL))
    merge.take(ARROW)
    joined = matrix(merge, example.joined, colour.context, 2, CELL)
    shares = joined.columns(example.heads)
    arrows = [link(own, share) for own, share in zip(contexts, shares, strict=True)]
    label(arrows[len(arrows) // 2], "right", text.join, colour.muted)
    merge.take(ARROW)
    output = matrix(merge, example.output, colour.muted, 2, CELL)
    label(link(joined, output), "right", text.map, colour.muted)
    label(output, "left", text.output, size=NORMAL)

    def show(head: int) -> None:
        arcs_across(heads.ax, tokens, example.weights[head], example.dog, sentence.y, ARCS - SMALL)
        for place in (weights[head], contexts[head], shares[head]):
            outline(place)

    picker = sheet.picker(text.pick, names, show)
    picker.tap_names(heads.ax)
    for head in range(example.heads):
        for place in (hulls[head] | contexts[head], shares[head]):
            picker.tap(head, place.ax, *place.corners)
    sheet.teach(text.lessons, 0, 1, 2)


def _hull(place: Place, name: str, head: int, tokens: list[str]) -> None:
    example, (title, plane) = multi_head(), place.rows([NORMAL, HULL])
    words(title, name)
    origin = plane.x, plane.y + GAP
    values, top = origin + UNIT * example.values[head], example.weights[head].argmax()
    rubber_band(place.ax, values)
    dot(place.ax, values, colour.value, 4)
    star(place.ax, origin + UNIT * example.contexts[head], size=13)
    write(place.ax, values[top], tokens[top], colour.value, size=SMALL, offset=(0, SMALL))
