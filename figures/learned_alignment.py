"""What the translator looks at, and what both translators write, as the sentence grows."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

from matplotlib.colors import to_rgba

from attnbook.examples import Results
from attnbook.examples.translation import CONTENT_WORDS, translated, translation_setup
from attnbook.plot.layout import Place
from attnbook.plot.marks import DASHED, line
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import (
    CHIP,
    GAP,
    Matrix,
    label,
    link,
    outline,
    rule,
    table,
    weight_matrix,
    weight_scale,
    words,
)
from attnbook.plot.text import SMALL, write
from attnbook.plot.theme import colour

KIND = "measured"
GLOSSES = translation_setup().glosses
LABELS = {
    "en": {
        "title": "A learned alignment",
        "map": "Weights for the first clause",
        "back": "back for the verb",
        "weight": "weight",
        "outputs": "The Japanese output, glossed word by word",
        "columns": ["attention", "no attention"],
        "missing": "(nothing written)",
        "surplus": "(the English has ended)",
        "pick": "Tokens",
        "beside": GLOSSES | {"が": "(ga)", "を": "(o)"},
        "instead": GLOSSES | {"が": "", "を": "", "、": "", "。": ""},
        "lessons": [
            "At {} tokens, only the translator with attention is right.",
            "At {} tokens, longer than any training sentence, both go wrong.",
        ],
    },
    "ja": {
        "title": "学習されたアラインメント",
        "map": "最初の節での重み",
        "back": "動詞で後戻り",
        "weight": "重み",
        "outputs": "2つのモデルの訳（節ごと）",
        "columns": ["Attentionあり", "Attentionなし"],
        "missing": "（出力なし）",
        "surplus": "（英文はここまで）",
        "pick": "長さ",
        "beside": {},
        "instead": {},
        "lessons": [
            "{}トークンでは、Attentionのあるモデルだけが正しく訳せます。",
            "学習したどの文よりも長い{}トークンでは、どちらも間違えます。",
        ],
    },
}
CLAUSE = translation_setup().clause_length
CELL, TURNED = (29, 21), 41  # a cell, and the room for the columns' names
TABLE, PITCH = 204, 44  # the height of the clauses together, and the most for one


def draw(sheet: Sheet, text: Labels) -> None:
    sentences = translated()
    weights, outputs = sheet.stack(text.map), sheet.stack(text.outputs)
    weights.take(TURNED)
    grid = table(weights, (CLAUSE, CLAUSE), CELL, align="right")
    line(grid.ax, grid.corners, colour.ink, 1, linestyle=DASHED)
    weights.take(CHIP / 2)
    remark = words(weight_scale(weights, text.weight).columns(2)[0], text.back, align="right")
    link(remark, outline(grid[CONTENT_WORDS["verb"]], zorder=3), colour.ink)

    headings = outputs.take(CHIP).columns(2)
    for place, heading, ink in zip(
        headings, text.columns, (colour.context, colour.ink), strict=True
    ):
        words(place, heading, ink, "left")
    clauses = outputs.take(TABLE)

    def show(option: int) -> None:
        sentence = list(sentences.values())[option]
        _first_clause(grid, sentence.english, sentence.attention, text)
        written = sentence.attention.tokens, sentence.fixed.tokens
        starts = range(0, max(len(sentence.english), *map(len, written)), CLAUSE)
        used = replace(clauses, height=min(TABLE, PITCH * len(starts)))
        for row, start in zip(used.rows(len(starts)), starts, strict=True):
            span, (above, below) = slice(start, start + CLAUSE), row.padded(0, -1).rows(2)
            rule(row.next_to("above", 0), 0)
            source = " ".join(sentence.english[span])
            words(above, source or text.surplus, colour.muted, "left", SMALL)
            for place, tokens in zip(below.columns(2), written, strict=True):
                shown = tokens[span] or [text.missing] * bool(source)
                _clause(place, shown, sentence.japanese[span], text)

    options = [str(length) for length in sentences]
    picker = sheet.picker(text.pick, options, show, start=options.index("28"), on_use=True)
    picker.say([_spoken(sentence, text) for sentence in sentences.values()])
    sheet.teach(text.lessons, picker.start, len(options) - 1)


def _spoken(sentence: Results, text: Labels) -> str:
    written = [
        " ".join(filter(None, (text.instead.get(token, token) for token in output.tokens)))
        for output in (sentence.attention, sentence.fixed)
    ]
    return "; ".join([" ".join(sentence.english), *map("{}: {}".format, text.columns, written)])


def _first_clause(grid: Matrix, english: list[str], output: Results, text: Labels) -> None:
    weight_matrix(grid, output.weights[:CLAUSE, :CLAUSE], None, CELL)
    tilt: Any = {"rotation": 90, "rotation_mode": "anchor", "ha": "left"}
    for i, (token, word) in enumerate(zip(output.tokens[:CLAUSE], english[:CLAUSE], strict=True)):
        label(grid[i], "left", f"{text.beside.get(token, '')} {token}".strip(), colour.query)
        write(grid.ax, grid[:, i].edge("above", GAP), word, colour.key, size=SMALL, **tilt)


def _clause(place: Place, written: list[str], wanted: list[str], text: Labels) -> None:
    """A token that differs from the right translation gets a box."""
    for token, right in zip_longest(written, wanted[: len(written)], fillvalue=""):
        if shown := text.instead.get(token, token):
            word = words(place, shown, align="left", size=SMALL)
            if shown != text.instead.get(right, right):
                outline(word.padded(1, 0), width=0.9, fill=to_rgba(colour.ink, 0.1), zorder=1)
            place = word.next_to("right", 0, 4 if text.instead else 2.6)
