"""A matplotlib renderer that keeps what is drawn, as shapes and labels.

The page, the downloads and the checks all read this one record, so they cannot disagree. Whatever
the page could not show faithfully is refused here. Positions are in points from the panel's top
left corner.
"""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, Transform

from attnbook.plot.sheet import PAGE, Panel
from attnbook.plot.text import extent, font_family
from attnbook.plot.theme import role_of

Extents = tuple[float, float, float, float]  # left, top, right, bottom
ALIGNED = {"left": 0, "center": 0.5, "right": 1}


class Paint(NamedTuple):
    role: str  # in the palette
    opacity: float


class Stroke(NamedTuple):
    paint: Paint
    width: float
    dashes: tuple[float, ...]
    dash_offset: float
    cap: Any
    join: Any


class Shape(NamedTuple):
    path: Path
    fill: Paint | None
    stroke: Stroke | None
    clip: Extents | None


class Label(NamedTuple):
    text: str  # as written, with $_k$ for a subscript and \$ for a dollar
    size: float
    paint: Paint
    start: tuple[float, float]  # of the baseline
    anchor: tuple[float, float]  # the point of the baseline that it is aligned on
    align: str
    angle: float
    ink: Extents
    clip: Extents | None


Mark = Shape | Label


def extents_of(mark: Mark) -> Extents:
    if isinstance(mark, Label):
        return mark.ink
    return _extents(np.asarray(mark.path.vertices)[mark.path.codes != Path.CLOSEPOLY])


class Recorder(RendererBase):
    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self.to_panel = Affine2D().translate(-panel.left, panel.top - PAGE[1]).scale(1, -1)
        self._marks: list[Mark] = []

    def marks_of(self, artist: Artist, moving: bool = False) -> list[Mark]:
        """A `moving` mark keeps its clip even where it lies well inside, or outside."""
        self._marks, self._artist, self._moving = [], artist, moving
        if artist.get_agg_filter() or (isinstance(artist, Text) and artist.get_path_effects()):
            raise ValueError("the page cannot show filters or text effects; use a bbox instead")
        artist.draw(self)
        return self._marks

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        if gc.get_hatch() or gc.get_sketch_params():
            raise ValueError("the page cannot show hatching or sketching; use a tint or dashes")
        fill, ink = _paint(rgbFace, gc), _paint(gc.get_rgb(), gc) if gc.get_linewidth() else None
        if not (fill or ink):
            return
        offset, dashes = gc.get_dashes()
        ends = gc.get_capstyle(), gc.get_joinstyle()
        stroke = ink and Stroke(
            ink, gc.get_linewidth(), tuple(np.ravel(dashes or ())), offset, *ends
        )
        placed = transform.transform_path(path).cleaned(
            self.to_panel, remove_nans=True, simplify=path.should_simplify, curves=True
        )
        vertices, codes = np.asarray(placed.vertices)[:-1], np.asarray(placed.codes)[:-1]  # no STOP
        if len(points := vertices[codes != Path.CLOSEPOLY]) > 1:
            self._keep(Shape(Path(vertices, codes), fill, stroke, None), _extents(points), gc)

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Text | None = None,
    ) -> None:
        face = prop.get_family(), prop.get_style(), prop.get_weight() in ("normal", 400)
        if face != (font_family(), "normal", True):
            raise ValueError(f"labels have one typeface, with no bold or italic, unlike {s!r}")
        width, height, descent = self.get_text_width_height_descent(s, prop, ismath)
        owner = mtext or self._artist
        align = owner.get_horizontalalignment() if isinstance(owner, Text) else "left"
        corners = [(dx, dy - descent) for dx in (0, width) for dy in (0, height)]
        points = np.array([(0, 0), (width * ALIGNED[align], 0), *corners])
        if angle:
            points = Affine2D().rotate_deg(angle).transform(points)
        points = self.to_panel.transform_affine(points + np.array([x, y]))
        if paint := _paint(gc.get_rgb(), gc):
            (start, anchor), ink = map(tuple, points[:2].tolist()), _extents(points[2:])
            text, size = _as_written(s, ismath), prop.get_size_in_points()
            self._keep(Label(text, size, paint, start, anchor, align, angle, ink, None), ink, gc)

    def draw_image(self, *args: Any, **kwargs: Any) -> None:
        raise ValueError("a bitmap cannot follow the theme; draw cells with weight_matrix")

    def draw_gouraud_triangles(self, *args: Any, **kwargs: Any) -> None:
        raise ValueError("a gradient cannot follow the theme; draw cells with weight_matrix")

    def draw_tex(self, *args: Any, **kwargs: Any) -> None:
        raise ValueError("the page cannot show TeX in a label; use Unicode")

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        width, height, descent = extent(_as_written(s, ismath))
        size = prop.get_size_in_points()
        return width * size, height * size, descent * size

    def get_canvas_width_height(self) -> tuple[float, float]:
        return PAGE

    def flipy(self) -> bool:
        return False

    def _keep(self, mark: Mark, extents: Extents, gc: GraphicsContextBase) -> None:
        if gc.get_clip_path()[0] is not None:
            raise ValueError("the page can clip a mark only to a rectangle")
        if (box := gc.get_clip_rectangle()) is not None:
            clip = _extents(self.to_panel.transform_affine(box.get_points()))
            beyond = max(*np.subtract(clip[:2], extents[:2]), *np.subtract(extents[2:], clip[2:]))
            if self._moving or beyond > 0.5:
                mark = mark._replace(clip=clip)
                if not self._moving and not Bbox.from_extents(*clip).overlaps(
                    Bbox.from_extents(*extents)
                ):
                    return
        self._marks.append(mark)


def _paint(rgba: Any, gc: GraphicsContextBase) -> Paint | None:
    if rgba is None:
        return None
    opacity = gc.get_alpha() if gc.get_forced_alpha() else (*rgba, 1)[3]
    if opacity < 0.005:
        return None
    return Paint(role_of(to_hex(tuple(rgba[:3]))), float(opacity))


def _as_written(text: str, ismath: Any) -> str:
    return text if ismath else text.replace("$", r"\$")


def _extents(points: Any) -> Extents:
    (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return left, top, right, bottom
