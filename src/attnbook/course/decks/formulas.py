"""A displayed formula as a picture, which looks the same in every program that opens a deck."""

import copy
import io
from xml.etree.ElementTree import tostring

from bs4 import Tag
from fontTools.pens.basePen import BasePen
from fontTools.svgLib import SVGPath
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from ziamath.config import config
from ziamath.zmath import Math

from attnbook.plot.render.downloads import SAVE
from attnbook.plot.slides.stills import Still
from attnbook.plot.theme import colour

SIZE = 26  # points
DPI = 400

Point = tuple[float, float]


class _Outlines(BasePen):  # type: ignore[misc]
    """Collects glyphs and rules into one path, by the methods that fontTools asks of a pen."""

    def __init__(self) -> None:
        super().__init__()
        self.steps: list[tuple[Point, int]] = []

    def _moveTo(self, point: Point) -> None:
        self.steps.append((point, int(Path.MOVETO)))

    def _lineTo(self, point: Point) -> None:
        self.steps.append((point, int(Path.LINETO)))

    def _curveToOne(self, *points: Point) -> None:
        self.steps += [(point, int(Path.CURVE4)) for point in points]


def typeset(math: Tag, widest: float) -> Still:
    """Smaller than SIZE only if it would be wider than `widest` points."""
    config.svg2 = False  # plain paths, in place of symbols
    svg = Math(str(_classic(math)), size=SIZE, margin=3).svgxml()
    left, top, width, height = map(float, svg.attrib["viewBox"].split())
    outlines = _Outlines()
    SVGPath.fromstring(tostring(svg)).draw(outlines)
    figure, png = Figure((width / 72, height / 72)), io.BytesIO()
    ax = figure.add_axes((0, 0, 1, 1), xlim=(left, left + width), ylim=(top + height, top))
    ax.set_axis_off()
    points, codes = zip(*outlines.steps, strict=True)
    ax.add_artist(PathPatch(Path(points, codes), color=colour.ink, linewidth=0))
    figure.savefig(png, format="png", transparent=True, **SAVE["png"] | {"dpi": DPI})
    scale = min(1, widest / width)
    return Still(png.getvalue(), width * scale, height * scale, SIZE * scale)


def _classic(math: Tag) -> Tag:
    """What the page leaves to CSS, said in the attributes that ziamath reads."""
    math = copy.copy(math)
    math["display"] = "block"
    for cell in math.select("mtd[style]"):
        cell["columnalign"] = "right" if "text-align: right" in str(cell["style"]) else "left"
    for table in math.select("mtable"):
        is_aligned = bool(table.select("mtd[style]"))
        table["columnspacing"], table["rowspacing"] = "0em" if is_aligned else "0.9em", "0.55em"
    return math
