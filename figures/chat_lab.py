"""The chat lab. The picture stands in for it on paper, and until it has loaded."""

from typing import Any

from attnbook.examples import Results
from attnbook.examples.chat.next_token import three_heads
from attnbook.examples.chat_lab import chat_lab_opening, chat_lab_views
from attnbook.explorer.lab.recording import record
from attnbook.models.chat_model import CHAT_MODEL
from attnbook.plot.marks import box, line
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.sheet.diagram import bar_rows, outline, words, wrapped
from attnbook.plot.text import NORMAL, SMALL
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "The chat lab",
        "whole": "As it was",
        "changed": 'With "{}" hidden',
        "reply": "Pochi's reply, with each token's probability",
        "open": "Open the chat lab",
        "suggestion": "Try {} (red).",
        "buttons": {
            "red-car": "Red car",
            "coffee": "Coffee",
            "go-on": "Tomorrow…",
            "translating-heads": "Heads off",
            "made-up-name": "SmolLM2",
        },
        "notes": {
            "translating-heads": "The heads that fetch the word to translate are switched off.",
            "made-up-name": "The story gives the dog no name. See how close the rivals are.",
            "hidden-bone": "“bone” is hidden. The control hides “picked” instead.",
            "bone-head": "Watch the probability of “bone”. Both heads look at it. Try {} too.",
            "copying-heads": "The induction heads are off. Which wrong name comes out is a close "
            "choice, so it can differ from the chapter's.",
        },
    },
    "ja": {
        "title": "チャットラボ",
        "whole": "変更なし",
        "changed": "「{}」を隠す",
        "reply": "ポチの返答と、各トークンの確率",
        "open": "チャットラボを開く",
        "suggestion": "例：{}",
        "buttons": {
            "red-car": "赤い車",
            "coffee": "コーヒー",
            "go-on": "明日は…",
            "translating-heads": "ヘッドを止める",
            "made-up-name": "SmolLM2",
        },
        "notes": {
            "translating-heads": "訳す単語を取ってくるヘッドを止める実験です。",
            "made-up-name": "犬の名前は、話に出てきません。候補の確率を比べてください。",
            "hidden-bone": "「bone」を隠す実験です。対照では、代わりに「picked」を隠します。",
            "bone-head": "どちらも「bone」を見るヘッドです。その確率を比べ、{}も試してください。",
            "copying-heads": "誘導ヘッドを止める実験です。どんな名前に化けるかは僅差で決まるため、"
            "本文と違うことがあります。",
        },
    },
}
MODELS = {"en": ("Pochi", "SmolLM2"), "ja": ("ポチ", "SmolLM2")}
ROW = 19
RECORDED = ("red-car", "coffee", "go-on")


def draw(sheet: Sheet, text: Labels) -> None:
    opening = getattr(chat_lab_opening(), sheet.language)
    word = opening.tokens[opening.hidden]

    def panel(title: str, reply: Results, hidden: int | None) -> None:
        page, typed = sheet.stack(title), opening.tokens[1:-1]
        for i, place in enumerate(wrapped(page, typed, NORMAL), 1):
            box(page.ax, place.centre, place.size, opening.tokens[i])
            if i == hidden:
                outline(place, colour.context)
                line(
                    page.ax, [(place.left, place.bottom), (place.right, place.top)], colour.context
                )
        page.take(8)
        words(page, text.reply, colour.muted, "left", SMALL)
        page.take(3)
        table = page.take(ROW * len(reply.tokens))
        outline(table.rows(len(reply.tokens))[opening.parting])
        inside = table.narrowed(table.width - 10)
        bar_rows(inside, reply.tokens, reply.chances, ROW, color=colour.muted)

    panel(text.whole, opening.whole, None)
    panel(text.changed.format(word), opening.changed, opening.hidden)

    views: dict[str, Any] = chat_lab_views(sheet.language)
    notes = {name: note.format(three_heads().lowering.name) for name, note in text.notes.items()}
    examples = [
        {"id": name, "view": view, "label": text.buttons.get(name), "note": notes.get(name)}
        for name, view in views.items()
    ]
    examples[0]["suggestion"] = text.suggestion.format(word)
    titles = dict(zip(("pochi", CHAT_MODEL), MODELS[sheet.language], strict=True))
    config = {"language": sheet.language, "open": True, "titles": titles, "examples": examples}
    # All in one file, so that no request tells which of them the reader has asked for.
    recorded = [record(views[n]["prompt"], chat=views[n].get("chat", True)) for n in RECORDED]
    sheet.widget("chat", text.open, config, {"recorded": recorded})
