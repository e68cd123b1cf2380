"""A causal mask hides later tokens before softmax, and the rest share the weight."""

import numpy as np
from _sentences import weighed
from matplotlib.colors import to_rgba

from attnbook.examples.transformer_block import masking
from attnbook.plot.marks import line
from attnbook.plot.panels.grid import cells
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import CHIP, outline, table, weight_matrix, weight_scale, words
from attnbook.plot.text import NORMAL, SMALL, number
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "The causal mask",
        "scores": "Scores (queries down, keys across)",
        "weights": "Weights, after softmax",
        "weight": "weight",
        "tokens": ["Ken's", "old", "dog", "often", "barks"],
        "spoken": '{}. The weights of "{}". {}',
        "pick": "Mask",
        "styles": ["BERT-style", "GPT-style"],
        "notes": ["every token sees every token", "later tokens are hidden"],
        "lessons": [
            "{}: every token sees the whole sentence.",
            "{}: a token sees only itself and what came before.",
        ],
    },
    "ja": {
        "title": "因果マスク",
        "scores": "スコア（縦がクエリ、横がキー）",
        "weights": "softmaxの後の重み",
        "weight": "重み",
        "tokens": ["私", "は", "犬", "を", "見た"],
        "spoken": "{}。「{}」の重み。{}",
        "pick": "マスク",
        "styles": ["BERT型", "GPT型"],
        "notes": ["すべてのトークンが見える", "後ろのトークンは見えない"],
        "lessons": [
            "{}：どのトークンも文全体を見ます。",
            "{}：見えるのは、自分とそれより前のトークンだけです。",
        ],
    },
}
CELL = (47, 28)


def draw(sheet: Sheet, text: Labels) -> None:
    example, n = masking(), len(text.tokens)
    left, right = sheet.stack(text.scores), sheet.stack(text.weights)
    scores, weights = (
        table(page, (n, n), CELL, rows=text.tokens, columns=text.tokens, align="right", size=NORMAL)
        for page in (left, right)
    )
    for grid in (scores, weights):
        outline(grid[example.dog], colour.query, zorder=3)
    remark = left.take(CHIP)
    weight_scale(right, text.weight)

    def show(causal: int) -> None:
        visible = example.mask | (not causal)
        fills = np.where(visible[..., None], to_rgba(colour.faint), to_rgba(colour.rule))
        printed = np.where(visible, np.vectorize(number)(example.scores), "−∞")
        cells(scores.ax, scores.corners[0], CELL, fills, printed.tolist())
        words(remark, text.notes[causal], colour.muted, "right")
        shares = example.causal if causal else example.full
        weight_matrix(weights, shares, None, CELL)
        cells(weights.ax, weights.corners[0], CELL, np.where(visible[..., None], 0, fills))
        for (i, j), share in np.ndenumerate(shares):  # an exact 0 is not a rounded 0.00
            words(weights[i, j], number(share, 2 if visible[i, j] else 0), size=SMALL)
        if causal:
            stairs = [(i + 1, j) for i in range(n - 1) for j in (i, i + 1)] + [(n, n - 1)]
            for grid in (scores, weights):
                line(grid.ax, grid.corners[0] + grid.cell * stairs, colour.ink, 1.4)

    sheet.picker(text.pick, text.styles, show, start=1).say(
        [
            text.spoken.format(
                note, text.tokens[example.dog], weighed(text.tokens, row[example.dog])
            )
            for note, row in zip(text.notes, (example.full, example.causal), strict=True)
        ]
    )
    sheet.teach(text.lessons, 0, 1)
