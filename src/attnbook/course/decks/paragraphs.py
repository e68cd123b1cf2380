"""Styled text as a slide's paragraphs, and the room that it needs there."""

import math
import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from attnbook.course.decks.outline import Line
from attnbook.course.decks.template import CODE, INDENT, MATHS, NO_BULLET, Type, xml
from attnbook.course.decks.words import Style, Words
from attnbook.plot.text import literal, text_width

LOCALES = {"ja": "ja-JP", "en": "en-US"}
WIDE = "\u2e80-\u9fff\uff00-\uffef"
# What stays on one line: a word, or a Japanese character, with the punctuation that clings to it.
UNBROKEN = re.compile(rf"[（「『]*(?:[{WIDE}]|[^ \n{WIDE}]+)[、。）」』？！：ー]* *| +|\n")
BASELINES = {"sub": -25000, "sup": 30000}


def write(body: Any, lines: Sequence[Line], language: str) -> None:
    """Replace the paragraphs of a shape's or a cell's text body."""
    body.clear_content()
    for line in lines:
        body.append(xml(f"<a:p>{_setting(line)}{''.join(_runs(line, language))}</a:p>"))


def width_of(words: Words, size: float) -> float:
    """By the book's own font, whose Latin letters are a little wider than Arial's."""
    return size * sum(_ems(*each) for each in zip(words.text, words.styles, strict=True))


def height_of(line: Line, type_: Type, width: float) -> float:
    room, lines, used = width - INDENT * (line.kind == "bullet"), 1, 0.0
    for found in UNBROKEN.finditer(line.words.text):
        piece = width_of(line.words[slice(*found.span())], type_.size)
        if found[0] == "\n" or used + piece > room:
            lines, used = lines + math.ceil(max(piece, 1) / room), 0
        used += piece % room
    return lines * type_.line + type_.after


def _ems(character: str, style: Style) -> float:
    if character in " \u00a0\n" and "code" not in style:
        return 0.28
    ems = 1 if re.match(f"[{WIDE}]", character) else 0.6 if "code" in style else _advance(character)
    bolder = 1.06 if "bold" in style and ems < 1 else 1
    return ems * bolder * (0.7 if style & BASELINES.keys() else 1)


def _advance(character: str) -> float:
    """Between two letters, as a lone one is measured only as far as its ink goes."""
    return text_width(f"n{literal(character)}n", 1) - text_width("nn", 1)


def _setting(line: Line) -> str:
    if line.kind == "bullet":
        return ""
    align = "ctr" if line.kind == "quotation" else "l"
    return f'<a:pPr marL="0" indent="0" algn="{align}">{NO_BULLET}</a:pPr>'


def _runs(line: Line, language: str) -> Iterator[str]:
    for text, style in line.words.runs():
        # Japanese in an English deck is marked as such, or it may get a Chinese font.
        for part in filter(
            None, re.split(rf"(\n|[{WIDE}]+)" if language == "en" else "(\n)", text)
        ):
            typed = bool(style & {"maths", "code"})
            own = "ja" if re.search(f"[{WIDE}]", part) else "en" if typed else language
            marks = [f'lang="{LOCALES[own]}"', *['noProof="1"'] * typed]
            marks += [f'{name[0]}="1"' for name in ("bold", "italic") if name in style]
            marks += [f'baseline="{BASELINES[name]}"' for name in style & BASELINES.keys()]
            ink = '<a:solidFill><a:schemeClr val="tx2"/></a:solidFill>' * (line.kind == "quotation")
            font = f'<a:latin typeface="{CODE if "code" in style else MATHS}"/>' * typed
            run = (
                f"<a:r><a:rPr {' '.join(marks)}>{ink}{font}</a:rPr><a:t>{escape(part)}</a:t></a:r>"
            )
            yield "<a:br/>" if part == "\n" else run
