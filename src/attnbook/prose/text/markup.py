"""Splits Markdown into what a reader reads and the markup around it.

Markup is blanked and never cut out, so an offset means the same in every view of the text.
Markdown parsers give no offsets, which locating a fault and rewriting a number both need.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

Match = re.Match[str]
Span = tuple[int, int]
Edit = tuple[int, int, str]  # a span, and what takes its place

EMBEDS = ("figure", "sample", "picture", "api", "code", "practice")
HIDDEN, COMMENT = "\0", "\1"
_HALF_WIDTH = str.maketrans("０１２３４５６７８９．，％＋－−＝＠\u00a0", "0123456789.,%+--=@ ")

_VERBATIM = re.compile(
    r"(?P<fence>^[ \t]*(?P<rule>`{3,}|~{3,})[ {.]*(?P<language>\w*)[^`\n]*$.*?^[ \t]*(?P=rule))"
    r"|(?P<comment><!--(?P<body>(?:(?!<!--|\n\n).)*?)-->)"
    r"|(?P<code>(?P<ticks>`+)[^\n]+?(?P=ticks))"
    r"|(?P<escape>\\[$`\[\]*])"
    r"|(?P<formula>\$\$(?:(?!\n\n).)+?\$\$|\$(?:\\.|[^$\\\n])+\$)",
    re.MULTILINE | re.DOTALL,
)
_FRONT_MATTER = re.compile(r"---[ \t]*\n.*?\n---[ \t]*$", re.DOTALL | re.MULTILINE)
_UNREAD_SETTING = re.compile(
    r"^(?:---|#.*|search:.*|[ \t]*(?![\"']?(?:description|title)\b)[\w-]+: *[\d.]+ *$"
    r"|[ \t]*[\w-]+:)",
    re.MULTILINE,
)
_LINK = re.compile(
    # The alt text of a figure or a picture may have any brackets, as in "(0, 1]".
    r"(?P<image>!?)\[(?P<label>(?<=!\[)(?:(?!!\[|\n\n)[\s\S])*?(?=\]\((?:figure|picture):)"
    r"|(?:[^\[\]\n]|\n(?![ \t]*\n)|\[[^\[\]]*\])*)\]"
    r"(?P<destination>\(\s*(?P<target>(?:[^\s()]|\([^\s()]*\))*)(?:\s+\"[^\"\n]*\")?\s*\))"
)
_ID = r"\{:? *#(?P<id>[^\s}]+)[^}\n]*\}"
_HEADING = re.compile(rf"^#{{1,6}} ++(?P<title>.*?) *+(?:{_ID})?[ {COMMENT}]*+$", re.MULTILINE)
_ANCHOR = re.compile(rf"{_ID}|<\w[^<>]*\sid=\"(?P<html_id>[^\"]+)\"")
_UNREAD = re.compile(
    r"\{:? *(?:[#.][A-Za-z]|\w+=)[^}\n]*\}|</?[A-Za-z][^<>\n]*>|https?://[!-~]+|&#?\w+;"
    r"|^[ \t>]*\d+\.(?= )",
    re.MULTILINE,
)
_PARAGRAPH_START = re.compile(rf"\n[ \t]*\n\s*(?P<lone>{COMMENT}+[ \t]*\n\s*\n)?")
_BLOCK_START = re.compile(r"^[ \t>]*(?:$|\||[-*+] |\d+\. |#+ |!!! |\?\?\?)", re.MULTILINE)


def blank(text: str, spans: Iterable[Span], filler: str = HIDDEN) -> str:
    return replace(text, ((start, end, filler * (end - start)) for start, end in spans))


def replace(text: str, edits: Iterable[Edit]) -> str:
    """Put each (start, end, new text) in place. An edit inside an earlier one is dropped."""
    pieces, done = [], 0
    for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
        if start >= done:
            pieces += [text[done:start], new]
            done = end
    return "".join([*pieces, text[done:]])


class Markup:
    def __init__(self, text: str) -> None:
        self.typed = text
        self.text = text.translate(_HALF_WIDTH)
        verbatim = list(_VERBATIM.finditer(self.text))
        self.fences = [match for match in verbatim if match["fence"]]
        self.comments = [match for match in verbatim if match["comment"]]
        self.formulas = [match for match in verbatim if match["formula"]]
        self.code = [match for match in verbatim if match["code"]]
        self.escapes = [match for match in verbatim if match["escape"]]

        outline = blank(self.text, (match.span() for match in verbatim))
        outline = blank(outline, (match.span() for match in self.comments), COMMENT)
        front_matter = _FRONT_MATTER.match(outline)
        self.front_matter = front_matter[0] if front_matter else ""
        #: The front matter's keys, and the settings that are a number and no text.
        self.unread_settings = [m.span() for m in _UNREAD_SETTING.finditer(self.front_matter)]
        #: The text without code, formulas, comments and settings.
        self.outline = blank(outline, self.unread_settings)
        self.links = list(_LINK.finditer(self.outline))
        self.headings = list(_HEADING.finditer(self.outline))

    @cached_property
    def words(self) -> str:
        """The outline without link targets, ids, tags and list numbering."""
        words = blank(self.outline, (link.span("destination") for link in self.links))
        return blank(words, (match.span() for match in _UNREAD.finditer(words)))

    @cached_property
    def anchors(self) -> list[tuple[int, str]]:
        written = [(m.start(), m["id"] or m["html_id"]) for m in _ANCHOR.finditer(self.outline)]
        return sorted(written + [(m.start(), f"fig-{name}") for m, name in self.embeds("figure")])

    def embeds(self, scheme: str) -> list[tuple[Match, str]]:
        """Each `![…](scheme:name)`, with its name."""
        return [
            (link, link["target"].removeprefix(f"{scheme}:"))
            for link in self.links
            if link["image"] and link["target"].startswith(f"{scheme}:")
        ]

    def formula_at(self, offset: int) -> Match | None:
        return _around(self.formulas, offset)

    def code_at(self, offset: int) -> Match | None:
        return _around(self.code, offset)

    def image_at(self, offset: int) -> Match | None:
        link = _around(self.links, offset)
        return link if link and link["image"] else None

    def section(self, offset: int) -> str:
        """The id of the heading above. The front matter belongs to the title."""
        index = max(bisect_right(self.headings, offset, key=re.Match.start) - 1, 0)
        return (self.headings[index]["id"] or "") if self.headings else ""

    def block(self, offset: int) -> int:
        """Which paragraph, list item or table row this is."""
        return bisect_right(self._block_starts, offset)

    def paragraph(self, offset: int) -> int:
        """Which paragraph, whole list or whole table. A lone comment belongs to the next."""
        return bisect_right(self._paragraph_starts, offset)

    @cached_property
    def _block_starts(self) -> list[int]:
        starts = [match.start() for match in _BLOCK_START.finditer(self.outline)]
        return sorted([*starts, len(self.front_matter), *(h.end() for h in self.headings)])

    @cached_property
    def _paragraph_starts(self) -> list[int]:
        return [match.start() for match in _PARAGRAPH_START.finditer(self.outline)]


def _around(matches: list[Match], offset: int) -> Match | None:
    index = bisect_right(matches, offset, key=re.Match.start) - 1
    return matches[index] if index >= 0 and offset < matches[index].end() else None
