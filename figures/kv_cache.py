"""A new token needs the old keys and values and nothing else, and they add up."""

from types import SimpleNamespace

from attnbook.examples.chat.long_context import cache_size, one_hull
from attnbook.plot.layout import Place
from attnbook.plot.marks import box, line
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import label, outline, table, words
from attnbook.plot.text import SMALL, number, write
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "The KV cache",
        "table": 'What the new token "a" adds',
        "size": "The cache beside the model itself",
        "kept": "already in the cache",
        "new": "added",
        "weights": "one new row of weights",
        "rows": ["key", "value"],
        "done": "old weights:\nnot needed again",
        "models": ["Our chat model", "A larger model"],
        "bars": ["parameters", "cache"],
        "length": "with {:,} tokens",
        "full": "full at {:,} tokens",
        "slider": "Tokens",
        "lessons": [
            "At {} tokens, each cache is smaller than its model.",
            "At {} tokens, the larger model’s cache outgrows the model itself.",
        ],
    },
    "ja": {
        "title": "KVキャッシュ",
        "table": "新しいトークンaで増えるもの",
        "size": "キャッシュとモデル本体の大きさ",
        "kept": "キャッシュに保存済み",
        "new": "追加",
        "weights": "新しい重みは、この1行だけ",
        "rows": ["キー", "バリュー"],
        "done": "過去の重みは\nもう使わない",
        "models": ["本書のチャットモデル", "大きめのモデル"],
        "bars": ["パラメーター", "キャッシュ"],
        "length": "{:,}トークンのとき",
        "full": "{:,}トークンが上限",
        "slider": "トークン数",
        "lessons": [
            "{}トークンでは、キャッシュはモデル本体より小さく収まります。",
            "{}トークンになると、大きなモデルのキャッシュは本体を上回ります。",
        ],
    },
}
SHOWN = 5  # tokens


def draw(sheet: Sheet, text: Labels) -> None:
    _one_pass(sheet.stack(text.table), text)

    sizes, page = cache_size(), sheet.stack(text.size)
    models, places = (sizes.small, sizes.large), []
    for model, name in zip(models, text.models, strict=True):
        heading = page.take(22)
        words(heading, name, align="left")
        own, cached = page.take(20), page.take(20)
        for row, kind in zip((own, cached), text.bars, strict=True):
            words(row, kind, colour.muted, "left", SMALL)
        _bar(own, model.own_size, model, colour.muted)
        places.append((heading, cached))
        page.take(6)

    def show(i: int) -> None:
        for model, (heading, row) in zip(models, places, strict=True):
            length = min(sizes.lengths[i], model.limit)
            _bar(row, model.per_token * length, model, colour.key)
            count = text.full if sizes.lengths[i] > length else text.length
            words(heading, count.format(length), colour.muted, "right", SMALL)

    stops = [f"{length:,}" for length in sizes.lengths]
    slider = sheet.slider(text.slider, stops, show, list(sizes.lengths).index(sizes.small.limit))
    slider.say(
        [
            "; ".join(
                f"{name}: {text.bars[1]} {_amount(model.per_token * min(length, model.limit))}"
                for name, model in zip(text.models, models, strict=True)
            )
            for length in sizes.lengths
        ]
    )
    sheet.teach(text.lessons, slider.start, len(stops) - 1)


def _one_pass(page: Place, text: Labels) -> None:
    tokens, cell = one_hull().tokens[:SHOWN], (44, 17)
    page.take(20)
    names = table(page, (3, SHOWN), cell, align="right")
    page.take(10)
    scores = table(page, (SHOWN, SHOWN), cell, align="right")
    for row, (name, ink) in enumerate(zip(text.rows, (colour.key, colour.value), strict=True), 1):
        label(names[row], "left", name, ink)
        for i in range(SHOWN):
            _cell(names[row, i], ink)
    for i, token in enumerate(tokens):
        new = i == SHOWN - 1
        words(names[0, i], token, size=SMALL)
        label(scores[i], "left", token, colour.query if new else colour.muted)
        for j in range(i + 1):
            _cell(scores[i, j], colour.query if new else None)
    kept = outline(names[:, :-1].padded(0, 3), width=1.1)
    label(kept, "above", text.kept)
    label(names[:, -1].padded(0, 3), "above", text.new, colour.query)
    words(scores.level_with(page.take(18)), text.weights, colour.query, size=SMALL)
    words(scores[:2, 2:], text.done, colour.muted, size=SMALL)


def _cell(place: Place, ink: str | None) -> None:
    box(place.ax, place.centre, place.size - 4, "", ink)


def _bar(row: Place, size: float, model: SimpleNamespace, ink: str) -> None:
    """Each model has its own scale, on which its parameters are equally long."""
    _, track, _ = row.columns([76, 145, 65])
    end = track.left + track.width * size / model.own_size
    line(row.ax, [track.edge("left"), (end, row.y)], ink, 12)
    write(row.ax, (end, row.y), _amount(size), ha="left", size=SMALL, offset=(5, 0))


def _amount(size: float) -> str:
    return f"{number(size / 1e9, 1)} GB" if size >= 1e9 else f"{number(size / 1e6, 0)} MB"
