"""A page's inline HTML as styled text, which can be cut into sentences and measured."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement
from markdown import Extension, markdown

from attnbook.site.markdown.formulas import Formulas

Style = frozenset[str]  # of "bold", "italic", "code", "maths", "sub" and "sup"

STYLES = {"strong": "bold", "th": "bold", "em": "italic", "code": "code", "math": "maths"}
STYLES |= {"sub": "sub", "sup": "sup"}
SCRIPTS = {"msub": ["sub"], "msup": ["sup"], "msubsup": ["sub", "sup"]}
SCRIPTS |= {"munder": ["sub"], "munderover": ["sub", "sup"]}
SPACED = set("=≈≠<>≤≥←→+−×÷·⋅⊙")
APPLIED = "\u2061"  # the invisible operator after a function's name
OPENING, CLOSING = "(（「『“", ")）」』”"
VECTOR = re.compile(r"\([−\d.]+(, [−\d.]+)+\)")  # stays on one line
ENDING = re.compile(r"[。！？]|(?<!\bal)(?<!\bvs)[.?!][”)]?(?= [^a-z])")


@dataclass(frozen=True)
class Words:
    text: str = ""
    styles: tuple[Style, ...] = ()  # one for each character

    def __add__(self, other: "Words") -> "Words":
        return Words(self.text + other.text, self.styles + other.styles)

    def __getitem__(self, part: slice) -> "Words":
        return Words(self.text[part], self.styles[part])

    def __bool__(self) -> bool:
        return bool(self.text)

    def only(self, style: str) -> str:
        """The characters that have this style."""
        return "".join(c for c, own in zip(self.text, self.styles, strict=True) if style in own)

    def runs(self) -> Iterator[tuple[str, Style]]:
        for style, run in groupby(zip(self.text, self.styles, strict=True), lambda pair: pair[1]):
            yield "".join(character for character, _ in run), style

    def typed(self) -> str:
        """As plain text, with scripts written as one would type them."""
        typed = ""
        for script, runs in groupby(self.runs(), lambda run: run[1] & {"sub", "sup"}):
            text = "".join(text for text, _ in runs)
            mark = "_" if "sub" in script else "^" * len(script)
            typed += f"{mark}({text})" if mark and text[1:] else mark + text
        return typed

    def stripped(self) -> "Words":
        return self[len(self.text) - len(self.text.lstrip()) : len(self.text.rstrip())]

    def lines(self) -> list["Words"]:
        return [self[slice(*found.span())] for found in re.finditer("(?m)^.*$", self.text)]

    def sentences(self) -> Iterator["Words"]:
        """Each keeps the space after it. None ends inside brackets or a quotation."""
        start = 0
        for found in ENDING.finditer(self.text):
            end = found.end() + self.text.startswith(" ", found.end())
            said = self.text[start:end]
            if sum(map(said.count, OPENING)) <= sum(map(said.count, CLOSING)):
                yield self[start:end]
                start = end
        if self.text[start:]:
            yield self[start:]


def plain(text: str, *style: str) -> Words:
    return Words(text, (frozenset(style),) * len(text))


def rendered(paragraphs: Sequence[str], language: str) -> Tag:
    """Markdown that is on no page, as the HTML that a page would have."""

    def refuse(source: str, fault: str) -> None:
        raise ValueError(f"{source}: {fault}")

    extensions: list[str | Extension] = [
        "tables",
        Formulas(refuse),
        *["smarty"] * (language == "en"),
    ]
    return BeautifulSoup(markdown("\n\n".join(paragraphs), extensions=extensions), "html.parser")


def words_of(tag: Tag) -> Words:
    words = _read(tag, ()).stripped()
    return replace(words, text=VECTOR.sub(lambda v: v[0].replace(" ", "\u00a0"), words.text))


def _read(node: PageElement, style: tuple[str, ...]) -> Words:
    if not isinstance(node, Tag):
        is_text = type(node) is NavigableString  # and not a comment
        return plain(re.sub(r"[ \n]+", " ", str(node)) * is_text, *style)
    if node.name == "br":
        return plain("\n", *style)
    style = (*style, STYLES[node.name]) if node.name in STYLES else style
    if "maths" in style:
        return _maths(node, style)
    return sum((_read(child, style) for child in node.children), Words())


def _maths(node: Tag, style: tuple[str, ...]) -> Words:
    """MathML on one line, as one would type it."""
    children, text = node.find_all(recursive=False), node.get_text()
    if node.name == "mi":
        is_variable = len(text) == 1 and text.isalpha() and not node.get("mathvariant")
        return plain(text.replace("⊤", "T"), *style, *["italic"] * is_variable)
    if node.name == "mo":
        if text == APPLIED:
            return plain("" if _before_bracket(node) else "\u00a0", *style)
        text = text.replace("⋅", "·")  # which more fonts have
        return plain(text if {"sub", "sup"} & {*style} else _spaced(node, text), *style)
    if not children:
        return plain(" " if node.get("width") else text, *style)
    if node.name in SCRIPTS:
        scripts = zip(children[1:], SCRIPTS[node.name], strict=True)
        return sum(
            (_script(part, kind, style) for part, kind in scripts), _maths(children[0], style)
        )
    parts = [_maths(child, style) for child in children]
    if node.name == "mfrac":
        return _bracketed(parts[0], style) + plain("/", *style) + _bracketed(parts[1], style)
    between = plain({"mtable": "; ", "mtr": " "}.get(node.name, ""), *style)
    whole = sum((between + part for part in parts[1:]), parts[0])
    return plain("√", *style) + _bracketed(whole, style) if node.name == "msqrt" else whole


def _script(node: Tag, kind: str, style: tuple[str, ...]) -> Words:
    """A slide has one level of scripts, so the i of e^{s_i} stays up beside the s."""
    if node.get_text() == "′" or {"sub", "sup"} & {*style}:
        return _maths(node, style)
    return _maths(node, (*style, kind))


def _spaced(operator: Tag, text: str) -> str:
    before = operator.find_previous_sibling()
    if text == ",":
        return ",\u00a0"
    is_sign = before is None or (before.name == "mo" and before.get_text() not in ")]|")
    return f"\u00a0{text} " if text in SPACED and not is_sign else text


def _before_bracket(node: Tag) -> bool:
    following = node.find_next_sibling()
    return following is not None and following.get_text().startswith("(")


def _bracketed(words: Words, style: tuple[str, ...]) -> Words:
    return plain("(", *style) + words + plain(")", *style) if SPACED & {*words.text} else words
