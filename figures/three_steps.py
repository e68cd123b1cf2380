"""Score, softmax, mix."""

from attnbook.examples.context_vector import three_steps
from attnbook.plot.panels.geometry import mixture
from attnbook.plot.panels.steps import WORDS, score_table
from attnbook.plot.sheet import Labels, Sheet

KIND = "illustration"
LABELS = {
    "en": {
        "title": "Three steps",
        "table": "From scores to weights",
        "tokens": {"function": "The", "dog": "dog", "runs": "runs", "stop": "stop (.)"},
        "lessons": [
            "The highest score gets the largest weight, and draws the star.",
            "Raise another token’s score, and the star goes to it.",
        ],
    },
    "ja": {
        "title": "3つのステップ",
        "table": "スコアから重みへ",
        "tokens": {"dog": "犬", "function": "が", "runs": "走る", "stop": "句点（。）"},
        "lessons": [
            "スコアが最も高いトークンが最大の重みを得て、星印を引き寄せます。",
            "別のトークンのスコアを上げると、星印はそちらへ動きます。",
        ],
    },
}
SCORES = (-2, 5)


def draw(sheet: Sheet, text: Labels) -> None:
    example, words = three_steps(), WORDS[sheet.language]
    order, names = [example.tokens.index(token) for token in text.tokens], [*text.tokens.values()]
    scores, weights, values = example.scores[order], example.weights[order], example.values[order]

    table = sheet.panel(150, text.table)
    score_table(table, names, scores, weights, (words["scores"], words["weights"]), limits=SCORES)
    mixture(sheet.plane((-1.8, 6.8), (-1.3, 4.9), words["mix"]), values, weights, names)

    live = sheet.inputs(scores=scores, values=values)
    for i, name in enumerate(names):
        live.slider(name, f"scores.{i}", SCORES, 0.1)
    sheet.teach(text.lessons, {}, {f"scores.{[*text.tokens].index('runs')}": SCORES[1] - 1})
