"""Styled text as a slide's paragraphs, and the room that it needs there."""

import functools
import math
import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any

from fontTools import agl
from fontTools.afmLib import AFM
from matplotlib import get_data_path

from attnbook.course.decks.outline import Line
from attnbook.course.decks.template import CODE, INDENT, MATHS, NO_BULLET, Type, xml
from attnbook.course.decks.words import Style, Words

LOCALES = {"ja": "ja-JP", "en": "en-US"}
WIDE = "\u2e80-\u9fff\uff00-\uffef"
# What stays on one line: a word, or a Japanese character, with the punctuation that clings to it.
UNBROKEN = re.compile(rf"[（「『]*(?:[{WIDE}]|[^ \n{WIDE}]+)[、。）」』？！：ー]* *| +|\n")
SPARE = 4  # points at the end of a line, as programs differ a little
BASELINES = {"sub": -25000, "sup": 30000}


def write(body: Any, lines: Sequence[Line], language: str) -> None:
    """Replace the paragraphs of a shape's or a cell's text body."""
    body.clear_content()
    for line in lines:
        body.append(xml(f"<a:p>{_setting(line)}{''.join(_runs(line, language))}</a:p>"))


def width_of(words: Words, size: float) -> float:
    """With the gap that LibreOffice puts between Japanese and Latin letters."""
    gaps = len(re.findall(f"(?<=[{WIDE}])[!-~]|[!-~](?=[{WIDE}])", words.text)) / 4
    return size * (gaps + sum(map(_ems, words.text, words.styles)))


def height_of(line: Line, type_: Type, width: float) -> float:
    room, lines, used = width - SPARE - INDENT * (line.kind == "bullet"), 1, 0.0
    for found in UNBROKEN.finditer(line.words.text):
        start, end = found.span()
        before = line.words[max(start - 1, 0) : start]  # for the gap after it
        piece = width_of(before + line.words[start:end], type_.size) - width_of(before, type_.size)
        if found[0] == "\n" or used + piece > room:
            lines, used = lines + math.ceil(max(piece, 1) / room), 0
        used += piece % room
    return lines * type_.line + type_.after


def _ems(character: str, style: Style) -> float:
    known = _arial("bold" in style).get(character, 0.8)
    ems = 1 if re.match(f"[{WIDE}]", character) else 0.6 if "code" in style else known
    return ems * (0.7 if style & BASELINES.keys() else 1)


@functools.cache
def _arial(bold: bool) -> dict[str, float]:
    """Each character's width in ems. Arial has Helvetica's, which matplotlib carries."""
    name = "Helvetica-Bold.afm" if bold else "Helvetica.afm"
    metrics = AFM(Path(get_data_path(), "fonts", "pdfcorefonts", name))
    widths = {agl.toUnicode(glyph): metrics[glyph][1] / 1000 for glyph in metrics.chars()}
    return widths | {"\u00a0": widths[" "], "\n": 0}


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
