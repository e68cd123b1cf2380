"""An empty deck: 16:9, in the book's colours, with the layouts that the slides use.

Sizes, fonts and colours are all set here, on the master, so a teacher changes each in one place.
"""

import re
from typing import Any, NamedTuple

import pptx
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.presentation import Presentation
from pptx.util import Pt

from attnbook.plot.slides.layout import HEAD, MARGIN, SLIDE_HEIGHT, SLIDE_WIDTH
from attnbook.plot.theme import PALETTES


class Box(NamedTuple):
    """In points."""

    left: float
    top: float
    width: float
    height: float

    @property
    def bottom(self) -> float:
        return self.top + self.height


class Type(NamedTuple):
    """In points. The line's height is exact, as fonts differ from one machine to the next."""

    size: int
    line: int
    after: int = 0


ROOM = SLIDE_WIDTH - 2 * MARGIN
TITLE_BOX, BODY_BOX = Box(MARGIN, HEAD, ROOM, 44), Box(MARGIN, 88, ROOM, 406)
SENTENCE_BOX = Box(MARGIN, TITLE_BOX.bottom, ROOM, 28)
FOOTER_BOX = Box(MARGIN, SLIDE_HEIGHT - HEAD - 16, ROOM - 60, 16)
NUMBER_BOX = FOOTER_BOX._replace(left=MARGIN + FOOTER_BOX.width, width=60)
TITLE, BODY, SENTENCE, CELL = Type(28, 36), Type(22, 31, 12), Type(20, 28), Type(20, 26)
INDENT = 24  # of a bullet's text
MOST_TEXTS = 4  # on one slide, with displays between them

LATIN, EAST_ASIAN, MATHS, CODE = "Arial", "Yu Gothic", "Times New Roman", "Courier New"
COLOURS = {"dk1": "ink", "lt1": "paper", "dk2": "muted", "lt2": "faint", "accent1": "muted"}
COLOURS |= {"accent2": "query", "accent3": "key", "accent4": "value", "accent5": "share"}
COLOURS |= {"accent6": "context", "hlink": "query", "folHlink": "value"}
FOOTER, NUMBER = ("ftr", 11), ("sldNum", 12)  # placeholders' types and indices
NO_BULLET = "<a:buNone/>"


def xml(markup: str) -> Any:
    return parse_xml(re.sub(r"^<[\w:]+", rf"\g<0> {nsdecls('a', 'p')}", markup))


def placeholder(kind: str, index: int, number: int, box: Box, text: str = "") -> Any:
    """The shape with this `number`. Without a `text` it inherits its style."""
    x, y, width, height = map(Pt, box)
    shape = (
        f'<a:xfrm><a:off x="{x}" y="{y}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>'
        '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'
    )
    return xml(
        f'<p:sp><p:nvSpPr><p:cNvPr id="{number}" name="{kind} {number}"/>'
        f'<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>'
        f'<p:nvPr><p:ph type="{kind}" idx="{index}"/></p:nvPr></p:nvSpPr>'
        f"<p:spPr>{shape}</p:spPr><p:txBody>{text or '<a:bodyPr/><a:p/>'}</p:txBody></p:sp>"
    )


def empty_deck() -> Presentation:
    """With the layouts Cover, Points, Points and displays, Figure, and Title only."""
    deck = pptx.Presentation()
    deck.slide_width, deck.slide_height = Pt(SLIDE_WIDTH), Pt(SLIDE_HEIGHT)
    del deck.element.sldSz.attrib["type"]  # which says 4:3
    _theme(deck.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME))
    small = Type(12, 16)
    feet = [
        (*FOOTER, FOOTER_BOX, "b", _level(small, "tx2")),
        (*NUMBER, NUMBER_BOX, "b", _level(small, "tx2", align="r")),
    ]
    title, body = ("title", 0, TITLE_BOX, "ctr", ""), ("body", 1, BODY_BOX, "t", "")
    _furnish(deck.slide_master, [title, body, *feet])
    for name, levels in (("title", _level(TITLE, bold=True)), ("body", _bullets())):
        [style] = deck.slide_master.element.xpath(f"//p:{name}Style")
        style[:] = xml(f"<a:lstStyle>{levels}</a:lstStyle>")

    cover, step = Box(2 * MARGIN, 130, SLIDE_WIDTH - 4 * MARGIN, 36), BODY_BOX.height / MOST_TEXTS
    rows = [BODY_BOX._replace(top=BODY_BOX.top + i * step, height=step) for i in range(MOST_TEXTS)]
    layouts = {
        "Cover": [
            (
                "ctrTitle",
                0,
                cover._replace(top=170, height=116),
                "ctr",
                _level(Type(44, 56), bold=True),
            ),
            ("subTitle", 1, cover._replace(top=296, height=150), "t", _level(Type(26, 38), "tx2")),
            ("body", 2, cover, "b", _level(Type(24, 32), "accent6", bold=True)),
            *feet,
        ],
        "Points": [title, ("obj", *body[1:]), *feet],
        "Points and displays": [
            title,
            *(("body", i, row, "t", "") for i, row in enumerate(rows, start=1)),
            *feet,
        ],
        "Figure": [title, ("body", 1, SENTENCE_BOX, "t", _level(SENTENCE, "tx2")), *feet],
        "Title only": [title, *feet],
    }
    for layout in [*deck.slide_layouts][len(layouts) :]:
        deck.slide_layouts.remove(layout)
    for layout, (name, places) in zip(deck.slide_layouts, layouts.items(), strict=True):
        layout.name = name
        layout.element.attrib.pop("type")
        _furnish(layout, places)
    [picture] = deck.notes_master.element.xpath("//p:sp[.//p:ph/@type='sldImg']")
    picture.cy = picture.cx * SLIDE_HEIGHT // SLIDE_WIDTH
    return deck


def _furnish(sheet: Any, places: list[tuple[str, int, Box, str, str]]) -> None:
    """Give the master or a layout these placeholders: type, index, box, anchor and style."""
    [tree] = sheet.element.xpath("//p:spTree")
    del tree[2:]
    for number, (kind, index, box, anchor, style) in enumerate(places, start=2):
        text = (
            f'<a:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="{anchor}">'
            f"<a:noAutofit/></a:bodyPr><a:lstStyle>{style}</a:lstStyle><a:p/>"
        )
        tree.append(placeholder(kind, index, number, box, text))


def _bullets() -> str:
    bullet = f'<a:buClr><a:schemeClr val="accent6"/></a:buClr><a:buFont typeface="{LATIN}"/>'
    bullet += '<a:buChar char="•"/>'
    return "".join(_level(BODY, depth=depth, bullet=bullet) for depth in range(1, 6))


def _level(
    type_: Type,
    ink: str = "tx1",
    *,
    bold: bool = False,
    align: str = "l",
    depth: int = 1,
    bullet: str = NO_BULLET,
) -> str:
    indent = Pt(INDENT * (bullet != NO_BULLET))
    return (
        f'<a:lvl{depth}pPr marL="{indent * depth}" indent="{-indent}" algn="{align}"'
        f' eaLnBrk="1" hangingPunct="0">{spacing(type_)}{bullet}'
        f'<a:defRPr sz="{type_.size}00" b="{bold:d}">'
        f'<a:solidFill><a:schemeClr val="{ink}"/></a:solidFill>'
        f'<a:latin typeface="+mn-lt"/><a:ea typeface="+mn-ea"/></a:defRPr></a:lvl{depth}pPr>'
    )


def spacing(type_: Type) -> str:
    spaces = {"lnSpc": type_.line, "spcBef": 0, "spcAft": type_.after}
    return "".join(f'<a:{n}><a:spcPts val="{100 * pt}"/></a:{n}>' for n, pt in spaces.items())


def _theme(part: Any) -> None:
    colours = "".join(
        f'<a:{slot}><a:srgbClr val="{PALETTES["light"][role][1:].upper()}"/></a:{slot}>'
        for slot, role in COLOURS.items()
    )
    fonts = (
        f'<a:latin typeface="{LATIN}"/><a:ea typeface="{EAST_ASIAN}"/><a:cs typeface=""/>'
        f'<a:font script="Jpan" typeface="{EAST_ASIAN}"/>'
    )
    theme = part.blob.decode()
    for name, content in (("clrScheme", colours), ("majorFont", fonts), ("minorFont", fonts)):
        theme = re.sub(rf"(?s)(<a:{name}\b.*?>).*?(</a:{name}>)", rf"\1{content}\2", theme, count=1)
    part.blob = theme.encode()
