"""The book's explorer as one self-contained page."""

import html
import json
import re
from pathlib import Path
from string import Template

from attnbook.book import LANGUAGES, own_book
from attnbook.explorer.bundle import bundle
from attnbook.explorer.data import pack
from attnbook.explorer.habits import head_habits, head_name, strongest_heads
from attnbook.explorer.reading import Reading

KANA_OR_KANJI = re.compile("[\u3041-\u30ff\u4e00-\u9fff\uff66-\uff9f]")
# The explorer offers the head that gives most to each of these, in this sentence.
NAMED_HEADS = {
    "the previous token": {"ja": "直前のトークン", "en": "previous token"},
    "the next token": {"ja": "直後のトークン", "en": "next token"},
}
CHANGES = {"ja": ("隠したトークン：", "止めたヘッド："), "en": ("hidden: ", "switched off: ")}


def render(reading: Reading, language: str | None = None) -> str:
    from attnbook.plot.theme import stylesheet

    text = reading.queries.text
    language = language or ("ja" if KANA_OR_KANJI.search(text) else "en")
    if language not in LANGUAGES:
        raise ValueError(f"the language must be {' or '.join(LANGUAGES)}, not {language!r}")
    picked: dict[str, object] = {"head": head_name(reading.head)} if reading.head else {}
    if reading.occurrences:
        picked["token"] = reading.occurrences[0].start
    config = {
        "language": language,
        "sentences": [
            {"text": text, "data": pack(reading), "choices": {"grouped": True, **picked}}
        ],
        "named": _named_heads(reading, language),
    }
    explorer = own_book().docs / "assets" / "explorer"
    return Template(_read(Path(__file__).with_name("page.html"))).substitute(
        language=language,
        sentence=html.escape(reading.title),
        model=html.escape(_about(reading, language)),
        style=stylesheet() + _read(explorer / "explorer.css"),
        script=bundle(explorer / "explorer.js"),
        # With no "<" left, no sentence can close the script element.
        config=json.dumps(config).replace("<", r"\u003c"),
    )


def _about(reading: Reading, language: str) -> str:
    """The model, and what was done to it, so that the page cannot pass for its normal work."""
    hidden, off = reading.experiment
    lists = ([reading.keys.labels[index] for index in hidden], [*map(head_name, off)])
    changes = zip(CHANGES[language], lists, strict=True)
    return " · ".join([reading.model, *(what + ", ".join(some) for what, some in changes if some)])


def _named_heads(reading: Reading, language: str) -> list[dict[str, str]]:
    if reading.crossed:
        return []
    habits = head_habits(reading.queries, reading.attention, reading.causal)
    return [
        {"head": strongest_heads(habits[target])[0][0], "label": labels[language]}
        for target, labels in NAMED_HEADS.items()
        if target in habits
    ]


def framed(page: str, title: str) -> str:
    """For a notebook, whose styles and keyboard shortcuts the frame keeps out."""
    return (
        f'<iframe title="{html.escape(title)}" srcdoc="{html.escape(page)}" '
        'style="width: 100%; height: 800px; border: 0"></iframe>'
    )


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig")
