"""One word's query meets the keys of the other words."""

from _sentences import BONE, weighed

from attnbook.examples.attention_formula import sentence
from attnbook.plot.marks import readout, star
from attnbook.plot.panels.arcs import arcs_across
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import CHIP, bars_in, listing, rule, words
from attnbook.plot.text import SMALL, number, vector
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "Where the pronoun looks",
        "sentence": ["The", "dog", "picked up", "a", "bone", "and", "buried", "it", "."],
        "arcs": "Where the word looks",
        "table": "How the weights come about",
        "query": 'query of "{}": ',
        "columns": ["key", "score", "weight", "value"],
        "context": "context vector ",
        "pick": "Asking word",
        "lessons": [
            "“{}” asks, and most of its weight goes to the bone.",
            "“{}” asks the same keys, and finds the dog.",
        ],
    },
    "ja": {
        "title": "代名詞が見る先",
        "sentence": ["犬", "が", "骨", "を", "くわえて", "、", "それ", "を", "埋めた"],
        "arcs": "選んだ語が見る先",
        "table": "重みができるまで",
        "query": "「{}」のクエリ ",
        "columns": ["キー", "スコア", "重み", "バリュー"],
        "context": "文脈ベクトル ",
        "pick": "問い合わせる語",
        "lessons": [
            "「{}」が問うと、重みの大半は骨に集まります。",
            "同じキーに「{}」が問うと、犬が見つかります。",
        ],
    },
}
ARCS = 84
COLUMNS = (5, 3, 8, 4)


def draw(sheet: Sheet, text: Labels) -> None:
    given, names = sentence(), BONE[sheet.language]
    keys = [names[token] for token in given.tokens]
    askers = [word for word in text.sentence if word in names.values()]
    rows = [[names[token] for token in given.askers].index(asker) for asker in askers]
    arcs, table = sheet.stack(text.arcs), sheet.stack(text.table)
    arcs.take(ARCS)
    tokens = arcs.take(CHIP)
    arcs.take(CHIP)  # for each token's weight

    asked = table.take(CHIP)
    inks = (colour.key, colour.ink, colour.weight, colour.value)
    headings = [*zip(text.columns, inks, COLUMNS, strict=True)]
    key_cells, score_cells, weight_cells, value_cells = listing(table, keys, headings)
    for cells, vectors, ink in ((key_cells, given.K, inks[0]), (value_cells, given.V, inks[-1])):
        for cell, each in zip(cells, vectors, strict=True):
            words(cell, vector(each, 0), ink, size=SMALL)
    rule(table)
    result = table.take(CHIP).narrowed(CHIP, "right")
    star(table.ax, result.centre)

    def show(option: int) -> None:
        asker, row = askers[option], rows[option]
        scores, weights, context = (step[row] for step in given.plain)
        by_word = dict(zip(keys, weights, strict=True))
        shares = [by_word.get(word) for word in text.sentence]
        arcs_across(arcs.ax, text.sentence, shares, text.sentence.index(asker), tokens.y)

        words(asked, text.query.format(asker) + vector(given.Q[row], 0), colour.query, "left")
        for cell, score in zip(score_cells, scores, strict=True):
            words(cell, number(score, 0), size=SMALL)
        bars_in(weight_cells, weights, digits=3)
        readout(table.ax, result.edge("left"), text.context, context, colour.context, ha="right")

    picker = sheet.picker(text.pick, askers, show, start=askers.index(names["it"]))
    picker.tap_names(arcs.ax)
    picker.say(
        [
            f"{weighed(keys, weights)}; {text.context}{vector(context)}"
            for weights, context in zip(
                given.plain.weights[rows], given.plain.context[rows], strict=True
            )
        ]
    )
    sheet.teach(text.lessons, askers.index(names["it"]), askers.index(names["buried"]))
