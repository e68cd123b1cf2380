"""Merging the commonest pair makes a vocabulary, which fits the text that it was made from."""

from _chat import token

from attnbook.examples.pochi.measured import token_counts
from attnbook.examples.pochi.on_paper import merging
from attnbook.plot.layout import Place
from attnbook.plot.marks import box
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import bars_in, rule, words, wrapped
from attnbook.plot.text import SMALL, text_width
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "Merging pairs into tokens",
        "toy": "On paper, with invented counts",
        "real": "In two real vocabularies",
        "headings": ["Words", "Pairs of neighbours"],
        "letters": {},
        "next": "Next merge: {} + {} → {}",
        "length": "{} tokens in all",
        "models": {"pochi": "Pochi", "chat_model": "SmolLM2"},
        "languages": {"ja": "Japanese", "en": "English"},
        "cut": "{}, {}: {} tokens",
        "slider": "Merges",
        "lessons": [
            "Start with single characters, and count the pairs.",
            "Merge the commonest pair, and count again.",
            "After {} merges, the commonest word is one token.",
        ],
    },
    "ja": {
        "title": "ペアを結合してトークンを作る",
        "toy": "紙の上で（回数は説明用）",
        "real": "本物の語彙で",
        "headings": ["語", "隣り合うペア"],
        "letters": dict(zip("dlogt", "あかけるた", strict=True)),
        "next": "次の結合：{}＋{} → {}",
        "length": "全部で{}トークン",
        "models": {"pochi": "ポチ", "chat_model": "SmolLM2"},
        "languages": {"ja": "日本語", "en": "英語"},
        "cut": "{}、{}：{}トークン",
        "slider": "結合の回数",
        "lessons": [
            "1文字ずつに分け、隣り合うペアを数えます。",
            "最も多いペアを1つにまとめ、数え直します。",
            "{}回まとめると、最も多い単語が1トークンになります。",
        ],
    },
}
PITCH = 32


def draw(sheet: Sheet, text: Labels) -> None:
    toy, page = merging(), sheet.stack(text.toy)
    shares, letters = [1, 1.25], str.maketrans(text.letters)
    for place, heading in zip(page.take(18).columns(shares, 16), text.headings, strict=True):
        words(place, heading, colour.muted, "left", SMALL)
    left, right = page.take(PITCH * len(toy.counts)).columns(shares, 16)
    word_rows = left.rows(len(toy.counts))
    pair_rows = right.rows(max(len(stage.pairs) for stage in toy.after))
    for row, count in zip(word_rows, toy.counts, strict=True):
        words(row, f"×{count}", colour.muted, "right")
    rule(page)
    length, coming = page.take(20), page.take(20)

    real = sheet.stack(text.real)
    for language, language_name in text.languages.items():
        for model, name in text.models.items():
            cut = getattr(getattr(token_counts(), model), language)
            words(real, text.cut.format(name, language_name, len(cut)), colour.muted, "left", SMALL)
            for place, piece in zip(wrapped(real, cut, leading=2), cut, strict=True):
                token(place, piece)
            real.take(6)

    def said(merges: int) -> tuple[str, str]:
        stage = toy.after[merges]
        pair = [part.translate(letters) for part in stage.pairs[0]]
        return text.length.format(stage.length), text.next.format(*pair, "".join(pair))

    def show(merges: int) -> None:
        stage = toy.after[merges]
        for row, word in zip(word_rows, stage.words, strict=True):
            _tokens(row, [part.translate(letters) for part in word])
        rows = [row.columns([1, 1.2]) for row in pair_rows[: len(stage.pairs)]]
        for (named, _), pair in zip(rows, stage.pairs, strict=True):
            _tokens(named, [part.translate(letters) for part in pair])
        limits = (0, toy.after[0].counts[0])
        bars_in([bar for _, bar in rows], stage.counts, limits=limits, color=colour.muted, digits=0)
        for place, line in zip((length, coming), said(merges), strict=True):
            words(place, line, align="left")

    states = range(toy.merges + 1)
    slider = sheet.slider(text.slider, [str(state) for state in states], show, start=1)
    slider.say(["; ".join(said(state)) for state in states])
    sheet.teach(text.lessons, 0, 1, toy.merges)


def _tokens(row: Place, parts: list[str]) -> None:
    """Left to right. One that a merge made is outlined."""
    left = row.left
    for part in parts:
        width = max(text_width(part) + 10, 21)
        box(row.ax, (left + width / 2, row.y), (width, 21), part, colour.ink if part[1:] else None)
        left += width + 3
