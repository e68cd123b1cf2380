"""Score, softmax and mix in one head of a real model."""

from _star import star_panel

from attnbook.examples.lab import lab_model, lab_sentences, pointed_words
from attnbook.plot.panels.steps import score_table
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.text import number

KIND = "measured"
LABELS = {
    "en": {
        "title": "The star in a real model",
        "table": "Where the weights come from",
        "columns": ["Score", "Weight"],
        "pick": "Word",
        "said": 'The star of "{}" is pulled hardest by "{}", with a weight of {}.',
        "lessons": [
            "The star is the context vector of “{}”.",
        ],
    },
    "ja": {
        "title": "実際のモデルの星印",
        "table": "重みはスコアで決まる",
        "columns": ["スコア", "重み"],
        "pick": "単語",
        "said": "「{}」の星印を最も強く引くのは「{}」で、重みは{}です。",
        "lessons": [
            "星印は「{}」の文脈ベクトルです。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    recording, at = getattr(lab_sentences(), sheet.language)[0].recording, lab_model().opening.at
    labels, scores, weights = recording.tokens.labels, recording.scores[at], recording.attention[at]
    queries = pointed_words(recording, 3)
    draw_star, chips = star_panel(sheet, recording, queries)
    first = sheet.panels[0]
    table = sheet.panel(first.height - first.heading, text.table)
    limits = (min(scores[queries].min(), 0), scores[queries].max())

    def show(state: int) -> None:
        query = queries[state]
        draw_star(query)
        score_table(
            table, labels, scores[query], weights[query], text.columns, limits=limits, digits=(2, 2)
        )

    picker = sheet.picker(
        text.pick, [labels[i] for i in queries], show, queries.index(recording.query)
    )
    for state, query in enumerate(queries):
        picker.tap(state, chips[query].ax, *chips[query].corners)
    picker.say(
        [
            text.said.format(labels[q], labels[weights[q].argmax()], number(weights[q].max()))
            for q in queries
        ]
    )
    sheet.teach(text.lessons, picker.start)
