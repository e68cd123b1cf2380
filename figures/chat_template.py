"""The bubbles of a chat are one run of tokens to the model."""

from _chat import printable

from attnbook.examples import Results
from attnbook.examples.chat.next_token import conversations
from attnbook.measurements.next_token import sentences
from attnbook.plot.layout import Place
from attnbook.plot.marks import DASHED, box
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import chip, words, wrapped
from attnbook.plot.text import SMALL, write
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "A conversation is one text",
        "screen": "What you see",
        "tokens": "What the model reads",
        "count": "{} tokens, of which {} are the latest message",
        "pick": "Conversation",
        "options": ["One question", "Next turn", "In Japanese"],
        "lessons": [
            "A template adds the grey tokens to what you typed.",
            "On the next turn, the model reads the whole conversation again.",
        ],
    },
    "ja": {
        "title": "会話は1本のテキスト",
        "screen": "画面に見えるもの",
        "tokens": "モデルが読むもの",
        "count": "全{}トークン（最新の発言は{}トークン）",
        "pick": "会話",
        "options": ["最初の質問", "2回目の質問", "日本語の質問"],
        "lessons": [
            "入力した文に、テンプレートが灰色のトークンを付け加えます。",
            "次のやり取りでは、モデルは会話を最初から読み直します。",
        ],
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    chats = conversations()
    shown = [
        (chats.first, [sentences.QUESTION]),
        (chats.second, [sentences.QUESTION, chats.first.text, sentences.FOLLOW_UP]),
        (chats.japanese, [sentences.JAPANESE]),
    ]
    screen, page = sheet.stack(text.screen).take(128), sheet.stack(text.tokens)
    lines, footer = page.take(212), page.take(18)

    def show(option: int) -> None:
        chat, messages = shown[option]
        _bubbles(screen, messages)
        _tokens(lines, chat, messages)
        words(footer, text.count.format(chat.n, chat.typed), colour.muted, "left", SMALL)

    picker = sheet.picker(text.pick, text.options, show, start=1)
    picker.say([text.count.format(chat.n, chat.typed) for chat, _ in shown])
    sheet.teach(text.lessons, 0, 1)


def _bubbles(screen: Place, messages: list[str]) -> None:
    rows = screen.rows([3, 2, 2, 2], gap=2)
    for turn, (row, message) in enumerate(zip(rows, [*messages, "…"], strict=False)):
        lines = message.replace(". ", ".\n").replace("。", "。\n")
        bubble = row.narrowed(224 if turn == 0 else 140, "left" if turn % 2 else "right")
        style = {"linestyle": DASHED} if turn == len(messages) else {}
        chip(bubble, lines, colour.muted, width=bubble.width, size=SMALL, fill="none", **style)


def _tokens(within: Place, chat: Results, messages: list[str]) -> None:
    """Outlined if it was on the screen. A character's second and third tokens show as dots."""
    starts = [chat.prompt_text.index(message) for message in messages]
    spans = [range(start, start + len(m)) for start, m in zip(starts, messages, strict=True)]
    names = [
        "·" if i and chat.offsets[i - 1] == [start, end] else printable(chat.prompt_text[start:end])
        for i, (start, end) in enumerate(chat.offsets)
    ]
    places = wrapped(within, names, leading=2)
    lift = places[0].top - within.top
    for place, name, (start, _) in zip(places, names, chat.offsets, strict=True):
        centre, seen = place.centre - (0, lift), any(start in span for span in spans)
        edge, fill = (colour.muted, "none") if seen else (None, None)
        box(place.ax, centre, place.size, "", edge, fill=fill, linewidth=0.9)
        write(place.ax, centre, name, None if seen else colour.muted, size=SMALL)
